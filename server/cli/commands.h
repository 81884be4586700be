// The subcommands of `headrace`. Each returns the exit status, or throws Error.
#pragma once

#include <optional>
#include <string>

namespace headrace {

// What is given overrides TF_CONFIG.
struct ServeFlags {
  std::optional<std::string> cluster;
  std::optional<std::string> job;
  std::optional<int> task;
  std::optional<std::string> listen;
  std::optional<int> cpu_devices;
  std::optional<int> threads;
};
int Serve(const ServeFlags& flags);

struct ClusterFlags {
  int ps = 0;
  int workers = 1;
  int base_port = 0;  // If 0, free ports are chosen.
  std::optional<int> cpu_devices;
  std::optional<int> threads;
};
int RunCluster(const ClusterFlags& flags);

// With `as_proto`, writes a binary OpList instead of text.
int ListOps(bool as_proto);

// Lists the ops of a model that Headrace lacks, and fails if there are any.
int CheckModel(const std::string& path);

// Sends the logs, gRPC's among them, to stderr.
void StartLogging(const std::string& level);

}  // namespace headrace
