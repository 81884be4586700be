#include "kernels/lookup/dense_table.h"

#include <bit>
#include <cstring>
#include <mutex>

#include "kernels/array/int_inputs.h"
#include "kernels/text/hash.h"

namespace headrace {
namespace {

constexpr int64_t kMinBuckets = 4;

uint64_t HashOfElement(const Tensor& keys, int64_t i) {
  constexpr uint64_t kSeed = 0xDECAFCAFFE;
  if (keys.dtype() == DType::kString) return MurmurHash(kSeed, keys.raw<std::string>()[i]);
  return keys.dtype() == DType::kInt64 ? keys.raw<int64_t>()[i] : int64_t{keys.raw<int32_t>()[i]};
}

}  // namespace

DenseTable::DenseTable(TableSpec spec, Options options)
    : Table(std::move(spec)),
      options_(std::move(options)),
      key_size_(spec_.key_shape.num_elements()),
      value_size_(spec_.value_shape.num_elements()) {
  Require(0 < options_.max_load && options_.max_load < 1,
          "max_load_factor must be between 0 and 1, but is ", options_.max_load);
  Require(spec_.key_shape.rank() <= 1 && key_size_ > 0,
          "The empty key must be a scalar or a vector with elements, but has shape ",
          spec_.key_shape);
  if (const Tensor& deleted = options_.deleted_key; deleted.valid()) {
    Require(deleted.shape() == spec_.key_shape, "The empty key has shape ", spec_.key_shape,
            ", but the deleted key has shape ", deleted.shape());
    Require(!SameKey(deleted, 0, options_.empty_key, 0),
            "The empty key and the deleted key must differ");
  }
  Require(options_.buckets >= kMinBuckets && std::has_single_bit<uint64_t>(options_.buckets),
          "initial_num_buckets must be a power of two and at least 4, but is ", options_.buckets);
  buckets_ = EmptyBuckets(options_.buckets);
}

int64_t DenseTable::size() const {
  const std::shared_lock lock(mutex_);
  return buckets_.used;
}

Tensor DenseTable::Find(const Tensor& keys, const Tensor& fallback, ThreadPool& pool) const {
  constexpr int64_t kCyclesPerKey = 60;
  Tensor out = AllocateFound(keys, fallback);
  const int64_t count = RequireUsable(keys);
  const int64_t fallback_stride = fallback.shape() == out.shape() ? value_size_ : 0;
  const std::shared_lock lock(mutex_);
  pool.ParallelFor(count, kCyclesPerKey + value_size_, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const Place place = Probe(buckets_, keys, i);
      CopyElements(place.found ? buckets_.values : fallback,
                   place.found ? place.bucket * value_size_ : i * fallback_stride, out,
                   i * value_size_, value_size_);
    }
  });
  return out;
}

void DenseTable::Insert(const Tensor& keys, const Tensor& values) {
  RequirePairs(keys, values);
  const int64_t count = RequireUsable(keys);
  const std::scoped_lock lock(mutex_);
  int64_t needed = buckets_.keys.dim(0);
  while (static_cast<double>(buckets_.used + count) >
         static_cast<double>(needed) * options_.max_load) {
    needed = MultiplySizes(needed, 2);
  }
  if (needed > buckets_.keys.dim(0)) {
    Buckets larger = EmptyBuckets(needed);
    Put(larger, buckets_.keys, buckets_.values);
    buckets_ = std::move(larger);
  }
  Put(buckets_, keys, values);
}

void DenseTable::Remove(const Tensor& keys) {
  ShapeOfValues(keys);
  const int64_t count = RequireUsable(keys);
  Require(options_.deleted_key.valid(),
          "Nothing can be removed from a table without a deleted key");
  const std::scoped_lock lock(mutex_);
  for (int64_t i = 0; i < count; ++i) {
    const Place place = Probe(buckets_, keys, i);
    if (!place.found) continue;
    CopyElements(options_.deleted_key, 0, buckets_.keys, place.bucket * key_size_, key_size_);
    --buckets_.used;
  }
}

void DenseTable::Export(Tensor& keys, Tensor& values) const {
  const std::shared_lock lock(mutex_);
  keys = buckets_.keys.DeepCopy();
  values = buckets_.values.DeepCopy();
}

// Each key is placed anew, so the rows may come in any order.
void DenseTable::Import(const Tensor& keys, const Tensor& values) {
  Require(keys.dtype() == spec_.key_dtype && values.dtype() == spec_.value_dtype, "The table maps ",
          spec_.key_dtype, " to ", spec_.value_dtype, ", not ", keys.dtype(), " to ",
          values.dtype());
  const int64_t count = keys.RequireRank(2, "keys").dim(0);
  Require(keys.dim(1) == key_size_ && values.shape() == Shape{count, value_size_},
          "Expected buckets of the shapes ", Shape{count, key_size_}, " and ",
          Shape{count, value_size_}, ", but they are ", keys.shape(), " and ", values.shape());
  Buckets fresh = EmptyBuckets(std::bit_ceil<uint64_t>(std::max(count, kMinBuckets)));
  Put(fresh, keys, values);
  const std::scoped_lock lock(mutex_);
  std::swap(buckets_, fresh);
}

bool DenseTable::SameKey(const Tensor& a, int64_t i, const Tensor& b, int64_t j) const {
  if (a.dtype() == DType::kString) {
    const std::string* first = a.raw<std::string>() + i * key_size_;
    return std::equal(first, first + key_size_, b.raw<std::string>() + j * key_size_);
  }
  const size_t bytes = key_size_ * ElementSize(a.dtype());
  return std::memcmp(a.raw<char>() + i * bytes, b.raw<char>() + j * bytes, bytes) == 0;
}

bool DenseTable::IsReserved(const Tensor& keys, int64_t i) const {
  return SameKey(keys, i, options_.empty_key, 0) ||
         (options_.deleted_key.valid() && SameKey(keys, i, options_.deleted_key, 0));
}

int64_t DenseTable::RequireUsable(const Tensor& keys) const {
  const int64_t count = keys.num_elements() / key_size_;
  for (int64_t i = 0; i < count; ++i) {
    Require(!IsReserved(keys, i), "The table's empty key and deleted key cannot be used as keys");
  }
  return count;
}

uint64_t DenseTable::Hash(const Tensor& keys, int64_t i) const {
  if (key_size_ == 1) return HashOfElement(keys, i);
  uint64_t hash = 0;
  for (int64_t j = i * key_size_; j < (i + 1) * key_size_; ++j) {
    hash ^= HashOfElement(keys, j) + 0x9e3779b97f4a7800 + (hash << 10) + (hash >> 4);
  }
  return hash;
}

// Steps of 1, 2, 3 and so on visit each of a power of two of buckets once.
DenseTable::Place DenseTable::Probe(const Buckets& buckets, const Tensor& keys, int64_t i) const {
  const int64_t count = buckets.keys.dim(0);
  Place free;
  auto bucket = static_cast<int64_t>(Hash(keys, i) & (count - 1));
  for (int64_t step = 1; step <= count; bucket = (bucket + step++) & (count - 1)) {
    if (SameKey(buckets.keys, bucket, keys, i)) return {bucket, true};
    if (free.bucket < 0 && IsReserved(buckets.keys, bucket)) free.bucket = bucket;
    if (SameKey(buckets.keys, bucket, options_.empty_key, 0)) break;
  }
  return free;
}

void DenseTable::Put(Buckets& buckets, const Tensor& keys, const Tensor& values) const {
  for (int64_t i = 0; i < keys.num_elements() / key_size_; ++i) {
    if (IsReserved(keys, i)) continue;
    const Place place = Probe(buckets, keys, i);
    CopyElements(values, i * value_size_, buckets.values, place.bucket * value_size_, value_size_);
    if (place.found) continue;
    CopyElements(keys, i * key_size_, buckets.keys, place.bucket * key_size_, key_size_);
    ++buckets.used;
  }
}

DenseTable::Buckets DenseTable::EmptyBuckets(int64_t count) const {
  Buckets buckets;
  buckets.keys = Tensor(spec_.key_dtype, {count, key_size_});
  buckets.values = Tensor::Zeros(spec_.value_dtype, {count, value_size_});
  for (int64_t i = 0; i < count; ++i) {
    CopyElements(options_.empty_key, 0, buckets.keys, i * key_size_, key_size_);
  }
  return buckets;
}

}  // namespace headrace
