// What the HTTP port serves.
#pragma once

#include <string>
#include <string_view>

#include "server/status/status_source.h"

namespace headrace {

struct HttpReply {
  int code;
  std::string body;
  std::string type = "text/plain; charset=utf-8";
};

// Whether the path only says that the task is up, and so needs no token.
bool IsProbe(std::string_view path);

// May block, and never throws.
HttpReply AnswerRoute(const StatusSource& source, std::string_view path);

}  // namespace headrace
