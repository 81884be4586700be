"""Starts the two kinds of server, and reads how much memory they use."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from cluster import TENSORFLOW_SERVER, Cluster, Host

COMMANDS = (TENSORFLOW_SERVER, None)  # TensorFlow's and then Headrace's, here and in every result.


@contextlib.contextmanager
def both(jobs: Mapping[str, int], hosts: Mapping[str, Host] | None = None) -> Iterator[list[str]]:
    """The first worker's target in a cluster of each kind."""
    with contextlib.ExitStack() as stack:
        clusters = [stack.enter_context(Cluster(jobs, command=c, hosts=hosts)) for c in COMMANDS]
        yield [cluster.targets["worker:0"] for cluster in clusters]


def resident_mib(pid: int) -> float:
    return _status_mib(pid, "VmRSS")


def peak_mib(pid: int) -> float:
    """The most that has been resident since the process started."""
    return _status_mib(pid, "VmHWM")


def _status_mib(pid: int, field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
