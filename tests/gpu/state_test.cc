// The GPU's kernels against the CPU's for variables, lists and stacks, and the device as a whole.
#include <cmath>

#include "tests/gpu/comparison.h"

namespace headrace::client {
namespace {

TEST_F(GpuTest, VariablesAreAssignedAndRead) {
  Compare([](Case& c) {
    const Tensor begin = Int32s({1}), end = Int32s({4}), steps = Int32s({2});
    for (const bool is_ref : {false, true}) {
      const Output v = c.Variable(c.Weights({5, 3}), is_ref);
      const std::string suffix = is_ref ? "" : "VariableOp";
      c.Effect("AssignAdd" + suffix, {v, c.In({5, 3})});
      c.Effect("AssignSub" + suffix, {v, c.In({5, 3})});
      c.Effect(is_ref ? "StridedSliceAssign" : "ResourceStridedSliceAssign",
               {v, begin, end, steps, c.In({3})});
      if (is_ref) {
        c.Op("IsVariableInitialized", {c.Inner("RefIdentity", {v})});
      } else {
        c.Op("ResourceGather", {v, c.Ints({4}, 5)}, {{"dtype", c.dtype}});
        c.Op("ResourceGatherNd", {v, c.Ints({4, 2}, 3)}, {{"dtype", c.dtype}});
        c.Op("VariableShape", {v});
      }
      c.Inspect(v);
    }
    const Output old =
        c.Inner("Variable", {}, {{"dtype", c.dtype}, {"shape", PartialShape(Shape{2})}});
    c.Op("Assign", {old, c.In({2})});
  });
}

TEST_F(GpuTest, Scatters) {
  Compare([](Case& c) {
    for (const std::string name : {"Update", "Add", "Sub", "Min", "Max", "Mul", "Div"}) {
      // The order of the updates of one row is open, so only some ops may have several.
      const Output rows = c.Feed(Int32s({4, 0, name == "Update" ? 2 : 4}));
      const Output tuples = c.Feed(Int32s({4, 1, 0, 2}).Reshaped({2, 2}));
      const bool has_tuples = name != "Mul" && name != "Div";
      for (const bool is_ref : {false, true}) {
        const std::string prefix = is_ref ? "Scatter" : "ResourceScatter";
        const Output v = c.Variable(c.In({5, 3}), is_ref);
        c.Effect(prefix + name, {v, rows, c.Positive({3, 3})});
        c.Effect(prefix + name, {v, Int32s({1}), c.Positive({})});
        if (has_tuples) c.Effect(absl::StrCat(prefix, "Nd", name), {v, tuples, c.In({2})});
        c.Inspect(v);
      }
      if (has_tuples) c.Op("TensorScatter" + name, {c.In({5, 3, 2}), tuples, c.In({2, 2})});
    }
    c.Op("ScatterNd", {c.Ints({9, 1}, 4), c.In({9, 2}), Int32s({4, 2})});
    for (const std::string name : {"Sum", "Prod", "Min", "Max"}) {
      c.Op("UnsortedSegment" + name,
           {c.In({2, 3, 4}), Int32s({0, 3, -1, 3, 1, 0}).Reshaped({2, 3}), 5});
    }
    c.Op("SegmentSum", {c.In({4, 3}), Int32s({0, 0, 2, 3})});
    c.Op("SegmentSumV2", {c.In({4, 3}), Int32s({0, 0, 2, 3}), 5});
  });
}

struct Optimizer {
  const char* name;
  int num_variables;
  // In order: the gradient g, a positive scalar s, a negative one n, and the step count t.
  std::string_view inputs;
  const char* flag = nullptr;
  bool has_sparse = true;
  bool has_ref = true;
};

void Optimize(Case& c, const Optimizer& optimizer, bool is_ref, bool sparse, bool flag) {
  std::vector<Output> variables = {c.Variable(c.In({6, 5}), is_ref)};
  while (std::ssize(variables) < optimizer.num_variables) {
    // A centered optimizer's first slot must be small beside its second.
    const bool small = variables.size() == 1 && optimizer.num_variables == 4;
    variables.push_back(c.Variable(small ? c.In({6, 5}, 0, 0.2) : c.In({6, 5}, 1, 2), is_ref));
  }
  Case::Arguments arguments(variables.begin(), variables.end());
  for (const char input : optimizer.inputs) {
    if (input == 'g') arguments.emplace_back(c.In({sparse ? 3 : 6, 5}));
    if (input == 'g' && sparse) arguments.emplace_back(c.Feed(Int32s({5, 0, 2})));
    if (input == 's') arguments.emplace_back(c.In({}, 0.1, 0.8));
    if (input == 'n') arguments.emplace_back(c.In({}, -0.8, -0.3));
    if (input == 't') arguments.emplace_back(c.Feed(Tensor::Scalar<int64_t>(3)));
  }
  Attrs attrs;
  if (optimizer.flag != nullptr) attrs.Set(optimizer.flag, flag);
  c.Effect(absl::StrCat(is_ref ? "" : "Resource", sparse ? "Sparse" : "", "Apply", optimizer.name),
           arguments, attrs);
  for (const Output& variable : variables) c.Inspect(variable);
}

TEST_F(GpuTest, Optimizers) {
  for (const Optimizer& optimizer :
       std::initializer_list<Optimizer>{{"GradientDescent", 1, "sg", nullptr, false},
                                        {"ProximalGradientDescent", 1, "sssg"},
                                        {"Momentum", 2, "sgs", "use_nesterov"},
                                        {"KerasMomentum", 2, "sgs", "use_nesterov", true, false},
                                        {"Adagrad", 2, "sg", "update_slots"},
                                        {"AdagradV2", 2, "ssg", "update_slots"},
                                        {"ProximalAdagrad", 2, "sssg"},
                                        {"AdagradDA", 3, "gssst"},
                                        {"Adadelta", 3, "sssg"},
                                        {"Ftrl", 3, "gsssn", "multiply_linear_by_lr"},
                                        {"FtrlV2", 3, "gssssn", "multiply_linear_by_lr"},
                                        {"RMSProp", 3, "ssssg"},
                                        {"CenteredRMSProp", 4, "ssssg"},
                                        {"Adam", 3, "ssssssg", "use_nesterov", false},
                                        {"AdamWithAmsgrad", 4, "ssssssg", nullptr, false, false},
                                        {"AdaMax", 3, "sssssg", nullptr, false},
                                        {"AddSign", 2, "ssssg", nullptr, false},
                                        {"PowerSign", 2, "ssssg", nullptr, false}}) {
    SCOPED_TRACE(optimizer.name);
    Compare([&](Case& c) {
      for (const bool is_ref : {false, true}) {
        if (is_ref && !optimizer.has_ref) continue;
        Optimize(c, optimizer, is_ref, /*sparse=*/false, /*flag=*/is_ref);
        if (optimizer.has_sparse) Optimize(c, optimizer, is_ref, /*sparse=*/true, /*flag=*/!is_ref);
      }
    });
  }
}

TEST_F(GpuTest, ListsAndStacks) {
  Compare([](Case& c) {
    const Attrs attrs = {{"element_dtype", c.dtype}};
    const Tensor shape = Int32s({3});
    Output list = c.Inner("TensorListFromTensor", {c.In({4, 3}), shape});
    list = c.Inner("TensorListResize", {list, 6});
    list = c.Inner("TensorListSetItem", {list, 1, c.In({3})});
    list = c.Inner("TensorListPushBack", {list, c.In({3})});
    for (const int index : {1, 2, 5}) c.Op("TensorListGetItem", {list, index, shape}, attrs);
    c.Op("TensorListPopBack", {list, shape}, attrs);
    c.Op("TensorListStack", {list, shape}, attrs);
    c.Op("TensorListLength", {list});
    c.Op("TensorListElementShape", {list}, {{"shape_type", DType::kInt32}});
    c.Op("TensorListStack", {c.Inner("TensorListReserve", {shape, 2}, attrs), shape}, attrs);
    c.Op("TensorListStack", {c.Inner("EmptyTensorList", {shape, -1}, attrs), shape}, attrs);
    const Output stack = c.Inner("StackV2", {-1}, {{"elem_type", c.dtype}});
    for (const int size : {2, 3}) c.Op("StackPushV2", {stack, c.In({size})});
    c.Op("StackPopV2", {stack}, {{"elem_type", c.dtype}});
  });
}

TEST_F(GpuTest, ListsAreCutJoinedAndAdded) {
  Compare([](Case& c) {
    const Attrs attrs = {{"element_dtype", c.dtype}};
    const Tensor shape = Int32s({3}), rows = Int32s({2, 0}), none = Tensor(DType::kInt64, {0});
    const Output gaps = c.Inner("TensorListScatterV2", {c.In({2, 3}), rows, shape, 3});
    const Output zeros =
        c.Inner("ZerosLike", {c.Inner("TensorListScatter", {c.In({2, 3}), rows, shape})});
    const Output full =
        c.Inner("TensorListScatterIntoExistingList", {gaps, c.In({1, 3}), Int32s({1})});
    c.Op("TensorListGather", {c.Inner("AddN", {{gaps, zeros, full}}), Int32s({1, 2}), shape},
         attrs);
    c.Op("TensorListConcatV2", {gaps, shape, none}, attrs);
    const Output pieces =
        c.Inner("TensorListSplit", {c.In({3}), Int32s({-1}), Tensor::Vector<int64_t>({1, 2})});
    c.Op("TensorListConcatV2", {pieces, Int32s({-1}), none}, attrs);
  });
}

TEST_F(GpuTest, TensorArrays) {
  Compare([](Case& c) {
    const Attrs attrs = {{"dtype", c.dtype}, {"clear_after_read", false}};
    const Attrs reading = {{"dtype", c.dtype}};
    const Output flow = c.Float({}), array = c.Inner("TensorArrayV3", {3}, attrs);
    c.Effect("TensorArrayScatterV3", {array, Int32s({2, 0}), c.In({2, 4}), flow});
    c.Effect("TensorArrayWriteV3", {array, 1, c.In({4}), flow});
    c.Op("TensorArrayReadV3", {array, 2, flow}, reading);
    c.Op("TensorArraySizeV3", {array, flow});
    // Writes to a gradient add up, and what is never written is zeros.
    const Output sums =
        Must(c.Effect("TensorArrayGradV3", {array, flow}, {{"source", "a"}}).output(0));
    for (const int index : {0, 0, 2})
      c.Effect("TensorArrayWriteV3", {sums, index, c.In({4}), flow});
    c.Op("TensorArrayGatherV3", {sums, Int32s({0, 1, 2}), flow}, reading);
    const Output wider =
        c.Inner("TensorArrayGradWithShape", {array, flow, Int32s({2})}, {{"source", "b"}});
    c.Op("TensorArrayReadV3", {wider, 0, flow}, reading);
    const Output pieces = c.Inner("TensorArrayV3", {2}, attrs);
    c.Effect("TensorArraySplitV3", {pieces, c.In({3, 2}), Tensor::Vector<int64_t>({1, 2}), flow});
    c.Op("TensorArrayConcatV3", {pieces, flow}, reading);
  });
}

TEST_F(GpuTest, BadUpdatesAreRefused) {
  for (const bool is_ref : {false, true}) {
    const auto refuse = [&](const std::function<void(Case&, const Output&)>& update) {
      CompareErrors([&](Case& c) {
        const Output v = c.Variable(c.In({4, 2}), is_ref);
        update(c, v);
        c.Inspect(v);
      });
    };
    const std::string prefix = is_ref ? "" : "Resource";
    refuse([&](Case& c, const Output& v) {
      c.Effect(prefix + "ApplyGradientDescent", {v, c.In({}), c.In({2})});
    });
    refuse([&](Case& c, const Output& v) {
      c.Effect(prefix + "ApplyGradientDescent", {v, c.In({2}), c.In({4, 2})});
    });
    refuse([&](Case& c, const Output& v) {
      c.Effect(prefix + "ScatterAdd", {v, Int32s({0, 1}), c.In({1, 2})});
    });
    refuse([&](Case& c, const Output& v) {
      c.Effect(prefix + "ScatterNdAdd", {v, c.Ints({1, 3}, 2), c.In({1})});
    });
  }
}

TEST_F(GpuTest, IndicesOutOfRangeTouchNothing) {
  const Graph graph;
  Case c(graph.OnDevice("/task:0/gpu:0"), DType::kFloat);
  const Output table = c.Feed(Tensor::Vector<float>({1, 2, 3}));
  const Output indices = c.Feed(Int32s({-1, 1, 1 << 30}));
  c.Op("GatherV2", {table, indices, 0});
  c.Op("UnsortedSegmentSum", {table, indices, 2});
  c.Op("SparseSoftmaxCrossEntropyWithLogits", {c.In({3, 2}, 0, 0), indices});
  const Results results = Must(workers().Connect(graph).Run(
      {.feeds = c.feeds, .fetches = {c.results.begin(), c.results.end()}}));
  EXPECT_EQ(results.fetches[0].Summarize(-1), "0 2 0");
  EXPECT_EQ(results.fetches[1].Summarize(-1), "0 2");
  ExpectClose(results.fetches[2], Tensor::Vector<float>({NAN, std::log(2.0F), NAN}), DType::kFloat,
              "the losses");
}

TEST_F(GpuTest, LargeTensorsTravelInPieces) {
  Compare(DType::kFloat, [](Case& c) {
    const Output x = c.Inner("Tile", {c.In({1001}), Int32s({1500})});
    c.Op("Mean", {c.Inner("Mul", {x, c.Feed(Tensor::Vector(std::vector<float>(1501500, 3)))}), 0});
  });
}

TEST_F(GpuTest, RunningOutOfMemoryFailsOnlyTheStep) {
  const Graph graph;
  const Scope gpu = graph.OnDevice("/task:0/gpu:0");
  const Output count = Must(Placeholder(gpu, DType::kInt64));
  const Output total = Must(Sum(gpu, Apply(gpu, "Fill", {count, 1.0}), 0));
  const Session session = workers().Connect(graph);
  const auto add_up = [&](int64_t ones) {
    return session.Run({.feeds = {{count, Tensor::Vector<int64_t>({ones})}}, .fetches = {total}});
  };
  EXPECT_EQ(add_up(workers().GpuMemory()).status().code(), Code::kResourceExhausted);
  EXPECT_EQ(Must(add_up(5000)).fetches[0].scalar<float>(), 5000);
}

// The losses of a network whose two layers are on two tasks.
std::vector<float> Train(const Workers& workers, const std::string& device) {
  const Graph graph;
  const Scope first = graph.OnDevice("/task:0" + device),
              second = graph.OnDevice("/task:1" + device);
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const Tensor inputs = RandomTensor(random, {32, 8}, -1, 1);
  const auto hidden_weights = MakeVariable(first, "w0", RandomTensor(random, {8, 16}, -0.5, 0.5));
  const auto weights = MakeVariable(second, "w1", RandomTensor(random, {16, 8}, -0.5, 0.5));
  const auto x = Placeholder(first, DType::kFloat);
  const auto hidden = Tanh(first, MatMul(first, x, Read(first, hidden_weights)));
  const auto w = Read(second, weights);
  const auto error = Subtract(second, MatMul(second, hidden, w), x);
  const auto back =
      Apply(first, "TanhGrad", {hidden, MatMul(second, error, w, {.transpose_b = true})});
  const auto descend = [](const Scope& scope, const Variable& variable, const Input& gradient) {
    return scope.AddNode("ResourceApplyGradientDescent", {variable.handle, 0.004F, gradient});
  };
  const Step step = {
      .feeds = {{x, inputs}},
      .fetches = {Mean(second, Square(second, error), {0, 1})},
      .targets = {descend(first, *hidden_weights, MatMul(first, x, back, {.transpose_a = true})),
                  descend(second, *weights, MatMul(second, hidden, error, {.transpose_a = true}))}};
  const Session session = workers.Connect(graph);
  Must(session.Run({.targets = {hidden_weights->initializer, weights->initializer}}));
  std::vector<float> losses;
  while (losses.size() < 150) losses.push_back(Must(session.Run(step)).fetches[0].scalar<float>());
  return losses;
}

TEST_F(GpuTest, TwoProcessesThatShareTheGpuTrainAsTheCpuDoes) {
  const std::vector<float> losses = Train(workers(), "/gpu:0");
  ExpectClose(Tensor::Vector(losses), Tensor::Vector(Train(workers(), "/cpu:0")), DType::kFloat,
              "the losses");
  EXPECT_LT(losses.back(), losses.front() / 10);
}

}  // namespace
}  // namespace headrace::client
