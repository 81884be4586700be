// Einsum: diagonals and sums of one operand at a time, then one strided product.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "kernels/array/strided_copy.h"
#include "kernels/array/transpose.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"
#include "kernels/nn/multiplier.h"
#include "kernels/nn/nn.h"

namespace headrace::nn {
namespace {

// A label is a character of the equation, or kEllipsis + i for the ith dimension from the end of
// those that "..." stands for.
using Labels = absl::InlinedVector<int, 8>;
constexpr int kEllipsis = 256;
using Sizes = std::array<int64_t, kEllipsis + Shape::kMaxRank + 1>;

bool Contains(const Labels& labels, int label) {
  return std::ranges::find(labels, label) != labels.end();
}

// The labels that pass the test, once each.
Labels Select(const Labels& labels, absl::FunctionRef<bool(int)> test) {
  Labels chosen;
  for (const int label : labels) {
    if (!Contains(chosen, label) && test(label)) chosen.push_back(label);
  }
  return chosen;
}

Labels Join(Labels first, const Labels& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Labels ParseSubscripts(std::string_view text) {
  Labels labels;
  while (!text.empty()) {
    const bool ellipsis = text.starts_with("...");
    Require(text[0] != '.' || (ellipsis && !Contains(labels, kEllipsis)),
            "A period in an einsum equation must be part of an operand's only ellipsis");
    labels.push_back(ellipsis ? kEllipsis : static_cast<unsigned char>(text[0]));
    text.remove_prefix(ellipsis ? 3 : 1);
  }
  return labels;
}

Labels Expand(const Labels& subscripts, int ellipsis_rank) {
  Labels labels;
  for (const int label : subscripts) {
    if (label != kEllipsis) labels.push_back(label);
    for (int i = ellipsis_rank; label == kEllipsis && i > 0; --i) labels.push_back(kEllipsis + i);
  }
  return labels;
}

// A dense tensor with a label for each dimension, none of which has size 1.
struct Operand {
  // How far one step along the label moves. A repeated label walks a diagonal.
  int64_t Stride(int label) const {
    int64_t total = 0, stride = 1;
    for (int i = tensor.rank() - 1; i >= 0; stride *= tensor.dim(i--)) {
      if (labels[i] == label) total += stride;
    }
    return total;
  }
  // Whether one loop can run through these labels.
  bool HasRun(const Labels& run) const {
    return run.empty() || !std::ranges::search(labels, run).empty();
  }
  int64_t RunStride(const Labels& run) const { return run.empty() ? 1 : Stride(run.back()); }

  Tensor tensor;
  Labels labels;
};

// One call, in which no label has size 0.
class Evaluation {
 public:
  Evaluation(const Call& call, const Sizes& sizes, Multiplier& multiplier)
      : call_(call), sizes_(sizes), multiplier_(multiplier) {}

  // Leaves each label once, and only those in `needed`.
  Operand Simplify(Operand x, const Labels& needed) const {
    const Labels kept = Select(x.labels, [&](int label) { return Contains(needed, label); });
    if (kept.size() == x.labels.size()) return x;
    const Labels summed = Select(x.labels, [&](int label) { return !Contains(needed, label); });
    x = Arrange(std::move(x), Join(kept, summed));
    if (summed.empty()) return x;
    Operand sum = Allocate(kept);
    Tensor one(sum.tensor.dtype(), {});
    Dispatch<GemmTypes, Float16s>(one.dtype(), [&]<typename T>() { *one.mutable_raw<T>() = T(1); });
    const Product product = {{Count(kept), Count(summed), 0, 1}, {}, {Count(summed), 1, 0, 0}};
    if (Accelerator* device = AcceleratorOf(x.tensor)) {
      device->Multiply(product, x.tensor, one, sum.tensor, {});
    } else {
      Gemm(call_, one.dtype(), product, x.tensor.data(), one.data(), sum.tensor.mutable_data());
    }
    return sum;
  }

  // The same elements under `labels`. Repeats among those make a diagonal with zeros around it.
  Operand Arrange(Operand x, const Labels& labels) const {
    if (x.labels == labels) return x;
    const Labels distinct = Select(labels, [](int) { return true; });
    if (distinct.size() == labels.size() && distinct.size() == x.labels.size()) {
      absl::InlinedVector<int64_t, 8> order;
      for (const int label : labels) {
        order.push_back(std::ranges::find(x.labels, label) - x.labels.begin());
      }
      return {Transpose(call_, x.tensor, order), labels};
    }
    Operand y = Allocate(labels);
    FillTensor(PoolOf(call_), Tensor::Zeros(y.tensor.dtype(), {}), y.tensor);
    StridedView source, target;
    for (const int label : distinct) {
      source.AddAxis(sizes_[label], x.Stride(label));
      target.AddAxis(sizes_[label], y.Stride(label));
    }
    CopyView(PoolOf(call_), x.tensor, source, y.tensor, target);
    return y;
  }

  // Multiplies simplified operands. The result has the distinct labels `output`, in that order
  // unless a transpose afterwards is cheaper.
  Operand Contract(Operand a, Operand b, const Labels& output) const {
    if (!output.empty() && !Contains(b.labels, output.back())) std::swap(a, b);
    const Labels rows = Select(output, [&](int label) { return !Contains(b.labels, label); });
    const Labels columns = Select(output, [&](int label) { return !Contains(a.labels, label); });
    const Labels depth = Select(a.labels, [&](int label) { return !Contains(output, label); });
    const Labels batch = Select(
        output, [&](int label) { return Contains(a.labels, label) && Contains(b.labels, label); });
    if (!a.HasRun(rows) || !a.HasRun(depth)) a = Arrange(a, Join(Join(batch, rows), depth));
    if (!b.HasRun(depth) || !b.HasRun(columns)) b = Arrange(b, Join(Join(batch, depth), columns));
    const bool in_order = Operand{{}, output}.HasRun(rows) &&
                          std::equal(columns.rbegin(), columns.rend(), output.rbegin());
    Operand c = Allocate(in_order ? output : Join(Join(batch, rows), columns));

    Product product = {.rows = {Count(rows), a.RunStride(rows), 0, c.RunStride(rows)},
                       .columns = {Count(columns), 0, b.RunStride(columns), 1},
                       .depth = {Count(depth), a.RunStride(depth), b.RunStride(depth), 0}};
    for (const int label : batch) {
      product.batch.push_back({sizes_[label], a.Stride(label), b.Stride(label), c.Stride(label)});
    }
    multiplier_.Run(call_, std::move(product), a.tensor, b.tensor, c.tensor);
    return c;
  }

  Shape ShapeOf(const Labels& labels) const {
    Shape shape;
    for (const int label : labels) shape.Append(sizes_[label]);
    return shape;
  }

 private:
  int64_t Count(const Labels& labels) const { return ShapeOf(labels).num_elements(); }
  Operand Allocate(const Labels& labels) const {
    return {NewTensorBeside(call_.input(0), ShapeOf(labels)), labels};
  }

  const Call& call_;
  const Sizes& sizes_;
  Multiplier& multiplier_;
};

class EinsumKernel final : public Kernel {
 public:
  explicit EinsumKernel(const NodeInfo& node) {
    const std::string& equation = node.attr<std::string>("equation");
    const std::vector<std::string_view> sides = absl::StrSplit(equation, "->");
    Require(sides.size() == 2, "The einsum equation '", equation, "' must have exactly one '->'");
    Labels known = {kEllipsis};
    for (const std::string_view text : absl::StrSplit(sides[0], ',')) {
      inputs_.push_back(ParseSubscripts(text));
      known = Join(known, inputs_.back());
    }
    Require(inputs_.size() <= 2 && inputs_.size() == node.inputs.size(), "The einsum equation '",
            equation, "' must have one or two operands, one for each of the ", node.inputs.size(),
            " inputs");
    output_ = ParseSubscripts(sides[1]);
    for (const int label : output_) {
      Require(Contains(known, label), "The output of '", equation, "' has a label of no input");
    }
  }

  void Compute(Call& c) override {
    Sizes sizes;
    sizes.fill(-1);
    int ellipsis_rank = 0;
    std::array<Operand, 2> operands;
    bool empty = false;
    for (int i = 0; i < c.num_inputs(); ++i) {
      operands[i] = Bind(c.input(i), inputs_[i], sizes, ellipsis_rank);
      empty |= c.input(i).num_elements() == 0;
    }
    Require(ellipsis_rank == 0 || Contains(output_, kEllipsis),
            "The inputs have broadcast dimensions, but the einsum output has no ellipsis");
    const Evaluation evaluation(c, sizes, multiplier_);
    Labels output = Expand(output_, ellipsis_rank);
    Shape shape = evaluation.ShapeOf(output);
    if (empty) return c.set_output(0, Tensor::Zeros(c.output_type(0), std::move(shape)));

    output.erase(std::ranges::remove(output, 1, [&](int label) { return sizes[label]; }).begin(),
                 output.end());
    auto& [a, b] = operands;
    a = evaluation.Simplify(a, Join(output, b.labels));
    if (b.tensor.valid()) {
      b = evaluation.Simplify(b, Join(output, a.labels));
      a = evaluation.Contract(a, b, Select(output, [](int) { return true; }));
    }
    c.set_output(0, evaluation.Arrange(a, output).tensor.Reshaped(std::move(shape)));
  }

 private:
  // Labels the input's dimensions, and checks them against those seen so far.
  static Operand Bind(const Tensor& input, const Labels& subscripts, Sizes& sizes,
                      int& max_ellipsis_rank) {
    const int ellipsis_rank = std::max<int>(input.rank() + 1 - std::ssize(subscripts), 0);
    const Labels labels = Expand(subscripts, ellipsis_rank);
    Require(std::ssize(labels) == input.rank(), "An input of shape ", input.shape(),
            " does not have the rank that the einsum equation gives it");
    if (Contains(subscripts, kEllipsis)) {
      max_ellipsis_rank = std::max(max_ellipsis_rank, ellipsis_rank);
    }
    Shape shape;
    Labels kept;
    for (int i = 0; i < input.rank(); ++i) {
      int64_t& size = sizes[labels[i]];
      const bool broadcasts = labels[i] > kEllipsis;
      if (size < 0 || (broadcasts && size == 1)) size = input.dim(i);
      Require(size == input.dim(i) || (broadcasts && input.dim(i) == 1), "Dimension ", i,
              " of the einsum input ", input.shape(), " should have size ", size);
      if (input.dim(i) == 1) continue;
      shape.Append(size);
      kept.push_back(labels[i]);
    }
    return {input.Reshaped(std::move(shape)), kept};
  }

  std::vector<Labels> inputs_;
  Labels output_;
  Multiplier multiplier_;
};

}  // namespace

void DefineEinsum(OpTable& ops) {
  ops.Define("Einsum(inputs: N*T) -> (output: T); equation: string; N: int >= 1; T: type")
      .Float16ViaFloat()
      .CpuFactory<Floats, Complexes, Indices>([](const NodeInfo& node) -> std::unique_ptr<Kernel> {
        return std::make_unique<EinsumKernel>(node);
      });
}

}  // namespace headrace::nn
