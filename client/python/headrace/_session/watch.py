"""What a watched step reports."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from headrace._core import dtypes
from headrace._core.arrays import make_ndarray
from headrace._core.protos import Message

__all__ = ["Frame", "WatchKey", "Watched"]


class Frame(NamedTuple):
    """One iteration of the loop `name`, which runs in `parent` if loops nest."""

    name: str
    iteration: int
    parent: Frame | None = None


class WatchKey(NamedTuple):
    """One output of one execution of a node. Outside loops, `frame` is None."""

    node: str
    output: int = 0
    frame: str | None = None
    iteration: int = 0
    parent: Frame | None = None


def _key(output: Message) -> WatchKey:
    frame = None
    for position in reversed(output.frames):
        frame = Frame(position.frame, position.iteration, frame)
    return WatchKey(output.node, output.output, *(frame or (None, 0, None)))


class Watched(Mapping[WatchKey, Any]):
    """The live outputs of the watched nodes. Those of dtype resource or variant are None."""

    def __init__(self, result: Message) -> None:
        self.truncated: bool = result.truncated
        """Whether outputs were left out to stay within `max_bytes`."""
        self._outputs = {_key(output): output for output in result.outputs}

    def __getitem__(self, key: WatchKey) -> Any:
        tensor = self._outputs[key].tensor
        if dtypes.as_dtype(tensor.dtype) in (dtypes.resource, dtypes.variant):
            return None
        return make_ndarray(tensor)[()]

    def __iter__(self) -> Iterator[WatchKey]:
        return iter(self._outputs)

    def __len__(self) -> int:
        return len(self._outputs)

    def device(self, key: WatchKey) -> str:
        """Where the value was computed."""
        return str(self._outputs[key].device)

    def history(self, node: str, output: int = 0) -> list[Any]:
        """Every value of one output, in the order of the iterations."""

        def position(frame: Frame | None) -> list[int]:
            return [] if frame is None else [*position(frame.parent), frame.iteration]

        keys = [key for key in self if key[:2] == (node, output)]
        return [self[key] for key in sorted(keys, key=lambda k: [*position(k.parent), k.iteration])]
