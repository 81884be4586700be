"""Bounds on waits, for tests that do not load TensorFlow too."""

import time
from collections.abc import Callable

WAIT_S = 60


def eventually(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + WAIT_S
    while not holds():
        assert time.monotonic() < deadline, f"it still does not hold after {WAIT_S} s"
        time.sleep(0.05)
