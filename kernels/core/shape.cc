#include "kernels/core/shape.h"

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_join.h"
#include "kernels/core/error.h"

namespace headrace {
namespace {

using Dims = absl::InlinedVector<int64_t, 8>;

Dims ToDims(const Shape& shape) { return {shape.dims().begin(), shape.dims().end()}; }

std::string Format(std::span<const int64_t> dims) {
  return absl::StrCat("[", absl::StrJoin(dims, ","), "]");
}

}  // namespace

void Shape::Assign(std::span<const int64_t> dims) {
  Require(dims.size() <= kMaxRank, "A shape has ", dims.size(), " dimensions; the limit is ",
          kMaxRank);
  int64_t product = 1;
  bool empty = false;
  for (const int64_t size : dims) {
    if (size < 0) Fail(Code::kInvalidArgument, "The shape ", Format(dims), " has a negative size");
    empty |= size == 0;
    if (size != 0 && __builtin_mul_overflow(product, size, &product)) {
      Fail(Code::kInvalidArgument, "The shape ", Format(dims), " has too many elements");
    }
  }
  int64_t* storage = dims_.local;
  if (dims.size() > kInlineRank) storage = dims_.heap = new int64_t[dims.size()];
  for (size_t i = 0; i < dims.size(); ++i) storage[i] = dims[i];
  rank_ = static_cast<int>(dims.size());
  num_elements_ = empty ? 0 : product;
}

void Shape::FreeHeap() { delete[] dims_.heap; }

void Shape::FailAxis(int64_t axis) const {
  Fail(Code::kInvalidArgument, "Axis ", axis, " is out of range for the shape ", *this);
}

Shape Shape::Sub(int begin, int end) const {
  Require(0 <= begin && begin <= end && end <= rank_, "The shape ", *this,
          " has too few dimensions");
  return Shape(dims().subspan(begin, end - begin));
}

int64_t Shape::Product(int begin, int end) const {
  Require(0 <= begin && begin <= end && end <= rank_, "The shape ", *this,
          " has too few dimensions");
  int64_t product = 1;
  for (int i = begin; i < end; ++i) product *= dims()[i];
  return product;
}

void Shape::Append(const Shape& suffix) {
  Dims dims = ToDims(*this);
  dims.insert(dims.end(), suffix.dims().begin(), suffix.dims().end());
  *this = Shape(dims);
}

void Shape::Insert(int position, int64_t size) {
  if (position < 0 || position > rank_) FailAxis(position);
  Dims dims = ToDims(*this);
  dims.insert(dims.begin() + position, size);
  *this = Shape(dims);
}

void Shape::Remove(int64_t axis) {
  Dims dims = ToDims(*this);
  dims.erase(dims.begin() + Axis(axis));
  *this = Shape(dims);
}

void Shape::set_dim(int64_t axis, int64_t size) {
  Dims dims = ToDims(*this);
  dims[Axis(axis)] = size;
  *this = Shape(dims);
}

std::string Shape::ToString() const { return Format(dims()); }

PartialShape::PartialShape(std::vector<int64_t> dims) : has_rank_(true), dims_(std::move(dims)) {
  Require(dims_.size() <= Shape::kMaxRank, "A shape has ", dims_.size(),
          " dimensions; the limit is ", Shape::kMaxRank);
  for (const int64_t size : dims_) Require(size >= -1, "A shape has the invalid size ", size);
}

bool PartialShape::is_complete() const {
  return has_rank_ && std::ranges::find(dims_, -1) == dims_.end();
}

Shape PartialShape::ToShape() const {
  Require(is_complete(), "The shape ", *this, " is not fully defined");
  return Shape(dims_);
}

bool PartialShape::IsCompatibleWith(const PartialShape& other) const {
  return !has_rank_ || !other.has_rank_ ||
         std::ranges::equal(dims_, other.dims_,
                            [](int64_t a, int64_t b) { return a == b || a == -1 || b == -1; });
}

PartialShape PartialShape::MergeWith(const PartialShape& other) const {
  Require(IsCompatibleWith(other), "The shapes ", *this, " and ", other, " are not compatible");
  if (!has_rank_) return other;
  PartialShape merged = *this;
  for (int i = 0; i < other.rank(); ++i) merged.dims_[i] = std::max(dims_[i], other.dims_[i]);
  return merged;
}

std::string PartialShape::ToString() const {
  if (!has_rank_) return "<unknown>";
  const auto format = [](std::string* out, int64_t size) {
    absl::StrAppend(out, size < 0 ? "?" : absl::StrCat(size));
  };
  return absl::StrCat("[", absl::StrJoin(dims_, ",", format), "]");
}

}  // namespace headrace
