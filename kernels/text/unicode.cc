// Ops that know about characters: case mapping, and strings to and from code points.
#include <algorithm>
#include <clocale>
#include <cwctype>

#include "absl/strings/ascii.h"
#include "kernels/array/int_inputs.h"
#include "kernels/core/op_table.h"
#include "kernels/text/map_strings.h"
#include "kernels/text/text.h"
#include "kernels/text/utf8.h"

namespace headrace {
namespace {

constexpr int64_t kAsciiCost = 50;
constexpr int64_t kUnicodeCost = 500;

// The C library's tables, which map one character to one.
locale_t UnicodeLocale() {
  static const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (locale == nullptr) Fail(Code::kUnimplemented, "This system lacks the locale C.UTF-8");
  return locale;
}

// The capitals of the Latin letters that have more than one, or nothing.
std::string_view LongUpperCase(int32_t letter) {
  static constexpr std::string_view kLigatures[] = {"FF", "FI", "FL", "FFI", "FFL", "ST", "ST"};
  if (letter >= 0xFB00 && letter <= 0xFB06) return kLigatures[letter - 0xFB00];
  if (letter == U'\u00DF') return "SS";
  if (letter == U'\u0149') return "\u02BCN";
  return letter == U'\u01F0' ? "J\u030C" : "";
}

int32_t TakeOrReplace(std::string_view& text) {
  const int32_t character = TakeUtf8(text);
  return character == kMalformed ? kReplacementCharacter : character;
}

std::string UnicodeUpper(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const int32_t character = TakeOrReplace(text);
    const std::string_view capitals = LongUpperCase(character);
    result += capitals;
    if (capitals.empty()) AppendUtf8(towupper_l(character, UnicodeLocale()), result);
  }
  return result;
}

bool HasCase(int32_t character) {
  return iswlower_l(character, UnicodeLocale()) != 0 || iswupper_l(character, UnicodeLocale()) != 0;
}

std::string UnicodeLower(std::string_view text) {
  std::string result;
  for (int32_t previous = 0; !text.empty();) {
    const int32_t character = TakeOrReplace(text);
    std::string_view rest = text;
    if (character == U'\u0130') {
      result += "i\u0307";
    } else if (character == U'\u03A3' && HasCase(previous) &&
               (rest.empty() || !HasCase(TakeOrReplace(rest)))) {
      result += "\u03C2";  // Sigma has another form at the end of a word.
    } else {
      AppendUtf8(towlower_l(character, UnicodeLocale()), result);
    }
    previous = character;
  }
  return result;
}

template <bool kUpper>
void ChangeCase(Call& c) {
  const auto& encoding = c.attr<std::string>("encoding");
  Require(encoding.empty() || encoding == "utf-8", "The encoding must be '' or 'utf-8', not '",
          encoding, "'");
  if (!encoding.empty()) return MapStrings(c, kUnicodeCost, kUpper ? UnicodeUpper : UnicodeLower);
  MapStrings(c, kAsciiCost, [](std::string_view text) {
    return kUpper ? absl::AsciiStrToUpper(text) : absl::AsciiStrToLower(text);
  });
}

// What the attrs say to do about something that is not a character.
class ErrorPolicy {
 public:
  explicit ErrorPolicy(const Call& c)
      : errors_(c.attr<std::string>("errors")), replacement_(c.attr<int64_t>("replacement_char")) {
    Require(IsCodePoint(replacement_), "replacement_char ", replacement_, " is not a character");
  }

  // The character that stands in, or kMalformed to leave it out. May throw instead.
  int32_t Substitute() const {
    Require(errors_ != "strict", "The input is not valid Unicode");
    return errors_ == "ignore" ? kMalformed : static_cast<int32_t>(replacement_);
  }

 private:
  const std::string_view errors_;
  const int64_t replacement_;
};

void UnicodeDecode(Call& c) {
  const std::string encoding = absl::AsciiStrToLower(c.attr<std::string>("input_encoding"));
  if (encoding != "utf-8" && encoding != "utf8") {
    Fail(Code::kUnimplemented, "Only UTF-8 can be decoded, not '", encoding, "'");
  }
  const ErrorPolicy policy(c);
  const int32_t lowest = c.attr<bool>("replace_control_characters") ? 0x20 : 0;
  std::vector<int64_t> splits = {0};
  std::vector<int32_t> characters;
  std::vector<int64_t> offsets;
  for (const std::string& text : c.input<std::string>(0)) {
    for (std::string_view rest = text; !rest.empty();) {
      const int64_t offset = rest.data() - text.data();
      int32_t character = TakeUtf8(rest);
      if (character < lowest) character = policy.Substitute();
      if (character == kMalformed) continue;
      characters.push_back(character);
      if (c.num_outputs() == 3) offsets.push_back(offset);
    }
    splits.push_back(std::ssize(characters));
  }
  c.set_output(0, MakeIntVector(c.output_type(0), splits));
  c.set_output(1, Tensor::Vector(characters));
  if (c.num_outputs() == 3) c.set_output(2, Tensor::Vector(offsets));
}

void AppendBigEndian(int32_t unit, int bytes, std::string& text) {
  while (bytes-- > 0) text.push_back(static_cast<char>(unit >> (8 * bytes)));
}

void AppendUtf16(int32_t character, std::string& text) {
  if (character < 0x10000) return AppendBigEndian(character, 2, text);
  AppendBigEndian(0xD800 + ((character - 0x10000) >> 10), 2, text);
  AppendBigEndian(0xDC00 + (character & 0x3FF), 2, text);
}

void AppendUtf32(int32_t character, std::string& text) { AppendBigEndian(character, 4, text); }

void UnicodeEncode(Call& c) {
  const auto& encoding = c.attr<std::string>("output_encoding");
  const auto append = encoding == "UTF-8"       ? AppendUtf8
                      : encoding == "UTF-16-BE" ? AppendUtf16
                                                : AppendUtf32;
  const ErrorPolicy policy(c);
  const std::span<const int32_t> characters = c.input<int32_t>(0);
  c.input(0).RequireRank(1, "input_values");
  c.input(1).RequireRank(1, "input_splits");
  const std::vector<int64_t> splits = c.input(1).ToInts();
  Require(!splits.empty() && splits.front() == 0 && splits.back() == std::ssize(characters) &&
              std::ranges::is_sorted(splits),
          "input_splits must rise from 0 to the number of values, ", characters.size());
  const std::span<std::string> out = c.Allocate<std::string>(0, {std::ssize(splits) - 1});
  for (size_t row = 0; row < out.size(); ++row) {
    for (int64_t i = splits[row]; i < splits[row + 1]; ++i) {
      const int32_t character = IsCodePoint(characters[i]) ? characters[i] : policy.Substitute();
      if (character != kMalformed) append(character, out[row]);
    }
  }
}

}  // namespace

void DefineUnicodeOps(OpTable& ops) {
  ops.Define("StringLower(input: string) -> (output: string); encoding: string = ''")
      .Shape(kLikeInput)
      .Cpu(ChangeCase<false>);
  ops.Define("StringUpper(input: string) -> (output: string); encoding: string = ''")
      .Shape(kLikeInput)
      .Cpu(ChangeCase<true>);
  const std::string_view decoding =
      "); input_encoding: string; errors: {'strict', 'replace', 'ignore'} = 'replace'; "
      "replacement_char: int = 65533; replace_control_characters: bool = false; "
      "Tsplits: {index} = int64";
  const std::string_view decoded = "(input: string) -> (row_splits: Tsplits, char_values: int32";
  ops.Define(absl::StrCat("UnicodeDecode", decoded, decoding)).Cpu(UnicodeDecode);
  ops.Define(absl::StrCat("UnicodeDecodeWithOffsets", decoded, ", char_to_byte_starts: int64",
                          decoding))
      .Cpu(UnicodeDecode);
  ops.Define(
         "UnicodeEncode(input_values: int32, input_splits: Tsplits) -> (output: string); "
         "errors: {'ignore', 'replace', 'strict'} = 'replace'; "
         "output_encoding: {'UTF-8', 'UTF-16-BE', 'UTF-32-BE'}; replacement_char: int = 65533; "
         "Tsplits: {index} = int64")
      .Cpu(UnicodeEncode);
}

}  // namespace headrace
