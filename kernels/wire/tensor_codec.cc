#include "kernels/wire/tensor_codec.h"

#include <algorithm>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "google/protobuf/io/coded_stream.h"
#include "kernels/core/dispatch.h"
#include "kernels/core/resource.h"
#include "kernels/core/variant_data.h"
#include "protos/tensor.pb.h"

namespace headrace {
namespace {

constexpr int kRefOffset = 100;

// Fills a tensor from a list of `size` values, repeating the last.
template <typename T, typename Read>
void FillFromList(Tensor& tensor, int64_t size, Read read) {
  const std::span<T> elements(tensor.mutable_raw<T>(), tensor.num_elements());
  const int64_t given = std::min(size, tensor.num_elements());
  for (int i = 0; i < given; ++i) elements[i] = read(i);
  std::ranges::fill(elements.subspan(given), given == 0 ? T{} : T(elements[given - 1]));
}

template <typename T, typename List>
void FillFromList(Tensor& tensor, const List& list) {
  FillFromList<T>(tensor, list.size(), [&](int i) { return static_cast<T>(list[i]); });
}

template <typename T, typename List>
void FillFromPairs(Tensor& tensor, const List& list) {
  FillFromList<T>(tensor, list.size() / 2, [&](int i) { return T(list[2 * i], list[2 * i + 1]); });
}

Variant DecodeHandle(const pb::ResourceHandleProto& proto) {
  auto handle = std::make_shared<ResourceHandle>();
  handle->device = proto.device();
  handle->container = proto.container();
  handle->name = proto.name();
  if (!proto.unknown_fields().empty()) handle->encoded = proto.SerializeAsString();
  return Variant(std::move(handle));
}

Variant DecodeVariant(const pb::VariantTensorDataProto& proto) {
  if (proto.type_name().empty()) return {};
  VariantData data{.type_name = proto.type_name(), .metadata = proto.metadata()};
  for (const pb::TensorProto& tensor : proto.tensors()) {
    // A variant may hold tensors that were never set.
    data.tensors.push_back(tensor.dtype() == pb::DT_INVALID ? Tensor() : DecodeTensor(tensor));
  }
  return EncodedVariant(std::move(data));
}

void DecodeList(const pb::TensorProto& proto, Tensor& tensor) {
  switch (tensor.dtype()) {
    case DType::kFloat:
      return FillFromList<float>(tensor, proto.float_val());
    case DType::kDouble:
      return FillFromList<double>(tensor, proto.double_val());
    case DType::kHalf:
    case DType::kBFloat16:
      return FillFromList<uint16_t>(tensor, proto.half_val());
    case DType::kInt64:
      return FillFromList<int64_t>(tensor, proto.int64_val());
    case DType::kUInt32:
      return FillFromList<uint32_t>(tensor, proto.uint32_val());
    case DType::kUInt64:
      return FillFromList<uint64_t>(tensor, proto.uint64_val());
    case DType::kBool:
      return FillFromList<bool>(tensor, proto.bool_val());
    case DType::kComplex64:
      return FillFromPairs<Complex64>(tensor, proto.scomplex_val());
    case DType::kComplex128:
      return FillFromPairs<Complex128>(tensor, proto.dcomplex_val());
    case DType::kString:
      return FillFromList<std::string>(tensor, proto.string_val());
    case DType::kResource:
      return FillFromList<Variant>(tensor, proto.resource_handle_val_size(), [&](int i) {
        return DecodeHandle(proto.resource_handle_val(i));
      });
    case DType::kVariant:
      return FillFromList<Variant>(tensor, proto.variant_val_size(),
                                   [&](int i) { return DecodeVariant(proto.variant_val(i)); });
    default:
      if (Name(tensor.dtype()).starts_with("float8")) {
        return FillFromList<uint8_t>(tensor, proto.float8_val());
      }
      Dispatch<int8_t, uint8_t, int16_t, uint16_t, int32_t>(
          StorageType(tensor.dtype()),
          [&]<typename T>() { FillFromList<T>(tensor, proto.int_val()); });
  }
}

// Splits `content`, which is `count` varint lengths followed by that many runs of bytes.
std::vector<std::string_view> SplitContent(std::string_view content, int64_t count) {
  Require(count <= std::ssize(content), "tensor_content is too short for ", count, " elements");
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const uint8_t*>(content.data()),
                                            static_cast<int>(content.size()));
  std::vector<uint32_t> lengths(count);
  for (uint32_t& length : lengths) {
    Require(in.ReadVarint32(&length), "tensor_content has a malformed length");
  }
  content.remove_prefix(in.CurrentPosition());
  std::vector<std::string_view> pieces;
  for (const uint32_t length : lengths) {
    Require(length <= content.size(), "tensor_content is shorter than its lengths say");
    pieces.push_back(content.substr(0, length));
    content.remove_prefix(length);
  }
  Require(content.empty(), "tensor_content is longer than its lengths say");
  return pieces;
}

// Protobuf does not see how deeply variants are nested in this way.
Variant DecodePackedVariant(std::string_view bytes) {
  constexpr int kMaxDepth = 8;
  thread_local int depth = 0;
  const absl::Cleanup leave = [] { --depth; };
  Require(++depth <= kMaxDepth, "Variants in tensor_content are nested too deeply");
  pb::VariantTensorDataProto variant;
  Require(variant.ParseFromString(bytes), "tensor_content has a malformed variant");
  return DecodeVariant(variant);
}

Tensor DecodeContent(DType dtype, Shape shape, std::string_view content) {
  if (IsPlain(dtype)) {
    Require(content.size() % ElementSize(dtype) == 0 &&
                content.size() / ElementSize(dtype) == shape.num_elements(),
            "tensor_content has ", content.size(), " bytes, which is wrong for ", dtype, shape);
    Tensor tensor(dtype, std::move(shape));
    std::memcpy(tensor.mutable_data(), content.data(), content.size());
    NormalizeBools(tensor);
    return tensor;
  }
  const std::vector<std::string_view> pieces = SplitContent(content, shape.num_elements());
  Tensor tensor(dtype, std::move(shape));
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (dtype == DType::kString) {
      tensor.mutable_raw<std::string>()[i] = pieces[i];
    } else if (dtype == DType::kVariant) {
      tensor.mutable_raw<Variant>()[i] = DecodePackedVariant(pieces[i]);
    } else {
      pb::ResourceHandleProto handle;
      Require(handle.ParseFromString(pieces[i]), "tensor_content has a malformed resource handle");
      tensor.mutable_raw<Variant>()[i] = DecodeHandle(handle);
    }
  }
  return tensor;
}

void EncodeHandle(const Variant& element, pb::ResourceHandleProto& proto) {
  if (const auto handle = element.TryAs<ResourceHandle>()) {
    if (!handle->encoded.empty() && proto.ParseFromString(handle->encoded)) return;
    proto.set_device(handle->device);
    proto.set_container(handle->container);
    proto.set_name(handle->name);
  }
}

// Variants share their values, so a small tensor may stand for a proto of any size. This adds up
// the proto's memory before any of it is taken, and throws if there cannot be enough.
class EncodedSize {
 public:
  void Add(const Tensor& tensor) {
    Add(sizeof(pb::TensorProto) + (tensor.valid() ? tensor.num_bytes() : 0));
    if (tensor.dtype() == DType::kString) {
      for (const std::string& text : tensor.flat<std::string>()) Add(text.size());
    } else if (tensor.dtype() == DType::kVariant) {
      for (const Variant& element : tensor.flat<Variant>()) Add(element);
    }
  }

 private:
  void Add(const Variant& element) {
    Add(sizeof(pb::VariantTensorDataProto));
    if (element.empty()) return;
    if (const auto it = known_.find(element.get()); it != known_.end())
      return Add(it->second.second);
    const size_t before = total_;
    const VariantData data = element.get()->Encode();
    Add(data.type_name.size() + data.metadata.size());
    for (const Tensor& tensor : data.tensors) Add(tensor);
    known_[element.get()] = {element, total_ - before};
  }

  void Add(size_t bytes) {
    total_ += bytes;
    if (total_ <= limit_) return;
    Fail(Code::kResourceExhausted, "Out of memory: encoding a variant tensor would take more than ",
         limit_, " bytes");
  }

  const size_t limit_ = HostAllocator().limit();
  size_t total_ = 0;
  // Holding each value keeps its address from being used again.
  absl::flat_hash_map<const VariantValue*, std::pair<Variant, size_t>> known_;
};

void EncodeUnchecked(const Tensor& tensor, pb::TensorProto& proto);

void EncodeVariant(const Variant& element, pb::VariantTensorDataProto& proto) {
  if (element.empty()) return;
  VariantData data = element.get()->Encode();
  proto.set_type_name(std::move(data.type_name));
  proto.set_metadata(std::move(data.metadata));
  for (const Tensor& tensor : data.tensors) EncodeUnchecked(tensor, *proto.add_tensors());
}

void EncodeUnchecked(const Tensor& tensor, pb::TensorProto& proto) {
  if (!tensor.valid()) return;
  EncodeTensorHeader(tensor, proto);
  if (IsPlain(tensor.dtype())) {
    proto.set_tensor_content(std::string_view(tensor.raw<char>(), tensor.num_bytes()));
  } else if (tensor.dtype() == DType::kString) {
    for (const std::string& text : tensor.flat<std::string>()) proto.add_string_val(text);
  } else if (tensor.dtype() == DType::kResource) {
    for (const Variant& v : tensor.flat<Variant>())
      EncodeHandle(v, *proto.add_resource_handle_val());
  } else {
    for (const Variant& v : tensor.flat<Variant>()) EncodeVariant(v, *proto.add_variant_val());
  }
}

}  // namespace

DType DecodeDType(int number) {
  const int base = number > kRefOffset ? number - kRefOffset : number;
  Require(0 <= base && base < kNumDTypes, "The dtype number ", number, " is unknown");
  return static_cast<DType>(base);
}

PartialShape DecodeShape(const pb::TensorShapeProto& proto) {
  if (proto.unknown_rank()) return {};
  std::vector<int64_t> dims;
  dims.reserve(proto.dim_size());
  for (const auto& dim : proto.dim()) dims.push_back(dim.size());
  return PartialShape(std::move(dims));
}

void EncodeShape(const PartialShape& shape, pb::TensorShapeProto& proto) {
  proto.set_unknown_rank(!shape.has_rank());
  for (const int64_t size : shape.dims()) proto.add_dim()->set_size(size);
}

Tensor DecodeTensor(const pb::TensorProto& proto) {
  Require(proto.dtype() > 0 && proto.dtype() < kRefOffset, "A tensor has the invalid dtype number ",
          static_cast<int>(proto.dtype()));
  const DType dtype = DecodeDType(proto.dtype());
  Shape shape = DecodeShape(proto.tensor_shape()).ToShape();
  if (!proto.tensor_content().empty()) {
    return DecodeContent(dtype, std::move(shape), proto.tensor_content());
  }
  Tensor tensor(dtype, std::move(shape));
  DecodeList(proto, tensor);
  return tensor;
}

void EncodeTensorHeader(const Tensor& tensor, pb::TensorProto& proto) {
  proto.set_dtype(static_cast<pb::DataType>(tensor.dtype()));
  pb::TensorShapeProto& shape = *proto.mutable_tensor_shape();
  for (const int64_t size : tensor.shape().dims()) shape.add_dim()->set_size(size);
}

void EncodeTensor(const Tensor& tensor, pb::TensorProto& proto) {
  if (tensor.dtype() == DType::kVariant) EncodedSize().Add(tensor);
  EncodeUnchecked(tensor, proto);
}

void NormalizeBools(Tensor& tensor) {
  if (tensor.dtype() != DType::kBool) return;
  for (uint8_t& byte : std::span(tensor.mutable_raw<uint8_t>(), tensor.num_elements())) {
    byte = byte != 0;
  }
}

}  // namespace headrace
