#include "server/master/summaries.h"

#include <algorithm>
#include <limits>
#include <map>

#include "protos/config.pb.h"
#include "protos/status.pb.h"
#include "server/worker/step_report.h"

namespace headrace {
namespace {

constexpr int kFew = 4;
constexpr size_t kMaxEvents = 400;

void AddCommonestOps(const Graph& graph, pb::PlanStatus::Partition& partition) {
  std::map<std::string_view, int> counts;
  for (const Node& node : graph.nodes) counts[node.op()] += node.role == Role::kCompute ? 1 : 0;
  std::vector<std::pair<std::string_view, int>> ops(counts.begin(), counts.end());
  std::ranges::stable_sort(ops, std::greater(), [](const auto& op) { return op.second; });
  for (const auto& [op, count] : ops) {
    if (count == 0 || partition.ops_size() == kFew) break;
    partition.add_ops(absl::StrCat(count, " ", ShownText(op)));
  }
}

}  // namespace

std::string NameOfPlan(const StepSignature& signature) {
  std::string name;
  size_t count = 0;
  for (const auto* list : {&signature.fetches, &signature.targets}) {
    for (const std::string& item : *list) {
      if (++count <= kFew) absl::StrAppend(&name, count > 1 ? ", " : "", ShownText(item));
    }
  }
  if (count > kFew) absl::StrAppend(&name, " and ", count - kFew, " more");
  return name;
}

void SummarizePartitions(const std::vector<Partition>& partitions, pb::PlanStatus& plan) {
  for (const Partition& partition : partitions) {
    pb::PlanStatus::Partition& summary = *plan.add_partitions();
    summary.set_device(partition.device->name);
    summary.set_nodes(partition.graph.size());
    AddCommonestOps(partition.graph, summary);
    std::map<std::string_view, pb::PlanStatus::Transfers*> by_receiver;
    for (const Node& node : partition.graph.nodes) {
      if (node.role != Role::kSend) continue;
      const auto& receiver = node.info->attr<std::string>("recv_device");
      if (receiver == partition.device->name) continue;
      pb::PlanStatus::Transfers*& transfers = by_receiver[receiver];
      if (transfers == nullptr) {
        transfers = plan.add_transfers();
        transfers->set_from(partition.device->name);
        transfers->set_to(receiver);
      }
      transfers->set_count(transfers->count() + 1);
      if (transfers->nodes_size() < kFew) transfers->add_nodes(TransferredNode(*node.info));
    }
  }
}

std::string SummarizeTrace(const pb::RunMetadata& metadata, int64_t session) {
  std::vector<std::pair<const pb::NodeExecStats*, const std::string*>> events;
  int64_t first_ns = std::numeric_limits<int64_t>::max();
  for (const pb::DeviceStepStats& device : metadata.step_stats().dev_stats()) {
    for (const pb::NodeExecStats& node : device.node_stats()) {
      events.emplace_back(&node, &device.device());
      first_ns = std::min(first_ns, node.all_start_nanos());
    }
  }
  if (events.empty()) return "";
  pb::Timeline timeline;
  timeline.set_session(static_cast<double>(session));
  timeline.set_num_events(static_cast<int>(events.size()));
  const auto kept = static_cast<ptrdiff_t>(std::min(events.size(), kMaxEvents));
  std::ranges::partial_sort(events, events.begin() + kept, std::greater(),
                            [](const auto& event) { return event.first->all_end_rel_nanos(); });
  for (const auto& [node, device] : std::span(events).first(kept)) {
    pb::Timeline::Event& event = *timeline.add_events();
    event.set_device(*device);
    event.set_node(ShownText(node->node_name()));
    event.set_start_micros(static_cast<double>(node->all_start_nanos() - first_ns) / 1e3);
    event.set_micros(static_cast<double>(node->all_end_rel_nanos()) / 1e3);
  }
  return timeline.SerializeAsString();
}

}  // namespace headrace
