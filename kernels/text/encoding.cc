// Ops that read numbers out of strings, as text or as bytes, and Base64.
#include <algorithm>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "kernels/core/op_table.h"
#include "kernels/text/map_strings.h"
#include "kernels/text/parse_number.h"
#include "kernels/text/text.h"
#include "kernels/wire/tensor_codec.h"

namespace headrace {
namespace {

constexpr int64_t kParseCost = 100;
constexpr int64_t kBase64Cost = 300;

// Reads `size` bytes from each string of input 0, with zeros for those that it lacks.
void DecodeBytes(Call& c, int64_t size) {
  const DType dtype = c.output_type(0);
  const auto element_size = static_cast<int64_t>(ElementSize(dtype));
  Require(size % element_size == 0, "A length of ", size, " bytes is not a multiple of ",
          element_size, ", the size of ", dtype);
  Shape shape = c.input(0).shape();
  shape.Append(size / element_size);
  Tensor& result = c.Allocate(0, std::move(shape));
  const bool complex = dtype == DType::kComplex64 || dtype == DType::kComplex128;
  const int64_t word = c.attr<bool>("little_endian") ? 1 : element_size / (complex ? 2 : 1);
  const std::span<const std::string> in = c.input<std::string>(0);
  c.ParallelFor(std::ssize(in), size / 4 + 1, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      char* const row = result.mutable_raw<char>() + i * size;
      std::fill(row + in[i].copy(row, size), row + size, 0);
      for (int64_t k = 0; word > 1 && k < size; k += word) std::reverse(row + k, row + k + word);
    }
  });
  NormalizeBools(result);
}

void DecodeRaw(Call& c) {
  const std::span<const std::string> in = c.input<std::string>(0);
  for (const std::string& bytes : in) {
    Require(bytes.size() == in[0].size(), "The strings must have one length, not ", in[0].size(),
            " and ", bytes.size());
  }
  DecodeBytes(c, in.empty() ? 0 : std::ssize(in[0]));
}

void DecodePaddedRaw(Call& c) {
  const int64_t size = c.ScalarInt(1);
  Require(size > 0, "fixed_length must be positive but is ", size);
  DecodeBytes(c, size);
}

void EncodeBase64(Call& c) {
  const bool pad = c.attr<bool>("pad");
  MapStrings(c, kBase64Cost, [&](std::string_view bytes) {
    std::string text = absl::WebSafeBase64Escape(bytes);
    if (pad) text.append((4 - text.size() % 4) % 4, '=');
    return text;
  });
}

std::string FromBase64(std::string_view text) {
  if (text.size() % 4 == 0) {
    for (int i = 0; i < 2 && text.ends_with('='); ++i) text.remove_suffix(1);
  }
  // Abseil by itself would skip white space and take dots for padding.
  const auto is_digit = [](char x) { return absl::ascii_isalnum(x) || x == '-' || x == '_'; };
  std::string bytes;
  Require(std::ranges::all_of(text, is_digit) && absl::WebSafeBase64Unescape(text, &bytes),
          "A string is not web-safe Base64");
  return bytes;
}

}  // namespace

void DefineEncodingOps(OpTable& ops) {
  ops.Define(
         "StringToNumber(string_tensor: string) -> (output: out_type); "
         "out_type: {index, float, double, uint32, uint64} = float")
      .Shape(kLikeInput)
      .Cpu<Floats, Indices, uint32_t, uint64_t>(
          []<typename T>(Call& c) {
            MapStrings(c, kParseCost, [](std::string_view text) {
              T value = 0;
              Require(ParseNumber(text, value), "'", text, "' is not a valid ", kDTypeOf<T>);
              return value;
            });
          },
          "out_type");
  ops.Define(
         "DecodeRaw(bytes: string) -> (output: out_type); "
         "out_type: {floats, index, complex, uint16, uint8, int16, int8, bool}; "
         "little_endian: bool = true")
      .Cpu(DecodeRaw);
  ops.Define(
         "DecodePaddedRaw(input_bytes: string, fixed_length: int32) -> (output: out_type); "
         "out_type: {floats, index, uint16, uint8, int16, int8}; little_endian: bool = true")
      .Cpu(DecodePaddedRaw);
  ops.Define("EncodeBase64(input: string) -> (output: string); pad: bool = false")
      .Shape(kLikeInput)
      .Cpu(EncodeBase64);
  ops.Define("DecodeBase64(input: string) -> (output: string)").Shape(kLikeInput).Cpu([](Call& c) {
    MapStrings(c, kBase64Cost, FromBase64);
  });
}

}  // namespace headrace
