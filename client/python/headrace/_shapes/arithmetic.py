"""The rules of element-wise ops, products, reductions and windows."""

import itertools
import math

from headrace._core.nodes import Operation
from headrace._core.static_values import constant_value, known_integers
from headrace._core.tensor_shape import UNKNOWN, Dim, TensorShape
from headrace._shapes.terms import (
    attr,
    axis_in,
    integer,
    merged,
    merged_size,
    of_rank,
    removed,
    replaced,
    require,
)

__all__ = [
    "all_same",
    "arg_reduce",
    "batch_matmul",
    "bias_add",
    "broadcast",
    "conv2d",
    "cross_entropy",
    "matmul",
    "pool",
    "range_",
    "reduce",
    "same",
    "select",
    "sparse_cross_entropy",
    "top_k",
]


def same(op: Operation) -> list[TensorShape]:
    return [tensor.shape for tensor in op.inputs]


def all_same(op: Operation) -> TensorShape:
    return merged(same(op))


def _broadcast(shapes: list[TensorShape]) -> TensorShape:
    if not all(shapes):
        return UNKNOWN
    result = []
    for column in itertools.zip_longest(*(s.as_list()[::-1] for s in shapes), fillvalue=1):
        sizes = {size for size in column if size is not None and size != 1}
        require(len(sizes) <= 1, f"The sizes {sorted(sizes)} do not broadcast")
        result.append(sizes.pop() if sizes else None if None in column else 1)
    return TensorShape(result[::-1])


def broadcast(op: Operation) -> TensorShape:
    return _broadcast(same(op)) if attr(op, "incompatible_shape_error", True) else UNKNOWN


def select(op: Operation) -> TensorShape:
    return merged(same(op)[0 if (op.inputs[0].shape.rank or 0) > 1 else 1 :])


def _channel_axis(op: Operation) -> int:
    return 1 if attr(op, "data_format", b"").startswith(b"NC") else -1


def bias_add(op: Operation) -> TensorShape:
    value, bias = op.inputs[0].shape.with_rank_at_least(2), op.inputs[1].shape.with_rank(1)
    axis = _channel_axis(op)
    return replaced(value, axis, merged_size(value[axis], bias[0])) if value else UNKNOWN


def _product(a: TensorShape, b: TensorShape, transpose_a: bool, transpose_b: bool) -> TensorShape:
    rows, inner_a = a.with_rank(2)[:: -1 if transpose_a else 1]
    inner_b, columns = b.with_rank(2)[:: -1 if transpose_b else 1]
    merged_size(inner_a, inner_b)
    return TensorShape([rows, columns])


def matmul(op: Operation) -> TensorShape:
    a, b = same(op)[:2]
    return _product(a, b, op.get_attr("transpose_a"), op.get_attr("transpose_b"))


def batch_matmul(op: Operation) -> TensorShape:
    a, b = (shape.with_rank_at_least(2) for shape in same(op))
    return _broadcast([a[:-2], b[:-2]]) + _product(
        a[-2:], b[-2:], op.get_attr("adj_x"), op.get_attr("adj_y")
    )


def reduce(op: Operation) -> TensorShape:
    shape, axes, keep = op.inputs[0].shape, known_integers(op.inputs[1]), op.get_attr("keep_dims")
    require((op.inputs[1].shape.rank or 0) <= 1, "The axes must be a scalar or a vector")
    if axes is None or not shape:
        return of_rank(shape.rank if keep else None)
    if not keep:
        return removed(shape, axes)
    axes = [axis_in(axis, len(shape)) for axis in axes]
    return TensorShape([1 if axis in axes else size for axis, size in enumerate(shape)])


def arg_reduce(op: Operation) -> TensorShape:
    shape, axis = op.inputs[0].shape, integer(op.inputs[1])
    if not shape:
        return UNKNOWN
    return of_rank(len(shape) - 1) if axis is None else removed(shape, [axis])


def top_k(op: Operation) -> TensorShape:
    shape = op.inputs[0].shape.with_rank_at_least(1)
    k, last = integer(op.inputs[1]) if len(op.inputs) > 1 else op.get_attr("k"), shape[-1]
    require(k is None or 0 <= k <= (k if last is None else last), f"k cannot be {k}")
    return shape[:-1].concatenate([k])


def range_(op: Operation) -> TensorShape:
    for tensor in op.inputs:
        tensor.shape.with_rank(0)
    start, limit, delta = map(constant_value, op.inputs)
    if start is None or limit is None or delta is None:
        return of_rank(1)
    require(delta != 0, "delta cannot be 0")
    require(start <= limit if delta > 0 else start >= limit, "delta leads away from limit")
    if op.inputs[0].dtype.is_integer:
        return TensorShape([-((int(start) - int(limit)) // int(delta))])
    return TensorShape([math.ceil((limit - start) / delta)])


def cross_entropy(op: Operation) -> list[TensorShape]:
    shape = _broadcast(same(op)).with_rank(2)
    return [shape[:1], shape]


def sparse_cross_entropy(op: Operation) -> list[TensorShape]:
    logits, labels = same(op)
    batch = logits.with_rank(2)[:1].merge_with(labels)
    return [batch, batch.concatenate([logits[1]])]


def _windows(op: Operation, shape: TensorShape, window: list[Dim]) -> TensorShape:
    """The number of windows along every axis."""
    rank, padding = len(window), op.get_attr("padding")
    strides, dilations = op.get_attr("strides"), attr(op, "dilations", [1] * rank)
    pads = attr(op, "explicit_paddings", []) if padding == b"EXPLICIT" else [0] * 2 * rank
    require(len(strides) == len(dilations) == rank, f"Strides and dilations need {rank} entries")
    require(len(pads) == 2 * rank, f"explicit_paddings needs {2 * rank} entries")
    steps = [*strides, *dilations, *window]
    require(
        all(n is None or n > 0 for n in steps), "Strides, dilations and windows must be positive"
    )
    counts: list[Dim] = []
    for axis, (size, width) in enumerate(zip(shape.with_rank(rank), window, strict=True)):
        if size is not None and padding == b"SAME":
            counts.append(-(-size // strides[axis]))
        elif size is not None and width is not None:
            room = size + sum(pads[2 * axis : 2 * axis + 2]) - (width - 1) * dilations[axis] - 1
            require(room >= 0, f"A window of {width} does not fit in the size {size}")
            counts.append(room // strides[axis] + 1)
        else:
            counts.append(None)
    return TensorShape(counts)


def conv2d(op: Operation) -> TensorShape:
    image, axis = op.inputs[0].shape.with_rank(4), _channel_axis(op)
    height, width, depth, filters = op.inputs[1].shape.with_rank(4)
    if (channels := image[axis]) is not None and depth is not None:
        require(depth and channels % depth == 0, f"{channels} channels are no multiple of {depth}")
    window = [1, 1, height, width] if axis == 1 else [1, height, width, 1]
    return replaced(_windows(op, replaced(image, axis, None), window), axis, filters)


def pool(op: Operation) -> TensorShape:
    if attr(op, "data_format") == b"NCHW_VECT_C":
        return UNKNOWN
    return _windows(op, op.inputs[0].shape, op.get_attr("ksize"))
