// The op table: each op's signature, shape rule and kernels, in one place. This is the one header
// that a file of ops needs. docs/adding-an-op.md has examples.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/call.h"
#include "kernels/core/dispatch.h"
#include "kernels/core/kernel.h"
#include "kernels/core/shape_rules.h"
#include "kernels/core/signature.h"

namespace headrace {

using KernelFactory = std::unique_ptr<Kernel> (*)(const NodeInfo&);

struct KernelDef {
  std::string_view device_type;
  // The kernel serves nodes whose attr `type_attr` is `dtype`, or all nodes if that is empty.
  std::string_view type_attr;
  DType dtype = DType::kInvalid;
  // One of these two is set.
  KernelFunction function = nullptr;
  KernelFactory factory = nullptr;
};

// Where the executor runs a synchronous kernel.
enum class Cost {
  kByInputSize,  // Inline if the inputs are small, else on the compute pool.
  kTrivial,      // Always inline: the time does not depend on the sizes.
  kHeavy,        // Always on the compute pool: small inputs can mean much work.
  kBlocking,     // On the blocking pool: it may wait for files or other threads.
};

struct OpDef {
  Signature signature;
  ShapeRule shape_rule = kByKernel;
  std::vector<KernelDef> kernels;  // The first that matches is used.
  Cost cost = Cost::kByInputSize;
  bool stateful = false;
  bool float16_via_float = false;
};

// Fills in one op's entry. Strings given here must be literals.
class OpBuilder {
 public:
  explicit OpBuilder(OpDef& op) : op_(op) {}

  // Never folded or merged, and its kernel lives as long as the session.
  OpBuilder& Stateful();
  // See Cost.
  OpBuilder& Trivial();
  OpBuilder& Heavy();
  OpBuilder& Blocking();
  // Serves half and bfloat16 by converting around the float kernel. Not for refs or resources.
  OpBuilder& Float16ViaFloat();

  OpBuilder& Shape(ShapeRule rule);
  OpBuilder& Shape(KernelFunction apply) { return Shape({"unknown", apply}); }

  // One function for every dtype.
  OpBuilder& Cpu(KernelFunction function) { return Add({}, DType::kInvalid, function, nullptr); }

  // A generic lambda without captures, `[]<typename T>(Call& c) {...}`, for each listed type of the
  // attr `type_attr`.
  template <typename First, typename... Rest, typename Body>
  OpBuilder& Cpu(Body /*body*/, std::string_view type_attr = "T") {
    AnyType<First, Rest...>([&]<typename T>() {
      Add(type_attr, kDTypeOf<T>, [](Call& c) { Body().template operator()<T>(c); }, nullptr);
      return false;
    });
    return *this;
  }

  // A Kernel subclass, for ops that parse attrs once, cache or keep state: one class for every
  // dtype, or a class template for each listed type.
  template <typename Class>
  OpBuilder& CpuClass() {
    return Add({}, DType::kInvalid, nullptr, &Create<Class>);
  }
  template <template <typename> class Class, typename... List>
  OpBuilder& CpuClass(std::string_view type_attr = "T") {
    AnyType<List...>([&]<typename T>() {
      Add(type_attr, kDTypeOf<T>, nullptr, &Create<Class<T>>);
      return false;
    });
    return *this;
  }

  // One untemplated function or factory for the listed types alone.
  template <typename... List>
  OpBuilder& CpuFor(KernelFunction function, std::string_view type_attr = "T") {
    AnyType<List...>([&]<typename T>() {
      Add(type_attr, kDTypeOf<T>, function, nullptr);
      return false;
    });
    return *this;
  }
  template <typename... List>
  OpBuilder& CpuFactory(KernelFactory factory, std::string_view type_attr = "T") {
    if constexpr (sizeof...(List) == 0) return Add({}, DType::kInvalid, nullptr, factory);
    AnyType<List...>([&]<typename T>() {
      Add(type_attr, kDTypeOf<T>, nullptr, factory);
      return false;
    });
    return *this;
  }

  // A kernel for any device type. It goes before those that serve every dtype.
  OpBuilder& AddKernel(const KernelDef& kernel);

 private:
  template <typename Class>
  static std::unique_ptr<Kernel> Create(const NodeInfo& node) {
    if constexpr (std::is_constructible_v<Class, const NodeInfo&>) {
      return std::unique_ptr<Kernel>(new Class(node));
    } else {
      return std::unique_ptr<Kernel>(new Class());
    }
  }
  OpBuilder& Add(std::string_view type_attr, DType dtype, KernelFunction function,
                 KernelFactory factory);

  OpDef& op_;
};

// Built once at start-up, then read from any thread.
class OpTable {
 public:
  OpTable();
  ~OpTable();

  // Takes the text that signature.h describes. Throws on a mistake or a second definition.
  OpBuilder Define(std::string_view signature);
  // Adds kernels to an op that another family defines, before or after this call.
  OpBuilder Extend(std::string_view name);

  const OpDef* Find(std::string_view name) const;
  // Throws NOT_FOUND.
  const OpDef& Get(std::string_view name) const;
  // In name order.
  std::vector<const OpDef*> All() const;

 private:
  struct Entries;
  std::unique_ptr<Entries> entries_;
};

}  // namespace headrace
