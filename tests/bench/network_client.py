"""The half of the network section that runs in the worker's namespace. Prints rows as JSON."""

import json
import sys
from collections.abc import Iterator

from bench.raw_copy import raw_copy
from bench.report import Row, comparison
from bench.servers import both, with_mutual_tls
from bench.timing import race
from bench.workloads import TRANSFER_BYTES, WORKLOADS, prepared
from cluster import Host

STEP_GOAL = 3  # Times TensorFlow's speed.
TRANSFER_GOAL = 0.7  # Of the raw copy's rate.


def _measure(worker: Host, ps: Host, seconds: float) -> Iterator[Row]:
    jobs, hosts = {"ps": 1, "worker": 1}, {"ps:0": ps, "worker:0": worker}
    with both(jobs, hosts) as plain, with_mutual_tls(jobs, hosts) as secure:
        for name in ("ps_step", "loop_two_tasks"):
            with prepared(WORKLOADS[name], [*plain, secure]) as steps:
                theirs, ours, tls = race(steps, seconds)
            yield comparison(name, "ms", theirs, ours, STEP_GOAL)
            yield comparison(f"{name}_tls", "ms", theirs, tls)
        with (
            prepared(WORKLOADS["transfer"], [*plain, secure]) as steps,
            raw_copy(ps, TRANSFER_BYTES) as copy,
        ):
            theirs, ours, tls, floor = race([*steps, copy], seconds)
    yield comparison("transfer", "ms", theirs, ours)
    yield comparison("transfer_tls", "ms", theirs, tls)
    figures = {"raw_tcp": floor, "headrace": ours, "ratio": floor / ours, "goal": TRANSFER_GOAL}
    yield {"row": "transfer_floor", "unit": "ms", **figures}


if __name__ == "__main__":
    for row in _measure(Host(sys.argv[1]), Host(*json.loads(sys.argv[2])), float(sys.argv[3])):
        print(json.dumps(row), flush=True)
