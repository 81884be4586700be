#include "server/rpc/proxy.h"

#include <mutex>

#include "grpcpp/generic/callback_generic_service.h"
#include "grpcpp/generic/generic_stub_callback.h"
#include "grpcpp/security/server_credentials.h"
#include "server/master/cluster_spec.h"
#include "server/rpc/grpc_server.h"
#include "server/transport/network.h"
#include "server/transport/port.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

using grpc::ByteBuffer;

// One call, taken as a stream whatever its kind. Requests flow one way and replies the other, one
// at a time, and each flow has a hold on the upstream call.
class Relay final : public grpc::ServerGenericBidiReactor {
 public:
  Relay(const std::shared_ptr<grpc::Channel>& channel, grpc::GenericCallbackServerContext& call)
      : context_(grpc::ClientContext::FromCallbackServerContext(call)) {  // With its deadline.
    grpc::GenericStubCallback(channel).PrepareBidiStreamingCall(context_.get(), call.method(), {},
                                                                &upstream_);
    upstream_.AddMultipleHolds(2);
    upstream_.StartRead(&reply_);
    StartRead(&request_);
    upstream_.StartCall();
  }

 private:
  class Upstream final : public grpc::ClientBidiReactor<ByteBuffer, ByteBuffer> {
   public:
    explicit Upstream(Relay& relay) : relay_(relay) {}
    void OnWriteDone(bool ok) override { relay_.OnRequestPassed(ok); }
    void OnReadDone(bool ok) override {
      ok ? relay_.StartWrite(&relay_.reply_) : relay_.EndReplies();
    }
    void OnDone(const grpc::Status& status) override {
      if (status.error_code() == grpc::StatusCode::UNAVAILABLE ||
          status.error_code() == grpc::StatusCode::UNAUTHENTICATED) {
        spdlog::warn("A call has failed: {:?}", status.error_message());
      }
      relay_.Finish(status);
    }

   private:
    Relay& relay_;
  };

  void OnReadDone(bool ok) override {
    if (const std::scoped_lock lock(mutex_); !std::exchange(awaits_request_, false)) return;
    if (ok) return upstream_.StartWrite(&request_);
    upstream_.StartWritesDone();
    upstream_.RemoveHold();
  }

  void OnRequestPassed(bool ok) {
    request_.Clear();
    std::unique_lock lock(mutex_);
    const bool goes_on = awaits_request_ = ok && !replies_ended_;
    lock.unlock();
    goes_on ? StartRead(&request_) : upstream_.RemoveHold();
  }

  void OnWriteDone(bool ok) override {
    if (ok) return upstream_.StartRead(&reply_);
    context_->TryCancel();
    EndReplies();
  }

  // The client may never send another request, so that flow is given up too.
  void EndReplies() {
    std::unique_lock lock(mutex_);
    replies_ended_ = true;
    const bool was_waiting = std::exchange(awaits_request_, false);
    lock.unlock();
    if (was_waiting) upstream_.RemoveHold();
    upstream_.RemoveHold();
  }

  void OnCancel() override { context_->TryCancel(); }
  void OnDone() override { delete this; }

  const std::unique_ptr<grpc::ClientContext> context_;
  Upstream upstream_{*this};
  ByteBuffer request_;
  ByteBuffer reply_;

  std::mutex mutex_;
  bool awaits_request_ = true;
  bool replies_ended_ = false;
};

class RelayService final : public grpc::CallbackGenericService {
 public:
  explicit RelayService(const Target& target)
      : channel_(NewPeerChannel({.caller = target.caller}, target.address)) {}

  grpc::ServerGenericBidiReactor* CreateReactor(grpc::GenericCallbackServerContext* call) override {
    return new Relay(channel_, *call);
  }

 private:
  const std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace

struct Proxy::Parts {
  Parts(const std::string& listen, const Target& target)
      : service(target), port(listen, {.shared_memory = false, .tcp = false}) {}

  RelayService service;
  std::unique_ptr<GrpcServer> server;
  Port port;
};

Proxy::Proxy(const std::string& listen, const Target& target) {
  HostPort::Parse(listen, /*allow_any_port=*/true);
  parts_ = std::make_unique<Parts>(listen, target);
  Require(parts_->port.is_loopback(), "The proxy listens only on loopback, not on ", listen,
          ": whoever reaches it acts with its credentials");
  grpc::ServerBuilder builder;
  builder.RegisterCallbackGenericService(&parts_->service);
  parts_->server = std::make_unique<GrpcServer>(
      builder, GrpcServer::Options{.credentials = grpc::InsecureServerCredentials(),
                                   .silence = Network().silence});
  parts_->port.Start({.on_grpc = std::bind_front(&GrpcServer::Serve, parts_->server.get())});
}

Proxy::~Proxy() {
  parts_->port.Stop();
  parts_->server->Shutdown();
}

const std::string& Proxy::address() const { return parts_->port.address(); }

}  // namespace headrace
