// load TARGET CLIENTS SECONDS [grpc]: runs null steps from that many sessions at once, and prints
// their count and latencies as JSON.
#include <algorithm>
#include <barrier>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#include "absl/strings/numbers.h"
#include "client/cpp/headrace.h"

namespace {

namespace hr = headrace::client;
using Clock = std::chrono::steady_clock;
using Microseconds = std::chrono::duration<double, std::micro>;

void Check(const absl::Status& status) {
  if (status.ok()) return;
  std::fprintf(stderr, "%s\n", status.ToString().c_str());
  std::_Exit(EXIT_FAILURE);
}

std::vector<double> TimeSteps(const char* target, const hr::SessionOptions& options, double seconds,
                              std::barrier<>& start) {
  const hr::Graph g;
  const auto x = hr::Placeholder(g, headrace::DType::kFloat, {});
  const hr::Step step = {.feeds = {{x, headrace::Tensor::Scalar(1.0F)}},
                         .fetches = {hr::Add(g, x, 1.0)}};
  const auto session = hr::Session::Connect(target, g, options);
  Check(session.status());
  const auto run = [&] {
    const auto results = session->Run(step);
    Check(results.status());
    if (results->fetches[0].scalar<float>() != 2) Check(absl::InternalError("A result is wrong"));
  };
  run();
  start.arrive_and_wait();
  std::vector<double> latencies;
  const auto end = Clock::now() + std::chrono::duration<double>(seconds);
  for (auto began = Clock::now(); began < end; began = Clock::now()) {
    run();
    latencies.push_back(Microseconds(Clock::now() - began).count());
  }
  return latencies;
}

}  // namespace

int main(int argc, char** argv) {
  int clients = 0;
  double seconds = 0;
  if (argc < 4 || !absl::SimpleAtoi(argv[2], &clients) || !absl::SimpleAtod(argv[3], &seconds) ||
      clients < 1 || !(seconds > 0)) {
    Check(absl::InvalidArgumentError("Usage: load TARGET CLIENTS SECONDS [grpc]"));
  }
  const hr::SessionOptions options = {.grpc_only = argc > 4};
  std::barrier start(clients + 1);
  std::vector<std::vector<double>> each(clients);
  std::vector<std::jthread> threads;
  threads.reserve(clients);
  for (std::vector<double>& own : each) {
    threads.emplace_back([&] { own = TimeSteps(argv[1], options, seconds, start); });
  }
  start.arrive_and_wait();
  const auto began = Clock::now();
  threads.clear();
  const std::chrono::duration<double> taken = Clock::now() - began;

  std::vector<double> all;
  for (const std::vector<double>& own : each) all.insert(all.end(), own.begin(), own.end());
  if (all.empty()) Check(absl::InvalidArgumentError("The time is too short for one step"));
  std::ranges::sort(all);
  std::printf("{\"steps\": %zu, \"seconds\": %.4f, \"p50_us\": %.1f, \"p99_us\": %.1f}\n",
              all.size(), taken.count(), all[all.size() / 2], all[all.size() * 99 / 100]);
}
