// Prints "ROW MILLISECONDS" for each workload on a GPU. cuda_bench.cu and torch_bench.py time the
// same rows, and check.sh gives the ratios. With --small it only shows that the workloads run.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>

#include "tests/gpu/harness.h"

namespace headrace::client {
namespace {

struct Sizes {
  int64_t side = 4096;
  int64_t copy_bytes = 256 << 20;
  int64_t image = 224, channels = 64;
  int64_t tokens = 128;
  int64_t large_batch = 64;
  int steps = 30;
};
constexpr Sizes kSmall = {32, 1 << 20, 32, 2, 4, 2, 2};
// So many products make one step, which hides the cost of the request.
constexpr int kProducts = 20;

// Inputs are variables, so that they are on the device beforehand, as they are for the references.
class Workload {
 public:
  Output Op(std::string_view op, const std::vector<Argument>& arguments, Attrs attrs = {}) {
    return Must(Apply(gpu, op, arguments, std::move(attrs)));
  }
  Tensor Weights(const Shape& shape, int64_t fan_in) {
    const float bound = std::sqrt(3 / static_cast<float>(fan_in));
    return RandomTensor(random_, shape, -bound, bound);
  }
  Output Resident(const Scope& scope, const Input& value) {
    const Variable variable = Must(MakeVariable(scope, absl::StrCat("v", setup_.size()), value));
    setup_.emplace_back(variable.initializer);
    return Must(Read(scope, variable));
  }
  Output Noise(const Scope& scope, const std::vector<int64_t>& dims) {
    return Resident(scope, RandomUniform(scope, dims));
  }

  // The median, after enough steps for every replay to be recorded.
  double Time(const Workers& workers, const Output& result, int steps) const {
    const Session session = workers.Connect(graph_);
    Must(session.Run({.targets = setup_}));
    const Callable step = Must(session.MakeCallable({.fetches = {result}}));
    std::vector<double> times;
    for (int i = -steps / 3; i < steps; ++i) {
      const auto start = std::chrono::steady_clock::now();
      const Tensor value = Must(step.Run()).fetches[0];
      const std::chrono::duration<double, std::milli> time =
          std::chrono::steady_clock::now() - start;
      if (i >= 0) times.push_back(time.count());
      Require(std::isfinite(value.flat<float>()[0]), "A workload's result is not finite");
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
  }

 private:
  const Graph graph_;
  std::vector<Reference> setup_;
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed)

 public:
  const Scope gpu = graph_.OnDevice("/gpu:0"), cpu = graph_.OnDevice("/cpu:0");
};

Output Products(Workload& w, int64_t side) {
  const Output a = w.Resident(w.gpu, w.Weights({side, side}, side));
  Output product = w.Noise(w.gpu, {side, side});
  for (int i = 0; i < kProducts; ++i) product = w.Op("MatMul", {product, a});
  return w.Op("Slice", {product, Int32s({0, 0}), Int32s({1, 1})});
}

Output Copy(Workload& w, const Scope& from, const Scope& to, int64_t bytes) {
  return Must(Apply(to, "Slice", {w.Noise(from, {bytes / 4}), Int32s({0}), Int32s({1})}));
}

Output Dense(Workload& w, const Output& x, int64_t inputs, int64_t outputs) {
  return w.Op("BiasAdd", {w.Op("BatchMatMulV2", {x, w.Weights({inputs, outputs}, inputs)}),
                          w.Weights({outputs}, inputs)});
}

Output ResNet50(Workload& w, const Sizes& sizes, int64_t batch) {
  const auto pad = [&](const Output& x, int32_t by) {
    return w.Op("Pad", {x, Int32s({0, 0, by, by, by, by, 0, 0}).Reshaped({4, 2})});
  };
  const auto layer = [&](const Output& x, int64_t in, int64_t out, int32_t size, int64_t stride) {
    const Output sums =
        w.Op("Conv2D",
             {size > 1 ? pad(x, size / 2) : x, w.Weights({size, size, in, out}, size * size * in)},
             {{"strides", List({1, stride, stride, 1})}, {"padding", "VALID"}});
    const Tensor ones = Tensor::Vector(std::vector<float>(out, 1));
    return Must(Must(w.gpu.AddNode("FusedBatchNormV3",
                                   {sums, ones, w.Weights({out}, 100), w.Weights({out}, 100), ones},
                                   {{"is_training", false}}))
                    .output(0));
  };
  int64_t in = sizes.channels, width = sizes.channels;
  Output x =
      w.Op("Relu", {layer(w.Noise(w.gpu, {batch, sizes.image, sizes.image, 3}), 3, in, 7, 2)});
  x = w.Op("MaxPool", {x},
           {{"ksize", List({1, 3, 3, 1})},
            {"strides", List({1, 2, 2, 1})},
            {"padding", "EXPLICIT"},
            {"explicit_paddings", List({0, 0, 1, 1, 1, 1, 0, 0})}});
  for (const int blocks : {3, 4, 6, 3}) {
    for (int i = 0; i < blocks; ++i, in = 4 * width) {
      const int64_t stride = i == 0 && width > sizes.channels ? 2 : 1;
      Output y = w.Op("Relu", {layer(x, in, width, 1, 1)});
      y = layer(w.Op("Relu", {layer(y, width, width, 3, stride)}), width, 4 * width, 1, 1);
      x = w.Op("Relu", {w.Op("AddV2", {y, i == 0 ? layer(x, in, 4 * width, 1, stride) : x})});
    }
    width *= 2;
  }
  return Dense(w, w.Op("Mean", {x, Int32s({1, 2})}), in, 10);
}

// The encoder of tests/python/models.py.
Output Transformer(Workload& w, const Sizes& sizes, int64_t batch) {
  constexpr int32_t kWidth = 64, kHeads = 4, kVocabulary = 500;
  const auto mean = [&](const Output& x) { return w.Op("Mean", {x, -1}, {{"keep_dims", true}}); };
  const auto normalize = [&](const Output& x) {
    const Output centered = w.Op("Sub", {x, mean(x)});
    const Output gain = w.Op("Rsqrt", {w.Op("AddV2", {mean(w.Op("Square", {centered})), 1e-3})});
    const Output scaled = w.Op("Mul", {w.Op("Mul", {centered, gain}), w.Weights({kWidth}, 1)});
    return w.Op("AddV2", {scaled, w.Weights({kWidth}, kWidth)});
  };
  const auto tokens = static_cast<int32_t>(sizes.tokens);
  const Output ids = w.Op("Cast", {w.Op("Mul", {w.Noise(w.gpu, {batch, tokens}), kVocabulary - 1})},
                          {{"DstT", DType::kInt32}});
  Output h = w.Op("AddV2", {w.Op("GatherV2", {w.Weights({kVocabulary, kWidth}, 1), ids, 0}),
                            w.Weights({tokens, kWidth}, 1)});
  for (int i = 0; i < 2; ++i) {
    const auto heads = [&] {
      return w.Op("Reshape",
                  {Dense(w, h, kWidth, kWidth), Int32s({-1, tokens, kHeads, kWidth / kHeads})});
    };
    const Output query = w.Op("Mul", {heads(), 0.25}), key = heads(), value = heads();
    const Output scores = w.Op("Einsum", {{key, query}}, {{"equation", "aecd,abcd->acbe"}});
    const Output mixed =
        w.Op("Einsum", {{w.Op("Softmax", {scores}), value}}, {{"equation", "acbe,aecd->abcd"}});
    const Output joined = w.Op("Reshape", {mixed, Int32s({-1, tokens, kWidth})});
    h = normalize(w.Op("AddV2", {h, Dense(w, joined, kWidth, kWidth)}));
    const Output wide = Dense(w, h, kWidth, 4 * kWidth);
    const Output gate = w.Op("Erfc", {w.Op("Mul", {wide, -std::sqrt(0.5)})});
    const Output gelu = w.Op("Mul", {w.Op("Mul", {wide, 0.5}), gate});
    h = normalize(w.Op("AddV2", {h, Dense(w, gelu, 4 * kWidth, kWidth)}));
  }
  return Dense(w, w.Op("Mean", {h, 1}), kWidth, 10);
}

void Run(const Sizes& sizes) {
  const Workers workers(1);
  Require(workers.GpuMemory() > 0, "There is no GPU");
  const auto report = [&](const std::string& row, int repeats,
                          const std::function<Output(Workload&)>& build) {
    Workload w;
    std::printf("%s %.4f\n", row.c_str(), w.Time(workers, build(w), sizes.steps) / repeats);
    std::fflush(stdout);
  };
  report("product", kProducts, [&](Workload& w) { return Products(w, sizes.side); });
  report("upload", 1, [&](Workload& w) { return Copy(w, w.cpu, w.gpu, sizes.copy_bytes); });
  report("download", 1, [&](Workload& w) { return Copy(w, w.gpu, w.cpu, sizes.copy_bytes); });
  for (const int64_t batch : {int64_t{1}, sizes.large_batch}) {
    report(absl::StrCat("resnet50_", batch), 1,
           [&](Workload& w) { return ResNet50(w, sizes, batch); });
    report(absl::StrCat("transformer_", batch), 1,
           [&](Workload& w) { return Transformer(w, sizes, batch); });
  }
}

}  // namespace
}  // namespace headrace::client

int main(int argc, char** argv) {
  namespace client = headrace::client;
  const bool small = argc > 1 && argv[1] == std::string_view("--small");
  const absl::Status status =
      headrace::Catch([&] { client::Run(small ? client::kSmall : client::Sizes()); });
  if (!status.ok()) std::fprintf(stderr, "%s\n", status.ToString().c_str());
  return status.ok() ? EXIT_SUCCESS : EXIT_FAILURE;
}
