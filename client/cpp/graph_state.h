// What is behind the handles of graph.h. Failures are thrown.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "absl/strings/cord.h"
#include "client/cpp/graph.h"
#include "client/cpp/op_catalog.h"
#include "client/cpp/shape_rules.h"

namespace headrace::client {

struct NodeData {
  uint64_t graph = 0;   // The id of its graph.
  size_t fragment = 0;  // Which of the graph's fragments holds it.
  std::string name;
  std::string op;
  std::string device;
  Attrs attrs;
  std::vector<std::string> inputs;
  std::vector<StaticValue> outputs;
  bool opaque = false;  // The op is unknown, and so is the number of outputs.

  // Throws if there is no such output.
  const StaticValue& output(int index) const;
};

// A node's name and an output's index, which is kControl for "^node".
struct TensorName {
  static constexpr int kControl = -1;
  static TensorName Parse(std::string_view text);

  std::string_view node;
  int index = 0;
};

class GraphState {
 public:
  struct Function {
    OpEntry entry;
    size_t body_hash = 0;
  };

  GraphState();

  uint64_t id() const { return id_; }

  // All that follows needs the lock.
  [[nodiscard]] std::unique_lock<std::mutex> Lock() const { return std::unique_lock(mutex_); }

  const NodeData* TryFind(std::string_view name) const;
  Node Find(std::string_view name) const;
  // An op or an imported function, or null. It lives as long as the graph.
  const OpEntry* TryFindOp(std::string_view name) const;
  // `stem`, or else "stem_1" and so on. It never gives one name twice.
  std::string UniqueName(const std::string& stem);
  // Adds nodes with free names. `fragment` is a serialized GraphDef of them.
  void Append(std::vector<NodeData> nodes, absl::Cord fragment);

  const std::vector<Node>& nodes() const { return nodes_; }
  size_t num_fragments() const { return fragments_.size(); }
  // The fragments from `first` on, as one GraphDef without versions.
  absl::Cord Serialize(size_t first) const;

  std::map<std::string, Function, std::less<>> functions;
  int producer = 2129;  // The GraphDef version of TensorFlow 2.19, or that of an older import.

 private:
  const uint64_t id_;
  mutable std::mutex mutex_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string_view, size_t> positions_;  // The keys point into the nodes.
  std::unordered_map<std::string, int> name_counts_;
  std::vector<absl::Cord> fragments_;
};

// The library's way into the private parts of its public classes.
struct Internals {
  static Node MakeNode(NodeData data) {
    return Node(std::make_shared<const NodeData>(std::move(data)));
  }
  static const NodeData& Data(const Node& node) { return *node.data_; }

  static const std::shared_ptr<GraphState>& GraphOf(const Scope& scope) { return scope.graph_; }
  static const absl::Status& Status(const Scope& scope) { return scope.status_; }
  static const std::string& Name(const Scope& scope) { return scope.name_; }
  static const std::string& Device(const Scope& scope) { return scope.device_; }
  static const std::vector<std::string>& ControlInputs(const Scope& scope) {
    return scope.control_inputs_;
  }

  static const absl::StatusOr<Output>& OutputOf(const Input& input) { return input.output_; }
  static const Tensor& Value(const Input& input) { return input.value_; }
  static bool Adapts(const Input& input) { return input.adapts_; }

  // The node, which must be of `graph`, and an index that is not checked. Takes the graph's lock.
  static std::pair<Node, int> Resolve(const Reference& reference, const GraphState& graph);
};

// `outer` with the parts that `inner` gives replaced.
std::string MergeDevices(std::string_view outer, std::string_view inner);

}  // namespace headrace::client
