#include "server/transport/peer.h"

#include "server/transport/framing.h"

namespace headrace {

void Peer::Send(const Message& message) { link_->Send(EncodeMessage(message)); }

void Peer::Flush() { link_->Flush(); }

void Peer::SendNow(const Message& message) {
  Send(message);
  Flush();
}

void Peer::Start(const Message& start, Reply reply) {
  {
    const std::scoped_lock lock(mutex_);
    replies_[{start.session, start.step}] = std::move(reply);
  }
  // Lose cancels the token before it collects the replies, so none is missed.
  absl::Status status = lost_->cause();
  if (status.ok()) status = Catch([&] { SendNow(start); });
  if (!status.ok()) Answer({.session = start.session, .step = start.step, .status = status});
}

void Peer::Answer(Message done) {
  std::unique_lock lock(mutex_);
  auto entry = replies_.extract({done.session, done.step});
  lock.unlock();
  if (entry) entry.mapped()(std::move(done));
}

void Peer::WhenConnected(Done done) {
  if (const std::scoped_lock lock(mutex_); !connected_ && !lost_->cancelled()) {
    return waiters_.push_back(std::move(done));
  }
  done(lost_->cause());
}

void Peer::AddLink(std::shared_ptr<Link> link) {
  if (const std::scoped_lock lock(mutex_); !lost_->cancelled()) {
    return links_.push_back(std::move(link));
  }
  link->Close();
}

void Peer::SendHeartbeats() {
  std::unique_lock lock(mutex_);
  const std::vector<std::shared_ptr<Link>> links = links_;
  lock.unlock();
  for (const std::shared_ptr<Link>& link : links) {
    link->Send(EncodeMessage({.kind = Message::Kind::kHeartbeat}));
    link->Flush();
  }
}

void Peer::SetConnected() {
  std::unique_lock lock(mutex_);
  connected_ = true;
  std::vector<Done> waiters = std::exchange(waiters_, {});
  lock.unlock();
  for (Done& done : waiters) done(absl::OkStatus());
}

void Peer::Lose(const absl::Status& cause) {
  lost_->Cancel(cause);
  std::unique_lock lock(mutex_);
  const auto links = std::exchange(links_, {});
  auto waiters = std::exchange(waiters_, {});
  auto replies = std::exchange(replies_, {});
  lock.unlock();
  for (const std::shared_ptr<Link>& link : links) link->Close();
  for (Done& done : waiters) done(lost_->cause());
  for (auto& [step, reply] : replies) reply({.status = lost_->cause()});
}

}  // namespace headrace
