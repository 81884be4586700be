#pragma once

#include "server/transport/link.h"
#include "server/transport/network.h"

namespace headrace {

// Dials the fastest link that both sides allow and that comes up: shared memory, which needs one
// network namespace, then bare TCP, which a proxy on the way may not pass, and last a gRPC stream.
Dialer NewDialer(const Network& network);

}  // namespace headrace
