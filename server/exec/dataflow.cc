#include "server/exec/dataflow.h"

#include <algorithm>

namespace headrace {
namespace {

template <typename T>
T& TakeOrCreate(std::vector<T*>& free, std::vector<std::unique_ptr<T>>& all) {
  if (free.empty()) return *all.emplace_back(std::make_unique<T>());
  T& item = *free.back();
  free.pop_back();
  return item;
}

// Notes a data input's arrival at a Merge. Returns whether it is the one that decides the outcome.
bool ArriveAtMerge(const Edge& edge, bool dead, Counter& counter) {
  if (counter.state < 0) return false;
  if (!dead) {
    counter.state = Counter::kMergeLive - edge.slot;
  } else if (--counter.state == 0 || edge.kind == Edge::Kind::kMergeEntry) {
    counter.state = Counter::kMergeDead;
  }
  return counter.state < 0;
}

}  // namespace

Dataflow::Dataflow(const Program& program)
    : program_(program), pools_(program.frames.size()), root_(OpenFrame(0, nullptr).live.front()) {}

void Dataflow::Begin() {
  root_->counters = program_.frames[0].counters;
  root_->num_fired = 0;
  for (const int32_t source : program_.sources) Enqueue(source, *root_);
}

inline void Dataflow::Deliver(const Instruction& source, Tensor* outputs, Iteration& to) {
  const Edge* const end = program_.edges.data() + source.end_edge;
  for (const Edge* edge = program_.edges.data() + source.first_edge; edge != end; ++edge) {
    Counter& counter = to.counters[edge->counter];
    const bool has_value = edge->output != Edge::kNone;
    const bool dead = outputs == nullptr || (has_value && !outputs[edge->output].valid());
    if (edge->kind == Edge::Kind::kPlain) {
      counter.state |= static_cast<int32_t>(dead);
    } else if (edge->kind != Edge::Kind::kMergeControl && !ArriveAtMerge(*edge, dead, counter)) {
      continue;
    }
    if (edge->slot != Edge::kNone && !dead) {
      to.slots[edge->slot] = !has_value       ? Tensor::Scalar(true)
                             : edge->last_use ? std::move(outputs[edge->output])
                                              : Tensor(outputs[edge->output]);
    }
    if (--counter.pending == 0) Enqueue(edge->target, to);
  }
}

void Dataflow::DeliverOne(const Instruction& source, Tensor value, Iteration& to) {
  Deliver(source, value.valid() ? &value : nullptr, to);
}

void Dataflow::Complete(Ready ready, Tensor* outputs) {
  const Instruction& in = *ready.instruction;
  Iteration& iteration = *ready.iteration;
  const auto value = [&] { return outputs != nullptr ? std::move(outputs[0]) : Tensor(); };
  switch (in.opcode) {
    case Opcode::kEnter:
    case Opcode::kConstantEnter:
      Enter(in, value(), iteration);
      break;
    case Opcode::kNextIteration:
      if (outputs != nullptr) Advance(in, value(), iteration);
      break;
    case Opcode::kExit:
      // An Exit is dead in all iterations but the last. That counts only if the frame ends so.
      if (outputs != nullptr && !iteration.frame->exited[in.operand]) {
        iteration.frame->exited[in.operand] = true;
        DeliverOne(in, value(), *iteration.frame->parent);
      }
      break;
    default:
      Deliver(in, outputs, iteration);
  }
  for (int i = 0; outputs != nullptr && i < in.num_outputs; ++i) outputs[i].Reset();
  for (int i = 0; i < in.num_inputs; ++i) ready.inputs()[i].Reset();
  Release(iteration);
}

void Dataflow::Enter(const Instruction& in, Tensor value, Iteration& from) {
  const auto found = std::ranges::find(from.children, in.operand, &Frame::index);
  Frame& frame = found != from.children.end() ? **found : OpenFrame(in.operand, &from);
  if (in.opcode == Opcode::kConstantEnter) {
    for (Iteration* iteration : frame.live) DeliverOne(in, value, *iteration);
    frame.invariants.push_back({&in, std::move(value)});
  } else {
    DeliverOne(in, std::move(value), *frame.live.front());
  }
  --frame.pending_enters;
  Retire(frame);
}

void Dataflow::Advance(const Instruction& in, Tensor value, Iteration& from) {
  Frame& frame = *from.frame;
  const int64_t position = from.number + 1 - frame.live.front()->number;
  if (position < std::ssize(frame.live))
    return DeliverOne(in, std::move(value), *frame.live[position]);
  if (position < frame.layout->parallel_iterations) {
    return DeliverOne(in, std::move(value), OpenIteration(frame));
  }
  frame.deferred.push_back({&in, std::move(value)});
}

Dataflow::Frame& Dataflow::OpenFrame(int32_t index, Iteration* parent) {
  Frame& frame = TakeOrCreate(pools_[index].frames, all_frames_);
  frame.index = index;
  frame.layout = &program_.frames[index];
  frame.parent = parent;
  frame.pending_enters = frame.layout->num_enters;
  frame.next_number = 0;
  frame.exited.assign(frame.layout->exits.size(), false);
  if (parent != nullptr) {
    parent->children.push_back(&frame);
    ++parent->outstanding;
  }
  OpenIteration(frame);
  return frame;
}

Dataflow::Iteration& Dataflow::OpenIteration(Frame& frame) {
  Iteration& iteration = TakeOrCreate(pools_[frame.index].iterations, all_iterations_);
  iteration.frame = &frame;
  iteration.number = frame.next_number++;
  iteration.num_fired = 0;
  iteration.counters = frame.layout->counters;
  iteration.slots.resize(frame.layout->reads_ref.size());
  frame.live.push_back(&iteration);
  for (const Parked& invariant : frame.invariants) {
    DeliverOne(*invariant.source, invariant.value, iteration);
  }
  return iteration;
}

void Dataflow::Release(Iteration& iteration) {
  if (--iteration.outstanding == 0 && &iteration != root_) Retire(*iteration.frame);
}

void Dataflow::Retire(Frame& frame) {
  if (frame.pending_enters > 0) return;
  while (!frame.live.empty() && frame.live.front()->outstanding == 0) {
    Iteration& oldest = *frame.live.front();
    frame.live.pop_front();
    if (oldest.num_fired != oldest.counters.size()) {  // Some values reached nodes that never ran.
      for (Tensor& slot : oldest.slots) slot.Reset();
    }
    pools_[frame.index].iterations.push_back(&oldest);
    if (frame.deferred.empty()) continue;
    Iteration& next = OpenIteration(frame);
    for (Parked& parked : frame.deferred) DeliverOne(*parked.source, std::move(parked.value), next);
    frame.deferred.clear();
  }
  if (!frame.live.empty()) return;

  Iteration& parent = *frame.parent;
  for (size_t i = 0; i < frame.exited.size(); ++i) {
    if (!frame.exited[i]) DeliverOne(program_.instructions[frame.layout->exits[i]], {}, parent);
  }
  frame.invariants.clear();
  std::erase(parent.children, &frame);
  pools_[frame.index].frames.push_back(&frame);
  Release(parent);
}

TransferKey Dataflow::KeyOf(Ready ready) {
  TransferKey key{.edge = ready.instruction->operand};
  for (const Iteration* it = ready.iteration; it->frame->parent != nullptr;
       it = it->frame->parent) {
    key.iterations.push_back(it->number);
  }
  return key;
}

}  // namespace headrace
