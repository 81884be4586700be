#include "server/hosting/eager_call.h"

#include "kernels/eager/eager.h"
#include "kernels/limits/memory.h"
#include "kernels/wire/attr_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "server/graph/function_graph.h"

namespace headrace {
namespace {

// Rewrites the ends of a function's graph, to reach the values that other tasks keep.
class Ends {
 public:
  Ends(const OpTable& ops, Graph& graph, const DeviceInfo* home, uint64_t context, int num_args)
      : ops_(ops),
        graph_(graph),
        home_(home),
        context_(static_cast<int64_t>(context)),
        op_id_(Add(Feed(num_args), home)) {}

  void LookUp(int arg) {
    const Node old = graph_[arg];
    const int id = Add(Feed(old.info->attr<int64_t>("index")), home_);
    Node& node = graph_[arg] =
        MakeNode(ops_, kLookUpOp, old.name(),
                 {{"dtype", old.info->outputs[0].dtype}, {"context", context_}});
    node.device = old.device;
    node.inputs = {{id}};
  }

  // A _Retval ends up on the device of its input, so it gets one that no pass will move or remove.
  void Deliver(int retval, const DeviceInfo* device) {
    const Node old = graph_[retval];
    Attrs attrs = old.info->attrs;
    const DType dtype = attrs.Get<DType>("T");
    const std::string name = old.name() + "/value";
    int value = 0;
    if (device->task == 0) {
      value = Add(MakeNode(ops_, "Identity", name, {{"T", dtype}}), device, old.inputs);
    } else {
      const Attrs keeping = {
          {"T", dtype}, {"output", attrs.Get<int64_t>("index")}, {"context", context_}};
      value = Add(MakeNode(ops_, kKeepOp, name, keeping), device, {old.inputs[0], {op_id_}});
      attrs.Set("T", DType::kInt64);
    }
    Node& node = graph_[retval] = MakeNode(ops_, "_Retval", old.name(), std::move(attrs));
    node.device = device;
    node.inputs = {{value}};
    node.is_root = true;
  }

 private:
  Node Feed(int64_t index) const {
    return MakeNode(ops_, "_Arg", absl::StrCat("_id_", index),
                    {{"T", DType::kInt64}, {"index", index}});
  }

  int Add(Node node, const DeviceInfo* device, std::vector<Endpoint> inputs = {}) {
    node.device = device;
    node.inputs = std::move(inputs);
    return graph_.Add(std::move(node));
  }

  const OpTable& ops_;
  Graph& graph_;
  const DeviceInfo* const home_;
  const int64_t context_;
  const int op_id_;
};

}  // namespace

EagerCall::EagerCall(const pb::Operation& operation, const ClusterView& view, KeptValues& values)
    : callee{operation.name()},
      device(&view.FindDevice(operation.device())),
      is_function(operation.is_function()),
      is_component(operation.is_component_function()) {
  const MemoryGuard guard;
  for (const auto& [name, value] : operation.attrs()) callee.attrs.Set(name, DecodeAttr(value));
  for (const pb::Operation::Input& input : operation.op_inputs()) {
    const pb::RemoteTensorHandle& handle = input.remote_handle();
    const KeptValues::Id id = {handle.op_id(), handle.output_num()};
    Tensor value = input.has_tensor() ? DecodeTensor(input.tensor()) : values.Find(id);
    Argument& argument = arguments.emplace_back();
    if (!value.valid()) {
      if (is_component || view.IsOwn(handle.device())) KeptValues::FailAbsent(id);
      argument = {handle.device(), /*is_remote=*/true};
      value = Tensor::Vector<int64_t>({id.first, id.second});
    } else if (value.dtype() == DType::kResource && value.num_elements() > 0 && !is_component) {
      argument.device = HandleOf(value).device;
    }
    feeds.push_back(std::move(value));
  }
  feeds.push_back(Tensor::Scalar(operation.id()));
}

std::string EagerCall::KeyPrefix(const std::string& name) {
  return absl::StrCat(name.size(), " ", name);
}

std::string EagerCall::Key() const {
  std::string key = absl::StrCat(KeyPrefix(callee.name), is_component ? "+" : "-", device->name);
  for (const Argument& argument : arguments) {
    absl::StrAppend(&key, argument.is_remote ? "^" : "=", argument.device.size(), argument.device);
  }
  absl::StrAppend(&key, ";", callee.attrs.ToString());
  return key;
}

Graph EagerCall::BuildGraph(const OpTable& ops, const Library& library, const ClusterView& view,
                            uint64_t context, bool soft_placement, CancellationToken& cancellation,
                            size_t& num_results) const {
  TaskSet::Catalog cluster(view.tasks(), cancellation);
  ClusterView::OwnDevices own(view);
  FunctionPlacement placement{.catalog = is_component ? static_cast<DeviceCatalog&>(own) : cluster,
                              .device = device,
                              .soft = soft_placement || is_component || !is_function,
                              .has_transfers = is_component};
  for (const Argument& argument : arguments) {
    if (argument.is_remote) view.AddressOf(argument.device);  // To throw if there is no such task.
    placement.args.push_back(argument.device.empty() ? device->name : argument.device);
  }
  const MemoryGuard guard;
  FunctionGraph function = BuildFunctionGraph(ops, library, callee, &placement);
  Graph& graph = function.graph;
  num_results = function.result_types.size();
  const int size = graph.size();
  Ends ends(ops, graph, device, context, static_cast<int>(arguments.size()));
  for (int i = 0; i < size; ++i) {
    graph[i].id = -1;  // State belongs to the plan.
    if (graph[i].role == Role::kRetval) {
      ends.Deliver(i, is_function && !is_component ? graph[i].device : device);
    } else if (graph[i].role == Role::kArg &&
               arguments[graph[i].info->attr<int64_t>("index")].is_remote) {
      ends.LookUp(i);
    }
  }
  RemoveUnusedNodes(graph);
  return std::move(graph);
}

}  // namespace headrace
