"""Makes tensors of Python values, and ops of their arguments."""

import collections
import contextlib
import functools
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from headrace._core import attrs, dtypes, op_table, protos
from headrace._core.arrays import make_tensor_proto
from headrace._core.dtypes import DType, DTypeLike, as_dtype
from headrace._core.nodes import Operand, Operation, Tensor, TensorLike
from headrace._core.protos import Message
from headrace._core.scopes import first_node, get_default_graph, name_scope
from headrace._core.tensor_shape import ShapeLike, TensorShape

__all__ = ["constant", "convert_to_tensor", "is_tensor"]


def is_tensor(x: object) -> bool:
    return isinstance(x, Operand)


def constant(
    value: Any,
    dtype: DTypeLike | None = None,
    shape: ShapeLike = None,
    name: str | None = "Const",
    verify_shape: bool = False,
) -> Tensor:
    """A constant. If `shape` has more elements than `value`, the last one fills it."""
    graph = get_default_graph()
    proto = make_tensor_proto(value, dtype, shape, verify_shape)
    node = protos.NodeDef(op="Const", name=graph._claim_name(name or "Const"))
    node.attr["dtype"].type = proto.dtype
    node.attr["value"].tensor.CopyFrom(proto)
    return graph._add(node, []).outputs[0]


def _convert(
    value: Any, dtype: DType | None, name: str | None, hint: DType | None = None
) -> Tensor:
    """`dtype` applies only to what has no place in a graph yet, and `hint` only if it fits."""
    if hasattr(value, "_as_tensor"):
        tensor: Tensor = value._as_tensor()
        return tensor
    if isinstance(value, Operation):
        raise TypeError(f"{value!r} is an op, not a tensor")
    if isinstance(value, TensorShape):
        value, hint = value._sizes(), hint or dtypes.int32
    if isinstance(node := first_node(value), Operand):
        with name_scope(name, "packed", value) as scope:
            items = [_convert(item, node.dtype.base_dtype, str(i)) for i, item in enumerate(value)]
            packed: Tensor = apply("Pack", [items], {}, scope)
            return packed
    if dtype is None and hint is not None and not isinstance(value, np.ndarray | np.generic):
        with contextlib.suppress(TypeError):
            return constant(value, hint, name=name)
    return constant(value, dtype, name=name)


def convert_to_tensor(
    value: TensorLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    preferred_dtype: DTypeLike | None = None,
    dtype_hint: DTypeLike | None = None,
) -> Tensor:
    """A tensor for a tensor, a variable, an array, a Python value, or nested lists of these."""
    wanted = None if dtype is None else as_dtype(dtype).base_dtype
    hint = dtype_hint if preferred_dtype is None else preferred_dtype
    tensor = _convert(value, wanted, name, None if hint is None else as_dtype(hint))
    if wanted is not None and not wanted.is_compatible_with(tensor.dtype):
        raise TypeError(f"Expected a tensor of {wanted.name}, but got {tensor!r}")
    return tensor


def convert_alike(*values: TensorLike) -> list[Tensor]:
    """Tensors in which Python's values take the dtype of the first value that is in a graph."""
    node = first_node(values)
    dtype = node.dtype.base_dtype if isinstance(node, Operand) else None
    tensors = []
    for value in values:
        tensors.append(_convert(value, dtype, None))
        dtype = dtype or tensors[0].dtype.base_dtype
    return tensors


def _convert_inputs(op_def: Message, values: Sequence[Any], node: Message) -> list[Tensor]:
    """Also sets the attrs that follow from the inputs."""
    groups, bound = [], dict[str, DType]()
    for arg, value in zip(op_def.input_arg, values, strict=True):
        if op_table.is_list(arg) and (
            isinstance(value, Operand) or not isinstance(value, Iterable)
        ):
            raise TypeError(f"The input '{arg.name}' of {op_table.describe(node)} must be a list")
        groups.append(list(value) if op_table.is_list(arg) else [value])
        if arg.type_attr and isinstance(first := first_node(groups[-1]), Operand):
            bound.setdefault(arg.type_attr, first.dtype.base_dtype)
    type_attrs = [a for a in op_def.attr if a.type == "type" and a.HasField("default_value")]
    hints = {a.name: as_dtype(a.default_value.type) for a in type_attrs}
    inputs = []
    for arg, group in zip(op_def.input_arg, groups, strict=True):
        tensors = []
        for value in group:
            dtype = as_dtype(arg.type) if arg.type else bound.get(arg.type_attr)
            if isinstance(value, list | tuple) and not value and arg.type_attr.startswith("T"):
                hints.setdefault(arg.type_attr, _empty_list_dtype(op_def, arg.type_attr))
            try:
                tensors.append(_convert(value, dtype, arg.name, hints.get(arg.type_attr)))
            except TypeError as error:
                raise TypeError(
                    f"The input '{arg.name}' of {op_table.describe(node)}: {error}"
                ) from None
            if arg.type_attr:
                bound.setdefault(arg.type_attr, tensors[-1].dtype.base_dtype)
        if arg.number_attr:
            node.attr[arg.number_attr].i = len(tensors)
        if arg.type_list_attr and arg.type_list_attr not in node.attr:
            node.attr[arg.type_list_attr].CopyFrom(
                attrs.encode("list(type)", [t.dtype for t in tensors])
            )
        inputs += tensors
    for name, dtype in bound.items():
        node.attr[name].type = dtype.as_datatype_enum
    return inputs


def _empty_list_dtype(op_def: Message, type_attr: str) -> DType:
    """An empty list is of floats, unless it has to be a shape or indices."""
    allowed = op_table.allowed_values(next(a for a in op_def.attr if a.name == type_attr))
    return dtypes.int32 if allowed and dtypes.float32 not in allowed else dtypes.float32


@functools.cache
def _result_type(op_type: str) -> Any:
    return collections.namedtuple(op_type, [a.name for a in op_table.signature(op_type).output_arg])


def _results(op: Operation) -> Any:
    results, outputs = list[Any](), iter(op.outputs)
    for arg in op.op_def.output_arg:
        group = [next(outputs) for _ in op_table.arg_dtypes(arg, op._node)]
        results.append(group if op_table.is_list(arg) else group[0])
    if len(results) > 1:
        return _result_type(op.type)(*results)
    return results[0] if results else op


def apply(
    op_type: str, inputs: Sequence[Any], attr_values: Mapping[str, Any], name: str | None
) -> Any:
    """Adds an op. Returns its outputs as its signature groups them, or the op if it has none.

    An attr that is None takes its default.
    """
    op_def = op_table.signature(op_type)
    with name_scope(name or op_type, values=inputs) as scope:
        node = protos.NodeDef(op=op_type, name=scope[:-1])
        tensors = _convert_inputs(op_def, inputs, node)
        for attr in op_def.attr:
            value = attr_values.get(attr.name)
            if value is None and (attr.type != "shape" or attr.HasField("default_value")):
                continue
            try:
                node.attr[attr.name].CopyFrom(attrs.encode(attr.type, value))
            except TypeError as error:
                raise TypeError(
                    f"The attr '{attr.name}' of {op_table.describe(node)} is of kind {attr.type},"
                    f" and cannot be {reprlib.repr(value)}: {error}"
                ) from None
        return _results(get_default_graph()._add(node, tensors))
