#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "server/master/cluster_spec.h"
#include "server/master/master_options.h"
#include "server/security/gate.h"
#include "server/transport/network.h"

namespace headrace {

class Master;
class OpTable;

struct ServerOptions {
  // Without tasks, the server is a cluster of its own, at whatever address it comes to listen on.
  ClusterSpec cluster;
  std::string job = "worker";
  int task = 0;
  std::string listen;  // "host:port". If empty, the task's address in the cluster.
  int cpu_devices = 1;
  int threads = 0;       // If 0, one for each processor that the process may use.
  Network network = {};  // Its caller comes from `security`. With TLS, it has no bare TCP.
  SecurityOptions security = {};
  MasterOptions master = {};
  std::string http =
      {};  // "host:port" for health, metrics and the status page, if they are wanted.
  int max_message_bytes = INT32_MAX;
  std::string gpus = "none";  // See AddGpus.
};

// One task: a master and a worker behind one port.
class Server {
 public:
  // Starts to serve. Throws Error if the options are wrong or the address cannot be bound.
  Server(const OpTable& ops, ServerOptions options);
  // Shuts down, and waits for the kernels that are still running.
  ~Server();

  // Refuses new sessions and steps, and waits up to `patience` for the steps in progress.
  void Drain(std::chrono::milliseconds patience);
  // Fails the requests in progress and stops listening. Returns within a few seconds.
  void Shutdown();

  // "host:port", with the port that was chosen if the options said 0.
  const std::string& address() const;
  Master& master();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace headrace
