#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "kernels/io/file.h"

namespace headrace {

enum class Compression { kNone, kZlib, kGzip };

// "ZLIB" and "GZIP". Every other name gives kNone.
Compression CompressionNamed(std::string_view name);

// Reads a file from front to back through a buffer, inflating it if asked. Positions count inflated
// bytes. Damaged compressed data is DATA_LOSS. Not thread-safe.
class FileReader {
 public:
  FileReader(std::string path, Compression compression);
  ~FileReader();

  const InputFile& file() const { return file_; }
  int64_t position() const { return buffer_end_ - std::ssize(unread_); }

  // Where the last `count` bytes begin. Finding that in a compressed file takes a pass over it, so
  // for a count of zero it gives the largest int64_t instead.
  int64_t PositionOfFooter(int64_t count) const;

  // Some of the bytes that come next: none only at the end. Valid until the next Peek or read.
  std::string_view Peek() {
    if (unread_.empty()) Refill();
    return unread_;
  }
  // Passes over `count` of the bytes that Peek returned.
  void Consume(size_t count) { unread_.remove_prefix(count); }

  // These return false if the file ends first. Read then leaves what there was in `out`.
  bool Read(uint64_t count, std::string& out);
  bool Skip(int64_t count);

  // The next line without its "\n" and without any "\r", wherever it stands. A last line needs no
  // "\n", and a byte order mark is part of the first. Returns false at the end.
  bool ReadLine(std::string& line);
  // The next TFRecord. Returns false at the end; a damaged or partial record is DATA_LOSS.
  bool ReadRecord(std::string& record);

 private:
  class Inflater;

  void Refill();

  const InputFile file_;
  const Compression compression_;
  const std::unique_ptr<Inflater> inflater_;  // Null for a plain file.
  const std::unique_ptr<char[]> buffer_;
  std::string_view unread_;
  int64_t buffer_end_ = 0;  // The position that follows `unread_`.
};

}  // namespace headrace
