#include "server/rpc/proxy.h"

#include <cstdio>
#include <cstdlib>

#include "server/cli/commands.h"
#include "server/cli/signals.h"
#include "spdlog/spdlog.h"

namespace headrace {

int RunProxy(const ServerFlags& server, const std::string& listen) {
  const sigset_t stop_signals = BlockSignals({SIGINT, SIGTERM});
  std::signal(SIGPIPE, SIG_IGN);
  const Proxy proxy(listen, Target::Parse(server.target, server.credentials));
  spdlog::info("Passing calls to {} on to {:?}", proxy.address(), server.target);
  std::printf("grpc://%s\n", proxy.address().c_str());
  std::fflush(stdout);
  int signal = 0;
  sigwait(&stop_signals, &signal);
  return EXIT_SUCCESS;
}

}  // namespace headrace
