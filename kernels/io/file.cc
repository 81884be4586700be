#include "kernels/io/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "kernels/core/error.h"

namespace headrace {
namespace {

constexpr std::string_view kWildcards = "*?[\\";

// Every path passes through here on its way to a system call.
std::string Resolve(const std::string& path) {
  Require(path.find('\0') == std::string::npos, "A file name cannot contain a NUL byte");
  const size_t end = path.find("://");
  if (end == std::string::npos || end == 0) return path;
  const std::string_view scheme(path.data(), end);
  if (!std::ranges::all_of(scheme, absl::ascii_isalnum)) return path;
  if (scheme != "file") {
    Fail(Code::kUnimplemented, "File system scheme '", scheme, "' is not implemented (file: '",
         path, "'). Only local and mounted files can be used");
  }
  return path.substr(end + 3);
}

[[noreturn]] void FailWithErrno(std::string_view action, const std::string& path) {
  const int number = errno;
  Throw(absl::ErrnoToStatus(number, absl::StrCat("Cannot ", action, " '", path, "'")));
}

// O_NONBLOCK keeps the call from waiting for the other end of a FIFO. Regular files ignore it.
int Open(const std::string& path, int flags) {
  const int number = open(Resolve(path).c_str(), flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666);
  if (number < 0 && errno == ENXIO) {
    Fail(Code::kFailedPrecondition, "'", path, "' is not a regular file");
  }
  if (number < 0) FailWithErrno("open", path);
  return number;
}

int64_t SizeOfRegularFile(const Descriptor& descriptor, const std::string& path) {
  struct stat status;
  if (fstat(descriptor.number(), &status) != 0) FailWithErrno("examine", path);
  if (!S_ISREG(status.st_mode)) {
    Fail(Code::kFailedPrecondition, "'", path, "' is ",
         S_ISDIR(status.st_mode) ? "a directory" : "not a regular file");
  }
  return status.st_size;
}

// `folder` ends in a slash.
void AppendMatches(const std::string& folder, const std::string& pattern,
                   std::vector<std::string>& paths) {
  if (pattern.find_first_of(kWildcards) == std::string::npos) {
    if (KindOfFile(folder + pattern) != FileKind::kAbsent) paths.push_back(folder + pattern);
    return;
  }
  const auto close = [](DIR* listing) { closedir(listing); };
  const std::unique_ptr<DIR, decltype(close)> listing(opendir(Resolve(folder).c_str()));
  if (listing == nullptr) return;
  while (const dirent* entry = readdir(listing.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != ".." && fnmatch(pattern.c_str(), entry->d_name, 0) == 0) {
      paths.push_back(absl::StrCat(folder, name));
    }
  }
}

std::string RandomSuffix() {
  std::random_device device;
  return absl::StrCat(absl::Hex(device(), absl::kZeroPad8), absl::Hex(device(), absl::kZeroPad8));
}

}  // namespace

Descriptor::~Descriptor() { close(number_); }

InputFile::InputFile(std::string path)
    : path_(std::move(path)),
      descriptor_(Open(path_, O_RDONLY)),
      size_(SizeOfRegularFile(descriptor_, path_)) {}

size_t InputFile::ReadAt(int64_t offset, size_t count, char* out) const {
  size_t done = 0;
  while (done < count) {
    const ssize_t got = pread(descriptor_.number(), out + done, count - done, offset + done);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) FailWithErrno("read", path_);
    if (got > 0) done += got;
  }
  return done;
}

OutputFile::OutputFile(std::string path, Mode mode)
    : path_(std::move(path)),
      descriptor_(Open(path_, O_WRONLY | O_CREAT | (mode == Mode::kAppend ? O_APPEND : O_TRUNC))) {
  SizeOfRegularFile(descriptor_, path_);
}

void OutputFile::Append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) FailWithErrno("write", path_);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::Sync() {
  if (fsync(descriptor_.number()) != 0) FailWithErrno("sync", path_);
}

TemporaryPath::TemporaryPath(std::string_view target)
    : path_(absl::StrCat(target, ".tempstate", RandomSuffix())) {}

TemporaryPath::~TemporaryPath() {
  Catch([&] { TryRemoveFile(path_); }).IgnoreError();
}

std::string ReadWholeFile(const std::string& path) {
  const InputFile file(path);
  std::string contents(file.size(), '\0');
  contents.resize(file.ReadAt(0, contents.size(), contents.data()));
  return contents;
}

FileKind KindOfFile(const std::string& path) {
  struct stat status;
  if (stat(Resolve(path).c_str(), &status) != 0) return FileKind::kAbsent;
  return S_ISDIR(status.st_mode) ? FileKind::kFolder : FileKind::kFile;
}

std::string FolderOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  const bool is_root = slash == 0 || path[slash - 1] == '/';
  return std::string(path.substr(0, slash + is_root));
}

void MakeFolders(const std::string& path) {
  if (KindOfFile(path) == FileKind::kFolder) return;
  const std::string resolved = Resolve(path);
  size_t end = 0;
  do {
    end = resolved.find('/', end + 1);
    const std::string folder = resolved.substr(0, end);
    if (mkdir(folder.c_str(), 0777) != 0 && errno != EEXIST) FailWithErrno("create", folder);
  } while (end != std::string::npos);
}

void SyncFolder(const std::string& path) {
  const Descriptor folder(Open(path, O_RDONLY | O_DIRECTORY));
  // Some network file systems cannot sync a folder, and do not need to.
  if (fsync(folder.number()) != 0 && errno != EINVAL) FailWithErrno("sync", path);
}

void RenameFile(const std::string& from, const std::string& to) {
  if (rename(Resolve(from).c_str(), Resolve(to).c_str()) != 0) FailWithErrno("rename", from);
}

bool TryLinkFile(const std::string& from, const std::string& to) {
  return link(Resolve(from).c_str(), Resolve(to).c_str()) == 0;
}

bool TryRemoveFile(const std::string& path) { return unlink(Resolve(path).c_str()) == 0; }

bool TryRemoveEmptyFolder(const std::string& path) { return rmdir(Resolve(path).c_str()) == 0; }

std::vector<std::string> MatchFiles(const std::string& pattern) {
  const size_t wildcard = pattern.find_first_of(kWildcards);
  if (wildcard == std::string::npos) {
    if (KindOfFile(pattern) == FileKind::kAbsent) return {};
    return {pattern};
  }
  const size_t slash = pattern.rfind('/', wildcard);
  const bool bare = slash == std::string::npos;
  const std::vector<std::string> components =
      absl::StrSplit(bare ? pattern : pattern.substr(slash), '/', absl::SkipEmpty());
  std::vector<std::string> paths = {bare ? "." : pattern.substr(0, slash)};
  for (const std::string& component : components) {
    std::vector<std::string> children;
    for (const std::string& path : paths) AppendMatches(path + "/", component, children);
    paths = std::move(children);
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace headrace
