// Reads the wire format of Example and SequenceExample in place, without building messages. Views
// point into the serialized bytes, and everything throws INVALID_ARGUMENT on malformed input.
#pragma once

#include <cstdint>
#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

// The two maps of a SequenceExample, by field number. An Example has only the first.
enum class ExampleMap { kFeatures = 1, kFeatureLists = 2 };

// Calls `visit` with the key and the serialized value of each entry, in order. A key may repeat.
void ForEachEntry(std::string_view example, ExampleMap map,
                  absl::FunctionRef<void(std::string_view key, std::string_view value)> visit);

// Calls `visit` with each serialized Feature of a FeatureList.
void ForEachFeature(std::string_view feature_list,
                    absl::FunctionRef<void(std::string_view feature)> visit);

// The values of one Feature, counted but not yet decoded.
class FeatureValues {
 public:
  FeatureValues() = default;
  explicit FeatureValues(std::string_view feature);

  // String, float or int64, or kInvalid if the feature has no list at all.
  DType dtype() const { return dtype_; }
  int64_t size() const { return size_; }
  int64_t num_bytes() const { return std::ssize(list_); }

  // Writes to the elements from `offset` on. `tensor` must have this dtype and enough room.
  void Decode(Tensor& tensor, int64_t offset) const;

 private:
  std::string_view list_;
  int64_t size_ = 0;
  DType dtype_ = DType::kInvalid;
};

}  // namespace headrace
