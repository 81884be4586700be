#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "kernels/core/signature.h"
#include "server/graph/graph.h"

namespace headrace {
namespace pb {
class FunctionDef;
class FunctionDefLibrary;
}  // namespace pb

struct LibraryFunction {
  std::shared_ptr<const pb::FunctionDef> def;
  Signature signature;
  bool stateful = false;
  // False if it is marked `_noinline`, or has dataflow control flow of its own: its side effects
  // may then be dead or inside a loop, so that nothing outside can wait for them.
  bool inlinable = true;
};

// A graph's functions by name. A copy shares them with the original.
class Library {
 public:
  // Throws INVALID_ARGUMENT if a function is malformed, or differs from one of the same name.
  void Add(const pb::FunctionDefLibrary& library);
  // Adds those of the other's functions whose names are new.
  void Merge(const Library& other);
  void Remove(const std::string& name) { functions_.erase(name); }
  const LibraryFunction* Find(std::string_view name) const;
  // The name of the function that was registered as this one's gradient, or "".
  std::string_view GradientOf(std::string_view name) const;

  // The functions that the graphs' nodes can reach, directly or not.
  Library Reachable(const std::vector<const Graph*>& graphs) const;
  void Export(pb::FunctionDefLibrary& out) const;

 private:
  std::map<std::string, std::shared_ptr<const LibraryFunction>, std::less<>> functions_;
  std::map<std::string, std::string, std::less<>> gradients_;
};

// A new library, as after base.Merge(more).
inline std::shared_ptr<const Library> Merged(Library base, const Library& more) {
  base.Merge(more);
  return std::make_shared<const Library>(std::move(base));
}

}  // namespace headrace
