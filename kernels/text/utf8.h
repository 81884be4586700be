#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace headrace {

inline constexpr int32_t kMalformed = -1;
inline constexpr int32_t kReplacementCharacter = 0xFFFD;

// Whether the byte continues a character rather than starting one.
inline bool IsUtf8Trail(char byte) { return (byte & 0xC0) == 0x80; }

// Whether UTF-8 can express the number: surrogates are not characters.
inline bool IsCodePoint(int64_t x) { return 0 <= x && x <= 0x10FFFF && (x < 0xD800 || x > 0xDFFF); }

// Removes one character from `text`, which is not empty. If none starts there, this gives
// kMalformed and removes as many bytes as could have begun one, but at least one.
int32_t TakeUtf8(std::string_view& text);

// `code_point` satisfies IsCodePoint.
void AppendUtf8(int32_t code_point, std::string& text);

}  // namespace headrace
