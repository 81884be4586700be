#include "server/exec/straight_function.h"

#include <algorithm>
#include <ranges>

#include "absl/container/flat_hash_set.h"

namespace headrace {
namespace {

std::vector<Crossing> Computed(const BoundGraph& bound, std::vector<Crossing> values) {
  std::erase_if(values, [&](Crossing value) { return bound.graph[value.node].role == Role::kArg; });
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

}  // namespace

std::unique_ptr<StraightFunction> StraightFunction::Create(const BoundGraph& bound) {
  Block block;
  std::vector<Crossing> returned(bound.num_results);
  for (const int index : TopologicalOrder(bound.graph)) {
    const Node& node = bound.graph[index];
    const Operation& operation = bound.operations[index];
    const bool computes =
        operation.opcode == Opcode::kKernel &&
        (operation.cost == Cost::kByInputSize || operation.cost == Cost::kTrivial);
    if (std::ranges::any_of(node.info->outputs, &EdgeType::is_ref)) return nullptr;
    if (operation.opcode == Opcode::kRetval) {
      returned[operation.operand] = {node.inputs[0].node, node.inputs[0].output};
    } else if (computes || operation.opcode == Opcode::kConst ||
               operation.opcode == Opcode::kForward || operation.opcode == Opcode::kNoOp) {
      block.push_back(index);
    } else if (operation.opcode != Opcode::kArg) {
      return nullptr;
    }
  }
  return std::unique_ptr<StraightFunction>(new StraightFunction(bound, block, returned));
}

StraightFunction::StraightFunction(const BoundGraph& bound, const Block& block,
                                   const std::vector<Crossing>& returned)
    : bound_(bound),
      computed_(Computed(bound, returned)),
      listing_(bound, std::vector<bool>(bound.size()), block, computed_) {
  for (const Crossing value : listing_.arguments) arguments_.push_back(SourceOf(value));
  for (const Crossing value : returned) results_.push_back(SourceOf(value));
  absl::flat_hash_set<std::pair<bool, int>> used_later;
  for (auto* sources : {&results_, &arguments_}) {
    for (Source& source : *sources | std::views::reverse) {
      source.last_use = used_later.insert({source.is_arg, source.index}).second;
    }
  }
}

StraightFunction::Source StraightFunction::SourceOf(Crossing value) const {
  const Operation& operation = bound_.operations[value.node];
  if (operation.opcode == Opcode::kArg) return {true, operation.operand};
  return {false, static_cast<int>(std::ranges::lower_bound(computed_, value) - computed_.begin())};
}

std::vector<Tensor> StraightFunction::Run(const Context& context, std::vector<Tensor> args) {
  std::unique_ptr<Machine> machine(spare_.exchange(nullptr));
  if (machine == nullptr) machine = std::make_unique<Machine>(listing_);
  absl::InlinedVector<Tensor, 4> values;
  for (const Source source : arguments_) values.push_back(source.Take(args[source.index]));
  machine->Begin(values.data());
  RunToEnd(*machine, context);
  values.resize(listing_.results.size());
  machine->End(values.data());
  machine.reset(spare_.exchange(machine.release()));

  std::vector<Tensor> results;
  results.reserve(results_.size());
  for (const Source source : results_) {
    results.push_back(source.Take(source.is_arg ? args[source.index] : values[source.index]));
  }
  return results;
}

void StraightFunction::RunToEnd(Machine& machine, const Context& context) {
  const FlushSubnormals flush;
  for (auto stop = Machine::Stop::kSliceOver; stop != Machine::Stop::kEnded;) {
    context.cancellation->ThrowIfCancelled();
    if (stop == Machine::Stop::kCostlyNode) met_costly_ = true;
    try {
      stop = machine.Resume(context, /*run_costly=*/stop == Machine::Stop::kCostlyNode);
    } catch (const std::exception&) {
      context.cancellation->ThrowIfCancelled();
      Throw(BlameNode(CurrentExceptionStatus(), *bound_.graph[machine.current_node()].info));
    }
  }
}

}  // namespace headrace
