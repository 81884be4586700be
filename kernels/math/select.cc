// Ops that choose each element from one of several tensors.
#include "kernels/math/broadcast.h"
#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

template <typename T>
void Choose(const void* condition, const void* if_true, const void* if_false, void* results,
            int64_t n, [[maybe_unused]] unsigned repeated) {
  const auto* flags = static_cast<const uint8_t*>(condition);
  const auto *t = static_cast<const T*>(if_true), *e = static_cast<const T*>(if_false);
  auto* out = static_cast<T*>(results);
  if constexpr (std::is_integral_v<T>) {
#pragma omp simd
    for (int64_t i = 0; i < n; ++i) {
      const T yes = t[i], no = e[i];
      out[i] = flags[i] != 0 ? yes : no;
    }
  } else {
    for (int64_t i = 0; i < n; ++i) {
      out[i] = flags[repeated & 1 ? 0 : i] ? t[repeated & 2 ? 0 : i] : e[repeated & 4 ? 0 : i];
    }
  }
}

// `shape` is that to which the condition and inputs 1 and 2 broadcast.
void SelectInto(Call& c, const Tensor& condition, const Shape& shape) {
  if (condition.num_elements() == 1) {
    const int chosen = condition.scalar<bool>() ? 1 : 2;
    if (c.input(chosen).shape() == shape) return c.set_output(0, c.TakeInput(chosen));
  }
  Loop loop;
  DispatchBySize(c.output_type(0), [&]<typename T>() {
    loop = {&Choose<T>, 2 * kInstructionCost, !std::is_integral_v<T>};
  });
  RunLoop(c, loop, {&condition, &c.input(1), &c.input(2)}, c.AllocateReusing(0, shape, {1, 2}));
}

// The condition is a scalar, has the values' shape, or is a vector that picks whole rows.
void Select(Call& c) {
  const Tensor& condition = c.input(0);
  const Shape shape = c.input(1).shape();
  Require(shape == c.input(2).shape(), "t and e must have the same shape, but they have ", shape,
          " and ", c.input(2).shape());
  if (condition.rank() == 0 || condition.shape() == shape) return SelectInto(c, condition, shape);
  Require(condition.rank() == 1 && shape.rank() > 1 && condition.dim(0) == shape.dim(0),
          "The condition's shape ", condition.shape(), " is neither that of the values, ", shape,
          ", nor their first dimension");
  Shape column = condition.shape();
  while (column.rank() < shape.rank()) column.Append(1);
  SelectInto(c, condition.Reshaped(column), shape);
}

Shape BroadcastOfThree(const Call& c) {
  return BroadcastShapes(c.input(0).shape(),
                         BroadcastShapes(c.input(1).shape(), c.input(2).shape()));
}

void AllocateClipped(Call& c) {
  const Shape& shape = c.input(0).shape();
  for (const Tensor& bound : c.inputs().subspan(1)) {
    Require(bound.rank() == 0 || bound.shape() == shape,
            "A bound must be a scalar or have the shape of t, ", shape, ", but one has shape ",
            bound.shape());
  }
  kElementwise.apply(c);
}

// The lower bound wins if the bounds cross.
template <typename T>
T Clip(T x, T low, T high) {
  if constexpr (kIsComplex<T>) {
    return {Clip(x.real(), low.real(), high.real()), Clip(x.imag(), low.imag(), high.imag())};
  } else {
    const T capped = high < x ? high : x;
    return capped < low ? low : capped;
  }
}

}  // namespace

void DefineSelections(OpTable& ops) {
  ops.Define("Select(condition: bool, t: T, e: T) -> (output: T); T: type")
      .Shape({"select"})
      .Cpu(Select);
  ops.Define("SelectV2(condition: bool, t: T, e: T) -> (output: T); T: type")
      .Shape(ShapeRule{kBroadcast.name})
      .Cpu([](Call& c) { SelectInto(c, c.input(0), BroadcastOfThree(c)); });
  ops.Define("ClipByValue(t: T, clip_value_min: T, clip_value_max: T) -> (output: T); T: {number}")
      .Shape({"same", AllocateClipped})
      .Float16ViaFloat()
      .Cpu<Numbers>(Each([](auto x, auto low, auto high) { return Clip(x, low, high); }));
}

}  // namespace headrace
