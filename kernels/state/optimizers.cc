// Each optimizer's rule for one element. A rule is an aggregate whose members are its scalar inputs
// in order, then its flag. Its call operator takes the gradient, then the variables.
#include <cmath>
#include <utility>

#include "kernels/state/op_groups.h"
#include "kernels/state/optimizer_frame.h"

namespace headrace {
namespace {

using std::abs;
using std::sqrt;
using enum OptimizerSpec::Trait;

constexpr std::string_view kNesterov = "use_nesterov: bool = false";
constexpr std::string_view kUpdateSlots = "update_slots: bool = true";
constexpr std::string_view kMultiplyByLr = "multiply_linear_by_lr: bool = false";

template <typename T>
T Sign(T x) {
  return x > 0 ? T(1) : x < 0 ? T(-1) : x;
}

// Moves x towards zero by `amount`, but not past it. NaN stays.
template <typename T>
T Shrunk(T x, T amount) {
  const T magnitude = abs(x) - amount;
  return std::copysign(magnitude < 0 ? T(0) : magnitude, x);
}

// A step of forward-backward splitting (Duchi and Singer, 2009).
template <typename T>
T Proximal(T var, T grad, T rate, T l1, T l2) {
  return Shrunk(var - grad * rate, l1 > 0 ? rate * l1 : T(0)) / (1 + l2 * rate);
}

void RequireNotNegative(Complex128 value, std::string_view name) {
  Require(value.real() >= 0, name, " must not be negative but is ", value.real());
}

// For the rules whose scalars start with lr, l1 and l2.
void ValidateRegularized(const Hyperparameters& settings) {
  const double lr = settings.scalars[0].real();
  Require(lr > 0 || (lr == 0 && settings.flag), "lr must be positive but is ", lr);
  RequireNotNegative(settings.scalars[1], "l1");
  RequireNotNegative(settings.scalars[2], "l2");
}

template <typename T>
struct GradientDescent {
  static constexpr OptimizerSpec kSpec = {"GradientDescent", "var", "alpha delta", kComplex};
  T alpha;
  void operator()(T grad, T& var) const { var -= grad * alpha; }
};

template <typename T>
struct ProximalGradientDescent {
  static constexpr OptimizerSpec kSpec = {"ProximalGradientDescent", "var", "alpha l1 l2 delta",
                                          kSparse};
  T alpha, l1, l2;
  void operator()(T grad, T& var) const { var = Proximal(var, grad, alpha, l1, l2); }
};

template <typename T>
struct Momentum {
  static constexpr OptimizerSpec kSpec = {"Momentum", "var accum", "lr grad momentum",
                                          kSparse | kComplex, kNesterov};
  T lr, momentum;
  bool flag = false;
  void operator()(T grad, T& var, T& accum) const {
    accum = accum * momentum + grad;
    var -= flag ? grad * lr + accum * momentum * lr : accum * lr;
  }
};

template <typename T>
struct KerasMomentum {
  static constexpr OptimizerSpec kSpec = {"KerasMomentum", "var accum", "lr grad momentum",
                                          kSparse | kComplex | kResourceOnly, kNesterov};
  T lr, momentum;
  bool flag = false;
  void operator()(T grad, T& var, T& accum) const {
    accum = accum * momentum - grad * lr;
    var += flag ? accum * momentum - grad * lr : accum;
  }
};

template <typename T>
struct Adagrad {
  static constexpr OptimizerSpec kSpec = {"Adagrad", "var accum", "lr grad", kSparse | kComplex,
                                          kUpdateSlots};
  T lr;
  bool flag = false;
  void operator()(T grad, T& var, T& accum) const {
    if (flag) accum += grad * grad;
    var -= grad * lr / sqrt(accum);
  }
};

template <typename T>
struct AdagradV2 {
  static constexpr OptimizerSpec kSpec = {"AdagradV2", "var accum", "lr epsilon grad",
                                          kSparse | kComplex, kUpdateSlots};
  T lr, epsilon;
  bool flag = false;
  void operator()(T grad, T& var, T& accum) const {
    if (flag) accum += grad * grad;
    var -= grad * lr / (sqrt(accum) + epsilon);
  }
};

template <typename T>
struct ProximalAdagrad {
  static constexpr OptimizerSpec kSpec = {"ProximalAdagrad", "var accum", "lr l1 l2 grad", kSparse};
  T lr, l1, l2;
  static void Validate(const Hyperparameters& settings) { ValidateRegularized(settings); }
  void operator()(T grad, T& var, T& accum) const {
    accum += grad * grad;
    var = Proximal(var, grad, lr / sqrt(accum), l1, l2);
  }
};

template <typename T>
struct AdagradDualAveraging {
  static constexpr OptimizerSpec kSpec = {"AdagradDA",
                                          "var gradient_accumulator gradient_squared_accumulator",
                                          "grad lr l1 l2 global_step", kSparse};
  T lr, l1, l2, step;
  void operator()(T grad, T& var, T& sum, T& squares) const {
    sum += grad;
    squares += grad * grad;
    var = -lr * Shrunk(sum, l1 > 0 ? step * l1 : T(0)) / (l2 * step * lr + sqrt(squares));
  }
};

template <typename T>
struct Adadelta {
  static constexpr OptimizerSpec kSpec = {"Adadelta", "var accum accum_update",
                                          "lr rho epsilon grad", kSparse | kComplex};
  T lr, rho, epsilon;
  void operator()(T grad, T& var, T& accum, T& accum_update) const {
    accum = accum * rho + grad * grad * (T(1) - rho);
    const T update = sqrt(accum_update + epsilon) / sqrt(accum + epsilon) * grad;
    var -= update * lr;
    accum_update = accum_update * rho + update * update * (T(1) - rho);
  }
};

// Follow the regularized leader (McMahan et al., 2013). As in TensorFlow, only the sparse ops check
// their scalars' ranges.
template <typename T>
struct FtrlV2 {
  static constexpr OptimizerSpec kSpec = {
      "FtrlV2", "var accum linear", "grad lr l1 l2 l2_shrinkage lr_power", kSparse, kMultiplyByLr};
  T lr, l1, l2, l2_shrinkage, lr_power;
  bool flag = false;
  static void Validate(const Hyperparameters& settings) {
    if (!settings.sparse) return;
    ValidateRegularized(settings);
    RequireNotNegative(settings.scalars[3], "l2_shrinkage");
    RequireNotNegative(-settings.scalars[4], "-lr_power");
  }
  T Power(T x) const { return lr_power == T(-0.5) ? sqrt(x) : std::pow(x, -lr_power); }
  void operator()(T grad, T& var, T& accum, T& linear) const {
    const T scale = flag ? lr : T(1);
    const T divisor = flag ? T(1) : lr;
    const T before = Power(accum);
    accum += grad * grad;
    const T after = Power(accum);
    const T shrinkage = l2_shrinkage == 0 ? T(0) : 2 * l2_shrinkage * var;
    linear += (grad + shrinkage) * scale - (after - before) / divisor * var;
    const T moved = (l1 * scale * Sign(linear) - linear) / (after / divisor + 2 * l2 * scale);
    var = abs(linear) > l1 * scale ? moved : T(0);
  }
};

template <typename T>
struct Ftrl {
  static constexpr OptimizerSpec kSpec = {"Ftrl", "var accum linear", "grad lr l1 l2 lr_power",
                                          kSparse, kMultiplyByLr};
  T lr, l1, l2, lr_power;
  bool flag = false;
  static void Validate(const Hyperparameters& settings) {
    if (!settings.sparse) return;
    ValidateRegularized(settings);
    RequireNotNegative(-settings.scalars[3], "-lr_power");
  }
  void operator()(T grad, T& var, T& accum, T& linear) const {
    FtrlV2<T>{lr, l1, l2, 0, lr_power, flag}(grad, var, accum, linear);
  }
};

template <typename T>
struct RmsProp {
  static constexpr OptimizerSpec kSpec = {"RMSProp", "var ms mom", "lr rho momentum epsilon grad",
                                          kSparse | kComplex};
  T lr, rho, momentum, epsilon;
  void operator()(T grad, T& var, T& ms, T& mom) const {
    ms += (grad * grad - ms) * (T(1) - rho);
    mom = mom * momentum + grad * lr / sqrt(ms + epsilon);
    var -= mom;
  }
};

template <typename T>
struct CenteredRmsProp {
  static constexpr OptimizerSpec kSpec = {"CenteredRMSProp", "var mg ms mom",
                                          "lr rho momentum epsilon grad", kSparse | kComplex};
  T lr, rho, momentum, epsilon;
  void operator()(T grad, T& var, T& mg, T& ms, T& mom) const {
    ms += (grad * grad - ms) * (T(1) - rho);
    mg += (grad - mg) * (T(1) - rho);
    mom = mom * momentum + grad * lr / sqrt(ms - mg * mg + epsilon);
    var -= mom;
  }
};

template <typename T>
struct Adam {
  static constexpr OptimizerSpec kSpec = {"Adam", "var m v",
                                          "beta1_power beta2_power lr beta1 beta2 epsilon grad",
                                          kComplex, kNesterov};
  T beta1_power, beta2_power, lr, beta1, beta2, epsilon;
  bool flag = false;
  T rate = lr * sqrt(T(1) - beta2_power) / (T(1) - beta1_power);
  void operator()(T grad, T& var, T& m, T& v) const {
    m += (grad - m) * (T(1) - beta1);
    v += (grad * grad - v) * (T(1) - beta2);
    var -= (flag ? grad * (T(1) - beta1) + beta1 * m : m) * rate / (sqrt(v) + epsilon);
  }
};

template <typename T>
struct AmsGrad {
  static constexpr OptimizerSpec kSpec = {"AdamWithAmsgrad", "var m v vhat",
                                          "beta1_power beta2_power lr beta1 beta2 epsilon grad",
                                          kResourceOnly};
  T beta1_power, beta2_power, lr, beta1, beta2, epsilon;
  T rate = lr * sqrt(1 - beta2_power) / (1 - beta1_power);
  void operator()(T grad, T& var, T& m, T& v, T& vhat) const {
    m += (grad - m) * (1 - beta1);
    v += (grad * grad - v) * (1 - beta2);
    vhat = vhat < v ? v : vhat;
    var -= m * rate / (sqrt(vhat) + epsilon);
  }
};

template <typename T>
struct AdaMax {
  static constexpr OptimizerSpec kSpec = {"AdaMax", "var m v",
                                          "beta1_power lr beta1 beta2 epsilon grad"};
  T beta1_power, lr, beta1, beta2, epsilon;
  void operator()(T grad, T& var, T& m, T& v) const {
    m += (grad - m) * (1 - beta1);
    v = beta2 * v < abs(grad) ? abs(grad) : beta2 * v;
    var -= lr / (1 - beta1_power) * (m / (v + epsilon));
  }
};

template <typename T>
struct AddSign {
  static constexpr OptimizerSpec kSpec = {"AddSign", "var m", "lr alpha sign_decay beta grad"};
  T lr, alpha, sign_decay, beta;
  void operator()(T grad, T& var, T& m) const {
    m = m * beta + grad * (1 - beta);
    var -= lr * (alpha + sign_decay * Sign(grad) * Sign(m)) * grad;
  }
};

template <typename T>
struct PowerSign {
  static constexpr OptimizerSpec kSpec = {"PowerSign", "var m", "lr logbase sign_decay beta grad"};
  T lr, logbase, sign_decay, beta;
  T growth = std::exp(logbase * sign_decay);
  void operator()(T grad, T& var, T& m) const {
    m = m * beta + grad * (1 - beta);
    const T agreement = Sign(grad) * Sign(m);
    var -= lr * (agreement > 0 ? growth : agreement < 0 ? 1 / growth : 1 + agreement) * grad;
  }
};

template <typename T>
T Narrowed(Complex128 value) {
  if constexpr (kIsComplex<T>) {
    return value;
  } else {
    return static_cast<T>(value.real());
  }
}

// Applies a rule with the scalars `kScalar` to arrays of the variables `kVariable`.
template <template <typename> class Rule, typename ScalarSequence, typename VariableSequence>
struct Loops;

template <template <typename> class Rule, size_t... kScalar, size_t... kVariable>
struct Loops<Rule, std::index_sequence<kScalar...>, std::index_sequence<kVariable...>> {
  template <typename T>
  [[gnu::always_inline]] static void Run(const Hyperparameters& settings, void* const* variables,
                                         const void* gradient, int64_t size) {
    Rule<T> rule{Narrowed<T>(settings.scalars[kScalar])...};
    if constexpr (requires { rule.flag; }) rule.flag = settings.flag;
    Sweep(rule, static_cast<const T*>(gradient), size, static_cast<T*>(variables[kVariable])...);
  }

  template <typename T, typename... Arrays>
  [[gnu::always_inline]] static void Sweep(const Rule<T> rule, const T* gradient, int64_t size,
                                           Arrays... arrays) {
#pragma omp simd
    for (int64_t i = 0; i < size; ++i) rule(gradient[i], arrays[i]...);
  }

  // Without FMA, so that results do not depend on the processor.
  [[gnu::target("avx2"), gnu::flatten]] static void RunAvx2(const Hyperparameters& settings,
                                                            void* const* variables,
                                                            const void* gradient, int64_t size) {
    Run<float>(settings, variables, gradient, size);
  }
};

constexpr size_t CountWords(std::string_view text) { return std::ranges::count(text, ' ') + 1; }

template <template <typename> class Rule>
std::unique_ptr<Kernel> MakeKernel(const NodeInfo& node) {
  constexpr OptimizerSpec kSpec = Rule<double>::kSpec;
  using RuleLoops = Loops<Rule, std::make_index_sequence<CountWords(kSpec.inputs) - 1>,
                          std::make_index_sequence<CountWords(kSpec.variables)>>;
  OptimizerLoops loops = {.for_float = RuleLoops::template Run<float>,
                          .for_double = RuleLoops::template Run<double>};
  if (__builtin_cpu_supports("avx2")) loops.for_float = RuleLoops::RunAvx2;
  if constexpr ((kSpec.traits & kComplex) != 0)
    loops.for_complex = RuleLoops::template Run<Complex128>;
  if constexpr (requires { &Rule<double>::Validate; }) loops.validate = Rule<double>::Validate;
  return MakeOptimizerKernel(node, loops);
}

template <template <typename> class... Rules>
void DefineRules(OpTable& ops) {
  (DefineOptimizer(ops, Rules<double>::kSpec, MakeKernel<Rules>), ...);
}

}  // namespace

void DefineOptimizerOps(OpTable& ops) {
  DefineRules<GradientDescent, ProximalGradientDescent, Momentum, KerasMomentum, Adagrad, AdagradV2,
              ProximalAdagrad, AdagradDualAveraging, Adadelta, FtrlV2, Ftrl, RmsProp,
              CenteredRmsProp, Adam, AmsGrad, AdaMax, AddSign, PowerSign>(ops);
}

}  // namespace headrace
