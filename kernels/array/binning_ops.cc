// Ops that find the bin into which each value falls, or count the values in each bin.

#include <cmath>

#include "kernels/array/int_inputs.h"
#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

constexpr int64_t kCyclesPerSearch = 50;

// How many of `sorted` come before `value`, given that equal ones do if `upper`. Input that is not
// sorted gives some position within it.
template <typename T, typename Value>
int64_t Search(const T* sorted, int64_t size, Value value, bool upper) {
  int64_t first = 0;
  while (size > 0) {
    const int64_t half = size / 2;
    const T pivot = sorted[first + half];
    const bool before = upper ? !(value < pivot) : pivot < value;
    first += before ? half + 1 : 0;
    size = before ? size - half - 1 : half;
  }
  return first;
}

void SearchSorted(Call& c, bool upper) {
  const Shape& sorted = c.input(0).RequireRank(2, "sorted_inputs");
  const Shape& shape = c.input(1).RequireRank(2, "values");
  Require(sorted.dim(0) == shape.dim(0), "sorted_inputs has ", sorted.dim(0),
          " rows but values has ", shape.dim(0));
  const int64_t size = sorted.dim(1);
  const int64_t width = shape.dim(1);
  std::vector<int64_t> positions(shape.num_elements());
  c.ParallelFor(std::ssize(positions), kCyclesPerSearch, [&](int64_t begin, int64_t end) {
    Dispatch<Reals>(c.input(0).dtype(), [&]<typename T>() {
      for (int64_t i = begin; i < end; ++i) {
        positions[i] =
            Search(c.input(0).raw<T>() + i / width * size, size, c.input(1).raw<T>()[i], upper);
      }
    });
  });
  c.set_output(0, MakeIntTensor(c.output_type(0), shape, positions));
}

class BucketizeKernel final : public Kernel {
 public:
  explicit BucketizeKernel(const NodeInfo& node)
      : boundaries_(node.attr<std::vector<float>>("boundaries")) {
    Require(std::ranges::is_sorted(boundaries_), "boundaries must be sorted");
  }

  void Compute(Call& c) override {
    const std::span<int32_t> out = c.output<int32_t>(0);
    c.ParallelFor(std::ssize(out), kCyclesPerSearch, [&](int64_t begin, int64_t end) {
      Dispatch<Floats, Indices>(c.input(0).dtype(), [&]<typename T>() {
        for (int64_t i = begin; i < end; ++i) {
          out[i] =
              Search(boundaries_.data(), std::ssize(boundaries_), c.input(0).raw<T>()[i], true);
        }
      });
    });
  }

 private:
  const std::vector<float> boundaries_;
};

// With `by_row`, each row of a matrix has its own bins.
void AllocateBins(Call& c, bool by_row) {
  const Tensor& input = c.input(0);
  const Tensor& weights = c.input(2);
  const int64_t size = c.ScalarInt(1);
  Require(size >= 0, "size must not be negative but is ", size);
  const bool paired =
      by_row ? weights.shape() == input.shape() : weights.num_elements() == input.num_elements();
  Require(weights.num_elements() == 0 || paired, "weights must be empty or have the shape ",
          input.shape(), ", but have shape ", weights.shape());
  c.Allocate(0, by_row ? Shape{input.dim(0), size} : Shape{size});
}

void DenseBincountShape(Call& c) {
  Require(c.input(0).rank() <= 2, "input must have rank 2 or less but has shape ",
          c.input(0).shape());
  AllocateBins(c, c.input(0).rank() == 2);
}

// Values beyond the last bin are left out.
void Bincount(Call& c) {
  const Tensor wide = WidenToInt64(c.input(0));
  const std::span<const int64_t> values = wide.flat<int64_t>();
  const bool binary = c.node().attrs.GetOr<bool>("binary_output", false);
  const int64_t size = c.output(0).dim(-1);
  const int64_t width = c.output(0).rank() == 2 ? wide.dim(1) : std::ssize(values);
  Dispatch<Floats, Indices>(c.output_type(0), [&]<typename T>() {
    const std::span<const T> weights = c.input<T>(2);
    std::ranges::fill(c.output<T>(0), 0);
    T* bins = c.output<T>(0).data();
    for (int64_t start = 0; start < std::ssize(values); start += width, bins += size) {
      for (int64_t i = start; i < start + width; ++i) {
        const int64_t bin = values[i];
        Require(bin >= 0, "Cannot count the negative value ", bin);
        if (bin < size) bins[bin] = binary ? 1 : bins[bin] + (weights.empty() ? 1 : weights[i]);
      }
    }
  });
}

// Values outside the range count in the first or the last bin.
void HistogramFixedWidth(Call& c) {
  Require(c.input(1).shape() == Shape{2}, "value_range must have shape [2] but has shape ",
          c.input(1).shape());
  const int64_t size = c.ScalarInt(2);
  Require(size > 0, "nbins must be positive but is ", size);
  Tensor counts = Tensor::Zeros(DType::kInt64, {size});
  const std::span<int64_t> bins = counts.mutable_flat<int64_t>();
  Dispatch<Floats, Indices>(c.input(0).dtype(), [&]<typename T>() {
    const std::span<const T> range = c.input<T>(1);
    Require(range[0] < range[1], "value_range must increase but is [", range[0], ", ", range[1],
            "]");
    const auto low = static_cast<double>(range[0]);
    const double step = static_cast<double>(range[1]) / size - low / size;
    for (const T x : c.input<T>(0)) {
      const auto value = static_cast<double>(x);
      Require(!std::isnan(value), "Cannot make a histogram of NaN");
      const double bin = (value - low) / step;
      ++bins[bin > 0 ? static_cast<int64_t>(std::min<double>(bin, size - 1)) : 0];
    }
  });
  c.set_output(0, MakeIntVector(c.output_type(0), bins));
}

}  // namespace

void DefineBinningOps(OpTable& ops) {
  ops.Define(
         "LowerBound(sorted_inputs: T, values: T) -> (output: out_type); T: type; "
         "out_type: {index} = int32")
      .Float16ViaFloat()
      .CpuFor<Reals>([](Call& c) { SearchSorted(c, /*upper=*/false); });
  ops.Define(
         "UpperBound(sorted_inputs: T, values: T) -> (output: out_type); T: type; "
         "out_type: {index} = int32")
      .Float16ViaFloat()
      .CpuFor<Reals>([](Call& c) { SearchSorted(c, /*upper=*/true); });
  ops.Define(
         "Bucketize(input: T) -> (output: int32); T: {index, float, double}; "
         "boundaries: list(float)")
      .Shape(kLikeInput)
      .CpuClass<BucketizeKernel>();
  ops.Define(
         "Bincount(arr: int32, size: int32, weights: T) -> (bins: T); "
         "T: {index, float, double}")
      .Shape([](Call& c) { AllocateBins(c, /*by_row=*/false); })
      .Cpu(Bincount);
  ops.Define(
         "DenseBincount(input: Tidx, size: Tidx, weights: T) -> (output: T); Tidx: {index}; "
         "T: {index, float, double}; binary_output: bool = false")
      .Shape(DenseBincountShape)
      .Cpu(Bincount);
  ops.Define(
         "HistogramFixedWidth(values: T, value_range: T, nbins: int32) -> (out: dtype); "
         "T: {index, float, double}; dtype: {index} = int32")
      .Cpu(HistogramFixedWidth);
}

}  // namespace headrace
