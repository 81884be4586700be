#include "server/exec/machine.h"

#include <algorithm>
#include <cstring>

#include "kernels/core/variable.h"
#include "server/exec/node_rules.h"

namespace headrace {
namespace {

using Operand = Listing::Operand;
using Step = Listing::Step;

// A slice is this many kernels on tiny values, or fewer on larger ones: some tens of microseconds.
constexpr int64_t kSliceWork = 1024;
constexpr size_t kBytesPerWork = 256;

// One step at a time, with its operands. It is passed by value, so that its pointers can stay in
// the processor's registers across calls of kernels.
struct Processor {
  Tensor& operator[](Operand operand) const { return registers[operand.index]; }
  const Operand* outputs() const { return inputs + step->num_inputs + step->num_guards; }

  [[gnu::always_inline]] bool IsLive() const {
    const int count = step->num_inputs;
    if (count > 0 && !((*this)[inputs[0]].valid() && (*this)[inputs[count - 1]].valid())) {
      return false;
    }
    if (count <= 2 && step->num_guards <= 1) [[likely]] {
      return step->num_guards == 0 || flags[inputs[count].index] != 0;
    }
    return AreAllLive(*this);
  }

  [[gnu::noinline]] static bool AreAllLive(Processor p) {
    const Operand* const guards = p.inputs + p.step->num_inputs;
    return std::all_of(p.inputs, guards, [&](Operand input) { return p[input].valid(); }) &&
           std::all_of(guards, p.outputs(), [&](Operand guard) { return p.flags[guard.index]; });
  }

  [[gnu::always_inline]] void Release(Operand input) const {
    if (input.last_use) (*this)[input].Reset();
  }
  [[gnu::always_inline]] void ReleaseInputs() const {
    for (int i = 0; i < step->num_inputs; ++i) Release(inputs[i]);
  }

  [[gnu::always_inline]] static void Copy(const Tensor& from, Tensor& to) {
    std::destroy_at(&to);
    std::construct_at(&to, from);
  }

  [[gnu::always_inline]] void Fetch(Operand input, Tensor& to) const {
    Tensor& value = (*this)[input];
    if (input.reads_ref) [[unlikely]] {
      Tensor read = ReadRef(value);
      Release(input);
      to = std::move(read);
    } else if (input.last_use) {
      to = std::move(value);
    } else {
      Copy(value, to);
    }
  }

  [[gnu::always_inline]] void Pass(Operand input, Operand output) const {
    if (output.index != input.index || input.reads_ref) Move(*this, input, output);
  }

  [[gnu::noinline]] static void Move(Processor p, Operand input, Operand output) {
    if (output.index != Operand::kUnused) return p.Fetch(input, p[output]);
    p.Fetch(input, *p.scratch);  // Reading a ref can fail, even if nobody wants the value.
    p.scratch->Reset();
  }

  [[gnu::always_inline]] size_t InputBytes() const {
    size_t bytes = 0;
    for (int i = 0; i < step->num_inputs; ++i) {
      const Tensor& value = (*this)[inputs[i]];
      bytes += inputs[i].reads_ref ? BytesOf(ReadRef(value)) : BytesOf(value);
    }
    return bytes;
  }

  [[gnu::always_inline]] bool TryScalars(const Tensor& blank) const {
    const Operand first = inputs[0], last = inputs[step->num_inputs - 1], output = *outputs();
    const Tensor &x = (*this)[first], &y = (*this)[last];
    if ((x.rank() | y.rank()) != 0) return false;
    const uint64_t bits = step->on_scalars(x.data(), y.data());
    // The result often takes the place of an input that is just like it.
    Tensor& result = (*this)[output];
    if (result.dtype() != blank.dtype() || result.buffer() != nullptr) Copy(blank, result);
    std::memcpy(result.mutable_data(), &bits, sizeof(bits));  // An inline value has that much room.
    if (first.index != output.index) Release(first);
    if (last.index != output.index) Release(last);
    return true;
  }

  // Returns the size of the first output, which may be far more than that of the inputs.
  [[gnu::noinline]] static size_t RunKernel(Processor p, const Context& context) {
    const int num_inputs = p.step->num_inputs, num_outputs = p.step->num_outputs;
    const Operand* const outputs = p.outputs();
    for (int i = 0; i < num_inputs; ++i) p.Fetch(p.inputs[i], p.scratch[i]);
    const bool in_place = num_outputs == 1 && outputs[0].index != Operand::kUnused;
    Tensor* const results = in_place ? &p[outputs[0]] : p.scratch + num_inputs;
    const BoundKernel& bound = *p.step->kernel;
    Call call(*bound.node, context, p.scratch, results);
    bound.kernel->Compute(call);
    CheckOutputs(*bound.node, results);
    const size_t made = num_outputs > 0 ? BytesOf(results[0]) : 0;
    for (int i = 0; i < num_inputs; ++i) p.scratch[i].Reset();
    for (int i = 0; !in_place && i < num_outputs; ++i) {
      if (outputs[i].index != Operand::kUnused) p[outputs[i]] = std::move(results[i]);
      results[i].Reset();
    }
    return made;
  }

  [[gnu::always_inline]] void RunSwitch() const {
    const Tensor& selector = (*this)[inputs[1]];
    const int taken = inputs[1].reads_ref ? SwitchOutput(ReadRef(selector), step->num_outputs)
                                          : SwitchOutput(selector, step->num_outputs);
    Pass(inputs[0], outputs()[taken]);
    Release(inputs[1]);
  }

  [[gnu::noinline]] static void RunMerge(Processor p) {
    const Operand* const outputs = p.outputs();
    int32_t live = 0;
    while (live < p.step->num_inputs && !p[p.inputs[live]].valid()) ++live;
    p.flags[p.step->flag] = static_cast<uint8_t>(live < p.step->num_inputs);
    if (live < p.step->num_inputs) {
      p.Pass(p.inputs[live], outputs[0]);
      if (outputs[1].index != Operand::kUnused) p[outputs[1]] = Tensor::Scalar(live);
    }
    p.ReleaseInputs();
  }

  // Returns whether any loop variable is live. They may trade registers, so all that move are taken
  // out before any is put back.
  [[gnu::always_inline]] bool CarryOver() const {
    const Operand* const places = outputs();
    bool any_live = false, any_moves = false;
    for (int i = 0; i < step->num_inputs; ++i) {
      any_live |= (*this)[inputs[i]].valid();
      if (inputs[i].index == places[i].index) continue;
      scratch[i] = std::move((*this)[inputs[i]]);
      any_moves = true;
    }
    for (int i = 0; any_moves && i < step->num_inputs; ++i) {
      if (inputs[i].index != places[i].index) (*this)[places[i]] = std::move(scratch[i]);
    }
    return any_live;
  }

  Tensor* registers;
  Tensor* scratch;
  uint8_t* flags;
  const Step* step;
  const Operand* inputs;
};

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

Machine::Stop Machine::Resume(const Context& context, bool run_costly) {
  using enum Listing::Code;
  const Step *const begin = listing_.steps.data(), *const end = begin + listing_.steps.size();
  const Step* const exempt = run_costly ? step_ : nullptr;
  const Operand* const operands = listing_.operands.data();
  const Tensor* const constants = listing_.constants.data();
  Tensor *const registers = registers_.data(), *const scratch = scratch_.data();
  uint8_t* const flags = flags_.data();
  int64_t work = 0;
  for (const Step* next = step_; (step_ = next) != end;) {
    const Step& step = *next++;
    const Processor p = {registers, scratch, flags, &step, operands + step.first_operand};
    if (step.may_be_dead) {
      const bool live = p.IsLive();
      flags[step.flag] = static_cast<uint8_t>(live);
      if (!live) {
        p.ReleaseInputs();
        continue;
      }
    }
    switch (step.code) {
      case kKernel: {
        if (++work > kSliceWork) return Stop::kSliceOver;
        if (step.on_scalars != nullptr && p.TryScalars(constants[step.operand])) break;
        const size_t bytes = step.by_input_size ? p.InputBytes() : 0;
        if (bytes >= kCostlyInputBytes && &step != exempt) return Stop::kCostlyNode;
        const size_t made = Processor::RunKernel(p, context);
        if (step.by_input_size) work += static_cast<int64_t>(std::max(bytes, made) / kBytesPerWork);
        break;
      }
      case kConst:
        if (p.outputs()->index == Operand::kUnused) break;
        Processor::Copy(constants[step.operand], p[*p.outputs()]);
        break;
      case kForward:
        p.Pass(p.inputs[0], *p.outputs());
        break;
      case kSwitch:
        p.RunSwitch();
        break;
      case kMerge:
        Processor::RunMerge(p);
        break;
      case kExit:
        if (!p[*p.outputs()].valid()) p.Pass(p.inputs[0], *p.outputs());
        [[fallthrough]];
      case kNoOp:
        p.ReleaseInputs();
        break;
      case kRepeat:
        if (++work > kSliceWork) return Stop::kSliceOver;
        if (p.CarryOver()) next = begin + step.operand;
        break;
    }
  }
  return Stop::kEnded;
}

}  // namespace headrace
