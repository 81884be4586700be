#pragma once

#include <memory>
#include <mutex>

#include "absl/container/flat_hash_set.h"
#include "kernels/core/thread_pool.h"
#include "server/sockets/socket.h"

namespace headrace {

class Master;

// Serves the calls of server/sockets/direct_call.h. Each connection has a thread, on which a short
// step runs from its request to its reply. Thread-safe. It must outlive the pool's tasks.
class DirectService {
 public:
  DirectService(Master& master, BlockingPool& pool, size_t max_message_bytes)
      : master_(master), pool_(pool), max_message_bytes_(max_message_bytes) {}

  // Whether another connection would be welcome. A client that is refused uses gRPC.
  bool HasRoom();
  void Serve(OwnedFd connection);
  // Takes no more requests. Those in progress are cancelled, and still answered.
  void Shutdown();

 private:
  Master& master_;
  BlockingPool& pool_;
  const size_t max_message_bytes_;

  std::mutex mutex_;
  absl::flat_hash_set<std::shared_ptr<const OwnedFd>> connections_;
};

}  // namespace headrace
