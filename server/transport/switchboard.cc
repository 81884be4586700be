#include "server/transport/switchboard.h"

#include "server/transport/dialer.h"
#include "server/transport/framing.h"

namespace headrace {
namespace {

absl::Status ShuttingDown() { return absl::UnavailableError("this task is shutting down"); }

}  // namespace

// Does one link's handshake, and then routes its messages.
class Switchboard::Listener final : public LinkListener {
 public:
  // For a link that this side dials, `dialed` receives the peer during OnOpen.
  Listener(Switchboard& board, uint64_t incarnation, std::shared_ptr<Peer>* dialed)
      : board_(board), incarnation_(incarnation), dialed_(dialed) {
    const std::scoped_lock lock(board_.mutex_);
    ++board_.num_links_;
  }

  ~Listener() override {
    const std::scoped_lock lock(board_.mutex_);
    --board_.num_links_;
    board_.changed_.notify_all();
  }

  void OnOpen(std::shared_ptr<Link> link) override {
    link_ = std::move(link);
    if (dialed_ == nullptr) return;
    SayHello(absl::OkStatus());
    *dialed_ = peer_ = board_.Attach(incarnation_, link_);
  }

  void OnMessage(Message message) override {
    if (message.kind == Message::Kind::kHello) {
      return peer_ == nullptr ? Admit(message) : OnAnswer(message);
    }
    if (peer_ == nullptr) return;  // The link was refused, and these were already on their way.
    peer_->received_bytes_.fetch_add(message.frame_bytes, std::memory_order_relaxed);
    const Peer::Key step = {message.session, message.step}, question = {0, message.plan};
    switch (message.kind) {
      case Message::Kind::kHeartbeat:
        return peer_->OnHeartbeat();
      case Message::Kind::kPing:
        return peer_->Answer(message, "");
      case Message::Kind::kAnswer:
        return peer_->Resolve(question, std::move(message));
      case Message::Kind::kDone:
      case Message::Kind::kRefused:
        return peer_->Resolve(step, std::move(message));
      default:
        board_.handler_(peer_, std::move(message));
    }
  }

  void OnClose(const absl::Status& reason) override {
    if (peer_ != nullptr) board_.Drop(incarnation_, peer_, reason);
  }

 private:
  void SayHello(absl::Status status) {
    link_->Send(EncodeMessage({.kind = Message::Kind::kHello,
                               .status = std::move(status),
                               .details = board_.task_,
                               .from_incarnation = board_.incarnation_,
                               .to_incarnation = incarnation_}));
    link_->Flush();
  }

  void Admit(const Message& hello) {
    incarnation_ = hello.from_incarnation;
    if (hello.to_incarnation != board_.incarnation_) {
      return SayHello(
          absl::AbortedError("it has restarted, so this session's state there is lost"));
    }
    SayHello(absl::OkStatus());
    peer_ = board_.Attach(incarnation_, link_);
    peer_->SetConnected(hello.details);
  }

  void OnAnswer(const Message& hello) {
    if (hello.status.ok()) return peer_->SetConnected(hello.details);
    board_.Drop(incarnation_, peer_, hello.status);
  }

  Switchboard& board_;
  uint64_t incarnation_;
  std::shared_ptr<Peer>* const dialed_;
  std::shared_ptr<Link> link_;
  std::shared_ptr<Peer> peer_;
};

Switchboard::Switchboard(std::string task, uint64_t incarnation, const Network& network,
                         Handler handler)
    : task_(std::move(task)),
      incarnation_(incarnation),
      heartbeat_interval_(network.silence / 4),
      dialer_(NewDialer(network)),
      handler_(std::move(handler)),
      heart_([this] { Beat(); }) {}

Switchboard::~Switchboard() {
  Shutdown();
  heart_.join();
}

void Switchboard::Beat() {
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, heartbeat_interval_, [&] { return stopped_; })) {
    const auto peers = peers_;
    lock.unlock();
    for (const auto& [incarnation, peer] : peers) peer->SendHeartbeats();
    lock.lock();
  }
}

std::shared_ptr<Peer> Switchboard::Connect(const std::string& address, uint64_t incarnation) {
  if (const std::scoped_lock lock(mutex_); peers_.contains(incarnation)) return peers_[incarnation];
  std::shared_ptr<Peer> peer;
  dialer_(address, std::make_unique<Listener>(*this, incarnation, &peer));
  return peer;
}

std::shared_ptr<Peer> Switchboard::Attach(uint64_t incarnation, std::shared_ptr<Link> link) {
  auto peer = std::make_shared<Peer>(link);
  std::unique_lock lock(mutex_);
  const bool stopped = stopped_;
  if (!stopped) peer = peers_.try_emplace(incarnation, peer).first->second;
  lock.unlock();
  peer->AddLink(std::move(link));
  if (stopped) peer->Lose(ShuttingDown());
  return peer;
}

std::unique_ptr<LinkListener> Switchboard::Accept() {
  return std::make_unique<Listener>(*this, 0, nullptr);
}

std::vector<Peer::Traffic> Switchboard::Traffic() {
  const std::scoped_lock lock(mutex_);
  std::vector<Peer::Traffic> all;
  all.reserve(peers_.size());
  for (const auto& [incarnation, peer] : peers_) all.push_back(peer->traffic());
  return all;
}

void Switchboard::Drop(uint64_t incarnation, const std::shared_ptr<Peer>& peer,
                       const absl::Status& cause) {
  {
    const std::scoped_lock lock(mutex_);
    const auto it = peers_.find(incarnation);
    if (it != peers_.end() && it->second == peer) peers_.erase(it);
  }
  peer->Lose(cause);
}

void Switchboard::Shutdown() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  changed_.notify_all();
  const auto peers = std::exchange(peers_, {});
  lock.unlock();
  for (const auto& [incarnation, peer] : peers) peer->Lose(ShuttingDown());
}

void Switchboard::Join() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return num_links_ == 0; });
}

}  // namespace headrace
