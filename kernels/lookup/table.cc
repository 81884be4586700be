#include "kernels/lookup/table.h"

#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "kernels/core/dispatch.h"
#include "kernels/limits/memory.h"

namespace headrace {
namespace {

constexpr int64_t kAbsent = -1;

// For tensors of one dtype. NaN differs from itself, as it does in TensorFlow's check.
bool SameElement(const Tensor& a, int64_t i, const Tensor& b, int64_t j) {
  bool same = false;
  Dispatch<Floats, Indices, bool, std::string>(
      a.dtype(), [&]<typename T>() { same = a.raw<T>()[i] == b.raw<T>()[j]; });
  return same;
}

}  // namespace

// Keys map to rows of one tensor, so no code depends on both the key's and the value's dtype.
class LookupTable::Contents {
 public:
  explicit Contents(const TableSpec& spec)
      : spec_(spec), width_(spec.value_shape.num_elements()), values_(Rows(0)) {}

  int64_t size() const { return std::ssize(numbers_) + std::ssize(strings_); }

  // `fallback` and `out` have been checked against `keys`.
  void Find(const Tensor& keys, int64_t begin, int64_t end, const Tensor& fallback,
            Tensor& out) const {
    constexpr int64_t kChunk = 256;
    const int64_t fallback_stride = fallback.shape() == out.shape() ? width_ : 0;
    int64_t rows[kChunk];
    for (; begin < end; begin += kChunk) {
      const int64_t count = std::min(kChunk, end - begin);
      ForKeys(*this, keys, begin, begin + count, [&](const auto& map, const auto& key, int64_t i) {
        const auto found = map.find(key);
        rows[i - begin] = found == map.end() ? kAbsent : found->second;
      });
      DispatchBySize(out.dtype(), [&]<typename T>() {
        T* to = out.mutable_raw<T>() + begin * width_;
        for (int64_t i = 0; i < count; ++i) {
          const T* from = rows[i] == kAbsent ? fallback.raw<T>() + (begin + i) * fallback_stride
                                             : values_.raw<T>() + rows[i] * width_;
          for (int64_t j = 0; j < width_; ++j) *to++ = from[j];
        }
      });
    }
  }

  void Insert(const Tensor& keys, const Tensor& values) {
    ForKeys(*this, keys, 0, keys.num_elements(), [&](auto& map, const auto& key, int64_t i) {
      if (free_.empty() && used_ == values_.dim(0)) Grow(keys.num_elements() - i);
      RequireRoomToGrow(map);
      const auto [entry, added] = map.try_emplace(key, free_.empty() ? used_ : free_.back());
      if (added) {
        Occupy();
      } else if (!spec_.is_mutable && !SameElement(values_, entry->second, values, i)) {
        Fail(Code::kFailedPrecondition, "The key ", key, " is given two different values");
      }
      CopyElements(values, i * width_, values_, entry->second * width_, width_);
    });
  }

  void Remove(const Tensor& keys) {
    // Strings and variants give their memory back at once.
    const Tensor blank = Tensor::Zeros(spec_.value_dtype, spec_.value_shape);
    ForKeys(*this, keys, 0, keys.num_elements(), [&](auto& map, const auto& key, int64_t /*i*/) {
      const auto found = map.find(key);
      if (found == map.end()) return;
      CopyElements(blank, 0, values_, found->second * width_, width_);
      free_.push_back(found->second);
      map.erase(found);
    });
  }

  // In the order of the rows, so that the same updates give the same checkpoint.
  void Export(Tensor& keys, Tensor& values) const {
    std::vector<int64_t> positions(used_, 0);
    for (const int64_t row : free_) positions[row] = kAbsent;
    keys = Tensor(spec_.key_dtype, {size()});
    values = Rows(size());
    for (int64_t row = 0, next = 0; row < used_; ++row) {
      if (positions[row] == kAbsent) continue;
      positions[row] = next++;
      CopyElements(values_, row * width_, values, positions[row] * width_, width_);
    }
    for (const auto& [key, row] : strings_) keys.mutable_raw<std::string>()[positions[row]] = key;
    if (numbers_.empty()) return;
    Dispatch<Indices>(keys.dtype(), [&]<typename T>() {
      for (const auto& [key, row] : numbers_) keys.mutable_raw<T>()[positions[row]] = key;
    });
  }

 private:
  // Calls `body(map, key, i)` for each key in the range.
  template <typename Self, typename Body>
  static void ForKeys(Self& self, const Tensor& keys, int64_t begin, int64_t end, Body body) {
    if (keys.dtype() == DType::kString) {
      for (int64_t i = begin; i < end; ++i) body(self.strings_, keys.raw<std::string>()[i], i);
      return;
    }
    const bool wide = keys.dtype() == DType::kInt64;
    for (int64_t i = begin; i < end; ++i) {
      body(self.numbers_, wide ? keys.raw<int64_t>()[i] : int64_t{keys.raw<int32_t>()[i]}, i);
    }
  }

  Tensor Rows(int64_t count) const {
    Shape shape = spec_.value_shape;
    shape.Insert(0, count);
    return {spec_.value_dtype, std::move(shape)};
  }

  void Grow(int64_t expected) {
    Tensor larger = Rows(used_ + std::max(used_, expected));
    CopyElements(values_, 0, larger, 0, values_.num_elements());
    values_ = std::move(larger);
  }

  // The memory limit cannot refuse the allocation by which a map doubles, at seven eighths full.
  template <typename Map>
  static void RequireRoomToGrow(const Map& map) {
    if (map.size() + 1 < map.capacity() - map.capacity() / 8) return;
    const size_t doubled = 2 * map.capacity() * (sizeof(typename Map::value_type) + 1);
    if (MemoryInUse() + doubled > MemoryLimit()) throw std::bad_alloc();
  }

  void Occupy() {
    if (free_.empty()) {
      ++used_;
    } else {
      free_.pop_back();
    }
  }

  const TableSpec& spec_;
  const int64_t width_;
  absl::flat_hash_map<int64_t, int64_t> numbers_;  // Only one of these two is used.
  absl::flat_hash_map<std::string, int64_t> strings_;
  Tensor values_;
  int64_t used_ = 0;           // Rows from here on have never held a value.
  std::vector<int64_t> free_;  // Rows before that whose keys were removed.
};

LookupTable::LookupTable(TableSpec spec) : Table(std::move(spec)) {
  if (spec_.is_mutable) contents_ = std::make_unique<Contents>(spec_);
}

LookupTable::~LookupTable() = default;

bool LookupTable::initialized() const {
  const std::shared_lock lock(mutex_);
  return contents_ != nullptr;
}

int64_t LookupTable::size() const {
  const std::shared_lock lock(mutex_);
  return contents_ != nullptr ? contents_->size() : 0;
}

Tensor LookupTable::Find(const Tensor& keys, const Tensor& fallback, ThreadPool& pool) const {
  constexpr int64_t kCyclesPerKey = 40;
  Tensor out = AllocateFound(keys, fallback);
  const std::shared_lock lock(mutex_);
  if (contents_ == nullptr) {
    Fail(Code::kFailedPrecondition, "Table not initialized. Run its initializer before using it");
  }
  pool.ParallelFor(
      keys.num_elements(), kCyclesPerKey + spec_.value_shape.num_elements(),
      [&](int64_t begin, int64_t end) { contents_->Find(keys, begin, end, fallback, out); });
  return out;
}

void LookupTable::Export(Tensor& keys, Tensor& values) const {
  const std::shared_lock lock(mutex_);
  if (contents_ == nullptr) Fail(Code::kAborted, "A table that is not initialized has no contents");
  contents_->Export(keys, values);
}

void LookupTable::Import(const Tensor& keys, const Tensor& values) {
  RequirePairs(keys, values);
  Require(spec_.is_mutable || keys.num_elements() > 0,
          "A table cannot be initialized with no keys");
  auto fresh = std::make_unique<Contents>(spec_);
  fresh->Insert(keys, values);
  const std::scoped_lock lock(mutex_);
  if (spec_.is_mutable || contents_ == nullptr) return contents_.swap(fresh);
  if (fresh->size() != contents_->size()) {
    Fail(Code::kFailedPrecondition, "The table was already initialized with different data");
  }
}

void LookupTable::Insert(const Tensor& keys, const Tensor& values) {
  RequirePairs(keys, values);
  RequireMutable();
  const std::scoped_lock lock(mutex_);
  contents_->Insert(keys, values);
}

void LookupTable::Remove(const Tensor& keys) {
  ShapeOfValues(keys);
  RequireMutable();
  const std::scoped_lock lock(mutex_);
  contents_->Remove(keys);
}

Shape Table::ShapeOfValues(const Tensor& keys) const {
  Require(keys.dtype() == spec_.key_dtype, "The keys are ", keys.dtype(), ", but the table's are ",
          spec_.key_dtype);
  const int outer = keys.rank() - spec_.key_shape.rank();
  Require(outer >= 0 && keys.shape().Sub(outer) == spec_.key_shape, "The keys have shape ",
          keys.shape(), ", which does not end with that of a key, ", spec_.key_shape);
  Shape shape = keys.shape().Sub(0, outer);
  shape.Append(spec_.value_shape);
  return shape;
}

Tensor Table::AllocateFound(const Tensor& keys, const Tensor& fallback) const {
  Shape shape = ShapeOfValues(keys);
  Require(fallback.dtype() == spec_.value_dtype, "The default value is ", fallback.dtype(),
          ", but the table's values are ", spec_.value_dtype);
  Require(fallback.shape() == spec_.value_shape || fallback.shape() == shape,
          "The default value must have shape ", spec_.value_shape, " or ", shape,
          ", but has shape ", fallback.shape());
  return {spec_.value_dtype, std::move(shape)};
}

void Table::RequirePairs(const Tensor& keys, const Tensor& values) const {
  const Shape shape = ShapeOfValues(keys);
  Require(values.dtype() == spec_.value_dtype, "The values are ", values.dtype(),
          ", but the table's are ", spec_.value_dtype);
  Require(values.shape() == shape, "Expected shape ", shape,
          " for the values, but they have shape ", values.shape());
}

void LookupTable::RequireMutable() const {
  if (!spec_.is_mutable) Fail(Code::kUnimplemented, "Only a mutable table can be changed");
}

}  // namespace headrace
