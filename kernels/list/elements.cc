#include "kernels/list/elements.h"

#include <cstring>

#include "kernels/array/concat.h"
#include "kernels/array/strided_copy.h"
#include "kernels/device/accelerator.h"

namespace headrace {
namespace {

// A tensor that others hold too may be the alias of a ref variable.
Tensor Settled(Tensor tensor) {
  return tensor.exclusive() || tensor.frozen() ? std::move(tensor) : CopyBeside(tensor);
}

Shape WithLeadingDim(int64_t size, Shape shape) {
  shape.Insert(0, size);
  return shape;
}

// The GPU that has some of the elements. Others may be on the host, as zeros are.
Accelerator* HolderOf(std::span<const Tensor> elements) {
  for (const Tensor& element : elements) {
    if (Accelerator* device = AcceleratorOf(element)) return device;
  }
  return nullptr;
}

Tensor StackOn(Accelerator& device, std::span<const Tensor> elements, DType dtype, Shape shape) {
  Tensor stacked(dtype, std::move(shape), device.allocator());
  for (int64_t i = 0; i < std::ssize(elements); ++i) {
    Tensor row = stacked.Row(i);
    if (elements[i].valid()) {
      device.stream()->Copy(elements[i], row);
    } else {
      FillTensor(nullptr, Tensor::Zeros(dtype, {}), row);
    }
  }
  return stacked;
}

}  // namespace

void RequireRoomForElements(int64_t count) {
  if (count > HostAllocator().limit() / (4 * sizeof(Tensor))) {
    Fail(Code::kResourceExhausted, "Out of memory for a list of ", count, " tensors");
  }
}

std::vector<Tensor> SplitIntoRows(Tensor whole) {
  const int64_t count = whole.RequireMinRank(1, "The tensor to split").dim(0);
  RequireRoomForElements(count);
  whole = Settled(std::move(whole));
  std::vector<Tensor> rows;
  rows.reserve(count);
  for (int64_t i = 0; i < count; ++i) rows.push_back(whole.Row(i));
  return rows;
}

std::vector<Tensor> SplitByLengths(Tensor whole, const Tensor& lengths) {
  const int64_t total = whole.RequireMinRank(1, "The tensor to split").dim(0);
  RequireRoomForElements(lengths.RequireRank(1, "lengths").dim(0));
  whole = Settled(std::move(whole));
  std::vector<Tensor> pieces;
  int64_t begin = 0;
  for (const int64_t length : lengths.flat<int64_t>()) {
    Require(0 <= length && length <= total - begin, "Cannot take ", length, " rows at row ", begin,
            " of a tensor of shape ", whole.shape());
    pieces.push_back(whole.Slice(begin, begin + length));
    begin += length;
  }
  Require(begin == total, "The lengths add up to ", begin, " but the tensor has shape ",
          whole.shape());
  return pieces;
}

void OutputStacked(Call& call, std::span<const Tensor> elements, const Shape& element_shape) {
  for (const Tensor& element : elements) {
    Require(!element.valid() || element.shape() == element_shape,
            "Cannot stack elements of the shapes ", element_shape, " and ", element.shape());
  }
  Shape shape = WithLeadingDim(std::ssize(elements), element_shape);
  if (Accelerator* device = HolderOf(elements)) {
    return call.set_output(0, StackOn(*device, elements, call.output_type(0), std::move(shape)));
  }
  Tensor& stacked = call.Allocate(0, std::move(shape));
  const int64_t size = element_shape.num_elements();
  const size_t bytes = size * ElementSize(stacked.dtype());
  call.ParallelFor(std::ssize(elements), size, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      if (elements[i].valid()) {
        CopyElements(elements[i], 0, stacked, i * size, size);
      } else if (IsPlain(stacked.dtype())) {
        std::memset(stacked.mutable_raw<std::byte>() + i * bytes, 0, bytes);
      }
    }
  });
}

void OutputConcatenated(Call& call, std::span<const Tensor> elements, const Shape& row_shape) {
  const std::span<int64_t> lengths = call.Allocate<int64_t>(1, {std::ssize(elements)});
  for (size_t i = 0; i < elements.size(); ++i) {
    lengths[i] = elements[i].RequireMinRank(1, "Each element to concatenate").dim(0);
  }
  if (elements.empty()) {
    call.Allocate(0, WithLeadingDim(0, row_shape));
  } else if (Accelerator* device = HolderOf(elements)) {
    std::vector<Tensor> parts(elements.begin(), elements.end());
    for (Tensor& part : parts) {
      if (AcceleratorOf(part) == nullptr)
        part = StackOn(*device, {&part, 1}, part.dtype(), WithLeadingDim(1, part.shape())).Row(0);
    }
    call.set_output(0, Concat(parts, 0));
  } else {
    call.set_output(0, Concat(elements, 0, &call.context().device->pool()));
  }
}

PartialShape RowShapeOf(const PartialShape& shape) {
  if (!shape.has_rank()) return shape;
  Require(shape.rank() > 0, "The elements must be at least vectors, but they are scalars");
  return PartialShape(std::vector(shape.dims().begin() + 1, shape.dims().end()));
}

bool Fits(const Shape& shape, const PartialShape& pattern) {
  const auto matches = [](int64_t size, int64_t wanted) { return wanted == -1 || size == wanted; };
  return !pattern.has_rank() || std::ranges::equal(shape.dims(), pattern.dims(), matches);
}

}  // namespace headrace
