#include "server/cli/cluster_flag.h"

#include <unistd.h>

#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "kernels/core/error.h"
#include "server/cli/files.h"

namespace headrace {
namespace {

using nlohmann::json;

ClusterSpec WithDistinctAddresses(ClusterSpec cluster) {
  std::map<std::string, std::string> owners;
  for (const ClusterSpec::Task& task : cluster.tasks()) {
    const std::string name = absl::StrCat("task ", *task.name.task, " of '", *task.name.job, "'");
    const auto [owner, added] = owners.emplace(absl::AsciiStrToLower(task.address), name);
    Require(added, "The address '", task.address, "' is given to both ", owner->second, " and ",
            name);
  }
  return cluster;
}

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
  return WithDistinctAddresses(std::move(cluster));
}

}  // namespace

json ParseObject(std::string_view text) {
  std::vector<std::set<json>> keys;  // Of each open object. The parser would keep the last value.
  const auto check_keys = [&](int /*depth*/, json::parse_event_t event, const json& key) {
    if (event == json::parse_event_t::object_start) keys.emplace_back();
    if (event == json::parse_event_t::object_end) keys.pop_back();
    if (event == json::parse_event_t::key && !keys.back().insert(key).second) {
      Fail(Code::kInvalidArgument, "The key ", key.dump(), " appears twice in one object");
    }
    return true;
  };
  json parsed;
  try {
    parsed = json::parse(text, check_keys);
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
  return WithDistinctAddresses(std::move(cluster));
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

}  // namespace headrace
