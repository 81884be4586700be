#include "server/cli/table.h"

#include <algorithm>
#include <iostream>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"

namespace headrace {

void PrintTable(std::vector<Row> rows, std::string_view indent) {
  std::vector<size_t> widths;
  for (Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      // Quotes are harmless, and common in messages.
      row[i] = absl::StrReplaceAll(absl::Utf8SafeCEscape(row[i]), {{"\\'", "'"}});
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  for (const Row& row : rows) {
    std::cout << indent;
    for (size_t i = 0; i < row.size(); ++i) {
      std::cout << row[i]
                << std::string(i + 1 < row.size() ? widths[i] - row[i].size() + 2 : 0, ' ');
    }
    std::cout << "\n";
  }
}

void PrintSection(std::string_view title, std::vector<Row> rows) {
  if (rows.empty()) return;
  std::cout << "\n" << absl::Utf8SafeCEscape(title) << ":\n";
  PrintTable(std::move(rows), "  ");
}

}  // namespace headrace
