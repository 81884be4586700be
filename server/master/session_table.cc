#include "server/master/session_table.h"

#include "absl/strings/escaping.h"
#include "spdlog/spdlog.h"

namespace headrace {

SessionHold::SessionHold(std::shared_ptr<Session> session,
                         std::shared_ptr<CancellationToken> request)
    : session_(std::move(session)), watch_(session_->closed(), std::move(request)) {
  ++session_->usage().requests;
}

SessionHold::~SessionHold() {
  if (session_ == nullptr) return;
  session_->usage().idle_seconds.store(0, std::memory_order_relaxed);
  --session_->usage().requests;
}

std::string SessionTable::Add(std::shared_ptr<Session> session) {
  std::string handle = absl::BytesToHexString(RandomBytes(16));
  const std::scoped_lock lock(mutex_);
  if (std::ssize(sessions_) >= capacity_) {
    Fail(Code::kResourceExhausted, "The task has ", capacity_,
         " open sessions, which is its limit (--max-sessions)");
  }
  sessions_[handle] = std::move(session);
  return handle;
}

std::shared_ptr<Session> SessionTable::Find(const std::string& handle) {
  const std::scoped_lock lock(mutex_);
  const auto it = sessions_.find(handle);
  if (it == sessions_.end()) {
    Fail(Code::kAborted, "The session '", handle,
         "' is not found: it was closed, reset or idle for too long (--session-idle-timeout), or "
         "the master restarted");
  }
  return it->second;
}

std::vector<std::shared_ptr<Session>> SessionTable::All() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Session>> all;
  all.reserve(sessions_.size());
  for (const auto& [handle, session] : sessions_) all.push_back(session);
  return all;
}

void SessionTable::Close(const std::string& handle, const absl::Status& cause) {
  std::unique_lock lock(mutex_);
  const auto entry = sessions_.extract(handle);
  lock.unlock();
  if (entry) entry.mapped()->Close(cause);
}

void SessionTable::CloseAll(const absl::Status& cause) {
  std::unique_lock lock(mutex_);
  const auto sessions = std::exchange(sessions_, {});
  lock.unlock();
  for (const auto& [handle, session] : sessions) session->Close(cause);
}

void SessionTable::CloseIdle(int limit_seconds) {
  std::vector<std::pair<std::string, int64_t>> idle;
  std::unique_lock lock(mutex_);
  for (const auto& [handle, session] : sessions_) {
    Session::Usage& usage = session->usage();
    if (usage.requests > 0) {
      usage.idle_seconds = 0;
    } else if (++usage.idle_seconds > limit_seconds && limit_seconds > 0) {
      idle.emplace_back(handle, session->number());
    }
  }
  lock.unlock();
  for (const auto& [handle, number] : idle) {
    spdlog::info("Closing session {}, which has been idle for {} s", number, limit_seconds);
    Close(handle, absl::AbortedError("The session was idle for too long (--session-idle-timeout)"));
  }
}

}  // namespace headrace
