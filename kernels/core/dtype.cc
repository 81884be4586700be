#include "kernels/core/dtype.h"

#include "kernels/core/variant.h"

namespace headrace {
namespace {

// Each table here is indexed by the dtype's number.
constexpr std::string_view kNames[kNumDTypes] = {"invalid",
                                                 "float",
                                                 "double",
                                                 "int32",
                                                 "uint8",
                                                 "int16",
                                                 "int8",
                                                 "string",
                                                 "complex64",
                                                 "int64",
                                                 "bool",
                                                 "qint8",
                                                 "quint8",
                                                 "qint32",
                                                 "bfloat16",
                                                 "qint16",
                                                 "quint16",
                                                 "uint16",
                                                 "complex128",
                                                 "half",
                                                 "resource",
                                                 "variant",
                                                 "uint32",
                                                 "uint64",
                                                 "float8_e5m2",
                                                 "float8_e4m3fn",
                                                 "float8_e4m3fnuz",
                                                 "float8_e4m3b11fnuz",
                                                 "float8_e5m2fnuz",
                                                 "int4",
                                                 "uint4"};

}  // namespace

namespace internal {

using enum DType;

const uint8_t kElementSizes[kNumDTypes] = {0,
                                           4,
                                           8,
                                           4,
                                           1,
                                           2,
                                           1,
                                           sizeof(std::string),
                                           8,
                                           8,
                                           1,
                                           1,
                                           1,
                                           4,
                                           2,
                                           2,
                                           2,
                                           2,
                                           16,
                                           2,
                                           sizeof(Variant),
                                           sizeof(Variant),
                                           4,
                                           8,
                                           1,
                                           1,
                                           1,
                                           1,
                                           1,
                                           1,
                                           1};

const DType kStorageTypes[kNumDTypes] = {
    kInvalid,   kFloat,  kDouble,     kInt32, kUInt8,   kInt16,   kInt8,     kString,
    kComplex64, kInt64,  kBool,       kInt8,  kUInt8,   kInt32,   kBFloat16, kInt16,
    kUInt16,    kUInt16, kComplex128, kHalf,  kVariant, kVariant, kUInt32,   kUInt64,
    kUInt8,     kUInt8,  kUInt8,      kUInt8, kUInt8,   kInt8,    kUInt8};

}  // namespace internal

std::string_view Name(DType dtype) { return kNames[static_cast<int>(dtype)]; }

std::optional<DType> DTypeFromName(std::string_view name) {
  for (int i = 0; i < kNumDTypes; ++i) {
    if (kNames[i] == name) return static_cast<DType>(i);
  }
  return std::nullopt;
}

}  // namespace headrace
