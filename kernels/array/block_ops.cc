// Ops that move blocks of an image's cells into its batch or depth dimension, and back.

#include <limits>

#include "kernels/array/op_groups.h"
#include "kernels/array/pad.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"

namespace headrace {
namespace {

// What SpaceToBatch and BatchToSpace take, in both their 2-D and their N-D spelling.
struct Blocking {
  Blocking(const Call& c, std::string_view margins_name) {
    const Tensor& input = c.input(0);
    if (c.num_inputs() == 2) {
      input.RequireRank(4, "input");
      sizes.assign(2, c.attr<int64_t>("block_size"));
    } else {
      sizes = ReadIntVector(c.input(1), "block_shape");
    }
    Require(input.rank() > std::ssize(sizes), "An input of shape ", input.shape(), " lacks ",
            sizes.size(), " spatial dimensions");
    for (const int64_t size : sizes) {
      Require(size >= 1, "Block sizes must be positive, but one is ", size);
      cells = MultiplySizes(cells, size);
    }
    margins = ReadMargins(c.inputs().back(), std::ssize(sizes), margins_name);
    margins.insert(margins.begin(), 2, 0);
    margins.resize(2 * input.rank(), 0);
  }

  // A tensor of the shape `space`, in the order in which its batch form holds the elements.
  StridedView InBatchOrder(const Shape& space) const {
    const StridedView whole(space);
    StridedView view;
    for (size_t i = 0; i < sizes.size(); ++i) view.AddAxis(sizes[i], whole.strides[i + 1]);
    for (int i = 0; i < space.rank(); ++i) {
      const int64_t block = 1 <= i && i <= std::ssize(sizes) ? sizes[i - 1] : 1;
      view.AddAxis(whole.sizes[i] / block, whole.strides[i] * block);
    }
    return view;
  }

  IntList sizes;
  int64_t cells = 1;
  IntList margins;  // For every dimension of the input.
};

Tensor PadWithZeros(const Call& c, const IntList& margins) {
  return PadWith(c, c.input(0), margins, Tensor::Zeros(c.input(0).dtype(), {}));
}

void SpaceToBatch(Call& c) {
  const Blocking blocking(c, "paddings");
  const Tensor padded = PadWithZeros(c, blocking.margins);
  IntList dims = ToIntList(padded.shape().dims());
  dims[0] = MultiplySizes(dims[0], blocking.cells);
  for (size_t i = 0; i < blocking.sizes.size(); ++i) {
    Require(dims[i + 1] % blocking.sizes[i] == 0, "The padded size ", dims[i + 1],
            " is not a multiple of the block size ", blocking.sizes[i]);
    dims[i + 1] /= blocking.sizes[i];
  }
  c.set_output(0, ReadView(PoolOf(c), padded, blocking.InBatchOrder(padded.shape()), Shape(dims)));
}

void BatchToSpace(Call& c) {
  const Blocking blocking(c, "crops");
  const Tensor& input = c.input(0);
  IntList dims = ToIntList(input.shape().dims());
  Require(dims[0] % blocking.cells == 0, "The batch size ", dims[0],
          " is not a multiple of the block's ", blocking.cells, " cells");
  dims[0] /= blocking.cells;
  for (size_t i = 0; i < blocking.sizes.size(); ++i) {
    dims[i + 1] = MultiplySizes(dims[i + 1], blocking.sizes[i]);
  }
  Tensor space = NewTensorBeside(input, Shape(dims));
  StridedView cropped(dims);
  for (int i = 0; i < input.rank(); ++i) {
    const int64_t crop = AddSizes(blocking.margins[2 * i], blocking.margins[2 * i + 1]);
    Require(crop <= dims[i], "Cannot crop ", crop, " from a dimension of size ", dims[i]);
    cropped.Narrow(i, blocking.margins[2 * i], dims[i] - crop);
  }
  const StridedView target = blocking.InBatchOrder(space.shape());
  CopyView(PoolOf(c), input, StridedView(target.sizes), space, target);
  c.set_output(0, ReadView(PoolOf(c), space, cropped));
}

// The batch size, height, width and depth of input 0.
std::span<const int64_t> ImageDims(const Call& c) {
  const std::string& format = c.attr<std::string>("data_format");
  Require(format == "NHWC", "The CPU supports only the data format NHWC, not ", format);
  return c.input(0).RequireRank(4, "input").dims();
}

// Both directions between space and depth swap the middle two of these four dimensions.
void SwapMiddle(Call& c, const IntList& dims, Shape shape) {
  const StridedView swapped = StridedView(dims).Permuted(IntList{0, 2, 1, 3});
  c.set_output(0, ReadView(PoolOf(c), c.input(0), swapped, std::move(shape)));
}

void SpaceToDepth(Call& c) {
  const std::span<const int64_t> in = ImageDims(c);
  const int64_t block = c.attr<int64_t>("block_size");
  Require(in[1] % block == 0 && in[2] % block == 0, "The height and width in ", c.input(0).shape(),
          " must be multiples of the block size ", block);
  const int64_t depth = MultiplySizes(in[3], MultiplySizes(block, block));
  SwapMiddle(c, {in[0] * in[1] / block, block, in[2] / block, block * in[3]},
             {in[0], in[1] / block, in[2] / block, depth});
}

void DepthToSpace(Call& c) {
  const std::span<const int64_t> in = ImageDims(c);
  const int64_t block = c.attr<int64_t>("block_size");
  const int64_t cells = MultiplySizes(block, block);
  Require(in[3] % cells == 0, "The depth ", in[3], " is not a multiple of ", cells);
  SwapMiddle(c, {in[0] * in[1], in[2], block, in[3] / block},
             {in[0], MultiplySizes(in[1], block), MultiplySizes(in[2], block), in[3] / cells});
}

// For images and volumes. The input is padded, so that every patch is a strided view of it.
class ExtractPatchesKernel final : public Kernel {
 public:
  explicit ExtractPatchesKernel(const NodeInfo& node)
      : rank_(node.op->signature.name == "ExtractImagePatches" ? 4 : 5),
        same_(node.attr<std::string>("padding") == "SAME"),
        sizes_(SpatialAttr(node, "ksizes")),
        strides_(SpatialAttr(node, "strides")),
        rates_(rank_ == 4 ? SpatialAttr(node, "rates") : std::vector<int64_t>(rank_, 1)) {}

  void Compute(Call& c) override {
    IntList dims = ToIntList(c.input(0).RequireRank(rank_, "The input").dims());
    IntList margins(2 * rank_, 0);
    IntList starts(rank_, 0);
    for (int i = 1; i < rank_ - 1; ++i) {
      const int64_t size = dims[i];
      const int64_t extent = (sizes_[i] - 1) * rates_[i] + 1;
      dims[i] = AddSizes(size, strides_[i] - (same_ ? 1 : extent)) / strides_[i];
      Require(dims[i] >= 0, "A patch that spans ", extent, " does not fit a size of ", size);
      dims.back() = MultiplySizes(dims.back(), sizes_[i]);
      if (!same_) continue;
      const int64_t overhang = (dims[i] - 1) * strides_[i] - size + extent;
      // Patches that leave cells over are centred in a volume, but not in an image.
      if (overhang < 0 && rank_ == 5) starts[i] = -overhang / 2;
      const int64_t margin = std::max<int64_t>(0, overhang);
      margins[2 * i] = margin / 2;
      margins[2 * i + 1] = margin - margin / 2;
    }
    const Tensor padded = PadWithZeros(c, margins);
    const StridedView whole(padded.shape());
    StridedView patches;
    for (int i = 1; i < rank_ - 1; ++i) patches.offset += starts[i] * whole.strides[i];
    for (int i = 0; i < rank_ - 1; ++i) patches.AddAxis(dims[i], whole.strides[i] * strides_[i]);
    for (int i = 1; i < rank_ - 1; ++i) patches.AddAxis(sizes_[i], whole.strides[i] * rates_[i]);
    patches.AddAxis(padded.dim(-1), 1);
    c.set_output(0, ReadView(PoolOf(c), padded, patches, Shape(dims)));
  }

 private:
  std::vector<int64_t> SpatialAttr(const NodeInfo& node, std::string_view name) const {
    auto values = node.attr<std::vector<int64_t>>(name);
    if (values[0] != 1 || values[rank_ - 1] != 1) {
      Fail(Code::kUnimplemented, name, " must be 1 in the batch and depth dimensions");
    }
    for (const int64_t value : values) {
      if (value < 1 || value > std::numeric_limits<int32_t>::max()) {
        Fail(Code::kOutOfRange, name, " has the value ", value);
      }
    }
    return values;
  }

  const int rank_;
  const bool same_;
  const std::vector<int64_t> sizes_;
  const std::vector<int64_t> strides_;
  const std::vector<int64_t> rates_;
};

}  // namespace

void DefineBlockRearrangementOps(OpTable& ops) {
  ops.Define(
         "SpaceToBatch(input: T, paddings: Tpaddings) -> (output: T); T: type; "
         "Tpaddings: {index} = int32; block_size: int >= 2")
      .Cpu(SpaceToBatch);
  ops.Define(
         "SpaceToBatchND(input: T, block_shape: Tblock_shape, paddings: Tpaddings) "
         "-> (output: T); T: type; Tblock_shape: {index} = int32; Tpaddings: {index} = int32")
      .Cpu(SpaceToBatch);
  ops.Define(
         "BatchToSpace(input: T, crops: Tidx) -> (output: T); T: type; block_size: int >= 2; "
         "Tidx: {index} = int32")
      .Cpu(BatchToSpace);
  ops.Define(
         "BatchToSpaceND(input: T, block_shape: Tblock_shape, crops: Tcrops) -> (output: T); "
         "T: type; Tblock_shape: {index} = int32; Tcrops: {index} = int32")
      .Cpu(BatchToSpace);
  ops.Define(
         "SpaceToDepth(input: T) -> (output: T); T: type; block_size: int >= 2; "
         "data_format: {'NHWC', 'NCHW', 'NCHW_VECT_C'} = 'NHWC'")
      .Cpu(SpaceToDepth);
  ops.Define(
         "DepthToSpace(input: T) -> (output: T); T: type; block_size: int >= 2; "
         "data_format: {'NHWC', 'NCHW', 'NCHW_VECT_C'} = 'NHWC'")
      .Cpu(DepthToSpace);
  ops.Define(
         "ExtractImagePatches(images: T) -> (patches: T); ksizes: list(int) >= 4; "
         "strides: list(int) >= 4; rates: list(int) >= 4; T: {real, complex, bool}; "
         "padding: {'SAME', 'VALID'}")
      .CpuClass<ExtractPatchesKernel>();
  ops.Define(
         "ExtractVolumePatches(input: T) -> (patches: T); ksizes: list(int) >= 5; "
         "strides: list(int) >= 5; T: {real}; padding: {'SAME', 'VALID'}")
      .CpuClass<ExtractPatchesKernel>();
}

}  // namespace headrace
