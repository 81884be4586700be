// The GPU's kernels against the CPU's, for the ops without state.
#include <cmath>

#include "tests/gpu/comparison.h"

namespace headrace::client {
namespace {

constexpr DType kFloat = DType::kFloat;

Tensor Matrix(int64_t columns, const std::vector<int32_t>& values) {
  return Int32s(values).Reshaped({std::ssize(values) / columns, columns});
}

TEST_F(GpuTest, UnaryOps) {
  Compare([](Case& c) {
    const Tensor special = Tensor::Vector<float>({0, -0.5, 1, 6.5, NAN, INFINITY, -INFINITY});
    for (const char* op :
         {"Abs",   "Ceil",   "Cos",        "Elu",   "Erf",   "Erfc",      "Exp",
          "Expm1", "Floor",  "IsFinite",   "IsInf", "IsNan", "LeakyRelu", "Log",
          "Log1p", "Neg",    "Reciprocal", "Relu",  "Relu6", "Rint",      "Round",
          "Rsqrt", "Selu",   "Sigmoid",    "Sign",  "Sin",   "Softplus",  "Softsign",
          "Sqrt",  "Square", "Tanh"}) {
      c.Op(op, {c.In({3, 43}, -7, 7)});
      c.Op(op, {c.Feed(Must(ConvertTensor(special, c.dtype)))});
    }
    c.Op("Exp", {c.In({0, 3})});
  });
}

TEST_F(GpuTest, BinaryOpsBroadcast) {
  Compare([](Case& c) {
    for (const char* op : {"Add",
                           "AddV2",
                           "Div",
                           "DivNoNan",
                           "Equal",
                           "Greater",
                           "GreaterEqual",
                           "Less",
                           "LessEqual",
                           "Maximum",
                           "Minimum",
                           "Mul",
                           "MulNoNan",
                           "NotEqual",
                           "Pow",
                           "RealDiv",
                           "SquaredDifference",
                           "Sub",
                           "Xdivy",
                           "Xlogy"}) {
      c.Op(op, {c.Positive({5, 1, 7}), c.Positive({3, 1})});
      c.Op(op, {c.Inner("Floor", {c.In({64}, 0, 3)}), c.Inner("Floor", {c.In({64}, 0, 3)})});
    }
    c.Op("Sub", {c.In({}), c.In({9})});
    c.Op("Sub", {c.In({2, 1, 2, 1, 2, 1, 2, 1}), c.In({3, 1, 2, 1, 2, 1, 2})});
    c.Op("Equal", {c.In({2}), c.In({3})}, {{"incompatible_shape_error", false}});
    for (const char* op :
         {"EluGrad", "LeakyReluGrad", "ReciprocalGrad", "Relu6Grad", "ReluGrad", "RsqrtGrad",
          "SeluGrad", "SigmoidGrad", "SoftplusGrad", "SoftsignGrad", "SqrtGrad", "TanhGrad"}) {
      c.Op(op, {c.In({50}, -7, 7), c.In({50}, -7, 7)});
    }
  });
}

TEST_F(GpuTest, SelectionsAndSums) {
  Compare([](Case& c) {
    c.Op("Select", {c.Flags({4}), c.In({4, 4}), c.In({4, 4})});
    c.Op("SelectV2", {c.Flags({5, 1}), c.In({6}), c.In({})});
    c.Op("ClipByValue", {c.In({20}), c.In({}, -1, 0), c.In({20}, 0, 1)});
    c.Op("BiasAdd", {c.In({2, 3, 5}), c.In({5})});
    c.Op("BiasAdd", {c.In({2, 3, 2, 3}), c.In({3})}, {{"data_format", "NCHW"}});
    std::vector<Output> terms;
    while (terms.size() < 30) terms.push_back(c.In({7}, 0, 1));
    c.Op("AddN", {terms});
    c.Op("OneHot", {c.Ints({3, 4}, 7), 5, c.In({}), c.In({})}, {{"axis", 1}});
  });
}

TEST_F(GpuTest, IntegersAndFlagsStayExact) {
  Compare([](Case& c) {
    for (const DType to : {kFloat, DType::kHalf, DType::kBFloat16, DType::kInt32, DType::kInt64,
                           DType::kUInt8, DType::kBool}) {
      c.Op("Cast", {c.In({9}, 0, 100)}, {{"DstT", to}});
      c.Op("Cast", {c.Ints({9}, 3, DType::kInt64)}, {{"DstT", to}});
    }
    const Output large =
        c.Inner("AddV2", {c.Ints({9}, 5, DType::kInt64), Tensor::Scalar((int64_t{1} << 60) + 1)});
    for (const char* op : {"Sub", "Mul", "Maximum", "Less", "Equal", "FloorMod"}) {
      c.Op(op, {large, Tensor::Scalar((int64_t{1} << 60) + 3)});
    }
    c.Op("SelectV2", {c.Flags({9}), large, Tensor::Scalar<int64_t>(-1)});
    c.Op("LogicalAnd", {c.Flags({9}), c.Inner("LogicalNot", {c.Flags({9})})});
    c.Op("LogicalOr", {c.Flags({9}), c.Flags({})});
    for (const char* op : {"Any", "All"}) {
      c.Op(op, {c.Flags({40, 2}), 1});
      c.Op(op, {c.Flags({0, 2}), 0});
    }
    c.Op("Transpose", {c.Flags({3, 5}), Int32s({1, 0})});
    const Output none = c.Inner("GatherNd", {c.Ints({3}, 5), c.Ints({0, 1}, 3)});
    c.Op("ConcatV2", {{none, c.Ints({20}, 5)}, 0});
    c.Op("Fill", {c.Ints({2}, 4), c.In({})});
  });
}

TEST_F(GpuTest, FusedElementwiseOpsOfAnyLength) {
  Compare(kFloat, [](Case& c) {
    for (const int length : {2, 30}) {
      Output x = c.In({4, 9});
      for (int i = 0; i < length; ++i) {
        x = c.Inner("Selu", {c.Inner(i % 2 ? "Mul" : "AddV2", {x, c.In({i % 3 ? 9 : 1}, -1, 1)})});
      }
      c.Op("Tanh", {c.Inner("Sub", {x, c.Inner("Square", {x})})});
    }
  });
}

TEST_F(GpuTest, Reductions) {
  Compare([](Case& c) {
    for (const char* op : {"Sum", "Mean", "Prod", "Max", "Min"}) {
      for (const Tensor& axes : {Int32s({0}), Int32s({-1}), Int32s({0, 2}), Int32s({})}) {
        c.Op(op, {c.In({70, 3, 33}, 0.9, 1.1), axes}, {{"keep_dims", axes.num_elements() == 2}});
      }
      c.Op(op, {c.In({0, 3}), 0});
    }
    c.Op("Mean", {c.In({3, 5000}), 1});
    c.Op("Max", {c.In({5000, 3}), 0});
    c.Op("BiasAddGrad", {c.In({2, 3, 4, 5})});
    c.Op("BiasAddGrad", {c.In({1, 3, 1, 1})}, {{"data_format", "NCHW"}});
    c.Op("L2Loss", {c.In({7, 9})});
    c.Op("ArgMax", {c.In({4, 50, 3}), 1});
    c.Op("ArgMin", {c.In({4, 50}), -1}, {{"output_type", DType::kInt32}});
  });
}

TEST_F(GpuTest, SoftmaxAndCrossEntropy) {
  Compare([](Case& c) {
    for (const int64_t classes : {1, 10, 100}) {
      c.Op("Softmax", {c.In({2, 3, classes}, -30, 30)});
      c.Op("LogSoftmax", {c.In({5, classes})});
      c.Op("SoftmaxCrossEntropyWithLogits", {c.In({5, classes}), c.In({5, classes}, 0, 0.2)});
      c.Op("SparseSoftmaxCrossEntropyWithLogits", {c.In({5, classes}), c.Ints({5}, classes)});
    }
    c.Op("SoftmaxCrossEntropyWithLogits", {c.In({1, 4}), c.In({5, 4}, 0, 1)});
  });
}

TEST_F(GpuTest, ShapesAndViews) {
  Compare([](Case& c) {
    const Output x = c.In({2, 1, 6});
    for (const char* op : {"Shape", "Size", "Rank", "Squeeze", "ZerosLike", "OnesLike", "DeepCopy",
                           "Snapshot", "PreventGradient"}) {
      c.Op(op, {x});
    }
    c.Op("StopGradient", {x});
    c.Op("PlaceholderWithDefault", {x}, {{"shape", PartialShape()}});
    c.Op("FakeParam", {}, {{"dtype", c.dtype}, {"shape", PartialShape(Shape{2})}});
    c.Op("ShapeN", {{x, c.In({4})}});
    c.Op("IdentityN", {{x, c.Flags({3}), Int32s({4})}});
    c.Op("Reshape", {x, Int32s({3, -1})});
    c.Op("ExpandDims", {x, 1});
    c.Op("EnsureShape", {x}, {{"shape", PartialShape(std::vector<int64_t>{2, -1, 6})}});
  });
}

TEST_F(GpuTest, Copies) {
  Compare([](Case& c) {
    const Output x = c.In({4, 6, 8});
    const Tensor begin = Int32s({3, 1}), end = Int32s({0, 6}), steps = Int32s({-1, 2});
    c.Op("Transpose", {x, Int32s({2, 0, 1})});
    c.Op("Transpose", {c.In({2, 3, 2, 2, 3, 2, 2}), Int32s({6, 5, 4, 3, 2, 1, 0})});
    c.Op("Slice", {x, Int32s({1, 2, 3}), Int32s({2, -1, 4})});
    c.Op("Slice", {x, Int32s({1, 0, 0}), Int32s({0, 1, 1})});
    c.Op("StridedSlice", {x, begin, end, steps});
    c.Op("StridedSliceGrad", {Int32s({4, 6, 8}), begin, end, steps, c.In({3, 3, 8})});
    c.Op("TensorStridedSliceUpdate", {x, begin, end, steps, c.In({8})});
    c.Op("Split", {2, x}, {{"num_split", 8}});
    c.Op("SplitV", {x, Int32s({1, -1}), 1}, {{"num_split", 2}});
    c.Op("Unpack", {x}, {{"num", 4}});
    c.Op("ConcatV2", {{x, c.In({4, 0, 8}), c.In({4, 1, 8})}, 1});
    c.Op("Concat", {2, {x, c.In({4, 6, 3})}});
    c.Op("Pack", {std::vector(9, x)}, {{"axis", 2}});
    c.Op("Tile", {x, Int32s({2, 1, 3})});
    c.Op("BroadcastTo", {c.In({3, 1}), Int32s({2, 3, 5})});
    c.Op("ReverseV2", {x, Int32s({0, 2})});
    const Tensor margins = Matrix(2, {1, 0, 2, 3, 0, 1});
    c.Op("Pad", {x, margins});
    c.Op("PadV2", {x, margins, c.In({})});
    c.Op("PadV2", {c.In({0, 1, 1}), margins, c.In({})});
    c.Op("MirrorPad", {x, margins}, {{"mode", "REFLECT"}});
    c.Op("SpaceToBatchND", {x, Int32s({2}), Matrix(2, {1, 1})});
    c.Op("BatchToSpaceND", {x, Int32s({2}), Matrix(2, {1, 0})});
    c.Op("SpaceToDepth", {c.In({1, 4, 6, 3})}, {{"block_size", 2}});
    c.Op("DepthToSpace", {c.In({1, 2, 3, 8})}, {{"block_size", 2}});
    c.Op("Gather", {x, c.Ints({2, 3}, 4)});
    c.Op("GatherV2", {c.In({4, 3, 5, 3}), c.Ints({4, 2}, 5, DType::kInt64), 2},
         {{"batch_dims", 1}});
    c.Op("GatherNd", {x, c.Ints({5, 2}, 4)});
    c.Op("GatherNd", {x, c.Ints({5, 3}, 9)}, {{"bad_indices_policy", "IGNORE"}});
  });
}

TEST_F(GpuTest, Products) {
  Compare([](Case& c) {
    for (const bool a : {false, true}) {
      for (const bool b : {false, true}) {
        c.Op("MatMul",
             {c.In(a ? Shape{24, 5} : Shape{5, 24}), c.In(b ? Shape{7, 24} : Shape{24, 7})},
             {{"transpose_a", a}, {"transpose_b", b}});
        c.Op("BatchMatMulV2", {c.In({2, 1, 8, 8}), c.In({3, 8, 8})}, {{"adj_x", a}, {"adj_y", b}});
      }
    }
    c.Op("MatMul", {c.In({1, 9}), c.In({9, 1})});
    c.Op("MatMul", {c.In({3, 0}), c.In({0, 2})});
    c.Op("MatMul", {c.In({128, 64}), c.In({64, 96})});
    const Output unaligned = c.Inner("Slice", {c.In({50, 3}), Int32s({1, 0}), Int32s({49, 3})});
    c.Op("MatMul", {unaligned, c.In({3, 4})});
    c.Op("BatchMatMul", {c.In({3, 2, 5}), c.In({3, 5, 7})});
    c.Op("BatchMatMulV2", {c.In({4, 5}), c.In({3, 5, 7})});
    c.Op("BatchMatMulV3", {c.In({3, 2, 5}), c.In({5, 7})}, {{"Tout", c.dtype}});
    const auto einsum = [&](const char* equation, const std::vector<Output>& operands) {
      c.Op("Einsum", {operands}, {{"equation", equation}});
    };
    einsum("abc,cde->abde", {c.In({2, 3, 4}), c.In({4, 2, 5})});
    einsum("aecd,abcd->acbe", {c.In({2, 3, 4, 5}), c.In({2, 6, 4, 5})});
    einsum("acbe,aecd->abcd", {c.In({2, 4, 6, 3}), c.In({2, 3, 4, 5})});
    einsum("...i,j->j...i", {c.In({2, 3}), c.In({4})});
    einsum("iij->i", {c.In({3, 3, 4})});
    einsum("i->ii", {c.In({3})});
  });
}

Attrs Moving(const std::vector<int64_t>& strides, const char* padding) {
  return {{"strides", strides}, {"padding", padding}};
}

// An op, such as Conv2D, and its two gradients.
void Convolve(Case& c, const std::string& op, const Shape& input, const Shape& filter,
              const Attrs& attrs) {
  const Output x = c.In(input, -1, 1), w = c.In(filter, -1, 1);
  const Output y = Must(c.Op(op, {x, w}, attrs).output(0));
  const Output dy = c.Inner("StatelessRandomUniform", {c.Inner("Shape", {y}), Int32s({1, 2})},
                            {{"dtype", c.dtype}});
  const std::string version = op == "Conv3D" ? "V2" : "";
  c.Op(op + "BackpropInput" + version, {c.Inner("Shape", {x}), w, dy}, attrs);
  c.Op(op + "BackpropFilter" + version, {x, c.Inner("Shape", {w}), dy}, attrs);
}

TEST_F(GpuTest, Convolutions) {
  Compare([](Case& c) {
    Convolve(c, "Conv2D", {2, 7, 6, 8}, {3, 3, 8, 16}, Moving({1, 1, 1, 1}, "SAME"));
    Convolve(c, "Conv2D", {2, 8, 7, 3}, {3, 2, 3, 5}, Moving({1, 2, 3, 1}, "SAME"));
    Convolve(c, "Conv2D", {1, 6, 6, 6}, {1, 1, 3, 4}, Moving({1, 2, 2, 1}, "VALID"));
    Attrs attrs = Moving({1, 1, 1, 1}, "EXPLICIT");
    attrs.Set("data_format", "NCHW");
    attrs.Set("dilations", List({1, 1, 2, 1}));
    attrs.Set("explicit_paddings", List({0, 0, 0, 0, 3, 0, 1, 2}));
    Convolve(c, "Conv2D", {2, 3, 6, 5}, {2, 3, 3, 4}, attrs);
    Convolve(c, "DepthwiseConv2dNative", {2, 8, 8, 4}, {3, 3, 4, 2}, Moving({1, 2, 2, 1}, "SAME"));
    Convolve(c, "Conv3D", {1, 4, 5, 4, 2}, {2, 3, 3, 2, 3}, Moving({1, 1, 2, 1, 1}, "SAME"));
    c.Op("Conv", {c.In({2, 9, 3}), c.In({3, 3, 4})}, Moving({1, 2, 1}, "VALID"));
    c.Op("Conv2D", {c.In({0, 4, 4, 2}), c.In({3, 3, 2, 2})}, Moving({1, 1, 1, 1}, "SAME"));
  });
}

TEST_F(GpuTest, ProductsAndConvolutionsWithWhatFollowsThem) {
  Compare(kFloat, [](Case& c) {
    for (const char* activation : {"Relu", "Relu6", "LeakyRelu", "Neg"}) {
      const auto finish = [&](const Output& sums, int64_t channels, const Shape& addend) {
        const Output biased = c.Inner("BiasAdd", {sums, c.Weights({channels})});
        c.Op(activation, {addend.rank() == 0 ? biased : c.Inner("AddV2", {biased, c.In(addend)})});
      };
      const auto convolve = [&](const char* op, const Shape& input, const Shape& filter) {
        return c.Inner(op, {c.In(input), c.Weights(filter)},
                       Moving(std::vector<int64_t>(input.rank(), 1), "SAME"));
      };
      for (const Shape& addend : {Shape(), Shape{6, 8}, Shape{2, 6, 1}}) {
        finish(c.Inner("MatMul", {c.In({6, 5}), c.Weights({5, 8})}), 8, addend);
      }
      finish(c.Inner("BatchMatMulV2", {c.In({2, 6, 5}), c.In({2, 5, 8})}), 8, {2, 6, 8});
      for (const Shape& addend : {Shape(), Shape{2, 5, 5, 8}}) {
        finish(convolve("Conv2D", {2, 5, 5, 4}, {3, 3, 4, 8}), 8, addend);
        finish(convolve("DepthwiseConv2dNative", {2, 5, 5, 8}, {3, 3, 8, 1}), 8, addend);
      }
      finish(convolve("Conv3D", {1, 3, 3, 3, 2}, {2, 2, 2, 2, 4}), 4, {});
    }
  });
}

TEST_F(GpuTest, Pooling) {
  Compare([](Case& c) {
    const auto pool = [&](const std::string& suffix, const Shape& input, const Shape& output,
                          const std::vector<int64_t>& sizes, Attrs attrs) {
      attrs.Set("ksize", sizes);
      const Output x = c.Distinct(input), dy = c.In(output);
      const Output y = Must(c.Op("MaxPool" + suffix, {x}, attrs).output(0));
      c.Op("MaxPool" + suffix + "Grad", {x, y, dy}, attrs);
      c.Op("AvgPool" + suffix, {x}, attrs);
      c.Op("AvgPool" + suffix + "Grad", {c.Inner("Shape", {x}), dy}, attrs);
    };
    pool("", {2, 7, 7, 3}, {2, 4, 4, 3}, {1, 3, 3, 1}, Moving({1, 2, 2, 1}, "SAME"));
    pool("", {2, 6, 8, 3}, {2, 3, 4, 3}, {1, 3, 3, 1}, Moving({1, 2, 2, 1}, "SAME"));
    Attrs attrs = Moving({1, 1, 2, 3}, "VALID");
    attrs.Set("data_format", "NCHW");
    pool("", {2, 3, 5, 8}, {2, 3, 2, 3}, {1, 1, 2, 2}, attrs);
    pool("3D", {1, 4, 4, 5, 2}, {1, 2, 3, 2, 2}, {1, 2, 2, 3, 1}, Moving({1, 2, 1, 2, 1}, "VALID"));
  });
}

TEST_F(GpuTest, BatchNormalization) {
  Compare([](Case& c) {
    for (const std::string version : {"", "V2", "V3"}) {
      for (const bool training : {false, true}) {
        if (version.empty() && c.dtype != kFloat) continue;
        const Attrs attrs = {{"is_training", training},
                             {"data_format", version == "V2" ? "NCHW" : "NHWC"}};
        Attrs forward = attrs;
        forward.Set("exponential_avg_factor", version == "V3" ? 0.25F : 1.0F);
        const Output x = c.In({3, 4, 5, 4}), scale = c.Float({4});
        const Node node =
            c.Op("FusedBatchNorm" + version,
                 {x, scale, c.Float({4}), c.Float({4}), c.Float({4}, 0.5, 2)}, forward);
        Case::Arguments arguments = {c.In({3, 4, 5, 4}), x, scale};
        for (int i = 3; i < node.num_outputs(); ++i) arguments.emplace_back(node.output(i));
        c.Op("FusedBatchNormGrad" + version, arguments, attrs);
      }
    }
  });
}

TEST_F(GpuTest, RandomNumbersAreTheCpus) {
  Compare([](Case& c) {
    const Tensor shape = Int32s({7, 31});
    const Attrs attrs = {{"dtype", c.dtype}};
    for (const char* op : {"RandomUniform", "RandomStandardNormal", "TruncatedNormal"}) {
      c.Op(op, {shape}, {{"dtype", c.dtype}, {"seed", 3}, {"seed2", 4}});
    }
    for (const std::string op :
         {"StatelessRandomUniform", "StatelessRandomNormal", "StatelessTruncatedNormal"}) {
      c.Op(op, {shape, c.Feed(Int32s({1, 2}))}, attrs);
      const Output key = c.Feed(Tensor::Vector<uint64_t>({5}));
      c.Op(op + "V2", {shape, key, Tensor::Vector<uint64_t>({~uint64_t{9}, 6}), 1}, attrs);
    }
  });
}

TEST_F(GpuTest, BadShapesAreRefused) {
  const auto refuse = [](const char* op, const std::vector<Shape>& shapes,
                         const Attrs& attrs = {}) {
    CompareErrors([&](Case& c) {
      Case::Arguments arguments;
      for (const Shape& shape : shapes) arguments.emplace_back(c.In(shape));
      c.Op(op, arguments, attrs);
    });
  };
  refuse("AddV2", {{2}, {3}});
  refuse("MatMul", {{2, 3}, {2, 3}});
  refuse("BiasAdd", {{2, 3}, {2}});
  refuse("Conv2D", {{1, 4, 4, 3}, {2, 2, 2, 1}}, Moving({1, 1, 1, 1}, "SAME"));
  Attrs window = Moving({1, 1, 1, 1}, "VALID");
  window.Set("ksize", List({1, 2, 2, 1}));
  refuse("MaxPool", {{4, 4}}, window);
  refuse("MaxPoolGrad", {{1, 4, 4, 1}, {1, 3, 3, 1}, {1, 2, 2, 1}}, window);
  refuse("FusedBatchNorm", {{1, 2, 2, 3}, {3}, {2}, {3}, {3}});
  refuse("FusedBatchNormGrad", {{1, 2, 1, 3}, {1, 2, 2, 3}, {3}, {3}, {3}});
  CompareErrors([](Case& c) { c.Op("Sum", {c.In({2}), 1}); });
  CompareErrors([](Case& c) { c.Op("ArgMax", {c.In({2, 0}), 1}); });
  CompareErrors([](Case& c) { c.Op("AddN", {{c.In({2}), c.In({1})}}); });
  CompareErrors([](Case& c) { c.Op("Select", {c.Flags({3}), c.In({2, 3}), c.In({2, 3})}); });
  CompareErrors(
      [](Case& c) { c.Op("Exp", {c.Inner("Neg", {c.Inner("Mul", {c.In({2}), c.In({3})})})}); });
}

}  // namespace
}  // namespace headrace::client
