#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace headrace {

// "/job:worker/replica:0/task:1/device:CPU:0", or any part of that.
struct DeviceName {
  // Also takes "/cpu:0" and "*". Throws INVALID_ARGUMENT.
  static DeviceName Parse(std::string_view text);
  static DeviceName OfTask(std::string job, int index) { return {std::move(job), 0, index}; }
  static bool IsJobName(std::string_view text);

  // Whether some device could match both: no field is set to different values.
  bool IsCompatibleWith(const DeviceName& other) const;
  // This name, with its unset fields taken from `defaults`.
  DeviceName WithDefaults(const DeviceName& defaults) const;
  DeviceName TaskOnly() const { return {job, replica, task}; }
  std::string ToString() const;
  bool operator==(const DeviceName&) const = default;

  std::optional<std::string> job;
  std::optional<int> replica;
  std::optional<int> task;
  std::optional<std::string> type;
  std::optional<int> index;
};

// A device as one session knows it.
struct DeviceInfo {
  std::string name;
  DeviceName parsed;
  int task = 0;  // Its task's position in the session. The master's is 0.
  int64_t memory_limit = 0;
  uint64_t incarnation = 0;
  std::string stock_address = {};  // Of its task, if that is TensorFlow's own server.
};

inline bool IsStock(const DeviceInfo* device) {
  return device != nullptr && !device->stock_address.empty();
}

}  // namespace headrace
