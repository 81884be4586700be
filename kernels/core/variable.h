#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "kernels/core/resource.h"
#include "kernels/core/tensor.h"

namespace headrace {

// The storage of both kinds of variable. They differ in what a reader sees:
//
// - A ref variable's reader gets an alias, so later updates show through. Updates are always in
//   place, and `value` must have a buffer (see the Tensor constructor that takes an allocator).
// - A resource variable's reader gets a snapshot. An update copies first unless `value` is
//   exclusive(). A gather reads under the lock and takes no snapshot, so sparse updates stay in
//   place.
struct Variable final : Resource {
  static constexpr std::string_view kTypeName = "variable";

  Variable(std::string name, DType dtype) : name(std::move(name)), dtype(dtype) {}

  const std::string name;
  const DType dtype;

  std::mutex mutex;  // Guards the value. Lock several variables in address order.
  Tensor value;      // Not valid() until the variable is initialized.
};

// What a ref edge carries: a resource tensor whose handle owns the variable. A kernel sees one only
// on an input that its signature marks `ref`; elsewhere the executor reads it first.
Tensor MakeRef(std::shared_ptr<Variable> variable);
Variable& RefTarget(const Tensor& ref);
// An alias of the current value. Throws FAILED_PRECONDITION if there is none.
Tensor ReadRef(const Tensor& ref);

}  // namespace headrace
