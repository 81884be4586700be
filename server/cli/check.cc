#include <iostream>
#include <map>

#include "absl/strings/escaping.h"
#include "kernels/builtin_ops.h"
#include "kernels/core/op_table.h"
#include "kernels/wire/attr_codec.h"
#include "server/cli/commands.h"
#include "server/cli/model_file.h"
#include "server/graph/library.h"

namespace headrace {
namespace {

struct Gap {
  int count = 0;
  std::string example;
};

// What stands in the way of running the node, or "".
std::string Obstacle(const OpTable& ops, const Library& library, const pb::NodeDef& def) {
  if (library.Find(def.op()) != nullptr) return "";
  const OpDef* op = ops.Find(def.op());
  if (op == nullptr) return absl::CEscape(def.op());
  if (def.op().find("PyFunc") != std::string::npos)
    return def.op() + " (it needs the client's Python interpreter)";
  if (op->kernels.empty()) return "";  // The importer or the executor carries it out.
  Attrs types;  // Only these choose a kernel. One that a function leaves open cannot be judged.
  for (const AttrDef& attr : op->signature.attrs) {
    if (attr.kind != "type" || attr.is_list) continue;
    const auto given = def.attr().find(attr.name);
    if (given == def.attr().end() ? !attr.default_value : !given->second.has_type()) return "";
    types.Set(attr.name,
              given == def.attr().end() ? *attr.default_value : DecodeAttr(given->second));
  }
  return HasKernel({.op = op, .attrs = types}, CpuDevice::kType)
             ? ""
             : def.op() + " with " + types.ToString();
}

}  // namespace

int CheckModel(const std::string& path) {
  OpTable ops;
  DefineBuiltinOps(ops);
  std::map<std::string, Gap> gaps;
  int num_nodes = 0;
  const ModelFile file = ReadModelFile(path);
  for (const pb::MetaGraphDef& meta : file.graphs) {
    const pb::GraphDef& graph = meta.graph_def();
    Library library;
    library.Add(graph.library());
    const auto check = [&](const pb::NodeDef& def) {
      ++num_nodes;
      const std::string obstacle = Obstacle(ops, library, def);
      if (!obstacle.empty() && gaps[obstacle].count++ == 0) gaps[obstacle].example = def.name();
    };
    std::ranges::for_each(graph.node(), check);
    for (const pb::FunctionDef& function : graph.library().function())
      std::ranges::for_each(function.node_def(), check);
  }
  if (gaps.empty()) {
    std::cout << "Headrace has the ops of all " << num_nodes << " nodes.\n";
    return EXIT_SUCCESS;
  }
  std::cout << "Headrace lacks:\n";
  for (const auto& [obstacle, gap] : gaps) {
    std::cout << "  " << obstacle << ": '" << absl::CEscape(gap.example) << "'"
              << (gap.count > 1 ? absl::StrCat(" and ", gap.count - 1, " more") : "") << "\n";
  }
  std::cout << "Steps that need none of these nodes will still run.\n";
  return EXIT_FAILURE;
}

}  // namespace headrace
