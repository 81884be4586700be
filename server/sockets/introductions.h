// How a connection that is not gRPC's comes about. The caller first asks over gRPC, whose rules
// decide who may, and gets a ticket. It then connects to a local socket or to the task's own port
// and greets it with the ticket's first half. The task answers with the second half.
#pragma once

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "server/sockets/socket.h"

namespace headrace {

// Which fast links a task may use. gRPC is always allowed.
struct LinkKinds {
  bool shared_memory = true;
  bool tcp = true;
};

// A greeting begins with one of these, and no HTTP/2 or TLS connection with their first byte.
inline constexpr std::string_view kLinkGreeting = "\x89HRlink1";
inline constexpr std::string_view kCallGreeting = "\x89HRcall1";  // See direct_call.h.
inline constexpr size_t kHalfTicketBytes = 16;
inline constexpr size_t kGreetingBytes = kLinkGreeting.size() + kHalfTicketBytes;

// Bytes that nobody can guess.
std::string RandomBytes(size_t count);
// Takes the same time wherever the two differ.
bool IsSameSecret(std::string_view a, std::string_view b);

// The tickets that a task has given out. Each works once, and only for a short time. Thread-safe.
class Tickets {
 public:
  std::string Issue();
  // The second half, unless the first is not valid.
  std::optional<std::string> Redeem(std::string_view first_half);

 private:
  struct Ticket {
    std::string bytes;
    Deadline expiry;
  };

  void DropExpired();

  std::mutex mutex_;
  std::deque<Ticket> tickets_;  // Oldest first.
};

// The caller's side of the handshake. Throws UNAVAILABLE unless the answer is right.
void PresentTicket(const OwnedFd& socket, std::string_view greeting, std::string_view ticket,
                   Deadline deadline, OwnedFd* attached = nullptr);

}  // namespace headrace
