#include "kernels/list/tensor_array.h"

#include "kernels/list/elements.h"
#include "kernels/list/variant_arithmetic.h"

namespace headrace {

TensorArray::TensorArray(std::string name, Options options, int64_t size)
    : name_(std::move(name)), options_(std::move(options)) {
  Require(size >= 0, "The size of a TensorArray must not be negative but is ", size);
  Grow(size);
}

void TensorArray::RequireDType(DType dtype) const {
  Require(dtype == options_.dtype, "The TensorArray holds ", options_.dtype,
          " but is used as an array of ", dtype);
}

void TensorArray::RequireOpen() const {
  Require(!closed_, "The TensorArray ", name_, " has already been closed");
}

void TensorArray::Grow(int64_t size) {
  if (size <= std::ssize(elements_)) return;
  RequireRoomForElements(size);
  elements_.resize(size);
}

int64_t TensorArray::Size() {
  const std::scoped_lock lock(mutex_);
  RequireOpen();
  return std::ssize(elements_);
}

void TensorArray::Close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  elements_.clear();
}

void TensorArray::RefineElementShape(const PartialShape& shape) {
  const std::scoped_lock lock(mutex_);
  options_.element_shape = options_.element_shape.MergeWith(shape);
}

void TensorArray::Write(const Call& call, int64_t index, Tensor value) {
  const std::scoped_lock lock(mutex_);
  RequireOpen();
  WriteLocked(call, index, std::move(value));
}

void TensorArray::WriteAll(const Call& call, std::vector<Tensor> values) {
  const std::scoped_lock lock(mutex_);
  RequireOpen();
  if (options_.dynamic_size) Grow(std::ssize(values));
  Require(values.size() == elements_.size(), "There are ", values.size(),
          " values for a TensorArray of size ", elements_.size());
  if (!options_.is_gradient) filled_size_ = std::ssize(values);
  for (int64_t i = 0; i < std::ssize(values); ++i) WriteLocked(call, i, std::move(values[i]));
}

void TensorArray::WriteLocked(const Call& call, int64_t index, Tensor value) {
  if (options_.dynamic_size) Grow(index + 1);
  Require(0 <= index && index < std::ssize(elements_), "Cannot write to index ", index,
          " of a TensorArray of size ", elements_.size());
  RequireDType(value.dtype());
  PartialShape& element_shape = options_.element_shape;
  Require(Fits(value.shape(), element_shape), "Cannot write a value of shape ", value.shape(),
          " to a TensorArray whose elements have shape ", element_shape);
  if (options_.identical_shapes && !element_shape.is_complete()) element_shape = value.shape();

  Element& element = elements_[index];
  Require(!element.read, "Cannot write to TensorArray index ", index,
          " because it has already been read");
  if (element.written) {
    Require(options_.is_gradient, "Cannot write to TensorArray index ", index,
            " because it has already been written to");
    Require(value.shape() == element.shape, "Cannot add a value of shape ", value.shape(),
            " to TensorArray index ", index, ", which has shape ", element.shape);
  }
  element.shape = value.shape();
  element.written = true;
  if (element.value.valid() && element.value.num_elements() > 0) {
    value = SumOf(call, std::move(element.value), value);
    has_sums_ = true;
  }
  element.value = std::move(value);
}

Tensor TensorArray::Read(int64_t index) {
  const std::scoped_lock lock(mutex_);
  RequireOpen();
  return ReadLocked(index);
}

std::vector<Tensor> TensorArray::ReadAll() {
  const std::scoped_lock lock(mutex_);
  RequireOpen();
  const bool limited = options_.is_gradient && filled_size_ >= 0;
  std::vector<Tensor> values(limited ? filled_size_ : std::ssize(elements_));
  for (int64_t i = 0; i < std::ssize(values); ++i) values[i] = ReadLocked(i);
  return values;
}

Tensor TensorArray::ReadLocked(int64_t index) {
  // The forward array may have been given more elements after its gradient was made.
  if (options_.is_gradient) Grow(index + 1);
  Require(0 <= index && index < std::ssize(elements_), "Cannot read index ", index,
          " of a TensorArray of size ", elements_.size());
  Element& element = elements_[index];
  Require(!element.read || !options_.clear_after_read, "Cannot read TensorArray index ", index,
          " twice, because clear_after_read is set");
  if (!element.written) {
    Require(options_.element_shape.is_complete(), "Cannot read TensorArray index ", index,
            ": it has not been written, and the element shape ", options_.element_shape,
            " is not fully defined");
    element.shape = options_.element_shape.ToShape();
    element.written = true;
  }
  if (!element.value.valid()) element.value = Tensor::Zeros(options_.dtype, element.shape);
  element.read = true;
  if (options_.clear_after_read) return std::move(element.value);
  return element.value;
}

std::shared_ptr<TensorArray> TensorArray::MakeGradient(std::string name, const Shape& prefix) {
  const std::scoped_lock lock(mutex_);
  RequireOpen();
  Require(!has_sums_, "The TensorArray ", name_,
          " has no gradient, because an index was written several times");
  options_.dynamic_size = false;

  Options options = {
      .dtype = options_.dtype, .identical_shapes = options_.identical_shapes, .is_gradient = true};
  if (const PartialShape& shape = options_.element_shape; shape.has_rank()) {
    std::vector<int64_t> dims = prefix.ToVector();
    dims.insert(dims.end(), shape.dims().begin(), shape.dims().end());
    options.element_shape = PartialShape(std::move(dims));
  }
  auto gradient =
      std::make_shared<TensorArray>(std::move(name), std::move(options), elements_.size());
  gradient->filled_size_ = filled_size_;
  for (size_t i = 0; i < elements_.size(); ++i) {
    if (!elements_[i].written) continue;
    Element& element = gradient->elements_[i];
    element.shape = prefix;
    element.shape.Append(elements_[i].shape);
    element.written = true;
  }
  return gradient;
}

}  // namespace headrace
