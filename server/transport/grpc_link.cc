#include "server/transport/grpc_link.h"

#include <atomic>
#include <mutex>
#include <vector>

#include "grpcpp/channel.h"
#include "grpcpp/generic/generic_stub_callback.h"
#include "grpcpp/server_context.h"
#include "server/transport/framing.h"
#include "server/transport/grpc_bytes.h"

namespace headrace {
namespace {

using grpc::ByteBuffer;

// Small enough that the receiver copies one chunk while the next is on its way.
constexpr size_t kChunkBytes = size_t{2} << 20;
constexpr int kMaxSilentBeats = 4;  // See Network::silence.

// The part that both ends share. The stream has users: the read loop, the write in flight and a
// cancellation under way. When the last has left, the stream is ended and must not be touched.
template <typename Reactor>
class StreamLink : public Link, public Reactor {
 public:
  void Send(absl::Cord frames) override {
    const std::scoped_lock lock(mutex_);
    if (!closed_) queued_.Append(std::move(frames));
  }

  void Flush() override {
    std::unique_lock lock(mutex_);
    if (closed_ || writing_ || queued_.empty()) return;
    writing_ = true;
    ++users_;
    WriteChunk(lock);
  }

  void Close() override {
    {
      const std::scoped_lock lock(mutex_);
      if (std::exchange(closed_, true)) return;
      ++users_;
    }
    CancelStream();
    Leave();
  }

  std::string_view kind() const override { return "grpc"; }

  // gRPC's own pings may be answered by a proxy on the way.
  void OnBeat() override {
    if (++silent_beats_ > kMaxSilentBeats) Close();
  }

  void OnWriteDone(bool ok) override {
    outgoing_.Clear();
    std::unique_lock lock(mutex_);
    if (ok && !closed_ && !queued_.empty()) return WriteChunk(lock);
    writing_ = false;
    closed_ |= !ok;  // The read fails too.
    lock.unlock();
    Leave();
  }

  void OnReadDone(bool ok) override {
    if (ok) {
      silent_beats_ = 0;
      failure_ = Catch([&] { Decode(); });
      if (failure_.ok()) return this->StartRead(&incoming_);
      Close();
    }
    {
      const std::scoped_lock lock(mutex_);
      closed_ = true;
      queued_.Clear();
    }
    Leave();
  }

 protected:
  virtual void CancelStream() = 0;
  virtual void EndStream() = 0;

  // The link keeps itself alive until gRPC has finished with it.
  void Open(std::shared_ptr<Link> self, std::unique_ptr<LinkListener> listener) {
    self_ = std::move(self);
    listener_ = std::move(listener);
    listener_->OnOpen(self_);
    this->StartRead(&incoming_);
  }

  void Closed(const absl::Status& reason) {
    const std::shared_ptr<Link> self = std::move(self_);
    if (silent_beats_ > kMaxSilentBeats) failure_ = absl::UnavailableError("it has fallen silent");
    std::exchange(listener_, nullptr)->OnClose(failure_.ok() ? reason : failure_);
  }

 private:
  void WriteChunk(std::unique_lock<std::mutex>& lock) {
    const absl::Cord chunk = queued_.Subcord(0, kChunkBytes);
    queued_.RemovePrefix(chunk.size());
    lock.unlock();
    outgoing_ = ToByteBuffer(chunk);
    this->StartWrite(&outgoing_);
  }

  void Decode() {
    std::vector<grpc::Slice> slices;
    Require(incoming_.Dump(&slices).ok(), "A link's bytes cannot be read");
    incoming_.Clear();
    for (const grpc::Slice& slice : slices) {
      decoder_.Consume({reinterpret_cast<const char*>(slice.begin()), slice.size()},
                       [&](Message message) { listener_->OnMessage(std::move(message)); });
    }
  }

  void Leave() {
    if (const std::scoped_lock lock(mutex_); --users_ > 0) return;
    EndStream();
  }

  std::shared_ptr<Link> self_;
  std::atomic<int> silent_beats_ = 0;
  // The read loop's.
  std::unique_ptr<LinkListener> listener_;
  ByteBuffer incoming_;
  MessageDecoder decoder_;
  absl::Status failure_;
  // The write's.
  ByteBuffer outgoing_;

  std::mutex mutex_;
  absl::Cord queued_;
  int users_ = 1;
  bool writing_ = false;
  bool closed_ = false;
};

class DialedLink final : public StreamLink<grpc::ClientBidiReactor<ByteBuffer, ByteBuffer>> {
 public:
  static void Start(const Network& network, const std::string& address,
                    std::unique_ptr<LinkListener> listener) {
    const auto link = std::make_shared<DialedLink>();
    grpc::GenericStubCallback(NewPeerChannel(network, address))
        .PrepareBidiStreamingCall(&link->context_, kLinkMethod, {}, link.get());
    link->AddHold();
    link->Open(link, std::move(listener));
    link->StartCall();
  }

  void OnDone(const grpc::Status& status) override {
    Closed(
        absl::UnavailableError(status.ok() ? "the connection was closed" : status.error_message()));
  }

 private:
  void CancelStream() override { context_.TryCancel(); }
  void EndStream() override { RemoveHold(); }

  grpc::ClientContext context_;
};

class AcceptedLink final : public StreamLink<grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>> {
 public:
  explicit AcceptedLink(grpc::CallbackServerContext* context) : context_(context) {}
  using StreamLink::Open;
  void OnDone() override { Closed(absl::UnavailableError("the connection was closed")); }

 private:
  void CancelStream() override { context_->TryCancel(); }
  void EndStream() override { Finish(grpc::Status::OK); }

  grpc::CallbackServerContext* const context_;
};

}  // namespace

void DialGrpcLink(const Network& network, const std::string& address,
                  std::unique_ptr<LinkListener> listener) {
  DialedLink::Start(network, address, std::move(listener));
}

grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>* AcceptGrpcLink(
    grpc::CallbackServerContext* context, std::unique_ptr<LinkListener> listener) {
  const auto link = std::make_shared<AcceptedLink>(context);
  link->Open(link, std::move(listener));
  return link.get();
}

}  // namespace headrace
