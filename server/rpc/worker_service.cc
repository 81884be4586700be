#include <limits>

#include "google/protobuf/io/coded_stream.h"
#include "kernels/limits/memory.h"
#include "kernels/wire/raw_codec.h"
#include "server/hosting/hosted_session.h"
#include "server/rpc/raw_service.h"
#include "server/rpc/services.h"
#include "server/text/client_text.h"

namespace headrace {
namespace {

using google::protobuf::io::CodedInputStream;
using Token = Master::Token;

constexpr size_t kMaxErrorBytes = 1 << 20;

std::string HandleOf(const std::string& session) { return "worker session " + session; }

void CreateSession(Master& master, const pb::CreateWorkerSessionRequest& request) {
  const auto is_outdated = [&](Tenant& tenant) {
    const auto* session = dynamic_cast<HostedSession*>(&tenant);
    return session != nullptr && session->IsOutdatedBy(request);
  };
  master.RequireServing();
  master.sessions().CloseIf(is_outdated, absl::AbortedError("The session's master has restarted"));
  master.AddTenant(HandleOf(request.session_handle()),
                   std::make_shared<HostedSession>(master, request));
}

template <typename Request>
Held<HostedSession> Hold(Master& master, const Request& request, const Token& token) {
  master.RequireServing();
  auto session = master.sessions().TryFind<HostedSession>(HandleOf(request.session_handle()));
  if (session == nullptr) {
    Fail(Code::kAborted, "The worker session '", request.session_handle(), "' is not found on ",
         master.worker().task().ToString(),
         ": it was closed or idle for too long (--session-idle-timeout), or the task restarted");
  }
  return {std::move(session), token};
}

// The feeds' tensors go to `feeds`, and only their keys to `request`.
void ReadRunGraph(CodedInputStream& in, pb::RunGraphRequest& request, std::vector<Tensor>& feeds) {
  google::protobuf::RepeatedPtrField<pb::NamedTensorProto> keys;
  const auto read_feed = [&] {
    Tensor& feed = feeds.emplace_back();
    const auto read_tensor = [&] {
      const MemoryGuard guard;
      feed = ReadTensor(in);
    };
    ReadMessageExcept(in, pb::NamedTensorProto::kTensorFieldNumber, read_tensor, *keys.Add());
    Require(feed.valid(), "A feed has no tensor");
  };
  ReadMessageExcept(in, pb::RunGraphRequest::kSendFieldNumber, read_feed, request);
  *request.mutable_send() = std::move(keys);
}

absl::Cord EncodeRunGraph(const pb::RunGraphRequest& request, const StepResult& result) {
  ThrowIfError(result.status);
  pb::RunGraphResponse observed;
  if (result.metadata != nullptr) {
    observed.mutable_step_stats()->Swap(result.metadata->mutable_step_stats());
    observed.mutable_partition_graph()->Swap(result.metadata->mutable_partition_graphs());
  }
  absl::Cord response = observed.SerializeAsCord();
  for (int i = 0; i < request.recv_key_size(); ++i) {
    absl::Cord named;
    AppendField(pb::NamedTensorProto::kNameFieldNumber, absl::Cord(request.recv_key(i)), named);
    AppendField(pb::NamedTensorProto::kTensorFieldNumber, SerializeTensor(result.fetches[i]),
                named);
    AppendField(pb::RunGraphResponse::kRecvFieldNumber, std::move(named), response);
  }
  if (response.size() > std::numeric_limits<int32_t>::max()) {
    Fail(Code::kResourceExhausted, "The step's results are over protobuf's limit of 2 GiB");
  }
  return response;
}

void ReplyToRunGraph(UnaryCall& call, const pb::RunGraphRequest& request,
                     const StepResult& result) {
  absl::Cord response;
  const absl::Status status = Catch([&] { response = EncodeRunGraph(request, result); });
  if (status.ok()) return call.Reply(std::move(response));
  if (!request.store_errors_in_response_body()) return call.Fail(status);
  pb::RunGraphResponse failure;
  failure.set_status_code(static_cast<int>(status.code()));
  failure.set_status_error_message(ClientText(status.message(), kMaxErrorBytes));
  call.Reply(failure.SerializeAsCord());
}

void ServeRunGraph(Master& master, UnaryCall& call) {
  const auto request = std::make_shared<pb::RunGraphRequest>();
  const Token token = call.cancellation();
  std::vector<Tensor> feeds;
  std::shared_ptr<HostedSession> session;
  const absl::Status status = Catch([&] {
    call.ReadRequest([&](CodedInputStream& in) { ReadRunGraph(in, *request, feeds); });
    session = Hold(master, *request, token).get();
  });
  if (!status.ok()) return ReplyToRunGraph(call, *request, master.steps().CountRefusal(status));
  session->Run(*request, std::move(feeds), token, [&call, request](const StepResult& result) {
    ReplyToRunGraph(call, *request, result);
  });
}

void ServeRecvTensor(StockLink& link, UnaryCall& call) {
  pb::RecvTensorRequest request;
  const absl::Status parsed = Catch([&] { RawService::ParseRequest(call, request); });
  if (!parsed.ok()) return call.Fail(parsed);
  const Token token = call.cancellation();
  link.Serve(request, token, [&call](const absl::Status& status, absl::Cord response) {
    status.ok() ? call.Reply(std::move(response)) : call.Fail(status);
  });
}

void ServeCleanupGraph(Exchange& exchange, UnaryCall& call) {
  pb::CleanupGraphRequest request;
  const absl::Status parsed = Catch([&] { RawService::ParseRequest(call, request); });
  if (!parsed.ok()) return call.Fail(parsed);
  exchange.Close(request.step_id());
  call.Reply({});
}

}  // namespace

void AddWorkerMethods(RawService& service, Master& master) {
  Worker& worker = master.worker();
  service.AddUnary("/tensorflow.WorkerService/RunGraph",
                   [&master](UnaryCall& call) { ServeRunGraph(master, call); });
  service.AddUnary("/tensorflow.WorkerService/RecvTensor",
                   [&worker](UnaryCall& call) { ServeRecvTensor(worker.stock(), call); });
  service.AddUnary("/tensorflow.WorkerService/CleanupGraph", [&worker](UnaryCall& call) {
    ServeCleanupGraph(worker.stock().exchange(), call);
  });
  service.AddBlocking<pb::Nothing, pb::GetStatusResponse>(
      "/tensorflow.WorkerService/GetStatus",
      [&master, &worker](const auto& /*request*/, auto& response, const Token& /*token*/) {
        master.RequireServing();
        for (size_t i = 0; i < worker.devices().size(); ++i) {
          worker.Describe(worker.task(), i, *response.add_device_attributes());
        }
      });
  service.AddCommand<pb::CreateWorkerSessionRequest>(
      "/tensorflow.WorkerService/CreateWorkerSession",
      [&master](const auto& request, const Token& /*token*/) { CreateSession(master, request); });
  service.AddCommand<pb::DeleteWorkerSessionRequest>(
      "/tensorflow.WorkerService/DeleteWorkerSession",
      [&master](const auto& request, const Token& /*token*/) {
        master.sessions().Close(HandleOf(request.session_handle()),
                                absl::CancelledError("The session has been closed"));
      });
  service.AddBlocking<pb::RegisterGraphRequest, pb::RegisterGraphResponse>(
      "/tensorflow.WorkerService/RegisterGraph",
      [&master](const auto& request, auto& response, const Token& token) {
        response.set_graph_handle(Hold(master, request, token)->Register(request, token));
      });
  service.AddCommand<pb::DeregisterGraphRequest>(
      "/tensorflow.WorkerService/DeregisterGraph",
      [&master](const auto& request, const Token& /*token*/) {
        // It may well arrive after the session's end.
        auto session = master.sessions().TryFind<HostedSession>(HandleOf(request.session_handle()));
        if (session != nullptr) session->Deregister(request.graph_handle());
      });
  service.AddCommand<pb::CleanupAllRequest>(
      "/tensorflow.WorkerService/CleanupAll",
      [&worker](const auto& request, const Token& /*token*/) {
        worker.ClearContainers({request.container().begin(), request.container().end()});
      });
  // A master that traces a step asks for a log of its transfers. The trace itself has them.
  service.AddUnary("/tensorflow.WorkerService/Logging", [](UnaryCall& call) { call.Reply({}); });
  for (const char* path :
       {"/tensorflow.WorkerService/CompleteGroup", "/tensorflow.WorkerService/CompleteInstance",
        "/tensorflow.WorkerService/GetStepSequence", "/tensorflow.WorkerService/RecvBuf"}) {
    service.AddUnary(path, [](UnaryCall& call) {
      call.Fail(absl::UnimplementedError("Headrace has no collective ops"));
    });
  }
}

}  // namespace headrace
