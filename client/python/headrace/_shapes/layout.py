"""The rules of ops that rearrange, join and divide tensors."""

import math

from headrace._core.nodes import Operation
from headrace._core.static_values import as_shape, integers, known_integers
from headrace._core.tensor_shape import UNKNOWN, Dim, TensorShape
from headrace._shapes.terms import (
    axis_in,
    inputs_named,
    inserted,
    integer,
    merged,
    merged_size,
    of_rank,
    removed,
    replaced,
    require,
)

__all__ = [
    "concat",
    "expand_dims",
    "one_hot",
    "pad",
    "reshape",
    "split",
    "squeeze",
    "stack",
    "tile",
    "transpose",
    "unstack",
]


def reshape(op: Operation) -> TensorShape:
    op.inputs[1].shape.with_rank(1)
    count, sizes = op.inputs[0].shape.num_elements(), integers(op.inputs[1])
    if sizes is None:
        return UNKNOWN
    require(sizes.count(-1) <= 1, "Only one size may be -1")
    shape = TensorShape([None if size == -1 else size for size in sizes])
    product = math.prod(size for size in shape if size is not None)
    if count is None or None in sizes or (-1 in sizes and product == 0):
        return shape
    fits = count % product == 0 if -1 in sizes else count == product
    require(fits, f"{count} elements do not make the shape {sizes}")
    return replaced(shape, sizes.index(-1), count // product) if -1 in sizes else shape


def transpose(op: Operation) -> TensorShape:
    shape, order = op.inputs[0].shape, known_integers(op.inputs[1])
    rank = merged_size(shape.rank, op.inputs[1].shape.with_rank(1)[0])
    if order is None:
        return of_rank(rank)
    return TensorShape([shape[axis_in(axis, len(order))] for axis in order])


def expand_dims(op: Operation) -> TensorShape:
    return inserted(op.inputs[0].shape, integer(op.inputs[1]), 1)


def squeeze(op: Operation) -> TensorShape:
    shape, axes = op.inputs[0].shape, op.get_attr("squeeze_dims")
    if not shape or not (axes or shape.is_fully_defined()):
        return UNKNOWN
    for axis in axes:
        merged_size(shape[axis_in(axis, len(shape))], 1)
    return removed(shape, axes or [axis for axis, size in enumerate(shape) if size == 1])


def concat(op: Operation) -> TensorShape:
    shapes = [tensor.shape for tensor in inputs_named(op, "values")]
    axis = integer(inputs_named(op, "axis", "concat_dim")[0])
    common = merged(of_rank(shape.rank) for shape in shapes).with_rank_at_least(1)
    if axis is None or not common:
        return common
    axis = axis_in(axis, len(common))
    sizes = [size for shape in shapes if (size := shape[axis]) is not None]
    rest = merged(replaced(shape, axis, None) for shape in shapes if shape)
    return replaced(rest, axis, sum(sizes) if len(sizes) == len(shapes) else None)


def stack(op: Operation) -> TensorShape:
    return inserted(merged(t.shape for t in op.inputs), op.get_attr("axis"), len(op.inputs))


def unstack(op: Operation) -> TensorShape:
    shape, axis = op.inputs[0].shape, op.get_attr("axis")
    if not shape:
        return UNKNOWN
    merged_size(shape[axis_in(axis, len(shape))], op.get_attr("num"))
    return removed(shape, [axis])


def _parts(op: Operation, size: Dim) -> list[Dim]:
    count = len(op.outputs)
    if not (given := inputs_named(op, "size_splits")):
        require(size is None or size % count == 0, f"{size} does not divide into {count} parts")
        return [None if size is None else size // count] * count
    given[0].shape.assert_is_compatible_with([count])
    if (parts := known_integers(given[0])) is None:
        return [None] * count
    require(parts.count(-1) <= 1, "Only one part may be -1")
    rest = None if size is None else size - sum(part for part in parts if part != -1)
    require(
        rest in (None, 0) or (-1 in parts and rest and rest > 0), f"{parts} do not add up to {size}"
    )
    return [rest if part == -1 else part for part in parts]


def split(op: Operation) -> TensorShape | list[TensorShape]:
    shape, axis = inputs_named(op, "value")[0].shape, integer(inputs_named(op, "split_dim")[0])
    if axis is None or not shape:
        return of_rank(shape.rank)
    axis = axis_in(axis, len(shape))
    return [replaced(shape, axis, part) for part in _parts(op, shape[axis])]


def tile(op: Operation) -> TensorShape:
    shape, multiples = op.inputs[0].shape, as_shape(op.inputs[1])
    if (rank := merged_size(shape.rank, multiples.rank)) is None:
        return UNKNOWN
    pairs = zip(shape.with_rank(rank), multiples.with_rank(rank), strict=True)
    return TensorShape([None if a is None or b is None else a * b for a, b in pairs])


def pad(op: Operation) -> TensorShape:
    shape, pads = op.inputs[0].shape, known_integers(op.inputs[1])
    rank = op.inputs[1].shape.merge_with([shape.rank, 2])[0]
    if rank is None or pads is None:
        return of_rank(rank)
    require(min(pads, default=0) >= 0, "A padding cannot be negative")
    sizes = enumerate(shape.with_rank(rank))
    return TensorShape([None if n is None else n + pads[2 * i] + pads[2 * i + 1] for i, n in sizes])


def one_hot(op: Operation) -> TensorShape:
    depth = integer(op.inputs[1])
    require(depth is None or depth >= 0, f"The depth cannot be {depth}")
    return inserted(op.inputs[0].shape, op.get_attr("axis"), depth)
