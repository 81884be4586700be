#include "server/cli/model_file.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/text_format.h"
#include "kernels/core/error.h"
#include "protos/saved_model.pb.h"

namespace headrace {
namespace {

namespace fs = std::filesystem;
using google::protobuf::Message;

class FirstError final : public google::protobuf::io::ErrorCollector {
 public:
  void RecordError(int line, int /*column*/, std::string_view message) override {
    if (text.empty()) text = absl::StrCat(" As text, line ", line + 1, ": ", message);
  }
  std::string text;
};

std::string ReadFile(fs::path path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    path /=
        fs::exists(path / "saved_model.pbtxt", ignored) ? "saved_model.pbtxt" : "saved_model.pb";
  }
  const std::ifstream file(path, std::ios::binary);
  if (!file) Fail(Code::kNotFound, "Cannot read ", path.string());
  std::stringstream contents;
  contents << file.rdbuf();
  return std::move(contents).str();
}

// One kind of message can parse as another, but then its nodes are nonsense.
bool IsPlausible(const pb::GraphDef& graph) {
  return graph.node_size() > 0 && std::ranges::all_of(graph.node(), [](const pb::NodeDef& node) {
           return !node.name().empty() && !node.op().empty() &&
                  std::ranges::all_of(node.op(), absl::ascii_isprint);
         });
}

// Tries each kind of message in turn.
std::vector<pb::GraphDef> Unwrap(absl::FunctionRef<bool(Message&)> parse) {
  std::vector<pb::GraphDef> graphs(1);
  if (parse(graphs[0]) && IsPlausible(graphs[0])) return graphs;
  graphs.clear();
  if (pb::MetaGraphDef meta; parse(meta) && IsPlausible(meta.graph_def())) {
    graphs.push_back(std::move(*meta.mutable_graph_def()));
  } else if (pb::SavedModel saved; parse(saved)) {
    for (pb::MetaGraphDef& each : *saved.mutable_meta_graphs()) {
      if (IsPlausible(each.graph_def())) graphs.push_back(std::move(*each.mutable_graph_def()));
    }
  }
  return graphs;
}

}  // namespace

std::vector<pb::GraphDef> ReadModelGraphs(const std::string& path) {
  const std::string bytes = ReadFile(path);
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.AllowUnknownField(true);
  parser.SetRecursionLimit(100);
  parser.RecordErrorsTo(&error);
  const std::string_view text = absl::StripPrefix(bytes, "\xEF\xBB\xBF");
  const bool is_text = std::ranges::none_of(
      text, [](char c) { return absl::ascii_iscntrl(c) && !absl::ascii_isspace(c); });
  std::vector<pb::GraphDef> graphs = Unwrap([&](Message& message) {
    return is_text ? parser.ParseFromString(text, &message) : message.ParseFromString(bytes);
  });
  Require(!graphs.empty(), path, " holds no GraphDef, MetaGraph or SavedModel with nodes in it.",
          error.text);
  return graphs;
}

}  // namespace headrace
