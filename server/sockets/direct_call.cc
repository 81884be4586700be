#include "server/sockets/direct_call.h"

#include <poll.h>

#include <cstring>
#include <limits>

#include "kernels/core/tensor.h"

namespace headrace {
namespace {

struct Prefix {
  uint32_t tag;
  uint32_t size;
};

void Discard(const OwnedFd& socket, size_t count, Deadline deadline) {
  std::string scrap(64 << 10, '\0');
  for (; count > 0; count -= scrap.size()) {
    scrap.resize(std::min(scrap.size(), count));
    ReceiveExactly(socket, scrap, deadline);
  }
}

}  // namespace

void SendPacket(const OwnedFd& socket, Packet packet, Deadline deadline) {
  const Prefix prefix = {packet.tag, static_cast<uint32_t>(packet.body.size())};
  packet.body.Prepend(std::string_view(reinterpret_cast<const char*>(&prefix), sizeof(prefix)));
  while (!packet.body.empty()) {
    const size_t count = SendSome(socket, packet.body);
    packet.body.RemovePrefix(count);
    if (count == 0) Await(socket, POLLOUT, deadline);
  }
}

Packet ReceivePacket(const OwnedFd& socket, Deadline deadline, size_t max_bytes) {
  // Nothing follows a packet until it has been answered, so reading ahead takes only its own bytes.
  char first[1024];
  size_t filled = 0;
  while (filled < sizeof(Prefix)) {
    Await(socket, POLLIN, deadline);
    filled += ReceiveSome(socket, std::span(first).subspan(filled));
  }
  Prefix prefix = {};
  std::memcpy(&prefix, first, sizeof(prefix));
  const std::string_view begun(first + sizeof(prefix), filled - sizeof(prefix));
  if (prefix.size < begun.size() || prefix.size > std::numeric_limits<int32_t>::max()) {
    Fail(Code::kUnavailable, "the other side sent a malformed packet");
  }
  if (prefix.size == begun.size()) return {prefix.tag, absl::Cord(begun)};

  Tensor body;  // Its memory is reused.
  const absl::Status room = Catch([&] {
    if (prefix.size > max_bytes) {
      Fail(Code::kResourceExhausted, "The request has ", prefix.size, " bytes, and the limit is ",
           max_bytes, " (--max-message-size)");
    }
    body = Tensor(DType::kUInt8, {prefix.size}, HostAllocator());
  });
  if (!room.ok()) {
    Discard(socket, prefix.size - begun.size(), deadline);
    Throw(room);
  }
  const std::span<char> bytes(body.mutable_raw<char>(), prefix.size);
  ReceiveExactly(socket, bytes.subspan(begun.copy(bytes.data(), begun.size())), deadline);
  return {prefix.tag, absl::MakeCordFromExternal({bytes.data(), bytes.size()}, [body] {})};
}

}  // namespace headrace
