#include <fstream>

#include "client/cpp/op_catalog.h"
#include "google/protobuf/text_format.h"
#include "nlohmann/json.hpp"
#include "protos/graph.pb.h"
#include "tests/cpp/support.h"

namespace headrace::client {

std::string GraphDefOf(const std::string& text) {
  pb::GraphDef graph;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &graph));
  return graph.SerializeAsString();
}

std::string CountingLoop() {
  std::string text;
  const auto node = [&](std::string_view head, std::string_view type_attr = "T") {
    absl::StrAppend(&text, "node {", head, " attr {key: '", type_attr,
                    "' value {type: DT_INT32}}}");
  };
  const std::string frame = " attr {key: 'frame_name' value {s: 'loop'}}";
  const auto value = [](int number) {
    return absl::StrCat(" attr {key: 'value' value {tensor {dtype: DT_INT32 int_val: ", number,
                        "}}}");
  };
  node("name: 'exit' op: 'Exit' input: 'switch'");
  node("name: 'n' op: 'Placeholder'", "dtype");
  node("name: 'zero' op: 'Const'" + value(0), "dtype");
  node("name: 'start' op: 'Enter' input: 'zero'" + frame);
  node("name: 'limit' op: 'Enter' input: 'n' attr {key: 'is_constant' value {b: true}}" + frame);
  node("name: 'i' op: 'Merge' input: ['start', 'next'] attr {key: 'N' value {i: 2}}");
  node("name: 'less' op: 'Less' input: ['i', 'limit']");
  text += "node {name: 'go' op: 'LoopCond' input: 'less'}";
  node("name: 'switch' op: 'Switch' input: ['i', 'go']");
  node("name: 'body' op: 'Identity' input: 'switch:1'");
  node("name: 'one' op: 'Const' input: '^body'" + value(1), "dtype");
  node("name: 'sum' op: 'AddV2' input: ['body', 'one']");
  node("name: 'next' op: 'NextIteration' input: 'sum'");
  return GraphDefOf(text);
}

namespace {

using nlohmann::json;
using testing::ElementsAre;
constexpr Code kInvalid = Code::kInvalidArgument;

TEST(Tensors, MistakesAreStatuses) {
  EXPECT_TRUE(Fails(MakeTensor<float>({2, 2}, {1, 2, 3}), kInvalid, "needs 4 values, not 3"));
  EXPECT_TRUE(Fails(MakeTensor<float>({-2}, {}), kInvalid, "negative size"));
  const Tensor tensor = ValueOrThrow(MakeTensor<int64_t>({2}, {1, 300}));
  EXPECT_THAT(ValueOrThrow(Elements<int64_t>(tensor)), ElementsAre(1, 300));
  EXPECT_TRUE(Fails(Elements<float>(tensor), kInvalid, "holds int64, not float"));
  EXPECT_EQ(ValueOrThrow(ConvertTensor(tensor, DType::kHalf)).Summarize(2), "1 300");
  EXPECT_TRUE(Fails(ConvertTensor(tensor, DType::kInt8), kInvalid, "300 does not fit int8"));
  EXPECT_TRUE(Fails(ConvertTensor(tensor, DType::kString), kInvalid, "Cannot convert"));
}

TEST(Graph, NamesAreUniqueWithinScopes) {
  const Graph g;
  const Scope layer = g.Sub("a").Sub("b");
  EXPECT_EQ(ValueOrThrow(Neg(layer, 1)).name(), "a/b/Neg:0");
  EXPECT_EQ(ValueOrThrow(Neg(layer.Named("Neg_1"), 1)).name(), "a/b/Neg_1:0");
  EXPECT_EQ(ValueOrThrow(Neg(layer, 1)).name(), "a/b/Neg_2:0");
  EXPECT_TRUE(Fails(Neg(layer.Named("Neg"), 1), Code::kAlreadyExists, "'a/b/Neg'"));
  EXPECT_TRUE(Fails(Neg(g.Sub("a b"), 1), kInvalid, "not a valid name"));
  EXPECT_TRUE(Fails(Neg(g.Named("_a"), 1), kInvalid, "not a valid name"));
  EXPECT_EQ(ValueOrThrow(g.FindOutput("a/b/Neg:0")), ValueOrThrow(g.FindOutput("a/b/Neg")));
  EXPECT_TRUE(Fails(g.FindNode("a/b/Ngeg_2"), Code::kNotFound, "Did you mean 'a/b/Neg_2'"));
  EXPECT_TRUE(Fails(g.FindOutput("a/b/Neg:1"), kInvalid, "no output 1"));
}

TEST(Graph, ScopesGiveDevicesAndControlInputs) {
  const Graph g;
  const Node first = ValueOrThrow(g.Named("first").AddNode("NoOp"));
  const Scope scope = g.OnDevice("/job:ps/cpu:0").OnDevice("/task:1/device:CPU:2").After({first});
  const Node node = ValueOrThrow(Neg(scope, 1)).node();
  EXPECT_EQ(node.device(), "/job:ps/task:1/device:CPU:2");
  EXPECT_THAT(node.inputs(), ElementsAre("Neg/x", "^first"));
  EXPECT_TRUE(Fails(Neg(g.OnDevice("/task:one"), 1), kInvalid, "The device '/task:one'"));
  EXPECT_TRUE(Fails(Group(g, {"frist"}), Code::kNotFound, "Did you mean 'first'?"));
}

TEST(Graph, NumbersTakeTheDtypeThatFits) {
  const Graph g;
  const auto dtype = [](const absl::StatusOr<Output>& output) {
    return ValueOrThrow(output).dtype();
  };
  EXPECT_EQ(dtype(Add(g, 1, 2)), DType::kInt32);
  EXPECT_EQ(dtype(Add(g, 1, 2.5)), DType::kFloat);
  EXPECT_EQ(dtype(Neg(g, int64_t{1} << 40)), DType::kInt64);
  EXPECT_EQ(dtype(Sqrt(g, 4)), DType::kFloat);
  EXPECT_EQ(dtype(Add(g, 1, Placeholder(g, DType::kDouble))), DType::kDouble);
  EXPECT_TRUE(
      Fails(Add(g, Placeholder(g, DType::kInt32), 0.5), kInvalid, "0.5 does not fit int32"));
}

TEST(Graph, MistakesAreNamedAndAddNothing) {
  const Graph g;
  const auto x = Placeholder(g.Named("x"), DType::kFloat, {2, 3});
  const auto n = Placeholder(g.Named("n"), DType::kInt32);
  EXPECT_TRUE(Fails(g.AddNode("Matmul", {x, x}), Code::kNotFound, "Did you mean 'MatMul'"));
  EXPECT_TRUE(Fails(g.AddNode("_Recv"), Code::kNotFound, "no op"));
  EXPECT_TRUE(Fails(g.AddNode("MatMul", {x}), kInvalid, "(a, b) but was given 1"));
  EXPECT_TRUE(Fails(g.AddNode("Neg", {{x, x}}), kInvalid, "has 2 tensors but needs 1"));
  EXPECT_TRUE(Fails(Add(g, x, n), kInvalid, "'y' must be float, but n is int32"));
  EXPECT_TRUE(Fails(Relu(g, true), kInvalid, "not one of"));
  EXPECT_TRUE(Fails(g.AddNode("Assign", {x, x}), kInvalid, "must be a ref"));
  EXPECT_TRUE(Fails(g.AddNode("Cast", {x}), kInvalid, "'DstT' of Cast is missing"));
  EXPECT_TRUE(Fails(g.AddNode("Sum", {x, 0}, {{"keepdims", true}}), kInvalid, "'keep_dims'?"));
  EXPECT_TRUE(Fails(g.AddNode("Sum", {x, 0}, {{"keep_dims", 1}}), kInvalid, "of kind bool"));
  EXPECT_TRUE(Fails(Relu(g, MatMul(g, x, x)), kInvalid, "inner sizes of [2,3] and [2,3]"));
  EXPECT_TRUE(Fails(Placeholder(g, DType::kFloat, {-3}), kInvalid, "invalid size"));
  EXPECT_TRUE(Fails(Neg(g, Tensor()), kInvalid, "no value"));
  EXPECT_TRUE(Fails(Neg(Graph(), x), kInvalid, "another graph"));
  EXPECT_EQ(g.nodes().size(), 2);
}

TEST(Graph, EveryKindOfAttrSurvivesAGraphDef) {
  const std::vector<AttrValue> values = {7,
                                         0.5F,
                                         true,
                                         std::string("a\0b", 3),
                                         DType::kHalf,
                                         PartialShape(std::vector<int64_t>{-1, 2}),
                                         Tensor::Zeros(DType::kFloat, {3000}),
                                         Tensor::Scalar<std::string>("s"),
                                         FuncRef{"f", {{"T", 1}}}};
  Attrs attrs;
  for (size_t i = 0; i < values.size(); ++i) {
    attrs.Set(absl::StrCat("_one", i), values[i]);
    attrs.Set(absl::StrCat("_many", i), AttrValue::List(2, values[i]));
  }
  const Graph original, copy;
  ValueOrThrow(original.AddNode("NoOp", {}, attrs));
  ThrowIfError(copy.Import(ValueOrThrow(original.ToGraphDef())));
  EXPECT_EQ(ValueOrThrow(copy.FindNode("NoOp")).attrs().ToString(), attrs.ToString());
}

TEST(Import, AddsAllOrNothing) {
  const Graph g;
  EXPECT_TRUE(Fails(g.Import("\xFF"), kInvalid, "not a binary GraphDef"));
  EXPECT_TRUE(Fails(g.Import(GraphDefOf("node {name: 'a' op: 'NoOp' input: '^b'}")), kInvalid,
                    "'a': Its input '^b' is not in the graph"));
  EXPECT_TRUE(
      Fails(g.Import(CountingLoop() + GraphDefOf("node {name: 'c' op: 'LoopCond' input: 'n'}")),
            kInvalid, "must be bool but is int32"));
  EXPECT_TRUE(g.nodes().empty());
  ThrowIfError(g.Import(CountingLoop()));
  EXPECT_TRUE(Fails(g.Import(CountingLoop()), Code::kAlreadyExists, "name is taken"));
  EXPECT_EQ(ValueOrThrow(g.FindOutput("i:1")).shape().ToString(), "[]");
}

TEST(Import, KeepsUnknownOpsAndShortLists) {
  const Graph g;
  ThrowIfError(g.Import(GraphDefOf(R"(
      node {name: 'strange' op: 'Frobnicate'}
      node {name: 'ones' op: 'Const' attr {key: 'dtype' value {type: DT_FLOAT}}
            attr {key: 'value' value {tensor {
                dtype: DT_FLOAT tensor_shape {dim {size: 100000}} float_val: 1}}}})")));
  EXPECT_EQ(ValueOrThrow(g.FindOutput("strange:3")).dtype(), DType::kInvalid);
  EXPECT_EQ(ValueOrThrow(Add(g, g.FindOutput("strange"), g.FindOutput("ones"))).dtype(),
            DType::kFloat);
  EXPECT_LT(ValueOrThrow(g.ToGraphDef()).size(), 1000);
}

TEST(ChromeTrace, KeepsNamesAndPartsOverlappingEvents) {
  const auto event = [](const char* node, int start_us) {
    return TraceEvent{.device = "cpu",
                      .node = node,
                      .start = absl::FromUnixMicros(start_us),
                      .duration = absl::Microseconds(10)};
  };
  const json events = json::parse(
      ToChromeTrace({event("c", 120), event("\"é\n", 100), event("b", 105)}))["traceEvents"];
  std::string seen;
  for (size_t i = 1; i < events.size(); ++i) {
    absl::StrAppend(&seen, events[i]["name"].get<std::string>(), "@", events[i]["ts"].get<int>(),
                    "#", events[i]["tid"].get<int>(), " ");
  }
  EXPECT_EQ(events[0]["args"]["name"], "cpu");
  EXPECT_EQ(seen, "\"é\n@0#1 b@5#2 c@20#1 ");
}

DType DTypeOf(const std::string& name) {
  if (name == "float32") return DType::kFloat;
  return name == "float64" ? DType::kDouble : DTypeFromName(name).value();
}

PartialShape ShapeFrom(const json& sizes) {
  std::vector<int64_t> dims;
  for (const json& size : sizes) dims.push_back(size.is_null() ? -1 : size.get<int64_t>());
  return sizes.is_null() ? PartialShape() : PartialShape(dims);
}

void Flatten(const json& value, std::vector<double>& numbers) {
  if (!value.is_array()) return numbers.push_back(value.get<double>());
  for (const json& item : value) Flatten(item, numbers);
}

Tensor TensorFrom(const json& constant) {
  std::vector<int64_t> dims;
  for (const json* list = &constant["value"]; list->is_array(); list = &list->front()) {
    dims.push_back(static_cast<int64_t>(list->size()));
    if (list->empty()) break;
  }
  std::vector<double> numbers;
  Flatten(constant["value"], numbers);
  return ValueOrThrow(
      ConvertTensor(ValueOrThrow(MakeTensor(dims, numbers)), DTypeOf(constant["dtype"])));
}

AttrValue AttrFrom(const std::string& kind, const json& value) {
  if (kind == "shape") return ShapeFrom(value);
  if (kind == "tensor") return TensorFrom(value);
  if (value.is_array()) {
    AttrValue::List items;
    for (const json& item : value) items.push_back(AttrFrom(kind, item));
    return items;
  }
  if (kind == "type") return DTypeOf(value);
  if (kind == "string") return value.get<std::string>();
  return kind == "bool" ? AttrValue(value.get<bool>()) : AttrValue(value.get<int64_t>());
}

Input InputFrom(const Graph& g, const json& input) {
  if (input.contains("value")) return TensorFrom(input);
  const auto source = [&](const char* op, const char* key) {
    return ValueOrThrow(
        Apply(g, op, {}, {{"dtype", DTypeOf(input["dtype"])}, {"shape", ShapeFrom(input[key])}}));
  };
  if (input.contains("ref")) return source("VariableV2", "ref");
  return input.contains("resource") ? source("VarHandleOp", "resource")
                                    : source("Placeholder", "shape");
}

absl::StatusOr<Node> Build(const json& example) {
  const Graph g;
  const std::string op = example["op"];
  std::vector<Argument> arguments;
  for (const json& argument : example["inputs"]) {
    std::vector<Input> inputs;
    for (const json& input : argument.is_array() ? argument : json::array({argument})) {
      inputs.push_back(InputFrom(g, input));
    }
    arguments.emplace_back(inputs);
  }
  Attrs attrs;
  for (const AttrDef& def : ExportedOps().at(op).signature.attrs) {
    if (example.contains("attrs") && example["attrs"].contains(def.name)) {
      attrs.Set(def.name, AttrFrom(def.kind, example["attrs"][def.name]));
    }
  }
  return g.AddNode(op, arguments, attrs);
}

TEST(ShapeRules, GiveTheSharedCases) {
  const json cases = json::parse(std::ifstream("tests/shape_rule_cases.json"));
  ASSERT_GT(cases.size(), 100);
  for (const json& example : cases) {
    SCOPED_TRACE(example.dump());
    const absl::StatusOr<Node> node = Build(example);
    EXPECT_EQ(node.status().code(), example.contains("error") ? kInvalid : Code::kOk)
        << node.status();
    if (!node.ok() || example.contains("error")) continue;
    ASSERT_EQ(node->num_outputs(), example["outputs"].size());
    for (int i = 0; i < node->num_outputs(); ++i) {
      EXPECT_EQ(node->output(i)->shape().ToString(), ShapeFrom(example["outputs"][i]).ToString());
    }
  }
}

}  // namespace
}  // namespace headrace::client
