#pragma once

#include <memory>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "kernels/core/attrs.h"
#include "kernels/core/cancellation.h"
#include "kernels/core/device.h"
#include "kernels/core/resource.h"

namespace headrace {

class FunctionRunner;

// The surroundings of one step on one device. It may be copied and kept past the step, as by a
// dataset that runs functions in the background; such a holder puts in its own token and
// step_resources.
struct Context {
  Device* device = nullptr;
  std::shared_ptr<ResourceManager> resources;       // Until Reset, or an isolated session's end.
  std::shared_ptr<ResourceManager> step_resources;  // Until the step's end.
  std::shared_ptr<CancellationToken> cancellation;
  std::shared_ptr<FunctionRunner> functions;
  int call_depth = 0;

  // The manager in which the handle's resource is to be found.
  ResourceManager& ManagerOf(const ResourceHandle& handle) const {
    return handle.in_step() ? *step_resources : *resources;
  }
};

// A function of the graph's library, compiled for one device. Thread-safe. A call that fails does
// not cancel the context's token, and the arguments' count and dtypes are checked.
class Function {
 public:
  using Callback = absl::AnyInvocable<void(absl::Status, std::vector<Tensor> results)>;

  virtual ~Function() = default;
  virtual const std::vector<DType>& arg_types() const = 0;
  virtual const std::vector<DType>& result_types() const = 0;
  virtual bool stateful() const = 0;

  // Never blocks. `done` may run before this returns.
  virtual void Start(const Context& context, std::vector<Tensor> args, Callback done) = 0;
  // Runs on this thread as far as it can, waits for the rest, and throws on failure. Only for
  // threads of the blocking pool.
  virtual std::vector<Tensor> Run(const Context& context, std::vector<Tensor> args) = 0;
};

// How kernels reach the executor. Thread-safe.
class FunctionRunner {
 public:
  virtual ~FunctionRunner() = default;
  // Compiles the function, or a primitive op of that name, on first use. The result, with the state
  // of its kernels, is shared by the session. Throws NOT_FOUND for an unknown name. Not for a
  // kernel's constructor, which would recurse forever on a recursive function.
  virtual std::shared_ptr<Function> Instantiate(const FuncRef& function) = 0;
  // The same, but compiled anew for the caller alone, so that its kernels' state starts afresh.
  virtual std::shared_ptr<Function> Compile(const FuncRef& function) = 0;
};

}  // namespace headrace
