#include "kernels/wire/raw_codec.h"

#include <limits>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/wire_format_lite.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/tensor.pb.h"

namespace headrace {
namespace {

using google::protobuf::internal::WireFormatLite;
using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

uint32_t DelimitedTag(int number) {
  return WireFormatLite::MakeTag(number, WireFormatLite::WIRETYPE_LENGTH_DELIMITED);
}

}  // namespace

void ReadMessageExcept(CodedInputStream& in, int number, absl::FunctionRef<void()> read,
                       google::protobuf::MessageLite& rest) {
  const auto check = [&](bool ok) {
    if (!ok) Fail(Code::kInvalidArgument, "A ", rest.GetTypeName(), " message is malformed");
  };
  std::string others;
  {
    google::protobuf::io::StringOutputStream sink(&others);
    CodedOutputStream out(&sink);
    while (const uint32_t tag = in.ReadTag()) {
      if (tag != DelimitedTag(number)) {
        check(WireFormatLite::SkipField(&in, tag, &out));
        continue;
      }
      int size = 0;
      check(in.ReadVarintSizeAsInt(&size) && size <= in.BytesUntilLimit());
      const CodedInputStream::Limit outer = in.PushLimit(size);
      read();
      in.PopLimit(outer);
    }
  }
  check(in.BytesUntilLimit() == 0 && rest.ParseFromString(others));
}

Tensor ReadTensor(CodedInputStream& in) {
  pb::TensorProto proto;
  Tensor bytes;
  const auto read_content = [&] {
    const int size = in.BytesUntilLimit();
    bytes = Tensor(DType::kUInt8, {size});
    Require(in.ReadRaw(bytes.mutable_data(), size), "tensor_content is cut short");
  };
  ReadMessageExcept(in, pb::TensorProto::kTensorContentFieldNumber, read_content, proto);
  if (!bytes.valid() || bytes.num_elements() == 0) return DecodeTensor(proto);

  const DType dtype = DecodeDType(proto.dtype());
  Shape shape = DecodeShape(proto.tensor_shape()).ToShape();
  if (static_cast<int>(dtype) != proto.dtype() || !IsPlain(dtype) ||
      shape.num_elements() > bytes.num_elements() ||
      shape.num_elements() * ElementSize(dtype) != bytes.num_bytes()) {
    // Packed strings, or a mistake that DecodeTensor will name.
    proto.set_tensor_content(std::string_view(bytes.raw<char>(), bytes.num_bytes()));
    return DecodeTensor(proto);
  }
  Tensor tensor = bytes.Bitcast(dtype, std::move(shape));
  NormalizeBools(tensor);
  return tensor;
}

void AppendElements(const Tensor& tensor, absl::Cord& out) {
  constexpr size_t kMinSharedBytes = 8 << 10;
  const std::string_view bytes(tensor.raw<char>(), tensor.num_bytes());
  if (bytes.size() < kMinSharedBytes) return out.Append(bytes);
  out.Append(absl::MakeCordFromExternal(bytes, [tensor] {}));
}

void AppendField(int number, absl::Cord value, absl::Cord& out) {
  uint8_t prefix[16];
  const uint8_t* end = CodedOutputStream::WriteVarint64ToArray(
      value.size(), CodedOutputStream::WriteTagToArray(DelimitedTag(number), prefix));
  out.Append(std::string_view(reinterpret_cast<const char*>(prefix), end - prefix));
  out.Append(std::move(value));
}

absl::Cord SerializeTensor(const Tensor& tensor) {
  pb::TensorProto proto;
  if (!IsPlain(tensor.dtype())) {
    EncodeTensor(tensor, proto);
    if (proto.ByteSizeLong() > std::numeric_limits<int32_t>::max()) {
      Fail(Code::kResourceExhausted, "A ", tensor.dtype(),
           " tensor is over protobuf's 2 GiB limit");
    }
    return absl::Cord(proto.SerializeAsString());
  }
  EncodeTensorHeader(tensor, proto);
  absl::Cord out(proto.SerializeAsString());
  absl::Cord elements;
  AppendElements(tensor, elements);
  AppendField(pb::TensorProto::kTensorContentFieldNumber, std::move(elements), out);
  return out;
}

}  // namespace headrace
