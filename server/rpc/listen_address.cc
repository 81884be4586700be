#include "server/rpc/listen_address.h"

#include "server/master/cluster_spec.h"
#include "server/transport/port.h"

namespace headrace {

std::string CheckListenAddress(const std::string& address) {
  HostPort::Parse(address, /*allow_any_port=*/true);
  return Port(address, {.shared_memory = false}).address();
}

}  // namespace headrace
