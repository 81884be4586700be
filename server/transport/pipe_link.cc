#include "server/transport/pipe_link.h"

#include <sched.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "kernels/core/thread_pool.h"

namespace headrace {
namespace {

using Clock = std::chrono::steady_clock;

// An answer often comes sooner than a sleeping thread would wake (`./dev bench loop_two_tasks`).
constexpr auto kSpinTime = std::chrono::microseconds(50);

// Lets no more threads spin than half the processors, however many links there are.
class SpinPermit {
 public:
  SpinPermit() : granted_(++holders_ <= Limit()) {}
  ~SpinPermit() { --holders_; }
  bool granted() const { return granted_; }

 private:
  static int Limit() {
    static const int limit = ThreadPool::AvailableCpus() / 2;
    return limit;
  }

  static inline std::atomic<int> holders_ = 0;
  const bool granted_;
};

class PipeLink;
// The link whose messages this thread is delivering. Their answers share one write.
thread_local const PipeLink* delivering = nullptr;

class PipeLink final : public Link {
 public:
  PipeLink(std::unique_ptr<Pipe> pipe, std::chrono::milliseconds silence)
      : pipe_(std::move(pipe)), silence_(silence) {}

  void Send(absl::Cord frames) override {
    const std::scoped_lock lock(mutex_);
    if (!closed_) queued_.Append(std::move(frames));
  }

  void Flush() override {
    if (delivering == this) {
      flush_owed_ = true;
      return;
    }
    Write();
    if (backlog_) alarm_.Ring();
  }

  void Close() override { Stop(absl::UnavailableError("the connection was closed")); }

  std::string_view kind() const override { return pipe_->kind(); }

  // Returns why the link has closed.
  absl::Status Serve(LinkListener& listener) {
    const absl::Status failure = Catch([&] {
      last_heard_ = Clock::now();
      while (!closed_) {
        if (!Work(listener) && !Spin(listener)) Sleep(listener);
      }
    });
    Stop(failure);
    pipe_->HangUp();
    const std::scoped_lock lock(mutex_);
    return reason_;
  }

 private:
  void Stop(const absl::Status& reason) {
    absl::Cord dropped;
    const std::scoped_lock lock(mutex_);
    if (closed_.exchange(true)) return;
    reason_ = reason;
    dropped.swap(queued_);
    alarm_.Ring();
  }

  // Writes until nothing is queued or the pipe is full, unless another thread is doing so. Returns
  // whether it wrote anything.
  bool Write() {
    std::unique_lock lock(mutex_);
    if (writing_ || closed_) return false;
    writing_ = true;
    size_t total = 0;
    absl::Status failure;
    while (!queued_.empty() || !outgoing_.empty()) {
      outgoing_.Append(std::exchange(queued_, {}));
      lock.unlock();
      size_t count = 0;
      failure = Catch([&] { count = pipe_->Write(outgoing_); });
      outgoing_.RemovePrefix(count);
      total += count;
      lock.lock();
      if (!outgoing_.empty()) break;
    }
    backlog_ = !outgoing_.empty();
    writing_ = false;
    lock.unlock();
    if (!failure.ok()) Stop(failure);
    return total > 0;
  }

  // Returns whether any bytes moved.
  bool Work(LinkListener& listener) {
    delivering = this;
    const bool heard =
        pipe_->Read(decoder_, [&](Message message) { listener.OnMessage(std::move(message)); });
    delivering = nullptr;
    const bool wrote = (std::exchange(flush_owed_, false) || backlog_) && Write();
    has_heard_ |= heard;
    return heard || wrote;
  }

  bool Spin(LinkListener& listener) {
    const SpinPermit permit;
    for (const auto end = Clock::now() + kSpinTime; permit.granted() && Clock::now() < end;) {
      sched_yield();  // The other side may need this very processor.
      if (Work(listener)) return true;
    }
    return false;
  }

  void Sleep(LinkListener& listener) {
    if (std::exchange(has_heard_, false)) last_heard_ = Clock::now();
    pipe_->Wait(backlog_, alarm_, silence_ / 4);
    Work(listener);
    if (has_heard_ || Clock::now() - last_heard_ < silence_) return;
    // If it was this process that was frozen, the other side's heartbeats have just been read.
    Fail(Code::kUnavailable, "it has been silent for ",
         std::chrono::duration<double>(silence_).count(), " s");
  }

  const std::unique_ptr<Pipe> pipe_;
  const std::chrono::milliseconds silence_;
  const Alarm alarm_;

  // The link's own thread's.
  MessageDecoder decoder_;
  Clock::time_point last_heard_;
  bool has_heard_ = false;
  bool flush_owed_ = false;

  absl::Cord outgoing_;  // The writing thread's.

  std::mutex mutex_;
  absl::Cord queued_;
  bool writing_ = false;
  absl::Status reason_;
  // Written under the lock, and also read without it.
  std::atomic<bool> backlog_ = false;  // The pipe was full, so the link's thread has to go on.
  std::atomic<bool> closed_ = false;
};

}  // namespace

void OpenPipeLink(std::unique_ptr<Pipe> pipe, std::chrono::milliseconds silence,
                  std::unique_ptr<LinkListener> listener) {
  const auto link = std::make_shared<PipeLink>(std::move(pipe), silence);
  const std::shared_ptr<LinkListener> shared = std::move(listener);
  shared->OnOpen(link);
  const absl::Status started = Catch(
      [&] { std::thread([link, shared] { shared->OnClose(link->Serve(*shared)); }).detach(); });
  if (started.ok()) return;
  link->Close();
  shared->OnClose(absl::UnavailableError(started.message()));
}

}  // namespace headrace
