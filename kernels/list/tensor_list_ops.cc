// Creating lists, and working on one element at a time.
#include "kernels/core/op_table.h"
#include "kernels/list/op_groups.h"
#include "kernels/list/tensor_list.h"

namespace headrace {
namespace {

TensorList& OutputNewList(Call& c) {
  auto list =
      std::make_shared<TensorList>(c.attr<DType>("element_dtype"), ReadElementShape(c.input(0)));
  c.set_output(0, VariantScalar(list));
  return *list;
}

void PushBack(Call& c) {
  TensorList& list = ForwardList(c);
  list.Admit(c.input(1));
  Require(list.max_size < 0 || list.size() < list.max_size,
          "Cannot push onto a full list of max_num_elements ", list.max_size);
  list.elements.push_back(c.TakeInput(1));
}

void PopBack(Call& c) {
  TensorList& list = ForwardList(c);
  list.RequireDType(c.output_type(1));
  Require(list.size() > 0, "Cannot pop from an empty list");
  Tensor& last = list.elements.back();
  c.set_output(1, last.valid()
                      ? std::move(last)
                      : Tensor::Zeros(list.dtype, ResolveElementShape(list, c.input(1), {})));
  list.elements.pop_back();
}

void GetItem(Call& c) {
  const auto list = InputList(c);
  list->RequireDType(c.output_type(0));
  const int64_t index = c.input(1).scalar<int32_t>();
  list->RequireIndex(index);
  if (const Tensor& element = list->elements[index]; element.valid()) {
    c.set_output(0, element);
  } else {
    c.set_output(
        0, Tensor::Zeros(list->dtype, ResolveElementShape(*list, c.input(2), list->elements)));
  }
}

void SetItem(Call& c) {
  TensorList& list = ForwardList(c);
  list.Admit(c.input(2));
  const int64_t index = c.input(1).scalar<int32_t>();
  if (index >= list.size() && c.attr<bool>("resize_if_index_out_of_bounds")) list.Resize(index + 1);
  list.RequireIndex(index);
  list.elements[index] = c.TakeInput(2);
}

template <typename T>
void ElementShape(Call& c) {
  const auto list = InputList(c);
  const PartialShape& shape = list->element_shape;
  if (!shape.has_rank()) return c.set_output(0, Tensor::Scalar<T>(-1));
  std::ranges::copy(shape.dims(), c.Allocate<T>(0, {shape.rank()}).begin());
}

void DefineElementAccess(OpTable& ops) {
  ops.Define(
         "TensorListPushBack(input_handle: variant, tensor: element_dtype) ->"
         "(output_handle: variant); element_dtype: type")
      .Trivial()
      .Cpu(PushBack);
  ops.Define(
         "TensorListPopBack(input_handle: variant, element_shape: int32) ->"
         "(output_handle: variant, tensor: element_dtype); element_dtype: type")
      .Trivial()
      .Cpu(PopBack);
  ops.Define(
         "TensorListGetItem(input_handle: variant, index: int32, element_shape: int32) ->"
         "(item: element_dtype); element_dtype: type")
      .Trivial()
      .Cpu(GetItem);
  ops.Define(
         "TensorListSetItem(input_handle: variant, index: int32, item: element_dtype) ->"
         "(output_handle: variant); element_dtype: type;"
         "resize_if_index_out_of_bounds: bool = false")
      .Trivial()
      .Cpu(SetItem);
}

}  // namespace

void DefineTensorListOps(OpTable& ops) {
  ops.Define(
         "EmptyTensorList(element_shape: shape_type, max_num_elements: int32) -> (handle: variant);"
         "element_dtype: type; shape_type: {index}")
      .Cpu([](Call& c) { OutputNewList(c).max_size = c.Scalar<int32_t>(1); });
  ops.Define(
         "TensorListReserve(element_shape: shape_type, num_elements: int32) -> (handle: variant);"
         "element_dtype: type; shape_type: {index}")
      .Cpu([](Call& c) { OutputNewList(c).Resize(c.Scalar<int32_t>(1)); });
  ops.Define("TensorListResize(input_handle: variant, size: int32) -> (output_handle: variant)")
      .Cpu([](Call& c) { ForwardList(c).Resize(c.Scalar<int32_t>(1)); });
  ops.Define("TensorListLength(input_handle: variant) -> (length: int32)")
      .Trivial()
      .Shape(kScalars)
      .Cpu([](Call& c) { c.output<int32_t>(0)[0] = InputList(c)->size(); });
  ops.Define(
         "TensorListElementShape(input_handle: variant) -> (element_shape: shape_type);"
         "shape_type: {index}")
      .Trivial()
      .Cpu<Indices>([]<typename T>(Call& c) { ElementShape<T>(c); }, "shape_type");
  DefineElementAccess(ops);
}

}  // namespace headrace
