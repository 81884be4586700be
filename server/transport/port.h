#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "server/sockets/introductions.h"
#include "server/transport/pipe.h"

namespace headrace {
namespace pb {
class Introduction;
}  // namespace pb

// Where a task listens. gRPC and bare TCP links share one port, so that firewalls and container
// mappings need no second one; a connection's first byte tells which it is. Thread-safe.
class Port {
 public:
  // They run on the port's thread, and must not block.
  struct Handlers {
    std::function<void(OwnedFd connection)> on_grpc;
    std::function<void(std::unique_ptr<Pipe>)> on_link;
    // For direct calls. Without these, or without room, they are refused.
    std::function<bool()> has_room_for_client = nullptr;
    std::function<void(OwnedFd connection)> on_client = nullptr;
  };

  // Takes "host:port", where port 0 means any free one. Throws UNAVAILABLE if it cannot be bound.
  // Connections wait until Start.
  Port(const std::string& address, LinkKinds kinds);
  ~Port();

  // With the port that was chosen.
  const std::string& address() const { return address_; }
  bool is_loopback() const { return is_loopback_; }

  void Start(Handlers handlers);
  // Stops listening. No handler runs once it has returned.
  void Stop();

  // Lets the caller open one connection that is not gRPC's.
  void Introduce(pb::Introduction& offer);

 private:
  // A connection that has not yet said what it is.
  struct Newcomer {
    OwnedFd socket;
    bool is_local;
    Deadline deadline;
    std::string greeting;
  };

  void Serve();
  void Admit(size_t listener);
  bool Hear(Newcomer& newcomer);
  void Welcome(Newcomer& newcomer);

  const LinkKinds kinds_;
  std::string address_;
  bool is_loopback_ = true;
  std::string local_name_;          // Empty if there is no local socket.
  std::vector<OwnedFd> listeners_;  // The local one is last.
  Tickets tickets_;
  Handlers handlers_;
  const Alarm stop_;
  std::vector<Newcomer> newcomers_;  // The thread's. Oldest first.
  std::thread thread_;
};

}  // namespace headrace
