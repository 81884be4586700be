// Hashes whose values models depend on: each must give TensorFlow's bits, forever.
#pragma once

#include <cstdint>
#include <string_view>

namespace headrace {

// FarmHash's 64-bit fingerprint.
uint64_t Fingerprint64(std::string_view bytes);

// One fingerprint from two, whose order matters.
uint64_t CombineFingerprints(uint64_t first, uint64_t second);

// SipHash-2-4.
uint64_t SipHash(uint64_t key0, uint64_t key1, std::string_view bytes);

// MurmurHash64A.
uint64_t MurmurHash(uint64_t seed, std::string_view bytes);

}  // namespace headrace
