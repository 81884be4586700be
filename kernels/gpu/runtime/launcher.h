#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernels/gpu/plugin/backend.h"

namespace headrace::gpu {

// Launches commands in stretches, and replays a stretch that keeps coming back as one recording.
//
// A stretch counts as the same only if all its bytes are, addresses included, so a replay is always
// right. A static part of a plan does repeat so, because the allocator gives the same addresses to
// the same requests. Not thread-safe.
class Launcher {
 public:
  // The GPU idles while the first stretch of a step is collected, so they are kept short.
  static constexpr size_t kMaxStretch = 32;
  static constexpr size_t kMinRecorded = 3;
  // Recording costs more than a few launches.
  static constexpr int kLaunchesBeforeRecording = 2;

  explicit Launcher(Backend& backend) : backend_(backend) {}

  // The command may be held back until the next Flush.
  void Add(const Command& command);
  void Flush();
  // Drops the recordings, as is due before any memory that they name is freed.
  void Forget();

 private:
  struct Stretch {
    int launches = 0;
    std::unique_ptr<Recording> recording;
  };
  using Stretches = absl::flat_hash_map<std::string, Stretch>;

  Stretch& FindPending();

  Backend& backend_;
  std::vector<Command> pending_;
  std::string pending_bytes_;
  // When the first is full it replaces the second, which drops what has not been seen for long.
  Stretches recent_, older_;
};

}  // namespace headrace::gpu
