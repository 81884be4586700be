#include "kernels/core/error.h"

#include <new>
#include <stdexcept>

#include "kernels/limits/memory.h"

namespace headrace {

Error::Error(absl::Status status) : status_(std::move(status)), text_(status_.ToString()) {}

void Throw(absl::Status status) { throw Error(std::move(status)); }

void Throw(Code code, const std::string& message) { throw Error(absl::Status(code, message)); }

absl::Status CurrentExceptionStatus() {
  try {
    throw;
  } catch (const Error& error) {
    return error.status();
  } catch (const std::bad_alloc&) {
    const MemoryGuard explaining(false);
    return absl::ResourceExhaustedError(absl::StrCat("Out of memory: the task's limit is ",
                                                     MemoryLimit(), " bytes (--memory-limit)"));
  } catch (const std::length_error&) {
    return absl::ResourceExhaustedError("Out of memory: a size is beyond what can be allocated");
  } catch (const std::exception& error) {
    return absl::InternalError(error.what());
  }
}

absl::Status Catch(absl::FunctionRef<void()> body) {
  try {
    body();
    return absl::OkStatus();
  } catch (const std::exception&) {
    return CurrentExceptionStatus();
  }
}

}  // namespace headrace
