// Running sums and products along an axis.
#include <cmath>
#include <limits>

#include "kernels/core/op_table.h"
#include "kernels/math/families.h"
#include "kernels/math/lines.h"
#include "kernels/math/loop.h"

namespace headrace {
namespace {

// `width` neighbouring lines. Their elements are `step` apart, which is negative for a reverse
// scan.
struct Bundle {
  const void* x;
  void* out;
  int64_t length;
  int64_t step;
  int64_t width;
  bool exclusive;
};

struct Sum {
  template <typename T>
  static constexpr T kIdentity = 0;
  static constexpr auto kCombine = kPlus;
};

struct Product {
  template <typename T>
  static constexpr T kIdentity = 1;
  static constexpr auto kCombine = kTimes;
};

struct LogSumExp {
  template <typename T>
  static constexpr T kIdentity = -std::numeric_limits<T>::infinity();
  static constexpr auto kCombine = []<typename T>(T x, T y) {
    const T larger = kLarger(x, y);
    return larger == kIdentity<T> ? larger : larger + std::log1p(std::exp(kSmaller(x, y) - larger));
  };
};

template <typename Operation, typename T>
void ScanBundle(Bundle bundle) {
  const T* x = static_cast<const T*>(bundle.x);
  T* out = static_cast<T*>(bundle.out);
  for (int64_t j = 0; j < bundle.width; ++j) {
    out[j] = bundle.exclusive ? Operation::template kIdentity<T> : x[j];
  }
  const int64_t lag = bundle.exclusive ? bundle.step : 0;
  for (int64_t i = 1; i < bundle.length; ++i) {
    for (int64_t at = i * bundle.step, end = at + bundle.width; at < end; ++at) {
      out[at] = Operation::kCombine(out[at - bundle.step], x[at - lag]);
    }
  }
}

void Scan(Call& c, void (*scan)(Bundle)) {
  const Tensor& x = c.input(0);
  const Lines lines(x.shape(), c.ScalarInt(1));
  const bool exclusive = c.attr<bool>("exclusive"), reverse = c.attr<bool>("reverse");
  const int64_t start = reverse ? (lines.length() - 1) * lines.stride() : 0;
  lines.ForEachBundle(c, [&](int64_t offset, int64_t /*line*/, int64_t width) {
    const int64_t first = (offset + start) * ElementSize(x.dtype());
    scan({x.raw<std::byte>() + first, c.output(0).mutable_raw<std::byte>() + first, lines.length(),
          reverse ? -lines.stride() : lines.stride(), width, exclusive});
  });
}

template <typename Operation, typename List>
void DefineScan(OpTable& ops, std::string_view name, std::string_view types) {
  ops.Define(absl::StrCat(name, "(x: T, axis: Tidx) -> (out: T); exclusive: bool = false; ",
                          "reverse: bool = false; T: {", types, "}; Tidx: {index} = int32"))
      .Shape(kLikeInput)
      .Float16ViaFloat()
      .template Cpu<List>([]<typename T>(Call& c) { Scan(c, &ScanBundle<Operation, T>); });
}

}  // namespace

void DefineScans(OpTable& ops) {
  DefineScan<Sum, Numbers>(ops, "Cumsum", "number");
  DefineScan<Product, Numbers>(ops, "Cumprod", "number");
  DefineScan<LogSumExp, Floats>(ops, "CumulativeLogsumexp", "floats");
}

}  // namespace headrace
