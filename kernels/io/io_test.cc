#include "kernels/io/io.h"

#include <sys/stat.h>

#include <thread>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/io/checksum.h"
#include "kernels/io/file_reader.h"
#include "kernels/io/monitor.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

std::string FileWith(std::string_view contents) {
  std::string path = ::testing::TempDir() + "/contents";
  OutputFile(path).Append(contents);
  return path;
}

std::vector<std::string> Lines(std::string_view contents) {
  FileReader reader(FileWith(contents), Compression::kNone);
  std::vector<std::string> lines;
  for (std::string line; reader.ReadLine(line);) lines.push_back(line);
  return lines;
}

TEST(File, AFifoIsRefusedInsteadOfAwaited) {
  const TemporaryPath fifo(::testing::TempDir() + "/fifo");
  ASSERT_EQ(mkfifo(fifo.path().c_str(), 0600), 0);
  OpTester tester({DefineIoOps});
  const Tensor path = Tensor::Scalar(fifo.path());
  EXPECT_EQ(tester.Try("ReadFile", {path}).code(), Code::kFailedPrecondition);
  EXPECT_EQ(tester.Try("WriteFile", {path, path}).code(), Code::kFailedPrecondition);
}

TEST(FileReader, LinesLoseCarriageReturnsButKeepAByteOrderMark) {
  EXPECT_THAT(Lines("\xef\xbb\xbfone\r\n\r\nlast"), ElementsAre("\xef\xbb\xbfone", "", "last"));
  const std::string longer_than_the_buffer(300'000, 'x');
  EXPECT_THAT(Lines(longer_than_the_buffer + "\n"), ElementsAre(longer_than_the_buffer));
}

TEST(FileReader, ARecordThatClaimsAHugeLengthIsDataLoss) {
  const uint64_t length = uint64_t{1} << 62;
  const uint32_t checksum = Checksum().Add(BytesOf(length)).masked();
  FileReader reader(FileWith(absl::StrCat(BytesOf(length), BytesOf(checksum), "x")),
                    Compression::kNone);
  std::string record;
  EXPECT_EQ(Catch([&] { reader.ReadRecord(record); }).code(), Code::kDataLoss);
}

TEST(Turnstile, WaitingForATurnCanBeCancelled) {
  Turnstile turnstile;
  CancellationToken first, second;
  const Turnstile::Turn held(turnstile, first);
  const std::jthread canceller([&] { second.Cancel(absl::DeadlineExceededError("")); });
  EXPECT_EQ(Catch([&] { const Turnstile::Turn turn(turnstile, second); }).code(),
            Code::kDeadlineExceeded);
}

}  // namespace
}  // namespace headrace
