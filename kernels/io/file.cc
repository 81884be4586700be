#include "kernels/io/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <deque>
#include <filesystem>
#include <memory>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "kernels/core/error.h"
#include "kernels/limits/limits.h"

namespace headrace {
namespace {

constexpr std::string_view kWildcards = "*?[\\";

std::string WithoutScheme(const std::string& path) {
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

using Names = std::deque<std::string>;
// A system call of the *at family.
using PathCall = absl::FunctionRef<int(int folder, const char* name)>;
enum class LastLink { kFollow, kKeep };

bool IsConfined() { return !ProcessLimits().file_root.empty(); }

[[noreturn]] void FailOutsideRoot(const std::string& path) {
  Fail(Code::kPermissionDenied, "'", path, "' leads outside the folder '",
       ProcessLimits().file_root, "', to which this task is confined (--file-root)");
}

Names NamesOf(std::string_view path) {
  return absl::StrSplit(path, '/',
                        [](std::string_view name) { return !name.empty() && name != "."; });
}

// What follows the root in an absolute path. The root may be spelled with or without its links.
std::optional<Names> BelowRoot(std::string_view absolute) {
  const std::string& root = ProcessLimits().file_root;
  Names names = NamesOf(absolute);
  std::error_code ignored;
  for (const std::string& spelling : {root, std::filesystem::canonical(root, ignored).string()}) {
    const Names prefix = NamesOf(spelling);
    if (!spelling.empty() && std::ranges::mismatch(prefix, names).in1 == prefix.end()) {
      names.erase(names.begin(), names.begin() + std::ssize(prefix));
      return names;
    }
  }
  return std::nullopt;
}

// Goes down from the root one name at a time, and reads each link itself. The system follows none,
// so a folder that is replaced meanwhile cannot lead outside.
int WalkFromRoot(const std::string& path, LastLink last_link, PathCall call) {
  constexpr int kMaxLinks = 40;
  std::deque<Descriptor> folders;
  Names names;
  const auto go_to = [&](std::string_view target) {
    const std::optional<Names> more = target.starts_with('/') ? BelowRoot(target) : NamesOf(target);
    if (!more) FailOutsideRoot(path);
    while (target.starts_with('/') && folders.size() > 1) folders.pop_back();
    names.insert(names.begin(), more->begin(), more->end());
  };
  const int root = open(ProcessLimits().file_root.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (root < 0) return -1;
  folders.emplace_back(root);
  go_to(path);
  for (int links = 0; !names.empty();) {
    const std::string name = std::move(names.front());
    names.pop_front();
    const int folder = folders.back().number();
    char target[PATH_MAX];
    if (name == "..") {
      if (folders.size() == 1) FailOutsideRoot(path);
      folders.pop_back();
    } else if (names.empty() && last_link == LastLink::kKeep) {
      return call(folder, name.c_str());
    } else if (const ssize_t size = readlinkat(folder, name.c_str(), target, PATH_MAX); size > 0) {
      if (++links > kMaxLinks) return errno = ELOOP, -1;
      go_to({target, static_cast<size_t>(size)});
    } else if (names.empty()) {
      return call(folder, name.c_str());
    } else {
      const int next = openat(folder, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
      if (next < 0) return -1;
      folders.emplace_back(next);
    }
  }
  return call(folders.back().number(), ".");
}

// Every path passes through here on its way to a system call. Returns the call's result, or -1 with
// errno set. If IsConfined(), the call must not follow a link.
int At(const std::string& path, LastLink last_link, PathCall call) {
  const std::string local = WithoutScheme(path);
  if (!IsConfined() || local.empty()) return call(AT_FDCWD, local.c_str());
  if (local.size() >= PATH_MAX) return errno = ENAMETOOLONG, -1;
  return WalkFromRoot(local, last_link, call);
}

// For a call that takes two paths.
template <typename Call>
int AtBoth(const std::string& from, const std::string& to, Call call) {
  return At(from, LastLink::kKeep, [&](int from_folder, const char* from_name) {
    return At(to, LastLink::kKeep, [&](int to_folder, const char* to_name) {
      return call(from_folder, from_name, to_folder, to_name);
    });
  });
}

bool TryRemove(const std::string& path, int flags) {
  return At(path, LastLink::kKeep,
            [&](int folder, const char* name) { return unlinkat(folder, name, flags); }) == 0;
}

[[noreturn]] void FailWithErrno(std::string_view action, const std::string& path) {
  const int number = errno;
  Throw(absl::ErrnoToStatus(number, absl::StrCat("Cannot ", action, " '", path, "'")));
}

// O_NONBLOCK keeps the call from waiting for the other end of a FIFO. Regular files ignore it.
int TryOpen(const std::string& path, int flags) {
  flags |= O_CLOEXEC | O_NOCTTY | O_NONBLOCK | (IsConfined() ? O_NOFOLLOW : 0);
  return At(path, LastLink::kFollow,
            [&](int folder, const char* name) { return openat(folder, name, flags, 0666); });
}

int Open(const std::string& path, int flags) {
  const int number = TryOpen(path, flags);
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
  const std::unique_ptr<DIR, decltype(close)> listing(
      fdopendir(TryOpen(folder, O_RDONLY | O_DIRECTORY)));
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
  struct stat status = {};
  const auto examine = [&](int folder, const char* name) {
    return fstatat(folder, name, &status, IsConfined() ? AT_SYMLINK_NOFOLLOW : 0);
  };
  if (At(path, LastLink::kFollow, examine) != 0) return FileKind::kAbsent;
  return S_ISDIR(status.st_mode) ? FileKind::kFolder : FileKind::kFile;
}

std::string FolderOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  const bool is_root = slash == 0 || path[slash - 1] == '/';
  return std::string(path.substr(0, slash + is_root));
}

void MakeFolders(const std::string& path) {
  // From the bottom up, since the folders above the root cannot be looked at.
  std::vector<std::string> missing;
  for (std::string folder = WithoutScheme(path); KindOfFile(folder) != FileKind::kFolder;) {
    if (folder.size() >= PATH_MAX || (!missing.empty() && folder == missing.back())) {
      errno = folder.size() >= PATH_MAX ? ENAMETOOLONG : ENOENT;
      FailWithErrno("create", path);
    }
    while (folder.size() > 1 && folder.ends_with('/')) folder.pop_back();
    folder = FolderOf(missing.emplace_back(folder));
  }
  const auto make = [](int folder, const char* name) { return mkdirat(folder, name, 0777); };
  for (; !missing.empty(); missing.pop_back()) {
    if (At(missing.back(), LastLink::kKeep, make) != 0 && errno != EEXIST) {
      FailWithErrno("create", missing.back());
    }
  }
}

void SyncFolder(const std::string& path) {
  const Descriptor folder(Open(path, O_RDONLY | O_DIRECTORY));
  // Some network file systems cannot sync a folder, and do not need to.
  if (fsync(folder.number()) != 0 && errno != EINVAL) FailWithErrno("sync", path);
}

void RenameFile(const std::string& from, const std::string& to) {
  if (AtBoth(from, to, renameat) != 0) FailWithErrno("rename", from);
}

bool TryLinkFile(const std::string& from, const std::string& to) {
  return AtBoth(from, to, [](auto... places) { return linkat(places..., 0); }) == 0;
}

bool TryRemoveFile(const std::string& path) { return TryRemove(path, 0); }

bool TryRemoveEmptyFolder(const std::string& path) { return TryRemove(path, AT_REMOVEDIR); }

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
  if (KindOfFile(paths[0] + "/") != FileKind::kFolder) return {};
  for (const std::string& component : components) {
    std::vector<std::string> children;
    for (const std::string& path : paths) {
      // A link that a wildcard happens to match may lead outside the root.
      const absl::Status status = Catch([&] { AppendMatches(path + "/", component, children); });
      if (!absl::IsPermissionDenied(status)) ThrowIfError(status);
    }
    paths = std::move(children);
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace headrace
