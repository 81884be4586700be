// The subcommands that ask a running server about itself.
#include <iostream>

#include "absl/strings/str_format.h"
#include "client/cpp/channel.h"
#include "client/cpp/guard.h"
#include "protos/status.pb.h"
#include "server/cli/commands.h"
#include "server/cli/table.h"
#include "server/master/inspection.h"
#include "server/status/status_source.h"

namespace headrace {
namespace {

constexpr int kShownRows = 20;

absl::Cord Ask(const ServerFlags& server, std::string_view service, std::string_view method,
               absl::Cord request, absl::Duration patience) {
  return client::ValueOrThrow(
      client::ValueOrThrow(client::OpenChannel(server.target, server.credentials))
          ->Call({method, std::move(request), absl::Now() + patience, nullptr, service}));
}

std::string Size(double bytes) {
  const char* const units[] = {"B", "KiB", "MiB", "GiB"};
  size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < std::size(units); ++unit) bytes /= 1024;
  return absl::StrFormat("%.4g %s", bytes, units[unit]);
}

std::string Count(double number) { return absl::StrFormat("%.0f", number); }
std::string Seconds(double seconds) { return absl::StrFormat("%.1f s", seconds); }

// A section with a row for each entry of one of the task's lists.
template <typename List, typename Describe>
void PrintList(std::string_view title, const List& entries, Describe describe) {
  std::vector<Row> rows;
  for (const auto& entry : entries) {
    if (rows.size() == kShownRows) {
      rows.push_back({"...", "--json has more"});
      break;
    }
    rows.push_back(describe(entry));
  }
  if (rows.empty()) return;
  std::cout << "  " << title << ":\n";
  PrintTable(std::move(rows), "    ");
}

void PrintTask(const pb::TaskStatus& task) {
  if (!task.error().empty()) return PrintTable({{task.name(), task.address(), task.error()}}, "");
  PrintTable({{task.name(), task.address(), task.serving() ? "serving" : "shutting down",
               "up " + Seconds(task.uptime_seconds()),
               Size(task.memory_bytes()) + " of " + Size(task.memory_limit_bytes()),
               Count(task.steps_finished()) + " steps", Count(task.steps_failed()) + " failed"}},
             "");
  PrintList("Devices", task.devices(), [](const pb::DeviceStatus& device) {
    return Row{device.name(), Size(device.memory_limit_bytes())};
  });
  PrintList("Running steps", task.steps(), [](const pb::StepStatus& step) {
    return Row{"session " + Count(step.session()), step.plan(), Seconds(step.age_seconds()),
               step.blocked() ? "blocked" : "running",
               step.nodes().empty() ? "" : DescribeActivity(step.nodes(0))};
  });
  PrintList("Links", task.links(), [](const pb::LinkStatus& link) {
    return Row{link.task(), link.kind(), "sent " + Size(link.sent_bytes()),
               "received " + Size(link.received_bytes()),
               "heartbeat " + Seconds(link.seconds_since_heartbeat()) + " ago"};
  });
  PrintList("Sessions", task.sessions(), [](const pb::SessionStatus& session) {
    return Row{Count(session.number()), session.kind(), Count(session.nodes()) + " nodes",
               "open " + Seconds(session.age_seconds()), "idle " + Seconds(session.idle_seconds())};
  });
  PrintList("Variables", task.variables(), [](const pb::VariableStatus& variable) {
    return Row{variable.name(), variable.dtype(), variable.shape(), Size(variable.bytes())};
  });
  PrintList("Queues", task.queues(), [](const pb::QueueStatus& queue) {
    return Row{queue.name(), Count(queue.size()) + " of " + Count(queue.capacity())};
  });
  PrintList("Latest plans", task.plans(), [](const pb::PlanStatus& plan) {
    Row row = {plan.name()};
    for (const pb::PlanStatus::Partition& partition : plan.partitions()) {
      row.push_back(absl::StrCat(partition.nodes(), " nodes on ", partition.device()));
    }
    return row;
  });
  PrintList("Longest nodes of the latest traced step", task.timeline().events(),
            [](const pb::Timeline::Event& event) {
              return Row{event.node(), event.device(), Count(event.micros()) + " us"};
            });
}

}  // namespace

int ShowStatus(const ServerFlags& server, bool as_json) {
  pb::StatusRequest request;
  request.set_whole_cluster(true);
  pb::ClusterStatus status;
  Require(status.ParseFromString(Ask(server, "headrace.pb.PeerService", "Status",
                                     request.SerializeAsCord(), absl::Seconds(15))),
          "The server's answer is malformed");
  if (as_json) std::cout << StatusJson(status);
  for (int i = 0; !as_json && i < status.tasks_size(); ++i) {
    if (i > 0) std::cout << "\n";
    PrintTask(status.tasks(i));
  }
  return std::cout.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}

int CheckHealth(const ServerFlags& server) {
  constexpr std::string_view kServing = "\x08\x01";  // A HealthCheckResponse.
  if (Ask(server, "grpc.health.v1.Health", "Check", {}, absl::Seconds(3)) != kServing) {
    Fail(Code::kUnavailable, "The server is shutting down");
  }
  std::cout << "serving\n";
  return EXIT_SUCCESS;
}

}  // namespace headrace
