// What a GPU plugin implements. It needs no symbol of the server, and reports failure by throwing a
// std::exception.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "kernels/gpu/plugin/commands.h"

namespace headrace::gpu {

// A GPU's ordered queues. They run at the same time, unless events order them.
enum class Lane : uint8_t { kCompute, kUpload, kDownload };
inline constexpr int kNumLanes = 3;

// The end of what one lane had queued at some moment. It may be destroyed before that is reached.
class Event {
 public:
  virtual ~Event() = default;
  // Blocks. Any thread may call this, whatever the backend is doing.
  virtual void Wait() = 0;
};

// Commands that are launched as one.
class Recording {
 public:
  virtual ~Recording() = default;
  virtual void Launch() = 0;
};

// One GPU. One thread calls it at a time. It outlives its events and recordings.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::string name() const = 0;
  virtual size_t memory_size() const = 0;

  // These give 0 or null if memory has run out. Nothing that is queued may use what is freed.
  virtual Address Allocate(size_t bytes) = 0;
  virtual void Free(Address address) = 0;
  virtual void* AllocatePinned(size_t bytes) = 0;
  virtual void FreePinned(void* memory) = 0;

  // Queues the command on the compute lane.
  virtual void Launch(const Command& command) = 0;
  // Runs nothing. Each command has been launched before. Null if they cannot be recorded.
  virtual std::unique_ptr<Recording> Record(std::span<const Command> commands) = 0;

  // These queue copies on the lanes of their names. The host's memory, which need not be pinned,
  // must stay as it is until they have run. A peer is another GPU of the same plugin.
  virtual void Upload(Address to, const void* from, size_t bytes) = 0;
  virtual void UploadFromPeer(Address to, Address from, size_t bytes) = 0;
  virtual void Download(void* to, Address from, size_t bytes) = 0;

  virtual std::unique_ptr<Event> Mark(Lane lane) = 0;
  // Makes the lane's later work wait for an event, which may be a peer's.
  virtual void Await(Lane lane, const Event& event) = 0;
};

class Plugin {
 public:
  virtual ~Plugin() = default;
  // Throws the reason if there are none.
  virtual int CountDevices() = 0;
  virtual std::unique_ptr<Backend> Open(int device) = 0;
};

// Raise this with any change to the headers of this package.
inline constexpr int kPluginVersion = 1;

}  // namespace headrace::gpu

// A plugin's only export. Null if it was built for another version.
extern "C" [[gnu::visibility("default")]] headrace::gpu::Plugin* HeadraceGpuPlugin(int version);
