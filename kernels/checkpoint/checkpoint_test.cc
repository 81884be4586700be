#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/checkpoint/bundle.h"
#include "kernels/io/checksum.h"
#include "kernels/io/file.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

class Checkpoint : public ::testing::Test {
 protected:
  void Save(const Tensor& value) {
    BundleWriter writer(prefix_);
    writer.Add("x", value);
    writer.Finish();
  }
  Code Load(DType dtype) {
    return Catch([&] { BundleReader(prefix_).Read("x", dtype); }).code();
  }
  std::vector<int32_t> Ints() {
    return Values<int32_t>(BundleReader(prefix_).Read("x", DType::kInt32));
  }
  size_t NumFiles() { return MatchFiles(prefix_ + "*").size(); }

  const std::string prefix_ =
      ::testing::TempDir() + "/" + ::testing::UnitTest::GetInstance()->current_test_info()->name();
};

TEST_F(Checkpoint, AnAbandonedSaveLeavesTheOldOneAndNoLitter) {
  Save(Tensor::Scalar(1));
  BundleWriter(prefix_).Add("x", Tensor::Scalar(2));
  EXPECT_THAT(Ints(), ElementsAre(1));
  Save(Tensor::Scalar(3));
  EXPECT_THAT(Ints(), ElementsAre(3));
  EXPECT_EQ(NumFiles(), 2);
}

TEST_F(Checkpoint, SlicesAreReadAcrossTheirSeams) {
  BundleWriter writer(prefix_);
  writer.AddSlice("x", TensorSlice::Parse("2 3 -:0,1"), MakeTensor<int32_t>({2, 1}, {1, 4}));
  writer.AddSlice("x", TensorSlice::Parse("2 3 -:1,2"), MakeTensor<int32_t>({2, 2}, {2, 3, 5, 6}));
  writer.Finish();
  EXPECT_THAT(Ints(), ElementsAre(1, 2, 3, 4, 5, 6));
  const TensorSlice corner = TensorSlice::Parse("2 3 1,1:0,2");
  EXPECT_THAT(Values<int32_t>(BundleReader(prefix_).ReadSlice("x", DType::kInt32, corner)),
              ElementsAre(4, 5));
}

TEST_F(Checkpoint, DamageAnywhereIsDataLossOrHarmless) {
  const std::vector<std::string> words = {"one", "", "three"};
  Save(Tensor::Vector(words));
  for (const std::string& path : MatchFiles(prefix_ + "*")) {
    const std::string intact = ReadWholeFile(path);
    for (size_t i = 0; i < intact.size(); ++i) {
      OutputFile(path).Append(intact.substr(0, i));
      EXPECT_EQ(Load(DType::kString), Code::kDataLoss) << path << " cut at " << i;
      std::string flipped = intact;
      flipped[i] = static_cast<char>(~flipped[i]);
      OutputFile(path).Append(flipped);
      if (Load(DType::kString) == Code::kDataLoss) continue;
      // An index has padding and a block that nothing reads.
      EXPECT_EQ(Values<std::string>(BundleReader(prefix_).Read("x", DType::kString)), words);
    }
    OutputFile(path).Append(intact);
  }
}

TEST_F(Checkpoint, ABlockWhoseSizeWrapsAroundIsDataLoss) {
  using std::string_literals::operator""s;
  // The root block lists one block, at 0 and of 2^64 - 5 bytes.
  std::string table = "\0\1\x0bz\0\xfb"s + std::string(8, '\xff') + "\1\0\0\0\0\1\0\0\0"s;
  std::string footer = "\0\0\0"s + static_cast<char>(table.size());
  footer.resize(40);
  table += '\0';
  table += BytesOf(Checksum().Add(table).masked());
  OutputFile(prefix_ + ".index").Append(table + footer + "\x57\xfb\x80\x8b\x24\x75\x47\xdb");
  EXPECT_EQ(Load(DType::kInt32), Code::kDataLoss);
}

}  // namespace
}  // namespace headrace
