// Ops that build, read or replace the diagonals of matrices.

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// The diagonals from `low` to `high`, where those above the main one count as positive. In packed
// form each is a row, the highest first, and the short ones are padded at one end.
struct Band {
  // From input 1 or 2, if the op has it, and the attr `align`.
  Band(const Call& c, int k_input) {
    if (k_input >= c.num_inputs()) return;
    const IntList k = ReadIntOrVector(c.input(k_input), "k");
    Require(k.size() == 1 || k.size() == 2, "k must have one or two elements but has ", k.size());
    low = k.front();
    high = k.back();
    Require(low <= high, "The lower diagonal, ", low, ", is above the upper one, ", high);
    const auto align = c.node().attrs.GetOr<std::string>("align", "LEFT_LEFT");
    pad_upper_in_front = align.starts_with("RIGHT");
    pad_lower_in_front = align.ends_with("RIGHT");
  }

  int64_t count() const { return high - low + 1; }

  // The packed shape of this band of `matrices`. Throws unless they have these diagonals.
  Shape PackedShape(const Tensor& matrices) const {
    const Shape& shape = matrices.RequireMinRank(2, "input");
    const int64_t rows = shape.dim(-2);
    const int64_t columns = shape.dim(-1);
    for (const int64_t k : {low, high}) {
      Require(k == 0 || (-rows < k && k < columns), "Matrices of shape ", shape,
              " have no diagonal ", k);
    }
    Shape packed = shape.Sub(0, shape.rank() - 2);
    if (count() > 1) packed.Append(count());
    packed.Append(std::min(rows + std::min<int64_t>(high, 0), columns - std::max<int64_t>(low, 0)));
    return packed;
  }

  // Calls `visit` with the place of each diagonal in the matrices and in the packed tensor.
  void ForEach(const Shape& matrices, const Shape& packed,
               absl::FunctionRef<void(const StridedView&, const StridedView&)> visit) const {
    if (matrices.num_elements() == 0 || packed.num_elements() == 0) return;
    const int64_t rows = matrices.dim(-2);
    const int64_t columns = matrices.dim(-1);
    const int64_t batch = matrices.num_elements() / (rows * columns);
    const int64_t longest = packed.dim(-1);
    for (int64_t k = low; k <= high; ++k) {
      const int64_t first_row = std::max<int64_t>(-k, 0);
      const int64_t first_column = std::max<int64_t>(k, 0);
      const int64_t length = std::min(rows - first_row, columns - first_column);
      if (length <= 0) continue;
      StridedView in_matrices;
      in_matrices.offset = first_row * columns + first_column;
      in_matrices.AddAxis(batch, rows * columns);
      in_matrices.AddAxis(length, columns + 1);
      const bool in_front = (k < 0 || pad_upper_in_front) && (k > 0 || pad_lower_in_front);
      StridedView in_packed(Shape{batch, count() * longest});
      in_packed.Narrow(1, (high - k) * longest + (in_front ? longest - length : 0), length);
      visit(in_matrices, in_packed);
    }
  }

  int64_t low = 0;
  int64_t high = 0;
  bool pad_upper_in_front = false;
  bool pad_lower_in_front = false;
};

void WriteBand(const Call& c, const Band& band, const Tensor& packed, Tensor& matrices) {
  band.ForEach(matrices.shape(), packed.shape(),
               [&](const StridedView& in_matrices, const StridedView& in_packed) {
                 CopyView(PoolOf(c), packed, in_packed, matrices, in_matrices);
               });
}

// Fills output 0 with the scalar in that input, or with zeros if the op has no such input.
void FillWithPadding(Call& c, int input) {
  const Tensor value =
      input < c.num_inputs() ? c.input(input) : Tensor::Zeros(c.output_type(0), {});
  Require(value.num_elements() == 1, "padding_value must be a scalar but has shape ",
          value.shape());
  FillTensor(PoolOf(c), value, c.output(0));
}

void MatrixDiagShape(Call& c) {
  const Band band(c, 1);
  const int packed_rank = band.count() > 1 ? 2 : 1;
  const Shape& packed = c.input(0).RequireMinRank(packed_rank, "diagonal");
  Require(band.count() == 1 || packed.dim(-2) == band.count(), "k names ", band.count(),
          " diagonals, but they have shape ", packed);
  const int64_t min_rows = AddSizes(packed.dim(-1), std::max<int64_t>(-band.high, 0));
  const int64_t min_columns = AddSizes(packed.dim(-1), std::max<int64_t>(band.low, 0));
  int64_t rows = c.num_inputs() > 1 ? c.ScalarInt(2) : -1;
  int64_t columns = c.num_inputs() > 1 ? c.ScalarInt(3) : -1;
  if (rows == -1 && columns == -1) rows = columns = std::max(min_rows, min_columns);
  if (rows == -1) rows = min_rows;
  if (columns == -1) columns = min_columns;
  Require(
      rows >= min_rows && columns >= min_columns && (rows == min_rows || columns == min_columns),
      "Diagonals of shape ", packed, " do not suit matrices of ", rows, " by ", columns);
  Shape shape = packed.Sub(0, packed.rank() - packed_rank);
  shape.Append(Shape{rows, columns});
  c.Allocate(0, std::move(shape));
}

void MatrixDiag(Call& c) {
  FillWithPadding(c, 4);
  WriteBand(c, Band(c, 1), c.input(0), c.output(0));
}

void MatrixDiagPartShape(Call& c) { c.Allocate(0, Band(c, 1).PackedShape(c.input(0))); }

void MatrixDiagPart(Call& c) {
  FillWithPadding(c, 2);
  Band(c, 1).ForEach(c.input(0).shape(), c.output(0).shape(),
                     [&](const StridedView& in_matrices, const StridedView& in_packed) {
                       CopyView(PoolOf(c), c.input(0), in_matrices, c.output(0), in_packed);
                     });
}

void MatrixSetDiag(Call& c) {
  const Band band(c, 2);
  const Shape expected = band.PackedShape(c.input(0));
  Require(c.input(1).shape() == expected, "diagonal must have shape ", expected, " but has shape ",
          c.input(1).shape());
  c.set_output(0, c.input(0).exclusive() ? c.TakeInput(0) : c.input(0).DeepCopy());
  WriteBand(c, band, c.input(1), c.output(0));
}

void MatrixBandPartShape(Call& c) {
  const Shape& shape = c.input(0).RequireMinRank(2, "input");
  Require(c.ScalarInt(1) <= shape.dim(-2) && c.ScalarInt(2) <= shape.dim(-1),
          "num_lower = ", c.ScalarInt(1), " and num_upper = ", c.ScalarInt(2),
          " must not exceed the sizes in ", shape);
  c.AllocateReusing(0, shape, {0});
}

void MatrixBandPart(Call& c) {
  const Tensor& input = c.input(0);
  if (input.num_elements() == 0) return;
  const int64_t rows = input.dim(-2);
  const int64_t columns = input.dim(-1);
  const int64_t below = c.ScalarInt(1) < 0 ? rows : std::min(rows, c.ScalarInt(1));
  const int64_t above = c.ScalarInt(2) < 0 ? columns : std::min(columns, c.ScalarInt(2));
  const int64_t size = ElementSize(input.dtype());
  c.ParallelFor(input.num_elements() / columns, 20 + columns, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const int64_t first = std::clamp<int64_t>(i % rows - below, 0, columns);
      const int64_t limit = std::min(i % rows + above + 1, columns);
      const std::byte* from = input.raw<std::byte>() + i * columns * size;
      std::byte* to = c.output(0).mutable_raw<std::byte>() + i * columns * size;
      std::memset(to, 0, first * size);
      if (from != to) std::memcpy(to + first * size, from + first * size, (limit - first) * size);
      std::memset(to + limit * size, 0, (columns - limit) * size);
    }
  });
}

// The diagonal of a tensor that is seen as a square matrix of `size` rows.
StridedView MainDiagonal(int64_t size) {
  StridedView view;
  view.AddAxis(size, size + 1);
  return view;
}

void DiagShape(Call& c) {
  Shape shape = c.input(0).RequireMinRank(1, "diagonal");
  shape.Append(c.input(0).shape());
  c.Allocate(0, std::move(shape));
}

void Diag(Call& c) {
  const int64_t size = c.input(0).num_elements();
  FillWithPadding(c, 1);
  CopyView(PoolOf(c), c.input(0), StridedView(Shape{size}), c.output(0), MainDiagonal(size));
}

void DiagPart(Call& c) {
  const Shape& shape = c.input(0).shape();
  const Shape half = shape.Sub(0, shape.rank() / 2);
  Require(shape.Sub(half.rank()) == half, "The two halves of the shape ", shape, " must be equal");
  c.set_output(0, ReadView(PoolOf(c), c.input(0), MainDiagonal(half.num_elements()), half));
}

}  // namespace

void DefineDiagonalOps(OpTable& ops) {
  ops.Define("Diag(diagonal: T) -> (output: T); T: {floats, index, complex}")
      .Shape(DiagShape)
      .Cpu(Diag);
  ops.Define("DiagPart(input: T) -> (diagonal: T); T: {floats, index, complex}").Cpu(DiagPart);
  for (const std::string matrix : {"Matrix", "BatchMatrix"}) {
    ops.Define(matrix + "Diag(diagonal: T) -> (output: T); T: type")
        .Shape(MatrixDiagShape)
        .Cpu(MatrixDiag);
    ops.Define(matrix + "DiagPart(input: T) -> (diagonal: T); T: type")
        .Shape(MatrixDiagPartShape)
        .Cpu(MatrixDiagPart);
    ops.Define(matrix + "SetDiag(input: T, diagonal: T) -> (output: T); T: type")
        .Shape(kForwarded)
        .Cpu(MatrixSetDiag);
  }
  ops.Define(
         "MatrixDiagV2(diagonal: T, k: int32, num_rows: int32, num_cols: int32, padding_value: "
         "T) -> (output: T); T: type")
      .Shape(MatrixDiagShape)
      .Cpu(MatrixDiag);
  ops.Define(
         "MatrixDiagV3(diagonal: T, k: int32, num_rows: int32, num_cols: int32, padding_value: "
         "T) -> (output: T); T: type; "
         "align: {'LEFT_RIGHT', 'RIGHT_LEFT', 'LEFT_LEFT', 'RIGHT_RIGHT'} = 'RIGHT_LEFT'")
      .Shape(MatrixDiagShape)
      .Cpu(MatrixDiag);
  ops.Define("MatrixDiagPartV2(input: T, k: int32, padding_value: T) -> (diagonal: T); T: type")
      .Shape(MatrixDiagPartShape)
      .Cpu(MatrixDiagPart);
  ops.Define(
         "MatrixDiagPartV3(input: T, k: int32, padding_value: T) -> (diagonal: T); T: type; "
         "align: {'LEFT_RIGHT', 'RIGHT_LEFT', 'LEFT_LEFT', 'RIGHT_RIGHT'} = 'RIGHT_LEFT'")
      .Shape(MatrixDiagPartShape)
      .Cpu(MatrixDiagPart);
  ops.Define("MatrixSetDiagV2(input: T, diagonal: T, k: int32) -> (output: T); T: type")
      .Shape(kForwarded)
      .Cpu(MatrixSetDiag);
  ops.Define(
         "MatrixSetDiagV3(input: T, diagonal: T, k: int32) -> (output: T); T: type; "
         "align: {'LEFT_RIGHT', 'RIGHT_LEFT', 'LEFT_LEFT', 'RIGHT_RIGHT'} = 'RIGHT_LEFT'")
      .Shape(kForwarded)
      .Cpu(MatrixSetDiag);
  for (const char* signature :
       {"MatrixBandPart(input: T, num_lower: Tindex, num_upper: Tindex) -> (band: T); "
        "T: type; Tindex: {index} = int64",
        "BatchMatrixBandPart(input: T, num_lower: int64, num_upper: int64) -> (band: T); T: "
        "type"}) {
    ops.Define(signature)
        .Shape({"same", MatrixBandPartShape})
        .CpuFor<Numbers, Float16s, bool>(MatrixBandPart);
  }
}

}  // namespace headrace
