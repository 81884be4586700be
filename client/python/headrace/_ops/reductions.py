"""Functions that combine the elements along axes."""

from collections.abc import Callable
from typing import Protocol

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.build import convert_to_tensor
from headrace._core.dtypes import DTypeLike
from headrace._core.nodes import Tensor, TensorLike
from headrace._core.scopes import name_scope
from headrace._core.tensor_shape import TensorShape
from headrace._ops import array, elementwise, indexing
from headrace._ops.array import either
from headrace._shapes.terms import integer

__all__ = [
    "argmax",
    "argmin",
    "count_nonzero",
    "cumprod",
    "cumsum",
    "reduce_all",
    "reduce_any",
    "reduce_logsumexp",
    "reduce_max",
    "reduce_mean",
    "reduce_min",
    "reduce_prod",
    "reduce_sum",
    "top_k",
    "unsorted_segment_sum",
]


class _Reduction(Protocol):
    def __call__(
        self,
        input_tensor: TensorLike,
        axis: TensorLike | None = None,
        keepdims: bool | None = None,
        name: str | None = None,
        reduction_indices: TensorLike | None = None,
        keep_dims: bool | None = None,
    ) -> Tensor: ...


def _reduction(
    op: Callable[[Tensor, TensorLike, bool, str], Tensor], default_name: str
) -> _Reduction:
    def reduce(
        input_tensor: TensorLike,
        axis: TensorLike | None = None,
        keepdims: bool | None = None,
        name: str | None = None,
        reduction_indices: TensorLike | None = None,
        keep_dims: bool | None = None,
    ) -> Tensor:
        """Reduces along `axis`, or along all axes."""
        axes, keep = either(axis, reduction_indices), bool(either(keepdims, keep_dims))
        with name_scope(name, default_name, input_tensor) as scope:
            x = convert_to_tensor(input_tensor)
            if axes is not None:
                return op(x, axes, keep, scope)
            result = op(
                x, list(range(len(x.shape))) if x.shape else array.range(array.rank(x)), keep, scope
            )
        result.set_shape(None if keep else [])
        return result

    return reduce


def _log_sum_exp(x: Tensor, axes: TensorLike, keep: bool, name: str) -> Tensor:
    peak = raw_ops.Max(x, axes, True)
    peak = array.stop_gradient(
        indexing.where(elementwise.is_finite(peak), peak, array.zeros_like(peak))
    )
    rest = elementwise.log(raw_ops.Sum(elementwise.exp(x - peak), axes, keep))
    return elementwise.add(rest, peak if keep else raw_ops.Sum(peak, axes), name)


reduce_all = _reduction(raw_ops.All, "All")
reduce_any = _reduction(raw_ops.Any, "Any")
reduce_logsumexp = _reduction(_log_sum_exp, "ReduceLogSumExp")
reduce_max = _reduction(raw_ops.Max, "Max")
reduce_mean = _reduction(raw_ops.Mean, "Mean")
reduce_min = _reduction(raw_ops.Min, "Min")
reduce_prod = _reduction(raw_ops.Prod, "Prod")
reduce_sum = _reduction(raw_ops.Sum, "Sum")


def count_nonzero(
    input_tensor: TensorLike,
    axis: TensorLike | None = None,
    keepdims: bool | None = None,
    dtype: DTypeLike = dtypes.int64,
    name: str | None = None,
) -> Tensor:
    with name_scope(name, "count_nonzero", input_tensor) as scope:
        x = convert_to_tensor(input_tensor)
        return reduce_sum(
            array.cast(elementwise.not_equal(x, array.zeros([], x.dtype)), dtype),
            axis,
            keepdims,
            scope,
        )


def argmax(
    input: TensorLike,
    axis: TensorLike | None = None,
    name: str | None = None,
    dimension: int | None = None,
    output_type: DTypeLike = dtypes.int64,
) -> Tensor:
    return raw_ops.ArgMax(input, either(axis, dimension, 0), output_type, name)


def argmin(
    input: TensorLike,
    axis: TensorLike | None = None,
    name: str | None = None,
    dimension: int | None = None,
    output_type: DTypeLike = dtypes.int64,
) -> Tensor:
    return raw_ops.ArgMin(input, either(axis, dimension, 0), output_type, name)


def cumsum(
    x: TensorLike,
    axis: TensorLike = 0,
    exclusive: bool = False,
    reverse: bool = False,
    name: str | None = None,
) -> Tensor:
    return raw_ops.Cumsum(x, axis, exclusive, reverse, name)


def cumprod(
    x: TensorLike,
    axis: TensorLike = 0,
    exclusive: bool = False,
    reverse: bool = False,
    name: str | None = None,
) -> Tensor:
    return raw_ops.Cumprod(x, axis, exclusive, reverse, name)


def top_k(
    input: TensorLike, k: TensorLike = 1, sorted: bool = True, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The `values` and `indices` of the k greatest elements along the last axis."""
    return raw_ops.TopKV2(input, k, sorted, name=name)


def unsorted_segment_sum(
    data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None
) -> Tensor:
    result = raw_ops.UnsortedSegmentSum(data, segment_ids, num_segments, name)
    values, ids, count = result.op.inputs
    if ids.shape:
        result.set_shape(TensorShape([integer(count)]) + values.shape[len(ids.shape) :])
    return result
