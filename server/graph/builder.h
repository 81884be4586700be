#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/graph/graph.h"

namespace headrace {

// What the new nodes of a graph ask of the placer.
struct PlacementRequests {
  int first_node = 0;
  std::vector<const DeviceName*> devices;        // One for each node from `first_node` on.
  std::vector<std::pair<int, int>> colocations;  // A new node, and any node that it must be with.
  std::map<std::string, DeviceName, std::less<>> names;  // What `devices` points into.
};

// Where nodes come from: a node of the client's graph, or one that is being expanded.
struct Site {
  std::string name;
  std::string origin;  // See NodeInfo::origin.
  const DeviceName* device = nullptr;

  // The site of what this one expands into.
  Site Inner(std::string_view suffix) const {
    return {absl::StrCat(name, "/", suffix), origin.empty() ? name : origin, device};
  }
};

// Appends nodes to a graph, and records what they ask of the placer.
class GraphBuilder {
 public:
  GraphBuilder(const OpTable& ops, Graph& graph) : ops_(ops), graph_(graph) {
    requests_.first_node = graph.size();
  }

  const OpTable& ops() const { return ops_; }
  Graph& graph() { return graph_; }
  PlacementRequests& requests() { return requests_; }

  // The device `text`, with the fields that it leaves open taken from `defaults`, which may be
  // null.
  const DeviceName* Device(std::string_view text, const DeviceName* defaults);

  // Adds a node that takes its name and device from the site.
  int Add(const Site& site, NodeInfo info);
  // The same for a table op. An attr "T" that is not given is the first input's dtype.
  int Emit(const Site& site, std::string_view op, std::vector<Endpoint> inputs,
           std::vector<int> controls = {}, Attrs attrs = {});
  int EmitConstant(const Site& site, Tensor value, std::vector<int> controls = {});

 private:
  const OpTable& ops_;
  Graph& graph_;
  PlacementRequests requests_;
};

}  // namespace headrace
