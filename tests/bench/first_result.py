"""From a new session on a fresh task to ResNet-50's first result, and the task's peak memory."""

import statistics
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from bench.report import Row, comparison
from bench.servers import COMMANDS, peak_mib
from bench.timing import require_agreement, timed
from bench.workloads import model
from cluster import Cluster

MODEL = "resnet50"
ROUNDS = 3


class Trial(NamedTuple):
    ms: float
    result: Any
    peak_mib: float


def _trial(command: Sequence[str] | None, graph: Any) -> Trial:
    frozen, value = model(MODEL)
    with Cluster({"worker": 1}, command=command) as cluster:
        open_ms, session = timed(lambda: tf.Session(cluster.targets["worker:0"], graph))
        with session:
            run_ms, result = timed(lambda: session.run(frozen.output, {frozen.input: value}))
            return Trial(open_ms + run_ms, result, peak_mib(cluster.pids["worker:0"]))


def run(_seconds: float) -> Iterator[Row]:
    graph = model(MODEL)[0].to_graph()
    rounds = [[_trial(command, graph) for command in COMMANDS] for _ in range(ROUNDS)]
    require_agreement(*(trial.result for trials in rounds for trial in trials))
    sides = list(zip(*rounds, strict=True))
    yield comparison("time", "ms", *(statistics.median(t.ms for t in side) for side in sides))
    peaks = (statistics.median(t.peak_mib for t in side) for side in sides)
    yield comparison("peak_memory", "MiB", *peaks)
