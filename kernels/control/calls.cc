// Ops that run functions. The importer turns If, Case and While into dataflow and inlines most
// calls, so only the calls that it leaves need a kernel.
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "kernels/control/control.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// Throws unless `target`, whose missing parts are those of `here`, is a device of the same task.
void RequireSameTask(std::string_view target, std::string_view here) {
  for (const std::string_view part : absl::StrSplit(target, '/', absl::SkipEmpty())) {
    const std::string_view field = part.substr(0, part.find(':'));
    const bool of_task = field == "job" || field == "replica" || field == "task";
    const bool of_device = field == "device" || absl::EqualsIgnoreCase(field, "cpu") ||
                           absl::EqualsIgnoreCase(field, "gpu");
    Require((of_task || of_device) && part.size() > field.size() + 1, "The target '", target,
            "' is not a device's name");
    if (of_task && !part.ends_with(":*") &&
        !absl::StrContains(here, absl::StrCat("/", part, "/"))) {
      Fail(Code::kUnimplemented, "RemoteCall cannot leave its task: it is on ", here,
           " and its target is ", target);
    }
  }
}

// A RemoteCall runs its function on its own device, whichever device of the task it names.
class CallKernel final : public AsyncKernel {
 public:
  explicit CallKernel(const NodeInfo& node) : has_target_(node.op_name == "RemoteCall") {}

  void Start(Call& c, Done done) override {
    if (has_target_) RequireSameTask(c.Scalar<std::string>(0), c.context().resources->device());
    const std::shared_ptr<Function> function = Instantiate(c);
    std::vector<Tensor> args;
    args.reserve(c.num_inputs());
    for (int i = has_target_ ? 1 : 0; i < c.num_inputs(); ++i) args.push_back(c.TakeInput(i));
    auto finish = [&c, done = std::move(done)](absl::Status status,
                                               std::vector<Tensor> results) mutable {
      if (status.ok()) std::ranges::move(results, c.num_outputs() > 0 ? &c.output(0) : nullptr);
      done(std::move(status));
    };
    function->Start(c.context(), std::move(args), std::move(finish));
  }

 private:
  std::shared_ptr<Function> Instantiate(const Call& c) {
    const std::scoped_lock lock(mutex_);
    if (auto function = function_.lock()) return function;
    // A gradient is a function that the runner derives from the node itself.
    const FuncRef callee = c.node().op_name == "SymbolicGradient"
                               ? FuncRef{c.node().op_name, c.node().attrs}
                               : c.attr<FuncRef>("f");
    std::shared_ptr<Function> function = c.context().functions->Instantiate(callee);
    Require(function->result_types() == c.attr<std::vector<DType>>("Tout"), "The function '",
            callee.name, "' returns ", AttrValue(function->result_types()).ToString(), ", not ",
            c.node().attrs.Find("Tout")->ToString());
    function_ = function;
    return function;
  }

  const bool has_target_;
  std::mutex mutex_;
  std::weak_ptr<Function> function_;  // Weak, because a recursive function owns this kernel.
};

// A scalar is true unless it is zero or "". Any other tensor is true unless it is empty.
void ToBool(Call& c) {
  const Tensor& x = c.input(0);
  bool& truth = c.output<bool>(0)[0];
  truth = x.num_elements() > 0;
  if (x.rank() > 0) return;
  Dispatch<bool, Numbers, Float16s, std::string>(x.dtype(), [&]<typename T>() {
    truth = static_cast<Widened<T>>(x.scalar<T>()) != Widened<T>();
  });
}

}  // namespace

void DefineCalls(OpTable& ops) {
  constexpr std::string_view kCall =
      "PartitionedCall(args: Tin) -> (output: Tout); Tin: list(type) >= 0; Tout: list(type) >= 0;"
      "f: func; config: string = ''; config_proto: string = ''; executor_type: string = ''";
  ops.Define(kCall).CpuClass<CallKernel>();
  ops.Define(absl::StrCat("Stateful", kCall)).Stateful().CpuClass<CallKernel>();
  ops.Define(
         "SymbolicGradient(input: Tin) -> (output: Tout); Tin: list(type) >= 1; Tout: list(type) "
         ">= 1; f: func")
      .CpuClass<CallKernel>();
  ops.Define(
         "RemoteCall(target: string, args: Tin) -> (output: Tout); Tin: list(type) >= 1;"
         "Tout: list(type) >= 1; f: func")
      .Stateful()
      .CpuClass<CallKernel>();

  for (const char* signature : {
           ("If(cond: Tcond, input: Tin) -> (output: Tout); Tcond: type; Tin: list(type) >= 0;"
            "Tout: list(type) >= 0; then_branch: func; else_branch: func;"
            "output_shapes: list(shape) = []"),
           ("Case(branch_index: int32, input: Tin) -> (output: Tout); Tin: list(type) >= 0;"
            "Tout: list(type) >= 0; branches: list(func) >= 1; output_shapes: list(shape) = []"),
           ("While(input: T) -> (output: T); T: list(type) >= 0; cond: func; body: func;"
            "output_shapes: list(shape) = []; parallel_iterations: int = 10"),
       }) {
    ops.Define(signature).Stateful();
    ops.Define(absl::StrCat("Stateless", signature));
  }
  ops.Define("ToBool(input: T) -> (output: bool); T: type").Shape(kScalars).Trivial().Cpu(ToBool);
}

}  // namespace headrace
