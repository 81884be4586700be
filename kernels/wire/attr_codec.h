// Attrs and signatures to and from protobuf. Decoding throws INVALID_ARGUMENT.
#pragma once

#include "kernels/core/attrs.h"
#include "kernels/core/signature.h"

namespace headrace {
namespace pb {
class AttrValue;
class NodeDef;
class OpDef;
}  // namespace pb

// Placeholders take their values from `bindings`, the attrs of the enclosing function.
AttrValue DecodeAttr(const pb::AttrValue& proto, const Attrs& bindings = {});
void EncodeAttr(const AttrValue& value, pb::AttrValue& proto);

// Tensors among the attrs come back frozen.
Attrs DecodeAttrs(const pb::NodeDef& node, const Attrs& bindings = {});
void EncodeAttrs(const Attrs& attrs, pb::NodeDef& node);

Signature DecodeSignature(const pb::OpDef& proto);
void EncodeSignature(const Signature& signature, pb::OpDef& proto);

}  // namespace headrace
