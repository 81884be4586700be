#include "server/stock/rendezvous_key.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "kernels/text/hash.h"
#include "server/graph/partition.h"

namespace headrace {
namespace {

// A frame's number is a hash that both ends compute, so these are part of the protocol.
constexpr uint64_t kNameSeed = 0xDECAFCAFFE;

uint64_t Combine(uint64_t a, uint64_t b) {
  return a ^ (b + 0x9e3779b97f4a7800 + (a << 10) + (a >> 4));
}

}  // namespace

StockEdge StockEdge::Of(const Attrs& attrs, const Frames& frames, int frame) {
  const auto& from = attrs.Get<std::string>("send_device");
  const auto incarnation = static_cast<uint64_t>(attrs.Get<int64_t>("send_device_incarnation"));
  StockEdge edge;
  edge.prefix = absl::StrCat(from, ";", absl::Hex(incarnation, absl::kZeroPad16), ";",
                             attrs.Get<std::string>("recv_device"), ";",
                             attrs.Get<std::string>("tensor_name"), ";");
  edge.sender = {DeviceName::Parse(from).TaskOnly().ToString(),
                 attrs.GetOr<std::string>(kStockPeerAttr, ""), incarnation};
  for (; frame != 0; frame = frames.frames[frame].parent) {
    edge.loops.push_back(MurmurHash(kNameSeed, frames.frames[frame].name));
  }
  return edge;
}

std::string StockEdge::Key(std::span<const int64_t> iterations) const {
  uint64_t frame = 0;
  int64_t iteration = 0;
  for (size_t i = loops.size(); i-- > 0;) {
    frame = Combine(frame, Combine(iteration, loops[i]));
    iteration = iterations[i];
  }
  return absl::StrCat(prefix, frame, ":", iteration);
}

uint64_t SenderIncarnation(std::string_view key) {
  const std::vector<std::string_view> parts = absl::StrSplit(key, absl::MaxSplits(';', 4));
  uint64_t incarnation = 0;
  Require(parts.size() == 5 && absl::SimpleHexAtoi(parts[1], &incarnation), "The rendezvous key '",
          key, "' is malformed");
  return incarnation;
}

}  // namespace headrace
