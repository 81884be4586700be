#include "server/graph/session_graph.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "kernels/core/op_table.h"
#include "protos/graph.pb.h"
#include "server/graph/stock_ops.h"

namespace headrace {
namespace {

void CheckVersions(const pb::VersionDef& versions) {
  Require(versions.min_consumer() <= kGraphVersion &&
              std::ranges::count(versions.bad_consumers(), kGraphVersion) == 0,
          "The graph's versions (min_consumer ", versions.min_consumer(),
          ") rule out this server, which reads GraphDef version ", kGraphVersion);
}

}  // namespace

void SessionGraph::Extend(const pb::GraphDef& graph_def, DeviceCatalog& catalog) {
  CheckVersions(graph_def.versions());
  std::shared_ptr<const Library> library = library_;
  if (graph_def.library().function_size() + graph_def.library().gradient_size() > 0) {
    auto extended = std::make_shared<Library>(*library_);
    extended->Add(graph_def.library());
    library = std::move(extended);
  }

  const int first = graph_.size();
  absl::Cleanup undo = [&] {
    graph_.nodes.erase(graph_.nodes.begin() + first, graph_.nodes.end());
    for (const pb::NodeDef& def : graph_def.node()) {
      const auto it = symbols_.find(def.name());
      if (it != symbols_.end() && it->second.node >= first) symbols_.erase(it);
    }
    absl::erase_if(placement_errors_, [&](const auto& entry) { return entry.first >= first; });
  };
  GraphBuilder builder(ops_, graph_);
  Importer(*library, builder).Import(graph_def, symbols_);
  Place(graph_, builder.requests(), catalog,
        {.soft = options_.soft_placement,
         .deferred_errors = options_.defer_placement_errors ? &placement_errors_ : nullptr});
  AdoptStockOps(graph_, first, catalog);
  std::move(undo).Cancel();
  for (const pb::NodeDef& def : graph_def.node()) {
    Symbol& symbol = symbols_.at(def.name());
    const NodeInfoPtr& info = graph_[symbol.node].info;
    if (symbol.signature == nullptr && info->op != nullptr) {
      symbol = {info, &info->op->signature, symbol.node};
    }
  }
  library_ = std::move(library);
}

}  // namespace headrace
