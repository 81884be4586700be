#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "kernels/core/cancellation.h"

namespace headrace {

// Keeps a callback registered with a token while it lives. If the token is already cancelled, the
// constructor runs the callback. As with Deregister, the callback must own what it touches.
class CancellationWatch {
 public:
  CancellationWatch() = default;
  CancellationWatch(std::shared_ptr<CancellationToken> token, CancellationToken::Callback callback)
      : token_(std::move(token)), id_(token_->Register(callback)) {
    if (!id_) callback(token_->cause());
  }
  // Passes the cancellation of `parent` on to `child`.
  CancellationWatch(std::shared_ptr<CancellationToken> parent,
                    std::shared_ptr<CancellationToken> child)
      : CancellationWatch(std::move(parent), [child = std::move(child)](const absl::Status& cause) {
          child->Cancel(cause);
        }) {}

  CancellationWatch(CancellationWatch&&) noexcept = default;
  CancellationWatch& operator=(CancellationWatch&& other) noexcept {
    std::swap(token_, other.token_);
    std::swap(id_, other.id_);
    return *this;
  }
  ~CancellationWatch() {
    if (token_ != nullptr && id_) token_->Deregister(*id_);
  }

 private:
  std::shared_ptr<CancellationToken> token_;
  std::optional<CancellationToken::Id> id_;
};

}  // namespace headrace
