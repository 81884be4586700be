// Evenly spaced numbers.
#include <cmath>

#include "kernels/core/op_table.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

// Old graphs give these scalars as vectors of one element.
template <typename T>
Widened<T> RangeArgument(const Call& c, int i) {
  return c.input(i).shape() == Shape{1} ? c.input<T>(i)[0] : c.Scalar<T>(i);
}

template <typename T>
int64_t CountSteps(Widened<T> start, Widened<T> limit, Widened<T> delta) {
  Require(delta != 0, "delta must not be 0");
  Require(delta > 0 ? start <= limit : start >= limit, "Steps of ", delta, " do not lead from ",
          start, " to ", limit);
  if constexpr (std::is_integral_v<T>) {
    const uint64_t span = delta > 0 ? uint64_t(limit) - start : uint64_t(start) - limit;
    const uint64_t step = delta > 0 ? uint64_t(delta) : -uint64_t(delta);
    const uint64_t count = span / step + (span % step != 0 ? 1 : 0);
    Require(count <= INT64_MAX, "The range has too many elements: ", count);
    return count;
  } else {
    const double count = std::ceil(std::abs(Widened<T>(T(T(limit - start) / delta))));
    Require(count < 0x1p63, "The range has too many elements: ", count);
    return static_cast<int64_t>(count);
  }
}

template <typename T>
void Range(Call& c) {
  const auto start = RangeArgument<T>(c, 0), limit = RangeArgument<T>(c, 1),
             delta = RangeArgument<T>(c, 2);
  const std::span<T> out = c.Allocate<T>(0, {CountSteps<T>(start, limit, delta)});
  for (int64_t i = 0; i < std::ssize(out); ++i) out[i] = T(start + T(T(i) * delta));
}

template <typename T>
void LinSpace(Call& c) {
  const T start = c.Scalar<T>(0), stop = c.Scalar<T>(1);
  const int64_t count = c.ScalarInt(2);
  Require(count > 0, "num must be positive but is ", count);
  const std::span<T> out = c.Allocate<T>(0, {count});
  out.back() = stop;
  out.front() = start;
  for (int64_t i = 1; i < count - 1; ++i) out[i] = start + (stop - start) / (count - 1) * i;
}

}  // namespace

void DefineSequences(OpTable& ops) {
  ops.Define(
         "Range(start: Tidx, limit: Tidx, delta: Tidx) -> (output: Tidx); "
         "Tidx: {floats, index, int8, int16, uint16, uint32} = int32")
      .Shape({"range"})
      .Cpu<Floats, Float16s, Indices>([]<typename T>(Call& c) { Range<T>(c); }, "Tidx");
  ops.Define(
         "LinSpace(start: T, stop: T, num: Tidx) -> (output: T); T: {floats}; "
         "Tidx: {index} = int32")
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { LinSpace<T>(c); });
}

}  // namespace headrace
