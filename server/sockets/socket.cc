#include "server/sockets/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/strip.h"
#include "kernels/core/error.h"

namespace headrace {
namespace {

void SendWithoutDelay(const OwnedFd& socket) {
  const int on = 1;
  setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));  // Fails on a local socket.
}

size_t CountOf(ssize_t result) {
  if (result < 0 && errno != EAGAIN && errno != EINTR) FailWithErrno("the connection broke");
  return std::max<ssize_t>(result, 0);
}

size_t CountOfReceived(ssize_t result) {
  if (result == 0) Fail(Code::kUnavailable, "the connection was closed");
  return CountOf(result);
}

// A message with one piece of data, and room for one descriptor.
struct Envelope {
  Envelope(void* bytes, size_t size) : data{bytes, size} {}

  iovec data;
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  msghdr header = {
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof(control)};
};

}  // namespace

OwnedFd::~OwnedFd() {
  if (valid()) close(fd_);
}

Alarm::Alarm() : fd_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (!fd_.valid()) FailWithErrno("cannot make an event descriptor");
}

void Alarm::Ring() const { eventfd_write(fd(), 1); }

void Alarm::Silence() const {
  eventfd_t count = 0;
  eventfd_read(fd(), &count);
}

SocketAddress SocketAddress::Local(std::string_view name) {
  SocketAddress address;
  auto& local = reinterpret_cast<sockaddr_un&>(address.storage);
  local.sun_family = AF_UNIX;
  const size_t length = name.copy(local.sun_path + 1, sizeof(local.sun_path) - 1);
  address.size = offsetof(sockaddr_un, sun_path) + 1 + length;
  return address;
}

std::vector<SocketAddress> SocketAddress::Resolve(std::string_view address) {
  const size_t colon = address.rfind(':');
  const std::string host(absl::StripSuffix(absl::StripPrefix(address.substr(0, colon), "["), "]"));
  const std::string port(address.substr(colon + 1));
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), port.c_str(), &hints, &found)) {
    Fail(Code::kUnavailable, gai_strerror(error));
  }
  const absl::Cleanup freer = [found] { freeaddrinfo(found); };
  std::vector<SocketAddress> addresses;
  for (const addrinfo* it = found; it != nullptr; it = it->ai_next) {
    SocketAddress one{.size = it->ai_addrlen};
    std::memcpy(&one.storage, it->ai_addr, one.size);
    const auto is_same = [&](const SocketAddress& other) {
      return other.size == one.size && std::memcmp(other.get(), one.get(), one.size) == 0;
    };
    if (std::ranges::none_of(addresses, is_same)) addresses.push_back(one);
  }
  return addresses;
}

bool SocketAddress::IsLoopback() const {
  if (storage.ss_family == AF_INET) {
    return ntohl(reinterpret_cast<const sockaddr_in&>(storage).sin_addr.s_addr) >> 24 == 127;
  }
  const in6_addr& address = reinterpret_cast<const sockaddr_in6&>(storage).sin6_addr;
  return storage.ss_family == AF_INET6 &&
         (IN6_IS_ADDR_LOOPBACK(&address) ||
          (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[12] == 127));
}

void FailWithErrno(std::string_view what) {
  Fail(Code::kUnavailable, what, ": ", std::generic_category().message(errno));
}

OwnedFd Connect(const SocketAddress& address, Deadline deadline) {
  OwnedFd socket(
      ::socket(address.storage.ss_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (!socket.valid()) FailWithErrno("cannot make a socket");
  SendWithoutDelay(socket);
  if (connect(socket.get(), address.get(), address.size) == 0) return socket;
  if (errno == EINPROGRESS) {
    Await(socket, POLLOUT, deadline);
    int error = 0;
    socklen_t size = sizeof(error);
    getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &error, &size);
    if (error == 0) return socket;
    errno = error;
  }
  FailWithErrno("cannot connect");
}

OwnedFd Accept(const OwnedFd& listener) {
  OwnedFd socket(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (!socket.valid()) return socket;
  SendWithoutDelay(socket);
  const int on = 1;  // Or an idle connection would outlive a host that has vanished.
  setsockopt(socket.get(), SOL_SOCKET, SO_KEEPALIVE, &on, sizeof(on));
  return socket;
}

void Await(const OwnedFd& socket, short events, Deadline deadline) {
  pollfd wanted = {socket.get(), events, 0};
  while (true) {
    const Deadline now = std::chrono::steady_clock::now();
    if (deadline <= now) Fail(Code::kUnavailable, "the other side does not answer");
    const int64_t left_ms = (deadline - now) / std::chrono::milliseconds(1) + 1;
    // No timeout is cheaper than a far one, which would have to be set and cleared.
    if (poll(&wanted, 1, left_ms > INT_MAX ? -1 : static_cast<int>(left_ms)) > 0) return;
  }
}

size_t SendSome(const OwnedFd& socket, const absl::Cord& bytes) {
  std::array<iovec, 64> pieces;
  msghdr header = {.msg_iov = pieces.data()};
  for (const std::string_view chunk : bytes.Chunks()) {
    pieces[header.msg_iovlen++] = {const_cast<char*>(chunk.data()), chunk.size()};
    if (header.msg_iovlen == pieces.size()) break;
  }
  return CountOf(sendmsg(socket.get(), &header, MSG_NOSIGNAL));
}

size_t ReceiveSome(const OwnedFd& socket, std::span<char> room) {
  return CountOfReceived(recv(socket.get(), room.data(), room.size(), 0));
}

void SendExactly(const OwnedFd& socket, std::string_view bytes, const OwnedFd* attached) {
  Envelope envelope(const_cast<char*>(bytes.data()), bytes.size());
  if (attached != nullptr) {
    cmsghdr* const control = CMSG_FIRSTHDR(&envelope.header);
    control->cmsg_len = CMSG_LEN(sizeof(int));
    control->cmsg_level = SOL_SOCKET;
    control->cmsg_type = SCM_RIGHTS;
    const int fd = attached->get();
    std::memcpy(CMSG_DATA(control), &fd, sizeof(fd));
  } else {
    envelope.header.msg_controllen = 0;
  }
  if (sendmsg(socket.get(), &envelope.header, MSG_NOSIGNAL) != std::ssize(bytes)) {
    FailWithErrno("cannot send");
  }
}

void ReceiveExactly(const OwnedFd& socket, std::span<char> bytes, Deadline deadline,
                    OwnedFd* attached) {
  while (!bytes.empty()) {
    Await(socket, POLLIN, deadline);
    Envelope envelope(bytes.data(), bytes.size());
    const size_t count = CountOfReceived(recvmsg(socket.get(), &envelope.header, MSG_CMSG_CLOEXEC));
    if (count == 0) continue;
    bytes = bytes.subspan(count);
    const cmsghdr* const control = CMSG_FIRSTHDR(&envelope.header);
    if (control == nullptr || control->cmsg_type != SCM_RIGHTS) continue;
    int fd = -1;
    std::memcpy(&fd, CMSG_DATA(control), sizeof(fd));
    OwnedFd received(fd);
    if (attached != nullptr) *attached = std::move(received);
  }
}

}  // namespace headrace
