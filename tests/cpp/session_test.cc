// These run on a server in this process, or on TensorFlow's if TENSORFLOW_TARGET names one. Either
// is /job:worker/task:0.
#include <cstdlib>
#include <cstring>
#include <future>
#include <numeric>
#include <thread>

#include "client/cpp/channel.h"
#include "kernels/builtin_ops.h"
#include "kernels/core/op_table.h"
#include "server/rpc/server.h"
#include "tests/cpp/support.h"

namespace headrace::client {
namespace {

using testing::ElementsAre;
constexpr Code kInvalid = Code::kInvalidArgument;

const char* TensorFlowTarget() { return std::getenv("TENSORFLOW_TARGET"); }

// The fetches as text, with "|" between them.
std::string Text(const absl::StatusOr<Results>& results) {
  if (!results.ok()) return results.status().ToString();
  std::string text;
  for (const Tensor& tensor : results->fetches) {
    absl::StrAppend(&text, text.empty() ? "" : "|", tensor.Summarize(-1));
  }
  return text;
}

// Notes the calls that pass through it.
class Recorder final : public Channel {
 public:
  explicit Recorder(std::shared_ptr<Channel> inner) : inner_(std::move(inner)) {}

  absl::StatusOr<absl::Cord> Call(Request request) override {
    calls.push_back(request);
    return inner_->Call(std::move(request));
  }
  void CallAsync(Request request, Done done) override {
    calls.push_back(request);
    inner_->CallAsync(std::move(request), std::move(done));
  }

  std::vector<Request> calls;

 private:
  const std::shared_ptr<Channel> inner_;
};

class SessionTest : public testing::Test {
 protected:
  SessionTest() {
    if (TensorFlowTarget() != nullptr) return;
    static const OpTable* const ops = [] {
      auto* table = new OpTable;
      DefineBuiltinOps(*table);
      return table;
    }();
    ServerOptions options;
    options.listen = "127.0.0.1:0";
    options.threads = 2;
    server_ = std::make_unique<Server>(*ops, options);
  }

  std::string target() const {
    return server_ ? "grpc://" + server_->address() : TensorFlowTarget();
  }
  Session Open(const SessionOptions& options = {.timeout = absl::Minutes(1),
                                                .isolate_state = true}) {
    return ValueOrThrow(Session::Connect(target(), g, options));
  }

  // A dequeue from an empty queue, and the node that ends it with 7.
  std::pair<Output, Node> BlockedDequeue() {
    const Attrs types = {{"component_types", std::vector{DType::kInt32}}};
    const auto queue = Apply(g, "FIFOQueueV2", {}, types);
    return {ValueOrThrow(Apply(g, "QueueDequeueV2", {queue}, types)),
            ValueOrThrow(g.AddNode("QueueEnqueueV2", {queue, 7}))};
  }

  const Graph g;
  std::unique_ptr<Server> server_;
};

TEST_F(SessionTest, FeedsAndFetchesByHandleAndByName) {
  const auto x = Placeholder(g.Named("x"), DType::kFloat, {-1});
  const auto y = Multiply(g.Named("y"), x, 2);
  const Session session = Open();
  const Tensor value = Tensor::Vector<float>({1, 2});
  EXPECT_EQ(Text(session.Run({.feeds = {{x, value}}, .fetches = {y, Identity(g, x), "y:0"}})),
            "2 4|1 2|2 4");
  EXPECT_EQ(Text(session.Run({.feeds = {{"y", value}}, .fetches = {Neg(g, y)}})), "-1 -2");
}

TEST_F(SessionTest, UnusableCredentialsAreNamed) {
  const auto connect = [&](const std::string& to, const Credentials& credentials) {
    return Session::Connect(to, g, {.credentials = credentials});
  };
  EXPECT_TRUE(Fails(connect(target(), {.ca_file = "ca.pem"}), kInvalid, "only a grpcs:// target"));
  EXPECT_TRUE(Fails(connect(target(), {.token = "two words"}), kInvalid, "without spaces"));
  EXPECT_TRUE(
      Fails(connect("grpcs://localhost:1", {.ca_file = "absent.pem"}), kInvalid, "absent.pem"));
  EXPECT_TRUE(Fails(connect("grpcs://localhost:1", {.key_file = "key.pem"}), kInvalid, "together"));
}

TEST_F(SessionTest, CarriesStringsEmptyAndLargeTensors) {
  Tensor large = ValueOrThrow(AllocateTensor(DType::kInt32, {5 << 20}));
  std::iota(large.mutable_flat<int32_t>().begin(), large.mutable_flat<int32_t>().end(), 0);
  const Session session = Open();
  for (const Tensor& value :
       {large, Tensor::Vector<std::string>({"", std::string("a\0b", 3)}),
        Tensor::Zeros(DType::kHalf, {0, 3}), Tensor::Scalar(Complex128(1, 2))}) {
    const auto x = Placeholder(g, value.dtype());
    const Results results = ValueOrThrow(
        session.Run({.feeds = {{x, value}}, .fetches = {Identity(g, x), Const(g, value)}}));
    for (const Tensor& back : results.fetches) {
      EXPECT_EQ(back.shape(), value.shape());
      EXPECT_EQ(back.Summarize(5), value.Summarize(5));
      if (!IsPlain(value.dtype())) continue;
      EXPECT_EQ(std::memcmp(back.data(), value.data(), value.num_bytes()), 0);
    }
  }
}

TEST_F(SessionTest, EverydayOpsComputeWhatTheyAreNamedFor) {
  const auto m = Const(g, MakeTensor<float>({2, 2}, {1, 4, 9, 16}));
  const std::pair<absl::StatusOr<Output>, const char*> cases[] = {
      {Square(g, 3), "9"},
      {Sqrt(g, m), "[1 2][3 4]"},
      {Exp(g, 0), "1"},
      {Log(g, 1), "0"},
      {Tanh(g, 20), "1"},
      {Sigmoid(g, 0), "0.5"},
      {Relu(g, {-1, 2}), "0 2"},
      {Softmax(g, {3, 3}), "0.5 0.5"},
      {Cast(g, 2.5, DType::kInt32), "2"},
      {Subtract(g, 1, 3), "-2"},
      {Divide(g, 1.0, 4), "0.25"},
      {Maximum(g, 1, 3), "3"},
      {Minimum(g, 1, 3), "1"},
      {Equal(g, {1, 2}, 2), "0 1"},
      {Less(g, 1, 2), "1"},
      {Select(g, Greater(g, m, 5), m, 0), "[0 0][9 16]"},
      {MatMul(g, m, m, {.transpose_b = true}), "[17 73][73 337]"},
      {Sum(g, m, 1, true), "[5][25]"},
      {Mean(g, m, {0, 1}), "7.5"},
      {Max(g, m, 0), "9 16"},
      {ArgMax(g, m, 1), "1 1"},
      {Reshape(g, m, {-1}), "1 4 9 16"},
      {Transpose(g, m, {1, 0}), "[1 9][4 16]"},
      {Concat(g, {m, m}, 1), "[1 4 1 4][9 16 9 16]"},
      {Stack(g, {1, 2}), "1 2"},
      {Gather(g, m, 1), "9 16"},
      {ShapeOf(g, RandomNormal(g, {2, 3})), "2 3"},
      {Less(g, RandomUniform(g, {2}, 1), 1), "1 1"},
  };
  const Session session = Open();
  for (const auto& [output, expected] : cases) {
    EXPECT_EQ(Text(session.Run({.fetches = {output}})), expected);
  }
}

TEST_F(SessionTest, VariablesAreSharedUnlessIsolated) {
  const Variable v = ValueOrThrow(MakeVariable(g.Sub("shared"), "v", {1, 2}));
  const auto read = Read(g, v);
  EXPECT_EQ(read->shape().ToString(), "[2]");
  const Scope last = g.After({AssignSub(g.After({AssignAdd(g, v, {10, 10})}), v, {1, 0})});
  ValueOrThrow(Open({}).Run({.targets = {v.initializer}}));
  EXPECT_EQ(Text(Open({}).Run({.fetches = {Read(last, v)}})), "10 12");
  EXPECT_EQ(Text(Open({}).Run({.fetches = {Read(g.After({Assign(g, v, {5, 6})}), v)}})), "5 6");
  EXPECT_FALSE(Open().Run({.fetches = {read}}).ok());
}

TEST_F(SessionTest, MistakesInAStepAreNamed) {
  const auto x = Placeholder(g.Named("input"), DType::kInt32, {2});
  const auto y = Divide(g.Named("quotient"), 1, x);
  const Session session = Open();
  const auto feed = [&](const Tensor& value) {
    return session.Run({.feeds = {{x, value}}, .fetches = {y}});
  };
  EXPECT_TRUE(Fails(feed(Tensor::Vector<float>({1, 2})), kInvalid, "int32 [2] but is float [2]"));
  EXPECT_TRUE(Fails(feed(Tensor::Scalar(1)), kInvalid, "int32 [2] but is int32 []"));
  EXPECT_TRUE(Fails(feed(Tensor()), kInvalid, "has no value"));
  EXPECT_TRUE(Fails(feed(Tensor::Vector<int>({1, 0})), kInvalid, "{{node quotient}}"));
  EXPECT_TRUE(Fails(session.Run({.fetches = {y}}), kInvalid, "input"));
  EXPECT_TRUE(Fails(session.Run({.fetches = {"quoteint"}}), Code::kNotFound, "'quotient'"));
  EXPECT_TRUE(Fails(session.Run({.fetches = {Neg(Graph(), 1)}}), kInvalid, "another graph"));
  EXPECT_TRUE(Fails(session.RunAsync({.fetches = {Add(g, x, 0.5)}}).Wait(), kInvalid, "0.5"));
}

TEST_F(SessionTest, SendsEachNodeOnceAndReleasesCallables) {
  const auto old_node = Neg(g.Named("old_node"), 1);
  const auto recorder = std::make_shared<Recorder>(ValueOrThrow(OpenChannel(target())));
  {
    const Session session = ValueOrThrow(ConnectOver(recorder, g, {}));
    const auto new_node = Neg(g.Named("new_node"), 2);
    EXPECT_EQ(Text(session.Run({.fetches = {old_node}})), "-1");
    EXPECT_EQ(Text(session.Run({.fetches = {new_node}})), "-2");
    EXPECT_EQ(Text(ValueOrThrow(session.MakeCallable({.fetches = {new_node}})).Run()), "-2");
  }
  std::vector<std::string_view> methods;
  for (const Channel::Request& call : recorder->calls) methods.push_back(call.method);
  ASSERT_THAT(methods,
              ElementsAre("CreateSession", "RunStep", "ExtendSession", "RunStep", "MakeCallable",
                          "RunCallable", "ReleaseCallable", "CloseSession"));
  EXPECT_TRUE(recorder->calls[2].message.Contains("new_node"));
  EXPECT_FALSE(recorder->calls[2].message.Contains("old_node"));
}

TEST_F(SessionTest, StepsSkipGrpcOnlyWhereTheServerOffersThat) {
  const auto recorder = std::make_shared<Recorder>(ValueOrThrow(OpenChannel(target())));
  const auto y = Neg(g, 1);
  const Session session = ValueOrThrow(ConnectOver(WithDirectSteps(recorder, target()), g, {}));
  for (int i = 0; i < 3; ++i) EXPECT_EQ(Text(session.Run({.fetches = {y}})), "-1");
  const auto count = [&](std::string_view method) {
    return std::ranges::count(recorder->calls, method, &Channel::Request::method);
  };
  EXPECT_EQ(count("Introduce"), 1);
  EXPECT_EQ(count("RunStep"), server_ != nullptr ? 0 : 3);
}

TEST_F(SessionTest, ManyThreadsBuildAndRun) {
  const auto x = Placeholder(g, DType::kInt32);
  const Session session = Open();
  const Callable negate =
      ValueOrThrow(session.MakeCallable({.feeds = {x}, .fetches = {Neg(g, x)}}));
  std::vector<std::jthread> threads(4);
  for (int t = 0; t < std::ssize(threads); ++t) {
    threads[t] = std::jthread([&, t] {
      for (int i = 0; i < 10; ++i) {
        const PendingRun negated = negate.RunAsync({Tensor::Scalar(i)});
        EXPECT_EQ(Text(session.Run({.fetches = {Add(g, i, t)}})), absl::StrCat(i + t));
        EXPECT_EQ(Text(negated.Wait()), absl::StrCat(-i));
      }
    });
  }
}

TEST_F(SessionTest, CallablesCheckTheirFeedsAndEndWithTheSession) {
  const auto x = Placeholder(g, DType::kInt32), y = Placeholder(g, DType::kInt32);
  Session first = Open();
  const Callable call =
      ValueOrThrow(first.MakeCallable({.feeds = {x, y}, .fetches = {Subtract(g, x, y)}}));
  const std::vector<Tensor> values = {Tensor::Scalar(5), Tensor::Scalar(3)};
  Session moved = std::move(first);
  EXPECT_EQ(Text(call.Run(values)), "2");
  EXPECT_TRUE(Fails(call.Run({values[0]}), kInvalid, "takes 2 feeds but was given 1"));
  EXPECT_TRUE(Fails(call.Run({values[0], Tensor::Scalar(1.0)}), kInvalid, "but is double"));
  EXPECT_TRUE(moved.Close().ok());
  EXPECT_TRUE(moved.Close().ok());
  EXPECT_TRUE(Fails(call.RunAsync(values).Wait(), Code::kFailedPrecondition, "closed"));
  EXPECT_TRUE(Fails(moved.Run({}), Code::kFailedPrecondition, "closed"));
}

TEST_F(SessionTest, AnAsynchronousRunWaitsAndCallsBack) {
  const auto [dequeue, enqueue] = BlockedDequeue();
  const Session session = Open();
  const PendingRun run = session.RunAsync({.fetches = {dequeue}});
  std::promise<std::string> early;
  std::future<std::string> heard = early.get_future();
  run.OnDone(
      [early = std::move(early)](const auto& results) mutable { early.set_value(Text(results)); });
  EXPECT_FALSE(run.WaitFor(absl::Milliseconds(20)));
  ValueOrThrow(session.Run({.targets = {enqueue}}));
  EXPECT_EQ(heard.get(), "7");
  EXPECT_TRUE(run.WaitFor(absl::InfiniteDuration()));
  run.Cancel();
  std::string late;
  run.OnDone([&](const auto& results) { late = Text(results); });
  EXPECT_EQ(late, "7");
}

TEST_F(SessionTest, ATimeoutWithdrawsTheStep) {
  const auto [dequeue, enqueue] = BlockedDequeue();
  const Session session = Open();
  const RunOptions brief = {.timeout = absl::Milliseconds(50)};
  EXPECT_TRUE(
      Fails(session.Run({.fetches = {dequeue}, .options = brief}), Code::kDeadlineExceeded, ""));
  const Callable call =
      ValueOrThrow(session.MakeCallable({.fetches = {dequeue}, .options = brief}));
  EXPECT_TRUE(Fails(call.Run(), Code::kDeadlineExceeded, ""));
  if (TensorFlowTarget() != nullptr) return;  // It withdraws a step some time after it answers.
  ValueOrThrow(session.Run({.targets = {enqueue}}));
  EXPECT_EQ(Text(session.Run({.fetches = {dequeue}})), "7");
}

TEST_F(SessionTest, CancellingOrClosingEndsABlockedStep) {
  const Output dequeue = BlockedDequeue().first;
  Session session = Open();
  const PendingRun cancelled = session.RunAsync({.fetches = {dequeue}});
  const PendingRun abandoned = session.RunAsync({.fetches = {dequeue}});
  cancelled.Cancel();
  EXPECT_TRUE(Fails(cancelled.Wait(), Code::kCancelled, "was cancelled"));
  EXPECT_FALSE(abandoned.WaitFor(absl::Milliseconds(50)));
  EXPECT_TRUE(session.Close().ok());
  EXPECT_THAT(abandoned.Wait().status().code(), testing::AnyOf(Code::kCancelled, Code::kAborted));
}

TEST_F(SessionTest, ListsDevicesAndPlacesSoftly) {
  const std::vector<DeviceDescription> devices = ValueOrThrow(Open().ListDevices());
  ASSERT_EQ(devices.size(), 1);
  EXPECT_EQ(devices[0].name + " " + devices[0].type,
            "/job:worker/replica:0/task:0/device:CPU:0 CPU");
  const auto y = Neg(g.OnDevice("/gpu:0"), 1);
  EXPECT_TRUE(Fails(Session::Connect(target(), g), kInvalid, "GPU:0"));
  EXPECT_EQ(Text(Open({.allow_soft_placement = true}).Run({.fetches = {y}})), "-1");
}

TEST_F(SessionTest, TracesTheNodesThatRan) {
  const auto y = Square(g.Named("y"), Neg(g, 3));
  const Results results =
      ValueOrThrow(Open({.optimize = false}).Run({.fetches = {y}, .options = {.trace = true}}));
  const auto event = std::ranges::find(results.trace, "y", &TraceEvent::node);
  ASSERT_TRUE(event != results.trace.end());
  EXPECT_EQ(event->op, "Square");
  EXPECT_THAT(event->device, testing::EndsWith("CPU:0"));
  EXPECT_GT(event->start, absl::FromUnixSeconds(1'000'000'000));
}

TEST_F(SessionTest, RunsImportedLoopsAndFunctions) {
  const std::string function = GraphDefOf(R"(library {function {
      signature {name: 'flip' input_arg {name: 'x' type: DT_INT32} output_arg {name: 'y' type: DT_INT32}}
      node_def {name: 'n' op: 'Neg' input: 'x' attr {key: 'T' value {type: DT_INT32}}}
      ret {key: 'y' value: 'n:y:0'}}})");
  const Session session = Open();
  ThrowIfError(g.Sub("a").Import(CountingLoop() + function));
  ThrowIfError(g.Sub("b").Import(CountingLoop() + function));
  const auto sum = Apply(g, "flip", {Add(g, g.FindOutput("a/exit"), g.FindOutput("b/exit"))});
  EXPECT_EQ(Text(session.Run({.feeds = {{"a/n", Tensor::Scalar(3)}, {"b/n", Tensor::Scalar(40)}},
                              .fetches = {sum}})),
            "-43");
}

TEST_F(SessionTest, WatchesValuesByFrameAndIteration) {
  ThrowIfError(g.Import(CountingLoop()));
  const Session session = Open();
  const auto watch = [&](const Watch& what) {
    Step step = {.feeds = {{"n", Tensor::Scalar(2)}}, .fetches = {"exit"}};
    step.options.watch = what;
    return session.Run(step);
  };
  const absl::StatusOr<Results> chosen = watch({.nodes = {"sum", "exit"}});
  if (TensorFlowTarget() != nullptr) {
    EXPECT_TRUE(Fails(chosen, Code::kUnimplemented, "cannot watch"));
    return;
  }
  std::string seen;
  for (const auto& [key, value] : ValueOrThrow(chosen).watched) {
    absl::StrAppend(&seen, key.node, ":", key.output, " ", key.frame, "#", key.iteration, "^",
                    key.parents.size(), "=", value.tensor.Summarize(1), ";");
  }
  EXPECT_EQ(seen, "exit:0 #0^0=2;sum:0 loop#0^0=1;sum:0 loop#1^0=2;");
  const Results all = ValueOrThrow(watch({.all_nodes = true}));
  EXPECT_EQ(all.watched.at({"switch", 1, "loop", 1}).tensor.Summarize(1), "1");
  EXPECT_FALSE(all.watch_truncated);
  EXPECT_TRUE(ValueOrThrow(watch({.all_nodes = true, .max_bytes = 8})).watch_truncated);
  EXPECT_TRUE(Fails(watch({.nodes = {"summ"}}), Code::kNotFound, "'sum'"));
}

TEST_F(SessionTest, ABadOrDeadTargetIsNamed) {
  for (const char* wrong : {"", "grpc://host", "http://host:1", "host:port"}) {
    EXPECT_TRUE(Fails(Session::Connect(wrong, g), kInvalid, "grpc://HOST:PORT"));
  }
  if (server_ == nullptr) return;
  const Session session = Open();
  const std::string address = server_->address();
  server_.reset();
  EXPECT_TRUE(Fails(session.Run({}), Code::kUnavailable, address));
}

}  // namespace
}  // namespace headrace::client
