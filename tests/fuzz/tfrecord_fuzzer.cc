// A TFRecord file. The first byte says how it is compressed, and whether the rest is so already.
#include <zlib.h>

#include "kernels/core/error.h"
#include "kernels/io/file_reader.h"
#include "tests/fuzz/checksums.h"
#include "tests/fuzz/engine.h"

namespace headrace {
namespace {

std::string Deflate(std::string bytes, Compression compression) {
  if (compression == Compression::kNone) return bytes;
  z_stream stream = {};
  const int window_bits = compression == Compression::kGzip ? 16 + 9 : 9;
  deflateInit2(&stream, 1, Z_DEFLATED, window_bits, 1, Z_DEFAULT_STRATEGY);
  std::string deflated(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(deflated.data());
  stream.avail_out = deflated.size();
  deflate(&stream, Z_FINISH);
  deflated.resize(stream.total_out);
  deflateEnd(&stream);
  return deflated;
}

void Run(std::string_view input) {
  if (input.empty()) return;
  const uint8_t mode = input[0];
  const auto compression = static_cast<Compression>(mode % 3);
  const std::string bytes = FillInChecksums(std::string(input.substr(1)));
  WriteScratchFile("records", mode < 3 ? bytes : Deflate(bytes, compression));
  FileReader reader("records", compression);
  constexpr int64_t kFramingBytes = 16;
  std::string record;
  for (int64_t end = 0; reader.ReadRecord(record);) {
    end += kFramingBytes + std::ssize(record);
    Expect(reader.position() == end, "records follow each other");
  }
}

std::vector<std::string> Seeds() {
  std::string file;
  for (const std::string_view record : {"first", "", "the third record"}) {
    absl::StrAppend(&file, BytesOf(record.size()), kChecksumMark, record, kChecksumMark);
  }
  std::vector<std::string> seeds;
  for (char mode = 0; mode < 3; ++mode) {
    seeds.push_back(mode + Deflate(FillInChecksums(file), static_cast<Compression>(mode)));
    seeds.push_back(static_cast<char>(mode + 3) + file);
  }
  return seeds;
}

}  // namespace

FuzzTarget Target() { return {Run, Seeds}; }

}  // namespace headrace
