// Brings products and convolutions into the forms that libraries take.
#include "kernels/gpu/ops/layers.h"

#include "kernels/array/strided_copy.h"
#include "kernels/gpu/ops/expr.h"
#include "kernels/nn/convolution.h"
#include "kernels/nn/gemm.h"

namespace headrace::gpu {
namespace {

using Axis = nn::Product::Axis;
using Side = int64_t Axis::*;

// One of a product's three tensors as a batch of matrices.
StridedView ViewOf(const nn::Product& product, Side side, const Axis& rows, const Axis& columns) {
  StridedView view;
  for (const Axis& axis : product.batch) view.AddAxis(axis.size, axis.*side);
  view.AddAxis(rows.size, rows.*side);
  view.AddAxis(columns.size, columns.*side);
  return view;
}

// Nothing if no library could read the matrices where they are.
std::optional<Gemm::Factor> AsFactor(const Tensor& tensor, const StridedView& view) {
  const int rank = view.rank();
  if (AcceleratorOf(tensor) == nullptr || AddressOf(tensor.data()) % kLibraryAlignment != 0) {
    return std::nullopt;
  }
  for (int i = 0; i + 3 < rank; ++i) {
    if (view.strides[i] != view.strides[i + 1] * view.sizes[i + 1]) return std::nullopt;
  }
  for (const int transposed : {0, 1}) {
    const int outer = rank - 2 + transposed, inner = rank - 1 - transposed;
    const int64_t pitch = view.sizes[outer] == 1 ? view.sizes[inner] : view.strides[outer];
    if ((view.sizes[inner] == 1 || view.strides[inner] == 1) && pitch >= view.sizes[inner]) {
      return {{AddressOf(tensor.data()), transposed, pitch, rank > 2 ? view.strides[rank - 3] : 0}};
    }
  }
  return std::nullopt;
}

// Replaces `tensor` by a dense copy if it has to.
Gemm::Factor Arrange(GpuDevice& device, Tensor& tensor, const StridedView& view) {
  if (const std::optional<Gemm::Factor> factor = AsFactor(tensor, view)) return *factor;
  const StridedView dense(view.sizes);
  Tensor copy = device.New(tensor.dtype(), Shape(view.sizes));
  device.CopyView(tensor, view, copy, dense);
  tensor = std::move(copy);
  return AsFactor(tensor, dense).value();
}

bool IsDense(const StridedView& view) {
  const StridedView dense(view.sizes);
  for (int i = 0; i < view.rank(); ++i) {
    if (view.sizes[i] > 1 && view.strides[i] != dense.strides[i]) return false;
  }
  return true;
}

// Moves into a library's epilogue as many of the leading steps as that can take.
Epilogue TakeSteps(nn::Epilogue& steps, bool takes_residual) {
  const auto take = [](const float*& operand) -> Address {
    if (AddressOf(operand) % kLibraryAlignment != 0) return 0;
    return AddressOf(std::exchange(operand, nullptr));
  };
  Epilogue taken = {.bias = take(steps.bias)};
  if (takes_residual) taken.residual = take(steps.residual);
  taken.relu = steps.bias == nullptr && steps.residual == nullptr &&
               steps.activation == nn::Activation::kRelu;
  if (taken.relu) steps.activation = nn::Activation::kNone;
  return taken;
}

// cuDNN's convolution has an epilogue only if that has a bias and a relu.
Epilogue TakeStepsOf(const Convolve& convolve, nn::Epilogue& steps) {
  nn::Epilogue rest = steps;
  const Epilogue taken = TakeSteps(rest, /*takes_residual=*/true);
  if (!convolve.is_light() && (convolve.groups > 1 || taken.bias == 0 || !taken.relu)) return {};
  steps = rest;
  return taken;
}

// Filters are [taps, inputs, outputs] in TensorFlow, and [outputs, taps, inputs] in commands.
StridedView FilterView(const nn::Convolution& c) {
  return StridedView(Shape{c.taps(), c.group_inputs(), c.output_channels})
      .Permuted(IntList{2, 0, 1});
}

Tensor ArrangeFilter(GpuDevice& device, const nn::Convolution& convolution, const Tensor& filter) {
  const StridedView view = FilterView(convolution);
  const Shape shape(view.sizes);
  return device.runtime().Rearranged(filter, shape, [&] {
    Tensor arranged = device.New(filter.dtype(), shape);
    device.CopyView(filter, view, arranged, StridedView(shape));
    return arranged;
  });
}

// Makes the padding part of the window's input. Returns where the original lies within that.
StridedView AbsorbPadding(const nn::Window& original, Window& window, Shape& padded) {
  padded = {window.batch};
  for (int i = 0; i < 3; ++i) {
    Window::Axis& axis = window.axes[i];
    axis.input += std::exchange(axis.before, 0) + original.axes[i].after;
    padded.Append(axis.input);
  }
  padded.Append(window.channels);
  StridedView view(padded);
  for (int i = 0; i < 3; ++i) view.Narrow(i + 1, original.axes[i].before, original.axes[i].input);
  return view;
}

}  // namespace

Window WindowOf(const nn::Window& from) {
  Window window = {from.batch, from.channels};
  for (int i = 0; i < 3; ++i) {
    const nn::Window::Axis& axis = from.axes[i];
    window.axes[i] = {axis.input, axis.output, axis.size, axis.stride, axis.dilation, axis.before};
  }
  return window;
}

void GpuDevice::Finish(const nn::Epilogue& epilogue, Tensor& result) {
  if (epilogue.empty()) return;
  Expr sum = result;
  if (epilogue.bias != nullptr) sum = sum + Expr({AddressOf(epilogue.bias)}, {result.dim(-1)});
  if (epilogue.residual != nullptr)
    sum = sum + Expr({AddressOf(epilogue.residual)}, result.shape());
  if (epilogue.activation == nn::Activation::kRelu) sum = Relu(sum);
  if (epilogue.activation == nn::Activation::kRelu6) sum = Relu6(sum);
  if (epilogue.activation == nn::Activation::kLeakyRelu) sum = LeakyRelu(sum, epilogue.alpha);
  Evaluate(*this, sum, result);
}

void GpuDevice::Multiply(const nn::Product& product, const Tensor& a, const Tensor& b, Tensor& c,
                         const nn::Epilogue& epilogue) {
  Tensor left = a, right = b;
  const StridedView target = ViewOf(product, &Axis::c, product.rows, product.columns);
  const bool in_place = IsDense(target);
  Tensor result = in_place ? c : New(c.dtype(), Shape(target.sizes));
  nn::Epilogue rest = epilogue;
  Submit(Gemm{
      .type = ArrayOf(c).type,
      .batch = product.batch_size(),
      .rows = product.rows.size,
      .columns = product.columns.size,
      .depth = product.depth.size,
      .a = Arrange(*this, left, ViewOf(product, &Axis::a, product.rows, product.depth)),
      .b = Arrange(*this, right, ViewOf(product, &Axis::b, product.depth, product.columns)),
      .c = ArrayOf(result).address,
      .epilogue = product.batch.empty() ? TakeSteps(rest, /*takes_residual=*/false) : Epilogue()});
  if (!in_place) CopyView(result, StridedView(target.sizes), c, target);
  Finish(rest, c);
}

void GpuDevice::Convolve(const nn::Convolution& convolution, const Tensor& first,
                         const Tensor& second, Tensor& result, const nn::Epilogue& epilogue) {
  using Pass = gpu::Convolve::Pass;
  gpu::Convolve command = {.type = ArrayOf(result).type,
                           .pass = static_cast<Pass>(convolution.pass),
                           .window = WindowOf(convolution.window),
                           .groups = convolution.groups,
                           .output_channels = convolution.output_channels};
  const bool to_input = command.pass == Pass::kInputGradient;
  const bool to_filter = command.pass == Pass::kFilterGradient;
  const StridedView filter_view = FilterView(convolution);
  const Tensor filter = to_filter ? New(result.dtype(), Shape(filter_view.sizes))
                                  : ArrangeFilter(*this, convolution, to_input ? first : second);
  const Tensor output = command.pass == Pass::kOutput ? result : Aligned(second);
  Tensor input = to_input ? result : Aligned(first);
  std::optional<StridedView> inside;
  if (!command.window.symmetric() && !command.is_light()) {
    Shape shape;
    inside = AbsorbPadding(convolution.window, command.window, shape);
    input = New(result.dtype(), shape);
    if (!to_input) {
      FillTensor(nullptr, Tensor::Zeros(input.dtype(), {}), input);
      CopyView(first, StridedView(inside->sizes), input, *inside);
    }
  }
  nn::Epilogue rest = epilogue;
  command.input = ArrayOf(input).address;
  command.filter = ArrayOf(filter).address;
  command.output = ArrayOf(output).address;
  command.epilogue = TakeStepsOf(command, rest);
  Submit(command);
  if (to_filter) CopyView(filter, StridedView(filter_view.sizes), result, filter_view);
  if (to_input && inside) CopyView(input, *inside, result, StridedView(inside->sizes));
  Finish(rest, result);
}

}  // namespace headrace::gpu
