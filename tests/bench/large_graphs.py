"""Graphs of any size, written straight as protobuf bytes: a million nodes take seconds that way.

Each computes the scalar double "y" from the scalar double "x". No node is constant, unused or a
repeat of another, so an optimizer cannot drop it. The field numbers are those of protos/.
"""

import struct
from collections.abc import Callable, Sequence
from typing import NamedTuple

DT_DOUBLE = 2
NODES_BETWEEN_CROSSINGS = 100


class Graph(NamedTuple):
    graph_def: bytes
    tasks: int
    gain: float  # y / x


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


def field(number: int, value: bytes | int) -> bytes:
    """One field of a message: an integer, or a string or a message that is already encoded."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    return _varint(number << 3 | 2) + _varint(len(value)) + value


def scalar(value: float) -> bytes:
    """A TensorProto."""
    return field(1, DT_DOUBLE) + field(2, b"") + field(4, struct.pack("<d", value))


def _attr(name: bytes, value: bytes) -> bytes:
    return field(5, field(1, name) + field(2, value))


def _kind(op: bytes, type_attr: bytes = b"T", task: int = 0) -> bytes:
    """The part of a NodeDef that many nodes share."""
    device = field(4, b"/job:worker/task:%d" % task)
    return field(2, op) + device + _attr(type_attr, field(6, DT_DOUBLE))


def _node(name: bytes, kind: bytes, inputs: Sequence[bytes] = ()) -> bytes:
    return field(1, field(1, name) + kind + b"".join([field(3, each) for each in inputs]))


_X = _node(b"x", _kind(b"Placeholder", b"dtype") + _attr(b"shape", field(7, b"")))


def _chain(nodes: int, tasks: int) -> Graph:
    adds = [_kind(b"AddV2", task=task) for task in range(tasks)]
    names = [b"x", *(b"n%d" % i for i in range(nodes - 2)), b"y"]
    body = [
        _node(names[i], adds[i // NODES_BETWEEN_CROSSINGS % tasks], (names[i - 1], b"x"))
        for i in range(1, nodes)
    ]
    return Graph(b"".join([_X, *body]), tasks, gain=nodes)


def _fan(nodes: int) -> Graph:
    """Multiplies x by many constants, and sums the products in one node."""
    width = nodes // 2 - 1
    constant, multiply = _kind(b"Const", b"dtype"), _kind(b"Mul")
    body = [
        _node(b"c%d" % i, constant + _attr(b"value", field(8, scalar(i + 2))))
        + _node(b"n%d" % i, multiply, (b"x", b"c%d" % i))
        for i in range(width)
    ]
    add = _kind(b"AddN") + _attr(b"N", field(3, width))
    total = _node(b"y", add, [b"n%d" % i for i in range(width)])
    return Graph(b"".join([_X, *body, total]), tasks=1, gain=sum(range(2, width + 2)))


SHAPES: dict[str, Callable[[int], Graph]] = {
    "chain": lambda nodes: _chain(nodes, tasks=1),
    "fan": _fan,
    "chain_two_tasks": lambda nodes: _chain(nodes, tasks=2),
}
