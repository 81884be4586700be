"""The count of training steps, and learning rates that follow it."""

from headrace import initializers, raw_ops
from headrace._core import dtypes
from headrace._core.build import convert_to_tensor
from headrace._core.graph import Graph
from headrace._core.nodes import Tensor, TensorLike
from headrace._core.scopes import GraphKeys, get_default_graph, name_scope
from headrace._ops.array import cast
from headrace._ops.variable_scope import get_variable
from headrace._ops.variables import Variable

__all__ = ["exponential_decay", "get_global_step", "get_or_create_global_step"]


def get_global_step(graph: Graph | None = None) -> Variable | None:
    graph = graph or get_default_graph()
    named = graph.get_collection(GraphKeys.GLOBAL_VARIABLES, "global_step:0")
    return next(iter(graph.get_collection(GraphKeys.GLOBAL_STEP) + named), None)


def get_or_create_global_step(graph: Graph | None = None) -> Variable:
    if (step := get_global_step(graph)) is not None:
        return step
    keys = [GraphKeys.GLOBAL_VARIABLES, GraphKeys.GLOBAL_STEP]
    with (graph or get_default_graph()).as_default():
        return get_variable(
            "global_step", [], dtypes.int64, initializers.zeros, lambda _: None, False, keys
        )


def exponential_decay(
    learning_rate: TensorLike,
    global_step: TensorLike,
    decay_steps: TensorLike,
    decay_rate: TensorLike,
    staircase: bool = False,
    name: str | None = None,
) -> Tensor:
    with name_scope(name, "ExponentialDecay", [learning_rate, global_step]) as scope:
        rate = convert_to_tensor(learning_rate)
        periods = cast(global_step, rate.dtype) / cast(decay_steps, rate.dtype)
        return raw_ops.Mul(
            rate,
            cast(decay_rate, rate.dtype) ** (raw_ops.Floor(periods) if staircase else periods),
            scope,
        )
