#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>

#include "server/transport/pipe.h"

namespace headrace {
namespace {

// A ring stays in the processors' caches, so the copy into it and the copy out of it together cost
// little more than one, and they overlap, a chunk apart (`./dev bench transfer`).
constexpr size_t kRingBytes = size_t{1} << 20;
constexpr size_t kChunkBytes = size_t{128} << 10;

// What a sleeping side wants to be woken for.
enum Wish : uint32_t { kBytes = 1, kRoom = 2 };

// One side's share of the memory, which begins as zeros. The counts never wrap.
struct Side {
  alignas(128) std::atomic<uint64_t> written;  // To its own ring.
  alignas(128) std::atomic<uint64_t> read;     // From the other's.
  alignas(128) std::atomic<uint32_t> wishes;
  alignas(128) char ring[kRingBytes];
};
constexpr size_t kMemoryBytes = 2 * sizeof(Side);

Side* Map(const OwnedFd& memory) {
  struct stat status = {};
  if (fstat(memory.get(), &status) != 0 || status.st_size != kMemoryBytes) {
    Fail(Code::kUnavailable, "the other side gave no shared memory of the right size");
  }
  void* const sides =
      mmap(nullptr, kMemoryBytes, PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  if (sides == MAP_FAILED) FailWithErrno("cannot map shared memory");
  return static_cast<Side*>(sides);
}

class SharedMemoryPipe final : public Pipe {
 public:
  SharedMemoryPipe(OwnedFd socket, const OwnedFd& memory, bool is_first)
      : socket_(std::move(socket)),
        sides_(Map(memory)),
        own_(sides_[is_first ? 0 : 1]),
        other_(sides_[is_first ? 1 : 0]) {}
  ~SharedMemoryPipe() override { munmap(sides_, kMemoryBytes); }

  size_t Write(const absl::Cord& bytes) override {
    const uint64_t start = own_.written.load(std::memory_order_relaxed);
    const uint64_t limit = start + Room();
    uint64_t at = start, published = start;
    const auto publish = [&] {
      own_.written = published = at;
      Wake(kBytes);
    };
    for (std::string_view chunk : bytes.Chunks()) {
      while (!chunk.empty() && at < limit) {
        const size_t count = chunk.copy(own_.ring + at % kRingBytes, Stretch(at, limit));
        chunk.remove_prefix(count);
        at += count;
        if (at - published >= kChunkBytes) publish();
      }
      if (at == limit) break;
    }
    if (at > published) publish();
    return at - start;
  }

  bool Read(MessageDecoder& decoder, MessageDecoder::Deliver deliver) override {
    const uint64_t at = own_.read.load(std::memory_order_relaxed);
    const size_t count = Stretch(at, at + Arrived());
    if (count == 0 && hung_up_) Fail(Code::kUnavailable, "the connection was closed");
    if (count == 0) return false;
    decoder.Consume({other_.ring + at % kRingBytes, count}, deliver);
    own_.read = at + count;
    Wake(kRoom);
    return true;
  }

  void Wait(bool for_room, const Alarm& alarm, std::chrono::milliseconds timeout) override {
    // Either the other side sees the wish, or this one sees what that has done.
    own_.wishes = for_room ? kBytes | kRoom : uint32_t{kBytes};
    if (Arrived() == 0 && !(for_room && Room() > 0)) {
      pollfd wanted[] = {{socket_.get(), POLLIN}, {alarm.fd(), POLLIN}};
      poll(wanted, std::size(wanted), static_cast<int>(timeout.count()));
      if (wanted[0].revents != 0) DrainSocket();
      if (wanted[1].revents != 0) alarm.Silence();
    }
    own_.wishes = 0;
  }

  void HangUp() override { shutdown(socket_.get(), SHUT_RDWR); }
  std::string_view kind() const override { return "shared memory"; }

 private:
  static size_t Filled(uint64_t written, uint64_t read) {
    if (written - read > kRingBytes) Fail(Code::kUnavailable, "the shared memory is damaged");
    return written - read;
  }
  size_t Arrived() const { return Filled(other_.written, own_.read); }
  // Another thread may write between the two loads, and the other side read that too.
  size_t Room() const {
    const uint64_t written = own_.written, read = other_.read;
    return read > written ? kRingBytes : kRingBytes - Filled(written, read);
  }

  // How many bytes from `at` on can be copied in one go.
  static size_t Stretch(uint64_t at, uint64_t limit) {
    return std::min({limit - at, kRingBytes - at % kRingBytes, kChunkBytes});
  }

  void Wake(Wish reason) {
    if ((other_.wishes & reason) == 0 || other_.wishes.exchange(0) == 0) return;
    send(socket_.get(), "!", 1, MSG_NOSIGNAL);  // If the other side has gone, a Wait finds out.
  }

  void DrainSocket() {
    char bytes[64];
    const ssize_t count = recv(socket_.get(), bytes, sizeof(bytes), 0);
    hung_up_ = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
  }

  const OwnedFd socket_;
  Side* const sides_;
  Side& own_;
  Side& other_;
  bool hung_up_ = false;  // What it wrote before that is still read.
};

}  // namespace

OwnedFd NewPipeMemory() {
  OwnedFd memory(memfd_create("headrace-link", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  // Touching memory that the other side had cut off would be fatal.
  if (!memory.valid() || ftruncate(memory.get(), kMemoryBytes) != 0 ||
      fcntl(memory.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
    FailWithErrno("cannot make shared memory");
  }
  return memory;
}

std::unique_ptr<Pipe> NewSharedMemoryPipe(OwnedFd socket, const OwnedFd& memory, bool is_first) {
  return std::make_unique<SharedMemoryPipe>(std::move(socket), memory, is_first);
}

}  // namespace headrace
