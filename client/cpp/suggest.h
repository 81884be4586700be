#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace headrace::client {

// ". Did you mean 'a' or 'b'?", to end a message about `wrong`, or "" if no candidate is near it.
std::string DidYouMean(std::string_view wrong, const std::vector<std::string_view>& candidates);

}  // namespace headrace::client
