#pragma once

#include <chrono>

#include "server/security/caller.h"
#include "server/sockets/introductions.h"

namespace headrace {

// How a task reaches the others, and how long it waits for them.
struct Network {
  LinkKinds links = {};
  Caller caller = {};
  // A process sends something on each link four times in this period, and gives up a link that has
  // been silent for all of it.
  std::chrono::milliseconds silence = std::chrono::seconds(16);
  // For a task that is not up yet.
  std::chrono::milliseconds startup_wait = std::chrono::seconds(30);
};

// With `pings`, it fails its calls soon after the other side has been silent for `network.silence`.
// TensorFlow's server hangs up on a caller that pings it so often.
std::shared_ptr<grpc::Channel> NewPeerChannel(const Network& network, const std::string& address,
                                              bool pings = true);

}  // namespace headrace
