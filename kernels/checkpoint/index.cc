#include "kernels/checkpoint/index.h"

#include <memory>
#include <mutex>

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
    if (offset > bytes_.size() || count > bytes_.size() - offset) {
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

void WriteIndex(const std::string& prefix, int num_shards, const IndexEntries& entries) {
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

  const TemporaryPath temporary(IndexPath(prefix));
  OutputFile file(temporary.path());
  file.Append(sink.bytes());
  file.Sync();
  SyncFolder(FolderOf(prefix));  // The shards' names must not reach the disk after the index's.
  RenameFile(temporary.path(), IndexPath(prefix));
  SyncFolder(FolderOf(prefix));
}

// Whether a readable checkpoint at `prefix` uses the names of that many shards.
bool UsesShardNames(const std::string& prefix, int num_shards) {
  if (KindOfFile(IndexPath(prefix)) == FileKind::kAbsent) return false;
  int present = 0;
  return Catch([&] { present = ReadIndex(prefix).num_shards; }).ok() && present == num_shards;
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
  int linked = 0;
  if (UsesShardNames(prefix, count)) {
    for (; linked < count; ++linked) {
      const std::string interim = ShardPath(prefix, linked, count + 1);
      TryRemoveFile(interim);
      if (!TryLinkFile(shards[linked], interim)) break;  // Not every file system can.
    }
    if (linked == count) WriteIndex(prefix, count + 1, entries);
  }
  for (int i = 0; i < count; ++i) RenameFile(shards[i], ShardPath(prefix, i, count));
  WriteIndex(prefix, count, entries);
  for (int i = 0; i < linked; ++i) TryRemoveFile(ShardPath(prefix, i, count + 1));
}

}  // namespace headrace
