#include "kernels/math/accumulate.h"

#include "kernels/math/elementwise.h"

namespace headrace {
namespace {

void Accumulate(const Call* call, Loop loop, Tensor& total, const Tensor& term) {
  Require(total.dtype() == term.dtype() && total.num_elements() == term.num_elements(),
          "Cannot accumulate ", term.dtype(), term.shape(), " into ", total.dtype(), total.shape());
  if (call != nullptr) return RunLoop(*call, loop, {&total, &term}, total);
  loop.run(total.data(), term.data(), nullptr, total.mutable_data(), total.num_elements(), 0);
}

}  // namespace

void AddInto(Tensor& total, const Tensor& addend) {
  Accumulate(nullptr, AddLoop(total.dtype()), total, addend);
}

void AddInto(const Call& call, Tensor& total, const Tensor& addend) {
  Accumulate(&call, AddLoop(total.dtype()), total, addend);
}

void SubtractFrom(Tensor& total, const Tensor& subtrahend) {
  Accumulate(nullptr, SubtractLoop(total.dtype()), total, subtrahend);
}

void SubtractFrom(const Call& call, Tensor& total, const Tensor& subtrahend) {
  Accumulate(&call, SubtractLoop(total.dtype()), total, subtrahend);
}

}  // namespace headrace
