#include "server/exec/observer.h"

#include <unistd.h>

#include <chrono>

namespace headrace {
namespace {

int64_t NowNs() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace

void Span::Begin() {
  static thread_local const uint32_t this_thread = gettid();
  thread = this_thread;
  start_ns = NowNs();
}

void Span::End() { end_ns = NowNs(); }

}  // namespace headrace
