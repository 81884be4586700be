#include "kernels/core/op_table.h"

#include <algorithm>

#include "absl/container/node_hash_map.h"

namespace headrace {

OpBuilder& OpBuilder::Stateful() {
  op_.stateful = true;
  return *this;
}

OpBuilder& OpBuilder::Trivial() {
  op_.cost = Cost::kTrivial;
  return *this;
}

OpBuilder& OpBuilder::Heavy() {
  op_.cost = Cost::kHeavy;
  return *this;
}

OpBuilder& OpBuilder::Blocking() {
  op_.cost = Cost::kBlocking;
  return *this;
}

OpBuilder& OpBuilder::Float16ViaFloat() {
  op_.float16_via_float = true;
  return *this;
}

OpBuilder& OpBuilder::Shape(ShapeRule rule) {
  op_.shape_rule = rule;
  return *this;
}

OpBuilder& OpBuilder::AddKernel(const KernelDef& kernel) {
  op_.kernels.insert(
      std::ranges::find_if(op_.kernels, [](const KernelDef& k) { return k.type_attr.empty(); }),
      kernel);
  return *this;
}

OpBuilder& OpBuilder::Add(std::string_view type_attr, DType dtype, KernelFunction function,
                          KernelFactory factory) {
  return AddKernel({CpuDevice::kType, type_attr, dtype, function, factory});
}

// An entry without a signature has only been extended.
struct OpTable::Entries : absl::node_hash_map<std::string, OpDef> {};

OpTable::OpTable() : entries_(std::make_unique<Entries>()) {}
OpTable::~OpTable() = default;

OpBuilder OpTable::Define(std::string_view signature) {
  Signature parsed = ParseSignature(signature);
  OpDef& op = (*entries_)[parsed.name];
  Require(op.signature.name.empty(), "The op ", parsed.name, " is defined twice");
  op.signature = std::move(parsed);
  return OpBuilder(op);
}

OpBuilder OpTable::Extend(std::string_view name) { return OpBuilder((*entries_)[name]); }

const OpDef* OpTable::Find(std::string_view name) const {
  const auto it = entries_->find(name);
  return it == entries_->end() || it->second.signature.name.empty() ? nullptr : &it->second;
}

const OpDef& OpTable::Get(std::string_view name) const {
  const OpDef* op = Find(name);
  if (op == nullptr) Fail(Code::kNotFound, "Op type not registered '", name, "'");
  return *op;
}

std::vector<const OpDef*> OpTable::All() const {
  std::vector<const OpDef*> ops;
  for (const auto& [name, op] : *entries_) {
    if (!op.signature.name.empty()) ops.push_back(&op);
  }
  std::ranges::sort(ops, {}, [](const OpDef* op) -> auto& { return op->signature.name; });
  return ops;
}

}  // namespace headrace
