// Runs the same nodes on a GPU and on the CPU, with the same seeded inputs.
#pragma once

#include <functional>

#include "gtest/gtest.h"
#include "tests/gpu/harness.h"

namespace headrace::client {

// Writes one case for one device and one floating dtype. The outputs of Op are compared.
class Case {
 public:
  using Arguments = std::vector<Argument>;

  Case(const Scope& scope, DType dtype) : dtype(dtype), inputs_(scope), scope_(scope) {}

  // Inputs are fed, so that nothing is folded away.
  Output Feed(Tensor value);
  Output In(const Shape& shape, float low = -2, float high = 2);
  Output Positive(const Shape& shape) { return In(shape, 0.25, 2); }
  Output Float(const Shape& shape, float low = -2, float high = 2);    // Whatever `dtype` is.
  Output Weights(const Shape& shape, float low = -1, float high = 1);  // A constant.
  // No two elements are equal among 251 in a row.
  Output Distinct(const Shape& shape);
  // Integers in [0, limit), and flags, that a GPU has computed.
  Output Ints(const Shape& shape, int limit, DType type = DType::kInt32);
  Output Flags(const Shape& shape);

  // A ref, or else a handle, of a variable that starts each step with that value.
  Output Variable(const Output& initial, bool is_ref);
  // Compares the variable's value after all nodes so far.
  void Inspect(const Output& variable);

  // A node whose first output only feeds others.
  Output Inner(std::string_view op, const Arguments& arguments, Attrs attrs = {});
  // A node that all later ones wait for. A ref that it gives is not compared, as it may change.
  Node Effect(std::string_view op, const Arguments& arguments, Attrs attrs = {});
  // The same with its outputs compared.
  Node Op(std::string_view op, const Arguments& arguments, Attrs attrs = {});

  const DType dtype;
  std::vector<client::Feed> feeds;
  std::vector<Output> results;

 private:
  const Scope inputs_;
  Scope scope_;
  std::mt19937 random_{7};  // NOLINT(bugprone-random-generator-seed)
};

// Skips its tests where there is no GPU.
class GpuTest : public testing::Test {
 protected:
  using Writer = std::function<void(Case&)>;

  void SetUp() override;

  // Two processes that share the GPU.
  static const Workers& workers();
  // Steps are repeated until they are replayed. The first form takes each floating dtype in turn.
  static void Compare(const Writer& write);
  static void Compare(DType dtype, const Writer& write);
  // Both devices fail, and with the same code.
  static void CompareErrors(const Writer& write);
  static void ExpectClose(const Tensor& actual, const Tensor& expected, DType precision,
                          const std::string& what);
};

}  // namespace headrace::client
