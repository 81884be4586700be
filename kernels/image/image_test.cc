#include "kernels/image/image.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "kernels/image/jpeg_codec.h"
#include "kernels/image/png_codec.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::string_literals;

Tensor Stripes() {
  Tensor image(DType::kUInt8, {20, 18, 3});
  std::iota(image.mutable_flat<uint8_t>().begin(), image.mutable_flat<uint8_t>().end(), 0);
  return image;
}

// One white pixel.
std::string Gif() {
  return "GIF89a\1\0\1\0\x80\0\0\xFF\xFF\xFF\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"s;
}

absl::Status Decode(OpTester& tester, const std::string& file) {
  return tester.Try("DecodeImage", {Tensor::Scalar(file)});
}

TEST(Png, KeepsEveryPixel) {
  EXPECT_EQ(Values<uint8_t>(DecodePng(EncodePng(Stripes()), 0, DType::kUInt8)),
            Values<uint8_t>(Stripes()));
}

TEST(DecodeImage, DamageIsAtWorstAnError) {
  OpTester tester({DefineImageOps});
  JpegWriteOptions progressive;
  progressive.progressive = true;
  for (const std::string& file : {EncodePng(Stripes()), EncodeJpeg(Stripes(), {}),
                                  EncodeJpeg(Stripes(), progressive), Gif()}) {
    ASSERT_TRUE(Decode(tester, file).ok());
    for (size_t i = 0; i + 2 < file.size(); ++i) {
      EXPECT_EQ(Decode(tester, file.substr(0, i)).code(), Code::kInvalidArgument) << i;
      std::string damaged = file;
      damaged[i] = static_cast<char>(~damaged[i]);
      const absl::Status status = Decode(tester, damaged);
      EXPECT_TRUE(status.ok() || status.code() == Code::kInvalidArgument) << status;
    }
  }
}

TEST(DecodeImage, RefusesEnormousImages) {
  OpTester tester({DefineImageOps});
  std::string jpeg = EncodeJpeg(Stripes(), {});
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\xF0\xF0\xF0\xF0");
  EXPECT_THAT(Decode(tester, jpeg).message(), HasSubstr("too large"));
  std::string gif = Gif();
  gif.replace(gif.find(',') + 5, 4, "\x70\x70\x70\x70");
  EXPECT_THAT(Decode(tester, gif).message(), HasSubstr("bigger"));
}

TEST(NonMaxSuppression, DropsOverlapsAndBreaksTiesByIndex) {
  OpTester tester({DefineImageOps});
  const std::vector<Tensor> out = tester.Run(
      "NonMaxSuppression", {MakeTensor<float>({3, 4}, {0, 0, 1, 1, 1, 1.1, 0, 0, 5, 5, 6, 6}),
                            Tensor::Vector<float>({0.5, 0.5, 0.9}), Tensor::Scalar<int32_t>(3)});
  EXPECT_THAT(Values<int32_t>(out[0]), ElementsAre(2, 0));
}

}  // namespace
}  // namespace headrace
