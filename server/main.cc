#include <cstdlib>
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
void AddTaskFlags(CLI::App& command, Flags& flags, LogFlags& log) {
  command.add_option("--cpu-devices", flags.cpu_devices, "CPU devices of a task (default 1)");
  command
      .add_option("--gpus", flags.gpus, "GPUs of a task: all (default), none, or a list like 0,2")
      ->check([](const std::string& text) { return text.empty() ? "It is empty" : ""; });
  command.add_option("--threads", flags.threads,
                     "Compute threads of a task (default: one for each usable processor)");
  command.add_option("--log-level", log.level, "The least that is logged (default info)")
      ->check(CLI::IsMember({"debug", "info", "warning", "error", "off"}));
  command.add_option("--log-format", log.format, "How each line is written (default text)")
      ->check(CLI::IsMember({"text", "json"}));
}

void AddCredentials(CLI::App& command, Credentials& credentials) {
  const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
    command.add_option(name, value, help)->type_name(type)->group("Credentials");
  };
  add("--tls-ca", credentials.ca_file, "FILE",
      "Who vouches for the server (default: the system's)");
  add("--tls-cert", credentials.certificate_file, "FILE", "A certificate to show the server");
  add("--tls-key", credentials.key_file, "FILE", "Its private key");
  add("--tls-server-name", credentials.server_name, "NAME",
      "The name in the server's certificate (default: the target's host)");
  add("--token-file", credentials.token_file, "FILE", "Has the bearer token to send");
}

CLI::App& AddCaller(CLI::App& app, const char* name, const char* help, ServerFlags& server) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("TARGET", server.target, "grpc://HOST:PORT, or grpcs://HOST:PORT for TLS")
      ->envname("HEADRACE_TARGET")
      ->capture_default_str();
  AddCredentials(command, server.credentials);
  return command;
}

// An empty value, as from a variable that is not set, must not turn a guard off.
void AddSecurity(CLI::App& serve, ServeFlags& flags) {
  const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
    const auto is_given = [](const std::string& text) { return text.empty() ? "It is empty" : ""; };
    return serve.add_option(name, value, help)->type_name(type)->group("Security")->check(is_given);
  };
  SecurityOptions& security = flags.security;
  add("--tls-cert", security.tls_cert, "FILE", "Use TLS, with this certificate chain");
  add("--tls-key", security.tls_key, "FILE", "Its private key");
  add("--tls-client-ca", security.tls_client_ca, "FILE",
      "Let in only callers for whom one of these authorities vouches");
  add("--tls-ca", security.tls_ca, "FILE",
      "Who vouches for other tasks (default: --tls-client-ca, or the system's authorities)");
  add("--tls-server-name", security.tls_server_name, "NAME",
      "The name in other tasks' certificates (default: each one's host)");
  add("--token-file", security.token_file, "FILE",
      "Let in only callers with one of its bearer tokens");
  add("--file-root", flags.graph_limits.file_root, "DIR", "Let ops use no file outside this folder")
      ->check(CLI::ExistingDirectory.description(""));
  serve.add_flag("--insecure", security.insecure, "Listen beyond loopback without authentication")
      ->group("Security");
}

void AddLimits(CLI::App& serve, ServeFlags& flags) {
  const auto add = [&](const char* name, auto& value, auto least, auto most, const char* help) {
    return serve.add_option(name, value, help)
        ->check(CLI::Range(least, most).description(""))
        ->group("Limits");
  };
  const auto add_size = [&](const char* name, auto& value, size_t least, const char* help) {
    add(name, value, least, size_t{1} << 60, help)
        ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
        ->type_name("SIZE");
  };
  const auto add_count = [&](const char* name, auto& value, int most, const char* help) {
    add(name, value, 1, most, help)->capture_default_str();
  };
  const auto add_time = [&](const char* name, auto& value, auto least, auto most,
                            const char* help) {
    add(name, value, least, most, help)->type_name("SECONDS");
  };
  constexpr int kBillion = 1'000'000'000;
  GraphLimits& graph = flags.graph_limits;
  add_size("--memory-limit", flags.memory_limit, 16 << 20,
           "Such as 512M or 8G (default: 90% of the cgroup's or the machine's)");
  // A link sends its chunks as messages.
  add_size("--max-message-size", flags.max_message_size, 4 << 20, "Of a request (default 2G)");
  add_count("--max-graph-nodes", graph.nodes, kBillion, "In a session");
  add_count("--max-attr-nesting", graph.attr_nesting, GraphLimits::kMostAttrNesting,
            "Of functions in attrs");
  add_count("--max-call-depth", graph.call_depth, GraphLimits::kMostCallDepth, "Of recursion");
  add_count("--max-sessions", flags.master.max_sessions, kBillion, "Open at once");
  add_count("--max-steps", flags.master.max_steps, kBillion, "Running at once");
  add_time("--session-idle-timeout", flags.master.session_idle_seconds, 0, kBillion,
           "Close a session that is unused for this long; 0 never does (default: a day)");
  add_time("--silence-timeout", flags.silence_s, 0.5, 86400.0,
           "Give up on a task or a client that is silent for this long (default 16)");
  add_time("--startup-wait", flags.startup_wait_s, 0.1, 86400.0,
           "Wait this long for a task that is not up (default 30)");
  add_time("--drain-time", flags.drain_s, 0.0, 86400.0,
           "Let steps go on for this long after SIGTERM (default 2)");
  add_time("--blocked-warning", flags.master.blocked_warning_seconds, 0, kBillion,
           "Log what a step waits for after this long; 0 never does (default 60)");
}

CLI::App& AddServe(CLI::App& app, ServeFlags& flags, LogFlags& log) {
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
  serve.add_option("--slurm", flags.slurm, "Take the cluster and this task's place from srun")
      ->type_name("JOB=COUNT,...")
      ->excludes("--cluster", "--job", "--task");
  serve
      .add_option("--slurm-port", flags.slurm_port, "The first task's on each node (default 2222)")
      ->check(CLI::Range(1, 65535).description(""))
      ->needs("--slurm");
  serve.add_option("--http", flags.http, "Serve health, metrics and a status page here")
      ->type_name("HOST:PORT");
  AddTaskFlags(serve, flags, log);
  AddSecurity(serve, flags);
  AddLimits(serve, flags);
  return serve;
}

CLI::App& AddCluster(CLI::App& app, ClusterFlags& flags, LogFlags& log) {
  CLI::App& cluster =
      *app.add_subcommand("cluster", "Run a cluster of processes on loopback until Ctrl-C");
  cluster.add_option("--ps", flags.ps, "Parameter servers (default 0)")->check(CLI::Range(0, 1024));
  cluster.add_option("--workers", flags.workers, "Workers (default 1)")->check(CLI::Range(0, 1024));
  cluster
      .add_option("--base-port", flags.base_port,
                  "The first of consecutive ports (default: free ports)")
      ->check(CLI::Range(0, 65535));
  AddTaskFlags(cluster, flags, log);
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
  AddCredentials(run, flags.credentials);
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
  LogFlags log;

  ServeFlags serve_flags;
  const CLI::App& serve = AddServe(app, serve_flags, log);
  ClusterFlags cluster_flags;
  const CLI::App& cluster = AddCluster(app, cluster_flags, log);
  RunFlags run_flags;
  const CLI::App& run = AddRun(app, run_flags);

  std::string model;
  std::vector<std::string> tags;
  CLI::App& inspect = *app.add_subcommand("inspect", "Show a model's inputs, outputs and ops");
  AddModel(inspect, model);
  AddTags(inspect, tags);
  CLI::App& check = *app.add_subcommand("check", "List the ops of a model that Headrace lacks");
  AddModel(check, model);

  ServerFlags server;
  const CLI::App& devices =
      AddCaller(app, "devices", "List the devices of a server's cluster", server);
  const CLI::App& health = AddCaller(app, "health", "Succeed if a server is serving", server);
  bool as_json = false;
  CLI::App& status =
      AddCaller(app, "status", "Show what a server's cluster holds and is doing", server);
  status.add_flag("--json", as_json, "Write all of it, as JSON");
  std::string proxy_address = "127.0.0.1:2222";
  CLI::App& proxy =
      AddCaller(app, "proxy",
                "Let clients without TLS or tokens, such as TensorFlow's, reach a server", server);
  proxy.get_option("TARGET")->required()->default_str("");
  proxy.add_option("--listen", proxy_address, "A loopback address. Port 0 picks a free port.")
      ->type_name("HOST:PORT")
      ->capture_default_str();

  bool as_proto = false;
  CLI::App& ops = *app.add_subcommand("ops", "List the ops that Headrace implements");
  ops.add_flag("--proto", as_proto, "Write their signatures as a binary OpList");

  app.failure_message(DescribeMistake);
  CLI11_PARSE(app, argc, argv);
  StartLogging(log);
  int exit_status = EXIT_FAILURE;
  const absl::Status outcome = Catch([&] {
    if (serve.parsed()) exit_status = Serve(serve_flags);
    if (cluster.parsed()) exit_status = RunCluster(cluster_flags, log);
    if (proxy.parsed()) exit_status = RunProxy(server, proxy_address);
    if (run.parsed()) exit_status = RunModel(run_flags);
    if (inspect.parsed()) exit_status = InspectModel(model, tags);
    if (devices.parsed()) exit_status = ListDevices(server);
    if (status.parsed()) exit_status = ShowStatus(server, as_json);
    if (health.parsed()) exit_status = CheckHealth(server);
    if (check.parsed()) exit_status = CheckModel(model);
    if (ops.parsed()) exit_status = ListOps(as_proto);
  });
  if (!outcome.ok()) ReportFailure(log, outcome.message());
  return exit_status;
}

}  // namespace
}  // namespace headrace

int main(int argc, char** argv) { return headrace::Main(argc, argv); }
