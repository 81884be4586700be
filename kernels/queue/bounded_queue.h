#pragma once

#include <deque>
#include <string>

#include "kernels/queue/monitor.h"
#include "kernels/queue/queue.h"
#include "kernels/random/philox.h"

namespace headrace {

// All four kinds of queue. They differ only in which element leaves next, and in how elements are
// joined into a batch.
class BoundedQueue final : public Queue, public Monitor {
 public:
  enum class Kind {
    kFifo,
    kPaddingFifo,  // Pads a batch's elements to the largest.
    kShuffle,
    kPriority,  // The element whose first component is least leaves first.
  };

  // What the nodes that share a queue must agree on.
  struct Spec {
    Kind kind = Kind::kFifo;
    std::vector<DType> types;
    std::vector<PartialShape> shapes;  // Empty if any shapes go. Incomplete only when padding.
    int64_t capacity = 0;
    int64_t min_after_dequeue = 0;  // While the queue is open.
    bool operator==(const Spec&) const = default;
  };
  using Seeds = std::array<int64_t, 2>;

  BoundedQueue(std::string name, Spec spec, Seeds seeds);

  const std::string& name() const { return name_; }
  const Spec& spec() const { return spec_; }
  const Seeds& seeds() const { return seeds_; }

  const std::vector<DType>& component_types() const override { return spec_.types; }
  int64_t size() override;
  bool closed() override;
  void Enqueue(Tuple tuple, const Token& token, Done done) override;
  void EnqueueMany(Tuple batch, const Token& token, Done done) override;
  void Dequeue(const Token& token, TupleCallback done) override;
  void DequeueMany(int64_t count, bool allow_fewer, const Token& token,
                   TupleCallback done) override;
  void Close(bool cancel_enqueues, const Token& token, Done done) override;

 private:
  // The first `batch_dims` dimensions are not the element's.
  void Validate(const Tuple& tuple, int batch_dims) const;
  // `taken` holds the components of whole elements, one element after another.
  Tuple Join(Values taken) const;

  // These need the mutex.
  void RequireOpen() const;
  [[noreturn]] void FailExhausted(int64_t requested) const;
  bool Full() const { return std::ssize(elements_) >= spec_.capacity; }
  int64_t Available() const;
  void Insert(Tuple element);
  Tuple Remove();
  Progress Take(int64_t count, bool allow_fewer, Values& taken);
  void PutBack(Values& taken);

  const std::string name_;
  const Spec spec_;
  const Seeds seeds_;

  std::deque<Tuple> elements_;  // A heap, in a priority queue.
  PhiloxSampler random_;
  bool closed_ = false;
};

}  // namespace headrace
