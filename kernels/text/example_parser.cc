#include "kernels/text/example_parser.h"

#include <algorithm>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "kernels/array/int_inputs.h"
#include "kernels/core/dispatch.h"
#include "kernels/text/example_wire.h"

namespace headrace {
namespace {

// Rough cycles to find or to decode one short feature.
constexpr int64_t kFeatureCost = 60;

// A serialized Feature or FeatureList, or nothing if the example lacks it.
using Found = std::optional<std::string_view>;

// Each key's value in each example. The last one wins, as when messages are concatenated.
class FoundTable {
 public:
  FoundTable(const Call& c, FeatureSource source, std::span<const std::string_view> keys)
      : examples_(c.input<std::string>(0)), rows_(keys.size()) {
    rows_by_key_.reserve(keys.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      rows_[i] = rows_by_key_.try_emplace(keys[i], i).first->second;
    }
    found_.resize(keys.size() * examples_.size());
    c.ParallelFor(std::ssize(examples_), kFeatureCost * (std::ssize(keys) + 1),
                  [&](int64_t begin, int64_t end) {
                    for (int64_t i = begin; i < end; ++i) Search(source, i);
                  });
  }

  std::span<const Found> operator[](size_t key) const {
    return std::span(found_).subspan(rows_[key] * examples_.size(), examples_.size());
  }

 private:
  void Search(FeatureSource source, int64_t example) {
    const ExampleMap map =
        source == FeatureSource::kFeatureLists ? ExampleMap::kFeatureLists : ExampleMap::kFeatures;
    ForEachEntry(examples_[example], map, [&](std::string_view key, std::string_view value) {
      if (value.empty() && source == FeatureSource::kExample) return;
      const auto row = rows_by_key_.find(key);
      if (row != rows_by_key_.end()) found_[row->second * examples_.size() + example] = value;
    });
  }

  const std::span<const std::string> examples_;
  absl::flat_hash_map<std::string_view, size_t> rows_by_key_;
  std::vector<size_t> rows_;  // Equal keys share a row.
  std::vector<Found> found_;
};

// One feature across the batch, on its way to the outputs.
class Column {
 public:
  Column(Call& c, const FeatureSpec& spec, std::string_view key, std::span<const Found> found,
         bool stepped)
      : call_(c),
        spec_(spec),
        key_(key),
        found_(found),
        batched_(c.input(0).rank() == 1),
        stepped_(stepped) {
    cells_.reserve(found.size());
    for (int64_t example = 0; example < std::ssize(found); ++example) {
      const std::string_view bytes = found[example].value_or("");
      int64_t step = 0;
      const auto add = [&](std::string_view feature) { AddCell(feature, example, step++); };
      if (stepped) {
        ForEachFeature(bytes, add);
      } else {
        add(bytes);
      }
      max_steps_ = std::max(max_steps_, step);
    }
  }

  void Output(bool optional) {
    if (spec_.kind == FeatureSpec::kSparse) {
      PrepareSparse();
    } else if (spec_.kind == FeatureSpec::kRagged) {
      PrepareRagged();
    } else if (stepped_) {
      PrepareSteps(optional);
    } else if (spec_.padded) {
      PreparePadded();
    } else {
      PrepareFixed();
    }
    Tensor& values = call_.output(spec_.outputs[0]);
    const int64_t cost = kFeatureCost + num_bytes_ / (std::ssize(cells_) + 1);
    call_.ParallelFor(std::ssize(cells_), cost, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) cells_[i].values.Decode(values, cells_[i].offset);
    });
  }

 private:
  // The values of one example, or of one of its steps.
  struct Cell {
    FeatureValues values;
    int64_t example;
    int64_t step;
    int64_t offset;  // In the output. At first the cells follow each other without gaps.
  };

  void AddCell(std::string_view feature, int64_t example, int64_t step) {
    const FeatureValues values(feature);
    Require(values.dtype() == spec_.dtype || values.dtype() == DType::kInvalid, "Feature '", key_,
            "' of example ", example, " holds ", values.dtype(), ", not ", spec_.dtype);
    cells_.push_back({values, example, step, num_values_});
    num_values_ += values.size();
    num_bytes_ += values.num_bytes();
    max_size_ = std::max(max_size_, values.size());
  }

  // `inner`, after the batch dimension if there is one.
  Shape Batched(Shape inner) const {
    if (batched_) inner.Insert(0, std::ssize(found_));
    return inner;
  }

  void RequireFit(bool fits, const Cell& cell) const {
    Require(fits, "Feature '", key_, "' of example ", cell.example, " has ", cell.values.size(),
            " values, which do not fit the shape ", spec_.shape);
  }

  void RequireFound(bool found, int64_t example) const {
    Require(found, "Feature '", key_, "' is required but example ", example, " lacks it");
  }

  // Each Prepare function sets all outputs but for the values, and gives each cell its offset.

  void PrepareFixed() {
    const Tensor& fallback = call_.input(spec_.default_input);
    Require(fallback.num_elements() == 0 || fallback.shape() == spec_.shape, "The default of '",
            key_, "' has shape ", fallback.shape(), ", not ", spec_.shape);
    Tensor& values = call_.Allocate(spec_.outputs[0], Batched(spec_.shape));
    const int64_t size = spec_.shape.num_elements();
    for (Cell& cell : cells_) {
      cell.offset = cell.example * size;
      if (found_[cell.example]) {
        RequireFit(cell.values.size() == size, cell);
      } else {
        RequireFound(fallback.num_elements() > 0, cell.example);
        CopyElements(fallback, 0, values, cell.offset, size);
      }
    }
  }

  void PreparePadded() {
    const Tensor& padding = call_.input(spec_.default_input);
    Require(padding.num_elements() == 1, "The padding of '", key_,
            "' must be one value but has shape ", padding.shape());
    const int64_t size = spec_.shape.num_elements();
    for (Cell& cell : cells_) {
      RequireFit(cell.values.size() == 0 || (size > 0 && cell.values.size() % size == 0), cell);
      cell.offset = cell.example * max_size_;
    }
    Shape rows = spec_.shape;
    rows.Insert(0, size == 0 ? 0 : max_size_ / size);
    Tensor& values = call_.Allocate(spec_.outputs[0], Batched(std::move(rows)));
    Dispatch<float, int64_t, std::string>(spec_.dtype, [&]<typename T>() {
      for (const Cell& cell : cells_) {
        T* const row = values.mutable_raw<T>() + cell.offset;
        std::fill(row + cell.values.size(), row + max_size_, *padding.raw<T>());
      }
    });
  }

  void PrepareSteps(bool optional) {
    for (size_t i = 0; i < found_.size(); ++i) RequireFound(optional || found_[i], i);
    Shape steps = spec_.shape;
    steps.Insert(0, max_steps_);
    const int64_t size = spec_.shape.num_elements();
    Tensor lengths = Tensor::Zeros(DType::kInt64, Batched({}));
    for (Cell& cell : cells_) {
      RequireFit(cell.values.size() == size, cell);
      cell.offset = (cell.example * max_steps_ + cell.step) * size;
      ++lengths.mutable_raw<int64_t>()[cell.example];
    }
    call_.set_output(spec_.outputs[0], Tensor::Zeros(spec_.dtype, Batched(std::move(steps))));
    if (spec_.outputs[1] >= 0) call_.set_output(spec_.outputs[1], std::move(lengths));
  }

  void PrepareSparse() {
    const int rank = 1 + batched_ + stepped_;
    const auto write = [&](int64_t*& out, int64_t example, int64_t step, int64_t position) {
      if (batched_) *out++ = example;
      if (stepped_) *out++ = step;
      *out++ = position;
    };
    call_.Allocate(spec_.outputs[0], {num_values_});
    int64_t* indices = call_.Allocate<int64_t>(spec_.outputs[1], {num_values_, rank}).data();
    for (const Cell& cell : cells_) {
      for (int64_t i = 0; i < cell.values.size(); ++i) write(indices, cell.example, cell.step, i);
    }
    int64_t* shape = call_.Allocate<int64_t>(spec_.outputs[2], {rank}).data();
    write(shape, std::ssize(found_), max_steps_, max_size_);
  }

  void PrepareRagged() {
    call_.Allocate(spec_.outputs[0], {num_values_});
    std::vector<int64_t> cell_splits;
    cell_splits.reserve(cells_.size() + 1);
    for (const Cell& cell : cells_) cell_splits.push_back(cell.offset);
    cell_splits.push_back(num_values_);
    if (!stepped_) return OutputBatchSplits(cell_splits);
    OutputSplits(spec_.outputs[2], cell_splits);
    std::vector<int64_t> example_splits(found_.size() + 1);
    for (const Cell& cell : cells_) ++example_splits[cell.example + 1];
    for (size_t i = 0; i < found_.size(); ++i) example_splits[i + 1] += example_splits[i];
    OutputBatchSplits(example_splits);
  }

  // Without a batch there is nothing to split.
  void OutputBatchSplits(std::span<const int64_t> splits) {
    OutputSplits(spec_.outputs[1], batched_ ? splits : splits.first(0));
  }

  void OutputSplits(int output, std::span<const int64_t> splits) {
    call_.set_output(output, MakeIntVector(call_.output_type(output), splits));
  }

  Call& call_;
  const FeatureSpec& spec_;
  const std::string_view key_;
  const std::span<const Found> found_;
  const bool batched_;
  const bool stepped_;
  std::vector<Cell> cells_;
  int64_t num_values_ = 0;
  int64_t num_bytes_ = 0;
  int64_t max_size_ = 0;
  int64_t max_steps_ = 0;
};

}  // namespace

void ParseFeatures(Call& call, FeatureSource source, std::span<const FeatureSpec> specs,
                   std::span<const std::string_view> keys, const std::vector<bool>& optional) {
  const FoundTable table(call, source, keys);
  const bool stepped = source == FeatureSource::kFeatureLists;
  call.ParallelFor(
      std::ssize(specs), kFeatureCost * (call.input(0).num_elements() + 1),
      [&](int64_t begin, int64_t end) {
        for (int64_t i = begin; i < end; ++i) {
          Column(call, specs[i], keys[i], table[i], stepped).Output(stepped && optional[i]);
        }
      });
}

}  // namespace headrace
