// The convolution ops: ordinary and depthwise, in one to three dimensions, and their gradients.
#include <string>

#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"
#include "kernels/nn/convolution.h"
#include "kernels/nn/nn.h"
#include "kernels/nn/onednn.h"

namespace headrace::nn {
namespace {

using Pass = Convolution::Pass;

// Below this many multiplications, generating code would take longer than a hundred calls.
constexpr double kMinOneDnnWork = 1 << 15;

class ConvolutionKernel : public Kernel {
 protected:
  ConvolutionKernel(const NodeInfo& node, int spatial_rank, Code unsupported)
      : attrs_(node, spatial_rank, node.attr<std::vector<int64_t>>("strides"), unsupported),
        depthwise_(node.op_name.find("Depthwise") != std::string::npos) {}

  const Layout& layout() const { return attrs_.layout(); }
  int rank() const { return attrs_.spatial_rank() + 2; }

  // `input` is channels-last.
  Convolution Describe(Pass pass, const Shape& input, const Shape& filter) const {
    Require(filter.rank() == rank(), "The filter must have rank ", rank(), " but has shape ",
            filter);
    const Window window = attrs_.Fit(input, filter.dims());
    const int64_t inputs = filter.dim(-2), outputs = filter.dim(-1);
    if (depthwise_) {
      Require(window.channels == inputs, "The input ", input, " and the filter ", filter,
              " must have the same number of channels");
      return {pass, window, inputs, inputs * outputs};
    }
    Require(pass != Pass::kOutput || outputs == 0 || filter.num_elements() > 0, "The filter ",
            filter, " must not be empty");
    Require(inputs > 0 && window.channels > 0 && window.channels % inputs == 0,
            "The channels of the input ", input, " must be a multiple of those of the filter ",
            filter);
    const int64_t groups = window.channels / inputs;
    Require(outputs % groups == 0, "The ", outputs, " output channels do not divide into ", groups,
            " groups");
    return {pass, window, groups, outputs};
  }

  // As ConvolveByPatches, but tensors may be empty.
  void Run(const Call& c, const Convolution& convolution, const Tensor& first, const Tensor& second,
           Tensor& result, const Epilogue& epilogue = {}) {
    if (result.num_elements() == 0) return;
    if (first.num_elements() == 0 || second.num_elements() == 0) {
      FillTensor(nullptr, Tensor::Zeros(result.dtype(), {}), result);
      return epilogue.Apply(c, result);
    }
    if (Accelerator* device = AcceleratorOf(result)) {
      return device->Convolve(convolution, first, second, result, epilogue);
    }
    const Tensor& output = convolution.pass == Pass::kOutput ? result : second;
    const double work = static_cast<double>(output.num_elements()) *
                        static_cast<double>(convolution.taps() * convolution.group_inputs());
    if (result.dtype() != DType::kFloat || work < kMinOneDnnWork ||
        !onednn_.Convolve(c, convolution, first, second, result, epilogue)) {
      ConvolveByPatches(c, convolution, first, second, result, epilogue);
    }
  }

 private:
  const WindowAttrs attrs_;
  const bool depthwise_;
  OneDnn onednn_;
};

class ForwardKernel : public ConvolutionKernel {
 public:
  ForwardKernel(const NodeInfo& node, int spatial_rank, Code unsupported)
      : ConvolutionKernel(node, spatial_rank, unsupported), steps_(node) {}

  void Compute(Call& c) override { Convolve(c, c.input(0)); }

 protected:
  void Convolve(Call& c, const Tensor& images) {
    images.RequireRank(rank(), "input");
    const Tensor input = layout().ToChannelsLast(c, images);
    const Convolution convolution = Describe(Pass::kOutput, input.shape(), c.input(1).shape());
    steps_.Run(c, convolution.window.OutputShape(convolution.output_channels),
               [&](Tensor& result, const Epilogue& epilogue) {
                 Run(c, convolution, input, c.input(1), result, epilogue);
               });
    c.set_output(0, layout().FromChannelsLast(c, std::move(c.output(0))));
  }

 private:
  const FusedSteps steps_;
};

// The op Conv, which has any number of batch dimensions.
class GeneralKernel final : public ForwardKernel {
 public:
  explicit GeneralKernel(const NodeInfo& node)
      : ForwardKernel(node, SpatialRank(node), Code::kInvalidArgument) {
    if (node.attr<int64_t>("groups") != 1) {
      Fail(Code::kUnimplemented, "The attr groups must be 1: the filter's shape gives the groups");
    }
  }

  void Compute(Call& c) override {
    const Shape& shape = c.input(0).shape();
    const int batch_rank = shape.rank() + 1 - rank();
    Require(batch_rank >= 0 && batch_rank == c.attr<int64_t>("batch_dims"), "The input ", shape,
            " does not have the rank that strides and batch_dims give it");
    Shape flat = shape.Sub(batch_rank);
    flat.Insert(0, shape.Product(0, batch_rank));
    Convolve(c, c.input(0).Reshaped(flat));
    Shape result = shape.Sub(0, batch_rank);
    result.Append(c.output(0).shape().Sub(1));
    c.set_output(0, c.output(0).Reshaped(result));
  }

 private:
  static int SpatialRank(const NodeInfo& node) {
    const auto rank = std::ssize(node.attr<std::vector<int64_t>>("strides")) - 2;
    Require(1 <= rank && rank <= 3, "Conv takes one to three spatial dimensions, not ", rank);
    return static_cast<int>(rank);
  }
};

// Takes (input, filter, out_backprop), where the tensor whose gradient is wanted may be given by
// its sizes alone.
class GradientKernel final : public ConvolutionKernel {
 public:
  GradientKernel(const NodeInfo& node, int spatial_rank, Code unsupported, Pass pass)
      : ConvolutionKernel(node, spatial_rank, unsupported),
        pass_(pass),
        wanted_(pass == Pass::kInputGradient ? 0 : 1),
        by_sizes_(node.op->signature.inputs[wanted_].name.ends_with("_sizes")) {}

  void Compute(Call& c) override {
    c.input(2).RequireRank(rank(), "out_backprop");
    const Tensor gradient = layout().ToChannelsLast(c, c.input(2));
    Tensor known = c.input(1 - wanted_);
    known.RequireRank(rank(), wanted_ == 0 ? "filter" : "input");
    Shape shape = by_sizes_ ? ShapeFrom(c.input(wanted_), "sizes") : c.input(wanted_).shape();
    if (pass_ == Pass::kFilterGradient) {
      known = layout().ToChannelsLast(c, known);
    } else if (shape.rank() == 2 && c.node().op_name == "Conv2DBackpropInput") {
      shape = {gradient.dim(0), shape.dim(0), shape.dim(1), known.dim(2)};
    } else {
      Require(shape.rank() == rank(), "The input must have rank ", rank(), ", not shape ", shape);
      shape = layout().ToChannelsLast(std::move(shape));
    }
    const Convolution convolution = wanted_ == 0 ? Describe(pass_, shape, known.shape())
                                                 : Describe(pass_, known.shape(), shape);
    const Shape expected = convolution.window.OutputShape(convolution.output_channels);
    Require(gradient.shape() == expected, "out_backprop has shape ", gradient.shape(),
            " but the convolution gives ", expected);
    Tensor& result = c.Allocate(0, std::move(shape));
    Run(c, convolution, known, gradient, result);
    if (wanted_ == 0) c.set_output(0, layout().FromChannelsLast(c, std::move(result)));
  }

 private:
  const Pass pass_;
  const int wanted_;
  const bool by_sizes_;
};

template <Pass kPass, int kSpatialRank, Code kUnsupported = Code::kInvalidArgument>
std::unique_ptr<Kernel> Create(const NodeInfo& node) {
  if constexpr (kPass == Pass::kOutput) {
    return std::make_unique<ForwardKernel>(node, kSpatialRank, kUnsupported);
  } else {
    return std::make_unique<GradientKernel>(node, kSpatialRank, kUnsupported, kPass);
  }
}

constexpr char kPlanarAttrs[] =
    "; padding: {'SAME', 'VALID', 'EXPLICIT'}; explicit_paddings: list(int) = []; "
    "data_format: {'NHWC', 'NCHW'} = 'NHWC'; dilations: list(int) = [1, 1, 1, 1]";

void DefinePlanar(OpTable& ops) {
  const std::string attrs =
      std::string("; strides: list(int); use_cudnn_on_gpu: bool = true") + kPlanarAttrs;
  constexpr Code kCode = Code::kUnimplemented;
  ops.Define("Conv2D(input: T, filter: T) -> (output: T); T: {floats, int32}" + attrs)
      .Shape({"conv2d"})
      .Float16ViaFloat()
      .CpuFactory<Floats, int32_t>(Create<Pass::kOutput, 2, kCode>);
  ops.Define(
         "Conv2DBackpropInput(input_sizes: int32, filter: T, out_backprop: T) -> (output: T); "
         "T: {floats, int32}" +
         attrs)
      .Float16ViaFloat()
      .CpuFactory<Floats, int32_t>(Create<Pass::kInputGradient, 2, kCode>);
  ops.Define(
         "Conv2DBackpropFilter(input: T, filter_sizes: int32, out_backprop: T) -> (output: T); "
         "T: {floats}" +
         attrs)
      .Float16ViaFloat()
      .CpuFactory<Floats>(Create<Pass::kFilterGradient, 2>);
}

void DefineDepthwise(OpTable& ops) {
  const auto define = [&](const std::string& head, KernelFactory factory) {
    ops.Define("DepthwiseConv2dNative" + head + " -> (output: T); T: {floats}; strides: list(int)" +
               kPlanarAttrs)
        .Float16ViaFloat()
        .CpuFactory<Floats>(factory);
  };
  define("(input: T, filter: T)", Create<Pass::kOutput, 2>);
  define("BackpropInput(input_sizes: int32, filter: T, out_backprop: T)",
         Create<Pass::kInputGradient, 2>);
  define("BackpropFilter(input: T, filter_sizes: int32, out_backprop: T)",
         Create<Pass::kFilterGradient, 2>);
}

void DefineVolumetric(OpTable& ops) {
  const auto define = [&](const std::string& head, KernelFactory factory, bool first_version,
                          const char* last_attr = "") {
    ops.Define(absl::StrCat("Conv3D", head, " -> (output: T); T: ",
                            first_version ? "{half, float, double}" : "{floats}",
                            "; strides: list(int) >= 5; padding: {'SAME', 'VALID'}",
                            first_version ? "" : "; data_format: {'NDHWC', 'NCDHW'} = 'NDHWC'",
                            "; dilations: list(int) = [1, 1, 1, 1, 1]", last_attr))
        .Float16ViaFloat()
        .CpuFactory<Floats>(factory);
  };
  define("(input: T, filter: T)", Create<Pass::kOutput, 3>, false);
  define("BackpropInput(input: T, filter: T, out_backprop: T)", Create<Pass::kInputGradient, 3>,
         true);
  define("BackpropFilter(input: T, filter: T, out_backprop: T)", Create<Pass::kFilterGradient, 3>,
         true);
  define("BackpropInputV2(input_sizes: Tshape, filter: T, out_backprop: T)",
         Create<Pass::kInputGradient, 3>, false, "; Tshape: {index} = int32");
  define("BackpropFilterV2(input: T, filter_sizes: int32, out_backprop: T)",
         Create<Pass::kFilterGradient, 3>, false);
}

}  // namespace

void DefineConvolutionOps(OpTable& ops) {
  DefinePlanar(ops);
  DefineDepthwise(ops);
  DefineVolumetric(ops);
  ops.Define(
         "Conv(input: T, filter: T) -> (output: T); T: {floats, int32}; strides: list(int); "
         "padding: {'SAME', 'VALID', 'EXPLICIT'}; explicit_paddings: list(int) = []; "
         "data_format: {'CHANNELS_FIRST', 'CHANNELS_LAST'} = 'CHANNELS_LAST'; "
         "dilations: list(int) = []; batch_dims: int = 1; groups: int = 1")
      .Float16ViaFloat()
      .CpuFactory<Floats, int32_t>([](const NodeInfo& node) -> std::unique_ptr<Kernel> {
        return std::make_unique<GeneralKernel>(node);
      });

  // Channels come last in these.
  const std::string fused = absl::StrCat(
      "(input: T, filter: T, addends: num_addends*T) -> (output: T); strides: list(int); "
      "padding: {'SAME', 'VALID', 'EXPLICIT'}; explicit_paddings: list(int) = []; "
      "dilations: list(int) = []",
      kFusedAttrs);
  ops.Define("_HeadraceFusedConv2D" + fused)
      .CpuFactory(Create<Pass::kOutput, 2, Code::kUnimplemented>);
  ops.Define("_HeadraceFusedDepthwiseConv2dNative" + fused).CpuFactory(Create<Pass::kOutput, 2>);
  ops.Define("_HeadraceFusedConv3D" + fused).CpuFactory(Create<Pass::kOutput, 3>);
}

}  // namespace headrace::nn
