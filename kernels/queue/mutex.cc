// The mutex behind tf.CriticalSection.
#include <atomic>

#include "kernels/core/variant_data.h"
#include "kernels/limits/memory.h"
#include "kernels/queue/monitor.h"
#include "kernels/queue/op_groups.h"
#include "kernels/queue/resource_kernel.h"

namespace headrace {
namespace {

// Serves those who wait for it in order of arrival.
class Mutex final : public Resource, public Monitor {
 public:
  static constexpr std::string_view kTypeName = "mutex";

  // Calls `done` with a scalar that holds a Lock.
  void Acquire(const Context& context, Queue::TupleCallback done);
  void Release() {
    Update([&] { held_ = false; });
  }

 private:
  bool held_ = false;
};

// Holds a mutex until it is consumed or destroyed, so a step that fails releases it too.
class Lock final : public VariantValue {
 public:
  static constexpr std::string_view kTypeName = "mutex lock";

  Lock(std::shared_ptr<Mutex> mutex, ThreadPool& pool) : mutex_(std::move(mutex)), pool_(pool) {}
  ~Lock() override { Release(); }
  std::string_view type_name() const override { return kTypeName; }

  // The next holder resumes on the pool, since a tensor may be destroyed under any lock.
  void Release() {
    if (released_.exchange(true)) return;
    const MemoryGuard bookkeeping(false);
    pool_.Schedule([mutex = std::move(mutex_)] { mutex->Release(); });
  }

 private:
  std::shared_ptr<Mutex> mutex_;
  ThreadPool& pool_;
  std::atomic<bool> released_ = false;
};

void Mutex::Acquire(const Context& context, Queue::TupleCallback done) {
  Operation operation;
  operation.attempt = [this, &pool = context.device->pool()](Values& values) {
    if (held_) return Progress::kNone;
    held_ = true;
    auto self = std::static_pointer_cast<Mutex>(shared_from_this());
    values.push_back(VariantScalar(std::make_shared<Lock>(std::move(self), pool)));
    return Progress::kDone;
  };
  operation.done = std::move(done);
  Submit(kConsumers, context.cancellation, std::move(operation));
}

void LockMutex(Call& c, Done done) {
  const ResourceHandle& handle = HandleOf(c.input(0));
  const std::shared_ptr<Mutex> mutex = c.context().ManagerOf(handle).GetOrCreate<Mutex>(
      handle, [] { return std::make_shared<Mutex>(); });
  mutex->Acquire(c.context(), OutputValuesThen(c, std::move(done)));
}

}  // namespace

void DefineMutexOps(OpTable& ops) {
  ops.Define("MutexV2() -> (resource: resource); container: string = ''; shared_name: string = ''")
      .Stateful()
      .Trivial()
      .Cpu(OutputNamedHandle);
  Waiting<LockMutex>(ops.Define("MutexLock(mutex: resource) -> (mutex_lock: variant)").Stateful());
  ops.Define("ConsumeMutexLock(mutex_lock: variant) -> ()").Stateful().Trivial().Cpu([](Call& c) {
    c.Scalar<Variant>(0).As<Lock>()->Release();
  });
}

}  // namespace headrace
