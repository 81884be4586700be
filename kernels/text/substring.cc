// Ops that measure strings or take parts of them.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "kernels/core/op_table.h"
#include "kernels/math/broadcast.h"
#include "kernels/text/map_strings.h"
#include "kernels/text/text.h"
#include "kernels/text/utf8.h"

namespace headrace {
namespace {

constexpr int64_t kCopyCost = 40;

bool CountsBytes(const Call& c) { return c.attr<std::string>("unit") == "BYTE"; }

int64_t Length(std::string_view text, bool bytes) {
  return std::ssize(text) - (bytes ? 0 : std::ranges::count_if(text, IsUtf8Trail));
}

// The size in bytes of the first `count` characters, or of all if there are fewer.
size_t PrefixSize(std::string_view text, int64_t count) {
  size_t size = 0;
  for (; count > 0 && size < text.size(); --count) {
    ++size;
    while (size < text.size() && IsUtf8Trail(text[size])) ++size;
  }
  return size;
}

// A negative position counts from the end. A negative length means the rest, in bytes, but nothing
// in characters.
std::string_view Part(std::string_view text, int64_t position, int64_t length, bool bytes) {
  const int64_t size = Length(text, bytes);
  Require(-size <= position && position <= size, "The position ", position,
          " is out of range for a string of length ", size);
  if (position < 0) position += size;
  if (bytes) return text.substr(position, length);
  text.remove_prefix(PrefixSize(text, position));
  return text.substr(0, PrefixSize(text, length));
}

void SubstrShape(Call& c) {
  const Shape& shape = c.input(1).shape();
  Require(shape == c.input(2).shape(), "pos has shape ", shape, " but len has ",
          c.input(2).shape());
  c.Allocate(0, BroadcastShapes(c.input(0).shape(), shape));
}

// The element of an operand of shape `from` that broadcasting puts at `index` of the result.
int64_t SourceIndex(int64_t index, const Shape& from, const Shape& result) {
  if (from.num_elements() == result.num_elements()) return index;
  int64_t source = 0;
  int64_t stride = 1;
  for (int axis = -1; axis >= -from.rank(); --axis) {
    source += index % from.dim(axis) * stride;
    stride *= from.dim(axis);
    index /= result.dim(axis);
  }
  return source;
}

void Substr(Call& c) {
  const bool bytes = CountsBytes(c);
  const std::vector<int64_t> positions = c.input(1).ToInts();
  const std::vector<int64_t> lengths = c.input(2).ToInts();
  const std::span<const std::string> in = c.input<std::string>(0);
  const std::span<std::string> out = c.output<std::string>(0);
  const Shape& shape = c.output(0).shape();
  c.ParallelFor(std::ssize(out), kCopyCost, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const int64_t k = SourceIndex(i, c.input(1).shape(), shape);
      out[i] = Part(in[SourceIndex(i, c.input(0).shape(), shape)], positions[k], lengths[k], bytes);
    }
  });
}

}  // namespace

void DefineSubstringOps(OpTable& ops) {
  ops.Define("StringLength(input: string) -> (output: int32); unit: {'BYTE', 'UTF8_CHAR'} = 'BYTE'")
      .Shape(kLikeInput)
      .Cpu([](Call& c) {
        MapStrings(c, 1, [bytes = CountsBytes(c)](std::string_view text) {
          return static_cast<int32_t>(Length(text, bytes));
        });
      });
  ops.Define("StringStrip(input: string) -> (output: string)").Shape(kLikeInput).Cpu([](Call& c) {
    MapStrings(c, kCopyCost,
               [](std::string_view text) { return std::string(absl::StripAsciiWhitespace(text)); });
  });
  ops.Define(
         "Substr(input: string, pos: T, len: T) -> (output: string); T: {index}; "
         "unit: {'BYTE', 'UTF8_CHAR'} = 'BYTE'")
      .Shape(SubstrShape)
      .Cpu(Substr);
}

}  // namespace headrace
