#include "server/transport/network.h"

#include "grpcpp/support/channel_arguments.h"

namespace headrace {

std::shared_ptr<grpc::Channel> NewPeerChannel(const Network& network, const std::string& address,
                                              bool pings) {
  const auto silence_ms = static_cast<int>(network.silence.count());
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS,
                   silence_ms);  // In truth, the time to connect.
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1000);
  arguments.SetInt(GRPC_ARG_DNS_ARES_QUERY_TIMEOUT_MS, silence_ms);
  if (!pings) return network.caller.Open(address, arguments);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, silence_ms / 4);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, silence_ms);
  arguments.SetInt("grpc.http2.ping_timeout_ms", silence_ms);  // Only this one ends a connection.
  return network.caller.Open(address, arguments);
}

}  // namespace headrace
