"""Taking parts of tensors."""

import builtins
from typing import Any

import numpy as np

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.build import convert_to_tensor
from headrace._core.nodes import Operand, Tensor, TensorLike
from headrace._core.scopes import name_scope
from headrace._core.static_values import as_shape
from headrace._ops import array

__all__ = [
    "boolean_mask",
    "gather",
    "gather_nd",
    "scatter_nd",
    "slice",
    "strided_slice",
    "where",
    "where_v2",
]

strided_slice = raw_ops.StridedSlice


def slice(
    input_: TensorLike, begin: TensorLike, size: TensorLike, name: str | None = None
) -> Tensor:
    return raw_ops.Slice(input_, begin, size, name)


def gather(
    params: TensorLike,
    indices: TensorLike,
    validate_indices: object = None,
    name: str | None = None,
    axis: TensorLike | None = None,
    batch_dims: int = 0,
) -> Tensor:
    """Indices are always validated. Rows of a variable are read where the variable lives."""
    axis = batch_dims if axis is None else axis
    if hasattr(params, "sparse_read") and isinstance(axis, int) and axis == batch_dims == 0:
        rows: Tensor = params.sparse_read(indices, name)
        return rows
    return raw_ops.GatherV2(params, indices, axis, batch_dims, name)


def gather_nd(params: TensorLike, indices: TensorLike, name: str | None = None) -> Tensor:
    result = raw_ops.GatherNd(params, indices, name=name)
    whole, index = (tensor.shape for tensor in result.op.inputs)
    if index.rank and (depth := index[-1]) is not None:
        result.set_shape(index[:-1] + whole[depth:])
    return result


def scatter_nd(
    indices: TensorLike, updates: TensorLike, shape: TensorLike, name: str | None = None
) -> Tensor:
    result = raw_ops.ScatterNd(indices, updates, shape, name=name)
    result.set_shape(as_shape(result.op.inputs[2]))
    return result


def _where(
    select: Any, condition: TensorLike, x: TensorLike | None, y: TensorLike | None, name: str | None
) -> Tensor:
    if (x is None) != (y is None):
        raise ValueError("Pass both x and y, or neither")
    result: Tensor = raw_ops.Where(condition, name) if x is None else select(condition, x, y, name)
    if x is None:
        result.set_shape([None, result.op.inputs[0].shape.rank])
    return result


def where(
    condition: TensorLike,
    x: TensorLike | None = None,
    y: TensorLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Chooses elements, or rows if `condition` is a vector. Alone, gives the true coordinates."""
    return _where(raw_ops.Select, condition, x, y, name)


def where_v2(
    condition: TensorLike,
    x: TensorLike | None = None,
    y: TensorLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Like `where`, but all three broadcast."""
    return _where(raw_ops.SelectV2, condition, x, y, name)


def boolean_mask(
    tensor: TensorLike, mask: TensorLike, name: str = "boolean_mask", axis: int | None = None
) -> Tensor:
    with name_scope(name, "boolean_mask", [tensor, mask]) as scope:
        tensor, mask, axis = convert_to_tensor(tensor), convert_to_tensor(mask), axis or 0
        if not mask.shape.rank:
            raise ValueError(
                f"The mask needs a known rank of at least 1, but has the shape {mask.shape}"
            )
        end, sizes = axis + mask.shape.rank, array.shape(tensor)
        tensor.shape[axis:end].assert_is_compatible_with(mask.shape)
        flat = array.reshape(
            tensor, array.concat([sizes[:axis], [array.size(mask)], sizes[end:]], 0)
        )
        return raw_ops.GatherV2(flat, where(array.reshape(mask, [-1]))[:, 0], axis, name=scope)


def _index(value: Any) -> Any:
    if isinstance(value, Operand) and value.dtype.is_integer and not value.shape.rank:
        return array.cast(value, dtypes.int64)
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return int(value)
    raise TypeError(
        f"An index is an integer, a scalar tensor, a slice, ... or None, but not {value!r}"
    )


def getitem(tensor: Operand, key: Any) -> Tensor:
    if isinstance(key, Operand | np.ndarray) and dtypes.bool == key.dtype:
        return boolean_mask(tensor, key)
    with name_scope("strided_slice", values=tensor) as scope:
        bounds: list[tuple[Any, Any, Any]] = []
        masks = dict.fromkeys(["begin", "end", "ellipsis", "new_axis", "shrink_axis"], 0)
        for i, entry in enumerate(key if isinstance(key, tuple) else (key,)):
            if isinstance(entry, builtins.slice):
                masks["begin"] |= (entry.start is None) << i
                masks["end"] |= (entry.stop is None) << i
                parts = (entry.start, 0), (entry.stop, 0), (entry.step, 1)
                begin, end, stride = (
                    absent if part is None else _index(part) for part, absent in parts
                )
                bounds.append((begin, end, stride))
            elif entry is None or entry is Ellipsis:
                masks["new_axis" if entry is None else "ellipsis"] |= 1 << i
                bounds.append((0, 0, 1))
            else:
                masks["shrink_axis"] |= 1 << i
                index = _index(entry)
                bounds.append((index, index + 1, 1))
        begins, ends, strides = (
            convert_to_tensor([b[i] for b in bounds], dtypes.int64) for i in range(3)
        )
        named: dict[str, Any] = {f"{mask}_mask": bits for mask, bits in masks.items()}
        return strided_slice(tensor, begins, ends, strides, name=scope, **named)
