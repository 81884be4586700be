// A GPU plugin for tests, which computes on the host and is as unforgiving as a GPU may be:
//
// - The host faults if it touches device memory (see kAddressMask), and fresh memory holds NaNs.
// - Work runs on another thread, and only once somebody waits for it or too much has piled up. So
//   whatever is used before its event is stale.
// - Lanes take turns at random, as far as events allow.
//
// Its settings are variables whose names start with HEADRACE_SIMULATED_:
//
//   GPUS    How many devices there are. By default 1.
//   MIB     The memory of each. By default 2048.
//   FAULT   After so many launches, waiting for the device fails.
//   LOG     A file that gets an "L" for each command launched, and an "R" for each one replayed.
#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <functional>
#include <mutex>
#include <random>
#include <stdexcept>
#include <thread>
#include <unordered_map>
#include <vector>

#include "kernels/gpu/plugin/backend.h"
#include "kernels/gpu/portable/portable.h"

namespace headrace::gpu {
namespace {

constexpr size_t kMaxBacklog = 1024;
constexpr size_t kAlignment = 256;

int64_t Setting(const char* name, int64_t fallback) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::strtoll(text, nullptr, 10) : fallback;
}

template <typename C>
void RunAll(const C& command) {
  // Backwards, so that nothing can rely on the order of items.
  for (int64_t item = CountItems(command) - 1; item >= 0; --item) {
    if constexpr (kTakesTeams<C>) {
      RunTogether(command, item);
    } else {
      Run(command, item);
    }
  }
}

void Execute(const Command& command) {
  std::visit([](const auto& c) { RunAll(c); }, command);
}

// Whether an event has been reached. Guarded by the scheduler's mutex.
using Flag = std::shared_ptr<bool>;

// Runs the lanes of all devices on one thread. Thread-safe.
class Scheduler {
 public:
  // One of its three fields is set.
  struct Work {
    std::function<void()> run;
    Flag awaits;
    Flag raises;
  };

  // NOLINTNEXTLINE(bugprone-random-generator-seed): runs should repeat.
  Scheduler() : thread_([this] { Loop(); }) {}
  ~Scheduler() {
    Change([&] { stopping_ = true; });
    thread_.join();
  }

  void Queue(int lane, Work work) {
    std::unique_lock lock(mutex_);
    lanes_[lane].push_back(std::move(work));
    if (++backlog_ < kMaxBacklog) return;
    changed_.notify_all();
    changed_.wait(lock, [&] { return backlog_ < kMaxBacklog; });
  }

  void Wait(const Flag& flag) {
    std::unique_lock lock(mutex_);
    wanted_.push_back(flag);
    changed_.notify_all();
    changed_.wait(lock, [&] { return *flag; });
  }

 private:
  void Change(const std::function<void()>& change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
  }

  // Events are marked before they are awaited, so some lane can always move.
  std::deque<Work>& ChooseLane() {
    std::vector<std::deque<Work>*> free;
    for (auto& [number, lane] : lanes_) {
      if (!lane.empty() && (lane.front().awaits == nullptr || *lane.front().awaits)) {
        free.push_back(&lane);
      }
    }
    return *free[random_() % free.size()];
  }

  void Loop() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] {
        std::erase_if(wanted_, [](const Flag& flag) { return *flag; });
        return stopping_ || !wanted_.empty() || backlog_ >= kMaxBacklog / 2;
      });
      if (stopping_) return;
      std::deque<Work>& lane = ChooseLane();
      const Work work = std::move(lane.front());
      lane.pop_front();
      lock.unlock();
      if (work.run != nullptr) work.run();
      lock.lock();
      if (work.raises != nullptr) *work.raises = true;
      if (backlog_-- >= kMaxBacklog || work.raises != nullptr) changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::unordered_map<int, std::deque<Work>> lanes_;
  size_t backlog_ = 0;
  std::vector<Flag> wanted_;
  std::minstd_rand random_;
  bool stopping_ = false;
  std::thread thread_;
};

struct SimulatedEvent final : Event {
  explicit SimulatedEvent(Scheduler& scheduler) : scheduler(scheduler) {}
  void Wait() override {
    scheduler.Wait(reached);
    if (fails) throw std::runtime_error("a simulated fault");
  }

  Scheduler& scheduler;
  const Flag reached = std::make_shared<bool>(false);
  bool fails = false;
};

struct SimulatedRecording final : Recording {
  void Launch() override { launch(); }
  std::function<void()> launch;
};

class SimulatedGpu final : public Backend {
 public:
  SimulatedGpu(std::shared_ptr<Scheduler> scheduler, int number)
      : scheduler_(std::move(scheduler)), number_(number) {
    if (const char* path = std::getenv("HEADRACE_SIMULATED_LOG")) log_.open(path, std::ios::app);
  }

  std::string name() const override { return "simulator"; }
  size_t memory_size() const override { return memory_size_; }

  Address Allocate(size_t bytes) override {
    void* const memory = bytes <= memory_size_ - used_ ? AllocatePinned(bytes) : nullptr;
    if (memory == nullptr) return 0;
    const Address address = reinterpret_cast<Address>(memory) ^ kAddressMask;
    used_ += sizes_[address] = bytes;
    return address;
  }
  void Free(Address address) override {
    used_ -= sizes_.extract(address).mapped();
    FreePinned(At<void>(address));
  }
  void* AllocatePinned(size_t bytes) override {
    void* const memory =
        std::aligned_alloc(kAlignment, CountPieces(bytes, kAlignment) * kAlignment);
    return memory != nullptr ? memset(memory, 0xFF, bytes) : nullptr;
  }
  void FreePinned(void* memory) override { std::free(memory); }

  void Launch(const Command& command) override {
    --launches_to_fault_;
    log_ << 'L' << std::flush;
    Queue(Lane::kCompute, {.run = [command] { Execute(command); }});
  }
  std::unique_ptr<Recording> Record(std::span<const Command> commands) override {
    const auto kept = std::make_shared<std::vector<Command>>(commands.begin(), commands.end());
    auto recording = std::make_unique<SimulatedRecording>();
    recording->launch = [this, kept] {
      log_ << std::string(kept->size(), 'R') << std::flush;
      Queue(Lane::kCompute, {.run = [kept] { std::ranges::for_each(*kept, Execute); }});
    };
    return recording;
  }

  void Upload(Address to, const void* from, size_t bytes) override {
    Queue(Lane::kUpload, {.run = [=] { memcpy(At<void>(to), from, bytes); }});
  }
  void UploadFromPeer(Address to, Address from, size_t bytes) override {
    Upload(to, At<void>(from), bytes);
  }
  void Download(void* to, Address from, size_t bytes) override {
    Queue(Lane::kDownload, {.run = [=] { memcpy(to, At<void>(from), bytes); }});
  }

  std::unique_ptr<Event> Mark(Lane lane) override {
    auto event = std::make_unique<SimulatedEvent>(*scheduler_);
    event->fails = launches_to_fault_ <= 0;
    Queue(lane, {.raises = event->reached});
    return event;
  }
  void Await(Lane lane, const Event& event) override {
    Queue(lane, {.awaits = static_cast<const SimulatedEvent&>(event).reached});
  }

 private:
  void Queue(Lane lane, Scheduler::Work work) {
    scheduler_->Queue(number_ * kNumLanes + static_cast<int>(lane), std::move(work));
  }

  const std::shared_ptr<Scheduler> scheduler_;
  const int number_;
  const size_t memory_size_ = Setting("HEADRACE_SIMULATED_MIB", 2048) << 20;
  int64_t launches_to_fault_ = Setting("HEADRACE_SIMULATED_FAULT", INT64_MAX);
  std::ofstream log_;
  size_t used_ = 0;
  std::unordered_map<Address, size_t> sizes_;
};

class Simulator final : public Plugin {
 public:
  int CountDevices() override {
    const auto count = static_cast<int>(Setting("HEADRACE_SIMULATED_GPUS", 1));
    if (count <= 0) throw std::runtime_error("HEADRACE_SIMULATED_GPUS asks for no device");
    return count;
  }

  std::unique_ptr<Backend> Open(int /*device*/) override {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Scheduler> scheduler = scheduler_.lock();
    if (scheduler == nullptr) scheduler_ = scheduler = std::make_shared<Scheduler>();
    return std::make_unique<SimulatedGpu>(std::move(scheduler), opened_++);
  }

 private:
  std::mutex mutex_;
  std::weak_ptr<Scheduler> scheduler_;
  int opened_ = 0;
};

}  // namespace
}  // namespace headrace::gpu

headrace::gpu::Plugin* HeadraceGpuPlugin(int version) {
  static headrace::gpu::Simulator simulator;
  return version == headrace::gpu::kPluginVersion ? &simulator : nullptr;
}
