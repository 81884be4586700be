#include "server/rpc/listen_address.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/strip.h"
#include "kernels/core/error.h"
#include "server/master/cluster_spec.h"

namespace headrace {
namespace {

// Returns the port that was bound, or minus the error number.
int TryBind(const addrinfo& candidate) {
  const int fd = socket(candidate.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (fd < 0) return -errno;
  const absl::Cleanup closer = [fd] { close(fd); };
  const int on = 1;
  setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
  sockaddr_in6 bound = {};  // Both families keep the port at the same offset.
  socklen_t size = sizeof(bound);
  if (bind(fd, candidate.ai_addr, candidate.ai_addrlen) != 0 ||
      getsockname(fd, reinterpret_cast<sockaddr*>(&bound), &size) != 0) {
    return -errno;
  }
  return ntohs(bound.sin6_port);
}

}  // namespace

std::string CheckListenAddress(const std::string& address) {
  const HostPort parsed = HostPort::Parse(address, /*allow_any_port=*/true);
  const std::string host(absl::StripSuffix(absl::StripPrefix(parsed.host, "["), "]"));
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* candidates = nullptr;
  if (const int error =
          getaddrinfo(host.c_str(), absl::StrCat(parsed.port).c_str(), &hints, &candidates)) {
    Fail(Code::kUnavailable, "Cannot listen on ", address, ": ", gai_strerror(error));
  }
  const absl::Cleanup freer = [candidates] { freeaddrinfo(candidates); };
  // A name may stand for addresses that this host lacks, such as an IPv6 one. One will do, but none
  // may belong to another server.
  int port = 0;
  int error = 0;
  for (const addrinfo* it = candidates; it != nullptr && error != EADDRINUSE; it = it->ai_next) {
    const int result = TryBind(*it);
    (result < 0 ? error : port) = std::abs(result);
  }
  if (port == 0 || error == EADDRINUSE) {
    Fail(Code::kUnavailable, "Cannot listen on ", address, ": ",
         std::generic_category().message(error),
         error == EADDRNOTAVAIL ? ". If that is not an address of this host, give one with --listen"
                                : "");
  }
  return absl::StrCat(parsed.host, ":", port);
}

}  // namespace headrace
