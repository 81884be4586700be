#pragma once

#include <string>

#include "kernels/core/attrs.h"
#include "kernels/core/cancellation.h"
#include "kernels/lookup/table.h"

namespace headrace {

// Gives `table` one entry for each line of a text file, unless it is initialized already. `attrs`
// are those of InitializeTableFromTextFile.
void LoadVocabulary(const std::string& path, const Attrs& attrs, const CancellationToken& token,
                    LookupTable& table);

}  // namespace headrace
