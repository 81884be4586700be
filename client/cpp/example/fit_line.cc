// Fits y = w * x + b by gradient descent on a server: fit_line grpc://HOST:PORT
#include <cstdio>
#include <vector>

#include "client/cpp/headrace.h"

namespace hr = headrace::client;
using headrace::DType;
using headrace::Tensor;

absl::Status FitLine(const char* target) {
  // Each op passes on the errors of its inputs, so only the session's results need checking.
  const hr::Graph g;
  const auto x = hr::Placeholder(g.Named("x"), DType::kFloat, {-1});
  const auto y = hr::Placeholder(g.Named("y"), DType::kFloat, {-1});
  const auto w = hr::MakeVariable(g, "w", 0.0);
  const auto b = hr::MakeVariable(g, "b", 0.0);
  if (!w.ok()) return w.status();
  if (!b.ok()) return b.status();
  const auto line = hr::Add(g, hr::Multiply(g, hr::Read(g, w), x), hr::Read(g, b));
  const auto error = hr::Subtract(g, line, y);

  const hr::Scope train = g.Sub("train");
  const auto descend = [&](const hr::Variable& variable, const hr::Input& slopes) {
    return hr::AssignSub(train, variable, hr::Multiply(train, hr::Mean(train, slopes, 0), 0.2));
  };
  const auto update =
      hr::Group(train, {descend(*w, hr::Multiply(train, error, x)), descend(*b, error)});

  const auto session = hr::Session::Connect(target, g, {.isolate_state = true});
  if (!session.ok()) return session.status();
  const auto initialized = session->Run({.targets = {w->initializer, b->initializer}});
  if (!initialized.ok()) return initialized.status();

  const auto step = session->MakeCallable({.feeds = {x, y}, .targets = {update}});
  if (!step.ok()) return step.status();
  const std::vector<Tensor> data = {Tensor::Vector<float>({-1, 0, 1, 2}),
                                    Tensor::Vector<float>({-1, 2, 5, 8})};
  for (int i = 0; i < 100; ++i) {
    if (const auto stepped = step->Run(data); !stepped.ok()) return stepped.status();
  }

  // The graph may grow while the session is open.
  const hr::PendingRun pending = session->RunAsync({.fetches = {hr::Read(g, w), hr::Read(g, b)}});
  const auto results = pending.Wait();
  if (!results.ok()) return results.status();
  std::printf("y = %.2f * x + %.2f\n", results->fetches[0].scalar<float>(),
              results->fetches[1].scalar<float>());
  return absl::OkStatus();
}

int main(int argc, char** argv) {
  const absl::Status status = FitLine(argc > 1 ? argv[1] : "grpc://127.0.0.1:2222");
  if (!status.ok()) std::fprintf(stderr, "%s\n", status.ToString().c_str());
  return status.ok() ? 0 : 1;
}
