#include "kernels/summary/event_file.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <bit>
#include <chrono>

#include "google/protobuf/unknown_field_set.h"
#include "kernels/io/checksum.h"

namespace headrace {
namespace {

double Now() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

// TensorBoard looks for "tfevents", and reads a folder's files in the order of their names.
std::string NewPathIn(const std::string& folder, std::string_view suffix) {
  static std::atomic<int64_t> count = 0;
  Require(!folder.empty(), "logdir must not be empty");
  MakeFolders(folder);
  std::array<char, 256> host = {};
  gethostname(host.data(), host.size() - 1);
  return absl::StrCat(folder, "/events.out.tfevents.", static_cast<int64_t>(Now()), ".",
                      host.data(), ".", getpid(), ".", count++, suffix.starts_with('.') ? "" : ".",
                      suffix);
}

}  // namespace

EventFile::EventFile(const std::string& folder, std::string_view suffix)
    : file_(NewPathIn(folder, suffix), OutputFile::Mode::kAppend) {
  Write(0, Field::kFileVersion, "brain.Event:2");
}

void EventFile::Write(int64_t step, Field field, const std::string& contents) {
  constexpr int kWallTime = 1, kStep = 2;
  google::protobuf::UnknownFieldSet fields;
  fields.AddFixed64(kWallTime, std::bit_cast<uint64_t>(Now()));
  if (step != 0) fields.AddVarint(kStep, step);
  fields.AddLengthDelimited(static_cast<int>(field), contents);
  std::string event;
  Require(fields.SerializeToString(&event), "The event is too large to serialize");
  WriteSerialized(event);
}

void EventFile::WriteSerialized(std::string_view event) {
  const uint64_t length = event.size();
  const uint32_t length_check = Checksum().Add(BytesOf(length)).masked();
  const uint32_t event_check = Checksum().Add(event).masked();
  const std::string record =
      absl::StrCat(BytesOf(length), BytesOf(length_check), event, BytesOf(event_check));
  const std::scoped_lock lock(mutex_);
  file_.Append(record);
}

}  // namespace headrace
