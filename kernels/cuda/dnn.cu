// cuDNN lists dimensions with the channels second, whatever the layout in memory.
#include <climits>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/cuda/dnn.h"

namespace headrace::gpu {
namespace {

using Ints = std::vector<int>;
using Field = int64_t Window::Axis::*;

constexpr float kOne = 1, kZero = 0;

struct Declined {
  cudnnStatus_t status;
};

void Try(cudnnStatus_t status) {
  if (status != CUDNN_STATUS_SUCCESS) throw Declined{status};
}

int Narrow(int64_t value) {
  if (value > INT_MAX) throw Declined{CUDNN_STATUS_NOT_SUPPORTED};
  return static_cast<int>(value);
}

cudnnDataType_t TypeOf(Type type) {
  if (type == Type::kFloat) return CUDNN_DATA_FLOAT;
  return type == Type::kHalf ? CUDNN_DATA_HALF : CUDNN_DATA_BFLOAT16;
}

// The field of each axis, without a trivial first one.
Ints Spatial(const Window& window, Field field) {
  const Window::Axis& depth = window.axes[0];
  const bool planar = depth.input == 1 && depth.output == 1 && depth.size == 1 && depth.before == 0;
  Ints values;
  for (int i = planar ? 1 : 0; i < 3; ++i) values.push_back(Narrow(window.axes[i].*field));
  return values;
}

Ints Dimensions(int64_t count, int64_t channels, Ints spatial) {
  spatial.insert(spatial.begin(), {Narrow(count), Narrow(channels)});
  int64_t elements = 1;
  for (const int size : spatial) elements = Narrow(elements * size);
  return spatial;
}

// A dense tensor with its channels last.
struct Images : Owned<cudnnTensorDescriptor_t, cudnnDestroyTensorDescriptor> {
  Images(Type type, int64_t count, int64_t channels, const Ints& spatial) {
    const Ints dims = Dimensions(count, channels, spatial);
    Try(cudnnCreateTensorDescriptor(out()));
    Try(cudnnSetTensorNdDescriptorEx(*this, CUDNN_TENSOR_NHWC, TypeOf(type), dims.size(),
                                     dims.data()));
  }
};

}  // namespace

// The descriptors of one convolution, and its algorithm.
class Dnn::Convolution {
 public:
  Convolution(cudnnHandle_t handle, const Convolve& c, Workspace workspace)
      : handle_(handle),
        workspace_(workspace),
        input_(c.type, c.window.batch, c.window.channels, Spatial(c.window, &Window::Axis::input)),
        output_(c.type, c.window.batch, c.output_channels,
                Spatial(c.window, &Window::Axis::output)),
        bias_(c.type, 1, c.output_channels,
              Ints(Spatial(c.window, &Window::Axis::size).size(), 1)) {
    const Ints dims = Dimensions(c.output_channels, c.window.channels / c.groups,
                                 Spatial(c.window, &Window::Axis::size));
    Try(cudnnCreateFilterDescriptor(filter_.out()));
    Try(cudnnSetFilterNdDescriptor(filter_, TypeOf(c.type), CUDNN_TENSOR_NHWC, dims.size(),
                                   dims.data()));
    Try(cudnnCreateConvolutionDescriptor(window_.out()));
    Try(cudnnSetConvolutionNdDescriptor(window_, dims.size() - 2,
                                        Spatial(c.window, &Window::Axis::before).data(),
                                        Spatial(c.window, &Window::Axis::stride).data(),
                                        Spatial(c.window, &Window::Axis::dilation).data(),
                                        CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));
    Try(cudnnSetConvolutionGroupCount(window_, Narrow(c.groups)));
    // The default lets floats be multiplied as TensorFloat-32.
    Try(cudnnSetConvolutionMathType(
        window_, c.type == Type::kFloat ? CUDNN_DEFAULT_MATH : CUDNN_TENSOR_OP_MATH));
    Try(cudnnCreateActivationDescriptor(relu_.out()));
    Try(cudnnSetActivationDescriptor(relu_, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
    ListAlgorithms(c.pass);
  }

  // Keeps to the first algorithm that works.
  void Launch(const Convolve& c) {
    if (chosen_) return Try(Run(c, *chosen_));
    for (const int algorithm : std::exchange(algorithms_, {})) {
      refusal_ = Run(c, algorithm);
      if (refusal_ != CUDNN_STATUS_SUCCESS) continue;
      chosen_ = algorithm;
      return;
    }
    throw Declined{refusal_};
  }

 private:
  // Keeps the candidates of a heuristic, best first, that fit in the workspace.
  template <typename Candidate, typename Ask>
  void Collect(Ask ask) {
    constexpr int kMaxCandidates = 16;
    Candidate candidates[kMaxCandidates];
    int count = 0;
    Try(ask(kMaxCandidates, &count, candidates));
    for (int i = 0; i < count; ++i) {
      if (candidates[i].status == CUDNN_STATUS_SUCCESS && candidates[i].memory <= workspace_.size) {
        algorithms_.push_back(candidates[i].algo);
      }
    }
  }

  void ListAlgorithms(Convolve::Pass pass) {
    if (pass == Convolve::Pass::kOutput) {
      Collect<cudnnConvolutionFwdAlgoPerf_t>([&](auto... list) {
        return cudnnGetConvolutionForwardAlgorithm_v7(handle_, input_, filter_, window_, output_,
                                                      list...);
      });
      // The heuristic does not know of the epilogue, which this algorithm always takes.
      algorithms_.push_back(CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM);
    } else if (pass == Convolve::Pass::kInputGradient) {
      Collect<cudnnConvolutionBwdDataAlgoPerf_t>([&](auto... list) {
        return cudnnGetConvolutionBackwardDataAlgorithm_v7(handle_, filter_, output_, window_,
                                                           input_, list...);
      });
    } else {
      Collect<cudnnConvolutionBwdFilterAlgoPerf_t>([&](auto... list) {
        return cudnnGetConvolutionBackwardFilterAlgorithm_v7(handle_, input_, output_, window_,
                                                             filter_, list...);
      });
    }
  }

  cudnnStatus_t Run(const Convolve& c, int algorithm) const {
    void *const x = Pointer(c.input), *const w = Pointer(c.filter), *const y = Pointer(c.output);
    if (c.pass == Convolve::Pass::kInputGradient) {
      return cudnnConvolutionBackwardData(handle_, &kOne, filter_, w, output_, y, window_,
                                          static_cast<cudnnConvolutionBwdDataAlgo_t>(algorithm),
                                          workspace_.data, workspace_.size, &kZero, input_, x);
    }
    if (c.pass == Convolve::Pass::kFilterGradient) {
      return cudnnConvolutionBackwardFilter(handle_, &kOne, input_, x, output_, y, window_,
                                            static_cast<cudnnConvolutionBwdFilterAlgo_t>(algorithm),
                                            workspace_.data, workspace_.size, &kZero, filter_, w);
    }
    const auto forward = static_cast<cudnnConvolutionFwdAlgo_t>(algorithm);
    if (!c.epilogue.relu) {
      return cudnnConvolutionForward(handle_, &kOne, input_, x, filter_, w, window_, forward,
                                     workspace_.data, workspace_.size, &kZero, output_, y);
    }
    const bool has_residual = c.epilogue.residual != 0;
    return cudnnConvolutionBiasActivationForward(
        handle_, &kOne, input_, x, filter_, w, window_, forward, workspace_.data, workspace_.size,
        has_residual ? &kOne : &kZero, output_, has_residual ? Pointer(c.epilogue.residual) : y,
        bias_, Pointer(c.epilogue.bias), relu_, output_, y);
  }

  const cudnnHandle_t handle_;
  const Workspace workspace_;
  const Images input_, output_, bias_;
  Owned<cudnnFilterDescriptor_t, cudnnDestroyFilterDescriptor> filter_;
  Owned<cudnnConvolutionDescriptor_t, cudnnDestroyConvolutionDescriptor> window_;
  Owned<cudnnActivationDescriptor_t, cudnnDestroyActivationDescriptor> relu_;
  std::vector<int> algorithms_;  // Those not yet tried.
  std::optional<int> chosen_;
  cudnnStatus_t refusal_ = CUDNN_STATUS_NOT_SUPPORTED;
};

Dnn::Dnn(Workspace workspace) : workspace_(workspace) {}
Dnn::~Dnn() = default;

template <typename Body>
const char* Dnn::Attempt(cudaStream_t stream, Body body) {
  try {
    if (handle_ == nullptr) Try(cudnnCreate(handle_.out()));
    if (stream != stream_) Try(cudnnSetStream(handle_, stream));
    stream_ = stream;
    body();
    return nullptr;
  } catch (const Declined& declined) {
    return cudnnGetErrorString(declined.status);
  }
}

const char* Dnn::Launch(const Convolve& c, cudaStream_t stream) {
  return Attempt(stream, [&] {
    Convolve sizes = c;
    sizes.input = sizes.filter = sizes.output = sizes.epilogue.bias = 0;
    sizes.epilogue.residual = c.epilogue.residual != 0;
    if (plans_.size() > kMaxPlans) plans_.clear();
    std::unique_ptr<Convolution>& plan = plans_[BytesOf(sizes)];
    if (plan == nullptr) plan = std::make_unique<Convolution>(handle_, c, workspace_);
    plan->Launch(c);
  });
}

const char* Dnn::Launch(const Pool& c, cudaStream_t stream) {
  return Attempt(stream, [&] {
    const Window& w = c.window;
    const Images input(c.type, w.batch, w.channels, Spatial(w, &Window::Axis::input));
    const Images output(c.type, w.batch, w.channels, Spatial(w, &Window::Axis::output));
    const Ints sizes = Spatial(w, &Window::Axis::size);
    Owned<cudnnPoolingDescriptor_t, cudnnDestroyPoolingDescriptor> window;
    Try(cudnnCreatePoolingDescriptor(window.out()));
    Try(cudnnSetPoolingNdDescriptor(
        window, c.averages ? CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING : CUDNN_POOLING_MAX,
        CUDNN_NOT_PROPAGATE_NAN, sizes.size(), sizes.data(),
        Spatial(w, &Window::Axis::before).data(), Spatial(w, &Window::Axis::stride).data()));
    if (c.input_gradient == 0) {
      return Try(cudnnPoolingForward(handle_, window, &kOne, input, Pointer(c.input), &kZero,
                                     output, Pointer(c.output)));
    }
    // The gradient of an average reads neither the input nor the output, but wants pointers.
    Try(cudnnPoolingBackward(
        handle_, window, &kOne, output, Pointer(c.averages ? c.output_gradient : c.output), output,
        Pointer(c.output_gradient), input, Pointer(c.averages ? c.input_gradient : c.input), &kZero,
        input, Pointer(c.input_gradient)));
  });
}

const char* Dnn::Launch(const Normalize& c, cudaStream_t stream) {
  return Attempt(stream, [&] {
    const Images images(c.type, c.batch, c.channels, {Narrow(c.pixels), 1});
    Owned<cudnnTensorDescriptor_t, cudnnDestroyTensorDescriptor> per_channel;
    Try(cudnnCreateTensorDescriptor(per_channel.out()));
    Try(cudnnDeriveBNTensorDescriptor(per_channel, images, CUDNN_BATCHNORM_SPATIAL));
    if (c.input_gradient == 0) {
      return Try(cudnnBatchNormalizationForwardTraining(
          handle_, CUDNN_BATCHNORM_SPATIAL, &kOne, &kZero, images, Pointer(c.input), images,
          Pointer(c.output), per_channel, Pointer(c.scale), Pointer(c.offset), 1, nullptr, nullptr,
          c.epsilon, Pointer(c.mean), Pointer(c.inverse_deviation)));
    }
    Try(cudnnBatchNormalizationBackward(
        handle_, CUDNN_BATCHNORM_SPATIAL, &kOne, &kZero, &kOne, &kZero, images, Pointer(c.input),
        images, Pointer(c.output_gradient), images, Pointer(c.input_gradient), per_channel,
        Pointer(c.scale), Pointer(c.scale_gradient), Pointer(c.offset_gradient), c.epsilon,
        Pointer(c.mean), Pointer(c.inverse_deviation)));
  });
}

}  // namespace headrace::gpu
