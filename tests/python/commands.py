"""Runs the `headrace` command."""

import contextlib
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cluster import BINARY

TIMEOUT_S = 60


@contextlib.contextmanager
def running(*arguments: str | Path) -> Iterator[Any]:
    with subprocess.Popen([BINARY, *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def run(*arguments: str | Path) -> Any:
    return subprocess.run(
        [BINARY, *arguments], capture_output=True, text=True, timeout=TIMEOUT_S, check=False
    )
