"""Shapes as far as they are known while a graph is built."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, Union, overload

from headrace._core import protos

__all__ = ["TensorShape"]

Dim: TypeAlias = int | None
ShapeLike: TypeAlias = Union["TensorShape", Iterable[Dim], int, None]


class _Size(int):
    """A known dimension, which also answers to the `value` of older programs."""

    @property
    def value(self) -> int:
        return int(self)


def _dim(size: Any) -> Dim:
    if size is None:
        return None
    if (known := operator.index(size)) < 0:
        raise ValueError(f"A dimension is at least 0, or None if it is unknown, but not {known}")
    return int(known)


class TensorShape:
    """An immutable shape. None stands for an unknown dimension, or for an unknown rank."""

    __slots__ = ("_dims",)
    _dims: tuple[Dim, ...] | None

    def __init__(self, dims: ShapeLike) -> None:
        given: Any = dims
        if isinstance(given, TensorShape):
            self._dims = given._dims
        elif hasattr(given, "unknown_rank"):
            sizes = tuple(None if dim.size < 0 else dim.size for dim in given.dim)
            self._dims = None if given.unknown_rank else sizes
        elif given is None:
            self._dims = None
        else:
            self._dims = tuple(map(_dim, given if isinstance(given, Iterable) else [given]))

    @property
    def rank(self) -> int | None:
        return None if self._dims is None else len(self._dims)

    ndims = rank

    @property
    def dims(self) -> list[Dim] | None:
        return None if self._dims is None else [self[i] for i in range(len(self))]

    def as_list(self) -> list[Dim]:
        if self._dims is None:
            raise ValueError("The shape's rank is unknown")
        return list(self._dims)

    def as_proto(self) -> protos.Message:
        if self._dims is None:
            return protos.TensorShapeProto(unknown_rank=True)
        return protos.TensorShapeProto(dim=[{"size": -1 if d is None else d} for d in self._dims])

    def is_fully_defined(self) -> bool:
        return self._dims is not None and None not in self._dims

    def num_elements(self) -> int | None:
        return math.prod(self._sizes()) if self.is_fully_defined() else None

    def _sizes(self) -> list[int]:
        if not self.is_fully_defined():
            raise ValueError(f"The shape {self} is not fully known")
        return [size for size in self if size is not None]

    def is_compatible_with(self, other: ShapeLike) -> bool:
        """Whether one tensor could have both shapes."""
        ours, theirs = self._dims, TensorShape(other)._dims
        if ours is None or theirs is None:
            return True
        return len(ours) == len(theirs) and all(
            a is None or b is None or a == b for a, b in zip(ours, theirs, strict=True)
        )

    def assert_is_compatible_with(self, other: ShapeLike) -> None:
        if not self.is_compatible_with(other):
            raise ValueError(f"The shapes {self} and {TensorShape(other)} are incompatible")

    def merge_with(self, other: ShapeLike) -> TensorShape:
        """All that either shape knows. Raises ValueError if they disagree."""
        other = TensorShape(other)
        self.assert_is_compatible_with(other)
        if self._dims is None or other._dims is None:
            return other if self._dims is None else self
        return TensorShape([b if a is None else a for a, b in zip(self, other, strict=True)])

    def most_specific_compatible_shape(self, other: ShapeLike) -> TensorShape:
        """Only what both shapes agree on."""
        other = TensorShape(other)
        if self.rank is None or self.rank != other.rank:
            return UNKNOWN
        return TensorShape([a if a == b else None for a, b in zip(self, other, strict=True)])

    def concatenate(self, other: ShapeLike) -> TensorShape:
        ours, theirs = self._dims, TensorShape(other)._dims
        return UNKNOWN if ours is None or theirs is None else TensorShape(ours + theirs)

    __add__ = concatenate

    def __radd__(self, other: ShapeLike) -> TensorShape:
        return TensorShape(other).concatenate(self)

    def with_rank(self, rank: int) -> TensorShape:
        if self.rank not in (None, rank):
            raise ValueError(f"The shape {self} must have rank {rank}")
        return self.merge_with([None] * rank)

    def with_rank_at_least(self, rank: int) -> TensorShape:
        if self.rank is not None and self.rank < rank:
            raise ValueError(f"The shape {self} must have at least rank {rank}")
        return self

    @overload
    def __getitem__(self, key: int) -> Dim: ...
    @overload
    def __getitem__(self, key: slice) -> TensorShape: ...
    def __getitem__(self, key: int | slice) -> Dim | TensorShape:
        if isinstance(key, slice):
            return UNKNOWN if self._dims is None else TensorShape(self._dims[key])
        size = None if self._dims is None else self._dims[key]
        return None if size is None else _Size(size)

    def __iter__(self) -> Iterator[Dim]:
        return iter(self.as_list())

    def __len__(self) -> int:
        return len(self.as_list())

    def __bool__(self) -> bool:
        return self._dims is not None

    def __eq__(self, other: Any) -> bool:
        try:
            return self._dims == TensorShape(other)._dims
        except (TypeError, ValueError):
            return False

    def __hash__(self) -> int:
        return hash(self._dims)

    def __str__(self) -> str:
        return "<unknown>" if self._dims is None else str(self._dims)

    def __repr__(self) -> str:
        return f"TensorShape({None if self._dims is None else list(self._dims)})"


UNKNOWN = TensorShape(None)
SCALAR = TensorShape([])
