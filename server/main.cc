#include <cstdlib>
#include <iostream>
#include <string>

#include "CLI/CLI.hpp"
#include "kernels/core/error.h"
#include "server/cli/commands.h"

namespace headrace {
namespace {

constexpr char kVersion[] = "headrace 0.1.0";

template <typename Flags>
void AddTaskFlags(CLI::App& command, Flags& flags, std::string& log_level) {
  command.add_option("--cpu-devices", flags.cpu_devices, "CPU devices of a task (default 1)");
  command.add_option("--threads", flags.threads,
                     "Compute threads of a task (default: one for each usable processor)");
  command.add_option("--log-level", log_level, "The least that is logged (default info)")
      ->check(CLI::IsMember({"debug", "info", "warning", "error", "off"}));
}

int Main(int argc, char** argv) {
  CLI::App app("Headrace runs TensorFlow graphs for remote sessions.", "headrace");
  app.set_version_flag("--version", kVersion);
  app.require_subcommand(1);
  std::string log_level = "info";

  ServeFlags serve_flags;
  CLI::App& serve =
      *app.add_subcommand("serve", "Run one task, as TF_CONFIG and the flags say. Flags win.");
  serve.add_option("--cluster", serve_flags.cluster,
                   "The tasks: 'ps=HOST:PORT;worker=HOST:PORT,HOST:PORT', JSON or a JSON file");
  serve.add_option("--job", serve_flags.job, "This task's job");
  serve.add_option("--task", serve_flags.task, "This task's index in its job (default 0)");
  serve
      .add_option("--listen", serve_flags.listen,
                  "Where to listen (default: this task's address in the cluster, or 127.0.0.1:2222 "
                  "without one). Port 0 picks a free port.")
      ->type_name("HOST:PORT");
  AddTaskFlags(serve, serve_flags, log_level);

  ClusterFlags cluster_flags;
  CLI::App& cluster =
      *app.add_subcommand("cluster", "Run a cluster of processes on loopback until Ctrl-C");
  cluster.add_option("--ps", cluster_flags.ps, "Parameter servers (default 0)")
      ->check(CLI::Range(0, 1024));
  cluster.add_option("--workers", cluster_flags.workers, "Workers (default 1)")
      ->check(CLI::Range(0, 1024));
  cluster
      .add_option("--base-port", cluster_flags.base_port,
                  "The first of consecutive ports (default: free ports)")
      ->check(CLI::Range(0, 65535));
  AddTaskFlags(cluster, cluster_flags, log_level);

  bool as_proto = false;
  CLI::App& ops = *app.add_subcommand("ops", "List the ops that Headrace implements");
  ops.add_flag("--proto", as_proto, "Write their signatures as a binary OpList");

  std::string model;
  CLI::App& check = *app.add_subcommand("check", "List the ops of a model that Headrace lacks");
  check
      .add_option("MODEL", model,
                  "A GraphDef or MetaGraph in binary or text, or a SavedModel folder")
      ->required();

  CLI11_PARSE(app, argc, argv);
  StartLogging(log_level);
  int exit_status = EXIT_FAILURE;
  const absl::Status status = Catch([&] {
    if (serve.parsed()) exit_status = Serve(serve_flags);
    if (cluster.parsed()) exit_status = RunCluster(cluster_flags);
    if (check.parsed()) exit_status = CheckModel(model);
    if (ops.parsed()) exit_status = ListOps(as_proto);
  });
  if (!status.ok()) std::cerr << "headrace: " << status.message() << "\n";
  return exit_status;
}

}  // namespace
}  // namespace headrace

int main(int argc, char** argv) { return headrace::Main(argc, argv); }
