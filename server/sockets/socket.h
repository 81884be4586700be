#pragma once

#include <sys/socket.h>

#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/cord.h"

namespace headrace {

// Owns a file descriptor.
class OwnedFd {
 public:
  OwnedFd() = default;
  explicit OwnedFd(int fd) : fd_(fd) {}
  OwnedFd(OwnedFd&& other) noexcept : fd_(other.Release()) {}
  OwnedFd& operator=(OwnedFd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~OwnedFd();

  bool valid() const { return fd_ >= 0; }
  int get() const { return fd_; }
  int Release() { return std::exchange(fd_, -1); }

 private:
  int fd_ = -1;
};

// A descriptor that one thread makes readable, to interrupt the poll of another.
class Alarm {
 public:
  Alarm();
  int fd() const { return fd_.get(); }
  void Ring() const;
  void Silence() const;

 private:
  const OwnedFd fd_;
};

struct SocketAddress {
  // A name in Linux's abstract namespace, which leaves no file behind and is seen only within one
  // network namespace.
  static SocketAddress Local(std::string_view name);
  // All that "host:port" stands for. May block. Throws UNAVAILABLE.
  static std::vector<SocketAddress> Resolve(std::string_view address);

  bool IsLoopback() const;
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }

  sockaddr_storage storage = {};
  socklen_t size = 0;
};

using Deadline = std::chrono::steady_clock::time_point;

// The functions below throw UNAVAILABLE. All sockets are non-blocking and send without delay.

// Throws with `what` and the text of errno.
[[noreturn]] void FailWithErrno(std::string_view what);

OwnedFd Connect(const SocketAddress& address, Deadline deadline);
// Not valid(), with errno set, if there is none to be had now.
OwnedFd Accept(const OwnedFd& listener);

// Waits for poll's `events`.
void Await(const OwnedFd& socket, short events, Deadline deadline);
// Each moves what it can without waiting, and returns how many bytes that was.
size_t SendSome(const OwnedFd& socket, const absl::Cord& bytes);
size_t ReceiveSome(const OwnedFd& socket, std::span<char> room);

// For the few bytes of a handshake. `attached` travels with them, over a local socket.
void SendExactly(const OwnedFd& socket, std::string_view bytes, const OwnedFd* attached = nullptr);
void ReceiveExactly(const OwnedFd& socket, std::span<char> bytes, Deadline deadline,
                    OwnedFd* attached = nullptr);

}  // namespace headrace
