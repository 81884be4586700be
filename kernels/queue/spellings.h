#pragma once

#include <string_view>

#include "kernels/core/op_table.h"

namespace headrace {

// Defines an op whose first input is `handle` twice: with a ref to strings, and as a stateful op
// with a resource. `rest` is the signature after that input, and `finish` adds the kernels.
inline void DefineBothSpellings(OpTable& ops, std::string_view ref_name,
                                std::string_view resource_name, std::string_view rest,
                                absl::FunctionRef<void(OpBuilder)> finish) {
  finish(ops.Define(absl::StrCat(ref_name, "(handle: ref string", rest)));
  finish(ops.Define(absl::StrCat(resource_name, "(handle: resource", rest)).Stateful());
}

}  // namespace headrace
