// The scatter ops. Each is a target (a variable, a tensor or zeros), a way to locate slices in it,
// and a combiner.
#include "absl/strings/substitute.h"
#include "kernels/core/op_table.h"
#include "kernels/state/op_groups.h"
#include "kernels/state/scatter.h"
#include "kernels/state/variable_access.h"

namespace headrace {
namespace {

using enum Combiner;
using ScatterFunction = void (*)(Call&, Combiner);

Slices LocateNd(const Call& c, const Shape& target, const Tensor& indices, const Tensor& updates) {
  const auto& policy = c.attr<std::string>("bad_indices_policy");
  Require(policy.empty() || policy == "DEFAULT" || policy == "ERROR" || policy == "IGNORE",
          "bad_indices_policy must be DEFAULT, ERROR or IGNORE but is '", policy, "'");
  return LocateByCoordinates(target, indices, updates.shape(), policy == "IGNORE");
}

void IntoVariableRows(Call& c, Combiner combiner) {
  const Tensor& updates = c.input(2);
  // Only resource variables refuse to divide floats by zero.
  if (combiner == kDivide && !c.node().inputs[0].is_ref) RequireNoZeros(updates);
  LockedVariable variable(c);
  Tensor& target = variable.Write(updates.dtype());
  Scatter(c, combiner, LocateRows(target.shape(), c.input(1), updates.shape()), updates, target);
  ForwardRef(c);
}

void IntoVariableSlices(Call& c, Combiner combiner) {
  const Tensor& updates = c.input(2);
  LockedVariable variable(c);
  Tensor& target = variable.Write(updates.dtype());
  Scatter(c, combiner, LocateNd(c, target.shape(), c.input(1), updates), updates, target);
  ForwardRef(c);
}

// Output 0, with the value of input 0 and if possible its memory.
Tensor& WritableInput(Call& c) {
  Tensor input = c.TakeInput(0);
  c.set_output(0, input.exclusive() ? std::move(input) : CopyToNewBuffer(c, input));
  return c.output(0);
}

void IntoTensorSlices(Call& c, Combiner combiner) {
  const Slices slices = LocateNd(c, c.input(0).shape(), c.input(1), c.input(2));
  Scatter(c, combiner, slices, c.input(2), WritableInput(c));
}

// Indices wrap around.
void IntoTensorRows(Call& c, Combiner combiner) {
  const int64_t rows = c.input(0).RequireMinRank(1, "x").dim(0);
  Shape expected = c.input(0).shape();
  expected.set_dim(0, c.input(1).RequireRank(1, "i").dim(0));
  Require(c.input(2).shape() == expected, "Going by x and i, v must have shape ", expected,
          " but has shape ", c.input(2).shape());
  Tensor& target = WritableInput(c);
  if (rows == 0) return;
  Slices slices = {.positions = c.input(1).ToInts(), .size = target.num_elements() / rows};
  for (int64_t& row : slices.positions) row = (row % rows + rows) % rows;
  Scatter(c, combiner, slices, c.input(2), target);
}

void ScatterNd(Call& c) {
  c.input(2).RequireRank(1, "shape");
  const Shape shape(c.input(2).ToInts());
  const Slices slices = LocateNd(c, shape, c.input(0), c.input(1));
  c.set_output(0, Tensor::Zeros(c.output_type(0), shape));
  Scatter(c, kAdd, slices, c.input(1), c.output(0));
}

template <ScatterFunction kFunction, Combiner kCombiner, typename... List>
OpBuilder Define(OpTable& ops, std::string_view signature, std::string_view type_attr = "T") {
  const KernelFunction kernel = [](Call& c) { kFunction(c, kCombiner); };
  if constexpr (sizeof...(List) == 0) {
    return ops.Define(signature).Cpu(kernel);
  } else {
    return ops.Define(signature).CpuFor<List...>(kernel, type_attr);
  }
}

// In these two, `List` is the dtypes that have a kernel, or empty for all, and `types` is those
// that the signature allows.
template <Combiner kCombiner, typename... List>
void DefineRowScatters(OpTable& ops, std::string_view name, std::string_view types) {
  const bool assigns = kCombiner == kAssign;
  Define<IntoVariableRows, kCombiner, List...>(
      ops, absl::Substitute("Scatter$0(ref: ref T, indices: Tindices, updates: T) ->"
                            "(output_ref: ref T); T: $1; Tindices: {index}; use_locking: bool = $2",
                            name, types, assigns));
  Define<IntoVariableRows, kCombiner, List...>(
      ops,
      absl::Substitute("ResourceScatter$0(resource: resource, indices: Tindices, updates: dtype)"
                       "-> (); dtype: $1; Tindices: {index}",
                       name, assigns ? "type" : "{number}"),
      "dtype")
      .Stateful();
}

template <Combiner kCombiner, typename... List>
void DefineSliceScatters(OpTable& ops, std::string_view name, std::string_view types) {
  const bool assigns = kCombiner == kAssign;
  constexpr std::string_view kPolicy = "bad_indices_policy: string = ''";
  Define<IntoVariableSlices, kCombiner, List...>(
      ops, absl::Substitute("ScatterNd$0(ref: ref T, indices: Tindices, updates: T) ->"
                            "(output_ref: ref T); T: $1; Tindices: {index};"
                            "use_locking: bool = $2; $3",
                            name, types, assigns, kPolicy));
  Define<IntoVariableSlices, kCombiner, List...>(
      ops, absl::Substitute("ResourceScatterNd$0(ref: resource, indices: Tindices, updates: T)"
                            "-> (); T: type; Tindices: {index}; use_locking: bool = true; $1",
                            name, kPolicy))
      .Stateful();
  Define<IntoTensorSlices, kCombiner, List...>(
      ops, absl::Substitute("TensorScatter$0(tensor: T, indices: Tindices, updates: T) ->"
                            "(output: T); T: type; Tindices: {index$1}; $2",
                            name, assigns ? ", int16, uint16" : "", kPolicy))
      .Shape(kForwarded);
}

}  // namespace

void DefineScatterOps(OpTable& ops) {
  using Arithmetic = Types<Numbers, Float16s>;
  using Ordered = Types<Reals, Float16s>;
  DefineRowScatters<kAssign>(ops, "Update", "type");
  DefineRowScatters<kAdd, Arithmetic>(ops, "Add", "{number}");
  DefineRowScatters<kSubtract, Arithmetic>(ops, "Sub", "{number}");
  DefineRowScatters<kMultiply, Arithmetic>(ops, "Mul", "{number}");
  DefineRowScatters<kDivide, Arithmetic>(ops, "Div", "{number}");
  DefineRowScatters<kMin, Ordered>(ops, "Min", "{floats, index}");
  DefineRowScatters<kMax, Ordered>(ops, "Max", "{floats, index}");

  DefineSliceScatters<kAssign>(ops, "Update", "type");
  DefineSliceScatters<kAdd, Arithmetic, bool>(ops, "Add", "{number}");
  DefineSliceScatters<kSubtract, Arithmetic, bool>(ops, "Sub", "{number}");
  DefineSliceScatters<kMin, Ordered>(ops, "Min", "{number}");
  DefineSliceScatters<kMax, Ordered>(ops, "Max", "{number}");
  Define<IntoTensorSlices, kAdd, Arithmetic, bool>(
      ops,
      "ScatterNdNonAliasingAdd(input: T, indices: Tindices, updates: T) -> (output: T);"
      "T: {number, bool}; Tindices: {index}; bad_indices_policy: string = ''")
      .Shape(kForwarded);
  ops.Define(
         "ScatterNd(indices: Tindices, updates: T, shape: Tindices) -> (output: T); T: type;"
         "Tindices: {index, int16}; bad_indices_policy: string = ''")
      .CpuFor<Arithmetic, bool, std::string>(ScatterNd);

  // Unlike TensorFlow's, these leave an input alone if anyone else can see it.
  const auto inplace = [](std::string_view name) {
    return absl::StrCat("Inplace", name, "(x: T, i: int32, v: T) -> (y: T); T: type");
  };
  Define<IntoTensorRows, kAssign>(ops, inplace("Update")).Shape(kForwarded);
  Define<IntoTensorRows, kAdd, Arithmetic>(ops, inplace("Add")).Shape(kForwarded);
  Define<IntoTensorRows, kSubtract, Arithmetic>(ops, inplace("Sub")).Shape(kForwarded);
}

}  // namespace headrace
