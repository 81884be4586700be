// All that a GPU is ever asked to compute, as plain data. The op kernels have checked every size,
// and no command is empty.
//
// Commands are compared as bytes, to find stretches that repeat, so they must have no padding.
#pragma once

#include <cstdint>
#include <variant>

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

namespace headrace::gpu {

// A place in a GPU's memory. 0 is none.
using Address = uint64_t;

enum class Type : int64_t {
  kFloat,
  kHalf,
  kBFloat16,
  kInt32,
  kInt64,
  kUInt8,
  kBool,
  kPosition,  // Takes no memory: each element is its own position.
};

struct Array {
  Address address = 0;
  Type type = Type::kFloat;
};

inline constexpr int kMaxRank = 5;

// Nested loops, the innermost first. There is at least one.
struct Grid {
  int64_t rank = 0;
  int64_t sizes[kMaxRank] = {};
};

// An array, and how many elements each loop of a grid moves in it.
struct Operand {
  Array array;
  int64_t strides[kMaxRank] = {};
};

// Writes a few bytes that travel with the command.
struct Store {
  static constexpr int kMaxSize = 64;

  Address to = 0;
  int64_t size = 0;
  uint8_t bytes[kMaxSize] = {};
};

// Moves cells of 1, 2, 4, 8 or 16 bytes, which are aligned. Strides count bytes.
struct Copy {
  Grid grid;
  int64_t cell_size = 0;
  Address from = 0;  // If 0, every cell becomes the first bytes of `filler`.
  Address to = 0;
  int64_t from_strides[kMaxRank] = {};
  int64_t to_strides[kMaxRank] = {};
  uint64_t filler = 0;
};

// clang-format off
enum class Operation : uint8_t {
  kLoad, kStore, kConstant,
  // For integers and floats. Comparisons give 0 or 1, and the extremes pass NaN on.
  kAdd, kSubtract, kMultiply, kMaximum, kMinimum, kLess, kLessOrEqual, kEqual, kSelect,
  // For floats alone.
  kDivide, kPower, kNegate, kAbsolute, kFloor, kCeiling, kRound, kSqrt, kRsqrt, kExp, kExpm1,
  kLog, kLog1p, kSin, kCos, kTanh, kSigmoid, kErf, kErfc,
};
// clang-format on

// Runs a short program at each point of a grid. An operand may be both loaded and stored.
struct Map {
  static constexpr int kMaxOperands = 16;
  static constexpr int kMaxSteps = 64;
  static constexpr int kMaxRegisters = 24;

  // result = operation(x, y, z), all of them registers. But a load or store takes z as an operand's
  // number, a store writes x, and a constant takes z as the bits of a float.
  struct Step {
    Operation operation = Operation::kLoad;
    uint8_t result = 0, x = 0, y = 0;
    uint32_t z = 0;
  };

  Grid grid;
  int32_t in_integers = 0;  // Whether registers hold int64_t rather than float.
  int32_t num_steps = 0;
  Step steps[kMaxSteps];
  Operand operands[kMaxOperands];
};

// Folds the middle dimension of [outer, length, inner] in stretches of `stretch` elements, in
// float, and multiplies by `scale`. That leaves [outer, ceil(length / stretch), inner].
struct Fold {
  Array input, output;
  int64_t outer = 0, length = 0, inner = 0, stretch = 0;
  Operation combine = Operation::kAdd;  // Or kMultiply, kMaximum or kMinimum.
  uint8_t unused[3] = {};
  float scale = 1;
};
// The same where `inner` is 1.
struct FoldRows : Fold {};

// The position of the first extreme along the middle dimension of [outer, length, inner].
struct FindExtremes {
  Array input, output;
  int64_t outer = 0, length = 0, inner = 0;
  int64_t largest = 0;
};

struct Softmax {
  Array input, output;  // They may be the same.
  int64_t rows = 0, length = 0;
  int64_t logarithm = 0;
};

// Tuples of `depth` coordinates, each of which names one row among `sizes`.
struct Indices {
  static constexpr int kMaxDepth = 8;

  Array array;
  int64_t depth = 0;
  int64_t sizes[kMaxDepth] = {};
};

// From [batches, outer, rows, width] by [batches, count] tuples to [batches, outer, count, width],
// in cells as for Copy. A tuple that is out of range gives zeros.
struct Gather {
  Address from = 0, to = 0;
  Indices indices;
  int64_t batches = 0, outer = 0, rows = 0, count = 0, width = 0;
  int64_t cell_size = 0;
};

// Combines each of `count` rows of floats with the target's row that its tuple names, in any order.
// A tuple that is out of range is skipped.
struct Scatter {
  Array updates, target;
  Indices indices;
  int64_t count = 0, width = 0;
  Operation combine = Operation::kStore;  // Or arithmetic, or an extreme.
  uint8_t has_one_update = 0;             // It stands for all elements.
  uint8_t unused[6] = {};
};

// Floats from a Philox stream, as kernels/random/fill.h makes them.
struct Random {
  enum class Distribution : int64_t { kUniform, kNormal, kTruncatedNormal };

  Array output;
  int64_t count = 0;
  Distribution distribution = Distribution::kUniform;
  uint64_t key = 0, counter_low = 0, counter_high = 0;
};

// The commands from here on are meant for libraries. Their addresses are multiples of this, and
// they accumulate in float.
inline constexpr int kLibraryAlignment = 16;

// What follows a product or convolution: relu(result + bias + residual), each part optional.
struct Epilogue {
  Address bias = 0;
  Address residual = 0;
  int64_t relu = 0;
};

// c = a * b for `batch` pairs, where c is a dense [batch, rows, columns].
struct Gemm {
  struct Factor {
    Address address = 0;
    int64_t transposed = 0;
    int64_t pitch = 0;  // Between rows as they are stored.
    int64_t batch_stride = 0;
  };

  Type type = Type::kFloat;
  int64_t batch = 0, rows = 0, columns = 0, depth = 0;
  Factor a, b;
  Address c = 0;
  Epilogue epilogue;  // Without a residual.
};

// A window on channels-last images. A planar one has a trivial first axis.
struct Window {
  struct Axis {
    int64_t input = 1, output = 1, size = 1, stride = 1, dilation = 1, before = 0;

    // Whether padding both ends by `before` gives that output, which is all that cuDNN can do.
    constexpr bool symmetric() const {
      const int64_t slack = input + 2 * before - (size - 1) * dilation - 1;
      return slack >= 0 && slack / stride + 1 == output;
    }
  };

  constexpr bool symmetric() const {
    return axes[0].symmetric() && axes[1].symmetric() && axes[2].symmetric();
  }

  int64_t batch = 0, channels = 0;
  Axis axes[3];
};

// Computes one of its three tensors from the others. The filter is laid out as
// [output_channels, taps, channels / groups].
struct Convolve {
  enum class Pass : int64_t { kOutput, kInputGradient, kFilterGradient };

  // Each thread then has so little to add up that it needs no library.
  constexpr bool is_light() const {
    return pass != Pass::kFilterGradient && groups > 1 && groups == window.channels;
  }

  Type type = Type::kFloat;
  Pass pass = Pass::kOutput;
  Window window;
  int64_t groups = 0, output_channels = 0;
  Address input = 0, filter = 0, output = 0;
  Epilogue epilogue;  // For kOutput: nothing, or at least a bias and a relu.
};

// Padding is never part of a window. With an `input_gradient`, it computes that instead of
// `output`.
struct Pool {
  Type type = Type::kFloat;
  Window window;
  int64_t averages = 0;  // Or takes maxima.
  Address input = 0, output = 0;
  Address input_gradient = 0, output_gradient = 0;
};

// Batch normalization in training, of [batch, pixels, channels]. What is per channel is float. It
// computes `output`, `mean` and `inverse_deviation`, or with an `input_gradient` takes the last two
// and computes the gradients of the input, the scale and the offset.
struct Normalize {
  Type type = Type::kFloat;
  int64_t batch = 0, pixels = 0, channels = 0;
  double epsilon = 0;
  Address input = 0, scale = 0, offset = 0, output = 0, mean = 0, inverse_deviation = 0;
  Address output_gradient = 0, input_gradient = 0, scale_gradient = 0, offset_gradient = 0;
};

#pragma GCC diagnostic pop

using Command = std::variant<Store, Copy, Map, Fold, FoldRows, FindExtremes, Softmax, Gather,
                             Scatter, Random, Gemm, Convolve, Pool, Normalize>;

}  // namespace headrace::gpu
