#include "server/testing/test_graph.h"

#include "kernels/builtin_ops.h"
#include "kernels/wire/attr_codec.h"

namespace headrace {

const OpTable& TestOps() {
  static const OpTable* const ops = [] {
    auto* table = new OpTable;
    DefineBuiltinOps(*table);
    return table;
  }();
  return *ops;
}

std::vector<DType> DTypesOf(const Outs& outs) {
  std::vector<DType> dtypes;
  dtypes.reserve(outs.size());
  for (const Out& out : outs) dtypes.push_back(out.dtype);
  return dtypes;
}

TestGraph& TestGraph::On(const std::string& device) {
  PlaceWith([device] { return device; });
  return *this;
}

Outs TestGraph::Add(std::string_view op, const Outs& inputs, Attrs attrs, const Outs& controls) {
  const Signature& signature = TestOps().Get(op).signature;
  if (!attrs.Has("T") && !inputs.empty()) attrs.Set("T", inputs[0].dtype);
  pb::NodeDef& def = *(function_ != nullptr ? function_->add_node_def() : graph_.add_node());
  def.set_name(absl::StrCat(op, "_", next_name_++));
  def.set_op(op);
  def.set_device(choose_device_());
  for (const Out& input : inputs) def.add_input(input.tensor);
  for (const Out& control : controls) def.add_input("^" + control.node);
  EncodeAttrs(attrs, def);

  CompleteAttrs(signature, attrs);
  Outs outs;
  for (const ArgDef& arg : signature.outputs) {
    int index = 0;
    for (const EdgeType type : ExpandArgs({arg}, attrs)) {
      const std::string port =
          function_ != nullptr ? absl::StrCat(arg.name, ":", index++) : absl::StrCat(outs.size());
      outs.push_back({def.name(), absl::StrCat(def.name(), ":", port), type.dtype});
    }
  }
  return outs.empty() ? Outs{{def.name(), def.name()}} : outs;
}

Out TestGraph::Const(const Tensor& value, const Outs& controls) {
  return Op("Const", {}, {{"dtype", value.dtype()}, {"value", value}}, controls);
}

void TestGraph::CloseLoop(const Out& merge, const Out& next) {
  const Out back = Op("NextIteration", {next});
  for (pb::NodeDef& def :
       *(function_ != nullptr ? function_->mutable_node_def() : graph_.mutable_node())) {
    if (def.name() == merge.node) def.set_input(1, back.tensor);
  }
}

FuncRef TestGraph::Function(const Outs& like, const std::function<Outs(const Outs&)>& body) {
  pb::FunctionDef def;
  pb::FunctionDef* const outer = std::exchange(function_, &def);
  pb::OpDef& signature = *def.mutable_signature();
  signature.set_name(absl::StrCat("function_", next_name_++));
  Outs args;
  for (const Out& model : like) {
    const std::string name = absl::StrCat("arg_", args.size());
    pb::OpDef::ArgDef& arg = *signature.add_input_arg();
    arg.set_name(name);
    arg.set_type(static_cast<pb::DataType>(model.dtype));
    args.push_back({name, name, model.dtype});
  }
  for (const Out& result : body(args)) {
    pb::OpDef::ArgDef& arg = *signature.add_output_arg();
    arg.set_name(absl::StrCat("result_", signature.output_arg_size()));
    arg.set_type(static_cast<pb::DataType>(result.dtype));
    (*def.mutable_ret())[arg.name()] = result.tensor;
  }
  function_ = outer;
  *graph_.mutable_library()->add_function() = def;
  return {signature.name(), {}};
}

Outs TestGraph::Call(const FuncRef& function, const Outs& args,
                     const std::vector<DType>& result_types) {
  return Add("PartitionedCall", args,
             {{"f", function}, {"Tin", DTypesOf(args)}, {"Tout", result_types}});
}

pb::GraphDef TestGraph::Take() {
  pb::GraphDef taken = graph_;
  graph_.clear_node();
  return taken;
}

FakeCatalog::FakeCatalog(int num_tasks) : contacted_(num_tasks) {
  for (int task = 0; task < num_tasks; ++task) {
    tasks_.push_back(DeviceName::OfTask("worker", task));
    for (int index = 0; index < 2; ++index) {
      const std::string name = absl::StrCat(tasks_.back().ToString(), "/device:CPU:", index);
      devices_.push_back({name, DeviceName::Parse(name), task});
    }
  }
}

std::span<const DeviceInfo> FakeCatalog::DevicesOf(int task) {
  contacted_[task] = true;
  return std::span(devices_).subspan(2 * task, 2);
}

}  // namespace headrace
