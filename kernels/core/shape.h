#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace headrace {

// The dimensions of a tensor. Always valid: every way to build or change one throws
// INVALID_ARGUMENT on a negative size, too many dimensions, or a product of the non-zero sizes that
// overflows. So any product of its dimensions fits in an int64_t.
class Shape {
 public:
  static constexpr int kMaxRank = 254;

  Shape() = default;  // A scalar.
  Shape(std::initializer_list<int64_t> dims) { Assign({dims.begin(), dims.size()}); }
  explicit Shape(std::span<const int64_t> dims) { Assign(dims); }

  Shape(const Shape& other) { CopyFrom(other); }
  Shape(Shape&& other) noexcept { StealFrom(other); }
  Shape& operator=(const Shape& other) {
    if (this != &other) *this = Shape(other);
    return *this;
  }
  Shape& operator=(Shape&& other) noexcept {
    if (this != &other) {
      Free();
      StealFrom(other);
    }
    return *this;
  }
  ~Shape() { Free(); }

  int rank() const { return rank_; }
  int64_t num_elements() const { return num_elements_; }
  std::span<const int64_t> dims() const {
    return {rank_ > kInlineRank ? dims_.heap : dims_.local, static_cast<size_t>(rank_)};
  }
  std::vector<int64_t> ToVector() const { return {dims().begin(), dims().end()}; }

  // Negative axes count from the end. Throws if the axis is out of range.
  int64_t dim(int64_t axis) const { return dims()[Axis(axis)]; }
  int Axis(int64_t axis) const {
    if (axis < -rank_ || axis >= rank_) [[unlikely]] {
      FailAxis(axis);
    }
    return static_cast<int>(axis < 0 ? axis + rank_ : axis);
  }

  // The dimensions [begin, end), and their product. Throws unless 0 <= begin <= end <= rank.
  Shape Sub(int begin, int end) const;
  Shape Sub(int begin) const { return Sub(begin, rank_); }
  int64_t Product(int begin, int end) const;

  void Append(int64_t size) { Insert(rank_, size); }
  void Append(const Shape& suffix);
  void Insert(int position, int64_t size);
  void Remove(int64_t axis);
  void set_dim(int64_t axis, int64_t size);

  bool operator==(const Shape& other) const {
    if (rank_ != other.rank_) return false;
    const int64_t *mine = dims().data(), *theirs = other.dims().data();
    for (int i = 0; i < rank_; ++i) {
      if (mine[i] != theirs[i]) return false;
    }
    return true;
  }

  std::string ToString() const;  // "[2,3]"
  template <typename Sink>
  friend void AbslStringify(Sink& sink, const Shape& shape) {
    sink.Append(shape.ToString());
  }

 private:
  static constexpr int kInlineRank = 4;

  void Assign(std::span<const int64_t> dims);
  [[noreturn]] void FailAxis(int64_t axis) const;
  void CopyFrom(const Shape& other) {
    if (other.rank_ > kInlineRank) [[unlikely]] {
      return Assign(other.dims());
    }
    CopyFields(other);
  }
  void StealFrom(Shape& other) {
    CopyFields(other);
    other.rank_ = 0;
    other.num_elements_ = 1;
  }
  void CopyFields(const Shape& other) {
    dims_ = other.dims_;
    num_elements_ = other.num_elements_;
    rank_ = other.rank_;
  }
  void Free() {
    if (rank_ > kInlineRank) [[unlikely]] {
      FreeHeap();
    }
  }
  void FreeHeap();

  union {
    int64_t local[kInlineRank];
    int64_t* heap;
  } dims_ = {};
  int64_t num_elements_ = 1;
  int rank_ = 0;
};

// A shape whose rank, or some of whose sizes (-1), may be unknown.
class PartialShape {
 public:
  PartialShape() = default;  // Unknown rank.
  explicit PartialShape(std::vector<int64_t> dims);
  PartialShape(const Shape& shape) : has_rank_(true), dims_(shape.ToVector()) {}

  bool has_rank() const { return has_rank_; }
  int rank() const { return has_rank_ ? static_cast<int>(dims_.size()) : -1; }
  const std::vector<int64_t>& dims() const { return dims_; }
  bool is_complete() const;

  // Throws unless the shape is complete.
  Shape ToShape() const;
  bool IsCompatibleWith(const PartialShape& other) const;
  // All that the two shapes know together. Throws if they are not compatible.
  PartialShape MergeWith(const PartialShape& other) const;

  bool operator==(const PartialShape&) const = default;

  std::string ToString() const;  // "[?,3]" or "<unknown>"
  template <typename Sink>
  friend void AbslStringify(Sink& sink, const PartialShape& shape) {
    sink.Append(shape.ToString());
  }

 private:
  bool has_rank_ = false;
  std::vector<int64_t> dims_;
};

}  // namespace headrace
