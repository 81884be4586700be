// The requests and replies of tensorflow.MasterService, so that only one file needs the generated
// code. Large tensors are written with no copy and read with one. Decoding throws.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/cord.h"
#include "client/cpp/session.h"

namespace headrace::client {

// A step, with the names that the server knows.
struct StepNames {
  std::vector<std::string> feeds;
  std::vector<std::string> fetches;
  std::vector<std::string> targets;
  std::vector<std::string> watched;
};

// A session on the server, and how often its graph has been extended.
struct SessionVersion {
  std::string handle;
  int64_t graph_version = 0;
};

absl::Cord EncodeCreateSession(absl::Cord graph_def, const SessionOptions& options);
SessionVersion DecodeCreateSession(const absl::Cord& reply);

absl::Cord EncodeExtendSession(const SessionVersion& session, absl::Cord graph_def);
int64_t DecodeExtendSession(const absl::Cord& reply);

absl::Cord EncodeRunStep(const std::string& session, const StepNames& names, const Step& step);
Results DecodeRunStep(const absl::Cord& reply, const std::vector<std::string>& fetches,
                      bool watching);

absl::Cord EncodeMakeCallable(const std::string& session, const StepNames& names,
                              const RunOptions& options);
int64_t DecodeMakeCallable(const absl::Cord& reply);

absl::Cord EncodeRunCallable(const std::string& session, int64_t callable,
                             const std::vector<Tensor>& feeds);
Results DecodeRunCallable(const absl::Cord& reply, size_t num_fetches, bool watching);

absl::Cord EncodeReleaseCallable(const std::string& session, int64_t callable);
absl::Cord EncodeCloseSession(const std::string& session);

absl::Cord EncodeListDevices(const std::string& session);
std::vector<DeviceDescription> DecodeListDevices(const absl::Cord& reply);

}  // namespace headrace::client
