// Ops that look for NaN and infinity.
#include <algorithm>
#include <cmath>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

template <typename T>
bool AllFinite(std::span<const T> x) {
  int others = 0;
#pragma omp simd reduction(| : others)
  for (size_t i = 0; i < x.size(); ++i) others |= !std::isfinite(Widened<T>(x[i]));
  return others == 0;
}

// "Inf and NaN", "-Inf, +Inf, and NaN" and so on. Clients match this text.
std::string ListKinds(const std::vector<std::string_view>& kinds) {
  if (kinds.size() == 1) return std::string(kinds[0]);
  if (kinds.size() == 2) return absl::StrCat(kinds[0], " and ", kinds[1]);
  return absl::StrCat(kinds[0], ", ", kinds[1], ", and ", kinds[2]);
}

template <typename T>
void CheckNumerics(Call& c, bool tell_signs) {
  const std::span<const T> x = c.input<T>(0);
  if (AllFinite(x)) return c.set_output(0, c.TakeInput(0));
  bool negative = false, positive = false, nan = false;
  for (const Widened<T> value : x) {
    negative |= value == -INFINITY;
    positive |= value == INFINITY;
    nan |= std::isnan(value);
  }
  std::vector<std::string_view> kinds;
  if (tell_signs && negative) kinds.emplace_back("-Inf");
  if (tell_signs && positive) kinds.emplace_back("+Inf");
  if (!tell_signs && (negative || positive)) kinds.emplace_back("Inf");
  if (nan) kinds.emplace_back("NaN");
  Fail(Code::kInvalidArgument, c.attr<std::string>("message"), " : Tensor had ", ListKinds(kinds),
       " values");
}

}  // namespace

void DefineFloatChecks(OpTable& ops) {
  ops.Define("IsNan(x: T) -> (y: bool); T: {floats}")
      .Shape(kLikeInput)
      .Float16ViaFloat()
      .Cpu<Floats>(Each([](auto x) { return std::isnan(x); }));
  ops.Define("IsInf(x: T) -> (y: bool); T: {floats}")
      .Shape(kLikeInput)
      .Float16ViaFloat()
      .Cpu<Floats>(Each([](auto x) { return std::isinf(x); }));
  ops.Define("IsFinite(x: T) -> (y: bool); T: {floats}")
      .Shape(kLikeInput)
      .Float16ViaFloat()
      .Cpu<Floats>(Each([](auto x) { return std::isfinite(x); }));
  ops.Define("CheckNumerics(tensor: T) -> (output: T); T: {floats}; message: string")
      .Stateful()
      .Shape(kForwarded)
      .Cpu<Floats, Float16s>([]<typename T>(Call& c) { CheckNumerics<T>(c, false); });
  ops.Define("CheckNumericsV2(tensor: T) -> (output: T); T: {floats}; message: string")
      .Stateful()
      .Shape(kForwarded)
      .Cpu<Floats, Float16s>([]<typename T>(Call& c) { CheckNumerics<T>(c, true); });
}

}  // namespace headrace
