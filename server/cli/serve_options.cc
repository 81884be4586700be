#include "server/cli/serve_options.h"

#include "absl/strings/ascii.h"
#include "google/protobuf/json/json.h"
#include "kernels/core/error.h"
#include "protos/config.pb.h"
#include "server/cli/cluster_flag.h"
#include "server/cli/slurm.h"

namespace headrace {
namespace {

using nlohmann::json;

constexpr char kLoneAddress[] = "127.0.0.1:2222";
constexpr int kMaxCount = 4096;

// Prefixes any error with where the text came from.
void Reading(std::string_view source, absl::FunctionRef<void()> read) {
  const absl::Status status = Catch(read);
  Require(status.ok(), source, ": ", status.message());
}

void ApplySessionConfig(const json& value, ServerOptions& options) {
  pb::ConfigProto config;
  const absl::Status status = google::protobuf::json::JsonStringToMessage(
      value.dump(), &config, {.ignore_unknown_fields = true});
  Require(status.ok(), "session_config is not a ConfigProto: ", status.message());
  if (config.device_count().contains("CPU")) options.cpu_devices = config.device_count().at("CPU");
  if (config.device_count().contains("GPU") && config.device_count().at("GPU") == 0) {
    options.gpus = "none";
  }
  options.threads = std::max(0, config.intra_op_parallelism_threads());
}

// Returns whether it names this task.
bool ApplyTfConfig(std::string_view text, ServerOptions& options) {
  const json config = ParseObject(text);
  if (config.contains("cluster")) options.cluster = ClusterFromJson(config["cluster"]);
  if (config.contains("session_config")) ApplySessionConfig(config["session_config"], options);
  if (!config.contains("task")) return false;
  const json& task = config["task"];
  Require(task.is_object() && task.contains("type") && task["type"].is_string(),
          R"("task" must be an object like {"type": "worker", "index": 0})");
  options.job = task["type"].get<std::string>();
  if (task.contains("index")) options.task = ParseIndex(task["index"]);
  return true;
}

}  // namespace

std::chrono::milliseconds Milliseconds(double seconds) {
  return std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
}

ServerOptions ResolveServeOptions(const ServeFlags& flags, std::string_view tf_config) {
  ServerOptions options;
  options.gpus = "all";
  bool names_job = flags.job.has_value();
  if (!absl::StripAsciiWhitespace(tf_config).empty()) {
    Reading("TF_CONFIG", [&] { names_job |= ApplyTfConfig(tf_config, options); });
  }
  if (flags.cluster)
    Reading("--cluster", [&] { options.cluster = ClusterFromFlag(*flags.cluster); });
  if (flags.slurm) {
    Reading("--slurm", [&] {
      const SlurmTask own = TaskFromSlurm(*flags.slurm, flags.slurm_port, std::getenv);
      std::tie(options.cluster, options.job, options.task, options.listen) =
          std::tie(own.cluster, own.job, own.index, own.listen);
    });
    names_job = true;
  }
  const std::vector<ClusterSpec::Task> tasks = options.cluster.tasks();
  if (!names_job && !tasks.empty()) {
    options.job = *tasks.front().name.job;
    Require(
        options.job == tasks.back().name.job,
        "The cluster has several jobs: say which this task belongs to, with --job or in TF_CONFIG");
  }
  options.job = flags.job.value_or(options.job);
  options.task = flags.task.value_or(options.task);
  options.listen = flags.listen.value_or(tasks.empty() ? kLoneAddress : options.listen);
  options.cpu_devices = flags.cpu_devices.value_or(options.cpu_devices);
  options.gpus = flags.gpus.value_or(options.gpus);
  options.threads = flags.threads.value_or(options.threads);
  options.network.links = {.shared_memory = !flags.no_shared_memory, .tcp = !flags.no_bare_tcp};
  if (flags.silence_s) options.network.silence = Milliseconds(*flags.silence_s);
  if (flags.startup_wait_s) options.network.startup_wait = Milliseconds(*flags.startup_wait_s);
  options.http = flags.http;
  options.security = flags.security;
  options.master = flags.master;
  options.max_message_bytes =
      static_cast<int>(std::min<size_t>(flags.max_message_size.value_or(SIZE_MAX), INT32_MAX));
  Require(1 <= options.cpu_devices && options.cpu_devices <= kMaxCount,
          "The number of CPU devices is ", options.cpu_devices, ", which is not in [1, ", kMaxCount,
          "]");
  Require(0 <= options.threads && options.threads <= kMaxCount, "The number of threads is ",
          options.threads, ", which is not in [0, ", kMaxCount, "]");
  return options;
}

}  // namespace headrace
