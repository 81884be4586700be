#include "kernels/queue/monitor.h"

#include "kernels/limits/memory.h"

namespace headrace {

Queue::TupleCallback Monitor::IgnoringValues(Done done) {
  return [done = std::move(done)](absl::Status status, Values /*values*/) mutable {
    done(std::move(status));
  };
}

void Monitor::Submit(Line line, const Queue::Token& token, Operation operation) {
  // Serving withdraws the cancelled, so a cancellation has only to bring that about.
  const auto wake = [self = shared_from_this()](const absl::Status&) { self->Update([] {}); };
  Update([&] {
    lines_[line].push_back(
        {.operation = std::move(operation), .token = token, .registration = token->Register(wake)});
  });
}

void Monitor::Update(absl::FunctionRef<void()> change) {
  const MemoryGuard bookkeeping(false);
  Waiters finished;
  {
    const std::scoped_lock lock(mutex_);
    change();
    for (bool changed = true; changed;) {
      changed = false;
      for (const Line line : {kObservers, kProducers, kConsumers}) changed |= Serve(line, finished);
    }
  }
  for (Waiter& waiter : finished) {
    if (waiter.registration) waiter.token->Deregister(*waiter.registration);
    waiter.operation.done(std::move(waiter.status), std::move(waiter.operation.values));
  }
}

Monitor::Progress Monitor::Attempt(Waiter& waiter) {
  Operation& operation = waiter.operation;
  Progress progress = Progress::kDone;
  waiter.status = waiter.token->cause();
  if (waiter.status.ok()) {
    waiter.status = Catch([&] { progress = operation.attempt(operation.values); });
  }
  if (!waiter.status.ok() && operation.undo) operation.undo(operation.values);
  return progress;
}

bool Monitor::Serve(Line line, Waiters& finished) {
  bool changed = false;
  bool held_up = false;
  Waiters& waiters = lines_[line];
  for (auto next = waiters.begin(); next != waiters.end();) {
    const auto waiter = next++;
    if (held_up && !waiter->token->cancelled()) continue;
    const Progress progress = Attempt(*waiter);
    changed |= progress != Progress::kNone;
    if (progress == Progress::kDone) {
      finished.splice(finished.end(), waiters, waiter);
    } else {
      held_up = line != kObservers;
    }
  }
  return changed;
}

Queue::TupleCallback OutputValuesThen(Call& call, Done done) {
  return [&call, done = std::move(done)](absl::Status status, std::vector<Tensor> values) mutable {
    if (!status.ok()) return done(std::move(status));
    done(Catch([&] {
      Require(std::ssize(values) == call.num_outputs(), "Expected ", call.num_outputs(),
              " components but got ", values.size());
      for (int i = 0; i < call.num_outputs(); ++i) {
        Require(values[i].dtype() == call.output_type(i), "Expected component ", i, " to be ",
                call.output_type(i), " but it is ", values[i].dtype());
        call.set_output(i, std::move(values[i]));
      }
    }));
  };
}

std::vector<Tensor> TakeInputs(Call& call, int first) {
  std::vector<Tensor> inputs;
  inputs.reserve(call.num_inputs() - first);
  for (int i = first; i < call.num_inputs(); ++i) inputs.push_back(call.TakeInput(i));
  return inputs;
}

}  // namespace headrace
