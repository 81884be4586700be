"""Initializers for `get_variable`: each is called with a shape and a dtype."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

from headrace import random
from headrace._core import build, dtypes
from headrace._core.dtypes import DTypeLike
from headrace._core.nodes import Tensor
from headrace._ops import array

__all__ = [
    "constant",
    "glorot_normal",
    "glorot_uniform",
    "he_normal",
    "he_uniform",
    "ones",
    "random_normal",
    "random_uniform",
    "truncated_normal",
    "variance_scaling",
    "zeros",
]

# What is left of a unit normal's standard deviation when it is cut at two of them.
_TRUNCATED_STDDEV = 0.87962566103423978


@dataclasses.dataclass
class zeros:
    dtype: DTypeLike = dtypes.float32

    def __call__(self, shape: Sequence[int], dtype: DTypeLike | None = None) -> Tensor:
        return array.zeros(shape, dtype or self.dtype)


class ones(zeros):
    def __call__(self, shape: Sequence[int], dtype: DTypeLike | None = None) -> Tensor:
        return array.ones(shape, dtype or self.dtype)


@dataclasses.dataclass
class constant:
    value: Any = 0
    dtype: DTypeLike = dtypes.float32

    def __call__(self, shape: Sequence[int], dtype: DTypeLike | None = None) -> Tensor:
        return build.constant(self.value, dtype or self.dtype, shape)


@dataclasses.dataclass
class random_uniform:
    minval: float = 0
    maxval: float | None = None
    seed: int | None = None
    dtype: DTypeLike = dtypes.float32

    def __call__(self, shape: Sequence[int], dtype: DTypeLike | None = None) -> Tensor:
        return random.uniform(shape, self.minval, self.maxval, dtype or self.dtype, self.seed)


@dataclasses.dataclass
class random_normal:
    mean: float = 0.0
    stddev: float = 1.0
    seed: int | None = None
    dtype: DTypeLike = dtypes.float32

    def __call__(self, shape: Sequence[int], dtype: DTypeLike | None = None) -> Tensor:
        return random.normal(shape, self.mean, self.stddev, dtype or self.dtype, self.seed)


class truncated_normal(random_normal):
    def __call__(self, shape: Sequence[int], dtype: DTypeLike | None = None) -> Tensor:
        return random.truncated_normal(
            shape, self.mean, self.stddev, dtype or self.dtype, self.seed
        )


@dataclasses.dataclass
class variance_scaling:
    """Values of variance `scale` over a unit's count of inputs, of outputs, or their mean."""

    scale: float = 1.0
    mode: str = "fan_in"
    distribution: str = "truncated_normal"
    seed: int | None = None
    dtype: DTypeLike = dtypes.float32

    def __post_init__(self) -> None:
        if self.mode not in ("fan_in", "fan_out", "fan_avg"):
            raise ValueError(f"`mode` must be fan_in, fan_out or fan_avg, not {self.mode!r}")
        if self.distribution not in ("normal", "truncated_normal", "untruncated_normal", "uniform"):
            raise ValueError(
                f"{self.distribution!r} is not a normal or uniform distribution's name"
            )

    def __call__(self, shape: Sequence[int], dtype: DTypeLike | None = None) -> Tensor:
        inputs, outputs = shape[-2:] if len(shape) > 1 else [math.prod(shape)] * 2
        fan = {"fan_in": inputs, "fan_out": outputs, "fan_avg": (inputs + outputs) / 2}[self.mode]
        variance, dtype = self.scale / max(1, fan * math.prod(shape[:-2])), dtype or self.dtype
        if self.distribution == "uniform":
            limit = math.sqrt(3 * variance)
            return random.uniform(shape, -limit, limit, dtype, self.seed)
        if self.distribution == "untruncated_normal":
            return random.normal(shape, 0.0, math.sqrt(variance), dtype, self.seed)
        return random.truncated_normal(
            shape, 0.0, math.sqrt(variance) / _TRUNCATED_STDDEV, dtype, self.seed
        )


class glorot_uniform(variance_scaling):
    def __init__(self, seed: int | None = None, dtype: DTypeLike = dtypes.float32) -> None:
        super().__init__(1.0, "fan_avg", "uniform", seed, dtype)


class glorot_normal(variance_scaling):
    def __init__(self, seed: int | None = None, dtype: DTypeLike = dtypes.float32) -> None:
        super().__init__(1.0, "fan_avg", "truncated_normal", seed, dtype)


def he_normal(seed: int | None = None) -> variance_scaling:
    return variance_scaling(2.0, "fan_in", "truncated_normal", seed)


def he_uniform(seed: int | None = None) -> variance_scaling:
    return variance_scaling(2.0, "fan_in", "uniform", seed)
