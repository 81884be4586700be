#include "server/graph/frames.h"

#include <map>

namespace headrace {
namespace {

constexpr int kMaxLoopDepth = 256;

int FirstSource(const Graph& graph, const Node& node) {
  for (const Endpoint input : node.inputs) {
    if (node.role != Role::kMerge || graph[input.node].role != Role::kNextIteration) {
      return input.node;
    }
  }
  return node.controls.empty() ? -1 : node.controls[0];
}

void CheckNode(const Graph& graph, const Frames& result, int index) {
  const Node& node = graph[index];
  const int frame = result.input_frame[index];
  const auto check_source = [&](int source) {
    if (result.output_frame[source] == frame) return;
    FailAt(*node.info, Code::kInvalidArgument, "The node '", node.name(),
           "' has inputs from different frames: '", graph[source].name(), "' is in '",
           result.frames[result.output_frame[source]].name, "', and another in '",
           result.frames[frame].name, "'");
  };
  for (const Endpoint input : node.inputs) check_source(input.node);
  for (const int control : node.controls) check_source(control);
  if (node.role == Role::kRetval && frame != 0) {
    Fail(Code::kInvalidArgument, "'", node.info->attr<std::string>("_name"),
         "' cannot be fetched, because it is inside the loop '", result.frames[frame].name, "'");
  }
}

}  // namespace

Frames FindFrames(const Graph& graph) {
  Frames result{.frames = {{}},
                .input_frame = std::vector<int>(graph.size()),
                .output_frame = std::vector<int>(graph.size())};
  std::map<std::pair<int, std::string_view>, int> children;
  for (const int index : TopologicalOrder(graph)) {
    const Node& node = graph[index];
    const int source = FirstSource(graph, node);
    const int frame = source < 0 ? 0 : result.output_frame[source];
    result.input_frame[index] = result.output_frame[index] = frame;
    if (frame == 0 && (node.role == Role::kExit || node.role == Role::kNextIteration)) {
      FailAt(*node.info, Code::kInvalidArgument, "The ", node.op(), " node '", node.name(),
             "' is not inside a loop");
    }
    if (node.role == Role::kExit) result.output_frame[index] = result.frames[frame].parent;
    if (node.role != Role::kEnter) continue;

    const std::string& name = node.info->attr<std::string>("frame_name");
    const auto [child, is_new] = children.try_emplace({frame, name}, result.frames.size());
    result.output_frame[index] = child->second;
    if (!is_new) continue;
    const int depth = result.frames[frame].depth + 1;
    const int64_t window = node.info->attr<int64_t>("parallel_iterations");
    if (depth > kMaxLoopDepth || window < 1) {
      FailAt(*node.info, Code::kInvalidArgument, "The loop '", name, "' ",
             window < 1 ? "needs a positive parallel_iterations" : "is nested too deeply");
    }
    result.frames.push_back({frame, depth, name, window});
  }
  for (int i = 0; i < graph.size(); ++i) CheckNode(graph, result, i);
  return result;
}

}  // namespace headrace
