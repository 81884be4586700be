// The CSV dataset: RFC 4180, with "\n", "\r\n" or "\r" between records.
#include "kernels/data/data.h"
#include "kernels/data/file_iterator.h"
#include "kernels/io/field.h"

namespace headrace {
namespace {

struct CsvFormat {
  bool header = false;
  char delimiter = ',';
  bool quotes = true;
  std::string missing;            // A field that counts as empty.
  std::vector<int64_t> selected;  // Sorted. At most one of these two has columns.
  std::vector<int64_t> excluded;
  Element defaults;  // Without an element if the column is required.
};

// Splits one record. It always reads the whole record, so that a bad one spoils no other.
class RecordSplitter {
 public:
  RecordSplitter(FileReader& reader, const CsvFormat& format) : reader_(reader), format_(format) {}

  // Returns false after the last field.
  bool NextField(std::string& field) {
    if (ended_) return false;
    field.clear();
    if (format_.quotes && Accept('"')) {
      ReadQuoted(field);
    } else {
      ReadPlain(field);
    }
    return true;
  }
  // What was wrong with the quotes, if anything.
  std::string_view problem() const { return problem_; }

 private:
  bool Accept(char c) {
    const bool found = reader_.Peek().starts_with(c);
    if (found) reader_.Consume(1);
    return found;
  }

  // Consumes what ends a field, if that comes next.
  bool AcceptEnd() {
    if (Accept(format_.delimiter)) return true;
    const bool carriage_return = Accept('\r');
    ended_ = Accept('\n') || carriage_return || reader_.Peek().empty();
    return ended_;
  }

  template <typename Stop>
  void ReadUntil(std::string& field, Stop stop) {
    while (true) {
      const std::string_view bytes = reader_.Peek();
      const size_t count = std::ranges::find_if(bytes, stop) - bytes.begin();
      field.append(bytes.substr(0, count));
      reader_.Consume(count);
      if (bytes.empty() || count < bytes.size()) return;
    }
  }

  void ReadPlain(std::string& field) {
    ReadUntil(field, [&](char c) { return c == format_.delimiter || c == '\n' || c == '\r'; });
    AcceptEnd();
    if (format_.quotes && field.find('"') != std::string::npos) {
      problem_ = "a field that is not quoted has a quote inside";
    }
  }

  void ReadQuoted(std::string& field) {
    while (true) {
      ReadUntil(field, [](char c) { return c == '"'; });
      if (!Accept('"')) {
        problem_ = "the file ends inside a quoted field";
        ended_ = true;
        return;
      }
      if (AcceptEnd()) return;
      if (!Accept('"')) problem_ = "a quote inside a quoted field is not doubled";
      field.push_back('"');
    }
  }

  FileReader& reader_;
  const CsvFormat& format_;
  bool ended_ = false;
  std::string_view problem_;
};

class CsvIterator final : public FileIterator {
 public:
  CsvIterator(const Opening& /*opening*/, FileList files, CsvFormat format)
      : FileIterator(std::move(files)), format_(std::move(format)) {}

 private:
  // The header waits for Read, so that a bad one fails a single call.
  void Begin(FileReader& /*reader*/) override { header_pending_ = format_.header; }

  void SkipHeader(FileReader& reader) {
    const bool empty = reader.Peek().empty();
    RecordSplitter splitter(reader, format_);
    while (splitter.NextField(field_)) {
    }
    Require(!empty && splitter.problem().empty(), "Cannot read the header of '",
            reader.file().path(), "': ", empty ? "the file is empty" : splitter.problem());
  }

  bool Read(FileReader& reader, Element& out) override {
    if (std::exchange(header_pending_, false) && reader.position() == 0) SkipHeader(reader);
    if (reader.Peek().empty()) return false;
    const int64_t start = reader.position();
    RecordSplitter splitter(reader, format_);
    std::string problem;
    size_t count = 0;
    out.resize(format_.defaults.size());
    for (int64_t column = 0; splitter.NextField(field_); ++column) {
      if (!Wanted(column)) continue;
      if (count < out.size() && problem.empty()) problem = Convert(column, count, out[count]);
      ++count;
    }
    if (count != out.size())
      problem = absl::StrCat("expected ", out.size(), " fields, not ", count);
    if (!splitter.problem().empty()) problem = splitter.problem();
    Require(problem.empty(), "In the record at byte ", start, " of '", reader.file().path(),
            "': ", problem);
    return true;
  }

  bool Wanted(int64_t column) const {
    return format_.selected.empty() ? !std::ranges::binary_search(format_.excluded, column)
                                    : std::ranges::binary_search(format_.selected, column);
  }

  // Returns what is wrong with the field, if anything.
  std::string Convert(int64_t column, size_t component, Tensor& out) const {
    const Tensor& fallback = format_.defaults[component];
    if (field_.empty() || field_ == format_.missing) {
      if (fallback.num_elements() == 0) return absl::StrCat("field ", column, " is required");
      out = fallback.Reshaped({});
      return "";
    }
    out = Tensor(fallback.dtype(), {});
    if (ParseField(field_, out, 0)) return "";
    return absl::StrCat("field ", column, " is not a valid ", out.dtype(), ": ", field_);
  }

  const CsvFormat format_;
  bool header_pending_ = false;
  std::string field_;
};

std::vector<int64_t> Columns(const Call& c, std::string_view name) {
  const Tensor& input = c.inputs(name)[0];
  input.RequireRank(1, name);
  std::vector<int64_t> columns = input.ToInts();
  for (size_t i = 0; i < columns.size(); ++i) {
    Require(columns[i] > (i == 0 ? -1 : columns[i - 1]), name,
            " must be strictly increasing and not negative");
  }
  return columns;
}

template <bool kCanExclude>
DatasetPtr Csv(Call& c) {
  PositiveInput(c, "buffer_size");
  const std::string& delimiter = c.Scalar<std::string>(4);
  Require(delimiter.size() == 1, "field_delim must be one byte, but is '", delimiter, "'");
  const std::span<const Tensor> defaults = c.inputs("record_defaults");
  for (const Tensor& value : defaults) {
    Require(value.rank() <= 1 && value.num_elements() <= 1,
            "A record default must have at most one value, but has shape ", value.shape());
  }
  CsvFormat format = {.header = c.Scalar<bool>(3),
                      .delimiter = delimiter[0],
                      .quotes = c.Scalar<bool>(5),
                      .missing = c.Scalar<std::string>(6),
                      .selected = Columns(c, "select_cols"),
                      .defaults = {defaults.begin(), defaults.end()}};
  if (kCanExclude) format.excluded = Columns(c, "exclude_cols");
  Require(format.selected.empty() || format.selected.size() == defaults.size(), "There are ",
          format.selected.size(), " selected columns but ", defaults.size(), " record defaults");
  Require(format.selected.empty() || format.excluded.empty(),
          "Give select_cols or exclude_cols, not both");
  return MakeDataset<CsvIterator>(
      c, {}, kUnknown, FileList(c, c.Scalar<std::string>(1), /*strict=*/true), std::move(format));
}

}  // namespace

void DefineCsvDatasets(OpTable& ops) {
  const std::string inputs =
      "(filenames: string, compression_type: string, buffer_size: int64, header: bool,"
      " field_delim: string, use_quote_delim: bool, na_value: string, select_cols: int64,"
      " record_defaults: output_types";
  const std::string tail =
      ") -> $dataset; output_types: list({index, float, double, string}) >= 1;"
      " output_shapes: list(shape) >= 1";
  DefinePromotedDataset<Csv<false>>(ops, "CSVDataset" + inputs + tail, /*stateful=*/true);
  DefineDataset<Csv<true>>(ops, "CSVDatasetV2" + inputs + ", exclude_cols: int64" + tail)
      .Stateful();
}

}  // namespace headrace
