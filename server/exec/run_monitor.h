#pragma once

#include <mutex>
#include <vector>

#include "kernels/core/node_info.h"

namespace headrace {

class Run;

// What a run is doing at one moment. If it is neither busy nor has pending nodes, it has ended or
// not begun.
struct RunState {
  enum class Activity { kComputing, kWaiting, kReceiving, kSending };
  struct Pending {
    NodeInfoPtr node;
    Activity activity;
    int peer_task;  // Of a transfer.
  };

  bool busy = false;  // A thread is working through its nodes, so none can be listed.
  std::vector<Pending> pending = {};
};

// Lets other threads look at a run while it lasts. Thread-safe.
class RunMonitor {
 public:
  RunState Look();
  // For the run, which passes null when it ends.
  void Attach(Run* run);

 private:
  std::mutex mutex_;
  Run* run_ = nullptr;
};

}  // namespace headrace
