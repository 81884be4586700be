#include <limits>

#include "google/protobuf/io/coded_stream.h"
#include "kernels/limits/memory.h"
#include "kernels/wire/raw_codec.h"
#include "server/master/master.h"
#include "server/rpc/raw_service.h"
#include "server/rpc/services.h"
#include "server/text/client_text.h"

namespace headrace {
namespace {

using google::protobuf::io::CodedInputStream;

constexpr size_t kMaxErrorBytes = 1 << 20;

// TensorFlow's client takes a gRPC status of UNAVAILABLE for a broken connection, and sends the
// request again for minutes without a word. MonitoredSession recovers from ABORTED all the same.
absl::Status NotToBeResent(const absl::Status& status) {
  return absl::IsUnavailable(status) ? absl::AbortedError(status.message()) : status;
}

Tensor ReadGuardedTensor(CodedInputStream& in) {
  const MemoryGuard guard;
  return ReadTensor(in);
}

// Reads a feed's tensor. A bad one is skipped, and noted in `status`, since the rest of the request
// says how the error is to be reported.
Tensor ReadFeed(CodedInputStream& in, absl::Status& status) {
  Tensor tensor;
  const int end = in.CurrentPosition() + in.BytesUntilLimit();
  status.Update(Catch([&] { tensor = ReadGuardedTensor(in); }));
  Require(in.Skip(end - in.CurrentPosition()), "The request is malformed");
  return tensor;
}

// The feeds' tensors go to `feeds`, and only their names to `request`. Returns what is wrong with
// them.
absl::Status ReadRunStep(CodedInputStream& in, pb::RunStepRequest& request,
                         std::vector<Tensor>& feeds) {
  absl::Status status;
  google::protobuf::RepeatedPtrField<pb::NamedTensorProto> names;
  const auto read_feed = [&] {
    absl::Status problem;
    Tensor& tensor = feeds.emplace_back();
    pb::NamedTensorProto& named = *names.Add();
    ReadMessageExcept(
        in, pb::NamedTensorProto::kTensorFieldNumber, [&] { tensor = ReadFeed(in, problem); },
        named);
    if (problem.ok() && !tensor.valid()) problem = absl::InvalidArgumentError("It has no tensor");
    if (problem.ok()) return;
    status.Update({problem.code(),
                   absl::StrCat("The feed '", named.name(), "' is invalid: ", problem.message())});
  };
  ReadMessageExcept(in, pb::RunStepRequest::kFeedFieldNumber, read_feed, request);
  *request.mutable_feed() = std::move(names);
  return status;
}

// Plain elements are shared with the response, but strings and variants are copied into it, and a
// step may fetch one tensor under any number of names.
absl::Cord SerializeFetch(const Tensor& fetch) {
  if (IsPlain(fetch.dtype())) return SerializeTensor(fetch);
  const MemoryGuard guard;
  absl::Cord bytes = SerializeTensor(fetch);
  if (bytes.size() >= kMemoryBatchBytes && MemoryInUse() > MemoryLimit()) throw std::bad_alloc();
  return bytes;
}

// Adds the metadata, which is field 2 of both kinds of response.
void FinishResponse(const StepResult& result, absl::Cord& response) {
  static_assert(int{pb::RunStepResponse::kMetadataFieldNumber} ==
                pb::RunCallableResponse::kMetadataFieldNumber);
  constexpr size_t kLimit = std::numeric_limits<int32_t>::max() - 16;
  const size_t size = response.size() + (result.metadata ? result.metadata->ByteSizeLong() : 0);
  if (size > kLimit) {
    Fail(Code::kResourceExhausted, "The step's results take ", size,
         " bytes, which is over protobuf's limit of 2 GiB");
  }
  if (result.metadata == nullptr) return;
  AppendField(pb::RunStepResponse::kMetadataFieldNumber, result.metadata->SerializeAsCord(),
              response);
}

absl::Cord EncodeRunStep(const pb::RunStepRequest& request, const StepResult& result) {
  ThrowIfError(result.status);
  absl::Cord response;
  for (int i = 0; i < request.fetch_size(); ++i) {
    absl::Cord named;
    AppendField(pb::NamedTensorProto::kNameFieldNumber, absl::Cord(request.fetch(i)), named);
    AppendField(pb::NamedTensorProto::kTensorFieldNumber, SerializeFetch(result.fetches[i]), named);
    AppendField(pb::RunStepResponse::kTensorFieldNumber, std::move(named), response);
  }
  FinishResponse(result, response);
  return response;
}

void ReplyToRunStep(UnaryCall& call, const pb::RunStepRequest& request, const StepResult& result) {
  absl::Cord response;
  const absl::Status status = Catch([&] { response = EncodeRunStep(request, result); });
  if (status.ok()) return call.Reply(std::move(response));
  if (!request.store_errors_in_response_body()) return call.Fail(status);
  pb::RunStepResponse failure;
  failure.set_status_code(static_cast<int>(status.code()));
  failure.set_status_error_message(ClientText(status.message(), kMaxErrorBytes));
  call.Reply(failure.SerializeAsCord());
}

void ReplyToRunCallable(UnaryCall& call, const StepResult& result) {
  absl::Cord response;
  const absl::Status status = Catch([&] {
    ThrowIfError(result.status);
    for (const Tensor& fetch : result.fetches) {
      AppendField(pb::RunCallableResponse::kFetchFieldNumber, SerializeFetch(fetch), response);
    }
    FinishResponse(result, response);
  });
  status.ok() ? call.Reply(std::move(response)) : call.Fail(NotToBeResent(status));
}

template <typename Request, typename Response>
void Add(RawService& service, const char* path, Master& master,
         void (Master::*method)(const Request&, Response&, const Master::Token&)) {
  service.AddBlocking<Request, Response>(
      path,
      [&master, method](const Request& request, Response& response, const Master::Token& token) {
        ThrowIfError(NotToBeResent(Catch([&] { (master.*method)(request, response, token); })));
      });
}

}  // namespace

void ServeRunStep(Master& master, UnaryCall& call) {
  const auto request = std::make_shared<pb::RunStepRequest>();
  std::vector<Tensor> feeds;
  const absl::Status status = Catch([&] {
    call.ReadRequest([&](CodedInputStream& in) { ThrowIfError(ReadRunStep(in, *request, feeds)); });
  });
  if (!status.ok()) return ReplyToRunStep(call, *request, {.status = status});
  const Master::Token token = call.cancellation();
  master.RunStep(*request, std::move(feeds), token, [&call, request](const StepResult& result) {
    ReplyToRunStep(call, *request, result);
  });
}

void ServeRunCallable(Master& master, UnaryCall& call) {
  pb::RunCallableRequest request;
  std::vector<Tensor> feeds;
  const absl::Status status = Catch([&] {
    call.ReadRequest([&](CodedInputStream& in) {
      ReadMessageExcept(
          in, pb::RunCallableRequest::kFeedFieldNumber,
          [&] { feeds.push_back(ReadGuardedTensor(in)); }, request);
    });
  });
  if (!status.ok()) return call.Fail(status);
  const Master::Token token = call.cancellation();
  master.RunCallable(request, std::move(feeds), token,
                     [&call](const StepResult& result) { ReplyToRunCallable(call, result); });
}

void AddMasterMethods(RawService& service, Master& master) {
  service.AddUnary("/tensorflow.MasterService/RunStep",
                   [&master](UnaryCall& call) { ServeRunStep(master, call); });
  service.AddUnary("/tensorflow.MasterService/RunCallable",
                   [&master](UnaryCall& call) { ServeRunCallable(master, call); });
  Add(service, "/tensorflow.MasterService/CreateSession", master, &Master::CreateSession);
  Add(service, "/tensorflow.MasterService/ExtendSession", master, &Master::ExtendSession);
  Add(service, "/tensorflow.MasterService/PartialRunSetup", master, &Master::PartialRunSetup);
  Add(service, "/tensorflow.MasterService/CloseSession", master, &Master::CloseSession);
  Add(service, "/tensorflow.MasterService/ListDevices", master, &Master::ListDevices);
  Add(service, "/tensorflow.MasterService/Reset", master, &Master::Reset);
  Add(service, "/tensorflow.MasterService/MakeCallable", master, &Master::MakeCallable);
  Add(service, "/tensorflow.MasterService/ReleaseCallable", master, &Master::ReleaseCallable);
}

}  // namespace headrace
