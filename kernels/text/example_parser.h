// The one parser behind all the Parse*Example ops. It finds the wanted features in each example,
// counts their values, and then decodes them straight into outputs of the right size.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "kernels/core/call.h"

namespace headrace {

// Where the features come from.
enum class FeatureSource {
  kExample,
  kContext,       // Of a SequenceExample. Here a feature without a list is empty, not missing.
  kFeatureLists,  // Of a SequenceExample. The outputs have one more dimension, for the steps.
};

// What to make of one feature.
struct FeatureSpec {
  enum Kind { kDense, kSparse, kRagged };

  Kind kind = kDense;
  DType dtype = DType::kInvalid;
  // Positions among the call's outputs, or -1 for none.
  //   dense:  values, the number of steps
  //   sparse: values, indices, shape
  //   ragged: values, the splits of the batch, the splits of the steps
  std::array<int, 3> outputs = {-1, -1, -1};

  // The rest is for dense features. A `padded` one has any number of rows of this shape.
  Shape shape;
  bool padded = false;
  // The input that holds the default, or the padding, or -1 for none.
  int default_input = -1;
};

// Parses input 0, a string or a vector of them, into the outputs that the specs name. A single
// string gives no batch dimension. `keys` has an element for each spec, and so has `optional`,
// which tells whether a dense feature list may be missing. Throws INVALID_ARGUMENT.
void ParseFeatures(Call& call, FeatureSource source, std::span<const FeatureSpec> specs,
                   std::span<const std::string_view> keys, const std::vector<bool>& optional);

}  // namespace headrace
