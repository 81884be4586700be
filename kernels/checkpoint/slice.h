// The parts in which a partitioned variable is saved.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/tensor.h"

namespace headrace {

// A box within a tensor.
class TensorSlice {
 public:
  static constexpr int64_t kWholeDimension = -1;
  struct Extent {
    int64_t start = 0;
    int64_t length = kWholeDimension;
  };

  // All of the tensor.
  explicit TensorSlice(const Shape& whole);
  // Throws INTERNAL, as TensorFlow does, unless the box lies within the tensor.
  TensorSlice(Shape whole, std::vector<Extent> extents);
  // Takes the form "10 4 2,3:-": the tensor's sizes, then a start and length or "-" for each.
  static TensorSlice Parse(std::string_view spec);

  const Shape& whole() const { return whole_; }
  const Shape& shape() const { return shape_; }
  const std::vector<Extent>& extents() const { return extents_; }
  bool is_whole() const { return shape_ == whole_; }

  // The key under which an index lists this slice of the named tensor.
  std::string Key(std::string_view name) const;

  // Both slices must be of one tensor. Returns nothing if they share no element.
  std::optional<TensorSlice> Intersect(const TensorSlice& other) const;
  // Copies this slice's elements between the values of two slices that both contain it.
  void Copy(const TensorSlice& from, const Tensor& source, const TensorSlice& to,
            Tensor& target) const;

 private:
  Shape whole_;
  std::vector<Extent> extents_;
  Shape shape_;
};

}  // namespace headrace
