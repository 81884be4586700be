#include "server/cli/slurm.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "kernels/core/error.h"

namespace headrace {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr int64_t kMaxTasks = 100'000;

int ParseCount(std::string_view text, std::string_view source) {
  int count = 0;
  Require(std::ranges::all_of(text, absl::ascii_isdigit) && absl::SimpleAtoi(text, &count), "'",
          source, "' has '", text, "' where a number belongs");
  return count;
}

// "01-03,7". A range keeps the width of its start.
std::vector<std::string> ExpandRanges(std::string_view ranges, std::string_view source) {
  std::vector<std::string> numbers;
  for (const std::string_view range : absl::StrSplit(ranges, ',')) {
    const Pair ends = absl::StrSplit(range, absl::MaxSplits('-', 1));
    const int64_t first = ParseCount(ends.first, source);
    const int64_t last = ends.first == range ? first : ParseCount(ends.second, source);
    Require(first <= last && std::ssize(numbers) + last - first < kMaxTasks, "'", source,
            "' has the impossible range ", range);
    for (int64_t i = first; i <= last; ++i) {
      numbers.push_back(absl::StrFormat("%0*d", static_cast<int>(ends.first.size()), i));
    }
  }
  return numbers;
}

// "2(x3),1" gives 2, 2, 2 and 1.
std::vector<int> ExpandCounts(std::string_view text) {
  std::vector<int> counts;
  for (const std::string_view item : absl::StrSplit(text, ',')) {
    const Pair parts = absl::StrSplit(absl::StripSuffix(item, ")"), absl::MaxSplits("(x", 1));
    const int repeats = parts.first == item ? 1 : ParseCount(parts.second, text);
    Require(std::ssize(counts) + repeats <= kMaxTasks, "'", text, "' has too many nodes");
    counts.insert(counts.end(), repeats, ParseCount(parts.first, text));
  }
  return counts;
}

// The job and index of each task.
std::vector<std::pair<std::string, int>> ExpandJobs(std::string_view text) {
  std::vector<std::pair<std::string, int>> tasks;
  for (const std::string_view item : absl::StrSplit(text, ',')) {
    const Pair job = absl::StrSplit(item, absl::MaxSplits('=', 1));
    Require(job.first != item, "'", text, "' is not of the form ps=1,worker=3");
    const int count = ParseCount(absl::StripAsciiWhitespace(job.second), text);
    Require(std::ssize(tasks) + count <= kMaxTasks, "'", text, "' has too many tasks");
    for (int i = 0; i < count; ++i) tasks.emplace_back(absl::StripAsciiWhitespace(job.first), i);
  }
  return tasks;
}

}  // namespace

std::vector<std::string> ExpandHostList(std::string_view list) {
  std::vector<std::string> hosts, partial = {""};
  for (size_t at = 0; at <= list.size(); ++at) {
    if (at == list.size() || list[at] == ',') {
      Require(!partial[0].empty(), "'", list, "' has an empty host name");
      std::ranges::move(std::exchange(partial, {""}), std::back_inserter(hosts));
    } else if (list[at] != '[') {
      for (std::string& host : partial) host += list[at];
    } else {
      const size_t end = list.find(']', at);
      Require(end != std::string_view::npos, "'", list, "' has an unclosed bracket");
      const std::vector<std::string> numbers =
          ExpandRanges(list.substr(at + 1, end - at - 1), list);
      Require(std::ssize(hosts) + std::ssize(partial) * std::ssize(numbers) <= kMaxTasks, "'", list,
              "' has too many hosts");
      for (const std::string& stem : std::exchange(partial, {})) {
        for (const std::string& number : numbers) partial.push_back(stem + number);
      }
      at = end;
    }
  }
  return hosts;
}

SlurmTask TaskFromSlurm(std::string_view jobs, int first_port, const Environment& environment) {
  const auto get = [&](const char* name) {
    const char* const value = environment(name);
    Require(value != nullptr, name, " is not set. Start the tasks with srun");
    return std::string_view(value);
  };
  const std::vector<std::pair<std::string, int>> tasks = ExpandJobs(jobs);
  const std::vector<std::string> hosts = ExpandHostList(get("SLURM_STEP_NODELIST"));
  const std::vector<int> counts = ExpandCounts(get("SLURM_STEP_TASKS_PER_NODE"));
  Require(counts.size() == hosts.size(), "SLURM_STEP_NODELIST has ", hosts.size(),
          " nodes, but SLURM_STEP_TASKS_PER_NODE has ", counts.size());
  const int64_t started = std::reduce(counts.begin(), counts.end(), int64_t{0});
  Require(started == std::ssize(tasks), "'", jobs, "' has ", tasks.size(),
          " tasks, but srun started ", started);
  // Unlike SLURM_PROCID, these two mean the same however srun distributes the ranks.
  const int own_node = ParseCount(get("SLURM_NODEID"), "SLURM_NODEID");
  const int own_place = ParseCount(get("SLURM_LOCALID"), "SLURM_LOCALID");
  SlurmTask own;
  auto task = tasks.begin();
  for (int node = 0; node < std::ssize(hosts); ++node) {
    for (int place = 0; place < counts[node]; ++place, ++task) {
      own.cluster.Add(task->first, task->second,
                      absl::StrCat(hosts[node], ":", first_port + place));
      if (node != own_node || place != own_place) continue;
      std::tie(own.job, own.index) = *task;
      own.listen =
          absl::StrCat(hosts.size() > 1 ? "0.0.0.0" : hosts[node], ":", first_port + place);
    }
  }
  Require(!own.job.empty(), "The step has no task ", own_place, " on its node ", own_node);
  return own;
}

}  // namespace headrace
