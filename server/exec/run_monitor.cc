#include "server/exec/run_monitor.h"

#include "server/exec/run.h"

namespace headrace {

RunState RunMonitor::Look() {
  const std::scoped_lock lock(mutex_);
  return run_ == nullptr ? RunState() : run_->Look();
}

void RunMonitor::Attach(Run* run) {
  const std::scoped_lock lock(mutex_);
  run_ = run;
}

}  // namespace headrace
