"""Weighted losses, which are also kept in the collection GraphKeys.LOSSES."""

from headrace import nn
from headrace._core import dtypes
from headrace._core.build import constant, convert_to_tensor
from headrace._core.nodes import Tensor, TensorLike
from headrace._core.scopes import GraphKeys, add_to_collection, get_collection, name_scope
from headrace._ops import array, elementwise
from headrace._ops.reductions import count_nonzero, reduce_sum

__all__ = [
    "Reduction",
    "absolute_difference",
    "add_loss",
    "compute_weighted_loss",
    "get_losses",
    "get_regularization_loss",
    "get_regularization_losses",
    "get_total_loss",
    "huber_loss",
    "log_loss",
    "mean_squared_error",
    "sigmoid_cross_entropy",
    "softmax_cross_entropy",
    "sparse_softmax_cross_entropy",
]


class Reduction:
    NONE = "none"
    SUM = "weighted_sum"
    MEAN = "weighted_mean"
    SUM_OVER_BATCH_SIZE = "weighted_sum_over_batch_size"
    SUM_BY_NONZERO_WEIGHTS = SUM_OVER_NONZERO_WEIGHTS = "weighted_sum_by_nonzero_weights"


def add_loss(loss: Tensor, loss_collection: str | None = GraphKeys.LOSSES) -> None:
    if loss_collection:
        add_to_collection(loss_collection, loss)


def get_losses(scope: str | None = None, loss_collection: str = GraphKeys.LOSSES) -> list[Tensor]:
    return get_collection(loss_collection, scope)


def get_regularization_losses(scope: str | None = None) -> list[Tensor]:
    return get_collection(GraphKeys.REGULARIZATION_LOSSES, scope)


def get_regularization_loss(
    scope: str | None = None, name: str = "total_regularization_loss"
) -> Tensor:
    return elementwise.add_n(get_regularization_losses(scope) or [constant(0.0)], name)


def get_total_loss(
    add_regularization_losses: bool = True, name: str = "total_loss", scope: str | None = None
) -> Tensor:
    penalties = get_regularization_losses(scope) if add_regularization_losses else []
    return elementwise.add_n(get_losses(scope) + penalties, name)


def compute_weighted_loss(
    losses: TensorLike,
    weights: TensorLike = 1.0,
    scope: str | None = None,
    loss_collection: str | None = GraphKeys.LOSSES,
    reduction: str = Reduction.SUM_BY_NONZERO_WEIGHTS,
) -> Tensor:
    """`weights` is a scalar, or has the rank of `losses` and broadcasts to it."""
    if reduction not in [value for key, value in vars(Reduction).items() if key.isupper()]:
        raise ValueError(f"{reduction!r} is not one of losses.Reduction")
    with name_scope(scope, "weighted_loss", [losses, weights]):
        losses = convert_to_tensor(losses)
        weights = array.cast(weights, losses.dtype)
        if weights.shape.rank and losses.shape and weights.shape.rank != losses.shape.rank:
            raise ValueError(
                f"Weights of shape {weights.shape} do not fit losses of shape {losses.shape}"
            )
        loss = losses * weights
        if reduction != Reduction.NONE:
            loss = reduce_sum(loss)
        if reduction == Reduction.SUM_OVER_BATCH_SIZE:
            loss = elementwise.div_no_nan(loss, array.cast(array.size(losses), loss.dtype))
        elif reduction not in (Reduction.NONE, Reduction.SUM):
            each = array.broadcast_to(weights, array.shape(losses))
            total = (
                reduce_sum(each)
                if reduction == Reduction.MEAN
                else count_nonzero(each, dtype=loss.dtype)
            )
            loss = elementwise.div_no_nan(loss, total)
        add_loss(loss, loss_collection)
        return loss


def _pair(
    labels: TensorLike, predictions: TensorLike, dtype: dtypes.DType | None = dtypes.float32
) -> tuple[Tensor, Tensor]:
    predictions = convert_to_tensor(predictions)
    predictions = array.cast(predictions, dtype or predictions.dtype)
    labels = array.cast(labels, predictions.dtype)
    predictions.shape.assert_is_compatible_with(labels.shape)
    return labels, predictions


def absolute_difference(
    labels: TensorLike,
    predictions: TensorLike,
    weights: TensorLike = 1.0,
    scope: str | None = None,
    loss_collection: str | None = GraphKeys.LOSSES,
    reduction: str = Reduction.SUM_BY_NONZERO_WEIGHTS,
) -> Tensor:
    with name_scope(scope, "absolute_difference", [predictions, labels]) as scope:
        labels, predictions = _pair(labels, predictions)
        losses = abs(predictions - labels)
        return compute_weighted_loss(losses, weights, scope, loss_collection, reduction)


def mean_squared_error(
    labels: TensorLike,
    predictions: TensorLike,
    weights: TensorLike = 1.0,
    scope: str | None = None,
    loss_collection: str | None = GraphKeys.LOSSES,
    reduction: str = Reduction.SUM_BY_NONZERO_WEIGHTS,
) -> Tensor:
    with name_scope(scope, "mean_squared_error", [predictions, labels]) as scope:
        losses = elementwise.squared_difference(*_pair(labels, predictions))
        return compute_weighted_loss(losses, weights, scope, loss_collection, reduction)


def huber_loss(
    labels: TensorLike,
    predictions: TensorLike,
    weights: TensorLike = 1.0,
    delta: float = 1.0,
    scope: str | None = None,
    loss_collection: str | None = GraphKeys.LOSSES,
    reduction: str = Reduction.SUM_BY_NONZERO_WEIGHTS,
) -> Tensor:
    with name_scope(scope, "huber_loss", [predictions, labels]) as scope:
        labels, predictions = _pair(labels, predictions)
        error = abs(predictions - labels)
        near = elementwise.minimum(error, delta)
        losses = 0.5 * near * near + delta * (error - near)
        return compute_weighted_loss(losses, weights, scope, loss_collection, reduction)


def log_loss(
    labels: TensorLike,
    predictions: TensorLike,
    weights: TensorLike = 1.0,
    epsilon: float = 1e-7,
    scope: str | None = None,
    loss_collection: str | None = GraphKeys.LOSSES,
    reduction: str = Reduction.SUM_BY_NONZERO_WEIGHTS,
) -> Tensor:
    with name_scope(scope, "log_loss", [predictions, labels]) as scope:
        truth, p = _pair(labels, predictions)
        losses = -truth * elementwise.log(p + epsilon) - (1 - truth) * elementwise.log(
            1 - p + epsilon
        )
        return compute_weighted_loss(losses, weights, scope, loss_collection, reduction)


def sigmoid_cross_entropy(
    multi_class_labels: TensorLike,
    logits: TensorLike,
    weights: TensorLike = 1.0,
    label_smoothing: float = 0,
    scope: str | None = None,
    loss_collection: str | None = GraphKeys.LOSSES,
    reduction: str = Reduction.SUM_BY_NONZERO_WEIGHTS,
) -> Tensor:
    with name_scope(scope, "sigmoid_cross_entropy", [logits, multi_class_labels]) as scope:
        labels, logits = _pair(multi_class_labels, logits, None)
        labels = labels * (1 - label_smoothing) + label_smoothing / 2
        losses = nn.sigmoid_cross_entropy_with_logits(labels=labels, logits=logits)
        return compute_weighted_loss(losses, weights, scope, loss_collection, reduction)


def softmax_cross_entropy(
    onehot_labels: TensorLike,
    logits: TensorLike,
    weights: TensorLike = 1.0,
    label_smoothing: float = 0,
    scope: str | None = None,
    loss_collection: str | None = GraphKeys.LOSSES,
    reduction: str = Reduction.SUM_BY_NONZERO_WEIGHTS,
) -> Tensor:
    with name_scope(scope, "softmax_cross_entropy", [logits, onehot_labels]) as scope:
        labels, logits = _pair(onehot_labels, logits, None)
        classes = array.cast(array.shape(labels)[-1], labels.dtype)
        labels = labels * (1 - label_smoothing) + label_smoothing / classes
        losses = nn.softmax_cross_entropy_with_logits(labels=labels, logits=logits)
        return compute_weighted_loss(losses, weights, scope, loss_collection, reduction)


def sparse_softmax_cross_entropy(
    labels: TensorLike,
    logits: TensorLike,
    weights: TensorLike = 1.0,
    scope: str | None = None,
    loss_collection: str | None = GraphKeys.LOSSES,
    reduction: str = Reduction.SUM_BY_NONZERO_WEIGHTS,
) -> Tensor:
    with name_scope(scope, "sparse_softmax_cross_entropy", [logits, labels]) as scope:
        labels, logits = convert_to_tensor(labels), convert_to_tensor(logits)
        if labels.shape and labels.shape.rank == logits.shape.rank:
            labels = array.squeeze(labels, -1)
        losses = nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits)
        return compute_weighted_loss(losses, weights, scope, loss_collection, reduction)
