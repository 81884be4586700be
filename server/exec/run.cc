#include "server/exec/run.h"

#include <chrono>

#include "absl/cleanup/cleanup.h"
#include "kernels/core/variable.h"
#include "kernels/limits/memory.h"
#include "server/exec/node_rules.h"
#include "server/graph/partition.h"

namespace headrace {
namespace {

using Clock = std::chrono::steady_clock;

// An owner looks up from its queue this often, and after one time slice lets others have its
// thread.
constexpr int kNodesPerCheck = 64;
constexpr auto kTimeSlice = std::chrono::milliseconds(1);
// A message costs more than many nodes, so values are held back for up to this long while there is
// other work (`./dev bench ps_step`).
constexpr auto kMaxSendDelay = std::chrono::microseconds(100);
// One run may resume another on the same stack, as when a Send meets its Recv, up to this depth.
constexpr int kMaxNesting = 8;

thread_local int nesting = 0;

void ReadRefs(Dataflow::Ready ready) {
  const std::vector<bool>& reads_ref = ready.iteration->frame->layout->reads_ref;
  for (int i = 0; i < ready.instruction->num_inputs; ++i) {
    Tensor& input = ready.inputs()[i];
    if (reads_ref[ready.instruction->first_slot + i] && input.valid()) input = ReadRef(input);
  }
}

bool IsCostly(const Instruction& in, const Tensor* inputs) {
  if (in.cost != Cost::kByInputSize) return in.cost != Cost::kTrivial;
  size_t bytes = 0;
  for (int i = 0; i < in.num_inputs; ++i) bytes += BytesOf(inputs[i]);
  return bytes >= kCostlyInputBytes;
}

}  // namespace

Run::Run(const BoundGraph& bound, const Program& program)
    : bound_(bound),
      program_(program),
      flow_(program),
      scratch_(std::max(program.max_outputs, 1)),
      free_machines_(program.listings.size()) {}

void Run::Start(std::shared_ptr<Executor> executor, std::shared_ptr<Executor::Variant> variant,
                RunRequest request, Lender lender) {
  executor_ = std::move(executor);
  variant_ = std::move(variant);
  request_ = std::move(request);
  results_.resize(bound_.num_results);
  owned_ = true;
  flow_.Begin();
  if (request_.monitor != nullptr) request_.monitor->Attach(this);
  Own(lender);
}

RunState Run::Look() {
  const std::scoped_lock lock(mutex_);
  if (owned_) return {.busy = true};
  RunState state;
  const absl::flat_hash_set<const Job*> free(free_jobs_.begin(), free_jobs_.end());
  for (const std::unique_ptr<Job>& job : all_jobs_) {
    if (free.contains(job.get())) continue;
    const Instruction& in = *job->ready.instruction;
    using enum RunState::Activity;
    const RunState::Activity activity =
        in.opcode == Opcode::kRecv                                        ? kReceiving
        : in.opcode == Opcode::kSend                                      ? kSending
        : in.opcode == Opcode::kAsyncKernel || in.cost == Cost::kBlocking ? kWaiting
                                                                          : kComputing;
    state.pending.push_back({bound_.graph[job->node].info, activity, in.peer_task});
  }
  return state;
}

// Called by a thread that has just become the owner.
void Run::Own(Lender lender) {
  if (nesting >= kMaxNesting && lender != Lender::kCaller) return HandOver();
  ++nesting;
  const absl::Cleanup leave = [] { --nesting; };
  const FlushSubnormals flush;
  const MemoryGuard bookkeeping(false);  // Another run's kernel may be further up the stack.
  lender_ = lender;
  while (true) {
    if (!RunReadyNodes()) return HandOver();
    if (num_jobs_ == 0) return Finish();
    FlushSends();
    std::unique_lock lock(mutex_);
    if (!inbox_.empty()) continue;
    Job* const job = std::exchange(kept_, nullptr);
    owned_ = false;
    lock.unlock();
    if (job == nullptr) return;
    Compute(*job);
    if (!Post(*job)) return;
    lender_ = lender;
  }
}

// Passes ownership to the compute pool.
void Run::HandOver() {
  FlushSends();
  if (kept_ != nullptr) Dispatch(*std::exchange(kept_, nullptr));
  pool().Schedule([this] { Own(Lender::kCompute); });
}

// Leaves a finished job for the owner. Returns true if the caller has become the owner; otherwise
// the run may end at any moment, and must not be touched.
bool Run::Post(Job& job) {
  if (observed()) job.span.End();
  const MemoryGuard bookkeeping(false);
  const std::scoped_lock lock(mutex_);
  inbox_.push_back(&job);
  has_mail_.store(true, std::memory_order_relaxed);
  return !std::exchange(owned_, true);
}

void Run::Resume(Job& job, Lender lender) {
  if (Post(job)) Own(lender);
}

// Returns false if it stopped because its thread is wanted elsewhere.
bool Run::RunReadyNodes() {
  std::optional<Clock::time_point> slice_start, last_flush;
  const CancellationToken& token = *request_.context.cancellation;
  while (true) {
    bool idle = false;
    for (int count = 0; count < kNodesPerCheck && !idle; ++count) {
      if (has_mail_.load(std::memory_order_relaxed)) ReadMail();
      if (token.cancelled() && status_.ok()) status_ = token.cause();
      if (!status_.ok()) return true;
      Ready ready{};
      idle = !flow_.Pop(ready);
      try {
        if (!idle) Execute(ready);
      } catch (const std::exception&) {
        FailRun(CurrentExceptionStatus(), ready.instruction->node_index);
      }
    }
    if (paused_.empty() && idle) return true;
    if (!paused_.empty() && status_.ok()) {
      const StartedBlock block = paused_.front();
      paused_.pop_front();
      ContinueBlock(block);
    }
    const Clock::time_point now = Clock::now();
    if (!slice_start) slice_start = last_flush = now;
    if (now - *last_flush >= kMaxSendDelay) {
      last_flush = now;
      FlushSends();
    }
    if (now - *slice_start < kTimeSlice) continue;
    slice_start = now;
    if (kept_ != nullptr) Dispatch(*std::exchange(kept_, nullptr));
    if (lender_ == Lender::kGuest || (lender_ == Lender::kCompute && pool().HasBacklog())) {
      return false;
    }
  }
}

void Run::ReadMail() {
  {
    const std::scoped_lock lock(mutex_);
    inbox_.swap(mail_);
    has_mail_.store(false, std::memory_order_relaxed);
  }
  for (Job* job : mail_) {
    const Instruction& in = *job->ready.instruction;
    if (job->status.ok() && status_.ok()) {
      job->status = Catch([&] {
        if (job->machine != nullptr) return paused_.push_back({job->ready, job->machine});
        if (job->dead) return flow_.Complete(job->ready, nullptr);
        CheckOutputs(*in.node, job->outputs.data());
        Complete(job->ready, job->span, job->outputs.data());
      });
    }
    if (!job->status.ok()) {
      FailRun(job->status, job->machine != nullptr ? job->machine->current_node() : in.node_index);
    }
    --num_jobs_;
    free_jobs_.push_back(job);
  }
  mail_.clear();
}

// `node` is -1 if the fault is no node's.
void Run::FailRun(const absl::Status& error, int node) {
  if (!status_.ok()) return;
  CancellationToken& token = *request_.context.cancellation;
  const bool is_clients_node = node >= 0 && bound_.graph[node].role != Role::kArg &&
                               bound_.graph[node].role != Role::kRetval &&
                               // What a TensorFlow task answers instead of a value is not news.
                               !bound_.graph[node].info->attrs.Has(kStockPeerAttr);
  status_ = token.cancelled() ? token.cause()
            : is_clients_node ? BlameNode(error, *bound_.graph[node].info)
                              : error;
  if (request_.cancel_on_error) token.Cancel(status_);
}

void Run::Execute(Ready ready) {
  const Instruction& in = *ready.instruction;
  if (in.opcode == Opcode::kBlock) return StartBlock(ready);
  const int32_t state = ready.counter().state;
  if (in.opcode == Opcode::kMerge ? state == Counter::kMergeDead : state != 0) {
    if (in.opcode == Opcode::kSend) return Send(ready, Tensor());
    if (in.opcode == Opcode::kRetval) FailDeadFetch(PublicName(*in.node));
    if (in.opcode != Opcode::kTrigger && in.opcode != Opcode::kRecv) {
      return flow_.Complete(ready, nullptr);
    }
  }
  if (in.reads_refs) ReadRefs(ready);
  Span span;
  if (observed()) span.Begin();
  Tensor* const outputs = RunInline(ready);
  if (outputs == nullptr) return;
  if (observed()) span.End();
  Complete(ready, span, outputs);
}

inline void Run::Complete(Ready ready, Span span, Tensor* outputs) {
  for (const auto& observer : request_.observers) observer->OnNode(ready, span, outputs);
  flow_.Complete(ready, outputs);
}

// Returns where the node's outputs are, or null if it completes by other means.
inline Tensor* Run::RunInline(Ready ready) {
  const Instruction& in = *ready.instruction;
  Tensor* const inputs = ready.inputs();
  Tensor* const outputs = scratch_.data();
  switch (in.opcode) {
    case Opcode::kKernel: {
      if (IsCostly(in, inputs)) return StartCostly(NewJob(ready)), nullptr;
      Call call(*in.node, request_.context, inputs, outputs);
      const MemoryGuard guard;
      in.kernel->Compute(call);
      CheckOutputs(*in.node, outputs);
      return outputs;
    }
    case Opcode::kAsyncKernel:
      return StartAsync(ready), nullptr;
    case Opcode::kRecv:
      return StartRecv(ready), nullptr;
    case Opcode::kSend:
      return Send(ready, std::move(inputs[0])), nullptr;
    case Opcode::kConst:
      outputs[0] = Tensor(*in.constant);
      return outputs;
    case Opcode::kSwitch:
      outputs[SwitchOutput(inputs[1], in.num_outputs)] = std::move(inputs[0]);
      return outputs;
    case Opcode::kMerge: {
      const int32_t index = Counter::kMergeLive - ready.counter().state - in.first_slot;
      outputs[0] = std::move(inputs[index]);
      outputs[1] = Tensor::Scalar(index);
      return outputs;
    }
    case Opcode::kArg:
      outputs[0] = std::move(request_.args[in.operand]);
      CheckOutputs(*in.node, outputs);
      return outputs;
    case Opcode::kRetval:
      results_[in.operand] = std::move(inputs[0]);
      return outputs;
    case Opcode::kNoOp:
    case Opcode::kTrigger:
      return outputs;
    default:  // The node only hands on its input.
      return inputs;
  }
}

void Run::StartBlock(Ready ready) {
  const int32_t listing = ready.instruction->operand;
  std::vector<Machine*>& free = free_machines_[listing];
  if (free.empty()) {
    auto machine = std::make_unique<Machine>(program_.listings[listing]);
    free.push_back(all_machines_.emplace_back(std::move(machine)).get());
  }
  Machine* const machine = free.back();
  free.pop_back();
  machine->Begin(ready.inputs());
  ContinueBlock({ready, machine});
}

void Run::ContinueBlock(StartedBlock block) {
  Machine& machine = *block.machine;
  try {
    const auto resume = [&] {
      const MemoryGuard guard;
      return machine.Resume(request_.context, /*run_costly=*/false);
    };
    switch (resume()) {
      case Machine::Stop::kSliceOver:
        return paused_.push_back(block);
      case Machine::Stop::kCostlyNode: {
        costly_nodes_.insert(machine.current_node());
        Job& job = NewJob(block.ready);
        job.machine = &machine;
        job.node = machine.current_node();
        return StartCostly(job);
      }
      case Machine::Stop::kEnded:
        machine.End(scratch_.data());
        free_machines_[block.ready.instruction->operand].push_back(&machine);
        return flow_.Complete(block.ready, scratch_.data());
    }
  } catch (const std::exception&) {
    FailRun(CurrentExceptionStatus(), machine.current_node());
  }
}

Run::Job& Run::NewJob(Ready ready) {
  if (free_jobs_.empty()) {
    free_jobs_.push_back(all_jobs_.emplace_back(std::make_unique<Job>()).get());
  }
  Job& job = *free_jobs_.back();
  job.ready = ready;
  if (ready.instruction->opcode != Opcode::kBlock) {
    job.outputs.resize(std::max(ready.instruction->num_outputs, 1));
    job.call.emplace(*ready.instruction->node, request_.context, ready.inputs(),
                     job.outputs.data());
  }
  job.node = ready.instruction->node_index;
  job.machine = nullptr;
  job.dead = false;
  if (observed()) job.span.Begin();
  free_jobs_.pop_back();
  ++num_jobs_;
  return job;
}

// The owner keeps one costly node back, to run it when it has no cheap ones left.
void Run::StartCostly(Job& job) {
  const Lender needed =
      job.ready.instruction->cost == Cost::kBlocking ? Lender::kCaller : Lender::kCompute;
  if (kept_ == nullptr && lender_ >= needed) {
    kept_ = &job;
  } else {
    Dispatch(job);
  }
}

void Run::Dispatch(Job& job) {
  const bool blocks = job.ready.instruction->cost == Cost::kBlocking;
  Task task = [this, &job, blocks] {
    Compute(job);
    Resume(job, blocks ? Lender::kGuest : Lender::kCompute);
  };
  if (blocks) return request_.context.device->blocking_pool().Schedule(std::move(task));
  pool().Schedule(std::move(task));
}

void Run::Compute(Job& job) {
  if (observed()) job.span.Begin();
  job.status = Catch([&] {
    request_.context.cancellation->ThrowIfCancelled();
    const MemoryGuard guard;
    if (job.machine == nullptr) return job.ready.instruction->kernel->Compute(*job.call);
    job.machine->Resume(request_.context, /*run_costly=*/true);  // The owner sees how it stopped.
  });
}

Done Run::Finisher(Job& job) {
  return [this, &job](absl::Status status) {
    job.status = std::move(status);
    Resume(job, Lender::kGuest);
  };
}

void Run::StartAsync(Ready ready) {
  Job& job = NewJob(ready);
  auto& kernel = static_cast<AsyncKernel&>(*ready.instruction->kernel);
  const absl::Status status = Catch([&] { kernel.Start(*job.call, Finisher(job)); });
  if (!status.ok()) Finisher(job)(status);
}

void Run::StartRecv(Ready ready) {
  Job& job = NewJob(ready);
  request_.rendezvous->Recv(Dataflow::KeyOf(ready),
                            [this, &job](absl::Status status, Tensor value) {
                              job.dead = !value.valid();
                              job.outputs[0] = std::move(value);
                              job.status = std::move(status);
                              Resume(job, Lender::kGuest);
                            });
}

void Run::Send(Ready ready, Tensor value) {
  const int task = ready.instruction->peer_task;
  TransferKey key = Dataflow::KeyOf(ready);
  has_sends_ = true;
  if (request_.rendezvous->Push(task, key, value)) return flow_.Complete(ready, scratch_.data());
  request_.rendezvous->Offer(task, std::move(key), std::move(value), Finisher(NewJob(ready)));
}

void Run::FlushSends() {
  if (std::exchange(has_sends_, false)) request_.rendezvous->Flush();
}

void Run::Finish() {
  if (request_.monitor != nullptr) request_.monitor->Attach(nullptr);
  // In this order, so that the run is destroyed before its program, and that before its graph.
  const std::shared_ptr<Executor> executor = std::move(executor_);
  const std::shared_ptr<Executor::Variant> variant = std::move(variant_);
  std::unique_ptr<Run> self(this);
  absl::Status status = status_;
  // Other partitions might wait for ever for a Send that never became ready.
  if (status.ok() && !flow_.clean() &&
      (bound_.has_transfers || !std::ranges::all_of(results_, &Tensor::valid))) {
    status = absl::InvalidArgumentError(
        "The graph stalled: the inputs of some node are never all in the same loop iteration");
  }
  std::vector<Tensor> results = std::exchange(results_, {});
  RunRequest request = std::exchange(request_, {});
  const std::vector<int> costly(costly_nodes_.begin(), costly_nodes_.end());
  costly_nodes_.clear();
  has_sends_ = false;
  if (!status.ok() || !flow_.clean()) self.reset();
  executor->OnRunEnded(variant, std::move(self), costly, request.context.device->blocking_pool());
  request.done(std::move(status), std::move(results));
}

}  // namespace headrace
