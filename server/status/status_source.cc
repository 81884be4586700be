#include "server/status/status_source.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "google/protobuf/json/json.h"
#include "kernels/census/census.h"
#include "kernels/limits/memory.h"
#include "protos/status.pb.h"
#include "server/master/master.h"
#include "server/transport/control_client.h"
#include "server/worker/step_report.h"

namespace headrace {
namespace {

constexpr size_t kMaxListed = 200;
constexpr size_t kMaxPlans = 3;
constexpr auto kAnswerTime = std::chrono::seconds(2);

double SecondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double ResidentBytes() {
  double size = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// The positions of those with the greatest keys, in that order.
std::vector<size_t> Greatest(size_t count, size_t wanted, absl::FunctionRef<double(size_t)> key) {
  std::vector<std::pair<double, size_t>> ranked;
  ranked.reserve(count);
  for (size_t i = 0; i < count; ++i) ranked.emplace_back(-key(i), i);
  std::ranges::sort(ranked);
  std::vector<size_t> positions(std::min(count, wanted));
  for (size_t i = 0; i < positions.size(); ++i) positions[i] = ranked[i].second;
  return positions;
}

void DescribeResources(pb::TaskStatus& status) {
  const Census census = Census::Take();
  const auto bytes = [&](size_t i) { return static_cast<double>(census.variables[i].bytes); };
  status.set_num_variables(static_cast<int>(census.variables.size()));
  for (size_t i = 0; i < census.variables.size(); ++i) {
    status.set_variable_bytes(status.variable_bytes() + bytes(i));
  }
  for (const size_t i : Greatest(census.variables.size(), kMaxListed, bytes)) {
    const Census::VariableEntry& entry = census.variables[i];
    pb::VariableStatus& variable = *status.add_variables();
    variable.set_name(ShownText(entry.name));
    variable.set_device(ShownText(entry.device));
    variable.set_dtype(absl::StrCat(entry.dtype));
    variable.set_shape(absl::StrCat(entry.shape));
    variable.set_bytes(bytes(i));
  }
  const auto size = [&](size_t i) { return static_cast<double>(census.queues[i].size); };
  for (const size_t i : Greatest(census.queues.size(), kMaxListed, size)) {
    pb::QueueStatus& queue = *status.add_queues();
    queue.set_name(ShownText(census.queues[i].name));
    queue.set_device(ShownText(census.queues[i].device));
    queue.set_size(size(i));
    queue.set_capacity(static_cast<double>(census.queues[i].capacity));
  }
}

void DescribeSessions(SessionTable& table, pb::TaskStatus& status) {
  const std::vector<std::shared_ptr<Tenant>> sessions = table.All();
  const auto age = [&](size_t i) { return SecondsSince(sessions[i]->usage().start); };
  status.set_num_sessions(static_cast<int>(sessions.size()));
  for (const size_t i : Greatest(sessions.size(), kMaxListed, age)) {
    pb::SessionStatus& session = *status.add_sessions();
    session.set_number(static_cast<double>(sessions[i]->number()));
    session.set_age_seconds(age(i));
    session.set_idle_seconds(sessions[i]->usage().idle_seconds);
    session.set_nodes(sessions[i]->num_nodes());
    session.set_kind(sessions[i]->kind());
  }
}

void DescribeLinks(Worker& worker, pb::TaskStatus& status) {
  std::vector<Peer::Traffic> peers = worker.switchboard().Traffic();
  std::ranges::move(worker.stock().caller().Traffic(), std::back_inserter(peers));
  std::ranges::sort(peers, {}, &Peer::Traffic::task);
  for (const Peer::Traffic& peer : peers) {
    pb::LinkStatus& link = *status.add_links();
    link.set_task(ShownText(peer.task));
    link.set_kind(peer.link_kind);
    link.set_sent_bytes(static_cast<double>(peer.sent_bytes));
    link.set_received_bytes(static_cast<double>(peer.received_bytes));
    link.set_seconds_since_heartbeat(SecondsSince(peer.last_heartbeat));
  }
}

void AskOtherTask(const Network& network, const ClusterSpec::Task& task, pb::TaskStatus& status) {
  pb::ClusterStatus answer;
  const absl::Status asked = ControlClient(network, task.address)
                                 .Call("Status", pb::StatusRequest(), answer, {kAnswerTime});
  if (asked.ok() && answer.tasks_size() == 1) {
    status = answer.tasks(0);
  } else {
    status.set_error(ShownText(asked.ToString()));
  }
  status.set_name(task.name.ToString());
  status.set_address(task.address);
}

}  // namespace

void StatusSource::DescribeState(pb::TaskStatus& status) const {
  const DeviceName& task = worker_.task();
  status.set_name(task.ToString());
  status.set_address(master_.cluster().AddressOf(*task.job, *task.task));
  status.set_serving(master_.serving());
  status.set_uptime_seconds(SecondsSince(start_));
  status.set_threads(worker_.host().pool().num_threads());
  status.set_memory_bytes(static_cast<double>(MemoryInUse()));
  status.set_memory_limit_bytes(static_cast<double>(MemoryLimit()));
  status.set_resident_bytes(ResidentBytes());
  for (size_t i = 0; i < worker_.devices().size(); ++i) {
    pb::DeviceStatus& device = *status.add_devices();
    device.set_name(worker_.NameOfDevice(task, i));
    device.set_memory_limit_bytes(static_cast<double>(worker_.devices()[i]->allocator().limit()));
  }
  DescribeLinks(worker_, status);
  DescribeSessions(master_.sessions(), status);
  master_.steps().Describe(status);
  DescribeResources(status);
}

void StatusSource::DescribePlans(pb::TaskStatus& status) const {
  std::vector<std::pair<std::shared_ptr<const Plan>, int64_t>> plans;
  for (const std::shared_ptr<Tenant>& session : master_.sessions().All()) {
    for (std::shared_ptr<const Plan>& plan : session->plans()) {
      plans.emplace_back(std::move(plan), session->number());
    }
  }
  const auto recency = [&](size_t i) {
    return static_cast<double>(plans[i].first->last_run().time_since_epoch().count());
  };
  for (const size_t i : Greatest(plans.size(), kMaxPlans, recency)) {
    pb::PlanStatus& plan = *status.add_plans();
    plan.set_session(static_cast<double>(plans[i].second));
    plans[i].first->Describe(plan);
  }
}

void StatusSource::Describe(bool whole_cluster, pb::ClusterStatus& status) const {
  std::vector<ClusterSpec::Task> others;
  if (whole_cluster) others = master_.cluster().tasks();
  std::erase_if(others, [&](const ClusterSpec::Task& task) { return task.name == worker_.task(); });
  std::vector<pb::TaskStatus*> tasks(others.size() + 1);
  for (pb::TaskStatus*& task : tasks) task = status.add_tasks();
  ForEachBlocking(worker_.host().blocking_pool(), tasks.size(), [&](size_t i) {
    if (i > 0) return AskOtherTask(worker_.network(), others[i - 1], *tasks[i]);
    DescribeState(*tasks[0]);
    DescribePlans(*tasks[0]);
  });
}

std::string StatusJson(const pb::ClusterStatus& status) {
  google::protobuf::json::PrintOptions options;
  options.add_whitespace = true;
  options.always_print_fields_with_no_presence = true;
  options.preserve_proto_field_names = true;
  std::string json;
  ThrowIfError(google::protobuf::json::MessageToJsonString(status, &json, options));
  return json;
}

}  // namespace headrace
