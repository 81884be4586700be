#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "server/stock/exchange.h"
#include "server/stock/stock_caller.h"
#include "server/transport/switchboard.h"

namespace headrace {
namespace pb {
class RecvTensorRequest;
}  // namespace pb

// Carries the values that go by TensorFlow's rendezvous keys. A receiver asks the sender's task
// with RecvTensor. If the answer shows that task to be Headrace too, it asks over their link from
// then on. Thread-safe.
class StockLink {
 public:
  using Token = std::shared_ptr<CancellationToken>;

  // The task's devices have the `num_devices` incarnations from `incarnation` on.
  StockLink(const Network& network, Switchboard& switchboard, uint64_t incarnation,
            size_t num_devices)
      : switchboard_(switchboard),
        incarnation_(incarnation),
        num_devices_(num_devices),
        caller_(network) {}

  Exchange& exchange() { return exchange_; }
  StockCaller& caller() { return caller_; }

  // As Exchange::Take, from any task. `sender` is that of a StockEdge.
  void Fetch(const Route& sender, uint64_t step, const std::string& key, const Token& token,
             Rendezvous::Receiver receiver);

  // The sender's side. These never block or throw. `reply` gets a serialized RecvTensorResponse.
  void Serve(const pb::RecvTensorRequest& request, const Token& token,
             absl::AnyInvocable<void(const absl::Status&, absl::Cord)> reply);
  void Serve(const std::shared_ptr<Peer>& from, const Message& fetch);

 private:
  void TakeOwn(uint64_t step, const std::string& key, const Token& token,
               Rendezvous::Receiver receiver);
  void FetchByCall(const Route& sender, uint64_t step, const std::string& key, const Token& token,
                   Rendezvous::Receiver receiver);

  Switchboard& switchboard_;
  const uint64_t incarnation_;
  const size_t num_devices_;
  Exchange exchange_;
  StockCaller caller_;

  std::mutex mutex_;
  // From the incarnation of another Headrace task's device to that of its process.
  absl::flat_hash_map<uint64_t, uint64_t> linked_;
};

}  // namespace headrace
