// How TensorFlow names a value that changes device within a step:
//   SENDING_DEVICE;ITS_INCARNATION;RECEIVING_DEVICE;TENSOR_NAME;FRAME:ITERATION
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/graph/frames.h"
#include "server/transport/route.h"

namespace headrace {

// One end of such a transfer.
struct StockEdge {
  // Takes the attrs of a _Send or a _Recv that is in `frame`.
  static StockEdge Of(const Attrs& attrs, const Frames& frames = {}, int frame = 0);

  // `iterations` has one for each loop around the node, innermost first.
  std::string Key(std::span<const int64_t> iterations = {}) const;

  std::string prefix;
  std::vector<uint64_t> loops;  // The hashes of their names, innermost first.
  // With the incarnation of the device, and no address if that is on this task.
  Route sender;
};

// Throws INVALID_ARGUMENT if the key is malformed.
uint64_t SenderIncarnation(std::string_view key);

}  // namespace headrace
