"""Random tensors. With a `seed`, an op gives the numbers that it gives in TensorFlow."""

from collections.abc import Callable

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.build import convert_to_tensor
from headrace._core.dtypes import DTypeLike, as_dtype
from headrace._core.nodes import Tensor, TensorLike
from headrace._core.scopes import get_default_graph, name_scope

__all__ = [
    "categorical",
    "get_seed",
    "normal",
    "set_random_seed",
    "shuffle",
    "truncated_normal",
    "uniform",
]

_DEFAULT_GRAPH_SEED = 87654321
_MODULUS = 2**31 - 1


def set_random_seed(seed: int | None) -> None:
    """Makes the default graph's later random ops repeat their numbers in each new session."""
    get_default_graph().seed = seed


def get_seed(op_seed: int | None) -> tuple[int, int]:
    """The attrs `seed` and `seed2` for a new op. Two zeros ask the server for a random seed."""
    graph = get_default_graph()
    if graph.seed is None and op_seed is None:
        return 0, 0
    first = _DEFAULT_GRAPH_SEED if graph.seed is None else graph.seed
    seeds = first % _MODULUS, (graph.version if op_seed is None else op_seed) % _MODULUS
    return (0, _MODULUS) if seeds == (0, 0) else seeds


def _scaled(
    op: Callable[..., Tensor],
    shape: TensorLike,
    offset: TensorLike,
    scale: TensorLike,
    dtype: DTypeLike,
    seed: int | None,
    name: str,
) -> Tensor:
    with name_scope(name, values=[shape, offset, scale]) as scope:
        return raw_ops.AddV2(op(shape, dtype, *get_seed(seed)) * scale, offset, scope)


def normal(
    shape: TensorLike,
    mean: TensorLike = 0.0,
    stddev: TensorLike = 1.0,
    dtype: DTypeLike = dtypes.float32,
    seed: int | None = None,
    name: str | None = None,
) -> Tensor:
    return _scaled(
        raw_ops.RandomStandardNormal, shape, mean, stddev, dtype, seed, name or "random_normal"
    )


def truncated_normal(
    shape: TensorLike,
    mean: TensorLike = 0.0,
    stddev: TensorLike = 1.0,
    dtype: DTypeLike = dtypes.float32,
    seed: int | None = None,
    name: str | None = None,
) -> Tensor:
    """Normal values within two standard deviations of the mean."""
    return _scaled(
        raw_ops.TruncatedNormal, shape, mean, stddev, dtype, seed, name or "truncated_normal"
    )


def uniform(
    shape: TensorLike,
    minval: TensorLike = 0,
    maxval: TensorLike | None = None,
    dtype: DTypeLike = dtypes.float32,
    seed: int | None = None,
    name: str | None = None,
) -> Tensor:
    """Values in [minval, maxval). For floats, `maxval` is 1 unless it is given."""
    if maxval is None and as_dtype(dtype).is_integer:
        raise ValueError("Random integers need a maxval")
    with name_scope(name, "random_uniform", [shape, minval, maxval]) as scope:
        low, high = (convert_to_tensor(x, dtype) for x in (minval, 1 if maxval is None else maxval))
        if low.dtype.is_integer:
            return raw_ops.RandomUniformInt(shape, low, high, *get_seed(seed), scope)
        return _scaled(raw_ops.RandomUniform, shape, low, high - low, dtype, seed, scope)


def shuffle(value: TensorLike, seed: int | None = None, name: str | None = None) -> Tensor:
    with name_scope(name, "RandomShuffle", value) as scope:
        return raw_ops.RandomShuffle(value, *get_seed(seed), scope)


def categorical(
    logits: TensorLike,
    num_samples: TensorLike,
    dtype: DTypeLike | None = None,
    seed: int | None = None,
    name: str | None = None,
) -> Tensor:
    with name_scope(name, "categorical", logits) as scope:
        samples = raw_ops.Multinomial(logits, num_samples, *get_seed(seed), dtype, scope)
    samples.set_shape(
        [samples.op.inputs[0].shape[0], num_samples if isinstance(num_samples, int) else None]
    )
    return samples
