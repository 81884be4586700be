// Ragged tensors boxed into variants, which is how datasets and map_fn carry and batch them.
#include "kernels/array/concat.h"
#include "kernels/array/int_inputs.h"
#include "kernels/core/op_table.h"
#include "kernels/core/variant_data.h"
#include "kernels/sparse/ragged_tensor.h"
#include "kernels/sparse/sparse.h"

namespace headrace {
namespace {

struct BoxedRagged final : VariantValue {
  static constexpr std::string_view kTypeName = "RaggedTensorVariant";

  BoxedRagged(RaggedTensor tensor, DType splits_type)
      : tensor(std::move(tensor)), splits_type(splits_type) {}

  // The portable form is the splits followed by the values.
  static std::shared_ptr<BoxedRagged> Decode(const VariantData& data) {
    const std::span<const Tensor> parts = data.tensors;
    Require(!parts.empty() && parts.back().valid(), "A ragged tensor lacks its values");
    return std::make_shared<BoxedRagged>(
        RaggedTensor::Read(parts.first(parts.size() - 1), parts.back()), parts[0].dtype());
  }
  VariantData Encode() const override {
    VariantData data{.type_name = std::string(kTypeName)};
    for (const RowSplits& splits : tensor.splits) {
      data.tensors.push_back(MakeIntVector(splits_type, splits));
    }
    data.tensors.push_back(tensor.values);
    return data;
  }
  std::string_view type_name() const override { return kTypeName; }

  const RaggedTensor tensor;
  const DType splits_type;
};

RaggedTensor RowOf(const RaggedTensor& x, int64_t row) {
  if (x.splits.empty()) return {.values = x.values.Row(row)};
  RaggedTensor result = x.Select({row});
  result.splits.erase(result.splits.begin());
  return result;
}

void RaggedTensorToVariant(Call& c) {
  const int rank = c.num_inputs() - 1;
  const auto box = [&](RaggedTensor x) {
    return Variant(std::make_shared<BoxedRagged>(std::move(x), c.attr<DType>("Tsplits")));
  };
  RaggedTensor x = RaggedTensor::Read(c.inputs().first(rank), c.input(rank));
  if (!c.attr<bool>("batched_input")) return c.set_output(0, Tensor::Scalar(box(std::move(x))));
  const std::span<Variant> out = c.Allocate<Variant>(0, {x.size(0)});
  for (int64_t row = 0; row < x.size(0); ++row) out[row] = box(RowOf(x, row));
}

// Appends `row` to the outermost rows of `x`, and its values to `values`.
void AppendRow(const RaggedTensor& row, RaggedTensor& x, std::vector<Tensor>& values) {
  x.splits[0].push_back(x.splits[0].back() + row.size(0));
  for (size_t level = 0; level < row.splits.size(); ++level) {
    RowSplits& splits = x.splits[level + 1];
    const int64_t offset = splits.back();
    for (size_t i = 1; i < row.splits[level].size(); ++i) {
      splits.push_back(offset + row.splits[level][i]);
    }
  }
  // An empty row need not know the shape of its values.
  if (!values.empty() && values.back().dim(0) == 0) values.pop_back();
  if (values.empty() || row.values.dim(0) > 0) values.push_back(row.values);
}

void RaggedTensorFromVariant(Call& c) {
  const Tensor& boxes = c.input(0);
  const int64_t result_rank = c.num_outputs() - 1;
  const int64_t rank = result_rank == 0 ? 0 : result_rank - boxes.rank();
  const int64_t declared = c.attr<int64_t>("input_ragged_rank");
  Require(rank >= 0 && (declared == -1 || declared == rank), "An array of shape ", boxes.shape(),
          " with the ragged rank ", declared, " cannot have the ragged rank ", result_rank);
  const DType dtype = c.output_type(result_rank);
  RaggedTensor result{std::vector<RowSplits>(rank + 1, {0})};
  std::vector<Tensor> values;
  for (const Variant& box : boxes.flat<Variant>()) {
    const std::shared_ptr<BoxedRagged> boxed = box.As<BoxedRagged>();
    const RaggedTensor& row = boxed->tensor;
    Require(std::ssize(row.splits) == rank && row.values.dtype() == dtype, "Expected ", dtype,
            " of ragged rank ", rank, " but got ", row.values.dtype(), " of ragged rank ",
            row.splits.size());
    if (boxes.rank() == 0) return row.Output(c);
    if (result_rank == 0) {
      values.push_back(row.values);
    } else {
      AppendRow(row, result, values);
    }
  }
  if (result_rank == 0) {
    return c.set_output(0, values.empty() ? Tensor(dtype, {0}) : Stack(values, 0));
  }
  result.values = values.empty() ? Tensor(dtype, {0}) : Concat(values, 0);
  result.Nest(boxes.shape());
  result.Output(c);
}

// Joins the values of the boxed gradients. An empty box stands for zeros.
void RaggedTensorToVariantGradient(Call& c) {
  const std::span<const Variant> boxes = c.input<Variant>(0);
  const Shape shape(ReadIntVector(c.input(2), "dense_values_shape"));
  Tensor gradient = Tensor::Zeros(c.output_type(0), shape);
  // Unbatched, the one box holds everything.
  const bool batched = c.input(0).rank() > 0;
  const RowSplits splits = batched ? ReadSplits(c.input(1)) : RowSplits();
  Require(!batched || splits.size() == boxes.size() + 1, "There are ", boxes.size(),
          " gradients but ", splits.size(), " row splits");
  int64_t offset = 0;
  for (size_t i = 0; i < boxes.size(); ++i) {
    if (boxes[i].empty()) {
      offset = AddSizes(
          offset, batched ? MultiplySizes(splits[i + 1] - splits[i], shape.Product(1, shape.rank()))
                          : shape.num_elements());
      continue;
    }
    const Tensor values = boxes[i].As<BoxedRagged>()->tensor.values;
    Require(values.dtype() == gradient.dtype(), "Expected a gradient of ", gradient.dtype(),
            " but got ", values.dtype());
    Require(values.num_elements() <= shape.num_elements() - offset,
            "The gradients have more values than the shape ", shape);
    CopyElements(values, 0, gradient, offset, values.num_elements());
    offset += values.num_elements();
  }
  Require(offset == shape.num_elements(), "The gradients have ", offset,
          " values, but must fill the shape ", shape);
  c.set_output(0, std::move(gradient));
}

}  // namespace

void DefineRaggedVariantOps(OpTable& ops) {
  ops.Define(
         "RaggedTensorToVariant(rt_nested_splits: RAGGED_RANK*Tsplits, rt_dense_values: Tvalues) "
         "-> (encoded_ragged: variant); RAGGED_RANK: int >= 0; Tvalues: type; "
         "Tsplits: {index} = int64; batched_input: bool")
      .Cpu(RaggedTensorToVariant);
  ops.Define(
         "RaggedTensorFromVariant(encoded_ragged: variant) -> "
         "(output_nested_splits: output_ragged_rank*Tsplits, output_dense_values: Tvalues); "
         "input_ragged_rank: int >= -1; output_ragged_rank: int >= 0; Tvalues: type; "
         "Tsplits: {index} = int64")
      .Cpu(RaggedTensorFromVariant);
  ops.Define(
         "RaggedTensorToVariantGradient(encoded_ragged_grad: variant, row_splits: Tsplits, "
         "dense_values_shape: int32) -> (dense_values_grad: Tvalues); Tvalues: type; "
         "Tsplits: {index} = int64")
      .Cpu(RaggedTensorToVariantGradient);
}

}  // namespace headrace
