// repeat TARGET GRAPHDEF NODE [grpc]: for each number on stdin, runs the node that many times in
// one session, and prints "done" or the first error.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

#include "client/cpp/headrace.h"

int main(int argc, char** argv) {
  namespace hr = headrace::client;
  if (argc < 4) return EXIT_FAILURE;
  const hr::Graph graph;
  absl::Status status =
      graph.Import((std::ostringstream() << std::ifstream(argv[2]).rdbuf()).str());
  const auto session = hr::Session::Connect(argv[1], graph, {.grpc_only = argc > 4});
  status.Update(session.status());
  const hr::Step step = {.targets = {argv[3]}};
  for (int64_t count = 0; std::cin >> count;) {
    while (status.ok() && count-- > 0) status = session->Run(step).status();
    std::cout << (status.ok() ? "done" : status.ToString()) << '\n' << std::flush;
  }
  return status.ok() ? EXIT_SUCCESS : EXIT_FAILURE;
}
