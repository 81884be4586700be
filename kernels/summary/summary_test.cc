#include "kernels/summary/summary.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "kernels/image/png_codec.h"
#include "kernels/testing/op_tester.h"
#include "protos/summary.pb.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

Tensor Tag() { return Tensor::Scalar<std::string>("tag"); }

pb::Summary Parse(const std::vector<Tensor>& outputs) {
  pb::Summary summary;
  EXPECT_TRUE(summary.ParseFromString(outputs[0].scalar<std::string>()));
  return summary;
}

TEST(HistogramSummary, JoinsEmptyBucketsAndHoldsTheLargestValue) {
  OpTester tester({DefineSummaryOps});
  const Tensor values = Tensor::Vector<double>({1, 1, std::numeric_limits<double>::max()});
  const pb::Summary summary = Parse(tester.Run("HistogramSummary", {Tag(), values}));
  EXPECT_THAT(summary.value(0).histo().bucket(), ElementsAre(0, 2, 0, 1));
}

TEST(ImageSummary, PaintsPixelsThatAreNotFiniteRed) {
  OpTester tester({DefineSummaryOps});
  const Tensor image =
      MakeTensor<float>({1, 1, 2, 3}, {0, 1, 1, 5, 5, std::numeric_limits<float>::infinity()});
  const pb::Summary summary = Parse(tester.Run("ImageSummary", {Tag(), image}));
  EXPECT_EQ(summary.value(0).tag(), "tag/image/0");
  const std::string& png = summary.value(0).image().encoded_image_string();
  EXPECT_THAT(Values<uint8_t>(DecodePng(png, 0, DType::kUInt8)),
              ElementsAre(0, 255, 255, 255, 0, 0));
}

TEST(MergeSummary, RefusesARepeatedTag) {
  OpTester tester({DefineSummaryOps});
  const Tensor scalar = tester.Run("ScalarSummary", {Tag(), Tensor::Scalar(1.0F)})[0];
  EXPECT_EQ(Parse(tester.Run("MergeSummary", {scalar})).value(0).simple_value(), 1);
  EXPECT_EQ(tester.Try("MergeSummary", {scalar, scalar}).code(), Code::kInvalidArgument);
}

}  // namespace
}  // namespace headrace
