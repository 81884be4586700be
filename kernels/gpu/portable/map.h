// The interpreter of element-wise programs. One kernel serves every op, dtype and fusion: it has
// time to spare while it waits for memory. See elements.h.
#pragma once

#include <type_traits>

#include "kernels/gpu/portable/elements.h"

namespace headrace::gpu {

// An item is this many neighbours along the innermost loop. They share the cost of decoding, and
// floats among them one access to memory.
inline constexpr int kMapWidth = 4;

template <typename Value>
class MapItem {
 public:
  HEADRACE_PORTABLE MapItem(const Map& map, int64_t item) : map_(map) {
    const Grid& grid = map.grid;
    at_[0] = kMapWidth * (grid.rank > 1 ? Peel(item, CountPieces(grid.sizes[0], kMapWidth)) : item);
    HEADRACE_UNROLL
    for (int i = 1; i < kMaxRank; ++i) {
      at_[i] = i + 1 < grid.rank ? Peel(item, grid.sizes[i]) : (i < grid.rank ? item : 0);
    }
    count_ = static_cast<int>(Least(kMapWidth, grid.sizes[0] - at_[0]));
  }

  HEADRACE_PORTABLE void Run() const {
    Values registers[Map::kMaxRegisters];
    for (int i = 0; i < map_.num_steps; ++i) {
      const Map::Step step = map_.steps[i];
      if (step.operation == Operation::kStore) {
        Put(map_.operands[step.z], registers[step.x]);
      } else {
        registers[step.result] = Compute(step, registers);
      }
    }
  }

 private:
  struct alignas(16) Values {
    Value at[kMapWidth];
  };

  template <typename Function>
  HEADRACE_PORTABLE static Values Each(Function function) {
    Values values;
    HEADRACE_UNROLL
    for (int i = 0; i < kMapWidth; ++i) values.at[i] = static_cast<Value>(function(i));
    return values;
  }

  HEADRACE_PORTABLE int64_t StartOf(const Operand& operand) const {
    int64_t start = 0;
    HEADRACE_UNROLL
    for (int i = 0; i < kMaxRank; ++i) start += at_[i] * operand.strides[i];
    return start;
  }

  // Where the item's elements lie just as they do in a register, or 0.
  HEADRACE_PORTABLE Address WholeAt(const Operand& operand, int64_t start) const {
    const Address address = operand.array.address + start * sizeof(float);
    const bool whole = std::is_same_v<Value, float> && operand.array.type == Type::kFloat &&
                       operand.strides[0] == 1 && count_ == kMapWidth &&
                       address % sizeof(Values) == 0;
    return whole ? address : 0;
  }

  HEADRACE_PORTABLE Values Get(const Operand& operand) const {
    const int64_t start = StartOf(operand);
    if (const Address address = WholeAt(operand, start)) return *At<Values>(address);
    return Each([&](int i) {
      return Read<Value>(operand.array, start + (i < count_ ? i : 0) * operand.strides[0]);
    });
  }

  HEADRACE_PORTABLE void Put(const Operand& operand, const Values values) const {
    const int64_t start = StartOf(operand);
    if (const Address address = WholeAt(operand, start)) {
      *At<Values>(address) = values;
      return;
    }
    HEADRACE_UNROLL
    for (int i = 0; i < kMapWidth; ++i) {
      if (i < count_) Write(operand.array, start + i * operand.strides[0], values.at[i]);
    }
  }

  HEADRACE_PORTABLE Values Compute(const Map::Step step, const Values* registers) const {
    if (step.operation == Operation::kLoad) return Get(map_.operands[step.z]);
    if (step.operation == Operation::kConstant) {
      return Each([&](int) { return BitCast<float>(step.z); });
    }
    const Values x = registers[step.x], y = registers[step.y];
    switch (step.operation) {
      case Operation::kAdd:
        return Each([&](int i) { return x.at[i] + y.at[i]; });
      case Operation::kSubtract:
        return Each([&](int i) { return x.at[i] - y.at[i]; });
      case Operation::kMultiply:
        return Each([&](int i) { return x.at[i] * y.at[i]; });
      case Operation::kMaximum:
        return Each([&](int i) { return Larger(x.at[i], y.at[i]); });
      case Operation::kMinimum:
        return Each([&](int i) { return Smaller(x.at[i], y.at[i]); });
      case Operation::kLess:
        return Each([&](int i) { return x.at[i] < y.at[i]; });
      case Operation::kLessOrEqual:
        return Each([&](int i) { return x.at[i] <= y.at[i]; });
      case Operation::kEqual:
        return Each([&](int i) { return x.at[i] == y.at[i]; });
      case Operation::kSelect: {
        const Values z = registers[step.z];
        return Each([&](int i) { return x.at[i] != 0 ? y.at[i] : z.at[i]; });
      }
      default:
        if constexpr (std::is_same_v<Value, float>) {
          return ComputeFloats(step.operation, x, y);
        } else {
          return x;
        }
    }
  }

  HEADRACE_PORTABLE static Values ComputeFloats(Operation operation, const Values& x,
                                                const Values& y) {
    switch (operation) {
      case Operation::kDivide:
        return Each([&](int i) { return x.at[i] / y.at[i]; });
      case Operation::kPower:
        return Each([&](int i) { return powf(x.at[i], y.at[i]); });
      case Operation::kNegate:
        return Each([&](int i) { return -x.at[i]; });
      case Operation::kAbsolute:
        return Each([&](int i) { return fabsf(x.at[i]); });
      case Operation::kFloor:
        return Each([&](int i) { return floorf(x.at[i]); });
      case Operation::kCeiling:
        return Each([&](int i) { return ceilf(x.at[i]); });
      case Operation::kRound:
        return Each([&](int i) { return rintf(x.at[i]); });
      case Operation::kSqrt:
        return Each([&](int i) { return sqrtf(x.at[i]); });
      case Operation::kRsqrt:
        return Each([&](int i) { return InverseRoot(x.at[i]); });
      case Operation::kExp:
        return Each([&](int i) { return expf(x.at[i]); });
      case Operation::kExpm1:
        return Each([&](int i) { return expm1f(x.at[i]); });
      case Operation::kLog:
        return Each([&](int i) { return logf(x.at[i]); });
      case Operation::kLog1p:
        return Each([&](int i) { return log1pf(x.at[i]); });
      case Operation::kSin:
        return Each([&](int i) { return sinf(x.at[i]); });
      case Operation::kCos:
        return Each([&](int i) { return cosf(x.at[i]); });
      case Operation::kTanh:
        return Each([&](int i) { return tanhf(x.at[i]); });
      case Operation::kSigmoid:
        return Each([&](int i) { return 1 / (1 + expf(-x.at[i])); });
      case Operation::kErf:
        return Each([&](int i) { return erff(x.at[i]); });
      default:
        return Each([&](int i) { return erfcf(x.at[i]); });
    }
  }

  const Map& map_;
  int64_t at_[kMaxRank];
  int count_;
};

constexpr int64_t CountItems(const Map& c) {
  int64_t count = CountPieces(c.grid.sizes[0], kMapWidth);
  for (int i = 1; i < c.grid.rank; ++i) count *= c.grid.sizes[i];
  return count;
}

HEADRACE_PORTABLE void Run(const Map& c, int64_t item) {
  if (c.in_integers) return MapItem<int64_t>(c, item).Run();
  MapItem<float>(c, item).Run();
}

}  // namespace headrace::gpu
