#include "server/cli/files.h"

#include <cerrno>
#include <cstdio>
#include <memory>

#include "kernels/core/error.h"

namespace headrace {
namespace {

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

[[noreturn]] void FailOn(std::string_view verb, const std::string& path) {
  const int error = errno;
  Throw(absl::ErrnoToStatus(error, absl::StrCat("Cannot ", verb, " ", path)));
}

}  // namespace

std::string ReadFile(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (file == nullptr) FailOn("read", path);
  std::string bytes;
  char block[1 << 16];
  while (const size_t size = std::fread(block, 1, sizeof(block), file.get())) {
    bytes.append(block, size);
  }
  if (std::ferror(file.get()) != 0) FailOn("read", path);
  return bytes;
}

void WriteFile(const std::string& path, std::initializer_list<std::string_view> pieces) {
  const File file(std::fopen(path.c_str(), "wb"));
  if (file == nullptr) FailOn("write", path);
  for (const std::string_view piece : pieces) {
    if (std::fwrite(piece.data(), 1, piece.size(), file.get()) != piece.size())
      FailOn("write", path);
  }
  if (std::fflush(file.get()) != 0) FailOn("write", path);
}

void RefuseWideText(std::string_view bytes, const std::string& path) {
  Require(!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF"), path,
          " is UTF-16 or UTF-32 text. Save it as UTF-8");
}

}  // namespace headrace
