#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/queue/queue.h"

namespace headrace {

// The lock of a resource on which operations may wait, and the lines in which they do. A waiting
// operation holds no thread: whoever changes the state tries the waiters again, and runs the
// callbacks of those that finish. It keeps the resource alive, which must be in a shared_ptr.
class Monitor : public std::enable_shared_from_this<Monitor> {
 public:
  using Values = std::vector<Tensor>;

 protected:
  // Producers and consumers are each served in order of arrival. Observers change nothing, and do
  // not hold one another up.
  enum Line { kProducers, kConsumers, kObservers, kNumLines };
  enum class Progress { kNone, kSome, kDone };

  struct Operation {
    Values values;  // What it brings, or has collected so far.
    // Runs under the lock until it returns kDone or throws.
    absl::AnyInvocable<Progress(Values&)> attempt;
    // If set, runs under the lock when the operation fails or is cancelled.
    absl::AnyInvocable<void(Values&)> undo;
    // Runs once, with no lock held, and must not throw.
    Queue::TupleCallback done;
  };

  // Adapts the callback of an operation that has no results.
  static Queue::TupleCallback IgnoringValues(Done done);

  void Submit(Line line, const Queue::Token& token, Operation operation);
  // Runs `change` under the lock, then serves whom it lets proceed. Throws what `change` throws.
  void Update(absl::FunctionRef<void()> change);

  // Guards the subclass's state too. Take it directly only to read.
  std::mutex mutex_;

 private:
  struct Waiter {
    Operation operation;
    Queue::Token token;
    std::optional<CancellationToken::Id> registration;
    absl::Status status;
  };
  using Waiters = std::list<Waiter>;

  static Progress Attempt(Waiter& waiter);
  // Needs the lock. Moves those that finish to `finished`, and returns whether anything changed.
  bool Serve(Line line, Waiters& finished);

  std::array<Waiters, kNumLines> lines_;
};

// The callback that makes an operation's values the call's outputs, if their dtypes are right.
Queue::TupleCallback OutputValuesThen(Call& call, Done done);

// Gives the op a kernel that keeps no state and may wait. `kStart` is as AsyncKernel::Start.
template <void (*kStart)(Call&, Done)>
void Waiting(OpBuilder op) {
  struct WaitingKernel final : AsyncKernel {
    void Start(Call& call, Done done) override { kStart(call, std::move(done)); }
  };
  op.CpuClass<WaitingKernel>();
}

// Moves the inputs from position `first` on out of the call.
std::vector<Tensor> TakeInputs(Call& call, int first);

}  // namespace headrace
