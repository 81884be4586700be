#include "server/master/session.h"

#include "kernels/limits/memory.h"
#include "server/master/summaries.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

// Tasks that a session has renamed keep its state apart, unless it says otherwise.
bool IsolatesState(const pb::ConfigProto& config) {
  return config.isolate_session_state() ||
         (config.cluster_def().job_size() > 0 &&
          !config.experimental().share_session_state_in_clusterspec_propagation());
}

}  // namespace

std::optional<OptimizerOptions> OptimizerOptionsOf(const pb::GraphOptions& options) {
  const pb::RewriterConfig& rewrites = options.rewrite_options();
  if (options.optimizer_options().opt_level() == pb::OptimizerOptions::L0 ||
      rewrites.disable_meta_optimizer()) {
    return std::nullopt;
  }
  return OptimizerOptions{.fold_constants = rewrites.constant_folding() != pb::RewriterConfig::OFF,
                          .fuse = rewrites.remapping() != pb::RewriterConfig::OFF};
}

void AddWatch(const pb::RunOptions& options, StepSignature& signature) {
  signature.watched.assign(options.watch().nodes().begin(), options.watch().nodes().end());
  signature.watches_all = options.watch().all_nodes();
}

Session::Session(Worker& worker, std::vector<ClusterSpec::Task> tasks, pb::ConfigProto config,
                 int64_t number, int lease_seconds)
    : Tenant(number),
      worker_(worker),
      config_(std::move(config)),
      tasks_(std::make_shared<TaskSet>(
          worker, std::move(tasks),
          TaskClient::Options{
              .isolate_state = IsolatesState(config_),
              .optimize = OptimizerOptionsOf(config_.graph_options()).has_value(),
              .cluster = config_.cluster_def().job_size() > 0
                             ? std::make_shared<pb::ClusterDef>(config_.cluster_def())
                             : nullptr,
              .lease_seconds = lease_seconds})),
      graph_(worker.ops(),
             {.soft_placement = config_.allow_soft_placement(),
              .defer_placement_errors = config_.graph_options().place_pruned_graph()}) {}

void Session::Close(const absl::Status& cause) {
  Tenant::Close(cause);
  std::unique_lock lock(mutex_);
  const auto partial_runs = std::exchange(partial_runs_, {});
  lock.unlock();
  for (const auto& [handle, run] : partial_runs) run->Cancel(cause);
}

int64_t Session::Extend(const pb::GraphDef& graph_def, int64_t version,
                        CancellationToken& cancellation) {
  const std::unique_lock lock(graph_mutex_);
  if (version != version_) {
    Fail(Code::kAborted, "The graph is at version ", version_, ", but the extension is of version ",
         version);
  }
  const int first = graph_.graph().size();
  TaskSet::Catalog catalog(*tasks_, cancellation);
  {
    const MemoryGuard guard;
    graph_.Extend(graph_def, catalog);
  }
  num_nodes_ = graph_.graph().size();
  (*tasks_)[0].local_session()->SetLibrary(graph_.library());
  if (config_.log_device_placement()) {
    for (const Node& node : std::span(graph_.graph().nodes).subspan(first)) {
      if (node.device != nullptr)
        spdlog::info("{:?} ({:?}): {}", node.name(), node.op(), node.device->name);
    }
  }
  return ++version_;
}

void Session::ListDevices(pb::ListDevicesResponse& response, CancellationToken& cancellation) {
  ForEachBlocking(worker_.host().blocking_pool(), tasks_->size(),
                  [&](size_t task) { tasks_->Open(static_cast<int>(task), cancellation); });
  for (int task = 0; task < tasks_->size(); ++task) {
    for (const DeviceInfo& device : (*tasks_)[task].devices()) {
      pb::DeviceAttributes& listed =
          *(task == 0 ? response.add_local_device() : response.add_remote_device());
      listed.set_name(device.name);
      listed.set_device_type(device.parsed.type.value_or(""));
      listed.set_memory_limit(device.memory_limit);
      listed.set_incarnation(device.incarnation);
    }
  }
}

Session::Pruned Session::Prune(const StepSignature& signature) {
  const MemoryGuard guard;
  std::shared_lock lock(graph_mutex_);
  Pruned pruned{graph_.Prune(signature), graph_.library()};
  lock.unlock();
  // The optimizer would remove the very nodes that are to be seen.
  const std::optional<OptimizerOptions> options = OptimizerOptionsOf(config_.graph_options());
  if (options && signature.watched.empty() && !signature.watches_all) {
    Optimize(pruned.graph, worker_.ops(), {.device = &worker_.host(), .cancellation = closed()},
             *options);
  }
  return pruned;
}

std::shared_ptr<const Plan> Session::BuildPlan(const StepSignature& signature,
                                               CancellationToken& cancellation) {
  Pruned pruned = Prune(signature);
  return Plan::Register(
      NameOfPlan(signature), tasks_, SplitByDevice(std::move(pruned.graph), worker_.ops()),
      signature.fetches.size(), *pruned.library, worker_.host().blocking_pool(), cancellation);
}

std::shared_ptr<const Plan> Session::FindPlan(const StepSignature& signature) {
  return plans_.Find(PlanCache::KeyOf(signature));
}

std::shared_ptr<const Plan> Session::GetPlan(const StepSignature& signature,
                                             CancellationToken& cancellation) {
  return plans_.FindOrBuild(PlanCache::KeyOf(signature),
                            [&] { return BuildPlan(signature, cancellation); });
}

std::vector<std::shared_ptr<const Plan>> Session::plans() {
  std::vector<std::shared_ptr<const Plan>> plans = plans_.All();
  const std::scoped_lock lock(mutex_);
  for (const auto& [handle, callable] : callables_) plans.push_back(callable->plan);
  return plans;
}

int64_t Session::MakeCallable(const pb::CallableOptions& options, CancellationToken& cancellation) {
  StepSignature signature = SignatureOf(options);
  AddWatch(options.run_options(), signature);
  for (const pb::TensorConnection& connection : options.tensor_connection()) {
    signature.connections.emplace_back(connection.from_tensor(), connection.to_tensor());
  }
  const auto callable = std::make_shared<const Callable>(
      BuildPlan(signature, cancellation), signature.feeds.size(), options.run_options());
  const std::scoped_lock lock(mutex_);
  callables_[next_callable_] = callable;
  return next_callable_++;
}

std::shared_ptr<const Session::Callable> Session::FindCallable(int64_t handle) {
  const std::scoped_lock lock(mutex_);
  const auto it = callables_.find(handle);
  Require(it != callables_.end(), "The session has no callable with the handle ", handle);
  return it->second;
}

void Session::ReleaseCallable(int64_t handle) {
  decltype(callables_)::node_type released;  // Destroyed after the lock is released.
  const std::scoped_lock lock(mutex_);
  released = callables_.extract(handle);
}

std::string Session::StartPartialRun(StepSignature signature, int max_open,
                                     CancellationToken& cancellation) {
  if (const std::scoped_lock lock(mutex_); std::ssize(partial_runs_) >= max_open) {
    Fail(Code::kResourceExhausted, "The session has ", max_open,
         " unfinished partial runs, which is its limit (--max-steps)");
  }
  Pruned pruned = Prune(signature);
  auto feeds_of_fetches = PartialRun::FeedsOfFetches(pruned.graph, signature.fetches.size());
  const auto num_feeds = static_cast<int>(signature.feeds.size());
  const int num_client_edges = num_feeds + static_cast<int>(signature.fetches.size());
  // The key cannot be an ordinary step's, which starts with a digit or a semicolon.
  const std::shared_ptr<const Plan> plan =
      plans_.FindOrBuild("partial " + PlanCache::KeyOf(signature), [&] {
        RouteThroughRendezvous(pruned.graph, worker_.ops(), (*tasks_)[0].devices()[0], num_feeds);
        return Plan::Register(
            NameOfPlan(signature), tasks_,
            SplitByDevice(std::move(pruned.graph), worker_.ops(), num_client_edges), 0,
            *pruned.library, worker_.host().blocking_pool(), cancellation);
      });
  const std::shared_ptr<PartialRun> run = PartialRun::Start(
      plan, *(*tasks_)[0].local_session(), std::move(signature), std::move(feeds_of_fetches));
  const std::scoped_lock lock(mutex_);
  closed()->ThrowIfCancelled();
  std::string handle = absl::StrCat(next_partial_run_++);
  partial_runs_[handle] = run;
  return handle;
}

std::shared_ptr<PartialRun> Session::FindPartialRun(const std::string& handle) {
  const std::scoped_lock lock(mutex_);
  const auto it = partial_runs_.find(handle);
  Require(it != partial_runs_.end(), "The partial run '", handle,
          "' has ended or was never set up: call partial_run_setup first");
  return it->second;
}

void Session::ForgetPartialRun(const std::string& handle) {
  decltype(partial_runs_)::node_type ended;  // Destroyed after the lock is released.
  const std::scoped_lock lock(mutex_);
  ended = partial_runs_.extract(handle);
}

}  // namespace headrace
