#include <malloc.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "absl/base/log_severity.h"
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#include "absl/synchronization/mutex.h"
#include "kernels/builtin_ops.h"
#include "kernels/core/op_table.h"
#include "server/cli/serve_options.h"
#include "server/cli/signals.h"
#include "spdlog/sinks/stdout_color_sinks.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

// gRPC and Protobuf log through Abseil.
class LibrarySink final : public absl::LogSink {
 public:
  void Send(const absl::LogEntry& entry) override {
    const bool serious = entry.log_severity() >= absl::LogSeverity::kError;
    spdlog::log(serious ? spdlog::level::warn : spdlog::level::debug, "{}: {:?}",
                entry.source_basename(), entry.text_message());
  }
};

}  // namespace

void StartLogging(const std::string& level) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("headrace"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(level));
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  absl::AddLogSink(new LibrarySink);
}

int Serve(const ServeFlags& flags) {
  constexpr unsigned kShutdownSeconds = 4;
  const sigset_t stop_signals = BlockSignals({SIGINT, SIGTERM});
  std::signal(SIGPIPE, SIG_IGN);
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // gRPC reads each large message into many small blocks. By default malloc gives their pages back
  // after every request, and has to fault them in again (`./dev bench feed_fetch`).
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);

  const char* tf_config = std::getenv("TF_CONFIG");
  const ServerOptions options = ResolveServeOptions(flags, tf_config != nullptr ? tf_config : "");
  OpTable ops;
  DefineBuiltinOps(ops);
  Server server(ops, options);
  spdlog::info("{} is listening on {}", server.task_name(), server.address());
  std::printf("grpc://%s\n", server.address().c_str());
  std::fflush(stdout);

  int signal = 0;
  sigwait(&stop_signals, &signal);
  spdlog::info("{} is shutting down", server.task_name());
  // A kernel cannot be interrupted, and the process must not wait for a long one.
  std::signal(SIGALRM, [](int) { _exit(EXIT_SUCCESS); });
  alarm(kShutdownSeconds);
  return EXIT_SUCCESS;
}

}  // namespace headrace
