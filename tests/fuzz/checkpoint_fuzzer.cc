// A checkpoint of one shard. An input is pieces between separators: the data file, and then either
// the index file or the keys and values from which to build one.
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "kernels/checkpoint/bundle.h"
#include "kernels/checkpoint/index.h"
#include "kernels/io/file.h"
#include "kernels/wire/tensor_codec.h"
#include "leveldb/env.h"
#include "leveldb/table_builder.h"
#include "tests/fuzz/checksums.h"
#include "tests/fuzz/proto_mutator.h"
#include "tests/fuzz/samples.h"

// The data's checksums nest, so marks cannot stand for them. They are constant here instead.
extern "C" uint32_t ConstantChecksum() asm("__wrap__ZN6crc32c6ExtendEjPKhm");
uint32_t ConstantChecksum() { return 0; }

namespace headrace {
namespace {

constexpr std::string_view kSeparator = "\n--\n";
constexpr char kPrefix[] = "model";

void BuildIndex(std::span<const std::string> pieces) {
  std::map<std::string, std::string> sorted;
  for (size_t i = 0; i + 1 < pieces.size(); i += 2) sorted[pieces[i]] = pieces[i + 1];
  TryRemoveFile(IndexPath(kPrefix));
  leveldb::WritableFile* opened = nullptr;
  Require(leveldb::Env::Default()->NewWritableFile(IndexPath(kPrefix), &opened).ok());
  const std::unique_ptr<leveldb::WritableFile> file(opened);
  leveldb::TableBuilder table({}, file.get());
  for (const auto& [key, value] : sorted) table.Add(key, value);
  table.Finish();
}

void Run(std::string_view input) {
  const std::vector<std::string> pieces = absl::StrSplit(input, kSeparator);
  if (pieces.size() < 2) return;
  WriteScratchFile(ShardPath(kPrefix, 0, 1), pieces[0]);
  if (pieces.size() == 2) {
    WriteScratchFile(IndexPath(kPrefix), FillInChecksums(pieces[1]));
  } else {
    BuildIndex(std::span(pieces).subspan(1));
  }
  BundleReader reader(kPrefix);
  for (const auto& [name, entry] : ReadIndex(kPrefix).entries) {
    Catch([&] {
      const DType dtype = DecodeDType(entry.dtype());
      const Shape shape = DecodeShape(entry.shape()).ToShape();
      std::vector<TensorSlice::Extent> extents;
      for (const int64_t size : shape.dims()) extents.push_back({size / 2, size - size / 2});
      const TensorSlice corner(shape, extents);
      Expect(reader.ReadSlice(name, dtype, corner).shape() == corner.shape() &&
                 reader.Read(name, dtype).shape() == shape,
             "a tensor has the shape of its entry");
    }).IgnoreError();
  }
}

// Adds both forms of the checkpoint that `fill` writes.
void AddSeeds(std::vector<std::string>& seeds, absl::FunctionRef<void(BundleWriter&)> fill) {
  BundleWriter writer(kPrefix);
  fill(writer);
  writer.Finish();
  const std::string data = ReadWholeFile(ShardPath(kPrefix, 0, 1));
  seeds.push_back(absl::StrCat(data, kSeparator, MarkChecksums(ReadWholeFile(IndexPath(kPrefix)))));
  pb::BundleHeaderProto header;
  header.set_num_shards(1);
  std::vector<std::string> pieces = {data, "", header.SerializeAsString()};
  for (const auto& [key, entry] : ReadIndex(kPrefix).entries) {
    pieces.insert(pieces.end(), {key, entry.SerializeAsString()});
  }
  seeds.push_back(absl::StrJoin(pieces, kSeparator));
}

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (const Tensor& tensor : SampleTensors()) {
    AddSeeds(seeds, [&](BundleWriter& writer) { writer.Add("x", tensor); });
  }
  for (const DType dtype : {DType::kFloat, DType::kString}) {
    AddSeeds(seeds, [&](BundleWriter& writer) {
      writer.AddSlice("x", TensorSlice::Parse("2 3 -:0,1"), Tensor::Zeros(dtype, {2, 1}));
      writer.AddSlice("x", TensorSlice::Parse("2 3 -:1,2"), Tensor::Zeros(dtype, {2, 2}));
    });
  }
  return seeds;
}

void Mutate(std::string& input, Dice& dice) {
  std::vector<std::string> pieces = absl::StrSplit(input, kSeparator);
  const int64_t index = dice.Below(std::ssize(pieces));
  if (index > 2 && index % 2 == 0) {
    MutateSerialized<pb::BundleEntryProto>(pieces[index], dice);
  } else {
    MutateBytes(pieces[index]);
  }
  input = absl::StrJoin(pieces, kSeparator);
}

}  // namespace

FuzzTarget Target() { return {Run, Seeds, Mutate}; }

}  // namespace headrace
