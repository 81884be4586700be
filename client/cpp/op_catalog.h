// The server's op table, as exported by `headrace ops --proto` and compiled into the library.
#pragma once

#include <map>
#include <string>

#include "kernels/core/signature.h"

namespace headrace::client {

struct OpEntry {
  Signature signature;
  std::string shape_rule;  // Empty if there is none.
};

using OpCatalog = std::map<std::string, OpEntry, std::less<>>;

// Decoded on the first call.
const OpCatalog& ExportedOps();

}  // namespace headrace::client
