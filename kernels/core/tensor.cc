#include "kernels/core/tensor.h"

#include <cstring>
#include <limits>
#include <memory>

#include "absl/strings/escaping.h"
#include "kernels/core/dispatch.h"
#include "kernels/limits/memory.h"

namespace headrace {
namespace {

// Gives strings and variants their constructors and destructors, in memory from another buffer.
template <typename T>
class ObjectBuffer final : public Buffer {
 public:
  explicit ObjectBuffer(Buffer* memory)
      : Buffer(memory->data(), memory->size(), MemorySpace::kHost), memory_(memory) {
    std::ranges::uninitialized_default_construct(objects());
  }

 private:
  std::span<T> objects() const { return {reinterpret_cast<T*>(data()), size() / sizeof(T)}; }
  void Release() override {
    std::ranges::destroy(objects());
    memory_->Unref();
    delete this;
  }

  Buffer* const memory_;
};

std::string FormatElement(const Tensor& tensor, int64_t i) {
  std::string text;
  Dispatch<Numbers, Float16s, bool, std::string, Variant>(
      StorageType(tensor.dtype()), [&]<typename T>() {
        const T& value = tensor.flat<T>()[i];
        if constexpr (std::is_same_v<T, std::string>) {
          text = absl::Utf8SafeCEscape(value);
        } else if constexpr (std::is_same_v<T, Variant>) {
          text = absl::StrCat("<", value.empty() ? "empty" : value.get()->type_name(), ">");
        } else if constexpr (kIsComplex<T>) {
          text = absl::StrCat("(", value.real(), ",", value.imag(), ")");
        } else {
          text = absl::StrCat(+static_cast<Widened<T>>(value));
        }
      });
  return text;
}

}  // namespace

Tensor::Tensor(DType dtype, Shape shape) : shape_(std::move(shape)) {
  fields_.dtype = dtype;
  const bool tiny = num_elements() <= kInlineBytes && num_bytes() <= kInlineBytes;
  if (!tiny || !IsPlain(dtype)) AllocateBuffer(HostAllocator());
}

Tensor::Tensor(DType dtype, Shape shape, Allocator& allocator) : shape_(std::move(shape)) {
  fields_.dtype = dtype;
  AllocateBuffer(allocator);
}

void Tensor::AllocateBuffer(Allocator& allocator) {
  if (num_elements() > std::numeric_limits<int64_t>::max() / 64) {
    Fail(Code::kResourceExhausted, "Out of memory when allocating a tensor of shape ", shape_);
  }
  Buffer* buffer = allocator.Allocate(num_bytes());
  if (!IsPlain(dtype())) {
    const MemoryGuard bookkeeping(false);
    buffer = dtype() == DType::kString ? static_cast<Buffer*>(new ObjectBuffer<std::string>(buffer))
                                       : new ObjectBuffer<Variant>(buffer);
  }
  fields_.buffer = buffer;
  fields_.data = buffer->data();
}

Tensor Tensor::Zeros(DType dtype, Shape shape) {
  Tensor tensor(dtype, std::move(shape));
  if (IsPlain(dtype)) std::memset(tensor.mutable_data(), 0, tensor.num_bytes());
  return tensor;
}

Tensor& Tensor::operator=(const Tensor& other) {
  if (this != &other) *this = Tensor(other);
  return *this;
}

const Shape& Tensor::RequireRank(int rank, std::string_view what) const {
  Require(this->rank() == rank, what, " must have rank ", rank, " but has shape ", shape_);
  return shape_;
}

const Shape& Tensor::RequireMinRank(int rank, std::string_view what) const {
  Require(this->rank() >= rank, what, " must have rank ", rank, " or more but has shape ", shape_);
  return shape_;
}

void Tensor::FailType(DType wanted) const {
  Fail(Code::kInvalidArgument, "Expected a tensor of ", wanted, " but got one of ", dtype());
}

void Tensor::FailScalar() const {
  Fail(Code::kInvalidArgument, "Expected a scalar but got a tensor of shape ", shape_);
}

std::vector<int64_t> Tensor::ToInts() const {
  std::vector<int64_t> values;
  Dispatch<Indices, Ints>(dtype(),
                          [&]<typename T>() { values.assign(flat<T>().begin(), flat<T>().end()); });
  return values;
}

int64_t Tensor::ToInt() const {
  int64_t value = 0;
  Dispatch<Indices, Ints>(dtype(), [&]<typename T>() { value = scalar<T>(); });
  return value;
}

Tensor Tensor::Reshaped(Shape shape) const& { return Tensor(*this).Reshaped(std::move(shape)); }

Tensor Tensor::Reshaped(Shape shape) && {
  Require(shape.num_elements() == num_elements(), "Cannot reshape a tensor of shape ", shape_,
          " to ", shape);
  shape_ = std::move(shape);
  return std::move(*this);
}

Tensor Tensor::Bitcast(DType dtype, Shape shape) const {
  size_t bytes = 0;
  Require(IsPlain(dtype) && IsPlain(this->dtype()) &&
              !__builtin_mul_overflow(shape.num_elements(), ElementSize(dtype), &bytes) &&
              bytes == num_bytes(),
          "Cannot view ", this->dtype(), shape_, " as ", dtype, shape);
  const bool aligned =
      reinterpret_cast<uintptr_t>(data()) % std::clamp<size_t>(ElementSize(dtype), 1, 8) == 0;
  Tensor view = aligned ? *this : DeepCopy();
  view.shape_ = std::move(shape);
  view.fields_.dtype = dtype;
  return view;
}

Tensor Tensor::Slice(int64_t begin, int64_t end) const {
  Require(rank() >= 1 && 0 <= begin && begin <= end && end <= dim(0), "The rows [", begin, ", ",
          end, ") are not within the shape ", shape_);
  const size_t offset = begin * shape_.Product(1, rank()) * ElementSize(dtype());
  Tensor view = *this;
  view.shape_.set_dim(0, end - begin);
  if (buffer() != nullptr) {
    view.fields_.data += offset;
  } else {
    std::memcpy(view.fields_.local, fields_.local + offset, view.num_bytes());
  }
  return view;
}

Tensor Tensor::Row(int64_t index) const { return Slice(index, index + 1).Reshaped(shape_.Sub(1)); }

Tensor Tensor::DeepCopy() const {
  Tensor copy(dtype(), shape_);
  CopyElements(*this, 0, copy, 0, num_elements());
  return copy;
}

std::string Tensor::Summarize(int64_t max_elements) const {
  const int64_t count = max_elements < 0 ? num_elements() : std::min(max_elements, num_elements());
  std::string text;
  for (int64_t i = 0; i < count; ++i) {
    int opened = 0;  // The inner dimensions that start anew at element i.
    for (int axis = 1; axis < rank(); ++axis) opened += i % shape_.Product(axis, rank()) == 0;
    if (i > 0) text += opened == 0 ? " " : std::string(opened, ']');
    absl::StrAppend(&text, std::string(opened, '['), FormatElement(*this, i));
  }
  if (count < num_elements()) text += "...";
  if (count > 0 && rank() > 1) text.append(rank() - 1, ']');
  return text;
}

void CopyElements(const Tensor& from, int64_t from_offset, Tensor& to, int64_t to_offset,
                  int64_t count) {
  Require(from.dtype() == to.dtype(), "Cannot copy ", from.dtype(), " into ", to.dtype());
  Require(count >= 0 && from_offset >= 0 && from_offset <= from.num_elements() - count &&
              to_offset >= 0 && to_offset <= to.num_elements() - count,
          "Cannot copy ", count, " elements from shape ", from.shape(), " into ", to.shape());
  if (from.dtype() == DType::kString) {
    std::copy_n(from.raw<std::string>() + from_offset, count,
                to.mutable_raw<std::string>() + to_offset);
  } else if (!IsPlain(from.dtype())) {
    std::copy_n(from.raw<Variant>() + from_offset, count, to.mutable_raw<Variant>() + to_offset);
  } else {
    const size_t size = ElementSize(from.dtype());
    std::memmove(to.mutable_raw<std::byte>() + to_offset * size,
                 from.raw<std::byte>() + from_offset * size, count * size);
  }
}

}  // namespace headrace
