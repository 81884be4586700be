#include "server/exec/function_cache.h"

#include <condition_variable>
#include <ranges>

#include "absl/container/flat_hash_set.h"
#include "server/exec/cancellation_watch.h"
#include "server/exec/executor.h"
#include "server/exec/machine.h"
#include "server/graph/function_graph.h"
#include "server/graph/optimize.h"

namespace headrace {
namespace {

// Calls nest on the heap, but waiting calls also nest on a stack, so they count for more.
constexpr int kMaxCallDepth = 20'000;
constexpr int kDepthOfWaitingCall = 200;

// A function that is a single block without branches, run on the caller's thread with no executor.
// Datasets call such functions for every element (`./dev bench input_pipeline`). Thread-safe.
class StraightFunction {
 public:
  // Null if the graph is not that simple.
  static std::unique_ptr<StraightFunction> Create(const BoundGraph& bound) {
    Block block;
    std::vector<Crossing> returned(bound.num_results);
    for (const int index : TopologicalOrder(bound.graph)) {
      const Node& node = bound.graph[index];
      const Operation& operation = bound.operations[index];
      const bool computes =
          operation.opcode == Opcode::kKernel &&
          (operation.cost == Cost::kByInputSize || operation.cost == Cost::kTrivial);
      if (std::ranges::any_of(node.info->outputs, &EdgeType::is_ref)) return nullptr;
      if (operation.opcode == Opcode::kRetval) {
        returned[operation.operand] = {node.inputs[0].node, node.inputs[0].output};
      } else if (computes || operation.opcode == Opcode::kConst ||
                 operation.opcode == Opcode::kForward || operation.opcode == Opcode::kNoOp) {
        block.push_back(index);
      } else if (operation.opcode != Opcode::kArg) {
        return nullptr;
      }
    }
    return std::unique_ptr<StraightFunction>(new StraightFunction(bound, block, returned));
  }

  // Once a node has had large inputs, the executor does better, since it overlaps such nodes.
  bool is_cheap() const { return !met_costly_.load(std::memory_order_relaxed); }

  std::vector<Tensor> Run(const Context& context, std::vector<Tensor> args) {
    std::unique_ptr<Machine> machine(spare_.exchange(nullptr));
    if (machine == nullptr) machine = std::make_unique<Machine>(listing_);
    absl::InlinedVector<Tensor, 4> values;
    for (const Source source : arguments_) values.push_back(Take(source, args[source.index]));
    machine->Begin(values.data());
    RunToEnd(*machine, context);
    values.resize(listing_.results.size());
    machine->End(values.data());
    machine.reset(spare_.exchange(machine.release()));

    std::vector<Tensor> results;
    results.reserve(results_.size());
    for (const Source source : results_) {
      results.push_back(Take(source, source.is_arg ? args[source.index] : values[source.index]));
    }
    return results;
  }

  ~StraightFunction() { delete spare_.load(); }

 private:
  // One of the function's arguments, or of the listing's results.
  struct Source {
    bool is_arg;
    int index;
    bool last_use = true;
  };

  StraightFunction(const BoundGraph& bound, const Block& block,
                   const std::vector<Crossing>& returned)
      : bound_(bound),
        computed_(Computed(bound, returned)),
        listing_(bound, std::vector<bool>(bound.size()), block, computed_) {
    for (const Crossing value : listing_.arguments) arguments_.push_back(SourceOf(value));
    for (const Crossing value : returned) results_.push_back(SourceOf(value));
    absl::flat_hash_set<std::pair<bool, int>> used_later;
    for (auto* sources : {&results_, &arguments_}) {
      for (Source& source : *sources | std::views::reverse) {
        source.last_use = used_later.insert({source.is_arg, source.index}).second;
      }
    }
  }

  static std::vector<Crossing> Computed(const BoundGraph& bound, std::vector<Crossing> values) {
    std::erase_if(values,
                  [&](Crossing value) { return bound.graph[value.node].role == Role::kArg; });
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    return values;
  }

  Source SourceOf(Crossing value) const {
    const Operation& operation = bound_.operations[value.node];
    if (operation.opcode == Opcode::kArg) return {true, operation.operand};
    return {false,
            static_cast<int>(std::ranges::lower_bound(computed_, value) - computed_.begin())};
  }

  static Tensor Take(Source source, Tensor& value) {
    return source.last_use ? std::move(value) : Tensor(value);
  }

  void RunToEnd(Machine& machine, const Context& context) {
    const FlushSubnormals flush;
    for (auto stop = Machine::Stop::kSliceOver; stop != Machine::Stop::kEnded;) {
      context.cancellation->ThrowIfCancelled();
      if (stop == Machine::Stop::kCostlyNode) met_costly_ = true;
      try {
        stop = machine.Resume(context, /*run_costly=*/stop == Machine::Stop::kCostlyNode);
      } catch (const std::exception&) {
        context.cancellation->ThrowIfCancelled();
        Throw(BlameNode(CurrentExceptionStatus(), *bound_.graph[machine.current_node()].info));
      }
    }
  }

  const BoundGraph& bound_;
  const std::vector<Crossing> computed_;
  const Listing listing_;
  std::vector<Source> arguments_;
  std::vector<Source> results_;
  std::atomic<Machine*> spare_ = nullptr;
  std::atomic<bool> met_costly_ = false;
};

class CompiledFunction final : public Function {
 public:
  CompiledFunction(std::string name, FunctionGraph function, std::string_view device_type)
      : name_(std::move(name)),
        arg_types_(std::move(function.arg_types)),
        result_types_(std::move(function.result_types)),
        stateful_(function.stateful) {
    KernelCache kernels;
    executor_ = std::make_shared<Executor>(std::move(function.graph), device_type, kernels);
    straight_ = StraightFunction::Create(executor_->bound());
  }

  const std::vector<DType>& arg_types() const override { return arg_types_; }
  const std::vector<DType>& result_types() const override { return result_types_; }
  bool stateful() const override { return stateful_; }

  void Start(const Context& context, std::vector<Tensor> args, Callback done) override {
    Launch(context, std::move(args), std::move(done), Lender::kGuest, 1);
  }

  std::vector<Tensor> Run(const Context& context, std::vector<Tensor> args) override {
    if (straight_ != nullptr && straight_->is_cheap()) {
      ThrowIfError(Check(args, context.call_depth + kDepthOfWaitingCall));
      return straight_->Run(context, std::move(args));
    }
    struct {
      std::mutex mutex;
      std::condition_variable ended;
      std::optional<absl::Status> status;
      std::vector<Tensor> results;
    } call;
    const auto done = [&call](absl::Status status, std::vector<Tensor> results) {
      const std::scoped_lock lock(call.mutex);
      call.status = std::move(status);
      call.results = std::move(results);
      call.ended.notify_one();
    };
    Launch(context, std::move(args), done, Lender::kCaller, kDepthOfWaitingCall);
    std::unique_lock lock(call.mutex);
    call.ended.wait(lock, [&] { return call.status.has_value(); });
    ThrowIfError(*call.status);
    return std::move(call.results);
  }

 private:
  absl::Status Check(const std::vector<Tensor>& args, int depth) const {
    if (!std::ranges::equal(args, arg_types_, {}, &Tensor::dtype)) {
      std::vector<DType> given(args.size());
      std::ranges::transform(args, given.begin(), &Tensor::dtype);
      return absl::InvalidArgumentError(absl::StrCat("The function '", name_, "' takes ",
                                                     AttrValue(arg_types_).ToString(), ", not ",
                                                     AttrValue(given).ToString()));
    }
    if (depth <= kMaxCallDepth) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        absl::StrCat("Calls of '", name_, "' are nested too deeply"));
  }

  void Launch(const Context& context, std::vector<Tensor> args, Callback done, Lender lender,
              int depth) {
    if (const absl::Status status = Check(args, context.call_depth + depth); !status.ok()) {
      return done(status, {});
    }
    RunRequest request{.context = context,
                       .args = std::move(args),
                       .cancel_on_error = executor_->bound().may_wait,
                       .done = std::move(done)};
    request.context.call_depth += depth;
    if (request.cancel_on_error) {
      // A failure has to wake this call's own waiters, and only those.
      request.context.cancellation = std::make_shared<CancellationToken>();
      request.done = [watch = CancellationWatch(context.cancellation, request.context.cancellation),
                      done = std::move(request.done)](absl::Status status,
                                                      std::vector<Tensor> results) mutable {
        done(std::move(status), std::move(results));
      };
    }
    executor_->Start(std::move(request), lender);
  }

  const std::string name_;
  const std::vector<DType> arg_types_;
  const std::vector<DType> result_types_;
  const bool stateful_;
  std::shared_ptr<Executor> executor_;
  std::unique_ptr<StraightFunction> straight_;
};

}  // namespace

void FunctionCache::SetLibrary(std::shared_ptr<const Library> library) {
  const std::scoped_lock lock(mutex_);
  library_ = std::move(library);
}

std::shared_ptr<Function> FunctionCache::Instantiate(const FuncRef& function) {
  const std::string key = function.name + function.attrs.ToString();
  std::unique_lock lock(mutex_);
  if (const auto it = functions_.find(key); it != functions_.end()) return it->second;
  const std::shared_ptr<const Library> library = library_;
  lock.unlock();

  FunctionGraph graph = BuildFunctionGraph(ops_, *library, function);
  if (optimize_) {
    CpuDevice host(device_.pool(), device_.blocking_pool());
    Optimize(graph.graph, ops_,
             {.device = &host, .cancellation = std::make_shared<CancellationToken>()}, {});
  }
  const auto compiled =
      std::make_shared<CompiledFunction>(function.name, std::move(graph), device_.type());
  // An iterator asks for a copy with state of its own, which should end when the iterator does.
  if (function.attrs.Has("_instance")) return compiled;
  lock.lock();
  return functions_.try_emplace(key, compiled).first->second;
}

void FunctionCache::Clear() {
  decltype(functions_) dropped;
  const std::scoped_lock lock(mutex_);
  dropped.swap(functions_);
}

}  // namespace headrace
