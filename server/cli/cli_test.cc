#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/core/error.h"
#include "server/cli/serve_options.h"
#include "server/cli/slurm.h"

namespace headrace {
namespace {

using testing::ElementsAre;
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

TEST(Slurm, ExpandsCompressedNodeLists) {
  EXPECT_THAT(ExpandHostList("gpu[08-10,7]-ib,login"),
              ElementsAre("gpu08-ib", "gpu09-ib", "gpu10-ib", "gpu7-ib", "login"));
  EXPECT_THAT(ExpandHostList("r[1-2]n[9-10]"), ElementsAre("r1n9", "r1n10", "r2n9", "r2n10"));
  for (const char* bad : {"", "a,", "a[1", "a[]", "a[3-1]", "a[1-x]", "a[0-999][0-999]"}) {
    EXPECT_THROW(ExpandHostList(bad), Error) << bad;
  }
}

TEST(Slurm, DealsTasksNodeByNode) {
  std::map<std::string, const char*> variables = {{"SLURM_STEP_NODELIST", "n[1-3]"},
                                                  {"SLURM_STEP_TASKS_PER_NODE", "2(x2),1"},
                                                  {"SLURM_NODEID", "1"},
                                                  {"SLURM_LOCALID", "1"}};
  const auto deal = [&](const char* jobs) {
    return TaskFromSlurm(jobs, 7000, [&](const char* name) { return variables[name]; });
  };
  const SlurmTask own = deal("worker=4,ps=1");
  EXPECT_EQ(absl::StrCat(own.job, own.index), "worker3");
  EXPECT_EQ(own.listen, "0.0.0.0:7001");
  EXPECT_EQ(own.cluster.AddressOf("worker", 3), "n2:7001");
  EXPECT_EQ(own.cluster.AddressOf("ps", 0), "n3:7000");
  EXPECT_THAT(Catch([&] { deal("ps=1,worker=3"); }).message(), HasSubstr("but srun started 5"));
  variables.erase("SLURM_STEP_NODELIST");
  EXPECT_THAT(Catch([&] { deal("worker=5"); }).message(), HasSubstr("with srun"));
}

}  // namespace
}  // namespace headrace
