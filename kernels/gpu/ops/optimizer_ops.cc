// The optimizers of kernels/state/optimizers.cc, each as one command. Their scalars stay in device
// memory, so their ranges go unchecked.
#include <set>
#include <vector>

#include "kernels/array/gather.h"
#include "kernels/gpu/ops/scatter.h"
#include "kernels/gpu/ops/table.h"
#include "kernels/state/variable_access.h"

namespace headrace::gpu {
namespace {

using X = const Expr&;

// What a rule sees. It replaces `var` and the slots by their new values.
struct Update {
  Expr& var() { return variables[0]; }
  Expr& slot(int i) { return variables[i + 1]; }

  std::vector<Expr> variables;
  Expr grad = 0;
  std::vector<Expr> scalars;  // In the order of the inputs.
  bool flag = false;          // The bool attr other than use_locking, if there is one.
};
using Rule = void (*)(Update&);

Expr Toward(X average, X value, X decay) { return average + (value - average) * (1 - decay); }

// Moves x towards zero by `amount` if `l1` is positive, but not past it.
Expr Shrunk(X x, X l1, X amount) { return Sign(x) * Relu(Abs(x) - Select(Less(0, l1), amount, 0)); }

Expr Proximal(X var, X grad, X rate, X l1, X l2) {
  return Shrunk(var - grad * rate, l1, rate * l1) / (1 + l2 * rate);
}

void GradientDescent(Update& u) { u.var() = u.var() - u.grad * u.scalars[0]; }

void ProximalGradientDescent(Update& u) {
  u.var() = Proximal(u.var(), u.grad, u.scalars[0], u.scalars[1], u.scalars[2]);
}

void Momentum(Update& u) {
  X lr = u.scalars[0], momentum = u.scalars[1];
  X accum = u.slot(0) = u.slot(0) * momentum + u.grad;
  u.var() = u.var() - (u.flag ? u.grad + accum * momentum : accum) * lr;
}

void KerasMomentum(Update& u) {
  X momentum = u.scalars[1], step = u.grad * u.scalars[0];
  X accum = u.slot(0) = u.slot(0) * momentum - step;
  u.var() = u.var() + (u.flag ? accum * momentum - step : accum);
}

// The second version has an epsilon.
void Adagrad(Update& u) {
  if (u.flag) u.slot(0) = u.slot(0) + Square(u.grad);
  const Expr root = Sqrt(u.slot(0));
  u.var() = u.var() - u.grad * u.scalars[0] / (u.scalars.size() > 1 ? root + u.scalars[1] : root);
}

void ProximalAdagrad(Update& u) {
  X accum = u.slot(0) = u.slot(0) + Square(u.grad);
  u.var() = Proximal(u.var(), u.grad, u.scalars[0] / Sqrt(accum), u.scalars[1], u.scalars[2]);
}

void AdagradDualAveraging(Update& u) {
  X lr = u.scalars[0], l1 = u.scalars[1], l2 = u.scalars[2], step = u.scalars[3];
  X sum = u.slot(0) = u.slot(0) + u.grad;
  X squares = u.slot(1) = u.slot(1) + Square(u.grad);
  u.var() = -lr * Shrunk(sum, l1, step * l1) / (l2 * step * lr + Sqrt(squares));
}

void Adadelta(Update& u) {
  X lr = u.scalars[0], rho = u.scalars[1], epsilon = u.scalars[2];
  X accum = u.slot(0) = Toward(u.slot(0), Square(u.grad), rho);
  const Expr update = Sqrt(u.slot(1) + epsilon) / Sqrt(accum + epsilon) * u.grad;
  u.var() = u.var() - update * lr;
  u.slot(1) = Toward(u.slot(1), Square(update), rho);
}

// The second version has an l2_shrinkage before lr_power.
void Ftrl(Update& u) {
  X lr = u.scalars[0], l2 = u.scalars[2], power = -u.scalars.back();
  X scale = u.flag ? lr : Expr(1), divisor = u.flag ? Expr(1) : lr, l1 = u.scalars[1] * scale;
  const Expr before = Pow(u.slot(0), power);
  const Expr after = Pow(u.slot(0) = u.slot(0) + Square(u.grad), power);
  const Expr grad = u.scalars.size() > 4 ? u.grad + 2 * u.scalars[3] * u.var() : u.grad;
  X linear = u.slot(1) = u.slot(1) + grad * scale - (after - before) / divisor * u.var();
  const Expr moved = (l1 * Sign(linear) - linear) / (after / divisor + 2 * l2 * scale);
  u.var() = Select(Less(l1, Abs(linear)), moved, 0);
}

// The centered form has the mean gradient as its first slot.
void RmsProp(Update& u) {
  X lr = u.scalars[0], rho = u.scalars[1], momentum = u.scalars[2], epsilon = u.scalars[3];
  const int centered = u.variables.size() > 3 ? 1 : 0;
  Expr spread = u.slot(centered) = Toward(u.slot(centered), Square(u.grad), rho);
  if (centered) spread = spread - Square(u.slot(0) = Toward(u.slot(0), u.grad, rho));
  Expr& mom = u.slot(centered + 1);
  mom = mom * momentum + u.grad * lr / Sqrt(spread + epsilon);
  u.var() = u.var() - mom;
}

// AMSGrad has the largest second moment as a third slot.
void Adam(Update& u) {
  X lr = u.scalars[2], beta1 = u.scalars[3], beta2 = u.scalars[4], epsilon = u.scalars[5];
  const Expr rate = lr * Sqrt(1 - u.scalars[1]) / (1 - u.scalars[0]);
  X m = u.slot(0) = Toward(u.slot(0), u.grad, beta1);
  Expr v = u.slot(1) = Toward(u.slot(1), Square(u.grad), beta2);
  if (u.variables.size() > 3) v = u.slot(2) = Max(u.slot(2), v);
  u.var() = u.var() - (u.flag ? Toward(m, u.grad, beta1) : m) * rate / (Sqrt(v) + epsilon);
}

void AdaMax(Update& u) {
  X lr = u.scalars[1], beta1 = u.scalars[2], beta2 = u.scalars[3], epsilon = u.scalars[4];
  X m = u.slot(0) = Toward(u.slot(0), u.grad, beta1);
  X v = u.slot(1) = Max(beta2 * u.slot(1), Abs(u.grad));
  u.var() = u.var() - lr / (1 - u.scalars[0]) * (m / (v + epsilon));
}

// Updates the average, and gives sign_decay if the gradient agrees with it, else its negative.
Expr Agreement(Update& u) {
  return u.scalars[2] * Sign(u.grad) * Sign(u.slot(0) = Toward(u.slot(0), u.grad, u.scalars[3]));
}

void AddSign(Update& u) {
  u.var() = u.var() - u.scalars[0] * (u.scalars[1] + Agreement(u)) * u.grad;
}

void PowerSign(Update& u) {
  u.var() = u.var() - u.scalars[0] * Exp(u.scalars[1] * Agreement(u)) * u.grad;
}

// A sparse update gathers its rows, updates them and puts them back, so no index may repeat.
class OptimizerKernel final : public Kernel {
 public:
  OptimizerKernel(const NodeInfo& node, Rule rule) : rule_(rule), dtype_(node.attr<DType>("T")) {
    const Signature& signature = node.op->signature;
    for (int i = 0; i < std::ssize(signature.inputs); ++i) {
      const ArgDef& arg = signature.inputs[i];
      if (arg.is_ref || arg.dtype == DType::kResource) {
        ++num_variables_;
      } else if (arg.name == "grad" || arg.name == "delta") {
        gradient_ = i;
      } else if (arg.name == "indices") {
        indices_ = i;
      } else {
        scalars_.push_back(i);
      }
    }
    const std::string& last_attr = signature.attrs.back().name;
    flag_ = last_attr != "use_locking" && node.attr<bool>(last_attr);
  }

  void Compute(Call& c) override {
    std::vector<std::shared_ptr<Variable>> variables;
    variables.reserve(num_variables_);
    for (int i = 0; i < num_variables_; ++i) {
      variables.push_back(VariableOfInput(c, i, Code::kInternal));  // TensorFlow's code.
    }
    std::vector<std::unique_lock<std::mutex>> locks;  // In address order.
    for (const auto& variable : std::set(variables.begin(), variables.end())) {
      locks.emplace_back(variable->mutex);
    }
    for (int i = 0; i < num_variables_; ++i) WritableValueOf(c, i, *variables[i], dtype_);
    std::vector<Tensor> values;
    for (int i = 0; i < num_variables_; ++i) {
      values.push_back(variables[i]->value);
      RequireShape(c, i, values[i].shape(), values[0].shape());
    }
    if (indices_ < 0) {
      RequireShape(c, gradient_, c.input(gradient_).shape(), values[0].shape());
      Apply(c, values);
    } else {
      ApplyToRows(c, values);
    }
    ForwardRef(c);
  }

 private:
  static void RequireShape(const Call& c, int i, const Shape& shape, const Shape& var_shape) {
    Require(shape == var_shape, "var has shape ", var_shape, " but ",
            c.node().op->signature.inputs[i].name, " has shape ", shape);
  }

  void Apply(const Call& c, std::vector<Tensor>& values) const {
    Update update = {.grad = c.input(gradient_), .flag = flag_};
    update.variables.assign(values.begin(), values.end());
    for (const int i : scalars_) {
      c.input(i).RequireRank(0, c.node().op->signature.inputs[i].name);
      update.scalars.emplace_back(c.input(i));
    }
    rule_(update);
    std::vector<Assignment> assignments;
    assignments.reserve(values.size());
    for (int i = 0; i < num_variables_; ++i)
      assignments.push_back({update.variables[i], &values[i]});
    Evaluate(GpuDevice::Of(c), assignments);
  }

  void ApplyToRows(const Call& c, std::vector<Tensor>& values) const {
    const Tensor& indices = c.input(indices_);
    RequireUpdateShape(c.input(gradient_).shape(), indices.RequireRank(1, "indices"),
                       values[0].RequireMinRank(1, "var").Sub(1));
    std::vector<Tensor> rows;
    rows.reserve(values.size());
    for (const Tensor& value : values) rows.push_back(headrace::Gather(c, value, indices, 0, 0));
    Apply(c, rows);
    for (int i = 0; i < num_variables_; ++i) {
      ScatterRows(GpuDevice::Of(c), Operation::kStore, indices, rows[i], values[i]);
    }
  }

  const Rule rule_;
  const DType dtype_;
  int num_variables_ = 0;
  int gradient_ = 0, indices_ = -1;  // These and the scalars are positions among the inputs.
  std::vector<int> scalars_;
  bool flag_ = false;
};

}  // namespace

void AddOptimizerOps(GpuOps& ops) {
  struct Optimizer {
    const char* name;
    Rule rule;
    bool has_sparse = true;
    bool has_ref = true;
  };
  for (const Optimizer& optimizer :
       std::initializer_list<Optimizer>{{"GradientDescent", GradientDescent, false},
                                        {"ProximalGradientDescent", ProximalGradientDescent},
                                        {"Momentum", Momentum},
                                        {"KerasMomentum", KerasMomentum, true, false},
                                        {"Adagrad", Adagrad},
                                        {"AdagradV2", Adagrad},
                                        {"ProximalAdagrad", ProximalAdagrad},
                                        {"AdagradDA", AdagradDualAveraging},
                                        {"Adadelta", Adadelta},
                                        {"Ftrl", Ftrl},
                                        {"FtrlV2", Ftrl},
                                        {"RMSProp", RmsProp},
                                        {"CenteredRMSProp", RmsProp},
                                        {"Adam", Adam, false},
                                        {"AdamWithAmsgrad", Adam, false, false},
                                        {"AdaMax", AdaMax, false},
                                        {"AddSign", AddSign, false},
                                        {"PowerSign", PowerSign, false}}) {
    for (const std::string prefix :
         {"Apply", "SparseApply", "ResourceApply", "ResourceSparseApply"}) {
      if ((optimizer.has_ref || prefix.starts_with("Resource")) &&
          (optimizer.has_sparse || !prefix.ends_with("SparseApply"))) {
        ops.AddClass<OptimizerKernel>(prefix + optimizer.name, optimizer.rule);
      }
    }
  }
}

}  // namespace headrace::gpu
