// Aligned columns on stdout. Cells are escaped, since names from a graph may hold anything.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace headrace {

using Row = std::vector<std::string>;

void PrintTable(std::vector<Row> rows, std::string_view indent);
// Prints nothing if there are no rows.
void PrintSection(std::string_view title, std::vector<Row> rows);

}  // namespace headrace
