// The three generations of TensorArray ops. They differ in the handle: a ref to two strings, two
// strings, or a resource. The `flow` tensors only order the ops.
#include "kernels/core/op_table.h"
#include "kernels/list/elements.h"
#include "kernels/list/op_groups.h"
#include "kernels/list/step_resource.h"
#include "kernels/list/tensor_array.h"

namespace headrace {
namespace {

std::shared_ptr<TensorArray> ArrayOf(const Call& c) { return LookUpResource<TensorArray>(c, 0); }

std::shared_ptr<TensorArray> ArrayOf(const Call& c, DType dtype) {
  auto array = ArrayOf(c);
  array->RequireDType(dtype);
  return array;
}

void ForwardFlow(Call& c) { c.set_output(0, c.TakeInput(c.num_inputs() - 1)); }

void Create(Call& c) {
  const TensorArray::Options options = {
      .dtype = c.attr<DType>("dtype"),
      .element_shape = c.attr<PartialShape>("element_shape"),
      .identical_shapes = c.node().attrs.GetOr("identical_element_shapes", false),
      .dynamic_size = c.attr<bool>("dynamic_size"),
      .clear_after_read = c.attr<bool>("clear_after_read")};
  const std::string name = ResourceManager::PrivateName(c.node().name);
  OutputStepResource<TensorArray>(
      c, name, [&] { return std::make_shared<TensorArray>(name, options, c.Scalar<int32_t>(0)); });
  if (c.num_outputs() > 1) c.set_output(1, Tensor::Scalar(0.0F));
}

// Each call of tf.gradients is a `source`, and has one gradient array for each forward array.
void Gradient(Call& c) {
  const auto forward = ArrayOf(c);
  const std::string name = absl::StrCat(forward->name(), "@", c.attr<std::string>("source"));
  OutputStepResource<TensorArray>(c, name, [&] {
    return forward->MakeGradient(name, c.num_inputs() > 2 ? Shape(c.input(2).ToInts()) : Shape());
  });
  if (c.num_outputs() > 1) c.set_output(1, c.TakeInput(1));
}

void Write(Call& c) {
  ArrayOf(c)->Write(c, c.Scalar<int32_t>(1), c.TakeInput(2));
  ForwardFlow(c);
}

void Read(Call& c) { c.set_output(0, ArrayOf(c, c.output_type(0))->Read(c.Scalar<int32_t>(1))); }

void Scatter(Call& c) {
  const auto array = ArrayOf(c, c.input(2).dtype());
  const int64_t count = c.input(1).RequireRank(1, "indices").dim(0);
  std::vector<Tensor> rows = SplitIntoRows(c.TakeInput(2));
  Require(std::ssize(rows) == count, "There are ", count, " indices for ", rows.size(), " rows");
  for (int64_t i = 0; i < count; ++i) array->Write(c, c.input<int32_t>(1)[i], std::move(rows[i]));
  ForwardFlow(c);
}

void Unpack(Call& c) {
  const auto array = ArrayOf(c, c.input(1).dtype());
  array->WriteAll(c, SplitIntoRows(c.TakeInput(1)));
  ForwardFlow(c);
}

void Split(Call& c) {
  const auto array = ArrayOf(c, c.input(1).dtype());
  array->WriteAll(c, SplitByLengths(c.TakeInput(1), c.input(2)));
  ForwardFlow(c);
}

// The shape that an attr promises, for when there is no element to take it from.
Shape ShapeWithoutElements(const PartialShape& shape) {
  if (!shape.is_complete()) {
    Fail(Code::kUnimplemented, "There are no elements to join, and the shape ", shape,
         " is not fully defined");
  }
  return shape.ToShape();
}

// Pack is a gather of everything.
void Gather(Call& c) {
  const auto array = ArrayOf(c, c.output_type(0));
  const auto& pattern = c.attr<PartialShape>("element_shape");
  array->RefineElementShape(pattern);
  std::vector<Tensor> values;
  if (c.num_inputs() == 2) {
    values = array->ReadAll();
  } else {
    RequireRoomForElements(c.input(1).RequireRank(1, "indices").dim(0));
    for (const int32_t index : c.input<int32_t>(1)) values.push_back(array->Read(index));
  }
  const Shape shape = values.empty() ? ShapeWithoutElements(pattern) : values[0].shape();
  Require(Fits(shape, pattern), "An element has shape ", shape, " but element_shape is ", pattern);
  OutputStacked(c, values, shape);
}

void Concatenate(Call& c) {
  const std::vector<Tensor> values = ArrayOf(c, c.output_type(0))->ReadAll();
  const auto& pattern = c.attr<PartialShape>("element_shape_except0");
  OutputConcatenated(c, values, values.empty() ? ShapeWithoutElements(pattern) : Shape());
  Require(Fits(c.output(0).shape().Sub(1), pattern), "The elements join to the shape ",
          c.output(0).shape(), " but element_shape_except0 is ", pattern);
}

struct Accessor {
  std::string_view name;
  std::string_view rest;  // The signature after the handle.
  KernelFunction kernel;
  bool trivial = false;
};

constexpr Accessor kAccessors[] = {
    {"Write", ", index: int32, value: T, flow_in: float) -> (flow_out: float); T: type", Write,
     true},
    {"Read", ", index: int32, flow_in: float) -> (value: dtype); dtype: type", Read, true},
    {"Scatter", ", indices: int32, value: T, flow_in: float) -> (flow_out: float); T: type",
     Scatter},
    {"Split", ", value: T, lengths: int64, flow_in: float) -> (flow_out: float); T: type", Split},
    {"Gather",
     ", indices: int32, flow_in: float) -> (value: dtype); dtype: type;"
     "element_shape: shape = unknown",
     Gather},
    {"Concat",
     ", flow_in: float) -> (value: dtype, lengths: int64); dtype: type;"
     "element_shape_except0: shape = unknown",
     Concatenate},
    {"Size", ", flow_in: float) -> (size: int32)",
     [](Call& c) { c.set_output(0, Tensor::Scalar<int32_t>(ArrayOf(c)->Size())); }},
    {"Close", ") -> ()", [](Call& c) { ArrayOf(c)->Close(); }},
};

constexpr std::string_view kCreators[] = {
    "TensorArray(size: int32) -> (handle: ref string); dtype: type; dynamic_size: bool = false;"
    "clear_after_read: bool = true; tensor_array_name: string = ''; element_shape: shape = unknown",
    "TensorArrayV2(size: int32) -> (handle: string); dtype: type; element_shape: shape = unknown;"
    "dynamic_size: bool = false; clear_after_read: bool = true; tensor_array_name: string = ''",
    "TensorArrayV3(size: int32) -> (handle: resource, flow: float); dtype: type;"
    "element_shape: shape = unknown; dynamic_size: bool = false; clear_after_read: bool = true;"
    "identical_element_shapes: bool = false; tensor_array_name: string = ''",
};

constexpr std::string_view kGradients[] = {
    "TensorArrayGrad(handle: string, flow_in: float) -> (grad_handle: ref string)",
    "TensorArrayGradV2(handle: string, flow_in: float) -> (grad_handle: string)",
    "TensorArrayGradV3(handle: resource, flow_in: float) ->"
    "(grad_handle: resource, flow_out: float)",
    "TensorArrayGradWithShape(handle: resource, flow_in: float, shape_to_prepend: int32) ->"
    "(grad_handle: resource, flow_out: float)",
};

}  // namespace

void DefineTensorArrayOps(OpTable& ops) {
  for (const std::string_view signature : kCreators) ops.Define(signature).Stateful().Cpu(Create);
  for (const std::string_view signature : kGradients) {
    ops.Define(absl::StrCat(signature, "; source: string")).Stateful().Cpu(Gradient);
  }
  for (const Accessor& accessor : kAccessors) {
    const auto define = [&](std::string_view handle) {
      OpBuilder op = ops.Define(absl::StrCat("TensorArray", accessor.name, handle, accessor.rest));
      if (accessor.trivial) op.Trivial();
      return op.Cpu(accessor.kernel);
    };
    define("(handle: ref string");
    define("V2(handle: string");
    define("V3(handle: resource").Stateful();
  }
  ops.Define(
         "TensorArrayPack(handle: ref string, flow_in: float) -> (value: dtype); dtype: type;"
         "element_shape: shape = unknown")
      .Cpu(Gather);
  ops.Define(
         "TensorArrayUnpack(handle: ref string, value: T, flow_in: float) -> (flow_out: float);"
         "T: type")
      .Cpu(Unpack);
}

}  // namespace headrace
