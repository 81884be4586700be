#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "absl/container/flat_hash_map.h"
#include "server/transport/network.h"
#include "server/transport/peer.h"

namespace headrace {

// This process's peers. A process is known by its incarnation, a random number that it picks when
// it starts, so a task that has restarted at the same address is a stranger. Thread-safe.
class Switchboard {
 public:
  // Gets the messages that are about sessions, replies aside, on a link's thread.
  using Handler = std::function<void(const std::shared_ptr<Peer>& from, Message)>;

  Switchboard(std::string task, uint64_t incarnation, const Network& network, Handler handler);
  ~Switchboard();

  // Uses a link that exists, whichever side dialed it, or else dials. Messages may be sent at once.
  std::shared_ptr<Peer> Connect(const std::string& address, uint64_t incarnation);
  // The listener for a link that another process has dialed.
  std::unique_ptr<LinkListener> Accept();
  std::vector<Peer::Traffic> Traffic();

  // Loses every peer, now and from now on.
  void Shutdown();
  // Waits for the last link to close, after Shutdown and after the server has stopped accepting.
  void Join();

 private:
  class Listener;

  std::shared_ptr<Peer> Attach(uint64_t incarnation, std::shared_ptr<Link> link);
  void Drop(uint64_t incarnation, const std::shared_ptr<Peer>& peer, const absl::Status& cause);
  void Beat();

  const std::string task_;
  const uint64_t incarnation_;
  const std::chrono::milliseconds heartbeat_interval_;
  const Dialer dialer_;
  const Handler handler_;

  std::mutex mutex_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<Peer>> peers_;
  bool stopped_ = false;
  int num_links_ = 0;
  std::condition_variable changed_;
  // Not a link's own thread, which a slow kernel may keep for longer than peers would wait.
  std::thread heart_;
};

}  // namespace headrace
