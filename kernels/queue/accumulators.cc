// Conditional accumulators, in which synchronous training gathers the gradients of its replicas.
#include "kernels/math/accumulate.h"
#include "kernels/queue/monitor.h"
#include "kernels/queue/op_groups.h"
#include "kernels/queue/resource_kernel.h"
#include "kernels/queue/spellings.h"

namespace headrace {
namespace {

// Sees `sums` as one row for each count, and divides the row by it.
void DivideRows(Tensor& sums, std::span<const int64_t> counts) {
  Dispatch<Floats, Float16s>(sums.dtype(), [&]<typename T>() {
    T* element = sums.mutable_raw<T>();
    for (const int64_t count : counts) {
      const auto divisor = static_cast<Widened<T>>(count);
      for (int64_t i = sums.num_elements() / std::ssize(counts); i > 0; --i, ++element) {
        *element = T(*element / divisor);
      }
    }
  });
}

// Adds up gradients, dropping those that were computed for an earlier step than its own. Taking the
// result starts the next step.
class Accumulator : public Resource, public Monitor {
 public:
  static constexpr std::string_view kTypeName = "accumulator";

  explicit Accumulator(const NodeInfo& node)
      : dtype_(node.attr<DType>("dtype")),
        shape_(node.attr<PartialShape>("shape")),
        mean_(node.attr<std::string>("reduction_type") == "MEAN") {}

  int64_t count() {
    const std::scoped_lock lock(mutex_);
    return count_;
  }

  void set_step(int64_t step) {
    Update([&] { step_ = step; });
  }

  // Input 1 is the gradient's step, and the gradient follows.
  void Apply(Call& c) {
    RequireDType(c.attr<DType>("dtype"));
    const int64_t step = c.Scalar<int64_t>(1);
    Update([&] {
      if (step < step_) return;
      Add(c);
      ++count_;
    });
  }

  // Waits for as many gradients as input 1 asks for.
  void Take(Call& c, Done done) {
    RequireDType(c.attr<DType>("dtype"));
    const int64_t required = c.Scalar<int32_t>(1);
    Require(required > 0, "num_required must be positive but is ", required);
    const auto attempt = [this, required](Values& results) {
      if (count_ < required) return Progress::kNone;
      results = Extract();
      count_ = 0;
      ++step_;
      return Progress::kDone;
    };
    Submit(kConsumers, c.context().cancellation,
           {.attempt = attempt, .done = OutputValuesThen(c, std::move(done))});
  }

 protected:
  const DType dtype_;
  const PartialShape shape_;
  const bool mean_;
  int64_t count_ = 0;

 private:
  void RequireDType(DType dtype) const {
    Require(dtype == dtype_, "The accumulator holds ", dtype_, " but is used for ", dtype);
  }

  // These run under the lock. Add changes nothing if it throws.
  virtual void Add(Call& c) = 0;
  virtual Values Extract() = 0;

  int64_t step_ = 0;
};

class DenseAccumulator final : public Accumulator {
 public:
  static constexpr std::string_view kTypeName = "dense accumulator";
  using Accumulator::Accumulator;

 private:
  void Add(Call& c) override {
    Tensor gradient = c.TakeInput(2);
    const PartialShape expected = count_ > 0 ? sum_.shape() : shape_;
    Require(expected.IsCompatibleWith(gradient.shape()), "Shape mismatch: expected a gradient of ",
            expected, " but got one of ", gradient.shape());
    if (count_ > 0) return AddInto(c, sum_, gradient);
    sum_ = gradient.exclusive() ? std::move(gradient) : gradient.DeepCopy();
  }

  Values Extract() override {
    if (mean_) DivideRows(sum_, {&count_, 1});
    return {std::move(sum_)};
  }

  Tensor sum_;
};

// Holds some rows of the gradient. A row's mean is over the gradients that had that row.
class SparseAccumulator final : public Accumulator {
 public:
  static constexpr std::string_view kTypeName = "sparse accumulator";
  using Accumulator::Accumulator;

 private:
  void RequireShape(std::span<const int64_t> dims, int first_axis) const {
    Require(shape_.rank() <= std::ssize(dims), "Shape mismatch: expected a gradient of rank ",
            shape_.rank(), " but got one of rank ", dims.size());
    for (int axis = first_axis; axis < shape_.rank(); ++axis) {
      const int64_t size = shape_.dims()[axis];
      Require(size == -1 || size == dims[axis], "Shape mismatch: expected dimension ", axis,
              " of the gradient to be ", size, " but it is ", dims[axis]);
    }
  }

  void Validate(const Call& c) const {
    const int64_t count = c.input(2).RequireRank(1, "gradient_indices").dim(0);
    const Shape& shape = c.input(3).RequireMinRank(1, "gradient_values");
    Require(shape.dim(0) == count, "There are ", count, " indices for ", shape.dim(0), " rows");
    if (c.attr<bool>("has_known_shape")) RequireShape(c.input<int64_t>(4), 0);
    RequireShape(shape.dims(), 1);
    Require(count_ == 0 || shape.Sub(1) == rows_.shape().Sub(1),
            "Shape mismatch: the accumulated values have shape ", rows_.shape(),
            " but the new ones have shape ", shape);
    if (shape_.rank() < 1 || shape_.dims()[0] == -1) return;
    for (const int64_t index : c.input<int64_t>(2)) {
      Require(index < shape_.dims()[0], "The index ", index, " is out of range for the shape ",
              shape_);
    }
  }

  // Merges two runs of ascending indices. Unsorted ones are not lost, but may stay apart.
  void Add(Call& c) override {
    Validate(c);
    const std::span<const int64_t> added = c.input<int64_t>(2);
    const Tensor& gradient = c.input(3);
    const int64_t size = gradient.shape().Product(1, gradient.rank());
    Shape shape = gradient.shape();
    shape.set_dim(0, std::ssize(indices_) + std::ssize(added));
    Tensor rows(dtype_, std::move(shape), HostAllocator());  // So that views of it alias.
    std::vector<int64_t> indices, counts;
    for (size_t i = 0, j = 0; i < indices_.size() || j < added.size();) {
      const bool has_old = i < indices_.size() && (j == added.size() || indices_[i] <= added[j]);
      const bool has_new = j < added.size() && (i == indices_.size() || added[j] <= indices_[i]);
      const int64_t row = std::ssize(indices);
      CopyElements(has_old ? rows_ : gradient, (has_old ? i : j) * size, rows, row * size, size);
      if (has_old && has_new) {
        Tensor sum = rows.Row(row);
        AddInto(sum, gradient.Row(j));
      }
      indices.push_back(has_old ? indices_[i] : added[j]);
      counts.push_back((has_old ? counts_[i] : 0) + has_new);
      i += has_old;
      j += has_new;
    }
    rows_ = rows.Slice(0, std::ssize(indices));
    indices_ = std::move(indices);
    counts_ = std::move(counts);
  }

  Values Extract() override {
    if (mean_) DivideRows(rows_, counts_);
    std::vector<int64_t> dims = rows_.shape().ToVector();
    dims[0] = shape_.rank() > 0 ? shape_.dims()[0] : -1;
    return {Tensor::Vector(std::exchange(indices_, {})), std::move(rows_), Tensor::Vector(dims)};
  }

  // One entry for each row.
  std::vector<int64_t> indices_;
  std::vector<int64_t> counts_;
  Tensor rows_;
};

template <typename T>
class AccumulatorKernel final : public ResourceKernel<T> {
 public:
  using ResourceKernel<T>::ResourceKernel;

 private:
  std::shared_ptr<T> Create(Call& c, const ResourceHandle& /*handle*/) override {
    return std::make_shared<T>(c.node());
  }
};

template <typename T>
void DefineCreator(OpTable& ops, std::string_view start) {
  ops.Define(absl::StrCat(start,
                          "; dtype: {number}; shape: shape; container: string = '';"
                          "shared_name: string = ''; reduction_type: {'MEAN', 'SUM'} = 'MEAN'"))
      .Stateful()
      .Trivial()
      .template CpuFactory<Floats, Float16s>(
          [](const NodeInfo& node) -> std::unique_ptr<Kernel> {
            return std::make_unique<AccumulatorKernel<T>>(node);
          },
          "dtype");
}

template <typename T>
void Apply(Call& c) {
  LookUpResource<T>(c, 0)->Apply(c);
}

template <typename T>
void Take(Call& c, Done done) {
  LookUpResource<T>(c, 0)->Take(c, std::move(done));
}

}  // namespace

void DefineAccumulatorOps(OpTable& ops) {
  DefineCreator<DenseAccumulator>(ops, "ConditionalAccumulator() -> (handle: ref string)");
  DefineCreator<DenseAccumulator>(ops, "ResourceConditionalAccumulator() -> (handle: resource)");
  DefineCreator<SparseAccumulator>(ops, "SparseConditionalAccumulator() -> (handle: ref string)");

  const auto define = [&](std::string_view name, std::string_view rest,
                          absl::FunctionRef<void(OpBuilder)> finish) {
    DefineBothSpellings(ops, name, absl::StrCat("Resource", name), rest, finish);
  };
  define("AccumulatorNumAccumulated", ") -> (num_accumulated: int32)", [](OpBuilder op) {
    op.Shape(kScalars).Cpu(
        [](Call& c) { c.output<int32_t>(0)[0] = LookUpResource<Accumulator>(c, 0)->count(); });
  });
  define("AccumulatorSetGlobalStep", ", new_global_step: int64) -> ()", [](OpBuilder op) {
    op.Cpu([](Call& c) { LookUpResource<Accumulator>(c, 0)->set_step(c.Scalar<int64_t>(1)); });
  });
  define("AccumulatorApplyGradient", ", local_step: int64, gradient: dtype) -> (); dtype: {number}",
         [](OpBuilder op) { op.Cpu(Apply<DenseAccumulator>); });
  define("AccumulatorTakeGradient", ", num_required: int32) -> (average: dtype); dtype: {number}",
         Waiting<Take<DenseAccumulator>>);

  ops.Define(
         "SparseAccumulatorApplyGradient(handle: ref string, local_step: int64,"
         "gradient_indices: int64, gradient_values: dtype, gradient_shape: int64) -> ();"
         "dtype: {number}; has_known_shape: bool")
      .Cpu(Apply<SparseAccumulator>);
  Waiting<Take<SparseAccumulator>>(
      ops.Define("SparseAccumulatorTakeGradient(handle: ref string, num_required: int32) ->"
                 "(indices: int64, values: dtype, shape: int64); dtype: {number}"));
}

}  // namespace headrace
