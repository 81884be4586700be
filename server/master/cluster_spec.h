#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/graph/device_name.h"

namespace headrace {
namespace pb {
class ClusterDef;
}  // namespace pb

struct HostPort {
  // Takes "host:port" or "[v6 address]:port". Throws INVALID_ARGUMENT. Port 0, which a listener
  // takes as "any free one", is allowed only on request.
  static HostPort Parse(std::string_view address, bool allow_any_port = false);

  std::string host;
  int port = 0;
};

// The tasks of a cluster, and where they listen.
class ClusterSpec {
 public:
  struct Task {
    DeviceName name;
    std::string address;
  };

  ClusterSpec() = default;
  explicit ClusterSpec(const pb::ClusterDef& cluster);

  // Throws INVALID_ARGUMENT on a malformed name or address, or a task that is there already.
  void Add(const std::string& job, int index, std::string address);
  // In name order.
  std::vector<Task> tasks() const;
  // Throws INVALID_ARGUMENT, saying what the cluster does have.
  const std::string& AddressOf(const std::string& job, int index) const;

 private:
  std::map<std::string, std::map<int, std::string>> jobs_;
};

}  // namespace headrace
