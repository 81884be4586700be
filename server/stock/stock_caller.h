#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/strings/cord.h"
#include "kernels/core/cancellation.h"
#include "server/transport/network.h"
#include "server/transport/peer.h"
#include "server/transport/route.h"

namespace google::protobuf {
class MessageLite;
namespace io {
class CodedInputStream;
}  // namespace io
}  // namespace google::protobuf

namespace headrace {

// Makes this task's calls to TensorFlow's services. A call may take any time, but fails soon after
// its task has fallen silent. Thread-safe.
class StockCaller {
 public:
  using Token = std::shared_ptr<CancellationToken>;
  using Message = google::protobuf::MessageLite;
  // The stream is limited to the response. It may throw.
  using Reader = absl::AnyInvocable<void(google::protobuf::io::CodedInputStream&)>;

  explicit StockCaller(const Network& network) : network_(network) {}

  // Never blocks or throws. `path` is a literal. `done` is called once, after `read` if there is a
  // response, and names the task if that is what failed. `token`, `read` and `done` may be null.
  void Start(const Route& task, const char* path, const absl::Cord& request, const Token& token,
             Reader read, Done done);
  // The same, but blocks and throws.
  void Call(const Route& task, const char* path, const Message& request, Message& response,
            CancellationToken& token);
  // For cleaning up: if the call fails, the task has most likely gone, and its state with it.
  void Tell(const Route& task, const char* path, const Message& request);

  // To be called each second.
  void Tick();
  std::vector<Peer::Traffic> Traffic();

  // Fails every call, now and from now on.
  void Shutdown();
  // Waits for the last call to end, after Shutdown.
  void Join();

 private:
  struct Connection;
  struct Pending;

  std::shared_ptr<Connection> Connect(const Route& task);
  void Launch(std::shared_ptr<Connection> connection, const char* path,
              std::unique_ptr<Pending> call);
  void Probe(const std::shared_ptr<Connection>& connection);
  void Forget(const std::shared_ptr<Connection>& connection);

  const Network& network_;

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Connection>> connections_;  // By address.
  std::vector<std::shared_ptr<Connection>> retired_;  // Out of use, but for their last calls.
  bool stopped_ = false;
  int num_calls_ = 0;
  std::condition_variable quiet_;
};

}  // namespace headrace
