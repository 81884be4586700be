"""Many steps over three tasks: none may fail or be miscounted, and memory must stay flat.

Each step reads a variable on the parameter server, works on both workers, and updates it.
"""

import contextlib
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import headrace as tf
from bench.report import Row
from bench.servers import resident_mib
from cluster import Cluster

CLIENTS = 4  # Half of them have each worker as their master.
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


def _repeat(step: Callable[[], None], count: int) -> list[str]:
    errors = []
    for _ in range(count):
        try:
            step()
        except tf.errors.OpError as error:
            errors.append(error.message)
    return errors


def run(steps: int) -> Iterator[Row]:
    with contextlib.ExitStack() as stack:
        graph = stack.enter_context(tf.Graph().as_default())
        step, counter = _build()
        cluster = stack.enter_context(Cluster({"ps": 1, "worker": 2}))
        targets = [cluster.targets[f"worker:{client % 2}"] for client in range(CLIENTS)]
        sessions = [stack.enter_context(contextlib.closing(tf.Session(t, graph))) for t in targets]
        sessions[0].run(tf.global_variables_initializer())
        calls = [session.make_callable(step) for session in sessions]
        pool, pids = stack.enter_context(ThreadPoolExecutor(CLIENTS)), cluster.pids
        errors, readings, began = [], [], time.monotonic()
        for part in _share(steps, PARTS):
            for failed in pool.map(_repeat, calls, _share(part, CLIENTS)):
                errors += failed
            if errors:
                break
            readings.append({task: resident_mib(pid) for task, pid in pids.items()})
        seconds = time.monotonic() - began
        counted = None if errors else int(sessions[0].run(counter))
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
