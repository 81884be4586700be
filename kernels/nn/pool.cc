// Max and average pooling with a sliding window, in two and three dimensions, and their gradients.
#include <algorithm>
#include <optional>
#include <string>

#include "kernels/core/op_table.h"
#include "kernels/nn/nn.h"
#include "kernels/nn/pooling.h"
#include "kernels/nn/window.h"

namespace headrace::nn {
namespace {

// A window on one input.
struct Pooling {
  Regions regions;
  Shape output;
};

// A node's window, from its attrs or its inputs. Padding is never part of a region.
class PoolWindow {
 public:
  PoolWindow(const NodeInfo& node, const std::vector<int64_t>& sizes, std::vector<int64_t> strides)
      : sizes_(PerDimension(Layout(node), sizes, Rank(node), "ksize")),
        channel_stride_(TakeChannelStride(Layout(node), strides, Rank(node))),
        attrs_(node, Rank(node) - 2, strides, Code::kUnimplemented) {
    const bool max_pool = node.op_name == "MaxPool" || node.op_name == "MaxPoolV2";
    if (sizes_.front() > 1 || (sizes_.back() > 1 && !max_pool)) {
      Fail(Code::kUnimplemented, node.op_name, " cannot pool across images",
           max_pool ? "" : " or channels");
    }
  }

  const Layout& layout() const { return attrs_.layout(); }

  Tensor ToChannelsLast(const Call& c, int input) const {
    c.input(input).RequireRank(sizes_.size(), c.node().op->signature.inputs[input].name);
    return layout().ToChannelsLast(c, c.input(input));
  }
  // The same for an input that must have the given channels-last shape.
  Tensor ToChannelsLast(const Call& c, int input, const Shape& shape) const {
    Tensor x = ToChannelsLast(c, input);
    Require(x.shape() == shape, c.node().op->signature.inputs[input].name, " has shape ", x.shape(),
            " instead of ", shape);
    return x;
  }

  Pooling Fit(const Shape& input) const {
    if (sizes_.back() > 1) return FitToChannels(input);
    const Window window = attrs_.Fit(input, std::span(sizes_).subspan(1));
    Pooling pooling = {{window.batch, window.channels}, window.OutputShape(window.channels)};
    for (int i = 0; i < 3; ++i) {
      const Window::Axis& axis = window.axes[i];
      Require(std::max(axis.before, axis.after) < axis.size,
              "The padding must be smaller than the pooling window");
      pooling.regions.input[i] = axis.input;
      if (pooling.output.num_elements() == 0) continue;
      Require(axis.input > 0, "The input ", input, " has nothing to pool");
      pooling.regions.ranges[i].reserve(axis.output);
      for (int64_t position = 0; position < axis.output; ++position) {
        const int64_t start = axis.Start(position);
        pooling.regions.ranges[i].push_back(
            {std::max<int64_t>(start, 0), std::min(start + axis.size, axis.input)});
      }
    }
    return pooling;
  }

 private:
  static int Rank(const NodeInfo& node) {
    return node.op_name.find("3D") == std::string::npos ? 4 : 5;
  }

  static int64_t TakeChannelStride(const Layout& layout, std::vector<int64_t>& strides, int rank) {
    PerDimension(layout, strides, rank, "strides");
    return std::exchange(strides[layout.channels_first() ? 1 : rank - 1], 1);
  }

  // Each run of channels is pooled as if it were an image one pixel high.
  Pooling FitToChannels(const Shape& input) const {
    const int64_t size = sizes_.back();
    if (sizes_[1] > 1 || sizes_[2] > 1 || channel_stride_ != size || input.dim(-1) % size != 0) {
      Fail(Code::kUnimplemented, "A window across channels must cover one pixel, equal its stride ",
           "and divide the number of channels");
    }
    Pooling pooling = {{input.num_elements() / size, 1, {1, 1, size}}, input};
    for (int i = 0; i < 3; ++i) pooling.regions.ranges[i] = {{0, pooling.regions.input[i]}};
    pooling.output.set_dim(-1, input.dim(-1) / size);
    return pooling;
  }

  std::vector<int64_t> sizes_;
  int64_t channel_stride_;
  WindowAttrs attrs_;
};

// Gives the outputs with their channels last.
using PoolFunction = void (*)(Call&, const PoolWindow&);

class PoolKernel final : public Kernel {
 public:
  PoolKernel(const NodeInfo& node, PoolFunction body) : body_(body) {
    if (node.op_name.ends_with("V2")) return;
    window_.emplace(node, node.attr<std::vector<int64_t>>("ksize"),
                    node.attr<std::vector<int64_t>>("strides"));
  }

  void Compute(Call& c) override {
    if (window_) return Run(c, *window_);
    Run(c, {c.node(), c.inputs("ksize")[0].ToInts(), c.inputs("strides")[0].ToInts()});
  }

 private:
  void Run(Call& c, const PoolWindow& window) const {
    body_(c, window);
    c.set_output(0, window.layout().FromChannelsLast(c, std::move(c.output(0))));
  }

  const PoolFunction body_;
  std::optional<PoolWindow> window_;
};

template <PoolFunction kBody>
std::unique_ptr<Kernel> Create(const NodeInfo& node) {
  return std::make_unique<PoolKernel>(node, kBody);
}

template <auto kReduce>
void Pool(Call& c, const PoolWindow& window) {
  const Tensor input = window.ToChannelsLast(c, 0);
  const Pooling pooling = window.Fit(input.shape());
  kReduce(c, pooling.regions, input, c.Allocate(0, pooling.output));
}

void AvgPoolGrad(Call& c, const PoolWindow& window) {
  const Tensor gradient = window.ToChannelsLast(c, 1);
  const Shape sizes = ShapeFrom(c.input(0), "orig_input_shape");
  Require(sizes.rank() == gradient.rank(), "orig_input_shape must have ", gradient.rank(),
          " entries but is ", sizes);
  Tensor& result = c.Allocate(0, window.layout().ToChannelsLast(sizes));
  if (result.num_elements() == 0) return;
  const Pooling pooling = window.Fit(result.shape());
  Require(gradient.shape() == pooling.output, "grad has shape ", gradient.shape(), " instead of ",
          pooling.output);
  SpreadEvenly(c, pooling.regions, gradient, result);
}

void MaxPoolGrad(Call& c, const PoolWindow& window) {
  const Tensor input = window.ToChannelsLast(c, 0);
  const Pooling pooling = window.Fit(input.shape());
  const Tensor output = window.ToChannelsLast(c, 1, pooling.output);
  const Tensor gradient = window.ToChannelsLast(c, 2, pooling.output);
  Tensor& result = c.Allocate(0, input.shape());
  if (input.rank() == 5) {
    Require(input.dtype() == gradient.dtype(), "No OpKernel takes a TInput other than T");
    return SpreadToTies(c, pooling.regions, input, output, gradient, result);
  }
  Tensor indices(DType::kInt64, pooling.output);
  LocateMaxima(c, pooling.regions, input, indices);
  SpreadTo(indices, gradient, result);
}

void MaxPoolGradGrad(Call& c, const PoolWindow& window) {
  const Tensor input = window.ToChannelsLast(c, 0);
  const Pooling pooling = window.Fit(input.shape());
  const Tensor output = window.ToChannelsLast(c, 1, pooling.output);
  const Tensor gradient = window.ToChannelsLast(c, 2, input.shape());
  PickAtOutputs(c, pooling.regions, input, output, gradient, c.Allocate(0, pooling.output));
}

void MaxPoolWithArgmax(Call& c, const PoolWindow& window) {
  const Tensor input = window.ToChannelsLast(c, 0);
  Require(input.num_elements() > 0, "The input must not be empty");
  const Pooling pooling = window.Fit(input.shape());
  Tensor indices(DType::kInt64, pooling.output);
  LocateMaxima(c, pooling.regions, input, indices);
  Pick(input, indices, c.Allocate(0, pooling.output));
  const int64_t period = input.shape().Product(c.attr<bool>("include_batch_in_index") ? 0 : 1, 4);
  Dispatch<Indices>(c.output_type(1), [&]<typename Index>() {
    std::ranges::transform(indices.flat<int64_t>(), c.Allocate<Index>(1, pooling.output).begin(),
                           [&](int64_t index) { return index % period; });
  });
}

// The input `argmax` as checked int64 indices into the whole batch.
Tensor ReadArgmax(const Call& c, const PoolWindow& window, const Shape& input) {
  const Tensor argmax = window.ToChannelsLast(c, 2, window.Fit(input).output);
  const bool absolute = c.attr<bool>("include_batch_in_index");
  const int64_t image_size = input.Product(1, 4), per_image = argmax.shape().Product(1, 4);
  std::vector<int64_t> indices = argmax.ToInts();
  for (int64_t i = 0; i < std::ssize(indices); ++i) {
    const int64_t first = i / per_image * image_size;
    if (!absolute) indices[i] += first;
    Require(first <= indices[i] && indices[i] < first + image_size, "Element ", i,
            " of argmax points outside its image");
  }
  return Tensor::Vector(indices).Reshaped(argmax.shape());
}

void MaxPoolGradWithArgmax(Call& c, const PoolWindow& window) {
  const Shape& input = c.input(0).RequireRank(4, "input");
  const Tensor indices = ReadArgmax(c, window, input);
  SpreadTo(indices, window.ToChannelsLast(c, 1, indices.shape()), c.Allocate(0, input));
}

void MaxPoolGradGradWithArgmax(Call& c, const PoolWindow& window) {
  const Shape& input = c.input(0).RequireRank(4, "input");
  const Tensor indices = ReadArgmax(c, window, input);
  Pick(window.ToChannelsLast(c, 1, input), indices, c.Allocate(0, indices.shape()));
}

template <typename... List>
OpBuilder Define(OpTable& ops, KernelFactory factory,
                 std::initializer_list<std::string_view> pieces) {
  std::string signature;
  for (const std::string_view piece : pieces) signature += piece;
  return ops.Define(signature).Float16ViaFloat().CpuFactory<List...>(factory);
}

constexpr ShapeRule kPool = {"pool"};
constexpr std::string_view kWindow = "; ksize: list(int) >= 4; strides: list(int) >= 4";
constexpr std::string_view kPadding = "; padding: {'SAME', 'VALID'}";
constexpr std::string_view kGradInputs = "(orig_input: T, orig_output: T, grad: T";
constexpr std::string_view kOutput = ") -> (output: T)";

void DefinePlanar(OpTable& ops) {
  constexpr std::string_view kWindowInputs = ", ksize: int32, strides: int32";
  constexpr std::string_view kFormat = "; data_format: {'NHWC', 'NCHW'} = 'NHWC'";
  constexpr std::string_view kAnyFormat = "; data_format: {'NHWC', 'NCHW', 'NCHW_VECT_C'} = 'NHWC'";
  constexpr std::string_view kAnyPadding =
      "; padding: {'SAME', 'VALID', 'EXPLICIT'}; explicit_paddings: list(int) = []";
  constexpr std::string_view kMaxTypes =
      "; T: {floats, index, uint8, int16, int8, uint16, qint8} = float";
  Define<Floats>(ops, Create<Pool<PoolAverages>>,
                 {"AvgPool(value: T", kOutput, kWindow, kPadding, kFormat, "; T: {floats}"})
      .Shape(kPool);
  Define<Floats>(ops, Create<AvgPoolGrad>,
                 {"AvgPoolGrad(orig_input_shape: int32, grad: T", kOutput, kWindow, kPadding,
                  kFormat, "; T: {floats}"});
  Define<Reals>(ops, Create<Pool<PoolMaxima>>,
                {"MaxPool(input: T", kOutput, kMaxTypes, kWindow, kAnyPadding, kAnyFormat})
      .Shape(kPool);
  Define<Reals>(ops, Create<Pool<PoolMaxima>>,
                {"MaxPoolV2(input: T", kWindowInputs, kOutput, kMaxTypes, kPadding, kAnyFormat});
  Define<Reals>(
      ops, Create<MaxPoolGrad>,
      {"MaxPoolGrad", kGradInputs, kOutput, kWindow, kAnyPadding, kFormat, "; T: {real} = float"});
  Define<Reals>(ops, Create<MaxPoolGrad>,
                {"MaxPoolGradV2", kGradInputs, kWindowInputs, kOutput, kPadding, kFormat,
                 "; T: {real} = float"});
  Define<Reals>(
      ops, Create<MaxPoolGradGrad>,
      {"MaxPoolGradGrad", kGradInputs, kOutput, kWindow, kPadding, kFormat, "; T: {real}"});
  Define<Reals>(
      ops, Create<MaxPoolGradGrad>,
      {"MaxPoolGradGradV2", kGradInputs, kWindowInputs, kOutput, kPadding, kFormat, "; T: {real}"});
}

void DefineWithArgmax(OpTable& ops) {
  constexpr std::string_view kInputs = "(input: T, grad: T, argmax: Targmax";
  constexpr std::string_view kAttrs =
      "; include_batch_in_index: bool = false; Targmax: {index}; T: {real}";
  Define<Reals>(
      ops, Create<MaxPoolWithArgmax>,
      {"MaxPoolWithArgmax(input: T) -> (output: T, argmax: Targmax)", kWindow,
       "; Targmax: {index} = int64", kPadding, "; include_batch_in_index: bool = false; T: {real}"})
      .Shape(kPool);
  Define<Reals>(ops, Create<MaxPoolGradWithArgmax>,
                {"MaxPoolGradWithArgmax", kInputs, kOutput, kWindow, kPadding, kAttrs});
  Define<Reals>(ops, Create<MaxPoolGradGradWithArgmax>,
                {"MaxPoolGradGradWithArgmax", kInputs, kOutput, kWindow, kPadding, kAttrs});
}

void DefineVolumetric(OpTable& ops) {
  constexpr std::string_view kAttrs =
      ") -> (output: T); ksize: list(int) >= 5; strides: list(int) >= 5; "
      "padding: {'SAME', 'VALID'}; data_format: {'NDHWC', 'NCDHW'} = 'NDHWC'; T: ";
  Define<Floats>(ops, Create<Pool<PoolAverages>>, {"AvgPool3D(input: T", kAttrs, "{floats}"})
      .Shape(kPool);
  Define<Floats>(ops, Create<AvgPoolGrad>,
                 {"AvgPool3DGrad(orig_input_shape: int32, grad: T", kAttrs, "{floats}"});
  Define<float>(ops, Create<Pool<PoolMaxima>>,
                {"MaxPool3D(input: T", kAttrs, "{half, bfloat16, float}"})
      .Shape(kPool);
  Define<float>(ops, Create<MaxPoolGrad>,
                {"MaxPool3DGrad(orig_input: TInput, orig_output: TInput, grad: T", kAttrs,
                 "{half, bfloat16, float} = float; TInput: {half, bfloat16, float} = float"});
  Define<Reals>(ops, Create<MaxPoolGradGrad>, {"MaxPool3DGradGrad", kGradInputs, kAttrs, "{real}"});
}

}  // namespace

void DefinePoolOps(OpTable& ops) {
  DefinePlanar(ops);
  DefineWithArgmax(ops);
  DefineVolumetric(ops);
}

}  // namespace headrace::nn
