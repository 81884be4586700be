"""Making tensors, asking for their shapes, and rearranging them."""

import builtins
from collections.abc import Sequence
from typing import Any

import numpy as np

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.arrays import to_array
from headrace._core.build import constant, convert_alike, convert_to_tensor
from headrace._core.dtypes import DTypeLike, as_dtype
from headrace._core.nodes import Operand, Tensor, TensorLike
from headrace._core.scopes import first_node, name_scope
from headrace._core.sparse import SparseTensor
from headrace._core.tensor_shape import ShapeLike, TensorShape
from headrace._shapes.terms import axis_in

__all__ = [
    "broadcast_to",
    "cast",
    "concat",
    "ensure_shape",
    "expand_dims",
    "eye",
    "fill",
    "identity",
    "linspace",
    "one_hot",
    "ones",
    "ones_like",
    "pad",
    "placeholder",
    "placeholder_with_default",
    "range",
    "rank",
    "reshape",
    "reverse",
    "shape",
    "size",
    "sparse_placeholder",
    "sparse_tensor_to_dense",
    "split",
    "squeeze",
    "stack",
    "stop_gradient",
    "tile",
    "to_float",
    "to_int32",
    "to_int64",
    "transpose",
    "unique",
    "unstack",
    "zeros",
    "zeros_like",
]

broadcast_to = raw_ops.BroadcastTo
fill = raw_ops.Fill
identity = raw_ops.Identity
placeholder = raw_ops.Placeholder
placeholder_with_default = raw_ops.PlaceholderWithDefault
reshape = raw_ops.Reshape
reverse = raw_ops.ReverseV2
stop_gradient = raw_ops.StopGradient
tile = raw_ops.Tile


def either(value: Any, older: Any, default: Any = None) -> Any:
    """An argument that also goes by an older name."""
    if value is not None and older is not None:
        raise ValueError("An argument is given under both its name and its older name")
    return next((v for v in (value, older) if v is not None), default)


def as_list(axis: int | Sequence[int]) -> list[int]:
    return np.ravel(axis).tolist()


def sparse_placeholder(
    dtype: DTypeLike, shape: ShapeLike = None, name: str | None = None
) -> SparseTensor:
    known = TensorShape(shape)
    with name_scope(name, "sparse_placeholder"):
        if known.is_fully_defined():
            dense_shape = constant(known._sizes(), dtypes.int64, name="shape")
        else:
            dense_shape = placeholder(dtypes.int64, [known.rank], "shape")
        indices = placeholder(dtypes.int64, [None, known.rank], "indices")
        return SparseTensor(indices, placeholder(dtype, [None], "values"), dense_shape)


def sparse_tensor_to_dense(
    sp_input: SparseTensor,
    default_value: TensorLike | None = None,
    validate_indices: bool = True,
    name: str | None = None,
) -> Tensor:
    with name_scope(name, "SparseToDense", sp_input.values) as scope:
        default = zeros([], sp_input.dtype) if default_value is None else default_value
        dense = raw_ops.SparseToDense(
            sp_input.indices,
            sp_input.dense_shape,
            sp_input.values,
            default,
            validate_indices,
            scope,
        )
    dense.set_shape(sp_input.shape)
    return dense


def unique(
    x: TensorLike, out_idx: DTypeLike = dtypes.int32, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The distinct elements `y` of a vector, and the index `idx` of each element among them."""
    result = raw_ops.Unique(x, out_idx, name)
    result[0].set_shape([None])
    result[1].set_shape(result[1].op.inputs[0].shape.with_rank(1))
    return result


def ensure_shape(x: TensorLike, shape: ShapeLike, name: str | None = None) -> Tensor:
    return raw_ops.EnsureShape(x, shape, name)


def cast(x: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    with name_scope(name, "Cast", x) as scope:
        x = convert_to_tensor(x, name="x")
        return (
            x
            if x.dtype.base_dtype is as_dtype(dtype).base_dtype
            else raw_ops.Cast(x, dtype, name=scope)
        )


def to_float(x: TensorLike, name: str = "ToFloat") -> Tensor:
    return cast(x, dtypes.float32, name)


def to_int32(x: TensorLike, name: str = "ToInt32") -> Tensor:
    return cast(x, dtypes.int32, name)


def to_int64(x: TensorLike, name: str = "ToInt64") -> Tensor:
    return cast(x, dtypes.int64, name)


def _is_static(x: Tensor) -> bool:
    return x.shape.is_fully_defined()


def shape(input: TensorLike, name: str | None = None, out_type: DTypeLike = dtypes.int32) -> Tensor:
    with name_scope(name, "Shape", input) as scope:
        x = convert_to_tensor(input)
        return (
            constant(x.shape._sizes(), out_type, name=scope)
            if _is_static(x)
            else raw_ops.Shape(x, out_type, scope)
        )


def size(input: TensorLike, name: str | None = None, out_type: DTypeLike = dtypes.int32) -> Tensor:
    with name_scope(name, "Size", input) as scope:
        x = convert_to_tensor(input)
        return (
            constant(x.shape.num_elements(), out_type, name=scope)
            if _is_static(x)
            else raw_ops.Size(x, out_type, scope)
        )


def rank(input: TensorLike, name: str | None = None) -> Tensor:
    with name_scope(name, "Rank", input) as scope:
        x = convert_to_tensor(input)
        return constant(x.shape.rank, name=scope) if x.shape else raw_ops.Rank(x, scope)


def _filled(shape: Any, value: int, dtype: DTypeLike, name: str) -> Tensor:
    element = "" if value == 0 and as_dtype(dtype) is dtypes.string else value
    with name_scope(name, values=shape) as scope:
        if first_node(shape) is None and not hasattr(shape, "_as_tensor"):
            sizes = TensorShape(shape)._sizes()
            return constant([] if 0 in sizes else element, dtype, sizes, scope)
        return fill(shape, constant(element, dtype), scope)


def zeros(shape: TensorLike, dtype: DTypeLike = dtypes.float32, name: str | None = None) -> Tensor:
    return _filled(shape, 0, dtype, name or "zeros")


def ones(shape: TensorLike, dtype: DTypeLike = dtypes.float32, name: str | None = None) -> Tensor:
    return _filled(shape, 1, dtype, name or "ones")


def _filled_like(tensor: TensorLike, value: int, dtype: DTypeLike | None, name: str) -> Tensor:
    with name_scope(name, values=tensor) as scope:
        x = convert_to_tensor(tensor)
        return _filled(x.shape if _is_static(x) else shape(x), value, dtype or x.dtype, scope)


def zeros_like(
    tensor: TensorLike, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    return _filled_like(tensor, 0, dtype, name or "zeros_like")


def ones_like(
    tensor: TensorLike, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    return _filled_like(tensor, 1, dtype, name or "ones_like")


def range(
    start: TensorLike,
    limit: TensorLike | None = None,
    delta: TensorLike = 1,
    dtype: DTypeLike | None = None,
    name: str = "range",
) -> Tensor:
    bounds = [0, start, delta] if limit is None else [start, limit, delta]
    with name_scope(name, "range", bounds) as scope:
        if dtype is None:
            widths = [dtypes.int32, dtypes.int64, dtypes.float16, dtypes.float32, dtypes.float64]
            found = [b.dtype if isinstance(b, Operand) else to_array(b)[1] for b in bounds]
            dtype = next((width for width in reversed(widths) if width in found), found[1])
        first, last, step = (
            cast(b, dtype) if isinstance(b, Operand) else constant(b, dtype) for b in bounds
        )
        return raw_ops.Range(first, last, step, scope)


def linspace(
    start: TensorLike, stop: TensorLike, num: TensorLike, name: str | None = None
) -> Tensor:
    result = raw_ops.LinSpace(start, stop, num, name)
    result.set_shape([num if isinstance(num, int) else None])
    return result


def eye(
    num_rows: TensorLike,
    num_columns: TensorLike | None = None,
    *,
    dtype: DTypeLike = dtypes.float32,
    name: str | None = None,
) -> Tensor:
    with name_scope(name, "eye", [num_rows, num_columns]) as scope:
        return one_hot(
            range(num_rows),
            num_rows if num_columns is None else num_columns,
            dtype=dtype,
            name=scope,
        )


def one_hot(
    indices: TensorLike,
    depth: TensorLike,
    on_value: TensorLike | None = None,
    off_value: TensorLike | None = None,
    axis: int | None = None,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    with name_scope(name, "one_hot", [indices, depth, on_value, off_value]) as scope:
        given = [value for value in (on_value, off_value) if value is not None]
        dtype = dtype or (convert_alike(*given)[0].dtype if given else dtypes.float32)
        on = convert_to_tensor(1 if on_value is None else on_value, dtype)
        off = convert_to_tensor(0 if off_value is None else off_value, dtype)
        return raw_ops.OneHot(indices, depth, on, off, -1 if axis is None else axis, scope)


def expand_dims(
    input: TensorLike,
    axis: TensorLike | None = None,
    name: str | None = None,
    dim: int | None = None,
) -> Tensor:
    return raw_ops.ExpandDims(input, either(axis, dim), name)


def squeeze(
    input: TensorLike,
    axis: int | Sequence[int] | None = None,
    name: str | None = None,
    squeeze_dims: Sequence[int] | None = None,
) -> Tensor:
    return raw_ops.Squeeze(input, as_list(either(axis, squeeze_dims, [])), name)


def transpose(
    a: TensorLike, perm: TensorLike | None = None, name: str = "transpose", conjugate: bool = False
) -> Tensor:
    with name_scope(name, "transpose", a) as scope:
        a = convert_to_tensor(a)
        if perm is None:
            perm = (
                list(builtins.range(len(a.shape)))[::-1] if a.shape else range(rank(a) - 1, -1, -1)
            )
        return (raw_ops.ConjugateTranspose if conjugate else raw_ops.Transpose)(a, perm, scope)


def concat(values: Sequence[TensorLike], axis: TensorLike, name: str = "concat") -> Tensor:
    if isinstance(values, list | tuple) and len(values) == 1:
        return identity(values[0], name)
    return raw_ops.ConcatV2(values, axis, name)


def stack(values: Sequence[TensorLike], axis: int = 0, name: str = "stack") -> Tensor:
    return raw_ops.Pack(list(values), axis, name)


def unstack(
    value: TensorLike, num: int | None = None, axis: int = 0, name: str = "unstack"
) -> list[Tensor]:
    value = convert_to_tensor(value)
    if num is None and value.shape:
        num = value.shape[axis_in(axis, len(value.shape))]
    if num is None:
        raise ValueError(
            f"The shape {value.shape} does not say how many parts there are: pass `num`"
        )
    return raw_ops.Unpack(value, num, axis, name)


def split(
    value: TensorLike,
    num_or_size_splits: TensorLike,
    axis: TensorLike = 0,
    num: int | None = None,
    name: str = "split",
) -> list[Tensor]:
    if isinstance(num_or_size_splits, int | np.integer):
        return raw_ops.Split(axis, value, int(num_or_size_splits), name)
    with name_scope(name, "split", value) as scope:
        sizes = convert_to_tensor(num_or_size_splits)
        if (num := num or sizes.shape.with_rank(1)[0]) is None:
            raise ValueError("The number of parts is unknown: pass `num`")
        return raw_ops.SplitV(value, sizes, axis, num, scope)


def pad(
    tensor: TensorLike,
    paddings: TensorLike,
    mode: str = "CONSTANT",
    name: str | None = None,
    constant_values: TensorLike = 0,
) -> Tensor:
    if mode.upper() != "CONSTANT":
        return raw_ops.MirrorPad(tensor, paddings, mode.upper(), name)
    if isinstance(constant_values, int) and constant_values == 0:
        return raw_ops.Pad(tensor, paddings, name)
    return raw_ops.PadV2(tensor, paddings, constant_values, name)
