#include "kernels/data/multi_device_iterator.h"

#include <deque>
#include <map>
#include <random>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/escaping.h"
#include "kernels/data/iterator_resource.h"
#include "kernels/io/monitor.h"

namespace headrace {
namespace {

constexpr std::string_view kNamePrefix = "multi-device iterator ";

struct Directory {
  std::mutex mutex;
  std::map<std::string, std::weak_ptr<MultiDeviceIterator>> iterators;
};

Directory& TheDirectory() {
  static auto& directory = *new Directory;
  return directory;
}

std::string RandomName() {
  std::random_device entropy;
  std::string name(kNamePrefix);
  for (int i = 0; i < 4; ++i) absl::StrAppend(&name, absl::Hex(entropy(), absl::kZeroPad8));
  return name;
}

}  // namespace

class MultiDeviceIterator::Deal {
 public:
  Deal(const Context& context, const Dataset& dataset, ElementSpec spec, int64_t shards)
      : input_(std::move(spec)), hands_(shards) {
    input_.Initialize(context, dataset);
  }

  bool Next(const Context& context, int64_t shard, Element& out) {
    std::deque<Outcome>& hand = hands_[shard];
    BlockingMonitor::Lock lock = monitor_.Acquire();
    while (hand.empty()) {
      if (ended_) return false;
      monitor_.Wait(lock, *context.cancellation, [&] { return !hand.empty() || !pulling_; });
      if (hand.empty() && !ended_) Pull(context, lock);
    }
    Outcome outcome = std::move(hand.front());
    hand.pop_front();
    lock.unlock();
    ThrowIfError(outcome.status);
    out.swap(outcome.element);
    return true;
  }

 private:
  struct Outcome {
    absl::Status status;
    Element element;
  };

  // Deals one element, or one error. It lets go of the lock meanwhile.
  void Pull(const Context& context, BlockingMonitor::Lock& lock) {
    Outcome outcome;
    bool present = true;
    {
      pulling_ = true;
      lock.unlock();
      const absl::Cleanup hand_back = [&] {
        lock.lock();
        pulling_ = false;
        monitor_.NotifyAll();
      };
      outcome.status =
          CatchElementError(context, [&] { present = input_.Next(context, outcome.element); });
    }
    ended_ = !present;
    if (ended_) return;
    hands_[turn_].push_back(std::move(outcome));
    turn_ = (turn_ + 1) % hands_.size();
  }

  IteratorResource input_;
  BlockingMonitor monitor_;  // Guards the rest.
  std::vector<std::deque<Outcome>> hands_;
  size_t turn_ = 0;
  bool pulling_ = false;
  bool ended_ = false;
};

MultiDeviceIterator::MultiDeviceIterator(ElementSpec spec, int64_t shards)
    : spec_(std::move(spec)), shards_(shards), public_name_(RandomName()) {}

MultiDeviceIterator::~MultiDeviceIterator() {
  Directory& directory = TheDirectory();
  const std::scoped_lock lock(directory.mutex);
  directory.iterators.erase(public_name_);
}

// The previous deal is destroyed with `deal`, outside the lock.
int64_t MultiDeviceIterator::Initialize(const Context& context, const Dataset& dataset) {
  auto deal = std::make_shared<Deal>(context, dataset, spec_, shards_);
  const std::scoped_lock lock(mutex_);
  deal_.swap(deal);
  return ++incarnation_;
}

bool MultiDeviceIterator::Next(const Context& context, int64_t shard, int64_t incarnation,
                               Element& out) {
  Require(0 <= shard && shard < shards_, "shard_num must be between 0 and ", shards_ - 1,
          ", but is ", shard);
  std::shared_ptr<Deal> deal;
  {
    const std::scoped_lock lock(mutex_);
    if (deal_ == nullptr) {
      Fail(Code::kFailedPrecondition, "The multi-device iterator has not been initialized");
    }
    Require(incarnation == incarnation_, "The multi-device iterator is in its incarnation ",
            incarnation_, ", not ", incarnation);
    deal = deal_;
  }
  return deal->Next(context, shard, out);
}

const std::string& MultiDeviceIterator::Publish() {
  Directory& directory = TheDirectory();
  const std::scoped_lock lock(directory.mutex);
  directory.iterators.try_emplace(public_name_, weak_from_this());
  return public_name_;
}

std::shared_ptr<MultiDeviceIterator> MultiDeviceIterator::Published(const std::string& name) {
  Require(name.starts_with(kNamePrefix), "'", absl::CHexEscape(name.substr(0, 100)),
          "' is not a multi-device iterator's string handle");
  Directory& directory = TheDirectory();
  const std::scoped_lock lock(directory.mutex);
  const auto entry = directory.iterators.find(name);
  std::shared_ptr<MultiDeviceIterator> iterator =
      entry == directory.iterators.end() ? nullptr : entry->second.lock();
  if (iterator == nullptr) {
    Fail(Code::kNotFound, "The multi-device iterator has been deleted, or is another task's");
  }
  return iterator;
}

}  // namespace headrace
