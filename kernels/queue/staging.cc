// Staging areas: light queues that cannot be closed, and that each op finds by its shared_name.
#include <deque>

#include "kernels/queue/monitor.h"
#include "kernels/queue/op_groups.h"

namespace headrace {
namespace {

int64_t BytesOf(const std::vector<Tensor>& tuple) {
  int64_t bytes = 0;
  for (const Tensor& tensor : tuple) {
    bytes += tensor.num_bytes();
    if (tensor.dtype() != DType::kString) continue;
    for (const std::string& text : tensor.flat<std::string>()) bytes += std::ssize(text);
  }
  return bytes;
}

class StagingArea final : public Resource, public Monitor {
 public:
  static constexpr std::string_view kTypeName = "staging area";

  // Zero means no limit.
  StagingArea(int64_t capacity, int64_t memory_limit)
      : capacity_(capacity), memory_limit_(memory_limit) {}

  void Put(Values tuple, const Queue::Token& token, Done done) {
    const int64_t bytes = BytesOf(tuple);
    if (memory_limit_ > 0 && bytes > memory_limit_) {
      Fail(Code::kResourceExhausted, "Tensors of ", bytes,
           " bytes can never fit in a staging area with a memory_limit of ", memory_limit_);
    }
    const auto attempt = [this, bytes](Values& values) {
      if (capacity_ > 0 && std::ssize(tuples_) >= capacity_) return Progress::kNone;
      if (memory_limit_ > 0 && bytes_ + bytes > memory_limit_) return Progress::kNone;
      tuples_.emplace_back(std::move(values), bytes);
      bytes_ += bytes;
      return Progress::kDone;
    };
    Submit(
        kProducers, token,
        {.values = std::move(tuple), .attempt = attempt, .done = IgnoringValues(std::move(done))});
  }

  void Take(const Queue::Token& token, Queue::TupleCallback done) {
    const auto attempt = [this](Values& values) {
      if (tuples_.empty()) return Progress::kNone;
      values = std::move(tuples_.front().first);
      bytes_ -= tuples_.front().second;
      tuples_.pop_front();
      return Progress::kDone;
    };
    Submit(kConsumers, token, {.attempt = attempt, .done = std::move(done)});
  }

  void Peek(int64_t index, const Queue::Token& token, Queue::TupleCallback done) {
    Require(index >= 0, "index must not be negative but is ", index);
    const auto attempt = [this, index](Values& values) {
      if (index >= std::ssize(tuples_)) return Progress::kNone;
      values = tuples_[index].first;
      return Progress::kDone;
    };
    Submit(kObservers, token, {.attempt = attempt, .done = std::move(done)});
  }

  int64_t size() {
    const std::scoped_lock lock(mutex_);
    return std::ssize(tuples_);
  }

  void Clear() {
    Update([this] {
      tuples_.clear();
      bytes_ = 0;
    });
  }

 private:
  const int64_t capacity_;
  const int64_t memory_limit_;
  std::deque<std::pair<Values, int64_t>> tuples_;  // Each with its size in bytes.
  int64_t bytes_ = 0;
};

std::shared_ptr<StagingArea> AreaOf(const Call& c) {
  const auto& name = c.attr<std::string>("shared_name");
  ResourceManager& resources = *c.context().resources;
  const ResourceHandle handle =
      resources.MakeHandle(c.attr<std::string>("container"), name.empty() ? c.node().name : name);
  return resources.GetOrCreate<StagingArea>(handle, [&] {
    return std::make_shared<StagingArea>(c.attr<int64_t>("capacity"),
                                         c.attr<int64_t>("memory_limit"));
  });
}

void Stage(Call& c, Done done) {
  AreaOf(c)->Put(TakeInputs(c, 0), c.context().cancellation, std::move(done));
}

void Unstage(Call& c, Done done) {
  AreaOf(c)->Take(c.context().cancellation, OutputValuesThen(c, std::move(done)));
}

void Peek(Call& c, Done done) {
  AreaOf(c)->Peek(c.Scalar<int32_t>(0), c.context().cancellation,
                  OutputValuesThen(c, std::move(done)));
}

}  // namespace

void DefineStagingOps(OpTable& ops) {
  const auto define = [&](std::string_view start, std::string_view dtypes_minimum) {
    return ops
        .Define(absl::StrCat(
            start, "; capacity: int >= 0 = 0; memory_limit: int >= 0 = 0; dtypes: list(type)",
            dtypes_minimum, "; container: string = ''; shared_name: string = ''"))
        .Stateful();
  };
  Waiting<Stage>(define("Stage(values: dtypes) -> ()", ">= 1"));
  Waiting<Unstage>(define("Unstage() -> (values: dtypes)", ">= 1"));
  Waiting<Peek>(define("StagePeek(index: int32) -> (values: dtypes)", ">= 1"));
  define("StageSize() -> (size: int32)", "").Shape(kScalars).Cpu([](Call& c) {
    c.output<int32_t>(0)[0] = AreaOf(c)->size();
  });
  define("StageClear() -> ()", "").Cpu([](Call& c) { AreaOf(c)->Clear(); });
}

}  // namespace headrace
