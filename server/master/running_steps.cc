#include "server/master/running_steps.h"

#include <algorithm>
#include <numeric>

#include "server/master/inspection.h"
#include "server/master/summaries.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

using Clock = std::chrono::steady_clock;

// Each second, so that thousands of blocked steps cost little. The others wait their turn.
constexpr size_t kMaxInspections = 256;
constexpr int kMaxDescribed = 200;

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// An inspection whose answers are still coming in.
struct Round {
  Inspection Snapshot() {
    const std::scoped_lock lock(mutex);
    return inspection;
  }

  std::mutex mutex;
  Inspection inspection;
};

std::shared_ptr<Round> StartRound(const Plan& plan, uint64_t step, Inspection inspection) {
  const std::vector<TaskClient*> tasks = plan.tasks();
  for (const TaskClient* task : tasks) inspection.tasks.push_back({task->route()});
  const bool settle = inspection.settled;
  auto round = std::make_shared<Round>();
  round->inspection = std::move(inspection);
  for (size_t i = 0; i < tasks.size(); ++i) {
    tasks[i]->Inspect(step, settle, [round, i](const std::string& answer) {
      pb::StepReport report;
      const std::scoped_lock lock(round->mutex);
      if (report.ParseFromString(answer)) round->inspection.tasks[i].report = std::move(report);
    });
  }
  return round;
}

}  // namespace

struct RunningSteps::Step {
  // What a step needs only once it has proved slow. The inspecting thread's.
  struct Slow {
    std::shared_ptr<Round> round;
    Inspection last;  // Complete.
    double next_warning = 0;
  };

  const int64_t session;
  const std::shared_ptr<CancellationToken> cancellation;
  const Clock::time_point start = Clock::now();
  Clock::time_point last_inspected = start;  // The inspecting thread's.
  std::unique_ptr<Slow> slow = nullptr;

  // Written under the mutex.
  std::list<std::shared_ptr<Step>>::iterator position = {};
  std::shared_ptr<const Plan> plan = nullptr;
  uint64_t id = 0;
  bool is_partial = false;
  std::unique_ptr<pb::StepStatus> findings = nullptr;
};

std::shared_ptr<RunningSteps::Step> RunningSteps::Begin(
    int64_t session, std::shared_ptr<CancellationToken> cancellation) {
  auto step = std::make_shared<Step>(session, std::move(cancellation));
  const std::scoped_lock lock(mutex_);
  if (std::ssize(steps_) >= capacity_) {
    Fail(Code::kResourceExhausted, "The task is running ", capacity_,
         " steps, which is its limit (--max-steps)");
  }
  step->position = steps_.insert(steps_.end(), step);
  return step;
}

void RunningSteps::SetLaunched(Step& step, std::shared_ptr<const Plan> plan, uint64_t id,
                               bool is_partial) {
  const std::scoped_lock lock(mutex_);
  step.plan = std::move(plan);
  step.id = id;
  step.is_partial = is_partial;
}

void RunningSteps::End(Step& step, const StepResult& result) {
  const double seconds = SecondsSince(step.start);
  const auto& bounds = StepTotals::kBucketSeconds;
  std::string timeline;
  if (result.metadata != nullptr) timeline = SummarizeTrace(*result.metadata, step.session);
  const std::scoped_lock lock(mutex_);
  ++totals_.by_code[static_cast<int>(result.status.code())];
  ++totals_.by_duration[std::ranges::lower_bound(bounds, seconds) - bounds.begin()];
  totals_.seconds += seconds;
  if (!timeline.empty()) timeline_ = std::move(timeline);
  steps_.erase(step.position);
}

StepResult RunningSteps::CountRefusal(const absl::Status& status) {
  const std::scoped_lock lock(mutex_);
  ++totals_.by_code[static_cast<int>(status.code())];
  return {.status = status};
}

void RunningSteps::Inspect() {
  std::vector<std::shared_ptr<Step>> slow;
  std::unique_lock lock(mutex_);
  for (const std::shared_ptr<Step>& step : steps_) {
    if (step->plan != nullptr && SecondsSince(step->start) >= 0.5) slow.push_back(step);
  }
  lock.unlock();
  std::ranges::sort(slow, {}, [](const auto& step) { return step->last_inspected; });
  slow.resize(std::min(slow.size(), kMaxInspections));
  for (const std::shared_ptr<Step>& step : slow) InspectOne(*step, *step->plan);
}

// Reads the answers to the last round, and begins the next if they are all in.
void RunningSteps::InspectOne(Step& step, const Plan& plan) {
  step.last_inspected = Clock::now();
  if (step.slow == nullptr) {
    step.slow = std::make_unique<Step::Slow>();
    step.slow->next_warning = warning_seconds_;
    step.slow->round = StartRound(plan, step.id, {.has_open_feeds = step.is_partial});
    return;
  }
  Step::Slow& slow = *step.slow;
  Inspection latest = slow.round->Snapshot();
  // While tasks settle, one that does not answer may only be waiting for another.
  auto findings = std::make_unique<pb::StepStatus>();
  (latest.complete() || !latest.settled ? latest : slow.last).Describe(*findings);
  const double age = SecondsSince(step.start);
  if (findings->blocked() && warning_seconds_ > 0 && age >= slow.next_warning) {
    slow.next_warning = 2 * age;
    spdlog::warn("A step of session {} for {:?} is blocked after {:.0f} s: {}", step.session,
                 plan.name(), age, DescribeActivity(findings->nodes(0)));
  }
  {
    const std::scoped_lock lock(mutex_);
    step.findings = std::move(findings);
  }
  if (!latest.complete()) return;
  if (const absl::Status verdict = latest.Verdict(slow.last); !verdict.ok()) {
    return step.cancellation->Cancel(verdict);
  }
  slow.last = std::move(latest);
  slow.round = StartRound(
      plan, step.id, {.settled = !slow.last.Suspicion().ok(), .has_open_feeds = step.is_partial});
}

int RunningSteps::size() {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(steps_.size());
}

StepTotals RunningSteps::totals() {
  const std::scoped_lock lock(mutex_);
  return totals_;
}

void RunningSteps::Describe(pb::TaskStatus& status) {
  const std::scoped_lock lock(mutex_);
  const uint64_t finished = std::reduce(totals_.by_code.begin(), totals_.by_code.end());
  status.set_steps_finished(static_cast<double>(finished));
  status.set_steps_failed(static_cast<double>(finished - totals_.by_code[0]));
  status.set_num_steps(static_cast<int>(steps_.size()));
  for (const std::shared_ptr<Step>& step : steps_) {
    if (status.steps_size() == kMaxDescribed) break;
    pb::StepStatus& described = *status.add_steps();
    if (step->findings != nullptr) described = *step->findings;
    described.set_session(static_cast<double>(step->session));
    described.set_age_seconds(SecondsSince(step->start));
    if (step->plan != nullptr) described.set_plan(step->plan->name());
  }
  if (!timeline_.empty() && !status.mutable_timeline()->ParseFromString(timeline_)) {
    status.clear_timeline();
  }
}

}  // namespace headrace
