// One call of an op or a function by an eager client, and the graph that carries it out.
#pragma once

#include <string>
#include <vector>

#include "kernels/eager/kept_values.h"
#include "protos/eager.pb.h"
#include "server/hosting/cluster_view.h"

namespace headrace {

// Its plan takes a feed for each argument, and then the op id. It has a fetch for each result. An
// argument that another task keeps is fed as its id, and such a result is fetched as its shape.
struct EagerCall {
  // Finds the arguments. Throws if one is missing or malformed.
  EagerCall(const pb::Operation& operation, const ClusterView& view, KeptValues& values);

  // Equal for calls that can share a plan. It begins with KeyPrefix.
  std::string Key() const;
  static std::string KeyPrefix(const std::string& name);

  // May block and throw.
  Graph BuildGraph(const OpTable& ops, const Library& library, const ClusterView& view,
                   uint64_t context, bool soft_placement, CancellationToken& cancellation,
                   size_t& num_results) const;

  struct Argument {
    std::string device;  // Empty for that of the call.
    bool is_remote = false;
  };

  FuncRef callee;
  const DeviceInfo* device = nullptr;
  bool is_function = false;
  bool is_component = false;
  std::vector<Argument> arguments;
  std::vector<Tensor> feeds;
};

}  // namespace headrace
