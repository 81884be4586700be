#pragma once

namespace headrace {

// A task's flags of similar names: see docs/running.md.
struct MasterOptions {
  int max_sessions = 10'000;
  int max_steps = 10'000;
  // For both, 0 means never.
  int session_idle_seconds = 24 * 3600;
  int blocked_warning_seconds = 60;
};

}  // namespace headrace
