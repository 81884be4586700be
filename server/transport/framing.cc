#include "server/transport/framing.h"

#include <cstring>
#include <limits>

#include "kernels/limits/memory.h"
#include "kernels/wire/raw_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/tensor.pb.h"

namespace headrace {
namespace {

using Length = uint32_t;
constexpr size_t kMaxHeaderBytes = std::numeric_limits<int32_t>::max();

struct Head {
  Length header_bytes;  // This included.
  uint8_t kind;
  uint8_t code;
  uint16_t num_iterations;
  int32_t edge;
  uint32_t num_tensors;
  uint64_t session;
  uint64_t reply_session;
  uint64_t step;
  uint64_t plan;
  uint64_t from_incarnation;
  uint64_t to_incarnation;
};

bool HasElementsApart(const Tensor& tensor) { return tensor.valid() && IsPlain(tensor.dtype()); }

template <typename T>
void Put(T value, std::string& out) {
  out.append(reinterpret_cast<const char*>(&value), sizeof(value));
}

void PutText(std::string_view text, std::string& out) {
  Put(static_cast<Length>(text.size()), out);
  out.append(text);
}

void RequireFits(size_t header_bytes) {
  if (header_bytes <= kMaxHeaderBytes) return;
  Fail(Code::kResourceExhausted, "Strings and variants of over 2 GiB cannot go between tasks");
}

void PutTensor(const Tensor& tensor, std::string& out) {
  Put(static_cast<uint8_t>(tensor.dtype()), out);
  if (HasElementsApart(tensor)) {
    Put(static_cast<uint8_t>(tensor.rank()), out);
    for (const int64_t size : tensor.shape().dims()) Put(size, out);
  } else if (tensor.valid()) {
    const MemoryGuard guard;
    pb::TensorProto proto;
    EncodeTensor(tensor, proto);
    RequireFits(proto.ByteSizeLong());
    PutText(proto.SerializeAsString(), out);
  }
}

class HeaderReader {
 public:
  explicit HeaderReader(std::string_view bytes) : bytes_(bytes) {}

  static void Check(bool ok) { Require(ok, "A link's message header is malformed"); }

  template <typename T>
  T Take() {
    T value;
    TakeBytes(sizeof(value)).copy(reinterpret_cast<char*>(&value), sizeof(value));
    return value;
  }

  std::string_view TakeText() { return TakeBytes(Take<Length>()); }

  // Plain elements are left to be filled in, and added to `element_bytes`. A lack of memory goes to
  // `shortage`, since the link has to outlive the step.
  Tensor TakeTensor(size_t& element_bytes, absl::Status& shortage) {
    const DType dtype = DecodeDType(Take<uint8_t>());
    if (dtype == DType::kInvalid) return {};
    Shape shape;
    std::string_view encoded;
    if (IsPlain(dtype)) {
      absl::InlinedVector<int64_t, 8> dims(Take<uint8_t>());
      for (int64_t& size : dims) size = Take<int64_t>();
      shape = Shape(dims);
      size_t bytes = 0;
      Check(!__builtin_mul_overflow(shape.num_elements(), ElementSize(dtype), &bytes) &&
            !__builtin_add_overflow(element_bytes, bytes, &element_bytes));
    } else {
      encoded = TakeText();
    }
    try {
      const MemoryGuard guard;
      if (IsPlain(dtype)) return {dtype, std::move(shape)};
      pb::TensorProto proto;
      Check(proto.ParseFromString(encoded) && DecodeDType(proto.dtype()) == dtype);
      return DecodeTensor(proto);
    } catch (const std::exception&) {
      shortage = CurrentExceptionStatus();
      if (!absl::IsResourceExhausted(shortage)) throw;
      return {};
    }
  }

  bool at_end() const { return bytes_.empty(); }

 private:
  std::string_view TakeBytes(size_t count) {
    Check(count <= bytes_.size());
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  std::string_view bytes_;
};

// `bytes` must hold at least a Length.
size_t HeaderBytes(std::string_view bytes) {
  const auto length = HeaderReader(bytes).Take<Length>();
  HeaderReader::Check(sizeof(Head) <= length && length <= kMaxHeaderBytes);
  return length;
}

}  // namespace

absl::Cord EncodeMessage(const Message& message) {
  constexpr size_t kUsualBytes = 256;
  std::string header;
  header.reserve(kUsualBytes);
  Put(Head{0, static_cast<uint8_t>(message.kind), static_cast<uint8_t>(message.status.code()),
           static_cast<uint16_t>(message.iterations.size()), message.edge,
           static_cast<uint32_t>(message.tensors.size()), message.session, message.reply_session,
           message.step, message.plan, message.from_incarnation, message.to_incarnation},
      header);
  for (const int64_t iteration : message.iterations) Put(iteration, header);
  PutText(message.status.message(), header);
  PutText(message.details, header);
  for (const Tensor& tensor : message.tensors) PutTensor(tensor, header);
  RequireFits(header.size());
  const auto length = static_cast<Length>(header.size());
  std::memcpy(header.data(), &length, sizeof(length));

  auto tensor = message.tensors.begin();
  for (; tensor != message.tensors.end(); ++tensor) {  // One piece is cheaper than several.
    if (!HasElementsApart(*tensor)) continue;
    if (header.size() + tensor->num_bytes() > kUsualBytes) break;
    header.append(tensor->raw<char>(), tensor->num_bytes());
  }
  absl::Cord frame(std::move(header));
  for (; tensor != message.tensors.end(); ++tensor) {
    if (HasElementsApart(*tensor)) AppendElements(*tensor, frame);
  }
  return frame;
}

void MessageDecoder::Consume(std::string_view bytes, Deliver deliver) {
  while ((has_header_ || ReadHeader(bytes)) && ReadElements(bytes)) {
    has_header_ = false;
    deliver(std::exchange(message_, {}));
  }
}

std::span<char> MessageDecoder::Destination() {
  if (!has_header_ || to_drop_ > 0) return {};
  Tensor& tensor = message_.tensors[tensor_];
  return {tensor.mutable_raw<char>() + filled_, tensor.num_bytes() - filled_};
}

void MessageDecoder::Advance(size_t count, Deliver deliver) {
  filled_ += count;
  Consume({}, deliver);
}

bool MessageDecoder::ReadHeader(std::string_view& bytes) {
  if (header_.empty() && bytes.size() >= sizeof(Length)) {
    if (const size_t length = HeaderBytes(bytes); length <= bytes.size()) {
      ParseHeader(bytes.substr(0, length));
      bytes.remove_prefix(length);
      return true;
    }
  }
  const auto fill_to = [&](size_t size) {
    const std::string_view taken = bytes.substr(0, size - std::min(size, header_.size()));
    header_.append(taken);
    bytes.remove_prefix(taken.size());
    return header_.size() >= size;
  };
  if (!fill_to(sizeof(Length)) || !fill_to(HeaderBytes(header_))) return false;
  ParseHeader(std::exchange(header_, {}));
  return true;
}

void MessageDecoder::ParseHeader(std::string_view bytes) {
  HeaderReader in(bytes);
  const auto head = in.Take<Head>();
  HeaderReader::Check(head.kind <= static_cast<uint8_t>(Message::Kind::kHeartbeat));
  message_ = {.kind = static_cast<Message::Kind>(head.kind),
              .session = head.session,
              .reply_session = head.reply_session,
              .step = head.step,
              .plan = head.plan,
              .edge = head.edge,
              .from_incarnation = head.from_incarnation,
              .to_incarnation = head.to_incarnation};
  for (int i = 0; i < head.num_iterations; ++i) message_.iterations.push_back(in.Take<int64_t>());
  message_.status = absl::Status(static_cast<Code>(head.code), in.TakeText());
  message_.details = in.TakeText();
  size_t element_bytes = 0;
  absl::Status shortage;
  for (uint32_t i = 0; i < head.num_tensors; ++i) {
    message_.tensors.push_back(in.TakeTensor(element_bytes, shortage));
  }
  HeaderReader::Check(in.at_end());
  message_.frame_bytes = bytes.size() + element_bytes;
  if (!shortage.ok()) {
    message_.tensors.clear();
    message_.status = shortage;
    to_drop_ = element_bytes;
  }
  has_header_ = true;
  tensor_ = filled_ = 0;
}

bool MessageDecoder::ReadElements(std::string_view& bytes) {
  const size_t dropped = std::min(to_drop_, bytes.size());
  bytes.remove_prefix(dropped);
  to_drop_ -= dropped;
  if (to_drop_ > 0) return false;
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
