// CRC-32C as TensorFlow's files store it.
#pragma once

#include <cstdint>
#include <string_view>

namespace headrace {

// A running checksum.
class Checksum {
 public:
  Checksum& Add(std::string_view bytes);
  // Rotated and offset, so that it stays useful over data that holds checksums itself.
  uint32_t masked() const { return ((crc_ >> 15) | (crc_ << 17)) + 0xa282ead8; }

 private:
  uint32_t crc_ = 0;
};

// A number as it lies in memory, which is little-endian like the formats.
template <typename T>
std::string_view BytesOf(const T& number) {
  return {reinterpret_cast<const char*>(&number), sizeof(T)};
}

}  // namespace headrace
