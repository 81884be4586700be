#include "kernels/text/utf8.h"

namespace headrace {

int32_t TakeUtf8(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kMalformed;
  const int trails = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  // The second byte's range rules out overlong forms, surrogates and numbers past the last plane.
  int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  int32_t code_point = lead & (0x3F >> trails);
  for (int i = 0; i < trails; ++i, low = 0x80, high = 0xBF) {
    const int byte = text.empty() ? 0 : static_cast<unsigned char>(text[0]);
    if (byte < low || byte > high) return kMalformed;
    code_point = code_point << 6 | (byte & 0x3F);
    text.remove_prefix(1);
  }
  return code_point;
}

void AppendUtf8(int32_t code_point, std::string& text) {
  if (code_point < 0x80) return text.push_back(static_cast<char>(code_point));
  int trails = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xFF80 >> trails | code_point >> (6 * trails)));
  while (trails-- > 0)
    text.push_back(static_cast<char>(0x80 | (code_point >> (6 * trails) & 0x3F)));
}

}  // namespace headrace
