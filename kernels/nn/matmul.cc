// MatMul and its batched, mixed-type and fused forms.
#include <algorithm>
#include <string>

#include "kernels/core/op_table.h"
#include "kernels/math/broadcast.h"
#include "kernels/math/cast.h"
#include "kernels/nn/multiplier.h"
#include "kernels/nn/nn.h"

namespace headrace::nn {
namespace {

// How a node reads its operands. The batched ops also conjugate what they transpose.
struct Operands {
  Operands(const NodeInfo& node, bool batched)
      : batched(batched),
        transpose_a(node.attr<bool>(batched ? "adj_x" : "transpose_a")),
        transpose_b(node.attr<bool>(batched ? "adj_y" : "transpose_b")) {}

  bool batched, transpose_a, transpose_b;
};

// The size of the dimension that is `back` places from the end, as broadcasting sees it.
int64_t FromEnd(const Shape& shape, int back) {
  return back <= shape.rank() ? shape.dim(-back) : 1;
}

Shape ResultShape(const Operands& how, const Shape& a, const Shape& b) {
  Require(how.batched ? a.rank() >= 2 && b.rank() >= 2 : a.rank() == 2 && b.rank() == 2,
          "The operands must be matrices but have shapes ", a, " and ", b);
  Require(a.dim(how.transpose_a ? -2 : -1) == b.dim(how.transpose_b ? -1 : -2),
          "Matrix size-incompatible: the inner dimensions of ", a, " and ", b, " differ");
  const int64_t rows = a.dim(how.transpose_a ? -1 : -2), columns = b.dim(how.transpose_b ? -2 : -1);
  if (a.rank() == 2 && b.rank() == 2) return {rows, columns};
  Shape shape = BroadcastShapes(a.Sub(0, a.rank() - 2), b.Sub(0, b.rank() - 2));
  shape.Append({rows, columns});
  return shape;
}

template <bool kBatched>
void AllocateResult(Call& c) {
  c.Allocate(0, ResultShape({c.node(), kBatched}, c.input(0).shape(), c.input(1).shape()));
}

void AllocateWithoutBroadcast(Call& c) {
  AllocateResult<true>(c);
  const Shape &a = c.input(0).shape(), &b = c.input(1).shape();
  Require(a.Sub(0, a.rank() - 2) == b.Sub(0, b.rank() - 2), "The batch dimensions of ", a, " and ",
          b, " differ");
}

Product Describe(const Operands& how, const Shape& a, const Shape& b, const Shape& c) {
  const int64_t m = c.dim(-2), n = c.dim(-1), k = a.dim(how.transpose_a ? -2 : -1);
  Product product = {.rows = {m, how.transpose_a ? 1 : k, 0, n},
                     .columns = {n, 0, how.transpose_b ? k : 1, 1},
                     .depth = {k, how.transpose_a ? m : 1, how.transpose_b ? 1 : n, 0}};
  int64_t a_stride = m * k, b_stride = k * n, c_stride = m * n;
  for (int back = 3; back <= c.rank(); ++back) {
    const int64_t size = c.dim(-back), left = FromEnd(a, back), right = FromEnd(b, back);
    if (size == 1) continue;
    product.batch.insert(product.batch.begin(),
                         {size, left == 1 ? 0 : a_stride, right == 1 ? 0 : b_stride, c_stride});
    a_stride *= left;
    b_stride *= right;
    c_stride *= size;
  }
  return product;
}

// A bfloat16 product of 8-bit integers is also computed in float.
bool Widens(DType from, DType to) {
  const bool is_byte = from == DType::kInt8 || from == DType::kUInt8;
  return to == DType::kFloat ? is_byte || from == DType::kBFloat16 : to == DType::kInt32 && is_byte;
}

// The operand in the result's dtype, and conjugated if that is asked for.
Tensor Prepare(const Call& c, Tensor x, DType dtype, bool conjugate) {
  if (x.dtype() != dtype) return CastTo(c, std::move(x), dtype);
  if (!conjugate || (dtype != DType::kComplex64 && dtype != DType::kComplex128)) return x;
  Tensor y(dtype, x.shape());
  Dispatch<Complexes>(dtype, [&]<typename T>() {
    std::ranges::transform(x.flat<T>(), y.mutable_raw<T>(), [](T z) { return std::conj(z); });
  });
  return y;
}

template <bool kBatched>
class MatMulKernel : public Kernel {
 public:
  explicit MatMulKernel(const NodeInfo& node) : how_(node, kBatched) {
    const DType a = node.inputs[0].dtype, b = node.inputs[1].dtype, c = node.outputs[0].dtype;
    Require((a == c || Widens(a, c)) && (b == c || Widens(b, c)), "No OpKernel multiplies ", a,
            " by ", b, " to give ", c);
  }

  void Compute(Call& c) override { Multiply(c, c.output(0), {}); }

 protected:
  void Multiply(Call& c, Tensor& result, const Epilogue& epilogue) {
    const Tensor a = Prepare(c, c.TakeInput(0), result.dtype(), kBatched && how_.transpose_a);
    const Tensor b = Prepare(c, c.TakeInput(1), result.dtype(), kBatched && how_.transpose_b);
    multiplier_.Run(c, Describe(how_, a.shape(), b.shape(), result.shape()), a, b, result,
                    epilogue);
  }

  const Operands how_;

 private:
  Multiplier multiplier_;
};

template <bool kBatched>
class FusedMatMulKernel final : public MatMulKernel<kBatched> {
 public:
  explicit FusedMatMulKernel(const NodeInfo& node) : MatMulKernel<kBatched>(node), steps_(node) {}

  void Compute(Call& c) override {
    steps_.Run(
        c, ResultShape(this->how_, c.input(0).shape(), c.input(1).shape()),
        [&](Tensor& result, const Epilogue& epilogue) { this->Multiply(c, result, epilogue); });
  }

 private:
  const FusedSteps steps_;
};

template <bool kBatched>
std::unique_ptr<Kernel> CreateMatMul(const NodeInfo& node) {
  return std::make_unique<MatMulKernel<kBatched>>(node);
}

}  // namespace

void DefineMatMulOps(OpTable& ops) {
  constexpr ShapeRule kMatMul = {"matmul", AllocateResult<false>};
  constexpr ShapeRule kBatchMatMul = {"batch_matmul", AllocateResult<true>};
  const std::string transposes = "; transpose_a: bool = false; transpose_b: bool = false";
  const std::string adjoints = "; adj_x: bool = false; adj_y: bool = false";
  const std::string batch_attrs = adjoints + "; grad_x: bool = false; grad_y: bool = false";

  ops.Define("MatMul(a: T, b: T) -> (product: T)" + transposes +
             "; T: {floats, index, complex, uint8, uint16, uint32, uint64}; grad_a: bool = false; "
             "grad_b: bool = false")
      .Shape(kMatMul)
      .Float16ViaFloat()
      .CpuFactory<GemmTypes>(CreateMatMul<false>);
  ops.Define("SparseMatMul(a: Ta, b: Tb) -> (product: float)" + transposes +
             "; a_is_sparse: bool = false; b_is_sparse: bool = false; "
             "Ta: {float, bfloat16} = float; Tb: {float, bfloat16} = float")
      .Shape(kMatMul)
      .CpuFactory(CreateMatMul<false>);
  ops.Define("BatchMatMul(x: T, y: T) -> (output: T); T: {floats, index, complex}" + batch_attrs)
      .Shape({"batch_matmul", AllocateWithoutBroadcast})
      .Float16ViaFloat()
      .CpuFactory<GemmTypes>(CreateMatMul<true>);
  ops.Define(
         "BatchMatMulV2(x: T, y: T) -> (output: T); "
         "T: {floats, index, complex, int16, uint8, uint16, uint32, uint64}" +
         batch_attrs)
      .Shape(kBatchMatMul)
      .Float16ViaFloat()
      .CpuFactory<GemmTypes>(CreateMatMul<true>);
  ops.Define(
         "BatchMatMulV3(x: Ta, y: Tb) -> (output: Tout); "
         "Ta: {floats, index, complex, uint8, int8, int16}; "
         "Tb: {floats, index, complex, uint8, int8, int16}; Tout: {floats, index, complex, int16}" +
         batch_attrs)
      .Shape(kBatchMatMul)
      .Float16ViaFloat()
      .CpuFactory<GemmTypes>(CreateMatMul<true>, "Tout");

  const std::string fused = "(a: T, b: T, addends: num_addends*T) -> (product: T)";
  ops.Define("_HeadraceFusedMatMul" + fused + transposes + kFusedAttrs)
      .CpuClass<FusedMatMulKernel<false>>();
  ops.Define("_HeadraceFusedBatchMatMulV2" + fused + adjoints + kFusedAttrs)
      .CpuClass<FusedMatMulKernel<true>>();
}

}  // namespace headrace::nn
