#include "server/cli/local_channel.h"

#include <future>
#include <limits>

#include "client/cpp/guard.h"
#include "kernels/builtin_ops.h"
#include "kernels/core/op_table.h"
#include "kernels/wire/tensor_codec.h"
#include "server/master/master.h"

namespace headrace {
namespace {

template <typename Message>
Message Parse(const absl::Cord& bytes) {
  Message message;
  Require(message.ParseFromString(bytes), "The request is malformed");
  return message;
}

class LocalChannel final : public client::Channel {
 public:
  LocalChannel() {
    DefineBuiltinOps(ops_);
    std::vector<std::unique_ptr<Device>> devices;
    devices.push_back(std::make_unique<CpuDevice>(*pool_, *blocking_pool_));
    // With no other task, nothing is ever dialed, and nobody needs this one's address.
    worker_ = std::make_unique<Worker>(ops_, DeviceName::OfTask("localhost", 0), std::move(devices),
                                       Network());
    ClusterSpec cluster;
    cluster.Add("localhost", 0, "localhost:1");
    master_ = std::make_unique<Master>(*worker_, std::move(cluster));
  }

  ~LocalChannel() override {
    master_->Shutdown();
    worker_->Shutdown();
    worker_->Join();
    blocking_pool_.reset();  // What the pools still run may refer to everything else.
    pool_.reset();
  }

  absl::StatusOr<absl::Cord> Call(Request request) override {
    if (request.cancellation == nullptr)
      request.cancellation = std::make_shared<CancellationToken>();
    return client::Guard([&] {
      if (request.method == "RunStep") return RunStep(request);
      if (request.method == "CreateSession") return Forward(&Master::CreateSession, request);
      if (request.method == "ExtendSession") return Forward(&Master::ExtendSession, request);
      if (request.method == "CloseSession") return Forward(&Master::CloseSession, request);
      Fail(Code::kUnimplemented, request.method, " needs a server");
    });
  }

  void CallAsync(Request request, Done done) override { done(Call(std::move(request))); }

 private:
  template <typename In, typename Out>
  absl::Cord Forward(void (Master::*method)(const In&, Out&, const Master::Token&),
                     const Request& request) {
    Out response;
    (*master_.*method)(Parse<In>(request.message), response, request.cancellation);
    return response.SerializeAsCord();
  }

  absl::Cord RunStep(const Request& request) {
    auto step = Parse<pb::RunStepRequest>(request.message);
    std::vector<Tensor> feeds;
    for (pb::NamedTensorProto& feed : *step.mutable_feed()) {
      feeds.push_back(DecodeTensor(feed.tensor()));
      feed.clear_tensor();
    }
    std::promise<StepResult> promise;
    std::future<StepResult> future = promise.get_future();
    master_->RunStep(step, std::move(feeds), request.cancellation,
                     [promise = std::move(promise)](StepResult ended) mutable {
                       promise.set_value(std::move(ended));
                     });
    const StepResult result = future.get();
    ThrowIfError(result.status);
    pb::RunStepResponse response;
    for (int i = 0; i < step.fetch_size(); ++i) {
      pb::NamedTensorProto& fetched = *response.add_tensor();
      fetched.set_name(step.fetch(i));
      EncodeTensor(result.fetches[i], *fetched.mutable_tensor());
    }
    if (result.metadata != nullptr) *response.mutable_metadata() = *result.metadata;
    if (response.ByteSizeLong() > std::numeric_limits<int32_t>::max()) {
      Fail(Code::kResourceExhausted, "The step's results are over protobuf's limit of 2 GiB");
    }
    return response.SerializeAsCord();
  }

  OpTable ops_;
  std::unique_ptr<ThreadPool> pool_ = std::make_unique<ThreadPool>(ThreadPool::AvailableCpus());
  std::unique_ptr<BlockingPool> blocking_pool_ = std::make_unique<BlockingPool>();
  std::unique_ptr<Worker> worker_;
  std::unique_ptr<Master> master_;
};

}  // namespace

std::shared_ptr<client::Channel> OpenLocalChannel() { return std::make_shared<LocalChannel>(); }

}  // namespace headrace
