// The rectifiers and their smooth relatives, with gradients.
#include <cmath>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

template <typename T>
T Relu(T x) {
  return x <= 0 ? 0 : x;
}

template <typename T>
Tensor Slope(const Call& c) {
  return Tensor::Scalar<T>(c.attr<float>("alpha"));
}

using LeakyRelu = decltype([](double x, double slope) { return x > 0 ? x : x * slope; });
using LeakyReluGrad = decltype([](auto dy, auto x, auto slope) { return x > 0 ? dy : dy * slope; });

void DefineRectifiers(OpTable& ops) {
  ops.Define("Relu(features: T) -> (activations: T); T: {real, qint8}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::relu>)
      .Cpu<double, Ints>(Each([](auto x) { return Relu(x); }));
  // The gradients multiply rather than select, so that a NaN in dy comes through.
  ops.Define("ReluGrad(gradients: T, features: T) -> (backprops: T); T: {real}")
      .Shape(kPairwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::relu_grad>)
      .Cpu<double, Ints>(Each([]<typename T>(T dy, T x) -> T { return dy * T(x > 0); }));
  ops.Define("Relu6(features: T) -> (activations: T); T: {real}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::relu6>)
      .Cpu<double, Ints>(Each([]<typename T>(T x) -> T { return x > 6 ? 6 : Relu(x); }));
  ops.Define("Relu6Grad(gradients: T, features: T) -> (backprops: T); T: {real}")
      .Shape(kPairwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::relu6_grad>)
      .Cpu<double, Ints>(Each([]<typename T>(T dy, T x) -> T { return dy * T(x > 0 && x < 6); }));
  ops.Define("LeakyRelu(features: T) -> (activations: T); alpha: float = 0.2; T: {floats} = float")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) {
        const Tensor slope = Slope<T>(c);
        RunLoop(c,
                std::is_same_v<T, float> ? BestVectorLoops().leaky_relu : kLoop<LeakyRelu, double>,
                {&c.input(0), &slope}, c.output(0));
      });
  ops.Define(
         "LeakyReluGrad(gradients: T, features: T) -> (backprops: T); alpha: float = 0.2; "
         "T: {floats} = float")
      .Shape(kPairwise)
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) {
        const Tensor slope = Slope<T>(c);
        RunLoop(c, kLoop<LeakyReluGrad, T>, {&c.input(0), &c.input(1), &slope}, c.output(0));
      });
}

void DefineExponentialUnits(OpTable& ops) {
  ops.Define("Elu(features: T) -> (activations: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::elu>)
      .Cpu<double>(Each<kLibraryCallCost>([](double x) { return x < 0 ? std::expm1(x) : x; }));
  ops.Define("EluGrad(gradients: T, outputs: T) -> (backprops: T); T: {floats}")
      .Shape(kPairwise)
      .Float16ViaFloat()
      .Cpu<Floats>(Each([](auto dy, auto y) { return y < 0 ? dy * (y + 1) : dy; }));
  ops.Define("Selu(features: T) -> (activations: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::selu>)
      .Cpu<double>(Each<kLibraryCallCost>(
          [](double x) { return x < 0 ? kSeluScaleTimesAlpha * std::expm1(x) : kSeluScale * x; }));
  ops.Define("SeluGrad(gradients: T, outputs: T) -> (backprops: T); T: {floats}")
      .Shape(kPairwise)
      .Float16ViaFloat()
      .Cpu<Floats>(Each([]<typename T>(T dy, T y) {
        return dy * (y < 0 ? y + T(kSeluScaleTimesAlpha) : T(kSeluScale));
      }));
}

void DefineSoftUnits(OpTable& ops) {
  ops.Define("Softplus(features: T) -> (activations: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::softplus>)
      .Cpu<double>(Each<kLibraryCallCost>(
          [](double x) { return Relu(x) + std::log1p(std::exp(-std::abs(x))); }));
  ops.Define("SoftplusGrad(gradients: T, features: T) -> (backprops: T); T: {floats}")
      .Shape(kPairwise)
      .Float16ViaFloat()
      .Cpu<Floats>(Each<kLibraryCallCost>([](auto dy, auto x) { return dy / (1 + std::exp(-x)); }));
  ops.Define("Softsign(features: T) -> (activations: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>(Each([](auto x) { return x / (1 + std::abs(x)); }));
  ops.Define("SoftsignGrad(gradients: T, features: T) -> (backprops: T); T: {floats}")
      .Shape(kPairwise)
      .Float16ViaFloat()
      .Cpu<Floats>(
          Each([](auto dy, auto x) { return dy / ((1 + std::abs(x)) * (1 + std::abs(x))); }));
}

}  // namespace

void DefineActivations(OpTable& ops) {
  DefineRectifiers(ops);
  DefineExponentialUnits(ops);
  DefineSoftUnits(ops);
}

}  // namespace headrace
