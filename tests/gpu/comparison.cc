#include "tests/gpu/comparison.h"

#include <cmath>
#include <cstdlib>
#include <set>

#include "kernels/gpu/gpu.h"

namespace headrace::client {
namespace {

constexpr int kSteps = 5;
// What ctest, automake and others take for "skipped".
constexpr int kSkipped = 77;

std::unique_ptr<Workers> shared_workers;
std::set<std::string> ops_seen;

Step StepOf(const Case& c) {
  return {.feeds = c.feeds, .fetches = {c.results.begin(), c.results.end()}};
}

// A kernel that no case has run would go unchecked.
bool EveryKernelHasRun() {
  bool all = true;
  for (const std::string& op : gpu::OpsWithKernels()) {
    if (ops_seen.contains(op)) continue;
    std::printf("FAILED: no test compares the GPU kernel of %s\n", op.c_str());
    all = false;
  }
  return all;
}

}  // namespace

Output Case::Feed(Tensor value) {
  const Output placeholder = Must(Placeholder(inputs_, value.dtype()));
  feeds.push_back({placeholder, std::move(value)});
  return placeholder;
}

Output Case::In(const Shape& shape, float low, float high) {
  return Feed(RandomTensor(random_, shape, low, high, dtype));
}

Output Case::Float(const Shape& shape, float low, float high) {
  return Feed(RandomTensor(random_, shape, low, high));
}

Output Case::Weights(const Shape& shape, float low, float high) {
  return Must(Const(inputs_, RandomTensor(random_, shape, low, high, dtype)));
}

Output Case::Distinct(const Shape& shape) {
  Tensor values(DType::kFloat, shape);
  for (int i = 0; float& value : values.mutable_flat<float>()) value = i++ * 37 % 251 - 125;
  return Feed(Must(ConvertTensor(values, dtype)));
}

Output Case::Ints(const Shape& shape, int limit, DType type) {
  return Inner("Cast", {Float(shape, 0, limit - 0.01F)}, {{"DstT", type}});
}

Output Case::Flags(const Shape& shape) { return Inner("Less", {Float(shape), Float(shape)}); }

Output Case::Variable(const Output& initial, bool is_ref) {
  const Attrs attrs = {{"dtype", initial.dtype()}, {"shape", PartialShape()}};
  if (is_ref) {
    return Inner("Assign", {Inner("VariableV2", {}, attrs), initial}, {{"validate_shape", false}});
  }
  const Output handle = Inner("VarHandleOp", {}, attrs);
  Op("AssignVariableOp", {handle, initial});
  return handle;
}

void Case::Inspect(const Output& variable) {
  const bool is_ref = variable.dtype() != DType::kResource;
  is_ref ? Op("Snapshot", {variable}) : Op("ReadVariableOp", {variable}, {{"dtype", dtype}});
}

Output Case::Inner(std::string_view op, const Arguments& arguments, Attrs attrs) {
  return Must(Must(scope_.AddNode(op, arguments, std::move(attrs))).output(0));
}

Node Case::Effect(std::string_view op, const Arguments& arguments, Attrs attrs) {
  const Node node = Must(scope_.AddNode(op, arguments, std::move(attrs)));
  scope_ = inputs_.After({node});
  return node;
}

Node Case::Op(std::string_view op, const Arguments& arguments, Attrs attrs) {
  const Node node = Effect(op, arguments, std::move(attrs));
  for (int i = 0; i < node.num_outputs(); ++i) {
    const Output output = Must(node.output(i));
    if (IsPlain(output.dtype())) results.push_back(output);
  }
  return node;
}

const Workers& GpuTest::workers() {
  if (shared_workers == nullptr) shared_workers = std::make_unique<Workers>(2);
  return *shared_workers;
}

void GpuTest::SetUp() {
  if (workers().GpuMemory() > 0) return;
  ASSERT_EQ(std::getenv("HEADRACE_GPU_PLUGIN"), nullptr) << "the plugin that is named has no GPU";
  GTEST_SKIP() << "there is no GPU";
}

void GpuTest::ExpectClose(const Tensor& actual, const Tensor& expected, DType precision,
                          const std::string& what) {
  ASSERT_EQ(actual.dtype(), expected.dtype()) << what;
  ASSERT_EQ(actual.shape().ToString(), expected.shape().ToString()) << what;
  if (!gpu::LivesOnDevice(actual.dtype())) {
    EXPECT_EQ(actual.Summarize(-1), expected.Summarize(-1)) << what;
    return;
  }
  const Tensor got = Must(ConvertTensor(actual, DType::kFloat));
  const Tensor wanted = Must(ConvertTensor(expected, DType::kFloat));
  const double tolerance =
      precision == DType::kFloat ? 1e-4 : (precision == DType::kHalf ? 4e-3 : 3e-2);
  for (int64_t i = 0; i < got.num_elements(); ++i) {
    const double x = got.raw<float>()[i], y = wanted.raw<float>()[i];
    if (x == y || (std::isnan(x) && std::isnan(y))) continue;
    ASSERT_TRUE(std::isfinite(y) && std::abs(x - y) <= tolerance * (1 + std::abs(y)))
        << what << " in " << Name(precision) << ": element " << i << " is " << x << ", not " << y;
  }
}

void GpuTest::Compare(const Writer& write) {
  for (const DType dtype : {DType::kFloat, DType::kHalf, DType::kBFloat16}) Compare(dtype, write);
}

void GpuTest::Compare(DType dtype, const Writer& write) {
  const Graph graph;
  Case on_cpu(graph.Sub("cpu").OnDevice("/task:0/cpu:0"), dtype);
  Case on_gpu(graph.Sub("gpu").OnDevice("/task:0/gpu:0"), dtype);
  write(on_cpu);
  write(on_gpu);
  ASSERT_FALSE(on_gpu.results.empty());
  const Session session = workers().Connect(graph);
  for (int i = 0; i < kSteps; ++i) {
    Step step = StepOf(on_gpu);
    step.options.trace = i == 0;
    const Results actual = Must(session.Run(step)), expected = Must(session.Run(StepOf(on_cpu)));
    for (const TraceEvent& event : actual.trace) {
      if (event.device.ends_with("GPU:0")) ops_seen.insert(event.op);
    }
    for (size_t k = 0; (i == 0 || i == kSteps - 1) && k < actual.fetches.size(); ++k) {
      ExpectClose(actual.fetches[k], expected.fetches[k], dtype,
                  absl::StrCat(on_gpu.results[k].name(), " of step ", i));
    }
  }
}

void GpuTest::CompareErrors(const Writer& write) {
  const Graph graph;
  Case on_cpu(graph.Sub("cpu").OnDevice("/task:0/cpu:0"), DType::kFloat);
  Case on_gpu(graph.Sub("gpu").OnDevice("/task:0/gpu:0"), DType::kFloat);
  write(on_cpu);
  write(on_gpu);
  const Session session = workers().Connect(graph);
  const absl::Status expected = session.Run(StepOf(on_cpu)).status();
  const absl::Status actual = session.Run(StepOf(on_gpu)).status();
  EXPECT_FALSE(expected.ok()) << on_cpu.results.back().name();
  EXPECT_EQ(actual.code(), expected.code()) << actual << " instead of " << expected;
}

}  // namespace headrace::client

int main(int argc, char** argv) {
  namespace client = headrace::client;
  testing::InitGoogleTest(&argc, argv);
  setenv("NVIDIA_TF32_OVERRIDE", "0", /*overwrite=*/1);  // The CPU multiplies in full float.
  const int result = RUN_ALL_TESTS();
  client::shared_workers.reset();
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (result != 0) return result;
  if (tests.skipped_test_count() > 0) return client::kSkipped;
  const bool ran_all = tests.successful_test_count() == tests.total_test_count();
  return !ran_all || client::EveryKernelHasRun() ? EXIT_SUCCESS : EXIT_FAILURE;
}
