#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "server/graph/builder.h"
#include "server/graph/graph.h"

namespace headrace {

// The devices that a session may use.
class DeviceCatalog {
 public:
  virtual ~DeviceCatalog() = default;
  // The master's task comes first, and the rest in name order.
  virtual const std::vector<DeviceName>& tasks() const = 0;
  // In order of preference. The first call for a task contacts it, and may block or throw. The
  // devices outlive the graphs placed on them.
  virtual std::span<const DeviceInfo> DevicesOf(int task) = 0;
  // For a node whose op is not in the table: its outputs, if its device's task knows the op and can
  // tell. May block or throw.
  virtual std::optional<std::vector<EdgeType>> AskOutputs(const Node& /*node*/,
                                                          const std::vector<EdgeType>& /*inputs*/) {
    return std::nullopt;
  }
};

struct PlacementOptions {
  // A missing device is replaced by another of its task, and conflicts are settled silently.
  bool soft = false;
  // If set, a node that cannot be placed gets no device and an entry here, instead of failing all.
  absl::flat_hash_map<int, absl::Status>* deferred_errors = nullptr;
  // If set, it gets every node whose request it matches and, if `soft`, those that no task matches.
  const DeviceInfo* preferred = nullptr;
};

// Gives each new node a device and leaves the old ones where they are. Only tasks that get a node
// are contacted.
//
// Nodes joined by a ref, resource or dataset edge, or by `_class`, share a device. Otherwise a node
// goes to the first device that matches its request, except that a source with no request follows
// its consumers and a shape op its input.
void Place(Graph& graph, const PlacementRequests& requests, DeviceCatalog& catalog,
           const PlacementOptions& options);

}  // namespace headrace
