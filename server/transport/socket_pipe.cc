#include <poll.h>

#include <array>

#include "server/transport/pipe.h"

namespace headrace {
namespace {

constexpr size_t kBufferBytes = 64 << 10;

class SocketPipe final : public Pipe {
 public:
  explicit SocketPipe(OwnedFd socket) : socket_(std::move(socket)) {}

  size_t Write(const absl::Cord& bytes) override { return SendSome(socket_, bytes); }

  bool Read(MessageDecoder& decoder, MessageDecoder::Deliver deliver) override {
    const std::span<char> elements = decoder.Destination();
    const bool direct = elements.size() >= kBufferBytes;
    const std::span<char> room = direct ? elements : buffer_;
    const size_t count = ReceiveSome(socket_, room);
    if (count == 0) return false;
    direct ? decoder.Advance(count, deliver) : decoder.Consume({room.data(), count}, deliver);
    return true;
  }

  void Wait(bool for_room, const Alarm& alarm, std::chrono::milliseconds timeout) override {
    pollfd wanted[] = {{socket_.get(), static_cast<short>(POLLIN | (for_room ? POLLOUT : 0))},
                       {alarm.fd(), POLLIN}};
    poll(wanted, std::size(wanted), static_cast<int>(timeout.count()));
    if (wanted[1].revents != 0) alarm.Silence();
  }

  void HangUp() override { shutdown(socket_.get(), SHUT_RDWR); }
  std::string_view kind() const override { return "tcp"; }

 private:
  const OwnedFd socket_;
  std::array<char, kBufferBytes> buffer_;
};

}  // namespace

std::unique_ptr<Pipe> NewSocketPipe(OwnedFd socket) {
  return std::make_unique<SocketPipe>(std::move(socket));
}

}  // namespace headrace
