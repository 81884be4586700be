#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "CLI/CLI.hpp"
#include "client/cpp/suggest.h"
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

CLI::App& AddServe(CLI::App& app, ServeFlags& flags, std::string& log_level) {
  CLI::App& serve =
      *app.add_subcommand("serve", "Run one task, as TF_CONFIG and the flags say. Flags win.");
  serve.add_option("--cluster", flags.cluster,
                   "The tasks: 'ps=HOST:PORT;worker=HOST:PORT,HOST:PORT', JSON or a JSON file");
  serve.add_option("--job", flags.job, "This task's job");
  serve.add_option("--task", flags.task, "This task's index in its job (default 0)");
  serve
      .add_option("--listen", flags.listen,
                  "Where to listen (default: this task's address in the cluster, or 127.0.0.1:2222 "
                  "without one). Port 0 picks a free port.")
      ->type_name("HOST:PORT");
  serve.add_flag("--no-shared-memory", flags.no_shared_memory,
                 "Use the network even for tasks and clients on this host");
  serve.add_flag("--no-bare-tcp", flags.no_bare_tcp, "Use gRPC for tasks on other hosts");
  AddTaskFlags(serve, flags, log_level);
  return serve;
}

CLI::App& AddCluster(CLI::App& app, ClusterFlags& flags, std::string& log_level) {
  CLI::App& cluster =
      *app.add_subcommand("cluster", "Run a cluster of processes on loopback until Ctrl-C");
  cluster.add_option("--ps", flags.ps, "Parameter servers (default 0)")->check(CLI::Range(0, 1024));
  cluster.add_option("--workers", flags.workers, "Workers (default 1)")->check(CLI::Range(0, 1024));
  cluster
      .add_option("--base-port", flags.base_port,
                  "The first of consecutive ports (default: free ports)")
      ->check(CLI::Range(0, 65535));
  AddTaskFlags(cluster, flags, log_level);
  return cluster;
}

void AddModel(CLI::App& command, std::string& model) {
  command
      .add_option("MODEL", model,
                  "A GraphDef or MetaGraph in binary or text, or a SavedModel folder")
      ->required();
}

void AddTags(CLI::App& command, std::vector<std::string>& tags) {
  command.add_option("--tags", tags, "Picks one of a SavedModel's graphs (default serve)")
      ->type_name("TAG,...")
      ->allow_extra_args(false)
      ->delimiter(',');
}

CLI::App& AddRun(CLI::App& app, RunFlags& flags) {
  CLI::App& run = *app.add_subcommand("run", "Run one step of a model");
  // One value each time, or a list would swallow MODEL and take brackets apart.
  const auto add_list = [&](const char* name, auto& values, const char* type, const char* help) {
    run.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
  };
  AddModel(run, flags.model);
  add_list("--feed", flags.feeds, "NAME=VALUE",
           "An input: a .npy file, or a literal such as 3 or [[1,2]]. May be repeated.");
  add_list("--fetch", flags.fetches, "NAME",
           "An output (default: those of the signature). May be repeated.");
  run.add_option("--out", flags.out, "Write each output to a .npy file here")->type_name("DIR");
  run.add_option("--trace", flags.trace, "Write a trace that Perfetto opens")->type_name("FILE");
  run.add_option("--target", flags.target, "The server to run on (default: this process)")
      ->type_name("grpc://HOST:PORT");
  run.add_flag("--clear-devices", flags.clear_devices,
               "Ignore the model's devices on a server too");
  run.add_option("--timeout", flags.timeout_s, "Give up on a step after this long")
      ->type_name("SECONDS")
      ->check(CLI::PositiveNumber.description(""));
  AddTags(run, flags.tags);
  run.add_option("--signature", flags.signature,
                 "Whose keys name the inputs and outputs (default serving_default)");
  run.add_option("--checkpoint", flags.checkpoint, "Restore the variables from here")
      ->type_name("PREFIX");
  add_list("--init", flags.init, "NAME", "A node to run first. May be repeated.");
  return run;
}

// Suggests a subcommand in place of a misspelled one.
std::string DescribeMistake(const CLI::App* app, const CLI::Error& error) {
  const std::vector<std::string> words = app->remaining();
  if (!app->get_subcommands().empty() || words.empty() || words[0].starts_with('-')) {
    return CLI::FailureMessage::simple(app, error);
  }
  std::vector<std::string_view> names;
  for (const CLI::App* command : app->get_subcommands({})) names.push_back(command->get_name());
  return absl::StrCat("headrace: There is no command '", words[0], "'",
                      client::DidYouMean(words[0], names), "\nRun with --help for the list.\n");
}

int Main(int argc, char** argv) {
  CLI::App app("Headrace runs TensorFlow graphs for remote sessions.", "headrace");
  app.set_version_flag("--version", kVersion);
  app.require_subcommand(1);
  std::string log_level = "info";

  ServeFlags serve_flags;
  const CLI::App& serve = AddServe(app, serve_flags, log_level);
  ClusterFlags cluster_flags;
  const CLI::App& cluster = AddCluster(app, cluster_flags, log_level);
  RunFlags run_flags;
  const CLI::App& run = AddRun(app, run_flags);

  std::string model;
  std::vector<std::string> tags;
  CLI::App& inspect = *app.add_subcommand("inspect", "Show a model's inputs, outputs and ops");
  AddModel(inspect, model);
  AddTags(inspect, tags);
  CLI::App& check = *app.add_subcommand("check", "List the ops of a model that Headrace lacks");
  AddModel(check, model);

  std::string target;
  CLI::App& devices = *app.add_subcommand("devices", "List the devices of a server's cluster");
  devices.add_option("TARGET", target, "grpc://HOST:PORT")->required();

  bool as_proto = false;
  CLI::App& ops = *app.add_subcommand("ops", "List the ops that Headrace implements");
  ops.add_flag("--proto", as_proto, "Write their signatures as a binary OpList");

  app.failure_message(DescribeMistake);
  CLI11_PARSE(app, argc, argv);
  StartLogging(log_level);
  int exit_status = EXIT_FAILURE;
  const absl::Status status = Catch([&] {
    if (serve.parsed()) exit_status = Serve(serve_flags);
    if (cluster.parsed()) exit_status = RunCluster(cluster_flags);
    if (run.parsed()) exit_status = RunModel(run_flags);
    if (inspect.parsed()) exit_status = InspectModel(model, tags);
    if (devices.parsed()) exit_status = ListDevices(target);
    if (check.parsed()) exit_status = CheckModel(model);
    if (ops.parsed()) exit_status = ListOps(as_proto);
  });
  if (!status.ok()) std::cerr << "headrace: " << status.message() << "\n";
  return exit_status;
}

}  // namespace
}  // namespace headrace

int main(int argc, char** argv) { return headrace::Main(argc, argv); }
