#pragma once

#include <cstdint>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/functional/any_invocable.h"
#include "kernels/core/device.h"
#include "kernels/core/tensor.h"

namespace headrace {

// Names one value of one step: a transfer of the plan, and the iteration of each loop around it.
struct TransferKey {
  int32_t edge = 0;
  absl::InlinedVector<int64_t, 2> iterations;  // Innermost first.

  bool operator==(const TransferKey&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const TransferKey& key) {
    return Hash::combine(std::move(hash), key.edge, key.iterations);
  }
};

// How the partitions of one step reach each other. A tensor that is not valid() is a dead value.
// Thread-safe; never blocks.
class Rendezvous {
 public:
  using Receiver = absl::AnyInvocable<void(absl::Status, Tensor)>;

  virtual ~Rendezvous() = default;

  // Sends the value and returns true, unless `task` should not be sent more than it asks for.
  // Throws if the value cannot travel.
  virtual bool Push(int task, const TransferKey& key, Tensor& value) = 0;
  // Sends the value once `task` asks for it, and then calls `done`.
  virtual void Offer(int task, TransferKey key, Tensor value, Done done) = 0;
  // Pushed values may wait in a batch until this is called.
  virtual void Flush() = 0;

  // Calls `receiver` exactly once, possibly before returning.
  virtual void Recv(TransferKey key, Receiver receiver) = 0;
};

}  // namespace headrace
