#include "server/transport/grpc_bytes.h"

#include <vector>

namespace headrace {

grpc::ByteBuffer ToByteBuffer(const absl::Cord& bytes) {
  constexpr size_t kMinSharedBytes = 8 << 10;
  std::vector<grpc::Slice> slices;
  std::string small;
  const auto end_small = [&] {
    if (!small.empty() || slices.empty()) slices.emplace_back(small);
    small.clear();
  };
  for (const std::string_view chunk : bytes.Chunks()) {
    if (chunk.size() < kMinSharedBytes) {
      small.append(chunk);
      continue;
    }
    end_small();
    const auto release = [](void* owner) { delete static_cast<absl::Cord*>(owner); };
    slices.emplace_back(const_cast<char*>(chunk.data()), chunk.size(), release,
                        new absl::Cord(bytes));
  }
  end_small();
  return {slices.data(), slices.size()};
}

}  // namespace headrace
