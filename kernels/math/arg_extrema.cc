// Where along an axis the largest or smallest element is. The first of equals wins; NaN never does.
#include <limits>

#include "kernels/core/op_table.h"
#include "kernels/math/cast.h"
#include "kernels/math/families.h"
#include "kernels/math/lines.h"

namespace headrace {
namespace {

using Search = void (*)(const void* bundle, const Lines& lines, int64_t width, int64_t* positions);

template <typename T, bool kLargest>
void FindExtremes(const void* bundle, const Lines& lines, int64_t width, int64_t* positions) {
  const int64_t length = lines.length(), stride = lines.stride();
  for (int64_t line = 0; line < width; ++line) {
    const T* x = static_cast<const T*>(bundle) + line;
    T best = kLargest ? std::numeric_limits<T>::lowest() : std::numeric_limits<T>::max();
    int64_t position = 0;
    for (int64_t i = 0; i < length; ++i) {
      const T value = x[i * stride];
      if (kLargest ? value > best : value < best) [[unlikely]] {
        best = value;
        position = i;
      }
    }
    positions[line] = position;
  }
}

void SearchLines(Call& c, Search search) {
  const Tensor& x = c.input(0);
  const int64_t axis = c.ScalarInt(1);
  const Lines lines(x.shape(), axis);
  Require(lines.length() > 0, "The axis ", axis, " of the shape ", x.shape(), " is empty");
  Shape shape = x.shape();
  shape.Remove(axis);
  Tensor positions(DType::kInt64, std::move(shape));
  lines.ForEachBundle(c, [&](int64_t offset, int64_t line, int64_t width) {
    search(x.raw<std::byte>() + offset * ElementSize(x.dtype()), lines, width,
           positions.mutable_raw<int64_t>() + line);
  });
  c.set_output(0, CastTo(c, std::move(positions), c.output_type(0)));
}

}  // namespace

void DefineArgExtrema(OpTable& ops) {
  ops.Define(
         "ArgMax(input: T, dimension: Tidx) -> (output: output_type); T: {real, quantized, bool}; "
         "Tidx: {index, int16} = int32; output_type: {index, int16, uint16} = int64")
      .Shape({"arg_reduce"})
      .Float16ViaFloat()
      .Cpu<Reals, bool>([]<typename T>(Call& c) { SearchLines(c, &FindExtremes<T, true>); });
  ops.Define(
         "ArgMin(input: T, dimension: Tidx) -> (output: output_type); T: {real, quantized, bool}; "
         "Tidx: {index} = int32; output_type: {index} = int64")
      .Shape({"arg_reduce"})
      .Float16ViaFloat()
      .Cpu<Reals, bool>([]<typename T>(Call& c) { SearchLines(c, &FindExtremes<T, false>); });
}

}  // namespace headrace
