#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "kernels/core/call.h"

namespace headrace {

// Sets each element of output 0, which is already allocated, to `function` of the string at the
// same place in input 0. `cost` is a rough count of cycles for one string.
template <typename Function>
void MapStrings(Call& call, int64_t cost, Function function) {
  const std::span<const std::string> in = call.input<std::string>(0);
  const auto out = call.output<decltype(function(in[0]))>(0);
  call.ParallelFor(std::ssize(in), cost, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) out[i] = function(in[i]);
  });
}

}  // namespace headrace
