"""Runs the same small graphs on Headrace and in this process's TensorFlow, and compares them.

    def test_clip(target):
        rng = np.random.default_rng(0)
        with Differential(target) as d:
            for dtype in FLOATS:
                x = random_array(rng, dtype, random_shape(rng))
                d.op("Maximum", x=x, y=x[..., :1])
            d.op("Maximum", x=np.ones(2), y=np.ones(3), fails=True)

Cases are collected in one graph and run when the block ends. NumPy arguments are fed through
placeholders of unknown shape, so the client can neither fold nor reject them.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import tensorflow as tf

v1 = tf.compat.v1

FLOATS = [tf.float16, tf.bfloat16, tf.float32, tf.float64]
COMPLEX = [tf.complex64, tf.complex128]
INTS = [tf.int8, tf.int16, tf.int32, tf.int64, tf.uint8, tf.uint16, tf.uint32, tf.uint64]
TOLERANCES = {
    "float16": 1e-2,
    "bfloat16": 5e-2,
    "float32": 1e-4,
    "complex64": 1e-4,
    "float64": 1e-9,
    "complex128": 1e-9,
}


def random_shape(
    rng: np.random.Generator, rank: int | None = None, smallest: int = 1, largest: int = 5
) -> tuple[int, ...]:
    rank = int(rng.integers(0, 5)) if rank is None else rank
    return tuple(rng.integers(smallest, largest + 1, rank).tolist())


def random_array(
    rng: np.random.Generator, dtype: Any, shape: Sequence[int], low: float = -4, high: float = 4
) -> np.ndarray:
    """Uniform values of any dtype. Unsigned ones start at zero."""
    dtype = tf.as_dtype(dtype)
    values = np.asarray(rng.uniform(max(low, 0) if dtype.is_unsigned else low, high, shape))
    if dtype == tf.string:
        words = [b"w%d" % (value * 100) for value in values.flat]
        return np.array(words, object).reshape(shape)
    if dtype.is_bool:
        return np.asarray(values > (low + high) / 2)
    if dtype.is_complex:
        values = values + 1j * rng.uniform(low, high, shape)
    return np.asarray(values).astype(dtype.as_numpy_dtype)


def assert_close(got: Any, want: Any, tolerance: float | None = None) -> None:
    got, want = np.asarray(got), np.asarray(want)
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    if want.dtype.name not in TOLERANCES:
        np.testing.assert_array_equal(got, want)
        return
    tolerance = TOLERANCES[want.dtype.name] if tolerance is None else tolerance
    wide = np.complex128 if want.dtype.kind == "c" else np.float64
    got, want = got.astype(wide), want.astype(wide)
    scale = np.abs(want[np.isfinite(want)]).max(initial=0)
    np.testing.assert_allclose(got, want, rtol=tolerance, atol=tolerance * max(scale / 10, 1e-3))


class _Case(NamedTuple):
    label: str
    steps: list[Any]
    feeds: dict[Any, np.ndarray]
    fails: bool | None
    tolerance: float | None


class Differential:
    """`optimize` lets Headrace fold and fuse. TensorFlow always runs the graph as it stands.

    With an old `version` of GraphDef, the graph may have ops that have since been retired.
    """

    def __init__(self, target: str, optimize: bool = False, version: int | None = None) -> None:
        self._target, self._optimize = target, optimize
        self._graph = tf.Graph()
        if version is not None:
            with self._graph.as_default():
                v1.import_graph_def(v1.GraphDef(versions={"producer": version}))
        self._cases: list[_Case] = []

    def op(
        self,
        op: str,
        /,
        *,
        fails: bool | None = False,
        tolerance: float | None = None,
        **arguments: Any,
    ) -> None:
        """Adds one call of tf.raw_ops.<op>."""
        self.case(op, getattr(tf.raw_ops, op), fails=fails, tolerance=tolerance, **arguments)

    def case(self, label: str, build: Callable[..., Any], /, **arguments: Any) -> None:
        """Adds one step that fetches what build(**arguments) returns."""
        self.steps(label, lambda **fed: [build(**fed)], **arguments)

    def steps(
        self,
        label: str,
        build: Callable[..., Sequence[Any]],
        /,
        *,
        fails: bool | None = False,
        tolerance: float | None = None,
        **arguments: Any,
    ) -> None:
        """Adds a step for each item that build(**arguments) returns, to be run in order.

        Both sides must give the same results or error codes. `fails` says whether some step is
        meant to fail, so that a mistake in a case cannot pass unseen; None leaves that open.
        """
        feeds: dict[Any, np.ndarray] = {}

        def feed(value: Any) -> Any:
            if not isinstance(value, np.ndarray | np.generic):
                return value
            dtype = tf.string if value.dtype.kind in "OS" else tf.as_dtype(value.dtype)
            placeholder = v1.placeholder(dtype)
            feeds[placeholder] = value
            return placeholder

        def describe(value: Any) -> Any:
            return f"{value.dtype}{list(value.shape)}" if isinstance(value, np.ndarray) else value

        with self._graph.as_default():
            steps = list(build(**tf.nest.map_structure(feed, arguments)))
        label = f"{label} {tf.nest.map_structure(describe, arguments)}"
        self._cases.append(_Case(label, steps, feeds, fails, tolerance))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type is not None:
            return
        assert self._cases
        problems = []
        with self._session(self._target, self._optimize) as ours, self._session("") as theirs:
            for case in self._cases:
                try:
                    self._compare(case, _outcomes(ours, case), _outcomes(theirs, case))
                except AssertionError as error:
                    problems.append(f"{case.label}: {error}")
        assert not problems, f"{len(problems)} cases differ:\n" + "\n".join(problems[:20])

    def _session(self, target: str, optimize: bool = False) -> Any:
        config = v1.ConfigProto(isolate_session_state=True, operation_timeout_in_ms=60_000)
        # Each step then costs only its own nodes, and a missing kernel fails only its own case.
        config.graph_options.place_pruned_graph = True
        if not optimize:
            config.graph_options.optimizer_options.opt_level = v1.OptimizerOptions.L0
            config.graph_options.rewrite_options.disable_meta_optimizer = True
        return v1.Session(target, self._graph, config)

    @staticmethod
    def _compare(case: _Case, ours: list[Any], theirs: list[Any]) -> None:
        errors = [outcome for outcome in theirs if isinstance(outcome, tf.errors.OpError)]
        assert case.fails in (None, bool(errors)), f"TensorFlow gave {_brief(errors or theirs)}"
        for got, want in zip(ours, theirs, strict=True):
            if isinstance(got, tf.errors.OpError) or isinstance(want, tf.errors.OpError):
                assert type(got) is type(want), f"{_brief([got])} instead of {_brief([want])}"
                continue
            for left, right in zip(tf.nest.flatten(got), tf.nest.flatten(want), strict=True):
                assert_close(left, right, case.tolerance)


def _outcomes(session: Any, case: _Case) -> list[Any]:
    outcomes = []
    for fetches in case.steps:
        try:
            outcomes.append(session.run(fetches, case.feeds))
        except tf.errors.OpError as error:
            outcomes.append(error)
    return outcomes


def _brief(outcomes: list[Any]) -> str:
    first = outcomes[0]
    if isinstance(first, tf.errors.OpError):
        return f"{type(first).__name__}: {first.message.split('Original stack')[0][-300:]}"
    return "a result"
