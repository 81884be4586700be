#include <algorithm>
#include <filesystem>
#include <iostream>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/cpp/guard.h"
#include "client/cpp/session.h"
#include "client/cpp/suggest.h"
#include "server/cli/commands.h"
#include "server/cli/feed_value.h"
#include "server/cli/files.h"
#include "server/cli/local_channel.h"
#include "server/cli/model.h"
#include "server/cli/npy.h"

namespace headrace {
namespace {

namespace fs = std::filesystem;
using client::ValueOrThrow;

template <typename Map>
std::vector<std::string_view> KeysOf(const Map& map) {
  std::vector<std::string_view> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

// Empty if none was asked for, and the model has no obvious one.
Model::Signature PickSignature(const Model& model, const std::optional<std::string>& name) {
  const auto it = model.signatures.find(name.value_or("serving_default"));
  if (it != model.signatures.end()) return it->second;
  if (!name)
    return model.signatures.size() == 1 ? model.signatures.begin()->second : Model::Signature();
  Fail(Code::kNotFound, "The model has no signature '", *name, "'. It has ",
       model.signatures.empty() ? "none" : absl::StrJoin(KeysOf(model.signatures), ", "));
}

// The graph's name for a key of the signature or a name in the graph.
std::string Translate(const Model& model, const Model::Ports& ports, const std::string& name,
                      std::string_view flag) {
  if (const auto port = ports.find(name); port != ports.end()) return port->second.tensor;
  if (model.graph.FindOutput(name).status().code() != Code::kNotFound) return name;
  const std::vector<client::Node> nodes = model.graph.nodes();
  std::vector<std::string_view> names;
  names.reserve(nodes.size());
  for (const client::Node& node : nodes) names.push_back(node.name());
  const std::string_view stem = absl::StripSuffix(name, ":0");
  std::string hint = client::DidYouMean(stem, KeysOf(ports));
  if (hint.empty()) hint = client::DidYouMean(stem, names);
  if (hint.empty()) hint = ". `headrace inspect` lists its inputs and outputs";
  Fail(Code::kNotFound, flag, ": The model has no '", name, "'", hint);
}

// By the full names of their tensors.
using Feeds = std::map<std::string, Tensor>;

// The user's feeds, and the paths of the model's assets.
Feeds ReadFeeds(const Model& model, const Model::Signature& signature, const RunFlags& flags) {
  Feeds feeds;
  for (const std::string& feed : flags.feeds) {
    const size_t equals = feed.find('=');
    Require(equals != std::string::npos, "--feed ", feed,
            ": It must be NAME=FILE.npy or NAME=VALUE");
    const std::string name = feed.substr(0, equals);
    const client::Output output =
        ValueOrThrow(model.graph.FindOutput(Translate(model, signature.inputs, name, "--feed")));
    Require(!feeds.contains(output.name()), "--feed ", name, ": It is given twice");
    const absl::Status status = Catch(
        [&] { feeds[output.name()] = ReadFeedValue(feed.substr(equals + 1), output.dtype()); });
    Require(status.ok(), "--feed ", name, ": ", status.message());
  }
  for (const auto& [tensor, path] : model.assets) {
    feeds.try_emplace(ValueOrThrow(model.graph.FindOutput(tensor)).name(), Tensor::Scalar(path));
  }
  return feeds;
}

client::Step StepWith(const Feeds& feeds) {
  client::Step step;
  for (const auto& [name, value] : feeds) step.feeds.push_back({name, value});
  return step;
}

std::vector<std::string> DefaultFetches(const Model& model, const Model::Signature& signature) {
  const std::vector<std::string_view> keys = KeysOf(signature.outputs);
  if (!keys.empty()) return {keys.begin(), keys.end()};
  Require(model.signatures.empty(),
          "Give --fetch, or a --signature: ", absl::StrJoin(KeysOf(model.signatures), ", "));
  const std::vector<client::Output> outputs = UnreadOutputs(model.graph);
  Require(outputs.size() == 1,
          "Say what to compute with --fetch. `headrace inspect` lists the model's outputs");
  return {outputs[0].node().name()};
}

// Returns the fetches' names as the user knows them. A node without outputs is only run.
std::vector<std::string> AddFetches(const Model& model, const Model::Signature& signature,
                                    const RunFlags& flags, client::Step& step) {
  std::vector<std::string> labels;
  for (const std::string& label :
       flags.fetches.empty() ? DefaultFetches(model, signature) : flags.fetches) {
    const std::string name = Translate(model, signature.outputs, label, "--fetch");
    if (!model.graph.FindOutput(name).ok() && model.graph.FindNode(name).ok()) {
      step.targets.emplace_back(name);
    } else {
      step.fetches.emplace_back(ValueOrThrow(model.graph.FindOutput(name)));
      labels.push_back(label);
    }
  }
  return labels;
}

// The steps that restore the variables and fill the tables, in order.
std::vector<client::Step> SetupSteps(const Model& model, const RunFlags& flags,
                                     const Feeds& feeds) {
  Feeds assets;
  for (const std::string_view tensor : KeysOf(model.assets)) {
    assets.insert(*feeds.find(ValueOrThrow(model.graph.FindOutput(tensor)).name()));
  }
  std::vector<client::Step> steps;
  if (flags.checkpoint || model.checkpoint) {
    Require(model.saver.has_value(),
            "--checkpoint: The model has no saver. It must be a MetaGraph or a SavedModel");
    const std::string prefix = fs::absolute(
        absl::StripSuffix(flags.checkpoint ? *flags.checkpoint : *model.checkpoint, ".index"));
    steps.push_back(StepWith(assets));
    steps.back().feeds.push_back({model.saver->path_tensor, Tensor::Scalar(prefix)});
    steps.back().targets.emplace_back(model.saver->restore_node);
  }
  if (!model.init_nodes.empty()) {
    steps.push_back(StepWith(assets));
    steps.back().targets.assign(model.init_nodes.begin(), model.init_nodes.end());
  }
  for (const std::string& name : flags.init) {
    steps.push_back(StepWith(feeds));
    steps.back().targets.emplace_back(Translate(model, {}, name, "--init"));
  }
  return steps;
}

client::Session Connect(const Model& model, const RunFlags& flags) {
  client::SessionOptions options;
  options.allow_soft_placement = true;
  // Restoring must not overwrite the variables of others who use the server.
  options.isolate_state = flags.checkpoint || model.checkpoint;
  options.credentials = flags.credentials;
  if (flags.timeout_s) options.timeout = absl::Seconds(*flags.timeout_s);
  return ValueOrThrow(flags.target ? client::Session::Connect(*flags.target, model.graph, options)
                                   : client::ConnectOver(OpenLocalChannel(), model.graph, options));
}

// What the user may have left out, for a step that has failed.
std::string Advice(const absl::Status& status, const Model& model,
                   const Model::Signature& signature, const Feeds& feeds) {
  if (absl::IsFailedPrecondition(status) && !model.checkpoint) {
    return "\nVariables get their values from --checkpoint, or from a node named by --init.";
  }
  std::vector<std::string> missing;
  for (const auto& [key, port] : signature.inputs) {
    if (!feeds.contains(port.tensor)) missing.push_back(key);
  }
  if (!absl::IsInvalidArgument(status) || missing.empty()) return "";
  return absl::StrCat("\nThese inputs of the signature have no --feed: ",
                      absl::StrJoin(missing, ", "));
}

// One path component, which is neither hidden nor in `taken`, even where case does not count.
std::string FileName(std::string_view label, std::set<std::string>& taken) {
  constexpr size_t kMaxStem = 200;
  std::string stem(absl::StripSuffix(label, ":0").substr(0, kMaxStem));
  for (char& c : stem) {
    if (!absl::ascii_isalnum(c) && (&c == stem.data() || (c != '.' && c != '-'))) c = '_';
  }
  std::string name = stem.empty() ? "_" : stem;
  for (int n = 2; !taken.insert(absl::AsciiStrToLower(name)).second; ++n) {
    name = absl::StrCat(stem, "_", n);
  }
  return name + ".npy";
}

std::string Preview(const Tensor& tensor) {
  constexpr int kMaxElements = 20;
  constexpr size_t kMaxLength = 400;
  std::string text = tensor.Summarize(kMaxElements);
  if (text.size() > kMaxLength) text = text.substr(0, kMaxLength) + "...";
  return tensor.rank() == 0 ? text : absl::StrCat("[", text, "]");
}

void Report(const std::vector<std::string>& labels, const client::Results& results,
            const RunFlags& flags) {
  std::set<std::string> taken;
  for (size_t i = 0; i < labels.size(); ++i) {
    const Tensor& tensor = results.fetches[i];
    const std::string path = flags.out ? fs::path(*flags.out) / FileName(labels[i], taken) : "";
    if (flags.out) WriteNpy(tensor, path);
    std::cout << absl::Utf8SafeCEscape(labels[i]) << ": " << Name(tensor.dtype()) << " "
              << tensor.shape().ToString() << (flags.out ? " -> " + path : " = " + Preview(tensor))
              << "\n";
  }
  if (flags.trace) WriteFile(*flags.trace, {client::ToChromeTrace(results.trace)});
}

}  // namespace

int RunModel(const RunFlags& flags) {
  const Model model = LoadModel(flags.model, flags.tags, flags.clear_devices || !flags.target);
  const Model::Signature signature = PickSignature(model, flags.signature);
  const Feeds feeds = ReadFeeds(model, signature, flags);
  const std::vector<client::Step> setup = SetupSteps(model, flags, feeds);
  client::Step step = StepWith(feeds);
  step.options.trace = flags.trace.has_value();
  const std::vector<std::string> labels = AddFetches(model, signature, flags, step);
  std::error_code error;
  if (flags.out) fs::create_directories(*flags.out, error);
  Require(!error, "Cannot make the folder ", flags.out.value_or(""), ": ", error.message());

  const client::Session session = Connect(model, flags);
  for (const client::Step& each : setup) ThrowIfError(session.Run(each).status());
  const absl::StatusOr<client::Results> results = session.Run(step);
  if (!results.ok()) {
    const absl::Status& status = results.status();
    Fail(status.code(), status.message(), Advice(status, model, signature, feeds));
  }
  Report(labels, *results, flags);
  return std::cout.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace headrace
