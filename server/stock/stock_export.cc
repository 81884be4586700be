#include "server/stock/stock_export.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "kernels/core/op_table.h"
#include "kernels/eager/eager.h"
#include "kernels/wire/attr_codec.h"
#include "protos/graph.pb.h"
#include "server/stock/rendezvous_key.h"

namespace headrace {
namespace {

// Names that TensorFlow takes. It keeps a stateful kernel by its node's name for a whole session,
// so a client's nodes keep theirs, and those that a pass has made get new ones in each plan.
class Namer {
 public:
  explicit Namer(uint64_t plan) : plan_(plan) {}

  std::vector<std::string> NamesOf(const Graph& graph) {
    const auto is_invalid = [](char c) {
      return !absl::ascii_isalnum(c) && std::string_view("_.-/").find(c) == std::string_view::npos;
    };
    std::vector<std::string> names;
    for (const Node& node : graph.nodes) {
      std::string name = node.name();
      std::ranges::replace_if(name, is_invalid, '_');
      if (name.empty() || name[0] == '-' || name[0] == '/') name.insert(0, "n");
      if (node.id < 0) absl::StrAppend(&name, "/_", plan_, "_", used_.size());
      while (!used_.insert(name).second) absl::StrAppend(&name, "_", used_.size());
      names.push_back(std::move(name));
    }
    return names;
  }

 private:
  const uint64_t plan_;
  absl::flat_hash_set<std::string> used_;
};

// Leaves out the attrs that are hints to passes, which have all run.
void SetNode(pb::NodeDef& def, const std::string& name, std::string_view op,
             const DeviceInfo& device, const Attrs& attrs) {
  def.set_name(name);
  def.set_op(op);
  def.set_device(device.name);
  for (const auto& [key, value] : attrs.entries()) {
    if (!key.starts_with('_')) EncodeAttr(value, (*def.mutable_attr())[key]);
  }
}

// A _Recv for a feed or a _Send for a fetch. Returns its key.
std::string SetClientTransfer(pb::NodeDef& def, const std::string& name, const Node& node,
                              const DeviceInfo& device) {
  const bool is_feed = node.role == Role::kArg;
  const Attrs attrs = {{is_feed ? "tensor_type" : "T", node.info->attr<DType>("T")},
                       {"tensor_name", name},
                       {"send_device", device.name},
                       {"send_device_incarnation", static_cast<int64_t>(device.incarnation)},
                       {"recv_device", device.name},
                       {"client_terminated", true}};
  SetNode(def, name, is_feed ? "_Recv" : "_Send", device, attrs);
  return StockEdge::Of(attrs).Key();
}

int IndexOf(const Node& node) { return static_cast<int>(node.info->attr<int64_t>("index")); }

// In a function, an output goes by the name of its argument.
std::string OutputName(const NodeInfo& node, int output) {
  if (node.op_name == "_Arg" || node.op_name == kLookUpOp) return ":output:0";
  for (const ArgDef& arg : node.op->signature.outputs) {
    const ArgRange range = FindArg(node.op->signature.outputs, node.attrs, arg.name);
    if (output < range.begin + range.size) {
      return absl::StrCat(":", arg.name, ":", output - range.begin);
    }
  }
  Fail(Code::kInternal, "The node '", node.name, "' has no output ", output);
}

class ComponentWriter {
 public:
  ComponentWriter(const Partition& partition, pb::FunctionDef& out)
      : graph_(partition.graph),
        device_(*partition.device),
        names_(Namer(0).NamesOf(graph_)),
        out_(out) {
    layout_.outputs.resize(partition.fetches.size());
  }

  ComponentLayout Run() {
    std::vector<const Node*> kept(layout_.outputs.size());
    for (int i = 0; i < graph_.size(); ++i) {
      const Node& node = graph_[i];
      if (node.role == Role::kRetval) {
        kept[IndexOf(node)] = &graph_[node.inputs[0].node];
      } else if (node.role == Role::kArg) {
        AddArgument(i, {IndexOf(node), node.info->outputs[0].dtype});
      } else if (node.op() == kLookUpOp) {
        AddArgument(i, {FeedOf(node.inputs[0]), node.info->outputs[0].dtype, /*is_handle=*/true});
      } else if (node.op() != kKeepOp) {
        pb::NodeDef& def = *out_.add_node_def();
        SetNode(def, names_[i], node.op(), device_, node.info->attrs);
        for (const Endpoint input : node.inputs) def.add_input(NameOf(input));
        for (const int control : node.controls) def.add_input("^" + names_[control]);
      }
    }
    for (int i = 0; i < std::ssize(kept); ++i) AddResult(i, *kept[i]);
    return std::move(layout_);
  }

 private:
  std::string NameOf(Endpoint value) const {
    return names_[value.node] + OutputName(*graph_[value.node].info, value.output);
  }

  int FeedOf(Endpoint value) const {
    Require(graph_[value.node].role == Role::kArg, "Only the server itself may use remote handles");
    return IndexOf(graph_[value.node]);
  }

  static std::string Declare(pb::OpDef::ArgDef& arg, std::string name, DType dtype) {
    arg.set_name(name);
    arg.set_type(static_cast<pb::DataType>(dtype));
    return name;
  }

  // Behind an Identity, which other nodes can also wait for.
  void AddArgument(int node, ComponentLayout::Argument argument) {
    pb::NodeDef& def = *out_.add_node_def();
    SetNode(def, names_[node], "Identity", device_, {{"T", argument.dtype}});
    def.add_input(Declare(*out_.mutable_signature()->add_input_arg(),
                          absl::StrCat("headrace_argument_", node), argument.dtype));
    layout_.arguments.push_back(argument);
  }

  void AddResult(int fetch, const Node& keep) {
    if (keep.op() != kKeepOp) Fail(Code::kInternal, "A component's result is not to be kept");
    const std::string name =
        Declare(*out_.mutable_signature()->add_output_arg(),
                absl::StrCat("headrace_result_", fetch), keep.info->inputs[0].dtype);
    (*out_.mutable_ret())[name] = NameOf(keep.inputs[0]);
    layout_.op_id_feed = FeedOf(keep.inputs[1]);
    layout_.outputs[fetch] = static_cast<int>(keep.info->attr<int64_t>("output"));
  }

  const Graph& graph_;
  const DeviceInfo& device_;
  const std::vector<std::string> names_;
  pb::FunctionDef& out_;
  ComponentLayout layout_;
};

}  // namespace

StockKeys ExportStockGraph(const std::vector<const Partition*>& partitions, uint64_t plan,
                           pb::GraphDef& out) {
  out.mutable_versions()->set_producer(kGraphVersion);
  Namer namer(plan);
  StockKeys keys;
  for (const Partition* partition : partitions) {
    const Graph& graph = partition->graph;
    const std::vector<std::string> names = namer.NamesOf(graph);
    const size_t first_feed = keys.feeds.size(), first_fetch = keys.fetches.size();
    keys.feeds.resize(first_feed + partition->feeds.size());
    keys.fetches.resize(first_fetch + partition->fetches.size());
    for (int i = 0; i < graph.size(); ++i) {
      const Node& node = graph[i];
      pb::NodeDef& def = *out.add_node();
      if (node.role == Role::kArg || node.role == Role::kRetval) {
        (node.role == Role::kArg ? keys.feeds[first_feed + IndexOf(node)]
                                 : keys.fetches[first_fetch + IndexOf(node)]) =
            SetClientTransfer(def, names[i], node, *partition->device);
      } else {
        SetNode(def, names[i], node.op(), *partition->device, node.info->attrs);
      }
      for (const auto [source, output] : node.inputs) {
        def.add_input(absl::StrCat(names[source], ":", output));
      }
      for (const int control : node.controls) def.add_input("^" + names[control]);
    }
  }
  return keys;
}

ComponentLayout ExportComponent(const Partition& partition, const std::string& name,
                                pb::FunctionDef& out) {
  out.mutable_signature()->set_name(name);
  out.mutable_signature()->set_is_stateful(true);
  return ComponentWriter(partition, out).Run();
}

}  // namespace headrace
