#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/master/session.h"

namespace headrace {

// One request's use of a session. While it lasts the session is not idle, and closing the session
// cancels the request.
class SessionHold {
 public:
  SessionHold(std::shared_ptr<Session> session, std::shared_ptr<CancellationToken> request);
  SessionHold(SessionHold&&) noexcept = default;
  ~SessionHold();

  const std::shared_ptr<Session>& get() const { return session_; }
  Session* operator->() const { return session_.get(); }

 private:
  std::shared_ptr<Session> session_;
  CancellationWatch watch_;
};

// A master's sessions, by handles that nobody can guess. Thread-safe.
class SessionTable {
 public:
  explicit SessionTable(int capacity) : capacity_(capacity) {}

  // Returns the new handle. Throws RESOURCE_EXHAUSTED if the table is full.
  std::string Add(std::shared_ptr<Session> session);
  // Throws ABORTED if there is none.
  std::shared_ptr<Session> Find(const std::string& handle);
  std::vector<std::shared_ptr<Session>> All();

  // These also remove the sessions.
  void Close(const std::string& handle, const absl::Status& cause);
  void CloseAll(const absl::Status& cause);
  // To be called each second. A limit of 0 means never.
  void CloseIdle(int limit_seconds);

 private:
  const int capacity_;
  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<Session>> sessions_;
};

}  // namespace headrace
