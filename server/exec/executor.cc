#include "server/exec/executor.h"

#include <atomic>
#include <chrono>
#include <optional>

#include "absl/cleanup/cleanup.h"
#include "kernels/core/variable.h"
#include "server/exec/dataflow.h"

namespace headrace {
namespace {

using Clock = std::chrono::steady_clock;
using Ready = Dataflow::Ready;

// A kernel with smaller inputs than this ends before another thread would have picked it up
// (`./dev bench lstm transformer`).
constexpr size_t kCostlyInputBytes = 128 << 10;
// An owner looks up from its queue this often, and after one time slice lets others have its
// thread.
constexpr int kNodesPerCheck = 64;
constexpr auto kTimeSlice = std::chrono::milliseconds(1);
// One run may resume another on the same stack, as when a Send meets its Recv, up to this depth.
constexpr int kMaxNesting = 8;
constexpr size_t kMaxIdleRuns = 16;

thread_local int nesting = 0;

// The name by which the client or caller knows an _Arg or _Retval.
std::string PublicName(const Instruction& in) {
  return in.node->attrs.GetOr("_name", in.node->name);
}

void CheckOutputs(const Instruction& in, const Tensor* outputs) {
  for (int i = 0; i < in.num_outputs; ++i) {
    if (outputs[i].dtype() == CarriedType(in.node->outputs[i])) [[likely]]
      continue;
    if (in.opcode == Opcode::kArg || in.node->attrs.Has("_name")) {
      // INTERNAL is what TensorFlow's server gives for a feed of the wrong type.
      Fail(Code::kInternal, "'", PublicName(in), "' must be ", in.node->outputs[i].dtype,
           " but was given ", outputs[i].dtype());
    }
    Fail(Code::kInvalidArgument, "Output ", i, " must be ", in.node->outputs[i].dtype, " but is ",
         outputs[i].dtype());
  }
}

void ReadRefs(Ready ready) {
  const std::vector<bool>& reads_ref = ready.iteration->frame->layout->reads_ref;
  for (int i = 0; i < ready.instruction->num_inputs; ++i) {
    Tensor& input = ready.inputs()[i];
    if (reads_ref[ready.instruction->first_slot + i] && input.valid()) input = ReadRef(input);
  }
}

int SwitchOutput(const Instruction& in, const Tensor& selector) {
  selector.RequireRank(0, "The predicate of a Switch");
  if (selector.dtype() == DType::kBool) return static_cast<int>(*selector.raw<bool>());
  const int32_t index = selector.scalar<int32_t>();
  return 0 <= index && index < in.num_outputs ? index : in.num_outputs - 1;
}

bool IsCostly(const Instruction& in, const Tensor* inputs) {
  if (in.cost != Cost::kByInputSize) return in.cost != Cost::kTrivial;
  size_t bytes = 0;
  for (int i = 0; i < in.num_inputs; ++i) {
    if (inputs[i].buffer() != nullptr) bytes += inputs[i].num_bytes();
  }
  return bytes >= kCostlyInputBytes;
}

}  // namespace

void FailDeadFetch(std::string_view name) {
  Fail(Code::kInternal, "'", name, "' has no value, because it is in a branch that was not taken");
}

class Executor::Run {
 public:
  explicit Run(const Program& program)
      : program_(program), flow_(program), scratch_(std::max(program.max_outputs, 1)) {}

  // From here until it finishes, the run owns itself.
  void Start(std::shared_ptr<Executor> executor, RunRequest request, Lender lender) {
    executor_ = std::move(executor);
    request_ = std::move(request);
    results_.resize(program_.num_results);
    owned_ = true;
    flow_.Begin();
    Own(lender);
  }

 private:
  // A node that runs, or waits, away from the owner.
  struct Job {
    Ready ready{};
    std::vector<Tensor> outputs;
    std::optional<Call> call;
    absl::Status status;
    bool dead = false;
    Trace::Span span;
  };

  ThreadPool& pool() const { return request_.context.device->pool(); }

  // Called by a thread that has just become the owner.
  void Own(Lender lender) {
    if (nesting >= kMaxNesting && lender != Lender::kCaller) return HandOver();
    ++nesting;
    const absl::Cleanup leave = [] { --nesting; };
    const FlushSubnormals flush;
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
  void HandOver() {
    FlushSends();
    if (kept_ != nullptr) Dispatch(*std::exchange(kept_, nullptr));
    pool().Schedule([this] { Own(Lender::kCompute); });
  }

  // Leaves a finished job for the owner. Returns true if the caller has become the owner; otherwise
  // the run may end at any moment, and must not be touched.
  bool Post(Job& job) {
    if (request_.trace != nullptr) job.span.End();
    const std::scoped_lock lock(mutex_);
    inbox_.push_back(&job);
    has_mail_.store(true, std::memory_order_relaxed);
    return !std::exchange(owned_, true);
  }

  void Resume(Job& job, Lender lender) {
    if (Post(job)) Own(lender);
  }

  // Returns false if it stopped because its thread is wanted elsewhere.
  bool RunReadyNodes() {
    std::optional<Clock::time_point> slice_end;
    const CancellationToken& token = *request_.context.cancellation;
    for (int count = 1;; ++count) {
      if (has_mail_.load(std::memory_order_relaxed)) ReadMail();
      if (token.cancelled() && status_.ok()) status_ = token.cause();
      Ready ready{};
      if (!status_.ok() || !flow_.Pop(ready)) return true;
      try {
        Execute(ready);
      } catch (const std::exception&) {
        FailRun(CurrentExceptionStatus(), *ready.instruction);
      }
      if (count < kNodesPerCheck) continue;
      count = 0;
      FlushSends();
      if (!slice_end) slice_end = Clock::now() + kTimeSlice;
      if (Clock::now() < *slice_end) continue;
      slice_end.reset();
      if (kept_ != nullptr) Dispatch(*std::exchange(kept_, nullptr));
      if (lender_ == Lender::kGuest || (lender_ == Lender::kCompute && pool().HasBacklog()))
        return false;
    }
  }

  void ReadMail() {
    {
      const std::scoped_lock lock(mutex_);
      inbox_.swap(mail_);
      has_mail_.store(false, std::memory_order_relaxed);
    }
    for (Job* job : mail_) {
      const Instruction& in = *job->ready.instruction;
      if (job->status.ok() && status_.ok()) {
        job->status = Catch([&] {
          if (job->dead) return flow_.Complete(job->ready, nullptr);
          CheckOutputs(in, job->outputs.data());
          if (request_.trace != nullptr) request_.trace->Add(in, job->span, job->outputs.data());
          flow_.Complete(job->ready, job->outputs.data());
        });
      }
      if (!job->status.ok()) FailRun(job->status, in);
      --num_jobs_;
      free_jobs_.push_back(job);
    }
    mail_.clear();
  }

  void FailRun(const absl::Status& error, const Instruction& in) {
    if (!status_.ok()) return;
    CancellationToken& token = *request_.context.cancellation;
    const bool is_clients_node = in.opcode != Opcode::kArg && in.opcode != Opcode::kRetval;
    status_ = token.cancelled() ? token.cause()
              : is_clients_node ? BlameNode(error, *in.node)
                                : error;
    if (request_.cancel_on_error) token.Cancel(status_);
  }

  void Execute(Ready ready) {
    const Instruction& in = *ready.instruction;
    const int32_t state = ready.counter().state;
    if (in.opcode == Opcode::kMerge ? state == Counter::kMergeDead : state != 0) {
      if (in.opcode == Opcode::kSend) return Send(ready, Tensor());
      if (in.opcode == Opcode::kRetval) FailDeadFetch(PublicName(in));
      if (in.opcode != Opcode::kTrigger && in.opcode != Opcode::kRecv) {
        return flow_.Complete(ready, nullptr);
      }
    }
    if (in.reads_refs) ReadRefs(ready);
    Trace::Span span;
    if (request_.trace != nullptr) span.Begin();
    Tensor* const outputs = RunInline(ready);
    if (outputs == nullptr) return;
    if (request_.trace != nullptr) {
      span.End();
      request_.trace->Add(in, span, outputs);
    }
    flow_.Complete(ready, outputs);
  }

  // Returns where the node's outputs are, or null if it completes by other means.
  Tensor* RunInline(Ready ready) {
    const Instruction& in = *ready.instruction;
    Tensor* const inputs = ready.inputs();
    Tensor* const outputs = scratch_.data();
    switch (in.opcode) {
      case Opcode::kKernel: {
        if (IsCostly(in, inputs)) return StartCostly(ready), nullptr;
        Call call(*in.node, request_.context, inputs, outputs);
        in.kernel->Compute(call);
        CheckOutputs(in, outputs);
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
        outputs[SwitchOutput(in, inputs[1])] = std::move(inputs[0]);
        return outputs;
      case Opcode::kMerge: {
        const int32_t index = Counter::kMergeLive - ready.counter().state - in.first_slot;
        outputs[0] = std::move(inputs[index]);
        outputs[1] = Tensor::Scalar(index);
        return outputs;
      }
      case Opcode::kArg:
        outputs[0] = std::move(request_.args[in.operand]);
        CheckOutputs(in, outputs);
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

  Job& NewJob(Ready ready) {
    if (free_jobs_.empty())
      free_jobs_.push_back(all_jobs_.emplace_back(std::make_unique<Job>()).get());
    Job& job = *free_jobs_.back();
    job.ready = ready;
    job.outputs.resize(std::max(ready.instruction->num_outputs, 1));
    job.call.emplace(*ready.instruction->node, request_.context, ready.inputs(),
                     job.outputs.data());
    job.dead = false;
    if (request_.trace != nullptr) job.span.Begin();
    free_jobs_.pop_back();
    ++num_jobs_;
    return job;
  }

  // The owner keeps one costly node back, to run it when it has no cheap ones left.
  void StartCostly(Ready ready) {
    Job& job = NewJob(ready);
    const Lender needed =
        ready.instruction->cost == Cost::kBlocking ? Lender::kCaller : Lender::kCompute;
    if (kept_ == nullptr && lender_ >= needed) {
      kept_ = &job;
    } else {
      Dispatch(job);
    }
  }

  void Dispatch(Job& job) {
    const bool blocks = job.ready.instruction->cost == Cost::kBlocking;
    Task task = [this, &job, blocks] {
      Compute(job);
      Resume(job, blocks ? Lender::kGuest : Lender::kCompute);
    };
    if (blocks) return request_.context.device->blocking_pool().Schedule(std::move(task));
    pool().Schedule(std::move(task));
  }

  void Compute(Job& job) {
    if (request_.trace != nullptr) job.span.Begin();
    job.status = Catch([&] {
      request_.context.cancellation->ThrowIfCancelled();
      job.ready.instruction->kernel->Compute(*job.call);
    });
  }

  Done Finisher(Job& job) {
    return [this, &job](absl::Status status) {
      job.status = std::move(status);
      Resume(job, Lender::kGuest);
    };
  }

  void StartAsync(Ready ready) {
    Job& job = NewJob(ready);
    auto& kernel = static_cast<AsyncKernel&>(*ready.instruction->kernel);
    const absl::Status status = Catch([&] { kernel.Start(*job.call, Finisher(job)); });
    if (!status.ok()) Finisher(job)(status);
  }

  void StartRecv(Ready ready) {
    Job& job = NewJob(ready);
    request_.rendezvous->Recv(Dataflow::KeyOf(ready),
                              [this, &job](absl::Status status, Tensor value) {
                                job.dead = !value.valid();
                                job.outputs[0] = std::move(value);
                                Finisher(job)(std::move(status));
                              });
  }

  void Send(Ready ready, Tensor value) {
    const int task = ready.instruction->peer_task;
    TransferKey key = Dataflow::KeyOf(ready);
    has_sends_ = true;
    if (request_.rendezvous->Push(task, key, value)) return flow_.Complete(ready, scratch_.data());
    request_.rendezvous->Offer(task, std::move(key), std::move(value), Finisher(NewJob(ready)));
  }

  void FlushSends() {
    if (std::exchange(has_sends_, false)) request_.rendezvous->Flush();
  }

  void Finish() {
    std::unique_ptr<Run> self(this);
    const std::shared_ptr<Executor> executor = std::move(executor_);
    absl::Status status = status_;
    // Other partitions might wait for ever for a Send that never became ready.
    if (status.ok() && !flow_.clean() &&
        (program_.has_transfers || !std::ranges::all_of(results_, &Tensor::valid))) {
      status = absl::InvalidArgumentError(
          "The graph stalled: the inputs of some node are never all in the same loop iteration");
    }
    std::vector<Tensor> results = std::exchange(results_, {});
    RunRequest request = std::exchange(request_, {});
    has_sends_ = false;
    if (status.ok() && flow_.clean()) {
      const std::scoped_lock lock(executor->mutex_);
      if (executor->idle_runs_.size() < kMaxIdleRuns)
        executor->idle_runs_.push_back(std::move(self));
    }
    self.reset();
    request.done(std::move(status), std::move(results));
  }

  const Program& program_;

  // Constant while the run lasts, but for the arguments.
  std::shared_ptr<Executor> executor_;
  RunRequest request_;

  // The owner's.
  Dataflow flow_;
  Lender lender_ = Lender::kGuest;
  absl::Status status_;
  std::vector<Tensor> scratch_;
  std::vector<Tensor> results_;
  std::vector<std::unique_ptr<Job>> all_jobs_;
  std::vector<Job*> free_jobs_;
  std::vector<Job*> mail_;
  Job* kept_ = nullptr;
  int num_jobs_ = 0;
  bool has_sends_ = false;

  std::mutex mutex_;
  bool owned_ = false;
  std::vector<Job*> inbox_;
  std::atomic<bool> has_mail_ = false;
};

Executor::Executor(const Graph& graph, std::string_view device_type, KernelCache& cache)
    : program_(graph, device_type, cache) {}

Executor::~Executor() = default;

void Executor::Start(RunRequest request, Lender lender) {
  std::unique_ptr<Run> run;
  const absl::Status status = Catch([&] {
    Require(std::ssize(request.args) >= program_.num_args, "The program needs ", program_.num_args,
            " arguments");
    Require(request.rendezvous != nullptr || !program_.has_transfers, "There is no rendezvous");
    if (const std::scoped_lock lock(mutex_); !idle_runs_.empty()) {
      run = std::move(idle_runs_.back());
      idle_runs_.pop_back();
    }
    if (run == nullptr) run = std::make_unique<Run>(program_);
  });
  if (!status.ok()) return request.done(status, {});
  run.release()->Start(shared_from_this(), std::move(request), lender);
}

}  // namespace headrace
