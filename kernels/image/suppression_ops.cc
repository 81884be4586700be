// Non-maximum suppression: picks boxes by falling score, and passes over those that overlap an
// earlier pick too much. A box is two opposite corners, [y, x, y, x].
#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/image/families.h"

namespace headrace {
namespace {

float IntersectionOverUnion(const float* a, const float* b) {
  const auto area = [](const float* box) {
    return std::abs(box[2] - box[0]) * std::abs(box[3] - box[1]);
  };
  if (area(a) <= 0 || area(b) <= 0) return 0;
  const auto shared = [&](int axis) {
    const auto [a_low, a_high] = std::minmax(a[axis], a[axis + 2]);
    const auto [b_low, b_high] = std::minmax(b[axis], b[axis + 2]);
    return std::max(std::min(a_high, b_high) - std::max(a_low, b_low), 0.0F);
  };
  const float intersection = shared(0) * shared(1);
  return intersection / (area(a) + area(b) - intersection);
}

struct Rules {
  int64_t limit;
  float max_overlap;
  float min_score = std::numeric_limits<float>::lowest();
  // If positive, an overlap lowers a score instead (Bodla et al., "Soft-NMS").
  float sigma = 0;
};

struct Candidate {
  int64_t index;
  float score;
  size_t compared = 0;  // How many of the picks its score accounts for.

  // Ties go to the lower index.
  bool operator<(const Candidate& other) const {
    return score < other.score || (score == other.score && index > other.index);
  }
};

using Overlap = absl::FunctionRef<float(int64_t candidate, int64_t pick)>;

// Compares the candidate with the picks that it has not met, and returns whether it survives.
bool Challenge(Candidate& candidate, std::span<const Candidate> picks, const Rules& rules,
               Overlap overlap) {
  // The latest picks have the nearest scores, and so are the likeliest to overlap.
  for (size_t i = picks.size(); i-- > candidate.compared;) {
    const float share = overlap(candidate.index, picks[i].index);
    if (rules.sigma > 0) {
      candidate.score *= std::exp(-0.5F / rules.sigma * share * share);
      if (!(candidate.score > rules.min_score)) return false;
    } else if (!(share <= rules.max_overlap)) {
      return false;
    }
  }
  candidate.compared = picks.size();
  return true;
}

std::vector<Candidate> Pick(const Call& c, const float* scores, int64_t count, int64_t stride,
                            const Rules& rules, Overlap overlap) {
  std::vector<Candidate> eligible, picks;
  for (int64_t i = 0; i < count; ++i) {
    if (scores[i * stride] > rules.min_score) eligible.push_back({i, scores[i * stride]});
  }
  std::priority_queue<Candidate> queue({}, std::move(eligible));
  while (!queue.empty() && std::ssize(picks) < rules.limit) {
    c.context().cancellation->ThrowIfCancelled();
    Candidate best = queue.top();
    queue.pop();
    const float score = best.score;
    if (!Challenge(best, picks, rules, overlap)) continue;
    if (best.score == score) {
      picks.push_back(best);
    } else {
      queue.push(best);
    }
  }
  return picks;
}

// A threshold may be a half even where the boxes are not.
float ReadThreshold(const Call& c, int i) {
  return c.input(i).dtype() == DType::kHalf ? static_cast<float>(c.Scalar<Half>(i))
                                            : c.Scalar<float>(i);
}

// Each version adds an input to those of the one before.
Rules ReadRules(const Call& c) {
  Rules rules = {c.ScalarInt(2),
                 c.num_inputs() > 3 ? ReadThreshold(c, 3) : c.attr<float>("iou_threshold")};
  if (c.num_inputs() > 4) rules.min_score = ReadThreshold(c, 4);
  if (c.num_inputs() > 5) rules.sigma = c.Scalar<float>(5);
  Require(rules.limit >= 0, "max_output_size must not be negative, but is ", rules.limit);
  Require(rules.sigma >= 0, "soft_nms_sigma must not be negative, but is ", rules.sigma);
  return rules;
}

void RequireIouThreshold(float threshold) {
  Require(0 <= threshold && threshold <= 1, "iou_threshold must be in [0, 1], not ", threshold);
}

void Suppress(Call& c, const Rules& rules, Overlap overlap) {
  const int64_t count = c.input(0).dim(0);
  Require(c.input(1).shape() == Shape{count}, "scores must have shape [", count, "], not ",
          c.input(1).shape());
  const std::vector<Candidate> picks = Pick(c, c.input<float>(1).data(), count, 1, rules, overlap);
  const bool pad = c.node().attrs.GetOr("pad_to_max_output_size", false);
  const Shape shape = {pad ? rules.limit : std::ssize(picks)};
  c.set_output(0, Tensor::Zeros(DType::kInt32, shape));
  std::ranges::transform(picks, c.output<int32_t>(0).begin(), &Candidate::index);
  if (c.num_outputs() > 2) {
    c.set_output(1, Tensor::Zeros(DType::kFloat, shape));
    std::ranges::transform(picks, c.output<float>(1).begin(), &Candidate::score);
  }
  if (c.num_outputs() > 1) c.set_output(c.num_outputs() - 1, Tensor::Scalar<int32_t>(picks.size()));
}

void SuppressBoxes(Call& c) {
  const Rules rules = ReadRules(c);
  RequireIouThreshold(rules.max_overlap);
  Require(c.input(0).RequireRank(2, "boxes").dim(1) == 4, "boxes must have 4 columns");
  const float* boxes = c.input<float>(0).data();
  Suppress(c, rules, [boxes](int64_t i, int64_t j) {
    return IntersectionOverUnion(boxes + 4 * i, boxes + 4 * j);
  });
}

void SuppressByOverlaps(Call& c) {
  const int64_t count = c.input(0).RequireRank(2, "overlaps").dim(0);
  Require(c.input(0).dim(1) == count, "overlaps must be square, but is ", c.input(0).shape());
  const float* overlaps = c.input<float>(0).data();
  Suppress(c, ReadRules(c), [=](int64_t i, int64_t j) { return overlaps[i * count + j]; });
}

void AllocateDetections(Call& c) {
  const Shape &boxes = c.input(0).RequireRank(4, "boxes"),
              &scores = c.input(1).RequireRank(3, "scores");
  const int64_t batch = scores.dim(0), classes = scores.dim(2);
  Require(boxes.Sub(0, 2) == scores.Sub(0, 2) && (boxes.dim(2) == 1 || boxes.dim(2) == classes) &&
              boxes.dim(3) == 4,
          "boxes of shape ", boxes, " do not suit scores of shape ", scores);
  const int64_t per_class = c.ScalarInt(2);
  int64_t total = c.ScalarInt(3);
  Require(per_class > 0 && total > 0, "The limits on the number of detections must be positive");
  if (c.attr<bool>("pad_per_class")) total = std::min(total, per_class * std::min(classes, total));
  c.Allocate(0, {batch, total, 4});
  c.Allocate(1, {batch, total});
  c.Allocate(2, {batch, total});
  c.Allocate(3, {batch});
}

// Suppresses within each class of one image, and keeps the best of all classes.
void Detect(Call& c, const Rules& rules, int64_t image) {
  struct Detection {
    float score;
    int64_t label;
    const float* box;
  };
  const int64_t count = c.input(1).dim(1), classes = c.input(1).dim(2),
                variants = c.input(0).dim(2);
  std::vector<Detection> found;
  for (int64_t label = 0; label < classes && count > 0; ++label) {
    const auto box = [&](int64_t i) {
      return c.input(0).raw<float>() + 4 * ((image * count + i) * variants + label % variants);
    };
    const auto overlap = [&](int64_t i, int64_t j) {
      return IntersectionOverUnion(box(i), box(j));
    };
    const float* scores = &c.input<float>(1)[image * count * classes + label];
    for (const Candidate& pick : Pick(c, scores, count, classes, rules, overlap)) {
      found.push_back({pick.score, label, box(pick.index)});
    }
  }
  std::ranges::stable_sort(found, std::greater(), &Detection::score);

  const int64_t total = c.output(1).dim(1), kept = std::min(total, std::ssize(found));
  const bool clip = c.attr<bool>("clip_boxes");
  for (int64_t i = 0, slot = image * total; i < kept; ++i, ++slot) {
    std::transform(found[i].box, found[i].box + 4, &c.output<float>(0)[4 * slot],
                   [clip](float edge) { return clip ? std::clamp(edge, 0.0F, 1.0F) : edge; });
    c.output<float>(1)[slot] = found[i].score;
    c.output<float>(2)[slot] = static_cast<float>(found[i].label);
  }
  c.output<int32_t>(3)[image] = static_cast<int32_t>(kept);
}

void SuppressByClass(Call& c) {
  const Rules rules = {c.ScalarInt(2), c.Scalar<float>(4), c.Scalar<float>(5)};
  RequireIouThreshold(rules.max_overlap);
  for (int i = 0; i < 3; ++i) std::ranges::fill(c.output<float>(i), 0);
  const int64_t cost = 50 * std::min<int64_t>(c.input(1).shape().Product(1, 3), 1 << 20);
  c.ParallelFor(c.input(1).dim(0), cost, [&](int64_t begin, int64_t end) {
    for (int64_t image = begin; image < end; ++image) Detect(c, rules, image);
  });
}

}  // namespace

void DefineSuppressionOps(OpTable& ops) {
  ops.Define(
         "NonMaxSuppression(boxes: float, scores: float, max_output_size: int32) -> "
         "(selected_indices: int32); iou_threshold: float = 0.5")
      .Cpu(SuppressBoxes);
  for (const std::string_view signature : {
           "NonMaxSuppressionV2(boxes: T, scores: T, max_output_size: int32, "
           "iou_threshold: T_threshold) -> (selected_indices: int32); T: {half, float} = float;"
           "T_threshold: {half, float} = float",
           "NonMaxSuppressionV3(boxes: T, scores: T, max_output_size: int32, "
           "iou_threshold: T_threshold, score_threshold: T_threshold) -> (selected_indices: int32);"
           "T: {half, float} = float; T_threshold: {half, float} = float",
           "NonMaxSuppressionV4(boxes: T, scores: T, max_output_size: int32, "
           "iou_threshold: T_threshold, score_threshold: T_threshold) -> (selected_indices: int32, "
           "valid_outputs: int32); T: {half, float} = float; T_threshold: {half, float} = float;"
           "pad_to_max_output_size: bool = false",
           "NonMaxSuppressionV5(boxes: T, scores: T, max_output_size: int32, iou_threshold: T, "
           "score_threshold: T, soft_nms_sigma: T) -> (selected_indices: int32, selected_scores: "
           "T, "
           "valid_outputs: int32); T: {half, float} = float; pad_to_max_output_size: bool = false",
       }) {
    ops.Define(signature).Float16ViaFloat().CpuFor<float>(SuppressBoxes);
  }
  ops.Define(
         "NonMaxSuppressionWithOverlaps(overlaps: float, scores: float, max_output_size: int32, "
         "overlap_threshold: float, score_threshold: float) -> (selected_indices: int32)")
      .Cpu(SuppressByOverlaps);
  ops.Define(
         "CombinedNonMaxSuppression(boxes: float, scores: float, max_output_size_per_class: int32, "
         "max_total_size: int32, iou_threshold: float, score_threshold: float) -> "
         "(nmsed_boxes: float, nmsed_scores: float, nmsed_classes: float, valid_detections: int32);"
         "pad_per_class: bool = false; clip_boxes: bool = true")
      .Shape(AllocateDetections)
      .Cpu(SuppressByClass);
}

}  // namespace headrace
