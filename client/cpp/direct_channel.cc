#include <poll.h>

#include <mutex>
#include <optional>
#include <vector>

#include "client/cpp/channel.h"
#include "kernels/core/error.h"
#include "protos/introduction.pb.h"
#include "server/sockets/direct_call.h"
#include "server/sockets/introductions.h"

namespace headrace::client {
namespace {

using Socket = std::shared_ptr<const OwnedFd>;

constexpr auto kHandshakeTime = std::chrono::seconds(3);

std::optional<DirectMethod> MethodOf(std::string_view name) {
  if (name == "RunStep") return DirectMethod::kRunStep;
  if (name == "RunCallable") return DirectMethod::kRunCallable;
  return std::nullopt;
}

Deadline SteadyDeadline(absl::Time deadline) {
  const absl::Duration left = deadline - absl::Now();
  if (left > absl::Hours(24 * 365)) return Deadline::max();
  return std::chrono::steady_clock::now() + absl::ToChronoNanoseconds(left);
}

// No packet takes a live server this long to pass.
Deadline Soon(Deadline deadline) {
  return std::min(deadline, std::chrono::steady_clock::now() + std::chrono::seconds(60));
}

class DirectChannel final : public Channel {
 public:
  DirectChannel(std::shared_ptr<Channel> general, std::string_view target)
      : general_(std::move(general)), target_(target) {}

  absl::StatusOr<absl::Cord> Call(Request request) override {
    const std::optional<DirectMethod> method = MethodOf(request.method);
    const Socket socket = method ? TakeSocket(request) : nullptr;
    if (socket == nullptr) return general_->Call(std::move(request));

    CancellationToken never;
    CancellationToken& token = request.cancellation != nullptr ? *request.cancellation : never;
    const auto watch =
        token.Register([socket](const absl::Status&) { shutdown(socket->get(), SHUT_RDWR); });
    if (!watch) return token.cause();
    const Deadline deadline = SteadyDeadline(request.deadline);
    Packet reply;
    const absl::Status status = Catch([&] {
      SendPacket(*socket, {static_cast<uint32_t>(*method), std::move(request.message)},
                 Soon(deadline));
      AwaitReply(*socket, request, deadline);
      reply = ReceivePacket(*socket, Soon(deadline));
    });
    token.Deregister(*watch);
    if (!status.ok()) return token.cancelled() ? token.cause() : Explain(status, deadline);
    if (!token.cancelled()) {
      const std::scoped_lock lock(mutex_);
      idle_.push_back(socket);
    }
    if (reply.tag == 0) return std::move(reply.body);
    return absl::Status(static_cast<Code>(reply.tag), std::string(reply.body));
  }

  void CallAsync(Request request, Done done) override {
    general_->CallAsync(std::move(request), std::move(done));
  }

 private:
  // A step may take any time, so only gRPC's pings can tell whether the server is frozen.
  void AwaitReply(const OwnedFd& socket, const Request& request, Deadline deadline) {
    while (true) {
      if (std::chrono::steady_clock::now() + std::chrono::seconds(5) >= deadline) return;
      if (pollfd wanted = {socket.get(), POLLIN}; poll(&wanted, 1, 5'000) > 0) return;
      const absl::Status alive =
          general_->Call(Greeting(request.deadline, request.cancellation)).status();
      if (absl::IsUnavailable(alive)) Fail(Code::kUnavailable, "the server does not answer");
    }
  }

  absl::Status Explain(const absl::Status& failure, Deadline deadline) const {
    if (std::chrono::steady_clock::now() >= deadline) {
      return absl::DeadlineExceededError("The step's deadline has passed");
    }
    return {failure.code(), absl::StrCat("Calling ", target_, ": ", failure.message())};
  }

  // Null if the request has to go the general way.
  Socket TakeSocket(const Request& request) {
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      Socket socket = std::move(idle_.back());
      idle_.pop_back();
      return socket;
    } else if (refused_) {
      return nullptr;
    }
    const absl::StatusOr<absl::Cord> reply = general_->Call({.method = "Introduce",
                                                             .deadline = request.deadline,
                                                             .cancellation = request.cancellation,
                                                             .service = "headrace.pb.PeerService"});
    Socket socket;
    pb::Introduction offer;
    if (reply.ok() && offer.ParseFromString(*reply) && !offer.local_socket().empty()) {
      Catch([&] {
        const Deadline deadline = std::chrono::steady_clock::now() + kHandshakeTime;
        OwnedFd connection = Connect(SocketAddress::Local(offer.local_socket()), deadline);
        PresentTicket(connection, kCallGreeting, offer.ticket(), deadline);
        socket = std::make_shared<const OwnedFd>(std::move(connection));
      }).IgnoreError();
    }
    const std::scoped_lock lock(mutex_);
    refused_ = socket == nullptr && (reply.ok() || absl::IsUnimplemented(reply.status()));
    return socket;
  }

  const std::shared_ptr<Channel> general_;
  const std::string target_;
  std::mutex mutex_;
  std::vector<Socket> idle_;
  bool refused_ = false;  // The server is elsewhere, or TensorFlow's, or has enough connections.
};

}  // namespace

std::shared_ptr<Channel> WithDirectSteps(std::shared_ptr<Channel> general,
                                         std::string_view target) {
  return std::make_shared<DirectChannel>(std::move(general), target);
}

}  // namespace headrace::client
