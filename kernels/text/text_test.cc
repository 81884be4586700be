#include "kernels/text/text.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/testing/op_tester.h"
#include "kernels/text/hash.h"
#include "kernels/text/utf8.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

Tensor Strings(const std::vector<std::string>& values) { return Tensor::Vector(values); }

// A length-delimited field of fewer than 128 bytes.
std::string Field(int number, const std::string& payload) {
  return std::string{static_cast<char>(number << 3 | 2), static_cast<char>(payload.size())} +
         payload;
}

std::string ExampleWithInts(const std::string& key, const std::string& list) {
  return Field(1, Field(1, Field(1, key) + Field(2, Field(3, list))));
}

class TextTest : public ::testing::Test {
 protected:
  std::vector<int64_t> ParseInts(const std::string& example) {
    const Attrs attrs = {{"num_sparse", 1},
                         {"sparse_keys", std::vector<std::string>{"x"}},
                         {"sparse_types", std::vector{DType::kInt64}},
                         {"dense_keys", AttrValue::List()},
                         {"dense_shapes", AttrValue::List()}};
    return Values<int64_t>(ops_.Run("ParseSingleExample", {Tensor::Scalar(example)}, attrs)[1]);
  }

  OpTester ops_{DefineTextOps};
};

TEST(Hash, SipHashGivesTheValueInItsPaper) {
  std::string message;
  for (char byte = 0; byte < 15; ++byte) message += byte;
  EXPECT_EQ(SipHash(0x0706050403020100, 0x0f0e0d0c0b0a0908, message), 0xa129ca6149be45e5);
}

TEST(Utf8, EveryCharacterSurvivesARoundTrip) {
  for (int32_t character = 0; character <= 0x10FFFF; ++character) {
    if (!IsCodePoint(character)) continue;
    std::string text;
    AppendUtf8(character, text);
    std::string_view rest = text;
    ASSERT_TRUE(TakeUtf8(rest) == character && rest.empty()) << character;
  }
}

TEST_F(TextTest, ExampleListsMayMixPackedAndLoneNumbers) {
  EXPECT_THAT(ParseInts(ExampleWithInts("x", "\x08\x01" + Field(1, "\x02\x80\x01") + "\x08\x03")),
              ElementsAre(1, 2, 128, 3));
}

TEST_F(TextTest, TheLastOfConcatenatedExamplesWins) {
  EXPECT_THAT(ParseInts(ExampleWithInts("x", "\x08\x01") + ExampleWithInts("x", "\x08\x02") +
                        ExampleWithInts("y", "\x08\x03")),
              ElementsAre(2));
}

TEST_F(TextTest, EveryTruncatedExampleIsRefused) {
  const std::string example = ExampleWithInts("x", Field(1, "\x02\x80\x01"));
  for (size_t size = 1; size < example.size(); ++size) {
    EXPECT_EQ(Catch([&] { ParseInts(example.substr(0, size)); }).code(), Code::kInvalidArgument);
  }
}

TEST_F(TextTest, CsvFieldsInQuotesKeepDelimitersAndQuotes) {
  const auto out = ops_.Run("DecodeCSV", {Strings({R"("a,""b""",)"}), Strings({}), Strings({"-"})});
  EXPECT_THAT(Values<std::string>(out[0]), ElementsAre(R"(a,"b")"));
  EXPECT_THAT(Values<std::string>(out[1]), ElementsAre("-"));
}

TEST_F(TextTest, BadAttrsAreRefused) {
  const auto expect_refused = [&](std::string_view op, std::vector<Tensor> inputs, Attrs attrs) {
    EXPECT_EQ(ops_.Try(op, std::move(inputs), std::move(attrs)).code(), Code::kInvalidArgument)
        << op;
  };
  const Tensor text = Strings({"1,2"});
  expect_refused("StaticRegexFullMatch", {text}, {{"pattern", "("}});
  expect_refused("StringToHashBucketStrong", {text}, {{"num_buckets", 2}, {"key", std::vector{1}}});
  expect_refused("AsString", {Tensor::Scalar(1)}, {{"fill", "n"}});
  expect_refused("AsString", {Tensor::Scalar(1)}, {{"precision", 2}});
  expect_refused("DecodeCSV", {text, text, text}, {{"select_cols", std::vector{1, 0}}});
}

}  // namespace
}  // namespace headrace
