#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "kernels/core/call.h"

namespace headrace {

// An array of tensors that lasts for one step. Each element is written at most once, and not after
// it was read, which is what makes the array differentiable. A gradient array adds up repeated
// writes instead. Thread-safe. Methods throw INVALID_ARGUMENT on misuse, and always after Close.
class TensorArray final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "TensorArray";

  struct Options {
    DType dtype = DType::kInvalid;
    PartialShape element_shape;
    bool identical_shapes = false;  // The first write settles the element shape.
    bool dynamic_size = false;      // A write past the end grows the array.
    bool clear_after_read = true;
    bool is_gradient = false;
  };

  TensorArray(std::string name, Options options, int64_t size);

  const std::string& name() const { return name_; }
  void RequireDType(DType dtype) const;
  int64_t Size();
  void Close();
  // Adds to what is known of the element shape.
  void RefineElementShape(const PartialShape& shape);

  void Write(const Call& call, int64_t index, Tensor value);
  // An element that was never written reads as zeros, if its shape is known.
  Tensor Read(int64_t index);

  // Writes one value to every element.
  void WriteAll(const Call& call, std::vector<Tensor> values);
  // For a gradient array, "all" is as many as WriteAll gave to the forward array.
  std::vector<Tensor> ReadAll();

  // An array of zeros with the shapes written so far, each after `prefix`. From now on this array
  // cannot grow.
  std::shared_ptr<TensorArray> MakeGradient(std::string name, const Shape& prefix);

 private:
  struct Element {
    Tensor value;  // Not valid() after a clearing read, or if it is all zeros.
    Shape shape;   // Known once written.
    bool written = false;
    bool read = false;
  };

  // These need the mutex.
  void RequireOpen() const;
  void Grow(int64_t size);
  void WriteLocked(const Call& call, int64_t index, Tensor value);
  Tensor ReadLocked(int64_t index);

  const std::string name_;
  std::mutex mutex_;  // Guards the rest, apart from the dtype.
  Options options_;
  std::vector<Element> elements_;
  int64_t filled_size_ = -1;  // See ReadAll.
  bool has_sums_ = false;
  bool closed_ = false;
};

}  // namespace headrace
