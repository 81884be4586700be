// Element types, and the C++ types that hold them.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "kernels/core/float16.h"

namespace headrace {

class Variant;

// The numbers are those of the wire format. Whether an edge is a ref is kept apart from its dtype.
enum class DType : uint8_t {
  kInvalid = 0,
  kFloat = 1,
  kDouble = 2,
  kInt32 = 3,
  kUInt8 = 4,
  kInt16 = 5,
  kInt8 = 6,
  kString = 7,
  kComplex64 = 8,
  kInt64 = 9,
  kBool = 10,
  kQInt8 = 11,
  kQUInt8 = 12,
  kQInt32 = 13,
  kBFloat16 = 14,
  kQInt16 = 15,
  kQUInt16 = 16,
  kUInt16 = 17,
  kComplex128 = 18,
  kHalf = 19,
  kResource = 20,
  kVariant = 21,
  kUInt32 = 22,
  kUInt64 = 23,
  kFloat8E5M2 = 24,
  kFloat8E4M3FN = 25,
  kFloat8E4M3FNUZ = 26,
  kFloat8E4M3B11FNUZ = 27,
  kFloat8E5M2FNUZ = 28,
  kInt4 = 29,
  kUInt4 = 30,
};
inline constexpr int kNumDTypes = 31;

using Complex64 = std::complex<float>;
using Complex128 = std::complex<double>;

// "float", "int32", "half" and so on.
std::string_view Name(DType dtype);
std::optional<DType> DTypeFromName(std::string_view name);

template <typename Sink>
void AbslStringify(Sink& sink, DType dtype) {
  sink.Append(Name(dtype));
}

namespace internal {
extern const uint8_t kElementSizes[kNumDTypes];
extern const DType kStorageTypes[kNumDTypes];
}  // namespace internal

inline size_t ElementSize(DType dtype) { return internal::kElementSizes[static_cast<int>(dtype)]; }

// The dtype whose C++ type holds the elements. Quantized and sub-16-bit types are stored as
// integers, and a resource handle as a Variant. Every other dtype maps to itself.
inline DType StorageType(DType dtype) { return internal::kStorageTypes[static_cast<int>(dtype)]; }

// Whether elements are bare bytes that may be copied with memcpy.
constexpr bool IsPlain(DType dtype) {
  return dtype != DType::kString && dtype != DType::kResource && dtype != DType::kVariant;
}

// clang-format off
template <typename T> inline constexpr DType kDTypeOf = DType::kInvalid;
template <> inline constexpr DType kDTypeOf<float> = DType::kFloat;
template <> inline constexpr DType kDTypeOf<double> = DType::kDouble;
template <> inline constexpr DType kDTypeOf<Half> = DType::kHalf;
template <> inline constexpr DType kDTypeOf<BFloat16> = DType::kBFloat16;
template <> inline constexpr DType kDTypeOf<int8_t> = DType::kInt8;
template <> inline constexpr DType kDTypeOf<int16_t> = DType::kInt16;
template <> inline constexpr DType kDTypeOf<int32_t> = DType::kInt32;
template <> inline constexpr DType kDTypeOf<int64_t> = DType::kInt64;
template <> inline constexpr DType kDTypeOf<uint8_t> = DType::kUInt8;
template <> inline constexpr DType kDTypeOf<uint16_t> = DType::kUInt16;
template <> inline constexpr DType kDTypeOf<uint32_t> = DType::kUInt32;
template <> inline constexpr DType kDTypeOf<uint64_t> = DType::kUInt64;
template <> inline constexpr DType kDTypeOf<Complex64> = DType::kComplex64;
template <> inline constexpr DType kDTypeOf<Complex128> = DType::kComplex128;
template <> inline constexpr DType kDTypeOf<bool> = DType::kBool;
template <> inline constexpr DType kDTypeOf<std::string> = DType::kString;
template <> inline constexpr DType kDTypeOf<Variant> = DType::kVariant;
// clang-format on

template <typename T>
inline constexpr bool kIsComplex = std::is_same_v<T, Complex64> || std::is_same_v<T, Complex128>;
template <typename T>
inline constexpr bool kIsFloat16 = std::is_same_v<T, Half> || std::is_same_v<T, BFloat16>;

// The type in which arithmetic on T is done.
template <typename T>
using Widened = std::conditional_t<kIsFloat16<T>, float, T>;

// A list of element types. Lists nest: Types<Floats, int32_t> has three members.
template <typename... Members>
struct Types {};

using Floats = Types<float, double>;
using Float16s = Types<Half, BFloat16>;
using Complexes = Types<Complex64, Complex128>;
using Indices = Types<int32_t, int64_t>;
using SignedInts = Types<int8_t, int16_t, int32_t, int64_t>;
using UnsignedInts = Types<uint8_t, uint16_t, uint32_t, uint64_t>;
using Ints = Types<SignedInts, UnsignedInts>;
// These two leave out Float16s, which most ops take through OpBuilder::Float16ViaFloat.
using Reals = Types<Floats, Ints>;
using Numbers = Types<Reals, Complexes>;

namespace internal {
template <typename T>
struct Members {
  template <typename Visitor>
  static bool Any(Visitor& visit) {
    return visit.template operator()<T>();
  }
};
template <typename... Nested>
struct Members<Types<Nested...>> {
  template <typename Visitor>
  static bool Any(Visitor& visit) {
    return (Members<Nested>::Any(visit) || ...);
  }
};
}  // namespace internal

// Calls `visit.operator()<T>()` for each listed type in turn until it returns true.
template <typename... List, typename Visitor>
bool AnyType(Visitor visit) {
  return internal::Members<Types<List...>>::Any(visit);
}

}  // namespace headrace
