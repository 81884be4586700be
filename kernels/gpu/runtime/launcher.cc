#include "kernels/gpu/runtime/launcher.h"

#include <utility>

#include "absl/cleanup/cleanup.h"

namespace headrace::gpu {
namespace {

constexpr size_t kMaxRecentStretches = 512;

}  // namespace

void Launcher::Add(const Command& command) {
  // Its counter moves on with every call, so a stretch that held it would never repeat.
  if (std::holds_alternative<Random>(command)) {
    Flush();
    return backend_.Launch(command);
  }
  pending_.push_back(command);
  pending_bytes_ += static_cast<char>(command.index());
  std::visit(
      [&](const auto& c) { pending_bytes_.append(reinterpret_cast<const char*>(&c), sizeof(c)); },
      command);
  if (pending_.size() == kMaxStretch) Flush();
}

void Launcher::Flush() {
  const absl::Cleanup clear = [&] {
    pending_.clear();
    pending_bytes_.clear();
  };
  if (pending_.size() >= kMinRecorded) {
    Stretch& stretch = FindPending();
    if (stretch.launches == kLaunchesBeforeRecording) stretch.recording = backend_.Record(pending_);
    if (stretch.launches <= kLaunchesBeforeRecording) ++stretch.launches;
    if (stretch.recording != nullptr) return stretch.recording->Launch();
  }
  for (const Command& command : pending_) backend_.Launch(command);
}

void Launcher::Forget() {
  recent_.clear();
  older_.clear();
}

Launcher::Stretch& Launcher::FindPending() {
  if (const auto it = recent_.find(pending_bytes_); it != recent_.end()) return it->second;
  auto known = older_.extract(pending_bytes_);
  if (recent_.size() == kMaxRecentStretches) older_ = std::exchange(recent_, {});
  return known ? recent_.insert(std::move(known)).position->second : recent_[pending_bytes_];
}

}  // namespace headrace::gpu
