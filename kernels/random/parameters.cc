#include "kernels/random/parameters.h"

#include "kernels/math/broadcast.h"
#include "kernels/math/cast.h"
#include "kernels/random/seeding.h"

namespace headrace {

Shape CommonShape(std::span<const Tensor> parameters) {
  Shape common;
  for (const Tensor& parameter : parameters) common = BroadcastShapes(common, parameter.shape());
  return common;
}

std::vector<std::vector<double>> StretchParameters(const Call& c,
                                                   std::span<const Tensor> parameters) {
  const Shape common = CommonShape(parameters);
  std::vector<std::vector<double>> tables;
  for (const Tensor& parameter : parameters) {
    const Tensor values = CastTo(c, parameter, DType::kDouble);
    const std::vector<int64_t> strides = BroadcastStrides(parameter.shape(), common);
    std::vector<double>& table = tables.emplace_back(common.num_elements());
    for (int64_t i = 0; i < common.num_elements(); ++i) {
      int64_t offset = 0, rest = i;
      for (int axis = common.rank() - 1; axis >= 0; --axis) {
        offset += rest % common.dim(axis) * strides[axis];
        rest /= common.dim(axis);
      }
      table[i] = values.raw<double>()[offset];
    }
  }
  return tables;
}

Shape SampleShape(const Tensor& sizes, std::span<const Tensor> parameters) {
  Shape shape = RequestedShape(sizes);
  const Shape common = CommonShape(parameters);
  Require(shape.rank() >= common.rank() && shape.Sub(shape.rank() - common.rank()) == common,
          "The shape ", shape, " must end with that of the parameters, ", common);
  return shape;
}

}  // namespace headrace
