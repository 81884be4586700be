// The sum of many tensors, and of a tensor and its bias.
#include <algorithm>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

// Elements. A stretch of the sum stays in cache while every term is added to it.
constexpr int64_t kStretch = 4096;

void AddAll(Call& c) {
  const std::span<const Tensor> terms = c.inputs();
  if (terms.size() == 1) return c.set_output(0, c.TakeInput(0));
  const Shape& shape = terms[0].shape();
  for (const Tensor& term : terms) {
    Require(term.shape() == shape, "The terms of a sum must have one shape, but these have ", shape,
            " and ", term.shape());
  }
  const Loop add = AddLoop(c.output_type(0));
  const int64_t size = ElementSize(c.output_type(0));
  auto* sum = c.AllocateReusing(0, shape, {0, 1}).mutable_raw<std::byte>();
  c.ParallelFor(shape.num_elements(), std::ssize(terms) * add.cost / 4,
                [&](int64_t begin, int64_t end) {
                  for (; begin < end; begin += kStretch) {
                    const int64_t offset = begin * size;
                    const std::byte* so_far = terms[0].raw<std::byte>() + offset;
                    for (const Tensor& term : terms.subspan(1)) {
                      add.run(so_far, term.raw<std::byte>() + offset, nullptr, sum + offset,
                              std::min(kStretch, end - begin), 0);
                      so_far = sum + offset;
                    }
                  }
                });
}

bool ChannelsFirst(const Call& c) {
  const AttrValue* format = c.node().attrs.Find("data_format");
  return format != nullptr && format->As<std::string>("data_format") == "NCHW";
}

void AllocateBiased(Call& c) {
  const Shape& shape = c.input(0).RequireMinRank(2, "value");
  const int64_t biases = c.input(1).RequireRank(1, "bias").dim(0);
  Require(biases == shape.dim(ChannelsFirst(c) ? 1 : -1), "There are ", biases,
          " biases, which is not the number of channels in a value of shape ", shape);
  kElementwise.apply(c);
}

void AddBias(Call& c) {
  const Loop add = AddLoop(c.output_type(0));
  if (!ChannelsFirst(c)) return RunLoop(c, add);
  Shape column = c.input(1).shape();
  while (column.rank() < c.input(0).rank() - 1) column.Append(1);
  const Tensor bias = c.input(1).Reshaped(column);
  RunLoop(c, add, {&c.input(0), &bias}, c.output(0));
}

}  // namespace

void DefineSums(OpTable& ops) {
  for (const char* signature :
       {"AddN(inputs: N*T) -> (sum: T); N: int >= 1; T: {number, variant}",
        "AccumulateNV2(inputs: N*T) -> (sum: T); N: int >= 1; T: {number}; shape: shape"}) {
    ops.Define(signature).Shape({"all_same"}).CpuFor<Numbers, Float16s>(AddAll);
  }
  for (const char* signature : {"BiasAdd(value: T, bias: T) -> (output: T); T: {number}; "
                                "data_format: {'NHWC', 'NCHW'} = 'NHWC'",
                                "BiasAddV1(value: T, bias: T) -> (output: T); T: {number}"}) {
    ops.Define(signature).Shape({"bias_add", AllocateBiased}).CpuFor<Numbers, Float16s>(AddBias);
  }
}

}  // namespace headrace
