#include "server/hosting/hosted_session.h"

#include "kernels/limits/memory.h"
#include "server/graph/importer.h"
#include "server/master/step_reply.h"

namespace headrace {
namespace {

TaskClient::Options OptionsOf(const pb::CreateWorkerSessionRequest& request) {
  const pb::ClusterDef& cluster = request.server_def().cluster();
  return {.isolate_state = request.isolate_session_state(),
          .cluster = cluster.job_size() > 0 ? std::make_shared<pb::ClusterDef>(cluster) : nullptr,
          .functions_per_plan = true};
}

StepOptions OptionsOf(const pb::ExecutorOpts& asked) {
  if (!asked.record_timeline() && !asked.record_partition_graphs()) return nullptr;
  auto options = std::make_shared<pb::RunOptions>();
  if (asked.record_timeline()) options->set_trace_level(pb::RunOptions::SOFTWARE_TRACE);
  options->set_output_partition_graphs(asked.record_partition_graphs());
  return options;
}

absl::Status DeadFetch(const std::string& key) {
  return absl::InvalidArgumentError(
      absl::StrCat("'", key, "' has no value, because it is in a branch that was not taken"));
}

// The master has pruned the graph, so all of it is to run.
void RootTheSinks(Graph& graph) {
  for (Node& node : graph.nodes) node.is_root = true;
  for (const Node& node : graph.nodes) {
    for (const Endpoint input : node.inputs) graph[input.node].is_root = false;
    for (const int control : node.controls) graph[control].is_root = false;
  }
  for (Node& node : graph.nodes) node.is_root |= node.HasEffects();
}

}  // namespace

// One run of a graph. A partial run takes several requests.
struct HostedSession::Execution {
  // Makes the answer wait for the end.
  void Await(std::shared_ptr<StepReply> answer) {
    const std::scoped_lock lock(mutex);
    if (result) return answer->Note(result->status, result->metadata);
    last = std::move(answer);
  }

  void End(StepResult outcome) {
    std::shared_ptr<StepReply> waiting;
    {
      const std::scoped_lock lock(mutex);
      waiting = std::move(last);
      if (waiting != nullptr) waiting->Note(outcome.status, outcome.metadata);
      result = outcome;
    }
    ended->Cancel(outcome.status.ok() ? absl::NotFoundError("A fetch is not sent by the graph")
                                      : outcome.status);
  }

  const Master::Token stop = std::make_shared<CancellationToken>();
  const Master::Token ended = std::make_shared<CancellationToken>();
  std::mutex mutex;
  std::optional<StepResult> result;
  std::shared_ptr<StepReply> last;
};

HostedSession::HostedSession(Master& master, const pb::CreateWorkerSessionRequest& request)
    : Tenant(master.NewTenantNumber()),
      master_(master),
      exchange_(master.worker().stock().exchange()),
      master_task_(request.master_task()),
      master_incarnation_(request.master_incarnation()),
      view_(master.worker(), ClusterView::TasksOf(request.server_def(), master),
            OptionsOf(request)) {}

int HostedSession::num_nodes() {
  int count = 0;
  for (const std::shared_ptr<const Plan>& plan : plans()) count += plan->num_nodes();
  return count;
}

std::vector<std::shared_ptr<const Plan>> HostedSession::plans() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<const Plan>> all;
  all.reserve(plans_.size());
  for (const auto& [handle, plan] : plans_) all.push_back(plan);
  return all;
}

void HostedSession::Close(const absl::Status& cause) {
  Tenant::Close(cause);
  exchange_.CloseAllOf(number());
}

bool HostedSession::IsOutdatedBy(const pb::CreateWorkerSessionRequest& request) const {
  return !master_task_.empty() && master_task_ == request.master_task() &&
         master_incarnation_ != request.master_incarnation();
}

Graph HostedSession::Import(const pb::GraphDef& graph_def, const Library& library) {
  const MemoryGuard guard;
  Graph graph;
  GraphBuilder builder(master_.worker().ops(), graph);
  Importer importer(library, builder);
  importer.Admit({Role::kSend, Role::kRecv});
  SymbolTable symbols;
  importer.Import(graph_def, symbols);
  for (const Node& node : graph.nodes) RequireImplemented(*node.info);
  ClusterView::OwnDevices catalog(view_);
  builder.requests().colocations.clear();  // The master has seen to them.
  Place(graph, builder.requests(), catalog, {.soft = true, .preferred = &view_.FindDevice("")});
  RootTheSinks(graph);
  const std::scoped_lock lock(mutex_);
  for (Node& node : graph.nodes) {
    node.id = -1;
    const bool is_call = node.info->attrs.Has("f");  // Its state is that of the plan's function.
    if (node.role != Role::kCompute || !node.info->op->stateful || is_call) continue;
    const std::string key = absl::StrCat(node.op(), " ", node.device->name, " ", node.name());
    node.id = node_ids_.try_emplace(key, std::ssize(node_ids_)).first->second;
  }
  return graph;
}

std::string HostedSession::Register(const pb::RegisterGraphRequest& request,
                                    const Master::Token& token) {
  Library library;
  library.Add(request.graph_def().library());
  std::unique_lock lock(mutex_);
  std::string handle = absl::StrCat(next_handle_++);
  lock.unlock();
  std::shared_ptr<const Plan> plan = view_.MakePlan(
      absl::StrCat("graph ", handle, " of ", master_task_), Import(request.graph_def(), library), 0,
      library, OptimizerOptionsOf(request.graph_options()), token);
  lock.lock();
  plans_[handle] = std::move(plan);
  return handle;
}

void HostedSession::Deregister(const std::string& handle) {
  decltype(plans_)::node_type released;  // Destroyed after the lock is released.
  const std::scoped_lock lock(mutex_);
  released = plans_.extract(handle);
}

std::shared_ptr<const Plan> HostedSession::FindPlan(const std::string& handle) {
  const std::scoped_lock lock(mutex_);
  const auto it = plans_.find(handle);
  return it == plans_.end() ? nullptr : it->second;
}

std::shared_ptr<HostedSession::Execution> HostedSession::ExecutionOf(
    const pb::RunGraphRequest& request, bool& is_new) {
  is_new = true;
  if (!request.is_partial()) return std::make_shared<Execution>();
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Execution>& entry = partial_runs_[request.step_id()];
  is_new = entry == nullptr;
  if (is_new) entry = std::make_shared<Execution>();
  std::shared_ptr<Execution> execution = entry;
  if (request.is_last_partial_run()) partial_runs_.erase(request.step_id());
  return execution;
}

void HostedSession::Launch(const pb::RunGraphRequest& request, std::shared_ptr<const Plan> plan,
                           const std::shared_ptr<Execution>& execution) {
  const uint64_t step = request.step_id();
  master_.RunPlan(shared_from_this(), std::move(plan), nullptr, {}, OptionsOf(request.exec_opts()),
                  step, execution->stop,
                  [&exchange = exchange_, step, execution](StepResult result) {
                    if (!result.status.ok()) exchange.Fail(step, result.status);
                    execution->End(std::move(result));
                  });
}

void HostedSession::Run(const pb::RunGraphRequest& request, std::vector<Tensor> feeds,
                        const Master::Token& token, StepCallback done) {
  const auto answer = std::make_shared<StepReply>(request.recv_key_size(), std::move(done));
  std::shared_ptr<const Plan> plan = FindPlan(request.graph_handle());
  if (plan == nullptr) {
    return answer->Note(absl::AbortedError(
        absl::StrCat("The worker session has no graph '", request.graph_handle(), "'")));
  }
  const uint64_t step = request.step_id();
  exchange_.Open(step, number());
  if (closed()->cancelled()) exchange_.Close(step);
  for (int i = 0; i < request.send_size(); ++i) {
    exchange_.Put(step, request.send(i).name(), std::move(feeds[i]));
  }
  bool is_new = false;
  const std::shared_ptr<Execution> execution = ExecutionOf(request, is_new);
  answer->watch = CancellationWatch(token, execution->stop);
  for (int i = 0; i < request.recv_key_size(); ++i) {
    const std::string& key = request.recv_key(i);
    exchange_.Take(step, key, execution->ended,
                   [answer, i, key](const absl::Status& status, Tensor value) {
                     answer->Note(status);
                     if (status.ok() && !value.valid()) answer->Note(DeadFetch(key));
                     answer->SetFetch(i, std::move(value));
                   });
  }
  if (!request.is_partial() || request.is_last_partial_run()) execution->Await(answer);
  if (is_new) Launch(request, std::move(plan), execution);
}

}  // namespace headrace
