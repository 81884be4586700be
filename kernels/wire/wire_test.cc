#include <random>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "kernels/core/variant_data.h"
#include "kernels/wire/raw_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/tensor.pb.h"

namespace headrace {
namespace {

Tensor Read(const std::string& bytes) {
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const uint8_t*>(bytes.data()),
                                            static_cast<int>(bytes.size()));
  return ReadTensor(in);
}

// The elements, or the error.
std::string Decode(const std::string& text) {
  pb::TensorProto proto;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &proto));
  std::string elements;
  const absl::Status status =
      Catch([&] { elements = Read(proto.SerializeAsString()).Summarize(-1); });
  return status.ok() ? elements : absl::StatusCodeToString(status.code());
}

TEST(TensorCodec, AShortListRepeatsItsLastValueAndAnEmptyOneIsZeros) {
  EXPECT_EQ(Decode("dtype: DT_INT8 tensor_shape { dim { size: 4 } } int_val: [1, -2]"),
            "1 -2 -2 -2");
  EXPECT_EQ(Decode("dtype: DT_FLOAT tensor_shape { dim { size: 2 } }"), "0 0");
}

TEST(TensorCodec, UnpacksStringsAndNormalizesBools) {
  EXPECT_EQ(
      Decode(R"(dtype: DT_STRING tensor_shape { dim { size: 2 } } tensor_content: "\1\2abc")"),
      "a bc");
  EXPECT_EQ(Decode(R"(dtype: DT_BOOL tensor_shape { dim { size: 2 } } tensor_content: "\7\0")"),
            "1 0");
}

TEST(TensorCodec, RefusesContentThatDoesNotFit) {
  for (
      const char* text : {
          R"(dtype: DT_FLOAT tensor_shape { dim { size: 2 } } tensor_content: "1234")",
          R"(dtype: DT_FLOAT tensor_shape { dim { size: 4611686018427387905 } } tensor_content: "1234")",
          R"(dtype: DT_STRING tensor_shape { dim { size: 1 } } tensor_content: "\11abc")",
          R"(dtype: DT_FLOAT_REF tensor_content: "1234")",
          R"(dtype: DT_FLOAT tensor_shape { dim { size: -1 } })",
          R"(tensor_content: "1234")",
      }) {
    EXPECT_EQ(Decode(text), "INVALID_ARGUMENT") << text;
  }
}

TEST(RawCodec, SharesLargeTensorsAndAgreesWithGeneratedCode) {
  const Tensor tensor = Tensor::Vector(std::vector<int64_t>(5000, 7)).Reshaped({50, 100});
  const absl::Cord bytes = SerializeTensor(tensor);
  EXPECT_FALSE(tensor.exclusive());
  pb::TensorProto proto;
  ASSERT_TRUE(proto.ParseFromString(bytes));
  EXPECT_EQ(DecodeTensor(proto).shape(), tensor.shape());
  EXPECT_EQ(Read(std::string(bytes)).ToInts(), tensor.ToInts());
}

TEST(RawCodec, AgreesWithGeneratedCodeOnDamagedBytes) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const std::string good(SerializeTensor(Tensor::Vector<int16_t>({1, 2, 3, 4, 5})));
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = good.substr(0, good.size() - random() % 2);
    bytes[random() % bytes.size()] = static_cast<char>(random() % 128);
    std::string raw;
    std::string generated;
    Catch([&] { raw = Read(bytes).Summarize(-1); }).IgnoreError();
    if (pb::TensorProto proto; proto.ParseFromString(bytes)) {
      Catch([&] { generated = DecodeTensor(proto).Summarize(-1); }).IgnoreError();
    }
    ASSERT_EQ(raw, generated) << "round " << round;
  }
}

TEST(TensorCodec, VariantsThatRepeatWithoutEndAreTooLargeToEncode) {
  pb::TensorProto proto, encoded;
  pb::TensorProto* level = &proto;
  for (int depth = 0; depth < 8; ++depth) {  // Each has one value, which stands for a thousand.
    level->set_dtype(pb::DT_VARIANT);
    level->mutable_tensor_shape()->add_dim()->set_size(1000);
    pb::VariantTensorDataProto& value = *level->add_variant_val();
    value.set_type_name("list");
    level = value.add_tensors();
  }
  const Tensor tensor = DecodeTensor(proto);
  EXPECT_EQ(Catch([&] { EncodeTensor(tensor, encoded); }).code(), Code::kResourceExhausted);
}

// A scalar whose one element is given in tensor_content.
pb::TensorProto Packed(pb::DataType dtype, const std::string& element) {
  pb::TensorProto proto;
  proto.set_dtype(dtype);
  proto.set_tensor_content(static_cast<char>(element.size()) + element);
  return proto;
}

TEST(TensorCodec, ReadsPackedVariantsUnlessTheyNestDeeply) {
  pb::VariantTensorDataProto variant;
  variant.set_type_name("t");
  pb::TensorProto proto = Packed(pb::DT_VARIANT, variant.SerializeAsString());
  EXPECT_EQ(DecodeTensor(proto).flat<Variant>()[0].get()->Encode().type_name, "t");
  variant.add_tensors();
  for (int depth = 0; depth < 9; ++depth) {
    *variant.mutable_tensors(0) = proto;
    proto = Packed(pb::DT_VARIANT, variant.SerializeAsString());
  }
  EXPECT_EQ(Catch([&] { DecodeTensor(proto); }).message(),
            "Variants in tensor_content are nested too deeply");
}

TEST(TensorCodec, GivesAHandleBackWithTheFieldsThatOnlyTensorFlowReads) {
  const std::string handle = "\x1a\x01v\x20\x07";  // A name, and the hash of a type.
  pb::TensorProto again;
  EncodeTensor(DecodeTensor(Packed(pb::DT_RESOURCE, handle)), again);
  EXPECT_EQ(again.resource_handle_val(0).SerializeAsString(), handle);
}

}  // namespace
}  // namespace headrace
