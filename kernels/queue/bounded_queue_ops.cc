#include <limits>

#include "kernels/census/census.h"
#include "kernels/core/op_table.h"
#include "kernels/queue/bounded_queue.h"
#include "kernels/queue/op_groups.h"
#include "kernels/queue/resource_kernel.h"
#include "kernels/queue/spellings.h"

namespace headrace {
namespace {

using Kind = BoundedQueue::Kind;

BoundedQueue::Spec ReadSpec(const NodeInfo& node, Kind kind) {
  BoundedQueue::Spec spec = {
      .kind = kind,
      .types = node.attr<std::vector<DType>>("component_types"),
      .shapes = node.attr<std::vector<PartialShape>>("shapes"),
      .capacity = node.attr<int64_t>("capacity"),
      .min_after_dequeue = node.attrs.GetOr<int64_t>("min_after_dequeue", 0)};
  if (spec.capacity < 0) spec.capacity = std::numeric_limits<int32_t>::max();
  const bool pads = kind == Kind::kPaddingFifo;
  Require(spec.shapes.size() == spec.types.size() || (spec.shapes.empty() && !pads), "A queue of ",
          spec.types.size(), " components cannot have ", spec.shapes.size(), " shapes");
  for (const PartialShape& shape : spec.shapes) {
    Require(pads ? shape.has_rank() : shape.is_complete(), "The component shape ", shape,
            pads ? " must have a known rank" : " must be fully defined");
  }
  if (kind == Kind::kShuffle) {
    Require(0 <= spec.min_after_dequeue && spec.min_after_dequeue < spec.capacity,
            "min_after_dequeue is ", spec.min_after_dequeue, ", which is not in [0, ",
            spec.capacity, ")");
  }
  if (kind == Kind::kPriority) {
    spec.types.insert(spec.types.begin(), DType::kInt64);
    if (!spec.shapes.empty()) spec.shapes.insert(spec.shapes.begin(), Shape());
  }
  return spec;
}

class QueueKernel final : public ResourceKernel<BoundedQueue> {
 public:
  template <Kind kKind>
  static std::unique_ptr<Kernel> For(const NodeInfo& node) {
    return std::make_unique<QueueKernel>(node, kKind);
  }

  QueueKernel(const NodeInfo& node, Kind kind)
      : ResourceKernel(node),
        spec_(ReadSpec(node, kind)),
        seeds_{node.attrs.GetOr<int64_t>("seed", 0), node.attrs.GetOr<int64_t>("seed2", 0)} {}

 private:
  std::shared_ptr<BoundedQueue> Create(Call& /*call*/, const ResourceHandle& handle) override {
    auto made = std::make_shared<BoundedQueue>(handle.name, spec_, seeds_);
    Enroll(made, [device = handle.device](Resource& resource, Census& census) {
      auto& queue = static_cast<BoundedQueue&>(resource);
      census.queues.push_back({queue.name(), device, queue.size(), queue.spec().capacity});
    });
    return made;
  }

  void Verify(BoundedQueue& queue) override {
    Require(queue.spec() == spec_, "The shared queue '", queue.name(),
            "' already exists with another kind, capacity, min_after_dequeue, types or shapes");
    Require(seeds_ == BoundedQueue::Seeds{} || queue.seeds() == seeds_, "The shared queue '",
            queue.name(), "' already exists with other random seeds");
  }

  const BoundedQueue::Spec spec_;
  const BoundedQueue::Seeds seeds_;
};

// Also checks what the ops that move elements have in common, before any element is lost.
std::shared_ptr<Queue> QueueToAccess(const Call& c) {
  Require(c.attr<int64_t>("timeout_ms") == -1,
          "timeout_ms is not supported: set a timeout in the RunOptions instead");
  auto queue = LookUpResource<Queue>(c, 0);
  const std::vector<EdgeType>& outputs = c.node().outputs;
  Require(outputs.empty() ||
              std::ranges::equal(outputs, queue->component_types(), {}, &EdgeType::dtype),
          "component_types does not match the types of the queue");
  return queue;
}

void Enqueue(Call& c, Done done) {
  QueueToAccess(c)->Enqueue(TakeInputs(c, 1), c.context().cancellation, std::move(done));
}

void EnqueueMany(Call& c, Done done) {
  QueueToAccess(c)->EnqueueMany(TakeInputs(c, 1), c.context().cancellation, std::move(done));
}

void Dequeue(Call& c, Done done) {
  QueueToAccess(c)->Dequeue(c.context().cancellation, OutputValuesThen(c, std::move(done)));
}

template <bool kAllowFewer>
void DequeueMany(Call& c, Done done) {
  QueueToAccess(c)->DequeueMany(c.input(1).scalar<int32_t>(), kAllowFewer, c.context().cancellation,
                                OutputValuesThen(c, std::move(done)));
}

void Close(Call& c, Done done) {
  LookUpResource<Queue>(c, 0)->Close(c.attr<bool>("cancel_pending_enqueues"),
                                     c.context().cancellation, std::move(done));
}

void DefineCreators(OpTable& ops) {
  const auto define = [&](std::string_view name, std::string_view attrs, KernelFactory factory) {
    for (const char* start : {"() -> (handle: ref string); ", "V2() -> (handle: resource); "}) {
      ops.Define(
             absl::StrCat(name, start, attrs, "; container: string = ''; shared_name: string = ''"))
          .Stateful()
          .Trivial()
          .CpuFactory(factory);
    }
  };
  constexpr std::string_view kAttrs =
      "component_types: list(type) >= 1; shapes: list(shape) >= 0 = []; capacity: int = -1";
  define("FIFOQueue", kAttrs, QueueKernel::For<Kind::kFifo>);
  define("PaddingFIFOQueue", kAttrs, QueueKernel::For<Kind::kPaddingFifo>);
  define("RandomShuffleQueue",
         absl::StrCat(kAttrs, "; min_after_dequeue: int = 0; seed: int = 0; seed2: int = 0"),
         QueueKernel::For<Kind::kShuffle>);
  define("PriorityQueue",
         "component_types: list(type) >= 0 = []; shapes: list(shape) >= 0; capacity: int = -1",
         QueueKernel::For<Kind::kPriority>);
}

}  // namespace

void DefineBoundedQueueOps(OpTable& ops) {
  DefineCreators(ops);
  const auto define = [&](std::string_view name, std::string_view rest,
                          absl::FunctionRef<void(OpBuilder)> finish) {
    DefineBothSpellings(ops, name, absl::StrCat(name, "V2"), rest, finish);
  };
  constexpr std::string_view kEnqueue =
      ", components: Tcomponents) -> (); Tcomponents: list(type) >= 1; timeout_ms: int = -1";
  constexpr std::string_view kDequeue =
      ") -> (components: component_types); component_types: list(type) >= 1; timeout_ms: int = -1";
  const std::string dequeue_many = absl::StrCat(", n: int32", kDequeue);
  define("QueueEnqueue", kEnqueue, Waiting<Enqueue>);
  define("QueueEnqueueMany", kEnqueue, Waiting<EnqueueMany>);
  define("QueueDequeue", kDequeue, Waiting<Dequeue>);
  define("QueueDequeueMany", dequeue_many, Waiting<DequeueMany<false>>);
  define("QueueDequeueUpTo", dequeue_many, Waiting<DequeueMany<true>>);
  define("QueueClose", ") -> (); cancel_pending_enqueues: bool = false", Waiting<Close>);
  define("QueueSize", ") -> (size: int32)", [](OpBuilder op) {
    op.Shape(kScalars).Cpu(
        [](Call& c) { c.output<int32_t>(0)[0] = LookUpResource<Queue>(c, 0)->size(); });
  });
  define("QueueIsClosed", ") -> (is_closed: bool)", [](OpBuilder op) {
    op.Shape(kScalars).Cpu(
        [](Call& c) { c.output<bool>(0)[0] = LookUpResource<Queue>(c, 0)->closed(); });
  });
}

}  // namespace headrace
