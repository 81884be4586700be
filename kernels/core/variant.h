#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace headrace {

class Tensor;
struct VariantData;

// An object that travels in a tensor of dtype variant or resource. Tensors share it, so it is
// immutable unless Variant::unique() says that nobody else can see it.
class VariantValue {
 public:
  virtual ~VariantValue() = default;
  virtual std::string_view type_name() const = 0;
  // The form in which the value leaves its process. By default this throws: the value stays home.
  virtual VariantData Encode() const;
};

// One element of such a tensor: a shared VariantValue, or nothing.
class Variant {
 public:
  Variant() = default;
  explicit Variant(std::shared_ptr<VariantValue> value) : value_(std::move(value)) {}

  bool empty() const { return value_ == nullptr; }
  bool unique() const { return value_.use_count() == 1; }
  const VariantValue* get() const { return value_.get(); }

  // The value as a T, or null if it is something else. T has a `static constexpr kTypeName`. If it
  // also has `static std::shared_ptr<T> Decode(const VariantData&)`, a value that arrived encoded
  // is decoded here, so no registry of types is needed. Decode must distrust its input.
  template <typename T>
  std::shared_ptr<T> TryAs() const {
    if (auto direct = std::dynamic_pointer_cast<T>(value_)) return direct;
    if constexpr (requires(const VariantData& data) { T::Decode(data); }) {
      if (const VariantData* data = EncodedAs(T::kTypeName)) return T::Decode(*data);
    }
    return nullptr;
  }

  // Like TryAs, but throws INVALID_ARGUMENT instead of returning null.
  template <typename T>
  std::shared_ptr<T> As() const {
    std::shared_ptr<T> value = TryAs<T>();
    if (value == nullptr) FailType(T::kTypeName);
    return value;
  }

 private:
  const VariantData* EncodedAs(std::string_view type_name) const;
  [[noreturn]] void FailType(std::string_view expected) const;

  std::shared_ptr<VariantValue> value_;
};

}  // namespace headrace
