#include "server/testing/random_program.h"

namespace headrace {
namespace {

template <typename T>
std::vector<T> Join(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

RandomProgram::RandomProgram(std::mt19937& random, int num_variables, int depth)
    : kind_(static_cast<Kind>(depth == 0 ? random() % 3 / 2 : 2 + random() % 6)),
      number_(static_cast<int64_t>(kind_ == Kind::kVariable ? random() % num_variables
                                                            : 1 + random() % 4)),
      functional_(random() % 2 == 0) {
  if (depth == 0) return;
  const int count = kind_ == Kind::kCall ? 1 : kind_ == Kind::kCond || kind_ == Kind::kLoop ? 3 : 2;
  for (int i = 0; i < count; ++i) {
    const bool is_body = kind_ == Kind::kLoop && i == 2;
    const int part_depth = i + 1 == count ? depth - 1 : static_cast<int>(random() % depth);
    parts_.emplace_back(random, num_variables + (is_body ? 2 : 0), part_depth);
  }
}

int64_t RandomProgram::Evaluate(const std::vector<int64_t>& variables) const {
  const auto part = [&](int i) { return parts_[i].Evaluate(variables); };
  switch (kind_) {
    case Kind::kVariable:
      return variables[number_];
    case Kind::kConstant:
      return number_;
    case Kind::kAdd:
      return part(0) + part(1);
    case Kind::kSubtract:
      return part(0) - part(1);
    case Kind::kMultiply:
      return part(0) * part(1);
    case Kind::kCond:
      return part((part(0) & 1) == 0 ? 1 : 2);
    case Kind::kCall:
      return part(0);
    case Kind::kLoop:
      break;
  }
  int64_t value = part(1);
  for (int64_t i = 0, count = part(0) & 3; i < count; ++i) {
    value += parts_[2].Evaluate(Join(variables, {i, value}));
  }
  return value;
}

Out RandomProgram::Emit(TestGraph& graph, const Outs& variables, const Outs& pivot) const {
  const auto part = [&](int i) { return parts_[i].Emit(graph, variables, pivot); };
  Outs guarded = variables;  // Loop invariants are live even in the iteration that ends the loop.
  for (size_t i = 0; !pivot.empty() && kind_ >= Kind::kCond && i < guarded.size(); ++i) {
    guarded[i] = graph.Op("Identity", {guarded[i]}, {}, pivot);
  }
  switch (kind_) {
    case Kind::kVariable:
      return graph.Op("Identity", {variables[number_]}, {}, pivot);
    case Kind::kConstant:
      return graph.Int(number_, pivot);
    case Kind::kAdd:
      return graph.Op("AddV2", {part(0), part(1)});
    case Kind::kSubtract:
      return graph.Op("Sub", {part(0), part(1)});
    case Kind::kMultiply:
      return graph.Op("Mul", {part(0), part(1)});
    case Kind::kCond:
      return EmitCond(graph, guarded, pivot);
    case Kind::kCall:
      return graph.Call(parts_[0].AsFunction(graph, guarded), guarded, {DType::kInt64})[0];
    case Kind::kLoop:
      break;
  }
  const Outs state = {graph.Int(0, pivot), part(1),
                      graph.Op("BitwiseAnd", {part(0), graph.Int(3, pivot)})};
  return functional_ ? EmitFunctionalLoop(graph, state, guarded)
                     : EmitDataflowLoop(graph, state, guarded);
}

FuncRef RandomProgram::AsFunction(TestGraph& graph, const Outs& like) const {
  return graph.Function(like, [&](const Outs& args) { return Outs{Emit(graph, args)}; });
}

Out RandomProgram::EmitCond(TestGraph& graph, const Outs& variables, const Outs& pivot) const {
  const Out parity =
      graph.Op("BitwiseAnd", {parts_[0].Emit(graph, variables, pivot), graph.Int(1, pivot)});
  const Out even = graph.Op("Equal", {parity, graph.Int(0, pivot)});
  if (functional_) {
    return graph.Op("StatelessIf", Join({even}, variables),
                    {{"Tcond", DType::kBool},
                     {"Tin", DTypesOf(variables)},
                     {"Tout", std::vector{DType::kInt64}},
                     {"then_branch", parts_[1].AsFunction(graph, variables)},
                     {"else_branch", parts_[2].AsFunction(graph, variables)}});
  }
  const Outs pivots = graph.Add("Switch", {even, even});
  Outs results;
  for (const int side : {0, 1}) {
    Outs switched;
    for (const Out& variable : variables)
      switched.push_back(graph.Add("Switch", {variable, even})[side]);
    results.push_back(
        parts_[2 - side].Emit(graph, switched, {graph.Op("Identity", {pivots[side]})}));
  }
  return graph.Op("Merge", results, {{"N", 2}});
}

Out RandomProgram::EmitFunctionalLoop(TestGraph& graph, const Outs& state,
                                      const Outs& variables) const {
  const Outs inputs = Join(state, variables);
  const FuncRef cond =
      graph.Function(inputs, [&](const Outs& a) { return graph.Add("Less", {a[0], a[2]}); });
  const FuncRef body = graph.Function(inputs, [&](const Outs& args) {
    const Out addend =
        parts_[2].Emit(graph, Join(Outs(args.begin() + 3, args.end()), {args[0], args[1]}));
    Outs next = args;
    next[0] = graph.Op("AddV2", {args[0], graph.Int(1)});
    next[1] = graph.Op("AddV2", {args[1], addend});
    return next;
  });
  return graph.Add("StatelessWhile", inputs,
                   {{"T", DTypesOf(inputs)},
                    {"cond", cond},
                    {"body", body},
                    {"parallel_iterations", number_}})[1];
}

Out RandomProgram::EmitDataflowLoop(TestGraph& graph, const Outs& state,
                                    const Outs& variables) const {
  const auto enter = [&](const Out& value, bool is_constant) {
    return graph.Op("Enter", {value},
                    {{"frame_name", state[0].node},
                     {"is_constant", is_constant},
                     {"parallel_iterations", number_}});
  };
  Outs merged;
  for (const int i : {0, 1}) {
    const Out entered = enter(state[i], false);
    merged.push_back(graph.Op("Merge", {entered, entered}, {{"N", 2}}));
  }
  const Out go = graph.Op("LoopCond", {graph.Op("Less", {merged[0], enter(state[2], true)})});
  const Outs counter = graph.Add("Switch", {merged[0], go});
  const Outs value = graph.Add("Switch", {merged[1], go});
  const Outs pivot = {graph.Op("Identity", {counter[1]})};
  Outs inner;
  for (const Out& variable : variables) inner.push_back(enter(variable, true));
  const Out addend = parts_[2].Emit(graph, Join(inner, {counter[1], value[1]}), pivot);
  graph.CloseLoop(merged[0], graph.Op("AddV2", {counter[1], graph.Int(1, pivot)}));
  graph.CloseLoop(merged[1], graph.Op("AddV2", {value[1], addend}));
  return graph.Op("Exit", {value[0]});
}

}  // namespace headrace
