// The files that a command is given. Unlike those of ops, they may be pipes. Failures are thrown.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace headrace {

std::string ReadFile(const std::string& path);
void WriteFile(const std::string& path, std::initializer_list<std::string_view> pieces);

// Refuses text that starts with the mark of UTF-16 or UTF-32, as PowerShell writes it.
void RefuseWideText(std::string_view bytes, const std::string& path);

}  // namespace headrace
