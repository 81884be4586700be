// The two fast ways to move bytes between processes.
#pragma once

#include <chrono>
#include <memory>

#include "absl/strings/cord.h"
#include "server/sockets/socket.h"
#include "server/transport/framing.h"

namespace headrace {

// An ordered, two-way stream of bytes. One thread may read and wait while one other writes. Methods
// throw UNAVAILABLE once the other side has gone.
class Pipe {
 public:
  virtual ~Pipe() = default;

  // Sends what fits at once, and returns how many bytes that was. Never blocks.
  virtual size_t Write(const absl::Cord& bytes) = 0;
  // Gives the decoder some of what has arrived. Returns false if nothing has. Never blocks.
  virtual bool Read(MessageDecoder& decoder, MessageDecoder::Deliver deliver) = 0;
  // Sleeps until there may be bytes to read, or room to write if that is wanted, or the alarm
  // rings.
  virtual void Wait(bool for_room, const Alarm& alarm, std::chrono::milliseconds timeout) = 0;
  // Lets the other side know now, though the pipe may be destroyed later.
  virtual void HangUp() = 0;
  virtual std::string_view kind() const = 0;
};

// Large tensors are sent from their own memory, and received straight into it.
std::unique_ptr<Pipe> NewSocketPipe(OwnedFd socket);

// Memory for NewSharedMemoryPipe. It has no name, so it goes with the last process that holds it.
OwnedFd NewPipeMemory();
// A ring in shared memory for each direction. The local socket only wakes a side that sleeps, and
// tells it when the other has died. The two sides must differ in `is_first`.
std::unique_ptr<Pipe> NewSharedMemoryPipe(OwnedFd socket, const OwnedFd& memory, bool is_first);

}  // namespace headrace
