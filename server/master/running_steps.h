#pragma once

#include <array>
#include <chrono>
#include <list>
#include <memory>
#include <mutex>

#include "server/master/plan.h"

namespace headrace {
namespace pb {
class TaskStatus;
}  // namespace pb

// The steps that a master has answered.
struct StepTotals {
  static constexpr std::array kBucketSeconds = {1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03,
                                                0.1,  0.3,  1.0,  3.0,  10.0, 30.0, 100.0};
  static constexpr int kNumCodes = 17;

  std::array<uint64_t, kNumCodes> by_code = {};
  std::array<uint64_t, kBucketSeconds.size() + 1> by_duration = {};  // The last has no bound.
  double seconds = 0;
};

// A master's steps from request to reply. It bounds their number, finds out what the slow ones are
// doing, and fails those that can never end. Thread-safe.
class RunningSteps {
 public:
  struct Step;

  // Warns of a step that is blocked after `warning_seconds`, and at each doubling. 0 means never.
  RunningSteps(int capacity, int warning_seconds)
      : capacity_(capacity), warning_seconds_(warning_seconds) {}

  // Throws RESOURCE_EXHAUSTED if there are too many. Each step must be ended, once.
  std::shared_ptr<Step> Begin(int64_t session, std::shared_ptr<CancellationToken> cancellation);
  // Once every task has been sent its share, by when the step may have ended.
  void SetLaunched(Step& step, std::shared_ptr<const Plan> plan, uint64_t id, bool is_partial);
  void End(Step& step, const StepResult& result);
  // For a request that does not get as far as a step. Returns its result.
  StepResult CountRefusal(const absl::Status& status);

  // To be called each second, by one thread.
  void Inspect();

  int size();
  StepTotals totals();
  // Sets the fields about steps, and the timeline.
  void Describe(pb::TaskStatus& status);

 private:
  void InspectOne(Step& step, const Plan& plan);

  const int capacity_;
  const int warning_seconds_;

  std::mutex mutex_;
  std::list<std::shared_ptr<Step>> steps_;  // Oldest first.
  StepTotals totals_;
  std::string timeline_;  // A serialized pb::Timeline.
};

}  // namespace headrace
