#include "server/master/master.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "server/exec/contested.h"
#include "server/master/ticker.h"
#include "spdlog/spdlog.h"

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

// A dead master's sessions should not stay on other tasks for as long as an idle client's may.
int LeaseSeconds(const MasterOptions& options) {
  constexpr int kShortest = 8, kLongest = 600;
  if (options.session_idle_seconds == 0) return kLongest;
  return std::clamp(options.session_idle_seconds, kShortest, kLongest);
}

absl::Status NamingMaster(const absl::Status& status, const DeviceName& own,
                          const ClusterSpec& cluster) {
  return {status.code(), absl::StrCat(status.message(), ". The master is ", own.ToString(), " at ",
                                      cluster.AddressOf(*own.job, *own.task))};
}

}  // namespace

Master::Master(Worker& worker, ClusterSpec cluster, MasterOptions options)
    : worker_(worker),
      cluster_(std::move(cluster)),
      options_(options),
      lease_seconds_(LeaseSeconds(options)),
      steps_(options.max_steps, options.blocked_warning_seconds),
      sessions_(options.max_sessions),
      ticker_(StartTicking([this] {
        const absl::Status status = Catch([&] { Tick(); });
        if (!status.ok()) spdlog::warn("Housekeeping has failed: {:?}", status.message());
      })) {}

void Master::Tick() {
  sessions_.CloseIdle(options_.session_idle_seconds);
  if (++seconds_unrenewed_ >= lease_seconds_ / 8) {
    seconds_unrenewed_ = 0;
    for (const std::shared_ptr<Tenant>& tenant : sessions_.All()) tenant->Renew();
  }
  steps_.Inspect();
  worker_.Tidy();
}

void Master::RequireServing() const {
  if (!serving_) Throw(NamingMaster(worker_.ShuttingDown(), worker_.task(), cluster_));
}

std::shared_ptr<Session> Master::NewSession(const pb::ConfigProto& config,
                                            std::string_view target) {
  const bool brings_cluster = config.cluster_def().job_size() > 0;
  const Tasks all = brings_cluster ? ClusterSpec(config.cluster_def()).tasks() : cluster_.tasks();
  const DeviceName own = brings_cluster ? NameInCluster(all, target) : worker_.task();
  return std::make_shared<Session>(worker_, VisibleTasks(all, own, config.device_filters()), config,
                                   NewTenantNumber(), lease_seconds_);
}

Held<Session> Master::Hold(const std::string& handle, const Token& token) {
  RequireServing();
  try {
    return {sessions_.Find(handle), token};
  } catch (const Error& error) {
    Throw(NamingMaster(error.status(), worker_.task(), cluster_));
  }
}

void Master::CreateSession(const pb::CreateSessionRequest& request,
                           pb::CreateSessionResponse& response, const Token& token) {
  const Held<Session> session(NewSession(request.config(), request.target()), token);
  // It is in the table from the start, so that it is counted, renewed, and closed by Shutdown.
  const std::string handle = SessionTable::NewHandle();
  sessions_.Add(handle, session.get());
  const absl::Status status = Catch([&] {
    RequireServing();
    response.set_graph_version(session->Extend(request.graph_def(), -1, *token));
    token->ThrowIfCancelled();  // Nobody would learn the handle.
  });
  if (!status.ok()) sessions_.Close(handle, status);
  ThrowIfError(status);
  response.set_session_handle(handle);
}

void Master::ExtendSession(const pb::ExtendSessionRequest& request,
                           pb::ExtendSessionResponse& response, const Token& token) {
  response.set_new_graph_version(
      Hold(request.session_handle(), token)
          ->Extend(request.graph_def(), request.current_graph_version(), *token));
}

void Master::PartialRunSetup(const pb::PartialRunSetupRequest& request,
                             pb::PartialRunSetupResponse& response, const Token& token) {
  recent_requests_.Admit(request.request_id());
  response.set_partial_run_handle(
      Hold(request.session_handle(), token)
          ->StartPartialRun(SignatureOf(request), options_.max_steps, *token));
}

void Master::CloseSession(const pb::CloseSessionRequest& request,
                          pb::CloseSessionResponse& /*response*/, const Token& /*token*/) {
  sessions_.Find(request.session_handle());  // To throw if there is none.
  sessions_.Close(request.session_handle(), absl::CancelledError("The session has been closed"));
}

void Master::ListDevices(const pb::ListDevicesRequest& request, pb::ListDevicesResponse& response,
                         const Token& token) {
  const Held<Session> session = request.session_handle().empty()
                                    ? Held<Session>(NewSession({}, ""), token)
                                    : Hold(request.session_handle(), token);
  session->ListDevices(response, *token);
}

void Master::Reset(const pb::ResetRequest& request, pb::ResetResponse& /*response*/,
                   const Token& token) {
  const Tasks tasks = VisibleTasks(cluster_.tasks(), worker_.task(), request.device_filters());
  const std::vector<std::string> containers(request.container().begin(), request.container().end());
  sessions_.CloseIf([](Tenant& tenant) { return dynamic_cast<Session*>(&tenant) != nullptr; },
                    absl::CancelledError("The session has been closed by a Reset"));
  ForEachBlocking(worker_.host().blocking_pool(), tasks.size(), [&](size_t i) {
    if (i == 0) return worker_.ClearContainers(containers);
    TaskClient::ClearRemoteContainers(worker_, tasks[i], containers, *token);
  });
}

void Master::MakeCallable(const pb::MakeCallableRequest& request,
                          pb::MakeCallableResponse& response, const Token& token) {
  recent_requests_.Admit(request.request_id());
  response.set_handle(
      Hold(request.session_handle(), token)->MakeCallable(request.options(), *token));
}

void Master::ReleaseCallable(const pb::ReleaseCallableRequest& request,
                             pb::ReleaseCallableResponse& /*response*/, const Token& /*token*/) {
  sessions_.Find(request.session_handle())->ReleaseCallable(request.handle());
}

Master::Admitted Master::Admit(Held<Session> session, const pb::RunOptions& options,
                               const Token& token, StepCallback& done) {
  const std::shared_ptr<RunningSteps::Step> step = steps_.Begin(session->number(), token);
  const int64_t timeout_ms = options.timeout_in_ms() > 0
                                 ? options.timeout_in_ms()
                                 : session->config().operation_timeout_in_ms();
  std::optional<Deadlines::Id> deadline;
  if (timeout_ms > 0) deadline = deadlines_.Add(timeout_ms, token);
  return {step, token,
          [this, step, deadline, session = std::move(session),
           done = std::move(done)](StepResult result) mutable {
            if (deadline) deadlines_.Remove(*deadline);
            steps_.End(*step, result);
            done(std::move(result));
          }};
}

void Master::Launch(Admitted step, std::shared_ptr<const Plan> plan, std::vector<Tensor> feeds,
                    StepOptions options) {
  const uint64_t id = Plan::NewStepId();
  if (step.stock_step) {
    for (TaskClient* task : plan->tasks()) {
      if (const auto share = task->local_session()->OpenStep(id)) share->Join(*step.stock_step);
    }
  }
  plan->Run(id, std::move(feeds), std::move(options), std::move(step.token), std::move(step.done));
  // Such a share waits for tasks that cannot be asked, as a partial run does for its client.
  steps_.SetLaunched(*step.step, std::move(plan), id, /*is_partial=*/step.stock_step.has_value());
}

// Planning may wait for a lock or for another request's plan, but a timeout is answered at once.
void Master::PlanAndLaunch(Admitted step, PlanBuilder build, std::vector<Tensor> feeds,
                           StepOptions options) {
  const auto done = std::make_shared<Contested<StepCallback>>(std::move(step.done));
  CancellationWatch watch(step.token, [done](const absl::Status& cause) {
    if (StepCallback reply = done->Take()) reply({.status = cause});
  });
  worker_.host().blocking_pool().Schedule(
      [this, done, watch = std::move(watch), step = std::move(step), build = std::move(build),
       feeds = std::move(feeds), options = std::move(options)]() mutable {
        std::shared_ptr<const Plan> plan;
        const absl::Status built = Catch([&] { plan = build(); });
        step.done = done->Take();
        if (step.done == nullptr) return;
        if (!built.ok()) return step.done({.status = built});
        Launch(std::move(step), std::move(plan), std::move(feeds), std::move(options));
      });
}

void Master::RunStep(const pb::RunStepRequest& request, std::vector<Tensor> feeds,
                     const Token& token, StepCallback done) {
  std::shared_ptr<Session> session;
  std::shared_ptr<PartialRun> partial_run;
  Admitted step;
  const absl::Status status = Catch([&] {
    recent_requests_.Admit(request.request_id());
    Held<Session> hold = Hold(request.session_handle(), token);
    session = hold.get();
    if (!request.partial_run_handle().empty()) {
      partial_run = session->FindPartialRun(request.partial_run_handle());
    }
    step = Admit(std::move(hold), request.options(), token, done);
  });
  if (!status.ok()) return done(steps_.CountRefusal(status));

  StepSignature signature{.fetches = {request.fetch().begin(), request.fetch().end()},
                          .targets = {request.target().begin(), request.target().end()}};
  for (const pb::NamedTensorProto& feed : request.feed()) signature.feeds.push_back(feed.name());
  AddWatch(request.options(), signature);
  StepOptions options = OptionsOf(request.options());

  if (partial_run != nullptr) {
    steps_.SetLaunched(*step.step, partial_run->plan(), partial_run->step_id(),
                       /*is_partial=*/true);
    partial_run->Continue(signature, std::move(feeds), token,
                          [session, partial_run, handle = request.partial_run_handle(),
                           done = std::move(step.done)](StepResult result) mutable {
                            if (partial_run->complete()) session->ForgetPartialRun(handle);
                            done(std::move(result));
                          });
  } else if (std::shared_ptr<const Plan> plan = session->FindPlan(signature)) {
    Launch(std::move(step), std::move(plan), std::move(feeds), std::move(options));
  } else {
    auto build = [session = std::move(session), signature = std::move(signature), token] {
      return session->GetPlan(signature, *token);
    };
    PlanAndLaunch(std::move(step), std::move(build), std::move(feeds), std::move(options));
  }
}

void Master::RunCallable(const pb::RunCallableRequest& request, std::vector<Tensor> feeds,
                         const Token& token, StepCallback done) {
  std::shared_ptr<const Session::Callable> callable;
  Admitted step;
  const absl::Status status = Catch([&] {
    recent_requests_.Admit(request.request_id());
    Held<Session> session = Hold(request.session_handle(), token);
    callable = session->FindCallable(request.handle());
    Require(feeds.size() == callable->num_feeds, "The callable takes ", callable->num_feeds,
            " feeds but was given ", feeds.size());
    step = Admit(std::move(session), callable->options, token, done);
  });
  if (!status.ok()) return done(steps_.CountRefusal(status));
  Launch(std::move(step), callable->plan, std::move(feeds), OptionsOf(callable->options));
}

void Master::RunPlan(std::shared_ptr<Tenant> tenant, std::shared_ptr<const Plan> plan,
                     PlanBuilder build, std::vector<Tensor> feeds, StepOptions options,
                     std::optional<uint64_t> stock_step, const Token& token, StepCallback done) {
  std::shared_ptr<RunningSteps::Step> step;
  const absl::Status status = Catch([&] {
    RequireServing();
    step = steps_.Begin(tenant->number(), token);
  });
  if (!status.ok()) return done(steps_.CountRefusal(status));
  StepCallback end = [this, step, hold = Held(std::move(tenant), token),
                      done = std::move(done)](StepResult result) mutable {
    steps_.End(*step, result);
    done(std::move(result));
  };
  Admitted admitted{step, token, std::move(end), stock_step};
  if (plan != nullptr) {
    return Launch(std::move(admitted), std::move(plan), std::move(feeds), std::move(options));
  }
  PlanAndLaunch(std::move(admitted), std::move(build), std::move(feeds), std::move(options));
}

void Master::AddTenant(const std::string& handle, const std::shared_ptr<Tenant>& tenant) {
  absl::Status status = Catch([&] { sessions_.Add(handle, tenant); });
  if (!status.ok()) tenant->Close(status);
  ThrowIfError(status);
  status = Catch([&] { RequireServing(); });  // Shutdown may have just missed it.
  if (!status.ok()) sessions_.Close(handle, status);
  ThrowIfError(status);
}

void Master::Shutdown() {
  StopServing();
  ticker_ = {};
  sessions_.CloseIf([](Tenant&) { return true; },
                    NamingMaster(worker_.ShuttingDown(), worker_.task(), cluster_));
}

}  // namespace headrace
