"""Values nested in lists, tuples, named tuples and dicts."""

import collections
from collections.abc import Callable, Iterable, Mapping
from typing import Any


def _keys(mapping: Mapping[Any, Any]) -> list[Any]:
    """Sorted if they can be, so that dicts with the same keys flatten alike."""
    try:
        return sorted(mapping)
    except TypeError:
        return list(mapping)


def flatten(structure: Any) -> list[Any]:
    if isinstance(structure, list | tuple):
        return [leaf for item in structure for leaf in flatten(item)]
    if isinstance(structure, dict):
        return [leaf for key in _keys(structure) for leaf in flatten(structure[key])]
    return [structure]


def map_leaves(function: Callable[[Any], Any], structure: Any) -> Any:
    """The same containers around new leaves, which are made in the order of `flatten`."""
    if isinstance(structure, list | tuple):
        items = [map_leaves(function, item) for item in structure]
        return type(structure)(*items) if hasattr(structure, "_fields") else type(structure)(items)
    if isinstance(structure, dict):
        values = {key: map_leaves(function, structure[key]) for key in _keys(structure)}
        pairs = [(key, values[key]) for key in structure]
        if isinstance(structure, collections.defaultdict):
            return collections.defaultdict(structure.default_factory, pairs)
        return type(structure)(pairs)
    return function(structure)


def pack(structure: Any, leaves: Iterable[Any]) -> Any:
    """The inverse of `flatten`."""
    remaining = iter(leaves)
    return map_leaves(lambda _: next(remaining), structure)


def outline(structure: Any) -> Any:
    """What two structures have in common if they nest alike. Lists and tuples count as one."""
    if isinstance(structure, list | tuple):
        return [outline(item) for item in structure]
    if isinstance(structure, dict):
        return {key: outline(value) for key, value in structure.items()}
    return "."
