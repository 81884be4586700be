"""TensorFlow 2 clients: one for each kind of cluster, of a parameter server and two workers."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import tensorflow as tf

from bench.report import Row, comparison
from bench.servers import COMMANDS
from bench.timing import alternate, median_ms, require_agreement
from cluster import Cluster
from eager_client import EagerClient, coordinator
from support import WORKER_0, digits, normal

STEPS_AT_A_TIME = 50
Step = Callable[[], Any]


def _network() -> tuple[list[Any], Callable[[Any], Any]]:
    """The variables of a digits classifier, on the parameter server, and its logits."""
    with coordinator().strategy.scope():
        shapes = [(64, 128), (128,), (128, 10), (10,)]
        w0, b0, w1, b1 = (tf.Variable(normal(0, *shape, scale=0.1)) for shape in shapes)
    return [w0, b0, w1, b1], lambda x: tf.nn.relu(x @ w0 + b0) @ w1 + b1


def _remote_op() -> Step:
    """A product of tensors that are on a worker, and the fetch of its result."""
    with tf.device(WORKER_0):
        x = tf.identity(normal(0, 16, 16))

    def step() -> Any:
        with tf.device(WORKER_0):
            return tf.matmul(x, x).numpy()

    return step


def _remote_function() -> Step:
    """The classifier on a worker, from a batch of the client's to its logits."""
    classify, batch = tf.function(_network()[1]), digits().train_x[:64]

    def step() -> Any:
        x = tf.constant(batch)
        with tf.device(WORKER_0):
            return classify(x).numpy()

    return step


def _strategy_step() -> Step:
    """Training steps with momentum, scheduled on both workers, which read their own batches."""
    variables, logits = _network()
    with coordinator().strategy.scope():
        velocities = [tf.Variable(np.zeros(v.shape, np.float32)) for v in variables]
    rows = (digits().train_x, digits().train_y)
    dataset = coordinator().create_per_worker_dataset(
        lambda: tf.data.Dataset.from_tensor_slices(rows).shuffle(1440).repeat().batch(64)
    )

    def learn(x: Any, y: Any) -> Any:
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, logits(x)))
        gradients = tape.gradient(loss, variables)
        for variable, velocity, gradient in zip(variables, velocities, gradients, strict=True):
            variable.assign_add(velocity.assign(0.9 * velocity - 0.02 * gradient))
        return loss

    train = tf.function(lambda batches: coordinator().strategy.run(learn, next(batches)))
    iterator = iter(dataset)

    def step() -> Any:
        losses = [coordinator().schedule(train, (iterator,)) for _ in range(STEPS_AT_A_TIME)]
        coordinator().join()
        assert losses[-1].fetch() < 2, "the model does not learn"

    return step


WORKLOADS = {
    "remote_op": _remote_op,
    "remote_function": _remote_function,
    "strategy_step": _strategy_step,
}


@functools.cache
def _prepared(name: str) -> Step:
    return WORKLOADS[name]()


def result_of(name: str) -> Any:
    return _prepared(name)()


def time_of(name: str, seconds: float) -> float:
    return median_ms(_prepared(name), seconds)


def run(seconds: float) -> Iterator[Row]:
    with contextlib.ExitStack() as stack:
        clients = []
        for command in COMMANDS:
            cluster = stack.enter_context(Cluster({"ps": 1, "worker": 2}, command=command))
            clients.append(stack.enter_context(EagerClient(cluster.spec, strategy=True)))
        for name in WORKLOADS:
            require_agreement(*(client.run(result_of, name) for client in clients))
            measures = [functools.partial(client.run, time_of, name) for client in clients]
            theirs, ours = alternate(measures, seconds)
            if name != "strategy_step":
                yield comparison(name, "ms", theirs, ours, goal=1)
                continue
            rates = {"tensorflow": theirs, "headrace": ours}
            rates = {side: STEPS_AT_A_TIME * 1e3 / ms for side, ms in rates.items()}
            yield {**comparison(name, "steps/s", theirs, ours, goal=2), **rates}
