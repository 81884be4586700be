#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/graph/importer.h"
#include "server/graph/placer.h"

namespace headrace {

// What a step is given and what it must produce, by the client's names.
struct StepSignature {
  std::vector<std::string> feeds;
  std::vector<std::string> fetches;
  std::vector<std::string> targets;
  // Consumers of the second tensor read the first instead.
  std::vector<std::pair<std::string, std::string>> connections;
  // Nodes whose outputs are to be reported, if the step runs them.
  std::vector<std::string> watched;
  bool watches_all = false;
};

// Attrs of a watched node of a pruned graph: the node and the output that its output 0 is to the
// client. They differ from its own for a feed, and for a result of an inlined call.
inline constexpr std::string_view kWatchNameAttr = "_watch_name";
inline constexpr std::string_view kWatchOutputAttr = "_watch_output";

// Everything that a session's client has sent, expanded and placed. It only grows, and a node never
// changes, so plans stay valid across extensions. Const methods may run at the same time.
class SessionGraph {
 public:
  struct Options {
    bool soft_placement = false;
    // Report a node that cannot be placed only when a step needs it.
    bool defer_placement_errors = false;
  };

  SessionGraph(const OpTable& ops, Options options)
      : ops_(ops), options_(options), library_(std::make_shared<const Library>()) {}

  // Takes time in proportion to the new nodes. If it throws, nothing has changed.
  void Extend(const pb::GraphDef& graph_def, DeviceCatalog& catalog);

  // The nodes that the step needs. Feed i becomes an _Arg and fetch i a _Retval with index i.
  Graph Prune(const StepSignature& signature) const;

  const Graph& graph() const { return graph_; }
  std::shared_ptr<const Library> library() const { return library_; }

 private:
  class Pruner;

  const OpTable& ops_;
  const Options options_;
  std::shared_ptr<const Library> library_;
  Graph graph_;
  SymbolTable symbols_;
  absl::flat_hash_map<int, absl::Status> placement_errors_;
};

}  // namespace headrace
