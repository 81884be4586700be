#include "server/cli/npy.h"

#include <algorithm>
#include <cstring>
#include <iostream>

#include "absl/strings/str_join.h"
#include "client/cpp/guard.h"
#include "client/cpp/tensors.h"
#include "kernels/text/utf8.h"
#include "kernels/wire/tensor_codec.h"
#include "re2/re2.h"
#include "server/cli/files.h"

namespace headrace {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

// NumPy names a dtype by one of these letters and its size in bytes.
constexpr std::pair<char, DType> kKinds[] = {
    {'b', DType::kBool},      {'i', DType::kInt8},       {'i', DType::kInt16},
    {'i', DType::kInt32},     {'i', DType::kInt64},      {'u', DType::kUInt8},
    {'u', DType::kUInt16},    {'u', DType::kUInt32},     {'u', DType::kUInt64},
    {'f', DType::kHalf},      {'f', DType::kFloat},      {'f', DType::kDouble},
    {'c', DType::kComplex64}, {'c', DType::kComplex128},
};

struct Header {
  DType dtype = DType::kInvalid;
  char kind = 0;
  size_t item_size = 0;
  bool big_endian = false;
  bool fortran_order = false;
  Shape shape;
};

void ParseType(const std::string& descr, Header& header) {
  Require(descr != "|O", "It holds Python objects. Save it with a dtype of numbers, str or bytes");
  std::string order;
  uint32_t size = 0;
  if (RE2::FullMatch(descr, R"(([<>|=]?)(\w)(\d+))", &order, &header.kind, &size)) {
    header.big_endian = order == ">";
    header.item_size = size_t{size} * (header.kind == 'U' ? sizeof(uint32_t) : 1);
    if (header.kind == 'S' || header.kind == 'U') header.dtype = DType::kString;
    for (const auto& [kind, dtype] : kKinds) {
      if (kind == header.kind && ElementSize(dtype) == size) header.dtype = dtype;
    }
  }
  Require(header.dtype != DType::kInvalid, "No tensor has its dtype, '", descr, "'");
}

// `text` is a Python dict.
Header ParseHeader(std::string_view text) {
  const auto value_of = [&](std::string_view key, std::string_view pattern) {
    std::string value;
    const RE2 entry(absl::StrCat("['\"]", key, R"(['"]\s*:\s*)", pattern), RE2::Latin1);
    Require(RE2::PartialMatch(text, entry, &value), "Its header has no valid '", key, "'");
    return value;
  };
  Require(value_of("descr", "(.)") != "[",
          "It holds records. Save each field as an array of its own");
  Header header;
  ParseType(value_of("descr", R"(['"]([!#-&(-~]*)['"])"), header);
  header.fortran_order = value_of("fortran_order", "(True|False)") == "True";
  const std::string sizes = value_of("shape", R"(\(([\dL,\s]*)\))");
  std::string_view rest = sizes;
  for (int64_t size = 0; RE2::Consume(&rest, R"(\s*(\d+)L?\s*,?\s*)", &size);) {
    header.shape.Append(size);
  }
  Require(rest.empty(), "Its header has no valid 'shape'");
  return header;
}

// Removes the header from `bytes`.
Header TakeHeader(std::string_view& bytes) {
  const auto take = [&](size_t size) {
    Require(bytes.size() >= size, "It is cut short");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  Require(!bytes.starts_with("PK"), "It is a .npz archive. Save each array with numpy.save");
  Require(bytes.starts_with(kMagic), "It is not a .npy file");
  const int version = take(kMagic.size() + 2)[kMagic.size()];
  Require(1 <= version && version <= 3, "It has the unknown format version ", version);
  uint32_t size = 0;
  const std::string_view field = take(version == 1 ? 2 : 4);
  std::memcpy(&size, field.data(), field.size());
  return ParseHeader(take(size));
}

void SwapBytes(const Header& header, std::span<char> data) {
  size_t word = header.item_size;
  if (header.kind == 'c') word /= 2;
  if (header.kind == 'U') word = sizeof(uint32_t);
  for (size_t i = 0; i < data.size(); i += word) std::ranges::reverse(data.subspan(i, word));
}

std::string ToRowMajor(const Header& header, std::string_view data) {
  std::string rows;
  rows.reserve(data.size());
  const std::span<const int64_t> dims = header.shape.dims();
  for (int64_t element = 0; rows.size() < data.size(); ++element) {
    int64_t rest = element, source = 0;
    for (auto size = dims.rbegin(); size != dims.rend(); rest /= *size, ++size) {
      source = source * *size + rest % *size;
    }
    rows.append(data.substr(source * header.item_size, header.item_size));
  }
  return rows;
}

std::string DecodeString(char kind, std::string_view item) {
  std::string text(kind == 'S' ? item : "");
  for (size_t i = 0; kind == 'U' && i < item.size(); i += sizeof(uint32_t)) {
    uint32_t character = 0;
    std::memcpy(&character, item.data() + i, sizeof(character));
    Require(IsCodePoint(character), "Its text is not valid Unicode");
    AppendUtf8(static_cast<int32_t>(character), text);
  }
  text.erase(text.find_last_not_of('\0') + 1);  // The padding.
  return text;
}

Tensor Decode(std::string bytes) {
  std::string_view data = bytes;
  const Header header = TakeHeader(data);
  size_t size = 0;
  Require(!__builtin_mul_overflow(header.shape.num_elements(), header.item_size, &size) &&
              size <= data.size(),
          "It is cut short: the shape ", header.shape, " needs more than its ", data.size(),
          " bytes");
  data = data.substr(0, size);
  if (header.big_endian && header.kind != 'S') {
    SwapBytes(header, std::span(bytes).subspan(data.data() - bytes.data(), size));
  }
  if (header.fortran_order) data = bytes = ToRowMajor(header, data);
  Tensor tensor(header.dtype, header.shape);
  if (header.dtype != DType::kString) {
    std::ranges::copy(data, tensor.mutable_raw<char>());
    NormalizeBools(tensor);
    return tensor;
  }
  for (std::string& text : tensor.mutable_flat<std::string>()) {
    text = DecodeString(header.kind, data.substr(0, header.item_size));
    data.remove_prefix(header.item_size);
  }
  return tensor;
}

void Write(const std::string& path, std::string_view descr, const Shape& shape,
           std::string_view data) {
  constexpr size_t kAlignment = 64;
  constexpr size_t kPrefixSize = kMagic.size() + 4;
  std::string header =
      absl::StrCat("{'descr': '", descr, "', 'fortran_order': False, 'shape': (",
                   absl::StrJoin(shape.dims(), ", "), shape.rank() == 1 ? "," : "", "), }");
  header.append(kAlignment - 1 - (kPrefixSize + header.size()) % kAlignment, ' ');
  header += '\n';
  const char version_and_size[] = {1, 0, static_cast<char>(header.size()),
                                   static_cast<char>(header.size() >> 8)};
  WriteFile(path, {kMagic, {version_and_size, sizeof(version_and_size)}, header, data});
}

void WriteStrings(const Tensor& tensor, const std::string& path) {
  const std::span<const std::string> strings = tensor.flat<std::string>();
  size_t width = 1;
  for (const std::string& text : strings) width = std::max(width, text.size());
  std::string data;
  for (const std::string& text : strings) data.append(text).append(width - text.size(), '\0');
  Write(path, absl::StrCat("|S", width), tensor.shape(), data);
  if (std::ranges::any_of(strings, [](const std::string& text) { return text.ends_with('\0'); })) {
    std::cerr << "headrace: " << path << " has strings that end in NUL bytes, which NumPy drops\n";
  }
}

}  // namespace

Tensor ReadNpy(const std::string& path) {
  std::string bytes = ReadFile(path);
  absl::StatusOr<Tensor> tensor = client::Guard([&] { return Decode(std::move(bytes)); });
  if (!tensor.ok()) Fail(tensor.status().code(), path, ": ", tensor.status().message());
  return *std::move(tensor);
}

void WriteNpy(const Tensor& tensor, const std::string& path) {
  if (tensor.dtype() == DType::kString) return WriteStrings(tensor, path);
  if (tensor.dtype() == DType::kBFloat16) {
    return WriteNpy(client::ValueOrThrow(client::ConvertTensor(tensor, DType::kFloat)), path);
  }
  const bool quantized = Name(tensor.dtype()).starts_with('q');
  for (const auto& [kind, dtype] : kKinds) {
    if (dtype != (quantized ? StorageType(tensor.dtype()) : tensor.dtype())) continue;
    const std::string descr =
        absl::StrCat(ElementSize(dtype) == 1 ? "|" : "<", std::string(1, kind), ElementSize(dtype));
    return Write(path, descr, tensor.shape(), {tensor.raw<char>(), tensor.num_bytes()});
  }
  Fail(Code::kInvalidArgument, "Cannot write ", path, ": NumPy has no dtype for ", tensor.dtype());
}

}  // namespace headrace
