#pragma once

#include <optional>

#include "kernels/testing/op_tester.h"

namespace headrace {

// A tester keeps all of its calls, and takes long to make, so this one is renewed now and then.
template <auto... kFamilies>
OpTester& ReusedTester() {
  static std::optional<OpTester> tester;
  static int uses = 0;
  if (uses++ % 1000 == 0) tester.emplace(std::initializer_list<void (*)(OpTable&)>{kFamilies...});
  return *tester;
}

}  // namespace headrace
