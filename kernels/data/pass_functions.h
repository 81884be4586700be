#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "kernels/core/context.h"

namespace headrace {

// The functions of one pass over a dataset. A stateful one is compiled anew, so that its seeded
// random ops start over with each pass.
class PassFunctions final : public FunctionRunner {
 public:
  using Runner = std::shared_ptr<FunctionRunner>;

  explicit PassFunctions(const Runner& home) : home_(HomeOf(home)) {}

  // The runner that knows the functions themselves, whether or not `runner` is of a pass.
  static Runner HomeOf(const Runner& runner);
  // How to run a function of `home` where `current` is in use. An eager client builds each stage of
  // a pipeline with a plan of its own, and each plan has its own functions.
  static Runner For(const Runner& current, const Runner& home);

  std::shared_ptr<Function> Instantiate(const FuncRef& function) override;
  std::shared_ptr<Function> Compile(const FuncRef& function) override {
    return home_->Compile(function);
  }

 private:
  const Runner home_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Function>> own_;
  std::map<Runner, Runner> others_;  // The same pass, by other homes.
};

}  // namespace headrace
