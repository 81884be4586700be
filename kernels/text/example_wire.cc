#include "kernels/text/example_wire.h"

#include <algorithm>
#include <cstring>

namespace headrace {
namespace {

enum WireType { kVarint = 0, kFixed64 = 1, kDelimited = 2, kFixed32 = 5 };

constexpr uint64_t Tag(int number, WireType type) { return number << 3 | type; }

void Expect(bool condition) { Require(condition, "A serialized example is malformed"); }

bool EndsVarint(char byte) { return (byte & 0x80) == 0; }

[[gnu::always_inline]] inline uint64_t TakeVarint(std::string_view& bytes) {
  uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    Expect(!bytes.empty() && shift < 64);
    const char byte = bytes[0];
    bytes.remove_prefix(1);
    value |= static_cast<uint64_t>(byte & 0x7F) << shift;
    if (EndsVarint(byte)) return value;
  }
}

struct Field {
  uint64_t tag;
  std::string_view payload;  // What follows the tag and any length, whatever the wire type.
};

[[gnu::always_inline]] inline Field TakeField(std::string_view& message) {
  const uint64_t tag = TakeVarint(message);
  const uint64_t type = tag & 7;
  uint64_t size = 0;
  if (type == kDelimited) [[likely]] {
    size = TakeVarint(message);
  } else if (type == kVarint) {
    size = std::ranges::find_if(message, EndsVarint) - message.begin() + 1;
  } else {
    Expect(type == kFixed32 || type == kFixed64);
    size = type == kFixed32 ? 4 : 8;
  }
  Expect(size <= message.size());
  const Field field{tag, message.substr(0, size)};
  message.remove_prefix(size);
  return field;
}

// Visits the payloads of the fields with either tag, and skips the others.
template <typename Visit>
void ForEachPayload(std::string_view message, uint64_t tag, uint64_t other_tag, Visit visit) {
  while (!message.empty()) {
    const Field field = TakeField(message);
    if (field.tag == tag || field.tag == other_tag) visit(field.payload);
  }
}

template <typename Visit>
void ForEachMessage(std::string_view message, int number, Visit visit) {
  ForEachPayload(message, Tag(number, kDelimited), Tag(number, kDelimited), visit);
}

// A number that stands alone has the same payload as a packed run of one.
template <typename Visit>
void ForEachRun(std::string_view list, DType dtype, Visit visit) {
  const WireType alone = dtype == DType::kFloat   ? kFixed32
                         : dtype == DType::kInt64 ? kVarint
                                                  : kDelimited;
  ForEachPayload(list, Tag(1, kDelimited), Tag(1, alone), visit);
}

}  // namespace

void ForEachEntry(std::string_view example, ExampleMap map,
                  absl::FunctionRef<void(std::string_view, std::string_view)> visit) {
  ForEachMessage(example, static_cast<int>(map), [&](std::string_view entries) {
    ForEachMessage(entries, 1, [&](std::string_view entry) {
      std::string_view key;
      std::string_view value;
      while (!entry.empty()) {
        const Field field = TakeField(entry);
        if (field.tag == Tag(1, kDelimited)) key = field.payload;
        if (field.tag == Tag(2, kDelimited)) value = field.payload;
      }
      visit(key, value);
    });
  });
}

void ForEachFeature(std::string_view feature_list,
                    absl::FunctionRef<void(std::string_view)> visit) {
  ForEachMessage(feature_list, 1, visit);
}

FeatureValues::FeatureValues(std::string_view feature) {
  if (feature.empty()) return;
  const Field field = TakeField(feature);
  list_ = field.payload;
  if (field.tag == Tag(1, kDelimited)) dtype_ = DType::kString;
  if (field.tag == Tag(2, kDelimited)) dtype_ = DType::kFloat;
  if (field.tag == Tag(3, kDelimited)) dtype_ = DType::kInt64;
  Expect(dtype_ != DType::kInvalid);
  ForEachRun(list_, dtype_, [&](std::string_view run) {
    if (dtype_ == DType::kString) {
      ++size_;
    } else if (dtype_ == DType::kFloat) {
      Expect(run.size() % sizeof(float) == 0);
      size_ += run.size() / sizeof(float);
    } else {
      Expect(run.empty() || EndsVarint(run.back()));
      size_ += std::ranges::count_if(run, EndsVarint);
    }
  });
}

void FeatureValues::Decode(Tensor& tensor, int64_t offset) const {
  ForEachRun(list_, dtype_, [&](std::string_view run) {
    if (dtype_ == DType::kString) {
      tensor.mutable_raw<std::string>()[offset++] = run;
    } else if (dtype_ == DType::kFloat) {
      run.copy(tensor.mutable_raw<char>() + offset * sizeof(float), run.size());
      offset += run.size() / sizeof(float);
    } else {
      auto* const numbers = tensor.mutable_raw<uint64_t>();
      int64_t end = offset;
      while (!run.empty()) numbers[end++] = TakeVarint(run);
      offset = end;
    }
  });
}

}  // namespace headrace
