#include "server/cli/model_file.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/reflection.h"
#include "google/protobuf/text_format.h"
#include "kernels/core/error.h"
#include "server/cli/files.h"

namespace headrace {
namespace {

namespace fs = std::filesystem;
using google::protobuf::Message;

class FirstError final : public google::protobuf::io::ErrorCollector {
 public:
  void RecordError(int line, int /*column*/, std::string_view message) override {
    if (text.empty()) text = absl::StrCat(" As text, line ", line + 1, ": ", message);
  }
  // Unknown fields are skipped, because Headrace declares only those that it reads. But it declares
  // all that make up a value, so an unknown one there is a slip that would change the result.
  void RecordWarning(int line, int /*column*/, std::string_view message) override {
    for (const char* type : {"TensorProto", "TensorShapeProto", "TensorShapeProto.Dim", "AttrValue",
                             "AttrValue.ListValue"}) {
      if (misspelling.empty() && absl::StrContains(message, absl::StrCat(".", type, "\" has no"))) {
        misspelling = absl::StrCat("line ", line + 1, ": ", message);
      }
    }
  }

  std::string text;
  std::string misspelling;
};

// Text spells out the message inside an Any. Only assets matter, and unknown fields are skipped.
class AnyAsAsset final : public google::protobuf::TextFormat::Finder {
 public:
  const google::protobuf::Descriptor* FindAnyType(const Message& /*message*/,
                                                  const std::string& /*prefix*/,
                                                  const std::string& /*name*/) const override {
    return pb::AssetFileDef::descriptor();
  }
};

std::string FindFile(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return path;
  for (const char* name : {"saved_model.pb", "saved_model.pbtxt"}) {
    if (fs::exists(path / name, ignored)) return path / name;
  }
  Fail(Code::kNotFound, "The folder ", path.string(),
       " has no saved_model.pb or saved_model.pbtxt");
}

// One kind of message can parse as another, but then its nodes are nonsense.
bool IsPlausible(const pb::GraphDef& graph) {
  return graph.node_size() > 0 && std::ranges::all_of(graph.node(), [](const pb::NodeDef& node) {
           return !node.name().empty() && !node.op().empty() &&
                  std::ranges::all_of(node.op(), absl::ascii_isprint);
         });
}

// The text parser lists a map's entries as written, and the first use of the map keeps the last.
void RequireDistinctKeys(const Message& message, const std::string& path) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const google::protobuf::FieldDescriptor* field : fields) {
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) {
      RequireDistinctKeys(reflection.GetMessage(message, field), path);
      continue;
    }
    std::set<std::string> keys;
    for (const Message& item : reflection.GetRepeatedFieldRef<Message>(message, field)) {
      RequireDistinctKeys(item, path);
      if (!field->is_map()) continue;
      std::string key;
      google::protobuf::TextFormat::PrintFieldValueToString(item, field->message_type()->map_key(),
                                                            -1, &key);
      const auto* node = google::protobuf::DynamicCastMessage<pb::NodeDef>(&message);
      Require(
          keys.insert(key).second, path, " gives the ", field->name(), " ", key, " twice",
          node != nullptr ? absl::StrCat(" in the node '", absl::CEscape(node->name()), "'") : "");
    }
  }
}

// Tries each kind of message in turn.
void Unwrap(absl::FunctionRef<bool(Message&)> parse, ModelFile& file) {
  if (pb::GraphDef graph; parse(graph) && IsPlausible(graph)) {
    *file.graphs.emplace_back().mutable_graph_def() = std::move(graph);
  } else if (pb::MetaGraphDef meta; parse(meta) && IsPlausible(meta.graph_def())) {
    file.kind = ModelFile::Kind::kMetaGraph;
    file.graphs.push_back(std::move(meta));
  } else if (pb::SavedModel saved; parse(saved)) {
    file.kind = ModelFile::Kind::kSavedModel;
    for (pb::MetaGraphDef& each : *saved.mutable_meta_graphs()) {
      if (IsPlausible(each.graph_def())) file.graphs.push_back(std::move(each));
    }
  }
}

}  // namespace

ModelFile ReadModelFile(const std::string& path) {
  ModelFile file;
  file.path = FindFile(path);
  const std::string bytes = ReadFile(file.path);
  RefuseWideText(bytes, file.path);
  const AnyAsAsset finder;
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.AllowUnknownField(true);
  parser.SetRecursionLimit(100);
  parser.SetFinder(&finder);
  parser.RecordErrorsTo(&error);
  const bool is_binary = std::ranges::any_of(
      bytes, [](char c) { return absl::ascii_iscntrl(c) && !absl::ascii_isspace(c); });
  if (is_binary) Unwrap([&](Message& message) { return message.ParseFromString(bytes); }, file);
  if (!file.graphs.empty()) return file;
  // The parser ends a comment only at a line feed.
  const std::string text =
      absl::StrReplaceAll(absl::StripPrefix(bytes, "\xEF\xBB\xBF"), {{"\r\n", "\n"}, {"\r", "\n"}});
  const auto parse = [&](Message& message) {
    if (!parser.ParseFromString(text, &message)) return false;
    Require(error.misspelling.empty(), file.path, ", ", error.misspelling);
    RequireDistinctKeys(message, file.path);
    return true;
  };
  Unwrap(parse, file);
  Require(!bytes.empty(), file.path, " is empty");
  Require(!file.graphs.empty(), path,
          " holds no GraphDef, MetaGraph or SavedModel with nodes in it.", error.text);
  return file;
}

}  // namespace headrace
