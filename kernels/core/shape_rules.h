#pragma once

#include <string_view>

namespace headrace {

class Call;
using KernelFunction = void (*)(Call&);

// How an op's output shapes follow from its inputs. `apply` runs before the synchronous kernel of
// any device: it validates the inputs and allocates the outputs. The name lets a client derive
// static shapes.
struct ShapeRule {
  std::string_view name;
  KernelFunction apply = nullptr;  // Null if the kernel sizes its outputs.
};

// The default: the shapes depend on data or state, or come with work that only the kernel does.
inline constexpr ShapeRule kByKernel = {"unknown"};
// Output 0 has the shape of input 0, and the kernel sets it (often to the input itself).
inline constexpr ShapeRule kForwarded = {"same"};

// Output 0 has the shape of input 0, in fresh memory.
extern const ShapeRule kLikeInput;
// The same, but it may share input 0's buffer: read each element before writing it.
extern const ShapeRule kElementwise;
// Every output is a scalar.
extern const ShapeRule kScalars;

}  // namespace headrace
