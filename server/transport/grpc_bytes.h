#pragma once

#include "absl/strings/cord.h"
#include "grpcpp/support/byte_buffer.h"

namespace headrace {

// The buffer shares the cord's large chunks.
grpc::ByteBuffer ToByteBuffer(const absl::Cord& bytes);

}  // namespace headrace
