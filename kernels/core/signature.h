// What an op or function takes and returns, and the text in which ops declare it:
//
//   Name(x: T, values: N*T, rest: Tlist, state: ref T, n: int32) -> (y: T); ATTR; ATTR ...
//
// An argument's type is a dtype, a `type` attr, an `int` attr times one of those, or a `list(type)`
// attr. Each ATTR is `name: KIND [>= MINIMUM] [= DEFAULT]`:
//
//   N: int >= 1;  alpha: float = 0.2;  keep_dims: bool = false;  shared_name: string = '';
//   dtype: type;  T: {floats, int32} = float;  padding: {'SAME', 'VALID'};  body: func;
//   shape: shape = unknown;  shapes: list(shape) >= 0 = [];  Ts: list({float, string}) >= 1
//
// A set of dtypes may use these groups: floats (half, bfloat16, float, double), complex, index
// (int32, int64), ints (all eight), quantized, real (floats and ints), and number (real, complex
// and quantized).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/attrs.h"

namespace headrace {

struct ArgDef {
  std::string name;
  // Exactly one of these three is set.
  DType dtype = DType::kInvalid;
  std::string type_attr;
  std::string type_list_attr;
  // If set, the argument is that many tensors.
  std::string number_attr;
  bool is_ref = false;
};

struct AttrDef {
  std::string name;
  std::string kind;  // As AttrValue::kind(); for a list, that of its items.
  bool is_list = false;
  std::optional<int64_t> minimum;  // Of an int's value or a list's length.
  std::optional<AttrValue> default_value;
  AttrValue::List allowed;  // Empty if anything goes.
};

struct Signature {
  std::string name;
  std::vector<ArgDef> inputs;
  std::vector<ArgDef> outputs;
  std::vector<AttrDef> attrs;
};

// Throws INVALID_ARGUMENT on a mistake in the text.
Signature ParseSignature(std::string_view text);

// Adds the defaults that `attrs` lacks, and throws INVALID_ARGUMENT if one is missing or out of its
// range (NOT_FOUND if the arguments depend on the missing one). Attrs that the signature does not
// know are kept: newer clients add some.
void CompleteAttrs(const Signature& signature, Attrs& attrs);

// The type of one input or output tensor.
struct EdgeType {
  DType dtype = DType::kInvalid;
  bool is_ref = false;
  bool operator==(const EdgeType&) const = default;
};

// One entry per tensor, for complete attrs.
std::vector<EdgeType> ExpandArgs(const std::vector<ArgDef>& args, const Attrs& attrs);

// Where the named argument's tensors lie among those of `args`. Throws if there is none.
struct ArgRange {
  int begin;
  int size;
};
ArgRange FindArg(const std::vector<ArgDef>& args, const Attrs& attrs, std::string_view name);

}  // namespace headrace
