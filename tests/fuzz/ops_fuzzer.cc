// Calls of every op, with odd shapes, values and attrs. An input is a GraphDef.
//
// HEADRACE_FUZZ_PART=K/N limits the seeds to the Kth of N runs of ops, in name order.
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "tests/fuzz/call_editor.h"
#include "tests/fuzz/op_runner.h"

namespace headrace {
namespace {

const std::vector<const OpDef*>& ChosenOps() {
  static const auto* const chosen = [] {
    const char* const setting = std::getenv("HEADRACE_FUZZ_PART");
    const std::pair<std::string, std::string> numbers =
        absl::StrSplit(setting != nullptr ? setting : "0/1", '/');
    size_t part = 0, parts = 0;
    Require(absl::SimpleAtoi(numbers.first, &part) && absl::SimpleAtoi(numbers.second, &parts) &&
                part < parts,
            "HEADRACE_FUZZ_PART must be K/N, with K below N");
    const std::vector<const OpDef*> all = AllOps().All();
    return new std::vector(all.begin() + all.size() * part / parts,
                           all.begin() + all.size() * (part + 1) / parts);
  }();
  return *chosen;
}

// The ops of which some call has succeeded.
std::set<std::string>& Proven() {
  static auto* const names = new std::set<std::string>;
  return *names;
}

std::string NewCall(const OpDef& op, Dice& dice) {
  pb::GraphDef graph;
  Catch([&] { CallEditor(graph, dice).AddCall(op); }).IgnoreError();
  return graph.SerializeAsString();
}

// An input finds the same files whatever ran before it.
void ResetScratch() {
  static std::filesystem::file_time_type tidy_at;
  if (std::filesystem::last_write_time(".") == tidy_at) return;
  for (const auto& entry : std::filesystem::directory_iterator(".")) {
    std::error_code ignored;
    std::filesystem::remove_all(entry, ignored);
  }
  WriteScratchFile("lines", "1,2\n3,\"4\"\n5\t6\n7\n");
  tidy_at = std::filesystem::last_write_time(".");
}

void Run(std::string_view input) {
  pb::GraphDef graph;
  if (!graph.ParseFromString(input)) return;
  ResetScratch();
  const std::map<std::string, std::vector<Tensor>> outputs = RunCalls(graph);
  for (const pb::NodeDef& node : graph.node()) {
    if (outputs.contains(node.name()) && Proven().insert(node.op()).second) {
      std::fprintf(stderr, "First success: %s\n", node.op().c_str());
    }
  }
}

std::vector<std::string> Seeds() {
  Dice dice(1);
  std::vector<std::string> seeds;
  for (const OpDef* op : ChosenOps()) seeds.push_back(NewCall(*op, dice));
  return seeds;
}

void Mutate(std::string& input, Dice& dice) {
  pb::GraphDef graph;
  const OpDef& op = *dice.Pick(ChosenOps());
  if (dice.OneIn(Proven().contains(op.signature.name) ? 16 : 1) || !graph.ParseFromString(input)) {
    input = NewCall(op, dice);
    return;
  }
  for (int attempt = 0; attempt < 4; ++attempt) {
    if (Catch([&] { CallEditor(graph, dice).Mutate(); }).ok()) break;
  }
  input = graph.SerializeAsString();
}

}  // namespace

FuzzTarget Target() { return {Run, Seeds, Mutate, /*follows_code=*/false}; }

}  // namespace headrace
