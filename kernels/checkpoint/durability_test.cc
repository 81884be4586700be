// Saves that are cut short at every call that changes the file system. This binary stands in for
// those functions of the C library.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <set>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/checkpoint/bundle.h"
#include "kernels/checkpoint/checkpoint.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

enum class FileCall { kCreate, kWrite, kSyncFile, kSyncFolder, kLink, kRename, kReplace, kUnlink };

// Sees each call before it is made, and returns the errno with which it fails, or 0.
std::function<int(FileCall)> before_call;
bool has_hard_links = true;

int Intercept(FileCall kind, absl::FunctionRef<int64_t()> call) {
  int error = before_call ? before_call(kind) : 0;
  if (kind == FileCall::kLink && !has_hard_links) error = EPERM;
  if (error == 0) return static_cast<int>(call());
  errno = error;
  return -1;
}

}  // namespace

int OpenAt(int folder, const char* name, int flags, int mode) asm("openat");
int OpenAt(int folder, const char* name, int flags, int mode) {
  const auto call = [&] { return syscall(SYS_openat, folder, name, flags, mode); };
  return (flags & O_CREAT) != 0 ? Intercept(FileCall::kCreate, call) : static_cast<int>(call());
}

ssize_t Write(int file, const void* bytes, size_t size) asm("write");
ssize_t Write(int file, const void* bytes, size_t size) {
  const auto call = [&] { return syscall(SYS_write, file, bytes, size); };
  struct stat status = {};
  fstat(file, &status);
  return S_ISREG(status.st_mode) ? Intercept(FileCall::kWrite, call) : call();
}

// A process can die without losing what it has written, so the tests need not wait for the disk.
int Sync(int file) asm("fsync");
int Sync(int file) {
  struct stat status = {};
  fstat(file, &status);
  return Intercept(S_ISDIR(status.st_mode) ? FileCall::kSyncFolder : FileCall::kSyncFile,
                   [] { return 0; });
}

int LinkAt(int folder, const char* name, int to_folder, const char* to, int flags) asm("linkat");
int LinkAt(int folder, const char* name, int to_folder, const char* to, int flags) {
  return Intercept(FileCall::kLink,
                   [&] { return syscall(SYS_linkat, folder, name, to_folder, to, flags); });
}

int RenameAt(int folder, const char* name, int to_folder, const char* to) asm("renameat");
int RenameAt(int folder, const char* name, int to_folder, const char* to) {
  return Intercept(faccessat(to_folder, to, F_OK, 0) == 0 ? FileCall::kReplace : FileCall::kRename,
                   [&] { return syscall(SYS_renameat, folder, name, to_folder, to); });
}

int UnlinkAt(int folder, const char* name, int flags) asm("unlinkat");
int UnlinkAt(int folder, const char* name, int flags) {
  return Intercept(FileCall::kUnlink, [&] { return syscall(SYS_unlinkat, folder, name, flags); });
}

namespace {

using ::testing::AnyOf;

struct Overwrite {
  int old_shards;
  int new_shards;
  bool hard_links;
};

// Version n of the checkpoint has the scalars "a" and "b", which are both n.
class Durability : public ::testing::TestWithParam<Overwrite> {
 protected:
  ~Durability() override { before_call = nullptr; }

  void StartWithVersionOne() {
    has_hard_links = GetParam().hard_links;
    std::filesystem::remove_all(folder_);
    Save(1, GetParam().old_shards);
  }

  // Two shards are saved apart and then merged, as a sharded Saver does.
  void Save(int version, int shards) {
    const auto save = [&](const std::string& prefix, const std::vector<std::string>& names) {
      std::vector<Tensor> inputs = {Tensor::Scalar(prefix), Tensor::Vector(names),
                                    Tensor(DType::kString, {std::ssize(names)})};
      inputs.insert(inputs.end(), names.size(), Tensor::Scalar(version));
      tester_.Run("SaveV2", inputs);
    };
    if (shards == 1) return save(prefix_, {"a", "b"});
    const std::vector<std::string> parts = {prefix_ + "_temp/part-0", prefix_ + "_temp/part-1"};
    save(parts[0], {"a"});
    save(parts[1], {"b"});
    Merge(parts);
  }

  void Merge(const std::vector<std::string>& parts) {
    tester_.Run("MergeV2Checkpoints", {Tensor::Vector(parts), Tensor::Scalar(prefix_)});
  }

  // Returns false if the save ends before its call number `last`.
  bool KillSaveAt(int last) {
    const pid_t child = fork();
    if (child == 0) {
      before_call = [&](FileCall) { return last-- == 0 ? raise(SIGKILL) : 0; };
      _exit(Catch([&] { Save(2, GetParam().new_shards); }).raw_code());
    }
    int status = 0;
    EXPECT_EQ(waitpid(child, &status, 0), child);
    EXPECT_THAT(status, AnyOf(0, SIGKILL));
    return status == SIGKILL;
  }

  // The version that is restored, or 0 if none is whole.
  int Version() const {
    int a = 0, b = 0;
    Catch([&] {
      BundleReader reader(prefix_);
      a = reader.Read("a", DType::kInt32).scalar<int32_t>();
      b = reader.Read("b", DType::kInt32).scalar<int32_t>();
    }).IgnoreError();
    return a == b ? a : 0;
  }

  // The versions that a kill at any call of `body` would leave.
  std::set<int> VersionsDuring(absl::FunctionRef<void()> body) {
    std::set<int> versions;
    before_call = [&](FileCall) {
      versions.insert(Version());
      return 0;
    };
    body();
    before_call = nullptr;
    return versions;
  }

  // Leaves out the finished parts of a sharded save, which are checkpoints of the client's.
  std::set<std::string> Files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_)) {
      const std::string name = entry.path().filename();
      if (name.starts_with("model.") || name.find("tempstate") != name.npos) names.insert(name);
    }
    return names;
  }

  OpTester tester_{DefineCheckpointOps};
  const std::string folder_ = ::testing::TempDir() + "/durability";
  const std::string prefix_ = folder_ + "/model";
};

TEST_P(Durability, AKilledSaveAndTheNextLeaveOneCheckpointWhole) {
  for (const int next_shards : {1, 2}) {
    std::set<int> survivors;
    for (int call = 0;; ++call) {
      StartWithVersionOne();
      if (!KillSaveAt(call)) break;
      const int survivor = *survivors.insert(Version()).first;
      ASSERT_THAT(survivor, AnyOf(1, 2)) << "killed at call " << call;
      ASSERT_EQ(VersionsDuring([&] { Save(3, next_shards); }), std::set({survivor, 3}))
          << "killed at call " << call;
    }
    EXPECT_EQ(survivors, std::set({1, 2}));
    EXPECT_EQ(Version(), 2);
  }
}

TEST_P(Durability, AFullDiskIsAnErrorThatChangesNothing) {
  std::set<FileCall> seen;
  for (int room = 0, left = -1; left < 0; ++room) {
    StartWithVersionOne();
    const std::set<std::string> before = Files();
    left = room;
    before_call = [&](FileCall call) {
      seen.insert(call);
      return call == FileCall::kSyncFolder || call >= FileCall::kReplace || --left >= 0 ? 0
                                                                                        : ENOSPC;
    };
    const absl::Status status = Catch([&] { Save(2, GetParam().new_shards); });
    before_call = nullptr;
    ASSERT_EQ(Version(), status.ok() ? 2 : 1) << "with room for " << room << " calls";
    if (status.ok()) {
      ASSERT_EQ(Files().size(), GetParam().new_shards + 1);
    } else {
      ASSERT_EQ(status.code(), Code::kResourceExhausted);
      ASSERT_EQ(Files(), before);
    }
  }
  const int shards = GetParam().new_shards;
  EXPECT_TRUE(Files().contains(absl::StrCat("model.data-00000-of-0000", shards)));
  EXPECT_EQ(seen.size(), shards == GetParam().old_shards ? 8 : 7) << "a call escapes these tests";
}

TEST_P(Durability, ACheckpointStaysWholeWhileItIsMergedIntoItself) {
  StartWithVersionOne();
  const std::set<std::string> before = Files();
  EXPECT_EQ(VersionsDuring([&] { Merge({prefix_}); }), std::set({1}));
  EXPECT_EQ(Version(), 1);
  EXPECT_EQ(Files(), before);
}

INSTANTIATE_TEST_SUITE_P(Overwrites, Durability,
                         ::testing::Values(Overwrite{1, 1, true}, Overwrite{1, 2, true},
                                           Overwrite{2, 1, true}, Overwrite{2, 2, true},
                                           Overwrite{1, 1, false}, Overwrite{2, 2, false}));

}  // namespace
}  // namespace headrace
