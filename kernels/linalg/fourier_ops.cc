// Fourier transforms over the last one to three dimensions, an axis at a time and in double.
#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <mutex>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/linalg/families.h"
#include "kernels/linalg/fft_plan.h"

namespace headrace {
namespace {

struct Variety {
  int rank;
  bool inverse;
  bool real;  // The signal is real, and the last axis holds only half of its spectrum.
};

// Reads it from a name such as "FFT", "BatchIFFT2D" or "IRFFT3D".
Variety VarietyOf(std::string_view op) {
  return {.rank = op.ends_with('D') ? op[op.size() - 2] - '0' : 1,
          .inverse = op.find('I') != std::string_view::npos,
          .real = op.find('R') != std::string_view::npos};
}

void AllocateComplex(Call& c) {
  c.Allocate(0, c.input(0).RequireMinRank(VarietyOf(c.node().op_name).rank, "input"));
}

void AllocateReal(Call& c) {
  const Variety variety = VarietyOf(c.node().op_name);
  Shape shape = c.input(0).RequireMinRank(variety.rank, "input");
  Require(c.input(1).shape() == Shape{variety.rank}, "fft_length must have shape [", variety.rank,
          "], not ", c.input(1).shape());
  Require(2 * ElementSize(c.attr<DType>("Treal")) == ElementSize(c.attr<DType>("Tcomplex")),
          "Treal and Tcomplex must have the same precision");
  for (int axis = -variety.rank; axis < 0; ++axis) {
    const int64_t length = c.input<int32_t>(1)[variety.rank + axis];
    Require(length >= 0, "fft_length must not be negative, but holds ", length);
    const int64_t spectrum = axis == -1 ? length / 2 + 1 : length;
    const int64_t needed = variety.inverse ? spectrum : length;
    Require(shape.dim(axis) == 0 || shape.dim(axis) >= needed, "Dimension ", shape.Axis(axis),
            " of the input has ", shape.dim(axis), " elements, but needs at least ", needed);
    shape.set_dim(axis, variety.inverse || length == 0 ? length : spectrum);
  }
  c.Allocate(0, std::move(shape));
}

// The elements of a tensor along one axis.
struct Line {
  int64_t first, stride, count;
};

// The inverse transform is the forward one between two conjugations, which `sign` makes.
void ReadLine(const Tensor& from, Line line, double sign, Complex128* values) {
  Dispatch<Complexes, Floats>(from.dtype(), [&]<typename T>() {
    const T* x = from.raw<T>() + line.first;
    for (int64_t i = 0; i < line.count; ++i) {
      values[i] = Complex128(std::real(x[i * line.stride]), sign * std::imag(x[i * line.stride]));
    }
  });
}

void WriteLine(const Complex128* values, double sign, double scale, Line line, Tensor& to) {
  Dispatch<Complexes, Floats>(to.dtype(), [&]<typename T>() {
    T* y = to.mutable_raw<T>() + line.first;
    for (int64_t i = 0; i < line.count; ++i) {
      if constexpr (kIsComplex<T>) {
        y[i * line.stride] = T(values[i].real() * scale, values[i].imag() * sign * scale);
      } else {
        y[i * line.stride] = static_cast<T>(values[i].real() * scale);
      }
    }
  });
}

// The tensors differ along `axis` alone. `from` may be longer than the plan, and `to` shorter. If
// `to` is real, `from` need hold only the first half of each spectrum.
void TransformAxis(const Call& c, const FftPlan& plan, bool inverse, int axis, const Tensor& from,
                   Tensor& to) {
  const int64_t length = plan.length(), from_size = from.dim(axis), to_size = to.dim(axis);
  const int64_t stride = to.shape().Product(to.shape().Axis(axis) + 1, to.rank());
  const bool to_real = to.dtype() == DType::kFloat || to.dtype() == DType::kDouble;
  const int64_t given = to_real ? length / 2 + 1 : length;
  const double sign = inverse ? -1 : 1, scale = inverse ? 1 / static_cast<double>(length) : 1;
  c.ParallelFor(to.num_elements() / to_size, 20 * plan.work_size(),
                [&](int64_t begin, int64_t end) {
                  Tensor buffer(DType::kComplex128, {plan.work_size()});
                  auto* work = buffer.mutable_raw<Complex128>();
                  for (int64_t i = begin; i < end; ++i) {
                    c.context().cancellation->ThrowIfCancelled();
                    const int64_t outer = i / stride, inner = i % stride;
                    ReadLine(from, {outer * from_size * stride + inner, stride, given}, sign, work);
                    for (int64_t k = given; k < length; ++k) work[k] = std::conj(work[length - k]);
                    WriteLine(plan.Transform(work), sign, scale,
                              {outer * to_size * stride + inner, stride, to_size}, to);
                  }
                });
}

class FourierKernel final : public Kernel {
 public:
  explicit FourierKernel(const NodeInfo& node) : variety_(VarietyOf(node.op_name)) {}

  void Compute(Call& c) override {
    Tensor& output = c.output(0);
    if (output.num_elements() == 0) return;
    if (c.input(0).num_elements() == 0) {
      std::memset(output.mutable_data(), 0, output.num_bytes());
      return;
    }
    // The last axis goes between real and complex values, so it is first or last in turn.
    Tensor from = c.input(0);
    for (int step = 0; step < variety_.rank; ++step) {
      const int axis = variety_.inverse ? step - variety_.rank : -1 - step;
      const int64_t length =
          variety_.real ? c.input<int32_t>(1)[variety_.rank + axis] : output.dim(axis);
      const std::shared_ptr<const FftPlan> plan = Plan(step, length);
      if (step + 1 == variety_.rank) {
        return TransformAxis(c, *plan, variety_.inverse, axis, from, output);
      }
      Shape shape = from.shape();
      shape.set_dim(axis, output.dim(axis));
      Tensor to(DType::kComplex128, std::move(shape));
      TransformAxis(c, *plan, variety_.inverse, axis, from, to);
      from = std::move(to);
    }
  }

 private:
  std::shared_ptr<const FftPlan> Plan(int step, int64_t length) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const FftPlan>& plan = plans_[step];
    if (plan == nullptr || plan->length() != length) plan = std::make_shared<FftPlan>(length);
    return plan;
  }

  const Variety variety_;
  std::mutex mutex_;
  std::array<std::shared_ptr<const FftPlan>, 3> plans_;  // The latest for each axis.
};

}  // namespace

void DefineFourierOps(OpTable& ops) {
  constexpr std::string_view kRealAttrs =
      "Treal: {float, double} = float; Tcomplex: {complex} = complex64";
  const auto define = [&](KernelFunction shape_rule, const auto&... signature) {
    ops.Define(absl::StrCat(signature...)).Shape(shape_rule).template CpuClass<FourierKernel>();
  };
  for (const std::string_view rank : {"", "2D", "3D"}) {
    for (const std::string_view name : {"FFT", "IFFT"}) {
      define(AllocateComplex, name, rank,
             "(input: Tcomplex) -> (output: Tcomplex); Tcomplex: {complex} = complex64");
      define(AllocateComplex, "Batch", name, rank, "(input: complex64) -> (output: complex64)");
    }
    define(AllocateReal, "RFFT", rank, "(input: Treal, fft_length: int32) -> (output: Tcomplex);",
           kRealAttrs);
    define(AllocateReal, "IRFFT", rank, "(input: Tcomplex, fft_length: int32) -> (output: Treal);",
           kRealAttrs);
  }
}

}  // namespace headrace
