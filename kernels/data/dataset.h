// What all of tf.data is made of. A dataset is an immutable recipe that travels in a variant, and
// an iterator is one pass over it. To add a dataset, write its Iterator and a function that
// checks the op's inputs and calls MakeDataset.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/data/archive.h"

namespace headrace {

// Cardinalities, and the value by which a client leaves a parameter to the server.
inline constexpr int64_t kInfinite = -1;
inline constexpr int64_t kUnknown = -2;
inline constexpr int64_t kAutotune = -1;

// What a graph promises about elements. It can lie, so iterators check what they rely on.
struct ElementSpec {
  // From the attrs output_types (or Toutput_types) and output_shapes. Without them, one string.
  static ElementSpec Of(const NodeInfo& node);

  // Both throw INVALID_ARGUMENT. An empty list of types or shapes allows any.
  void RequireCompatible(const ElementSpec& actual) const;
  void RequireFits(const Element& element) const;

  std::vector<DType> types;
  std::vector<PartialShape> shapes;
};

// Not thread-safe. Its methods may block, so they run on the blocking pool.
class Iterator {
 public:
  virtual ~Iterator() = default;

  // Overwrites `out`, or returns false at the end. An error stands in for the element that caused
  // it, and the next call goes on after that. But when the context's token is cancelled nothing is
  // lost: partial work is kept, and the next call takes it up. Do not keep `context`.
  virtual bool Next(const Context& context, Element& out) = 0;
  // Saves the state, or restores it into an iterator that is still at its start.
  virtual void Transfer(Archive& archive) = 0;
};

class Closure;
class SeedSequence;
struct Dataset;
using DatasetPtr = std::shared_ptr<Dataset>;

// What every iterator's constructor takes first. Neither may be kept.
struct Opening {
  const Dataset& dataset;
  const Context& context;
};

struct Dataset final : VariantValue {
  static constexpr std::string_view kTypeName = "dataset";
  using Factory = std::function<std::unique_ptr<Iterator>(const Opening&)>;

  // Throws RESOURCE_EXHAUSTED on a pipeline so deep or wide that iterating could crash the server.
  Dataset(std::string kind, ElementSpec spec, std::vector<DatasetPtr> inputs, int64_t cardinality,
          Factory factory);
  std::string_view type_name() const override { return kTypeName; }

  std::string kind;
  ElementSpec spec;
  std::vector<DatasetPtr> inputs;
  int64_t cardinality;
  Factory factory;
  int depth = 1;
  int tree_size = 1;

  // Only for random datasets. Unless the sequence `outlives_iterators`, it starts afresh for each
  // iterator resource and each place in its pipeline.
  std::shared_ptr<SeedSequence> seeds;
  bool seeds_outlive_iterators = false;

  // The rest is for the ops that inspect or rewrite a pipeline.
  std::string options;                       // Serialized, and without those of the inputs.
  int64_t batch_size = 0;                    // Only for a dataset that batches.
  std::shared_ptr<const Closure> expansion;  // Only for one that turns elements into datasets.
  // Only for a factory that remembers elements: makes another, which has seen none.
  Factory (*fresh_factory)() = nullptr;
};

// The dataset of the op being run, whose iterators are `It(opening, arguments...)`.
template <typename It, typename... Arguments>
DatasetPtr MakeDataset(const Call& c, std::vector<DatasetPtr> inputs, int64_t cardinality,
                       Arguments... arguments) {
  return std::make_shared<Dataset>(
      c.node().op_name, ElementSpec::Of(c.node()), std::move(inputs), cardinality,
      [... arguments = std::move(arguments)](const Opening& opening) -> std::unique_ptr<Iterator> {
        return std::make_unique<It>(opening, arguments...);
      });
}

// The dataset in a scalar variant. Throws INVALID_ARGUMENT if there is none.
DatasetPtr DatasetIn(const Tensor& tensor);
std::vector<DatasetPtr> DatasetsIn(std::span<const Tensor> tensors);

// The value of a scalar input, which must be at least 1, or else kAutotune if there is a `tuned`
// value to put in its place.
int64_t PositiveInput(const Call& c, std::string_view name, int64_t tuned = 0);

inline void SetSingle(Element& element, Tensor value) {
  element.resize(1);
  element[0] = std::move(value);
}

// An iterator as its consumer holds it. It polls for cancellation, so no loop around it needs to,
// and at the end it lets go of the iterator and stays ended.
class Upstream final : public Iterator {
 public:
  Upstream(DatasetPtr dataset, const Context& context);
  // Over the first input of the dataset being opened.
  explicit Upstream(const Opening& opening)
      : Upstream(opening.dataset.inputs[0], opening.context) {}

  bool Next(const Context& context, Element& out) override {
    if (context.cancellation->cancelled()) context.cancellation->ThrowIfCancelled();
    if (held_) [[unlikely]] {
      held_ = false;
      out.swap(element_);
      return true;
    }
    if (iterator_ != nullptr && iterator_->Next(context, out)) return true;
    Close();
    return false;
  }

  // Calls `body(element)` with the next element, or returns false at the end. If `body` throws
  // because of cancellation, the element comes again.
  template <typename Body>
  bool Use(const Context& context, Body body) {
    if (!Next(context, element_)) return false;
    try {
      body(element_);
    } catch (...) {
      held_ = context.cancellation->cancelled();
      throw;
    }
    return true;
  }

  void Transfer(Archive& archive) override;

  bool ended() const { return iterator_ == nullptr; }
  void Close() { iterator_.reset(); }
  // Begins another pass.
  void Reopen(const Context& context);

 private:
  DatasetPtr dataset_;
  std::unique_ptr<Iterator> iterator_;  // Null at the end.
  Element element_;
  bool held_ = false;
};

// Like Catch, but lets an exception through once the context is cancelled.
absl::Status CatchElementError(const Context& context, absl::FunctionRef<void()> body);

// Defines an op whose signature may use these abbreviations:
//   $input     input_dataset: variant          $dataset   (handle: variant)
//   $captures  Targuments: list(type) >= 0     $metadata  metadata: string = ''
//   $spec      output_types: list(type) >= 1; output_shapes: list(shape) >= 1
OpBuilder DefineDataOp(OpTable& ops, std::string_view signature);

// The same for an op that outputs the dataset that `Build` returns.
template <DatasetPtr (*Build)(Call&)>
OpBuilder DefineDataset(OpTable& ops, std::string_view signature) {
  return DefineDataOp(ops, signature).Trivial().Cpu([](Call& c) {
    c.set_output(0, VariantScalar(Build(c)));
  });
}

// Also defines the op's older spelling, which has "Experimental" in front and no metadata.
template <DatasetPtr (*Build)(Call&)>
void DefinePromotedDataset(OpTable& ops, std::string_view signature, bool stateful = false) {
  const std::string older =
      absl::StrCat("Experimental", signature.substr(0, signature.rfind("; $metadata")));
  for (const std::string_view spelling : {signature, std::string_view(older)}) {
    OpBuilder op = DefineDataset<Build>(ops, spelling);
    if (stateful) op.Stateful();
  }
}

}  // namespace headrace
