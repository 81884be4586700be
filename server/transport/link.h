#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "server/transport/message.h"

namespace headrace {

// An ordered, two-way pipe of messages between two processes. It delivers everything until it
// closes, and nothing after. Thread-safe; never blocks.
class Link {
 public:
  virtual ~Link() = default;
  // Queues whole messages, as EncodeMessage gives them, or drops them if the link is closed.
  virtual void Send(absl::Cord frames) = 0;
  // Sets what is queued on its way, as one batch.
  virtual void Flush() = 0;
  virtual void Close() = 0;
  // Told of each heartbeat that this side sends, for a link that has no clock of its own.
  virtual void OnBeat() {}
  // A literal, for people.
  virtual std::string_view kind() const = 0;
};

// Hears one link, one call at a time, on threads that must not be kept long.
class LinkListener {
 public:
  virtual ~LinkListener() = default;
  // The first call, made before the link is handed to anyone else.
  virtual void OnOpen(std::shared_ptr<Link> link) = 0;
  virtual void OnMessage(Message message) = 0;
  // The last call.
  virtual void OnClose(const absl::Status& reason) = 0;
};

// Starts to connect a link to "host:port", and calls OnOpen before it returns. A failure shows as
// OnClose.
using Dialer = std::function<void(const std::string& address, std::unique_ptr<LinkListener>)>;

}  // namespace headrace
