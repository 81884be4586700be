// Ops that read shapes, compute with them, or give a tensor a new one without moving an element.

#include "kernels/array/int_inputs.h"
#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

void ShapesOf(Call& c) {
  for (int i = 0; i < c.num_inputs(); ++i) {
    c.set_output(i, MakeIntVector(c.output_type(i), c.input(i).shape().dims()));
  }
}

void SetScalar(Call& c, int64_t value) {
  c.set_output(0, MakeIntTensor(c.output_type(0), {}, {&value, 1}));
}

void ForwardAs(Call& c, const IntList& dims) {
  c.set_output(0, c.TakeInput(0).Reshaped(Shape(dims)));
}

void Reshape(Call& c) {
  IntList dims = ReadIntOrVector(c.input(1), "shape");
  int64_t* unknown = nullptr;
  int64_t known = 1;
  bool has_zero = false;
  for (int64_t& size : dims) {
    if (size == -1) {
      Require(unknown == nullptr, "Only one size of a new shape may be -1");
      unknown = &size;
    } else if (size == 0) {
      has_zero = true;
    } else {
      Require(size > 0, "A new shape has the negative size ", size);
      known = MultiplySizes(known, size);
    }
  }
  if (unknown != nullptr) {
    // Zeros on both sides cancel out, so that [0, 6] can become [0, -1, 2].
    int64_t total = 1;
    for (const int64_t size : c.input(0).shape().dims()) total *= size == 0 && has_zero ? 1 : size;
    *unknown = total / known;
  }
  ForwardAs(c, dims);
}

void ExpandDims(Call& c) {
  IntList dims = ToIntList(c.input(0).shape().dims());
  const int64_t rank = std::ssize(dims);
  const int64_t axis = c.input(1).ToInt();
  Require(-rank - 1 <= axis && axis <= rank, "Cannot insert axis ", axis, " into the shape ",
          c.input(0).shape());
  dims.insert(dims.begin() + (axis < 0 ? axis + rank + 1 : axis), 1);
  ForwardAs(c, dims);
}

class SqueezeKernel final : public Kernel {
 public:
  explicit SqueezeKernel(const NodeInfo& node)
      : axes_(node.attr<std::vector<int64_t>>("squeeze_dims")) {}

  void Compute(Call& c) override {
    constexpr int64_t kDropped = -1;
    const Shape& shape = c.input(0).shape();
    IntList dims = ToIntList(shape.dims());
    for (const int64_t axis : axes_) {
      Require(shape.dim(axis) == 1, "Cannot squeeze axis ", axis, " of the shape ", shape);
      dims[shape.Axis(axis)] = kDropped;
    }
    dims.erase(std::remove(dims.begin(), dims.end(), axes_.empty() ? 1 : kDropped), dims.end());
    ForwardAs(c, dims);
  }

 private:
  const std::vector<int64_t> axes_;
};

void EnsureShape(Call& c) {
  const PartialShape& expected = c.attr<PartialShape>("shape");
  Require(expected.IsCompatibleWith(c.input(0).shape()), "The shape ", c.input(0).shape(),
          " is not compatible with the expected shape ", expected);
  c.set_output(0, c.TakeInput(0));
}

void Bitcast(Call& c) {
  const Tensor& input = c.input(0);
  const DType dtype = c.output_type(0);
  const int64_t from_size = ElementSize(input.dtype());
  const int64_t to_size = ElementSize(dtype);
  Shape shape = input.shape();
  if (from_size > to_size) shape.Append(from_size / to_size);
  if (from_size < to_size) {
    Require(shape.rank() > 0 && shape.dim(-1) == to_size / from_size, "To bitcast ", input.dtype(),
            " to ", dtype, " the last dimension must be ", to_size / from_size,
            ", but the shape is ", shape);
    shape.Remove(-1);
  }
  c.set_output(0, input.Bitcast(dtype, std::move(shape)));
}

// The shapes in inputs 0 and 1, with ones in front of the shorter. Throws unless they broadcast.
std::pair<IntList, IntList> AlignedShapes(const Call& c) {
  IntList a = ReadIntVector(c.input(0), "s0");
  IntList b = ReadIntVector(c.input(1), "s1");
  const size_t rank = std::max(a.size(), b.size());
  a.insert(a.begin(), rank - a.size(), 1);
  b.insert(b.begin(), rank - b.size(), 1);
  for (size_t i = 0; i < rank; ++i) {
    if (a[i] != b[i] && a[i] != 1 && b[i] != 1) {
      Fail(Code::kInvalidArgument, "Incompatible shapes: [", c.input(0).Summarize(-1), "] vs. [",
           c.input(1).Summarize(-1), "]");
    }
  }
  return {std::move(a), std::move(b)};
}

void BroadcastArgs(Call& c) {
  auto [a, b] = AlignedShapes(c);
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] == 1) a[i] = b[i];
  }
  c.set_output(0, MakeIntVector(c.output_type(0), a));
}

void BroadcastGradientArgs(Call& c) {
  const auto [a, b] = AlignedShapes(c);
  const bool same = a == b && c.input(0).shape() == c.input(1).shape();
  for (const int side : {0, 1}) {
    const IntList& dims = side == 0 ? a : b;
    IntList axes;
    for (int64_t i = 0; i < std::ssize(dims) && !same; ++i) {
      if (dims[i] == 1) axes.push_back(i);
    }
    c.set_output(side, MakeIntVector(c.output_type(side), axes));
  }
}

}  // namespace

void DefineShapeOps(OpTable& ops) {
  ops.Define("Shape(input: T) -> (output: out_type); T: type; out_type: {index} = int32")
      .Shape({"shape_of"})
      .Trivial()
      .Cpu(ShapesOf);
  ops.Define(
         "ShapeN(input: N*T) -> (output: N*out_type); N: int >= 1; T: type; "
         "out_type: {index} = int32")
      .Shape({"shape_of"})
      .Trivial()
      .Cpu(ShapesOf);
  ops.Define("Size(input: T) -> (output: out_type); T: type; out_type: {index} = int32")
      .Shape({"scalar"})
      .Trivial()
      .Cpu([](Call& c) { SetScalar(c, c.input(0).num_elements()); });
  ops.Define("Rank(input: T) -> (output: int32); T: type")
      .Shape({"scalar"})
      .Trivial()
      .Cpu([](Call& c) { SetScalar(c, c.input(0).rank()); });
  ops.Define("Reshape(tensor: T, shape: Tshape) -> (output: T); T: type; Tshape: {index} = int32")
      .Shape({"reshape"})
      .Trivial()
      .Cpu(Reshape);
  ops.Define("ExpandDims(input: T, dim: Tdim) -> (output: T); T: type; Tdim: {index} = int32")
      .Shape({"expand_dims"})
      .Trivial()
      .Cpu(ExpandDims);
  ops.Define("Squeeze(input: T) -> (output: T); T: type; squeeze_dims: list(int) >= 0 = []")
      .Shape({"squeeze"})
      .Trivial()
      .CpuClass<SqueezeKernel>();
  ops.Define("EnsureShape(input: T) -> (output: T); shape: shape; T: type")
      .Shape({"ensure_shape"})
      .Trivial()
      .Cpu(EnsureShape);
  ops.Define("Bitcast(input: T) -> (output: type); T: {number}; type: {number}")
      .Trivial()
      .Cpu(Bitcast);
  ops.Define("BroadcastArgs(s0: T, s1: T) -> (r0: T); T: {index} = int32").Cpu(BroadcastArgs);
  ops.Define("BroadcastGradientArgs(s0: T, s1: T) -> (r0: T, r1: T); T: {index} = int32")
      .Cpu(BroadcastGradientArgs);
}

}  // namespace headrace
