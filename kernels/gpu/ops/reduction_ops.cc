// Reductions, softmax and the losses built on it.
#include <cmath>

#include "kernels/gpu/ops/reduce.h"
#include "kernels/gpu/ops/table.h"

namespace headrace::gpu {
namespace {

using enum Operation;

// What one team folds of a row, and one thread of a column, before another pass takes over. They
// are guesses that leave a large GPU enough to do.
constexpr int64_t kRowStretch = 2048;
constexpr int64_t kColumnStretch = 64;
// A shorter row would leave most of a team idle.
constexpr int64_t kMinTeamRow = 16;

float IdentityOf(Operation combine, DType dtype) {
  if (combine == kMaximum) return dtype == DType::kBool ? 0 : -INFINITY;
  if (combine == kMinimum) return dtype == DType::kBool ? 1 : INFINITY;
  return combine == kMultiply ? 1 : 0;
}

// Input 1 lists the axes.
void ReduceInput(Call& c, Operation combine, bool averages) {
  const Shape& from = c.input(0).shape();
  AxisSet axes;
  int64_t count = 1;
  for (const int64_t named : c.input(1).ToInts()) {
    const int axis = from.Axis(named);
    Require(!axes[axis], "The axis ", axis, " is to be reduced twice");
    axes.set(axis);
    count *= from.dim(axis);
  }
  Shape shape;
  for (int axis = 0; axis < from.rank(); ++axis) {
    if (!axes[axis] || c.attr<bool>("keep_dims")) shape.Append(axes[axis] ? 1 : from.dim(axis));
  }
  if (count == 1) return c.set_output(0, c.TakeInput(0).Reshaped(std::move(shape)));
  Reduce(GpuDevice::Of(c), combine, c.input(0), axes, c.Allocate(0, std::move(shape)),
         averages ? 1 / static_cast<float>(count) : 1);
}

void BiasAddGrad(Call& c) {
  const Shape& shape = c.input(0).RequireMinRank(2, "out_backprop");
  const int channels = c.attr<std::string>("data_format") == "NCHW" ? 1 : shape.rank() - 1;
  Reduce(GpuDevice::Of(c), kAdd, c.input(0), AxisSet().set().reset(channels),
         c.Allocate(0, {shape.dim(channels)}));
}

void L2Loss(Call& c) {
  GpuDevice& device = GpuDevice::Of(c);
  Reduce(device, kAdd, Evaluate(device, Square(c.input(0)), DType::kFloat, c.input(0).shape()),
         AxisSet().set(), c.output(0), 0.5F);
}

void FindExtreme(Call& c, bool largest) {
  const Shape& from = c.input(0).shape();
  const int axis = from.Axis(c.ScalarInt(1));
  Require(from.dim(axis) > 0, "The axis ", c.ScalarInt(1), " of the shape ", from, " is empty");
  Shape shape = from;
  shape.Remove(axis);
  if (c.Allocate(0, std::move(shape)).num_elements() == 0) return;
  GpuDevice::Of(c).Submit(FindExtremes{ArrayOf(c.input(0)), ArrayOf(c.output(0)),
                                       from.Product(0, axis), from.dim(axis),
                                       from.Product(axis + 1, from.rank()), largest});
}

void SoftmaxInto(GpuDevice& device, const Tensor& logits, Tensor& result, bool logarithm) {
  if (result.num_elements() == 0) return;
  device.Submit(Softmax{ArrayOf(logits), ArrayOf(result), result.num_elements() / result.dim(-1),
                        result.dim(-1), logarithm});
}

// `weigh` takes the logarithms of the probabilities to each class's share of the loss.
void CrossEntropy(Call& c, const Expr& labels, absl::FunctionRef<Expr(const Expr&)> weigh) {
  GpuDevice& device = GpuDevice::Of(c);
  Tensor logs = device.New(DType::kFloat, c.output(1).shape());
  const bool stretches = c.input(0).num_elements() != logs.num_elements();
  if (stretches) Evaluate(device, c.input(0), logs);
  SoftmaxInto(device, stretches ? logs : c.input(0), logs, /*logarithm=*/true);
  const Expr log = logs;
  const Assignment results[] = {{Exp(log) - labels, &c.output(1)}, {weigh(log), &logs}};
  Evaluate(device, results);
  Reduce(device, kAdd, logs, AxisSet().set(1), c.output(0), -1);
}

void DenseCrossEntropy(Call& c) {
  const Expr labels = c.input(1);
  CrossEntropy(c, labels, [&](const Expr& log) { return labels * log; });
}

// A label that is out of range gives NaN, as on TensorFlow's GPUs.
void SparseCrossEntropy(Call& c) {
  const int64_t classes = c.input(0).dim(1);
  const Expr label = c.input(1).Reshaped({c.input(1).dim(0), 1});
  const Expr poison = Select(AtMost(0, label) * Less(label, static_cast<float>(classes)), 0, NAN);
  const Expr marks = MarkIndices(GpuDevice::Of(c), c.input(1), 1, classes);
  CrossEntropy(c, marks + poison, [&](const Expr& log) { return Select(marks, log, poison); });
}

}  // namespace

void Reduce(GpuDevice& device, Operation combine, Tensor x, const AxisSet& axes, Tensor& result,
            float scale) {
  if (x.num_elements() == 0) {
    return Evaluate(device, IdentityOf(combine, result.dtype()) * scale, result);
  }
  if (x.num_elements() == result.num_elements()) return Evaluate(device, Expr(x) * scale, result);
  // Each run of neighbouring axes goes in turn, innermost first.
  const Shape shape = x.shape();
  int64_t outer = shape.num_elements(), inner = 1;
  for (int axis = shape.rank() - 1; axis >= 0;) {
    for (; axis >= 0 && !axes[axis]; --axis) {
      inner *= shape.dim(axis);
      outer /= shape.dim(axis);
    }
    for (; axis >= 0 && (axes[axis] || shape.dim(axis) == 1); --axis) outer /= shape.dim(axis);
    while (x.num_elements() > outer * inner) {
      const int64_t length = x.num_elements() / (outer * inner);
      const bool by_teams = inner == 1 && length >= kMinTeamRow;
      const int64_t stretch = by_teams ? kRowStretch : kColumnStretch;
      const int64_t count = outer * ((length + stretch - 1) / stretch) * inner;
      const bool is_last = count == result.num_elements();
      Tensor folded = is_last ? result : device.New(DType::kFloat, {count});
      Fold fold = {ArrayOf(x), ArrayOf(folded), outer, length, inner, stretch, combine};
      if (is_last) fold.scale = scale;
      device.Submit(by_teams ? Command(FoldRows{fold}) : Command(fold));
      x = std::move(folded);
    }
  }
}

void AddReductionOps(GpuOps& ops) {
  constexpr std::pair<const char*, Operation> kCombiners[] = {
      {"Sum", kAdd},     {"Mean", kAdd},    {"Prod", kMultiply}, {"Max", kMaximum},
      {"Min", kMinimum}, {"Any", kMaximum}, {"All", kMinimum}};
  for (const auto& [name, combine] : kCombiners) {
    const bool averages = name == std::string_view("Mean");
    ops.Add(name, [combine, averages](Call& c) { ReduceInput(c, combine, averages); })
        .Host("reduction_indices");
  }
  ops.Add("BiasAddGrad", BiasAddGrad);
  ops.Add("L2Loss", L2Loss);
  ops.Add("ArgMax", [](Call& c) { FindExtreme(c, true); }).Host("dimension");
  ops.Add("ArgMin", [](Call& c) { FindExtreme(c, false); }).Host("dimension");
  for (const bool logarithm : {false, true}) {
    ops.Add(logarithm ? "LogSoftmax" : "Softmax", [logarithm](Call& c) {
      SoftmaxInto(GpuDevice::Of(c), c.input(0), c.output(0), logarithm);
    });
  }
  ops.Add("SoftmaxCrossEntropyWithLogits", DenseCrossEntropy);
  ops.Add("SparseSoftmaxCrossEntropyWithLogits", SparseCrossEntropy);
}

}  // namespace headrace::gpu
