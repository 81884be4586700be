// This package carries out commands, in code that both nvcc and the host's compiler take. So the
// simulator runs the arithmetic and the indexing that a GPU runs. For each command there are
//
//   int64_t CountItems(const C&)        how many independent pieces of work it has, and either
//   void Run(const C&, int64_t item)    for one thread, or
//   void RunTogether(const C&, int64_t item)    for all members of a Team.
//
// This file has all that differs between the two compilers.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "kernels/gpu/plugin/commands.h"

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define HEADRACE_PORTABLE __device__ inline
#define HEADRACE_UNROLL _Pragma("unroll")
#else
#include "kernels/core/float16.h"
#define HEADRACE_PORTABLE inline
#define HEADRACE_UNROLL
#endif

namespace headrace::gpu {

#ifdef __CUDACC__

using Half = __half;
using BFloat16 = __nv_bfloat16;
inline constexpr Address kAddressMask = 0;

// The threads that share an item: a warp.
struct Team {
  static constexpr int kSize = 32;
  __device__ static int member() { return threadIdx.x % kSize; }
  // Gives every member the combination of all their values.
  template <typename Combine>
  __device__ static float Share(float value, Combine combine) {
    for (int distance = kSize / 2; distance > 0; distance /= 2) {
      value = combine(value, __shfl_xor_sync(0xFFFFFFFFU, value, distance));
    }
    return value;
  }
};

template <typename Word>
HEADRACE_PORTABLE Word CompareAndSwap(Word* at, Word expected, Word desired) {
  return atomicCAS(at, expected, desired);
}
HEADRACE_PORTABLE void AddAtomically(float* at, float value) { atomicAdd(at, value); }
HEADRACE_PORTABLE float InverseRoot(float x) { return rsqrtf(x); }

#else

// The simulator's addresses have this bit set, so the host faults if it uses one as a pointer. So
// does a command that is given a pointer of the host.
inline constexpr Address kAddressMask = Address{1} << 62;

struct Team {
  static constexpr int kSize = 1;
  static int member() { return 0; }
  template <typename Combine>
  static float Share(float value, Combine /*combine*/) {
    return value;
  }
};

template <typename Word>
Word CompareAndSwap(Word* at, Word expected, Word desired) {
  return __sync_val_compare_and_swap(at, expected, desired);
}
inline void AddAtomically(float* at, float value) { *at += value; }
inline float InverseRoot(float x) { return 1 / sqrtf(x); }

#endif

template <typename T>
HEADRACE_PORTABLE T* At(Address address) {
  return reinterpret_cast<T*>(address ^ kAddressMask);  // NOLINT(performance-no-int-to-ptr)
}

template <typename To, typename From>
HEADRACE_PORTABLE To BitCast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof(to));
  return to;
}

constexpr int64_t CountPieces(int64_t total, int64_t piece) { return (total + piece - 1) / piece; }
constexpr int64_t Least(int64_t a, int64_t b) { return a < b ? a : b; }

// Takes the innermost coordinate, of a dimension of that size, off a position.
HEADRACE_PORTABLE int64_t Peel(int64_t& position, int64_t size) {
  const auto rest = static_cast<int64_t>(static_cast<uint64_t>(position) / size);
  const int64_t coordinate = position - rest * size;
  position = rest;
  return coordinate;
}

// Calls body(T()) for one of the three floating types.
template <typename Body>
HEADRACE_PORTABLE void WithFloats(Type type, Body body) {
  if (type == Type::kFloat) return body(float());
  if (type == Type::kHalf) return body(Half());
  return body(BFloat16());
}

// Value is float or int64_t.
template <typename Value>
HEADRACE_PORTABLE Value Read(const Array& array, int64_t i) {
  switch (array.type) {
    case Type::kFloat:
      return static_cast<Value>(At<float>(array.address)[i]);
    case Type::kHalf:
      return static_cast<Value>(static_cast<float>(At<Half>(array.address)[i]));
    case Type::kBFloat16:
      return static_cast<Value>(static_cast<float>(At<BFloat16>(array.address)[i]));
    case Type::kInt32:
      return static_cast<Value>(At<int32_t>(array.address)[i]);
    case Type::kInt64:
      return static_cast<Value>(At<int64_t>(array.address)[i]);
    case Type::kPosition:
      return static_cast<Value>(i);
    default:
      return static_cast<Value>(At<uint8_t>(array.address)[i]);
  }
}

// As on x86, a float that is out of range gives the least integer.
HEADRACE_PORTABLE int32_t ToInt32(float x) {
  return fabsf(x) < 0x1p31F ? static_cast<int32_t>(x) : INT32_MIN;
}
HEADRACE_PORTABLE int64_t ToInt64(float x) {
  return fabsf(x) < 0x1p63F ? static_cast<int64_t>(x) : INT64_MIN;
}
HEADRACE_PORTABLE int32_t ToInt32(int64_t x) { return static_cast<int32_t>(x); }
HEADRACE_PORTABLE int64_t ToInt64(int64_t x) { return x; }

template <typename Value>
HEADRACE_PORTABLE void Write(const Array& array, int64_t i, Value value) {
  switch (array.type) {
    case Type::kFloat:
      At<float>(array.address)[i] = static_cast<float>(value);
      break;
    case Type::kHalf:
      At<Half>(array.address)[i] = Half(static_cast<float>(value));
      break;
    case Type::kBFloat16:
      At<BFloat16>(array.address)[i] = BFloat16(static_cast<float>(value));
      break;
    case Type::kInt32:
      At<int32_t>(array.address)[i] = ToInt32(value);
      break;
    case Type::kInt64:
      At<int64_t>(array.address)[i] = ToInt64(value);
      break;
    case Type::kBool:
      At<uint8_t>(array.address)[i] = value != 0;
      break;
    default:
      At<uint8_t>(array.address)[i] = static_cast<uint8_t>(ToInt32(value));
  }
}

// NOLINTBEGIN(misc-redundant-expression): y != y tests any type for NaN.
template <typename Value>
HEADRACE_PORTABLE Value Larger(Value x, Value y) {
  return x < y || y != y ? y : x;
}
template <typename Value>
HEADRACE_PORTABLE Value Smaller(Value x, Value y) {
  return y < x || y != y ? y : x;
}
// NOLINTEND(misc-redundant-expression)

// For the operations that folds and scatters take.
HEADRACE_PORTABLE float Combine(Operation operation, float x, float y) {
  switch (operation) {
    case Operation::kAdd:
      return x + y;
    case Operation::kSubtract:
      return x - y;
    case Operation::kMultiply:
      return x * y;
    case Operation::kDivide:
      return x / y;
    case Operation::kMaximum:
      return Larger(x, y);
    default:
      return Smaller(x, y);
  }
}

}  // namespace headrace::gpu
