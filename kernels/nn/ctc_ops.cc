// The loss and the decoders of connectionist temporal classification. They compute in double.
#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/math/cast.h"
#include "kernels/nn/ctc.h"
#include "kernels/nn/nn.h"

namespace headrace::nn {
namespace {

// The scores [time, batch, classes] of input 0, and the sequences' lengths in the last input.
class Batch {
 public:
  // `misfit` is the code for lengths that do not go with the scores.
  Batch(const Call& c, Code misfit)
      : call_(c), scores_(CastTo(c, c.input(0), DType::kDouble)), lengths_(c.inputs().back()) {
    const Shape& shape = scores_.RequireRank(3, "inputs");
    Require(shape.dim(0) > 0 && shape.dim(2) > 0,
            "inputs needs a frame and a class, but has shape ", shape);
    if (lengths_.RequireRank(1, "sequence_length").dim(0) != size()) {
      Fail(misfit, "sequence_length has shape ", lengths_.shape(), " but the batch has ", size(),
           " sequences");
    }
    for (int64_t b = 0; b < size(); ++b) {
      if (length(b) <= shape.dim(0)) continue;
      Fail(misfit, "Sequence ", b, " has length ", length(b), " but there are ", shape.dim(0),
           " frames");
    }
  }

  int64_t size() const { return scores_.dim(1); }
  int64_t classes() const { return scores_.dim(2); }
  int64_t length(int64_t b) const { return lengths_.flat<int32_t>()[b]; }
  int64_t Offset(int64_t b, int64_t time) const { return (time * size() + b) * classes(); }
  std::span<const double> Scores(int64_t b, int64_t time) const {
    return scores_.flat<double>().subspan(Offset(b, time), classes());
  }

  Frames Normalized(int64_t b) const {
    Frames frames = {.classes = classes()};
    for (int64_t time = 0; time < length(b); ++time) {
      const std::span<const double> scores = Scores(b, time);
      const double top = std::ranges::max(scores);
      double sum = 0;
      for (const double score : scores) sum += std::exp(score - top);
      const double log_sum = std::log(sum);
      for (const double score : scores) frames.log_probabilities.push_back(score - top - log_sum);
    }
    return frames;
  }

  void ForEach(absl::FunctionRef<void(int64_t)> visit) const {
    call_.ParallelFor(size(), 100 * scores_.dim(0) * classes(), [&](int64_t begin, int64_t end) {
      for (int64_t b = begin; b < end; ++b) visit(b);
    });
  }

 private:
  const Call& call_;
  const Tensor scores_, lengths_;
};

void CollapseRepeats(Labels& labels) {
  labels.erase(std::ranges::unique(labels).begin(), labels.end());
}

// The rows of the sparse matrix in inputs 1 and 2.
std::vector<Labels> LabelsOf(const Call& c, int64_t batch_size) {
  const int64_t count = c.input(2).RequireRank(1, "labels_values").dim(0);
  const Shape expected = {count, 2};
  Require(c.input(1).shape() == expected, "labels_indices must have shape ", expected, " but has ",
          c.input(1).shape());
  std::vector<Labels> rows(batch_size);
  std::pair<int64_t, int64_t> last = {-1, -1};
  for (int64_t i = 0; i < count; ++i) {
    const std::pair point(c.input<int64_t>(1)[2 * i], c.input<int64_t>(1)[2 * i + 1]);
    Require(0 <= point.first && point.first < batch_size && point.second >= 0 && last < point,
            "labels_indices[", i, "] = [", point.first, ",", point.second,
            "] is out of range or out of order");
    last = point;
    rows[point.first].push_back(c.input<int32_t>(2)[i]);
  }
  return rows;
}

// Drops the padding at the end of sequence b's labels, which is the blank or anything above it.
void Trim(Labels& labels, int64_t blank, int64_t b) {
  while (!labels.empty() && labels.back() >= blank) labels.pop_back();
  for (const int64_t label : labels) {
    Require(0 <= label && label < blank, "Sequence ", b, " has the label ", label,
            ", but labels must be below the blank, ", blank, ", and not negative");
  }
}

void Loss(Call& c) {
  const Batch batch(c, Code::kInvalidArgument);
  Require(batch.size() > 0, "The batch is empty");
  std::vector<Labels> rows = LabelsOf(c, batch.size());
  Tensor losses = Tensor::Zeros(DType::kDouble, {batch.size()});
  Tensor gradients = Tensor::Zeros(DType::kDouble, c.input(0).shape());
  batch.ForEach([&](int64_t b) {
    Labels& labels = rows[b];
    const int64_t length = batch.length(b), classes = batch.classes();
    Require(length >= 0, "Sequence ", b, " has the negative length ", length);
    Require(!labels.empty(), "Sequence ", b, " has no labels");
    const bool fits = std::ssize(labels) <= length;
    Require(fits || c.attr<bool>("ignore_longer_outputs_than_inputs"), "Sequence ", b, " has ",
            labels.size(), " labels but only ", length,
            " frames. With ignore_longer_outputs_than_inputs it would be skipped");
    if (c.attr<bool>("preprocess_collapse_repeated")) CollapseRepeats(labels);
    Trim(labels, classes - 1, b);
    if (!fits) return;
    std::vector<double> gradient(length * classes);
    losses.mutable_raw<double>()[b] =
        CtcLoss(batch.Normalized(b), labels, c.attr<bool>("ctc_merge_repeated"), gradient,
                *c.context().cancellation);
    for (int64_t time = 0; time < length; ++time) {
      std::copy_n(&gradient[time * classes], classes,
                  gradients.mutable_raw<double>() + batch.Offset(b, time));
    }
  });
  c.set_output(0, CastTo(c, std::move(losses), c.output_type(0)));
  c.set_output(1, CastTo(c, std::move(gradients), c.output_type(1)));
}

// Sets a sparse matrix of labels for each rank among the hypotheses, and then their scores.
void Decode(Call& c, const Batch& batch, absl::FunctionRef<std::vector<Hypothesis>(int64_t)> best) {
  std::vector<std::vector<Hypothesis>> found(batch.size());
  batch.ForEach([&](int64_t b) { found[b] = best(b); });
  const int paths = c.num_outputs() / 3;
  Tensor scores(DType::kDouble, {batch.size(), paths});
  for (int path = 0; path < paths; ++path) {
    std::vector<int64_t> indices, values;
    int64_t longest = 0;
    for (int64_t b = 0; b < batch.size(); ++b) {
      const auto& [labels, score] = found[b][path];
      scores.mutable_raw<double>()[b * paths + path] = score;
      longest = std::max(longest, std::ssize(labels));
      values.insert(values.end(), labels.begin(), labels.end());
      for (int64_t i = 0; i < std::ssize(labels); ++i) indices.insert(indices.end(), {b, i});
    }
    c.set_output(path, Tensor::Vector(indices).Reshaped({std::ssize(values), 2}));
    c.set_output(paths + path, Tensor::Vector(values));
    c.set_output(2 * paths + path, Tensor::Vector<int64_t>({batch.size(), longest}));
  }
  c.set_output(3 * paths, CastTo(c, std::move(scores), c.output_type(3 * paths)));
}

// Its score is the negated sum of the frames' best scores, as they were given.
void DecodeGreedily(Call& c) {
  const Batch batch(c, Code::kFailedPrecondition);
  int64_t blank = c.attr<int64_t>("blank_index");
  Require(-batch.classes() <= blank && blank < batch.classes(), "blank_index = ", blank,
          " is out of range for ", batch.classes(), " classes");
  if (blank < 0) blank += batch.classes();
  Decode(c, batch, [&](int64_t b) {
    Hypothesis path;
    for (int64_t time = 0; time < batch.length(b); ++time) {
      const std::span<const double> scores = batch.Scores(b, time);
      const auto top = std::ranges::max_element(scores);
      path.labels.push_back(top - scores.begin());
      path.log_probability -= *top;
    }
    if (c.attr<bool>("merge_repeated")) CollapseRepeats(path.labels);
    std::erase(path.labels, blank);
    return std::vector{path};
  });
}

void DecodeByBeam(Call& c) {
  const Batch batch(c, Code::kFailedPrecondition);
  const int64_t width = c.attr<int64_t>("beam_width"), paths = c.attr<int64_t>("top_paths");
  Decode(c, batch, [&](int64_t b) {
    std::vector<Hypothesis> best =
        CtcBeamSearch(batch.Normalized(b), width, paths, *c.context().cancellation);
    Require(std::ssize(best) == paths, "top_paths = ", paths, ", but the beam of sequence ", b,
            " has only ", best.size());
    if (c.attr<bool>("merge_repeated")) {
      for (Hypothesis& hypothesis : best) CollapseRepeats(hypothesis.labels);
    }
    return best;
  });
}

}  // namespace

void DefineCtcOps(OpTable& ops) {
  ops.Define(
         "CTCLoss(inputs: T, labels_indices: int64, labels_values: int32, sequence_length: int32) "
         "-> (loss: T, gradient: T); preprocess_collapse_repeated: bool = false; "
         "ctc_merge_repeated: bool = true; ignore_longer_outputs_than_inputs: bool = false; "
         "T: {float, double} = float")
      .Heavy()
      .Cpu(Loss);
  ops.Define(
         "CTCGreedyDecoder(inputs: T, sequence_length: int32) -> (decoded_indices: int64, "
         "decoded_values: int64, decoded_shape: int64, log_probability: T); "
         "merge_repeated: bool = false; blank_index: int = -1; T: {float, double} = float")
      .Cpu(DecodeGreedily);
  ops.Define(
         "CTCBeamSearchDecoder(inputs: T, sequence_length: int32) -> (decoded_indices: "
         "top_paths*int64, decoded_values: top_paths*int64, decoded_shape: top_paths*int64, "
         "log_probability: T); beam_width: int >= 1; top_paths: int >= 1; "
         "merge_repeated: bool = true; T: {float, double} = float")
      .Heavy()
      .Cpu(DecodeByBeam);
}

}  // namespace headrace::nn
