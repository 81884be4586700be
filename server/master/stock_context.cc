// An eager context on a TensorFlow task, by way of tensorflow.eager.EagerService.
#include "google/protobuf/io/coded_stream.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/eager.pb.h"
#include "server/master/stock_task.h"
#include "server/stock/stock_export.h"

namespace headrace {
namespace {

constexpr char kEnqueue[] = "/tensorflow.eager.EagerService/Enqueue";

// Gathers the answers of one task's components, and reports when the last of them lets go of it.
class Gathering {
 public:
  Gathering(size_t num_fetches, TaskCallback done) : done_(std::move(done)) {
    result_.fetches.resize(num_fetches);
  }
  ~Gathering() { Report(absl::OkStatus()); }

  void SetShape(size_t fetch, const pb::TensorShapeProto& proto) {
    const Shape shape = DecodeShape(proto).ToShape();
    Tensor dims(DType::kInt64, {shape.rank()});
    std::ranges::copy(shape.dims(), dims.mutable_raw<int64_t>());
    result_.fetches[fetch] = std::move(dims);
  }

  // A failure cannot wait for the others, which may be waiting for what has failed.
  void Report(const absl::Status& status) {
    if (reported_.exchange(true)) return;
    std::exchange(done_, nullptr)(status.ok() ? std::move(result_) : TaskResult{.status = status});
  }

 private:
  TaskCallback done_;
  TaskResult result_;
  std::atomic<bool> reported_ = false;
};

class StockContext final : public StockTask {
 public:
  StockContext(Worker& worker, const ClusterSpec::Task& task, const Options& options,
               CancellationToken& cancellation)
      : StockTask(worker, task, options, cancellation), context_(options.context) {}

  void RegisterPlan(uint64_t plan, const std::vector<const Partition*>& partitions,
                    std::map<int, Route> /*routes*/, const Library& library,
                    CancellationToken& cancellation) override {
    pb::EnqueueRequest request = NewQueue();
    const auto components = std::make_shared<std::vector<Component>>();
    for (const Partition* partition : partitions) {
      auto& item = *request.add_queue()->mutable_register_function();
      item.set_is_component_function(true);
      const std::string name = absl::StrCat("headrace_", plan, "_", components->size());
      components->push_back({name, partition->device->name, partition->feeds.size(),
                             ExportComponent(*partition, name, *item.mutable_function_def())});
      library.Reachable({&partition->graph}).Export(*item.mutable_library());
    }
    pb::EnqueueResponse response;
    caller().Call(route(), kEnqueue, request, response, cancellation);
    const std::scoped_lock lock(mutex_);
    plans_[plan] = components;
  }

  void ReleasePlan(uint64_t plan) override {
    std::unique_lock lock(mutex_);
    const auto released = plans_.extract(plan);
    lock.unlock();
    if (!released) return;
    pb::EnqueueRequest request = NewQueue();
    for (const Component& component : *released.mapped()) {
      request.add_queue()->mutable_remove_function()->set_function_name(component.name);
    }
    caller().Tell(route(), kEnqueue, request);
  }

  void RunStep(uint64_t plan, uint64_t step, std::vector<Tensor> feeds,
               const std::string& /*observe*/, const std::shared_ptr<CancellationToken>& abort,
               TaskCallback done) override {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<const std::vector<Component>> components = plans_.at(plan);
    lock.unlock();
    size_t num_fetches = 0;
    for (const Component& component : *components) num_fetches += component.layout.outputs.size();
    const auto gathering = std::make_shared<Gathering>(num_fetches, std::move(done));
    size_t first_feed = 0, first_fetch = 0;
    for (const Component& component : *components) {
      absl::Cord request;
      const absl::Status encoded = Catch(
          [&] { request = RunRequest(component, step, std::span(feeds).subspan(first_feed)); });
      if (!encoded.ok()) return gathering->Report(encoded);
      const size_t count = component.layout.outputs.size();
      const auto read = [gathering, first_fetch, count](auto& in) {
        pb::RunComponentFunctionResponse response;
        Require(response.ParseFromCodedStream(&in) && response.shape_size() == count,
                "RunComponentFunction was answered without the results' shapes");
        for (int i = 0; i < count; ++i) gathering->SetShape(first_fetch + i, response.shape(i));
      };
      caller().Start(route(), "/tensorflow.eager.EagerService/RunComponentFunction", request, abort,
                     read, [gathering](const absl::Status& status) {
                       if (!status.ok()) gathering->Report(status);
                     });
      first_feed += component.num_feeds;
      first_fetch += count;
    }
  }

  void EndStep(uint64_t step) override {
    pb::EnqueueRequest request = NewQueue();
    request.add_queue()->mutable_cleanup_function()->set_step_id(static_cast<int64_t>(step));
    caller().Tell(route(), kEnqueue, request);
  }

 private:
  struct Component {
    std::string name;
    std::string device;
    size_t num_feeds;
    ComponentLayout layout;
  };

  pb::EnqueueRequest NewQueue() const {
    pb::EnqueueRequest request;
    request.set_context_id(context_);
    return request;
  }

  absl::Cord RunRequest(const Component& component, uint64_t step,
                        std::span<const Tensor> feeds) const {
    const ComponentLayout& layout = component.layout;
    pb::RunComponentFunctionRequest request;
    request.set_context_id(context_);
    request.mutable_output_num()->Assign(layout.outputs.begin(), layout.outputs.end());
    pb::Operation& operation = *request.mutable_operation();
    operation.set_id(layout.op_id_feed < 0 ? -1 : feeds[layout.op_id_feed].ToInt());
    operation.set_name(component.name);
    operation.set_device(component.device);
    operation.set_is_function(true);
    operation.set_is_component_function(true);
    operation.set_func_step_id(static_cast<int64_t>(step));
    for (const auto& [feed, dtype, is_handle] : layout.arguments) {
      pb::Operation::Input& input = *operation.add_op_inputs();
      if (!is_handle) {
        EncodeTensor(feeds[feed], *input.mutable_tensor());
        continue;
      }
      const std::span<const int64_t> id = feeds[feed].flat<int64_t>();
      Require(id.size() == 2, "A remote handle must be two numbers");
      pb::RemoteTensorHandle& handle = *input.mutable_remote_handle();
      handle.set_op_id(id[0]);
      handle.set_output_num(static_cast<int32_t>(id[1]));
      handle.set_device(component.device);
      handle.set_op_device(component.device);
      handle.set_dtype(static_cast<pb::DataType>(dtype));
    }
    return request.SerializeAsCord();
  }

  const uint64_t context_;
  std::mutex mutex_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<const std::vector<Component>>> plans_;
};

}  // namespace

std::unique_ptr<TaskClient> OpenStockContext(Worker& worker, const ClusterSpec::Task& task,
                                             const TaskClient::Options& options,
                                             CancellationToken& cancellation) {
  return std::make_unique<StockContext>(worker, task, options, cancellation);
}

}  // namespace headrace
