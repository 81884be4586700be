#include "kernels/sparse/row_sums.h"

#include <algorithm>
#include <cmath>

#include "kernels/core/dispatch.h"

namespace headrace {
namespace {

// The rows of a large table are seldom in the cache, so each is requested this many terms early.
constexpr int64_t kPrefetchDistance = 8;

template <typename T>
struct Job {
  const RowSums& sums;
  const Widened<T>* weights;
  const T* table;
  T* result;
  int64_t width;
};

// Computes `kColumns` columns of a row. The fixed count lets the sums stay in vector registers.
template <int kColumns, typename T>
void SumColumns(const Job<T>& job, int64_t row, int64_t column) {
  using Wide = Widened<T>;
  const std::span<const int64_t> rows = job.sums.rows;
  const int64_t begin = job.sums.starts[row];
  const int64_t end = job.sums.starts[row + 1];
  const T* const table = job.table + column;
  Wide totals[kColumns] = {};
  for (int64_t k = begin; k < end; ++k) {
    const T* const ahead =
        table + rows[std::min(k + kPrefetchDistance, std::ssize(rows) - 1)] * job.width;
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + kColumns / 2);
    const T* const terms = table + rows[k] * job.width;
    const Wide weight = job.weights != nullptr ? job.weights[k] : Wide{1};
#pragma GCC unroll 32
    for (int j = 0; j < kColumns; ++j) totals[j] += weight * static_cast<Wide>(terms[j]);
  }
  if constexpr (std::is_floating_point_v<Wide>) {
    if (job.sums.divisor != Divisor::kOne && end > begin) {
      const auto count = static_cast<Wide>(end - begin);
      const Wide divisor = job.sums.divisor == Divisor::kCount ? count : std::sqrt(count);
      for (Wide& total : totals) total /= divisor;
    }
  }
  T* const out = job.result + row * job.width + column;
  for (int j = 0; j < kColumns; ++j) out[j] = static_cast<T>(totals[j]);
}

template <typename T>
void SumRow(const Job<T>& job, int64_t row) {
  int64_t column = 0;
  if constexpr (std::is_floating_point_v<T>) {
    constexpr int kBlock = 128 / sizeof(T);
    for (; column + kBlock <= job.width; column += kBlock) SumColumns<kBlock>(job, row, column);
  }
  if constexpr (std::is_floating_point_v<Widened<T>>) {
    for (; column + 4 <= job.width; column += 4) SumColumns<4>(job, row, column);
  }
  for (; column < job.width; ++column) SumColumns<1>(job, row, column);
}

}  // namespace

void SumRows(const Call& call, const RowSums& sums, const Tensor& table, Tensor& result) {
  if (result.num_elements() == 0) return;
  const int64_t count = result.dim(0);
  const int64_t width = result.num_elements() / count;
  const int64_t cost = (std::ssize(sums.rows) / count + 1) * (width + 8);
  const CancellationToken& cancellation = *call.context().cancellation;
  Dispatch<Numbers, Float16s>(table.dtype(), [&]<typename T>() {
    const Job<T> job{sums, sums.weights.valid() ? sums.weights.raw<Widened<T>>() : nullptr,
                     table.raw<T>(), result.mutable_raw<T>(), width};
    call.ParallelFor(count, cost, [&](int64_t begin, int64_t end) {
      for (int64_t row = begin; row < end && !cancellation.cancelled(); ++row) SumRow(job, row);
    });
  });
  cancellation.ThrowIfCancelled();
}

}  // namespace headrace
