#include "server/stock/exchange.h"

#include <algorithm>

namespace headrace {
namespace {

absl::Status Ended() { return absl::AbortedError("The step's master has ended it on this task"); }

}  // namespace

void Exchange::Party::Fail(const absl::Status& cause) {
  if (token != nullptr) token->Deregister(watch);
  if (receiver) receiver(cause, {});
  if (taken) taken(cause);
}

void Exchange::FailAll(Step& step, const absl::Status& cause) {
  for (auto& [key, queue] : step.queues) {
    for (Party& party : queue) party.Fail(cause);
  }
}

void Exchange::Open(uint64_t step, int64_t owner) {
  const std::scoped_lock lock(mutex_);
  steps_[step].owner = owner;
}

void Exchange::Fail(uint64_t step, const absl::Status& cause) {
  Step failed;
  {
    const std::scoped_lock lock(mutex_);
    const auto it = steps_.find(step);
    if (it == steps_.end() || !it->second.owner) return;
    it->second.failure.Update(cause);
    failed.queues.swap(it->second.queues);
  }
  FailAll(failed, cause);
}

void Exchange::Close(uint64_t step) {
  std::unique_lock lock(mutex_);
  auto closed = steps_.extract(step);
  lock.unlock();
  if (closed) FailAll(closed.mapped(), Ended());
}

void Exchange::CloseAllOf(int64_t owner) {
  std::vector<uint64_t> owned;
  std::unique_lock lock(mutex_);
  for (const auto& [id, step] : steps_) {
    if (step.owner == owner) owned.push_back(id);
  }
  lock.unlock();
  for (const uint64_t step : owned) Close(step);
}

void Exchange::Put(uint64_t step, const std::string& key, Tensor value) {
  Meet(step, key, {.value = std::move(value)});
}

void Exchange::Offer(uint64_t step, const std::string& key, Tensor value, Token token, Done taken) {
  Meet(step, key,
       {.value = std::move(value), .taken = std::move(taken), .token = std::move(token)});
}

void Exchange::Take(uint64_t step, const std::string& key, Token token,
                    Rendezvous::Receiver receiver) {
  Meet(step, key, {.receiver = std::move(receiver), .token = std::move(token)});
}

void Exchange::Dismiss(uint64_t step, const std::string& key, const Token& token) {
  Withdraw(
      step, key, [&](const Party& party) { return party.receiver && party.token == token; },
      absl::CancelledError());
}

void Exchange::Meet(uint64_t step, const std::string& key, Party party) {
  const bool receives = party.receiver != nullptr;
  std::unique_lock lock(mutex_);
  Step& state = steps_[step];
  std::list<Party>& queue = state.queues[key];
  absl::Status refusal = state.failure;
  if (refusal.ok() && !queue.empty() && (queue.front().receiver != nullptr) != receives) {
    Party other = std::move(queue.front());
    queue.pop_front();
    DropIfEmpty(step, key);
    lock.unlock();
    if (other.token != nullptr) other.token->Deregister(other.watch);
    Party& sender = receives ? other : party;
    (receives ? party : other).receiver(absl::OkStatus(), std::move(sender.value));
    if (sender.taken) sender.taken(absl::OkStatus());
    return;
  }
  party.id = ++last_id_;
  if (refusal.ok() && party.token != nullptr) {
    const auto watch =
        party.token->Register([this, step, key, id = party.id](const absl::Status& cause) {
          Withdraw(step, key, [&](const Party& waiting) { return waiting.id == id; }, cause);
        });
    party.watch = watch.value_or(0);
    if (!watch) refusal = party.token->cause();
  } else if (!state.owner) {
    refusal = Ended();
  }
  if (refusal.ok()) return queue.push_back(std::move(party));
  DropIfEmpty(step, key);
  lock.unlock();
  party.token = nullptr;  // Nothing is registered with it.
  party.Fail(refusal);
}

void Exchange::Withdraw(uint64_t step, const std::string& key,
                        absl::FunctionRef<bool(const Party&)> matches, const absl::Status& cause) {
  std::list<Party> withdrawn;
  {
    const std::scoped_lock lock(mutex_);
    std::list<Party>& queue = steps_[step].queues[key];
    const auto party = std::ranges::find_if(queue, matches);
    if (party != queue.end()) withdrawn.splice(withdrawn.end(), queue, party);
    DropIfEmpty(step, key);
  }
  for (Party& party : withdrawn) party.Fail(cause);
}

void Exchange::DropIfEmpty(uint64_t step, const std::string& key) {
  Step& state = steps_.at(step);
  if (state.queues.at(key).empty()) state.queues.erase(key);
  if (state.queues.empty() && !state.owner) steps_.erase(step);
}

}  // namespace headrace
