// The subcommands of `headrace`. Each returns the exit status, or throws Error.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernels/limits/limits.h"
#include "server/master/master_options.h"
#include "server/security/gate.h"

namespace headrace {

struct LogFlags {
  std::string level = "info";
  std::string format = "text";
};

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
  std::optional<std::string> slurm = {};
  int slurm_port = 2222;
  std::string http = {};
  SecurityOptions security = {};
  GraphLimits graph_limits = {};
  MasterOptions master = {};
  std::optional<size_t> memory_limit = {};
  std::optional<size_t> max_message_size = {};
  std::optional<double> silence_s = {};
  std::optional<double> startup_wait_s = {};
  double drain_s = 2;
  std::optional<std::string> gpus = {};
};
int Serve(const ServeFlags& flags);

// A server to call.
struct ServerFlags {
  std::string target = "grpc://127.0.0.1:2222";
  Credentials credentials;
};
int RunProxy(const ServerFlags& server, const std::string& listen);
int ListDevices(const ServerFlags& server);
int ShowStatus(const ServerFlags& server, bool as_json);
int CheckHealth(const ServerFlags& server);

struct ClusterFlags {
  int ps = 0;
  int workers = 1;
  int base_port = 0;  // If 0, free ports are chosen.
  std::optional<int> cpu_devices;
  std::optional<int> threads;
  std::optional<std::string> gpus;
};
int RunCluster(const ClusterFlags& flags, const LogFlags& log);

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
  Credentials credentials;
  bool clear_devices = false;
  std::optional<double> timeout_s;
  std::optional<std::string> out;
  std::optional<std::string> trace;
};
int RunModel(const RunFlags& flags);

int InspectModel(const std::string& path, const std::vector<std::string>& tags);

// Sends the logs, gRPC's among them, to stderr.
void StartLogging(const LogFlags& flags);
// Says on stderr why the command has failed.
void ReportFailure(const LogFlags& flags, std::string_view cause);

}  // namespace headrace
