#include <algorithm>

#include "absl/strings/strip.h"
#include "server/graph/session_graph.h"

namespace headrace {

// Copies what the fetches and targets reach. It never looks at the rest of the session's graph, so
// a small step of a large graph is quick to plan.
class SessionGraph::Pruner {
 public:
  Pruner(const SessionGraph& session, const StepSignature& signature)
      : session_(session), source_(session.graph_), signature_(signature) {}

  Graph Run() {
    Require(!signature_.fetches.empty() || !signature_.targets.empty(),
            "A step must have at least one fetch or target");
    for (int i = 0; i < std::ssize(signature_.feeds); ++i) {
      Replace(signature_.feeds[i], {.feed = i});
    }
    for (const auto& [from, to] : signature_.connections) Replace(to, {.source = FindTensor(from)});

    for (int i = 0; i < std::ssize(signature_.fetches); ++i) AddFetch(i);
    for (const std::string& target : signature_.targets) {
      const std::string_view name = SplitTensorName(absl::StripPrefix(target, "^")).first;
      const int node = CopyControl(FindSymbol(name, target).node);
      pruned_[node].is_root = true;
    }
    while (!unwired_.empty()) {
      const int node = unwired_.back();
      unwired_.pop_back();
      Wire(node);
    }
    if (signature_.watches_all) WatchAll();
    for (const std::string& name : signature_.watched) Watch(name, FindSymbol(name, name));
    return std::move(pruned_);
  }

 private:
  using Key = std::pair<int, int>;
  struct Replacement {
    int feed = -1;
    Endpoint source;  // If it is not a feed.
    int arg = -1;     // The feed's node, once something needs it.
  };

  const Symbol& FindSymbol(std::string_view node, std::string_view spelling) const {
    const auto it = session_.symbols_.find(node);
    if (it == session_.symbols_.end()) {
      Fail(Code::kNotFound, "'", spelling, "' was not found in the graph");
    }
    return it->second;
  }

  Endpoint FindTensor(std::string_view name) const {
    const auto [node, output] = SplitTensorName(name);
    return FindSymbol(node, name).Output(output);
  }

  void Replace(std::string_view name, Replacement replacement) {
    const Endpoint tensor = FindTensor(name);
    Require(replacements_.emplace(Key(tensor.node, tensor.output), replacement).second,
            "The tensor '", name, "' is fed more than once");
  }

  void AddFetch(int index) {
    const std::string& name = signature_.fetches[index];
    const Endpoint value = CopyTensor(FindTensor(name), DType::kInvalid);
    Node fetch = MakeNode(session_.ops_, "_Retval", absl::StrCat("_fetch_", index),
                          {{"T", pruned_.TypeOf(value).dtype}, {"index", index}, {"_name", name}});
    fetch.inputs = {value};
    fetch.device = pruned_[value.node].device;
    fetch.is_root = true;
    pruned_.Add(std::move(fetch));
  }

  void RequirePlaced(int node) const {
    const auto error = session_.placement_errors_.find(node);
    if (error != session_.placement_errors_.end()) Throw(error->second);
  }

  int Copy(int node) {
    const auto [it, is_new] = copies_.try_emplace(node, pruned_.size());
    if (!is_new) return it->second;
    RequireImplemented(*source_[node].info);
    RequirePlaced(node);
    unwired_.push_back(pruned_.size());
    return pruned_.Add(source_[node]);
  }

  // `wanted` gives its type to a feed that stands in for an unknown op.
  Endpoint CopyTensor(Endpoint tensor, DType wanted) {
    auto it = replacements_.find(Key(tensor.node, tensor.output));
    if (it != replacements_.end() && it->second.feed < 0) {
      tensor = it->second.source;
      it = replacements_.find(Key(tensor.node, tensor.output));
    }
    const Node& producer = source_[tensor.node];
    const DType dtype = producer.info->op != nullptr ? source_.TypeOf(tensor).dtype : wanted;
    if (it == replacements_.end() || it->second.feed < 0 || dtype == DType::kInvalid) {
      return {Copy(tensor.node), tensor.output};
    }
    Replacement& feed = it->second;
    if (feed.arg < 0) {
      RequirePlaced(tensor.node);
      Node arg =
          MakeNode(session_.ops_, "_Arg", absl::StrCat("_feed_", feed.feed),
                   {{"T", dtype}, {"index", feed.feed}, {"_name", signature_.feeds[feed.feed]}});
      arg.device = producer.device;
      feed.arg = pruned_.Add(std::move(arg));
    }
    return {feed.arg, 0};
  }

  // Waiting for a fed placeholder means waiting for its feed.
  int CopyControl(int node) {
    const Node& source = source_[node];
    const bool is_placeholder = source.info->op != nullptr &&
                                (source.op() == "Placeholder" || source.op() == "PlaceholderV2");
    return is_placeholder ? CopyTensor({node, 0}, DType::kInvalid).node : Copy(node);
  }

  void Wire(int node) {
    const NodeInfoPtr info = pruned_[node].info;
    for (size_t i = 0; i < info->inputs.size(); ++i) {
      const EdgeType wanted = info->inputs[i];
      const Endpoint input = CopyTensor(pruned_[node].inputs[i], wanted.dtype);
      const EdgeType given = pruned_.TypeOf(input);
      if (given.dtype != wanted.dtype || (wanted.is_ref && !given.is_ref)) {
        FailAt(*info, Code::kInvalidArgument, "Input ", i, " of the node '", info->name,
               "' must be ", wanted.dtype, wanted.is_ref ? "_ref" : "", " but is fed ",
               given.dtype);
      }
      pruned_[node].inputs[i] = input;
    }
    for (size_t i = 0; i < pruned_[node].controls.size(); ++i) {
      const int control = CopyControl(pruned_[node].controls[i]);
      pruned_[node].controls[i] = control;
    }
  }

  void Tag(int node, const std::string& name, int output) {
    NodeInfo info = *pruned_[node].info;
    info.attrs.Set(kWatchNameAttr, name);
    info.attrs.Set(kWatchOutputAttr, output);
    pruned_[node].info = std::make_shared<const NodeInfo>(std::move(info));
  }

  void Watch(const std::string& name, const Symbol& symbol) {
    for (int i = 0; i < std::ssize(symbol.info->outputs); ++i) {
      const Endpoint tensor = symbol.Output(i);
      const auto copy = copies_.find(tensor.node);
      if (copy != copies_.end() && tensor.output == 0) Tag(copy->second, name, i);
      const auto feed = replacements_.find(Key(tensor.node, tensor.output));
      if (feed != replacements_.end() && feed->second.arg >= 0) Tag(feed->second.arg, name, i);
    }
  }

  // Nodes from inside functions have no symbols, and go by their own names.
  void WatchAll() {
    for (const auto& [source, copy] : copies_) Tag(copy, source_[source].name(), 0);
    for (const auto& [name, symbol] : session_.symbols_) Watch(name, symbol);
  }

  const SessionGraph& session_;
  const Graph& source_;
  const StepSignature& signature_;
  Graph pruned_;
  absl::flat_hash_map<Key, Replacement> replacements_;
  absl::flat_hash_map<int, int> copies_;
  std::vector<int> unwired_;  // Copies whose edges still point into the session's graph.
};

Graph SessionGraph::Prune(const StepSignature& signature) const {
  return Pruner(*this, signature).Run();
}

}  // namespace headrace
