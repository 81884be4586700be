#pragma once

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

  explicit Peer(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  // As on a Link. Messages keep their order. Throws if one cannot be encoded.
  void Send(const Message& message);
  void Flush();
  void SendNow(const Message& message);

  // Sends a kStart, and calls `reply` once: with the kDone, or with the status of the loss.
  void Start(const Message& start, Reply reply);

  // Calls `done` once the other side has accepted a link, or the peer is lost.
  void WhenConnected(Done done);
  // Cancelled when the peer is lost: with ABORTED if it has restarted, else with UNAVAILABLE.
  const std::shared_ptr<CancellationToken>& lost() const { return lost_; }

 private:
  friend class Switchboard;

  void AddLink(std::shared_ptr<Link> link);
  void SendHeartbeats();
  void SetConnected();
  void Answer(Message done);
  void Lose(const absl::Status& cause);

  const std::shared_ptr<CancellationToken> lost_ = std::make_shared<CancellationToken>();
  const std::shared_ptr<Link> link_;

  std::mutex mutex_;
  std::vector<std::shared_ptr<Link>> links_;  // Several if dials crossed. The others only receive.
  bool connected_ = false;
  std::vector<Done> waiters_;
  absl::flat_hash_map<std::pair<uint64_t, uint64_t>, Reply> replies_;  // By session and step.
};

}  // namespace headrace
