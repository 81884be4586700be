// A list's portable form, which stock TensorFlow peers read and write too. The tensors are the set
// elements. The metadata is a run of varints (the number of unset elements, their indices, the
// dtype and the maximum size) and then the element shape as a TensorShapeProto.
#include "google/protobuf/io/coded_stream.h"
#include "kernels/list/tensor_list.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/tensor.pb.h"

namespace headrace {
namespace {

constexpr std::string_view kMalformed = "An encoded tensor list is malformed";

void AppendVarint(int64_t value, std::string& out) {
  uint8_t bytes[10];
  out.append(bytes, google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(value, bytes));
}

}  // namespace

VariantData TensorList::Encode() const {
  VariantData data{.type_name = std::string(kTypeName)};
  std::string unset;
  for (int64_t i = 0; i < size(); ++i) {
    if (elements[i].valid()) {
      data.tensors.push_back(elements[i]);
    } else {
      AppendVarint(i, unset);
    }
  }
  AppendVarint(size() - std::ssize(data.tensors), data.metadata);
  data.metadata += unset;
  AppendVarint(static_cast<int64_t>(dtype), data.metadata);
  AppendVarint(max_size, data.metadata);
  pb::TensorShapeProto shape;
  EncodeShape(element_shape, shape);
  data.metadata += shape.SerializeAsString();
  return data;
}

std::shared_ptr<TensorList> TensorList::Decode(const VariantData& data) {
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const uint8_t*>(data.metadata.data()),
                                            static_cast<int>(data.metadata.size()));
  const auto next = [&] {
    uint64_t value = 0;
    Require(in.ReadVarint64(&value), kMalformed);
    return value;
  };
  const uint64_t num_unset = next();
  Require(num_unset <= data.metadata.size(), kMalformed);
  std::vector<bool> unset(num_unset + data.tensors.size());
  for (uint64_t i = 0; i < num_unset; ++i) {
    const uint64_t index = next();
    Require(index < unset.size() && !unset[index], kMalformed);
    unset[index] = true;
  }
  const DType dtype = DecodeDType(static_cast<int>(next()));
  const auto max_size = static_cast<int32_t>(next());
  pb::TensorShapeProto shape;
  Require(shape.ParseFromCodedStream(&in), kMalformed);

  auto list = std::make_shared<TensorList>(dtype, DecodeShape(shape));
  list->max_size = max_size;
  list->Resize(std::ssize(unset));
  auto tensor = data.tensors.begin();
  for (size_t i = 0; i < unset.size(); ++i) {
    if (unset[i]) continue;
    Require(!tensor->valid() || tensor->dtype() == dtype, kMalformed);
    list->elements[i] = *tensor++;
  }
  return list;
}

}  // namespace headrace
