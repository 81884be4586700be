#include "server/graph/lowering.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "protos/graph.pb.h"
#include "server/graph/stock_rewrites.h"

namespace headrace {
namespace {

std::string_view BaseName(std::string_view op_name) {
  return absl::StripPrefix(absl::StripPrefix(op_name, "Stateless"), "Stateful");
}

// For each of a loop's variables, whether the body hands it on untouched.
std::vector<bool> FindInvariants(const LibraryFunction* body, size_t count) {
  std::vector<bool> invariant(count);
  if (body == nullptr || !body->signature.attrs.empty() || body->signature.inputs.size() != count ||
      body->signature.outputs.size() != count) {
    return invariant;
  }
  absl::flat_hash_map<std::string, std::string_view> identities;
  for (const pb::NodeDef& node : body->def->node_def()) {
    if (node.op() == "Identity" && node.input_size() == 1) {
      identities[node.name() + ":output:0"] = node.input(0);
    }
  }
  for (size_t i = 0; i < count; ++i) {
    const auto ret = body->def->ret().find(body->signature.outputs[i].name);
    if (ret == body->def->ret().end()) continue;
    std::string_view source = ret->second;
    // The bound ends a cycle, which the importer will report.
    for (size_t hops = 0; hops < identities.size() && identities.contains(source); ++hops) {
      source = identities.at(source);
    }
    invariant[i] = source == body->signature.inputs[i].name;
  }
  return invariant;
}

// The variable whose Merge paces the loop. One that the condition reads is needed in any case, so
// choosing it lets the others be pruned.
size_t ChooseDriver(const LibraryFunction* cond, const std::vector<bool>& invariant) {
  if (cond != nullptr && cond->signature.inputs.size() == invariant.size()) {
    absl::flat_hash_map<std::string_view, size_t> variables;
    for (size_t i = 0; i < invariant.size(); ++i) {
      if (!invariant[i]) variables[cond->signature.inputs[i].name] = i;
    }
    for (const pb::NodeDef& node : cond->def->node_def()) {
      for (const std::string& input : node.input()) {
        if (variables.contains(input)) return variables.at(input);
      }
    }
  }
  const size_t first = std::ranges::find(invariant, false) - invariant.begin();
  return first < invariant.size() ? first : 0;
}

class Lowering {
 public:
  Lowering(Importer& importer, const Site& site, const NodeInfo& node, std::vector<Endpoint> inputs,
           const std::vector<int>& controls)
      : importer_(importer),
        builder_(importer.builder()),
        graph_(builder_.graph()),
        site_(site),
        node_(node),
        inputs_(std::move(inputs)),
        controls_(controls),
        // Clients mark the nodes that they expect to prune like dataflow conditionals and loops.
        marked_(node.attrs.GetOr("_lower_using_switch_merge", false)),
        effects_(marked_ ? Effects::kDeclared : Effects::kAllStateful) {}

  Instance Call(const FuncRef& callee) {
    std::vector<int> waits = controls_;
    for (Endpoint& input : inputs_) {
      // A ref is read once. A control edge cannot stand for one output of a Switch.
      if (graph_.TypeOf(input).is_ref || graph_[input.node].role == Role::kSwitch) {
        input = {Emit("argument", "Identity", {input}, controls_)};
      }
      waits.push_back(input.node);
    }
    Deduplicate(waits);
    const Arguments arguments{.values = inputs_,
                              .guarded = std::vector<bool>(inputs_.size(), controls_.empty()),
                              .pivot = Emit("pivot", "NoOp", {}, waits)};
    Instance instance = AfterEffects(
        site_, importer_.Invoke(site_, callee, arguments, node_.outputs, Effects::kAllStateful));
    instance.effects.push_back(arguments.pivot);
    return instance;
  }

  Instance If() {
    return Branch("Switch",
                  {Emit("predicate", "Identity", {ToBool(inputs_[0], controls_)}, controls_)},
                  {node_.attr<FuncRef>("else_branch"), node_.attr<FuncRef>("then_branch")});
  }

  Instance Case() {
    return Branch("_SwitchN", {Emit("index", "Identity", {inputs_[0]}, controls_)},
                  node_.attr<std::vector<FuncRef>>("branches"));
  }

  Instance While() {
    const FuncRef& cond = node_.attr<FuncRef>("cond");
    const FuncRef& body = node_.attr<FuncRef>("body");
    const int count = static_cast<int>(inputs_.size());
    std::vector<bool> invariant = FindInvariants(importer_.library().Find(body.name), count);
    int driver = static_cast<int>(ChooseDriver(importer_.library().Find(cond.name), invariant));
    if (count == 0) {
      inputs_.push_back({builder_.EmitConstant(site_.Inner("driver"), Tensor::Scalar(true))});
      invariant.push_back(false);
    }
    invariant[driver] = false;

    const std::vector<Endpoint> merged = EnterLoop(invariant);
    const auto arguments = [&](std::vector<Endpoint> values, int pivot) {
      std::vector<bool> guarded = invariant;
      guarded.flip();
      values.resize(count);
      return Arguments{std::move(values), std::move(guarded), pivot};
    };
    Instance test =
        importer_.Invoke(site_.Inner("cond"), cond, arguments(merged, merged[driver].node),
                         {{PredicateType(cond)}}, effects_);
    test.effects.push_back(merged[driver].node);
    const Endpoint go = {Emit("LoopCond", "LoopCond", {ToBool(test.outputs[0], {})}, test.effects)};

    std::vector<Endpoint> current = merged;
    std::vector<Endpoint> exits = inputs_;
    for (size_t i = 0; i < merged.size(); ++i) {
      if (invariant[i]) continue;
      current[i] = {Emit(absl::StrCat("switch_", i), "Switch", {merged[i], go}), 1};
      exits[i] = {Emit(absl::StrCat("exit_", i), "Exit", {{current[i].node, 0}})};
    }
    const int pivot = Emit("pivot", "Identity", {current[driver]});
    Instance step = importer_.Invoke(site_.Inner("body"), body, arguments(current, pivot),
                                     node_.outputs, effects_);
    if (count == 0) step.outputs = {current[driver]};

    for (int i = 0; i < std::ssize(merged); ++i) {
      if (invariant[i]) {
        exits[i] = {Emit(absl::StrCat("exit_", i), "Identity", {inputs_[i]}, {exits[driver].node})};
        continue;
      }
      // The next test waits for the driver, so side effects stay in order and are never pruned.
      const int next = Emit(absl::StrCat("next_", i), "NextIteration", {step.outputs[i]},
                            i == driver ? step.effects : std::vector<int>());
      graph_[merged[i].node].inputs[1] = {next};
    }
    return {{exits.begin(), exits.begin() + count}, {exits[driver].node}};
  }

 private:
  int Emit(std::string_view name, std::string_view op, std::vector<Endpoint> inputs,
           std::vector<int> controls = {}, Attrs attrs = {}) {
    return builder_.Emit(site_.Inner(name), op, std::move(inputs), std::move(controls),
                         std::move(attrs));
  }

  Endpoint ToBool(Endpoint value, const std::vector<int>& controls) {
    if (marked_ && graph_.TypeOf(value) == EdgeType{DType::kBool}) return value;
    return {Emit("to_bool", "ToBool", {value}, controls)};
  }

  DType PredicateType(const FuncRef& cond) const {
    const LibraryFunction* function = importer_.library().Find(cond.name);
    if (function == nullptr) return DType::kBool;
    Attrs attrs = cond.attrs;
    CompleteAttrs(function->signature, attrs);
    const std::vector<EdgeType> types = ExpandArgs(function->signature.outputs, attrs);
    return types.size() == 1 ? types[0].dtype : DType::kBool;
  }

  // Holds the outputs back until the effects are done, which then amount to one node at most.
  Instance AfterEffects(const Site& site, Instance instance) {
    if (instance.effects.empty()) return instance;
    const int done = builder_.Emit(site.Inner("effects"), "NoOp", {}, std::move(instance.effects));
    for (Endpoint& output : instance.outputs) {
      output = {builder_.Emit(site.Inner("result"), "Identity", {output}, {done})};
    }
    return {std::move(instance.outputs), {done}};
  }

  // Output k of each `fork` node is live when branch k is chosen.
  Instance Branch(std::string_view fork, Endpoint selector, const std::vector<FuncRef>& branches) {
    const int count = static_cast<int>(branches.size());
    const Attrs fork_attrs = fork == "Switch" ? Attrs() : Attrs{{"num_outs", count}};
    inputs_[0] = selector;
    std::vector<int> forks;
    forks.reserve(inputs_.size());
    for (size_t i = 0; i < inputs_.size(); ++i) {
      forks.push_back(
          Emit(absl::StrCat("switch_", i), fork, {inputs_[i], selector}, {}, fork_attrs));
    }
    // One Merge for each output, and a last one that tells when the chosen branch has finished.
    std::vector<std::vector<Endpoint>> merges(node_.outputs.size() + 1);
    for (int k = 0; k < count; ++k) {
      const Site site = site_.Inner(absl::StrCat("branch_", k));
      Arguments arguments{.guarded = std::vector<bool>(forks.size() - 1, true),
                          .pivot = builder_.Emit(site.Inner("pivot"), "Identity", {{forks[0], k}})};
      for (const int node : std::span(forks).subspan(1)) arguments.values.push_back({node, k});
      Instance branch = importer_.Invoke(site, branches[k], arguments, node_.outputs, effects_);
      branch.outputs.push_back({arguments.pivot});
      branch = AfterEffects(site, std::move(branch));
      for (size_t i = 0; i < merges.size(); ++i) merges[i].push_back(branch.outputs[i]);
    }
    Instance instance;
    for (size_t i = 0; i < merges.size(); ++i) {
      instance.outputs.push_back(
          {Emit(absl::StrCat("merge_", i), "Merge", merges[i], {}, {{"N", count}})});
    }
    instance.effects = {instance.outputs.back().node};
    instance.outputs.pop_back();
    return instance;
  }

  // Each variable's value in the current iteration. The Merges still lack their back edges.
  std::vector<Endpoint> EnterLoop(const std::vector<bool>& invariant) {
    const std::string frame = absl::StrCat(site_.name, "#", graph_.size());
    const int64_t window = std::max<int64_t>(1, node_.attr<int64_t>("parallel_iterations"));
    std::vector<Endpoint> values;
    for (size_t i = 0; i < inputs_.size(); ++i) {
      const Endpoint entered = {Emit(
          absl::StrCat("enter_", i), "Enter", {inputs_[i]}, controls_,
          {{"frame_name", frame}, {"is_constant", invariant[i]}, {"parallel_iterations", window}})};
      values.push_back(invariant[i] ? entered
                                    : Endpoint{Emit(absl::StrCat("merge_", i), "Merge",
                                                    {entered, entered}, {}, {{"N", 2}})});
    }
    return values;
  }

  Importer& importer_;
  GraphBuilder& builder_;
  Graph& graph_;
  const Site& site_;
  const NodeInfo& node_;
  std::vector<Endpoint> inputs_;
  const std::vector<int>& controls_;
  const bool marked_;
  const Effects effects_;
};

}  // namespace

bool IsExpanded(std::string_view op_name) {
  const std::string_view base = BaseName(op_name);
  return base == "PartitionedCall" || base == "If" || base == "Case" || base == "While" ||
         IsFusion(op_name);
}

Instance Expand(Importer& importer, const Site& site, const NodeInfo& node,
                const std::vector<Endpoint>& inputs, const std::vector<int>& controls) {
  if (node.op != nullptr && IsFusion(node.op_name)) {
    return {Unfuse(importer.builder(), site, node, inputs, controls)};
  }
  Lowering lowering(importer, site, node, inputs, controls);
  if (node.op == nullptr) return lowering.Call({node.op_name, node.attrs});
  const std::string_view base = BaseName(node.op_name);
  if (base == "If") return lowering.If();
  if (base == "Case") return lowering.Case();
  if (base == "While") return lowering.While();
  return lowering.Call(node.attr<FuncRef>("f"));
}

}  // namespace headrace
