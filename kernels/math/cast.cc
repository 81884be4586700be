#include "kernels/math/cast.h"

#include <bit>
#include <limits>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

// C++ leaves a value out of range undefined. This gives what x86, and so TensorFlow, does.
template <typename To, typename From>
To FloatToInteger(From x) {
  if constexpr (std::is_same_v<To, uint64_t>) {
    if (x >= From(0x1p63)) return x < From(0x1p64) ? static_cast<To>(x) : 0;
  }
  using Register =
      std::conditional_t<sizeof(To) < 4 || std::is_same_v<To, int32_t>, int32_t, int64_t>;
  constexpr auto kLowest = static_cast<From>(std::numeric_limits<Register>::min());
  return static_cast<To>(static_cast<Register>(std::abs(x) < -kLowest ? x : kLowest));
}

template <typename To, typename From>
To Convert(From x) {
  if constexpr (kIsFloat16<From>) {
    return Convert<To>(static_cast<float>(x));
  } else if constexpr (kIsComplex<From> && !kIsComplex<To>) {
    return Convert<To>(x.real());
  } else if constexpr (kIsComplex<To> && !kIsComplex<From>) {
    return To(static_cast<To::value_type>(x));
  } else if constexpr (std::is_same_v<To, bool>) {
    return x != 0;
  } else if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    return FloatToInteger<To>(x);
  } else {
    return static_cast<To>(x);
  }
}

template <typename To>
struct ConvertTo {
  template <typename From>
  To operator()(From x) const {
    return Convert<To>(x);
  }
};

template <typename From, typename To>
constexpr Loop ConversionLoop() {
  if constexpr (std::is_same_v<From, bool>) {
    return ConversionLoop<uint8_t, To>();
  } else if constexpr (std::is_integral_v<From> && std::is_integral_v<To> && std::is_signed_v<To>) {
    return ConversionLoop<From, std::make_unsigned_t<To>>();  // The bits are the same.
  } else if constexpr (std::is_same_v<To, Half> || kIsComplex<To> || kIsComplex<From>) {
    return kLoop<ConvertTo<To>, From, 4 * kInstructionCost>;
  } else {
    return kLoop<ConvertTo<To>, From>;
  }
}

// Quantized values convert as the integers that they are stored as.
DType Unquantized(DType dtype) {
  const bool quantized = dtype == DType::kQInt8 || dtype == DType::kQUInt8 ||
                         dtype == DType::kQInt16 || dtype == DType::kQUInt16 ||
                         dtype == DType::kQInt32;
  return quantized ? StorageType(dtype) : dtype;
}

Loop FindConversion(DType from, DType to) {
  using Castable = Types<Numbers, Float16s, bool>;
  Loop loop;
  AnyType<Castable>([&]<typename From>() {
    return kDTypeOf<From> == from && AnyType<Castable>([&]<typename To>() {
             if (kDTypeOf<To> == to) loop = ConversionLoop<From, To>();
             return loop.run != nullptr;
           });
  });
  if (loop.run == nullptr)
    Fail(Code::kUnimplemented, "Cast ", from, " to ", to, " is not supported");
  return loop;
}

// How many bits of a fraction the dtype keeps, or 0 if it is not made of floats.
int FractionBits(DType dtype) {
  switch (dtype) {
    case DType::kBFloat16:
      return 7;
    case DType::kHalf:
      return 10;
    case DType::kFloat:
    case DType::kComplex64:
      return 23;
    case DType::kDouble:
    case DType::kComplex128:
      return 52;
    default:
      return 0;
  }
}

// Clears the last `count` bits of each float, so that the conversion has nothing to round.
template <typename Float, typename Bits>
void ClearLowBits(Tensor& x, int count) {
  for (Float& value : std::span(x.mutable_raw<Float>(), x.num_bytes() / sizeof(Float))) {
    if (!std::isnan(value))
      value = std::bit_cast<Float>(std::bit_cast<Bits>(value) >> count << count);
  }
}

class CastKernel final : public Kernel {
 public:
  explicit CastKernel(const NodeInfo& node) {
    const DType from = node.inputs[0].dtype, to = node.outputs[0].dtype;
    if (from == to) return;
    loop_ = FindConversion(Unquantized(from), Unquantized(to));
    // TensorFlow reaches bfloat16 by truncation only from float.
    if (to == DType::kBFloat16 && from != DType::kFloat) return;
    if (node.attr<bool>("Truncate") && FractionBits(from) > FractionBits(DType::kHalf) &&
        FractionBits(to) > 0) {
      bits_to_clear_ = FractionBits(from) - FractionBits(to);
    }
  }

  void Compute(Call& c) override {
    if (loop_.run == nullptr) return c.set_output(0, c.TakeInput(0));
    Tensor& out = c.Allocate(0, c.input(0).shape());
    if (bits_to_clear_ <= 0) return RunLoop(c, loop_);
    Tensor x = c.input(0).DeepCopy();
    if (FractionBits(x.dtype()) == FractionBits(DType::kFloat)) {
      ClearLowBits<float, uint32_t>(x, bits_to_clear_);
    } else {
      ClearLowBits<double, uint64_t>(x, bits_to_clear_);
    }
    RunLoop(c, loop_, {&x}, out);
  }

 private:
  Loop loop_;  // Unset if the dtype stays.
  int bits_to_clear_ = 0;
};

}  // namespace

Tensor CastTo(const Call& c, Tensor x, DType dtype) {
  if (x.dtype() == dtype) return x;
  const Loop loop = FindConversion(x.dtype(), dtype);
  Tensor out(dtype, x.shape());
  RunLoop(c, loop, {&x}, out);
  return out;
}

void DefineCast(OpTable& ops) {
  ops.Define("Cast(x: SrcT) -> (y: DstT); SrcT: type; DstT: type; Truncate: bool = false")
      .Shape(kForwarded)
      .CpuClass<CastKernel>();
}

}  // namespace headrace
