// The subcommands of `headrace`. Each returns the exit status, or throws Error.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace headrace {

// What is given overrides TF_CONFIG.
struct ServeFlags {
  std::optional<std::string> cluster;
  std::optional<std::string> job;
  std::optional<int> task;
  std::optional<std::string> listen;
  std::optional<int> cpu_devices;
  std::optional<int> threads;
  bool no_shared_memory = false;
  bool no_bare_tcp = false;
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

struct RunFlags {
  std::string model;
  std::vector<std::string> tags;
  std::optional<std::string> signature;
  std::optional<std::string> checkpoint;
  std::vector<std::string> init;
  std::vector<std::string> feeds;  // "name=value"
  std::vector<std::string> fetches;
  std::optional<std::string> target;
  bool clear_devices = false;
  std::optional<double> timeout_s;
  std::optional<std::string> out;
  std::optional<std::string> trace;
};
int RunModel(const RunFlags& flags);

int InspectModel(const std::string& path, const std::vector<std::string>& tags);

int ListDevices(const std::string& target);

// Sends the logs, gRPC's among them, to stderr.
void StartLogging(const std::string& level);

}  // namespace headrace
