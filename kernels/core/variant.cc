#include "kernels/core/variant.h"

#include "kernels/core/variant_data.h"

namespace headrace {
namespace {

class EncodedValue final : public VariantValue {
 public:
  explicit EncodedValue(VariantData data) : data_(std::move(data)) {}
  std::string_view type_name() const override { return data_.type_name; }
  VariantData Encode() const override { return data_; }
  const VariantData& data() const { return data_; }

 private:
  const VariantData data_;
};

}  // namespace

VariantData VariantValue::Encode() const {
  Fail(Code::kInvalidArgument, "A value of type ", type_name(), " cannot leave its task");
}

const VariantData* Variant::EncodedAs(std::string_view type_name) const {
  const auto* encoded = dynamic_cast<const EncodedValue*>(value_.get());
  return encoded != nullptr && encoded->type_name() == type_name ? &encoded->data() : nullptr;
}

void Variant::FailType(std::string_view expected) const {
  Fail(Code::kInvalidArgument, "Expected a ", expected, " but got ",
       empty() ? "an empty variant" : value_->type_name());
}

Variant EncodedVariant(VariantData data) {
  return Variant(std::make_shared<EncodedValue>(std::move(data)));
}

Tensor VariantScalar(std::shared_ptr<VariantValue> value) {
  return Tensor::Scalar(Variant(std::move(value)));
}

}  // namespace headrace
