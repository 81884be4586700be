// A session on a TensorFlow task, by way of tensorflow.WorkerService.
#include "absl/strings/match.h"
#include "google/protobuf/io/coded_stream.h"
#include "kernels/limits/memory.h"
#include "kernels/wire/attr_codec.h"
#include "kernels/wire/raw_codec.h"
#include "protos/worker.pb.h"
#include "server/master/stock_task.h"
#include "server/stock/stock_export.h"

namespace headrace {
namespace {

using google::protobuf::io::CodedInputStream;

// A graph that TensorFlow must refuse, in words that give away the type of one of a node's outputs.
// No call tells an op's signature, and this also works for a user's own ops.
pb::GraphDef TypeProbe(const Node& node, const std::vector<EdgeType>& inputs, int output) {
  pb::GraphDef graph;
  graph.mutable_versions()->set_producer(kGraphVersion);
  const auto add = [&](const std::string& name, const std::string& op, const Attrs& attrs) {
    pb::NodeDef* def = graph.add_node();
    def->set_name(name);
    def->set_op(op);
    def->set_device(node.device->name);
    EncodeAttrs(attrs, *def);
    def->mutable_attr()->erase("_class");
    return def;
  };
  pb::NodeDef* const subject = add("subject", node.op(), node.info->attrs);
  for (const EdgeType input : inputs) {
    subject->add_input(add(absl::StrCat("input", subject->input_size()),
                           input.is_ref ? "VariableV2" : "Placeholder",
                           {{"dtype", input.dtype}, {"shape", PartialShape()}})
                           ->name());
  }
  // No value is both a resource and a variant.
  pb::NodeDef* const user =
      add("user", "IdentityN", {{"T", std::vector{DType::kResource, DType::kVariant}}});
  for (int i = 0; i < 2; ++i) user->add_input(absl::StrCat("subject:", output));
  return graph;
}

std::optional<EdgeType> TypeInRefusal(std::string_view text) {
  constexpr std::string_view kBefore = "of node user was passed ";
  const size_t begin = text.find(kBefore);
  if (begin == std::string_view::npos) return std::nullopt;
  text.remove_prefix(begin + kBefore.size());
  text = text.substr(0, text.find(' '));
  const bool is_ref = absl::ConsumeSuffix(&text, "_ref");
  const std::optional<DType> dtype = DTypeFromName(text);
  return dtype ? std::optional(EdgeType{*dtype, is_ref}) : std::nullopt;
}

// The fetches come in any order.
void ReadResults(CodedInputStream& in, const std::vector<std::string>& keys, TaskResult& result) {
  absl::flat_hash_map<std::string, Tensor> fetches;
  const auto read_fetch = [&] {
    Tensor fetch;
    const auto read_tensor = [&] {
      const MemoryGuard guard;
      fetch = ReadTensor(in);
    };
    pb::NamedTensorProto named;
    ReadMessageExcept(in, pb::NamedTensorProto::kTensorFieldNumber, read_tensor, named);
    fetches[named.name()] = std::move(fetch);
  };
  pb::RunGraphResponse response;
  ReadMessageExcept(in, pb::RunGraphResponse::kRecvFieldNumber, read_fetch, response);
  ThrowIfError({static_cast<Code>(response.status_code()), response.status_error_message()});
  for (const std::string& key : keys) {
    Require(fetches[key].valid(), "RunGraph was answered without '", key, "'");
    result.fetches.push_back(std::move(fetches[key]));
  }
  if (!response.has_step_stats()) return;
  pb::RunMetadata metadata;
  metadata.mutable_step_stats()->Swap(response.mutable_step_stats());
  result.observed = metadata.SerializeAsString();
}

class StockSession final : public StockTask {
 public:
  StockSession(Worker& worker, const ClusterSpec::Task& task, const Options& options,
               CancellationToken& cancellation)
      : StockTask(worker, task, options, cancellation) {
    pb::CreateWorkerSessionRequest request;
    request.set_session_handle(handle_);
    request.set_isolate_session_state(options.isolate_state);
    pb::ServerDef& server = *request.mutable_server_def();
    server.set_protocol("grpc");
    server.set_job_name(task.name.job.value_or(""));
    server.set_task_index(task.name.task.value_or(0));
    if (options.cluster != nullptr) {
      *server.mutable_cluster() = *options.cluster;
    } else {  // This lets the task drop the sessions that this one had before it restarted.
      pb::DeviceAttributes own;
      worker.Describe(worker.task(), 0, own);
      request.set_master_task(worker.task().ToString());
      request.set_master_incarnation(static_cast<int64_t>(own.incarnation()));
    }
    pb::Nothing response;
    caller().Call(route(), "/tensorflow.WorkerService/CreateWorkerSession", request, response,
                  cancellation);
  }

  ~StockSession() override {
    pb::DeleteWorkerSessionRequest request;
    request.set_session_handle(handle_);
    caller().Tell(route(), "/tensorflow.WorkerService/DeleteWorkerSession", request);
  }

  void RegisterPlan(uint64_t plan, const std::vector<const Partition*>& partitions,
                    std::map<int, Route> /*routes*/, const Library& library,
                    CancellationToken& cancellation) override {
    pb::GraphDef graph;
    const auto share = std::make_shared<Share>(ExportStockGraph(partitions, plan, graph));
    FunctionsOf(partitions, library).Export(*graph.mutable_library());
    share->handle = Register(std::move(graph), cancellation);
    const std::scoped_lock lock(mutex_);
    shares_[plan] = share;
  }

  void ReleasePlan(uint64_t plan) override {
    std::unique_lock lock(mutex_);
    const auto released = shares_.extract(plan);
    lock.unlock();
    if (!released) return;
    auto request = Addressed<pb::DeregisterGraphRequest>();
    request.set_graph_handle(released.mapped()->handle);
    caller().Tell(route(), "/tensorflow.WorkerService/DeregisterGraph", request);
  }

  void RunStep(uint64_t plan, uint64_t step, std::vector<Tensor> feeds, const std::string& observe,
               const std::shared_ptr<CancellationToken>& abort, TaskCallback done) override {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<const Share> share = shares_.at(plan);
    lock.unlock();
    absl::Cord request;
    const absl::Status encoded = Catch([&] { request = RunRequest(*share, step, feeds, observe); });
    if (!encoded.ok()) return done({.status = encoded});
    const auto result = std::make_shared<TaskResult>();
    caller().Start(
        route(), "/tensorflow.WorkerService/RunGraph", request, abort,
        [share, result](CodedInputStream& in) { ReadResults(in, share->keys.fetches, *result); },
        [this, result, done = std::move(done)](const absl::Status& status) mutable {
          const bool has_lost_session =
              absl::IsAborted(status) && absl::StrContains(status.message(), handle_);
          result->status = has_lost_session ? route().Explain(absl::AbortedError(
                                                  "it has restarted, or has closed the session"))
                                            : status;
          done(std::move(*result));
        });
  }

  void EndStep(uint64_t step) override {
    pb::CleanupGraphRequest request;
    request.set_step_id(static_cast<int64_t>(step));
    caller().Tell(route(), "/tensorflow.WorkerService/CleanupGraph", request);
  }

  std::optional<std::vector<EdgeType>> AskOutputs(const Node& node,
                                                  const std::vector<EdgeType>& inputs,
                                                  CancellationToken& cancellation) override {
    std::vector<EdgeType> outputs;
    while (true) {
      const absl::Status refusal = Catch([&] {
        Register(TypeProbe(node, inputs, static_cast<int>(outputs.size())), cancellation);
      });
      cancellation.ThrowIfCancelled();
      if (!Route::TaskBlamedBy(refusal).empty()) Throw(refusal);
      if (absl::StrContains(refusal.message(), "Connecting to invalid output")) return outputs;
      const std::optional<EdgeType> type = TypeInRefusal(refusal.message());
      if (!type) return std::nullopt;
      outputs.push_back(*type);
    }
  }

 private:
  struct Share {
    StockKeys keys;
    std::string handle = {};
  };

  template <typename Request>
  Request Addressed() const {
    Request request;
    request.set_session_handle(handle_);
    request.set_create_worker_session_called(true);
    return request;
  }

  std::string Register(pb::GraphDef graph, CancellationToken& cancellation) {
    auto request = Addressed<pb::RegisterGraphRequest>();
    *request.mutable_graph_def() = std::move(graph);
    pb::RegisterGraphResponse response;
    caller().Call(route(), "/tensorflow.WorkerService/RegisterGraph", request, response,
                  cancellation);
    return response.graph_handle();
  }

  absl::Cord RunRequest(const Share& share, uint64_t step, const std::vector<Tensor>& feeds,
                        const std::string& observe) const {
    auto request = Addressed<pb::RunGraphRequest>();
    request.set_graph_handle(share.handle);
    request.set_step_id(static_cast<int64_t>(step));
    request.set_store_errors_in_response_body(true);
    request.mutable_recv_key()->Assign(share.keys.fetches.begin(), share.keys.fetches.end());
    if (pb::RunOptions options; !observe.empty() && options.ParseFromString(observe)) {
      request.mutable_exec_opts()->set_record_timeline(options.trace_level() !=
                                                       pb::RunOptions::NO_TRACE);
    }
    absl::Cord bytes = request.SerializeAsCord();
    for (size_t i = 0; i < feeds.size(); ++i) {
      absl::Cord named;
      AppendField(pb::NamedTensorProto::kNameFieldNumber, absl::Cord(share.keys.feeds[i]), named);
      AppendField(pb::NamedTensorProto::kTensorFieldNumber, SerializeTensor(feeds[i]), named);
      AppendField(pb::RunGraphRequest::kSendFieldNumber, std::move(named), bytes);
    }
    return bytes;
  }

  const std::string handle_ = absl::StrCat(absl::Hex(route().session, absl::kZeroPad16));
  std::mutex mutex_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<const Share>> shares_;
};

}  // namespace

std::unique_ptr<TaskClient> OpenStockSession(Worker& worker, const ClusterSpec::Task& task,
                                             const TaskClient::Options& options,
                                             CancellationToken& cancellation) {
  return std::make_unique<StockSession>(worker, task, options, cancellation);
}

}  // namespace headrace
