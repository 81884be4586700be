// The link that always works: one two-way gRPC stream.
#pragma once

#include <memory>
#include <string>

#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "server/transport/link.h"
#include "server/transport/network.h"

namespace headrace {

inline constexpr char kLinkMethod[] = "/headrace.pb.PeerService/Link";

// With the network bound, a Dialer.
void DialGrpcLink(const Network& network, const std::string& address,
                  std::unique_ptr<LinkListener> listener);

// Serves one call of kLinkMethod.
grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* AcceptGrpcLink(
    grpc::CallbackServerContext* context, std::unique_ptr<LinkListener> listener);

}  // namespace headrace
