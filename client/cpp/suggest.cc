#include "client/cpp/suggest.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace headrace::client {
namespace {

// Counts insertions, deletions, replacements and swaps of neighbours.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string DidYouMean(std::string_view wrong, const std::vector<std::string_view>& candidates) {
  constexpr size_t kMaxShown = 3;
  const std::string wanted = absl::AsciiStrToLower(wrong);
  const size_t limit = std::clamp<size_t>(wanted.size() / 3, 1, 4);
  std::set<std::pair<size_t, std::string_view>> near;
  for (const std::string_view candidate : candidates) {
    const std::string name = absl::AsciiStrToLower(candidate);
    // People leave out a name's scopes, or give the scope alone.
    const std::string_view last = std::string_view(name).substr(name.rfind('/') + 1);
    const auto is_near = [&](std::string_view part) {
      return part.size() <= wanted.size() + limit && wanted.size() <= part.size() + limit &&
             EditDistance(wanted, part) <= limit;
    };
    if (is_near(name)) {
      near.emplace(2 * EditDistance(wanted, name), candidate);
    } else if (is_near(last)) {
      near.emplace(2 * EditDistance(wanted, last) + 1, candidate);
    } else if (wanted.size() >= 3 && name.find(wanted) != std::string::npos) {
      near.emplace(2 * limit + name.size(), candidate);
    }
  }
  const size_t count = std::min(near.size(), kMaxShown);
  std::string text;
  auto next = near.begin();
  for (size_t i = 0; i < count; ++i, ++next) {
    const char* separator = i + 1 == count ? " or '" : ", '";
    absl::StrAppend(&text, i == 0 ? ". Did you mean '" : separator,
                    absl::Utf8SafeCEscape(next->second), "'");
  }
  return text.empty() ? text : text + "?";
}

}  // namespace headrace::client
