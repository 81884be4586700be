#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/master/cluster_spec.h"

namespace headrace {

// "a[01-02,7]-x,b" gives a01-x, a02-x, a7-x and b. Throws INVALID_ARGUMENT.
std::vector<std::string> ExpandHostList(std::string_view list);

struct SlurmTask {
  ClusterSpec cluster;
  std::string job;
  int index = 0;
  // With several nodes, every interface: many hosts take their own name for a loopback address.
  std::string listen;
};

// Null for a variable that is not set.
using Environment = std::function<const char*(const char* name)>;

// Deals the processes of an srun, node by node, to the jobs of "ps=1,worker=3" in the order
// written. Those on one node take consecutive ports. Throws INVALID_ARGUMENT.
SlurmTask TaskFromSlurm(std::string_view jobs, int first_port, const Environment& environment);

}  // namespace headrace
