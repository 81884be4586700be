// Connectionist temporal classification (Graves et al., 2006) on one sequence. Each frame has a
// score for each class, of which the last is the blank.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/core/cancellation.h"

namespace headrace::nn {

using Labels = std::vector<int64_t>;

// The logarithms of each frame's softmax, frame after frame.
struct Frames {
  int64_t length() const { return std::ssize(log_probabilities) / classes; }
  double at(int64_t time, int64_t label) const { return log_probabilities[time * classes + label]; }
  int64_t blank() const { return classes - 1; }

  int64_t classes;  // At least one.
  std::vector<double> log_probabilities;
};

// The negated logarithm of the probability of all paths that spell `labels`, none of which is the
// blank. Sets `gradient` to that by the scores. If `merge_repeated`, a label may last for several
// frames. There must be a frame.
double CtcLoss(const Frames& frames, const Labels& labels, bool merge_repeated,
               std::span<double> gradient, const CancellationToken& token);

struct Hypothesis {
  Labels labels;
  double log_probability = 0;
};

// Up to `count` labellings, the likeliest first, by a search that keeps `width` prefixes.
std::vector<Hypothesis> CtcBeamSearch(const Frames& frames, int64_t width, int64_t count,
                                      const CancellationToken& token);

}  // namespace headrace::nn
