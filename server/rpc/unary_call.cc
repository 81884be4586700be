#include "server/rpc/unary_call.h"

#include <new>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream.h"
#include "kernels/core/error.h"
#include "kernels/limits/limits.h"
#include "kernels/limits/memory.h"

namespace headrace {
namespace {

using google::protobuf::io::ZeroCopyInputStream;

// A message may take a hundred times its size once parsed, and Protobuf cannot take a failed
// allocation. So its input ends instead, when the memory limit has been passed.
class MeteredInput final : public ZeroCopyInputStream {
 public:
  explicit MeteredInput(ZeroCopyInputStream& source) : source_(source) {}

  bool Next(const void** data, int* size) override {
    constexpr int kStretch = 128 << 10;
    ran_out_ |= source_.ByteCount() >= kStretch && MemoryInUse() > MemoryLimit();
    if (ran_out_ || !source_.Next(data, size)) return false;
    if (*size > kStretch) source_.BackUp(std::exchange(*size, kStretch) - kStretch);
    return true;
  }
  void BackUp(int count) override { source_.BackUp(count); }
  bool Skip(int count) override { return source_.Skip(count); }
  int64_t ByteCount() const override { return source_.ByteCount(); }

  bool ran_out() const { return ran_out_; }

 private:
  ZeroCopyInputStream& source_;
  bool ran_out_ = false;
};

}  // namespace

void UnaryCall::Read(ZeroCopyInputStream& source, size_t size, Reader read) {
  // A function in an attr is four messages deep. The rest is for what surrounds the attr, and lets
  // the attr codec be the one to say what is wrong.
  const int max_depth = 4 * ProcessLimits().attr_nesting + 100;
  MeteredInput metered(source);
  const absl::Status status = Catch([&] {
    google::protobuf::io::CodedInputStream in(&metered);
    in.SetRecursionLimit(max_depth);
    in.PushLimit(static_cast<int>(size));
    read(in);
  });
  if (metered.ran_out()) throw std::bad_alloc();
  ThrowIfError(status);
}

}  // namespace headrace
