#include "kernels/checkpoint/bundle.h"
#include "kernels/checkpoint/index.h"
#include "kernels/checkpoint/payload.h"
#include "kernels/io/checksum.h"
#include "kernels/io/file.h"
#include "kernels/wire/tensor_codec.h"

namespace headrace {
namespace {

constexpr size_t kChunkBytes = 1 << 20;

void Describe(DType dtype, const Shape& shape, pb::BundleEntryProto& entry) {
  entry.set_dtype(static_cast<pb::DataType>(dtype));
  EncodeShape(shape, *entry.mutable_shape());
}

// Adds an entry, or joins its slices to those of the entry that has the name already.
void MergeEntry(const std::string& name, const pb::BundleEntryProto& entry, IndexEntries& entries) {
  const auto [position, added] = entries.try_emplace(name, entry);
  if (added) return;
  pb::BundleEntryProto& present = position->second;
  Require(present.slices_size() > 0 && entry.slices_size() > 0, "The checkpoint would hold '", name,
          "' twice");
  Require(present.dtype() == entry.dtype() &&
              DecodeShape(present.shape()) == DecodeShape(entry.shape()),
          "The slices of '", name, "' disagree about its dtype or shape");
  present.mutable_slices()->MergeFrom(entry.slices());
}

std::string WithFolder(std::string prefix) {
  MakeFolders(FolderOf(prefix));
  return prefix;
}

}  // namespace

class BundleWriter::Impl {
 public:
  explicit Impl(std::string prefix)
      : prefix_(WithFolder(std::move(prefix))),
        temporary_(ShardPath(prefix_, 0, 1)),
        file_(temporary_.path()) {}

  void List(const std::string& key, const pb::BundleEntryProto& entry) {
    Require(!key.empty(), "A tensor cannot be saved under an empty name");
    MergeEntry(key, entry, entries_);
  }

  void Add(const std::string& key, const Tensor& value) {
    pb::BundleEntryProto entry;
    Describe(value.dtype(), value.shape(), entry);
    entry.set_offset(size());
    entry.set_crc32c(IsPlain(value.dtype()) ? AppendPlain(value) : EncodePayload(value, buffer_));
    entry.set_size(size() - entry.offset());
    if (buffer_.size() >= kChunkBytes) Flush();
    List(key, entry);
  }

  void Finish() {
    Flush();
    file_.Sync();
    PublishCheckpoint(prefix_, {temporary_.path()}, entries_);
  }

 private:
  int64_t size() const { return flushed_ + std::ssize(buffer_); }

  // Another step may be updating a ref variable in place. Checksumming a copy keeps the file
  // consistent with itself all the same.
  uint32_t AppendPlain(const Tensor& value) {
    const std::string_view bytes(value.raw<char>(), value.num_bytes());
    Checksum checksum;
    for (size_t done = 0; done < bytes.size(); done += kChunkBytes) {
      const size_t start = buffer_.size();
      buffer_.append(bytes.substr(done, kChunkBytes));
      checksum.Add(std::string_view(buffer_).substr(start));
      if (buffer_.size() >= kChunkBytes) Flush();
    }
    return checksum.masked();
  }

  void Flush() {
    file_.Append(buffer_);
    flushed_ = size();
    buffer_.clear();
  }

  const std::string prefix_;
  const TemporaryPath temporary_;
  OutputFile file_;
  std::string buffer_;
  int64_t flushed_ = 0;
  IndexEntries entries_;
};

BundleWriter::BundleWriter(std::string prefix) : impl_(std::make_unique<Impl>(std::move(prefix))) {}
BundleWriter::~BundleWriter() = default;

void BundleWriter::Add(const std::string& name, const Tensor& value) { impl_->Add(name, value); }

void BundleWriter::AddSlice(const std::string& name, const TensorSlice& slice,
                            const Tensor& value) {
  Require(slice.shape() == value.shape(), "The slice of '", name, "' has shape ", slice.shape(),
          ", but its tensor has shape ", value.shape());
  if (slice.is_whole()) return Add(name, value);
  pb::BundleEntryProto whole;
  Describe(value.dtype(), slice.whole(), whole);
  pb::TensorSliceProto& listed = *whole.add_slices();
  for (const auto& [start, length] : slice.extents()) {
    pb::TensorSliceProto::Extent& extent = *listed.add_extent();
    extent.set_start(start);
    if (length != TensorSlice::kWholeDimension) extent.set_length(length);
  }
  impl_->List(name, whole);
  impl_->Add(slice.Key(name), value);
}

void BundleWriter::Finish() { impl_->Finish(); }

void MergeBundles(std::span<const std::string> sources, const std::string& prefix) {
  IndexEntries entries;
  std::vector<std::string> shards;
  for (const std::string& source : sources) {
    CheckpointIndex index = ReadIndex(source);
    std::map<int, int> renumbered;
    for (auto& [key, entry] : index.entries) {
      if (entry.slices_size() == 0) {
        const auto [shard, added] = renumbered.try_emplace(entry.shard_id(), shards.size());
        if (added) shards.push_back(ShardPath(source, entry.shard_id(), index.num_shards));
        entry.set_shard_id(shard->second);
      }
      MergeEntry(key, entry, entries);
    }
  }
  for (const std::string& shard : shards) {
    if (KindOfFile(shard) != FileKind::kFile) {
      Fail(Code::kNotFound, "The checkpoint's data file '", shard, "' does not exist");
    }
  }
  PublishCheckpoint(WithFolder(prefix), shards, entries);
  for (const std::string& source : sources) {
    if (source != prefix) TryRemoveFile(IndexPath(source));
  }
}

}  // namespace headrace
