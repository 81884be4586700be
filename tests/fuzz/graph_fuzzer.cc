// A GraphDef, taken through all that a master does to one: import in two extensions, placement,
// pruning, optimization and partitioning.
#include "server/graph/export.h"
#include "server/graph/frames.h"
#include "server/graph/function_graph.h"
#include "server/graph/optimize.h"
#include "server/graph/partition.h"
#include "server/graph/session_graph.h"
#include "server/testing/random_program.h"
#include "tests/fuzz/proto_mutator.h"

namespace headrace {
namespace {

// Feeds the placeholders and fetches the last node.
StepSignature StepOf(const pb::GraphDef& graph) {
  StepSignature step;
  for (const pb::NodeDef& node : graph.node()) {
    if (node.op() == "Placeholder") step.feeds.push_back(node.name());
  }
  (graph.node_size() % 4 == 0 ? step.targets : step.fetches)
      .push_back(graph.node().rbegin()->name());
  return step;
}

void Run(std::string_view input) {
  static auto* const device = new CpuDevice(*new ThreadPool(1), *new BlockingPool);
  const Context host = {.device = device, .cancellation = std::make_shared<CancellationToken>()};
  pb::GraphDef first, second;
  if (!first.ParseFromString(input) || first.node().empty()) return;
  const StepSignature step = StepOf(first);
  second.mutable_node()->AddAllocated(first.mutable_node()->ReleaseLast());

  FakeCatalog catalog(2);
  SessionGraph session(TestOps(), {.soft_placement = input.size() % 2 == 0,
                                   .defer_placement_errors = input.size() % 3 == 0});
  session.Extend(first, catalog);
  for (const pb::FunctionDef& function : first.library().function()) {
    Catch([&] {
      BuildFunctionGraph(TestOps(), *session.library(), {function.signature().name(), {}});
    }).IgnoreError();
  }
  session.Extend(second, catalog);
  Graph graph = session.Prune(step);
  Optimize(graph, TestOps(), host, {});
  for (const Partition& partition : SplitByDevice(std::move(graph), TestOps())) {
    pb::GraphDef exported;
    ExportGraphDef(partition.graph, exported);
    FindFrames(partition.graph);
  }
}

// A layer that the optimizer fuses, and its gradient.
void AddLayer(TestGraph& graph) {
  const Out x = graph.Placeholder(DType::kFloat);
  const FuncRef layer = graph.Function({x}, [&](const Outs& args) {
    const Out weights = graph.Const(Tensor::Zeros(DType::kFloat, {2, 2}));
    const Out bias = graph.Const(Tensor::Zeros(DType::kFloat, {2}));
    const Out sum = graph.Op("BiasAdd", {graph.Op("MatMul", {args[0], weights}), bias});
    return Outs{graph.Op("Tanh", {graph.Op("Mul", {graph.Op("Relu", {sum}), args[0]})})};
  });
  const Out y = graph.Call(layer, {x}, {DType::kFloat})[0];
  graph.Op("SymbolicGradient", {x, y},
           {{"f", layer}, {"Tin", DTypesOf({x, y})}, {"Tout", DTypesOf({x})}});
}

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (int i = 0; i < 40; ++i) {
    std::mt19937 random(i);
    TestGraph graph;
    graph.PlaceWith([&] { return random() % 2 ? "" : absl::StrCat("/task:", random() % 2); });
    if (i < 2) {
      AddLayer(graph);
    } else {
      const Out result = RandomProgram(random, 1, 1 + i % 2).Emit(graph, {graph.Placeholder()});
      graph.Op("Identity", {result});
    }
    seeds.push_back(graph.Take().SerializeAsString());
  }
  return seeds;
}

}  // namespace

FuzzTarget Target() { return {Run, Seeds, MutateSerialized<pb::GraphDef>}; }

}  // namespace headrace
