// Sums and zeros of lists, optionals and ragged tensors, which their gradients need.
#include "kernels/list/variant_arithmetic.h"

#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"
#include "kernels/list/op_groups.h"
#include "kernels/list/optional.h"
#include "kernels/list/tensor_list.h"
#include "kernels/math/accumulate.h"

namespace headrace {
namespace {

void AddElements(const Call& c, std::span<Tensor> totals, std::span<const Tensor> addends) {
  Require(totals.size() == addends.size(), "Cannot add sequences of ", totals.size(), " and ",
          addends.size(), " tensors");
  for (size_t i = 0; i < totals.size(); ++i) totals[i] = SumOf(c, std::move(totals[i]), addends[i]);
}

// The portable form of a boxed ragged tensor is its splits followed by its values.
std::optional<VariantData> AsRagged(const Variant& variant) {
  if (variant.get()->type_name() != "RaggedTensorVariant") return std::nullopt;
  VariantData data = variant.get()->Encode();
  Require(!data.tensors.empty(), "A ragged tensor lacks its values");
  return data;
}

void AddRagged(const Call& c, Variant& total, const VariantData& addend) {
  std::optional<VariantData> sum = AsRagged(total);
  const auto splits = [](const VariantData& data) {
    return std::span(data.tensors).first(data.tensors.size() - 1);
  };
  Require(
      sum && std::ranges::equal(splits(*sum), splits(addend), {}, &Tensor::ToInts, &Tensor::ToInts),
      "A ragged tensor can only be added to one with the same row splits");
  sum->tensors.back() = SumOf(c, std::move(sum->tensors.back()), addend.tensors.back());
  total = EncodedVariant(std::move(*sum));
}

void AddVariant(const Call& c, Variant& total, const Variant& addend) {
  if (addend.empty()) return;
  if (total.empty()) {
    total = addend;
  } else if (const auto optional = addend.TryAs<Optional>()) {
    std::optional<std::vector<Tensor>> values = total.As<Optional>()->values;
    Require(values.has_value() == optional->values.has_value(),
            "Cannot add an optional that has a value and one that has none");
    if (values) AddElements(c, *values, *optional->values);
    total = Variant(std::make_shared<Optional>(std::move(values)));
  } else if (const std::optional<VariantData> ragged = AsRagged(addend)) {
    AddRagged(c, total, *ragged);
  } else {
    const auto list = addend.As<TensorList>();
    TensorList& sum = Unshare(total);
    sum.RequireDType(list->dtype);
    sum.element_shape = sum.element_shape.MergeWith(list->element_shape);
    sum.max_size = -1;
    AddElements(c, sum.elements, list->elements);
    sum.NoteContents(sum.elements);
  }
}

Variant ZeroVariant(const Variant& model);

Tensor ZerosLike(const Tensor& model) {
  if (!model.valid()) return {};
  if (AcceleratorOf(model) != nullptr) {
    Tensor zeros = NewTensorBeside(model, model.shape());
    FillTensor(nullptr, Tensor::Zeros(model.dtype(), {}), zeros);
    return zeros;
  }
  Tensor zeros = Tensor::Zeros(model.dtype(), model.shape());
  if (model.dtype() == DType::kVariant) {
    std::ranges::transform(model.flat<Variant>(), zeros.mutable_raw<Variant>(), ZeroVariant);
  }
  return zeros;
}

// Neighbours of one shape share their zeros.
std::vector<Tensor> ZerosLikeEach(std::span<const Tensor> models) {
  std::vector<Tensor> zeros;
  zeros.reserve(models.size());
  for (const Tensor& model : models) {
    const bool repeats = !zeros.empty() && IsPlain(model.dtype()) &&
                         zeros.back().dtype() == model.dtype() &&
                         zeros.back().shape() == model.shape();
    zeros.push_back(repeats ? zeros.back() : ZerosLike(model));
  }
  return zeros;
}

Variant ZeroVariant(const Variant& model) {
  if (model.empty()) return {};
  if (const auto optional = model.TryAs<Optional>()) {
    if (!optional->values) return model;
    return Variant(std::make_shared<Optional>(ZerosLikeEach(*optional->values)));
  }
  if (std::optional<VariantData> ragged = AsRagged(model)) {
    ragged->tensors.back() = ZerosLike(ragged->tensors.back());
    return EncodedVariant(std::move(*ragged));
  }
  const auto list = model.As<TensorList>();
  auto zeros = std::make_shared<TensorList>(list->dtype, list->element_shape);
  zeros->elements = ZerosLikeEach(list->elements);
  zeros->NoteContents(zeros->elements);
  return Variant(std::move(zeros));
}

// `x` is on a GPU, and `y` there or on the host.
Tensor SumOnDevice(const Tensor& x, const Tensor& y) {
  Accelerator& device = *AcceleratorOf(x);
  Tensor sum = NewTensorBeside(x, x.shape());
  const bool uploads = AcceleratorOf(y) == nullptr;
  if (uploads) device.stream()->Copy(y, sum);
  device.Add(x, uploads ? sum : y, sum);
  return sum;
}

void AddVariants(Call& c) {
  Tensor total = c.TakeInput(0);
  for (const Tensor& addend : c.inputs().subspan(1)) total = SumOf(c, std::move(total), addend);
  c.set_output(0, std::move(total));
}

}  // namespace

Tensor SumOf(const Call& call, Tensor total, const Tensor& addend) {
  if (!total.valid()) return addend;
  if (!addend.valid()) return total;
  Require(total.dtype() == addend.dtype() && total.shape() == addend.shape(), "Cannot add ",
          total.dtype(), total.shape(), " and ", addend.dtype(), addend.shape());
  if (AcceleratorOf(total) != nullptr) return SumOnDevice(total, addend);
  if (AcceleratorOf(addend) != nullptr) return SumOnDevice(addend, total);
  if (!total.exclusive()) total = total.DeepCopy();
  if (total.dtype() != DType::kVariant) {
    AddInto(call, total, addend);
    return total;
  }
  for (int64_t i = 0; i < total.num_elements(); ++i) {
    AddVariant(call, total.mutable_raw<Variant>()[i], addend.raw<Variant>()[i]);
  }
  return total;
}

void DefineVariantArithmetic(OpTable& ops) {
  ops.Extend("AddN").CpuFor<Variant>(AddVariants);
  ops.Extend("ZerosLike").CpuFor<Variant>([](Call& c) { c.set_output(0, ZerosLike(c.input(0))); });
}

}  // namespace headrace
