#include "client/cpp/import.h"

#include "absl/strings/strip.h"
#include "client/cpp/graph_codec.h"
#include "client/cpp/graph_state.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "kernels/wire/attr_codec.h"
#include "kernels/wire/raw_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/graph.pb.h"

namespace headrace::client {
namespace {

// The attr in which a node may state the shapes of its outputs.
constexpr char kOutputShapes[] = "_output_shapes";
// Up to this version, a placeholder's scalar shape meant any shape.
constexpr int kLastProducerWithoutScalars = 21;

size_t HashOf(const pb::FunctionDef& function) {
  std::string bytes;
  google::protobuf::io::StringOutputStream stream(&bytes);
  google::protobuf::io::CodedOutputStream out(&stream);
  out.SetSerializationDeterministic(true);
  function.SerializeToCodedStream(&out);
  out.Trim();
  return std::hash<std::string>()(bytes);
}

// Gives the node the scope's prefix, device and control inputs.
void MoveIntoScope(const Scope& scope, pb::NodeDef& def) {
  const std::string& prefix = scope.prefix();
  def.mutable_name()->insert(0, prefix);
  for (std::string& input : *def.mutable_input()) input.insert(input.starts_with('^'), prefix);
  auto& attrs = *def.mutable_attr();
  if (const auto group = attrs.find("_class"); group != attrs.end()) {
    constexpr std::string_view kMark = "loc:@";
    for (std::string& member : *group->second.mutable_list()->mutable_s()) {
      if (member.starts_with(kMark)) member.insert(kMark.size(), prefix);
    }
  }
  // Two copies of a loop must not share a frame.
  if (const auto frame = attrs.find("frame_name"); frame != attrs.end() && frame->second.has_s()) {
    frame->second.mutable_s()->insert(0, prefix);
  }
  if (!Internals::Device(scope).empty()) {
    def.set_device(MergeDevices(Internals::Device(scope), def.device()));
  }
  if (def.input().empty()) {
    for (const std::string& input : Internals::ControlInputs(scope)) def.add_input(input);
  }
}

// Checks everything before it changes the graph, whose lock the caller holds.
class Importer {
 public:
  Importer(const Scope& scope, pb::GraphDef& def)
      : scope_(scope), graph_(*Internals::GraphOf(scope)), def_(def), nodes_(def.node_size()) {}

  void Run() {
    absl::Cord fragment;
    DeclareFunctions(fragment);
    for (int i = 0; i < def_.node_size(); ++i) {
      Blaming(i, [&] { Declare(*def_.mutable_node(i), nodes_[i], fragment); });
    }
    for (const int i : InputsFirst()) Blaming(i, [&] { Connect(def_.node(i), nodes_[i]); });
    graph_.functions.merge(functions_);
    graph_.producer = std::min(graph_.producer, def_.versions().producer());
    graph_.Append(std::move(nodes_), std::move(fragment));
  }

 private:
  void Blaming(int node, absl::FunctionRef<void()> body) const {
    const absl::Status status = Catch(body);
    if (status.ok()) return;
    Fail(status.code() == Code::kNotFound ? Code::kInvalidArgument : status.code(),
         "Cannot import the node '", def_.node(node).name(), "': ", status.message());
  }

  void DeclareFunctions(absl::Cord& fragment) {
    pb::FunctionDefLibrary added;
    added.mutable_gradient()->Swap(def_.mutable_library()->mutable_gradient());
    for (pb::FunctionDef& function : *def_.mutable_library()->mutable_function()) {
      const std::string name = function.signature().name();
      const size_t hash = HashOf(function);
      if (const auto it = graph_.functions.find(name); it != graph_.functions.end()) {
        if (it->second.body_hash == hash) continue;
        Fail(Code::kAlreadyExists, "The graph already has another function '", name, "'");
      }
      functions_[name].entry.signature = DecodeSignature(function.signature());
      functions_[name].body_hash = hash;
      *added.add_function() = std::move(function);
    }
    AppendField(pb::GraphDef::kLibraryFieldNumber, added.SerializeAsCord(), fragment);
  }

  const OpEntry* FindOp(const std::string& name) const {
    const auto it = functions_.find(name);
    return it != functions_.end() ? &it->second.entry : graph_.TryFindOp(name);
  }

  // All that does not depend on other nodes.
  void Declare(pb::NodeDef& def, NodeData& node, absl::Cord& fragment) {
    Require(!def.name().empty(), "It has no name");
    MoveIntoScope(scope_, def);
    node.name = def.name();
    node.op = def.op();
    node.device = def.device();
    node.inputs.assign(def.input().begin(), def.input().end());
    node.attrs = DecodeAttrs(def);
    if (graph_.TryFind(node.name) != nullptr ||
        !positions_.emplace(node.name, positions_.size()).second) {
      Fail(Code::kAlreadyExists, "The name is taken");
    }
    AppendNode(def, node.attrs, fragment);
    const OpEntry* op = FindOp(node.op);
    node.opaque = op == nullptr;
    if (node.opaque) return;
    CompleteAttrs(op->signature, node.attrs);
    for (const EdgeType type : ExpandArgs(op->signature.outputs, node.attrs)) {
      node.outputs.push_back({.type = type});
    }
  }

  // Each node after its inputs, except along the edge that closes a loop.
  std::vector<int> InputsFirst() const {
    std::vector<int> order;
    std::vector<bool> seen(nodes_.size());
    std::vector<std::pair<int, size_t>> path;  // A node, and the next of its inputs to visit.
    const auto visit = [&](int node) {
      if (!seen[node]) path.emplace_back(node, 0);
      seen[node] = true;
    };
    for (int root = 0; root < std::ssize(nodes_); ++root) {
      for (visit(root); !path.empty();) {
        const int node = path.back().first;
        const size_t next = path.back().second++;
        if (next == nodes_[node].inputs.size()) {
          order.push_back(node);
          path.pop_back();
          continue;
        }
        const auto source = positions_.find(TensorName::Parse(nodes_[node].inputs[next]).node);
        if (source != positions_.end()) visit(source->second);
      }
    }
    return order;
  }

  std::vector<StaticValue> InputsOf(const NodeData& node) const {
    std::vector<StaticValue> values;
    for (const std::string& input : node.inputs) {
      const TensorName name = TensorName::Parse(input);
      const auto position = positions_.find(name.node);
      const NodeData* source =
          position != positions_.end() ? &nodes_[position->second] : graph_.TryFind(name.node);
      Require(source != nullptr, "Its input '", input, "' is not in the graph");
      if (name.index != TensorName::kControl) values.push_back(source->output(name.index));
    }
    return values;
  }

  void Connect(const pb::NodeDef& def, NodeData& node) const {
    const std::vector<StaticValue> inputs = InputsOf(node);
    if (node.opaque) return;
    const OpEntry& op = *FindOp(node.op);
    const std::vector<EdgeType> wanted = ExpandArgs(op.signature.inputs, node.attrs);
    Require(inputs.size() == wanted.size(), "It has ", inputs.size(), " inputs, but ", node.op,
            " takes ", wanted.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
      const DType given = inputs[i].type.dtype;
      Require(given == wanted[i].dtype || given == DType::kInvalid, "Its input '", node.inputs[i],
              "' must be ", wanted[i].dtype, " but is ", given);
    }
    std::vector<StaticValue> outputs = node.outputs;
    if (Catch([&] { ApplyShapeRule(op, node.attrs, inputs, outputs); }).ok()) {
      node.outputs = std::move(outputs);
    }
    if (node.op == "Placeholder" && node.outputs[0].shape.rank() == 0 &&
        def_.versions().producer() <= kLastProducerWithoutScalars) {
      node.outputs[0].shape = {};
    }
    if (!def.attr().contains(kOutputShapes)) return;
    const auto& declared = def.attr().at(kOutputShapes).list().shape();
    for (int i = 0; i < std::min<int>(declared.size(), node.outputs.size()); ++i) {
      const PartialShape shape = DecodeShape(declared[i]);
      PartialShape& known = node.outputs[i].shape;
      if (known.IsCompatibleWith(shape)) known = known.MergeWith(shape);
    }
  }

  const Scope& scope_;
  GraphState& graph_;
  pb::GraphDef& def_;
  std::vector<NodeData> nodes_;
  std::unordered_map<std::string_view, int> positions_;
  std::map<std::string, GraphState::Function, std::less<>> functions_;
};

}  // namespace

void ImportGraph(const Scope& scope, pb::GraphDef graph_def) {
  ThrowIfError(Internals::Status(scope));
  const auto lock = Internals::GraphOf(scope)->Lock();
  Importer(scope, graph_def).Run();
}

absl::Status Scope::Import(std::string_view graph_def) const {
  return Catch([&] {
    pb::GraphDef parsed;
    Require(parsed.ParseFromString(graph_def), "The bytes are not a binary GraphDef");
    ImportGraph(*this, std::move(parsed));
  });
}

}  // namespace headrace::client
