#include "tests/fuzz/engine.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>

#include "kernels/core/buffer.h"
#include "kernels/core/error.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace headrace {
namespace {

// Low limits make a huge size a quick error, and keep honest work from looking like a hang.
constexpr size_t kMaxTensorBytes = 1 << 20;
constexpr size_t kMaxLiveTensorBytes = 64 << 20;
constexpr size_t kMaxHeapBlockBytes = 8 << 20;

constexpr int kFeatureBits = 16;
[[gnu::section("__libfuzzer_extra_counters"), gnu::used]] uint8_t counters[1 << kFeatureBits];
[[gnu::always_inline]] inline size_t CounterOf(uint64_t feature) {
  return feature * 0x9e3779b97f4a7c15 >> (64 - kFeatureBits);
}

FuzzTarget target;
std::atomic<bool> in_target = false;  // libFuzzer's own allocations have no limit.

// Leaves no slack around the bytes, so that ASan sees an access that is off by one.
class ExactAllocator final : public Allocator {
 public:
  Buffer* Allocate(size_t bytes) override {
    void* data = nullptr;
    if (bytes > kMaxTensorBytes || live_bytes_ > kMaxLiveTensorBytes ||
        posix_memalign(&data, 64, bytes) != 0) {
      Fail(Code::kResourceExhausted, "Out of memory");
    }
    live_bytes_ += bytes;
    return new Block(static_cast<std::byte*>(std::memset(data, kUninitializedByte, bytes)), bytes);
  }
  size_t limit() const override { return kMaxHeapBlockBytes; }
  void Trim() override {}

 private:
  class Block final : public Buffer {
   public:
    Block(std::byte* data, size_t size) : Buffer(data, size, MemorySpace::kHost) {}

   private:
    void Release() override {
      live_bytes_ -= size();
      std::free(data());
      delete this;
    }
  };

  static inline std::atomic<size_t> live_bytes_ = 0;
};

// Ops are given arbitrary file names, so the kernel keeps the process within the present folder.
// A sanitizer's report also reads the binary and /proc/self.
void Confine() {
  constexpr uint64_t kEverything = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
  const landlock_ruleset_attr handled = {.handled_access_fs = kEverything};
  const auto rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof(handled), 0);
  const auto allow = [&](const char* path, uint64_t access) {
    const landlock_path_beneath_attr rule = {access, open(path, O_PATH)};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
  };
  if (!allow(".", kEverything) || !allow("/proc/self/exe", LANDLOCK_ACCESS_FS_READ_FILE) ||
      !allow("/proc/self", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR) ||
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      syscall(SYS_landlock_restrict_self, rules, 0) != 0) {
    std::perror("The fuzzers need Landlock, of Linux 5.13 or later");
    std::exit(1);
  }
}

void Initialize() {
  Confine();
  std::filesystem::create_directory("corpus");
  std::filesystem::create_directory("scratch");
  std::filesystem::current_path("scratch");
  target = Target();
  int count = 0;
  for (const std::string& seed : target.seeds()) {
    WriteScratchFile(absl::StrCat("../corpus/seed-", count++), seed);
  }
}

void WithLimits(absl::FunctionRef<void()> body) {
  in_target = true;
  Catch(body).IgnoreError();
  in_target = false;
}

}  // namespace

int64_t Dice::OddInt(int64_t usual) {
  switch (Below(5)) {
    case 0:
      return usual + Pick({-1, 1, 2});
    case 1:
      return Pick({0, 0, -1, 1});
    case 2:
      return Below(14) - 4;
    case 3:
      return Pick<int64_t>({std::numeric_limits<int64_t>::min(),
                            std::numeric_limits<int32_t>::min(), int64_t{1} << 31}) -
             Below(2);
    default:
      return (int64_t{1} << Pick({7, 8, 16, 30, 31, 32, 33, 40, 61, 62})) * Pick({1, 1, 1, -1}) +
             Pick({0, 0, -1, 1});
  }
}

void Reached(uint64_t feature) { counters[CounterOf(feature)] = 1; }

void Expect(bool condition, std::string_view promise) {
  if (condition) return;
  std::fputs(absl::StrCat("ERROR: broken promise: ", promise, "\n").c_str(), stderr);
  std::abort();
}

void MutateBytes(std::string& bytes) {
  const size_t size = bytes.size();
  bytes.resize(size + 32);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size, bytes.size()));
}

void WriteScratchFile(const std::string& name, std::string_view bytes) {
  std::filesystem::remove(name);  // ext4 flushes a file that is written over.
  std::ofstream(name, std::ios::binary) << bytes;
}

}  // namespace headrace

// The compiler and the linker choose these names.
// NOLINTBEGIN(clang-diagnostic-reserved-identifier)
extern "C" {

// Stands in for HostAllocator().
headrace::Allocator* __wrap__ZN8headrace13HostAllocatorEv() {
  static auto* const allocator = new headrace::ExactAllocator;
  return allocator;
}

// gcc calls this in every basic block, where clang would keep counters for libFuzzer.
[[gnu::no_sanitize("address", "undefined")]] void __wrap___sanitizer_cov_trace_pc() {
  if (!headrace::target.follows_code) return;
  const auto block = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
  uint8_t& counter = headrace::counters[headrace::CounterOf(block)];
  counter += counter < 255;
}
void __sanitizer_cov_trace_cmpf(float /*a*/, float /*b*/) {}
void __sanitizer_cov_trace_cmpd(double /*a*/, double /*b*/) {}

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  headrace::Initialize();
  return 0;
}

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  headrace::WithLimits([&] { headrace::target.run({data, size}); });
  return 0;
}

size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t max_size, unsigned seed) {
  if (headrace::target.mutate == nullptr) {
    return LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(data), size, max_size);
  }
  std::string input(data, size);
  headrace::Dice dice(seed);
  headrace::WithLimits([&] { headrace::target.mutate(input, dice); });
  return input.size() <= max_size ? input.copy(data, max_size) : size;
}

}  // extern "C"
// NOLINTEND(clang-diagnostic-reserved-identifier)

// ASan's own would end the process instead of throwing.
void* operator new(size_t bytes) {
  const bool allowed = bytes <= headrace::kMaxHeapBlockBytes || !headrace::in_target;
  if (void* block = allowed ? std::malloc(bytes) : nullptr) return block;
  throw std::bad_alloc();
}
void* operator new[](size_t bytes) { return operator new(bytes); }
