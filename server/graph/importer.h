// Turns NodeDefs into graph nodes: checks them, fills in default attrs, inlines calls, and lowers
// If, Case and While to Switch and Merge.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/graph/builder.h"
#include "server/graph/library.h"

namespace headrace {
namespace pb {
class GraphDef;
class NodeDef;
}  // namespace pb

// What a NodeDef's name stands for.
struct Symbol {
  // Throws INVALID_ARGUMENT if there is no such output.
  Endpoint Output(int64_t index) const;

  NodeInfoPtr info;                      // As the NodeDef declared it.
  const Signature* signature = nullptr;  // Null if the op is unknown.
  int node = -1;                         // What a control edge waits for.
  // If the NodeDef was expanded, output i is the Identity at position node + 1 + i.
  bool expanded = false;
};
using SymbolTable = absl::flat_hash_map<std::string, Symbol>;

// Splits "node:3" or "node".
std::pair<std::string_view, int64_t> SplitTensorName(std::string_view name);

// The inputs of one instance of a function. The instance may be in a branch or a loop, and then no
// part of it may run unless that is live: a node that no guarded value reaches waits for the pivot.
struct Arguments {
  std::vector<Endpoint> values;
  std::vector<bool> guarded;  // Whether the value is dead, or late, whenever the pivot is.
  int pivot = -1;             // -1 if the instance is a graph of its own.
};

struct Instance {
  std::vector<Endpoint> outputs;  // All guarded.
  std::vector<int> effects;       // Nodes that must run whether or not the outputs need them.
};

// Which of a function's nodes count as its effects, besides its declared control outputs.
enum class Effects { kDeclared, kAllStateful };

class Importer {
 public:
  Importer(const Library& library, GraphBuilder& builder) : library_(library), builder_(builder) {}

  // Adds a client's nodes, which may refer to those in `symbols`. On failure, the new entries and
  // nodes are left for the caller to remove.
  void Import(const pb::GraphDef& graph_def, SymbolTable& symbols);

  // Copies a function's body into the graph.
  Instance Instantiate(const Site& site, const LibraryFunction& function, Attrs attrs,
                       const Arguments& arguments, Effects effects);
  // Inlines the function if it can, and otherwise adds a node that calls it.
  Instance Invoke(const Site& site, const FuncRef& callee, const Arguments& arguments,
                  const std::vector<EdgeType>& result_types, Effects effects);

  // From now on, Invoke inlines nothing.
  void KeepCalls() { keep_calls_ = true; }
  // From now on, nodes may have the roles, which are otherwise the server's own.
  void Admit(std::vector<Role> roles) { admitted_ = std::move(roles); }

  const Library& library() const { return library_; }
  GraphBuilder& builder() { return builder_; }

 private:
  struct Scope;
  struct Inputs;

  template <typename NodeDefs>
  void AddNodes(const NodeDefs& defs, Scope& scope);
  Site SiteOf(const pb::NodeDef& def, const Scope& scope);
  Symbol Declare(const pb::NodeDef& def, const Scope& scope);
  void Connect(const pb::NodeDef& def, const Scope& scope);
  void Resolve(std::string_view name, const Scope& scope, Inputs& inputs) const;
  void CheckInputs(const NodeInfo& node, std::vector<Endpoint>& inputs, const Site& site);
  void Colocate(const Symbol& symbol, const Scope& scope);
  bool CanInline(const LibraryFunction& function, Attrs attrs, const Arguments& arguments,
                 const std::vector<EdgeType>& result_types);

  const Library& library_;
  GraphBuilder& builder_;
  std::vector<const LibraryFunction*> call_stack_;
  bool keep_calls_ = false;
  std::vector<Role> admitted_;
};

}  // namespace headrace
