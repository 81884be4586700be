#include "server/cli/model.h"

#include <filesystem>
#include <set>

#include "absl/strings/str_join.h"
#include "client/cpp/graph_state.h"
#include "client/cpp/guard.h"
#include "client/cpp/import.h"
#include "kernels/wire/tensor_codec.h"
#include "server/cli/model_file.h"

namespace headrace {
namespace {

namespace fs = std::filesystem;

std::string JoinTags(const std::set<std::string>& tags) { return absl::StrJoin(tags, ","); }

std::string TagsOf(const pb::MetaGraphDef& meta) {
  return JoinTags({meta.meta_info_def().tags().begin(), meta.meta_info_def().tags().end()});
}

pb::MetaGraphDef& PickGraph(ModelFile& file, const std::vector<std::string>& tags) {
  if (tags.empty() && file.graphs.size() == 1) return file.graphs[0];
  const std::string wanted = tags.empty() ? "serve" : JoinTags({tags.begin(), tags.end()});
  std::vector<std::string> offered;
  for (pb::MetaGraphDef& meta : file.graphs) {
    if (offered.emplace_back(TagsOf(meta)) == wanted) return meta;
  }
  Fail(Code::kNotFound, "The model has no graph with the tags '", wanted, "'. With --tags, pick '",
       absl::StrJoin(offered, "' or '"), "'");
}

std::string Describe(const ModelFile& file, const pb::MetaGraphDef& picked) {
  constexpr const char* kKinds[] = {"GraphDef", "MetaGraph", "SavedModel"};
  std::string text = kKinds[static_cast<int>(file.kind)];
  if (!TagsOf(picked).empty()) absl::StrAppend(&text, " with the tags ", TagsOf(picked));
  for (const pb::MetaGraphDef& meta : file.graphs) {
    if (&meta != &picked) absl::StrAppend(&text, " (or --tags ", TagsOf(meta), ")");
  }
  return text;
}

void AddPorts(const std::string& key, const pb::TensorInfo& info, Model::Ports& ports) {
  const PartialShape shape =
      info.has_tensor_shape() ? DecodeShape(info.tensor_shape()) : PartialShape();
  if (info.has_coo_sparse()) {
    const pb::TensorInfo::CooSparse& parts = info.coo_sparse();
    const auto of = [](std::vector<int64_t> dims) { return PartialShape(std::move(dims)); };
    ports[key + ".indices"] = {parts.indices_tensor_name(), DType::kInt64, of({-1, shape.rank()})};
    ports[key + ".values"] = {parts.values_tensor_name(), DecodeDType(info.dtype()), of({-1})};
    ports[key + ".dense_shape"] = {parts.dense_shape_tensor_name(), DType::kInt64,
                                   of({shape.rank()})};
  } else if (info.has_composite_tensor()) {
    int index = 0;
    for (const pb::TensorInfo& part : info.composite_tensor().components()) {
      AddPorts(absl::StrCat(key, ".", index++), part, ports);
    }
  } else {
    ports[key] = {info.name(), DecodeDType(info.dtype()), shape};
  }
}

void ReadSignatures(const pb::MetaGraphDef& meta, Model& model) {
  for (const auto& [name, def] : meta.signature_def()) {
    if (name == "__saved_model_init_op") {
      for (const auto& [key, info] : def.outputs()) model.init_nodes.push_back(info.name());
    }
    if (name.starts_with("__saved_model_")) continue;
    Model::Signature& signature = model.signatures[name];
    for (const auto& [key, info] : def.inputs()) AddPorts(key, info, signature.inputs);
    for (const auto& [key, info] : def.outputs()) AddPorts(key, info, signature.outputs);
  }
}

const pb::CollectionDef& Collection(const pb::MetaGraphDef& meta, const char* name) {
  const auto it = meta.collection_def().find(name);
  return it == meta.collection_def().end() ? pb::CollectionDef::default_instance() : it->second;
}

void ReadAssets(const pb::MetaGraphDef& meta, const fs::path& folder, Model& model) {
  const auto add = [&](const pb::AssetFileDef& asset) {
    model.assets[asset.tensor_info().name()] = folder / "assets" / asset.filename();
  };
  for (const auto& any : Collection(meta, "saved_model_assets").any_list().value()) {
    pb::AssetFileDef asset;
    Require(asset.ParseFromString(any.value()), "The model's list of assets is malformed");
    add(asset);
  }
  std::ranges::for_each(meta.asset_file_def(), add);
}

// What TensorFlow's loader does before the first step.
void ReadSetup(const ModelFile& file, const pb::MetaGraphDef& meta, Model& model) {
  for (const char* name : {"saved_model_main_op", "legacy_init_op", "table_initializer"}) {
    const auto& nodes = Collection(meta, name).node_list().value();
    if (model.init_nodes.empty()) model.init_nodes.assign(nodes.begin(), nodes.end());
  }
  const fs::path path = fs::absolute(file.path);
  const bool has_folder = file.kind == ModelFile::Kind::kSavedModel;
  if (has_folder) ReadAssets(meta, path.parent_path(), model);
  const pb::SaverDef& saver = meta.saver_def();
  if (saver.restore_op_name().empty()) return;
  model.saver = {saver.filename_tensor_name(), saver.restore_op_name()};
  const std::string prefix =
      path.parent_path() / (has_folder ? "variables/variables" : path.stem());
  if (std::error_code ignored; fs::exists(prefix + ".index", ignored)) model.checkpoint = prefix;
}

}  // namespace

Model LoadModel(const std::string& path, const std::vector<std::string>& tags, bool clear_devices) {
  ModelFile file = ReadModelFile(path);
  pb::MetaGraphDef& meta = PickGraph(file, tags);
  Model model;
  model.description = Describe(file, meta);
  ReadSignatures(meta, model);
  ReadSetup(file, meta, model);
  pb::GraphDef& graph = *meta.mutable_graph_def();
  const auto visit = [&](pb::NodeDef& node) {
    ++model.op_counts[node.op()];
    if (clear_devices) node.clear_device();
  };
  std::ranges::for_each(*graph.mutable_node(), visit);
  for (pb::FunctionDef& function : *graph.mutable_library()->mutable_function()) {
    std::ranges::for_each(*function.mutable_node_def(), visit);
    ++model.num_functions;
  }
  client::ImportGraph(model.graph, std::move(graph));
  return model;
}

std::vector<client::Output> UnreadOutputs(const client::Graph& graph) {
  const std::vector<client::Node> nodes = graph.nodes();
  std::set<std::string_view> used;
  for (const client::Node& node : nodes) {
    for (const std::string& input : node.inputs())
      used.insert(client::TensorName::Parse(input).node);
  }
  std::vector<client::Output> outputs;
  for (const client::Node& node : nodes) {
    if (used.contains(node.name())) continue;
    const int count = client::Internals::Data(node).opaque ? 1 : node.num_outputs();
    for (int i = 0; i < count; ++i) outputs.push_back(client::ValueOrThrow(node.output(i)));
  }
  return outputs;
}

}  // namespace headrace
