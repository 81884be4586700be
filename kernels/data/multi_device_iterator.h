#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "kernels/core/resource.h"
#include "kernels/data/dataset.h"

namespace headrace {

// Deals the elements of one pass to a number of shards in turn. It has no thread: a shard that asks
// for an element pulls until it has one, and keeps the others' for them. Thread-safe. It must be in
// a shared_ptr, and its methods may block.
class MultiDeviceIterator final : public Resource,
                                  public std::enable_shared_from_this<MultiDeviceIterator> {
 public:
  static constexpr std::string_view kTypeName = "multi-device iterator";

  MultiDeviceIterator(ElementSpec spec, int64_t shards);
  ~MultiDeviceIterator() override;

  const ElementSpec& spec() const { return spec_; }

  // Begins a new pass, and returns its number.
  int64_t Initialize(const Context& context, const Dataset& dataset);
  // As Iterator::Next. Throws INVALID_ARGUMENT unless `incarnation` is the latest pass's number.
  bool Next(const Context& context, int64_t shard, int64_t incarnation, Element& out);

  // A name that cannot be guessed, by which every device of this process finds the iterator for as
  // long as something else keeps it alive.
  const std::string& Publish();
  // Throws NOT_FOUND if the iterator is gone, and INVALID_ARGUMENT if this is no such name.
  static std::shared_ptr<MultiDeviceIterator> Published(const std::string& name);

 private:
  class Deal;

  const ElementSpec spec_;
  const int64_t shards_;
  const std::string public_name_;
  std::mutex mutex_;
  int64_t incarnation_ = 0;
  std::shared_ptr<Deal> deal_;
};

}  // namespace headrace
