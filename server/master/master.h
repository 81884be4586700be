#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "protos/master.pb.h"
#include "server/master/cluster_spec.h"
#include "server/master/deadlines.h"
#include "server/master/recent_requests.h"
#include "server/master/session.h"

namespace headrace {

// The ten methods of tensorflow.MasterService, without the RPC layer. Thread-safe.
class Master {
 public:
  // The RPC layer cancels it when the client gives up or goes away.
  using Token = std::shared_ptr<CancellationToken>;

  // `cluster` includes the worker's own task.
  Master(Worker& worker, ClusterSpec cluster) : worker_(worker), cluster_(std::move(cluster)) {}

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

  // Closes every session, and refuses new ones.
  void Shutdown();

 private:
  std::shared_ptr<Session> FindSession(const std::string& handle);
  std::shared_ptr<Session> NewSession(const pb::ConfigProto& config, std::string_view target);
  void CloseAll(const absl::Status& cause);
  // Makes `token` follow the step's timeout and the session's closing, until `done` is called.
  StepCallback Supervise(const Session& session, const pb::RunOptions& options, const Token& token,
                         StepCallback done);

  Worker& worker_;
  const ClusterSpec cluster_;
  Deadlines deadlines_;
  RecentRequests recent_requests_;

  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<Session>> sessions_;
  bool stopped_ = false;
};

}  // namespace headrace
