// What shape rules are written with. Everything here throws INVALID_ARGUMENT on a conflict.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "client/cpp/shape_rules.h"

namespace headrace::client {

using Dims = std::vector<int64_t>;
inline constexpr int64_t kUnknown = -1;

// One application of a rule to a node.
struct ShapeCall {
  const Signature& signature;
  const Attrs& attrs;
  std::span<const StaticValue> inputs;
  std::span<StaticValue> outputs;

  const PartialShape& shape(size_t input) const { return inputs[input].shape; }
  // The input of the argument with one of these names, or null.
  const StaticValue* Named(std::string_view name, std::string_view other_name = "") const;
  void SetAll(const PartialShape& shape) const;
  void SetAll(Dims dims) const;
  bool channels_first() const;
};

using ShapeFunction = void (*)(const ShapeCall&);
// The rules that move elements about. Null for any other name.
ShapeFunction FindArrayRule(std::string_view name);

// The elements of an integer input, or its only one, if they are known.
std::optional<Dims> KnownInts(const StaticValue& value);
std::optional<int64_t> KnownInt(const StaticValue& value);
// The length of an input that must be a vector, or kUnknown.
int64_t LengthOf(const StaticValue& vector);
// A vector's value, which may hold -1 only with `allow_unknown`, or else what its length tells.
PartialShape ReadAsShape(const StaticValue& vector, bool allow_unknown = false);

// Of unknown sizes, and of unknown rank too if `rank` is kUnknown.
PartialShape OfRank(int64_t rank);
// The sizes of a shape that must have this rank.
Dims WithRank(const PartialShape& shape, int64_t rank);
int64_t MergeSizes(int64_t a, int64_t b);
PartialShape MergeAll(std::span<const StaticValue> values);
// From [-rank, rank) to [0, rank).
int64_t ToAxis(int64_t axis, int64_t rank);

}  // namespace headrace::client
