#include "server/master/master.h"

#include <algorithm>

#include "absl/strings/strip.h"

namespace headrace {
namespace {

using Tasks = std::vector<ClusterSpec::Task>;

// The master's own task, followed by the others that pass the filters.
template <typename Filters>
Tasks VisibleTasks(const Tasks& all, const DeviceName& own, const Filters& filter_texts) {
  std::vector<DeviceName> filters;
  for (const std::string& text : filter_texts) filters.push_back(DeviceName::Parse(text));
  Tasks visible;
  for (const ClusterSpec::Task& task : all) {
    const auto passes = [&](const DeviceName& filter) {
      return filter.IsCompatibleWith(task.name);
    };
    if (task.name == own) {
      visible.insert(visible.begin(), task);
    } else if (filters.empty() || std::ranges::any_of(filters, passes)) {
      visible.push_back(task);
    }
  }
  return visible;
}

// The name that a session's own cluster gives to the server that its client has called.
DeviceName NameInCluster(const Tasks& tasks, std::string_view target) {
  const std::string_view address = absl::StripPrefix(target, "grpc://");
  const auto count = std::ranges::count(tasks, address, &ClusterSpec::Task::address);
  Require(count == 1, "The session's target '", target,
          "' must appear once in its cluster_def, but appears ", count, " times");
  return std::ranges::find(tasks, address, &ClusterSpec::Task::address)->name;
}

StepOptions OptionsOf(const pb::RunOptions& options) {
  const bool asks = options.trace_level() != pb::RunOptions::NO_TRACE || options.has_watch() ||
                    options.output_partition_graphs();
  return asks ? std::make_shared<const pb::RunOptions>(options) : nullptr;
}

absl::Status ShuttingDown() { return absl::UnavailableError("The server is shutting down"); }

}  // namespace

std::shared_ptr<Session> Master::NewSession(const pb::ConfigProto& config,
                                            std::string_view target) {
  const bool brings_cluster = config.cluster_def().job_size() > 0;
  const Tasks all = brings_cluster ? ClusterSpec(config.cluster_def()).tasks() : cluster_.tasks();
  const DeviceName own = brings_cluster ? NameInCluster(all, target) : worker_.task();
  return std::make_shared<Session>(worker_, VisibleTasks(all, own, config.device_filters()),
                                   config);
}

std::shared_ptr<Session> Master::FindSession(const std::string& handle) {
  const std::scoped_lock lock(mutex_);
  const auto it = sessions_.find(handle);
  if (it == sessions_.end()) {
    Fail(Code::kAborted, "The session '", handle,
         "' is not found: it was closed or reset, or the master restarted");
  }
  return it->second;
}

void Master::CreateSession(const pb::CreateSessionRequest& request,
                           pb::CreateSessionResponse& response, const Token& token) {
  const std::shared_ptr<Session> session = NewSession(request.config(), request.target());
  response.set_graph_version(session->Extend(request.graph_def(), -1, *token));
  response.set_session_handle(absl::StrCat(absl::Hex(RandomId(), absl::kZeroPad16),
                                           absl::Hex(RandomId(), absl::kZeroPad16)));
  token->ThrowIfCancelled();  // Nobody would learn the handle, or ever close the session.
  const std::scoped_lock lock(mutex_);
  if (stopped_) Throw(ShuttingDown());
  sessions_[response.session_handle()] = session;
}

void Master::ExtendSession(const pb::ExtendSessionRequest& request,
                           pb::ExtendSessionResponse& response, const Token& token) {
  const std::shared_ptr<Session> session = FindSession(request.session_handle());
  const CancellationWatch watch(session->closed(), token);
  response.set_new_graph_version(
      session->Extend(request.graph_def(), request.current_graph_version(), *token));
}

void Master::PartialRunSetup(const pb::PartialRunSetupRequest& request,
                             pb::PartialRunSetupResponse& response, const Token& token) {
  recent_requests_.Admit(request.request_id());
  const std::shared_ptr<Session> session = FindSession(request.session_handle());
  const CancellationWatch watch(session->closed(), token);
  response.set_partial_run_handle(session->StartPartialRun(SignatureOf(request), *token));
}

void Master::CloseSession(const pb::CloseSessionRequest& request,
                          pb::CloseSessionResponse& /*response*/, const Token& /*token*/) {
  const std::shared_ptr<Session> session = FindSession(request.session_handle());
  {
    const std::scoped_lock lock(mutex_);
    sessions_.erase(request.session_handle());
  }
  session->Close(absl::CancelledError("The session has been closed"));
}

void Master::ListDevices(const pb::ListDevicesRequest& request, pb::ListDevicesResponse& response,
                         const Token& token) {
  const std::shared_ptr<Session> session =
      request.session_handle().empty() ? NewSession({}, "") : FindSession(request.session_handle());
  const CancellationWatch watch(session->closed(), token);
  session->ListDevices(response, *token);
}

void Master::CloseAll(const absl::Status& cause) {
  std::unique_lock lock(mutex_);
  const auto sessions = std::exchange(sessions_, {});
  lock.unlock();
  for (const auto& [handle, session] : sessions) session->Close(cause);
}

void Master::Reset(const pb::ResetRequest& request, pb::ResetResponse& /*response*/,
                   const Token& token) {
  const Tasks tasks = VisibleTasks(cluster_.tasks(), worker_.task(), request.device_filters());
  const std::vector<std::string> containers(request.container().begin(), request.container().end());
  CloseAll(absl::CancelledError("The session has been closed by a Reset"));
  ForEachBlocking(worker_.host().blocking_pool(), tasks.size(), [&](size_t i) {
    if (i == 0) return worker_.ClearContainers(containers);
    TaskClient::ClearRemoteContainers(tasks[i], containers, *token);
  });
}

void Master::MakeCallable(const pb::MakeCallableRequest& request,
                          pb::MakeCallableResponse& response, const Token& token) {
  recent_requests_.Admit(request.request_id());
  const std::shared_ptr<Session> session = FindSession(request.session_handle());
  const CancellationWatch watch(session->closed(), token);
  response.set_handle(session->MakeCallable(request.options(), *token));
}

void Master::ReleaseCallable(const pb::ReleaseCallableRequest& request,
                             pb::ReleaseCallableResponse& /*response*/, const Token& /*token*/) {
  FindSession(request.session_handle())->ReleaseCallable(request.handle());
}

StepCallback Master::Supervise(const Session& session, const pb::RunOptions& options,
                               const Token& token, StepCallback done) {
  const int64_t timeout_ms = options.timeout_in_ms() > 0
                                 ? options.timeout_in_ms()
                                 : session.config().operation_timeout_in_ms();
  std::optional<Deadlines::Id> deadline;
  if (timeout_ms > 0) deadline = deadlines_.Add(timeout_ms, token);
  return [this, deadline, watch = CancellationWatch(session.closed(), token),
          done = std::move(done)](StepResult result) mutable {
    if (deadline) deadlines_.Remove(*deadline);
    done(std::move(result));
  };
}

void Master::RunStep(const pb::RunStepRequest& request, std::vector<Tensor> feeds,
                     const Token& token, StepCallback done) {
  std::shared_ptr<Session> session;
  std::shared_ptr<PartialRun> partial_run;
  const absl::Status status = Catch([&] {
    recent_requests_.Admit(request.request_id());
    session = FindSession(request.session_handle());
    if (!request.partial_run_handle().empty())
      partial_run = session->FindPartialRun(request.partial_run_handle());
  });
  if (!status.ok()) return done({.status = status});

  StepSignature signature{.fetches = {request.fetch().begin(), request.fetch().end()},
                          .targets = {request.target().begin(), request.target().end()}};
  for (const pb::NamedTensorProto& feed : request.feed()) signature.feeds.push_back(feed.name());
  AddWatch(request.options(), signature);
  const StepOptions options = OptionsOf(request.options());
  done = Supervise(*session, request.options(), token, std::move(done));

  if (partial_run != nullptr) {
    return partial_run->Continue(signature, std::move(feeds), token,
                                 [session, partial_run, handle = request.partial_run_handle(),
                                  done = std::move(done)](StepResult result) mutable {
                                   if (partial_run->complete()) session->ForgetPartialRun(handle);
                                   done(std::move(result));
                                 });
  }
  if (const std::shared_ptr<const Plan> plan = session->FindPlan(signature)) {
    return plan->Run(Plan::NewStepId(), std::move(feeds), options, token, std::move(done));
  }
  worker_.host().blocking_pool().Schedule([session, signature = std::move(signature),
                                           feeds = std::move(feeds), options, token,
                                           done = std::move(done)]() mutable {
    std::shared_ptr<const Plan> plan;
    const absl::Status built = Catch([&] { plan = session->GetPlan(signature, *token); });
    if (!built.ok()) return done({.status = built});
    plan->Run(Plan::NewStepId(), std::move(feeds), options, token, std::move(done));
  });
}

void Master::RunCallable(const pb::RunCallableRequest& request, std::vector<Tensor> feeds,
                         const Token& token, StepCallback done) {
  std::shared_ptr<Session> session;
  std::shared_ptr<const Session::Callable> callable;
  const absl::Status status = Catch([&] {
    recent_requests_.Admit(request.request_id());
    session = FindSession(request.session_handle());
    callable = session->FindCallable(request.handle());
    Require(feeds.size() == callable->num_feeds, "The callable takes ", callable->num_feeds,
            " feeds but was given ", feeds.size());
  });
  if (!status.ok()) return done({.status = status});
  callable->plan->Run(Plan::NewStepId(), std::move(feeds), OptionsOf(callable->options), token,
                      Supervise(*session, callable->options, token, std::move(done)));
}

void Master::Shutdown() {
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
  }
  CloseAll(ShuttingDown());
}

}  // namespace headrace
