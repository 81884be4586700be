// The only way in which ops reach the file system. Paths are local, with or without "file://".
// Only regular files are opened, since a FIFO or a device could block a step beyond cancelling.
// Everything here may wait for the disk, and throws the code that suits errno.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace headrace {

// An open file descriptor, closed on destruction.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

 private:
  const int number_;
};

// Thread-safe.
class InputFile {
 public:
  explicit InputFile(std::string path);

  const std::string& path() const { return path_; }
  int64_t size() const { return size_; }  // When it was opened.
  // Returns how many bytes it read, which is less than `count` only at the end of the file.
  size_t ReadAt(int64_t offset, size_t count, char* out) const;

 private:
  const std::string path_;
  const Descriptor descriptor_;
  const int64_t size_;
};

// Unbuffered. The folder must exist.
class OutputFile {
 public:
  enum class Mode { kTruncate, kAppend };
  explicit OutputFile(std::string path, Mode mode = Mode::kTruncate);

  void Append(std::string_view bytes);
  // Returns once everything appended would survive a power cut.
  void Sync();

 private:
  const std::string path_;
  const Descriptor descriptor_;
};

// A fresh name beside `target`. Whatever file still has that name at the end is removed.
class TemporaryPath {
 public:
  explicit TemporaryPath(std::string_view target);
  ~TemporaryPath();
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;

  const std::string& path() const { return path_; }

 private:
  const std::string path_;
};

std::string ReadWholeFile(const std::string& path);

enum class FileKind { kAbsent, kFolder, kFile };
FileKind KindOfFile(const std::string& path);

// The path without its last component: "." if that leaves nothing.
std::string FolderOf(std::string_view path);
// Also makes the missing folders above.
void MakeFolders(const std::string& path);
// Makes the renames within a folder durable.
void SyncFolder(const std::string& path);

// Replaces `to` atomically.
void RenameFile(const std::string& from, const std::string& to);
// These three return whether they could. TryLinkFile gives a file a second name, which must be
// free.
bool TryLinkFile(const std::string& from, const std::string& to);
bool TryRemoveFile(const std::string& path);
bool TryRemoveEmptyFolder(const std::string& path);

// The sorted paths that match a shell pattern. Wildcards match leading dots, but never a slash.
// Folders that cannot be listed count as empty.
std::vector<std::string> MatchFiles(const std::string& pattern);

}  // namespace headrace
