#pragma once

#include <vector>

#include "server/graph/graph.h"

namespace headrace {

// Attrs of _Send and _Recv: the transfer's number within the plan, and the other end's task.
inline constexpr std::string_view kEdgeAttr = "_edge";
inline constexpr std::string_view kPeerTaskAttr = "_peer_task";

// Marks an end of a transfer that goes by TensorFlow's rendezvous keys. It holds the address of the
// other end's task, or "" for this one, and kPeerTaskAttr is then this task.
inline constexpr std::string_view kStockPeerAttr = "_stock_peer";

// One device's share of a step.
struct Partition {
  const DeviceInfo* device = nullptr;
  Graph graph;
  // The step's feed behind each _Arg index, and its fetch behind each _Retval index.
  std::vector<int> feeds;
  std::vector<int> fetches;
};

// Splits a placed graph, with a _Send and a _Recv for each value that changes device. Transfers are
// numbered from `first_edge`. The partitions come in task order.
std::vector<Partition> SplitByDevice(Graph graph, const OpTable& ops, int first_edge = 0);

// For partial runs: turns feed i into transfer i and fetch i into transfer num_feeds + i, between
// the client and `device`, so that each can happen at its own time.
void RouteThroughRendezvous(Graph& graph, const OpTable& ops, const DeviceInfo& device,
                            int num_feeds);

}  // namespace headrace
