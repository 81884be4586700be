"""How a step's time grows with the number of tasks that take part in it."""

import contextlib
import functools
from collections.abc import Iterator, Sequence

import tensorflow.compat.v1 as tf

from bench.report import Row
from bench.servers import COMMANDS
from bench.timing import race, require_agreement
from bench.workloads import Step, prepared
from cluster import Cluster

COUNTS = (2, 8, 32)
MOST_TENSORFLOW_TASKS = 8  # Each takes 440 MiB.


def _fan_out(count: int) -> Step:
    """Sends a scalar from the first task to all, and sums what each makes of it."""
    x, terms = tf.placeholder(tf.float32, []), []
    for task in range(count):
        with tf.device(f"/job:worker/task:{task}"):
            terms.append(tf.square(x + task))
    total = tf.add_n(terms)
    return lambda session: session.run(total, {x: 1})


def run(
    seconds: float, counts: Sequence[int] = COUNTS, most_tensorflow: int = MOST_TENSORFLOW_TASKS
) -> Iterator[Row]:
    for count in counts:
        commands = COMMANDS if count <= most_tensorflow else COMMANDS[1:]
        with contextlib.ExitStack() as stack:
            clusters = [
                stack.enter_context(Cluster({"worker": count}, command=c)) for c in commands
            ]
            targets = [cluster.targets["worker:0"] for cluster in clusters]
            steps = stack.enter_context(prepared(functools.partial(_fan_out, count), targets))
            require_agreement(sum((1 + task) ** 2 for task in range(count)), steps[-1]())
            *theirs, ours = race(steps, seconds)
        yield {
            "row": "fan_out",
            "tasks": count,
            "tensorflow_ms": theirs[0] if theirs else None,
            "headrace_ms": ours,
            "ratio": theirs[0] / ours if theirs else None,
            "headrace_us_per_task": ours * 1e3 / count,
        }
