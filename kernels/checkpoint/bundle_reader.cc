#include "kernels/checkpoint/bundle.h"
#include "kernels/checkpoint/index.h"
#include "kernels/checkpoint/payload.h"
#include "kernels/io/checksum.h"
#include "kernels/io/file.h"
#include "kernels/wire/tensor_codec.h"

namespace headrace {
namespace {

// Small enough to be still in the cache when it is checksummed.
constexpr size_t kChunkBytes = 256 << 10;

void RequireIntact(bool condition, std::string_view problem) {
  if (!condition) Fail(Code::kDataLoss, problem);
}

CheckpointIndex OpenIndex(const std::string& prefix) {
  if (BundleExists(prefix)) return ReadIndex(prefix);
  if (KindOfFile(prefix) == FileKind::kFile) {
    Fail(Code::kDataLoss, "'", prefix, "' is a file, not the prefix of a V2 checkpoint. Leave out ",
         "'.index' or '.data-...', or convert a V1 checkpoint with TensorFlow");
  }
  Fail(Code::kNotFound, "There is no checkpoint at '", prefix, "': '", IndexPath(prefix),
       "' does not exist");
}

uint32_t ReadPlain(const InputFile& file, int64_t offset, Tensor& tensor) {
  Checksum checksum;
  for (size_t done = 0; done < tensor.num_bytes(); done += kChunkBytes) {
    char* const chunk = tensor.mutable_raw<char>() + done;
    const size_t count = std::min(kChunkBytes, tensor.num_bytes() - done);
    RequireIntact(file.ReadAt(offset + done, count, chunk) == count, "the file is too short");
    checksum.Add({chunk, count});
  }
  NormalizeBools(tensor);
  return checksum.masked();
}

uint32_t ReadObjects(const InputFile& file, const pb::BundleEntryProto& entry, Tensor& tensor) {
  std::string bytes(entry.size(), '\0');
  bytes.resize(file.ReadAt(entry.offset(), bytes.size(), bytes.data()));
  return DecodePayload(bytes, tensor);
}

TensorSlice DecodeSlice(const Shape& whole, const pb::TensorSliceProto& proto) {
  std::vector<TensorSlice::Extent> extents;
  for (const pb::TensorSliceProto::Extent& extent : proto.extent()) {
    extents.push_back(
        {extent.start(), extent.has_length() ? extent.length() : TensorSlice::kWholeDimension});
  }
  return {whole, std::move(extents)};
}

}  // namespace

bool BundleExists(const std::string& prefix) {
  return KindOfFile(IndexPath(prefix)) != FileKind::kAbsent;
}

class BundleReader::Impl {
 public:
  explicit Impl(std::string prefix) : prefix_(std::move(prefix)), index_(OpenIndex(prefix_)) {}

  bool Has(const std::string& name) const { return index_.entries.contains(name); }

  // `wanted` is null for the whole tensor.
  Tensor Read(const std::string& name, DType dtype, const TensorSlice* wanted) {
    if (!Has(name)) Fail(Code::kNotFound, "Key ", name, " not found in checkpoint ", prefix_);
    const pb::BundleEntryProto& entry = index_.entries.at(name);
    Require(DecodeDType(entry.dtype()) == dtype, "The checkpoint holds '", name, "' as ",
            DecodeDType(entry.dtype()), ", not as ", dtype);
    const TensorSlice all(DecodeShape(entry.shape()).ToShape());
    if (wanted == nullptr) wanted = &all;
    Require(wanted->whole() == all.whole(), "The checkpoint holds '", name, "' with shape ",
            all.whole(), ", but the slice is of shape ", wanted->whole());
    try {
      if (entry.slices_size() == 0 && wanted->is_whole()) return Load(name, dtype, all.shape());
      return Assemble(name, entry, *wanted);
    } catch (const Error& error) {
      if (error.status().code() != Code::kDataLoss) throw;
      Fail(Code::kDataLoss, "The tensor '", name, "' in the checkpoint '", prefix_,
           "' is damaged: ", error.status().message());
    }
  }

 private:
  Tensor Assemble(const std::string& name, const pb::BundleEntryProto& entry,
                  const TensorSlice& wanted) {
    const DType dtype = DecodeDType(entry.dtype());
    std::vector<TensorSlice> stored;
    if (entry.slices_size() == 0) stored.emplace_back(wanted.whole());
    for (const pb::TensorSliceProto& slice : entry.slices()) {
      stored.push_back(DecodeSlice(wanted.whole(), slice));
    }
    std::erase_if(stored, [&](const TensorSlice& slice) { return !slice.Intersect(wanted); });
    int64_t covered = 0;
    for (size_t i = 0; i < stored.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        RequireIntact(!stored[i].Intersect(stored[j]), "its slices overlap");
      }
      covered += stored[i].Intersect(wanted)->shape().num_elements();
    }
    Require(covered == wanted.shape().num_elements(), "The checkpoint's slices of '", name,
            "' do not cover the part that is asked for");

    Tensor result;
    for (const TensorSlice& slice : stored) {
      Tensor part = Load(entry.slices_size() == 0 ? name : slice.Key(name), dtype, slice.shape());
      if (stored.size() == 1 && slice.shape() == wanted.shape()) return part;
      if (!result.valid()) result = Tensor(dtype, wanted.shape());
      slice.Intersect(wanted)->Copy(slice, part, wanted, result);
    }
    return result.valid() ? result : Tensor(dtype, wanted.shape());
  }

  Tensor Load(const std::string& key, DType dtype, const Shape& shape) {
    RequireIntact(Has(key), "one of its slices is missing from the index");
    const pb::BundleEntryProto& entry = index_.entries.at(key);
    const InputFile& file = Shard(entry.shard_id());
    RequireIntact(
        entry.offset() >= 0 && entry.size() >= 0 && entry.size() <= file.size() - entry.offset(),
        "the file is too short");
    // No element takes less than a byte, so the file's size bounds the allocation.
    RequireIntact(shape.num_elements() <= entry.size(), "its size does not suit its shape");
    Tensor tensor(dtype, shape);
    RequireIntact(!IsPlain(dtype) || tensor.num_bytes() == entry.size(),
                  "its size does not suit its shape");
    const uint32_t checksum =
        IsPlain(dtype) ? ReadPlain(file, entry.offset(), tensor) : ReadObjects(file, entry, tensor);
    RequireIntact(checksum == entry.crc32c(), "the checksum does not match");
    return tensor;
  }

  const InputFile& Shard(int shard) {
    RequireIntact(0 <= shard && shard < index_.num_shards, "its shard number is out of range");
    return shards_.try_emplace(shard, ShardPath(prefix_, shard, index_.num_shards)).first->second;
  }

  const std::string prefix_;
  const CheckpointIndex index_;
  std::map<int, InputFile> shards_;
};

BundleReader::BundleReader(std::string prefix) : impl_(std::make_unique<Impl>(std::move(prefix))) {}
BundleReader::~BundleReader() = default;

bool BundleReader::Has(const std::string& name) const { return impl_->Has(name); }

Tensor BundleReader::Read(const std::string& name, DType dtype) {
  return impl_->Read(name, dtype, nullptr);
}

Tensor BundleReader::ReadSlice(const std::string& name, DType dtype, const TensorSlice& slice) {
  return impl_->Read(name, dtype, &slice);
}

}  // namespace headrace
