#include "kernels/data/readahead.h"

#include <list>

#include "absl/cleanup/cleanup.h"
#include "kernels/io/monitor.h"
#include "kernels/limits/memory.h"

namespace headrace {

class Readahead::Shared : public std::enable_shared_from_this<Shared> {
 public:
  Shared(Upstream input, Options options)
      : options_(std::move(options)), input_(std::move(input)) {}

  void Stop() { token_->Cancel(absl::CancelledError("The iterator was destroyed")); }

  void Start(const Context& context) {
    const BlockingMonitor::Lock lock = monitor_.Acquire();
    AddWorker(context);
  }

  bool Next(const Context& context, Element& out) {
    BlockingMonitor::Lock lock = monitor_.Acquire();
    if (NextReady() == slots_.end()) AddWorker(context);
    monitor_.Wait(lock, *context.cancellation,
                  [&] { return NextReady() != slots_.end() || (ended_ && slots_.empty()); });
    if (slots_.empty()) return false;
    const auto position = NextReady();
    Slot slot = std::move(*position);
    slots_.erase(position);
    // Waking a thread costs more than many an element does, so a long buffer drains a little first.
    const int64_t slack = options_.workers == 1 ? options_.capacity / 4 : 0;
    if (std::ssize(slots_) + slack <= options_.capacity) AddWorker(context);
    lock.unlock();
    ThrowIfError(slot.status);
    out.swap(slot.element);
    return slot.present;
  }

  void Transfer(Archive& archive) {
    BlockingMonitor::Lock lock = monitor_.Acquire();
    paused_ = true;
    const absl::Cleanup resume = [&] { paused_ = false; };
    monitor_.Wait(lock, *archive.context().cancellation, [&] { return workers_ == 0; });
    slots_.resize(archive.Size(slots_.size()));
    for (Slot& slot : slots_) {
      archive.Values(slot.element, slot.status, slot.present);
      slot.ready = true;
    }
    input_.Transfer(archive);
  }

 private:
  // Until it is ready, a slot's other fields belong to its worker.
  struct Slot {
    bool ready = false;
    bool present = false;
    absl::Status status;
    Element element;
  };

  std::list<Slot>::iterator NextReady() {
    if (slots_.empty() || slots_.front().ready) return slots_.begin();
    if (options_.ordered) return slots_.end();
    return std::ranges::find_if(slots_, [](const Slot& s) { return s.ready && s.present; });
  }

  bool CanRead() const {
    return !reading_ && !ended_ && !paused_ && std::ssize(slots_) < options_.capacity &&
           !token_->cancelled();
  }

  // One at a time: the new worker adds the next once it has an element to transform.
  void AddWorker(const Context& context) {
    if (starting_ || workers_ >= options_.workers || !CanRead()) return;
    if (step_resources_ == nullptr) {
      step_resources_ = std::make_shared<ResourceManager>(context.resources->device());
    }
    Context own = context;
    own.cancellation = token_;
    own.step_resources = step_resources_;
    context.device->blocking_pool().Schedule(
        [self = shared_from_this(), own = std::move(own)] { self->Work(own); });
    starting_ = true;
    ++workers_;
  }

  void Work(const Context& context) {
    BlockingMonitor::Lock lock = monitor_.Acquire();
    starting_ = false;
    while (CanRead()) {
      const auto slot = slots_.emplace(slots_.end());
      reading_ = true;
      lock.unlock();
      slot->status = Catch([&] {
        const MemoryGuard guard;
        slot->present = input_.Next(context, slot->element);
      });
      lock.lock();
      reading_ = false;
      if (slot->status.ok() && !slot->present) {
        ended_ = true;
        slots_.erase(slot);
        break;
      }
      if (slot->present && options_.transform) {
        AddWorker(context);
        lock.unlock();
        slot->status = Catch([&] { slot->present = options_.transform(context, slot->element); });
        lock.lock();
      }
      if (!slot->status.ok()) slot->element.clear();
      slot->ready = true;
      monitor_.NotifyAll();
    }
    --workers_;
    monitor_.NotifyAll();
  }

  const Options options_;
  const std::shared_ptr<CancellationToken> token_ = std::make_shared<CancellationToken>();
  Upstream input_;  // Belongs to the worker that set `reading_`.

  BlockingMonitor monitor_;  // Guards the rest.
  std::shared_ptr<ResourceManager> step_resources_;
  std::list<Slot> slots_;  // In the input's order.
  int64_t workers_ = 0;
  bool starting_ = false;  // One of the workers has yet to run.
  bool reading_ = false;
  bool ended_ = false;
  bool paused_ = false;
};

Readahead::Readahead(Upstream input, Options options)
    : shared_(std::make_shared<Shared>(std::move(input), std::move(options))) {}

Readahead::~Readahead() { shared_->Stop(); }

void Readahead::Start(const Context& context) { shared_->Start(context); }

bool Readahead::Next(const Context& context, Element& out) { return shared_->Next(context, out); }

void Readahead::Transfer(Archive& archive) { shared_->Transfer(archive); }

}  // namespace headrace
