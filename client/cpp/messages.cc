#include "client/cpp/messages.h"

#include <algorithm>
#include <limits>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "kernels/wire/raw_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/master.pb.h"

namespace headrace::client {
namespace {

using google::protobuf::MessageLite;
using google::protobuf::io::CodedInputStream;

template <typename Message>
Message Parse(const absl::Cord& reply) {
  Message message;
  if (!message.ParseFromString(reply)) Fail(Code::kInternal, "The server's reply is malformed");
  return message;
}

// Parses the reply into `rest`, but calls `read` for each value of one field.
void ParseExcept(const absl::Cord& reply, int field,
                 absl::FunctionRef<void(CodedInputStream&)> read, MessageLite& rest) {
  google::protobuf::io::CordInputStream stream(&reply);
  CodedInputStream in(&stream);
  in.PushLimit(static_cast<int>(reply.size()));
  ReadMessageExcept(in, field, [&] { read(in); }, rest);
}

absl::Cord WithinLimit(absl::Cord request) {
  if (request.size() > std::numeric_limits<int32_t>::max()) {
    Fail(Code::kResourceExhausted, "The feeds take ", request.size(),
         " bytes, which is over protobuf's limit of 2 GiB");
  }
  return request;
}

// On the wire, 0 is no limit.
int64_t Milliseconds(absl::Duration timeout) {
  constexpr absl::Duration kAsGoodAsNever = absl::Hours(24 * 365 * 100);
  const absl::Duration unit = absl::Milliseconds(1);
  return absl::ToInt64Milliseconds(absl::Ceil(std::clamp(timeout, unit, kAsGoodAsNever), unit));
}

void EncodeOptions(const RunOptions& options, const StepNames& names, pb::RunOptions& proto) {
  if (options.timeout) proto.set_timeout_in_ms(Milliseconds(*options.timeout));
  if (options.trace) proto.set_trace_level(pb::RunOptions::FULL_TRACE);
  if (!options.watch) return;
  Require(options.watch->max_bytes > 0, "A watch's max_bytes must be positive");
  pb::WatchOptions& watch = *proto.mutable_watch();
  watch.mutable_nodes()->Assign(names.watched.begin(), names.watched.end());
  watch.set_all_nodes(options.watch->all_nodes);
  watch.set_max_bytes(options.watch->max_bytes);
}

TraceEvent DecodeEvent(const std::string& device, const pb::NodeExecStats& stats) {
  TraceEvent event;
  event.device = device;
  event.node = stats.node_name();
  event.label = stats.timeline_label();
  if (const size_t equals = event.label.find(" = "); equals != std::string::npos) {
    const std::string_view call = std::string_view(event.label).substr(equals + 3);
    event.op = call.substr(0, call.find('('));
  }
  const bool fine = stats.all_start_nanos() != 0;
  event.start = fine ? absl::FromUnixNanos(stats.all_start_nanos())
                     : absl::FromUnixMicros(stats.all_start_micros());
  event.duration = fine ? absl::Nanoseconds(stats.all_end_rel_nanos())
                        : absl::Microseconds(stats.all_end_rel_micros());
  event.thread = stats.thread_id();
  return event;
}

void DecodeMetadata(const pb::RunMetadata& metadata, bool watching, Results& results) {
  for (const pb::DeviceStepStats& device : metadata.step_stats().dev_stats()) {
    for (const pb::NodeExecStats& stats : device.node_stats()) {
      results.trace.push_back(DecodeEvent(device.device(), stats));
    }
  }
  if (watching && !metadata.has_watched()) {
    Fail(Code::kUnimplemented, "The server ran the step but cannot watch it: only Headrace can");
  }
  results.watch_truncated = metadata.watched().truncated();
  for (const pb::WatchedOutput& output : metadata.watched().outputs()) {
    WatchKey key{.node = output.node(), .output = output.output()};
    for (const pb::FramePosition& position : output.frames()) {
      key.parents.push_back({position.frame(), position.iteration()});
    }
    if (!key.parents.empty()) {
      key.frame = key.parents.front().frame;
      key.iteration = key.parents.front().iteration;
      key.parents.erase(key.parents.begin());
    }
    results.watched[key] = {DecodeTensor(output.tensor()), output.device()};
  }
}

template <typename Request>
Request RequestFor(const std::string& session) {
  Request request;
  request.set_session_handle(session);
  return request;
}

}  // namespace

absl::Cord EncodeCreateSession(absl::Cord graph_def, const SessionOptions& options) {
  pb::CreateSessionRequest request;
  pb::ConfigProto& config = *request.mutable_config();
  if (options.timeout != absl::InfiniteDuration()) {
    config.set_operation_timeout_in_ms(Milliseconds(options.timeout));
  }
  config.set_allow_soft_placement(options.allow_soft_placement);
  config.set_isolate_session_state(options.isolate_state);
  for (const std::string& filter : options.device_filters) config.add_device_filters(filter);
  if (!options.optimize) {
    pb::GraphOptions& graph = *config.mutable_graph_options();
    graph.mutable_optimizer_options()->set_opt_level(pb::OptimizerOptions::L0);
    graph.mutable_rewrite_options()->set_disable_meta_optimizer(true);
  }
  absl::Cord bytes = request.SerializeAsCord();
  AppendField(pb::CreateSessionRequest::kGraphDefFieldNumber, std::move(graph_def), bytes);
  return bytes;
}

SessionVersion DecodeCreateSession(const absl::Cord& reply) {
  const auto response = Parse<pb::CreateSessionResponse>(reply);
  return {response.session_handle(), response.graph_version()};
}

absl::Cord EncodeExtendSession(const SessionVersion& session, absl::Cord graph_def) {
  auto request = RequestFor<pb::ExtendSessionRequest>(session.handle);
  request.set_current_graph_version(session.graph_version);
  absl::Cord bytes = request.SerializeAsCord();
  AppendField(pb::ExtendSessionRequest::kGraphDefFieldNumber, std::move(graph_def), bytes);
  return bytes;
}

int64_t DecodeExtendSession(const absl::Cord& reply) {
  return Parse<pb::ExtendSessionResponse>(reply).new_graph_version();
}

absl::Cord EncodeRunStep(const std::string& session, const StepNames& names, const Step& step) {
  auto request = RequestFor<pb::RunStepRequest>(session);
  request.set_store_errors_in_response_body(true);  // Or long messages would be cut.
  absl::flat_hash_set<std::string_view> asked;
  for (const std::string& fetch : names.fetches) {
    if (asked.insert(fetch).second) request.add_fetch(fetch);
  }
  request.mutable_target()->Assign(names.targets.begin(), names.targets.end());
  EncodeOptions(step.options, names, *request.mutable_options());
  absl::Cord bytes = request.SerializeAsCord();
  for (size_t i = 0; i < names.feeds.size(); ++i) {
    absl::Cord feed;
    AppendField(pb::NamedTensorProto::kNameFieldNumber, absl::Cord(names.feeds[i]), feed);
    AppendField(pb::NamedTensorProto::kTensorFieldNumber, SerializeTensor(step.feeds[i].value),
                feed);
    AppendField(pb::RunStepRequest::kFeedFieldNumber, std::move(feed), bytes);
  }
  return WithinLimit(std::move(bytes));
}

Results DecodeRunStep(const absl::Cord& reply, const std::vector<std::string>& fetches,
                      bool watching) {
  absl::flat_hash_map<std::string, Tensor> values;  // TensorFlow's server keeps no order.
  const auto read_value = [&](CodedInputStream& in) {
    pb::NamedTensorProto named;
    Tensor value;
    ReadMessageExcept(
        in, pb::NamedTensorProto::kTensorFieldNumber, [&] { value = ReadTensor(in); }, named);
    values[named.name()] = std::move(value);
  };
  pb::RunStepResponse response;
  ParseExcept(reply, pb::RunStepResponse::kTensorFieldNumber, read_value, response);
  if (response.status_code() != 0) {
    Throw(static_cast<Code>(response.status_code()), response.status_error_message());
  }
  Results results;
  for (const std::string& fetch : fetches) {
    results.fetches.push_back(values[fetch]);
    if (!results.fetches.back().valid()) Fail(Code::kInternal, "The reply lacks '", fetch, "'");
  }
  DecodeMetadata(response.metadata(), watching, results);
  return results;
}

absl::Cord EncodeMakeCallable(const std::string& session, const StepNames& names,
                              const RunOptions& options) {
  auto request = RequestFor<pb::MakeCallableRequest>(session);
  pb::CallableOptions& callable = *request.mutable_options();
  callable.mutable_feed()->Assign(names.feeds.begin(), names.feeds.end());
  callable.mutable_fetch()->Assign(names.fetches.begin(), names.fetches.end());
  callable.mutable_target()->Assign(names.targets.begin(), names.targets.end());
  EncodeOptions(options, names, *callable.mutable_run_options());
  return request.SerializeAsCord();
}

int64_t DecodeMakeCallable(const absl::Cord& reply) {
  return Parse<pb::MakeCallableResponse>(reply).handle();
}

absl::Cord EncodeRunCallable(const std::string& session, int64_t callable,
                             const std::vector<Tensor>& feeds) {
  auto request = RequestFor<pb::RunCallableRequest>(session);
  request.set_handle(callable);
  absl::Cord bytes = request.SerializeAsCord();
  for (const Tensor& feed : feeds) {
    AppendField(pb::RunCallableRequest::kFeedFieldNumber, SerializeTensor(feed), bytes);
  }
  return WithinLimit(std::move(bytes));
}

Results DecodeRunCallable(const absl::Cord& reply, size_t num_fetches, bool watching) {
  Results results;
  pb::RunCallableResponse response;
  ParseExcept(
      reply, pb::RunCallableResponse::kFetchFieldNumber,
      [&](CodedInputStream& in) { results.fetches.push_back(ReadTensor(in)); }, response);
  if (results.fetches.size() != num_fetches) {
    Fail(Code::kInternal, "The reply has ", results.fetches.size(), " tensors, not ", num_fetches);
  }
  DecodeMetadata(response.metadata(), watching, results);
  return results;
}

absl::Cord EncodeReleaseCallable(const std::string& session, int64_t callable) {
  auto request = RequestFor<pb::ReleaseCallableRequest>(session);
  request.set_handle(callable);
  return request.SerializeAsCord();
}

absl::Cord EncodeCloseSession(const std::string& session) {
  return RequestFor<pb::CloseSessionRequest>(session).SerializeAsCord();
}

absl::Cord EncodeListDevices(const std::string& session) {
  return RequestFor<pb::ListDevicesRequest>(session).SerializeAsCord();
}

std::vector<DeviceDescription> DecodeListDevices(const absl::Cord& reply) {
  const auto response = Parse<pb::ListDevicesResponse>(reply);
  std::vector<DeviceDescription> devices;
  for (const auto* list : {&response.local_device(), &response.remote_device()}) {
    for (const pb::DeviceAttributes& device : *list) {
      devices.push_back({device.name(), device.device_type(), device.memory_limit()});
    }
  }
  std::ranges::sort(devices, {}, &DeviceDescription::name);
  return devices;
}

}  // namespace headrace::client
