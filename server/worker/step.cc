#include "server/worker/step.h"

#include "protos/config.pb.h"
#include "server/exec/trace.h"
#include "server/exec/watch.h"
#include "server/worker/step_report.h"

namespace headrace {

Step::Step(uint64_t session, uint64_t id, StockLink& stock)
    : session_(session), id_(id), stock_(stock) {}
Step::~Step() = default;

std::shared_ptr<Step> Step::Create(uint64_t session, uint64_t id, StockLink& stock) {
  const std::shared_ptr<Step> step(new Step(session, id, stock));
  step->cancellation_->Register([weak = std::weak_ptr(step)](const absl::Status& cause) {
    if (const std::shared_ptr<Step> alive = weak.lock()) alive->OnCancel(cause);
  });
  return step;
}

void Step::OnCancel(const absl::Status& cause) {
  mailbox_.Abort(cause);
  std::unique_lock lock(mutex_);
  auto offers = std::exchange(offers_, {});
  lock.unlock();
  for (auto& [key, offered] : offers) offered.done(cause);
}

void Step::Start(std::shared_ptr<const TaskPlan> plan, std::vector<Tensor> feeds,
                 const std::string& observe, Switchboard& switchboard, TaskCallback done) {
  plan_ = std::move(plan);
  done_ = std::move(done);
  auto next_feed = feeds.begin();
  parts_ = std::vector<PartState>(plan_->parts.size());
  for (size_t i = 0; i < parts_.size(); ++i) {
    const int64_t count = plan_->parts[i].executor->bound().num_args;
    const auto end = next_feed + std::min<int64_t>(count, feeds.end() - next_feed);
    parts_[i].args.assign(std::make_move_iterator(next_feed), std::make_move_iterator(end));
    next_feed = end;
  }
  if (!observe.empty()) AddObservers(observe);
  for (const auto& [task, route] : plan_->routes) {
    std::shared_ptr<Peer> peer = switchboard.Connect(route.address, route.incarnation);
    CancellationWatch watch(peer->lost(),
                            [token = cancellation_, route](const absl::Status& cause) {
                              token->Cancel(route.Explain(cause));
                            });
    destinations_[task] = {std::move(peer), route.session, std::move(watch)};
  }
  // A partition that only sends would otherwise finish without learning that its link never came
  // up.
  unconnected_ = destinations_.size() + 1;
  for (const auto& [task, destination] : destinations_) {
    destination.peer->WhenConnected([self = shared_from_this(), task](const absl::Status& status) {
      if (!status.ok()) self->cancellation_->Cancel(self->plan_->routes.at(task).Explain(status));
      self->OnConnected();
    });
  }
  OnConnected();
}

void Step::AddObservers(const std::string& observe) {
  pb::RunOptions options;
  if (!options.ParseFromString(observe)) {
    return cancellation_->Cancel(absl::InternalError("A step's options are malformed"));
  }
  for (size_t i = 0; i < parts_.size(); ++i) {
    const TaskPlan::Part& part = plan_->parts[i];
    if (options.trace_level() != pb::RunOptions::NO_TRACE) {
      parts_[i].observers.push_back(NewTrace(part.executor->bound(), part.device_name));
    }
    if (options.has_watch()) {
      parts_[i].observers.push_back(
          NewWatch(part.executor->bound(), part.device_name, options.watch()));
    }
  }
}

std::string Step::ExportObservations() {
  if (parts_.empty() || parts_[0].observers.empty()) return "";
  pb::RunMetadata metadata;
  for (const PartState& part : parts_) {
    for (const std::unique_ptr<Observer>& observer : part.observers) observer->Export(metadata);
  }
  return metadata.SerializeAsString();
}

void Step::Inspect(bool settle, ReportCallback done) {
  if (!launched_.load(std::memory_order_acquire)) return done(EncodeStepReport({}, 0, {}));
  // The last ping to be answered lets go of this.
  const std::shared_ptr<void> pings(nullptr, [self = shared_from_this(), done = std::move(done)](
                                                 void*) mutable { done(self->Report()); });
  if (!settle) return;
  for (const auto& [task, destination] : destinations_) {
    destination.peer->Ask({.kind = Message::Kind::kPing}, [pings](const Message&) {});
  }
}

std::string Step::Report() {
  std::vector<RunState> runs;
  runs.reserve(parts_.size());
  for (PartState& part : parts_) runs.push_back(part.monitor.Look());
  return EncodeStepReport(runs, transfers_, plan_->routes);
}

void Step::OnConnected() {
  if (--unconnected_ > 0) return;
  const size_t count = parts_.size();
  running_ = count + 1;
  for (size_t i = 0; i < count; ++i) RunPart(i);
  launched_.store(true, std::memory_order_release);
  if (--running_ == 0) Finish();
}

void Step::RunPart(size_t index) {
  const TaskPlan::Part& part = plan_->parts[index];
  RunRequest request{.context = part.context,
                     .args = std::move(parts_[index].args),
                     .rendezvous = this,
                     .observers = parts_[index].observers,
                     .monitor = &parts_[index].monitor};
  request.context.cancellation = cancellation_;
  request.context.step_resources =
      std::make_shared<ResourceManager>(part.context.resources->device());
  request.done = [self = shared_from_this(), index](const absl::Status& status,
                                                    std::vector<Tensor> results) {
    if (!status.ok()) self->cancellation_->Cancel(status);
    self->parts_[index].results = std::move(results);
    if (--self->running_ == 0) return self->Finish();
    self->Flush();
  };
  if (Stream* stream = part.context.device->stream()) {
    // The step ends, and may still fail, when the device has done what the run has queued.
    request.done = [this, stream, done = std::move(request.done)](
                       const absl::Status& status, std::vector<Tensor> results) mutable {
      if (!status.ok()) return done(status, {});
      Flush();
      stream->Then([done = std::move(done), results = std::move(results)](
                       const absl::Status& fault) mutable { done(fault, std::move(results)); });
    };
  }
  part.executor->Start(std::move(request), Lender::kGuest);
}

void Step::Finish() {
  TaskResult result{.status = cancellation_->cause()};
  if (result.status.ok()) {
    result.status = Catch([&] {
      for (PartState& part : parts_) {
        std::ranges::move(part.results, std::back_inserter(result.fetches));
      }
      result.observed = ExportObservations();
    });
  }
  // In this order, the last values and the kDone that follows them share one write.
  std::exchange(done_, nullptr)(std::move(result));
  Flush();
}

Message Step::TransferMessage(Message::Kind kind, uint64_t session, const TransferKey& key) const {
  return {.kind = kind,
          .session = session,
          .step = id_,
          .edge = key.edge,
          .iterations = key.iterations};
}

void Step::SendValue(int task, const TransferKey& key, Tensor value) {
  const auto destination = destinations_.find(task);
  if (destination == destinations_.end()) return mailbox_.Put(key, std::move(value));
  Message message = TransferMessage(Message::Kind::kTensor, destination->second.session, key);
  message.tensors.push_back(std::move(value));
  destination->second.peer->Send(message);
}

// The device that owns a loop's predicate could run ahead of the others without end. So in a long
// loop, about one value in every MiB waits for its receiver, and holds its iteration open. The
// choice is scattered, or it might always fall on the same edge.
bool Step::PacesLoop(int64_t bytes) {
  constexpr uint64_t kHeadStart = 16 << 20, kStretch = 1 << 20, kOverhead = 256;
  const uint64_t weight = bytes + kOverhead;
  const uint64_t before = loop_bytes_.fetch_add(weight, std::memory_order_relaxed);
  return before > kHeadStart && absl::HashOf(before) % kStretch < weight;
}

const StockEdge* Step::StockEdgeOf(const TransferKey& key) const {
  if (plan_->stock_edges.empty()) return nullptr;
  const auto it = plan_->stock_edges.find(key.edge);
  return it == plan_->stock_edges.end() ? nullptr : &it->second;
}

bool Step::Push(int task, const TransferKey& key, Tensor& value) {
  transfers_.fetch_add(1, std::memory_order_relaxed);
  const auto bytes = static_cast<int64_t>(value.valid() ? value.num_bytes() : 0);
  if (!key.iterations.empty() && PacesLoop(bytes)) return false;
  if (const StockEdge* edge = StockEdgeOf(key)) {
    // Only TensorFlow's masters clean up after a step, so ours last until all has been taken.
    if (stock_step_)
      stock_.exchange().Put(*stock_step_, edge->Key(key.iterations), std::move(value));
    return stock_step_.has_value();
  }
  constexpr int64_t kMinOfferedBytes = 64 << 10;
  if (destinations_.contains(task) && pushed_bytes_.fetch_add(bytes) > kPushBudgetBytes &&
      bytes >= kMinOfferedBytes)
    return false;
  SendValue(task, key, std::move(value));
  return true;
}

void Step::Offer(int task, TransferKey key, Tensor value, Done done) {
  if (const StockEdge* edge = StockEdgeOf(key)) {
    return stock_.exchange().Offer(stock_step_.value_or(id_), edge->Key(key.iterations),
                                   std::move(value), cancellation_, std::move(done));
  }
  std::unique_lock lock(mutex_);
  if (cancellation_->cancelled()) {
    lock.unlock();
    return done(cancellation_->cause());
  }
  offers_[key] = {task, std::move(value), std::move(done)};
  lock.unlock();
  const auto destination = destinations_.find(task);
  if (destination == destinations_.end())
    return mailbox_.Announce(key, [this, key] { HandOver(key); });
  Message offer = TransferMessage(Message::Kind::kOffer, destination->second.session, key);
  offer.reply_session = session_;
  destination->second.peer->Send(offer);
}

void Step::Flush() {
  for (const auto& [task, destination] : destinations_) destination.peer->Flush();
}

void Step::Recv(TransferKey key, Receiver receiver) {
  if (const StockEdge* edge = StockEdgeOf(key)) {
    return stock_.Fetch(edge->sender, stock_step_.value_or(id_), edge->Key(key.iterations),
                        cancellation_, std::move(receiver));
  }
  mailbox_.Take(std::move(key), std::move(receiver));
}

void Step::OnTransfer(const std::shared_ptr<Peer>& from, Message message) {
  transfers_.fetch_add(1, std::memory_order_relaxed);
  if (!message.status.ok()) return cancellation_->Cancel(message.status);
  TransferKey key{message.edge, std::move(message.iterations)};
  if (message.kind == Message::Kind::kTensor) {
    return mailbox_.Put(std::move(key),
                        message.tensors.empty() ? Tensor() : std::move(message.tensors[0]));
  }
  if (message.kind == Message::Kind::kOffer) {
    Message pull = TransferMessage(Message::Kind::kPull, message.reply_session, key);
    return mailbox_.Announce(std::move(key),
                             [from, pull = std::move(pull)] { from->SendNow(pull); });
  }
  HandOver(key);
}

// Sends a value that was offered.
void Step::HandOver(const TransferKey& key) {
  std::unique_lock lock(mutex_);
  auto entry = offers_.extract(key);
  lock.unlock();
  if (!entry) return;
  Offered& offered = entry.mapped();
  const absl::Status status =
      Catch([&] { SendValue(offered.task, key, std::move(offered.value)); });
  Flush();
  offered.done(status);
}

}  // namespace headrace
