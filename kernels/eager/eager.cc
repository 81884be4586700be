#include "kernels/eager/eager.h"

#include "kernels/core/op_table.h"
#include "kernels/eager/kept_values.h"

namespace headrace {
namespace {

std::shared_ptr<KeptValues> ValuesOf(const Call& c) {
  ResourceManager& resources = *c.context().resources;
  auto values = resources.Find<KeptValues>(
      KeptValues::HandleIn(resources, static_cast<uint64_t>(c.attr<int64_t>("context"))));
  if (values == nullptr)
    Fail(Code::kAborted, "The eager context has ended on ", resources.device());
  return values;
}

void LookUp(Call& c) {
  const std::span<const int64_t> id = c.input<int64_t>(0);
  Require(id.size() == 2, "A remote handle must be two numbers");
  c.set_output(0, ValuesOf(c)->Get({id[0], id[1]}));
}

void Keep(Call& c) {
  const Shape& shape = c.input(0).shape();
  std::ranges::copy(shape.dims(), c.Allocate<int64_t>(0, {shape.rank()}).begin());
  ValuesOf(c)->Put({c.Scalar<int64_t>(1), c.attr<int64_t>("output")}, c.TakeInput(0));
}

// ClusterCoordinator sends a dataset to its workers in this form.
void DatasetFromGraph(Call& c) {
  const std::shared_ptr<Function> function = c.context().functions->Instantiate(
      {std::string(kGraphDefFunction), {{"graph_def", c.Scalar<std::string>(0)}}});
  Require(function->result_types() == std::vector{DType::kVariant},
          "The graph does not describe one dataset");
  c.set_output(0, function->Run(c.context(), {})[0]);
}

}  // namespace

void DefineEagerOps(OpTable& ops) {
  ops.Define(absl::StrCat(kLookUpOp, "(id: int64) -> (value: dtype); dtype: type; context: int"))
      .Trivial()
      .Cpu(LookUp);
  ops.Define(absl::StrCat(kKeepOp, "(value: T, op_id: int64) -> (shape: int64); T: type;",
                          "output: int; context: int"))
      .Stateful()
      .Trivial()
      .Cpu(Keep);
  ops.Define("DatasetFromGraph(graph_def: string) -> (handle: variant)")
      .Blocking()
      .Cpu(DatasetFromGraph);
}

}  // namespace headrace
