// Regular expressions, in RE2's syntax.
#include <memory>
#include <mutex>

#include "kernels/core/op_table.h"
#include "kernels/text/map_strings.h"
#include "kernels/text/text.h"
#include "re2/re2.h"

namespace headrace {
namespace {

constexpr int64_t kMatchCost = 1000;

// Takes the pattern from an attr if the op has one, and otherwise from input 1, which seldom
// changes between steps.
class RegexKernel : public Kernel {
 public:
  explicit RegexKernel(const NodeInfo& node) : fixed_(node.attrs.Has("pattern")) {
    if (fixed_) regex_ = Compile(node.attr<std::string>("pattern"));
  }

 protected:
  std::shared_ptr<const RE2> Regex(const Call& c) {
    if (fixed_) return regex_;
    const auto& pattern = c.Scalar<std::string>(1);
    const std::lock_guard lock(mutex_);
    if (regex_ == nullptr || regex_->pattern() != pattern) regex_ = Compile(pattern);
    return regex_;
  }

 private:
  static std::shared_ptr<const RE2> Compile(const std::string& pattern) {
    auto regex = std::make_shared<const RE2>(pattern, RE2::Quiet);
    Require(regex->ok(), "Invalid pattern '", pattern, "': ", regex->error());
    return regex;
  }

  const bool fixed_;
  std::mutex mutex_;
  std::shared_ptr<const RE2> regex_;
};

class FullMatch final : public RegexKernel {
 public:
  using RegexKernel::RegexKernel;
  void Compute(Call& c) override {
    const std::shared_ptr<const RE2> regex = Regex(c);
    MapStrings(c, kMatchCost,
               [&](const std::string& text) { return RE2::FullMatch(text, *regex); });
  }
};

class Replace final : public RegexKernel {
 public:
  using RegexKernel::RegexKernel;
  void Compute(Call& c) override {
    const std::shared_ptr<const RE2> regex = Regex(c);
    const std::string& rewrite =
        c.num_inputs() == 3 ? c.Scalar<std::string>(2) : c.attr<std::string>("rewrite");
    const bool global = c.attr<bool>("replace_global");
    MapStrings(c, kMatchCost, [&](std::string text) {
      if (global) {
        RE2::GlobalReplace(&text, *regex, rewrite);
      } else {
        RE2::Replace(&text, *regex, rewrite);
      }
      return text;
    });
  }
};

}  // namespace

void DefineRegexOps(OpTable& ops) {
  ops.Define("RegexFullMatch(input: string, pattern: string) -> (output: bool)")
      .Shape(kLikeInput)
      .CpuClass<FullMatch>();
  ops.Define("StaticRegexFullMatch(input: string) -> (output: bool); pattern: string")
      .Shape(kLikeInput)
      .CpuClass<FullMatch>();
  ops.Define(
         "RegexReplace(input: string, pattern: string, rewrite: string) -> (output: string); "
         "replace_global: bool = true")
      .Shape(kLikeInput)
      .CpuClass<Replace>();
  ops.Define(
         "StaticRegexReplace(input: string) -> (output: string); pattern: string; "
         "rewrite: string; replace_global: bool = true")
      .Shape(kLikeInput)
      .CpuClass<Replace>();
}

}  // namespace headrace
