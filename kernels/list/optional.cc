#include "kernels/list/optional.h"

#include "kernels/core/op_table.h"

namespace headrace {
namespace {

void GetValue(Call& c) {
  const auto optional = c.Scalar<Variant>(0).As<Optional>();
  Require(optional->values.has_value(), "The optional does not have a value");
  const std::vector<Tensor>& values = *optional->values;
  const auto& shapes = *c.node().attrs.Find("output_shapes")->TryAs<AttrValue::List>();
  Require(std::ssize(shapes) == c.num_outputs(),
          "output_types and output_shapes must have the same length");
  Require(std::ssize(values) == c.num_outputs(), "The optional has ", values.size(),
          " components but ", c.num_outputs(), " are expected");
  for (int i = 0; i < c.num_outputs(); ++i) {
    const auto& shape = shapes[i].As<PartialShape>("output_shapes");
    Require(values[i].dtype() == c.output_type(i) && shape.IsCompatibleWith(values[i].shape()),
            "Component ", i, " of the optional is ", values[i].dtype(), values[i].shape(), " but ",
            c.output_type(i), shape, " is expected");
    c.set_output(i, values[i]);
  }
}

}  // namespace

std::shared_ptr<Optional> Optional::Decode(const VariantData& data) {
  Require(data.metadata.size() == 1 && std::ranges::all_of(data.tensors, &Tensor::valid),
          "An encoded optional is malformed");
  if (data.metadata[0] == 0) return std::make_shared<Optional>(std::nullopt);
  return std::make_shared<Optional>(data.tensors);
}

VariantData Optional::Encode() const {
  return {.type_name = std::string(kTypeName),
          .metadata = std::string(1, values.has_value() ? 1 : 0),
          .tensors = values.value_or(std::vector<Tensor>())};
}

Tensor OptionalTensor(std::optional<std::vector<Tensor>> values) {
  return VariantScalar(std::make_shared<Optional>(std::move(values)));
}

void DefineOptionals(OpTable& ops) {
  ops.Define("OptionalNone() -> (optional: variant)").Trivial().Cpu([](Call& c) {
    c.set_output(0, OptionalTensor(std::nullopt));
  });
  ops.Define(
         "OptionalFromValue(components: Toutput_types) -> (optional: variant);"
         "Toutput_types: list(type) >= 1")
      .Trivial()
      .Cpu([](Call& c) {
        c.set_output(0, OptionalTensor(std::vector(c.inputs().begin(), c.inputs().end())));
      });
  ops.Define("OptionalHasValue(optional: variant) -> (has_value: bool)")
      .Trivial()
      .Shape(kScalars)
      .Cpu([](Call& c) {
        c.output<bool>(0)[0] = c.Scalar<Variant>(0).As<Optional>()->values.has_value();
      });
  ops.Define(
         "OptionalGetValue(optional: variant) -> (components: output_types);"
         "output_types: list(type) >= 1; output_shapes: list(shape) >= 1")
      .Trivial()
      .Cpu(GetValue);
}

}  // namespace headrace
