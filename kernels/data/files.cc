// Datasets of lines and records in files.
#include "kernels/data/data.h"
#include "kernels/data/file_iterator.h"

namespace headrace {

FileList::FileList(const Call& c, const std::string& compression, bool strict)
    : paths(c.input(0)), compression(CompressionNamed(compression)) {
  Require(paths.rank() <= 1, "filenames must be a scalar or a vector, but has shape ",
          paths.shape());
  Require(!strict || compression.empty() || this->compression != Compression::kNone,
          "The compression type must be '', 'ZLIB' or 'GZIP', but is '", compression, "'");
  const Tensor& buffer_size = c.inputs("buffer_size")[0];
  buffer_size.RequireRank(0, "buffer_size");
  // It is only a hint. For TFRecord files, clients send -1 when the user gave none.
  Require(buffer_size.ToInt() >= (strict ? 0 : kAutotune), "buffer_size must not be negative");
}

bool FileIterator::Next(const Context& context, Element& out) {
  while (index_ < files_.paths.num_elements()) {
    if (!reader_) Open();
    try {
      if (Read(*reader_, out)) return true;
    } catch (const Error& error) {
      if (absl::IsDataLoss(error.status())) Advance();
      throw;
    }
    Advance();
    context.cancellation->ThrowIfCancelled();
  }
  return false;
}

void FileIterator::Transfer(Archive& archive) {
  int64_t position = reader_ ? reader_->position() : -1;
  archive.Index(index_, files_.paths.num_elements() - (position >= 0));
  archive.Value(position);
  if (!archive.restoring() || position < 0) return;
  Archive::Check(index_ < files_.paths.num_elements());
  Open();
  if (position < reader_->position() || !reader_->Skip(position - reader_->position())) {
    Fail(Code::kDataLoss, "'", reader_->file().path(),
         "' has changed since the iterator was saved");
  }
}

void FileIterator::Open() {
  reader_.emplace(files_.paths.flat<std::string>()[index_], files_.compression);
  if (const absl::Status status = Catch([&] { Begin(*reader_); }); !status.ok()) {
    reader_.reset();
    Throw(status);
  }
}

void FileIterator::Advance() {
  reader_.reset();
  ++index_;
}

namespace {

class TextLineIterator final : public FileIterator {
 public:
  TextLineIterator(const Opening& /*opening*/, FileList files) : FileIterator(std::move(files)) {}

 private:
  bool Read(FileReader& reader, Element& out) override {
    SetSingle(out, Tensor(DType::kString, {}));
    return reader.ReadLine(*out[0].mutable_raw<std::string>());
  }
};

DatasetPtr TextLines(Call& c) {
  return MakeDataset<TextLineIterator>(c, {}, kUnknown,
                                       FileList(c, c.Scalar<std::string>(1), /*strict=*/true));
}

class RecordIterator final : public FileIterator {
 public:
  RecordIterator(const Opening& /*opening*/, FileList files, std::vector<int64_t> offsets)
      : FileIterator(std::move(files)), offsets_(std::move(offsets)) {}

 private:
  void Begin(FileReader& reader) override {
    if (!offsets_.empty()) reader.Skip(offsets_[file_index()]);
  }
  bool Read(FileReader& reader, Element& out) override {
    SetSingle(out, Tensor(DType::kString, {}));
    return reader.ReadRecord(*out[0].mutable_raw<std::string>());
  }

  const std::vector<int64_t> offsets_;  // Where to start in each file, or none.
};

DatasetPtr Records(Call& c) {
  std::vector<int64_t> offsets;
  if (c.num_inputs() > 3) {
    offsets = c.input(3).ToInts();
    Require(std::ssize(offsets) == c.input(0).num_elements(), "Each file needs one byte offset");
  }
  return MakeDataset<RecordIterator>(
      c, {}, kUnknown, FileList(c, c.Scalar<std::string>(1), /*strict=*/false), std::move(offsets));
}

struct FixedLayout {
  int64_t header;
  int64_t record;
  int64_t footer;
};

class FixedLengthIterator final : public FileIterator {
 public:
  FixedLengthIterator(const Opening& /*opening*/, FileList files, FixedLayout layout)
      : FileIterator(std::move(files)), layout_(layout) {}

 private:
  void Begin(FileReader& reader) override {
    end_ = reader.PositionOfFooter(layout_.footer);
    if (files().compression == Compression::kNone) {
      Require(end_ >= layout_.header && (end_ - layout_.header) % layout_.record == 0, "'",
              reader.file().path(), "' has ", reader.file().size(), " bytes, which is not a header",
              " of ", layout_.header, ", records of ", layout_.record, " and a footer of ",
              layout_.footer);
    }
    reader.Skip(layout_.header);
  }
  bool Read(FileReader& reader, Element& out) override {
    if (reader.position() >= end_ || reader.Peek().empty()) return false;
    SetSingle(out, Tensor(DType::kString, {}));
    if (layout_.record > end_ - reader.position() ||
        !reader.Read(layout_.record, *out[0].mutable_raw<std::string>())) {
      Fail(Code::kDataLoss, "'", reader.file().path(), "' ends in the middle of a record");
    }
    return true;
  }

  const FixedLayout layout_;
  int64_t end_ = 0;
};

DatasetPtr FixedLengthRecords(Call& c) {
  const FixedLayout layout = {c.ScalarInt(1), PositiveInput(c, "record_bytes"), c.ScalarInt(3)};
  Require(layout.header >= 0 && layout.footer >= 0,
          "header_bytes and footer_bytes must not be negative");
  const std::string compression = c.num_inputs() > 5 ? c.Scalar<std::string>(5) : "";
  return MakeDataset<FixedLengthIterator>(c, {}, kUnknown,
                                          FileList(c, compression, /*strict=*/true), layout);
}

}  // namespace

void DefineFileDatasets(OpTable& ops) {
  const std::string files = "(filenames: string, compression_type: string, buffer_size: int64";
  const std::string fixed =
      "(filenames: string, header_bytes: int64, record_bytes: int64, footer_bytes: int64,"
      " buffer_size: int64";
  const std::string tail = ") -> $dataset; $metadata";
  DefineDataset<TextLines>(ops, "TextLineDataset" + files + tail).Stateful();
  DefineDataset<Records>(ops, "TFRecordDataset" + files + tail).Stateful();
  DefineDataset<Records>(ops, "TFRecordDatasetV2" + files + ", byte_offsets: int64" + tail)
      .Stateful();
  DefineDataset<FixedLengthRecords>(ops, "FixedLengthRecordDataset" + fixed + tail).Stateful();
  DefineDataset<FixedLengthRecords>(
      ops, "FixedLengthRecordDatasetV2" + fixed + ", compression_type: string" + tail)
      .Stateful();
}

}  // namespace headrace
