#include "server/status/metrics.h"

#include <algorithm>
#include <limits>
#include <map>

#include "prometheus/metric_family.h"
#include "prometheus/text_serializer.h"
#include "protos/status.pb.h"
#include "server/master/master.h"

namespace headrace {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricType;
using Labels = std::vector<ClientMetric::Label>;

class Families {
 public:
  // Values with equal labels add up, since Prometheus refuses a series that appears twice.
  void Add(MetricType type, const char* name, const char* help, double value, Labels labels = {}) {
    std::vector<ClientMetric>& series = Family(type, name, help).metric;
    auto metric = std::ranges::find(series, labels, &ClientMetric::label);
    if (metric == series.end()) metric = series.insert(metric, {.label = std::move(labels)});
    (type == MetricType::Counter ? metric->counter.value : metric->gauge.value) += value;
  }

  prometheus::MetricFamily& Family(MetricType type, const char* name, const char* help) {
    return families_.try_emplace(name, absl::StrCat("headrace_", name), help, type).first->second;
  }

  std::string Render() const {
    std::vector<prometheus::MetricFamily> all;
    all.reserve(families_.size());
    for (const auto& [name, family] : families_) all.push_back(family);
    return prometheus::TextSerializer().Serialize(all);
  }

 private:
  std::map<std::string, prometheus::MetricFamily> families_;
};

void AddSteps(const StepTotals& totals, Families& out) {
  for (int code = 0; code < StepTotals::kNumCodes; ++code) {
    out.Add(MetricType::Counter, "steps_total", "Steps that this master has answered.",
            static_cast<double>(totals.by_code[code]),
            {{"code", absl::StatusCodeToString(static_cast<Code>(code))}});
  }
  ClientMetric::Histogram& histogram = out.Family(MetricType::Histogram, "step_duration_seconds",
                                                  "From a step's request to its results.")
                                           .metric.emplace_back()
                                           .histogram;
  histogram.sample_sum = totals.seconds;
  for (size_t i = 0; i < totals.by_duration.size(); ++i) {
    histogram.sample_count += totals.by_duration[i];
    histogram.bucket.push_back(
        {histogram.sample_count, i < StepTotals::kBucketSeconds.size()
                                     ? StepTotals::kBucketSeconds[i]
                                     : std::numeric_limits<double>::infinity()});
  }
}

void AddState(const pb::TaskStatus& task, Families& out) {
  const auto gauge = [&](const char* name, const char* help, double value, Labels labels = {}) {
    out.Add(MetricType::Gauge, name, help, value, std::move(labels));
  };
  gauge("serving", "1 until the task begins to shut down.", task.serving() ? 1 : 0,
        {{"task", task.name()}});
  gauge("uptime_seconds", "Since the task started.", task.uptime_seconds());
  gauge("memory_bytes", "What counts against the memory limit.", task.memory_bytes());
  gauge("memory_limit_bytes", "The memory limit.", task.memory_limit_bytes());
  gauge("resident_memory_bytes", "The process's resident memory.", task.resident_bytes());
  gauge("sessions", "Sessions, worker sessions and eager contexts open on this task.",
        task.num_sessions());
  gauge("running_steps", "In progress on this master.", task.num_steps());
  gauge("blocked_steps", "Of the 200 oldest running steps, those that compute nothing.",
        static_cast<double>(std::ranges::count_if(task.steps(), &pb::StepStatus::blocked)));
  gauge("oldest_step_seconds", "The age of the oldest running step.",
        task.steps().empty() ? 0 : task.steps(0).age_seconds());
  gauge("variables", "Variables that have a value.", task.num_variables());
  gauge("variable_bytes", "Their size.", task.variable_bytes());
  for (const pb::QueueStatus& queue : task.queues()) {
    const Labels labels = {{"queue", queue.name()}};
    gauge("queue_size", "Elements in each of the 200 fullest queues.", queue.size(), labels);
    gauge("queue_capacity", "How many fit.", queue.capacity(), labels);
  }
  for (const pb::LinkStatus& link : task.links()) {
    if (link.task().empty()) continue;
    const Labels labels = {{"peer", link.task()}, {"kind", link.kind()}};
    out.Add(MetricType::Counter, "link_sent_bytes_total",
            "To another task, since the link came up.", link.sent_bytes(), labels);
    out.Add(MetricType::Counter, "link_received_bytes_total",
            "From another task, since the link came up.", link.received_bytes(), labels);
  }
}

}  // namespace

std::string RenderMetrics(const StatusSource& source) {
  pb::TaskStatus task;
  source.DescribeState(task);
  Families families;
  AddSteps(source.master().steps().totals(), families);
  AddState(task, families);
  return families.Render();
}

}  // namespace headrace
