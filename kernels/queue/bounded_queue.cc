#include "kernels/queue/bounded_queue.h"

#include "kernels/array/concat.h"
#include "kernels/limits/memory.h"

namespace headrace {
namespace {

bool LeavesLater(const Queue::Tuple& a, const Queue::Tuple& b) {
  return *a[0].raw<int64_t>() > *b[0].raw<int64_t>();
}

// A copy, since a view would keep its whole batch in memory.
Queue::Tuple RowOf(const Queue::Tuple& batch, int64_t row) {
  Queue::Tuple element;
  element.reserve(batch.size());
  for (const Tensor& component : batch) {
    Tensor& copy = element.emplace_back(component.dtype(), component.shape().Sub(1));
    CopyElements(component, row * copy.num_elements(), copy, 0, copy.num_elements());
  }
  return element;
}

// The least shape that fits `pattern` and holds each part.
Shape EnclosingShape(const PartialShape& pattern, std::span<const Tensor> parts) {
  std::vector<int64_t> dims = pattern.dims();
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    dims[axis] = std::max<int64_t>(dims[axis], 0);
    for (const Tensor& part : parts) dims[axis] = std::max(dims[axis], part.shape().dims()[axis]);
  }
  return Shape(dims);
}

}  // namespace

BoundedQueue::BoundedQueue(std::string name, Spec spec, Seeds seeds)
    : name_(std::move(name)),
      spec_(std::move(spec)),
      seeds_(seeds),
      random_(Philox::FromSeeds(seeds[0], seeds[1])) {}

int64_t BoundedQueue::size() {
  const std::scoped_lock lock(mutex_);
  return std::ssize(elements_);
}

bool BoundedQueue::closed() {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

void BoundedQueue::Validate(const Tuple& tuple, int batch_dims) const {
  Require(tuple.size() == spec_.types.size(), "The queue '", name_, "' takes ", spec_.types.size(),
          " components but got ", tuple.size());
  for (size_t i = 0; i < tuple.size(); ++i) {
    Require(tuple[i].dtype() == spec_.types[i], "Component ", i, " of the queue '", name_,
            "' must be ", spec_.types[i], " but is ", tuple[i].dtype());
    const Shape& shape = tuple[i].RequireMinRank(batch_dims, "Each component of a batch");
    Require(shape.Product(0, batch_dims) == tuple[0].shape().Product(0, batch_dims),
            "The components of a batch must agree in dimension 0, but have the shapes ",
            tuple[0].shape(), " and ", shape);
    if (spec_.shapes.empty()) continue;
    const Shape element_shape = shape.Sub(batch_dims);
    Require(spec_.shapes[i].IsCompatibleWith(element_shape), "Shape mismatch in component ", i,
            " of the queue '", name_, "': expected ", spec_.shapes[i], " but got ", element_shape);
  }
  Require(spec_.kind != Kind::kPriority || tuple[0].rank() == batch_dims,
          "A priority must be a scalar, but the first component has shape ", tuple[0].shape());
}

void BoundedQueue::RequireOpen() const {
  if (closed_) Fail(Code::kCancelled, "The queue '", name_, "' is closed");
}

void BoundedQueue::FailExhausted(int64_t requested) const {
  Fail(Code::kOutOfRange, "The queue '", name_,
       "' is closed and has insufficient elements (requested ", requested, ", current size ",
       elements_.size(), ")");
}

int64_t BoundedQueue::Available() const {
  return std::ssize(elements_) - (closed_ ? 0 : spec_.min_after_dequeue);
}

void BoundedQueue::Insert(Tuple element) {
  elements_.push_back(std::move(element));
  if (spec_.kind == Kind::kPriority)
    std::push_heap(elements_.begin(), elements_.end(), LeavesLater);
}

Queue::Tuple BoundedQueue::Remove() {
  Tuple element;
  if (spec_.kind == Kind::kFifo || spec_.kind == Kind::kPaddingFifo) {
    element = std::move(elements_.front());
    elements_.pop_front();
    return element;
  }
  if (spec_.kind == Kind::kPriority) {
    std::pop_heap(elements_.begin(), elements_.end(), LeavesLater);
  } else {
    elements_[random_.Next() % elements_.size()].swap(elements_.back());
  }
  element = std::move(elements_.back());
  elements_.pop_back();
  return element;
}

void BoundedQueue::Enqueue(Tuple tuple, const Token& token, Done done) {
  Validate(tuple, 0);
  const auto attempt = [this](Values& element) {
    RequireOpen();
    if (Full()) return Progress::kNone;
    Insert(std::move(element));
    return Progress::kDone;
  };
  Submit(kProducers, token,
         {.values = std::move(tuple), .attempt = attempt, .done = IgnoringValues(std::move(done))});
}

void BoundedQueue::EnqueueMany(Tuple batch, const Token& token, Done done) {
  Validate(batch, 1);
  const int64_t count = batch[0].dim(0);
  if (count == 0) return done(absl::OkStatus());
  // A batch of empty tensors can be of any length.
  if (std::min(count, spec_.capacity) >
      HostAllocator().limit() / (2 * sizeof(Tensor)) / batch.size()) {
    Fail(Code::kResourceExhausted, "Out of memory for ", count, " queue elements");
  }
  const auto attempt = [this, count, row = int64_t{0}](Values& rows) mutable {
    RequireOpen();
    if (Full()) return Progress::kNone;
    const MemoryGuard guard;
    for (; row < count && !Full(); ++row) Insert(RowOf(rows, row));
    return row == count ? Progress::kDone : Progress::kSome;
  };
  Submit(kProducers, token,
         {.values = std::move(batch), .attempt = attempt, .done = IgnoringValues(std::move(done))});
}

void BoundedQueue::Dequeue(const Token& token, TupleCallback done) {
  const auto attempt = [this](Values& element) {
    if (Available() > 0) {
      element = Remove();
      return Progress::kDone;
    }
    if (closed_) FailExhausted(1);
    return Progress::kNone;
  };
  Submit(kConsumers, token, {.attempt = attempt, .done = std::move(done)});
}

// A batch takes elements as they come, so it may be larger than the capacity. That of a priority
// queue must be in order, and waits until it can be taken whole.
Monitor::Progress BoundedQueue::Take(int64_t count, bool allow_fewer, Values& taken) {
  int64_t missing = count - std::ssize(taken) / std::ssize(spec_.types);
  if (closed_ && Available() < missing) {
    PutBack(taken);
    if (!allow_fewer || elements_.empty()) FailExhausted(count);
    missing = Available();
  }
  const int64_t ready = std::min(missing, Available());
  if (ready <= 0 || (spec_.kind == Kind::kPriority && ready < missing)) return Progress::kNone;
  for (int64_t i = 0; i < ready; ++i) {
    for (Tensor& component : Remove()) taken.push_back(std::move(component));
  }
  return ready == missing ? Progress::kDone : Progress::kSome;
}

void BoundedQueue::PutBack(Values& taken) {
  while (!taken.empty()) {
    const auto last = taken.end() - std::ssize(spec_.types);
    Tuple element(std::make_move_iterator(last), std::make_move_iterator(taken.end()));
    taken.erase(last, taken.end());
    if (spec_.kind == Kind::kFifo || spec_.kind == Kind::kPaddingFifo) {
      elements_.push_front(std::move(element));
    } else {
      Insert(std::move(element));
    }
  }
}

Queue::Tuple BoundedQueue::Join(Values taken) const {
  const size_t width = spec_.types.size();
  Tuple batch;
  std::vector<Tensor> parts(taken.size() / width);
  for (size_t component = 0; component < width; ++component) {
    for (size_t i = 0; i < parts.size(); ++i) parts[i] = std::move(taken[i * width + component]);
    const DType dtype = spec_.types[component];
    Shape shape = EnclosingShape(spec_.shapes[component], parts);
    if (parts.empty()) {
      shape.Insert(0, 0);
      batch.emplace_back(dtype, std::move(shape));
    } else if (spec_.shapes[component].is_complete()) {
      batch.push_back(Stack(parts, 0));
    } else {
      batch.push_back(StackPadded(parts, shape, Tensor::Zeros(dtype, {})));
    }
  }
  return batch;
}

void BoundedQueue::DequeueMany(int64_t count, bool allow_fewer, const Token& token,
                               TupleCallback done) {
  Require(count >= 0, "Cannot dequeue ", count, " elements");
  Require(!spec_.shapes.empty(), "The queue '", name_,
          "' gives batches only if its components have specified shapes");
  if (count == 0) return done(absl::OkStatus(), Join({}));
  auto join = [this, self = shared_from_this(), done = std::move(done)](absl::Status status,
                                                                        Values taken) mutable {
    Tuple batch;
    if (status.ok()) status = Catch([&] { batch = Join(std::move(taken)); });
    done(std::move(status), std::move(batch));
  };
  Submit(kConsumers, token,
         {.attempt = [=, this](Values& taken) { return Take(count, allow_fewer, taken); },
          .undo = [this](Values& taken) { PutBack(taken); },
          .done = std::move(join)});
}

void BoundedQueue::Close(bool cancel_enqueues, const Token& token, Done done) {
  if (cancel_enqueues) {
    Update([this] { closed_ = true; });
    return done(absl::OkStatus());
  }
  const auto attempt = [this](Values& /*values*/) {
    RequireOpen();
    closed_ = true;
    return Progress::kDone;
  };
  Submit(kProducers, token, {.attempt = attempt, .done = IgnoringValues(std::move(done))});
}

}  // namespace headrace
