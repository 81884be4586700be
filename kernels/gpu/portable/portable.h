// Every command, carried out as elements.h describes.
#pragma once

#include <type_traits>

#include "kernels/gpu/portable/folds.h"
#include "kernels/gpu/portable/layers.h"
#include "kernels/gpu/portable/map.h"
#include "kernels/gpu/portable/moves.h"
#include "kernels/gpu/portable/random.h"

namespace headrace::gpu {

// Whether it has RunTogether rather than Run.
template <typename C>
inline constexpr bool kTakesTeams =
    std::is_same_v<C, FoldRows> || std::is_same_v<C, Softmax> || std::is_same_v<C, Normalize>;

}  // namespace headrace::gpu
