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
  Shape key_shape;
};

// A map from keys of one shape to values of one shape. Keys come in tensors whose shape is anything
// followed by key_shape, and their values have the same followed by value_shape. Thread-safe.
class Table : public Resource {
 public:
  static constexpr std::string_view kTypeName = "lookup table";

  const TableSpec& spec() const { return spec_; }
  virtual int64_t size() const = 0;

  // `fallback` is one value, or one for each key.
  virtual Tensor Find(const Tensor& keys, const Tensor& fallback, ThreadPool& pool) const = 0;
  virtual void Insert(const Tensor& keys, const Tensor& values) = 0;
  virtual void Remove(const Tensor& keys) = 0;
  // The contents as a checkpoint holds them.
  virtual void Export(Tensor& keys, Tensor& values) const = 0;
  virtual void Import(const Tensor& keys, const Tensor& values) = 0;

 protected:
  explicit Table(TableSpec spec) : spec_(std::move(spec)) {}

  // Checks the keys, and returns the shape of their values.
  Shape ShapeOfValues(const Tensor& keys) const;
  void RequirePairs(const Tensor& keys, const Tensor& values) const;
  // Checks the arguments of Find, and allocates its result.
  Tensor AllocateFound(const Tensor& keys, const Tensor& fallback) const;

  const TableSpec spec_;
};

// The usual table, whose keys are scalars.
class LookupTable final : public Table {
 public:
  explicit LookupTable(TableSpec spec);
  ~LookupTable() override;

  bool initialized() const;
  int64_t size() const override;

  Tensor Find(const Tensor& keys, const Tensor& fallback, ThreadPool& pool) const override;
  // Gives a vector of keys and their values, in no particular order.
  void Export(Tensor& keys, Tensor& values) const override;

  // Replaces a mutable table's contents. An immutable one takes its first import, provided that no
  // key has two values, and later ones only check their size: else it is FAILED_PRECONDITION.
  void Import(const Tensor& keys, const Tensor& values) override;
  // These two are UNIMPLEMENTED for an immutable table.
  void Insert(const Tensor& keys, const Tensor& values) override;
  void Remove(const Tensor& keys) override;

 private:
  class Contents;

  void RequireMutable() const;

  mutable std::shared_mutex mutex_;
  std::unique_ptr<Contents> contents_;  // Null until initialized.
};

}  // namespace headrace
