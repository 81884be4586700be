"""Activations, convolutions, pooling, normalization and cross-entropies."""

from collections.abc import Callable, Sequence
from typing import Any

from headrace import random, raw_ops
from headrace._core.build import convert_alike, convert_to_tensor
from headrace._core.nodes import Tensor, TensorLike
from headrace._core.scopes import name_scope
from headrace._ops import array, elementwise, indexing
from headrace._ops.array import as_list, either
from headrace._ops.elementwise import sigmoid, tanh
from headrace._ops.reductions import reduce_logsumexp, reduce_mean, reduce_sum, top_k

__all__ = [
    "avg_pool",
    "batch_normalization",
    "bias_add",
    "conv2d",
    "dropout",
    "elu",
    "embedding_lookup",
    "in_top_k",
    "l2_loss",
    "l2_normalize",
    "leaky_relu",
    "log_softmax",
    "max_pool",
    "moments",
    "relu",
    "relu6",
    "selu",
    "sigmoid",
    "sigmoid_cross_entropy_with_logits",
    "softmax",
    "softmax_cross_entropy_with_logits",
    "softmax_cross_entropy_with_logits_v2",
    "softplus",
    "softsign",
    "sparse_softmax_cross_entropy_with_logits",
    "tanh",
    "top_k",
    "xw_plus_b",
]

elu = raw_ops.Elu
l2_loss = raw_ops.L2Loss
leaky_relu = raw_ops.LeakyRelu
relu = raw_ops.Relu
relu6 = raw_ops.Relu6
selu = raw_ops.Selu
softplus = raw_ops.Softplus
softsign = raw_ops.Softsign


def bias_add(
    value: TensorLike, bias: TensorLike, data_format: str | None = None, name: str | None = None
) -> Tensor:
    return raw_ops.BiasAdd(
        value, bias, "NCHW" if (data_format or "").startswith("NC") else "NHWC", name
    )


def xw_plus_b(
    x: TensorLike, weights: TensorLike, biases: TensorLike, name: str | None = None
) -> Tensor:
    with name_scope(name, "xw_plus_b", [x, weights, biases]) as scope:
        return bias_add(raw_ops.MatMul(x, weights), biases, name=scope)


def log_softmax(
    logits: TensorLike, axis: int | None = None, name: str | None = None, dim: int | None = None
) -> Tensor:
    with name_scope(name, "LogSoftmax", logits) as scope:
        logits, axis = convert_to_tensor(logits), either(axis, dim, -1)
        if _is_last(logits, axis):
            return raw_ops.LogSoftmax(logits, scope)
        return raw_ops.Sub(logits, reduce_logsumexp(logits, axis, True), scope)


def softmax(
    logits: TensorLike, axis: int | None = None, name: str | None = None, dim: int | None = None
) -> Tensor:
    with name_scope(name, "Softmax", logits) as scope:
        logits, axis = convert_to_tensor(logits), either(axis, dim, -1)
        return (
            raw_ops.Softmax(logits, scope)
            if _is_last(logits, axis)
            else raw_ops.Exp(log_softmax(logits, axis), scope)
        )


def _is_last(x: Tensor, axis: int | None) -> bool:
    return axis in (-1, (x.shape.rank or 0) - 1)


def _by_rows(
    op: Callable[..., tuple[Tensor, Tensor]],
    logits: Tensor,
    labels: Tensor,
    flat: TensorLike,
    name: str,
) -> Tensor:
    """Applies a cross-entropy of matrices to any rank, with the labels reshaped to `flat`."""
    if logits.shape.rank == 2:
        return op(logits, labels, name)[0]
    sizes = array.shape(logits)
    losses, _ = op(array.reshape(logits, [-1, sizes[-1]]), array.reshape(labels, flat))
    return array.reshape(losses, sizes[:-1], name)


def softmax_cross_entropy_with_logits_v2(
    labels: TensorLike, logits: TensorLike, axis: int | None = None, name: str | None = None
) -> Tensor:
    with name_scope(name, "softmax_cross_entropy_with_logits", [logits, labels]) as scope:
        logits = convert_to_tensor(logits)
        labels = array.cast(convert_to_tensor(labels, dtype_hint=logits.dtype), logits.dtype)
        if axis is not None and not _is_last(logits, axis):
            return raw_ops.Neg(reduce_sum(labels * log_softmax(logits, axis), axis), scope)
        return _by_rows(
            raw_ops.SoftmaxCrossEntropyWithLogits,
            logits,
            labels,
            [-1, array.shape(labels)[-1]],
            scope,
        )


def softmax_cross_entropy_with_logits(
    *, labels: TensorLike, logits: TensorLike, axis: int | None = None, name: str | None = None
) -> Tensor:
    """Unlike the _v2 form, it passes no gradient to `labels`."""
    with name_scope(name, "softmax_cross_entropy_with_logits_sg", [logits, labels]) as scope:
        return softmax_cross_entropy_with_logits_v2(
            array.stop_gradient(labels), logits, axis, scope
        )


def sparse_softmax_cross_entropy_with_logits(
    *, labels: TensorLike, logits: TensorLike, name: str | None = None
) -> Tensor:
    with name_scope(name, "SparseSoftmaxCrossEntropyWithLogits", [logits, labels]) as scope:
        logits, labels = convert_to_tensor(logits), convert_to_tensor(labels)
        if not labels.shape.is_compatible_with(logits.shape[:-1]):
            raise ValueError(
                f"Labels of shape {labels.shape} do not fit logits of shape {logits.shape}"
            )
        return _by_rows(raw_ops.SparseSoftmaxCrossEntropyWithLogits, logits, labels, [-1], scope)


def sigmoid_cross_entropy_with_logits(
    *, labels: TensorLike, logits: TensorLike, name: str | None = None
) -> Tensor:
    with name_scope(name, "logistic_loss", [logits, labels]) as scope:
        logits, labels = convert_alike(logits, labels)
        logits.shape.assert_is_compatible_with(labels.shape)
        return raw_ops.AddV2(labels * softplus(-logits), (1 - labels) * softplus(logits), scope)


def in_top_k(
    predictions: TensorLike, targets: TensorLike, k: TensorLike, name: str | None = None
) -> Tensor:
    result = raw_ops.InTopKV2(predictions, targets, k, name)
    result.set_shape(result.op.inputs[1].shape)
    return result


def _per_axis(value: int | Sequence[int] | None, data_format: str) -> list[int]:
    """Four entries, from one for both spatial axes or one for each."""
    sizes = as_list(1 if value is None else value)
    sizes = sizes * 2 if len(sizes) == 1 else sizes
    if len(sizes) != 2:
        return sizes
    return [1, 1, *sizes] if data_format == "NCHW" else [1, *sizes, 1]


def conv2d(
    input: TensorLike,
    filter: TensorLike | None = None,
    strides: int | Sequence[int] | None = None,
    padding: Any = None,
    use_cudnn_on_gpu: bool = True,
    data_format: str = "NHWC",
    dilations: int | Sequence[int] | None = None,
    name: str | None = None,
    filters: TensorLike | None = None,
) -> Tensor:
    """`padding` is "SAME", "VALID", or a pair of sizes for each axis."""
    explicit = as_list(padding) if isinstance(padding, list | tuple) else []
    return raw_ops.Conv2D(
        input,
        either(filters, filter),
        _per_axis(strides, data_format),
        "EXPLICIT" if explicit else padding,
        use_cudnn_on_gpu,
        explicit,
        data_format,
        _per_axis(dilations, data_format),
        name,
    )


def max_pool(
    value: TensorLike,
    ksize: int | Sequence[int],
    strides: int | Sequence[int],
    padding: str,
    data_format: str = "NHWC",
    name: str | None = None,
) -> Tensor:
    window, steps = _per_axis(ksize, data_format), _per_axis(strides, data_format)
    return raw_ops.MaxPool(value, window, steps, padding, data_format=data_format, name=name)


def avg_pool(
    value: TensorLike,
    ksize: int | Sequence[int],
    strides: int | Sequence[int],
    padding: str,
    data_format: str = "NHWC",
    name: str | None = None,
) -> Tensor:
    return raw_ops.AvgPool(
        value,
        _per_axis(ksize, data_format),
        _per_axis(strides, data_format),
        padding,
        data_format,
        name,
    )


def dropout(
    x: TensorLike,
    keep_prob: Any = None,
    noise_shape: TensorLike | None = None,
    seed: int | None = None,
    name: str | None = None,
    rate: Any = None,
) -> Tensor:
    """Zeroes the fraction `rate`, or 1 - `keep_prob`, of the elements, and scales up the others."""
    with name_scope(name, "dropout", x) as scope:
        rate = either(rate, None if keep_prob is None else 1 - keep_prob)
        if rate is None or (isinstance(rate, int | float) and not 0 <= rate < 1):
            raise ValueError(
                f"Dropout needs a rate in [0, 1) or a keep_prob in (0, 1], not the rate {rate}"
            )
        x, rate = convert_alike(convert_to_tensor(x), rate)
        noise = random.uniform(
            array.shape(x) if noise_shape is None else noise_shape, dtype=x.dtype, seed=seed
        )
        return raw_ops.SelectV2(noise >= rate, x / (1 - rate), 0, scope)


def embedding_lookup(params: TensorLike, ids: TensorLike, *, name: str | None = None) -> Tensor:
    """The rows `ids` of one tensor or variable."""
    if isinstance(params, list | tuple) and len(params) != 1:
        raise ValueError("embedding_lookup takes one table, not a list of shards")
    return indexing.gather(
        params[0] if isinstance(params, list | tuple) else params,
        ids,
        name=name or "embedding_lookup",
    )


def l2_normalize(
    x: TensorLike, axis: TensorLike | None = None, epsilon: float = 1e-12, name: str | None = None
) -> Tensor:
    with name_scope(name, "l2_normalize", x) as scope:
        squares = reduce_sum(elementwise.square(x), axis, True)
        return raw_ops.Mul(x, elementwise.rsqrt(elementwise.maximum(squares, epsilon)), scope)


def moments(
    x: TensorLike,
    axes: TensorLike,
    shift: object = None,
    name: str | None = None,
    keep_dims: bool | None = None,
    keepdims: bool | None = None,
) -> tuple[Tensor, Tensor]:
    """The mean and the variance."""
    with name_scope(name, "moments", x):
        x, keep = convert_to_tensor(x), either(keepdims, keep_dims)
        squares = elementwise.squared_difference(x, array.stop_gradient(reduce_mean(x, axes, True)))
        return reduce_mean(x, axes, keep, "mean"), reduce_mean(squares, axes, keep, "variance")


def batch_normalization(
    x: TensorLike,
    mean: TensorLike,
    variance: TensorLike,
    offset: TensorLike | None,
    scale: TensorLike | None,
    variance_epsilon: float,
    name: str | None = None,
) -> Tensor:
    with name_scope(name, "batchnorm", [x, mean, variance, scale, offset]):
        factor = elementwise.rsqrt(elementwise.add(variance, variance_epsilon))
        factor = factor if scale is None else factor * scale
        return factor * x + ((0 if offset is None else offset) - factor * mean)
