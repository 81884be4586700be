"""A TensorFlow 2 client in a process of its own, since joining a cluster cannot be undone.

with EagerClient(cluster.spec) as client:
    client.run(some_module_level_function, argument)
"""

import contextlib
import faulthandler
import functools
import importlib
import inspect
import multiprocessing
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, Self

from cluster import HOST, QUIET_ENVIRONMENT, free_ports

TIMEOUT_S = 120
_joined: dict[str, Any] = {}


def coordinator() -> Any:
    """For a function that runs in a client with a strategy."""
    return _joined["coordinator"]


def _join(spec: Mapping[str, Sequence[str]], strategy: bool, onednn: bool) -> int:
    os.environ.update(QUIET_ENVIRONMENT, TF_ENABLE_ONEDNN_OPTS=str(int(onednn)))
    faulthandler.enable()
    import tensorflow as tf

    cluster = tf.train.ClusterSpec({**spec, "chief": [f"{HOST}:{free_ports(1)[0]}"]})
    if strategy:
        resolver = tf.distribute.cluster_resolver.SimpleClusterResolver(
            cluster, task_type="chief", task_id=0, rpc_layer="grpc"
        )
        # Only the tests' embedding tables are large enough to be sharded.
        partitioner = tf.distribute.experimental.partitioners.MinSizePartitioner(64 << 10, 2)
        _joined["coordinator"] = tf.distribute.coordinator.ClusterCoordinator(
            tf.distribute.ParameterServerStrategy(resolver, partitioner)
        )
    else:
        tf.config.experimental_connect_to_cluster(cluster, job_name="chief")
    return os.getpid()


def _call(module: str, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    function = inspect.unwrap(getattr(importlib.import_module(module), name))
    try:
        return function(*args, **kwargs)
    except BaseException as error:  # Neither TensorFlow's errors nor pytest's survive pickling.
        raise AssertionError(f"{type(error).__name__}: {error}") from error


class EagerClient:
    """With `strategy`, it joins by making a ParameterServerStrategy and its coordinator.

    With `onednn`, it rewrites its functions as it would by default on a recent processor.
    """

    def __init__(
        self, spec: Mapping[str, Sequence[str]], strategy: bool = False, onednn: bool = True
    ) -> None:
        self._settings = (spec, strategy, onednn)
        self._used = False
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(self._pid, 9)
        self._pool.shutdown()

    def run(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        call = (function.__module__, function.__name__, args, kwargs)
        first, self._used = not self._used, True
        try:
            return self._submit(*call)
        except BrokenExecutor:
            if not first:
                raise
        # Rarely, a thread of a new coordinator frees a Python object without holding the GIL, and
        # the client crashes. It has no state to lose yet, so it gets one more try.
        warnings.warn("TensorFlow's client crashed in its first call", stacklevel=2)
        self._pool.shutdown()
        self._start()
        return self._submit(*call)

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self._pid = self._pool.submit(os.getpid).result(TIMEOUT_S)
        self._joining = self._pool.submit(_join, *self._settings)

    def _submit(self, *call: Any) -> Any:
        self._joining.result(TIMEOUT_S)
        return self._pool.submit(_call, *call).result(TIMEOUT_S)


def in_client(test: Callable[..., None]) -> Callable[..., None]:
    """Runs a test in the process of the fixture `client`. Its other arguments are pickled."""

    @functools.wraps(test)
    def run(client: EagerClient, **arguments: Any) -> None:
        client.run(test, **arguments)

    own = inspect.signature(test).parameters.values()
    first = inspect.Parameter("client", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    run.__signature__ = inspect.Signature([first, *own])  # type: ignore[attr-defined]
    return run
