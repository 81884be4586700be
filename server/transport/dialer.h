#pragma once

#include "server/sockets/introductions.h"
#include "server/transport/link.h"

namespace headrace {

// Dials the fastest link that both sides allow and that comes up: shared memory, which needs one
// network namespace, then bare TCP, which a proxy on the way may not pass, and last a gRPC stream.
Dialer NewDialer(LinkKinds kinds);

}  // namespace headrace
