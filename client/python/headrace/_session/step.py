"""Relates a step's nested fetches and feeds to the flat lists that a server takes."""

from collections.abc import Iterable, Sequence
from typing import Any

from headrace._core import dtypes, nest
from headrace._core.arrays import Array, to_array
from headrace._core.graph import Graph
from headrace._core.nodes import Operand, Operation, Tensor
from headrace._core.sparse import IndexedSlices, IndexedSlicesValue, SparseTensor, SparseTensorValue
from headrace._session import channel


def _element(graph: Graph, key: object, role: str) -> Tensor | Operation:
    try:
        element = graph.as_graph_element(key)
        graph._top.reach_op(element.op if isinstance(element, Tensor) else element)
    except (KeyError, ValueError, TypeError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"Cannot {role} {key!r}: {error.args[0]}") from None
    return element


def _parts(key: object) -> list[Any] | None:
    if isinstance(key, SparseTensor):
        return [key.indices, key.values, key.dense_shape]
    if isinstance(key, IndexedSlices):
        return [key.values, key.indices, key.dense_shape]
    return list(key) if isinstance(key, tuple) else None


def _fed_tensors(graph: Graph, key: object) -> list[Tensor]:
    if (parts := _parts(key)) is not None:
        return [tensor for part in parts for tensor in _fed_tensors(graph, part)]
    tensor = _element(graph, key, "feed")
    if not isinstance(tensor, Tensor):
        raise TypeError(
            f"Cannot feed the op '{tensor.name}': name a tensor, like '{tensor.name}:0'"
        )
    if tensor._snapshot is not None:
        raise TypeError(f"Cannot feed the variable '{tensor.name}': use its `load` or `assign`")
    return [tensor]


def _fed_values(key: object, value: Any) -> list[Any]:
    if isinstance(key, Tensor) or (parts := _parts(key)) is None:
        return [value]
    if not isinstance(value, Iterable) or len(values := list(value)) != len(parts):
        raise ValueError(f"The value for {key!r} must have {len(parts)} parts")
    return [leaf for pair in zip(parts, values, strict=True) for leaf in _fed_values(*pair)]


def _checked(tensor: Tensor, value: Any) -> Array:
    if isinstance(value, Operand):
        raise TypeError(
            f"The value for '{tensor.name}' must be an array or the like, not {value!r}"
        )
    try:
        array, _ = to_array(value, tensor.dtype.base_dtype, truncate=True)
    except (TypeError, ValueError) as error:
        raise type(error)(f"Cannot feed '{tensor.name}': {error}") from None
    # A constant's shape describes its value, which the feed replaces, and is no declaration.
    dims = tensor._shape._dims
    if dims is None or dims == array.shape or tensor.op.type == "Const":
        return array
    if len(dims) != array.ndim or any(
        d not in (None, n) for d, n in zip(dims, array.shape, strict=True)
    ):
        raise ValueError(
            f"Cannot feed a value of shape {array.shape} to '{tensor.name}' of shape {dims}"
        )
    return array


class Step:
    """One list of fetches and feeds, resolved once. Immutable."""

    def __init__(self, graph: Graph, fetches: Sequence[Any], feed_keys: Sequence[Any]) -> None:
        self._graph = graph
        self._feed_keys = feed_keys
        self.feeds = [tensor for key in feed_keys for tensor in _fed_tensors(graph, key)]
        # Each tensor's place in the feeds followed by the fetched values.
        self._slots = {tensor: i for i, tensor in enumerate(self.feeds)}
        if len(self._slots) < len(self.feeds):
            twice = next(t for i, t in enumerate(self.feeds) if self._slots[t] != i)
            raise ValueError(f"'{twice.name}' is fed twice")
        self.fetch_names: list[str] = []
        self.target_names: list[str] = []
        self._sources = [self._source(fetch) for fetch in fetches]
        self.is_empty = not self.fetch_names and not self.target_names
        self.request: bytes = channel.request(
            "RunStep",
            fetch=self.fetch_names,
            target=self.target_names,
            store_errors_in_response_body=True,
        ).SerializeToString()

    def _source(self, fetch: object) -> Any:
        """A slot, None for an op, or a class and the slots of its fields."""
        if (parts := _parts(fetch)) is not None:
            kind = SparseTensorValue if isinstance(fetch, SparseTensor) else IndexedSlicesValue
            return kind, [self._source(part) for part in parts]
        element = _element(self._graph, fetch, "fetch")
        if isinstance(element, Operation):
            if element.name not in self.target_names:
                self.target_names.append(element.name)
            return None
        tensor = element if element._snapshot is None else element._snapshot
        if tensor.dtype in (dtypes.resource, dtypes.variant):
            raise TypeError(f"Cannot fetch {tensor!r}, which has no form outside the server")
        if tensor not in self._slots:
            self._slots[tensor] = len(self._slots)
            self.fetch_names.append(tensor.name)
        return self._slots[tensor]

    def arrays(self, values: Iterable[Any]) -> list[Array]:
        """An array for each of `feeds`, from a value for each key."""
        pairs = zip(self._feed_keys, values, strict=True)
        flat = [leaf for key, value in pairs for leaf in _fed_values(key, value)]
        return [_checked(tensor, value) for tensor, value in zip(self.feeds, flat, strict=True)]

    def results(self, fetches: Any, fed: list[Array], fetched: list[Array]) -> Any:
        """The values in the structure of `fetches`, with scalars as NumPy scalars or bytes."""
        values, leaves = fed + fetched, []
        for source in self._sources:
            if isinstance(source, int):
                leaves.append(values[source] if values[source].ndim else values[source][()])
            else:
                leaves.append(source and source[0](*(values[slot] for slot in source[1])))
        return nest.pack(fetches, leaves)
