#include "server/text/client_text.h"

#include "absl/strings/str_cat.h"
#include "utf8_validity.h"

namespace headrace {

std::string ClientText(std::string_view text, size_t limit) {
  if (text.size() > limit) {
    return absl::StrCat(ClientText(text.substr(0, limit / 2), limit), " ... ",
                        ClientText(text.substr(text.size() - limit / 2), limit));
  }
  std::string valid;
  while (!text.empty()) {
    const size_t good = utf8_range::SpanStructurallyValid(text);
    absl::StrAppend(&valid, text.substr(0, good), good < text.size() ? "?" : "");
    text.remove_prefix(std::min(good + 1, text.size()));
  }
  return valid;
}

}  // namespace headrace
