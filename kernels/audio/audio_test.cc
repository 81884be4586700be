#include "kernels/audio/audio.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "kernels/audio/wav.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string Stereo() {
  return EncodeWav(Tensor::Vector<float>({0.5, -0.25, 2, -2}).Reshaped({2, 2}), 8000);
}

TEST(DecodeWav, PadsWithSilenceAndRepeatsTheLastChannel) {
  OpTester tester({DefineAudioOps});
  const std::vector<Tensor> results = tester.Run("DecodeWav", {Tensor::Scalar(Stereo())},
                                                 {{"desired_channels", 3}, {"desired_samples", 3}});
  EXPECT_THAT(results[0].flat<float>(),
              ElementsAre(0.5, -0.25, -0.25, 32767 / 32768.0, -1, -1, 0, 0, 0));
  EXPECT_EQ(results[1].scalar<int32_t>(), 8000);
}

TEST(WavFile, SkipsChunksOfOddSizeWithOrWithoutTheirPadding) {
  using std::string_literals::operator""s;
  for (const std::string& chunk : {"LIST\1\0\0\0x\0"s, "LIST\1\0\0\0x"s}) {
    const std::string bytes = Stereo().insert(36, chunk).insert(12, chunk) + chunk;
    EXPECT_EQ(WavFile(bytes).Sample(0, 1), -0.25);
  }
}

TEST(WavFile, NamesWhatItCannotRead) {
  const auto problem = [](const std::string& bytes) {
    return std::string(Catch([&] { const WavFile file(bytes); }).message());
  };
  EXPECT_THAT(problem("OggS"), HasSubstr("do not begin"));
  EXPECT_THAT(problem(Stereo().substr(0, 50)), HasSubstr("cut short"));
  EXPECT_THAT(problem(Stereo().replace(34, 1, "\x18")), HasSubstr("24-bit"));
  EXPECT_THAT(problem(Stereo().substr(0, 36)), HasSubstr("no chunk of samples"));
}

TEST(WavFile, DamageIsAnErrorOrLeavesEverySampleReadable) {
  for (int seed = 1; seed <= 5000; ++seed) {
    std::mt19937 random(seed);
    std::string bytes = Stereo();
    for (int i = 0; i < 2; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    std::optional<WavFile> file;
    const absl::Status status = Catch([&] { file.emplace(bytes); });
    ASSERT_TRUE(status.ok() || absl::IsInvalidArgument(status)) << status;
    if (file.has_value() && file->frames() > 0) {
      ASSERT_LE(std::abs(file->Sample(file->frames() - 1, file->channels() - 1)), 1);
    }
  }
}

}  // namespace
}  // namespace headrace
