#include "server/exec/listing.h"

#include <algorithm>
#include <limits>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace headrace {
namespace {

using Operand = Listing::Operand;
using Step = Listing::Step;
using StepCode = Listing::Code;

class Assembler {
 public:
  Assembler(const BoundGraph& bound, const std::vector<bool>& may_be_dead, const Block& block,
            Listing& listing)
      : bound_(bound),
        graph_(bound.graph),
        may_be_dead_(may_be_dead),
        block_(block),
        members_(block.begin(), block.end()),
        listing_(listing) {}

  void Run(const std::vector<Crossing>& results) {
    for (const int node : block_) CountUses(node);
    for (const Crossing result : results) {
      ValueOf(result).needs_own_step = true;
      ++ValueOf(result).uses;
    }
    Deduplicate(listing_.waits_for);
    for (const Crossing argument : listing_.arguments) {
      if (argument.output == Crossing::kControl) TakeSignal(argument);
    }
    for (size_t at = 0; at < block_.size();) at = EmitItem(at, /*frame=*/-1);
    for (const Crossing result : results) {
      listing_.results.push_back(result.output == Crossing::kControl ? GiveSignal(result)
                                                                     : ValueOf(result).index);
    }
  }

 private:
  // A tensor and its register, or a control signal and its flag.
  struct Value {
    int32_t index = Operand::kUnused;
    int uses = 0;                 // Those still to be emitted.
    bool needs_own_step = false;  // It leaves the block, or its deadness matters to a Merge.
    bool pinned = false;
  };

  Opcode OpcodeOf(int node) const { return bound_.operations[node].opcode; }
  Value& ValueOf(Crossing crossing) { return values_[{crossing.node, crossing.output}]; }
  Value& ValueOf(Endpoint endpoint) { return values_[{endpoint.node, endpoint.output}]; }

  void CountUses(int node) {
    const auto count = [&](Crossing crossing) {
      if (ValueOf(crossing).uses++ > 0 || members_.contains(crossing.node)) return;
      listing_.arguments.push_back(crossing);
      ValueOf(crossing).index = listing_.num_registers++;
    };
    for (const Endpoint input : graph_[node].inputs) {
      count({input.node, input.output});
      ValueOf(input).needs_own_step |= graph_[node].role == Role::kMerge;
    }
    for (const int control : graph_[node].controls) {
      if (may_be_dead_[control]) {
        count({control, Crossing::kControl});
      } else if (!members_.contains(control)) {
        listing_.waits_for.push_back(control);
      }
    }
  }

  int32_t NewRegister() {
    if (free_.empty()) return listing_.num_registers++;
    const int32_t index = free_.back();
    free_.pop_back();
    return index;
  }

  // The register is not free until Free is called.
  Operand Use(Value& value) { return {value.index, --value.uses == 0}; }

  void Free(const std::vector<Operand>& inputs) {
    // The first input's register is taken first, so that a loop variable tends to stay in place.
    for (auto input = inputs.rbegin(); input != inputs.rend(); ++input) {
      if (input->last_use) free_.push_back(input->index);
    }
  }

  void Append(Step step, const std::vector<Operand>& inputs, const std::vector<Operand>& guards,
              const std::vector<Operand>& outputs) {
    step.first_operand = static_cast<int32_t>(listing_.operands.size());
    step.num_inputs = static_cast<int32_t>(inputs.size());
    step.num_guards = static_cast<int32_t>(guards.size());
    step.num_outputs = static_cast<int32_t>(outputs.size());
    for (const auto* group : {&inputs, &guards, &outputs}) {
      listing_.operands.insert(listing_.operands.end(), group->begin(), group->end());
    }
    listing_.max_operands = std::max(listing_.max_operands, step.num_inputs + step.num_outputs);
    listing_.steps.push_back(step);
  }

  // Turns a control signal that has arrived in a register into a flag.
  void TakeSignal(Crossing crossing) {
    Value& signal = ValueOf(crossing);
    const std::vector<Operand> inputs = {{signal.index, true}};
    signal.index = listing_.num_flags++;
    Append({.code = StepCode::kNoOp, .may_be_dead = true, .flag = signal.index}, inputs, {}, {});
    Free(inputs);
  }

  int32_t GiveSignal(Crossing crossing) {
    const int32_t index = NewRegister();
    Append({.code = StepCode::kConst,
            .may_be_dead = true,
            .operand = AddConstant(Tensor::Scalar(true))},
           {}, {{ValueOf(crossing).index}}, {{index}});
    return index;
  }

  int32_t AddConstant(const Tensor& value) {
    listing_.constants.push_back(value);
    return static_cast<int32_t>(listing_.constants.size() - 1);
  }

  // The step of a node, with a flag if its control edges need one.
  Step NewStep(StepCode code, int node) {
    Step step{.code = code, .may_be_dead = may_be_dead_[node], .node = node};
    const auto signal = values_.find(std::pair(node, Crossing::kControl));
    if (signal != values_.end()) step.flag = signal->second.index = listing_.num_flags++;
    return step;
  }

  Operand InputOf(int node, size_t i) {
    const Endpoint source = graph_[node].inputs[i];
    Operand input = Use(ValueOf(source));
    input.reads_ref = graph_.TypeOf(source).is_ref && !graph_[node].info->inputs[i].is_ref;
    return input;
  }

  std::vector<Operand> InputsOf(int node) {
    std::vector<Operand> inputs;
    inputs.reserve(graph_[node].inputs.size());
    for (size_t i = 0; i < graph_[node].inputs.size(); ++i) inputs.push_back(InputOf(node, i));
    return inputs;
  }

  std::vector<Operand> GuardsOf(int node) {
    std::vector<int> controls = graph_[node].controls;
    for (const Endpoint input : graph_[node].inputs) {
      if (!ValueOf(input).pinned) continue;
      const std::vector<int>& inherited = graph_[input.node].controls;
      controls.insert(controls.end(), inherited.begin(), inherited.end());
    }
    Deduplicate(controls);
    std::vector<Operand> guards;
    for (const int control : controls) {
      if (may_be_dead_[control])
        guards.push_back({ValueOf(Crossing{control, Crossing::kControl}).index});
    }
    return guards;
  }

  // Gives a register to each output that has a use. The last of them takes over that of `heir`, if
  // this is its last use; the step must then leave the value where it is.
  std::vector<Operand> OutputsOf(int node, Operand* heir = nullptr) {
    std::vector<Operand> outputs(graph_[node].info->outputs.size(), {Operand::kUnused});
    for (int i = static_cast<int>(outputs.size()) - 1; i >= 0; --i) {
      const auto value = values_.find(std::pair(node, i));
      if (value == values_.end()) continue;
      const bool inherits = heir != nullptr && heir->last_use;
      outputs[i].index = value->second.index = inherits ? heir->index : NewRegister();
      if (inherits) std::exchange(heir, nullptr)->last_use = false;
    }
    return outputs;
  }

  // A Forward or a Switch, whose first input becomes an output.
  void EmitPassing(Step step, const std::vector<Operand>& inputs,
                   const std::vector<Operand>& guards) {
    std::vector<Operand> released = inputs;
    std::vector<Operand> outputs = OutputsOf(step.node, released.data());
    Free(released);
    if (step.code == StepCode::kForward) outputs.resize(1);  // A loop's Merge has an unused second.
    const bool does_nothing = step.code == StepCode::kForward && guards.empty() &&
                              step.flag == Step::kNoFlag && !inputs[0].reads_ref &&
                              outputs[0].index == inputs[0].index;
    if (!does_nothing) Append(step, inputs, guards, outputs);
  }

  // Most constants just stay in a register. Those that use one then take over its guard.
  void EmitConstant(int node) {
    const int32_t constant = AddConstant(graph_[node].info->attr<Tensor>("value"));
    const auto value = values_.find(std::pair(node, 0));
    if (value != values_.end() && !value->second.needs_own_step &&
        graph_[node].controls.size() <= 1 &&
        !values_.contains(std::pair(node, Crossing::kControl))) {
      value->second = {listing_.num_registers++, std::numeric_limits<int>::max(), false, true};
      listing_.pinned.emplace_back(value->second.index, constant);
      return;
    }
    Step step = NewStep(StepCode::kConst, node);
    step.operand = constant;
    Append(step, {}, GuardsOf(node), OutputsOf(node));
  }

  void EmitMerge(int node) {
    const std::vector<Endpoint>& sources = graph_[node].inputs;
    const auto entry = std::ranges::find_if(
        sources, [&](Endpoint source) { return OpcodeOf(source.node) == Opcode::kEnter; });
    // The Repeat puts a loop variable's next value where its first one was.
    if (entry != sources.end()) {
      return EmitPassing(NewStep(StepCode::kForward, node), {Use(ValueOf(*entry))}, {});
    }
    const std::vector<Operand> inputs = InputsOf(node);
    Step step = NewStep(StepCode::kMerge, node);
    step.may_be_dead = false;  // It has a rule of its own.
    Append(step, inputs, {}, OutputsOf(node));
    Free(inputs);
  }

  void AddScalarFunction(Step& step) {
    const NodeInfo& node = *step.kernel->node;
    const auto [it, is_new] = scalar_functions_.try_emplace(step.kernel);
    if (const ScalarFunction function = is_new ? FindScalarFunction(node) : nullptr) {
      it->second = {function, AddConstant(Tensor::Zeros(node.outputs[0].dtype, {}))};
    }
    std::tie(step.on_scalars, step.operand) = it->second;
  }

  void EmitNode(int node) {
    const Operation& operation = bound_.operations[node];
    if (operation.opcode == Opcode::kConst) return EmitConstant(node);
    if (operation.opcode == Opcode::kMerge) return EmitMerge(node);
    const std::vector<Operand> inputs = InputsOf(node), guards = GuardsOf(node);
    if (operation.opcode == Opcode::kKernel) {
      Step step = NewStep(StepCode::kKernel, node);
      step.by_input_size = operation.cost == Cost::kByInputSize;
      step.kernel = operation.kernel.get();
      Free(inputs);  // A kernel's inputs have left their registers before it runs.
      const std::vector<Operand> outputs = OutputsOf(node);
      // A GPU's kernels are never costed by size, and their scalars are out of the host's reach.
      if (step.by_input_size && outputs.size() == 1 && outputs[0].index != Operand::kUnused &&
          std::ranges::none_of(inputs, &Operand::reads_ref)) {
        AddScalarFunction(step);
      }
      Append(step, inputs, guards, outputs);
    } else if (operation.opcode == Opcode::kNoOp) {
      const Step step = NewStep(StepCode::kNoOp, node);
      if (step.flag != Step::kNoFlag) Append(step, {}, guards, {});
    } else if (operation.opcode == Opcode::kExit) {
      Append({.code = StepCode::kExit, .may_be_dead = true, .node = node}, inputs, guards,
             {{exits_.at(node)}});
      Free(inputs);
    } else {
      const bool is_switch = operation.opcode == Opcode::kSwitch;
      EmitPassing(NewStep(is_switch ? StepCode::kSwitch : StepCode::kForward, node), inputs,
                  guards);
    }
  }

  // Emits a node of `frame` or a whole loop inside it, and returns the position after that.
  size_t EmitItem(size_t at, int frame) {
    const int node = block_[at];
    const int home = HomeFrame(bound_, node);
    if (graph_[node].role == Role::kEnter && home != frame) return EmitLoop(at, home);
    EmitNode(node);
    return at + 1;
  }

  bool IsInside(int node, int frame) const {
    int home = HomeFrame(bound_, node);
    while (home > frame) home = bound_.frames.frames[home].parent;
    return home == frame;
  }

  size_t EmitLoop(size_t begin, int frame) {
    std::vector<int> own;
    size_t end = begin;
    for (; end < block_.size() && IsInside(block_[end], frame); ++end) {
      if (HomeFrame(bound_, block_[end]) == frame) own.push_back(block_[end]);
    }
    // What must last through all iterations gets its register first, and a use after the loop.
    size_t at = begin;
    for (const int node : own) {
      if (OpcodeOf(node) == Opcode::kExit) exits_[node] = NewRegister();
      if (OpcodeOf(node) == Opcode::kConstantEnter) ++ValueOf(Crossing{node, 0}).uses;
      if (graph_[node].role == Role::kEnter) EmitNode(block_[at++]);
    }
    const auto top = static_cast<int32_t>(listing_.steps.size());
    while (at < end) at = EmitItem(at, frame);
    EmitRepeat(own, top);
    for (const int node : own) {
      if (OpcodeOf(node) == Opcode::kExit) {
        EmitPassing(NewStep(StepCode::kForward, node), {{exits_.at(node), true}}, {});
      } else if (OpcodeOf(node) == Opcode::kConstantEnter) {
        const std::vector<Operand> inputs = {Use(ValueOf(Crossing{node, 0}))};
        Append({.code = StepCode::kNoOp, .node = node}, inputs, {}, {});
        Free(inputs);
      }
    }
    return end;
  }

  void EmitRepeat(const std::vector<int>& own, int32_t top) {
    std::vector<Operand> next, first;
    for (const int node : own) {
      if (OpcodeOf(node) != Opcode::kMerge) continue;
      for (const Endpoint source : graph_[node].inputs) {
        if (OpcodeOf(source.node) == Opcode::kEnter) first.push_back({ValueOf(source).index});
        if (OpcodeOf(source.node) == Opcode::kNextIteration) next.push_back(Use(ValueOf(source)));
      }
    }
    Append({.code = StepCode::kRepeat, .operand = top}, next, {}, first);
    Free(next);
  }

  const BoundGraph& bound_;
  const Graph& graph_;
  const std::vector<bool>& may_be_dead_;
  const Block& block_;
  const absl::flat_hash_set<int> members_;
  Listing& listing_;
  absl::flat_hash_map<std::pair<int, int>, Value> values_;  // Only those that have uses.
  absl::flat_hash_map<int, int32_t> exits_;                 // Where each Exit keeps its value.
  absl::flat_hash_map<const BoundKernel*, std::pair<ScalarFunction, int32_t>> scalar_functions_;
  std::vector<int32_t> free_;
};

}  // namespace

Listing::Listing(const BoundGraph& bound, const std::vector<bool>& may_be_dead, const Block& block,
                 const std::vector<Crossing>& results) {
  Assembler(bound, may_be_dead, block, *this).Run(results);
}

std::vector<bool> FindMayBeDead(const BoundGraph& bound) {
  const Graph& graph = bound.graph;
  std::vector<bool> dead(graph.size());
  for (const int index : TopologicalOrder(graph)) {
    const Node& node = graph[index];
    const auto is_dead = [&](int source) { return static_cast<bool>(dead[source]); };
    const auto yields_dead = [&](Endpoint input) {
      return dead[input.node] || graph[input.node].role == Role::kSwitch;
    };
    dead[index] = node.role == Role::kRecv || node.role == Role::kEnter ||
                  std::ranges::any_of(node.inputs, yields_dead) ||
                  std::ranges::any_of(node.controls, is_dead);
  }
  return dead;
}

}  // namespace headrace
