#include <future>
#include <random>

#include "grpcpp/generic/callback_generic_service.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server_builder.h"
#include "gtest/gtest.h"
#include "kernels/limits/memory.h"
#include "protos/introduction.pb.h"
#include "server/transport/grpc_bytes.h"
#include "server/transport/grpc_link.h"
#include "server/transport/pipe_link.h"
#include "server/transport/port.h"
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

TEST(Framing, ADamagedHeaderIsAnErrorOrAnotherMessage) {
  const std::string frame(EncodeMessage(
      {.kind = Kind::kTensor, .iterations = {3}, .tensors = {Tensor::Scalar(std::string("a"))}}));
  int refused = 0;
  for (size_t at = 0; at < frame.size(); ++at) {
    std::string damaged = frame;
    damaged[at] ^= 0x55;
    const absl::Status status = Catch([&] { MessageDecoder().Consume(damaged, [](Message) {}); });
    refused += status.ok() ? 0 : 1;
  }
  EXPECT_GT(refused, 20);
}

struct Pairing {
  const char* name;
  LinkKinds near, far;
  bool is_fast;
};

// The promises of every link. A process here answers each kStart with its own tensors, unless it
// has none.
class LinkTest : public testing::TestWithParam<Pairing> {
 protected:
  static constexpr uint64_t kFar = 2;

  LinkTest() {
    grpc::ServerBuilder builder;
    builder.experimental().AddPassiveListener(grpc::InsecureServerCredentials(), listener_);
    builder.RegisterCallbackGenericService(&service_);
    server_ = builder.BuildAndStart();
    port_.Start({[this](OwnedFd fd) { ThrowIfError(listener_->AcceptConnectedFd(fd.Release())); },
                 [this](std::unique_ptr<Pipe> pipe) {
                   ++fast_links_;
                   OpenPipeLink(std::move(pipe), Network().silence, far_.Accept());
                 }});
  }
  ~LinkTest() override {
    port_.Stop();
    near_.Shutdown();
    far_.Shutdown();
    server_->Shutdown();
    near_.Join();
    far_.Join();
  }

  std::shared_ptr<Peer> Connect(uint64_t incarnation) {
    return near_.Connect(port_.address(), incarnation);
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
    if (!message.tensors.empty() || !message.status.ok()) from->SendNow(message);
  }

  // Whether the port opens a link for the ticket.
  bool Admits(const std::string& ticket) {
    const Deadline deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    const OwnedFd socket = headrace::Connect(SocketAddress::Resolve(port_.address())[0], deadline);
    return Catch([&] { PresentTicket(socket, kLinkGreeting, ticket, deadline); }).ok();
  }

  Switchboard near_{"near", 1, Network{GetParam().near}, Echo};
  Switchboard far_{"far", kFar, Network{GetParam().far}, Echo};
  Port port_{"127.0.0.1:0", GetParam().far};
  std::atomic<int> fast_links_ = 0;

 private:
  class Answer final : public grpc::ServerGenericBidiReactor {
   public:
    explicit Answer(const std::string& bytes) : bytes_(ToByteBuffer(absl::Cord(bytes))) {
      StartWriteAndFinish(&bytes_, {}, grpc::Status::OK);
    }
    void OnDone() override { delete this; }

   private:
    grpc::ByteBuffer bytes_;
  };

  struct Service final : grpc::CallbackGenericService {
    explicit Service(LinkTest& test) : test(test) {}
    grpc::ServerGenericBidiReactor* CreateReactor(
        grpc::GenericCallbackServerContext* context) override {
      if (context->method() == kLinkMethod) return AcceptGrpcLink(context, test.far_.Accept());
      pb::Introduction offer;
      test.port_.Introduce(offer);
      return new Answer(offer.SerializeAsString());
    }
    LinkTest& test;
  } service_{*this};
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<grpc::experimental::PassiveListener> listener_;
};

constexpr LinkKinds kMemoryOnly = {.tcp = false}, kTcpOnly = {.shared_memory = false};
INSTANTIATE_TEST_SUITE_P(Links, LinkTest,
                         testing::Values(Pairing{"SharedMemory", {}, kMemoryOnly, true},
                                         Pairing{"Tcp", {}, kTcpOnly, true},
                                         Pairing{"Grpc", {false, false}, {}, false},
                                         Pairing{"Fallback", kMemoryOnly, kTcpOnly, false}),
                         [](const auto& info) { return info.param.name; });

TEST_P(LinkTest, CarriesSmallAndLargeTensorsWhole) {
  const std::shared_ptr<Peer> peer = Connect(kFar);
  const std::vector<int64_t> sizes = {1, 1'500'000, 0, 300, 700'001};
  std::vector<std::future<Message>> replies;
  replies.reserve(sizes.size());
  for (const int64_t size : sizes) replies.push_back(Ask(*peer, replies.size(), {Ramp(size)}));
  for (size_t i = 0; i < sizes.size(); ++i) {
    EXPECT_TRUE(replies[i].get().tensors.at(0).ToInts() == Ramp(sizes[i]).ToInts());
  }
  EXPECT_EQ(fast_links_, GetParam().is_fast ? 1 : 0);
}

TEST_P(LinkTest, ManyThreadsMaySendAtOnceInBothDirections) {
  ASSERT_TRUE(Ask(*Connect(kFar), 0, {Ramp(1)}).get().status.ok());
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int t = 1; t <= 4; ++t) {
    threads.emplace_back([this, t] {
      std::mt19937 random(t);
      const std::shared_ptr<Peer> peer = t % 2 == 0 ? Connect(kFar) : far_.Connect("", 1);
      for (int i = 0; i < 100; ++i) {
        const int64_t size = 1 + static_cast<int64_t>(random() % (i % 10 == 0 ? 300'000 : 100));
        const Tensor back = Ask(*peer, t * 1000 + i, {Ramp(size)}).get().tensors.at(0);
        ASSERT_EQ(back.flat<int64_t>().back(), size - 1);
      }
    });
  }
}

TEST_P(LinkTest, ATensorWithoutRoomFailsItsMessageButNotTheLink) {
  const std::shared_ptr<Peer> peer = Connect(kFar);
  const Tensor large = Ramp(2'000'000);
  const size_t usual = MemoryLimit();
  SetMemoryLimit(MemoryInUse() + (4 << 20));
  const Message refusal = Ask(*peer, 1, {Ramp(9), large, Ramp(900)}).get();
  SetMemoryLimit(usual);
  EXPECT_EQ(refusal.status.code(), Code::kResourceExhausted);
  EXPECT_EQ(Ask(*peer, 2, {Ramp(7)}).get().tensors.at(0).ToInts(), Ramp(7).ToInts());
}

TEST_P(LinkTest, APingIsAnsweredAfterAllThatWasSentBefore) {
  const std::shared_ptr<Peer> peer = Connect(kFar);
  std::future<Message> echo = Ask(*peer, 1, {Ramp(1'000'000)});
  std::promise<std::future_status> seen;
  std::future<std::future_status> answered = seen.get_future();
  peer->Ask({.kind = Kind::kPing}, [&echo, seen = std::move(seen)](const Message&) mutable {
    seen.set_value(echo.wait_for(std::chrono::seconds(0)));
  });
  EXPECT_EQ(answered.get(), std::future_status::ready);
  EXPECT_EQ(peer->traffic().task, "far");
  EXPECT_GT(peer->traffic().sent_bytes, 8'000'000);
  EXPECT_GT(peer->traffic().received_bytes, 8'000'000);
}

TEST_P(LinkTest, ATicketWorksOnceAndAnotherNever) {
  pb::Introduction offer;
  port_.Introduce(offer);
  EXPECT_FALSE(Admits(RandomBytes(2 * kHalfTicketBytes)));
  EXPECT_EQ(Admits(offer.ticket()), GetParam().far.tcp);
  EXPECT_FALSE(Admits(offer.ticket()));
}

TEST_P(LinkTest, ATaskThatIsNotListeningIsUnavailable) {
  port_.Stop();
  EXPECT_EQ(Ask(*Connect(kFar), 1, {Ramp(1)}).get().status.code(), Code::kUnavailable);
}

TEST_P(LinkTest, TheCalledSideUsesTheSameLink) {
  ASSERT_TRUE(Ask(*Connect(kFar), 1, {Ramp(1)}).get().status.ok());
  EXPECT_EQ(Ask(*far_.Connect("never-dialed", 1), 2, {Ramp(3)}).get().tensors.size(), 1);
}

TEST_P(LinkTest, ARestartedPeerIsAborted) {
  EXPECT_EQ(Ask(*Connect(kFar + 1), 1, {Ramp(1)}).get().status.code(), Code::kAborted);
}

TEST_P(LinkTest, LosingThePeerAnswersWhatWaitsForIt) {
  const std::shared_ptr<Peer> peer = Connect(kFar);
  std::future<Message> unanswered = Ask(*peer, 1, {});
  ASSERT_TRUE(Ask(*peer, 2, {Ramp(1)}).get().status.ok());
  far_.Shutdown();
  EXPECT_EQ(unanswered.get().status.code(), Code::kUnavailable);
  EXPECT_EQ(Ask(*peer, 3, {Ramp(1)}).get().status.code(), Code::kUnavailable);
}

}  // namespace
}  // namespace headrace
