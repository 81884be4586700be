#pragma once

#include <cstdint>
#include <string>

namespace headrace {

// What the graphs of this process may ask for. docs/running.md gives the flags.
struct GraphLimits {
  // Cancelling a call recurses through the calls below it, so the stack allows no more.
  static constexpr int kMostCallDepth = 20'000;
  // Protobuf parses nested attrs recursively.
  static constexpr int kMostAttrNesting = 256;

  int64_t nodes = 10'000'000;  // In one session, with calls inlined.
  int attr_nesting = 32;       // Functions in the attrs of functions.
  int call_depth = kMostCallDepth;
  std::string file_root;  // An absolute path. If empty, ops may reach every file.
};

// To be changed only while no graph is in use.
inline GraphLimits& ProcessLimits() {
  static auto* const limits = new GraphLimits;
  return *limits;
}

}  // namespace headrace
