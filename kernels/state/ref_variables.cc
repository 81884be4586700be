// Creating and assigning the variables that travel on ref edges.
#include <set>

#include "kernels/census/census.h"
#include "kernels/core/op_table.h"
#include "kernels/state/op_groups.h"
#include "kernels/state/variable_access.h"

namespace headrace {
namespace {

class VariableKernel final : public Kernel {
 public:
  explicit VariableKernel(const NodeInfo& node) : dtype_(node.attr<DType>("dtype")) {
    const auto& shared_name = node.attr<std::string>("shared_name");
    Require(!shared_name.starts_with('_'), "The shared_name '", shared_name,
            "' must not start with '_'");
    name_ = shared_name.empty() ? node.name : shared_name;
    const auto& shape = node.attr<PartialShape>("shape");
    if (shape.is_complete()) shape_ = shape.ToShape();
  }

  // Looks the variable up every time, since a Reset through another master may have dropped it.
  void Compute(Call& c) override {
    ResourceManager& resources = *c.context().resources;
    const std::scoped_lock lock(mutex_);
    if (handle_.name.empty()) {
      // The suffix keeps it apart from a resource variable of the same name.
      handle_ = resources.MakeHandle(c.attr<std::string>("container"), name_ + ":ref");
    }
    auto variable = resources.GetOrCreate<Variable>(handle_, [this] { return Create(); });
    if (variable.get() != target_) {
      Require(variable->dtype == dtype_, "The variable ", name_, " already exists with dtype ",
              variable->dtype, ", not ", dtype_);
      ref_ = MakeRef(variable);
      target_ = variable.get();
    }
    c.set_output(0, ref_);
  }

 private:
  std::shared_ptr<Variable> Create() const {
    auto variable = NewVariable(name_, dtype_, handle_.device);
    variable->value = Tensor(DType::kInvalid, shape_);  // Only the shape, for Assign to check.
    return variable;
  }

  const DType dtype_;
  std::string name_;
  Shape shape_;

  std::mutex mutex_;  // Guards the rest.
  ResourceHandle handle_;
  Tensor ref_;
  const Variable* target_ = nullptr;  // That of `ref_`.
};

void Assign(Call& c) {
  Variable& variable = RefTarget(c.input(0));
  Tensor value = c.TakeInput(1);
  {
    const std::scoped_lock lock(variable.mutex);
    Tensor& current = variable.value;
    Require(current.shape() == value.shape() || !c.attr<bool>("validate_shape"),
            "Assign requires shapes of both tensors to match: the variable ", variable.name,
            " has shape ", current.shape(), " but the value has shape ", value.shape());
    const bool can_adopt = value.buffer() != nullptr && value.exclusive();
    const bool can_overwrite =
        current.valid() && !current.frozen() && current.num_elements() == value.num_elements();
    // Readers that hold an alias must see the new value. Without any, the buffer may change.
    if (can_overwrite && !(can_adopt && current.exclusive())) {
      CopyInParallel(c, value, current);
      current = std::move(current).Reshaped(value.shape());
    } else {
      current = can_adopt ? std::move(value) : CopyToNewBuffer(c, value);
    }
  }
  ForwardRef(c);
}

// The live temporary variables of one name. A node in a loop may have one in each iteration.
struct Temporaries final : Resource {
  static constexpr std::string_view kTypeName = "temporary variable";

  static std::shared_ptr<Temporaries> Named(const Call& c, const std::string& name) {
    ResourceManager& resources = *c.context().step_resources;
    return resources.GetOrCreate<Temporaries>(resources.MakeHandle("temporaries", name),
                                              [] { return std::make_shared<Temporaries>(); });
  }

  std::mutex mutex;
  std::string creator;
  std::set<std::shared_ptr<Variable>> live;
};

void CreateTemporary(Call& c) {
  const auto& var_name = c.attr<std::string>("var_name");
  auto variable =
      std::make_shared<Variable>(var_name.empty() ? c.node().name : var_name, c.output_type(0));
  variable->value = Tensor(variable->dtype, c.attr<PartialShape>("shape").ToShape(),
                           c.context().device->allocator());
  if (IsPlain(variable->dtype)) {
    std::memset(variable->value.mutable_data(), 0, variable->value.num_bytes());
  }
  const auto temporaries = Temporaries::Named(c, variable->name);
  const std::scoped_lock lock(temporaries->mutex);
  if (!temporaries->live.empty() && temporaries->creator != c.node().name) {
    Fail(Code::kAlreadyExists, "The temporary variable '", variable->name, "' already exists");
  }
  temporaries->creator = c.node().name;
  temporaries->live.insert(variable);
  c.set_output(0, MakeRef(std::move(variable)));
}

void DestroyTemporary(Call& c) {
  const auto& name = c.attr<std::string>("var_name");
  Require(!name.empty(), "var_name must not be empty");
  c.set_output(0, ReadRef(c.input(0)));
  const auto temporaries = Temporaries::Named(c, name);
  const std::scoped_lock lock(temporaries->mutex);
  if (temporaries->live.erase(VariableOfInput(c, 0)) == 0) {
    Fail(Code::kNotFound, "The temporary variable '", name, "' does not exist");
  }
}

}  // namespace

void DefineRefVariableOps(OpTable& ops) {
  for (const std::string_view name : {"Variable", "VariableV2"}) {
    ops.Define(absl::StrCat(name,
                            "() -> (ref: ref dtype); shape: shape; dtype: type;"
                            "container: string = ''; shared_name: string = ''"))
        .Stateful()
        // The first version writes an unknown shape as a scalar's.
        .Shape(name == "Variable" ? kByKernel : ShapeRule{"shape_attr"})
        .Trivial()
        .CpuClass<VariableKernel>();
  }
  ops.Define(
         "Assign(ref: ref T, value: T) -> (output_ref: ref T); T: type;"
         "validate_shape: bool = true; use_locking: bool = true")
      .Shape({"assign"})
      .Cpu(Assign);
  ops.Define("IsVariableInitialized(ref: ref dtype) -> (is_initialized: bool); dtype: type")
      .Trivial()
      .Shape(kScalars)
      .Cpu([](Call& c) {
        Variable& variable = RefTarget(c.input(0));
        const std::scoped_lock lock(variable.mutex);
        c.output<bool>(0)[0] = variable.value.valid();
      });
  ops.Define(
         "TemporaryVariable() -> (ref: ref dtype); shape: shape; dtype: type;"
         "var_name: string = ''")
      .Stateful()
      .Shape({"shape_attr"})
      .Cpu(CreateTemporary);
  ops.Define("DestroyTemporaryVariable(ref: ref T) -> (value: T); T: type; var_name: string")
      .Trivial()
      .Cpu(DestroyTemporary);
}

}  // namespace headrace
