#include "server/worker/step_report.h"

#include <algorithm>
#include <set>

#include "protos/status.pb.h"
#include "server/graph/partition.h"
#include "server/text/client_text.h"

namespace headrace {
namespace {

constexpr int kMaxNodes = 8;

void Describe(const RunState::Pending& pending, const std::map<int, Route>& routes,
              pb::NodeStatus& node) {
  using enum RunState::Activity;
  node.set_op(pending.node->op_name);
  if (pending.activity == kComputing || pending.activity == kWaiting) {
    node.set_node(ShownText(pending.node->name));
    node.set_activity(pending.activity == kComputing ? pb::NodeStatus::COMPUTING
                                                     : pb::NodeStatus::WAITING);
    return;
  }
  node.set_node(TransferredNode(*pending.node));
  node.set_activity(pending.activity == kSending ? pb::NodeStatus::SENDING
                                                 : pb::NodeStatus::RECEIVING);
  if (const Attrs& attrs = pending.node->attrs; attrs.Has(kStockPeerAttr)) {
    const auto& device =
        attrs.Get<std::string>(pending.activity == kSending ? "recv_device" : "send_device");
    return node.set_other_task(ShownText(device.substr(0, device.find("/device:"))));
  }
  const auto route = routes.find(pending.peer_task);
  if (route != routes.end()) node.set_other_task(route->second.name);
}

}  // namespace

std::string EncodeStepReport(const std::vector<RunState>& runs, uint64_t transfers,
                             const std::map<int, Route>& routes) {
  std::vector<RunState::Pending> pending;
  for (const RunState& run : runs)
    pending.insert(pending.end(), run.pending.begin(), run.pending.end());
  std::ranges::stable_sort(pending, {}, &RunState::Pending::activity);
  pb::StepReport report;
  report.set_running(true);
  report.set_busy(pending.empty() || std::ranges::any_of(runs, &RunState::busy));
  report.set_transfers(transfers);
  std::set<int> senders;
  for (const RunState::Pending& node : pending) {
    if (report.nodes_size() < kMaxNodes) Describe(node, routes, *report.add_nodes());
    if (node.activity == RunState::Activity::kReceiving && senders.insert(node.peer_task).second) {
      Describe(node, routes, *report.add_receives());
    }
  }
  return report.SerializeAsString();
}

std::string TransferredNode(const NodeInfo& transfer) {
  return ShownText(std::string_view(transfer.name).substr(0, transfer.name.rfind('/')));
}

std::string ShownText(std::string_view text) { return ClientText(text, 200); }

}  // namespace headrace
