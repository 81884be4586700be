#include <atomic>
#include <limits>

#include "server/hosting/eager_context.h"
#include "server/rpc/raw_service.h"
#include "server/rpc/services.h"

namespace headrace {
namespace {

using Token = Master::Token;

std::string HandleOf(uint64_t context) { return absl::StrCat("eager context ", context); }

// ABORTED is ClusterCoordinator's cue to make the context again.
Held<EagerContext> Hold(Master& master, uint64_t id, const Token& token) {
  master.RequireServing();
  auto context = master.sessions().TryFind<EagerContext>(HandleOf(id));
  if (context == nullptr) {
    Fail(Code::kAborted, "Unable to find a context_id ", id, " on ",
         master.worker().task().ToString(),
         ": the context was closed or idle for too long, or the task restarted");
  }
  return {std::move(context), token};
}

void Reply(UnaryCall& call, const google::protobuf::MessageLite& response) {
  if (response.ByteSizeLong() > std::numeric_limits<int32_t>::max()) {
    return call.Fail(
        absl::ResourceExhaustedError("The results are over protobuf's limit of 2 GiB"));
  }
  call.Reply(response.SerializeAsCord());
}

// Works through one request's items in order, and stops at the first that fails.
class QueueRun : public std::enable_shared_from_this<QueueRun> {
 public:
  static void Serve(Master& master, UnaryCall& call) {
    std::shared_ptr<QueueRun> run;
    const absl::Status status = Catch([&] {
      pb::EnqueueRequest request;
      RawService::ParseRequest(call, request);
      Held<EagerContext> context = Hold(master, request.context_id(), call.cancellation());
      run = std::make_shared<QueueRun>(call, std::move(context), std::move(request));
    });
    status.ok() ? run->Advance() : call.Fail(status);
  }

  QueueRun(UnaryCall& call, Held<EagerContext> context, pb::EnqueueRequest request)
      : call_(call), context_(std::move(context)), request_(std::move(request)) {}

 private:
  // An operation that ends at once goes on in this loop, so that the stack stays flat.
  void Advance() {
    while (status_.ok() && response_.queue_response_size() < request_.queue_size()) {
      const pb::QueueItem& item = request_.queue(response_.queue_response_size());
      pb::QueueResponse& response = *response_.add_queue_response();
      if (!item.has_operation()) {
        status_ = Catch([&] { context_->Apply(item); });
        continue;
      }
      parties_ = 2;
      context_->Run(item.operation(), {}, response, Token(call_.cancellation()),
                    [self = shared_from_this()](const absl::Status& status) {
                      self->status_ = status;
                      if (--self->parties_ == 0) self->Advance();
                    });
      if (--parties_ > 0) return;
    }
    status_.ok() ? Reply(call_, response_) : call_.Fail(status_);
  }

  UnaryCall& call_;
  const Held<EagerContext> context_;
  const pb::EnqueueRequest request_;
  pb::EnqueueResponse response_;
  absl::Status status_;
  std::atomic<int> parties_ = 0;
};

void ServeComponent(Master& master, UnaryCall& call) {
  struct State {
    pb::RunComponentFunctionRequest request;
    pb::QueueResponse results;
    std::optional<Held<EagerContext>> context;
  };
  const auto state = std::make_shared<State>();
  const pb::RunComponentFunctionRequest& request = state->request;
  const Token token = call.cancellation();
  const absl::Status accepted = Catch([&] {
    RawService::ParseRequest(call, state->request);
    state->context.emplace(Hold(master, request.context_id(), token));
    Require(request.operation().is_function() && request.operation().is_component_function(),
            "RunComponentFunction is only for component functions");
  });
  if (!accepted.ok()) return call.Fail(accepted);
  (*state->context)
      ->Run(request.operation(), {request.output_num().begin(), request.output_num().end()},
            state->results, token, [&call, state](const absl::Status& status) {
              if (!status.ok()) return call.Fail(status);
              pb::RunComponentFunctionResponse response;
              response.mutable_shape()->Swap(state->results.mutable_shape());
              response.mutable_tensor()->Swap(state->results.mutable_tensor());
              Reply(call, response);
            });
}

// Makes and ends contexts one at a time, since a new one takes over the id of an old one.
class Lifecycle {
 public:
  Lifecycle(Master& master, bool own_addresses) : master_(master), own_addresses_(own_addresses) {}

  void Create(const pb::CreateContextRequest& request, pb::CreateContextResponse& response) {
    Require(request.context_id() != 0, "An eager context needs an id other than 0");
    const std::string handle = HandleOf(request.context_id());
    const std::scoped_lock lock(mutex_);
    master_.RequireServing();
    if (const auto old = master_.sessions().TryFind<EagerContext>(handle)) {
      Require(request.context_view_id() >= old->view_id(), "The ", handle,
              " exists already, at a later view");
      master_.sessions().Close(handle, absl::AbortedError("The eager context has been made anew"));
    }
    const auto context = std::make_shared<EagerContext>(master_, request, own_addresses_);
    master_.AddTenant(handle, context);
    context->ListDevices(*response.mutable_device_attributes());
  }

  // A request from before the latest update is about a context that the client has since revived.
  void Close(const pb::CloseContextRequest& request) {
    const std::string handle = HandleOf(request.context_id());
    const std::scoped_lock lock(mutex_);
    const auto context = master_.sessions().TryFind<EagerContext>(handle);
    if (context == nullptr || request.context_view_id() < context->view_id()) return;
    master_.sessions().Close(handle, absl::CancelledError("The eager context has been closed"));
  }

 private:
  Master& master_;
  const bool own_addresses_;
  std::mutex mutex_;
};

}  // namespace

void AddEagerMethods(RawService& service, Master& master, bool own_addresses) {
  const auto enqueue = [&master](UnaryCall& call) { QueueRun::Serve(master, call); };
  service.AddUnary("/tensorflow.eager.EagerService/Enqueue", enqueue);
  service.AddStreamOfCalls("/tensorflow.eager.EagerService/StreamingEnqueue", enqueue);
  service.AddUnary("/tensorflow.eager.EagerService/RunComponentFunction",
                   [&master](UnaryCall& call) { ServeComponent(master, call); });

  const auto lifecycle = std::make_shared<Lifecycle>(master, own_addresses);
  service.AddBlocking<pb::CreateContextRequest, pb::CreateContextResponse>(
      "/tensorflow.eager.EagerService/CreateContext",
      [lifecycle](const auto& request, auto& response, const Token& /*token*/) {
        lifecycle->Create(request, response);
      });
  service.AddCommand<pb::CloseContextRequest>(
      "/tensorflow.eager.EagerService/CloseContext",
      [lifecycle](const auto& request, const Token& /*token*/) { lifecycle->Close(request); });
  service.AddBlocking<pb::UpdateContextRequest, pb::UpdateContextResponse>(
      "/tensorflow.eager.EagerService/UpdateContext",
      [&master](const auto& request, auto& response, const Token& token) {
        const Held<EagerContext> context = Hold(master, request.context_id(), token);
        context->Update(request);
        context->ListDevices(*response.mutable_device_attributes());
      });
  service.AddBlocking<pb::KeepAliveRequest, pb::KeepAliveResponse>(
      "/tensorflow.eager.EagerService/KeepAlive",
      [&master](const auto& request, auto& response, const Token& token) {
        response.set_context_view_id(Hold(master, request.context_id(), token)->view_id());
      });
  // A request is answered only when its items are done, so there is never more to wait for.
  service.AddCommand<pb::KeepAliveRequest>("/tensorflow.eager.EagerService/WaitQueueDone",
                                           [&master](const auto& request, const Token& token) {
                                             Hold(master, request.context_id(), token);
                                           });
}

}  // namespace headrace
