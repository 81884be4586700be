// What a step returns.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "kernels/core/tensor.h"

namespace headrace::client {

// One execution of a node.
struct TraceEvent {
  std::string device;
  std::string node;
  std::string op;
  std::string label;  // "node = Op(input, ...)"
  absl::Time start;
  absl::Duration duration;
  uint32_t thread = 0;
};

// The events in Chrome's JSON format, which Perfetto opens.
std::string ToChromeTrace(const std::vector<TraceEvent>& events);

struct LoopPosition {
  std::string frame;  // The loop's frame_name.
  int64_t iteration = 0;

  auto operator<=>(const LoopPosition&) const = default;
};

// Which value a watched node gave, and when.
struct WatchKey {
  std::string node;
  int output = 0;
  std::string frame = {};  // Of the innermost loop around the value, or empty if it is in none.
  int64_t iteration = 0;
  std::vector<LoopPosition> parents = {};  // The loops around that one, innermost first.

  auto operator<=>(const WatchKey&) const = default;
};

struct WatchedValue {
  Tensor tensor;
  std::string device;
};

struct Results {
  std::vector<Tensor> fetches;  // In the order in which they were asked for.
  std::vector<TraceEvent> trace;
  std::map<WatchKey, WatchedValue> watched;
  bool watch_truncated = false;  // Some values were left out, to stay within max_bytes.
};

}  // namespace headrace::client
