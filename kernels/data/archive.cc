#include "kernels/data/archive.h"

#include "kernels/data/building_blocks.h"

namespace headrace {
namespace {

// The last tensor holds the numbers.
struct SavedIterator final : VariantValue {
  static constexpr std::string_view kTypeName = "headrace::Iterator";
  static std::shared_ptr<SavedIterator> Decode(const VariantData& data) {
    return std::make_shared<SavedIterator>(data.tensors);
  }

  explicit SavedIterator(std::vector<Tensor> tensors) : tensors(std::move(tensors)) {}
  std::string_view type_name() const override { return kTypeName; }
  VariantData Encode() const override {
    return {.type_name = std::string(kTypeName), .tensors = tensors};
  }

  const std::vector<Tensor> tensors;
};

// The dataset in `tensor`, if it is one whose elements are in memory, as a window's are.
DatasetPtr WindowIn(const Tensor& tensor) {
  if (tensor.dtype() != DType::kVariant || tensor.rank() != 0) return nullptr;
  DatasetPtr dataset = tensor.scalar<Variant>().TryAs<Dataset>();
  return dataset != nullptr && dataset->kind == "ListDataset" ? dataset : nullptr;
}

std::vector<Element> ElementsOf(const DatasetPtr& dataset, const Context& context) {
  std::vector<Element> elements;
  Upstream input(dataset, context);
  for (Element element; input.Next(context, element);) elements.push_back(element);
  return elements;
}

}  // namespace

Archive::Archive(const Context& context, const Variant& saved)
    : context_(context), restoring_(true) {
  const auto state = saved.TryAs<SavedIterator>();
  Require(state != nullptr,
          "This is not an iterator state that Headrace saved. Those from TensorFlow's own runtime "
          "cannot be restored: restore the variables alone");
  tensors_ = state->tensors;
  Check(!tensors_.empty() && std::ranges::all_of(tensors_, &Tensor::valid));
  numbers_ = tensors_.back().ToInts();
  tensors_.pop_back();
}

Variant Archive::Finish() {
  tensors_.push_back(Tensor::Vector(numbers_));
  return Variant(std::make_shared<SavedIterator>(std::move(tensors_)));
}

void Archive::Check(bool condition) {
  Require(condition, "The saved iterator state does not belong to this iterator's dataset");
}

void Archive::Value(int64_t& value) {
  if (!restoring_) return numbers_.push_back(value);
  Check(next_number_ < numbers_.size());
  value = numbers_[next_number_++];
}

void Archive::Value(Tensor& value) {
  if (!restoring_) return tensors_.push_back(value);
  Check(next_tensor_ < tensors_.size());
  value = tensors_[next_tensor_++];
}

void Archive::Value(bool& value) {
  int64_t number = value;
  Index(number, 1);
  value = number != 0;
}

void Archive::Value(std::string& value) {
  Tensor text = Tensor::Scalar(value);
  Value(text);
  value = text.scalar<std::string>();
}

void Archive::Value(absl::Status& value) {
  auto code = static_cast<int64_t>(value.code());
  Index(code, static_cast<int64_t>(Code::kUnauthenticated));
  std::string message(value.message());
  if (code != 0) Value(message);
  value = absl::Status(static_cast<Code>(code), message);
}

// A window is saved as its dtypes and elements. No other dataset can leave the process.
void Archive::Value(Element& value) {
  value.resize(Size(value.size()));
  for (Tensor& tensor : value) {
    const DatasetPtr window = restoring_ ? nullptr : WindowIn(tensor);
    if (!Flag(window != nullptr)) {
      Value(tensor);
      continue;
    }
    ElementSpec spec = restoring_ ? ElementSpec() : window->spec;
    spec.types.resize(Size(spec.types.size()));
    spec.shapes.resize(spec.types.size());
    for (DType& dtype : spec.types) {
      auto number = static_cast<int64_t>(dtype);
      Index(number, kNumDTypes - 1);
      dtype = static_cast<DType>(number);
    }
    std::vector<Element> elements;
    if (!restoring_) elements = ElementsOf(window, context_);
    elements.resize(Size(elements.size()));
    for (Element& element : elements) List(element);
    if (restoring_) tensor = VariantScalar(ListedDataset(std::move(spec), std::move(elements)));
  }
}

void Archive::Index(int64_t& value, int64_t limit) {
  Value(value);
  Check(0 <= value && value <= limit);
}

size_t Archive::Size(size_t size) {
  auto number = static_cast<int64_t>(size);
  Index(number, restoring_ ? std::ssize(numbers_) + std::ssize(tensors_) : number);
  return number;
}

bool Archive::Flag(bool condition) {
  Value(condition);
  return condition;
}

void Archive::Tag(std::string_view kind) {
  std::string saved(kind);
  Value(saved);
  Require(saved == kind, "The iterator state was saved from a ", saved, ", but the iterator has a ",
          kind, " in that place");
}

}  // namespace headrace
