#include "server/exec/machine.h"

#include "kernels/core/variable.h"
#include "server/exec/node_rules.h"

namespace headrace {
namespace {

// A slice is this many kernels on tiny values, or fewer on larger ones: some tens of microseconds.
constexpr int64_t kSliceWork = 1024;
constexpr size_t kBytesPerWork = 256;

}  // namespace

Machine::Machine(const Listing& listing)
    : listing_(listing),
      registers_(listing.num_registers),
      scratch_(listing.max_operands),
      flags_(listing.num_flags) {
  for (const auto& [index, constant] : listing.pinned) {
    registers_[index] = listing.constants[constant];
  }
}

void Machine::Begin(Tensor* arguments) {
  std::move(arguments, arguments + listing_.arguments.size(), registers_.begin());
  step_ = listing_.steps.data();
}

void Machine::End(Tensor* results) {
  for (const int32_t index : listing_.results) *results++ = std::move(registers_[index]);
}

inline bool Machine::IsLive(const Step& step, const Operand* operands) const {
  for (int i = 0; i < step.num_inputs; ++i) {
    if (!registers_[operands[i].index].valid()) return false;
  }
  for (int i = 0; i < step.num_guards; ++i) {
    if (flags_[operands[step.num_inputs + i].index] == 0) return false;
  }
  return true;
}

inline void Machine::Release(const Operand* inputs, int count) {
  for (int i = 0; i < count; ++i) {
    if (inputs[i].last_use) registers_[inputs[i].index].Reset();
  }
}

inline void Machine::Fetch(Operand input, Tensor& to) {
  Tensor& value = registers_[input.index];
  if (input.reads_ref) [[unlikely]] {
    Tensor read = ReadRef(value);
    if (input.last_use) value.Reset();
    to = std::move(read);
  } else if (input.last_use) {
    to = std::move(value);
  } else {
    std::destroy_at(&to);
    std::construct_at(&to, value);
  }
}

inline void Machine::Pass(Operand input, int32_t to) {
  if (to == input.index && !input.reads_ref) return;
  if (to != Operand::kUnused) return Fetch(input, registers_[to]);
  Fetch(input, scratch_[0]);  // Reading a ref can fail, even if nobody wants the value.
  scratch_[0].Reset();
}

inline size_t Machine::InputBytes(const Step& step, const Operand* inputs) const {
  size_t bytes = 0;
  for (int i = 0; i < step.num_inputs; ++i) {
    const Tensor& value = registers_[inputs[i].index];
    bytes += inputs[i].reads_ref ? BytesOf(ReadRef(value)) : BytesOf(value);
  }
  return bytes;
}

inline void Machine::RunKernel(const Context& context, const Step& step, const Operand* inputs,
                               const Operand* outputs) {
  Tensor* const arguments = scratch_.data();
  for (int i = 0; i < step.num_inputs; ++i) Fetch(inputs[i], arguments[i]);
  const bool in_place = step.num_outputs == 1 && outputs[0].index != Operand::kUnused;
  Tensor* const results = in_place ? &registers_[outputs[0].index] : arguments + step.num_inputs;
  const NodeInfo& node = *step.kernel->node;
  Call call(node, context, arguments, results);
  step.kernel->kernel->Compute(call);
  CheckOutputs(node, results);
  for (int i = 0; i < step.num_inputs; ++i) arguments[i].Reset();
  for (int i = 0; !in_place && i < step.num_outputs; ++i) {
    if (outputs[i].index != Operand::kUnused) registers_[outputs[i].index] = std::move(results[i]);
    results[i].Reset();
  }
}

void Machine::RunMerge(const Step& step, const Operand* inputs, const Operand* outputs) {
  int32_t live = 0;
  while (live < step.num_inputs && !registers_[inputs[live].index].valid()) ++live;
  flags_[step.flag] = static_cast<uint8_t>(live < step.num_inputs);
  if (live < step.num_inputs) {
    Pass(inputs[live], outputs[0].index);
    if (outputs[1].index != Operand::kUnused) registers_[outputs[1].index] = Tensor::Scalar(live);
  }
  Release(inputs, step.num_inputs);
}

// Variables may trade registers, so all that move are taken out before any is put back.
inline bool Machine::CarryOver(const Step& step, const Operand* next, const Operand* first) {
  bool any_live = false;
  for (int i = 0; i < step.num_inputs; ++i) {
    any_live |= registers_[next[i].index].valid();
    if (next[i].index != first[i].index) scratch_[i] = std::move(registers_[next[i].index]);
  }
  for (int i = 0; i < step.num_inputs; ++i) {
    if (next[i].index != first[i].index) registers_[first[i].index] = std::move(scratch_[i]);
  }
  return any_live;
}

Machine::Stop Machine::Resume(const Context& context, bool run_costly) {
  using enum Listing::Code;
  const Step* const end = listing_.steps.data() + listing_.steps.size();
  const Step* const exempt = run_costly ? step_ : nullptr;
  for (int64_t work = 0; step_ != end;) {
    if (work >= kSliceWork) return Stop::kSliceOver;
    const Step& step = *step_;
    const Operand* const inputs = listing_.operands.data() + step.first_operand;
    const Operand* const outputs = inputs + step.num_inputs + step.num_guards;
    if (step.may_be_dead && step.code != kMerge) {
      const bool live = IsLive(step, inputs);
      flags_[step.flag] = static_cast<uint8_t>(live);
      if (!live) {
        Release(inputs, step.num_inputs);
        ++step_;
        continue;
      }
    }
    switch (step.code) {
      case kKernel: {
        const size_t bytes = step.by_input_size ? InputBytes(step, inputs) : 0;
        if (bytes >= kCostlyInputBytes && step_ != exempt) return Stop::kCostlyNode;
        work += 1 + static_cast<int64_t>(bytes / kBytesPerWork);
        RunKernel(context, step, inputs, outputs);
        break;
      }
      case kConst:
        if (outputs[0].index == Operand::kUnused) break;
        std::destroy_at(&registers_[outputs[0].index]);
        std::construct_at(&registers_[outputs[0].index], listing_.constants[step.operand]);
        break;
      case kForward:
        Pass(inputs[0], outputs[0].index);
        break;
      case kSwitch: {
        const Tensor& selector = registers_[inputs[1].index];
        const int taken = inputs[1].reads_ref ? SwitchOutput(ReadRef(selector), step.num_outputs)
                                              : SwitchOutput(selector, step.num_outputs);
        Pass(inputs[0], outputs[taken].index);
        Release(inputs + 1, 1);
        break;
      }
      case kMerge:
        RunMerge(step, inputs, outputs);
        break;
      case kExit:
        if (!registers_[outputs[0].index].valid()) Pass(inputs[0], outputs[0].index);
        [[fallthrough]];
      case kNoOp:
        Release(inputs, step.num_inputs);
        break;
      case kRepeat:
        if (!CarryOver(step, inputs, outputs)) break;
        step_ = listing_.steps.data() + step.operand;
        ++work;
        continue;
    }
    ++step_;
  }
  return Stop::kEnded;
}

}  // namespace headrace
