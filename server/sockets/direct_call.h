// Calls of MasterService over a local socket, for clients on the task's own host. They save gRPC's
// threads and framing, which are most of a short step (`./dev bench native`). A connection carries
// one call at a time, and hanging up cancels it.
#pragma once

#include <cstdint>

#include "absl/strings/cord.h"
#include "server/sockets/socket.h"

namespace headrace {

// A request's tag. A reply's is its status code, and unless that is OK its body is the message.
enum class DirectMethod : uint32_t { kRunStep, kRunCallable };

struct Packet {
  uint32_t tag = 0;
  absl::Cord body;
};

// Both block, and throw UNAVAILABLE. A body of over `max_bytes`, or one for which there is no
// memory, is read and dropped, and RESOURCE_EXHAUSTED is thrown.
void SendPacket(const OwnedFd& socket, Packet packet, Deadline deadline);
Packet ReceivePacket(const OwnedFd& socket, Deadline deadline, size_t max_bytes = SIZE_MAX);

}  // namespace headrace
