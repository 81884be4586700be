#include "server/master/cluster_spec.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "kernels/core/error.h"
#include "protos/config.pb.h"

namespace headrace {
namespace {

template <typename Map>
std::string Keys(const Map& map) {
  return absl::StrJoin(
      map, ", ", [](std::string* out, const auto& entry) { absl::StrAppend(out, entry.first); });
}

}  // namespace

HostPort HostPort::Parse(std::string_view address, bool allow_any_port) {
  const size_t colon = address.rfind(':');
  Require(colon != std::string_view::npos && !address.ends_with(']'), "The address '", address,
          "' has no port: write it as HOST:PORT");
  HostPort parsed{.host = std::string(address.substr(0, colon))};
  const std::string_view port = address.substr(colon + 1);
  Require(std::ranges::all_of(port, absl::ascii_isdigit) && absl::SimpleAtoi(port, &parsed.port) &&
              parsed.port >= (allow_any_port ? 0 : 1) && parsed.port <= 65535,
          "The address '", address, "' has the invalid port '", port, "'");
  const bool bracketed = parsed.host.starts_with('[') && parsed.host.ends_with(']');
  const std::string_view punctuation = bracketed ? "[]:.%" : "._-";
  const auto allowed = [&](char c) {
    return absl::ascii_isalnum(c) || punctuation.find(c) != std::string_view::npos;
  };
  Require(!parsed.host.empty() && std::ranges::all_of(parsed.host, allowed), "The address '",
          address,
          "' has an invalid host: write it as HOST:PORT, with an IPv6 address in brackets");
  return parsed;
}

ClusterSpec::ClusterSpec(const pb::ClusterDef& cluster) {
  for (const pb::JobDef& job : cluster.job()) {
    for (const auto& [index, address] : job.tasks()) Add(job.name(), index, address);
  }
}

void ClusterSpec::Add(const std::string& job, int index, std::string address) {
  Require(DeviceName::IsJobName(job), "The job name '", job,
          "' must be a letter followed by letters, digits and underscores");
  Require(index >= 0, "The job '", job, "' has the negative task index ", index);
  HostPort::Parse(address);
  Require(jobs_[job].emplace(index, std::move(address)).second, "The job '", job, "' has task ",
          index, " twice");
}

std::vector<ClusterSpec::Task> ClusterSpec::tasks() const {
  std::vector<Task> tasks;
  for (const auto& [job, addresses] : jobs_) {
    for (const auto& [index, address] : addresses)
      tasks.push_back({DeviceName::OfTask(job, index), address});
  }
  return tasks;
}

const std::string& ClusterSpec::AddressOf(const std::string& job, int index) const {
  const auto found = jobs_.find(job);
  Require(found != jobs_.end(), "The cluster has no job '", job, "'. Its jobs are: ", Keys(jobs_));
  Require(found->second.contains(index), "The job '", job, "' has no task ", index,
          ". Its tasks are: ", Keys(found->second));
  return found->second.at(index);
}

}  // namespace headrace
