// Ops that hash strings into buckets, or rows into fingerprints.
#include <cstring>

#include "kernels/core/op_table.h"
#include "kernels/text/hash.h"
#include "kernels/text/map_strings.h"
#include "kernels/text/text.h"

namespace headrace {
namespace {

constexpr int64_t kHashCost = 60;
constexpr uint64_t kMurmurSeed = 0xDECAFCAFFE;

template <typename Hash>
void HashToBuckets(Call& c, Hash hash) {
  const uint64_t buckets = c.attr<int64_t>("num_buckets");
  MapStrings(c, kHashCost,
             [&](std::string_view text) { return static_cast<int64_t>(hash(text) % buckets); });
}

class StrongHashToBuckets final : public Kernel {
 public:
  explicit StrongHashToBuckets(const NodeInfo& node)
      : key_(node.attr<std::vector<int64_t>>("key")) {
    Require(key_.size() == 2, "The key must have two elements, not ", key_.size());
  }
  void Compute(Call& c) override {
    HashToBuckets(c, [&](std::string_view text) { return SipHash(key_[0], key_[1], text); });
  }

 private:
  const std::vector<int64_t> key_;
};

void FingerprintShape(Call& c) {
  const auto& method = c.Scalar<std::string>(1);
  Require(method == "farmhash64", "There is no fingerprint method '", method, "'");
  Require(IsPlain(c.input(0).dtype()) || c.input(0).dtype() == DType::kString,
          "Cannot fingerprint a tensor of ", c.input(0).dtype());
  c.Allocate(0, {c.input(0).RequireMinRank(1, "data").dim(0), sizeof(uint64_t)});
}

// A row of several strings is fingerprinted through the fingerprints of its strings.
void Fingerprint(Call& c) {
  Tensor data = c.input(0);
  auto* const out = c.output(0).mutable_raw<char>();
  if (data.dtype() == DType::kString) {
    Tensor prints(DType::kUInt64, data.shape());
    std::ranges::transform(data.flat<std::string>(), prints.mutable_raw<uint64_t>(), Fingerprint64);
    data = std::move(prints);
    if (data.num_elements() == data.dim(0)) {
      std::copy_n(data.raw<char>(), data.num_bytes(), out);
      return;
    }
  }
  for (int64_t row = 0; row < data.dim(0); ++row) {
    const size_t size = data.num_bytes() / data.dim(0);
    const uint64_t print = Fingerprint64({data.raw<char>() + row * size, size});
    std::memcpy(out + row * sizeof(print), &print, sizeof(print));
  }
}

}  // namespace

void DefineHashOps(OpTable& ops) {
  ops.Define("StringToHashBucket(string_tensor: string) -> (output: int64); num_buckets: int >= 1")
      .Shape(kLikeInput)
      .Cpu([](Call& c) {
        HashToBuckets(c, [](std::string_view text) { return MurmurHash(kMurmurSeed, text); });
      });
  ops.Define("StringToHashBucketFast(input: string) -> (output: int64); num_buckets: int >= 1")
      .Shape(kLikeInput)
      .Cpu([](Call& c) { HashToBuckets(c, Fingerprint64); });
  ops.Define(
         "StringToHashBucketStrong(input: string) -> (output: int64); num_buckets: int >= 1; "
         "key: list(int)")
      .Shape(kLikeInput)
      .CpuClass<StrongHashToBuckets>();
  ops.Define("Fingerprint(data: T, method: string) -> (fingerprint: uint8); T: type")
      .Shape(FingerprintShape)
      .Cpu(Fingerprint);
}

}  // namespace headrace
