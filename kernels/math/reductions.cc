// Ops that combine the elements along some axes into one.
#include <cmath>
#include <limits>

#include "kernels/math/cast.h"
#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"
#include "kernels/math/reducer.h"

namespace headrace {
namespace {

enum class Identity { kZero, kOne, kLowest, kHighest };

template <typename T, Identity kIdentity>
constexpr T IdentityValue() {
  using Limits = std::numeric_limits<T>;
  if constexpr (kIdentity == Identity::kLowest) {
    return Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
  } else if constexpr (kIdentity == Identity::kHighest) {
    return Limits::has_infinity ? Limits::infinity() : Limits::max();
  } else {
    return T(kIdentity == Identity::kOne ? 1 : 0);
  }
}

template <typename Function, typename T, Identity kIdentity>
void FoldRows(const void* elements, int64_t rows, int64_t length, void* out) {
  const auto* x = static_cast<const T*>(elements);
  for (int64_t row = 0; row < rows; ++row) {
    T result = IdentityValue<T, kIdentity>();
    for (int64_t i = 0; i < length; ++i) result = Function()(result, *x++);
    static_cast<T*>(out)[row] = result;
  }
}

template <typename Function, typename T, Identity kIdentity>
constexpr Reducer kReducer = {&FoldRows<Function, T, kIdentity>, kLoop<Function, T>};

// The types in which sums and products, which ignore the sign of an integer, are computed.
template <typename T>
using Signless =
    std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;

Reducer Summer(DType dtype) {
  Reducer reducer = {BestVectorLoops().sum_rows, AddLoop(dtype)};
  if (dtype == DType::kFloat) return reducer;
  Dispatch<double, Ints, Complexes>(dtype, [&]<typename T>() {
    reducer.fold = &FoldRows<decltype(kPlus), Signless<T>, Identity::kZero>;
  });
  return reducer;
}

// The axes that input 1 lists, and the shape that is left of input 0.
struct Reduction {
  explicit Reduction(const Call& c) {
    const Shape& from = c.input(0).shape();
    const Tensor& list = c.input(1);
    for (int64_t i = 0; i < list.num_elements(); ++i) {
      const int axis = from.Axis(list.dtype() == DType::kInt32 ? list.flat<int32_t>()[i]
                                                               : list.flat<int64_t>()[i]);
      Require(!axes[axis], "The axis ", axis, " is to be reduced twice");
      axes.set(axis);
      count *= from.dim(axis);
    }
    const bool keep_dims = c.attr<bool>("keep_dims");
    std::array<int64_t, Shape::kMaxRank> dims;
    size_t rank = 0;
    for (int axis = 0; axis < from.rank(); ++axis) {
      if (keep_dims || !axes[axis]) dims[rank++] = axes[axis] ? 1 : from.dim(axis);
    }
    shape = Shape(std::span(dims.data(), rank));
  }

  Tensor Sum(const Call& c, Tensor x) const {
    const Reducer summer = Summer(x.dtype());
    return Reduce(c, summer, std::move(x), axes, shape);
  }

  AxisSet axes;
  Shape shape;
  int64_t count = 1;  // How many elements go into each result.
};

void ReduceInput(Call& c, const Reducer& reducer) {
  Reduction reduction(c);
  c.set_output(0, Reduce(c, reducer, c.TakeInput(0), reduction.axes, std::move(reduction.shape)));
}

// Integers are summed in 64 bits. The mean of none is NaN for real floats and otherwise 0.
template <typename T>
void Mean(Call& c) {
  const Reduction reduction(c);
  Tensor sum = reduction.Sum(c, CastTo(c, c.TakeInput(0), kDTypeOf<T>));
  if (reduction.count > 1 || (reduction.count == 0 && std::is_floating_point_v<T>)) {
    if constexpr (std::is_same_v<T, float>) {
      const Tensor count = Tensor::Scalar<float>(reduction.count);
      RunLoop(c, BestVectorLoops().divide, {&sum, &count}, sum);
    } else {
      for (T& value : sum.mutable_flat<T>()) value /= T(reduction.count);
    }
  }
  c.set_output(0, CastTo(c, std::move(sum), c.output_type(0)));
}

using SquaredMagnitude = decltype([]<typename T>(T x) -> T { return x * Conjugate(x); });
using Root = decltype([]<typename T>(T x) -> T {
  if constexpr (std::is_integral_v<T>) {
    return x > 0 ? std::sqrt(x) : 0;  // The sum may have wrapped around.
  } else {
    return std::sqrt(std::real(x));
  }
});

void EuclideanNorm(Call& c, Loop square, Loop root) {
  const Reduction reduction(c);
  Tensor squares(c.output_type(0), c.input(0).shape());
  RunLoop(c, square, {&c.input(0)}, squares);
  c.set_output(0, reduction.Sum(c, std::move(squares)));
  RunLoop(c, root, {&c.output(0)}, c.output(0));
}

void SumSquaresOfDoubles(const void* elements, int64_t rows, int64_t length, void* out) {
  const auto* x = static_cast<const double*>(elements);
  for (double& sum : std::span(static_cast<double*>(out), rows)) {
    sum = 0;
    for (int64_t i = 0; i < length; ++i, ++x) sum += *x * *x;
  }
}

template <typename T>
void L2Loss(Call& c) {
  const RowFold fold =
      std::is_same_v<T, float> ? BestVectorLoops().sum_squares_rows : &SumSquaresOfDoubles;
  const Tensor sum =
      Reduce(c, Summer(kDTypeOf<T>), FoldBlocks(c, fold, c.input(0), 1), AxisSet().set(), {});
  c.output<T>(0)[0] = sum.scalar<T>() / 2;
}

void BiasAddGrad(Call& c) {
  const Shape shape = c.input(0).RequireMinRank(2, "out_backprop");
  const int channels = c.attr<std::string>("data_format") == "NCHW" ? 1 : shape.rank() - 1;
  c.set_output(0, Reduce(c, Summer(c.output_type(0)), c.TakeInput(0),
                         AxisSet().set().reset(channels), {shape.dim(channels)}));
}

OpBuilder DefineNumeric(OpTable& ops, std::string_view name, std::string_view types) {
  return ops
      .Define(absl::StrCat(name, "(input: T, reduction_indices: Tidx) -> (output: T); ",
                           "keep_dims: bool = false; T: {", types, "}; Tidx: {index} = int32"))
      .Shape({"reduce"})
      .Float16ViaFloat();
}

OpBuilder DefineLogical(OpTable& ops, std::string_view name) {
  return ops
      .Define(absl::StrCat(name, "(input: bool, reduction_indices: Tidx) -> (output: bool); ",
                           "keep_dims: bool = false; Tidx: {index} = int32"))
      .Shape({"reduce"});
}

void DefineExtremes(OpTable& ops) {
  DefineNumeric(ops, "Max", "real, quantized")
      .CpuFor<float>(
          [](Call& c) { ReduceInput(c, {BestVectorLoops().max_rows, BestVectorLoops().maximum}); })
      .Cpu<double, Ints>([]<typename T>(Call& c) {
        ReduceInput(c, kReducer<decltype(kLarger), T, Identity::kLowest>);
      });
  DefineNumeric(ops, "Min", "real, quantized")
      .CpuFor<float>(
          [](Call& c) { ReduceInput(c, {BestVectorLoops().min_rows, BestVectorLoops().minimum}); })
      .Cpu<double, Ints>([]<typename T>(Call& c) {
        ReduceInput(c, kReducer<decltype(kSmaller), T, Identity::kHighest>);
      });
  DefineLogical(ops, "Any").Cpu([](Call& c) {
    ReduceInput(c, kReducer<decltype(kLarger), uint8_t, Identity::kLowest>);
  });
  DefineLogical(ops, "All").Cpu([](Call& c) {
    ReduceInput(c, kReducer<decltype(kSmaller), uint8_t, Identity::kOne>);
  });
}

}  // namespace

void DefineReductions(OpTable& ops) {
  DefineNumeric(ops, "Sum", "number").CpuFor<Numbers>([](Call& c) {
    ReduceInput(c, Summer(c.output_type(0)));
  });
  DefineNumeric(ops, "Mean", "number")
      .Cpu<Floats, Complexes>([]<typename T>(Call& c) { Mean<T>(c); })
      .CpuFor<SignedInts>(Mean<int64_t>)
      .CpuFor<UnsignedInts>(Mean<uint64_t>);
  DefineNumeric(ops, "Prod", "number").Cpu<Numbers>([]<typename T>(Call& c) {
    ReduceInput(c, kReducer<decltype(kTimes), Signless<T>, Identity::kOne>);
  });
  DefineNumeric(ops, "EuclideanNorm", "number").Cpu<Numbers>([]<typename T>(Call& c) {
    EuclideanNorm(c, kLoop<SquaredMagnitude, Signless<T>>, kLoop<Root, T, kDivisionCost>);
  });
  DefineExtremes(ops);
  ops.Define("L2Loss(t: T) -> (output: T); T: {floats}")
      .Shape(kScalars)
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { L2Loss<T>(c); });
  ops.Define(
         "BiasAddGrad(out_backprop: T) -> (output: T); T: {number}; "
         "data_format: {'NHWC', 'NCHW'} = 'NHWC'")
      .Float16ViaFloat()
      .CpuFor<Numbers>(BiasAddGrad);
}

}  // namespace headrace
