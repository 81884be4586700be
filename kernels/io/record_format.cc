#include "kernels/io/record_format.h"

#include "kernels/io/file_reader.h"

namespace headrace {
namespace {

template <bool kReadFile>
class SingleRecord final : public RecordSource {
 public:
  SingleRecord(const Attrs& /*attrs*/, std::string work) : work_(std::move(work)) {}

  bool Read(std::string& key, std::string& value) override {
    key = work_;
    value = kReadFile ? ReadWholeFile(work_) : work_;
    return true;
  }

 private:
  const std::string work_;
};

class TextLines final : public RecordSource {
 public:
  TextLines(const Attrs& attrs, const std::string& path) : reader_(path, Compression::kNone) {
    const int64_t header_lines = attrs.Get<int64_t>("skip_header_lines");
    for (std::string line; number_ < header_lines && reader_.ReadLine(line);) ++number_;
  }

  bool Read(std::string& key, std::string& value) override {
    key = absl::StrCat(reader_.file().path(), ":", ++number_);
    return reader_.ReadLine(value);
  }

 private:
  FileReader reader_;
  int64_t number_ = 0;
};

class TfRecords final : public RecordSource {
 public:
  TfRecords(const Attrs& attrs, const std::string& path)
      : reader_(path, CompressionNamed(attrs.Get<std::string>("compression_type"))) {}

  bool Read(std::string& key, std::string& value) override {
    key = absl::StrCat(reader_.file().path(), ":", reader_.position());
    return reader_.ReadRecord(value);
  }

 private:
  FileReader reader_;
};

// Records start hop_bytes apart, so they may overlap. A partial one at the end is left out.
class FixedLengthRecords final : public RecordSource {
 public:
  FixedLengthRecords(const Attrs& attrs, const std::string& path)
      : reader_(path, CompressionNamed(attrs.GetOr<std::string>("encoding", ""))),
        size_(attrs.Get<int64_t>("record_bytes")),
        hop_(attrs.Get<int64_t>("hop_bytes") > 0 ? attrs.Get<int64_t>("hop_bytes") : size_),
        window_size_(size_ + attrs.Get<int64_t>("footer_bytes")) {
    reader_.Skip(attrs.Get<int64_t>("header_bytes"));
  }

  bool Read(std::string& key, std::string& value) override {
    if (!reader_.Read(window_size_ - window_.size(), value)) return false;
    window_ += value;
    key = absl::StrCat(reader_.file().path(), ":", number_++);
    value = window_.substr(0, size_);
    if (hop_ > window_.size()) reader_.Skip(static_cast<int64_t>(hop_ - window_.size()));
    window_.erase(0, hop_);
    return true;
  }

 private:
  FileReader reader_;
  const uint64_t size_;
  const uint64_t hop_;
  const uint64_t window_size_;  // A record counts only if a footer's worth of bytes follows it.
  std::string window_;          // What has been read from the next record's start on.
  int64_t number_ = 0;
};

template <typename Source>
std::unique_ptr<RecordSource> Open(const Attrs& attrs, const std::string& work) {
  return std::make_unique<Source>(attrs, work);
}

}  // namespace

const RecordFormat kIdentityFormat = {Open<SingleRecord<false>>, /*single_record=*/true};
const RecordFormat kWholeFileFormat = {Open<SingleRecord<true>>, /*single_record=*/true};
const RecordFormat kTextLineFormat = {Open<TextLines>};
const RecordFormat kTfRecordFormat = {Open<TfRecords>};
const RecordFormat kFixedLengthFormat = {Open<FixedLengthRecords>};

}  // namespace headrace
