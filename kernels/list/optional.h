#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/core/variant_data.h"
#include "kernels/list/nesting.h"

namespace headrace {

class OpTable;

// A tuple of tensors, or nothing. It travels in a scalar of dtype variant.
struct Optional final : NestingValue {
  static constexpr std::string_view kTypeName = "tensorflow::data::Optional";
  static std::shared_ptr<Optional> Decode(const VariantData& data);

  explicit Optional(std::optional<std::vector<Tensor>> values) : values(std::move(values)) {
    if (this->values) NoteContents(*this->values);
  }
  std::string_view type_name() const override { return kTypeName; }
  VariantData Encode() const override;

  const std::optional<std::vector<Tensor>> values;
};

// What OptionalFromValue gives, or OptionalNone for std::nullopt.
Tensor OptionalTensor(std::optional<std::vector<Tensor>> values);

void DefineOptionals(OpTable& ops);

}  // namespace headrace
