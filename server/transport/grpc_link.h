// The link that always works: one two-way gRPC stream.
#pragma once

#include <memory>
#include <string>

#include "grpcpp/channel.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "server/transport/link.h"

namespace headrace {

inline constexpr char kLinkMethod[] = "/headrace.pb.PeerService/Link";

// A channel with a connection of its own, so that it remembers no earlier failure. It ignores proxy
// settings, and fails within about 20 s of its peer falling silent.
std::shared_ptr<grpc::Channel> NewPeerChannel(const std::string& address);

// A Dialer.
void DialGrpcLink(const std::string& address, std::unique_ptr<LinkListener> listener);

// Serves one call of kLinkMethod.
grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* AcceptGrpcLink(
    grpc::CallbackServerContext* context, std::unique_ptr<LinkListener> listener);

}  // namespace headrace
