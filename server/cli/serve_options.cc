#include "server/cli/serve_options.h"

#include <unistd.h>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/json/json.h"
#include "kernels/core/error.h"
#include "nlohmann/json.hpp"
#include "protos/config.pb.h"
#include "server/cli/files.h"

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

json ParseObject(std::string_view text) {
  json parsed;
  try {
    parsed = json::parse(text);
  } catch (const json::exception& error) {
    Fail(Code::kInvalidArgument, "It is not valid JSON: ", error.what());
  }
  Require(parsed.is_object(), "It must be a JSON object");
  return parsed;
}

int ParseIndex(const json& value) {
  int index = 0;
  Require(absl::SimpleAtoi(value.is_string() ? value.get<std::string>() : value.dump(), &index),
          "The task index ", value.dump(), " is not an integer");
  return index;
}

// Each job is a list of addresses, or an object from task indices to addresses.
ClusterSpec ClusterFromJson(const json& jobs) {
  Require(jobs.is_object(), "The cluster must be an object from job names to lists of addresses");
  ClusterSpec cluster;
  for (const auto& [job, tasks] : jobs.items()) {
    Require(tasks.is_array() || tasks.is_object(), "The job '", job,
            "' must be a list of addresses");
    for (const auto& [index, address] : tasks.items()) {
      Require(address.is_string(), "The job '", job, "' has the address ", address.dump(),
              ", which is not a string");
      cluster.Add(job, ParseIndex(index), address.get<std::string>());
    }
  }
  return cluster;
}

// "ps=host:1;worker=host:2,host:3"
ClusterSpec ClusterFromList(std::string_view text) {
  ClusterSpec cluster;
  for (const std::string_view entry : absl::StrSplit(text, ';', absl::SkipWhitespace())) {
    const std::pair<std::string_view, std::string_view> job =
        absl::StrSplit(entry, absl::MaxSplits('=', 1));
    int index = 0;
    for (const std::string_view address : absl::StrSplit(job.second, ',')) {
      cluster.Add(std::string(absl::StripAsciiWhitespace(job.first)), index++,
                  std::string(absl::StripAsciiWhitespace(address)));
    }
  }
  return cluster;
}

ClusterSpec ClusterFromFlag(const std::string& value) {
  if (absl::StripLeadingAsciiWhitespace(value).starts_with('{'))
    return ClusterFromJson(ParseObject(value));
  const bool readable = access(value.c_str(), R_OK) == 0;
  if (!readable && value.find('=') != std::string::npos) return ClusterFromList(value);
  Require(readable, "'", value,
          "' is not a readable file, JSON or a list like ps=HOST:PORT;worker=HOST:PORT");
  const std::string contents = ReadFile(value);
  RefuseWideText(contents, value);
  return ClusterFromJson(ParseObject(contents));
}

void ApplySessionConfig(const json& value, ServerOptions& options) {
  pb::ConfigProto config;
  const absl::Status status = google::protobuf::json::JsonStringToMessage(
      value.dump(), &config, {.ignore_unknown_fields = true});
  Require(status.ok(), "session_config is not a ConfigProto: ", status.message());
  if (config.device_count().contains("CPU")) options.cpu_devices = config.device_count().at("CPU");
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

ServerOptions ResolveServeOptions(const ServeFlags& flags, std::string_view tf_config) {
  ServerOptions options;
  bool names_job = flags.job.has_value();
  if (!absl::StripAsciiWhitespace(tf_config).empty()) {
    Reading("TF_CONFIG", [&] { names_job |= ApplyTfConfig(tf_config, options); });
  }
  if (flags.cluster)
    Reading("--cluster", [&] { options.cluster = ClusterFromFlag(*flags.cluster); });
  const std::vector<ClusterSpec::Task> tasks = options.cluster.tasks();
  if (!names_job && !tasks.empty()) {
    options.job = *tasks.front().name.job;
    Require(
        options.job == tasks.back().name.job,
        "The cluster has several jobs: say which this task belongs to, with --job or in TF_CONFIG");
  }
  options.job = flags.job.value_or(options.job);
  options.task = flags.task.value_or(options.task);
  options.listen = flags.listen.value_or(tasks.empty() ? kLoneAddress : "");
  options.cpu_devices = flags.cpu_devices.value_or(options.cpu_devices);
  options.threads = flags.threads.value_or(options.threads);
  options.links = {.shared_memory = !flags.no_shared_memory, .tcp = !flags.no_bare_tcp};
  Require(1 <= options.cpu_devices && options.cpu_devices <= kMaxCount,
          "The number of CPU devices is ", options.cpu_devices, ", which is not in [1, ", kMaxCount,
          "]");
  Require(0 <= options.threads && options.threads <= kMaxCount, "The number of threads is ",
          options.threads, ", which is not in [0, ", kMaxCount, "]");
  return options;
}

}  // namespace headrace
