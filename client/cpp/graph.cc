#include "client/cpp/graph.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "client/cpp/graph_codec.h"
#include "client/cpp/graph_state.h"
#include "client/cpp/guard.h"

namespace headrace::client {
namespace {

absl::Status CheckName(std::string_view name, bool starts_name) {
  const auto is_allowed = [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("_.-/>").find(c) != std::string_view::npos;
  };
  if (!name.empty() && std::ranges::all_of(name, is_allowed) &&
      (!starts_name || absl::ascii_isalnum(name[0]) || name[0] == '.')) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", name,
                   "' is not a valid name: use letters, digits and '.', and after the first "
                   "character also '_', '-', '/' and '>'"));
}

}  // namespace

const std::string& Node::name() const { return data_->name; }
const std::string& Node::op() const { return data_->op; }
const std::string& Node::device() const { return data_->device; }
const Attrs& Node::attrs() const { return data_->attrs; }
const std::vector<std::string>& Node::inputs() const { return data_->inputs; }
int Node::num_outputs() const { return static_cast<int>(data_->outputs.size()); }

absl::StatusOr<Output> Node::output(int index) const {
  return Guard([&] {
    data_->output(index);
    return Output(*this, index);
  });
}

std::string Output::name() const { return absl::StrCat(node_.name(), ":", index_); }
DType Output::dtype() const { return Internals::Data(node_).output(index_).type.dtype; }
const PartialShape& Output::shape() const { return Internals::Data(node_).output(index_).shape; }

Reference::Reference(const absl::StatusOr<Output>& output) {
  if (output.ok()) {
    *this = Reference(*output);
  } else {
    node_ = output.status();
  }
}

Input::Input(Tensor value) : Input(std::move(value), false) {}

Input::Input(const absl::StatusOr<Tensor>& value) : Input(value.value_or(Tensor())) {
  if (!value.ok()) output_ = value.status();
}

Input::Input(Tensor value, bool adapts) : value_(std::move(value)), adapts_(adapts) {
  if (!value_.valid()) output_ = absl::InvalidArgumentError("An input tensor has no value");
}

Scope::Scope() : graph_(std::make_shared<GraphState>()) {}

Scope Scope::Sub(std::string_view name) const {
  Scope scope = *this;
  scope.status_.Update(CheckName(name, prefix_.empty()));
  absl::StrAppend(&scope.prefix_, absl::StripSuffix(name, "/"), "/");
  scope.name_.clear();
  return scope;
}

Scope Scope::Named(std::string_view name) const {
  Scope scope = *this;
  scope.status_.Update(CheckName(name, prefix_.empty()));
  scope.name_ = name;
  return scope;
}

Scope Scope::OnDevice(std::string_view device) const {
  Scope scope = *this;
  scope.status_.Update(Catch([&] { scope.device_ = MergeDevices(device_, device); }));
  return scope;
}

Scope Scope::After(const std::vector<Reference>& nodes) const {
  Scope scope = *this;
  scope.status_.Update(Catch([&] {
    for (const Reference& node : nodes) {
      scope.control_inputs_.push_back("^" + Internals::Resolve(node, *graph_).first.name());
    }
  }));
  return scope;
}

absl::StatusOr<Node> Graph::FindNode(std::string_view name) const {
  return Guard([&] {
    const auto lock = graph_->Lock();
    return graph_->Find(name);
  });
}

absl::StatusOr<Output> Graph::FindOutput(std::string_view name) const {
  const TensorName parsed = TensorName::Parse(name);
  const absl::StatusOr<Node> node = FindNode(parsed.node);
  return node.ok() ? node->output(parsed.index) : node.status();
}

std::vector<Node> Graph::nodes() const {
  const auto lock = graph_->Lock();
  return graph_->nodes();
}

absl::StatusOr<std::string> Graph::ToGraphDef() const {
  return Guard([&] {
    const auto lock = graph_->Lock();
    return std::string(WithVersions(graph_->Serialize(0), graph_->producer));
  });
}

}  // namespace headrace::client
