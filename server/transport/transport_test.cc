#include <future>

#include "grpcpp/generic/callback_generic_service.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server_builder.h"
#include "gtest/gtest.h"
#include "server/transport/framing.h"
#include "server/transport/grpc_link.h"
#include "server/transport/switchboard.h"

namespace headrace {
namespace {

using Kind = Message::Kind;

Tensor Ramp(int64_t size) {
  Tensor tensor(DType::kInt64, {size});
  for (int64_t i = 0; i < size; ++i) tensor.mutable_flat<int64_t>()[i] = i;
  return tensor;
}

TEST(Framing, MessagesSurviveBeingCutAnywhere) {
  const Message sent{
      .kind = Kind::kTensor,
      .iterations = {3, 4},
      .status = absl::AbortedError("why"),
      .tensors = {Ramp(2000), Tensor(), Tensor::Scalar(std::string("text")), Ramp(0)}};
  const std::string stream = std::string(EncodeMessage(sent)) + std::string(EncodeMessage(sent));
  for (const size_t piece : {1, 3, 1000, 1 << 20}) {
    MessageDecoder decoder;
    std::vector<std::string> received;
    for (size_t at = 0; at < stream.size(); at += piece) {
      decoder.Consume(std::string_view(stream).substr(at, piece), [&](const Message& message) {
        received.emplace_back(EncodeMessage(message));
      });
    }
    EXPECT_EQ(received, std::vector(2, std::string(EncodeMessage(sent))));
  }
}

// The promises of every link. A process here answers each kStart with its own tensors, unless it
// has none.
class LinkTest : public testing::Test, grpc::CallbackGenericService {
 protected:
  static constexpr uint64_t kFar = 2;

  LinkTest() {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port_);
    builder.RegisterCallbackGenericService(this);
    server_ = builder.BuildAndStart();
  }
  ~LinkTest() override {
    near_.Shutdown();
    far_.Shutdown();
    server_->Shutdown();
    near_.Join();
    far_.Join();
  }

  std::shared_ptr<Peer> Connect(uint64_t incarnation) {
    return near_.Connect(absl::StrCat("127.0.0.1:", port_), incarnation);
  }
  static std::future<Message> Ask(Peer& peer, uint64_t step, std::vector<Tensor> tensors) {
    std::promise<Message> reply;
    std::future<Message> future = reply.get_future();
    peer.Start(
        {.kind = Kind::kStart, .step = step, .tensors = std::move(tensors)},
        [reply = std::move(reply)](Message done) mutable { reply.set_value(std::move(done)); });
    return future;
  }
  static void Echo(const std::shared_ptr<Peer>& from, Message message) {
    message.kind = Kind::kDone;
    if (!message.tensors.empty()) from->SendNow(message);
  }

  Switchboard near_{1, DialGrpcLink, Echo};
  Switchboard far_{kFar, DialGrpcLink, Echo};

 private:
  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* context) override {
    return AcceptGrpcLink(context, far_.Accept());
  }

  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

TEST_F(LinkTest, CarriesSmallAndLargeTensorsWhole) {
  const std::shared_ptr<Peer> peer = Connect(kFar);
  const std::vector<int64_t> sizes = {1, 1'500'000, 0, 300, 700'001};
  std::vector<std::future<Message>> replies;
  replies.reserve(sizes.size());
  for (const int64_t size : sizes) replies.push_back(Ask(*peer, replies.size(), {Ramp(size)}));
  for (size_t i = 0; i < sizes.size(); ++i) {
    EXPECT_TRUE(replies[i].get().tensors.at(0).ToInts() == Ramp(sizes[i]).ToInts());
  }
}

TEST_F(LinkTest, TheCalledSideUsesTheSameLink) {
  ASSERT_TRUE(Ask(*Connect(kFar), 1, {Ramp(1)}).get().status.ok());
  EXPECT_EQ(Ask(*far_.Connect("never-dialed", 1), 2, {Ramp(3)}).get().tensors.size(), 1);
}

TEST_F(LinkTest, ARestartedPeerIsAborted) {
  EXPECT_EQ(Ask(*Connect(kFar + 1), 1, {Ramp(1)}).get().status.code(), Code::kAborted);
}

TEST_F(LinkTest, LosingThePeerAnswersWhatWaitsForIt) {
  const std::shared_ptr<Peer> peer = Connect(kFar);
  std::future<Message> unanswered = Ask(*peer, 1, {});
  ASSERT_TRUE(Ask(*peer, 2, {Ramp(1)}).get().status.ok());
  far_.Shutdown();
  EXPECT_EQ(unanswered.get().status.code(), Code::kUnavailable);
  EXPECT_EQ(Ask(*peer, 3, {Ramp(1)}).get().status.code(), Code::kUnavailable);
}

}  // namespace
}  // namespace headrace
