#include "kernels/fused/fused.h"

#include <algorithm>
#include <array>

#include "absl/container/inlined_vector.h"
#include "absl/strings/cord.h"
#include "absl/strings/str_join.h"
#include "kernels/math/broadcast.h"
#include "kernels/math/elementwise.h"

namespace headrace {
namespace {

using L = VectorLoops;
constexpr std::pair<std::string_view, Loop L::*> kLoops[] = {
    {"Add", &L::add},           {"AddV2", &L::add},
    {"Sub", &L::subtract},      {"Mul", &L::multiply},
    {"RealDiv", &L::divide},    {"Maximum", &L::maximum},
    {"Minimum", &L::minimum},   {"SquaredDifference", &L::squared_difference},
    {"Neg", &L::negate},        {"Square", &L::square},
    {"Sqrt", &L::sqrt},         {"Rsqrt", &L::rsqrt},
    {"Exp", &L::exp},           {"Log", &L::log},
    {"Log1p", &L::log1p},       {"Reciprocal", &L::reciprocal},
    {"Tanh", &L::tanh},         {"Sigmoid", &L::sigmoid},
    {"Erf", &L::erf},           {"Erfc", &L::erfc},
    {"Relu", &L::relu},         {"Relu6", &L::relu6},
    {"Elu", &L::elu},           {"Selu", &L::selu},
    {"Softplus", &L::softplus}, {"Floor", &L::floor},
    {"Sin", &L::sin},           {"Cos", &L::cos},
};

constexpr int kMaxParts = 64;
constexpr int kMaxValues = 3 * kMaxParts;
// Elements. Each part runs over this many before the next does, so that they stay in cache.
constexpr int64_t kStretch = 512;
constexpr int64_t kStretchesBetweenPolls = 128;

struct Part {
  Loop loop;
  int x, y;
  int scratch;  // Where a stretch of its result lives.
};

// An input, or the result of a part, during one call.
struct Operand {
  enum class Kind : uint8_t { kWhole, kRepeated, kScratch };

  Kind kind;
  const float* data;  // Unless it is in scratch.
};

class FusedKernel final : public Kernel {
 public:
  explicit FusedKernel(const NodeInfo& node) : num_inputs_(static_cast<int>(node.inputs.size())) {
    const auto ops = node.attr<std::vector<std::string>>("ops");
    const auto operands = node.attr<std::vector<int64_t>>("operands");
    Require(ops.size() <= kMaxParts && num_inputs_ <= 2 * kMaxParts &&
                operands.size() == 2 * ops.size(),
            "A fused node has too many parts or the wrong number of operands");
    std::vector<size_t> last_use(num_inputs_ + ops.size());
    for (size_t i = 0; i < operands.size(); ++i) {
      Require(0 <= operands[i] && std::cmp_less(operands[i], num_inputs_ + i / 2),
              "A fused node's operand is out of range");
      last_use[operands[i]] = i / 2;
    }
    std::vector<int> free;
    for (size_t i = 0; i < ops.size(); ++i) {
      const auto entry = std::ranges::find(kLoops, ops[i], [](auto& e) { return e.first; });
      Part part = {BestVectorLoops().*entry->second, static_cast<int>(operands[2 * i]),
                   static_cast<int>(operands[2 * i + 1])};
      Require(part.loop.takes_repeats || part.x == part.y, ops[i], " takes one input");
      for (const int used : {part.x, part.y == part.x ? -1 : part.y}) {
        if (used >= num_inputs_ && last_use[used] == i) free.push_back(PartAt(used).scratch);
      }
      if (free.empty()) free.push_back(num_scratch_++);
      part.scratch = free.back();
      free.pop_back();
      cost_ += part.loop.cost;
      parts_.push_back(part);
    }
  }

  void Compute(Call& c) override {
    // The usual case: every input is a scalar or has one and the same shape.
    std::array<Operand, kMaxValues> values;
    const Tensor* whole = nullptr;
    for (int i = 0; i < num_inputs_; ++i) {
      const Tensor& input = c.input(i);
      if (input.rank() > 0 && whole == nullptr) whole = &input;
      if (input.rank() > 0 && input.shape() != whole->shape()) return ComputeByParts(c);
      values[i] = {input.rank() > 0 ? Operand::Kind::kWhole : Operand::Kind::kRepeated,
                   input.raw<float>()};
    }
    std::array<float, kMaxParts> scalars;
    for (size_t i = 0; i < parts_.size(); ++i) {
      const Operand x = values[parts_[i].x], y = values[parts_[i].y];
      const bool is_scalar = x.kind == Operand::Kind::kRepeated && x.kind == y.kind;
      if (is_scalar) parts_[i].loop.run(x.data, y.data, nullptr, &scalars[i], 1, 0);
      values[num_inputs_ + i] = {is_scalar ? Operand::Kind::kRepeated : Operand::Kind::kScratch,
                                 &scalars[i]};
    }
    if (values[num_inputs_ + parts_.size() - 1].kind == Operand::Kind::kRepeated) {
      return c.set_output(0, Tensor::Scalar(scalars[parts_.size() - 1]));
    }
    Sweep(c, values.data(), AllocateOutput(c, whole->shape()));
  }

 private:
  const Part& PartAt(int value) const { return parts_[value - num_inputs_]; }

  // Only the last part writes to it, so it may be any input's buffer.
  Tensor& AllocateOutput(Call& c, const Shape& shape) const {
    for (int i = 0; i < num_inputs_; ++i) {
      const Tensor& input = c.input(i);
      if (input.rank() > 0 && input.buffer() != nullptr && input.exclusive()) {
        return c.AllocateReusing(0, shape, {i});
      }
    }
    return c.Allocate(0, shape);
  }

  void Sweep(const Call& c, const Operand* values, Tensor& output) const {
    const int64_t size = output.num_elements();
    float* const out = output.mutable_raw<float>();
    const auto sweep = [&](int64_t begin, int64_t end) {
      constexpr int kUsualScratch = 6;
      alignas(64) float usual[kUsualScratch * kStretch];
      std::vector<float> more(num_scratch_ > kUsualScratch ? num_scratch_ * kStretch : 0);
      for (int64_t i = begin; i < end; ++i) {
        if (i % kStretchesBetweenPolls == 1) c.context().cancellation->ThrowIfCancelled();
        RunStretch(values, i * kStretch, std::min(kStretch, size - i * kStretch),
                   more.empty() ? usual : more.data(), out);
      }
    };
    if (size <= kStretch) return sweep(0, size > 0 ? 1 : 0);
    c.ParallelFor((size + kStretch - 1) / kStretch, kStretch * cost_ / 4, sweep);
  }

  void RunStretch(const Operand* values, int64_t at, int64_t count, float* scratch,
                  float* out) const {
    const auto address = [&](int index) -> const float* {
      const Operand value = values[index];
      if (value.kind == Operand::Kind::kScratch) return scratch + PartAt(index).scratch * kStretch;
      return value.kind == Operand::Kind::kWhole ? value.data + at : value.data;
    };
    const auto repeats = [&](int index) { return values[index].kind == Operand::Kind::kRepeated; };
    for (const Part& part : parts_) {
      const unsigned repeated = (repeats(part.x) ? 1 : 0) | (repeats(part.y) ? 2 : 0);
      if (repeated == 3) continue;
      float* const result = &part == &parts_.back() ? out + at : scratch + part.scratch * kStretch;
      part.loop.run(address(part.x), address(part.y), nullptr, result, count, repeated);
    }
  }

  // For any broadcasting: one part after another, each over whole tensors.
  void ComputeByParts(Call& c) const {
    absl::InlinedVector<Tensor, 16> values;
    absl::InlinedVector<int, 16> uses(num_inputs_ + parts_.size());
    for (int i = 0; i < num_inputs_; ++i) values.push_back(c.TakeInput(i));
    for (const Part& part : parts_) ++uses[part.x], ++uses[part.y];
    for (const Part& part : parts_) {
      --uses[part.x], --uses[part.y];
      const Shape shape = ShapeOfPart(part, values[part.x].shape(), values[part.y].shape());
      Tensor result;
      for (const int donor : {part.x, part.y}) {
        const Tensor& value = values[donor];
        if (uses[donor] == 0 && value.exclusive() && value.shape() == shape) result = value;
      }
      if (!result.valid()) result = Tensor(DType::kFloat, shape);
      RunLoop(c, part.loop, {&values[part.x], part.loop.takes_repeats ? &values[part.y] : nullptr},
              result);
      for (const int used : {part.x, part.y}) {
        if (uses[used] == 0) values[used].Reset();
      }
      values.push_back(std::move(result));
    }
    c.set_output(0, std::move(values.back()));
  }

  Shape ShapeOfPart(const Part& part, const Shape& x, const Shape& y) const {
    Shape shape;
    absl::Status status = Catch([&] { shape = BroadcastShapes(x, y); });
    if (status.ok()) return shape;
    // BlameNode looks for this.
    status.SetPayload("headrace/part", absl::Cord(absl::StrCat(&part - parts_.data())));
    Throw(std::move(status));
  }

  const int num_inputs_;
  std::vector<Part> parts_;
  int num_scratch_ = 0;
  int64_t cost_ = 0;
};

}  // namespace

void DefineFusedOps(OpTable& ops) {
  // The optimizer learns from the signature which ops it may fuse.
  const std::string names = absl::StrJoin(kLoops, ", ", [](std::string* out, const auto& entry) {
    absl::StrAppend(out, "'", entry.first, "'");
  });
  ops.Define(absl::StrCat("_HeadraceElementwise(inputs: N*float) -> (output: float); N: int >= 1;",
                          "ops: list({", names, "}) >= 1; operands: list(int);",
                          "names: list(string) = []; origins: list(string) = []"))
      .CpuClass<FusedKernel>();
}

}  // namespace headrace
