"""The default graph, and its scopes and collections as functions."""

import contextlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from headrace._core import defaults
from headrace._core.graph import DeviceLike, Graph
from headrace._core.nodes import Operand, Operation

__all__ = [
    "GraphKeys",
    "add_to_collection",
    "add_to_collections",
    "colocate_with",
    "container",
    "control_dependencies",
    "device",
    "disable_eager_execution",
    "disable_v2_behavior",
    "executing_eagerly",
    "get_collection",
    "get_collection_ref",
    "get_default_graph",
    "name_scope",
    "reset_default_graph",
]

_global_graph = Graph()


class GraphKeys:
    """The names of the standard collections."""

    GLOBAL_VARIABLES = "variables"
    LOCAL_VARIABLES = "local_variables"
    TRAINABLE_VARIABLES = "trainable_variables"
    GLOBAL_STEP = "global_step"
    LOSSES = "losses"
    REGULARIZATION_LOSSES = "regularization_losses"
    TRAIN_OP = "train_op"
    UPDATE_OPS = "update_ops"


def get_default_graph() -> Graph:
    """The innermost graph that this thread has entered, or else the one that all threads share."""
    entered = defaults.stacks.graphs
    return entered[-1] if entered else _global_graph


def reset_default_graph() -> None:
    """Replaces the graph that all threads share by an empty one."""
    global _global_graph
    if defaults.stacks.graphs:
        raise AssertionError("The default graph cannot be reset inside `with` a graph or a session")
    _global_graph = Graph()


def disable_eager_execution() -> None:
    """Does nothing, since ops are always added to a graph."""


disable_v2_behavior = disable_eager_execution


def executing_eagerly() -> bool:
    return False


def first_node(values: Any) -> Operand | Operation | None:
    """The first thing in nested lists that belongs to a graph."""
    if isinstance(values, list | tuple):
        for value in values:
            if type(value) not in (float, int) and (found := first_node(value)) is not None:
                return found
    return values if isinstance(values, Operand | Operation) else None


def graph_of(values: Any) -> Graph:
    """Where an op on `values` goes: in the function that is being traced, or in their graph."""
    default = get_default_graph()
    node = None if default._outer else first_node(values)
    return default if node is None else node.graph


@contextlib.contextmanager
def name_scope(
    name: str | None, default_name: str | None = None, values: Any = None
) -> Iterator[str]:
    """Enters the graph of `values`, and a name scope, which an op can then take as its name."""
    with (
        graph_of(values).as_default() as graph,
        graph.name_scope(default_name if name is None else name) as scope,
    ):
        yield scope


def outside_control_flow(graph: Graph) -> AbstractContextManager[None]:
    """For state, which must not depend on the branch, loop or dependencies that it is made in."""
    return graph._within(context=None, control=())


def device(device_name_or_function: DeviceLike) -> AbstractContextManager[None]:
    return get_default_graph().device(device_name_or_function)


def colocate_with(
    op: Operation | Operand | None, ignore_existing: bool = False
) -> AbstractContextManager[None]:
    return get_default_graph().colocate_with(op, ignore_existing)


def control_dependencies(
    control_inputs: Iterable[Operation | Operand] | None,
) -> AbstractContextManager[None]:
    return get_default_graph().control_dependencies(control_inputs)


def container(container_name: str) -> AbstractContextManager[None]:
    return get_default_graph().container(container_name)


def add_to_collection(name: Any, value: Any) -> None:
    get_default_graph().add_to_collection(name, value)


def add_to_collections(names: str | Iterable[Any], value: Any) -> None:
    get_default_graph().add_to_collections(names, value)


def get_collection(key: Any, scope: str | None = None) -> list[Any]:
    return get_default_graph().get_collection(key, scope)


def get_collection_ref(key: Any) -> list[Any]:
    return get_default_graph().get_collection_ref(key)
