#pragma once

#include <cstdint>
#include <shared_mutex>

#include "kernels/lookup/table.h"

namespace headrace {

// A mutable table with open addressing, whose keys are scalars or vectors. Two keys are reserved to
// mark free buckets, and using either is INVALID_ARGUMENT.
//
// A checkpoint holds the buckets themselves, and TensorFlow restores them as they are. So the hash
// and the order of probing must be TensorFlow's.
class DenseTable final : public Table {
 public:
  struct Options {
    Tensor empty_key;
    Tensor deleted_key;  // Not valid() for a table from which nothing can be removed.
    int64_t buckets;
    float max_load;
  };

  DenseTable(TableSpec spec, Options options);

  int64_t size() const override;
  Tensor Find(const Tensor& keys, const Tensor& fallback, ThreadPool& pool) const override;
  void Insert(const Tensor& keys, const Tensor& values) override;
  void Remove(const Tensor& keys) override;
  // Both take matrices with a row for each bucket.
  void Export(Tensor& keys, Tensor& values) const override;
  void Import(const Tensor& keys, const Tensor& values) override;

 private:
  struct Buckets {
    Tensor keys;
    Tensor values;
    int64_t used = 0;
  };
  // Where a key is, or else the first free bucket on its way, which a full table lacks.
  struct Place {
    int64_t bucket = -1;
    bool found = false;
  };

  bool SameKey(const Tensor& a, int64_t i, const Tensor& b, int64_t j) const;
  bool IsReserved(const Tensor& keys, int64_t i) const;
  // Returns how many keys there are.
  int64_t RequireUsable(const Tensor& keys) const;
  uint64_t Hash(const Tensor& keys, int64_t i) const;
  Place Probe(const Buckets& buckets, const Tensor& keys, int64_t i) const;
  // There must be room. Reserved keys are left out.
  void Put(Buckets& buckets, const Tensor& keys, const Tensor& values) const;
  Buckets EmptyBuckets(int64_t count) const;

  const Options options_;
  const int64_t key_size_;
  const int64_t value_size_;
  mutable std::shared_mutex mutex_;
  Buckets buckets_;
};

}  // namespace headrace
