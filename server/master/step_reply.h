#pragma once

#include <memory>
#include <mutex>

#include "server/master/plan.h"

namespace headrace {

// Answers a request whose fetches arrive one by one, when the last of its waits lets go of it.
// Thread-safe.
class StepReply {
 public:
  StepReply(size_t num_fetches, StepCallback done) : done_(std::move(done)) {
    result_.fetches.resize(num_fetches);
  }
  ~StepReply() { done_(std::move(result_)); }

  // The first failure wins.
  void Note(const absl::Status& status, std::shared_ptr<pb::RunMetadata> metadata = nullptr) {
    const std::scoped_lock lock(mutex_);
    result_.status.Update(status);
    if (metadata != nullptr) result_.metadata = std::move(metadata);
  }
  void SetFetch(size_t position, Tensor value) { result_.fetches[position] = std::move(value); }

  CancellationWatch watch;

 private:
  std::mutex mutex_;
  StepResult result_;
  StepCallback done_;
};

}  // namespace headrace
