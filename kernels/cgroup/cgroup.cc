#include "kernels/cgroup/cgroup.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

namespace headrace {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

// From the process's own groups up. In a container, only the topmost of these may exist.
std::vector<std::string> FoldersOf(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups("/proc/self/cgroup");
  // "4:cpu,cpuacct:/path", or "0::/path" in version 2.
  for (std::string id, names, path; std::getline(groups, id, ':') &&
                                    std::getline(groups, names, ':') &&
                                    std::getline(groups, path);) {
    if (!names.empty() && ("," + names + ",").find("," + controller + ",") == std::string::npos)
      continue;
    const std::string mount = names.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
    for (size_t end = path.size(); end != std::string::npos; end = path.rfind('/')) {
      path.resize(end);
      folders.push_back(mount + path);
    }
  }
  return folders;
}

}  // namespace

double CgroupCpus() {
  double least = kNoLimit;
  for (const std::string& folder : FoldersOf("cpu")) {
    double quota = 0, period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) least = std::min(least, quota / period);
  }
  return least;
}

double CgroupMemoryBytes() {
  double least = kNoLimit;
  for (const std::string& folder : FoldersOf("memory")) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
      if (double bytes = 0; std::ifstream(folder + file) >> bytes) least = std::min(least, bytes);
    }
  }
  return least;
}

}  // namespace headrace
