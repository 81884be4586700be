#include "server/rpc/direct_service.h"

#include <poll.h>

#include <optional>
#include <thread>

#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "kernels/core/error.h"
#include "server/rpc/services.h"
#include "server/rpc/unary_call.h"
#include "server/sockets/direct_call.h"
#include "server/text/client_text.h"

namespace headrace {
namespace {

constexpr size_t kMaxConnections = 256;
constexpr size_t kMaxErrorBytes = 1 << 20;
// A client that stops reading must not hold a thread and a step's results for ever.
constexpr auto kReplyTime = std::chrono::seconds(60);

class DirectCall final : public UnaryCall {
 public:
  DirectCall(absl::Cord request, const Alarm& answered)
      : request_(std::move(request)), answered_(answered) {}

  void ReadRequest(Reader read) override {
    const absl::Cord bytes = std::exchange(request_, {});
    google::protobuf::io::CordInputStream stream(&bytes);
    Read(stream, bytes.size(), read);
  }

  void Reply(absl::Cord response) override { Answer({0, std::move(response)}); }
  void Fail(const absl::Status& status) override {
    Answer({static_cast<uint32_t>(status.code()),
            absl::Cord(ClientText(status.message(), kMaxErrorBytes))});
  }

  // Cancels the call if the client hangs up meanwhile.
  Packet AwaitAnswer(const OwnedFd& socket) {
    pollfd wanted[] = {{answered_.fd(), POLLIN}, {socket.get(), POLLRDHUP}};
    while (true) {
      if (const std::scoped_lock lock(mutex_); answer_) return std::move(*answer_);
      poll(wanted, std::size(wanted), -1);
      if (wanted[0].revents != 0) answered_.Silence();
      if (wanted[1].revents == 0) continue;
      wanted[1].fd = -1;
      cancellation()->Cancel(absl::CancelledError("The client has cancelled the request"));
    }
  }

 private:
  void Answer(Packet answer) {
    const std::scoped_lock lock(mutex_);  // The call may be destroyed as soon as this is released.
    answer_ = std::move(answer);
    if (std::this_thread::get_id() != thread_) answered_.Ring();
  }

  absl::Cord request_;
  const Alarm& answered_;
  const std::thread::id thread_ = std::this_thread::get_id();
  std::mutex mutex_;
  std::optional<Packet> answer_;
};

// Throws when the connection ends.
void Converse(Master& master, const OwnedFd& socket, size_t max_message_bytes) {
  const Alarm answered;
  while (true) {
    Packet request;
    const absl::Status received =
        Catch([&] { request = ReceivePacket(socket, Deadline::max(), max_message_bytes); });
    if (!absl::IsResourceExhausted(received)) ThrowIfError(received);
    DirectCall call(std::move(request.body), answered);
    if (!received.ok()) {
      call.Fail(received);
    } else if (request.tag == static_cast<uint32_t>(DirectMethod::kRunStep)) {
      ServeRunStep(master, call);
    } else if (request.tag == static_cast<uint32_t>(DirectMethod::kRunCallable)) {
      ServeRunCallable(master, call);
    } else {
      call.Fail(absl::UnimplementedError("The server has no such method"));
    }
    Packet answer = call.AwaitAnswer(socket);
    SendPacket(socket, std::move(answer), std::chrono::steady_clock::now() + kReplyTime);
  }
}

}  // namespace

bool DirectService::HasRoom() {
  const std::scoped_lock lock(mutex_);
  return connections_.size() < kMaxConnections;
}

void DirectService::Serve(OwnedFd connection) {
  const auto socket = std::make_shared<const OwnedFd>(std::move(connection));
  const std::scoped_lock lock(mutex_);
  connections_.insert(socket);
  pool_.Schedule([this, socket] {
    Catch([&] { Converse(master_, *socket, max_message_bytes_); }).IgnoreError();
    const std::scoped_lock ending(mutex_);
    connections_.erase(socket);
  });
}

void DirectService::Shutdown() {
  const std::scoped_lock lock(mutex_);
  for (const auto& socket : connections_) shutdown(socket->get(), SHUT_RD);
}

}  // namespace headrace
