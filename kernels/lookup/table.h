#pragma once

#include <cstdint>
#include <memory>
#include <shared_mutex>
#include <string_view>

#include "kernels/core/resource.h"
#include "kernels/core/tensor.h"
#include "kernels/core/thread_pool.h"

namespace headrace {

struct TableSpec {
  DType key_dtype;  // int32, int64 or string.
  DType value_dtype;
  Shape value_shape;
  bool is_mutable;  // Otherwise the table is filled once, and is useless until then.
};

// A hash table from scalar keys to values of one shape. Keys come in tensors of any shape, and
// their values have that shape followed by value_shape. Thread-safe.
class LookupTable final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "lookup table";

  explicit LookupTable(TableSpec spec);
  ~LookupTable() override;

  const TableSpec& spec() const { return spec_; }
  bool initialized() const;
  int64_t size() const;

  // `fallback` is one value, or one for each key.
  Tensor Find(const Tensor& keys, const Tensor& fallback, ThreadPool& pool) const;
  // Gives a vector of keys and their values, in no particular order.
  void Export(Tensor& keys, Tensor& values) const;

  // Replaces a mutable table's contents. An immutable one takes its first import, provided that no
  // key has two values, and later ones only check their size: else it is FAILED_PRECONDITION.
  void Import(const Tensor& keys, const Tensor& values);
  // These two are UNIMPLEMENTED for an immutable table.
  void Insert(const Tensor& keys, const Tensor& values);
  void Remove(const Tensor& keys);

 private:
  class Contents;

  // Checks the keys' dtype, and returns the shape of their values.
  Shape ShapeOfValues(const Tensor& keys) const;
  void RequirePairs(const Tensor& keys, const Tensor& values) const;
  void RequireMutable() const;

  const TableSpec spec_;
  mutable std::shared_mutex mutex_;
  std::unique_ptr<Contents> contents_;  // Null until initialized.
};

}  // namespace headrace
