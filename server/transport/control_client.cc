#include "server/transport/control_client.h"

#include <future>
#include <limits>

#include "google/protobuf/message_lite.h"
#include "grpcpp/channel.h"
#include "grpcpp/generic/generic_stub_callback.h"
#include "grpcpp/impl/proto_utils.h"

namespace headrace {

using google::protobuf::MessageLite;

ControlClient::ControlClient(const Network& network, const std::string& address)
    : channel_(NewPeerChannel(network, address)) {}

absl::Status ControlClient::Call(std::string_view method, const MessageLite& request,
                                 MessageLite& response, const Options& options) const {
  if (request.ByteSizeLong() > std::numeric_limits<int32_t>::max()) {
    return absl::ResourceExhaustedError("One task's share of the graph is over 2 GiB");
  }
  const auto context = std::make_shared<grpc::ClientContext>();
  context->set_deadline(std::chrono::system_clock::now() + options.timeout);
  context->set_wait_for_ready(options.wait_for_task);
  CancellationToken never;
  CancellationToken& token = options.cancellation != nullptr ? *options.cancellation : never;
  const auto watch = token.Register([context](const absl::Status&) { context->TryCancel(); });
  if (!watch) return token.cause();

  const auto ended = std::make_shared<std::promise<grpc::Status>>();
  const std::string path = absl::StrCat("/headrace.pb.PeerService/", method);
  grpc::TemplatedGenericStubCallback<MessageLite, MessageLite>(channel_).UnaryCall(
      context.get(), path, {}, &request, &response,
      [ended](const grpc::Status& status) { ended->set_value(status); });
  const grpc::Status status = ended->get_future().get();
  token.Deregister(*watch);

  if (!status.ok() && token.cancelled()) return token.cause();
  if (status.error_code() == grpc::StatusCode::DEADLINE_EXCEEDED) {
    return absl::UnavailableError(absl::StrCat(
        "it did not answer within ", std::chrono::duration<double>(options.timeout).count(), " s (",
        status.error_message(), ")"));
  }
  const bool cut_off = status.error_code() == grpc::StatusCode::CANCELLED;
  return {
      cut_off ? absl::StatusCode::kUnavailable : static_cast<absl::StatusCode>(status.error_code()),
      status.error_message()};
}

}  // namespace headrace
