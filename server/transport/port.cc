#include "server/transport/port.h"

#include <netinet/in.h>
#include <poll.h>

#include <cerrno>
#include <system_error>

#include "absl/strings/escaping.h"
#include "protos/introduction.pb.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

constexpr auto kGreetingTime = std::chrono::seconds(20);
// Past this many, the oldest is dropped, so silent connections cannot keep others out.
constexpr size_t kMaxNewcomers = 1024;

// Both IP families keep the port at the same offset.
in_port_t& PortOf(SocketAddress& address) {
  return reinterpret_cast<sockaddr_in&>(address.storage).sin_port;
}

// Not valid(), with `error` set, on failure. Otherwise `address` is the one that was bound.
OwnedFd TryListen(SocketAddress& address, int& error) {
  const int family = address.storage.ss_family;
  OwnedFd socket(::socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int on = 1, off = 0;
  if (socket.valid()) {
    setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    if (family == AF_INET6) setsockopt(socket.get(), IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof(off));
    if (bind(socket.get(), address.get(), address.size) == 0 &&
        listen(socket.get(), SOMAXCONN) == 0 &&
        getsockname(socket.get(), const_cast<sockaddr*>(address.get()), &address.size) == 0) {
      return socket;
    }
  }
  error = errno;
  return {};
}

// A name may stand for addresses that this host lacks, such as an IPv6 one. One will do, but none
// may belong to another server. Returns the port.
int ListenOnAll(const std::string& address, std::vector<OwnedFd>& listeners, bool& is_loopback) {
  in_port_t port = 0;
  int error = 0;
  for (SocketAddress& candidate : SocketAddress::Resolve(address)) {
    if (port != 0) PortOf(candidate) = port;
    OwnedFd socket = TryListen(candidate, error);
    if (error == EADDRINUSE) break;
    if (!socket.valid()) continue;
    port = PortOf(candidate);
    is_loopback &= candidate.IsLoopback();
    listeners.push_back(std::move(socket));
  }
  if (port != 0 && error != EADDRINUSE) return ntohs(port);
  Fail(Code::kUnavailable, std::generic_category().message(error),
       error == EADDRNOTAVAIL ? ". If that is not an address of this host, give one with --listen"
                              : "");
}

}  // namespace

Port::Port(const std::string& address, LinkKinds kinds) : kinds_(kinds) {
  const absl::Status status = Catch([&] {
    const int port = ListenOnAll(address, listeners_, is_loopback_);
    address_ = absl::StrCat(address.substr(0, address.rfind(':')), ":", port);
  });
  if (!status.ok()) Fail(Code::kUnavailable, "Cannot listen on ", address, ": ", status.message());
  if (!kinds.shared_memory) return;
  const std::string name = "headrace-" + absl::BytesToHexString(RandomBytes(16));
  SocketAddress local = SocketAddress::Local(name);
  int error = 0;
  if (OwnedFd socket = TryListen(local, error); socket.valid()) {
    listeners_.push_back(std::move(socket));
    local_name_ = name;
  }
}

Port::~Port() { Stop(); }

void Port::Start(Handlers handlers) {
  handlers_ = std::move(handlers);
  thread_ = std::thread([this] { Serve(); });
}

void Port::Stop() {
  stop_.Ring();
  if (thread_.joinable()) thread_.join();
  listeners_.clear();
  newcomers_.clear();
}

void Port::Introduce(pb::Introduction& offer) {
  offer.set_ticket(tickets_.Issue());
  offer.set_local_socket(local_name_);
  offer.set_takes_tcp(kinds_.tcp);
}

void Port::Serve() {
  constexpr int kExpiryCheckMs = 1000;
  while (true) {
    std::vector<pollfd> wanted;
    wanted.reserve(newcomers_.size() + listeners_.size() + 1);
    for (const Newcomer& newcomer : newcomers_) wanted.push_back({newcomer.socket.get(), POLLIN});
    for (const OwnedFd& listener : listeners_) wanted.push_back({listener.get(), POLLIN});
    wanted.push_back({stop_.fd(), POLLIN});
    poll(wanted.data(), wanted.size(), newcomers_.empty() ? -1 : kExpiryCheckMs);
    if (wanted.back().revents != 0) return;

    const Deadline now = std::chrono::steady_clock::now();
    auto event = wanted.begin();
    for (Newcomer& newcomer : std::exchange(newcomers_, {})) {
      bool undecided = (event++)->revents == 0;
      const absl::Status status = Catch([&] { undecided = undecided || Hear(newcomer); });
      if (!status.ok()) spdlog::warn("A connection was dropped: {}", status.message());
      if (undecided && now < newcomer.deadline) newcomers_.push_back(std::move(newcomer));
    }
    for (size_t i = 0; i < listeners_.size(); ++i) {
      if ((event++)->revents != 0) Admit(i);
    }
  }
}

void Port::Admit(size_t listener) {
  OwnedFd socket = Accept(listeners_[listener]);
  const bool exhausted = !socket.valid() && (errno == EMFILE || errno == ENFILE);
  if (!newcomers_.empty() && (exhausted || newcomers_.size() >= kMaxNewcomers)) {
    newcomers_.erase(newcomers_.begin());
  } else if (exhausted) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // The listener stays readable.
  }
  if (!socket.valid()) return;
  const bool is_local = !local_name_.empty() && listener + 1 == listeners_.size();
  newcomers_.push_back(
      {std::move(socket), is_local, std::chrono::steady_clock::now() + kGreetingTime});
}

// Returns whether it has to say more.
bool Port::Hear(Newcomer& newcomer) {
  char bytes[kGreetingBytes];
  const int fd = newcomer.socket.get();
  if (newcomer.greeting.empty() && !newcomer.is_local && recv(fd, bytes, 1, MSG_PEEK) == 1 &&
      bytes[0] != kLinkGreeting[0]) {
    handlers_.on_grpc(std::move(newcomer.socket));
    return false;
  }
  const ssize_t count = recv(fd, bytes, kGreetingBytes - newcomer.greeting.size(), 0);
  if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
  newcomer.greeting.append(bytes, count);
  if (newcomer.greeting.size() < kGreetingBytes) return true;
  Welcome(newcomer);
  return false;
}

void Port::Welcome(Newcomer& newcomer) {
  const std::string_view greeting = newcomer.greeting;
  const bool is_link = greeting.starts_with(kLinkGreeting) && (newcomer.is_local || kinds_.tcp);
  const bool is_client = greeting.starts_with(kCallGreeting) && newcomer.is_local &&
                         handlers_.on_client != nullptr && handlers_.has_room_for_client();
  if (!is_link && !is_client) return;
  const std::optional<std::string> answer = tickets_.Redeem(greeting.substr(kLinkGreeting.size()));
  if (!answer) return;
  const OwnedFd memory = is_link && newcomer.is_local ? NewPipeMemory() : OwnedFd();
  SendExactly(newcomer.socket, *answer, memory.valid() ? &memory : nullptr);
  if (is_client) return handlers_.on_client(std::move(newcomer.socket));
  handlers_.on_link(memory.valid()
                        ? NewSharedMemoryPipe(std::move(newcomer.socket), memory, /*is_first=*/true)
                        : NewSocketPipe(std::move(newcomer.socket)));
}

}  // namespace headrace
