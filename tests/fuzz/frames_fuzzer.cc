// The bytes of a link, which must give the same messages however they are cut up.
#include "server/transport/framing.h"
#include "tests/fuzz/engine.h"
#include "tests/fuzz/samples.h"

namespace headrace {
namespace {

// The messages up to the first error, encoded again.
std::string Decode(std::string_view bytes, size_t piece) {
  MessageDecoder decoder;
  std::string encoded;
  const auto deliver = [&](const Message& message) {
    encoded += std::string(EncodeMessage(message));
  };
  Catch([&] {
    while (!bytes.empty()) {
      const std::span<char> elements = decoder.Destination();
      if (elements.empty()) {
        decoder.Consume(bytes.substr(0, piece), deliver);
        bytes.remove_prefix(std::min(piece, bytes.size()));
      } else {
        const size_t count = bytes.copy(elements.data(), std::min(piece, elements.size()));
        bytes.remove_prefix(count);
        decoder.Advance(count, deliver);
      }
    }
  }).IgnoreError();
  return encoded;
}

void Run(std::string_view input) {
  const std::string whole = Decode(input, input.size());
  Expect(Decode(input, 1 + input.size() % 61) == whole, "cuts do not matter");
}

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  const std::string abort(EncodeMessage(
      {.kind = Message::Kind::kAbort, .status = absl::AbortedError("why"), .details = "more"}));
  for (const Tensor& tensor : SampleTensors()) {
    const Message message = {
        .kind = Message::Kind::kTensor, .iterations = {1, 2}, .tensors = {tensor, Tensor()}};
    seeds.push_back(std::string(EncodeMessage(message)) + abort);
  }
  return seeds;
}

}  // namespace

FuzzTarget Target() { return {Run, Seeds}; }

}  // namespace headrace
