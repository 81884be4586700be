// Ops without data inputs.
#include <algorithm>

#include "absl/time/clock.h"
#include "kernels/control/control.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

class ConstKernel final : public Kernel {
 public:
  explicit ConstKernel(const NodeInfo& node) : value_(node.attr<Tensor>("value")) {
    Require(value_.dtype() == node.outputs[0].dtype, "The constant's value is of type ",
            value_.dtype(), " but its dtype is ", node.outputs[0].dtype);
  }
  void Compute(Call& c) override { c.output(0) = value_; }

 private:
  const Tensor& value_;
};

void FailUnfed(Call& c) {
  Fail(Code::kInvalidArgument, "You must feed a value for placeholder tensor '", c.node().name,
       "' with dtype ", c.output_type(0), " and shape ", c.attr<PartialShape>("shape"));
}

// Stands for a value that only the other branch of a conditional computes.
void FakeParam(Call& c) {
  std::vector<int64_t> dims = c.attr<PartialShape>("shape").dims();
  std::ranges::replace(dims, -1, 0);
  c.set_output(0, Tensor::Zeros(c.output_type(0), Shape(dims)));
}

void DeviceIndex(Call& c) {
  const auto names = c.attr<std::vector<std::string>>("device_names");
  const auto found = std::ranges::find(names, c.context().device->type());
  c.output<int32_t>(0)[0] = static_cast<int32_t>(found - names.begin());
}

}  // namespace

void DefineSources(OpTable& ops) {
  for (const char* name : {"Const", "HostConst"}) {
    ops.Define(absl::StrCat(name, "() -> (output: dtype); value: tensor; dtype: type"))
        .Shape(ShapeRule{"value_attr"})
        .Trivial()
        .CpuClass<ConstKernel>();
  }
  constexpr ShapeRule kShapeAttr = {"shape_attr"};
  ops.Define("Placeholder() -> (output: dtype); dtype: type; shape: shape = unknown")
      .Shape(kShapeAttr)
      .Cpu(FailUnfed);
  ops.Define("PlaceholderV2() -> (output: dtype); dtype: type; shape: shape")
      .Shape(kShapeAttr)
      .Cpu(FailUnfed);
  ops.Define("FakeParam() -> (output: dtype); dtype: type; shape: shape")
      .Shape(kShapeAttr)
      .Cpu(FakeParam);
  ops.Define("NoOp() -> ()").Trivial().Cpu([](Call&) {});
  // A step ends only when its devices have finished, so there is never anything to wait for.
  ops.Define("SyncDevice() -> ()").Stateful().Trivial().Cpu([](Call&) {});
  ops.Define("Timestamp() -> (ts: double)").Stateful().Shape(kScalars).Cpu([](Call& c) {
    c.output<double>(0)[0] = static_cast<double>(absl::GetCurrentTimeNanos()) * 1e-9;
  });
  ops.Define("DeviceIndex() -> (index: int32); device_names: list(string)")
      .Stateful()
      .Shape(kScalars)
      .Cpu(DeviceIndex);
}

}  // namespace headrace
