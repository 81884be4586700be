"""The rules of ops that take a part of a tensor."""

from headrace._core.nodes import Operation
from headrace._core.static_values import integers
from headrace._core.tensor_shape import UNKNOWN, Dim, TensorShape
from headrace._shapes.terms import (
    attr,
    axis_in,
    inputs_named,
    integer,
    merged,
    merged_size,
    of_rank,
    require,
    variable_shape,
)

__all__ = ["gather", "slice_", "strided_slice"]


def gather(op: Operation) -> TensorShape:
    params, indices = variable_shape(op.inputs[0]).with_rank_at_least(1), op.inputs[1].shape
    if not params or not indices:
        return UNKNOWN
    batch = attr(op, "batch_dims", 0)
    batch += len(indices) if batch < 0 else 0
    require(0 <= batch <= len(indices), "batch_dims exceeds the rank of the indices")
    axis = integer(given[0]) if (given := inputs_named(op, "axis")) else batch
    if axis is None:
        return of_rank(len(params) + len(indices) - batch - 1)
    axis = axis_in(axis, len(params))
    return params[:axis] + indices[batch:] + params[axis + 1 :]


def slice_(op: Operation) -> TensorShape:
    shape = op.inputs[0].shape
    rank = merged_size(shape.rank, merged(t.shape.with_rank(1) for t in op.inputs[1:])[0])
    if rank is None:
        return UNKNOWN
    begins, counts = (integers(tensor) or [None] * rank for tensor in op.inputs[1:])
    result = []
    for size, begin, count in zip(shape.with_rank(rank), begins, counts, strict=True):
        end = (begin or 0) + max(count or 0, 0)
        inside = (begin or 0) >= 0 and (size is None or end <= size)
        require(inside, f"{count} elements from {begin} are not within the size {size}")
        result.append(
            count if count != -1 else None if size is None or begin is None else size - begin
        )
    return TensorShape(result)


def _masked(op: Operation, mask: str, entry: int) -> bool:
    return bool(op.get_attr(f"{mask}_mask") >> entry & 1)


def _range_size(op: Operation, entry: int, size: Dim, bounds: list[Dim]) -> Dim:
    begin, end, stride = bounds
    open_begin, open_end = _masked(op, "begin", entry), _masked(op, "end", entry)
    if (
        size is None
        or stride is None
        or (begin is None and not open_begin)
        or (end is None and not open_end)
    ):
        return None
    return len(range(size)[None if open_begin else begin : None if open_end else end : stride])


def strided_slice(op: Operation) -> TensorShape:
    shape, count = op.inputs[0].shape, merged(t.shape.with_rank(1) for t in op.inputs[1:4])[0]
    if count is None or not shape:
        return UNKNOWN
    columns = [integers(tensor) or [None] * count for tensor in op.inputs[1:4]]
    if all(stride is None for stride in columns[2]) and count:
        return UNKNOWN
    require(0 not in columns[2], "A stride cannot be 0")
    masks = ("ellipsis", "new_axis", "shrink_axis")
    kinds = [next((m for m in masks if _masked(op, m, i)), "range") for i in range(count)]
    require(kinds.count("ellipsis") <= 1, "There can be only one ellipsis")
    spare = len(shape) - kinds.count("range") - kinds.count("shrink_axis")
    require(spare >= 0, f"There are too many indices for the rank {len(shape)}")
    sizes, result = iter(shape), list[Dim]()
    for entry, kind in enumerate(kinds):
        if kind == "ellipsis":
            result += [next(sizes) for _ in range(spare)]
        elif kind == "new_axis":
            result.append(1)
        elif kind == "range":
            result.append(
                _range_size(op, entry, next(sizes), [column[entry] for column in columns])
            )
        elif (size := next(sizes)) is not None and (index := columns[0][entry]) is not None:
            require(-size <= index < size, f"The index {index} is not within the size {size}")
    return TensorShape([*result, *sizes])
