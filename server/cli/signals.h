#pragma once

#include <csignal>
#include <initializer_list>

namespace headrace {

// Blocks the signals in this thread and in those that it starts later, so that sigwait gets them.
inline sigset_t BlockSignals(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  pthread_sigmask(SIG_BLOCK, &set, nullptr);
  return set;
}

}  // namespace headrace
