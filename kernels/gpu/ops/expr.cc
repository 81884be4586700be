#include "kernels/gpu/ops/expr.h"

#include <algorithm>
#include <bit>

#include "kernels/gpu/ops/grids.h"

namespace headrace::gpu {

struct Expr::Term {
  Operation operation;
  std::shared_ptr<const Term> operands[3];  // All or none.
  float constant = 0;
  Array array;
  Shape shape;
  Tensor owner;
};

namespace {

using Term = Expr::Term;

int64_t SizeOf(Type type) {
  constexpr int64_t kSizes[] = {4, 2, 2, 4, 8, 1, 1, 0};
  return kSizes[static_cast<int>(type)];
}

// Turns formulas into a Map. A register is free again after its value's last use.
class Compiler {
 public:
  explicit Compiler(std::span<const Assignment> assignments)
      : shape_(assignments[0].target->shape()) {
    for (const Assignment& assignment : assignments) CountUses(assignment.value.term());
    for (const Assignment& assignment : assignments) Emit(assignment.value.term());
    for (const auto& [value, target] : assignments) {
      AddStep({.operation = Operation::kStore,
               .x = Emit(value.term()),
               .z = AddOperand(ArrayOf(*target), target->shape())});
    }
  }

  void Submit(GpuDevice& device) {
    ForEachGrid(views_, [&](const Grid& grid, std::span<const Walk> walks) {
      Command command = map_;
      Map& map = std::get<Map>(command);
      map.grid = grid;
      for (size_t i = 0; i < walks.size(); ++i) {
        Operand& operand = map.operands[i];
        operand.array.address += walks[i].offset * SizeOf(operand.array.type);
        std::ranges::copy(walks[i].strides, operand.strides);
      }
      device.Submit(command);
    });
  }

 private:
  static constexpr uint8_t kNoRegister = 0xFF;
  struct Value {
    const Term* term;
    int uses = 0;
    uint8_t place = kNoRegister;
  };

  static void RequireRoom(bool has_room) {
    if (!has_room) Fail(Code::kInternal, "A formula is too long for one command");
  }

  Value& ValueOf(const Term& term) {
    const auto it = std::ranges::find(values_, &term, &Value::term);
    return it != values_.end() ? *it : values_.emplace_back(Value{&term});
  }

  void CountUses(const Term& term) {
    if (ValueOf(term).uses++ > 0 || term.operands[0] == nullptr) return;
    for (const auto& operand : term.operands) CountUses(*operand);
  }

  void AddStep(Map::Step step) {
    RequireRoom(map_.num_steps < Map::kMaxSteps);
    map_.steps[map_.num_steps++] = step;
  }

  uint32_t AddOperand(Array array, const Shape& shape) {
    RequireRoom(views_.size() < Map::kMaxOperands);
    map_.operands[views_.size()].array = array;
    map_.in_integers &= array.type > Type::kBFloat16;
    views_.push_back(shape.num_elements() == shape_.num_elements()
                         ? StridedView(shape_)
                         : BroadcastView(shape, shape_.dims()));
    return views_.size() - 1;
  }

  uint8_t Emit(const Term& term) {
    if (ValueOf(term).place != kNoRegister) return ValueOf(term).place;
    Map::Step step = {.operation = term.operation};
    if (term.operation == Operation::kLoad) {
      step.z = AddOperand(term.array, term.shape);
    } else if (term.operation == Operation::kConstant) {
      step.z = std::bit_cast<uint32_t>(term.constant);
    } else {
      step.x = Emit(*term.operands[0]);
      step.y = Emit(*term.operands[1]);
      step.z = Emit(*term.operands[2]);
      for (const auto& operand : term.operands) {
        if (Value& value = ValueOf(*operand); --value.uses == 0) taken_ &= ~(1U << value.place);
      }
    }
    step.result = std::countr_one(taken_);
    RequireRoom(step.result < Map::kMaxRegisters);
    taken_ |= 1U << step.result;
    AddStep(step);
    return ValueOf(term).place = step.result;
  }

  const Shape& shape_;
  Map map_ = {.in_integers = 1};
  absl::InlinedVector<Value, 16> values_;
  absl::InlinedVector<StridedView, 4> views_;
  uint32_t taken_ = 0;  // A bit for each register.
};

}  // namespace

Expr::Expr(float constant)
    : term_(std::make_shared<Term>(Term{.operation = Operation::kConstant, .constant = constant})) {
}

Expr::Expr(const Tensor& tensor)
    : term_(std::make_shared<Term>(Term{.operation = Operation::kLoad,
                                        .array = ArrayOf(tensor),
                                        .shape = tensor.shape(),
                                        .owner = tensor})) {}

Expr::Expr(Array array, Shape shape)
    : term_(std::make_shared<Term>(
          Term{.operation = Operation::kLoad, .array = array, .shape = std::move(shape)})) {}

Expr::Expr(Operation operation, const Expr& x, const Expr& y, const Expr& z)
    : term_(std::make_shared<Term>(Term{operation, {x.term_, y.term_, z.term_}})) {}

bool Expr::fits() const {
  absl::InlinedVector<const Term*, 32> terms = {term_.get()};
  for (size_t i = 0; i < terms.size() && terms.size() <= Map::kMaxRegisters; ++i) {
    for (const auto& operand : terms[i]->operands) {
      if (operand != nullptr && std::ranges::count(terms, operand.get()) == 0) {
        terms.push_back(operand.get());
      }
    }
  }
  return terms.size() <= Map::kMaxRegisters &&
         std::ranges::count(terms, Operation::kLoad, &Term::operation) < Map::kMaxOperands;
}

void Evaluate(GpuDevice& device, std::span<const Assignment> assignments) {
  if (assignments[0].target->num_elements() > 0) Compiler(assignments).Submit(device);
}

void Evaluate(GpuDevice& device, const Expr& value, Tensor& target) {
  const Assignment assignment = {value, &target};
  Evaluate(device, {&assignment, 1});
}

Tensor Evaluate(GpuDevice& device, const Expr& value, DType dtype, Shape shape) {
  Tensor result = device.New(dtype, std::move(shape));
  Evaluate(device, value, result);
  return result;
}

Tensor MarkIndices(GpuDevice& device, const Tensor& indices, int axis, int64_t depth) {
  const Shape& from = indices.shape();
  const int64_t outer = from.Product(0, axis), inner = from.Product(axis, from.rank());
  const Expr positions({.type = Type::kPosition}, {depth, 1});
  Shape shape = from;
  shape.Insert(axis, depth);
  return Evaluate(device, Equal(indices.Reshaped({outer, 1, inner}), positions), DType::kBool,
                  {outer, depth, inner})
      .Reshaped(std::move(shape));
}

}  // namespace headrace::gpu
