// A node's attributes, free of protobuf.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "kernels/core/tensor.h"

namespace headrace {

class AttrValue;

// Values by name, in name order.
class Attrs {
 public:
  using Entry = std::pair<std::string, AttrValue>;

  Attrs();
  Attrs(std::initializer_list<Entry> entries);
  Attrs(const Attrs&);
  Attrs(Attrs&&) noexcept;
  Attrs& operator=(const Attrs&);
  Attrs& operator=(Attrs&&) noexcept;
  ~Attrs();

  const AttrValue* Find(std::string_view name) const;
  bool Has(std::string_view name) const { return Find(name) != nullptr; }

  // T is int64_t, float, bool, std::string, DType, PartialShape, Tensor or FuncRef, which come by
  // reference, or a std::vector of one of them, which is built on each call. Throws
  // INVALID_ARGUMENT if the attr is absent or of another kind.
  template <typename T>
  decltype(auto) Get(std::string_view name) const;
  template <typename T>
  T GetOr(std::string_view name, T fallback) const {
    return Has(name) ? T(Get<T>(name)) : std::move(fallback);
  }

  void Set(std::string_view name, AttrValue value);
  const std::vector<Entry>& entries() const { return entries_; }

  // Equal for equal attrs, with tensors given in full.
  std::string ToString() const;

 private:
  const AttrValue& At(std::string_view name) const;

  std::vector<Entry> entries_;
};

// A function's name and the attrs that instantiate it.
struct FuncRef {
  std::string name;
  Attrs attrs;
};

class AttrValue {
 public:
  using List = std::vector<AttrValue>;

  AttrValue();
  AttrValue(int value);
  AttrValue(int64_t value);
  AttrValue(float value);
  AttrValue(bool value);
  AttrValue(const char* value);
  AttrValue(std::string value);
  AttrValue(DType value);
  AttrValue(PartialShape value);
  AttrValue(Tensor value);
  AttrValue(FuncRef value);
  AttrValue(List values);
  template <typename T>
  AttrValue(const std::vector<T>& values) : AttrValue(List(values.begin(), values.end())) {}
  AttrValue(const AttrValue&);
  AttrValue(AttrValue&&) noexcept;
  AttrValue& operator=(const AttrValue&);
  AttrValue& operator=(AttrValue&&) noexcept;
  ~AttrValue();

  // The value if it is a T, else null. T may also be List.
  template <typename T>
  const T* TryAs() const {
    return std::get_if<T>(&value_);
  }

  // As Attrs::Get. `name` is for the error message.
  template <typename T>
  decltype(auto) As(std::string_view name) const {
    if constexpr (requires { requires std::is_same_v<T, std::vector<typename T::value_type>>; }) {
      T values;
      for (const AttrValue& item : Checked<List>(name)) {
        values.push_back(item.Checked<typename T::value_type>(name));
      }
      return values;
    } else {
      return Checked<T>(name);
    }
  }

  // "int", "type", "list" and so on.
  std::string_view kind() const;
  std::string ToString() const;

 private:
  template <typename T>
  const T& Checked(std::string_view name) const {
    const T* value = TryAs<T>();
    if (value == nullptr) FailKind(name);
    return *value;
  }
  [[noreturn]] void FailKind(std::string_view name) const;

  std::variant<std::monostate, int64_t, float, bool, std::string, DType, PartialShape, Tensor,
               FuncRef, List>
      value_;
};

template <typename T>
decltype(auto) Attrs::Get(std::string_view name) const {
  return At(name).As<T>(name);
}

}  // namespace headrace
