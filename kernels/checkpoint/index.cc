#include "kernels/checkpoint/index.h"

#include <memory>
#include <mutex>
#include <set>

#include "kernels/core/error.h"
#include "kernels/io/file.h"
#include "leveldb/env.h"
#include "leveldb/options.h"
#include "leveldb/table.h"
#include "leveldb/table_builder.h"

namespace headrace {
namespace {

constexpr int kFormatVersion = 1;

// LevelDB sees only memory, so no exception has to pass through it.
class StringSource final : public leveldb::RandomAccessFile {
 public:
  explicit StringSource(std::string_view bytes) : bytes_(bytes) {}

  leveldb::Status Read(uint64_t offset, size_t count, leveldb::Slice* result,
                       char* /*scratch*/) const override {
    // LevelDB adds the trailer to a block's size, and does not notice if that wraps around.
    constexpr size_t kTrailerBytes = 5;
    if (offset > bytes_.size() || count > bytes_.size() - offset || count < kTrailerBytes) {
      return leveldb::Status::Corruption("a block lies past the end");
    }
    *result = {bytes_.data() + offset, count};
    return {};
  }

 private:
  const std::string_view bytes_;
};

class StringSink final : public leveldb::WritableFile {
 public:
  const std::string& bytes() const { return bytes_; }

  leveldb::Status Append(const leveldb::Slice& data) override {
    bytes_.append(data.data(), data.size());
    return {};
  }
  leveldb::Status Close() override { return {}; }
  leveldb::Status Flush() override { return {}; }
  leveldb::Status Sync() override { return {}; }

 private:
  std::string bytes_;
};

void RequireIntact(bool condition, const std::string& path, std::string_view problem) {
  if (!condition) Fail(Code::kDataLoss, "The checkpoint index '", path, "' is damaged: ", problem);
}

bool ParseValue(const leveldb::Iterator& cursor, google::protobuf::MessageLite& message) {
  return message.ParseFromString(std::string_view(cursor.value().data(), cursor.value().size()));
}

// The footer has no checksum, and LevelDB allocates whatever size it states for the root block.
bool HasPlausibleFooter(std::string_view bytes) {
  constexpr int kFooterBytes = 48;
  if (bytes.size() < kFooterBytes) return false;
  google::protobuf::io::CodedInputStream footer(
      reinterpret_cast<const uint8_t*>(bytes.data() + bytes.size() - kFooterBytes), kFooterBytes);
  for (int field = 0; field < 4; ++field) {  // Two offsets, each with a size.
    uint64_t value = 0;
    if (!footer.ReadVarint64(&value) || value > bytes.size()) return false;
  }
  return true;
}

int ReadHeader(const leveldb::Iterator& cursor, const std::string& path) {
  pb::BundleHeaderProto header;
  RequireIntact(cursor.Valid() && cursor.key().empty() && ParseValue(cursor, header), path,
                "it has no header");
  if (header.endianness() != pb::BundleHeaderProto::LITTLE) {
    Fail(Code::kUnimplemented, "The checkpoint '", path, "' was written on a big-endian machine");
  }
  Require(header.version().min_consumer() <= kFormatVersion, "The checkpoint '", path,
          "' needs a reader of format version ", header.version().min_consumer());
  return header.num_shards();
}

// An index on the disk under a temporary name, so that putting it in place needs no more room.
class PendingIndex {
 public:
  PendingIndex(const std::string& prefix, int num_shards, const IndexEntries& entries)
      : prefix_(prefix), temporary_(IndexPath(prefix)) {
    leveldb::Options options;
    options.compression = leveldb::kNoCompression;
    StringSink sink;
    leveldb::TableBuilder table(options, &sink);
    pb::BundleHeaderProto header;
    header.set_num_shards(num_shards);
    header.mutable_version()->set_producer(kFormatVersion);
    table.Add("", header.SerializeAsString());
    for (const auto& [key, entry] : entries) table.Add(key, entry.SerializeAsString());
    table.Finish();
    OutputFile file(temporary_.path());
    file.Append(sink.bytes());
    file.Sync();
  }

  // Has no effect if it throws.
  void Commit() const {
    SyncFolder(FolderOf(prefix_));  // The shards' names must not reach the disk after the index's.
    RenameFile(temporary_.path(), IndexPath(prefix_));
  }

 private:
  const std::string& prefix_;
  const TemporaryPath temporary_;
};

// The data files of the checkpoint that a save replaces.
struct OldShards {
  explicit OldShards(const std::string& prefix) {
    CheckpointIndex index;
    const absl::Status status = Catch([&] { index = ReadIndex(prefix); });
    if (!absl::IsNotFound(status) && !absl::IsDataLoss(status)) ThrowIfError(status);
    count = index.num_shards;
    for (const auto& [key, entry] : index.entries) {
      paths.insert(ShardPath(prefix, entry.shard_id(), count));
    }
  }

  int count;
  std::set<std::string> paths;
};

// A hard link, or a synced copy on a file system that has none. It replaces `to`.
void Duplicate(const std::string& from, const std::string& to) {
  TryRemoveFile(to);
  if (TryLinkFile(from, to)) return;
  const InputFile source(from);
  OutputFile copy(to);
  std::string chunk(std::min<int64_t>(source.size(), 1 << 20), '\0');
  for (int64_t done = 0; done < source.size(); done += std::ssize(chunk)) {
    copy.Append({chunk.data(), source.ReadAt(done, chunk.size(), chunk.data())});
  }
  copy.Sync();
}

// Replaces the checkpoint at `prefix`, which must not use the names for `num_shards`, by one that
// does. The `shards` are moved, or duplicated if they are the old checkpoint's. If the index cannot
// be replaced, all of that is undone.
void Replace(const std::string& prefix, const OldShards& old,
             const std::vector<std::string>& shards, int num_shards, const IndexEntries& entries) {
  const PendingIndex index(prefix, num_shards, entries);
  int placed = 0;
  const absl::Status status = Catch([&] {
    for (const std::string& shard : shards) {
      const std::string path = ShardPath(prefix, placed++, num_shards);
      old.paths.contains(shard) ? Duplicate(shard, path) : RenameFile(shard, path);
    }
    index.Commit();
  });
  for (int i = 0; !status.ok() && i < placed; ++i) {
    const std::string path = ShardPath(prefix, i, num_shards);
    if (KindOfFile(shards[i]) == FileKind::kAbsent) {
      Catch([&] { RenameFile(path, shards[i]); }).IgnoreError();
    }
    TryRemoveFile(path);
  }
  ThrowIfError(status);
  SyncFolder(FolderOf(prefix));
  for (const std::string& path : old.paths) TryRemoveFile(path);
}

}  // namespace

std::string IndexPath(std::string_view prefix) { return absl::StrCat(prefix, ".index"); }

std::string ShardPath(std::string_view prefix, int shard, int num_shards) {
  return absl::StrCat(prefix, ".data-", absl::Dec(shard, absl::kZeroPad5), "-of-",
                      absl::Dec(num_shards, absl::kZeroPad5));
}

CheckpointIndex ReadIndex(const std::string& prefix) {
  const std::string path = IndexPath(prefix);
  const std::string bytes = ReadWholeFile(path);
  RequireIntact(HasPlausibleFooter(bytes), path, "it does not end in a table's footer");
  StringSource source(bytes);
  leveldb::Options options;
  options.paranoid_checks = true;
  leveldb::Table* opened = nullptr;
  const leveldb::Status status = leveldb::Table::Open(options, &source, bytes.size(), &opened);
  RequireIntact(status.ok(), path, status.ToString());
  const std::unique_ptr<leveldb::Table> table(opened);

  leveldb::ReadOptions read_options;
  read_options.verify_checksums = true;
  const std::unique_ptr<leveldb::Iterator> cursor(table->NewIterator(read_options));
  cursor->SeekToFirst();
  CheckpointIndex index = {.num_shards = ReadHeader(*cursor, path)};
  for (cursor->Next(); cursor->Valid(); cursor->Next()) {
    RequireIntact(
        !cursor->key().empty() && ParseValue(*cursor, index.entries[cursor->key().ToString()]),
        path, "an entry is malformed");
  }
  RequireIntact(cursor->status().ok(), path, cursor->status().ToString());
  return index;
}

// Renaming the index is the one atomic step, but an old index may point at the very names that the
// new shards need. A shard's name includes the number of shards, so the new checkpoint first goes
// live under an index that claims one shard more. That frees the final names.
void PublishCheckpoint(const std::string& prefix, const std::vector<std::string>& shards,
                       const IndexEntries& entries) {
  static std::mutex mutex;  // Two saves to one prefix must not mix their files.
  const std::scoped_lock lock(mutex);
  const int count = static_cast<int>(shards.size());
  const OldShards old(prefix);
  if (old.count != count) return Replace(prefix, old, shards, count, entries);
  Replace(prefix, old, shards, count + 1, entries);
  // The save has succeeded, and the checkpoint is as good under the names that it has now.
  Catch([&] {
    std::vector<std::string> interim(count);
    for (int i = 0; i < count; ++i) interim[i] = ShardPath(prefix, i, count + 1);
    Replace(prefix, OldShards(prefix), interim, count, entries);
  }).IgnoreError();
}

}  // namespace headrace
