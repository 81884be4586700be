#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "server/master/plan.h"

namespace headrace {

// What one client has open on this task: a session, a TensorFlow master's worker session, or an
// eager context. They share the limit on sessions, the idle timeout and the status page.
// Thread-safe.
class Tenant {
 public:
  // Kept by Held and SessionTable.
  struct Usage {
    const std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    std::atomic<int> requests = 0;
    std::atomic<int> idle_seconds = 0;
    std::atomic<int> own_idle_limit = 0;  // Seconds, if the client has asked for one.
  };

  explicit Tenant(int64_t number) : number_(number) {}
  virtual ~Tenant() = default;

  // What people know it by, since its handle is a secret.
  int64_t number() const { return number_; }
  Usage& usage() { return usage_; }
  // Cancelled by Close. Every request in progress watches it.
  const std::shared_ptr<CancellationToken>& closed() const { return closed_; }

  virtual std::string_view kind() const = 0;
  virtual int num_nodes() = 0;
  virtual std::vector<std::shared_ptr<const Plan>> plans() = 0;
  // Keeps its state alive on other tasks. Never blocks.
  virtual void Renew() = 0;
  virtual void Close(const absl::Status& cause) { closed_->Cancel(cause); }

 private:
  const int64_t number_;
  Usage usage_;
  const std::shared_ptr<CancellationToken> closed_ = std::make_shared<CancellationToken>();
};

// One request's use of a tenant. While it lasts the tenant is not idle, and closing the tenant
// cancels the request.
template <typename T>
class Held {
 public:
  Held(std::shared_ptr<T> tenant, std::shared_ptr<CancellationToken> request)
      : tenant_(std::move(tenant)), watch_(tenant_->closed(), std::move(request)) {
    ++tenant_->usage().requests;
  }
  Held(Held&&) noexcept = default;
  ~Held() {
    if (tenant_ == nullptr) return;
    tenant_->usage().idle_seconds.store(0, std::memory_order_relaxed);
    --tenant_->usage().requests;
  }

  const std::shared_ptr<T>& get() const { return tenant_; }
  T* operator->() const { return tenant_.get(); }

 private:
  std::shared_ptr<T> tenant_;
  CancellationWatch watch_;
};

}  // namespace headrace
