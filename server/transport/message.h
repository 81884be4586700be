#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "kernels/core/tensor.h"

namespace headrace {

// What links carry. A step that goes well takes one kStart and one kDone for each task, and one
// kTensor for each transfer.
struct Message {
  enum class Kind : uint8_t {
    kHello,    // Opens a link, each way, with the task's name. The answer may be a refusal.
    kStart,    // Run `plan` with `tensors` as its feeds, observed as `details` says.
    kDone,     // The answer to kStart: a status, the fetches, and what was observed.
    kRefused,  // The other answer: the task cannot take steps of this session, as `status` says.
    kAbort,    // Stop the step, with `status` as the cause.
    kTensor,   // The value of the transfer (`edge`, `iterations`). It may precede the kStart.
    kOffer,    // That value is ready, but will be sent only in answer to a kPull.
    kPull,
    kRenew,    // The session's master is alive.
    kInspect,  // A question: what is the step doing? If `edge` is 1, ping its peers first.
    kPing,     // A question whose answer only shows that all sent before it has arrived.
    kFetch,    // A question: the value of TensorFlow's `step` whose rendezvous key is `details`.
               // With an error as its `status`, it takes that question back.
    kAnswer,
    kHeartbeat,
  };

  Kind kind = Kind::kHello;
  uint64_t session = 0;        // The receiver's; in a kDone, the sender's.
  uint64_t reply_session = 0;  // In a kOffer: where the kPull goes.
  uint64_t step = 0;
  uint64_t plan = 0;  // In a question or its answer: the question's number.
  int32_t edge = 0;
  absl::InlinedVector<int64_t, 2> iterations;
  absl::Status status;  // Also set on arrival, in place of tensors for which there was no memory.
  std::vector<Tensor> tensors;  // One that is not valid() is dead.
  // A kStart's RunOptions, a kDone's RunMetadata or a kAnswer's StepReport, serialized. Usually
  // none.
  std::string details;
  uint64_t from_incarnation = 0;
  uint64_t to_incarnation = 0;
  size_t frame_bytes = 0;  // Set on arrival.
};

}  // namespace headrace
