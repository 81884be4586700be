// Runs single ops, without a graph, for the tests of the op families.
#pragma once

#include <future>
#include <memory>
#include <string_view>
#include <vector>

#include "kernels/core/op_table.h"

namespace headrace {

template <typename T>
Tensor MakeTensor(const Shape& shape, const std::vector<T>& values) {
  return Tensor::Vector(values).Reshaped(shape);
}

template <typename T>
std::vector<T> Values(const Tensor& tensor) {
  return {tensor.flat<T>().begin(), tensor.flat<T>().end()};
}

// One device with its resources. Kernels stay alive for as long as the tester does.
class OpTester {
 public:
  explicit OpTester(std::initializer_list<void (*)(OpTable&)> families);
  ~OpTester();

  // Type and count attrs follow from the inputs unless given. Throws what the kernel throws.
  std::vector<Tensor> Run(std::string_view op, std::vector<Tensor> inputs, Attrs attrs = {});
  // The same for a kernel that may park: the future is ready once it has finished.
  std::future<std::vector<Tensor>> Start(std::string_view op, std::vector<Tensor> inputs,
                                         Attrs attrs = {});
  // The status that Run would throw.
  absl::Status Try(std::string_view op, std::vector<Tensor> inputs, Attrs attrs = {});

  Context& context() { return context_; }

 private:
  struct Execution;

  OpTable ops_;
  ThreadPool pool_{2};
  BlockingPool blocking_pool_;
  CpuDevice device_{pool_, blocking_pool_};
  Context context_;
  std::vector<std::unique_ptr<Execution>> executions_;
};

}  // namespace headrace
