"""The terms in which the rules are written. Every conflict is a ValueError."""

import functools
from collections.abc import Iterable
from typing import Any

from headrace._core import op_table
from headrace._core.nodes import Operation, Tensor
from headrace._core.static_values import known_integers
from headrace._core.tensor_shape import UNKNOWN, Dim, TensorShape


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def attr(op: Operation, name: str, absent: Any = None) -> Any:
    return op.get_attr(name) if name in op._node.attr else absent


def inputs_named(op: Operation, *names: str) -> list[Tensor]:
    """The tensors of the arguments that have one of `names`."""
    args = [arg.name for arg in op.op_def.input_arg for _ in op_table.arg_dtypes(arg, op._node)]
    return [tensor for arg, tensor in zip(args, op.inputs, strict=True) if arg in names]


def integer(tensor: Tensor) -> Dim:
    require(tensor.shape.num_elements() in (None, 1), f"'{tensor.name}' must be one number")
    values = known_integers(tensor)
    return values[0] if values else None


def axis_in(axis: int, rank: int) -> int:
    require(-rank <= axis < rank, f"The axis {axis} is not in [{-rank}, {rank})")
    return axis % rank


def of_rank(rank: int | None) -> TensorShape:
    return UNKNOWN if rank is None else TensorShape([None] * rank)


def merged(shapes: Iterable[TensorShape]) -> TensorShape:
    return functools.reduce(TensorShape.merge_with, shapes, UNKNOWN)


def merged_size(a: Dim, b: Dim) -> Dim:
    require(a is None or b is None or a == b, f"The sizes {a} and {b} must be equal")
    return b if a is None else a


def replaced(shape: TensorShape, axis: int, size: Dim) -> TensorShape:
    sizes = shape.as_list()
    sizes[axis] = size
    return TensorShape(sizes)


def inserted(shape: TensorShape, axis: Dim, size: Dim) -> TensorShape:
    if axis is None or not shape:
        return UNKNOWN
    axis = axis_in(axis, len(shape) + 1)
    return shape[:axis].concatenate([size]) + shape[axis:]


def removed(shape: TensorShape, axes: Iterable[int]) -> TensorShape:
    gone = {axis_in(axis, len(shape)) for axis in axes}
    return TensorShape([size for axis, size in enumerate(shape) if axis not in gone])


def variable_shape(tensor: Tensor) -> TensorShape:
    if tensor.dtype.name != "resource":
        return tensor.shape
    op = tensor._outermost().op
    rule = op_table.shape_rule(op.type)
    if rule in ("same", "switch", "enter"):
        return variable_shape(op.inputs[tensor.value_index if rule == "same" else 0])
    return TensorShape(op.get_attr("shape")) if rule == "var_handle" else UNKNOWN
