#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/core/buffer.h"
#include "kernels/core/dtype.h"
#include "kernels/core/error.h"
#include "kernels/core/shape.h"
#include "kernels/core/variant.h"

namespace headrace {

// A dtype, a shape and contiguous row-major elements. Copies are cheap and share the elements, so
// write only to a tensor that you allocated or that is exclusive().
//
// The surprise: plain host values of up to 32 bytes live inside the Tensor object. Copies of those
// do not alias, and pointers and spans into one die when the Tensor is moved or destroyed.
//
// A default-constructed or moved-from tensor is not valid(). On an edge that means "dead".
class Tensor {
 public:
  Tensor() = default;
  // Plain elements are uninitialized; strings and variants are empty.
  Tensor(DType dtype, Shape shape);
  // Always has a buffer, so its copies alias however small it is.
  Tensor(DType dtype, Shape shape, Allocator& allocator);

  static Tensor Zeros(DType dtype, Shape shape);
  template <typename T>
  static Tensor Scalar(T value) {
    Tensor tensor(kDTypeOf<T>, Shape());
    *static_cast<T*>(tensor.mutable_data()) = std::move(value);
    return tensor;
  }
  template <typename T>
  static Tensor Vector(const std::vector<T>& values) {
    Tensor tensor(kDTypeOf<T>, {std::ssize(values)});
    std::copy(values.begin(), values.end(), static_cast<T*>(tensor.mutable_data()));
    return tensor;
  }

  Tensor(const Tensor& other) : shape_(other.shape_), fields_(other.fields_) {
    if (fields_.buffer != nullptr) fields_.buffer->Ref();
  }
  Tensor(Tensor&& other) noexcept : shape_(std::move(other.shape_)), fields_(other.fields_) {
    other.Disown();
  }
  Tensor& operator=(const Tensor& other);
  Tensor& operator=(Tensor&& other) noexcept {
    if (this != &other) {
      Buffer* const previous = fields_.buffer;
      shape_ = std::move(other.shape_);
      fields_ = other.fields_;
      other.Disown();
      if (previous != nullptr) previous->Unref();
    }
    return *this;
  }
  ~Tensor() {
    if (fields_.buffer != nullptr) fields_.buffer->Unref();
  }
  // Drops the elements and leaves the tensor not valid().
  void Reset() {
    if (fields_.buffer != nullptr) fields_.buffer->Unref();
    Disown();
  }

  bool valid() const { return dtype() != DType::kInvalid; }
  DType dtype() const { return fields_.dtype; }
  const Shape& shape() const { return shape_; }
  int rank() const { return shape_.rank(); }
  int64_t dim(int64_t axis) const { return shape_.dim(axis); }
  int64_t num_elements() const { return shape_.num_elements(); }
  size_t num_bytes() const { return num_elements() * ElementSize(dtype()); }

  // Returns the shape, or throws with `what` as the tensor's name.
  const Shape& RequireRank(int rank, std::string_view what) const;
  const Shape& RequireMinRank(int rank, std::string_view what) const;

  const void* data() const { return fields_.buffer != nullptr ? fields_.data : fields_.local; }
  void* mutable_data() { return const_cast<void*>(data()); }

  // The elements. Throws unless T is the dtype's storage type.
  template <typename T>
  std::span<const T> flat() const {
    if (StorageType(dtype()) != kDTypeOf<T>) [[unlikely]] {
      FailType(kDTypeOf<T>);
    }
    return {raw<T>(), static_cast<size_t>(num_elements())};
  }
  template <typename T>
  std::span<T> mutable_flat() {
    const std::span<const T> elements = flat<T>();
    return {const_cast<T*>(elements.data()), elements.size()};
  }
  // The only element. Throws unless there is exactly one, whatever the rank.
  template <typename T>
  const T& scalar() const {
    if (num_elements() != 1) [[unlikely]] {
      FailScalar();
    }
    return flat<T>()[0];
  }
  // Unchecked access, for DispatchBySize.
  template <typename T>
  const T* raw() const {
    return static_cast<const T*>(data());
  }
  template <typename T>
  T* mutable_raw() {
    return static_cast<T*>(mutable_data());
  }

  // The elements of a tensor of any integer dtype, or its only element.
  std::vector<int64_t> ToInts() const;
  int64_t ToInt() const;

  // Null for a value that lives inline.
  Buffer* buffer() const { return fields_.buffer; }
  // Whether writing in place would go unseen by everyone else.
  bool exclusive() const {
    return buffer() == nullptr || (buffer()->unique() && !buffer()->frozen());
  }
  // See Buffer::frozen. Inline values are never frozen.
  bool frozen() const { return buffer() != nullptr && buffer()->frozen(); }
  void Freeze() const {
    if (buffer() != nullptr) buffer()->Freeze();
  }

  // Views that share the elements. They throw on a size or range that does not fit, and their data
  // is aligned only to the element size.
  Tensor Reshaped(Shape shape) const&;
  Tensor Reshaped(Shape shape) &&;
  Tensor Bitcast(DType dtype, Shape shape) const;
  Tensor Slice(int64_t begin, int64_t end) const;  // Rows [begin, end) of dimension 0.
  Tensor Row(int64_t index) const;                 // One row, without dimension 0.

  Tensor DeepCopy() const;

  // "[1 2 3]...": at most `max_elements` of them, or all if negative, nested by dimension.
  std::string Summarize(int64_t max_elements) const;

 private:
  static constexpr size_t kInlineBytes = 32;

  void AllocateBuffer(Allocator& allocator);
  void Disown() {
    fields_.buffer = nullptr;
    fields_.dtype = DType::kInvalid;
  }
  [[noreturn]] void FailType(DType wanted) const;
  [[noreturn]] void FailScalar() const;

  Shape shape_;
  struct Fields {
    union {
      std::byte* data;  // Inside `buffer`, if there is one.
      std::byte local[kInlineBytes] = {};
    };
    Buffer* buffer = nullptr;
    DType dtype = DType::kInvalid;
  } fields_;
};

// Copies `count` elements between tensors of one dtype, any dtype. Offsets count elements, and the
// ranges are checked.
void CopyElements(const Tensor& from, int64_t from_offset, Tensor& to, int64_t to_offset,
                  int64_t count);

}  // namespace headrace
