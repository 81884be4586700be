// Builds graphs. Everything here is thread-safe, and cheap to copy.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "kernels/core/attrs.h"
#include "kernels/core/tensor.h"

namespace headrace::client {

class GraphState;
class Output;
struct Internals;
struct NodeData;

// A node of a graph. It never changes.
class Node {
 public:
  const std::string& name() const;
  const std::string& op() const;
  const std::string& device() const;
  // With those that were inferred, and the defaults.
  const Attrs& attrs() const;
  // As in a GraphDef: "node", "node:1" or, for a control input, "^node".
  const std::vector<std::string>& inputs() const;

  // An imported node whose op Headrace lacks has no known outputs. It still gives any output that
  // is asked for, with DType::kInvalid.
  int num_outputs() const;
  absl::StatusOr<Output> output(int index) const;

  bool operator==(const Node&) const = default;

 private:
  friend Internals;
  explicit Node(std::shared_ptr<const NodeData> data) : data_(std::move(data)) {}

  std::shared_ptr<const NodeData> data_;
};

// One of the tensors that a node computes.
class Output {
 public:
  const Node& node() const { return node_; }
  int index() const { return index_; }
  std::string name() const;  // "node:0"
  DType dtype() const;
  // What is known before the graph runs.
  const PartialShape& shape() const;

  bool operator==(const Output&) const = default;

 private:
  friend Node;
  Output(Node node, int index) : node_(std::move(node)), index_(index) {}

  Node node_;
  int index_;
};

// Picks a node or an output of a graph, by handle or by name. A node stands for its output 0 and an
// output for its node. An error is kept, and reported by whatever uses the reference.
class Reference {
 public:
  Reference(Node node) : node_(std::move(node)) {}
  Reference(const Output& output) : node_(output.node()), index_(output.index()) {}
  Reference(absl::StatusOr<Node> node) : node_(std::move(node)) {}
  Reference(const absl::StatusOr<Output>& output);
  Reference(std::string name) : name_(std::move(name)), by_name_(true) {}
  Reference(std::string_view name) : Reference(std::string(name)) {}
  Reference(const char* name) : Reference(std::string(name)) {}

 private:
  friend Internals;

  absl::StatusOr<Node> node_;
  int index_ = 0;
  std::string name_;
  bool by_name_ = false;
};

// A tensor that an op takes: an output, or a value, for which a Const node is added. Plain numbers
// take the dtype that the op expects, or else int32 or float. An error is passed on by the op, so
// calls can be nested and checked once.
class Input {
 public:
  Input(Output output) : output_(std::move(output)) {}
  Input(absl::StatusOr<Output> output) : output_(std::move(output)) {}
  Input(Tensor value);
  Input(const absl::StatusOr<Tensor>& value);
  template <std::integral T>
  Input(T number) : Input(Tensor::Scalar<Widest<T>>(number), !std::same_as<T, bool>) {}
  template <std::floating_point T>
  Input(T number) : Input(Tensor::Scalar<double>(number), true) {}
  Input(const std::vector<int64_t>& numbers) : Input(Tensor::Vector(numbers), true) {}
  Input(std::initializer_list<int64_t> numbers) : Input(std::vector<int64_t>(numbers)) {}

 private:
  friend Internals;
  template <typename T>
  using Widest = std::conditional_t<std::same_as<T, bool>, bool,
                                    std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>;
  Input(Tensor value, bool adapts);

  absl::StatusOr<Output> output_;
  Tensor value_;  // If valid, it is the input.
  bool adapts_ = false;
};

// What is given for one argument in an op's signature: one input, or a list of them.
class Argument {
 public:
  template <std::convertible_to<Input> T>
  Argument(T input) : inputs_(1, Input(std::move(input))) {}
  Argument(std::initializer_list<Input> inputs) : inputs_(inputs) {}
  Argument(std::vector<Input> inputs) : inputs_(std::move(inputs)) {}
  Argument(const std::vector<Output>& outputs) : inputs_(outputs.begin(), outputs.end()) {}

  const std::vector<Input>& inputs() const { return inputs_; }

 private:
  std::vector<Input> inputs_;
};

// Adds nodes to a graph, with a name prefix, a device and control inputs. A mistake in making a
// scope is reported by whatever adds a node through it.
class Scope {
 public:
  // Names start with "name/".
  Scope Sub(std::string_view name) const;
  // The node gets this name, which must be free, instead of one made from its op's.
  Scope Named(std::string_view name) const;
  // The parts of "/job:a/replica:0/task:1/device:CPU:0" that are given replace the scope's.
  Scope OnDevice(std::string_view device) const;
  // Nodes run after these too.
  Scope After(const std::vector<Reference>& nodes) const;

  const std::string& prefix() const { return prefix_; }

  // Adds a node of an op that `headrace ops` lists, or of an imported function. Attrs that follow
  // from the inputs may be left out. A failure leaves the graph as it was. The graph shares the
  // elements of tensors, which must not change afterwards.
  absl::StatusOr<Node> AddNode(std::string_view op, const std::vector<Argument>& arguments = {},
                               Attrs attrs = {}) const;

  // Adds all the nodes and functions of a binary GraphDef, or none. Unknown ops and shapes that do
  // not fit are accepted, since they fail only the steps that need them.
  absl::Status Import(std::string_view graph_def) const;

 private:
  friend class Graph;
  friend Internals;
  Scope();

  std::shared_ptr<GraphState> graph_;
  absl::Status status_;
  std::string prefix_;
  std::string name_;
  std::string device_;
  std::vector<std::string> control_inputs_;
};

// A graph, and its outermost scope. It only grows, and its copies are the same graph.
class Graph : public Scope {
 public:
  Graph() = default;

  // NOT_FOUND, with the nearest names, if there is none.
  absl::StatusOr<Node> FindNode(std::string_view name) const;
  absl::StatusOr<Output> FindOutput(std::string_view name) const;  // "node" or "node:1"

  std::vector<Node> nodes() const;  // In the order in which they were added.
  absl::StatusOr<std::string> ToGraphDef() const;
};

}  // namespace headrace::client
