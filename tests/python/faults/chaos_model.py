"""What the chaos test trains: a classifier on two parameter servers, each of which keeps a ledger.

Every attempt at a step has a number, and adds 1 at that place in both ledgers once its gradients
have been applied. A ledger lasts for one life of its task.
"""

from typing import NamedTuple

import numpy as np

import headrace as tf

JOBS = {"ps": 2, "worker": 2}
BATCH = 64
HIDDEN = 32
BALLAST = 1 << 18  # Elements: more than a socket takes at once, so that writers block.


def rings(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Points on two rings about the origin, and which ring each is on."""
    rng = np.random.default_rng(seed)
    labels, angle = rng.integers(2, size=count), rng.uniform(0, 2 * np.pi, count)
    radius = 1 + labels + rng.normal(0, 0.1, count)
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], 1).astype(np.float32), labels


class Books(NamedTuple):
    """`life` is set last after a start, so it also says that the task's other state is there."""

    ledger: tf.Variable
    life: tf.Variable


class Model:
    def __init__(self, seed: int, most_attempts: int) -> None:
        self.graph = tf.Graph()
        with self.graph.as_default():
            tf.set_random_seed(seed)
            self.attempt = tf.placeholder(tf.int32, [])
            self.new_life = tf.placeholder(tf.int32, [])
            self._make_variables(most_attempts)
            # Each worker has a step on its own data, and one on the other worker's.
            self.steps = [[self._step(w, source) for source in (w, 1 - w)] for w in range(2)]
            self.ballast_sums = [self._ballast_sum(worker) for worker in range(2)]
            self.lives = [books.life.read_value() for books in self.books]
            self.ready = [tf.is_variable_initialized(books.life) for books in self.books]
            points, labels = rings(1000, seed)
            hits = tf.equal(tf.argmax(self._logits(points), 1), labels)
            self.accuracy = tf.reduce_mean(tf.to_float(hits))

    def _make_variables(self, most_attempts: int) -> None:
        self._layers, self.books = [], []
        for task, shape in enumerate([(2, HIDDEN), (HIDDEN, 2)]):
            with tf.device(f"/job:ps/task:{task}"):
                weights = tf.get_variable(f"weights{task}", shape)
                self._layers.append((weights, tf.Variable(tf.zeros(shape[1:]))))
                ledger = tf.Variable(tf.zeros([most_attempts], tf.int32), trainable=False)
                self.books.append(Books(ledger, tf.Variable(self.new_life, trainable=False)))
        with tf.device("/job:ps/task:0"):
            self.global_step = tf.train.get_or_create_global_step()
            self._ballast = tf.Variable(tf.ones([BALLAST], tf.int32), trainable=False)
        saved = [*tf.trainable_variables(), self.global_step, self._ballast]
        self.initialize, self.saver = tf.variables_initializer(saved), tf.train.Saver(saved)

    def _logits(self, points: tf.TensorLike) -> tf.Tensor:
        hidden = tf.nn.relu(tf.nn.xw_plus_b(points, *self._layers[0]))
        return tf.nn.xw_plus_b(hidden, *self._layers[1])

    def _step(self, worker: int, source: int) -> tf.Operation:
        with tf.device(f"/job:worker/task:{source}"):
            data = rings(2048, source)
            chosen = tf.random_uniform([BATCH], 0, len(data[0]), tf.int32)
            points, labels = (tf.gather(column, chosen) for column in data)
        with tf.device(f"/job:worker/task:{worker}"):
            loss = tf.losses.sparse_softmax_cross_entropy(labels, self._logits(points))
            update = tf.train.GradientDescentOptimizer(0.1).minimize(loss, self.global_step)
        with tf.control_dependencies([update]):
            return tf.group([tf.scatter_add(b.ledger, [self.attempt], [1]) for b in self.books])

    def _ballast_sum(self, worker: int) -> tf.Tensor:
        with tf.device(f"/job:worker/task:{worker}"):
            return tf.reduce_sum(self._ballast)
