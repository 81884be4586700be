#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "kernels/core/context.h"
#include "kernels/core/variant_data.h"

namespace headrace {

// One tensor for each component.
using Element = std::vector<Tensor>;

// An iterator's state on its way into or out of a checkpoint. The same calls do both: they record
// their arguments when saving and overwrite them when restoring. A restored value may be anything,
// so code must check those that it relies on. A state that does not fit is INVALID_ARGUMENT.
class Archive {
 public:
  // For saving. `strict` refuses pipelines whose functions have state, which is never saved.
  Archive(const Context& context, bool strict) : context_(context), strict_(strict) {}
  // For restoring what Finish returned.
  Archive(const Context& context, const Variant& saved);

  Variant Finish();

  const Context& context() const { return context_; }
  bool restoring() const { return restoring_; }
  bool strict() const { return strict_; }

  void Value(int64_t& value);
  void Value(bool& value);
  void Value(std::string& value);
  void Value(absl::Status& value);
  void Value(Element& value);
  template <typename... Rest>
  void Values(Rest&... values) {
    (Value(values), ...);
  }

  // A value from 0 to `limit`.
  void Index(int64_t& value, int64_t limit);
  // The size of a container, each of whose items will transfer at least one value.
  size_t Size(size_t size);
  // Returns the saved condition.
  bool Flag(bool condition);
  // A container of anything that Value takes.
  template <typename Container>
  void List(Container& items) {
    items.resize(Size(items.size()));
    for (auto& item : items) Value(item);
  }
  // Checks that the state was saved by the same kind of iterator.
  void Tag(std::string_view kind);

  static void Check(bool condition);

 private:
  void Value(Tensor& value);

  const Context& context_;
  const bool restoring_ = false;
  const bool strict_ = false;
  std::vector<int64_t> numbers_;
  std::vector<Tensor> tensors_;
  size_t next_number_ = 0;
  size_t next_tensor_ = 0;
};

}  // namespace headrace
