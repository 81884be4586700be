#include "kernels/sparse/ragged_tensor.h"

#include <algorithm>

#include "kernels/array/int_inputs.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {

RowSplits ReadSplits(const Tensor& splits) {
  splits.RequireRank(1, "Row splits");
  RowSplits values = splits.ToInts();
  Require(!values.empty() && values[0] == 0 && std::ranges::is_sorted(values),
          "Row splits must start at 0 and never fall");
  return values;
}

RaggedTensor RaggedTensor::Read(std::span<const Tensor> nested_splits, Tensor values) {
  RaggedTensor ragged{.values = std::move(values)};
  for (const Tensor& splits : nested_splits) ragged.splits.push_back(ReadSplits(splits));
  for (size_t level = 0; level < ragged.splits.size(); ++level) {
    Require(ragged.splits[level].back() == ragged.size(level + 1), "Row splits end at ",
            ragged.splits[level].back(), " but divide ", ragged.size(level + 1), " items");
  }
  return ragged;
}

RaggedTensor RaggedTensor::Select(std::vector<int64_t> rows) const {
  RaggedTensor result;
  for (const RowSplits& from : splits) {
    RowSplits& to = result.splits.emplace_back(1, 0);
    for (const int64_t row : rows) {
      to.push_back(AddSizes(to.back(), from[row + 1] - from[row]));
    }
    std::vector<int64_t> items;
    items.reserve(to.back());
    for (const int64_t row : rows) {
      for (int64_t item = from[row]; item < from[row + 1]; ++item) items.push_back(item);
    }
    rows = std::move(items);
  }
  result.values = SelectRows(values, rows);
  return result;
}

void RaggedTensor::Nest(const Shape& shape) {
  for (int axis = shape.rank() - 1; axis > 0; --axis) {
    RowSplits even(static_cast<size_t>(shape.Product(0, axis)) + 1);
    for (size_t i = 0; i < even.size(); ++i) even[i] = i * shape.dim(axis);
    splits.insert(splits.begin(), std::move(even));
  }
}

void RaggedTensor::Output(Call& call) const {
  const int rank = call.num_outputs() - 1;
  Require(rank == std::ssize(splits), "The result has the ragged rank ", splits.size(), ", not ",
          rank);
  for (int i = 0; i < rank; ++i) {
    call.set_output(i, MakeIntVector(call.output_type(i), splits[i]));
  }
  call.set_output(rank, values);
}

}  // namespace headrace
