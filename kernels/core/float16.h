// The two 16-bit float types. They are storage only: both widen to float implicitly, arithmetic
// happens there, and narrowing (to nearest even) is explicit.
#pragma once

#include <bit>
#include <cstdint>

namespace headrace {

struct Half {
  Half() = default;
  template <typename Number>
  explicit Half(Number value) : bits(Narrow(static_cast<float>(value))) {}

  operator float() const {
    const uint32_t sign = (bits & 0x8000U) << 16;
    const uint32_t exponent = (bits >> 10) & 0x1FU;
    const uint32_t fraction = bits & 0x3FFU;
    if (exponent == 0) {
      const float magnitude = static_cast<float>(fraction) * 0x1p-24F;
      return sign != 0 ? -magnitude : magnitude;
    }
    const uint32_t widened = exponent == 31 ? 255 : exponent + 112;
    return std::bit_cast<float>(sign | widened << 23 | fraction << 13);
  }

  uint16_t bits;

 private:
  static uint16_t Narrow(float value) {
    const uint32_t word = std::bit_cast<uint32_t>(value);
    const uint32_t sign = (word >> 16) & 0x8000U;
    const uint32_t magnitude = word & 0x7FFFFFFFU;
    if (magnitude > 0x7F800000U) return sign | 0x7E00U;   // NaN
    if (magnitude >= 0x47800000U) return sign | 0x7C00U;  // 65536 and above
    if (magnitude < 0x38800000U) {
      // Subnormal. Floats near 0.5 are 2^-24 apart, so the addition does the rounding.
      return sign | (std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) - 0x3F000000U);
    }
    return sign | (magnitude - (112U << 23) + 0xFFFU + ((magnitude >> 13) & 1U)) >> 13;
  }
};

struct BFloat16 {
  BFloat16() = default;
  template <typename Number>
  explicit BFloat16(Number value) : bits(Narrow(static_cast<float>(value))) {}

  operator float() const { return std::bit_cast<float>(static_cast<uint32_t>(bits) << 16); }

  uint16_t bits;

 private:
  static uint16_t Narrow(float value) {
    const uint32_t word = std::bit_cast<uint32_t>(value);
    if ((word & 0x7FFFFFFFU) > 0x7F800000U) return ((word >> 16) & 0x8000U) | 0x7FC0U;  // NaN
    return (word + 0x7FFFU + ((word >> 16) & 1U)) >> 16;
  }
};

}  // namespace headrace
