"""Writes feeds and reads fetches, so that a large tensor is copied once on each way.

Protobuf's own classes would copy it three times. Messages can be joined as bytes, so the fields of
a request that never change are serialized once.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from headrace._core import arrays, dtypes, protos
from headrace._core.arrays import Array, read_varint
from headrace._core.dtypes import DType
from headrace._core.protos import Message
from headrace._core.tensor_shape import TensorShape

_STEP_FEED, _CALLABLE_FEED, _FETCHED = 2, 3, 1
_NAME, _NAMED_TENSOR, _CONTENT = 1, 2, 4
_VARINT, _FIXED64, _DELIMITED = 0, 1, 2
# Below this size, copies cost less than looking for the tensors in Python.
_LARGE_REPLY = 1 << 17

RunStepResponse = protos.message_class("RunStepResponse")
RunCallableResponse = protos.message_class("RunCallableResponse")


def _opening(field: int, length: int) -> bytes:
    result = bytearray([field << 3 | _DELIMITED])
    while length >= 0x80:
        result.append(length & 0x7F | 0x80)
        length >>= 7
    result.append(length)
    return bytes(result)


def _feed_opening(name: str | None, length: int) -> bytes:
    if name is None:
        return _opening(_CALLABLE_FEED, length)
    encoded = name.encode()
    named = _opening(_NAME, len(encoded)) + encoded + _opening(_NAMED_TENSOR, length)
    return _opening(_STEP_FEED, len(named) + length) + named


@functools.lru_cache(maxsize=4096)
def _before_content(name: str | None, dtype: int, shape: tuple[int, ...], size: int) -> bytes:
    proto = protos.TensorProto(dtype=dtype, tensor_shape=TensorShape(shape).as_proto())
    tensor: bytes = proto.SerializeToString() + _opening(_CONTENT, size)
    return _feed_opening(name, len(tensor) + size) + tensor


def feed(name: str | None, array: Array, dtype: DType) -> tuple[Any, Any]:
    """The two pieces of a RunStepRequest's feed or, without a name, of a RunCallableRequest's."""
    if dtype is dtypes.string:
        tensor = arrays.make_tensor_proto(array, dtype).SerializeToString()
        return _feed_opening(name, len(tensor)), tensor
    opening = _before_content(name, dtype.as_datatype_enum, array.shape, array.nbytes)
    return opening, array.ravel().view(np.uint8)


def _fields(data: memoryview) -> Iterator[tuple[int, memoryview, memoryview]]:
    """The number, the payload and all the bytes of each field."""
    start = 0
    while start < len(data):
        tag, payload = read_varint(data, start)
        if tag & 7 == _VARINT:
            _, end = read_varint(data, payload)
        elif tag & 7 == _DELIMITED:
            length, payload = read_varint(data, payload)
            end = payload + length
        else:
            end = payload + (8 if tag & 7 == _FIXED64 else 4)
        yield tag >> 3, data[payload:end], data[start:end]
        start = end


def _without(field: int, kind: Any, data: memoryview) -> tuple[Message, list[memoryview]]:
    """The message less one field, and views of that field's values."""
    fields = list(_fields(data))
    rest = b"".join(whole for number, _, whole in fields if number != field)
    return kind.FromString(rest), [payload for number, payload, _ in fields if number == field]


def _large_tensor(data: memoryview) -> Array:
    if len(data) < _LARGE_REPLY or not _has_content(data):
        return arrays.make_ndarray(protos.TensorProto.FromString(bytes(data)))
    proto, contents = _without(_CONTENT, protos.TensorProto, data)
    return arrays.decode(proto, contents[-1])


def _has_content(tensor: memoryview) -> bool:
    """Stops at the first list of elements, which may be a million fields long."""
    return next((number for number, _, _ in _fields(tensor) if number >= _CONTENT), 0) == _CONTENT


def read_step(reply: bytes, names: Sequence[str]) -> tuple[Message, list[Array]]:
    """The RunStepResponse, and the tensors `names` unless it reports an error."""
    if len(reply) < _LARGE_REPLY:
        response = RunStepResponse.FromString(reply)
        values = {named.name: arrays.make_ndarray(named.tensor) for named in response.tensor}
    else:
        response, fetched = _without(_FETCHED, RunStepResponse, memoryview(reply))
        parts = [{number: payload for number, payload, _ in _fields(named)} for named in fetched]
        values = {str(part[_NAME], "utf-8"): _large_tensor(part[_NAMED_TENSOR]) for part in parts}
    return response, [] if response.status_code else [values[name] for name in names]


def read_callable(reply: bytes) -> list[Array]:
    if len(reply) < _LARGE_REPLY:
        return [arrays.make_ndarray(t) for t in RunCallableResponse.FromString(reply).fetch]
    return [_large_tensor(t) for field, t, _ in _fields(memoryview(reply)) if field == _FETCHED]
