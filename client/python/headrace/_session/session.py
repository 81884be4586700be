"""Sessions, which run a graph on a server."""

from __future__ import annotations

import contextlib
import functools
import weakref
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from headrace import errors
from headrace._core import defaults, nest, protos
from headrace._core.arrays import Array
from headrace._core.graph import Graph
from headrace._core.nodes import FeedDict, Operand, Operation
from headrace._core.protos import Message
from headrace._core.scopes import get_default_graph
from headrace._session import wire
from headrace._session.channel import Channel, error_for, request
from headrace._session.credentials import Credentials
from headrace._session.remote import CLOSED, ClosedError, Remote
from headrace._session.step import Step
from headrace._session.watch import Watched

__all__ = ["InteractiveSession", "Session"]

_Self = TypeVar("_Self", bound="Session")
_CACHED_STEPS = 512  # As many as the server keeps plans.


def _feed_pieces(step: Step, arrays: list[Array], named: bool) -> list[Any]:
    pieces: list[Any] = []
    for tensor, array in zip(step.feeds, arrays, strict=True):
        pieces += wire.feed(tensor.name if named else None, array, tensor.dtype.base_dtype)
    return pieces


class Session:
    """Runs `graph`, or the default graph, on the server at `target`, like grpc://127.0.0.1:2222.

    A grpcs:// target means TLS: see `Credentials`. Without a target it starts a server of its own,
    which ends when the session is closed. Any number of threads may run steps at once, also while
    the graph grows.
    """

    def __init__(
        self,
        target: str | bytes = "",
        graph: Graph | None = None,
        config: Message | None = None,
        *,
        credentials: Credentials | None = None,
    ) -> None:
        if graph is not None and not isinstance(graph, Graph):
            raise TypeError(f"`graph` must be a Graph, not {graph!r}")
        target = target.decode() if isinstance(target, bytes) else target or ""
        if not isinstance(target, str):
            raise TypeError(f"`target` must be a string, not {target!r}")
        self._graph = graph or get_default_graph()
        config = (
            protos.ConfigProto() if config is None else protos.adopt(protos.ConfigProto, config)
        )
        self._timeout_ms: int = config.operation_timeout_in_ms
        self._remote = Remote(target, self._graph, config, credentials)
        self._close = weakref.finalize(self, self._remote.close)
        self._cached_step = functools.lru_cache(_CACHED_STEPS)(functools.partial(Step, self._graph))
        self._callables: dict[str, bytes] = {}
        self._entered: list[contextlib.ExitStack] = []

    @property
    def graph(self) -> Graph:
        return self._graph

    @property
    def graph_def(self) -> Message:
        return self._graph.as_graph_def()

    @property
    def sess_str(self) -> str:
        """The target, which for a private server is the one that it chose."""
        return self._remote.target

    def run(
        self,
        fetches: Any,
        feed_dict: FeedDict | None = None,
        options: Message | None = None,
        run_metadata: Message | None = None,
    ) -> Any:
        """Runs one step, and returns the values of `fetches` in the same structure.

        A fetch is a tensor, a variable, a SparseTensor, an op (whose value is None), the name of a
        tensor or an op, or lists, tuples and dicts of these.
        """
        return self._run(fetches, feed_dict, self._options_field(options), run_metadata)

    def watch(
        self,
        fetches: Any,
        feed_dict: FeedDict | None = None,
        nodes: Iterable[str | Operation | Operand] | None = None,
        max_bytes: int = 0,
    ) -> tuple[Any, Watched]:
        """Like `run`, and also returns the outputs of `nodes`, or of all nodes, as the step ran.

        At most `max_bytes` of them are kept, where 0 means 64 MiB.
        """
        if max_bytes < 0:
            raise ValueError(f"max_bytes cannot be {max_bytes}")
        if isinstance(nodes, str | Operand):
            raise TypeError("`nodes` must be a list")
        names = [n if isinstance(n, str) else self._graph._op_of(n).name for n in nodes or ()]
        options = protos.RunOptions(
            watch={"nodes": names, "all_nodes": nodes is None, "max_bytes": max_bytes}
        )
        metadata = protos.RunMetadata()
        results = self.run(fetches, feed_dict, options, metadata)
        has_run = not self._step(fetches, tuple(feed_dict or ())).is_empty
        if has_run and not metadata.HasField("watched"):
            message = f"The step ran, but the server at {self.sess_str} cannot watch one"
            raise errors.UnimplementedError(None, None, message)
        return results, Watched(metadata.watched)

    def make_callable(
        self, fetches: Any, feed_list: Sequence[Any] | None = None, accept_options: bool = False
    ) -> Callable[..., Any]:
        """A function that runs `fetches`, and takes a value for each of `feed_list`.

        With `accept_options`, it also takes the keywords `options` and `run_metadata`.
        """
        keys = tuple(feed_list or ())
        step = self._step(fetches, keys)
        handle = None if accept_options or step.is_empty else self._callable_field(step)

        def call(*values: Any, **options: Any) -> Any:
            if len(values) != len(keys):
                raise TypeError(f"The callable takes {len(keys)} values, not {len(values)}")
            if options and not accept_options:
                raise TypeError(
                    "The callable takes keywords only if it is made with accept_options"
                )
            if handle is None:
                return self.run(fetches, dict(zip(keys, values, strict=True)), **options)
            self._check_open()
            fed = step.arrays(values)
            reply = self._remote.send("RunCallable", handle, *_feed_pieces(step, fed, named=False))
            return step.results(fetches, fed, wire.read_callable(reply))

        return call

    def partial_run_setup(self, fetches: Any, feeds: Any = None) -> str:
        """Starts a step whose feeds and fetches come in several calls of `partial_run`."""
        step = self._step(fetches, ())
        fed = self._step([], () if feeds is None else tuple(nest.flatten(feeds))).feeds
        names = {
            "feed": [t.name for t in fed],
            "fetch": step.fetch_names,
            "target": step.target_names,
        }
        return str(self._call("PartialRunSetup", **names).partial_run_handle)

    def partial_run(self, handle: str, fetches: Any, feed_dict: FeedDict | None = None) -> Any:
        field = request("RunStep", partial_run_handle=handle).SerializeToString()
        return self._run(fetches, feed_dict, field + self._options_field(None), None)

    def list_devices(self) -> list[Message]:
        """The cluster's devices, each with a `name`, a `device_type` and an `incarnation`."""
        response = self._call("ListDevices")
        return [*response.local_device, *response.remote_device]

    def as_default(self: _Self) -> AbstractContextManager[_Self]:
        """Makes this the session of `eval` and `run`, and leaves it open afterwards."""
        stack: list[Any] = defaults.stacks.sessions
        return defaults.pushed(stack, self)

    def close(self) -> None:
        """Cancels the steps that are running, and frees what the session holds on the server."""
        self._close()

    @staticmethod
    def reset(
        target: str,
        containers: Sequence[str] | None = None,
        config: Message | None = None,
        *,
        credentials: Credentials | None = None,
    ) -> None:
        """Clears `containers`, or the default one, on every task, and aborts open sessions."""
        filters = [] if config is None else config.device_filters
        with contextlib.closing(Channel(target, credentials)) as channel:
            channel.connect(wait_s=0)
            channel.call("Reset", request("Reset", container=containers, device_filters=filters))

    def __enter__(self: _Self) -> _Self:
        self._entered.append(self._become_default())
        return self

    def __exit__(self, *exception: object) -> None:
        self._entered.pop().close()
        self.close()

    def _become_default(self, with_graph: bool = True) -> contextlib.ExitStack:
        stack = contextlib.ExitStack()
        if with_graph:
            stack.enter_context(self._graph.as_default())
        stack.enter_context(self.as_default())
        return stack

    def _check_open(self) -> None:
        if self._remote.closed:
            raise RuntimeError(CLOSED)

    def _step(self, fetches: Any, feed_keys: tuple[Any, ...]) -> Step:
        self._check_open()
        leaves = tuple(nest.flatten(fetches))
        try:
            hash(leaves)
        except TypeError:
            return Step(self._graph, leaves, feed_keys)  # Says which fetch is wrong.
        return self._cached_step(leaves, feed_keys)

    def _call(self, method: str, **fields: Any) -> Message:
        self._check_open()
        reply = self._remote.send(method, request(method, **fields).SerializeToString())
        return protos.message_class(f"{method}Response").FromString(reply)

    def _options_field(self, options: Message | None) -> bytes:
        if options is None and not self._timeout_ms:
            return b""
        options = (
            protos.RunOptions() if options is None else protos.adopt(protos.RunOptions, options)
        )
        options.timeout_in_ms = options.timeout_in_ms or self._timeout_ms
        return bytes(request("RunStep", options=options).SerializeToString())

    def _callable_field(self, step: Step) -> bytes:
        """The handle of the server's callable, which equal steps share until the session ends."""
        options = {
            "feed": [t.name for t in step.feeds],
            "fetch": step.fetch_names,
            "target": step.target_names,
        }
        key = repr(options)
        if key not in self._callables:
            made = self._call(
                "MakeCallable",
                options={**options, "run_options": {"timeout_in_ms": self._timeout_ms}},
            )
            self._callables[key] = request("RunCallable", handle=made.handle).SerializeToString()
        return self._callables[key]

    def _run(
        self, fetches: Any, feed_dict: FeedDict | None, fields: bytes, run_metadata: Message | None
    ) -> Any:
        feed_dict = feed_dict or {}
        step = self._step(fetches, tuple(feed_dict))
        fed = step.arrays(feed_dict.values())
        if step.is_empty:
            return step.results(fetches, fed, [])
        reply = self._remote.send(
            "RunStep", step.request, fields, *_feed_pieces(step, fed, named=True)
        )
        response, fetched = wire.read_step(reply, step.fetch_names)
        if response.status_code:
            error = error_for(response.status_code, response.status_error_message, self._graph)
            raise ClosedError(None, None, CLOSED) if self._remote.closed else error
        if run_metadata is not None:
            run_metadata.ParseFromString(response.metadata.SerializeToString())
        return step.results(fetches, fed, fetched)


class InteractiveSession(Session):
    """A session that is the default from when it is made until it is closed."""

    def __init__(
        self,
        target: str | bytes = "",
        graph: Graph | None = None,
        config: Message | None = None,
        *,
        credentials: Credentials | None = None,
    ) -> None:
        if config is None:
            config = protos.ConfigProto(graph_options={"place_pruned_graph": True})
        super().__init__(target, graph, config, credentials=credentials)
        self._defaults = self._become_default(with_graph=graph is not None)

    def close(self) -> None:
        super().close()
        self._defaults.close()
