// Datasets that gather elements into small datasets.
#include <deque>
#include <map>

#include "kernels/data/building_blocks.h"
#include "kernels/data/closure.h"
#include "kernels/data/data.h"

namespace headrace {
namespace {

struct WindowOptions {
  int64_t span;  // From a window's first element to its last.
  int64_t shift;
  int64_t stride;
  bool drop_remainder;
};

// Each component of a window is a dataset of its own.
class WindowIterator final : public Iterator {
 public:
  WindowIterator(const Opening& opening, WindowOptions options)
      : input_(opening), spec_(opening.dataset.inputs[0]->spec), options_(options) {
    Require(spec_.types.size() == spec_.shapes.size(), "Each component needs a type and a shape");
  }

  bool Next(const Context& context, Element& out) override {
    while (std::ssize(buffer_) < options_.span && input_.Next(context, out)) {
      if (to_skip_ > 0) {
        --to_skip_;
      } else {
        buffer_.push_back(std::exchange(out, {}));
      }
    }
    const int64_t size = std::ssize(buffer_);
    if (size == 0 || (options_.drop_remainder && size < options_.span)) return false;
    out.resize(spec_.types.size());
    for (size_t component = 0; component < out.size(); ++component) {
      out[component] = VariantScalar(Window(component));
    }
    const int64_t dropped = std::min(options_.shift, size);
    buffer_.erase(buffer_.begin(), buffer_.begin() + dropped);
    to_skip_ = options_.shift - dropped;
    return true;
  }
  void Transfer(Archive& archive) override {
    archive.List(buffer_);
    archive.Value(to_skip_);
    input_.Transfer(archive);
  }

 private:
  DatasetPtr Window(size_t component) const {
    std::vector<Element> elements;
    for (size_t i = 0; i < buffer_.size(); i += options_.stride) {
      Require(component < buffer_[i].size(), "An element has too few components");
      elements.push_back({buffer_[i][component]});
    }
    return ListedDataset({{spec_.types[component]}, {spec_.shapes[component]}},
                         std::move(elements));
  }

  Upstream input_;
  const ElementSpec spec_;
  const WindowOptions options_;
  std::deque<Element> buffer_;
  int64_t to_skip_ = 0;
};

DatasetPtr Window(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  WindowOptions options = {.shift = PositiveInput(c, "shift"),
                           .stride = PositiveInput(c, "stride"),
                           .drop_remainder = c.Scalar<bool>(4)};
  Require(!__builtin_mul_overflow(PositiveInput(c, "size") - 1, options.stride, &options.span) &&
              !__builtin_add_overflow(options.span, 1, &options.span),
          "The window's size and stride are too large");
  int64_t count = input->cardinality;
  if (count > 0) {
    const int64_t needed = options.drop_remainder ? options.span : 1;
    count = count < needed ? 0 : (count - needed) / options.shift + 1;
  }
  return MakeDataset<WindowIterator>(c, {input}, count, options);
}

// Sorts elements into groups by key. A group that is full, or left over at the end, goes to a
// function that makes a dataset of it.
class GroupIterator final : public Iterator {
 public:
  GroupIterator(const Opening& opening, const Closure& key, const Closure& size,
                const Closure& reduce)
      : input_(opening),
        spec_(opening.dataset.inputs[0]->spec),
        key_(key, opening.context),
        size_(size, opening.context),
        reduce_(reduce, opening.context) {}

  bool Next(const Context& context, Element& out) override {
    while (!output_ || !output_->Next(context, out)) {
      if (output_) Discard();
      if (window_.empty() && !FillWindow(context)) return false;
      if (const absl::Status status = CatchElementError(context, [&] { Reduce(context); });
          !status.ok()) {
        Discard();
        Throw(status);
      }
    }
    return true;
  }

  void Transfer(Archive& archive) override {
    for (const BoundClosure* function : {&key_, &size_, &reduce_}) function->Transfer(archive);
    input_.Transfer(archive);
    std::vector<int64_t> keys;
    keys.reserve(groups_.size());
    for (const auto& [key, group] : groups_) keys.push_back(key);
    archive.List(keys);
    for (const int64_t key : keys) {
      archive.Value(groups_[key].capacity);
      archive.List(groups_[key].elements);
    }
    archive.Value(window_key_);
    archive.List(window_);
    if (!archive.Flag(output_.has_value())) return;
    if (archive.restoring()) Reduce(archive.context());
    output_->Transfer(archive);
  }

 private:
  struct Group {
    int64_t capacity = 0;
    std::vector<Element> elements;
  };

  // Returns the element's group if that is now full.
  std::optional<int64_t> Add(const Context& context, Element& element) {
    const Tensor key_tensor = key_.RunForScalar(context, element, DType::kInt64);
    const int64_t key = key_tensor.ToInt();
    if (!groups_.contains(key)) {
      const int64_t capacity = size_.RunForScalar(context, {&key_tensor, 1}, DType::kInt64).ToInt();
      Require(capacity > 0, "The window size must be greater than zero, but is ", capacity);
      groups_[key].capacity = capacity;
    }
    Group& group = groups_[key];
    group.elements.push_back(std::move(element));
    return std::ssize(group.elements) >= group.capacity ? std::optional(key) : std::nullopt;
  }

  bool FillWindow(const Context& context) {
    std::optional<int64_t> key;
    while (!key && input_.Use(context, [&](Element& element) { key = Add(context, element); })) {
    }
    if (groups_.empty()) return false;
    window_key_ = key.value_or(groups_.begin()->first);
    window_ = std::move(groups_.extract(window_key_).mapped().elements);
    return true;
  }

  void Reduce(const Context& context) {
    const Element arguments = {Tensor::Scalar(window_key_),
                               VariantScalar(ListedDataset(spec_, window_))};
    output_.emplace(DatasetIn(reduce_.RunForScalar(context, arguments, DType::kVariant)), context);
  }

  void Discard() {
    output_.reset();
    window_.clear();
  }

  Upstream input_;
  const ElementSpec spec_;
  const BoundClosure key_;
  const BoundClosure size_;
  const BoundClosure reduce_;
  std::map<int64_t, Group> groups_;
  // The group whose turn it is, and what became of it.
  int64_t window_key_ = 0;
  std::vector<Element> window_;
  std::optional<Upstream> output_;
};

DatasetPtr GroupByWindow(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  return MakeDataset<GroupIterator>(
      c, {input}, input->cardinality == kInfinite ? kInfinite : kUnknown,
      Closure(c, "key_func", "key_func_other_arguments"),
      Closure(c, "window_size_func", "window_size_func_other_arguments"),
      Closure(c, "reduce_func", "reduce_func_other_arguments"));
}

}  // namespace

void DefineWindowDatasets(OpTable& ops) {
  DefineDataset<Window>(ops,
                        "WindowDataset($input, size: int64, shift: int64, stride: int64,"
                        " drop_remainder: bool) -> $dataset; $spec; $metadata");
  DefinePromotedDataset<GroupByWindow>(
      ops,
      "GroupByWindowDataset($input, key_func_other_arguments: Tkey_func_other_arguments,"
      " reduce_func_other_arguments: Treduce_func_other_arguments,"
      " window_size_func_other_arguments: Twindow_size_func_other_arguments) -> $dataset;"
      " key_func: func; reduce_func: func; window_size_func: func;"
      " Tkey_func_other_arguments: list(type) >= 0; Treduce_func_other_arguments: list(type) >= 0;"
      " Twindow_size_func_other_arguments: list(type) >= 0; $spec; $metadata");
}

}  // namespace headrace
