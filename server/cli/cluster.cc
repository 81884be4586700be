#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <set>
#include <thread>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "kernels/core/error.h"
#include "server/cli/commands.h"
#include "server/cli/signals.h"
#include "server/rpc/listen_address.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

struct Child {
  std::string job;
  int index = 0;
  std::string address;
  pid_t pid = -1;
  int output = -1;  // A pipe from its stdout, where it prints its target once it listens.

  std::string name() const { return absl::StrCat("/job:", job, "/task:", index); }
};

std::vector<Child> PlanTasks(const ClusterFlags& flags) {
  std::vector<Child> children;
  std::set<std::string> taken;
  for (const auto& [job, count] : {std::pair("ps", flags.ps), std::pair("worker", flags.workers)}) {
    for (int index = 0; index < count; ++index) {
      const size_t port = flags.base_port == 0 ? 0 : flags.base_port + children.size();
      std::string address;
      do {
        address = CheckListenAddress(absl::StrCat("127.0.0.1:", port));
      } while (!taken.insert(address).second);
      children.push_back({job, index, address});
    }
  }
  Require(!children.empty(), "A cluster needs at least one task");
  return children;
}

std::string ClusterFlag(const std::vector<Child>& children) {
  std::string text;
  for (const Child& child : children) {
    absl::StrAppend(&text, child.index == 0 ? absl::StrCat(";", child.job, "=") : ",",
                    child.address);
  }
  return text.substr(1);
}

void Spawn(Child& child, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--job", child.job, "--task", absl::StrCat(child.index)});
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  int ends[2];
  const pid_t parent = getpid();
  child.pid = pipe(ends) == 0 ? fork() : -1;
  if (child.pid < 0) Fail(Code::kResourceExhausted, "Cannot start ", child.name());
  if (child.pid == 0) {
    // The task ends with this process, however that ends.
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != parent) _exit(EXIT_FAILURE);
    dup2(ends[1], STDOUT_FILENO);
    execv(argv[0], argv.data());
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);
  child.output = ends[0];
}

// Reads the task's first line. Later ones, which graphs may print, go on to this process's stdout.
void AwaitListening(const Child& child) {
  char c = 0;
  while (c != '\n') {
    if (read(child.output, &c, 1) != 1) Fail(Code::kUnavailable, child.name(), " did not start");
  }
  std::thread([from = child.output] {
    char buffer[4096];
    ssize_t size = 0;
    while ((size = read(from, buffer, sizeof(buffer))) > 0 &&
           write(STDOUT_FILENO, buffer, size) > 0) {
    }
  }).detach();
}

// Returns false if none is left.
bool Reap(std::vector<Child>& children) {
  for (Child& child : children) {
    if (child.pid < 0 || waitpid(child.pid, nullptr, WNOHANG) != child.pid) continue;
    spdlog::warn("{} has ended", child.name());
    child.pid = -1;
  }
  return std::ranges::any_of(children, [](const Child& child) { return child.pid > 0; });
}

}  // namespace

int RunCluster(const ClusterFlags& flags, const LogFlags& log) {
  const sigset_t signals = BlockSignals({SIGINT, SIGTERM, SIGCHLD});
  std::vector<Child> children = PlanTasks(flags);
  const absl::Cleanup stop_all = [&] {
    std::erase_if(children, [](const Child& child) { return child.pid < 0; });
    for (const Child& child : children) kill(child.pid, SIGTERM);
    for (const Child& child : children) waitpid(child.pid, nullptr, 0);
  };
  std::vector<std::string> arguments = {std::filesystem::read_symlink("/proc/self/exe"),
                                        "serve",
                                        "--log-level",
                                        log.level,
                                        "--log-format",
                                        log.format,
                                        "--cluster",
                                        ClusterFlag(children)};
  if (flags.cpu_devices)
    arguments.insert(arguments.end(), {"--cpu-devices", absl::StrCat(*flags.cpu_devices)});
  if (flags.threads) arguments.insert(arguments.end(), {"--threads", absl::StrCat(*flags.threads)});
  if (flags.gpus) arguments.insert(arguments.end(), {"--gpus", *flags.gpus});
  unsetenv("TF_CONFIG");
  for (Child& child : children) Spawn(child, arguments);
  for (const Child& child : children) AwaitListening(child);
  for (const Child& child : children)
    std::printf("%s grpc://%s\n", child.name().c_str(), child.address.c_str());
  std::fflush(stdout);

  // The others go on when a task ends, so that recovery can be tried out.
  int signal = 0;
  while (sigwait(&signals, &signal) == 0 && signal == SIGCHLD) {
    if (!Reap(children)) return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

}  // namespace headrace
