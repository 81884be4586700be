// The subcommands that describe a model or a cluster.
#include <algorithm>
#include <iostream>

#include "absl/strings/escaping.h"
#include "client/cpp/guard.h"
#include "client/cpp/session.h"
#include "server/cli/commands.h"
#include "server/cli/model.h"
#include "server/cli/table.h"

namespace headrace {
namespace {

std::string TypeName(DType dtype) {
  return std::string(dtype == DType::kInvalid ? "?" : Name(dtype));
}

Row RowOf(const client::Output& output) {
  return {output.index() == 0 ? output.node().name() : output.name(), TypeName(output.dtype()),
          output.shape().ToString(), output.node().op()};
}

void PrintSignature(const std::string& name, const Model::Signature& signature) {
  std::vector<Row> rows;
  const auto add = [&](const char* role, const Model::Ports& ports) {
    for (const auto& [key, port] : ports) {
      rows.push_back({role, key, TypeName(port.dtype), port.shape.ToString(), port.tensor});
    }
  };
  add("input", signature.inputs);
  add("output", signature.outputs);
  PrintSection("Signature " + name, std::move(rows));
}

void PrintEnds(const client::Graph& graph) {
  std::vector<Row> inputs, outputs;
  for (const client::Node& node : graph.nodes()) {
    if (node.op().starts_with("Placeholder")) {
      inputs.push_back(RowOf(client::ValueOrThrow(node.output(0))));
    }
  }
  for (const client::Output& output : UnreadOutputs(graph)) outputs.push_back(RowOf(output));
  PrintSection("Inputs", std::move(inputs));
  PrintSection("Outputs that no node reads", std::move(outputs));
}

}  // namespace

int InspectModel(const std::string& path, const std::vector<std::string>& tags) {
  const Model model = LoadModel(path, tags, /*clear_devices=*/false);
  std::multimap<int, std::string, std::greater<>> by_count;
  int num_nodes = 0;
  for (const auto& [op, count] : model.op_counts) {
    by_count.emplace(count, op);
    num_nodes += count;
  }
  std::cout << absl::Utf8SafeCEscape(model.description) << ": " << num_nodes << " nodes, "
            << model.num_functions << " functions\n";
  for (const auto& [name, signature] : model.signatures) PrintSignature(name, signature);
  if (model.signatures.empty()) PrintEnds(model.graph);
  std::vector<Row> ops;
  ops.reserve(by_count.size());
  for (const auto& [count, op] : by_count) ops.push_back({op, absl::StrCat(count)});
  PrintSection("Ops", std::move(ops));
  return std::cout.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}

int ListDevices(const ServerFlags& server) {
  // Longer than a master waits for a task, so that its own account of a missing one arrives.
  const client::SessionOptions options = {.timeout = absl::Seconds(45),
                                          .credentials = server.credentials};
  const client::Session session =
      client::ValueOrThrow(client::Session::Connect(server.target, client::Graph(), options));
  std::vector<Row> rows;
  for (const client::DeviceDescription& device : client::ValueOrThrow(session.ListDevices())) {
    rows.push_back({device.name, device.type, absl::StrCat(device.memory_bytes >> 20, " MiB")});
  }
  PrintTable(std::move(rows), "");
  return std::cout.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace headrace
