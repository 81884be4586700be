#include "kernels/list/tensor_list.h"

#include "kernels/list/elements.h"

namespace headrace {

void TensorList::Resize(int64_t size) {
  Require(size >= 0, "The size of a list must not be negative but is ", size);
  RequireRoomForElements(size);
  elements.resize(size);
}

void TensorList::RequireDType(DType wanted) const {
  Require(dtype == wanted, "The list holds ", dtype, " but is used as a list of ", wanted);
}

void TensorList::RequireIndex(int64_t index) const {
  Require(0 <= index && index < size(), "Index ", index, " is out of range for a list of ", size(),
          " elements");
}

void TensorList::Admit(const Tensor& element) {
  NoteContents({&element, 1});
  RequireDType(element.dtype());
  Require(Fits(element.shape(), element_shape), "A tensor of shape ", element.shape(),
          " is incompatible with the list's element shape ", element_shape);
}

std::shared_ptr<const TensorList> InputList(const Call& call) {
  return call.Scalar<Variant>(0).As<TensorList>();
}

std::span<Variant> ForwardLists(Call& call) {
  Tensor lists = call.TakeInput(0);
  call.set_output(0, lists.exclusive() ? std::move(lists) : lists.DeepCopy());
  return call.output<Variant>(0);
}

TensorList& Unshare(Variant& variant) {
  std::shared_ptr<TensorList> list = variant.As<TensorList>();
  variant = Variant();
  if (list.use_count() > 1) list = std::make_shared<TensorList>(*list);
  TensorList& unshared = *list;
  variant = Variant(std::move(list));
  return unshared;
}

TensorList& ForwardList(Call& call) {
  call.input(0).RequireRank(0, "The list");
  return Unshare(ForwardLists(call)[0]);
}

PartialShape ReadElementShape(const Tensor& tensor) {
  if (tensor.rank() == 0) {
    Require(tensor.ToInt() == -1, "The only valid scalar element_shape is -1, for an unknown rank");
    return {};
  }
  tensor.RequireRank(1, "element_shape");
  return PartialShape(tensor.ToInts());
}

Shape ResolveElementShape(const TensorList& list, const Tensor& hint,
                          std::span<const Tensor> examples) {
  const PartialShape known = ReadElementShape(hint).MergeWith(list.element_shape);
  if (known.is_complete()) return known.ToShape();
  const auto first = std::ranges::find_if(examples, &Tensor::valid);
  Require(first != examples.end(), "No element is set, and the element shape ", known,
          " is not fully defined");
  Require(Fits(first->shape(), known), "An element of shape ", first->shape(),
          " is incompatible with the element shape ", known);
  for (const Tensor& example : examples) {
    Require(!example.valid() || example.shape() == first->shape(),
            "The list's elements have the incompatible shapes ", first->shape(), " and ",
            example.shape());
  }
  return first->shape();
}

}  // namespace headrace
