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
    kHello,   // Opens a link, each way. The answer's status says whether the link is accepted.
    kStart,   // Run `plan` with `tensors` as its feeds, observed as `details` says.
    kDone,    // The answer to kStart: a status, the fetches, and what was observed.
    kAbort,   // Stop the step, with `status` as the cause.
    kTensor,  // The value of the transfer (`edge`, `iterations`). It may precede the kStart.
    kOffer,   // That value is ready, but will be sent only in answer to a kPull.
    kPull,
    kHeartbeat,
  };

  Kind kind = Kind::kHello;
  uint64_t session = 0;        // The receiver's; in a kDone, the sender's.
  uint64_t reply_session = 0;  // In a kOffer: where the kPull goes.
  uint64_t step = 0;
  uint64_t plan = 0;
  int32_t edge = 0;
  absl::InlinedVector<int64_t, 2> iterations;
  absl::Status status;
  std::vector<Tensor> tensors;  // One that is not valid() is dead.
  std::string details;  // A kStart's RunOptions or a kDone's RunMetadata, serialized. Usually none.
  uint64_t from_incarnation = 0;
  uint64_t to_incarnation = 0;
};

}  // namespace headrace
