"""Gives a new op's outputs their static shapes."""

from headrace._core import op_table
from headrace._core.nodes import Operation
from headrace._core.tensor_shape import TensorShape
from headrace._shapes import arithmetic, layout, slicing, state

_RULES = {
    name: getattr(m, name) for m in (arithmetic, layout, slicing, state) for name in m.__all__
}
_RULES.update({"range": _RULES.pop("range_"), "slice": _RULES.pop("slice_")})


def infer(op: Operation) -> None:
    """A rule returns a list with each output's shape, or one TensorShape for them all."""
    if (rule := _RULES.get(op_table.shape_rule(op.type))) is None:
        return
    try:
        shapes = rule(op)
    except ValueError as error:
        inputs = ", ".join(str(tensor.shape) for tensor in op.inputs)
        raise ValueError(
            f"{op_table.describe(op._node)} of the shapes [{inputs}]: {error}"
        ) from None
    for i, tensor in enumerate(op.outputs):
        tensor._shape = shapes if isinstance(shapes, TensorShape) else shapes[i]
