#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "protos/master.pb.h"
#include "server/master/cluster_spec.h"
#include "server/master/deadlines.h"
#include "server/master/master_options.h"
#include "server/master/recent_requests.h"
#include "server/master/running_steps.h"
#include "server/master/session_table.h"

namespace headrace {

// The ten methods of tensorflow.MasterService, without the RPC layer. Thread-safe.
class Master {
 public:
  // The RPC layer cancels it when the client gives up or goes away.
  using Token = std::shared_ptr<CancellationToken>;

  using PlanBuilder = absl::AnyInvocable<std::shared_ptr<const Plan>()>;

  // `cluster` includes the worker's own task.
  Master(Worker& worker, ClusterSpec cluster, MasterOptions options = {});

  // These may block, and throw Error.
  void CreateSession(const pb::CreateSessionRequest&, pb::CreateSessionResponse&, const Token&);
  void ExtendSession(const pb::ExtendSessionRequest&, pb::ExtendSessionResponse&, const Token&);
  void PartialRunSetup(const pb::PartialRunSetupRequest&, pb::PartialRunSetupResponse&,
                       const Token&);
  void CloseSession(const pb::CloseSessionRequest&, pb::CloseSessionResponse&, const Token&);
  void ListDevices(const pb::ListDevicesRequest&, pb::ListDevicesResponse&, const Token&);
  void Reset(const pb::ResetRequest&, pb::ResetResponse&, const Token&);
  void MakeCallable(const pb::MakeCallableRequest&, pb::MakeCallableResponse&, const Token&);
  void ReleaseCallable(const pb::ReleaseCallableRequest&, pb::ReleaseCallableResponse&,
                       const Token&);

  // These never block or throw. The feeds come apart from the request, which has only their names.
  // A short step with a plan runs on the calling thread.
  void RunStep(const pb::RunStepRequest& request, std::vector<Tensor> feeds, const Token& token,
               StepCallback done);
  void RunCallable(const pb::RunCallableRequest& request, std::vector<Tensor> feeds,
                   const Token& token, StepCallback done);

  // Runs a step of another kind of tenant, in the same way. If `plan` is null, `build` gets it on a
  // thread that may block, and may still be doing so after a cancelled step's `done`. With
  // `stock_step`, it is this task's share of a TensorFlow master's step of that id, and the plan
  // must have no other.
  void RunPlan(std::shared_ptr<Tenant> tenant, std::shared_ptr<const Plan> plan, PlanBuilder build,
               std::vector<Tensor> feeds, StepOptions options, std::optional<uint64_t> stock_step,
               const Token& token, StepCallback done);
  // As SessionTable::Add. If it throws, it has closed the tenant.
  void AddTenant(const std::string& handle, const std::shared_ptr<Tenant>& tenant);
  int64_t NewTenantNumber() { return ++last_tenant_number_; }
  // How long other tasks keep a tenant's state without a Renew.
  int lease_seconds() const { return lease_seconds_; }
  // Throws UNAVAILABLE after StopServing.
  void RequireServing() const;

  Worker& worker() const { return worker_; }
  const ClusterSpec& cluster() const { return cluster_; }
  RunningSteps& steps() { return steps_; }
  SessionTable& sessions() { return sessions_; }

  // Refuses new sessions and steps.
  void StopServing() { serving_ = false; }
  bool serving() const { return serving_; }
  // Also closes every session. For one thread.
  void Shutdown();

 private:
  // A step that has been let in.
  struct Admitted {
    std::shared_ptr<RunningSteps::Step> step;
    Token token;
    StepCallback done;
    std::optional<uint64_t> stock_step = std::nullopt;
  };

  Held<Session> Hold(const std::string& handle, const Token& token);
  std::shared_ptr<Session> NewSession(const pb::ConfigProto& config, std::string_view target);
  // Counts the step, and makes `token` follow its timeout, until `done` is called. Takes `done`
  // unless it throws.
  Admitted Admit(Held<Session> session, const pb::RunOptions& options, const Token& token,
                 StepCallback& done);
  void Launch(Admitted step, std::shared_ptr<const Plan> plan, std::vector<Tensor> feeds,
              StepOptions options);
  void PlanAndLaunch(Admitted step, PlanBuilder build, std::vector<Tensor> feeds,
                     StepOptions options);
  void Tick();

  Worker& worker_;
  const ClusterSpec cluster_;
  const MasterOptions options_;
  const int lease_seconds_;
  Deadlines deadlines_;
  RecentRequests recent_requests_;
  RunningSteps steps_;
  SessionTable sessions_;
  std::atomic<int64_t> last_tenant_number_ = 0;
  std::atomic<bool> serving_ = true;
  int seconds_unrenewed_ = 0;  // The ticking thread's.
  std::jthread ticker_;
};

}  // namespace headrace
