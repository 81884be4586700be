#include "server/graph/library.h"

#include <algorithm>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "kernels/wire/attr_codec.h"
#include "protos/graph.pb.h"

namespace headrace {
namespace {

// The bytes of a function, less the fields that Headrace does not read.
std::string CanonicalBytes(pb::FunctionDef def) {
  def.DiscardUnknownFields();
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream sink(&bytes);
    google::protobuf::io::CodedOutputStream out(&sink);
    out.SetSerializationDeterministic(true);
    def.SerializeToCodedStream(&out);
  }
  return bytes;
}

bool IsInlinable(const pb::FunctionDef& def) {
  const auto mark = def.attr().find("_noinline");
  if (mark != def.attr().end() && mark->second.b()) return false;
  return std::ranges::all_of(def.node_def(), [](const pb::NodeDef& node) {
    return RoleOf(node.op()) == Role::kCompute || RoleOf(node.op()) == Role::kConst;
  });
}

void CollectNames(const AttrValue& value, std::vector<std::string>& names) {
  if (const auto* function = value.TryAs<FuncRef>()) {
    names.push_back(function->name);
    for (const auto& [name, nested] : function->attrs.entries()) CollectNames(nested, names);
  } else if (const auto* items = value.TryAs<AttrValue::List>()) {
    for (const AttrValue& item : *items) CollectNames(item, names);
  }
}

void CollectNames(const pb::AttrValue& value, std::vector<std::string>& names) {
  const auto collect = [&](const pb::NameAttrList& function) {
    names.push_back(function.name());
    for (const auto& [name, nested] : function.attr()) CollectNames(nested, names);
  };
  if (value.has_func()) collect(value.func());
  for (const pb::NameAttrList& function : value.list().func()) collect(function);
}

}  // namespace

void Library::Add(const pb::FunctionDefLibrary& library) {
  for (const pb::FunctionDef& def : library.function()) {
    const std::string& name = def.signature().name();
    if (const LibraryFunction* known = Find(name)) {
      Require(CanonicalBytes(*known->def) == CanonicalBytes(def), "The function '", name,
              "' differs from an earlier one of that name");
      continue;
    }
    functions_[name] = std::make_shared<const LibraryFunction>(
        LibraryFunction{.def = std::make_shared<const pb::FunctionDef>(def),
                        .signature = DecodeSignature(def.signature()),
                        .stateful = def.signature().is_stateful(),
                        .inlinable = IsInlinable(def)});
  }
  for (const pb::GradientDef& gradient : library.gradient()) {
    gradients_[gradient.function_name()] = gradient.gradient_func();
  }
}

void Library::Merge(const Library& other) {
  functions_.insert(other.functions_.begin(), other.functions_.end());
  gradients_.insert(other.gradients_.begin(), other.gradients_.end());
}

const LibraryFunction* Library::Find(std::string_view name) const {
  const auto it = functions_.find(name);
  return it == functions_.end() ? nullptr : it->second.get();
}

std::string_view Library::GradientOf(std::string_view name) const {
  const auto it = gradients_.find(name);
  return it == gradients_.end() ? std::string_view() : it->second;
}

Library Library::Reachable(const std::vector<const Graph*>& graphs) const {
  std::vector<std::string> pending;
  for (const Graph* graph : graphs) {
    for (const Node& node : graph->nodes) {
      for (const auto& [name, value] : node.info->attrs.entries()) CollectNames(value, pending);
    }
  }
  Library reached;
  while (!pending.empty()) {
    const auto entry = functions_.find(pending.back());
    pending.pop_back();
    if (entry == functions_.end() || !reached.functions_.insert(*entry).second) continue;
    for (const pb::NodeDef& node : entry->second->def->node_def()) {
      pending.push_back(node.op());
      for (const auto& [key, value] : node.attr()) CollectNames(value, pending);
    }
    if (const auto gradient = gradients_.find(entry->first); gradient != gradients_.end()) {
      reached.gradients_.insert(*gradient);
      pending.push_back(gradient->second);
    }
  }
  return reached;
}

void Library::Export(pb::FunctionDefLibrary& out) const {
  for (const auto& [name, function] : functions_) *out.add_function() = *function->def;
  for (const auto& [name, gradient_name] : gradients_) {
    pb::GradientDef& gradient = *out.add_gradient();
    gradient.set_function_name(name);
    gradient.set_gradient_func(gradient_name);
  }
}

}  // namespace headrace
