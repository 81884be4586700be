"""Finding ops and tensors in a graph. Results keep the order in which they are met."""

from collections.abc import Callable, Iterable
from typing import Any

from headrace._core.graph import Graph
from headrace._core.nodes import Operation, Tensor

__all__ = [
    "check_graphs",
    "get_backward_walk_ops",
    "get_consuming_ops",
    "get_generating_ops",
    "get_unique_graph",
    "is_iterable",
    "make_list_of_op",
    "make_list_of_t",
]


def is_iterable(obj: object) -> bool:
    """Whether `obj` is a collection. A tensor is not."""
    return isinstance(obj, Iterable) and not isinstance(obj, Tensor)


def check_graphs(*args: Any) -> None:
    """Raises ValueError unless the tensors and ops are all of one graph."""
    if len({element.graph for element in args}) > 1:
        raise ValueError("The elements belong to different graphs")


def get_unique_graph(
    tops: Any, check_types: Any = None, none_if_empty: bool = False
) -> Graph | None:
    """The graph of some tensors and ops. A function's body counts as the graph around it."""
    if isinstance(tops, Graph):
        return tops
    if not is_iterable(tops):
        raise TypeError(f"{tops!r} is not a graph or a collection")
    kinds = check_types or (Operation, Tensor)
    graphs = [e.graph for e in _checked(list(tops), tuple(kinds) if is_iterable(kinds) else kinds)]
    if len({graph._graph_key for graph in graphs}) > 1:
        raise ValueError("The elements belong to different graphs")
    if not graphs and not none_if_empty:
        raise ValueError("An empty collection has no graph")
    return graphs[0] if graphs else None


def _checked(elements: list[Any], kinds: Any) -> list[Any]:
    for element in elements:
        if not isinstance(element, kinds):
            raise TypeError(f"Expected {kinds}, but got {element!r}")
    return elements


def _listed(
    given: Any, kind: type, ignored: type | None, check_graph: bool, allow_graph: bool
) -> list[Any]:
    if isinstance(given, Graph):
        if not allow_graph:
            raise TypeError("A whole graph is allowed only with allow_graph")
        ops = given.get_operations()
        return ops if kind is Operation else [tensor for op in ops for tensor in op.outputs]
    elements = _checked(list(given) if is_iterable(given) else [given], (kind, ignored or kind))
    if check_graph:
        get_unique_graph(elements, none_if_empty=True)
    return [element for element in elements if isinstance(element, kind)]


def make_list_of_op(
    tops: Any, check_graph: bool = True, allow_graph: bool = True, ignore_ts: bool = False
) -> list[Operation]:
    """The ops of a graph or a collection, or one op, as a list."""
    return _listed(tops, Operation, Tensor if ignore_ts else None, check_graph, allow_graph)


def make_list_of_t(
    ts: Any, check_graph: bool = True, allow_graph: bool = True, ignore_ops: bool = False
) -> list[Tensor]:
    """The tensors of a graph or a collection, or one tensor, as a list."""
    return _listed(ts, Tensor, Operation if ignore_ops else None, check_graph, allow_graph)


def get_generating_ops(ts: Any) -> list[Operation]:
    return [tensor.op for tensor in make_list_of_t(ts, allow_graph=False)]


def get_consuming_ops(ts: Any) -> list[Operation]:
    return list(
        dict.fromkeys(op for t in make_list_of_t(ts, allow_graph=False) for op in t.consumers())
    )


def get_backward_walk_ops(
    seed_ops: Any,
    inclusive: bool = True,
    within_ops: Any = None,
    within_ops_fn: Callable[[Operation], bool] | None = None,
    stop_at_ts: Any = (),
    control_inputs: bool = False,
) -> list[Operation]:
    """The ops that `seed_ops`, which may also be tensors, depend on.

    The walk stays in `within_ops` and where `within_ops_fn` holds, and ends at `stop_at_ts`.
    """
    given = seed_ops if is_iterable(seed_ops) else [seed_ops]
    seeds = make_list_of_op([s.op if isinstance(s, Tensor) else s for s in given])
    within = None if within_ops is None else set(make_list_of_op(within_ops, allow_graph=False))
    stops = set(make_list_of_t(stop_at_ts))
    found = list(dict.fromkeys(op for op in seeds if within is None or op in within))
    seed_count, seen = len(found), set(found)
    for op in found:
        sources = [t.op for t in op.inputs if t not in stops] + op.control_inputs * control_inputs
        for source in sources:
            if source in seen or (within is not None and source not in within):
                continue
            if within_ops_fn is None or within_ops_fn(source):
                seen.add(source)
                found.append(source)
    return found if inclusive else found[seed_count:]
