// Tensors read as arrays of sets: the last dimension holds each set's members.
#include <algorithm>
#include <array>
#include <compare>

#include "absl/strings/ascii.h"
#include "kernels/array/concat.h"
#include "kernels/core/op_table.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

// One type for the members of every dtype: either `number` or `text` is in use.
struct Member {
  std::strong_ordering operator<=>(const Member& other) const {
    return std::tie(set, number, text) <=> std::tie(other.set, other.number, other.text);
  }
  bool operator==(const Member& other) const { return (*this <=> other) == 0; }

  int64_t set;  // The set's row-major position in its array.
  int64_t number;
  std::string_view text;
  int64_t source;  // The member's position among the values.
};

struct Sets {
  Shape shape;                  // Without the last dimension.
  Tensor values;                // A vector.
  std::vector<Member> members;  // Sorted and distinct.
};

// Completes members that know only their sets.
void ReadMembers(Sets& sets) {
  std::vector<Member>& members = sets.members;
  Dispatch<Ints, std::string>(sets.values.dtype(), [&]<typename T>() {
    for (Member& member : members) {
      if constexpr (std::is_integral_v<T>) {
        member.number = sets.values.raw<T>()[member.source];
      } else {
        member.text = sets.values.raw<T>()[member.source];
      }
    }
  });
  const bool grouped = std::ranges::is_sorted(members, {}, &Member::set);
  for (auto begin = members.begin(), end = begin; begin != members.end(); begin = end) {
    while (end != members.end() && (!grouped || end->set == begin->set)) ++end;
    std::sort(begin, end);
  }
  members.erase(std::unique(members.begin(), members.end()), members.end());
}

Sets DenseSets(const Tensor& x) {
  Sets sets{x.RequireMinRank(2, "An array of sets").Sub(0, x.rank() - 1),
            x.Reshaped({x.num_elements()})};
  sets.members.reserve(x.num_elements());
  for (int64_t i = 0; i < x.num_elements(); ++i) {
    sets.members.push_back({.set = i / x.dim(-1), .source = i});
  }
  ReadMembers(sets);
  return sets;
}

Sets SparseSets(const Call& c, int first) {
  const SparseTensor x(c, first);
  Require(x.rank() >= 2, "An array of sets must have rank 2 or more but has shape ",
          PointText{x.shape});
  if (c.attr<bool>("validate_indices")) RequireCanonical(x.points, x.shape);
  Sets sets{Shape(x.shape.first(x.rank() - 1)), x.values};
  sets.members.reserve(x.size());
  for (int64_t i = 0; i < x.size(); ++i) {
    sets.members.push_back(
        {.set = FlatIndex(x.points[i].first(x.rank() - 1), sets.shape), .source = i});
  }
  ReadMembers(sets);
  return sets;
}

void SetSize(Call& c) {
  const Sets sets = SparseSets(c, 0);
  c.set_output(0, Tensor::Zeros(DType::kInt32, sets.shape));
  const std::span<int32_t> sizes = c.output<int32_t>(0);
  for (const Member& member : sets.members) ++sizes[member.set];
}

std::vector<Member> Combine(std::string_view operation, const std::vector<Member>& a,
                            const std::vector<Member>& b) {
  std::vector<Member> result;
  const auto out = std::back_inserter(result);
  if (operation == "a-b") {
    std::ranges::set_difference(a, b, out);
  } else if (operation == "b-a") {
    std::ranges::set_difference(b, a, out);
  } else if (operation == "intersection") {
    std::ranges::set_intersection(a, b, out);
  } else {
    Require(operation == "union", "There is no set operation '", operation, "'");
    std::ranges::set_union(a, b, out);
  }
  return result;
}

// Each operand is one dense tensor or three for a sparse one, and a dense one comes first.
void SetOperation(Call& c) {
  const Sets a = c.num_inputs() == 6 ? SparseSets(c, 0) : DenseSets(c.input(0));
  Sets b = c.num_inputs() == 2 ? DenseSets(c.input(1)) : SparseSets(c, c.num_inputs() - 3);
  Require(a.shape == b.shape, "The arrays of sets have the different shapes ", a.shape, " and ",
          b.shape);
  for (Member& member : b.members) member.source += a.values.num_elements();
  const std::vector<Member> members =
      Combine(absl::AsciiStrToLower(c.attr<std::string>("set_operation")), a.members, b.members);

  const int rank = a.shape.rank() + 1;
  const std::span<int64_t> indices = c.Allocate<int64_t>(0, {std::ssize(members), rank});
  std::vector<int64_t> sources(members.size());
  int64_t widest = 0;
  for (int64_t i = 0, column = 0; i < std::ssize(members); ++i, ++column) {
    if (i > 0 && members[i].set != members[i - 1].set) column = 0;
    const std::span<int64_t> point = indices.subspan(i * rank, rank);
    Unflatten(members[i].set, a.shape.dims(), point);
    point.back() = column;
    widest = std::max(widest, column + 1);
    sources[i] = members[i].source;
  }
  c.set_output(1, SelectRows(Concat(std::array{a.values, b.values}, 0), sources));
  std::vector<int64_t> shape = a.shape.ToVector();
  shape.push_back(widest);
  c.set_output(2, Tensor::Vector(shape));
}

}  // namespace

void DefineSetOps(OpTable& ops) {
  const auto sparse = [](std::string_view set) {
    return absl::StrCat(set, "_indices: int64, ", set, "_values: T, ", set, "_shape: int64");
  };
  const std::string_view attrs =
      "validate_indices: bool = true; T: {index, int8, int16, uint8, uint16, string}";
  ops.Define(absl::StrCat("SetSize(", sparse("set"), ") -> (size: int32); ", attrs)).Cpu(SetSize);
  const auto operation = [&](std::string_view name, std::string_view a, std::string_view b) {
    ops.Define(absl::StrCat(name, "SetOperation(", a, ", ", b, ") -> (", sparse("result"),
                            "); set_operation: string; ", attrs))
        .Cpu(SetOperation);
  };
  operation("DenseToDense", "set1: T", "set2: T");
  operation("DenseToSparse", "set1: T", sparse("set2"));
  operation("SparseToSparse", sparse("set1"), sparse("set2"));
}

}  // namespace headrace
