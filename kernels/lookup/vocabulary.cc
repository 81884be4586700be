#include "kernels/lookup/vocabulary.h"

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "kernels/io/field.h"
#include "kernels/io/file.h"

namespace headrace {
namespace {

// Column indices with a special meaning, and the size that means "however many there are".
constexpr int64_t kLineNumber = -1;
constexpr int64_t kWholeLine = -2;
constexpr int64_t kAnySize = -1;

void RequireColumnType(int64_t index, DType dtype) {
  Require(index != kLineNumber || dtype == DType::kInt64, "A line number is an int64, not a ",
          dtype);
  Require(index != kWholeLine || dtype == DType::kString || dtype == DType::kInt32 ||
              dtype == DType::kInt64,
          "A whole line can be read as a string or an integer, but not as a ", dtype);
}

// Unlike the other line readers, this drops a "\r" only at the end of a line.
std::vector<std::string> ReadLines(const std::string& path, int64_t size,
                                   const CancellationToken& token) {
  const std::string contents = ReadWholeFile(path);
  std::vector<std::string> lines;
  for (std::string_view rest = contents;
       std::ssize(lines) != size && !rest.empty() && rest != "\r";) {
    token.ThrowIfCancelled();
    const size_t end = std::min(rest.find('\n'), rest.size());
    const std::string_view line = absl::StripSuffix(rest.substr(0, end), "\r");
    rest.remove_prefix(std::min(end + 1, rest.size()));
    Require(!line.empty(), "Line ", lines.size() + 1, " of '", path, "' is empty");
    lines.emplace_back(line);
  }
  Require(size == kAnySize || std::ssize(lines) == size, "vocab_size is ", size, ", but '", path,
          "' has only ", lines.size(), " lines");
  if (lines.empty()) Fail(Code::kOutOfRange, "The vocabulary '", path, "' has no lines to read");
  return lines;
}

Tensor ReadColumn(const std::string& path, const std::vector<std::string>& lines,
                  const Attrs& attrs, int64_t index, DType dtype) {
  const char delimiter = attrs.Get<std::string>("delimiter")[0];
  const int64_t offset = attrs.Get<int64_t>("offset");
  Tensor column(dtype, {std::ssize(lines)});
  for (int64_t i = 0; i < std::ssize(lines); ++i) {
    if (index == kLineNumber) {
      column.mutable_raw<int64_t>()[i] = i + offset;
      continue;
    }
    std::string_view field = lines[i];
    if (index != kWholeLine) {
      const std::vector<std::string_view> fields = absl::StrSplit(field, delimiter);
      Require(index < std::ssize(fields), "Line ", i + 1, " of '", path, "' has ", fields.size(),
              " columns, so there is no column ", index);
      field = fields[index];
    }
    Require(ParseField(field, column, i), "In line ", i + 1, " of '", path, "', '", field,
            "' is not a valid ", dtype);
  }
  return column;
}

}  // namespace

void LoadVocabulary(const std::string& path, const Attrs& attrs, const CancellationToken& token,
                    LookupTable& table) {
  const int64_t key_index = attrs.Get<int64_t>("key_index");
  const int64_t value_index = attrs.Get<int64_t>("value_index");
  Require(!path.empty(), "The vocabulary's file name is empty");
  Require(attrs.Get<std::string>("delimiter").size() == 1, "The delimiter must be one byte");
  RequireColumnType(key_index, table.spec().key_dtype);
  RequireColumnType(value_index, table.spec().value_dtype);
  if (table.initialized()) return;
  const std::vector<std::string> lines = ReadLines(path, attrs.Get<int64_t>("vocab_size"), token);
  table.Import(ReadColumn(path, lines, attrs, key_index, table.spec().key_dtype),
               ReadColumn(path, lines, attrs, value_index, table.spec().value_dtype));
}

}  // namespace headrace
