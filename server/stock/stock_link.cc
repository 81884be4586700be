#include "server/stock/stock_link.h"

#include <atomic>
#include <limits>

#include "google/protobuf/io/coded_stream.h"
#include "kernels/limits/memory.h"
#include "kernels/wire/raw_codec.h"
#include "protos/worker.pb.h"
#include "server/exec/cancellation_watch.h"
#include "server/exec/contested.h"
#include "server/stock/rendezvous_key.h"

namespace headrace {
namespace {

constexpr size_t kMaxLinked = 65536;

void FetchByLink(const std::shared_ptr<Peer>& peer, const Route& sender, uint64_t step,
                 const std::string& key, const StockLink::Token& token,
                 Rendezvous::Receiver receiver) {
  const auto first = std::make_shared<Contested<Rendezvous::Receiver>>(std::move(receiver));
  // The watch is set only after the question is sent, so that its withdrawal cannot overtake it.
  const auto watch = std::make_shared<CancellationWatch>();
  Message question{.kind = Message::Kind::kFetch, .step = step, .details = key};
  peer->Ask(question, [first, sender, watch](Message answer) {
    Rendezvous::Receiver waiting = first->Take();
    if (waiting == nullptr) return;
    const bool answered = answer.kind == Message::Kind::kAnswer;
    waiting(answered ? answer.status : sender.Explain(answer.status),
            answer.tensors.empty() ? Tensor() : std::move(answer.tensors[0]));
  });
  question.status = absl::CancelledError();
  *watch = CancellationWatch(token, [first, peer, question](const absl::Status& cause) {
    Rendezvous::Receiver waiting = first->Take();
    if (waiting == nullptr) return;
    waiting(cause, {});
    peer->SendNow(question);
  });
}

absl::Cord EncodeResponse(const Tensor& value, uint64_t incarnation) {
  absl::Cord bytes;
  // TensorFlow wants a tensor even with a dead value.
  AppendField(pb::RecvTensorResponse::kTensorFieldNumber,
              SerializeTensor(value.valid() ? value : Tensor(DType::kFloat, {0})), bytes);
  pb::RecvTensorResponse rest;
  rest.set_is_dead(!value.valid());
  rest.set_incarnation(incarnation);
  bytes.Append(rest.SerializeAsString());
  if (bytes.size() > std::numeric_limits<int32_t>::max()) {
    Fail(Code::kResourceExhausted, "A tensor of ", bytes.size(),
         " bytes cannot go to TensorFlow, because it is over protobuf's limit of 2 GiB");
  }
  return bytes;
}

}  // namespace

void StockLink::Fetch(const Route& sender, uint64_t step, const std::string& key,
                      const Token& token, Rendezvous::Receiver receiver) {
  if (sender.address.empty()) return exchange_.Take(step, key, token, std::move(receiver));
  std::unique_lock lock(mutex_);
  const auto known = linked_.find(sender.incarnation);
  const uint64_t process = known == linked_.end() ? 0 : known->second;
  lock.unlock();
  if (process == 0) return FetchByCall(sender, step, key, token, std::move(receiver));
  FetchByLink(switchboard_.Connect(sender.address, process), sender, step, key, token,
              std::move(receiver));
}

void StockLink::FetchByCall(const Route& sender, uint64_t step, const std::string& key,
                            const Token& token, Rendezvous::Receiver receiver) {
  pb::RecvTensorRequest request;
  request.set_step_id(static_cast<int64_t>(step));
  request.set_rendezvous_key(key);
  request.set_wants_link(true);
  const auto value = std::make_shared<Tensor>();
  auto read = [this, value, device = sender.incarnation](auto& in) {
    pb::RecvTensorResponse response;
    const auto read_tensor = [&] {
      const MemoryGuard guard;
      *value = ReadTensor(in);
    };
    ReadMessageExcept(in, pb::RecvTensorResponse::kTensorFieldNumber, read_tensor, response);
    Require(value->valid() || response.is_dead(), "RecvTensor was answered without a tensor");
    if (response.is_dead()) *value = Tensor();
    if (response.incarnation() == 0) return;
    const std::scoped_lock lock(mutex_);
    if (linked_.size() >= kMaxLinked) linked_.clear();
    linked_[device] = response.incarnation();
  };
  caller_.Start(sender, "/tensorflow.WorkerService/RecvTensor", request.SerializeAsCord(), token,
                read, [value, receiver = std::move(receiver)](const absl::Status& status) mutable {
                  receiver(status, std::move(*value));
                });
}

void StockLink::TakeOwn(uint64_t step, const std::string& key, const Token& token,
                        Rendezvous::Receiver receiver) {
  const absl::Status status = Catch([&] {
    if (SenderIncarnation(key) - incarnation_ < num_devices_) return;
    Fail(Code::kAborted, "The value '", key,
         "' is of another incarnation of the device: its task has restarted");
  });
  status.ok() ? exchange_.Take(step, key, token, std::move(receiver)) : receiver(status, {});
}

void StockLink::Serve(const pb::RecvTensorRequest& request, const Token& token,
                      absl::AnyInvocable<void(const absl::Status&, absl::Cord)> reply) {
  TakeOwn(request.step_id(), request.rendezvous_key(), token,
          [reply = std::move(reply), incarnation = request.wants_link() ? incarnation_ : 0](
              absl::Status status, const Tensor& value) mutable {
            absl::Cord response;
            if (status.ok()) status = Catch([&] { response = EncodeResponse(value, incarnation); });
            reply(status, std::move(response));
          });
}

void StockLink::Serve(const std::shared_ptr<Peer>& from, const Message& fetch) {
  if (!fetch.status.ok()) return exchange_.Dismiss(fetch.step, fetch.details, from->lost());
  TakeOwn(fetch.step, fetch.details, from->lost(),
          [from, question = fetch.plan](absl::Status status, Tensor value) {
            Message answer{.kind = Message::Kind::kAnswer, .plan = question};
            if (status.ok()) {
              answer.tensors.push_back(std::move(value));
              status = Catch([&] { from->SendNow(answer); });
            }
            if (status.ok()) return;
            from->SendNow({.kind = answer.kind, .plan = question, .status = std::move(status)});
          });
}

}  // namespace headrace
