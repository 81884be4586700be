// The element-wise steps that a fused op takes after its product or convolution.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "kernels/core/call.h"

namespace headrace::nn {

enum class Activation : uint8_t { kNone, kRelu, kRelu6, kLeakyRelu };

// activation(result + bias + residual), done while a float result is still in the cache. NaN passes
// through every activation. The default does nothing.
struct Epilogue {
  const float* bias = nullptr;      // One value for each column, or null.
  const float* residual = nullptr;  // Laid out like the result, or null.
  Activation activation = Activation::kNone;
  float alpha = 0;  // The slope of kLeakyRelu below zero.

  bool empty() const {
    return bias == nullptr && residual == nullptr && activation == Activation::kNone;
  }
  // For the part of the result that starts `offset` elements in, at that column.
  Epilogue From(int64_t offset, int64_t column) const {
    return {bias == nullptr ? nullptr : bias + column,
            residual == nullptr ? nullptr : residual + offset, activation, alpha};
  }
  // Applies it in a pass of its own. The columns are the last dimension.
  void Apply(const Call& call, Tensor& result) const;
};

// What a node does after its main work. A fused op adds its inputs from the third on to the result,
// each as the op in the attr `additions` would, and then applies the op in the attr `activation`.
// Any other op does nothing.
class FusedSteps {
 public:
  explicit FusedSteps(const NodeInfo& node);

  // Sets output 0. `compute` fills a tensor of that shape and applies the epilogue to it. Addends
  // that fit no epilogue are broadcast afterwards.
  void Run(Call& call, Shape shape,
           absl::FunctionRef<void(Tensor& result, const Epilogue&)> compute) const;

 private:
  std::vector<bool> is_bias_add_;
  Epilogue activation_;
};

// Ends the signature of a fused op whose inputs are two operands and `addends: num_addends*T`.
inline constexpr char kFusedAttrs[] =
    "; T: {float}; num_addends: int >= 0; additions: list({'AddV2', 'BiasAdd'}) = []; "
    "activation: {'', 'Relu', 'Relu6', 'LeakyRelu'} = ''; alpha: float = 0.2";

}  // namespace headrace::nn
