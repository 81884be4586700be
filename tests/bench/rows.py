"""The main table: one stock client on a parameter server and a worker of each kind, on loopback."""

import contextlib
import functools
from collections.abc import Iterable, Iterator

from bench.goals import GOALS
from bench.report import Row, comparison
from bench.servers import COMMANDS, resident_mib
from bench.timing import race, timed
from bench.workloads import WORKLOADS, prepared
from cluster import Cluster


def run(seconds: float, names: Iterable[str] = GOALS) -> Iterator[Row]:
    with contextlib.ExitStack() as stack:
        clusters, start_ms = [], []
        for command in COMMANDS:
            clusters.append(Cluster({"ps": 1, "worker": 1}, command=command))
            start_ms.append(timed(functools.partial(stack.enter_context, clusters[-1]))[0])
        idle_mib = [resident_mib(cluster.pids["worker:0"]) for cluster in clusters]
        targets = [cluster.targets["worker:0"] for cluster in clusters]

        for name in names:
            if name == "start":
                yield comparison(name, "ms", *start_ms, GOALS[name])
            elif name == "idle_memory":
                yield comparison(name, "MiB", *idle_mib, GOALS[name])
            else:
                with prepared(WORKLOADS[name], targets) as steps:
                    yield comparison(name, "ms", *race(steps, seconds), GOALS[name])
