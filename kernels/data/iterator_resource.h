#pragma once

#include <memory>
#include <mutex>
#include <string_view>

#include "kernels/core/resource.h"
#include "kernels/data/dataset.h"

namespace headrace {

// What an iterator's handle names: a pass over a dataset, which initializing replaces. Steps take
// turns at it, so its methods may block. All but Initialize throw FAILED_PRECONDITION before that.
class IteratorResource final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "iterator";

  explicit IteratorResource(ElementSpec spec) : spec_(std::move(spec)) {}

  const ElementSpec& spec() const { return spec_; }

  // Does not wait for a step that is still busy with the previous pass.
  void Initialize(const Context& context, const Dataset& dataset);
  bool initialized();
  // As Iterator::Next.
  bool Next(const Context& context, Element& out);
  // See Archive for `strict`. A restore that fails changes nothing.
  Variant Save(const Context& context, bool strict);
  void Restore(const Context& context, const Variant& saved);

 private:
  struct Pass;

  std::shared_ptr<Pass> Current();
  void Replace(std::shared_ptr<Pass> pass);

  const ElementSpec spec_;
  std::mutex mutex_;
  std::shared_ptr<Pass> pass_;
};

}  // namespace headrace
