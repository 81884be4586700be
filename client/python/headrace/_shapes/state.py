"""The rules of sources, state and control flow."""

import functools

from headrace._core.nodes import Operation
from headrace._core.static_values import as_shape
from headrace._core.tensor_shape import SCALAR, UNKNOWN, TensorShape
from headrace._shapes.terms import attr, inputs_named, merged, variable_shape

__all__ = [
    "assign",
    "ensure_shape",
    "enter",
    "merge",
    "read_variable",
    "scalar",
    "shape_attr",
    "shape_input",
    "shape_of",
    "switch",
    "value_attr",
    "var_handle",
]


def scalar(op: Operation) -> TensorShape:
    return SCALAR


var_handle = scalar


def value_attr(op: Operation) -> TensorShape:
    return TensorShape(op.get_attr("value").tensor_shape)


def shape_attr(op: Operation) -> TensorShape:
    shape = TensorShape(op.get_attr("shape"))
    for tensor in op.inputs:
        shape.assert_is_compatible_with(tensor.shape)
    return shape


def ensure_shape(op: Operation) -> TensorShape:
    return op.inputs[0].shape.merge_with(op.get_attr("shape"))


def shape_input(op: Operation) -> TensorShape:
    return as_shape(inputs_named(op, "shape", "dims")[0])


def shape_of(op: Operation) -> list[TensorShape]:
    return [TensorShape([tensor.shape.rank]) for tensor in op.inputs]


def read_variable(op: Operation) -> TensorShape:
    return variable_shape(op.inputs[0])


def assign(op: Operation) -> TensorShape:
    if op.outputs and not attr(op, "validate_shape", True):
        return op.inputs[1].shape
    return merged([variable_shape(op.inputs[0]), op.inputs[1].shape])


def switch(op: Operation) -> TensorShape:
    op.inputs[1].shape.with_rank(0)
    return op.inputs[0].shape


def merge(op: Operation) -> list[TensorShape]:
    shapes = [tensor.shape for tensor in op.inputs]
    return [functools.reduce(TensorShape.most_specific_compatible_shape, shapes), SCALAR]


def enter(op: Operation) -> TensorShape:
    return op.inputs[0].shape if op.get_attr("is_constant") else UNKNOWN
