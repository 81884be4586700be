"""Many steps over three tasks: none may fail or be miscounted, and memory must stay flat.

Each step reads a variable on the parameter server, works on both workers, and updates it.
"""

import contextlib
import subprocess
import tempfile
import time
from collections.abc import Iterator

import headrace as tf
from bench.report import Row
from bench.servers import resident_mib
from cluster import ROOT, Cluster

CLIENTS = 4  # Half of them have each worker as their master. The first uses gRPC.
REPEAT = ROOT / "bazel-bin/tests/bench/repeat"
WIDTH = 16
PARTS = 10  # Memory is read after each. The first is the warm-up.


def _build() -> tuple[tf.Operation, tf.Variable]:
    with tf.device("/job:ps"):
        weights = tf.Variable(tf.ones([WIDTH, WIDTH]))
        counter = tf.Variable(0, dtype=tf.int64)
    with tf.device("/job:worker/task:0"):
        hidden = tf.tanh(tf.matmul(tf.random_normal([WIDTH, WIDTH]), weights))
    with tf.device("/job:worker/task:1"):
        change = 0.01 * (hidden - weights)
    with tf.control_dependencies([tf.assign_add(weights, change)]):
        return tf.group(tf.assign_add(counter, 1)), counter


def _share(total: int, parts: int) -> list[int]:
    return [(total + part) // parts for part in range(parts)]


def _start_client(
    number: int, cluster: Cluster, graph_file: str, node: str
) -> subprocess.Popen[str]:
    target = cluster.targets[f"worker:{number % 2}"]
    command = [str(REPEAT), target, graph_file, node, *["grpc"] * (number == 0)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _repeat(clients: list[subprocess.Popen[str]], steps: int) -> list[str]:
    """Returns the errors."""
    for client, count in zip(clients, _share(steps, CLIENTS), strict=True):
        print(count, file=client.stdin, flush=True)
    answers = [client.stdout.readline() for client in clients if client.stdout]
    return [answer for answer in answers if answer != "done\n"]


def run(steps: int) -> Iterator[Row]:
    with contextlib.ExitStack() as stack:
        graph = stack.enter_context(tf.Graph().as_default())
        step, counter = _build()
        cluster = stack.enter_context(Cluster({"ps": 1, "worker": 2}))
        session = stack.enter_context(tf.Session(cluster.targets["ps:0"], graph))
        session.run(tf.global_variables_initializer())
        file = stack.enter_context(tempfile.NamedTemporaryFile(buffering=0))
        file.write(graph.as_graph_def().SerializeToString())
        clients = [
            stack.enter_context(_start_client(n, cluster, file.name, step.name))
            for n in range(CLIENTS)
        ]
        pids, readings, began = cluster.pids, [], time.monotonic()
        for part in _share(steps, PARTS):
            if errors := _repeat(clients, part):
                break
            readings.append({task: resident_mib(pid) for task, pid in pids.items()})
        seconds = time.monotonic() - began
        counted = None if errors else int(session.run(counter))
    for task in pids if readings else ():
        warm, half, end = (readings[at][task] for at in (0, (len(readings) - 1) // 2, -1))
        yield {
            "row": task,
            "warm_mib": warm,
            "half_mib": half,
            "end_mib": end,
            "growth_mib": end - warm,
        }
    totals = {"steps": steps, "counter": counted, "errors": len(errors), "seconds": seconds}
    yield {"row": "total", **totals}
    if counted != steps:
        raise RuntimeError(f"The soak failed: {errors[0] if errors else 'its counter is wrong'}")
