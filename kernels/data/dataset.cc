#include "kernels/data/dataset.h"

#include "absl/strings/str_replace.h"

namespace headrace {
namespace {

// Iterators call their inputs recursively, and a dataset that is used twice is opened twice.
constexpr int kMaxDepth = 2000;
constexpr int kMaxTreeSize = 1'000'000;

void RequireCount(size_t expected, size_t actual) {
  Require(expected == 0 || expected == actual, "Expected elements of ", expected,
          " components, but they have ", actual);
}

void RequireType(const std::vector<DType>& types, size_t i, DType actual) {
  if (types.empty()) return;
  Require(types[i] == actual, "Expected component ", i, " to be ", types[i], ", but it is ",
          actual);
}

void RequireShape(const std::vector<PartialShape>& shapes, size_t i, const PartialShape& actual) {
  if (shapes.empty()) return;
  Require(shapes[i].IsCompatibleWith(actual), "Expected component ", i, " to have shape ",
          shapes[i], ", but it has shape ", actual);
}

}  // namespace

ElementSpec ElementSpec::Of(const NodeInfo& node) {
  if (!node.attrs.Has("output_shapes")) return {{DType::kString}, {Shape()}};
  const bool inferred = node.attrs.Has("Toutput_types");
  return {node.attr<std::vector<DType>>(inferred ? "Toutput_types" : "output_types"),
          node.attr<std::vector<PartialShape>>("output_shapes")};
}

void ElementSpec::RequireCompatible(const ElementSpec& actual) const {
  RequireCount(types.size(), actual.types.size());
  RequireCount(shapes.size(), actual.shapes.size());
  for (size_t i = 0; i < actual.types.size(); ++i) RequireType(types, i, actual.types[i]);
  for (size_t i = 0; i < actual.shapes.size(); ++i) RequireShape(shapes, i, actual.shapes[i]);
}

void ElementSpec::RequireFits(const Element& element) const {
  RequireCount(types.size(), element.size());
  RequireCount(shapes.size(), element.size());
  for (size_t i = 0; i < element.size(); ++i) {
    RequireType(types, i, element[i].dtype());
    RequireShape(shapes, i, element[i].shape());
  }
}

Dataset::Dataset(std::string kind, ElementSpec spec, std::vector<DatasetPtr> inputs,
                 int64_t cardinality, Factory factory)
    : kind(std::move(kind)),
      spec(std::move(spec)),
      inputs(std::move(inputs)),
      cardinality(cardinality),
      factory(std::move(factory)) {
  for (const DatasetPtr& input : this->inputs) {
    depth = std::max(depth, input->depth + 1);
    tree_size += input->tree_size;
    if (depth > kMaxDepth || tree_size > kMaxTreeSize) {
      Fail(Code::kResourceExhausted, "A pipeline may be ", kMaxDepth, " datasets deep and have ",
           kMaxTreeSize, " in all");
    }
  }
}

DatasetPtr DatasetIn(const Tensor& tensor) {
  Require(tensor.dtype() == DType::kVariant && tensor.rank() == 0, "Expected a dataset but got a ",
          tensor.dtype(), " tensor of shape ", tensor.shape());
  return tensor.scalar<Variant>().As<Dataset>();
}

std::vector<DatasetPtr> DatasetsIn(std::span<const Tensor> tensors) {
  std::vector<DatasetPtr> datasets;
  for (const Tensor& tensor : tensors) datasets.push_back(DatasetIn(tensor));
  return datasets;
}

int64_t PositiveInput(const Call& c, std::string_view name, int64_t tuned) {
  const Tensor& input = c.inputs(name)[0];
  input.RequireRank(0, name);
  const int64_t value = input.ToInt();
  if (value == kAutotune && tuned > 0) return tuned;
  Require(value > 0, name, " must be greater than zero, but is ", value);
  return value;
}

Upstream::Upstream(DatasetPtr dataset, const Context& context) : dataset_(std::move(dataset)) {
  Reopen(context);
}

void Upstream::Reopen(const Context& context) {
  iterator_ = dataset_->factory({*dataset_, context});
}

void Upstream::Transfer(Archive& archive) {
  archive.Tag(dataset_->kind);
  archive.Value(held_);
  if (held_) archive.Value(element_);
  if (!archive.Flag(iterator_ != nullptr)) return Close();
  iterator_->Transfer(archive);
}

absl::Status CatchElementError(const Context& context, absl::FunctionRef<void()> body) {
  absl::Status status = Catch(body);
  if (!status.ok()) context.cancellation->ThrowIfCancelled();
  return status;
}

OpBuilder DefineDataOp(OpTable& ops, std::string_view signature) {
  return ops.Define(absl::StrReplaceAll(
      signature, {{"$input", "input_dataset: variant"},
                  {"$dataset", "(handle: variant)"},
                  {"$captures", "Targuments: list(type) >= 0"},
                  {"$metadata", "metadata: string = ''"},
                  {"$spec", "output_types: list(type) >= 1; output_shapes: list(shape) >= 1"}}));
}

}  // namespace headrace
