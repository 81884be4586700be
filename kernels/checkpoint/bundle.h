// Checkpoints in TensorFlow's V2 format. docs/checkpoints.md describes it.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "kernels/checkpoint/slice.h"
#include "kernels/core/tensor.h"

namespace headrace {

// Writes a checkpoint of one shard. Nothing changes under the prefix until Finish, and a writer
// that is destroyed before then leaves no file behind. Not thread-safe.
class BundleWriter {
 public:
  explicit BundleWriter(std::string prefix);
  ~BundleWriter();

  void Add(const std::string& name, const Tensor& value);
  // `value` is that part of the named tensor.
  void AddSlice(const std::string& name, const TensorSlice& slice, const Tensor& value);
  void Finish();

 private:
  class Impl;
  const std::unique_ptr<Impl> impl_;
};

// An absent checkpoint or name is NOT_FOUND, and any damage is DATA_LOSS. Not thread-safe.
class BundleReader {
 public:
  explicit BundleReader(std::string prefix);
  ~BundleReader();

  bool Has(const std::string& name) const;
  // Both assemble the result from whichever slices were saved.
  Tensor Read(const std::string& name, DType dtype);
  Tensor ReadSlice(const std::string& name, DType dtype, const TensorSlice& slice);

 private:
  class Impl;
  const std::unique_ptr<Impl> impl_;
};

bool BundleExists(const std::string& prefix);

// Makes one checkpoint of several, whose data files it moves and whose indexes it removes.
void MergeBundles(std::span<const std::string> sources, const std::string& prefix);

}  // namespace headrace
