#include "client/cpp/results.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "nlohmann/json.hpp"

namespace headrace::client {
namespace {

std::string Quote(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// A viewer drops events that overlap on one track without nesting, as those of one thread may when
// they wait. So each device gets as many tracks as it had events at one time.
struct Process {
  size_t id = 0;
  std::vector<absl::Time> track_ends;

  size_t Place(const TraceEvent& event) {
    auto track =
        std::ranges::find_if(track_ends, [&](absl::Time end) { return end <= event.start; });
    if (track == track_ends.end()) track = track_ends.emplace(track);
    *track = event.start + event.duration;
    return track - track_ends.begin() + 1;
  }
};

}  // namespace

std::string ToChromeTrace(const std::vector<TraceEvent>& events) {
  std::multimap<absl::Time, const TraceEvent*> by_start;
  for (const TraceEvent& event : events) by_start.emplace(event.start, &event);
  std::map<std::string, Process> processes;
  std::string text = R"({"displayTimeUnit":"ns","traceEvents":[)";
  const char* separator = "\n";
  for (const auto& [start, event] : by_start) {
    Process& process = processes[event->device];
    if (process.id == 0) {
      process.id = processes.size();
      absl::StrAppendFormat(&text,
                            R"(%s{"ph":"M","name":"process_name","pid":%d,"args":{"name":%s}})",
                            separator, process.id, Quote(event->device));
      separator = ",\n";
    }
    absl::StrAppendFormat(
        &text,
        R"(%s{"ph":"X","cat":"op","name":%s,"pid":%d,"tid":%d,"ts":%.3f,"dur":%.3f,)"
        R"("args":{"op":%s,"label":%s,"thread":%d}})",
        separator, Quote(event->node), process.id, process.Place(*event),
        absl::ToDoubleMicroseconds(start - by_start.begin()->first),
        absl::ToDoubleMicroseconds(event->duration), Quote(event->op), Quote(event->label),
        event->thread);
  }
  return text + "\n]}\n";
}

}  // namespace headrace::client
