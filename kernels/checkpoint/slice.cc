#include "kernels/checkpoint/slice.h"

#include <bit>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace headrace {
namespace {

// Keys use an encoding whose byte order is the order of the values.

void AppendBigEndian(unsigned __int128 value, int bytes, std::string& key) {
  while (bytes-- > 0) key.push_back(static_cast<char>(value >> (8 * bytes)));
}

// A count of bytes, then the bytes.
void AppendUnsigned(uint64_t value, std::string& key) {
  const int bytes = (std::bit_width(value) + 7) / 8;
  key.push_back(static_cast<char>(bytes));
  AppendBigEndian(value, bytes, key);
}

// Two's complement in n bytes, with the first n bits flipped.
void AppendSigned(int64_t value, std::string& key) {
  const int bytes = std::bit_width(static_cast<uint64_t>(value < 0 ? ~value : value)) / 7 + 1;
  const __int128 marker = ((__int128{1} << bytes) - 1) << (7 * bytes);
  AppendBigEndian(value ^ marker, bytes, key);
}

// 00 and FF are each followed by their complement, and 00 01 is the end.
void AppendString(std::string_view text, std::string& key) {
  for (const char c : text) {
    key.push_back(c);
    if (c == '\0' || c == '\xff') key.push_back(static_cast<char>(~c));
  }
  key.append({'\0', '\1'});
}

int64_t ParseNumber(std::string_view text, std::string_view spec) {
  int64_t number = 0;
  Require(absl::SimpleAtoi(text, &number) && number >= 0, "The slice '", spec, "' has '", text,
          "' where a number should be");
  return number;
}

}  // namespace

TensorSlice::TensorSlice(const Shape& whole)
    : TensorSlice(whole, std::vector<Extent>(whole.rank())) {}

TensorSlice::TensorSlice(Shape whole, std::vector<Extent> extents)
    : whole_(std::move(whole)), extents_(std::move(extents)) {
  if (std::ssize(extents_) != whole_.rank()) {
    Fail(Code::kInternal, "A slice of rank ", extents_.size(), " does not suit the shape ", whole_);
  }
  for (int axis = 0; axis < whole_.rank(); ++axis) {
    const auto [start, length] = extents_[axis];
    const int64_t size = length == kWholeDimension ? whole_.dim(axis) : length;
    if (start < 0 || size < 0 || size > whole_.dim(axis) - start) {
      Fail(Code::kInternal, "The slice ", start, ",", length, " is not within dimension ", axis,
           " of the shape ", whole_);
    }
    shape_.Append(size);
  }
}

TensorSlice TensorSlice::Parse(std::string_view spec) {
  const std::vector<std::string_view> words = absl::StrSplit(spec, ' ');
  Require(words.size() >= 2, "The slice '", spec, "' must give a shape and then the extents");
  Shape whole;
  for (size_t i = 0; i + 1 < words.size(); ++i) whole.Append(ParseNumber(words[i], spec));
  std::vector<Extent> extents;
  for (const std::string_view text : absl::StrSplit(words.back(), ':', absl::SkipEmpty())) {
    Extent& extent = extents.emplace_back();
    if (text == "-") continue;
    const size_t comma = text.find(',');
    Require(comma != std::string_view::npos, "The slice '", spec, "' has '", text,
            "' where 'start,length' or '-' should be");
    extent = {ParseNumber(text.substr(0, comma), spec), ParseNumber(text.substr(comma + 1), spec)};
    Require(extent.length > 0, "The slice '", spec, "' has a length of zero");
  }
  return {std::move(whole), std::move(extents)};
}

std::string TensorSlice::Key(std::string_view name) const {
  std::string key;
  AppendUnsigned(0, key);
  AppendString(name, key);
  AppendUnsigned(extents_.size(), key);
  for (const Extent& extent : extents_) {
    AppendSigned(extent.start, key);
    AppendSigned(extent.length, key);
  }
  return key;
}

std::optional<TensorSlice> TensorSlice::Intersect(const TensorSlice& other) const {
  std::vector<Extent> common;
  for (int axis = 0; axis < whole_.rank(); ++axis) {
    const int64_t mine = extents_[axis].start, theirs = other.extents_[axis].start;
    const int64_t start = std::max(mine, theirs);
    const int64_t end = std::min(mine + shape_.dim(axis), theirs + other.shape_.dim(axis));
    if (end <= start) return std::nullopt;
    common.push_back({start, end - start});
  }
  return TensorSlice(whole_, std::move(common));
}

void TensorSlice::Copy(const TensorSlice& from, const Tensor& source, const TensorSlice& to,
                       Tensor& target) const {
  const int rank = shape_.rank();
  const int64_t run = rank == 0 ? 1 : shape_.dim(-1);
  // Where element `index` of this slice lies in the value of `outer`.
  const auto offset_in = [&](const TensorSlice& outer, int64_t index) {
    int64_t offset = 0;
    int64_t stride = 1;
    for (int axis = rank - 1; axis >= 0; --axis) {
      const int64_t shift = extents_[axis].start - outer.extents_[axis].start;
      offset += (index % shape_.dim(axis) + shift) * stride;
      index /= shape_.dim(axis);
      stride *= outer.shape_.dim(axis);
    }
    return offset;
  };
  for (int64_t index = 0; index < shape_.num_elements(); index += run) {
    CopyElements(source, offset_in(from, index), target, offset_in(to, index), run);
  }
}

}  // namespace headrace
