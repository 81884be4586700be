#include "kernels/io/checksum.h"

#include <bit>

#include "crc32c/crc32c.h"

namespace headrace {

static_assert(std::endian::native == std::endian::little);

Checksum& Checksum::Add(std::string_view bytes) {
  crc_ = crc32c::Extend(crc_, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  return *this;
}

}  // namespace headrace
