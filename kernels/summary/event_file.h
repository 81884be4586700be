#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "kernels/core/resource.h"
#include "kernels/io/file.h"

namespace headrace {

// A file that TensorBoard reads: TFRecords that each hold an Event. Nothing is queued, so an event
// can be read as soon as it is written. Thread-safe; its methods wait for the disk.
class EventFile final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "summary writer";
  // The numbers of the fields that hold what an event is about.
  enum class Field : uint8_t { kFileVersion = 3, kGraph = 4, kSummary = 5 };

  // Makes the folder, and in it a file of a new name that ends with `suffix`.
  EventFile(const std::string& folder, std::string_view suffix);

  // Writes an event with the present time.
  void Write(int64_t step, Field field, const std::string& contents);
  void WriteSerialized(std::string_view event);
  // See OutputFile::Sync.
  void Sync() { file_.Sync(); }

 private:
  std::mutex mutex_;  // Keeps records whole.
  OutputFile file_;
};

}  // namespace headrace
