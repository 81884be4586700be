#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/core/error.h"
#include "server/cli/serve_options.h"

namespace headrace {
namespace {

using testing::HasSubstr;

constexpr char kConfig[] = R"({"cluster": {"ps": ["a:1"], "worker": {"4": "b:2", "7": "c:3"}},
                               "task": {"type": "worker", "index": 7},
                               "session_config": {"device_count": {"CPU": 3}, "gpu_options": {}}})";

std::string Problem(const ServeFlags& flags, std::string_view tf_config) {
  return Catch([&] { ResolveServeOptions(flags, tf_config); }).ToString();
}

TEST(ServeOptions, ReadsTfConfigWithSparseJobs) {
  const ServerOptions options = ResolveServeOptions({}, kConfig);
  EXPECT_EQ(options.cluster.AddressOf(options.job, options.task), "c:3");
  EXPECT_EQ(options.cpu_devices, 3);
}

TEST(ServeOptions, FlagsWin) {
  const ServerOptions options = ResolveServeOptions(
      {.cluster = "ps=x:1, y:2; worker=z:3", .job = "ps", .task = 1, .cpu_devices = 2}, kConfig);
  EXPECT_EQ(options.cluster.AddressOf(options.job, options.task), "y:2");
  EXPECT_EQ(options.cpu_devices, 2);
}

TEST(ServeOptions, ALoneServerListensOnLoopback) {
  EXPECT_EQ(ResolveServeOptions({}, "").listen, "127.0.0.1:2222");
}

TEST(ServeOptions, MistakesAreNamed) {
  EXPECT_THAT(Problem({}, "{"), HasSubstr("TF_CONFIG: It is not valid JSON"));
  EXPECT_THAT(Problem({}, R"({"cluster": {"ps": [5]}})"), HasSubstr("'ps' has the address 5"));
  EXPECT_THAT(Problem({}, R"({"task": {"type": "ps", "index": 1.5}})"),
              HasSubstr("1.5 is not an integer"));
  EXPECT_THAT(Problem({.cluster = "ps=a:1;worker=b"}, ""),
              HasSubstr("--cluster: The address 'b' has no port"));
  EXPECT_THAT(Problem({.cluster = "ps=a:1;worker=b:1"}, ""), HasSubstr("--job"));
  EXPECT_THAT(Problem({.cpu_devices = 0}, ""), HasSubstr("CPU devices is 0"));
}

}  // namespace
}  // namespace headrace
