#include "kernels/core/call.h"

#include "kernels/core/op_table.h"

namespace headrace {

std::span<const Tensor> Call::inputs(std::string_view arg) const {
  const ArgRange range = FindArg(node_.op->signature.inputs, node_.attrs, arg);
  return inputs().subspan(range.begin, range.size);
}

int Call::output_index(std::string_view arg) const {
  return FindArg(node_.op->signature.outputs, node_.attrs, arg).begin;
}

const Tensor& Call::RequireScalar(int i) const {
  if (input(i).rank() == 0) return input(i);
  for (const ArgDef& arg : node_.op->signature.inputs) {
    const ArgRange range = FindArg(node_.op->signature.inputs, node_.attrs, arg.name);
    Require(i >= range.begin + range.size, arg.name, " must be a scalar but has shape ",
            input(i).shape());
  }
  Fail(Code::kInvalidArgument, "Input ", i, " must be a scalar but has shape ", input(i).shape());
}

Tensor& Call::Allocate(int i, Shape shape) {
  Device& device = *context_.device;
  outputs_[i] = device.stream() == nullptr
                    ? Tensor(output_type(i), std::move(shape))
                    : Tensor(output_type(i), std::move(shape), device.allocator());
  return outputs_[i];
}

Tensor& Call::AllocateReusing(int i, Shape shape, std::initializer_list<int> donors) {
  for (const int index : donors) {
    const Tensor& donor = input(index);
    if (donor.buffer() != nullptr && donor.exclusive() && donor.dtype() == output_type(i) &&
        donor.num_elements() == shape.num_elements()) {
      return outputs_[i] = donor.Reshaped(std::move(shape));
    }
  }
  return Allocate(i, std::move(shape));
}

}  // namespace headrace
