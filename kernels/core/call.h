#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>

#include "kernels/core/context.h"
#include "kernels/core/node_info.h"
#include "kernels/core/tensor.h"

namespace headrace {

// One execution of one node. The inputs have the dtypes that the signature promises, but any shape.
// They belong to this call, so an exclusive() one may be overwritten. Inputs and outputs stay at
// their addresses throughout, and a kernel that succeeds has set every output.
class Call {
 public:
  Call(const NodeInfo& node, const Context& context, Tensor* inputs, Tensor* outputs)
      : node_(node), context_(context), inputs_(inputs), outputs_(outputs) {}

  const NodeInfo& node() const { return node_; }
  const Context& context() const { return context_; }
  template <typename T>
  decltype(auto) attr(std::string_view name) const {
    return node_.attrs.Get<T>(name);
  }

  int num_inputs() const { return static_cast<int>(node_.inputs.size()); }
  const Tensor& input(int i) const { return inputs_[i]; }
  template <typename T>
  std::span<const T> input(int i) const {
    return inputs_[i].flat<T>();
  }
  std::span<const Tensor> inputs() const { return {inputs_, node_.inputs.size()}; }
  // The tensors of the named argument.
  std::span<const Tensor> inputs(std::string_view arg) const;
  // Moves an input out, so that its buffer can stay unshared.
  Tensor TakeInput(int i) { return std::move(inputs_[i]); }
  // The value of an input, which must have rank 0. ScalarInt takes any integer dtype.
  template <typename T>
  const T& Scalar(int i) const {
    return RequireScalar(i).scalar<T>();
  }
  int64_t ScalarInt(int i) const { return RequireScalar(i).ToInt(); }
  // The resource that input i's handle names. Throws NOT_FOUND if it does not exist.
  template <typename T>
  std::shared_ptr<T> resource(int i) const {
    const ResourceHandle& handle = HandleOf(input(i));
    return context_.ManagerOf(handle).Get<T>(handle);
  }

  int num_outputs() const { return static_cast<int>(node_.outputs.size()); }
  DType output_type(int i) const { return node_.outputs[i].dtype; }
  // The position of the named argument's first tensor.
  int output_index(std::string_view arg) const;
  Tensor& output(int i) { return outputs_[i]; }
  template <typename T>
  std::span<T> output(int i) {
    return outputs_[i].mutable_flat<T>();
  }
  void set_output(int i, Tensor tensor) { outputs_[i] = std::move(tensor); }
  // Gives output i uninitialized elements on this device.
  Tensor& Allocate(int i, Shape shape);
  template <typename T>
  std::span<T> Allocate(int i, Shape shape) {
    return Allocate(i, std::move(shape)).mutable_flat<T>();
  }
  // The same, but shares the buffer of the first of `donors` (inputs) that is exclusive and has the
  // right dtype and size. That input stays readable, so read each element before writing it.
  Tensor& AllocateReusing(int i, Shape shape, std::initializer_list<int> donors);

  // See ThreadPool::ParallelFor.
  void ParallelFor(int64_t count, int64_t item_cost,
                   absl::FunctionRef<void(int64_t begin, int64_t end)> body) const {
    context_.device->pool().ParallelFor(count, item_cost, body);
  }

 private:
  const Tensor& RequireScalar(int i) const;

  const NodeInfo& node_;
  const Context& context_;
  Tensor* const inputs_;
  Tensor* const outputs_;
};

}  // namespace headrace
