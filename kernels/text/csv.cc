// Records of comma-separated values, as in RFC 4180.
#include <algorithm>
#include <functional>

#include "kernels/core/op_table.h"
#include "kernels/text/parse_number.h"
#include "kernels/text/text.h"

namespace headrace {
namespace {

constexpr int64_t kFieldCost = 100;

// Hands out the fields of one record. Line breaks are skipped where a field would start, and
// otherwise need quotes.
class FieldReader {
 public:
  FieldReader(std::string_view record, char delimiter, bool quotes)
      : rest_(record),
        delimiter_(delimiter),
        quotes_(quotes),
        ends_empty_(record.ends_with(delimiter)) {}

  // Returns false at the end. The field is valid until the next call.
  bool Next(std::string_view& field) {
    while (rest_.starts_with('\n') || rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.empty()) {
      field = {};
      return std::exchange(ends_empty_, false);
    }
    field = quotes_ && rest_[0] == '"' ? TakeQuoted() : TakeBare();
    if (!rest_.empty()) rest_.remove_prefix(1);  // The delimiter.
    return true;
  }

 private:
  std::string_view TakeBare() {
    size_t size = 0;
    for (; size < rest_.size() && rest_[size] != delimiter_; ++size) {
      const char x = rest_[size];
      Require(x != '\n' && x != '\r' && (x != '"' || !quotes_),
              "A field without quotes holds a quote or a line break");
    }
    const std::string_view field = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return field;
  }

  std::string_view TakeQuoted() {
    unquoted_.clear();
    while (true) {
      const size_t quote = rest_.find('"', 1);
      Require(quote != std::string_view::npos, "A field lacks its closing quote");
      unquoted_ += rest_.substr(1, quote - 1);
      rest_.remove_prefix(quote + 1);
      if (rest_.empty() || rest_[0] == delimiter_) return unquoted_;
      Require(rest_[0] == '"', "A quote within a field must be doubled");
      unquoted_ += '"';
    }
  }

  std::string_view rest_;
  const char delimiter_;
  const bool quotes_;
  bool ends_empty_;
  std::string unquoted_;
};

void DecodeCsvShape(Call& c) {
  for (int i = 0; i < c.num_outputs(); ++i) {
    const Tensor& fallback = c.input(i + 1);
    Require(fallback.rank() <= 1 && fallback.num_elements() <= 1, "The default of field ", i,
            " must be one value or none but has shape ", fallback.shape());
    c.Allocate(i, c.input(0).shape());
  }
}

class DecodeCsv final : public Kernel {
 public:
  explicit DecodeCsv(const NodeInfo& node)
      : delimiter_(node.attr<std::string>("field_delim")),
        missing_(node.attr<std::string>("na_value")),
        quotes_(node.attr<bool>("use_quote_delim")),
        selected_(node.attr<std::vector<int64_t>>("select_cols")) {
    Require(delimiter_.size() == 1, "field_delim must be one byte, not '", delimiter_, "'");
    if (selected_.empty()) return;
    Require(selected_.size() == node.outputs.size(), "select_cols names ", selected_.size(),
            " columns but there are ", node.outputs.size(), " defaults");
    Require(selected_[0] >= 0 &&
                std::ranges::adjacent_find(selected_, std::greater_equal()) == selected_.end(),
            "select_cols must rise strictly and must not be negative");
  }

  void Compute(Call& c) override {
    c.ParallelFor(c.input(0).num_elements(), kFieldCost * c.num_outputs(),
                  [&](int64_t begin, int64_t end) {
                    for (int64_t record = begin; record < end; ++record) Decode(c, record);
                  });
  }

 private:
  void Decode(Call& c, int64_t record) const {
    FieldReader reader(c.input(0).raw<std::string>()[record], delimiter_[0], quotes_);
    std::string_view field;
    int64_t column = 0;
    for (int i = 0; i < c.num_outputs(); ++i) {
      for (const int64_t wanted = selected_.empty() ? i : selected_[i]; column <= wanted;
           ++column) {
        Require(reader.Next(field), "Expected ", c.num_outputs(), " fields but record ", record,
                " has ", i);
      }
      Store(c, i, record, field);
    }
    Require(!selected_.empty() || !reader.Next(field), "Expected ", c.num_outputs(),
            " fields but record ", record, " has more");
  }

  void Store(Call& c, int i, int64_t record, std::string_view field) const {
    Dispatch<Floats, Indices, std::string>(c.output_type(i), [&]<typename T>() {
      T& value = c.output(i).mutable_raw<T>()[record];
      if (field.empty() || field == missing_) {
        Require(c.input(i + 1).num_elements() == 1, "Field ", i,
                " is required but missing in record ", record);
        value = *c.input(i + 1).raw<T>();
      } else if constexpr (std::is_same_v<T, std::string>) {
        value = field;
      } else {
        Require(ParseNumber(field, value), "Field ", i, " in record ", record, " is not a valid ",
                kDTypeOf<T>, ": ", field);
      }
    });
  }

  const std::string delimiter_;
  const std::string missing_;
  const bool quotes_;
  const std::vector<int64_t> selected_;  // Empty for all columns.
};

}  // namespace

void DefineCsvOps(OpTable& ops) {
  ops.Define(
         "DecodeCSV(records: string, record_defaults: OUT_TYPE) -> (output: OUT_TYPE); "
         "OUT_TYPE: list({index, float, double, string}) >= 1; field_delim: string = ','; "
         "use_quote_delim: bool = true; na_value: string = ''; select_cols: list(int) = []")
      .Shape(DecodeCsvShape)
      .CpuClass<DecodeCsv>();
}

}  // namespace headrace
