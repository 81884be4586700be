#include "protos/introduction.pb.h"
#include "protos/peer.pb.h"
#include "protos/status.pb.h"
#include "server/rpc/raw_service.h"
#include "server/rpc/services.h"
#include "server/status/status_source.h"
#include "server/transport/grpc_link.h"
#include "server/transport/port.h"
#include "server/worker/worker.h"

namespace headrace {

void AddPeerMethods(RawService& service, Worker& worker, Port& port, const StatusSource& status) {
  service.AddStream(kLinkMethod, [&worker](grpc::CallbackServerContext* context) {
    return AcceptGrpcLink(context, worker.switchboard().Accept());
  });
  service.AddBlocking<pb::IntroduceRequest, pb::Introduction>(
      "/headrace.pb.PeerService/Introduce",
      [&port](const auto& /*request*/, auto& response, const auto& /*token*/) {
        port.Introduce(response);
      });
  service.AddBlocking<pb::StatusRequest, pb::ClusterStatus>(
      "/headrace.pb.PeerService/Status",
      [&status](const auto& request, auto& response, const auto& /*token*/) {
        status.Describe(request.whole_cluster(), response);
      });
  service.AddBlocking<pb::OpenSessionRequest, pb::OpenSessionResponse>(
      "/headrace.pb.PeerService/OpenSession",
      [&worker](const auto& request, auto& response, const auto& /*token*/) {
        worker.OpenSession(request, response);
      });
  service.AddCommand<pb::EndSessionRequest>("/headrace.pb.PeerService/EndSession",
                                            [&worker](const auto& request, const auto& /*token*/) {
                                              worker.EndSession(request.session());
                                            });
  service.AddCommand<pb::RegisterPlanRequest>(
      "/headrace.pb.PeerService/RegisterPlan",
      [&worker](const auto& request, const auto& /*token*/) { worker.RegisterPlan(request); });
  service.AddCommand<pb::ReleasePlanRequest>("/headrace.pb.PeerService/ReleasePlan",
                                             [&worker](const auto& request, const auto& /*token*/) {
                                               worker.ReleasePlan(request.session(),
                                                                  request.plan());
                                             });
  service.AddCommand<pb::ClearContainersRequest>(
      "/headrace.pb.PeerService/ClearContainers",
      [&worker](const auto& request, const auto& /*token*/) {
        worker.ClearContainers({request.containers().begin(), request.containers().end()});
      });
}

}  // namespace headrace
