#include "kernels/checkpoint/payload.h"

#include <limits>

#include "kernels/io/checksum.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/tensor.pb.h"

namespace headrace {
namespace {

void AppendVarint(uint64_t value, std::string& out) {
  uint8_t bytes[10];
  out.append(bytes, google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(value, bytes));
}

// Stores the checksum so far, which then counts as data itself.
void AppendChecksum(Checksum& checksum, std::string& out) {
  const uint32_t masked = checksum.masked();
  out.append(BytesOf(masked));
  checksum.Add(BytesOf(masked));
}

// A string's length is checksummed in four bytes if it fits them.
void AddLength(uint64_t length, Checksum& checksum) {
  checksum.Add(BytesOf(length).substr(0, length <= std::numeric_limits<uint32_t>::max() ? 4 : 8));
}

class PayloadParser {
 public:
  explicit PayloadParser(std::string_view bytes) : rest_(bytes) {}

  static void Check(bool condition) {
    if (!condition) Fail(Code::kDataLoss, "its bytes are malformed");
  }
  std::string_view Take(uint64_t count) {
    Check(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  uint64_t TakeVarint() {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      Check(shift < 64);
      const uint64_t byte = static_cast<uint8_t>(Take(1)[0]);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }
  void TakeChecksum(Checksum& checksum) {
    const uint32_t masked = checksum.masked();
    Check(Take(sizeof(masked)) == BytesOf(masked));
    checksum.Add(BytesOf(masked));
  }

 private:
  std::string_view rest_;
};

// Every length, a checksum, then every string.
uint32_t EncodeStrings(std::span<const std::string> strings, std::string& out) {
  Checksum checksum;
  for (const std::string& text : strings) {
    AppendVarint(text.size(), out);
    AddLength(text.size(), checksum);
  }
  AppendChecksum(checksum, out);
  for (const std::string& text : strings) {
    out.append(text);
    checksum.Add(text);
  }
  return checksum.masked();
}

uint32_t DecodeStrings(PayloadParser parser, std::span<std::string> strings) {
  Checksum checksum;
  std::vector<uint64_t> lengths(strings.size());
  for (uint64_t& length : lengths) {
    length = parser.TakeVarint();
    AddLength(length, checksum);
  }
  parser.TakeChecksum(checksum);
  for (size_t i = 0; i < strings.size(); ++i) {
    strings[i] = parser.Take(lengths[i]);
    checksum.Add(strings[i]);
  }
  return checksum.masked();
}

// For each element a length, a VariantTensorDataProto and a checksum.
uint32_t EncodeVariants(const Tensor& tensor, std::string& out) {
  pb::TensorProto proto;
  EncodeTensor(tensor, proto);
  Checksum checksum;
  for (const pb::VariantTensorDataProto& element : proto.variant_val()) {
    std::string bytes;
    Require(element.SerializeToString(&bytes), "A variant of more than 2 GiB cannot be saved");
    const uint64_t length = bytes.size();
    AppendVarint(length, out);
    out.append(bytes);
    AppendChecksum(checksum.Add(BytesOf(length)).Add(bytes), out);
  }
  return checksum.masked();
}

uint32_t DecodeVariants(PayloadParser parser, Tensor& tensor) {
  pb::TensorProto proto;
  EncodeTensorHeader(tensor, proto);
  Checksum checksum;
  for (int64_t i = 0; i < tensor.num_elements(); ++i) {
    const uint64_t length = parser.TakeVarint();
    const std::string_view bytes = parser.Take(length);
    parser.TakeChecksum(checksum.Add(BytesOf(length)).Add(bytes));
    PayloadParser::Check(proto.add_variant_val()->ParseFromString(bytes));
  }
  tensor = DecodeTensor(proto);
  return checksum.masked();
}

}  // namespace

uint32_t EncodePayload(const Tensor& tensor, std::string& out) {
  if (tensor.dtype() == DType::kString) return EncodeStrings(tensor.flat<std::string>(), out);
  Require(tensor.dtype() == DType::kVariant, "A ", tensor.dtype(), " tensor cannot be saved");
  return EncodeVariants(tensor, out);
}

uint32_t DecodePayload(std::string_view bytes, Tensor& tensor) {
  const PayloadParser parser(bytes);
  if (tensor.dtype() == DType::kString) {
    return DecodeStrings(parser, tensor.mutable_flat<std::string>());
  }
  PayloadParser::Check(tensor.dtype() == DType::kVariant);
  return DecodeVariants(parser, tensor);
}

}  // namespace headrace
