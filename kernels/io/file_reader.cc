#include "kernels/io/file_reader.h"

#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "kernels/core/error.h"
#include "kernels/io/checksum.h"

namespace headrace {
namespace {

constexpr size_t kBufferBytes = 128 << 10;

template <typename T>
T Load(const std::string& bytes, size_t offset) {
  T number;
  std::memcpy(&number, bytes.data() + offset, sizeof(T));
  return number;
}

}  // namespace

class FileReader::Inflater {
 public:
  Inflater(const InputFile& file, Compression compression)
      : file_(file), gzip_(compression == Compression::kGzip) {
    constexpr int kGzipFraming = 16;
    if (inflateInit2(&stream_, MAX_WBITS + (gzip_ ? kGzipFraming : 0)) != Z_OK) {
      Fail(Code::kResourceExhausted, "Out of memory when opening '", file.path(), "'");
    }
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  // Returns 0 only at the end. What precedes damage is delivered before the damage is reported.
  size_t Read(char* out, size_t capacity) {
    stream_.next_out = reinterpret_cast<Bytef*>(out);
    stream_.avail_out = capacity;
    while (stream_.avail_out == capacity && !ended_) {
      if (damaged_) {
        Fail(Code::kDataLoss, "Cannot inflate '", file_.path(), "' as ", gzip_ ? "GZIP" : "ZLIB",
             ": ", stream_.msg != nullptr ? stream_.msg : "the data is damaged");
      }
      Inflate();
    }
    return capacity - stream_.avail_out;
  }

 private:
  void Inflate() {
    if (stream_.avail_in == 0) {
      stream_.next_in = reinterpret_cast<Bytef*>(input_);
      stream_.avail_in = file_.ReadAt(offset_, sizeof(input_), input_);
      offset_ += stream_.avail_in;
    }
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result == Z_STREAM_END && gzip_) {
      inflateReset(&stream_);  // A gzip file may be several joined together.
    } else if (result == Z_STREAM_END || result == Z_BUF_ERROR) {
      ended_ = true;
    } else {
      damaged_ = result != Z_OK;
    }
  }

  const InputFile& file_;
  const bool gzip_;
  z_stream stream_ = {};
  int64_t offset_ = 0;
  bool ended_ = false;
  bool damaged_ = false;
  char input_[kBufferBytes];
};

Compression CompressionNamed(std::string_view name) {
  if (name == "ZLIB") return Compression::kZlib;
  return name == "GZIP" ? Compression::kGzip : Compression::kNone;
}

FileReader::FileReader(std::string path, Compression compression)
    : file_(std::move(path)),
      compression_(compression),
      inflater_(compression == Compression::kNone ? nullptr
                                                  : std::make_unique<Inflater>(file_, compression)),
      buffer_(std::make_unique_for_overwrite<char[]>(kBufferBytes)) {}

FileReader::~FileReader() = default;

int64_t FileReader::PositionOfFooter(int64_t count) const {
  constexpr int64_t kAll = std::numeric_limits<int64_t>::max();
  if (inflater_ == nullptr) return file_.size() - count;
  if (count == 0) return kAll;
  FileReader scout(file_.path(), compression_);
  scout.Skip(kAll);
  return scout.position() - count;
}

void FileReader::Refill() {
  const size_t count = inflater_ != nullptr
                           ? inflater_->Read(buffer_.get(), kBufferBytes)
                           : file_.ReadAt(buffer_end_, kBufferBytes, buffer_.get());
  unread_ = {buffer_.get(), count};
  buffer_end_ += count;
}

bool FileReader::Read(uint64_t count, std::string& out) {
  out.clear();
  // The count may come from the file, so it is trusted no further than the file's size.
  out.reserve(std::min<uint64_t>(count, file_.size()));
  while (out.size() < count) {
    const std::string_view piece = Peek().substr(0, count - out.size());
    if (piece.empty()) return false;
    out.append(piece);
    Consume(piece.size());
  }
  return true;
}

bool FileReader::Skip(int64_t count) {
  if (inflater_ == nullptr && count > std::ssize(unread_) && count <= file_.size() - position()) {
    buffer_end_ = position() + count;
    unread_ = {};
    return true;
  }
  while (count > 0) {
    const int64_t step = std::min<int64_t>(count, Peek().size());
    if (step == 0) return false;
    Consume(step);
    count -= step;
  }
  return true;
}

bool FileReader::ReadLine(std::string& line) {
  line.clear();
  bool complete = false;
  while (!complete && !Peek().empty()) {
    const std::string_view piece = unread_.substr(0, unread_.find('\n'));
    complete = piece.size() < unread_.size();
    line.append(piece);
    Consume(piece.size() + complete);
  }
  if (line.find('\r') != std::string::npos) std::erase(line, '\r');
  return complete || !line.empty();
}

// A record is its length in 8 bytes, their checksum, the data, and its checksum.
bool FileReader::ReadRecord(std::string& record) {
  if (Peek().empty()) return false;
  const int64_t start = position();
  const auto check = [&](bool condition, std::string_view problem) {
    if (!condition) {
      Fail(Code::kDataLoss, problem, " record at byte ", start, " of '", file_.path(), "'",
           start == 0 ? ". Is it a TFRecord file, and is the compression type right?" : "");
    }
  };
  std::string frame;
  check(Read(sizeof(uint64_t) + sizeof(uint32_t), frame), "A truncated");
  const auto length = Load<uint64_t>(frame, 0);
  check(Checksum().Add(BytesOf(length)).masked() == Load<uint32_t>(frame, sizeof(length)),
        "A corrupted");
  check(Read(length, record) && Read(sizeof(uint32_t), frame), "A truncated");
  check(Checksum().Add(record).masked() == Load<uint32_t>(frame, 0), "A corrupted");
  return true;
}

}  // namespace headrace
