#include "kernels/nn/ctc.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <utility>

namespace headrace::nn {
namespace {

constexpr double kNever = -std::numeric_limits<double>::infinity();

double LogSum(double a, double b) {
  if (a == kNever) return b;
  if (b == kNever) return a;
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

// The states of a path: the labels, with a blank before, between and after them.
class States {
 public:
  States(const Labels& labels, int64_t blank, bool merge_repeated)
      : labels_(labels), blank_(blank), merge_repeated_(merge_repeated) {}

  int64_t size() const { return 2 * std::ssize(labels_) + 1; }
  int64_t label(int64_t state) const { return state % 2 == 0 ? blank_ : labels_[state / 2]; }
  // Whether a path may move on by 0, 1 or 2 states from one frame to the next.
  bool Joins(int64_t from, int64_t to) const {
    if (from < 0 || to >= size()) return false;
    if (to == from) return merge_repeated_ || to % 2 == 0;
    return to == from + 1 || (to % 2 == 1 && !(merge_repeated_ && label(from) == label(to)));
  }

 private:
  const Labels& labels_;
  const int64_t blank_;
  const bool merge_repeated_;
};

// The log-probabilities of a prefix's paths that end in a blank, that end in its label, and of
// both.
struct Score {
  double blank = kNever, label = kNever, total = kNever;
};

struct Prefix {
  // The paths of the frames before this one after which `next` would be a further label.
  double Before(int64_t next) const { return next == label ? previous.blank : previous.total; }

  Prefix* parent = nullptr;
  int64_t label = -1;
  bool in_beam = false;
  Score previous, current;
  std::vector<Prefix*> children;
};

class Beam {
 public:
  Beam(const Frames& frames, int64_t width)
      : frames_(frames), width_(width), child_by_label_(frames.classes) {
    prefixes_.emplace_back().current = {.blank = 0, .total = 0};
    Admit(prefixes_.back());
  }

  void Advance(int64_t time, const CancellationToken& token) {
    const std::vector<Prefix*> ranked = TakeRanked();
    for (Prefix* prefix : ranked) prefix->previous = prefix->current;
    for (Prefix* prefix : ranked) Continue(*prefix, time);
    for (Prefix* prefix : ranked) {
      token.ThrowIfCancelled();
      if (HasRoomFor(prefix->previous.total)) Extend(*prefix, time);
    }
  }

  // Empties the heap, but leaves its prefixes marked as in the beam.
  std::vector<Prefix*> TakeRanked() {
    std::ranges::sort_heap(heap_, Likelier);
    return std::exchange(heap_, {});
  }

 private:
  static bool Likelier(const Prefix* a, const Prefix* b) {
    return a->current.total > b->current.total;
  }

  bool HasRoomFor(double total) const {
    return total > kNever && (std::ssize(heap_) < width_ || total > heap_[0]->current.total);
  }

  void Admit(Prefix& prefix) {
    if (std::ssize(heap_) == width_) {
      std::ranges::pop_heap(heap_, Likelier);
      heap_.back()->in_beam = false;
      heap_.pop_back();
    }
    prefix.in_beam = true;
    heap_.push_back(&prefix);
    std::ranges::push_heap(heap_, Likelier);
  }

  // Scores a prefix of the beam with one more frame.
  void Continue(Prefix& prefix, int64_t time) {
    Score& score = prefix.current;
    if (const Prefix* parent = prefix.parent; parent != nullptr) {
      if (parent->in_beam) score.label = LogSum(score.label, parent->Before(prefix.label));
      score.label += frames_.at(time, prefix.label);
    }
    score.blank = prefix.previous.total + frames_.at(time, frames_.blank());
    score.total = LogSum(score.blank, score.label);
    Admit(prefix);
  }

  // Offers the prefix with each further label. As in TensorFlow, a child that has been pushed out
  // of the beam and does not get back is not extended in its turn.
  void Extend(Prefix& prefix, int64_t time) {
    std::ranges::fill(child_by_label_, nullptr);
    for (Prefix* child : prefix.children) child_by_label_[child->label] = child;
    for (int64_t label = 0; label < frames_.blank(); ++label) {
      Prefix* child = child_by_label_[label];
      if (child != nullptr && child->in_beam) continue;
      const double total = prefix.Before(label) + frames_.at(time, label);
      if (!HasRoomFor(total)) {
        if (child != nullptr) child->previous = {};
        continue;
      }
      if (child == nullptr) {
        child = prefix.children.emplace_back(&prefixes_.emplace_back());
        child->parent = &prefix;
        child->label = label;
      }
      child->current = {.label = total, .total = total};
      Admit(*child);
    }
  }

  const Frames& frames_;
  const int64_t width_;
  std::deque<Prefix> prefixes_;  // All that have ever been in the beam.
  std::vector<Prefix*> heap_;    // The beam, with the least likely on top.
  std::vector<Prefix*> child_by_label_;
};

}  // namespace

double CtcLoss(const Frames& frames, const Labels& labels, bool merge_repeated,
               std::span<double> gradient, const CancellationToken& token) {
  const States states(labels, frames.blank(), merge_repeated);
  const int64_t length = frames.length(), count = states.size();

  // For each frame and state: the paths from the start that are there.
  std::vector<double> forward(length * count, kNever);
  for (int64_t s = 0; s < std::min<int64_t>(2, count); ++s) {
    forward[s] = frames.at(0, states.label(s));
  }
  for (int64_t t = 1; t < length; ++t) {
    token.ThrowIfCancelled();
    for (int64_t s = 0; s < count; ++s) {
      double sum = kNever;
      for (int64_t from = s - 2; from <= s; ++from) {
        if (states.Joins(from, s)) sum = LogSum(sum, forward[(t - 1) * count + from]);
      }
      forward[t * count + s] = sum + frames.at(t, states.label(s));
    }
  }

  // For each state of one frame: the paths from there to the end.
  std::vector<double> backward(count, kNever);
  double total = kNever;
  for (int64_t s = std::max<int64_t>(0, count - 2); s < count; ++s) {
    backward[s] = 0;
    total = LogSum(total, forward[(length - 1) * count + s]);
  }
  std::ranges::transform(frames.log_probabilities, gradient.begin(),
                         [](double x) { return std::exp(x); });
  for (int64_t t = length - 1; t >= 0 && total != kNever; --t) {
    token.ThrowIfCancelled();
    for (int64_t s = 0; s < count; ++s) {
      const double share = std::exp(forward[t * count + s] + backward[s] - total);
      gradient[t * frames.classes + states.label(s)] -= share;
      backward[s] += frames.at(t, states.label(s));
    }
    for (int64_t s = 0; s < count; ++s) {
      double sum = kNever;
      for (int64_t to = s; to <= s + 2; ++to) {
        if (states.Joins(s, to)) sum = LogSum(sum, backward[to]);
      }
      backward[s] = sum;
    }
  }
  return -total;
}

std::vector<Hypothesis> CtcBeamSearch(const Frames& frames, int64_t width, int64_t count,
                                      const CancellationToken& token) {
  Beam beam(frames, width);
  for (int64_t time = 0; time < frames.length(); ++time) beam.Advance(time, token);
  std::vector<Hypothesis> best;
  for (const Prefix* prefix : beam.TakeRanked()) {
    if (std::ssize(best) == count) break;
    Hypothesis& hypothesis = best.emplace_back();
    hypothesis.log_probability = prefix->current.total;
    for (; prefix->parent != nullptr; prefix = prefix->parent) {
      hypothesis.labels.push_back(prefix->label);
    }
    std::ranges::reverse(hypothesis.labels);
  }
  return best;
}

}  // namespace headrace::nn
