#include "kernels/nn/pooling.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include "kernels/core/dispatch.h"

namespace headrace::nn {
namespace {

using AverageTypes = Types<Floats, Indices>;
using Offsets = std::span<const int64_t>;

// Regions overlap, so a pass that writes to the input's side gives each image to one thread.
enum class Writes { kOutput, kInput };

// Calls visit(an output pixel's offset, the offsets of its region's pixels).
void ForEachRegion(const Call& call, const Regions& regions, Writes writes,
                   absl::FunctionRef<void(int64_t, Offsets)> visit) {
  const auto& [planes, rows, columns] = regions.ranges;
  const int64_t lines = std::ssize(planes) * std::ssize(rows), width = std::ssize(columns);
  if (regions.channels == 0 || lines == 0 || width == 0) return;
  const auto visit_line = [&](int64_t line, std::vector<int64_t>& offsets) {
    const Regions::Range depth = planes[line % lines / rows.size()],
                         down = rows[line % rows.size()];
    const int64_t first_plane = line / lines * regions.input[0];
    for (int64_t i = 0; i < width; ++i) {
      call.context().cancellation->ThrowIfCancelled();
      offsets.clear();
      for (int64_t z = depth.begin; z < depth.end; ++z) {
        for (int64_t y = down.begin; y < down.end; ++y) {
          const int64_t row = ((first_plane + z) * regions.input[1] + y) * regions.input[2];
          for (int64_t x = columns[i].begin; x < columns[i].end; ++x) {
            offsets.push_back((row + x) * regions.channels);
          }
        }
      }
      visit((line * width + i) * regions.channels, offsets);
    }
  };
  const int64_t unit = writes == Writes::kInput ? lines : 1;
  int64_t cost = unit * width * (regions.channels / 2 + 10);
  for (const auto& axis : regions.ranges) cost *= axis[0].end - axis[0].begin;
  call.ParallelFor(regions.batch * lines / unit, cost, [&](int64_t begin, int64_t end) {
    std::vector<int64_t> offsets;
    for (int64_t line = begin * unit; line < end * unit; ++line) visit_line(line, offsets);
  });
}

void Clear(Tensor& tensor) { std::memset(tensor.mutable_data(), 0, tensor.num_bytes()); }

}  // namespace

void PoolMaxima(const Call& call, const Regions& regions, const Tensor& input, Tensor& output) {
  Dispatch<Reals>(input.dtype(), [&]<typename T>() {
    ForEachRegion(call, regions, Writes::kOutput, [&](int64_t at, Offsets offsets) {
      const int64_t channels = regions.channels;
      T* __restrict const best = output.mutable_raw<T>() + at;
      std::fill_n(best, channels, std::numeric_limits<T>::lowest());
      for (const int64_t offset : offsets) {
        const T* const x = input.raw<T>() + offset;
        for (int64_t i = 0; i < channels; ++i) best[i] = x[i] > best[i] ? x[i] : best[i];
      }
    });
  });
}

void PoolAverages(const Call& call, const Regions& regions, const Tensor& input, Tensor& output) {
  Dispatch<AverageTypes>(input.dtype(), [&]<typename T>() {
    ForEachRegion(call, regions, Writes::kOutput, [&](int64_t at, Offsets offsets) {
      const int64_t channels = regions.channels;
      T* __restrict const sum = output.mutable_raw<T>() + at;
      std::fill_n(sum, channels, 0);
      for (const int64_t offset : offsets) {
        const T* const x = input.raw<T>() + offset;
        for (int64_t i = 0; i < channels; ++i) sum[i] += x[i];
      }
      using Count = std::conditional_t<std::is_integral_v<T>, int64_t, T>;
      const auto count = static_cast<Count>(offsets.size());
      for (int64_t i = 0; i < channels; ++i) sum[i] /= count;
    });
  });
}

void LocateMaxima(const Call& call, const Regions& regions, const Tensor& input, Tensor& indices) {
  Dispatch<Reals>(input.dtype(), [&]<typename T>() {
    ForEachRegion(call, regions, Writes::kOutput, [&](int64_t at, Offsets offsets) {
      for (int64_t i = 0; i < regions.channels; ++i) {
        const T* const x = input.raw<T>() + i;
        int64_t where = offsets[0];
        T best = x[where];
        for (const int64_t offset : offsets.subspan(1)) {
          where +=
              (offset - where) & -int64_t{x[offset] > best};  // A branch would be mispredicted.
          best = x[offset] > best ? x[offset] : best;
        }
        indices.mutable_raw<int64_t>()[at + i] = where + i;
      }
    });
  });
}

void SpreadEvenly(const Call& call, const Regions& regions, const Tensor& gradient,
                  Tensor& result) {
  Tensor sums = result.dtype() == DType::kFloat ? Tensor() : Tensor(DType::kDouble, result.shape());
  Clear(sums.valid() ? sums : result);
  Dispatch<AverageTypes>(gradient.dtype(), [&]<typename T>() {
    using Sum = std::conditional_t<std::is_same_v<T, float>, float, double>;
    Sum* const all = (sums.valid() ? sums : result).template mutable_raw<Sum>();
    ForEachRegion(call, regions, Writes::kInput, [&](int64_t at, Offsets offsets) {
      const T* const share = gradient.raw<T>() + at;
      const auto count = static_cast<Sum>(offsets.size());
      for (const int64_t offset : offsets) {
        Sum* __restrict const sum = all + offset;
        for (int64_t i = 0, n = regions.channels; i < n; ++i) sum[i] += share[i] / count;
      }
    });
    if (sums.valid()) std::ranges::copy(sums.flat<double>(), result.mutable_raw<T>());
  });
}

void SpreadToTies(const Call& call, const Regions& regions, const Tensor& input,
                  const Tensor& output, const Tensor& gradient, Tensor& result) {
  constexpr float kTolerance = 1e-5F;  // TensorFlow's.
  Clear(result);
  ForEachRegion(call, regions, Writes::kInput, [&](int64_t at, Offsets offsets) {
    const float *const best = output.raw<float>() + at, *const share = gradient.raw<float>() + at;
    for (const int64_t offset : offsets) {
      const float* const x = input.raw<float>() + offset;
      float* __restrict const sum = result.mutable_raw<float>() + offset;
      for (int64_t i = 0, n = regions.channels; i < n; ++i) {
        sum[i] += std::abs(x[i] - best[i]) < kTolerance ? share[i] : 0;
      }
    }
  });
}

void PickAtOutputs(const Call& call, const Regions& regions, const Tensor& input,
                   const Tensor& output, const Tensor& values, Tensor& result) {
  Dispatch<Reals>(input.dtype(), [&]<typename T>() {
    ForEachRegion(call, regions, Writes::kOutput, [&](int64_t at, Offsets offsets) {
      for (int64_t i = 0; i < regions.channels; ++i) {
        T value = 0;
        for (const int64_t offset : offsets) {
          if (input.raw<T>()[offset + i] != output.raw<T>()[at + i]) continue;
          value = values.raw<T>()[offset + i];
          break;
        }
        result.mutable_raw<T>()[at + i] = value;
      }
    });
  });
}

void Pick(const Tensor& values, const Tensor& indices, Tensor& result) {
  Dispatch<Reals>(values.dtype(), [&]<typename T>() {
    T* to = result.mutable_raw<T>();
    for (const int64_t index : indices.flat<int64_t>()) *to++ = values.raw<T>()[index];
  });
}

void SpreadTo(const Tensor& indices, const Tensor& gradient, Tensor& result) {
  Clear(result);
  Dispatch<Reals>(gradient.dtype(), [&]<typename T>() {
    const T* from = gradient.raw<T>();
    T* const sums = result.mutable_raw<T>();
    for (const int64_t index : indices.flat<int64_t>()) sums[index] += *from++;
  });
}

}  // namespace headrace::nn
