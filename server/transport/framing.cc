#include "server/transport/framing.h"

#include <cstring>
#include <limits>

#include "kernels/wire/raw_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/peer.pb.h"

namespace headrace {
namespace {

using Length = uint32_t;

bool HasElementsApart(const Tensor& tensor) { return tensor.valid() && IsPlain(tensor.dtype()); }

// Plain elements are left to be filled in.
Tensor DecodeHeaderTensor(const pb::TensorProto& proto) {
  const DType dtype = DecodeDType(proto.dtype());
  if (dtype == DType::kInvalid) return {};
  if (!IsPlain(dtype)) return DecodeTensor(proto);
  return {dtype, DecodeShape(proto.tensor_shape()).ToShape()};
}

}  // namespace

absl::Cord EncodeMessage(const Message& message) {
  pb::LinkHeader header;
  header.set_kind(static_cast<uint32_t>(message.kind));
  header.set_session(message.session);
  header.set_reply_session(message.reply_session);
  header.set_step(message.step);
  header.set_plan(message.plan);
  header.set_edge(message.edge);
  header.mutable_iterations()->Assign(message.iterations.begin(), message.iterations.end());
  header.set_code(static_cast<int>(message.status.code()));
  if (!message.status.ok()) header.set_error(message.status.message());
  header.set_trace(message.trace);
  if (!message.stats.empty()) header.set_stats(message.stats);
  header.set_from_incarnation(message.from_incarnation);
  header.set_to_incarnation(message.to_incarnation);
  for (const Tensor& tensor : message.tensors) {
    (HasElementsApart(tensor) ? EncodeTensorHeader : EncodeTensor)(tensor, *header.add_tensors());
  }
  const size_t size = header.ByteSizeLong();
  if (size > std::numeric_limits<int32_t>::max()) {
    Fail(Code::kResourceExhausted, "Strings and variants of over 2 GiB cannot go between tasks");
  }
  const auto length = static_cast<Length>(size);
  std::string bytes(reinterpret_cast<const char*>(&length), sizeof(length));
  header.AppendToString(&bytes);
  absl::Cord frame(std::move(bytes));
  for (const Tensor& tensor : message.tensors) {
    if (HasElementsApart(tensor)) AppendElements(tensor, frame);
  }
  return frame;
}

void MessageDecoder::Consume(std::string_view bytes, absl::FunctionRef<void(Message)> deliver) {
  while ((has_header_ || ReadHeader(bytes)) && ReadElements(bytes)) {
    has_header_ = false;
    deliver(std::exchange(message_, {}));
  }
}

bool MessageDecoder::ReadHeader(std::string_view& bytes) {
  const auto fill_to = [&](size_t size) {
    const std::string_view taken = bytes.substr(0, size - std::min(size, header_.size()));
    header_.append(taken);
    bytes.remove_prefix(taken.size());
    return header_.size() >= size;
  };
  Length length = 0;
  if (!fill_to(sizeof(length))) return false;
  std::memcpy(&length, header_.data(), sizeof(length));
  Require(length <= std::numeric_limits<int32_t>::max(), "A link's message header is too long");
  if (!fill_to(sizeof(length) + length)) return false;
  ParseHeader(std::string_view(header_).substr(sizeof(length)));
  constexpr size_t kMaxKeptCapacity = 64 << 10;
  header_.clear();
  if (header_.capacity() > kMaxKeptCapacity) header_.shrink_to_fit();
  return true;
}

void MessageDecoder::ParseHeader(std::string_view bytes) {
  pb::LinkHeader header;
  Require(
      header.ParseFromString(bytes) && header.kind() <= static_cast<uint32_t>(Message::Kind::kPull),
      "A link's message header is malformed");
  message_ = {.kind = static_cast<Message::Kind>(header.kind()),
              .session = header.session(),
              .reply_session = header.reply_session(),
              .step = header.step(),
              .plan = header.plan(),
              .edge = header.edge(),
              .iterations = {header.iterations().begin(), header.iterations().end()},
              .status = absl::Status(static_cast<Code>(header.code()), header.error()),
              .trace = header.trace(),
              .stats = header.stats(),
              .from_incarnation = header.from_incarnation(),
              .to_incarnation = header.to_incarnation()};
  for (const pb::TensorProto& tensor : header.tensors()) {
    message_.tensors.push_back(DecodeHeaderTensor(tensor));
  }
  has_header_ = true;
  tensor_ = filled_ = 0;
}

bool MessageDecoder::ReadElements(std::string_view& bytes) {
  for (; tensor_ < message_.tensors.size(); ++tensor_, filled_ = 0) {
    Tensor& tensor = message_.tensors[tensor_];
    if (!HasElementsApart(tensor)) continue;
    const size_t count =
        bytes.copy(tensor.mutable_raw<char>() + filled_, tensor.num_bytes() - filled_);
    bytes.remove_prefix(count);
    filled_ += count;
    if (filled_ < tensor.num_bytes()) return false;
    NormalizeBools(tensor);
  }
  return true;
}

}  // namespace headrace
