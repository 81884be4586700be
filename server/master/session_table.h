#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/master/session.h"

namespace headrace {

// A task's tenants, by their handles. Thread-safe.
class SessionTable {
 public:
  explicit SessionTable(int capacity) : capacity_(capacity) {}

  // A session's handle, which nobody can guess. Other tenants bring their own, behind a word.
  static std::string NewHandle();

  // Throws RESOURCE_EXHAUSTED if the table is full, and INVALID_ARGUMENT if the handle is taken.
  void Add(const std::string& handle, std::shared_ptr<Tenant> tenant);
  // Null if there is none of that type.
  template <typename T>
  std::shared_ptr<T> TryFind(const std::string& handle) {
    return std::dynamic_pointer_cast<T>(FindAny(handle));
  }
  // Throws ABORTED if there is none.
  std::shared_ptr<Session> Find(const std::string& handle);
  std::vector<std::shared_ptr<Tenant>> All();

  // These also remove the tenants.
  void Close(const std::string& handle, const absl::Status& cause);
  void CloseIf(absl::FunctionRef<bool(Tenant&)> condition, const absl::Status& cause);
  // To be called each second. A limit of 0 means never.
  void CloseIdle(int limit_seconds);

 private:
  std::shared_ptr<Tenant> FindAny(const std::string& handle);

  const int capacity_;
  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<Tenant>> tenants_;
};

}  // namespace headrace
