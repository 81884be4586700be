"""The programs that the stock client runs on a parameter server and a worker."""

import contextlib
import functools
import itertools
import uuid
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.eager import context

import models
from bench.timing import require_agreement

PS, WORKER = "/job:ps/task:0", "/job:worker/task:0"
TRANSFER_BYTES = 64 << 20
# The batch, and the image side or the sequence length.
MODEL_SIZES = {
    "resnet50": (1, 224),
    "mobilenet_v2": (1, 224),
    "transformer": (8, 128),
    "lstm": (8, 64),
}

Step = Callable[[Any], Any]  # Takes a session, runs one timed step and returns its result.
WORKLOADS: dict[str, Callable[[], Step]] = {}


def workload(build: Callable[[], Step]) -> Callable[[], Step]:
    WORKLOADS[build.__name__] = build
    return build


def _normal(*shape: int) -> np.ndarray:
    return np.random.default_rng(shape).standard_normal(shape, dtype=np.float32)


@workload
def null_step() -> Step:
    """Feeds one scalar and fetches one."""
    x = tf.placeholder(tf.float32, [])
    y = x + 1
    return lambda session: session.run(y, {x: 1})


@workload
def chain() -> Step:
    """5,000 small ops in a row."""
    x = y = tf.placeholder(tf.float32, [8])
    for i in range(2500):
        y = tf.maximum(y, x) if i % 2 else tf.minimum(y, x + i)
        y = y - x if i % 3 else y + x
    return lambda session: session.run(y, {x: _normal(8)})


def _count_to(limit: int, body_device: str) -> Step:
    n = tf.placeholder(tf.int32, [])

    def body(i: Any, total: Any) -> tuple[Any, Any]:
        with tf.device(body_device):
            total = total * 0.5 + tf.cast(i, tf.float32)
        return i + 1, total

    _, total = tf.while_loop(lambda i, _: i < n, body, (0, 0.0))
    return lambda session: session.run(total, {n: limit})


@workload
def loop() -> Step:
    """20,000 iterations of a scalar while loop."""
    return _count_to(20_000, WORKER)


@workload
def loop_two_tasks() -> Step:
    """200 iterations, each of which crosses to another task and back."""
    return _count_to(200, PS)


@workload
def ps_step() -> Step:
    """Reads 32 small variables from the parameter server and updates each."""
    with tf.device(PS):
        variables = [tf.Variable(tf.ones([16]) * i) for i in range(32)]
    mean = tf.add_n(variables) / 32
    update = tf.group([v.assign_sub((v - mean) * 0.01) for v in variables])
    return lambda session: session.run(update)


@workload
def transfer() -> Step:
    """Changes one element of a 64 MiB variable, then moves all of it to the other task."""
    with tf.device(PS):
        table = tf.Variable(tf.zeros([TRANSFER_BYTES // 4]))
    at = tf.placeholder(tf.int32, [1])
    with tf.control_dependencies([tf.scatter_add(table, at, [1.0]).op]), tf.device(PS):
        value = table.read_value()
    total = tf.reduce_max(value)
    return lambda session: session.run(total, {at: [12345]})


@workload
def feed_fetch() -> Step:
    """Feeds 16 MiB and fetches 16 MiB."""
    x, value = tf.placeholder(tf.float32, [None]), _normal(4 << 20)
    y = -x
    return lambda session: session.run(y, {x: value})


@workload
def extend() -> Step:
    """Adds one op to a graph of 10,000 nodes and runs it."""
    x = tf.placeholder(tf.float32, [])
    for i in range(5000):
        tf.add(x, float(i))
    counters: dict[int, Iterator[int]] = {}

    def step(session: Any) -> Any:
        count = next(counters.setdefault(id(session), itertools.count()))
        with session.graph.as_default():
            return session.run(x * float(count), {x: 2})

    return step


@workload
def train_mlp() -> Step:
    """One Adam step of a 784-512-512-10 network whose weights are on the parameter server."""
    with tf.device(PS):
        shapes = [(784, 512), (512, 512), (512, 10)]
        weights = [tf.Variable(_normal(*shape) * 0.03) for shape in shapes]
    x, batch = tf.placeholder(tf.float32, [128, 784]), _normal(128, 784)
    logits = tf.nn.relu(tf.nn.relu(x @ weights[0]) @ weights[1]) @ weights[2]
    loss = tf.losses.sparse_softmax_cross_entropy(np.arange(128) % 10, logits)
    train = tf.train.AdamOptimizer(1e-5).minimize(loss)
    return lambda session: session.run([loss, train], {x: batch})[0]


@workload
def train_embedding() -> Step:
    """One sparse Adagrad step on 512 rows of a 200,000 x 64 table on the parameter server."""
    with tf.device(PS):
        table = tf.Variable(tf.ones([200_000, 64]))
    ids, batch = tf.placeholder(tf.int32, [512]), np.arange(512) * 389
    loss = tf.reduce_mean(tf.tanh(tf.nn.embedding_lookup(table, ids) @ (_normal(64, 32) / 8)) ** 2)
    train = tf.train.AdagradOptimizer(0.01).minimize(loss)
    return lambda session: session.run([loss, train], {ids: batch})[0]


@workload
def input_pipeline() -> Step:
    """One batch of 1,024 from range, map, shuffle and batch."""
    data = tf.data.Dataset.range(1 << 40).map(lambda i: i * i % 1009).shuffle(1000, seed=1)
    batch = tf.data.make_one_shot_iterator(data.batch(1024)).get_next()
    return lambda session: session.run(batch)


@functools.cache
def model(name: str) -> tuple[models.Frozen, np.ndarray]:
    """The frozen model and an input for it."""
    batch, size = MODEL_SIZES[name]
    with context.eager_mode():
        return models.freeze(models.build(name, size)), models.example_input(name, batch, size)


def _inference(name: str) -> Step:
    frozen, value = model(name)
    tf.import_graph_def(frozen.graph_def, name="")
    return lambda session: session.run(frozen.output, {frozen.input: value})


WORKLOADS.update({name: functools.partial(_inference, name) for name in MODEL_SIZES})


@contextlib.contextmanager
def prepared(build: Callable[[], Step], targets: Sequence[str]) -> Iterator[list[Callable]]:
    """The workload's step on each target, warmed up and seen to give the same result on all."""
    tf.logging.set_verbosity(tf.logging.ERROR)
    container = f"bench-{uuid.uuid4().hex}"  # Keeps each workload's variables apart.
    with tf.Graph().as_default() as graph, graph.container(container), tf.device(WORKER):
        step = build()
        initialize = tf.global_variables_initializer()
    with contextlib.ExitStack() as stack:
        sessions = [stack.enter_context(tf.Session(target, graph)) for target in targets]
        for session in sessions:
            session.run(initialize)
        steps = [functools.partial(step, session) for session in sessions]
        for _ in range(2):
            require_agreement(*(each() for each in steps))
        yield steps
