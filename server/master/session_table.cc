#include "server/master/session_table.h"

#include "absl/strings/escaping.h"
#include "spdlog/spdlog.h"

namespace headrace {

std::string SessionTable::NewHandle() { return absl::BytesToHexString(RandomBytes(16)); }

void SessionTable::Add(const std::string& handle, std::shared_ptr<Tenant> tenant) {
  const std::scoped_lock lock(mutex_);
  if (std::ssize(tenants_) >= capacity_) {
    Fail(Code::kResourceExhausted, "The task has ", capacity_,
         " open sessions, which is its limit (--max-sessions)");
  }
  Require(tenants_.try_emplace(handle, std::move(tenant)).second, "The ", handle,
          " exists already");
}

std::shared_ptr<Tenant> SessionTable::FindAny(const std::string& handle) {
  const std::scoped_lock lock(mutex_);
  const auto it = tenants_.find(handle);
  return it == tenants_.end() ? nullptr : it->second;
}

std::shared_ptr<Session> SessionTable::Find(const std::string& handle) {
  std::shared_ptr<Session> session = TryFind<Session>(handle);
  if (session == nullptr) {
    Fail(Code::kAborted, "The session '", handle,
         "' is not found: it was closed, reset or idle for too long (--session-idle-timeout), or "
         "the master restarted");
  }
  return session;
}

std::vector<std::shared_ptr<Tenant>> SessionTable::All() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Tenant>> all;
  all.reserve(tenants_.size());
  for (const auto& [handle, tenant] : tenants_) all.push_back(tenant);
  return all;
}

void SessionTable::Close(const std::string& handle, const absl::Status& cause) {
  std::unique_lock lock(mutex_);
  const auto entry = tenants_.extract(handle);
  lock.unlock();
  if (entry) entry.mapped()->Close(cause);
}

void SessionTable::CloseIf(absl::FunctionRef<bool(Tenant&)> condition, const absl::Status& cause) {
  std::vector<std::shared_ptr<Tenant>> closing;
  std::unique_lock lock(mutex_);
  absl::erase_if(tenants_, [&](const auto& entry) {
    const bool closes = condition(*entry.second);
    if (closes) closing.push_back(entry.second);
    return closes;
  });
  lock.unlock();
  for (const std::shared_ptr<Tenant>& tenant : closing) tenant->Close(cause);
}

void SessionTable::CloseIdle(int limit_seconds) {
  const auto is_overdue = [&](Tenant& tenant) {
    Tenant::Usage& usage = tenant.usage();
    const int idle = usage.requests > 0 ? usage.idle_seconds = 0 : ++usage.idle_seconds;
    const auto exceeds = [&](int limit) { return limit > 0 && idle > limit; };
    if (!exceeds(limit_seconds) && !exceeds(usage.own_idle_limit)) return false;
    spdlog::info("Closing {} {}, which has been idle for {} s", tenant.kind(), tenant.number(),
                 idle - 1);
    return true;
  };
  CloseIf(is_overdue,
          absl::AbortedError("The session was idle for too long (--session-idle-timeout)"));
}

}  // namespace headrace
