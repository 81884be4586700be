#include "client/cpp/graph_state.h"

#include <array>
#include <atomic>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "client/cpp/guard.h"
#include "client/cpp/suggest.h"

namespace headrace::client {
namespace {

bool IsNumber(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

bool IsWord(std::string_view text) {
  return !text.empty() && absl::ascii_isalpha(text[0]) &&
         std::ranges::all_of(text, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

enum DevicePart { kJob, kReplica, kTask, kType, kIndex };
using DeviceParts = std::array<std::string, kIndex + 1>;

void OverlayDevice(std::string_view device, DeviceParts& parts) {
  const auto set = [&](DevicePart part, std::string_view value) {
    if (value == "*") return;
    Require(part == kJob || part == kType ? IsWord(value) : IsNumber(value), "The device '", device,
            "' is not of the form /job:NAME/replica:0/task:0/device:CPU:0");
    parts[part] = value;
  };
  for (const std::string_view piece : absl::StrSplit(device, '/', absl::SkipEmpty())) {
    using Halves = std::pair<std::string_view, std::string_view>;
    const auto [key, value] = Halves(absl::StrSplit(piece, absl::MaxSplits(':', 1)));
    const std::string upper = absl::AsciiStrToUpper(key);
    if (key == "job") {
      set(kJob, value);
    } else if (key == "replica" || key == "task") {
      set(key == "task" ? kTask : kReplica, value);
    } else if (upper == "CPU" || upper == "GPU") {
      set(kType, upper);
      set(kIndex, value);
    } else {
      const auto [type, index] = Halves(absl::StrSplit(value, absl::MaxSplits(':', 1)));
      set(kType, key == "device" ? type : "");
      if (type != value) set(kIndex, index);
    }
  }
}

uint64_t NewGraphId() {
  static std::atomic<uint64_t> next = 1;
  return next++;
}

}  // namespace

std::string MergeDevices(std::string_view outer, std::string_view inner) {
  DeviceParts parts;
  OverlayDevice(outer, parts);
  OverlayDevice(inner, parts);
  if (!parts[kIndex].empty() && parts[kType].empty()) parts[kType] = "*";
  if (parts[kIndex].empty() && !parts[kType].empty()) parts[kIndex] = "*";
  constexpr const char* kLabels[] = {"/job:", "/replica:", "/task:", "/device:", ":"};
  std::string device;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (!parts[i].empty()) absl::StrAppend(&device, kLabels[i], parts[i]);
  }
  return device;
}

const StaticValue& NodeData::output(int index) const {
  static const auto* const unknown = new StaticValue;
  if (opaque && index >= 0) return *unknown;
  Require(0 <= index && index < std::ssize(outputs), "The node '", name, "' has no output ", index,
          ": its op ", op, " gives ", outputs.size());
  return outputs[index];
}

TensorName TensorName::Parse(std::string_view text) {
  if (text.starts_with('^')) return {text.substr(1), kControl};
  const size_t colon = text.rfind(':');
  int index = 0;
  if (colon == std::string_view::npos || !IsNumber(text.substr(colon + 1)) ||
      !absl::SimpleAtoi(text.substr(colon + 1), &index)) {
    return {text, 0};
  }
  return {text.substr(0, colon), index};
}

GraphState::GraphState() : id_(NewGraphId()) {}

const NodeData* GraphState::TryFind(std::string_view name) const {
  const auto it = positions_.find(name);
  return it == positions_.end() ? nullptr : &Internals::Data(nodes_[it->second]);
}

Node GraphState::Find(std::string_view name) const {
  if (const auto it = positions_.find(name); it != positions_.end()) return nodes_[it->second];
  std::vector<std::string_view> names;
  names.reserve(nodes_.size());
  for (const Node& node : nodes_) names.push_back(node.name());
  Fail(Code::kNotFound, "The graph has no node '", name, "'", DidYouMean(name, names));
}

const OpEntry* GraphState::TryFindOp(std::string_view name) const {
  if (const auto it = functions.find(name); it != functions.end()) return &it->second.entry;
  const auto it = ExportedOps().find(name);
  return it == ExportedOps().end() ? nullptr : &it->second;
}

std::string GraphState::UniqueName(const std::string& stem) {
  int& count = name_counts_[stem];
  std::string name;
  do {
    name = count == 0 ? stem : absl::StrCat(stem, "_", count);
    ++count;
  } while (positions_.contains(name));
  return name;
}

void GraphState::Append(std::vector<NodeData> nodes, absl::Cord fragment) {
  for (NodeData& data : nodes) {
    data.graph = id_;
    data.fragment = fragments_.size();
    nodes_.push_back(Internals::MakeNode(std::move(data)));
    positions_[nodes_.back().name()] = nodes_.size() - 1;
  }
  fragments_.push_back(std::move(fragment));
}

absl::Cord GraphState::Serialize(size_t first) const {
  absl::Cord bytes;
  for (size_t i = first; i < fragments_.size(); ++i) bytes.Append(fragments_[i]);
  return bytes;
}

std::pair<Node, int> Internals::Resolve(const Reference& reference, const GraphState& graph) {
  if (reference.by_name_) {
    const TensorName name = TensorName::Parse(reference.name_);
    const auto lock = graph.Lock();
    return {graph.Find(name.node), name.index};
  }
  Node node = ValueOrThrow(reference.node_);
  Require(Data(node).graph == graph.id(), "The node '", node.name(), "' is of another graph");
  return {std::move(node), reference.index_};
}

}  // namespace headrace::client
