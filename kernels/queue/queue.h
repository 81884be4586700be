#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "kernels/core/cancellation.h"
#include "kernels/core/device.h"
#include "kernels/core/resource.h"

namespace headrace {

class OpTable;

// A bounded queue of tuples; resource_kernel.h finds the one that an input names. Thread-safe.
//
// No method blocks. One that takes a callback either throws on bad arguments or calls it exactly
// once, with no lock held, possibly before it returns. An operation that has to wait is withdrawn,
// and fails with the token's cause, when its token is cancelled.
class Queue : public Resource {
 public:
  static constexpr std::string_view kTypeName = "queue";
  using Tuple = std::vector<Tensor>;
  using TupleCallback = absl::AnyInvocable<void(absl::Status, Tuple)>;
  using Token = std::shared_ptr<CancellationToken>;

  virtual const std::vector<DType>& component_types() const = 0;
  virtual int64_t size() = 0;
  virtual bool closed() = 0;

  // These fail with CANCELLED on a closed queue. A batch is split along dimension 0.
  virtual void Enqueue(Tuple tuple, const Token& token, Done done) = 0;
  virtual void EnqueueMany(Tuple batch, const Token& token, Done done) = 0;

  // These fail with OUT_OF_RANGE once the queue is closed and has too few elements. With
  // `allow_fewer`, one is enough.
  virtual void Dequeue(const Token& token, TupleCallback done) = 0;
  virtual void DequeueMany(int64_t count, bool allow_fewer, const Token& token,
                           TupleCallback done) = 0;

  // Takes effect after the enqueues that wait, unless it cancels them.
  virtual void Close(bool cancel_enqueues, const Token& token, Done done) = 0;
};

void DefineQueueOps(OpTable& ops);

}  // namespace headrace
