"""Python values to and from AttrValues."""

import numbers
import operator
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeAlias

import numpy as np

from headrace._core import protos
from headrace._core.arrays import make_tensor_proto
from headrace._core.dtypes import as_dtype
from headrace._core.tensor_shape import TensorShape


class _Named(Protocol):
    @property
    def name(self) -> str: ...


FunctionLike: TypeAlias = str | _Named


def _bytes(value: Any) -> bytes:
    if not isinstance(value, str | bytes):
        raise TypeError("it is not a string")
    return value.encode() if isinstance(value, str) else value


def _bool(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError("it is not a bool")
    return bool(value)


def _float(value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError("it is not a number")
    return float(value)


def _shape(value: Any) -> protos.Message:
    if isinstance(value, list | tuple):
        value = [None if size == -1 else size for size in value]
    return TensorShape(value).as_proto()


def _tensor(value: Any) -> protos.Message:
    if isinstance(value, protos.TensorProto):
        return value
    if hasattr(value, "DESCRIPTOR"):
        return protos.adopt(protos.TensorProto, value)
    return make_tensor_proto(value)


def _function(value: Any) -> protos.Message:
    if isinstance(value, str):
        return protos.NameAttrList(name=value)
    return protos.adopt(protos.NameAttrList, value)


# For each kind of attr: its field, and what makes a value fit that.
_KINDS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "string": ("s", _bytes),
    "int": ("i", operator.index),
    "float": ("f", _float),
    "bool": ("b", _bool),
    "type": ("type", lambda value: as_dtype(value).base_dtype.as_datatype_enum),
    "shape": ("shape", _shape),
    "tensor": ("tensor", _tensor),
    "func": ("func", _function),
}
_DECODERS: dict[str, Callable[[Any], Any]] = {"type": as_dtype, "shape": TensorShape}


def _element(kind: str) -> tuple[str, Callable[[Any], Any]]:
    return _KINDS[kind.removeprefix("list(").removesuffix(")")]


def encode(kind: str, value: Any) -> protos.Message:
    """`kind` is as in a signature, such as "int" or "list(shape)"."""
    field, convert = _element(kind)
    if not kind.startswith("list("):
        return protos.AttrValue(**{field: convert(value)})
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise TypeError("it is not a list")
    return protos.AttrValue(list={field: [convert(item) for item in value]})


def has_kind(attr: protos.Message, kind: str) -> bool:
    field, _ = _element(kind)
    if not kind.startswith("list("):
        return bool(attr.WhichOneof("value") == field)
    filled = [descriptor.name for descriptor, _ in attr.list.ListFields()]
    return attr.WhichOneof("value") in ("list", None) and filled in ([], [field])


def decode(attr: protos.Message) -> Any:
    field = attr.WhichOneof("value") or "list"
    if field != "list":
        return _DECODERS.get(field, lambda value: value)(getattr(attr, field))
    for descriptor, values in attr.list.ListFields():
        return [_DECODERS.get(descriptor.name, lambda value: value)(value) for value in values]
    return []
