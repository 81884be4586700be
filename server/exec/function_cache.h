#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "kernels/core/context.h"
#include "server/graph/library.h"

namespace headrace {

struct FunctionGraph;

// The functions that one session has compiled for one device. Thread-safe.
class FunctionCache final : public FunctionRunner {
 public:
  FunctionCache(const OpTable& ops, Device& device, bool optimize)
      : ops_(ops), device_(device), optimize_(optimize) {}

  // Libraries only grow, so what is already compiled stays valid.
  void SetLibrary(std::shared_ptr<const Library> library);
  std::shared_ptr<Function> Instantiate(const FuncRef& function) override;
  // Drops the compiled functions, whose kernels may hold this cache through a Context.
  void Clear();

 private:
  std::shared_ptr<Function> Compile(const std::string& name, FunctionGraph function) const;
  std::shared_ptr<Function> CompileGraphDef(const std::string& bytes);

  const OpTable& ops_;
  Device& device_;
  const bool optimize_;

  std::mutex mutex_;
  std::shared_ptr<const Library> library_ = std::make_shared<const Library>();
  std::optional<Library> brought_;  // By graphs that kernels were given. library_ includes them.
  absl::flat_hash_map<std::string, std::shared_ptr<Function>> functions_;
};

}  // namespace headrace
