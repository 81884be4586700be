#include "server/sockets/introductions.h"

#include <sys/random.h>

#include <algorithm>

#include "kernels/core/error.h"

namespace headrace {
namespace {

constexpr auto kTicketLife = std::chrono::seconds(30);
constexpr size_t kMaxTickets = 8192;

}  // namespace

bool IsSameSecret(std::string_view a, std::string_view b) {
  unsigned difference = a.size() ^ b.size();
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

std::string RandomBytes(size_t count) {
  std::string bytes(count, '\0');
  if (getentropy(bytes.data(), count) != 0) Fail(Code::kInternal, "The system gives no entropy");
  return bytes;
}

void Tickets::DropExpired() {
  const Deadline now = std::chrono::steady_clock::now();
  while (!tickets_.empty() && (tickets_.front().expiry < now || tickets_.size() > kMaxTickets)) {
    tickets_.pop_front();
  }
}

std::string Tickets::Issue() {
  std::string bytes = RandomBytes(2 * kHalfTicketBytes);
  const std::scoped_lock lock(mutex_);
  tickets_.push_back({bytes, std::chrono::steady_clock::now() + kTicketLife});
  DropExpired();
  return bytes;
}

std::optional<std::string> Tickets::Redeem(std::string_view first_half) {
  const std::scoped_lock lock(mutex_);
  DropExpired();
  const auto ticket = std::ranges::find_if(tickets_, [&](const Ticket& candidate) {
    return IsSameSecret(std::string_view(candidate.bytes).substr(0, kHalfTicketBytes), first_half);
  });
  if (ticket == tickets_.end()) return std::nullopt;
  std::string answer = ticket->bytes.substr(kHalfTicketBytes);
  tickets_.erase(ticket);
  return answer;
}

void PresentTicket(const OwnedFd& socket, std::string_view greeting, std::string_view ticket,
                   Deadline deadline, OwnedFd* attached) {
  if (ticket.size() != 2 * kHalfTicketBytes) Fail(Code::kUnavailable, "the ticket is malformed");
  SendExactly(socket, absl::StrCat(greeting, ticket.substr(0, kHalfTicketBytes)));
  std::string answer(kHalfTicketBytes, '\0');
  ReceiveExactly(socket, answer, deadline, attached);
  if (!IsSameSecret(answer, ticket.substr(kHalfTicketBytes))) {
    Fail(Code::kUnavailable, "something else has answered in the task's place");
  }
}

}  // namespace headrace
