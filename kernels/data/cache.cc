// Datasets that remember their input's first complete pass.
#include <mutex>

#include "absl/strings/str_format.h"
#include "kernels/checkpoint/bundle.h"
#include "kernels/data/data.h"
#include "kernels/data/dataset.h"

namespace headrace {
namespace {

// Shared by all iterators of one dataset. Each pass collects its own copy until one has finished.
class MemoryCache {
 public:
  using Elements = std::shared_ptr<std::vector<Element>>;

  // Null until it is complete, and unchanging from then on.
  Elements Get() {
    const std::scoped_lock lock(mutex_);
    return elements_;
  }
  void Complete(Elements elements) {
    const std::scoped_lock lock(mutex_);
    if (elements_ == nullptr) elements_ = std::move(elements);
  }

 private:
  std::mutex mutex_;
  Elements elements_;
};

class MemoryCacheIterator final : public Iterator {
 public:
  MemoryCacheIterator(const Opening& opening, std::shared_ptr<MemoryCache> cache)
      : source_(opening.dataset.inputs[0]), cache_(std::move(cache)), elements_(cache_->Get()) {
    if (elements_ == nullptr) BeginFilling(opening.context);
  }

  bool Next(const Context& context, Element& out) override {
    if (!input_) {
      if (next_ == std::ssize(*elements_)) return false;
      out = (*elements_)[next_++];
      return true;
    }
    const bool present = input_->Next(context, out);
    if (present) elements_->push_back(out);
    next_ += present;
    // A consumer that knows the cardinality may never ask for the end.
    if (!present || next_ == source_->cardinality) {
      input_.reset();
      cache_->Complete(elements_);
    }
    return present;
  }

  void Transfer(Archive& archive) override {
    const bool filling = archive.Flag(input_.has_value());
    if (archive.restoring()) BeginFilling(archive.context());
    archive.List(*elements_);
    archive.Index(next_, std::ssize(*elements_));
    if (filling) return input_->Transfer(archive);
    input_.reset();
    cache_->Complete(elements_);
  }

 private:
  void BeginFilling(const Context& context) {
    elements_ = std::make_shared<std::vector<Element>>();
    input_.emplace(source_, context);
  }

  const DatasetPtr source_;
  const std::shared_ptr<MemoryCache> cache_;
  MemoryCache::Elements elements_;
  std::optional<Upstream> input_;  // Only while filling.
  int64_t next_ = 0;
};

// The cache is a checkpoint, laid out as TensorFlow's. It appears only once it is complete, so
// passes that are abandoned or run side by side need no lock file.
class FileCacheIterator final : public Iterator {
 public:
  FileCacheIterator(const Opening& opening, std::string prefix)
      : source_(opening.dataset.inputs[0]), prefix_(std::move(prefix)) {}

  bool Next(const Context& context, Element& out) override {
    if (!input_ && !reader_) {
      if (BundleExists(prefix_)) {
        reader_.emplace(prefix_);
      } else {
        writer_.emplace(prefix_);
        input_.emplace(source_, context);
      }
    }
    return reader_ ? Read(out) : Write(context, out);
  }

  // What was written so far is not saved, so a restored pass leaves the caching to the next.
  void Transfer(Archive& archive) override {
    archive.Value(next_);
    if (archive.Flag(reader_.has_value()) && archive.restoring()) reader_.emplace(prefix_);
    if (!archive.Flag(input_.has_value())) return;
    if (archive.restoring()) input_.emplace(source_, archive.context());
    input_->Transfer(archive);
  }

 private:
  std::string Key(size_t component) const {
    const int width = static_cast<int>(absl::StrCat(source_->spec.types.size() - 1).size());
    return absl::StrFormat("%7d_%*d", next_, width, component);
  }

  bool Read(Element& out) {
    if (!reader_->Has(Key(0))) return false;
    out.resize(source_->spec.types.size());
    const absl::Status status = Catch([&] {
      for (size_t i = 0; i < out.size(); ++i)
        out[i] = reader_->Read(Key(i), source_->spec.types[i]);
    });
    ++next_;
    ThrowIfError(status);
    return true;
  }

  bool Write(const Context& context, Element& out) {
    const bool present = input_->Next(context, out);
    if (!writer_) return present;
    const absl::Status status = Catch([&] {
      for (size_t i = 0; present && i < out.size(); ++i) writer_->Add(Key(i), out[i]);
      if (!present) writer_->Finish();
    });
    ++next_;
    if (!present || !status.ok()) writer_.reset();
    ThrowIfError(status);
    return present;
  }

  const DatasetPtr source_;
  const std::string prefix_;
  std::optional<BundleReader> reader_;
  std::optional<Upstream> input_;
  std::optional<BundleWriter> writer_;
  int64_t next_ = 0;
};

Dataset::Factory EmptyCache() {
  return [cache = std::make_shared<MemoryCache>()](const Opening& opening) {
    return std::make_unique<MemoryCacheIterator>(opening, cache);
  };
}

DatasetPtr Cache(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  const std::string& prefix = c.Scalar<std::string>(1);
  if (!prefix.empty())
    return MakeDataset<FileCacheIterator>(c, {input}, input->cardinality, prefix);
  auto cached = std::make_shared<Dataset>(c.node().op_name, ElementSpec::Of(c.node()),
                                          std::vector{input}, input->cardinality, EmptyCache());
  cached->fresh_factory = EmptyCache;
  return cached;
}

}  // namespace

void DefineCacheDatasets(OpTable& ops) {
  DefineDataset<Cache>(ops, "CacheDataset($input, filename: string) -> $dataset; $spec; $metadata");
  DefineDataset<Cache>(ops,
                       "CacheDatasetV2($input, filename: string, cache: resource) -> $dataset;"
                       " $spec; $metadata")
      .Stateful();
}

}  // namespace headrace
