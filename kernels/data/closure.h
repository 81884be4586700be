#pragma once

#include <memory>
#include <string_view>

#include "kernels/core/call.h"
#include "kernels/data/archive.h"

namespace headrace {

// A user's function with the tensors that it captured, as a dataset holds it. Cheap to copy.
class Closure {
 public:
  // Takes the names of the op's function attr and of its argument with the captures.
  Closure(const Call& c, std::string_view attr, std::string_view captures = "other_arguments");

 private:
  friend class BoundClosure;
  struct Parts {
    FuncRef function;
    Element captures;
    std::shared_ptr<FunctionRunner> home;  // That of the graph which named the function.
  };
  std::shared_ptr<const Parts> parts_;
};

// The same, compiled, as an iterator holds it. Thread-safe, and cheap to copy.
class BoundClosure {
 public:
  BoundClosure(const Closure& closure, const Context& context);

  bool stateful() const { return stateful_; }

  // Passes the arguments, then the captures. Only for threads of the blocking pool.
  Element Run(const Context& context, std::span<const Tensor> arguments) const;
  // The same, but the function may reuse the arguments' memory.
  Element Consume(const Context& context, Element arguments) const;
  // For a function that must return one scalar of the given dtype.
  Tensor RunForScalar(const Context& context, std::span<const Tensor> arguments, DType dtype) const;

  // Saves nothing, but throws FAILED_PRECONDITION if the archive refuses a stateful function.
  void Transfer(const Archive& archive) const;

 private:
  std::shared_ptr<const Closure::Parts> parts_;
  std::shared_ptr<FunctionRunner> runner_;
  std::shared_ptr<Function> function_;
  bool stateful_;
};

}  // namespace headrace
