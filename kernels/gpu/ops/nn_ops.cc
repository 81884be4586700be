// Products, convolutions, pooling and batch normalization.
#include <cmath>
#include <vector>

#include "kernels/gpu/ops/layers.h"
#include "kernels/gpu/ops/reduce.h"
#include "kernels/gpu/ops/table.h"

namespace headrace::gpu {
namespace {

using Ints = std::vector<int64_t>;

const std::string& NameOfInput(const Call& c, int i) {
  return c.node().op->signature.inputs[i].name;
}
Address Where(const Tensor& tensor) { return ArrayOf(tensor).address; }

// Whether the window stays within one image and one channel.
bool PoolsPixels(const NodeInfo& node) {
  const bool channels_first = node.attr<std::string>("data_format").starts_with("NC");
  const auto is_spatial = [&](const Ints& list) {
    return list[0] == 1 && list[channels_first ? 1 : list.size() - 1] == 1;
  };
  return is_spatial(node.attr<Ints>("ksize")) && is_spatial(node.attr<Ints>("strides")) &&
         std::ranges::all_of(node.inputs, [&](EdgeType input) {
           return input == node.outputs[0] || input.dtype == DType::kInt32;
         });
}

class PoolKernel final : public Kernel {
 public:
  explicit PoolKernel(const NodeInfo& node)
      : rank_(node.op_name.find("3D") == std::string::npos ? 4 : 5),
        averages_(node.op_name.starts_with("Avg")),
        attrs_(node, rank_ - 2, node.attr<Ints>("strides"), Code::kUnimplemented),
        sizes_(nn::PerDimension(attrs_.layout(), node.attr<Ints>("ksize"), rank_, "ksize")) {}

  void Compute(Call& c) override {
    const bool is_gradient = c.num_inputs() > 1;
    const Tensor input = is_gradient && averages_ ? Tensor() : Images(c, 0);
    const Shape shape = input.valid() ? input.shape() : RequestedShape(c);
    const nn::Window window = Fit(shape);
    const Shape pooled = window.OutputShape(window.channels);
    const Tensor output = is_gradient && !averages_ ? Images(c, 1, pooled) : Tensor();
    const Tensor gradient = is_gradient ? Images(c, c.num_inputs() - 1, pooled) : Tensor();
    GpuDevice& device = GpuDevice::Of(c);
    Tensor result = device.New(c.output_type(0), is_gradient ? shape : pooled);
    if (pooled.num_elements() == 0) {
      Evaluate(device, 0, result);
    } else {
      Require(shape.num_elements() > 0, "The input ", shape, " has nothing to pool");
      Pool pool = {ArrayOf(result).type, WindowOf(window), averages_};
      if (input.valid()) pool.input = Where(input);
      if (output.valid()) pool.output = Where(output);
      if (is_gradient) pool.output_gradient = Where(gradient);
      (is_gradient ? pool.input_gradient : pool.output) = Where(result);
      device.Submit(pool);
    }
    c.set_output(0, attrs_.layout().FromChannelsLast(c, std::move(result)));
  }

 private:
  Tensor Images(const Call& c, int i) const {
    c.input(i).RequireRank(rank_, NameOfInput(c, i));
    return GpuDevice::Of(c).Aligned(attrs_.layout().ToChannelsLast(c, c.input(i)));
  }
  Tensor Images(const Call& c, int i, const Shape& shape) const {
    Tensor x = Images(c, i);
    Require(x.shape() == shape, NameOfInput(c, i), " has shape ", x.shape(), " instead of ", shape);
    return x;
  }

  Shape RequestedShape(const Call& c) const {
    const Shape sizes = nn::ShapeFrom(c.input(0), "orig_input_shape");
    Require(sizes.rank() == rank_, "orig_input_shape must have ", rank_, " entries but is ", sizes);
    return attrs_.layout().ToChannelsLast(sizes);
  }

  nn::Window Fit(const Shape& input) const {
    const nn::Window window = attrs_.Fit(input, std::span(sizes_).subspan(1));
    for (const nn::Window::Axis& axis : window.axes) {
      Require(std::max(axis.before, axis.after) < axis.size,
              "The padding must be smaller than the pooling window");
    }
    return window;
  }

  const int rank_;
  const bool averages_;
  const nn::WindowAttrs attrs_;
  const Ints sizes_;
};

// One call of batch normalization or of its gradient.
class BatchNorm {
 public:
  // `input` is the position of x, which the scale follows.
  BatchNorm(Call& c, int input)
      : c_(c),
        device_(GpuDevice::Of(c)),
        layout_(c.node()),
        x_(Images(input)),
        channels_({x_.dim(-1)}),
        scale_(PerChannel(input + 1)),
        epsilon_(c.attr<float>("epsilon")),
        trains_(c.attr<bool>("is_training")) {}

  void Forward() {
    Tensor y = device_.New(x_.dtype(), x_.shape());
    if (trains_) {
      Train(y);
    } else {
      for (const int i : {1, 2, 3, 4}) c_.set_output(i, PerChannel(4 - i % 2));
      const Expr gain = scale_ * Rsqrt(Expr(c_.output(4)) + epsilon_);
      Evaluate(device_, (Expr(x_) - c_.output(3)) * gain + PerChannel(2), y);
    }
    c_.set_output(0, layout_.FromChannelsLast(c_, std::move(y)));
    if (c_.num_outputs() > 5) c_.set_output(5, Tensor::Scalar(0.0F));
  }

  void Backward() {
    const Tensor dy = Images(0), mean = PerChannel(3);
    Require(dy.shape() == x_.shape(), "y_backprop has shape ", c_.input(0).shape(),
            " but x has shape ", c_.input(1).shape());
    const Tensor inverse =
        Evaluate(device_, Rsqrt(Expr(PerChannel(4)) + epsilon_), DType::kFloat, channels_);
    Tensor dx = device_.New(x_.dtype(), x_.shape());
    Tensor &d_scale = c_.Allocate(1, channels_), &d_offset = c_.Allocate(2, channels_);
    if (trains_ && x_.num_elements() > 0) {
      Normalize command = Describe(mean, inverse);
      command.output_gradient = Where(dy);
      command.input_gradient = Where(dx);
      command.scale_gradient = Where(d_scale);
      command.offset_gradient = Where(d_offset);
      device_.Submit(command);
    } else {
      const AxisSet pixels = AxisSet().set().reset(x_.rank() - 1);
      const Expr scaled = Expr(dy) * inverse;
      Tensor moments = device_.New(DType::kFloat, x_.shape());
      const Assignment both[] = {{scaled * scale_, &dx}, {scaled * (Expr(x_) - mean), &moments}};
      Evaluate(device_, both);
      Reduce(device_, Operation::kAdd, moments, pixels, d_scale);
      Reduce(device_, Operation::kAdd, dy, pixels, d_offset);
    }
    c_.set_output(0, layout_.FromChannelsLast(c_, std::move(dx)));
    for (const int i : {3, 4}) c_.Allocate(i, {0});
  }

 private:
  Tensor Images(int i) const {
    const Tensor& x = c_.input(i);
    Require(x.rank() == 4 || x.rank() == 5, NameOfInput(c_, i),
            " must have rank 4 or 5 but has shape ", x.shape());
    return device_.Aligned(layout_.ToChannelsLast(c_, x));
  }

  Tensor PerChannel(int i) const {
    Require(c_.input(i).shape() == channels_, NameOfInput(c_, i),
            " must have one value for each of the ", channels_.dim(0), " channels but has shape ",
            c_.input(i).shape());
    return device_.Aligned(c_.input(i));
  }

  Normalize Describe(const Tensor& mean, const Tensor& inverse_deviation) const {
    return {.type = ArrayOf(x_).type,
            .batch = x_.dim(0),
            .pixels = x_.shape().Product(1, x_.rank() - 1),
            .channels = x_.dim(-1),
            .epsilon = epsilon_,
            .input = Where(x_),
            .scale = Where(scale_),
            .mean = Where(mean),
            .inverse_deviation = Where(inverse_deviation)};
  }

  // Outputs 3 and 4 become the batch's mean and variance, and 1 and 2 their running averages.
  void Train(Tensor& y) {
    const Tensor offset = PerChannel(2);
    for (const int i : {1, 2, 3, 4}) c_.Allocate(i, channels_);
    if (x_.num_elements() > 0) {
      Normalize command = Describe(c_.output(3), c_.output(4));
      command.offset = Where(offset);
      command.output = Where(y);
      device_.Submit(command);
    } else {
      for (const int i : {3, 4}) Evaluate(device_, NAN, c_.output(i));
    }
    const float weight = c_.attr<float>("exponential_avg_factor");
    const auto blend = [&](int input, const Expr& fresh) {
      c_.input(input).RequireRank(1, "The estimated mean and variance");
      return weight == 1 ? fresh : (1 - weight) * Expr(PerChannel(input)) + weight * fresh;
    };
    const auto rows = static_cast<float>(x_.shape().Product(0, x_.rank() - 1));
    const Expr variance = Relu(1 / Square(c_.output(4)) - epsilon_);
    const Assignment statistics[] = {
        {blend(3, c_.output(3)), &c_.output(1)},
        {blend(4, variance * (rows > 1 ? rows / (rows - 1) : 1)), &c_.output(2)},
        {variance, &c_.output(4)}};
    Evaluate(device_, statistics);
  }

  Call& c_;
  GpuDevice& device_;
  const nn::Layout layout_;
  const Tensor x_;
  const Shape channels_;
  const Tensor scale_;
  const float epsilon_;
  const bool trains_;
};

bool HasOneType(const NodeInfo& node) {
  return node.inputs[0] == node.outputs[0] && node.inputs[1] == node.outputs[0];
}

bool HasFloatStatistics(const NodeInfo& node) { return node.outputs[1].dtype == DType::kFloat; }

}  // namespace

void AddNnOps(GpuOps& ops) {
  for (const char* name :
       {"MatMul", "BatchMatMul", "BatchMatMulV2", "Einsum", "Conv", "Conv2D", "Conv3D",
        "DepthwiseConv2dNative", "_HeadraceFusedMatMul", "_HeadraceFusedBatchMatMulV2",
        "_HeadraceFusedConv2D", "_HeadraceFusedConv3D", "_HeadraceFusedDepthwiseConv2dNative"}) {
    ops.AddShared(name);
  }
  ops.AddShared("BatchMatMulV3").OnlyIf(HasOneType);
  for (const char* name : {"Conv2DBackpropInput", "Conv2DBackpropFilter", "Conv3DBackpropInputV2",
                           "Conv3DBackpropFilterV2", "DepthwiseConv2dNativeBackpropInput",
                           "DepthwiseConv2dNativeBackpropFilter"}) {
    ops.AddShared(name).Host("input_sizes filter_sizes");
  }
  for (const std::string name : {"AvgPool", "AvgPool3D", "MaxPool", "MaxPool3D"}) {
    ops.AddClass<PoolKernel>(name).OnlyIf(PoolsPixels);
    ops.AddClass<PoolKernel>(name + "Grad").OnlyIf(PoolsPixels).Host("orig_input_shape");
  }
  for (const std::string version : {"", "V2", "V3"}) {
    ops.Add("FusedBatchNorm" + version, [](Call& c) { BatchNorm(c, 0).Forward(); })
        .OnlyIf(HasFloatStatistics);
    ops.Add("FusedBatchNormGrad" + version, [](Call& c) { BatchNorm(c, 1).Backward(); })
        .OnlyIf(HasFloatStatistics);
  }
}

}  // namespace headrace::gpu
