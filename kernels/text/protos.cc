// The ops that need the protobuf library.
#include "kernels/text/protos.h"

#include <memory>

#include "google/protobuf/json/json.h"
#include "google/protobuf/util/type_resolver_util.h"
#include "kernels/core/op_table.h"
#include "kernels/text/map_strings.h"
#include "kernels/text/text.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/example.pb.h"
#include "protos/tensor.pb.h"

namespace headrace {
namespace {

constexpr int64_t kJsonCost = 20000;

// Every length as a varint, then all the bytes.
std::string PackStrings(std::span<const std::string> strings) {
  std::string packed;
  for (const std::string& text : strings) {
    size_t size = text.size();
    for (; size >= 0x80; size >>= 7) packed.push_back(static_cast<char>(size | 0x80));
    packed.push_back(static_cast<char>(size));
  }
  for (const std::string& text : strings) packed += text;
  return packed;
}

// Translates as a stream, so that the features keep the order that they have in the text.
class DecodeJsonExample final : public Kernel {
 public:
  void Compute(Call& c) override {
    MapStrings(c, kJsonCost, [&](std::string_view json) {
      std::string binary;
      const absl::Status status =
          google::protobuf::json::JsonToBinaryString(resolver_.get(), url_, json, &binary);
      Require(status.ok(), "Cannot read an Example from JSON: ", status.message());
      return binary;
    });
  }

 private:
  const std::string url_ = absl::StrCat("types/", pb::Example::descriptor()->full_name());
  const std::unique_ptr<google::protobuf::util::TypeResolver> resolver_{
      google::protobuf::util::NewTypeResolverForDescriptorPool(
          "types", google::protobuf::DescriptorPool::generated_pool())};
};

}  // namespace

std::string SerializeTensor(const Tensor& tensor, StringLayout layout) {
  pb::TensorProto proto;
  if (tensor.dtype() == DType::kString && layout == StringLayout::kPacked) {
    EncodeTensorHeader(tensor, proto);
    proto.set_tensor_content(PackStrings(tensor.flat<std::string>()));
  } else {
    EncodeTensor(tensor, proto);
  }
  std::string serialized;
  Require(proto.SerializeToString(&serialized), "A tensor of shape ", tensor.shape(),
          " is too large to serialize");
  return serialized;
}

Tensor ParseTensor(std::string_view serialized) {
  pb::TensorProto proto;
  Require(proto.ParseFromString(serialized), "A string is not a serialized TensorProto");
  return DecodeTensor(proto);
}

void DefineProtoOps(OpTable& ops) {
  ops.Define("SerializeTensor(tensor: T) -> (serialized: string); T: type")
      .Shape(kScalars)
      .Cpu([](Call& c) {
        c.output<std::string>(0)[0] = SerializeTensor(c.input(0), StringLayout::kList);
      });
  ops.Define("ParseTensor(serialized: string) -> (output: out_type); out_type: type")
      .Cpu([](Call& c) {
        Tensor tensor = ParseTensor(c.Scalar<std::string>(0));
        Require(tensor.dtype() == c.output_type(0), "The serialized tensor holds ", tensor.dtype(),
                ", not ", c.output_type(0));
        c.set_output(0, std::move(tensor));
      });
  ops.Define("DecodeJSONExample(json_examples: string) -> (binary_examples: string)")
      .Shape(kLikeInput)
      .CpuClass<DecodeJsonExample>();
}

}  // namespace headrace
