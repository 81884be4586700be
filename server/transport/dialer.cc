#include "server/transport/dialer.h"

#include <mutex>
#include <thread>

#include "protos/introduction.pb.h"
#include "server/transport/control_client.h"
#include "server/transport/grpc_link.h"
#include "server/transport/pipe_link.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

// The task has just answered over gRPC, so a fast link that takes longer is being filtered.
constexpr auto kHandshakeTime = std::chrono::seconds(3);

// Holds what is sent until there is a real link.
class PendingLink final : public Link {
 public:
  void Send(absl::Cord frames) override {
    if (!adopted_) {
      const std::scoped_lock lock(mutex_);
      if (!adopted_) return held_.Append(std::move(frames));
    }
    real_->Send(std::move(frames));
  }

  void Flush() override {
    if (adopted_) real_->Flush();
  }

  void Close() override {
    closed_.Cancel(absl::UnavailableError("the connection was closed"));
    if (adopted_) real_->Close();
  }

  std::string_view kind() const override { return adopted_ ? real_->kind() : "connecting"; }

  void OnBeat() override {
    if (adopted_) real_->OnBeat();
  }

  void Adopt(std::shared_ptr<Link> real) {
    {
      const std::scoped_lock lock(mutex_);
      real_ = std::move(real);
      real_->Send(std::exchange(held_, {}));
      adopted_ = true;
    }
    closed_.cancelled() ? real_->Close() : real_->Flush();
  }

  CancellationToken& closed() { return closed_; }

 private:
  CancellationToken closed_;
  std::mutex mutex_;
  absl::Cord held_;
  std::shared_ptr<Link> real_;
  std::atomic<bool> adopted_ = false;
};

// Hears the real link on behalf of a listener that has been given the pending one.
class Relay final : public LinkListener {
 public:
  Relay(std::shared_ptr<PendingLink> link, std::shared_ptr<LinkListener> listener)
      : link_(std::move(link)), listener_(std::move(listener)) {}

  void OnOpen(std::shared_ptr<Link> real) override { link_->Adopt(std::move(real)); }
  void OnMessage(Message message) override { listener_->OnMessage(std::move(message)); }
  void OnClose(const absl::Status& reason) override { listener_->OnClose(reason); }

 private:
  const std::shared_ptr<PendingLink> link_;
  const std::shared_ptr<LinkListener> listener_;
};

// Null if the address cannot be reached, or the task refuses.
std::unique_ptr<Pipe> TryPipe(const SocketAddress& address, const std::string& ticket) {
  std::unique_ptr<Pipe> pipe;
  Catch([&] {
    const Deadline deadline = std::chrono::steady_clock::now() + kHandshakeTime;
    OwnedFd socket = Connect(address, deadline);
    OwnedFd memory;
    PresentTicket(socket, kLinkGreeting, ticket, deadline, &memory);
    pipe = memory.valid() ? NewSharedMemoryPipe(std::move(socket), memory, /*is_first=*/false)
                          : NewSocketPipe(std::move(socket));
  }).IgnoreError();
  return pipe;
}

// Null if it has to be gRPC. Throws if the task cannot be reached at all.
std::unique_ptr<Pipe> Negotiate(const Network& network, const std::string& address,
                                CancellationToken& cancellation) {
  const LinkKinds kinds = network.links;
  pb::Introduction offer;
  ThrowIfError(ControlClient(network, address)
                   .Call("Introduce", pb::IntroduceRequest(), offer,
                         {network.silence, false, &cancellation}));
  if (kinds.shared_memory && !offer.local_socket().empty()) {
    if (auto pipe = TryPipe(SocketAddress::Local(offer.local_socket()), offer.ticket())) {
      spdlog::debug("The link to {:?} is shared memory", address);
      return pipe;
    }
  }
  std::vector<SocketAddress> candidates;
  if (kinds.tcp && offer.takes_tcp()) {
    Catch([&] { candidates = SocketAddress::Resolve(address); }).IgnoreError();
  }
  for (const SocketAddress& candidate : candidates) {
    cancellation.ThrowIfCancelled();
    if (auto pipe = TryPipe(candidate, offer.ticket())) {
      spdlog::debug("The link to {:?} is bare TCP", address);
      return pipe;
    }
  }
  spdlog::log(candidates.empty() ? spdlog::level::debug : spdlog::level::warn,
              "The link to {:?} is a gRPC stream, since no faster one came up", address);
  return nullptr;
}

void Establish(const Network& network, const std::string& address,
               const std::shared_ptr<PendingLink>& link,
               const std::shared_ptr<LinkListener>& listener) {
  const absl::Status status = Catch([&] {
    std::unique_ptr<Pipe> pipe = Negotiate(network, address, link->closed());
    auto relay = std::make_unique<Relay>(link, listener);
    if (pipe == nullptr) return DialGrpcLink(network, address, std::move(relay));
    OpenPipeLink(std::move(pipe), network.silence, std::move(relay));
  });
  if (!status.ok()) listener->OnClose(absl::UnavailableError(status.message()));
}

}  // namespace

Dialer NewDialer(const Network& network) {
  if (!network.links.shared_memory && !network.links.tcp) {
    return std::bind_front(DialGrpcLink, network);
  }
  return [network](const std::string& address, std::unique_ptr<LinkListener> owned) {
    const auto link = std::make_shared<PendingLink>();
    const std::shared_ptr<LinkListener> listener = std::move(owned);
    listener->OnOpen(link);
    const absl::Status started =
        Catch([&] { std::thread(Establish, network, address, link, listener).detach(); });
    if (!started.ok()) listener->OnClose(absl::UnavailableError(started.message()));
  };
}

}  // namespace headrace
