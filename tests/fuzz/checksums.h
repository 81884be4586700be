// No mutation would ever get past a checksum, so inputs mark where the right one is to be put.
#pragma once

#include <bit>
#include <string>
#include <string_view>

#include "absl/crc/crc32c.h"
#include "kernels/io/checksum.h"

namespace headrace {

inline constexpr std::string_view kChecksumMark = "#CRC";

inline std::string MaskedChecksum(std::string_view bytes) {
  const auto crc = static_cast<uint32_t>(absl::ComputeCrc32c(bytes));
  return std::string(BytesOf<uint32_t>(std::rotr(crc, 15) + 0xa282ead8));
}

// Replaces each mark by the checksum of the bytes since the previous one, which is what both a
// TFRecord file and a LevelDB table have there.
inline std::string FillInChecksums(std::string bytes) {
  for (size_t from = 0, mark = 0; (mark = bytes.find(kChecksumMark, from)) != std::string::npos;
       from = mark + kChecksumMark.size()) {
    bytes.replace(mark, kChecksumMark.size(), MaskedChecksum(bytes.substr(from, mark - from)));
  }
  return bytes;
}

// The reverse.
inline std::string MarkChecksums(std::string bytes) {
  for (size_t from = 0, end = 1; end < bytes.size(); ++end) {
    if (bytes.compare(end, 4, MaskedChecksum(bytes.substr(from, end - from))) != 0) continue;
    bytes.replace(end, kChecksumMark.size(), kChecksumMark);
    from = end += kChecksumMark.size();
  }
  return bytes;
}

}  // namespace headrace
