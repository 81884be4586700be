#include "server/exec/function_cache.h"

#include <condition_variable>

#include "kernels/eager/eager.h"
#include "kernels/limits/limits.h"
#include "kernels/limits/memory.h"
#include "protos/graph.pb.h"
#include "server/exec/cancellation_watch.h"
#include "server/exec/executor.h"
#include "server/exec/straight_function.h"
#include "server/graph/function_graph.h"
#include "server/graph/optimize.h"

namespace headrace {
namespace {

// Calls nest on the heap, but waiting calls also nest on a stack, which has room for this many.
constexpr int kMaxWaitingCalls = 100;

int DepthOfWaitingCall() { return std::max(1, ProcessLimits().call_depth / kMaxWaitingCalls); }

class CompiledFunction final : public Function {
 public:
  // Without `callees`, it finds the functions that it calls where its caller does.
  CompiledFunction(std::string name, FunctionGraph function, std::string_view device_type,
                   std::shared_ptr<FunctionRunner> callees = nullptr)
      : name_(std::move(name)),
        callees_(std::move(callees)),
        arg_types_(std::move(function.arg_types)),
        result_types_(std::move(function.result_types)),
        stateful_(function.stateful) {
    KernelCache kernels;
    executor_ = std::make_shared<Executor>(std::move(function.graph), device_type, kernels);
    if (callees_ == nullptr) straight_ = StraightFunction::Create(executor_->bound());
  }

  const std::vector<DType>& arg_types() const override { return arg_types_; }
  const std::vector<DType>& result_types() const override { return result_types_; }
  bool stateful() const override { return stateful_; }

  void Start(const Context& context, std::vector<Tensor> args, Callback done) override {
    Launch(context, std::move(args), std::move(done), Lender::kGuest, 1);
  }

  std::vector<Tensor> Run(const Context& context, std::vector<Tensor> args) override {
    if (straight_ != nullptr && straight_->is_cheap()) {
      ThrowIfError(Check(args, context.call_depth + DepthOfWaitingCall()));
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
    Launch(context, std::move(args), done, Lender::kCaller, DepthOfWaitingCall());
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
    if (depth <= ProcessLimits().call_depth) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        absl::StrCat("Calls of '", name_, "' are nested too deeply (--max-call-depth)"));
  }

  void Launch(const Context& context, std::vector<Tensor> args, Callback done, Lender lender,
              int depth) {
    if (const absl::Status status = Check(args, context.call_depth + depth); !status.ok()) {
      return done(status, {});
    }
    const MemoryGuard bookkeeping(false);
    RunRequest request{.context = context,
                       .args = std::move(args),
                       .cancel_on_error = executor_->bound().may_wait,
                       .done = std::move(done)};
    request.context.call_depth += depth;
    if (callees_ != nullptr) request.context.functions = callees_;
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
  const std::shared_ptr<FunctionRunner> callees_;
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

std::shared_ptr<FunctionCache> FunctionCache::With(std::shared_ptr<const Library> library) const {
  auto cache = std::make_shared<FunctionCache>(ops_, device_, optimize_);
  cache->SetLibrary(std::move(library));
  return cache;
}

void FunctionCache::Prepare(FunctionGraph& function) const {
  if (!optimize_) return;
  CpuDevice host(device_.pool(), device_.blocking_pool());
  Optimize(function.graph, ops_,
           {.device = &host, .cancellation = std::make_shared<CancellationToken>()}, {});
}

std::shared_ptr<Function> FunctionCache::CompileGraphDef(const std::string& bytes) const {
  pb::GraphDef graph_def;
  const auto library = std::make_shared<Library>();
  {
    const MemoryGuard parsing(false);  // Protobuf cannot take a failed allocation.
    Require(graph_def.ParseFromString(bytes), "The graph is not a valid GraphDef");
  }
  library->Add(graph_def.library());
  FunctionGraph graph = BuildFunctionGraph(ops_, *library, graph_def);
  Prepare(graph);
  return std::make_shared<CompiledFunction>("graph", std::move(graph), device_.type(),
                                            With(library));
}

std::shared_ptr<Function> FunctionCache::Compile(const FuncRef& function) {
  if (function.name == kGraphDefFunction) {
    return CompileGraphDef(function.attrs.Get<std::string>("graph_def"));
  }
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Library> library = library_;
  lock.unlock();

  const MemoryGuard guard;
  FunctionGraph graph = BuildFunctionGraph(ops_, *library, function);
  Prepare(graph);
  return std::make_shared<CompiledFunction>(function.name, std::move(graph), device_.type());
}

std::shared_ptr<Function> FunctionCache::Instantiate(const FuncRef& function) {
  if (function.name == kGraphDefFunction) return Compile(function);
  const std::string key = function.name + function.attrs.ToString();
  std::unique_lock lock(mutex_);
  if (const auto it = functions_.find(key); it != functions_.end()) return it->second;
  lock.unlock();
  const std::shared_ptr<Function> compiled = Compile(function);
  lock.lock();
  return functions_.try_emplace(key, compiled).first->second;
}

void FunctionCache::Clear() {
  decltype(functions_) dropped;
  const std::scoped_lock lock(mutex_);
  dropped.swap(functions_);
}

}  // namespace headrace
