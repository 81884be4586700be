// CSV text, for DecodeCSV and for the dataset. The bits of the first byte are the options.
#include "kernels/data/data.h"
#include "kernels/data/dataset.h"
#include "kernels/text/text.h"
#include "tests/fuzz/engine.h"
#include "tests/fuzz/reused_tester.h"

namespace headrace {
namespace {

Tensor Text(std::string_view text) { return Tensor::Scalar(std::string(text)); }

void Run(std::string_view input) {
  OpTester& tester = ReusedTester<DefineTextOps, DefineDataOps>();
  if (input.empty()) return;
  const bool quotes = input[0] & 1, header = input[0] & 2, select = input[0] & 4;
  const bool exclude = !select && (input[0] & 8);
  const std::string_view text = input.substr(1);
  const std::vector<int64_t> columns = {0, 2, 3}, none;
  const std::vector<Tensor> defaults = {Text("?"), Tensor(DType::kInt32, {0}), Tensor::Scalar(1.0)};

  std::vector<Tensor> inputs = {Text(text.substr(0, text.rfind('\n')))};
  inputs.insert(inputs.end(), defaults.begin(), defaults.end());
  tester
      .Try("DecodeCSV", inputs,
           {{"use_quote_delim", quotes},
            {"na_value", "NA"},
            {"select_cols", select ? columns : none}})
      .IgnoreError();

  WriteScratchFile("table", text);
  inputs = {Text("table"),
            Text(""),
            Tensor::Scalar<int64_t>(1),
            Tensor::Scalar(header),
            Text(","),
            Tensor::Scalar(quotes),
            Text("NA"),
            Tensor::Vector(select ? columns : none)};
  inputs.insert(inputs.end(), defaults.begin(), defaults.end());
  inputs.push_back(Tensor::Vector(exclude ? std::vector<int64_t>{1} : none));
  const Attrs attrs = {{"output_shapes", std::vector<PartialShape>(defaults.size())}};
  const DatasetPtr dataset = DatasetIn(tester.Run("CSVDatasetV2", inputs, attrs)[0]);
  const Context context = tester.context();
  Upstream rows(dataset, context);
  Element row;
  for (size_t calls = 0; !rows.ended(); ++calls) {
    Expect(calls <= text.size() + 1, "each row or error takes some of the file");
    Catch([&] { rows.Next(context, row); }).IgnoreError();
  }
}

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (char options = 0; options < 12; ++options) {
    const std::string skipped = options < 4 ? "" : "x,";
    seeds.push_back(options + absl::StrCat(R"("a,""b""",)", skipped, "-12,3.5e2\n"));
    seeds.push_back(options + absl::StrCat("NA,", skipped, " 7,\r\nb,", skipped, "8,inf"));
  }
  return seeds;
}

}  // namespace

FuzzTarget Target() { return {Run, Seeds}; }

}  // namespace headrace
