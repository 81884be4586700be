"""Starts the two kinds of server, and reads how much memory they use."""

import contextlib
import re
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from certificates import Authority
from cluster import TENSORFLOW_SERVER, Cluster, Host
from commands import running

COMMANDS = (TENSORFLOW_SERVER, None)  # TensorFlow's and then Headrace's, here and in every result.


@contextlib.contextmanager
def both(jobs: Mapping[str, int], hosts: Mapping[str, Host] | None = None) -> Iterator[list[str]]:
    """The first worker's target in a cluster of each kind."""
    with contextlib.ExitStack() as stack:
        flags = ([], ["--insecure"] if hosts else [])
        clusters = [
            stack.enter_context(Cluster(jobs, command=command, flags=own, hosts=hosts))
            for command, own in zip(COMMANDS, flags, strict=True)
        ]
        yield [cluster.targets["worker:0"] for cluster in clusters]


@contextlib.contextmanager
def with_mutual_tls(jobs: Mapping[str, int], hosts: Mapping[str, Host]) -> Iterator[str]:
    """The first worker's target in such a cluster, through the proxy that a stock client needs."""
    with tempfile.TemporaryDirectory() as folder:
        authority = Authority(Path(folder))
        identity = authority.issue("task", [host.ip for host in hosts.values()])
        with Cluster(jobs, flags=authority.server_flags(identity), hosts=hosts) as cluster:
            flags = ["--listen", "127.0.0.1:0", *authority.server_flags(identity, mutual=False)]
            with running("proxy", cluster.targets["worker:0"], *flags) as proxy:
                yield proxy.stdout.readline().strip()


def resident_mib(pid: int) -> float:
    return _status_mib(pid, "VmRSS")


def peak_mib(pid: int) -> float:
    """The most that has been resident since the process started."""
    return _status_mib(pid, "VmHWM")


def _status_mib(pid: int, field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
