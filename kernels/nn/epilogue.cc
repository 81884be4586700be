#include "kernels/nn/epilogue.h"

#include <algorithm>
#include <string>

#include "kernels/device/accelerator.h"
#include "kernels/math/broadcast.h"
#include "kernels/nn/gemm_kernel.h"

namespace headrace::nn {
namespace {

constexpr int kFirstAddend = 2;

int64_t Columns(const Tensor& x) { return x.rank() > 0 ? x.dim(-1) : 1; }

// The row of `operand` that broadcasting puts at that row of `shape`.
const float* BroadcastRow(const Tensor& operand, const Shape& shape, int64_t row) {
  int64_t offset = 0, stride = Columns(operand);
  for (int back = 2; back <= operand.rank(); ++back) {
    if (operand.dim(-back) > 1) offset += row % shape.dim(-back) * stride;
    stride *= operand.dim(-back);
    row /= shape.dim(-back);
  }
  return operand.raw<float>() + offset;
}

// `x` is not a scalar, and is overwritten if it has the shape of the sum.
Tensor BroadcastAdd(const Call& call, Tensor x, const Tensor& y) {
  const Shape shape = BroadcastShapes(x.shape(), y.shape());
  Tensor sum = shape == x.shape() ? x : NewTensorBeside(x, shape);
  if (shape.num_elements() == 0) return sum;
  if (Accelerator* device = AcceleratorOf(sum)) {
    device->Add(x, y, sum);
    return sum;
  }
  const int64_t columns = shape.dim(-1);
  const bool x_repeats = x.dim(-1) == 1, y_repeats = Columns(y) == 1;
  call.ParallelFor(shape.num_elements() / columns, columns + 50, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      const float *left = BroadcastRow(x, shape, row), *right = BroadcastRow(y, shape, row);
      float* out = sum.mutable_raw<float>() + row * columns;
      if (x_repeats) std::swap(left, right);
      if (x_repeats || y_repeats) {
        const float repeated = *right;
        for (int64_t i = 0; i < columns; ++i) out[i] = left[i] + repeated;
      } else {
        for (int64_t i = 0; i < columns; ++i) out[i] = left[i] + right[i];
      }
    }
  });
  return sum;
}

// Makes `addend` part of the epilogue of a result of that shape, if there is a place for it.
bool Absorb(const Tensor& addend, const Shape& shape, Epilogue& epilogue) {
  const int64_t columns = shape.dim(-1);
  if (epilogue.bias == nullptr && addend.rank() <= shape.rank() &&
      addend.num_elements() == columns && Columns(addend) == columns) {
    epilogue.bias = addend.raw<float>();
    return true;
  }
  if (epilogue.residual != nullptr || addend.shape() != shape) return false;
  epilogue.residual = addend.raw<float>();
  return true;
}

void CheckBias(const Tensor& bias, const Shape& shape) {
  Require(bias.rank() == 1 && bias.dim(0) == shape.dim(-1), "A bias of shape ", bias.shape(),
          " does not match the last dimension of ", shape);
}

}  // namespace

void Epilogue::Apply(const Call& call, Tensor& result) const {
  if (empty() || result.num_elements() == 0) return;
  if (Accelerator* device = AcceleratorOf(result)) return device->Finish(*this, result);
  const int64_t columns = Columns(result);
  call.ParallelFor(
      result.num_elements() / columns, columns / 4 + 1, [&](int64_t begin, int64_t end) {
        FinishBlock(From(begin * columns, 0), result.mutable_raw<float>() + begin * columns,
                    end - begin, columns, columns);
      });
}

FusedSteps::FusedSteps(const NodeInfo& node) {
  if (!node.op_name.starts_with('_')) return;
  for (const std::string& op : node.attr<std::vector<std::string>>("additions")) {
    is_bias_add_.push_back(op == "BiasAdd");
  }
  Require(is_bias_add_.size() + kFirstAddend == node.inputs.size(),
          "additions must name one op for each addend");
  const std::string& name = node.attr<std::string>("activation");
  if (name == "Relu") activation_.activation = Activation::kRelu;
  if (name == "Relu6") activation_.activation = Activation::kRelu6;
  if (name == "LeakyRelu") activation_.activation = Activation::kLeakyRelu;
  activation_.alpha = node.attr<float>("alpha");
}

void FusedSteps::Run(Call& call, Shape shape,
                     absl::FunctionRef<void(Tensor&, const Epilogue&)> compute) const {
  Tensor& result = call.Allocate(0, std::move(shape));
  Epilogue epilogue = activation_;
  size_t next = 0;
  for (; next < is_bias_add_.size(); ++next) {
    const Tensor& addend = call.input(kFirstAddend + next);
    if (is_bias_add_[next]) CheckBias(addend, result.shape());
    if (!Absorb(addend, result.shape(), epilogue)) break;
  }
  if (next == is_bias_add_.size()) return compute(result, epilogue);

  epilogue.activation = Activation::kNone;
  compute(result, epilogue);
  for (; next < is_bias_add_.size(); ++next) {
    const Tensor& addend = call.input(kFirstAddend + next);
    if (is_bias_add_[next]) CheckBias(addend, result.shape());
    result = BroadcastAdd(call, result, addend);
  }
  activation_.Apply(call, result);
}

}  // namespace headrace::nn
