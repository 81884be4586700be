#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "absl/synchronization/mutex.h"
#include "kernels/builtin_ops.h"
#include "kernels/core/op_table.h"
#include "kernels/limits/memory.h"
#include "server/cli/serve_options.h"
#include "server/cli/signals.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

void ApplyLimits(const ServeFlags& flags) {
  GraphLimits& limits = ProcessLimits() = flags.graph_limits;
  if (!limits.file_root.empty()) {
    limits.file_root = std::filesystem::absolute(limits.file_root);
  }
  if (flags.memory_limit) SetMemoryLimit(*flags.memory_limit);
  // Each session has a connection to each task that it uses.
  if (rlimit files = {}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace

int Serve(const ServeFlags& flags) {
  constexpr unsigned kShutdownSeconds = 2;
  const sigset_t stop_signals = BlockSignals({SIGINT, SIGTERM});
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A file that grows too large is then an error of its step.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // gRPC reads each large message into many small blocks. By default malloc gives their pages back
  // after every request, and has to fault them in again (`./dev bench feed_fetch`).
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);

  const char* tf_config = std::getenv("TF_CONFIG");
  const ServerOptions options = ResolveServeOptions(flags, tf_config != nullptr ? tf_config : "");
  ApplyLimits(flags);
  OpTable ops;
  DefineBuiltinOps(ops);
  Server server(ops, options);
  std::printf("%s://%s\n", flags.security.tls_cert.empty() ? "grpc" : "grpcs",
              server.address().c_str());
  std::fflush(stdout);

  int signal = 0;
  sigwait(&stop_signals, &signal);
  spdlog::info("Shutting down");
  // A kernel cannot be interrupted, and the process must not wait for a long one.
  std::signal(SIGALRM, [](int) { _exit(EXIT_SUCCESS); });
  alarm(static_cast<unsigned>(std::ceil(flags.drain_s)) + kShutdownSeconds);
  server.Drain(Milliseconds(flags.drain_s));
  return EXIT_SUCCESS;
}

}  // namespace headrace
