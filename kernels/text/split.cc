// Ops that cut strings into tokens, and give them as a sparse matrix with a row for each string.
#include <algorithm>
#include <bitset>

#include "absl/strings/ascii.h"
#include "kernels/core/op_table.h"
#include "kernels/text/text.h"

namespace headrace {
namespace {

using Tokens = std::vector<std::string_view>;

// `split` appends the tokens of one string.
void OutputTokens(Call& c, absl::FunctionRef<void(std::string_view text, Tokens& tokens)> split) {
  c.input(0).RequireRank(1, "input");
  Tokens tokens;
  std::vector<int64_t> counts;
  for (const std::string& text : c.input<std::string>(0)) {
    const int64_t before = std::ssize(tokens);
    split(text, tokens);
    counts.push_back(std::ssize(tokens) - before);
  }
  int64_t* index = c.Allocate<int64_t>(0, {std::ssize(tokens), 2}).data();
  for (int64_t row = 0; row < std::ssize(counts); ++row) {
    for (int64_t column = 0; column < counts[row]; ++column) {
      *index++ = row;
      *index++ = column;
    }
  }
  std::ranges::copy(tokens, c.Allocate<std::string>(1, {std::ssize(tokens)}).begin());
  const std::span<int64_t> shape = c.Allocate<int64_t>(2, {2});
  shape[0] = std::ssize(counts);
  shape[1] = counts.empty() ? 0 : std::ranges::max(counts);
}

// Cuts at any byte of the delimiter, or between all bytes if it is empty.
void StringSplit(Call& c) {
  std::bitset<256> delimiters;
  for (const unsigned char byte : c.Scalar<std::string>(1)) delimiters[byte] = true;
  if (delimiters.none()) {
    return OutputTokens(c, [](std::string_view text, Tokens& tokens) {
      for (const char& byte : text) tokens.emplace_back(&byte, 1);
    });
  }
  const bool skip_empty = c.attr<bool>("skip_empty");
  OutputTokens(c, [&](std::string_view text, Tokens& tokens) {
    if (text.empty()) return;
    for (size_t begin = 0, end = 0; end <= text.size(); ++end) {
      if (end < text.size() && !delimiters[static_cast<unsigned char>(text[end])]) continue;
      if (end > begin || !skip_empty) tokens.push_back(text.substr(begin, end - begin));
      begin = end + 1;
    }
  });
}

// In these two, a negative number of cuts means no limit.
void SplitAtSeparator(std::string_view text, std::string_view separator, int64_t cuts,
                      Tokens& tokens) {
  for (; cuts != 0; --cuts) {
    const size_t at = text.find(separator);
    if (at == std::string_view::npos) break;
    tokens.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  tokens.push_back(text);
}

void SplitAtWhitespace(std::string_view text, int64_t cuts, Tokens& tokens) {
  if (cuts != 0) text = absl::StripLeadingAsciiWhitespace(text);
  for (; cuts != 0 && !text.empty(); --cuts) {
    tokens.emplace_back(text.begin(), std::ranges::find_if(text, absl::ascii_isspace));
    text = absl::StripLeadingAsciiWhitespace(text.substr(tokens.back().size()));
  }
  if (cuts == 0) tokens.push_back(text);
}

void StringSplitV2(Call& c) {
  const auto& separator = c.Scalar<std::string>(1);
  const int64_t cuts = std::max<int64_t>(c.attr<int64_t>("maxsplit"), -1);
  OutputTokens(c, [&](std::string_view text, Tokens& tokens) {
    if (separator.empty()) return SplitAtWhitespace(text, cuts, tokens);
    SplitAtSeparator(text, separator, cuts, tokens);
  });
}

}  // namespace

void DefineSplitOps(OpTable& ops) {
  ops.Define(
         "StringSplit(input: string, delimiter: string) -> (indices: int64, values: string, "
         "shape: int64); skip_empty: bool = true")
      .Cpu(StringSplit);
  ops.Define(
         "StringSplitV2(input: string, sep: string) -> (indices: int64, values: string, "
         "shape: int64); maxsplit: int = -1")
      .Cpu(StringSplitV2);
}

}  // namespace headrace
