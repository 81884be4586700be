"""The types of a tensor's elements."""

from __future__ import annotations

import builtins
from typing import Any, TypeAlias, Union

import numpy as np

__all__ = [
    "DType",
    "as_dtype",
    "bfloat16",
    "bool",
    "complex64",
    "complex128",
    "double",
    "float16",
    "float32",
    "float64",
    "half",
    "int8",
    "int16",
    "int32",
    "int64",
    "qint8",
    "qint16",
    "qint32",
    "quint8",
    "quint16",
    "resource",
    "string",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "variant",
]

DTypeLike: TypeAlias = Union["DType", str, int, type, "np.dtype[Any]"]

_REF_OFFSET = 100
_BY_KEY: dict[object, DType] = {}


class DType:
    """An element type. There is one object for each: get it from `as_dtype`."""

    def __init__(self, number: int, name: str, kind: str, storage: str | None) -> None:
        self.as_datatype_enum = number
        self.name = name
        self.is_bool = kind == "b"
        self.is_integer = kind in "iu"
        self.is_unsigned = kind == "u"
        self.is_floating = kind == "f"
        self.is_complex = kind == "c"
        self.is_quantized = kind == "q"
        self._storage = storage
        self._numpy: np.dtype[Any] | None = None
        _BY_KEY[number] = _BY_KEY[name] = self

    @property
    def base_dtype(self) -> DType:
        """The type of the values, if this is a reference to them."""
        return _BY_KEY[self.as_datatype_enum % _REF_OFFSET]

    @property
    def real_dtype(self) -> DType:
        return {complex64: float32, complex128: float64}.get(self.base_dtype, self)

    @property
    def as_numpy_dtype(self) -> Any:
        return self._array_dtype().type

    @property
    def size(self) -> int:
        return self._array_dtype().itemsize

    @property
    def min(self) -> Any:
        return self._limits().min

    @property
    def max(self) -> Any:
        return self._limits().max

    def is_compatible_with(self, other: DTypeLike) -> builtins.bool:
        """Whether a value of type `other` can be used as one of this type."""
        return self in (as_dtype(other), as_dtype(other).base_dtype)

    def _limits(self) -> Any:
        dtype = self._array_dtype()
        if self.is_floating:
            return np.finfo(dtype) if dtype.kind == "f" else _ml_dtypes(self).finfo(dtype)
        if dtype.kind not in "iu":
            raise TypeError(f"{self.name} has no least or greatest value")
        return np.iinfo(dtype)

    def _array_dtype(self) -> np.dtype[Any]:
        if self._numpy is None:
            if self._storage is None:
                raise TypeError(f"A {self.name} tensor has no NumPy form")
            extended = self._storage.startswith(("bfloat", "float8"))
            self._numpy = np.dtype(
                getattr(_ml_dtypes(self), self._storage) if extended else self._storage
            )
        return self._numpy

    def __eq__(self, other: Any) -> builtins.bool:
        try:
            return self is as_dtype(other)
        except TypeError:
            return False

    def __hash__(self) -> int:
        return self.as_datatype_enum

    def __reduce__(self) -> tuple[Any, ...]:
        return as_dtype, (self.name,)

    def __repr__(self) -> str:
        return f"headrace.{self.name}"


def _ml_dtypes(needed_for: DType) -> Any:
    try:
        import ml_dtypes
    except ImportError:
        raise TypeError(f"Arrays of {needed_for.name} need the package ml_dtypes") from None
    return ml_dtypes


def _define(number: int, name: str, kind: str, storage: str | None = "") -> DType:
    storage = name if storage == "" else storage
    DType(number + _REF_OFFSET, f"{name}_ref", kind, storage)
    return DType(number, name, kind, storage)


def as_dtype(type_value: DTypeLike) -> DType:
    """The DType for a name, a wire number, or a type of Python, NumPy or TensorFlow."""
    if isinstance(type_value, DType):
        return type_value
    key: Any = getattr(type_value, "as_datatype_enum", type_value)
    if key is float or key is int:
        return float32 if key is float else int32
    if isinstance(key, type | np.dtype):
        key = "string" if np.dtype(key).kind in "OSUT" else np.dtype(key).name
    if not isinstance(key, str | int) or key not in _BY_KEY:
        raise TypeError(f"{type_value!r} is not a dtype")
    return _BY_KEY[key]


def reference_to(dtype: DType) -> DType:
    return _BY_KEY[dtype.base_dtype.as_datatype_enum + _REF_OFFSET]


float32 = _define(1, "float32", "f")
float64 = double = _define(2, "float64", "f")
int32 = _define(3, "int32", "i")
uint8 = _define(4, "uint8", "u")
int16 = _define(5, "int16", "i")
int8 = _define(6, "int8", "i")
string = _define(7, "string", "s", "object")
complex64 = _define(8, "complex64", "c")
int64 = _define(9, "int64", "i")
bool = _define(10, "bool", "b")
qint8 = _define(11, "qint8", "q", "int8")
quint8 = _define(12, "quint8", "q", "uint8")
qint32 = _define(13, "qint32", "q", "int32")
bfloat16 = _define(14, "bfloat16", "f")
qint16 = _define(15, "qint16", "q", "int16")
quint16 = _define(16, "quint16", "q", "uint16")
uint16 = _define(17, "uint16", "u")
complex128 = _define(18, "complex128", "c")
float16 = half = _define(19, "float16", "f")
resource = _define(20, "resource", "-", None)
variant = _define(21, "variant", "-", None)
uint32 = _define(22, "uint32", "u")
uint64 = _define(23, "uint64", "u")
for _number, _name in enumerate(["e5m2", "e4m3fn", "e4m3fnuz", "e4m3b11fnuz", "e5m2fnuz"], 24):
    _define(_number, f"float8_{_name}", "f")
_define(29, "int4", "i", None)
_define(30, "uint4", "u", None)
_BY_KEY.update({"float": float32, "double": float64, "half": float16})
