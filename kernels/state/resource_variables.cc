// Creating, assigning and reading the variables that handles name.
#include <limits>

#include "kernels/array/gather.h"
#include "kernels/census/census.h"
#include "kernels/core/op_table.h"
#include "kernels/state/op_groups.h"
#include "kernels/state/variable_access.h"

namespace headrace {
namespace {

// The shared_name by which clients ask for a new variable that lives as long as its handles.
constexpr std::string_view kAnonymousName = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

class VarHandleKernel final : public Kernel {
 public:
  explicit VarHandleKernel(const NodeInfo& node)
      : name_(node.attr<std::string>("shared_name")), anonymous_(name_ == kAnonymousName) {
    if (name_.empty()) name_ = node.name;
  }

  void Compute(Call& c) override {
    if (anonymous_) {
      c.set_output(0, HandleTensor(MakeAnonymousVariable(c.context(), c.attr<DType>("dtype"),
                                                         c.attr<std::string>("debug_name"))));
      return;
    }
    const std::scoped_lock lock(mutex_);
    if (!handle_.valid()) {
      handle_ =
          HandleTensor(c.context().resources->MakeHandle(c.attr<std::string>("container"), name_));
    }
    c.set_output(0, handle_);
  }

 private:
  std::string name_;
  const bool anonymous_;
  std::mutex mutex_;
  Tensor handle_;
};

void AssignVariable(Call& c) {
  const ResourceHandle& handle = HandleOf(c.input(0));
  Tensor value = c.TakeInput(1);
  std::shared_ptr<Variable> variable = FindVariable(c.context(), handle);
  if (variable == nullptr) {
    variable = c.context().ManagerOf(handle).GetOrCreate<Variable>(
        handle, [&] { return NewVariable(handle.name, value.dtype(), handle.device); });
  }
  Require(variable->dtype == value.dtype(), "The variable ", variable->name, " holds ",
          variable->dtype, " but is assigned ", value.dtype());
  const std::scoped_lock lock(variable->mutex);
  const Tensor& current = variable->value;
  Require(!current.valid() || current.shape() == value.shape() || !c.attr<bool>("validate_shape"),
          "The variable ", variable->name, " has shape ", current.shape(),
          " but is assigned a value of shape ", value.shape());
  std::swap(variable->value, value);  // The old value goes after the lock is released.
}

void IsInitialized(Call& c) {
  const auto variable = FindVariable(c.context(), HandleOf(c.input(0)));
  c.output<bool>(0)[0] = false;
  if (variable == nullptr) return;
  const std::scoped_lock lock(variable->mutex);
  c.output<bool>(0)[0] = variable->value.valid();
}

template <typename T>
void VariableShape(Call& c) {
  const LockedVariable variable(c);
  const Shape& shape = variable.Read(variable.dtype()).shape();
  const std::span<T> dims = c.Allocate<T>(0, {shape.rank()});
  for (int i = 0; i < shape.rank(); ++i) {
    Require(shape.dim(i) <= std::numeric_limits<T>::max(), "The shape ", shape, " does not fit in ",
            kDTypeOf<T>);
    dims[i] = static_cast<T>(shape.dim(i));
  }
}

void DestroyResource(Call& c) {
  const ResourceHandle& handle = HandleOf(c.input(0));
  if (handle.owned != nullptr) return;  // It goes with its last handle.
  ResourceManager& resources = c.context().ManagerOf(handle);
  Require(handle.device == resources.device(), "The resource '", handle.name, "' is on ",
          handle.device, " and cannot be destroyed from ", resources.device());
  if (!resources.Remove(handle) && !c.attr<bool>("ignore_lookup_error")) {
    Fail(Code::kNotFound, "The resource '", handle.name, "' does not exist in the container '",
         handle.container, "'");
  }
}

// Both gathers keep the lock rather than take a snapshot, which would make a concurrent update copy
// the whole table.
void ResourceGather(Call& c) {
  const int64_t batch_dims = c.attr<int64_t>("batch_dims");
  Require(batch_dims >= 0, "batch_dims must not be negative but is ", batch_dims);
  const LockedVariable variable(c);
  c.set_output(0, Gather(c, variable.Read(c.output_type(0)), c.input(1), batch_dims, batch_dims));
}

void ResourceGatherNd(Call& c) {
  const LockedVariable variable(c);
  c.set_output(0, GatherNd(c, variable.Read(c.output_type(0)), c.input(1)));
}

void ReadVariables(Call& c) {
  Require(c.num_inputs() == c.num_outputs(), "There are ", c.num_inputs(), " variables but ",
          c.num_outputs(), " dtypes");
  for (int i = 0; i < c.num_inputs(); ++i) {
    const std::shared_ptr<Variable> variable = VariableOfInput(c, i, Code::kFailedPrecondition);
    const std::scoped_lock lock(variable->mutex);
    c.set_output(i, ValueOf(*variable, c.output_type(i)));
  }
}

void DefineReads(OpTable& ops) {
  ops.Define("ReadVariableOp(resource: resource) -> (value: dtype); dtype: type")
      .Stateful()
      .Shape({"read_variable"})
      .Trivial()
      .Cpu([](Call& c) {
        c.set_output(0, LockedVariable(c, Code::kFailedPrecondition).Read(c.output_type(0)));
      });
  ops.Define(
         "_ReadVariablesOp(resources: N*resource) -> (values: dtypes); N: int >= 0;"
         "dtypes: list(type) >= 1")
      .Stateful()
      .Trivial()
      .Cpu(ReadVariables);
  ops.Define("VarIsInitializedOp(resource: resource) -> (is_initialized: bool)")
      .Stateful()
      .Trivial()
      .Shape(kScalars)
      .Cpu(IsInitialized);
  ops.Define("VariableShape(input: resource) -> (output: out_type); out_type: {index} = int32")
      .Stateful()
      .Trivial()
      .Cpu<Indices>([]<typename T>(Call& c) { VariableShape<T>(c); }, "out_type");
  ops.Define(
         "ResourceGather(resource: resource, indices: Tindices) -> (output: dtype);"
         "batch_dims: int = 0; validate_indices: bool = true; dtype: type; Tindices: {index}")
      .Stateful()
      .Shape({"gather"})
      .Cpu(ResourceGather);
  ops.Define(
         "ResourceGatherNd(resource: resource, indices: Tindices) -> (output: dtype); dtype: type;"
         "Tindices: {index}")
      .Stateful()
      .Cpu(ResourceGatherNd);
}

}  // namespace

void DefineResourceVariableOps(OpTable& ops) {
  ops.Define(
         "VarHandleOp() -> (resource: resource); container: string = ''; shared_name: string = '';"
         "debug_name: string = ''; dtype: type; shape: shape; allowed_devices: list(string) = []")
      .Stateful()
      .Shape({"var_handle"})
      .Trivial()
      .CpuClass<VarHandleKernel>();
  ops.Define(
         "AssignVariableOp(resource: resource, value: dtype) -> (); dtype: type;"
         "validate_shape: bool = false")
      .Stateful()
      .Shape({"assign"})
      .Trivial()
      .Cpu(AssignVariable);
  // Reads never copy, so this only checks that the variable exists.
  ops.Define("DisableCopyOnRead(resource: resource) -> ()").Stateful().Trivial().Cpu([](Call& c) {
    VariableOfInput(c, 0, Code::kFailedPrecondition);
  });
  ops.Define("DestroyResourceOp(resource: resource) -> (); ignore_lookup_error: bool = true")
      .Stateful()
      .Trivial()
      .Cpu(DestroyResource);
  DefineReads(ops);
}

}  // namespace headrace
