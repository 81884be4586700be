#include "server/exec/scalar_ops.h"

#include <cstring>

#include "kernels/core/dispatch.h"

namespace headrace {
namespace {

using Counters = Types<int32_t, int64_t, float, double>;

template <typename T, typename Function>
ScalarFunction Wrap(Function /*function*/) {
  return [](const void* x, const void* y) {
    const auto value = Function()(*static_cast<const T*>(x), *static_cast<const T*>(y));
    uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof(value));
    return bits;
  };
}

template <typename T>
ScalarFunction FindCast(DType to) {
  if (to == DType::kFloat) return Wrap<T>([](T x, T) { return static_cast<float>(x); });
  if (to == DType::kDouble) return Wrap<T>([](T x, T) { return static_cast<double>(x); });
  if constexpr (std::is_integral_v<T>) {
    if (to == DType::kInt32) return Wrap<T>([](T x, T) { return static_cast<int32_t>(x); });
    if (to == DType::kInt64) return Wrap<T>([](T x, T) { return static_cast<int64_t>(x); });
  }
  return nullptr;
}

template <typename T>
ScalarFunction FindForNumbers(const NodeInfo& node) {
  const std::string& op = node.op_name;
  if (op == "Add" || op == "AddV2") return Wrap<T>([](T x, T y) -> T { return x + y; });
  if (op == "Sub") return Wrap<T>([](T x, T y) -> T { return x - y; });
  if (op == "Mul") return Wrap<T>([](T x, T y) -> T { return x * y; });
  if (op == "Neg") return Wrap<T>([](T x, T) -> T { return -x; });
  if (op == "Less") return Wrap<T>([](T x, T y) { return x < y; });
  if (op == "LessEqual") return Wrap<T>([](T x, T y) { return x <= y; });
  if (op == "Greater") return Wrap<T>([](T x, T y) { return x > y; });
  if (op == "GreaterEqual") return Wrap<T>([](T x, T y) { return x >= y; });
  if (op == "Equal") return Wrap<T>([](T x, T y) { return x == y; });
  if (op == "NotEqual") return Wrap<T>([](T x, T y) { return x != y; });
  if (op == "Cast" && !node.attr<bool>("Truncate")) return FindCast<T>(node.outputs[0].dtype);
  if constexpr (std::is_integral_v<T>) {
    if (op == "Maximum") return Wrap<T>([](T x, T y) { return std::max(x, y); });
    if (op == "Minimum") return Wrap<T>([](T x, T y) { return std::min(x, y); });
  } else {
    if (op == "RealDiv") return Wrap<T>([](T x, T y) { return x / y; });
  }
  return nullptr;
}

}  // namespace

ScalarFunction FindScalarFunction(const NodeInfo& node) {
  if (node.inputs.empty() || node.inputs.size() > 2 || node.outputs.size() != 1) return nullptr;
  if (node.op_name == "LogicalAnd") return Wrap<bool>([](bool x, bool y) { return x && y; });
  if (node.op_name == "LogicalOr") return Wrap<bool>([](bool x, bool y) { return x || y; });
  if (node.op_name == "LogicalNot") return Wrap<bool>([](bool x, bool) { return !x; });
  ScalarFunction found = nullptr;
  AnyType<Counters>([&]<typename T>() {
    if (kDTypeOf<T> == node.inputs[0].dtype) found = FindForNumbers<T>(node);
    return found != nullptr;
  });
  return found;
}

}  // namespace headrace
