#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "kernels/core/context.h"
#include "server/graph/library.h"

namespace headrace {

struct FunctionGraph;

// The functions that one session, or one plan, has compiled for one device. Thread-safe.
class FunctionCache final : public FunctionRunner {
 public:
  FunctionCache(const OpTable& ops, Device& device, bool optimize)
      : ops_(ops), device_(device), optimize_(optimize) {}

  // Libraries only grow, so what is already compiled stays valid.
  void SetLibrary(std::shared_ptr<const Library> library);
  // Another cache like this one, for a graph that has a library of its own.
  std::shared_ptr<FunctionCache> With(std::shared_ptr<const Library> library) const;
  std::shared_ptr<Function> Instantiate(const FuncRef& function) override;
  std::shared_ptr<Function> Compile(const FuncRef& function) override;
  // Drops the compiled functions, whose kernels may hold this cache through a Context.
  void Clear();

 private:
  void Prepare(FunctionGraph& function) const;
  std::shared_ptr<Function> CompileGraphDef(const std::string& bytes) const;

  const OpTable& ops_;
  Device& device_;
  const bool optimize_;

  std::mutex mutex_;
  std::shared_ptr<const Library> library_ = std::make_shared<const Library>();
  absl::flat_hash_map<std::string, std::shared_ptr<Function>> functions_;
};

}  // namespace headrace
