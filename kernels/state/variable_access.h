// How kernels reach the variable behind an input, which may be a ref or a resource handle.
//
// Every access holds the variable's mutex, whatever `use_locking` says. So no update is ever lost,
// and copy-on-write is enough for sparse updates too: a table is copied only if a snapshot of it is
// alive at that moment, which is never more often than if each reader made a copy.
#pragma once

#include <memory>
#include <mutex>

#include "kernels/core/call.h"
#include "kernels/core/variable.h"

namespace headrace {

// A handle that owns a new variable. A copy that has lost that ownership by crossing to another
// task and back finds the variable for as long as an owner exists.
ResourceHandle MakeAnonymousVariable(const Context& context, DType dtype, std::string_view hint);

// Null if the handle's variable does not exist.
std::shared_ptr<Variable> FindVariable(const Context& context, const ResourceHandle& handle);

// The variable behind input i. Throws `if_absent` if there is none.
std::shared_ptr<Variable> VariableOfInput(const Call& call, int i,
                                          Code if_absent = Code::kNotFound);

// These need the variable's mutex. They throw FAILED_PRECONDITION if it has no value, and
// INVALID_ARGUMENT if it is not of `dtype`.
const Tensor& ValueOf(const Variable& variable, DType dtype);
// The value of input i's variable, first copied if writing would be seen where it must not.
Tensor& WritableValueOf(const Call& call, int i, Variable& variable, DType dtype);

// Holds the mutex of input 0's variable while it lives.
class LockedVariable {
 public:
  explicit LockedVariable(const Call& call, Code if_absent = Code::kNotFound)
      : call_(call), variable_(VariableOfInput(call, 0, if_absent)), lock_(variable_->mutex) {}

  DType dtype() const { return variable_->dtype; }
  const Tensor& Read(DType dtype) const { return ValueOf(*variable_, dtype); }
  Tensor& Write(DType dtype) { return WritableValueOf(call_, 0, *variable_, dtype); }

 private:
  const Call& call_;
  const std::shared_ptr<Variable> variable_;
  const std::scoped_lock<std::mutex> lock_;
};

// Makes input 0 the output of an op that updates a ref. Does nothing for a resource.
inline void ForwardRef(Call& call) {
  if (call.node().inputs[0].is_ref) call.set_output(0, call.TakeInput(0));
}

// Copies all elements between tensors of one dtype and size, on several threads if that pays.
void CopyInParallel(const Call& call, const Tensor& from, Tensor& to);
// A copy in a buffer of its own, however small it is.
Tensor CopyToNewBuffer(const Call& call, const Tensor& from);

}  // namespace headrace
