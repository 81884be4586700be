// A serialized TensorProto, which both decoders must read alike.
#include "google/protobuf/io/coded_stream.h"
#include "kernels/wire/raw_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/tensor.pb.h"
#include "tests/fuzz/proto_mutator.h"
#include "tests/fuzz/samples.h"

namespace headrace {
namespace {

Tensor ReadRaw(std::string_view bytes) {
  const int size = static_cast<int>(bytes.size());
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const uint8_t*>(bytes.data()), size);
  in.PushLimit(size);
  return ReadTensor(in);
}

void Run(std::string_view input) {
  Tensor raw;
  Catch([&] { raw = ReadRaw(input); }).IgnoreError();
  pb::TensorProto proto;
  if (!proto.ParseFromString(input)) return;
  const Tensor tensor = DecodeTensor(proto);
  if (tensor.num_elements() > 1000) return;
  const std::string bytes(SerializeTensor(tensor));
  if (bytes.size() > 100'000) return;
  Expect(raw.valid() && SerializeTensor(raw) == bytes, "both decoders give the same tensor");
  Expect(SerializeTensor(ReadRaw(bytes)) == bytes, "a tensor survives a round trip");
}

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (const Tensor& tensor : SampleTensors()) seeds.emplace_back(SerializeTensor(tensor));
  return seeds;
}

}  // namespace

FuzzTarget Target() { return {Run, Seeds, MutateSerialized<pb::TensorProto>}; }

}  // namespace headrace
