#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/core/call.h"
#include "kernels/core/variant_data.h"
#include "kernels/list/nesting.h"

namespace headrace {

// A list of tensors that travels by value in a variant. An op that changes one reuses it if nobody
// else can see it, so that a loop that fills a list takes linear time.
struct TensorList final : NestingValue {
  static constexpr std::string_view kTypeName = "tensorflow::TensorList";
  static std::shared_ptr<TensorList> Decode(const VariantData& data);

  TensorList(DType dtype, PartialShape element_shape)
      : dtype(dtype), element_shape(std::move(element_shape)) {}
  std::string_view type_name() const override { return kTypeName; }
  VariantData Encode() const override;

  int64_t size() const { return std::ssize(elements); }
  // Throws if `size` is negative or absurd.
  void Resize(int64_t size);

  // These throw INVALID_ARGUMENT.
  void RequireDType(DType wanted) const;
  void RequireIndex(int64_t index) const;
  // Checks a tensor that is about to become an element, and notes it as contents.
  void Admit(const Tensor& element);

  DType dtype;
  PartialShape element_shape;
  int64_t max_size = -1;         // For pushes. Negative means no limit.
  std::vector<Tensor> elements;  // One that is not valid() is unset, and reads as zeros.
};

// The list in input 0.
std::shared_ptr<const TensorList> InputList(const Call& call);

// Moves input 0, a tensor of lists, to output 0, in memory that the kernel may change.
std::span<Variant> ForwardLists(Call& call);
// The list in one of those variants, first copied if it is shared.
TensorList& Unshare(Variant& variant);
// Both steps, for an input that is a single list.
TensorList& ForwardList(Call& call);

// An element_shape input: a vector with -1 for unknown sizes, or the scalar -1 for an unknown rank.
PartialShape ReadElementShape(const Tensor& tensor);

// The shape of the list's elements, going by its own pattern, by the element_shape input `hint` and
// if need be by `examples`. Throws if they conflict or leave something unknown.
Shape ResolveElementShape(const TensorList& list, const Tensor& hint,
                          std::span<const Tensor> examples);

}  // namespace headrace
