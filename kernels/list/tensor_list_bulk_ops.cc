// Moving many elements at once into and out of lists.
#include "kernels/core/op_table.h"
#include "kernels/list/elements.h"
#include "kernels/list/op_groups.h"
#include "kernels/list/tensor_list.h"

namespace headrace {
namespace {

// An empty list in output 0, for the rows of input 0.
TensorList& OutputListForRows(Call& c, const Tensor& element_shape) {
  const Tensor& whole = c.input(0);
  auto list = std::make_shared<TensorList>(whole.dtype(), ReadElementShape(element_shape));
  Require(Fits(whole.RequireMinRank(1, "tensor").Sub(1), list->element_shape),
          "The rows of a tensor of shape ", whole.shape(),
          " are incompatible with the element shape ", list->element_shape);
  c.set_output(0, VariantScalar(list));
  return *list;
}

void FromTensor(Call& c) {
  TensorList& list = OutputListForRows(c, c.input(1));
  list.elements = SplitIntoRows(c.TakeInput(0));
  list.NoteContents(list.elements);
}

// Grows the list to hold every index.
void ScatterRows(Tensor whole, std::span<const int32_t> indices, TensorList& list) {
  list.NoteContents({&whole, 1});
  std::vector<Tensor> rows = SplitIntoRows(std::move(whole));
  Require(rows.size() == indices.size(), "There are ", indices.size(), " indices for ", rows.size(),
          " rows");
  for (size_t i = 0; i < rows.size(); ++i) {
    if (indices[i] >= list.size()) list.Resize(int64_t{indices[i]} + 1);
    list.RequireIndex(indices[i]);
    list.elements[indices[i]] = std::move(rows[i]);
  }
}

void Scatter(Call& c) {
  TensorList& list = OutputListForRows(c, c.input(2));
  const std::span<const int32_t> indices = c.input<int32_t>(1);
  if (const int64_t size = c.num_inputs() > 3 ? c.Scalar<int32_t>(3) : -1; size != -1) {
    list.Resize(size);
    for (const int32_t index : indices) list.RequireIndex(index);
  }
  ScatterRows(c.TakeInput(0), indices, list);
}

void ScatterIntoExisting(Call& c) {
  TensorList& list = ForwardList(c);
  list.RequireDType(c.input(1).dtype());
  c.input(2).RequireRank(1, "indices");
  ScatterRows(c.TakeInput(1), c.input<int32_t>(2), list);
}

void Split(Call& c) {
  const Tensor& whole = c.input(0);
  auto list = std::make_shared<TensorList>(whole.dtype(), ReadElementShape(c.input(1)));
  Require(Fits(whole.RequireMinRank(1, "tensor").Sub(1), RowShapeOf(list->element_shape)),
          "A tensor of shape ", whole.shape(), " is incompatible with the element shape ",
          list->element_shape);
  list->NoteContents({&whole, 1});
  list->elements = SplitByLengths(c.TakeInput(0), c.input(2));
  c.set_output(0, VariantScalar(std::move(list)));
}

void PushBackBatch(Call& c) {
  const int64_t count = c.input(0).RequireRank(1, "input_handles").dim(0);
  std::vector<Tensor> rows = SplitIntoRows(c.TakeInput(1));
  Require(std::ssize(rows) == count, "There are ", rows.size(), " rows for ", count, " lists");
  const std::span<Variant> lists = ForwardLists(c);
  for (int64_t i = 0; i < count; ++i) {
    TensorList& list = Unshare(lists[i]);
    list.Admit(rows[i]);
    list.elements.push_back(std::move(rows[i]));
  }
}

void ConcatLists(Call& c) {
  Require(c.input(0).shape() == c.input(1).shape(), "The tensors of lists have the shapes ",
          c.input(0).shape(), " and ", c.input(1).shape());
  const std::span<Variant> heads = ForwardLists(c);
  for (size_t i = 0; i < heads.size(); ++i) {
    const auto tail = c.input<Variant>(1)[i].As<TensorList>();
    TensorList& head = Unshare(heads[i]);
    head.RequireDType(c.attr<DType>("element_dtype"));
    tail->RequireDType(head.dtype);
    Require(head.element_shape == tail->element_shape, "The lists have the element shapes ",
            head.element_shape, " and ", tail->element_shape, ", which are not identical");
    RequireRoomForElements(head.size() + tail->size());
    head.NoteContents(tail->elements);
    head.elements.insert(head.elements.end(), tail->elements.begin(), tail->elements.end());
  }
}

void StackAll(Call& c) {
  const auto list = InputList(c);
  list->RequireDType(c.output_type(0));
  const int64_t expected = c.attr<int64_t>("num_elements");
  Require(expected == -1 || expected == list->size(), "Expected a list of ", expected,
          " elements but got one of ", list->size());
  OutputStacked(c, list->elements, ResolveElementShape(*list, c.input(1), list->elements));
}

void GatherElements(Call& c) {
  const auto list = InputList(c);
  list->RequireDType(c.output_type(0));
  RequireRoomForElements(c.input(1).num_elements());
  std::vector<Tensor> picked;
  picked.reserve(c.input(1).num_elements());
  for (const int32_t index : c.input<int32_t>(1)) {
    list->RequireIndex(index);
    picked.push_back(list->elements[index]);
  }
  OutputStacked(c, picked, ResolveElementShape(*list, c.input(2), picked));
}

// What the set elements add to `shape`. Their first dimension counts only if they agree on it.
PartialShape RefineForConcat(const PartialShape& shape, const TensorList& list) {
  if (list.element_shape.is_complete()) return shape;
  std::optional<std::vector<int64_t>> dims;
  for (const Tensor& element : list.elements) {
    if (!element.valid()) continue;
    element.RequireMinRank(1, "Each element to concatenate");
    Require(Fits(element.shape(), shape), "An element of shape ", element.shape(),
            " is incompatible with the element shape ", shape);
    if (!dims) dims = element.shape().ToVector();
    if (dims->front() != element.dim(0)) dims->front() = -1;
  }
  return dims ? PartialShape(*dims) : shape;
}

void ConcatElements(Call& c, const PartialShape& hint, std::span<const int64_t> leading_dims) {
  const auto list = InputList(c);
  list->RequireDType(c.output_type(0));
  const PartialShape shape = RefineForConcat(hint.MergeWith(list->element_shape), *list);
  const PartialShape known_row_shape = RowShapeOf(shape);
  Require(known_row_shape.is_complete(), "No element is set, and the element shape ", shape,
          " is not fully defined after its first dimension");
  const Shape row_shape = known_row_shape.ToShape();
  std::vector<Tensor> elements = list->elements;
  for (size_t i = 0; i < elements.size(); ++i) {
    if (elements[i].valid()) continue;
    const int64_t length = i < leading_dims.size() ? leading_dims[i] : shape.dims()[0];
    Require(length >= 0, "Element ", i, " is unset, and leading_dims does not give its length");
    Shape zeros_shape = row_shape;
    zeros_shape.Insert(0, length);
    elements[i] = Tensor::Zeros(list->dtype, std::move(zeros_shape));
  }
  OutputConcatenated(c, elements, row_shape);
}

void DefineWrites(OpTable& ops) {
  const auto define = [&](std::string_view name_and_inputs, std::string_view more_attrs) {
    return ops.Define(absl::StrCat(
        name_and_inputs, " -> (output_handle: variant); element_dtype: type", more_attrs));
  };
  constexpr std::string_view kShapeType = "; shape_type: {index}";
  define("TensorListFromTensor(tensor: element_dtype, element_shape: shape_type)", kShapeType)
      .Cpu(FromTensor);
  define("TensorListScatter(tensor: element_dtype, indices: int32, element_shape: shape_type)",
         kShapeType)
      .Cpu(Scatter);
  define(
      "TensorListScatterV2(tensor: element_dtype, indices: int32, element_shape: shape_type,"
      "num_elements: int32)",
      kShapeType)
      .Cpu(Scatter);
  define(
      "TensorListScatterIntoExistingList(input_handle: variant, tensor: element_dtype,"
      "indices: int32)",
      "")
      .Cpu(ScatterIntoExisting);
  define("TensorListSplit(tensor: element_dtype, element_shape: shape_type, lengths: int64)",
         kShapeType)
      .Cpu(Split);
  ops.Define(
         "TensorListPushBackBatch(input_handles: variant, tensor: element_dtype) ->"
         "(output_handles: variant); element_dtype: type")
      .Cpu(PushBackBatch);
  ops.Define(
         "TensorListConcatLists(input_a: variant, input_b: variant) -> (output: variant);"
         "element_dtype: type")
      .Cpu(ConcatLists);
}

}  // namespace

void DefineTensorListBulkOps(OpTable& ops) {
  DefineWrites(ops);
  ops.Define(
         "TensorListStack(input_handle: variant, element_shape: int32) -> (tensor: element_dtype);"
         "element_dtype: type; num_elements: int = -1")
      .Cpu(StackAll);
  ops.Define(
         "TensorListGather(input_handle: variant, indices: int32, element_shape: int32) ->"
         "(values: element_dtype); element_dtype: type")
      .Cpu(GatherElements);
  ops.Define(
         "TensorListConcat(input_handle: variant) -> (tensor: element_dtype, lengths: int64);"
         "element_dtype: type; element_shape: shape = unknown")
      .Cpu([](Call& c) { ConcatElements(c, c.attr<PartialShape>("element_shape"), {}); });
  ops.Define(
         "TensorListConcatV2(input_handle: variant, element_shape: shape_type, leading_dims: int64)"
         "-> (tensor: element_dtype, lengths: int64); element_dtype: type; shape_type: {index}")
      .Cpu([](Call& c) { ConcatElements(c, ReadElementShape(c.input(1)), c.input<int64_t>(2)); });
}

}  // namespace headrace
