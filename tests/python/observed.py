"""A cluster in which there is something of every kind for the status to show."""

import contextlib
import json
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest
import tensorflow as tf

from cluster import HOST, Cluster
from commands import run
from support import PS, WORKER_0, connect, eventually, v1

HTTP = ["--http", f"{HOST}:0"]
HOSTILE = '<img src=x onerror="document.title=1">\n\x1b[31m</td><script>document.title=2</script>'


def page_url(cluster: Cluster, task: str) -> str:
    pattern = re.compile(r"https?://[\d.:]+")
    eventually(lambda: pattern.search(cluster.log(task)))
    return pattern.findall(cluster.log(task))[0]


def task_status(target: str) -> dict[str, Any]:
    return json.loads(run("status", target, "--json").stdout)["tasks"][0]


@contextlib.contextmanager
def busy_cluster(name: str = HOSTILE) -> Iterator[Cluster]:
    """One step has been traced, one has failed and one is blocked, and worker:1 is down.

    A variable and a queue have names that begin with `name`.
    """
    with tf.Graph().as_default() as graph:
        with tf.device(PS):
            weights = v1.Variable(tf.random.normal([512, 512]), name="weights", use_resource=True)
            handle = tf.raw_ops.VarHandleOp(dtype=tf.float32, shape=[], shared_name=name)
            assign = tf.raw_ops.AssignVariableOp(resource=handle, value=1.0)
            put = v1.FIFOQueue(4, tf.float32, shared_name=f"{name}q").enqueue(1.0)
            batch = v1.FIFOQueue(32, tf.float32, shared_name="batches").dequeue("next_batch")
        with tf.device(WORKER_0):
            product = tf.matmul(weights, weights, name="product")
            spread = tf.reduce_sum(tf.nn.softmax(product) * product, name="spread")
            loss = tf.multiply(spread, batch, "loss")
    flags = [*HTTP, "--log-format", "json", "--blocked-warning", "1"]
    with (
        Cluster({"ps": 1, "worker": 2}, flags=flags) as cluster,
        ThreadPoolExecutor() as pool,
        connect(cluster.targets["worker:0"], graph, operation_timeout_in_ms=0) as session,
    ):
        cluster.kill("worker:1")
        session.run([weights.initializer, assign, put])
        trace = v1.RunOptions(trace_level=v1.RunOptions.FULL_TRACE)
        session.run(spread, options=trace, run_metadata=v1.RunMetadata())
        with pytest.raises(tf.errors.DeadlineExceededError):
            session.run(batch, options=v1.RunOptions(timeout_in_ms=50))
        pool.submit(session.run, loss)

        def is_blocked() -> bool:
            steps = task_status(cluster.targets["worker:0"])["steps"]
            return any(step["blocked"] for step in steps)

        eventually(is_blocked)
        yield cluster
