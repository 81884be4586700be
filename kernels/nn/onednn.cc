#include "kernels/nn/onednn.h"

#include <xmmintrin.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string_view>
#include <vector>

#include "oneapi/dnnl/dnnl.hpp"
#include "oneapi/dnnl/dnnl_threadpool.hpp"

namespace headrace::nn {
namespace {

using Desc = dnnl::memory::desc;
using Dims = dnnl::memory::dims;
using Tag = dnnl::memory::format_tag;
using Pass = Convolution::Pass;
using Key = absl::InlinedVector<int64_t, 32>;

constexpr auto kFloat = dnnl::memory::data_type::f32;
constexpr size_t kMaxPlans = 16;
constexpr size_t kMaxPackings = 2;
// oneDNN's generated code keeps byte offsets in 32 bits.
constexpr int64_t kMaxElements = int64_t{1} << 29;

const dnnl::engine& Engine() {
  static const auto* const engine = new dnnl::engine(dnnl::engine::kind::cpu, 0);
  return *engine;
}

// Runs primitives on the pool, for one call of one kernel.
class Runner final : public dnnl::threadpool_interop::threadpool_iface {
 public:
  struct Argument {
    int role;
    const Desc& desc;
    const void* data;  // Null if it is absent.
  };

  explicit Runner(const Call& call)
      : pool_(call.context().device->pool()),
        stream_(dnnl::threadpool_interop::make_stream(Engine(), this)) {
    dnnl_threadpool_interop_set_max_concurrency(pool_.num_threads());  // A setting of this thread.
  }

  void Execute(const dnnl::primitive& primitive, const Desc& scratchpad,
               std::initializer_list<Argument> arguments) {
    absl::InlinedVector<dnnl::memory, 8> memories;
    absl::InlinedVector<dnnl_exec_arg_t, 8> list;
    const auto add = [&](const Argument& argument) {
      if (argument.data == nullptr) return;
      memories.emplace_back(argument.desc, Engine(), const_cast<void*>(argument.data));
      list.push_back({argument.role, memories.back().get()});
    };
    std::ranges::for_each(arguments, add);
    const Tensor scratch = scratchpad.get_size() > 0 ? Allocate(scratchpad) : Tensor();
    if (scratch.valid()) add({DNNL_ARG_SCRATCHPAD, scratchpad, scratch.data()});
    Watch([&] {
      dnnl::error::wrap_c_api(
          dnnl_primitive_execute(primitive.get(), stream_.get(), list.size(), list.data()),
          "oneDNN could not run a primitive");
    });
  }

  static Tensor Allocate(const Desc& desc) {
    return {DType::kUInt8, {static_cast<int64_t>(desc.get_size())}, HostAllocator()};
  }

  // Whether any thread raised the processor's invalid-operation flag, as taking the minimum or
  // maximum of a NaN does.
  bool saw_invalid() const { return saw_invalid_; }

  int get_num_threads() const override { return pool_.num_threads(); }
  bool get_in_parallel() const override { return ThreadPool::InParallelLoop(); }
  uint64_t get_flags() const override { return 0; }
  void wait() override {}
  void parallel_for(int count, const std::function<void(int, int)>& body) override {
    pool_.ParallelTasks(count, [&](int64_t i) { Watch([&] { body(i, count); }); });
  }

 private:
  void Watch(absl::FunctionRef<void()> body) {
    const unsigned before = _MM_GET_EXCEPTION_STATE();
    _MM_SET_EXCEPTION_STATE(before & ~_MM_EXCEPT_INVALID);
    body();
    if ((_MM_GET_EXCEPTION_STATE() & _MM_EXCEPT_INVALID) != 0) saw_invalid_ = true;
    _MM_SET_EXCEPTION_STATE(before);
  }

  ThreadPool& pool_;
  dnnl::stream stream_;
  std::atomic<bool> saw_invalid_ = false;
};

// Generated code for one case. "Weights" are the second operand or the filter, or its gradient.
struct Plan {
  dnnl::primitive primitive;
  Desc source, destination, bias, scratchpad;
  Desc weights, packed_weights;
  // Between the two layouts of the weights. Empty if they are the same.
  dnnl::primitive reorder;
  Desc reorder_scratchpad;
};
using PlanPtr = std::shared_ptr<const Plan>;

dnnl::primitive_attr MakeAttributes(const Epilogue& epilogue, const Desc& destination) {
  dnnl::post_ops steps;
  if (epilogue.residual != nullptr) steps.append_binary(dnnl::algorithm::binary_add, destination);
  if (epilogue.activation == Activation::kRelu6) {
    steps.append_eltwise(dnnl::algorithm::eltwise_clip_v2, 0, 6);
  } else if (epilogue.activation != Activation::kNone) {
    const bool leaky = epilogue.activation == Activation::kLeakyRelu;
    steps.append_eltwise(dnnl::algorithm::eltwise_relu, leaky ? epilogue.alpha : 0, 0);
  }
  dnnl::primitive_attr attributes;
  attributes.set_post_ops(steps);
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  return attributes;
}

// Generates the code, unless it would be a reference implementation, which is slower than ours.
PlanPtr Generate(Plan plan, const dnnl::primitive_desc& choice, bool writes_weights) {
  if (!choice || std::string_view(choice.impl_info_str()).starts_with("ref")) return nullptr;
  plan.primitive = dnnl::primitive(choice);
  plan.scratchpad = choice.scratchpad_desc();
  plan.packed_weights = writes_weights ? choice.diff_weights_desc(0) : choice.weights_desc(0);
  if (plan.packed_weights != plan.weights) {
    const dnnl::reorder::primitive_desc reorder(
        Engine(), writes_weights ? plan.packed_weights : plan.weights, Engine(),
        writes_weights ? plan.weights : plan.packed_weights, MakeAttributes({}, {}));
    plan.reorder = dnnl::reorder(reorder);
    plan.reorder_scratchpad = reorder.scratchpad_desc();
  }
  return std::make_shared<const Plan>(std::move(plan));
}

// Empty unless the matrix is stored by rows or by columns.
Desc DescribeMatrix(int64_t rows, int64_t row_stride, int64_t columns, int64_t column_stride) {
  if (columns == 1) column_stride = 1;
  if (rows == 1) row_stride = column_stride == 1 ? columns : 1;
  const bool by_rows = column_stride == 1 && row_stride >= columns;
  const bool by_columns = row_stride == 1 && column_stride >= rows;
  if (!by_rows && !by_columns) return {};
  return {{rows, columns}, kFloat, Dims{row_stride, column_stride}};
}

PlanPtr PlanProduct(const Product& product, bool pack, const Epilogue& epilogue) {
  const auto &rows = product.rows, &columns = product.columns, &depth = product.depth;
  Plan plan;
  plan.source = DescribeMatrix(rows.size, rows.a, depth.size, depth.a);
  plan.weights = DescribeMatrix(depth.size, depth.b, columns.size, columns.b);
  plan.destination = DescribeMatrix(rows.size, rows.c, columns.size, 1);
  if (plan.source.is_zero() || plan.weights.is_zero()) return nullptr;
  if (epilogue.bias != nullptr) plan.bias = Desc({1, columns.size}, kFloat, Tag::ab);
  const dnnl::matmul::primitive_desc choice(
      Engine(), plan.source, pack ? Desc(plan.weights.get_dims(), kFloat, Tag::any) : plan.weights,
      plan.bias, plan.destination, MakeAttributes(epilogue, plan.destination), true);
  return Generate(std::move(plan), choice, false);
}

// One value for each spatial axis, after `dims`.
Dims PerAxis(const Window& window, int64_t Window::Axis::* field, Dims dims = {}) {
  for (const Window::Axis& axis : window.real_axes()) dims.push_back(axis.*field);
  return dims;
}

Desc DescribeFilter(const Convolution& convolution) {
  const int64_t inputs = convolution.group_inputs(), outputs = convolution.group_outputs();
  Dims dims = PerAxis(convolution.window, &Window::Axis::size, {outputs, inputs});
  Dims strides(dims.size(), 1);
  strides[1] = convolution.output_channels;
  int64_t stride = inputs * convolution.output_channels;
  for (size_t i = dims.size() - 1; i >= 2; stride *= dims[i--]) strides[i] = stride;
  if (convolution.groups > 1) {
    dims.insert(dims.begin(), convolution.groups);
    strides.insert(strides.begin(), outputs);
  }
  return {dims, kFloat, strides};
}

PlanPtr PlanConvolution(const Convolution& convolution, const Epilogue& epilogue) {
  using Axis = Window::Axis;
  const Window& window = convolution.window;
  const Tag tag = std::array{Tag::nwc, Tag::nhwc, Tag::ndhwc}[window.rank - 1];
  const int64_t outputs = convolution.output_channels;
  Plan plan;
  plan.source = Desc(PerAxis(window, &Axis::input, {window.batch, window.channels}), kFloat, tag);
  plan.destination = Desc(PerAxis(window, &Axis::output, {window.batch, outputs}), kFloat, tag);
  plan.weights = DescribeFilter(convolution);
  if (epilogue.bias != nullptr) plan.bias = Desc({outputs}, kFloat, Tag::a);

  const Desc any(plan.weights.get_dims(), kFloat, Tag::any);
  const Dims strides = PerAxis(window, &Axis::stride);
  const Dims before = PerAxis(window, &Axis::before), after = PerAxis(window, &Axis::after);
  Dims gaps = PerAxis(window, &Axis::dilation);
  for (int64_t& gap : gaps) --gap;
  const dnnl::primitive_attr attributes = MakeAttributes(epilogue, plan.destination);
  constexpr auto kDirect = dnnl::algorithm::convolution_direct;
  const dnnl::convolution_forward::primitive_desc forward(
      Engine(),
      convolution.pass == Pass::kOutput ? dnnl::prop_kind::forward_inference
                                        : dnnl::prop_kind::forward_training,
      kDirect, plan.source, any, plan.bias, plan.destination, strides, gaps, before, after,
      attributes, true);
  if (!forward || convolution.pass == Pass::kOutput) return Generate(plan, forward, false);
  if (convolution.pass == Pass::kInputGradient) {
    const dnnl::convolution_backward_data::primitive_desc choice(
        Engine(), kDirect, plan.source, any, plan.destination, strides, gaps, before, after,
        forward, attributes, true);
    return Generate(plan, choice, false);
  }
  const dnnl::convolution_backward_weights::primitive_desc choice(
      Engine(), kDirect, plan.source, any, plan.destination, strides, gaps, before, after, forward,
      attributes, true);
  return Generate(plan, choice, true);
}

// Whether the case is one of those that models have, and that oneDNN is therefore tested on.
bool IsOrdinary(const Window::Axis& axis) {
  return std::max(axis.before, axis.after) < axis.extent() &&
         std::max({axis.before, axis.after, axis.stride, axis.dilation}) <= axis.input;
}

bool AreSmall(const Tensor& x, const Tensor& y, const Tensor& z) {
  return std::max({x.num_elements(), y.num_elements(), z.num_elements()}) < kMaxElements;
}

void Reorder(Runner& runner, const Plan& plan, const Desc& from_desc, const void* from,
             const Desc& to_desc, void* to) {
  runner.Execute(plan.reorder, plan.reorder_scratchpad,
                 {{DNNL_ARG_FROM, from_desc, from}, {DNNL_ARG_TO, to_desc, to}});
}

void RunForward(Runner& runner, const Plan& plan, const float* source, const void* weights,
                float* destination, const Epilogue& epilogue) {
  runner.Execute(
      plan.primitive, plan.scratchpad,
      {{DNNL_ARG_SRC, plan.source, source},
       {DNNL_ARG_WEIGHTS, plan.packed_weights, weights},
       {DNNL_ARG_BIAS, plan.bias, epilogue.bias},
       {DNNL_ARG_ATTR_MULTIPLE_POST_OP(0) | DNNL_ARG_SRC_1, plan.destination, epilogue.residual},
       {DNNL_ARG_DST, plan.destination, destination}});
}

// oneDNN's activations turn NaN into zero. So if one may have met a NaN, which costs nothing to
// find out, the work is done again without it.
bool RunKeepingNan(const Call& call, Tensor& result, const Epilogue& epilogue,
                   absl::FunctionRef<bool(Runner&, const Epilogue&)> attempt) {
  Runner runner(call);
  if (!attempt(runner, epilogue)) return false;
  if (epilogue.activation == Activation::kNone || !runner.saw_invalid()) return true;
  if (!attempt(runner, {epilogue.bias, epilogue.residual})) return false;
  const Epilogue activation = {.activation = epilogue.activation, .alpha = epilogue.alpha};
  activation.Apply(call, result);
  return true;
}

}  // namespace

class OneDnn::Cache {
 public:
  // The plan for the case that `key` and the epilogue describe. Null if there is none.
  PlanPtr Find(Key key, const Epilogue& epilogue, absl::FunctionRef<PlanPtr()> create) {
    key.insert(key.end(), {epilogue.bias != nullptr, epilogue.residual != nullptr,
                           static_cast<int64_t>(epilogue.activation)});
    {
      const std::scoped_lock lock(mutex_);
      for (const auto& [known, plan] : plans_) {
        if (known == key) return plan;
      }
    }
    PlanPtr plan = create();
    const std::scoped_lock lock(mutex_);
    if (plans_.size() == kMaxPlans) plans_.erase(plans_.begin());
    plans_.emplace_back(std::move(key), plan);
    return plan;
  }

  // The weights in the plan's layout.
  Tensor Pack(Runner& runner, const PlanPtr& plan, const Tensor& weights) {
    if (!plan->reorder) return weights;
    if (weights.frozen()) {
      const std::scoped_lock lock(mutex_);
      for (const Packing& known : packings_) {
        if (known.source.data() == weights.data() && known.plan->weights == plan->weights &&
            known.plan->packed_weights == plan->packed_weights) {
          return known.packed;
        }
      }
    }
    Tensor packed = Runner::Allocate(plan->packed_weights);
    Reorder(runner, *plan, plan->weights, weights.data(), plan->packed_weights,
            packed.mutable_data());
    if (weights.frozen()) {
      const std::scoped_lock lock(mutex_);
      if (packings_.size() == kMaxPackings) packings_.erase(packings_.begin());
      packings_.push_back({weights, plan, packed});
    }
    return packed;
  }

 private:
  struct Packing {
    Tensor source;  // Keeps its address from being reused.
    PlanPtr plan;
    Tensor packed;
  };

  std::mutex mutex_;
  // Oldest first.
  std::vector<std::pair<Key, PlanPtr>> plans_;
  std::vector<Packing> packings_;
};

OneDnn::OneDnn() : cache_(std::make_unique<Cache>()) {}
OneDnn::~OneDnn() = default;

bool OneDnn::Multiply(const Call& call, const Product& product, const Tensor& a, const Tensor& b,
                      Tensor& c, const Epilogue& epilogue) {
  if (!AreSmall(a, b, c)) return false;
  const auto &rows = product.rows, &columns = product.columns, &depth = product.depth;
  const bool pack = b.frozen() && b.num_elements() == depth.size * columns.size;
  const Key key = {rows.size, rows.a,    rows.c,       depth.size, depth.a,
                   depth.b,   columns.b, columns.size, pack};
  return RunKeepingNan(call, c, epilogue, [&](Runner& runner, const Epilogue& steps) {
    const PlanPtr plan =
        cache_->Find(key, steps, [&] { return PlanProduct(product, pack, steps); });
    if (plan == nullptr || (plan->reorder && !pack)) return false;
    const Tensor weights = cache_->Pack(runner, plan, b);
    for (int64_t i = 0; i < product.batch_size(); ++i) {
      call.context().cancellation->ThrowIfCancelled();
      const Product::Axis at = product.Offsets(i);
      RunForward(runner, *plan, a.raw<float>() + at.a, weights.raw<float>() + at.b,
                 c.mutable_raw<float>() + at.c, steps.From(at.c, 0));
    }
    return true;
  });
}

bool OneDnn::Convolve(const Call& call, const Convolution& convolution, const Tensor& first,
                      const Tensor& second, Tensor& result, const Epilogue& epilogue) {
  const Window& window = convolution.window;
  if (!AreSmall(first, second, result) || !std::ranges::all_of(window.axes, IsOrdinary)) {
    return false;
  }
  // The node's attrs settle the rest.
  Key key = {window.batch, window.channels, convolution.groups, convolution.output_channels};
  for (const Window::Axis& axis : window.axes) key.insert(key.end(), {axis.input, axis.size});
  return RunKeepingNan(call, result, epilogue, [&](Runner& runner, const Epilogue& steps) {
    const PlanPtr plan =
        cache_->Find(key, steps, [&] { return PlanConvolution(convolution, steps); });
    if (plan == nullptr) return false;
    if (convolution.pass == Pass::kOutput) {
      RunForward(runner, *plan, first.raw<float>(), cache_->Pack(runner, plan, second).data(),
                 result.mutable_raw<float>(), steps);
    } else if (convolution.pass == Pass::kInputGradient) {
      const Tensor weights = cache_->Pack(runner, plan, first);
      runner.Execute(plan->primitive, plan->scratchpad,
                     {{DNNL_ARG_WEIGHTS, plan->packed_weights, weights.data()},
                      {DNNL_ARG_DIFF_DST, plan->destination, second.data()},
                      {DNNL_ARG_DIFF_SRC, plan->source, result.data()}});
    } else {
      const Tensor packed = plan->reorder ? Runner::Allocate(plan->packed_weights) : Tensor();
      runner.Execute(plan->primitive, plan->scratchpad,
                     {{DNNL_ARG_SRC, plan->source, first.data()},
                      {DNNL_ARG_DIFF_DST, plan->destination, second.data()},
                      {DNNL_ARG_DIFF_WEIGHTS, plan->packed_weights,
                       (plan->reorder ? packed : result).data()}});
      if (plan->reorder) {
        Reorder(runner, *plan, plan->packed_weights, packed.data(), plan->weights,
                result.mutable_data());
      }
    }
    return true;
  });
}

}  // namespace headrace::nn
