"""Times rivals in alternating rounds, so that noise falls on all alike."""

import functools
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

ROUNDS = 5


def require_agreement(want: Any, *others: Any) -> None:
    """Raises AssertionError unless the results are close. Steps that fetch nothing give None."""
    if want is not None:
        for got in others:
            np.testing.assert_allclose(got, want, rtol=2e-3, atol=2e-3 * np.abs(want).max())


def timed(action: Callable[[], Any]) -> tuple[float, Any]:
    """The milliseconds that one call takes, and its result."""
    start = time.perf_counter()
    result = action()
    return (time.perf_counter() - start) * 1e3, result


def median_ms(step: Callable[[], Any], seconds: float) -> float:
    """Repeats the step for that long, and at least twice."""
    times: list[float] = []
    end = time.perf_counter() + seconds
    while time.perf_counter() < end or len(times) < 2:
        times.append(timed(step)[0])
    return statistics.median(times)


def alternate(measures: Sequence[Callable[[float], float]], seconds: float) -> list[float]:
    """The median over the rounds of each measure, which is told how many seconds it has."""
    rounds = [[measure(seconds / ROUNDS) for measure in measures] for _ in range(ROUNDS)]
    return [statistics.median(side) for side in zip(*rounds, strict=True)]


def race(steps: Sequence[Callable[[], Any]], seconds: float) -> list[float]:
    """The milliseconds that each step takes."""
    return alternate([functools.partial(median_ms, step) for step in steps], seconds)
