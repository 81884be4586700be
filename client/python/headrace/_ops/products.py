"""Products and norms."""

import math
from collections.abc import Sequence
from typing import Any

from headrace import raw_ops
from headrace._core.build import convert_alike, convert_to_tensor
from headrace._core.nodes import Tensor, TensorLike
from headrace._core.scopes import name_scope
from headrace._core.sparse import IndexedSlices
from headrace._ops import array
from headrace._ops.elementwise import abs, add_n, maximum, sqrt, square
from headrace._ops.reductions import reduce_max, reduce_sum
from headrace._shapes.terms import axis_in, merged_size

__all__ = ["clip_by_global_norm", "clip_by_norm", "global_norm", "matmul", "norm", "tensordot"]


def matmul(
    a: TensorLike,
    b: TensorLike,
    transpose_a: bool = False,
    transpose_b: bool = False,
    adjoint_a: bool = False,
    adjoint_b: bool = False,
    *,
    name: str | None = None,
) -> Tensor:
    """The product of matrices, or of batches of them, which broadcast."""
    if (transpose_a and adjoint_a) or (transpose_b and adjoint_b):
        raise ValueError("An operand cannot be both transposed and adjoint")
    with name_scope(name, "MatMul", [a, b]) as scope:
        a, b = convert_alike(a, b)
        batched = any(x.shape.rank is None or x.shape.rank > 2 for x in (a, b))
        # MatMul can only transpose and BatchMatMulV2 only adjoin, which differ by a conjugate.
        if a.dtype.is_complex:
            a = raw_ops.Conj(a) if (transpose_a if batched else adjoint_a) else a
            b = raw_ops.Conj(b) if (transpose_b if batched else adjoint_b) else b
        product = raw_ops.BatchMatMulV2 if batched else raw_ops.MatMul
        return product(a, b, transpose_a or adjoint_a, transpose_b or adjoint_b, name=scope)


def _as_matrix(x: Tensor, axes: list[int]) -> tuple[Tensor, list[Any]]:
    """`x` with `axes` as its columns, and the sizes of the other axes, which are its rows."""
    others = [axis for axis in range(len(x.shape)) if axis not in axes]
    sizes = [array.shape(x)[axis] if size is None else size for axis, size in enumerate(x.shape)]
    counts = [math.prod(sizes[axis] for axis in group) for group in (others, axes)]
    return array.reshape(array.transpose(x, others + axes), counts), [
        sizes[axis] for axis in others
    ]


def tensordot(
    a: TensorLike, b: TensorLike, axes: int | Sequence[int | Sequence[int]], name: str | None = None
) -> Tensor:
    """Sums products over pairs of axes, as NumPy does. Both ranks must be known."""
    with name_scope(name, "Tensordot", [a, b]) as scope:
        a, b = convert_alike(a, b)
        pair = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
        of_a, of_b = (
            [axis_in(i, len(x.shape)) for i in array.as_list(given)]
            for x, given in zip((a, b), pair, strict=True)
        )
        if len(of_a) != len(of_b):
            raise ValueError(f"{axes} does not name as many axes of `a` as of `b`")
        for i, j in zip(of_a, of_b, strict=True):
            merged_size(a.shape[i], b.shape[j])
        (left, rows), (right, columns) = _as_matrix(a, of_a), _as_matrix(b, of_b)
        return array.reshape(matmul(left, right, transpose_b=True), rows + columns, scope)


def norm(
    tensor: TensorLike,
    ord: str | float = "euclidean",
    axis: int | None = None,
    keepdims: bool | None = None,
    name: str | None = None,
) -> Tensor:
    """The vector norm along one axis, or of all the elements."""
    if not isinstance(axis, int | None):
        raise ValueError(f"`axis` must be one integer or None, not {axis!r}")
    with name_scope(name, "norm", tensor) as scope:
        sizes = abs(tensor)
        if ord in ("euclidean", 2):
            return sqrt(reduce_sum(square(sizes), axis, keepdims), scope)
        if isinstance(ord, str) or ord <= 0:
            raise ValueError(f"`ord` must be 'euclidean' or a positive number, not {ord!r}")
        if ord == float("inf"):
            return reduce_max(sizes, axis, keepdims, scope)
        return raw_ops.Pow(reduce_sum(sizes**ord, axis, keepdims), 1 / ord, scope)


def global_norm(t_list: Sequence[TensorLike | None], name: str | None = None) -> Tensor:
    """The norm of all the tensors together. Of IndexedSlices, it takes the values."""
    with name_scope(name, "global_norm", t_list) as scope:
        values = [t.values if isinstance(t, IndexedSlices) else t for t in t_list if t is not None]
        return sqrt(2.0 * add_n([raw_ops.L2Loss(value) for value in values]), scope)


def clip_by_norm(
    t: TensorLike, clip_norm: TensorLike, axes: TensorLike | None = None, name: str | None = None
) -> Tensor:
    with name_scope(name, "clip_by_norm", [t, clip_norm]) as scope:
        t, limit = convert_alike(t, clip_norm)
        return raw_ops.Mul(
            t, limit / sqrt(maximum(reduce_sum(square(t), axes, True), square(limit))), scope
        )


def clip_by_global_norm(
    t_list: Sequence[TensorLike | None],
    clip_norm: TensorLike,
    use_norm: TensorLike | None = None,
    name: str | None = None,
) -> tuple[list[Tensor | IndexedSlices | None], Tensor]:
    """The tensors, scaled alike so that their norm is at most `clip_norm`, and the norm before."""
    with name_scope(name, "clip_by_global_norm", t_list):
        total = global_norm(t_list) if use_norm is None else convert_to_tensor(use_norm)
        # The difference is NaN for an infinite norm, so that an overflow does not pass as zeros.
        scale = clip_norm / maximum(total, clip_norm) + (total - total)
        clipped: list[Tensor | IndexedSlices | None] = []
        for t in t_list:
            if isinstance(t, IndexedSlices):
                clipped.append(IndexedSlices(t.values * scale, t.indices, t.dense_shape))
            else:
                clipped.append(None if t is None else array.identity(scale * t))
        return clipped, total
