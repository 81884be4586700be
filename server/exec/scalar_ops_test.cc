#include "server/exec/scalar_ops.h"

#include <cmath>
#include <cstring>
#include <limits>

#include "gtest/gtest.h"
#include "kernels/core/dispatch.h"
#include "server/testing/test_graph.h"

namespace headrace {
namespace {

std::vector<Tensor> EdgeValues(DType dtype) {
  if (dtype == DType::kBool) return {Tensor::Scalar(false), Tensor::Scalar(true)};
  std::vector<Tensor> values;
  Dispatch<int32_t, int64_t, float, double>(dtype, [&]<typename T>() {
    using Limits = std::numeric_limits<T>;
    for (const T x : {T(0), T(-0.0), T(1), T(-7), T(0.1), Limits::max(), Limits::lowest(),
                      Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min()}) {
      values.push_back(Tensor::Scalar(x));
    }
  });
  return values;
}

void ExpectSameAsKernel(const NodeInfo& node, ScalarFunction function, const Context& context) {
  const FlushSubnormals flush;
  const std::unique_ptr<Kernel> kernel = CreateKernel(node, "CPU");
  for (const Tensor& x : EdgeValues(node.inputs[0].dtype)) {
    for (const Tensor& y : EdgeValues(node.inputs[0].dtype)) {
      Tensor inputs[] = {x, y}, want;
      Call call(node, context, inputs, &want);
      kernel->Compute(call);
      Tensor got(want.dtype(), {});
      const uint64_t bits = function(x.data(), (node.inputs.size() == 1 ? x : y).data());
      std::memcpy(got.mutable_data(), &bits, got.num_bytes());
      EXPECT_TRUE(std::memcmp(got.data(), want.data(), want.num_bytes()) == 0 ||
                  (got.Summarize(1).ends_with("nan") && want.Summarize(1).ends_with("nan")))
          << node.op_name << node.attrs.ToString() << " of " << x.Summarize(1) << ", "
          << y.Summarize(1);
    }
  }
}

TEST(ScalarOps, EachGivesWhatItsKernelGives) {
  ThreadPool pool(1);
  BlockingPool blocking_pool;
  CpuDevice device(pool, blocking_pool);
  const Context context{.device = &device, .cancellation = std::make_shared<CancellationToken>()};
  const auto dtypes = {DType::kInt32, DType::kInt64, DType::kFloat, DType::kDouble};
  int count = 0;
  for (const OpDef* op : TestOps().All()) {
    const NodeInfo probe = {.op_name = op->signature.name,
                            .attrs = {{"Truncate", false}},
                            .outputs = {{DType::kFloat}}};
    for (const DType from : dtypes) {
      NodeInfo typed = probe;
      typed.inputs = {{from}};
      if (FindScalarFunction(typed) == nullptr) continue;
      for (const DType to : dtypes) {
        const NodeInfo node = MakeNodeInfo(*op, "n", {{"T", from}, {"SrcT", from}, {"DstT", to}});
        const ScalarFunction function = FindScalarFunction(node);
        if (function == nullptr || (to != from && node.op_name != "Cast")) continue;
        ExpectSameAsKernel(node, function, context);
        ++count;
      }
    }
  }
  EXPECT_GT(count, 60);
}

}  // namespace
}  // namespace headrace
