"""Python values to NumPy arrays, and those to and from TensorProtos."""

import math
import reprlib
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

from headrace._core import dtypes, protos
from headrace._core.dtypes import DType, DTypeLike
from headrace._core.tensor_shape import ShapeLike, TensorShape

__all__ = ["make_ndarray", "make_tensor_proto"]

Array: TypeAlias = npt.NDArray[Any]

# The list that holds a dtype's elements, and what they are in it. The others are in int_val.
_LISTS = {
    dtypes.float32: ("float_val", "float32"),
    dtypes.float64: ("double_val", "float64"),
    dtypes.complex64: ("scomplex_val", "float32"),
    dtypes.complex128: ("dcomplex_val", "float64"),
    dtypes.float16: ("half_val", "uint16"),
    dtypes.bfloat16: ("half_val", "uint16"),
    dtypes.int64: ("int64_val", "int64"),
    dtypes.uint32: ("uint32_val", "uint32"),
    dtypes.uint64: ("uint64_val", "uint64"),
    dtypes.bool: ("bool_val", "bool"),
    dtypes.string: ("string_val", "object"),
}


def _list_of(dtype: DType) -> tuple[str, Any]:
    if dtype.name.startswith("float8"):
        return "float8_val", "uint8"
    return _LISTS.get(dtype, ("int_val", dtype._array_dtype()))


def _strings(value: Any) -> Array:
    # By way of objects, since NumPy's own strings drop trailing NULs.
    given = np.asarray(value, dtype=object)
    result = np.empty(given.size, dtype=object)
    for i, item in enumerate(given.flat):
        if not isinstance(item, str | bytes):
            raise TypeError(f"Expected strings, but got {reprlib.repr(item)}")
        result[i] = item.encode() if isinstance(item, str) else bytes(item)
    return result.reshape(given.shape)


def _natural_dtype(value: Any, array: Array) -> DType:
    """NumPy's values keep their type. Python's are 32 bits wide, if they fit."""
    dtype = dtypes.as_dtype(array.dtype)
    if isinstance(value, np.ndarray | np.generic):
        return dtype
    if dtype is dtypes.int64 and np.array_equal(array, array.astype(np.int32)):
        return dtypes.int32
    return dtypes.float32 if dtype is dtypes.float64 else dtype


def to_array(
    value: Any, dtype: DType | None = None, *, truncate: bool = False
) -> tuple[Array, DType]:
    """`value` as an array of `dtype`, or of its natural dtype, without a copy if it is one.

    Python's floats become integers only with `truncate`, and its integers never wrap around.
    """
    if dtype is dtypes.string:
        return _strings(value), dtype
    array = np.asarray(value)
    if array.dtype.kind in "OSUT":
        if dtype is None:
            try:
                return _strings(value), dtypes.string
            except TypeError:
                raise TypeError(f"Cannot make a tensor of {reprlib.repr(value)}") from None
        if array.dtype.kind != "O" or not all(
            isinstance(x, int | float | np.number) for x in array.flat
        ):
            raise TypeError(f"Expected {dtype.name} values, but got {reprlib.repr(value)}")
    dtype = dtype or _natural_dtype(value, array)
    wanted = dtype._array_dtype()
    if array.dtype == wanted:
        return array, dtype
    from_python = array.size > 0 and not isinstance(value, np.ndarray | np.generic)
    loses_fraction = (
        from_python and not truncate and array.dtype.kind == "f" and wanted.kind in "iub"
    )
    if loses_fraction or (array.dtype.kind == "c" and not dtype.is_complex):
        raise TypeError(f"Expected {dtype.name} values, but got {reprlib.repr(value)}")
    if (
        from_python
        and wanted.kind in "iu"
        and not dtype.min <= array.min() <= array.max() <= dtype.max
    ):
        raise TypeError(f"{reprlib.repr(value)} does not fit in {dtype.name}")
    return array.astype(wanted), dtype


def make_tensor_proto(
    values: Any, dtype: DTypeLike | None = None, shape: ShapeLike = None, verify_shape: bool = False
) -> protos.Message:
    """A TensorProto of `values`. If `shape` has more elements, the last value fills it."""
    array, element = to_array(values, None if dtype is None else dtypes.as_dtype(dtype).base_dtype)
    full = TensorShape(array.shape if shape is None else shape)
    count = math.prod(full._sizes())
    if array.size > count or (verify_shape and full != array.shape):
        raise ValueError(f"Values of shape {array.shape} do not fit the shape {full}")
    proto = protos.TensorProto(dtype=element.as_datatype_enum, tensor_shape=full.as_proto())
    if element is not dtypes.string and array.size == count > 1:
        proto.tensor_content = array.tobytes()
        return proto
    field, stored = _list_of(element)
    if field == "float8_val":
        proto.float8_val = array.tobytes()
    else:
        flat = array.ravel()
        getattr(proto, field).extend(
            (flat if element is dtypes.string else flat.view(stored)).tolist()
        )
    return proto


def read_varint(data: bytes | memoryview, position: int) -> tuple[int, int]:
    """The number that starts at `position`, and the position after it."""
    value = shift = 0
    while True:
        byte = data[position]
        position += 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value, position
        shift += 7


def _unpack_strings(content: bytes | memoryview, count: int) -> Array:
    lengths, position = [], 0
    for _ in range(count):
        length, position = read_varint(content, position)
        lengths.append(length)
    result = np.empty(count, dtype=object)
    for i, length in enumerate(lengths):
        result[i] = bytes(content[position : position + length])
        position += length
    return result


def decode(proto: protos.Message, content: bytes | memoryview) -> Array:
    """A new, writable array. `content` stands in for the proto's tensor_content."""
    dtype = dtypes.as_dtype(proto.dtype)
    shape = [dim.size for dim in proto.tensor_shape.dim]
    element, count = dtype._array_dtype(), math.prod(shape)
    if content and dtype is dtypes.string:
        return _unpack_strings(content, count).reshape(shape)
    if content:
        return np.frombuffer(content, element).reshape(shape).copy()
    field, stored = _list_of(dtype)
    listed = np.array(list(getattr(proto, field)), dtype=stored)
    listed = listed if dtype is dtypes.string else listed.view(element)
    if listed.size >= count:
        return listed[:count].reshape(shape)
    result = np.empty(count, element)
    result[: listed.size] = listed
    result[listed.size :] = listed[-1:] if listed.size else b"" if dtype is dtypes.string else 0
    return result.reshape(shape)


def make_ndarray(tensor: protos.Message) -> Array:
    """The value of a TensorProto."""
    return decode(tensor, tensor.tensor_content)
