#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernels/core/cancellation.h"
#include "kernels/core/device.h"
#include "server/transport/link.h"

namespace headrace {

// Another process, for as long as the links to it hold. When one breaks, messages may have been
// lost, so the whole Peer is lost; the Switchboard makes a new one on demand. Thread-safe.
class Peer {
 public:
  using Reply = absl::AnyInvocable<void(Message)>;

  struct Traffic {
    std::string task;  // As it calls itself. Empty until it has.
    std::string_view link_kind;
    uint64_t sent_bytes;
    uint64_t received_bytes;
    std::chrono::steady_clock::time_point last_heartbeat;
  };

  explicit Peer(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  // As on a Link. Messages keep their order. Throws if one cannot be encoded.
  void Send(const Message& message);
  void Flush();
  void SendNow(const Message& message);

  // Sends a kStart, and calls `reply` once: with the kDone or kRefused, or with the status of the
  // loss.
  void Start(const Message& start, Reply reply);
  // The same for a kInspect, a kPing or a kFetch, and its kAnswer.
  void Ask(Message question, Reply reply);
  void Answer(const Message& question, std::string details);

  // Calls `done` once the other side has accepted a link, or the peer is lost.
  void WhenConnected(Done done);
  // Cancelled when the peer is lost: with ABORTED if it has restarted, else with UNAVAILABLE.
  const std::shared_ptr<CancellationToken>& lost() const { return lost_; }

  Traffic traffic();

 private:
  friend class Switchboard;
  // A step's session and number, or 0 and a question's number.
  using Key = std::pair<uint64_t, uint64_t>;

  void AddLink(std::shared_ptr<Link> link);
  void SendHeartbeats();
  void SetConnected(std::string task);
  void OnHeartbeat();
  void Await(Key key, const Message& message, Reply reply);
  void Resolve(Key key, Message reply);
  void Lose(const absl::Status& cause);

  const std::shared_ptr<CancellationToken> lost_ = std::make_shared<CancellationToken>();
  const std::shared_ptr<Link> link_;
  std::atomic<uint64_t> last_question_ = 0;
  std::atomic<uint64_t> sent_bytes_ = 0;
  std::atomic<uint64_t> received_bytes_ = 0;

  std::mutex mutex_;
  std::string task_;
  std::chrono::steady_clock::time_point last_heartbeat_ = std::chrono::steady_clock::now();
  std::vector<std::shared_ptr<Link>> links_;  // Several if dials crossed. The others only receive.
  bool connected_ = false;
  std::vector<Done> waiters_;
  absl::flat_hash_map<Key, Reply> replies_;
};

}  // namespace headrace
