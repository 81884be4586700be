#include "server/transport/peer.h"

#include "server/transport/framing.h"

namespace headrace {

void Peer::Send(const Message& message) {
  absl::Cord frame = EncodeMessage(message);
  sent_bytes_.fetch_add(frame.size(), std::memory_order_relaxed);
  link_->Send(std::move(frame));
}

void Peer::Flush() { link_->Flush(); }

void Peer::SendNow(const Message& message) {
  Send(message);
  Flush();
}

void Peer::Start(const Message& start, Reply reply) {
  Await({start.session, start.step}, start, std::move(reply));
}

void Peer::Ask(Message question, Reply reply) {
  question.plan = ++last_question_;
  Await({0, question.plan}, question, std::move(reply));
}

void Peer::Answer(const Message& question, std::string details) {
  SendNow({.kind = Message::Kind::kAnswer, .plan = question.plan, .details = std::move(details)});
}

void Peer::Await(Key key, const Message& message, Reply reply) {
  {
    const std::scoped_lock lock(mutex_);
    replies_[key] = std::move(reply);
  }
  // Lose cancels the token before it collects the replies, so none is missed.
  absl::Status status = lost_->cause();
  if (status.ok()) status = Catch([&] { SendNow(message); });
  if (!status.ok()) Resolve(key, {.status = status});
}

void Peer::Resolve(Key key, Message reply) {
  std::unique_lock lock(mutex_);
  auto entry = replies_.extract(key);
  lock.unlock();
  if (entry) entry.mapped()(std::move(reply));
}

Peer::Traffic Peer::traffic() {
  const std::scoped_lock lock(mutex_);
  return {task_, link_->kind(), sent_bytes_, received_bytes_, last_heartbeat_};
}

void Peer::OnHeartbeat() {
  const std::scoped_lock lock(mutex_);
  last_heartbeat_ = std::chrono::steady_clock::now();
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
    link->OnBeat();
  }
}

void Peer::SetConnected(std::string task) {
  std::unique_lock lock(mutex_);
  connected_ = true;
  task_ = std::move(task);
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
