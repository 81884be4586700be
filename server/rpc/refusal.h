#pragma once

#include "absl/status/status.h"
#include "grpcpp/generic/callback_generic_service.h"

namespace headrace {

// Ends a call of any kind at once, with the status.
class Refusal final : public grpc::ServerGenericBidiReactor {
 public:
  explicit Refusal(const absl::Status& status) {
    Finish({static_cast<grpc::StatusCode>(status.code()), std::string(status.message())});
  }
  void OnDone() override { delete this; }
};

// All that a caller without TLS gets from a task that has it. A dropped connection would leave
// TensorFlow's client trying again for minutes, without a word on why.
class TlsRequired final : public grpc::CallbackGenericService {
 public:
  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* /*context*/) override {
    return new Refusal(
        absl::UnauthenticatedError("This server needs TLS. Use a grpcs:// target, or `headrace "
                                   "proxy` for TensorFlow's client"));
  }
};

}  // namespace headrace
