#include "kernels/state/optimizer_frame.h"

#include <vector>

#include "absl/strings/str_split.h"
#include "kernels/state/scatter.h"
#include "kernels/state/variable_access.h"

namespace headrace {
namespace {

// Locks the variables of a call's first inputs in address order. One may appear twice.
class VariableSet {
 public:
  VariableSet(const Call& c, int count) {
    std::array<Variable*, kMaxOptimizerVariables> order = {};
    for (int i = 0; i < count; ++i) {
      variables_[i] = VariableOfInput(c, i, Code::kInternal);  // TensorFlow's code.
      order[i] = variables_[i].get();
    }
    std::ranges::sort(order);
    for (size_t i = 0; i < order.size(); ++i) {
      if (order[i] == nullptr || (i > 0 && order[i] == order[i - 1])) continue;
      locks_[i] = std::unique_lock(order[i]->mutex);
    }
  }

  Variable& operator[](int i) const { return *variables_[i]; }

 private:
  std::array<std::shared_ptr<Variable>, kMaxOptimizerVariables> variables_;
  std::array<std::unique_lock<std::mutex>, kMaxOptimizerVariables> locks_;
};

// One call's work, on any stretch of elements.
struct Update {
  void Run(int64_t variable_offset, int64_t gradient_offset, int64_t size) const {
    const size_t element_size = ElementSize(dtype);
    std::array<void*, kMaxOptimizerVariables> starts = {};
    for (int i = 0; i < num_variables; ++i)
      starts[i] = variables[i] + variable_offset * element_size;
    const void* start = gradient + gradient_offset * element_size;
    if (dtype == DType::kHalf) return RunWidened<Half, float>(starts.data(), start, size);
    if (dtype == DType::kBFloat16) return RunWidened<BFloat16, float>(starts.data(), start, size);
    if (dtype == DType::kComplex64) {
      return RunWidened<Complex64, Complex128>(starts.data(), start, size);
    }
    loop(settings, starts.data(), start, size);
  }

  template <typename Narrow, typename Wide>
  [[gnu::noinline]] void RunWidened(void* const* starts, const void* gradient_start,
                                    int64_t size) const {
    constexpr int64_t kBlock = 128;
    Wide blocks[kMaxOptimizerVariables + 1][kBlock];
    void* const wide[] = {blocks[1], blocks[2], blocks[3], blocks[4]};
    for (int64_t begin = 0; begin < size; begin += kBlock) {
      const int64_t count = std::min(kBlock, size - begin);
      for (int i = 0; i <= num_variables; ++i) {
        const void* from = i == 0 ? gradient_start : starts[i - 1];
        std::copy_n(static_cast<const Narrow*>(from) + begin, count, blocks[i]);
      }
      loop(settings, wide, blocks[0], count);
      for (int i = 0; i < num_variables; ++i) {
        std::transform(blocks[i + 1], blocks[i + 1] + count,
                       static_cast<Narrow*>(starts[i]) + begin, [](Wide x) { return Narrow(x); });
      }
    }
  }

  OptimizerLoop loop;
  DType dtype;
  int num_variables;
  Hyperparameters settings;
  const std::byte* gradient;
  std::array<std::byte*, kMaxOptimizerVariables> variables;
};

class OptimizerKernel final : public Kernel {
 public:
  OptimizerKernel(const NodeInfo& node, const OptimizerLoops& loops)
      : dtype_(node.attr<DType>("T")), validate_(loops.validate), loop_(loops.for_float) {
    if (dtype_ == DType::kDouble) loop_ = loops.for_double;
    if (dtype_ == DType::kComplex64 || dtype_ == DType::kComplex128) loop_ = loops.for_complex;
    const Signature& signature = node.op->signature;
    for (int i = 0; i < std::ssize(signature.inputs); ++i) {
      const ArgDef& arg = signature.inputs[i];
      if (arg.is_ref || arg.dtype == DType::kResource) {
        ++num_variables_;
      } else if (arg.name == "grad" || arg.name == "delta") {
        gradient_input_ = i;
      } else if (arg.name == "indices") {
        sparse_ = true;
      } else {
        scalar_inputs_.push_back(i);
      }
    }
    const std::string& last_attr = signature.attrs.back().name;
    flag_ = last_attr != "use_locking" && node.attr<bool>(last_attr);
  }

  void Compute(Call& c) override {
    const VariableSet variables(c, num_variables_);
    Update update = {.loop = loop_, .dtype = dtype_, .num_variables = num_variables_};
    for (int i = 0; i < num_variables_; ++i) {
      update.variables[i] = WritableValueOf(c, i, variables[i], dtype_).mutable_raw<std::byte>();
    }
    const Shape& shape = variables[0].value.shape();
    for (int i = 1; i < num_variables_; ++i) RequireShape(c, i, variables[i].value.shape(), shape);
    update.settings = ReadSettings(c);

    Tensor gradient = c.TakeInput(gradient_input_);
    for (int i = 0; i < num_variables_; ++i) {
      const Buffer* buffer = gradient.buffer();
      if (buffer != nullptr && buffer == variables[i].value.buffer())
        gradient = gradient.DeepCopy();
    }
    update.gradient = gradient.raw<std::byte>();
    const int64_t element_cost = num_variables_;
    if (sparse_) {
      const Tensor& indices = c.input(gradient_input_ + 1);
      indices.RequireRank(1, "indices");
      const Slices rows = LocateRows(shape, indices, gradient.RequireMinRank(1, "grad"));
      ForEachSlice(c, rows, element_cost, [&](int64_t i, int64_t row) {
        update.Run(row * rows.size, i * rows.size, rows.size);
      });
    } else {
      RequireShape(c, gradient_input_, gradient.shape(), shape);
      c.ParallelFor(shape.num_elements(), element_cost,
                    [&](int64_t begin, int64_t end) { update.Run(begin, begin, end - begin); });
    }
    ForwardRef(c);
  }

 private:
  static void RequireShape(const Call& c, int i, const Shape& shape, const Shape& var_shape) {
    Require(shape == var_shape, "var has shape ", var_shape, " but ",
            c.node().op->signature.inputs[i].name, " has shape ", shape);
  }

  Hyperparameters ReadSettings(const Call& c) const {
    Hyperparameters settings = {.flag = flag_, .sparse = sparse_};
    auto scalar = settings.scalars.begin();
    for (const int i : scalar_inputs_) {
      Dispatch<Floats, Float16s, Complexes, int64_t>(c.input(i).dtype(), [&]<typename T>() {
        *scalar++ = Complex128(static_cast<Widened<T>>(c.Scalar<T>(i)));
      });
    }
    if (validate_ != nullptr) validate_(settings);
    return settings;
  }

  const DType dtype_;
  void (*const validate_)(const Hyperparameters&);
  OptimizerLoop loop_;
  int num_variables_ = 0;
  int gradient_input_ = 0;  // The indices, if any, come next.
  std::vector<int> scalar_inputs_;
  bool sparse_ = false;
  bool flag_ = false;
};

std::string SignatureOf(const OptimizerSpec& spec, bool sparse, bool resource) {
  std::string text =
      absl::StrCat(resource ? "Resource" : "", sparse ? "Sparse" : "", "Apply", spec.name);
  const char* separator = "(";
  for (const std::string_view name : absl::StrSplit(spec.variables, ' ')) {
    absl::StrAppend(&text, std::exchange(separator, ", "), name,
                    resource ? ": resource" : ": ref T");
  }
  for (const std::string_view name : absl::StrSplit(spec.inputs, ' ')) {
    if (sparse && (name == "grad" || name == "delta")) {
      text += ", grad: T, indices: Tindices";
    } else {
      absl::StrAppend(&text, ", ", name, name == "global_step" ? ": int64" : ": T");
    }
  }
  absl::StrAppend(&text, resource ? ") -> ()" : ") -> (out: ref T)", "; T: {number}",
                  sparse ? "; Tindices: {index}" : "", "; use_locking: bool = false",
                  spec.flag.empty() ? "" : "; ", spec.flag);
  return text;
}

}  // namespace

std::unique_ptr<Kernel> MakeOptimizerKernel(const NodeInfo& node, const OptimizerLoops& loops) {
  return std::make_unique<OptimizerKernel>(node, loops);
}

void DefineOptimizer(OpTable& ops, const OptimizerSpec& spec, KernelFactory factory) {
  const auto is = [&](OptimizerSpec::Trait trait) { return (spec.traits & trait) != 0; };
  for (const bool sparse : {false, true}) {
    for (const bool resource : {false, true}) {
      if ((sparse && !is(OptimizerSpec::kSparse)) ||
          (!resource && is(OptimizerSpec::kResourceOnly)))
        continue;
      OpBuilder op = ops.Define(SignatureOf(spec, sparse, resource));
      op.CpuFactory<Floats, Float16s>(factory);
      if (is(OptimizerSpec::kComplex)) op.CpuFactory<Complexes>(factory);
      if (resource) op.Stateful();
    }
  }
}

}  // namespace headrace
