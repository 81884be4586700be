#include "kernels/data/pass_functions.h"

namespace headrace {

PassFunctions::Runner PassFunctions::HomeOf(const Runner& runner) {
  const auto* pass = dynamic_cast<const PassFunctions*>(runner.get());
  return pass != nullptr ? pass->home_ : runner;
}

PassFunctions::Runner PassFunctions::For(const Runner& current, const Runner& home) {
  auto* pass = dynamic_cast<PassFunctions*>(current.get());
  if (pass == nullptr) return home;
  if (pass->home_ == home) return current;
  const std::scoped_lock lock(pass->mutex_);
  Runner& other = pass->others_[home];
  if (other == nullptr) other = std::make_shared<PassFunctions>(home);
  return other;
}

std::shared_ptr<Function> PassFunctions::Instantiate(const FuncRef& function) {
  std::shared_ptr<Function> shared = home_->Instantiate(function);
  if (!shared->stateful()) return shared;
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Function>& own = own_[function.name + function.attrs.ToString()];
  if (own == nullptr) own = Compile(function);
  return own;
}

}  // namespace headrace
