// A tensor's bytes in a checkpoint's data file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

// Appends the stored form of a string or variant tensor, and returns its masked checksum. Plain
// tensors are stored as they lie in memory.
uint32_t EncodePayload(const Tensor& tensor, std::string& out);

// The reverse: fills in `tensor`, and returns the checksum. Throws DATA_LOSS on malformed bytes.
uint32_t DecodePayload(std::string_view bytes, Tensor& tensor);

}  // namespace headrace
