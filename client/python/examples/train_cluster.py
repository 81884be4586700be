"""A parameter server and two workers learn to tell three spirals apart. `./dev demo` runs this."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent import futures

import numpy as np

import headrace as tf

WORKERS, CLASSES, STEPS, BATCH = 2, 3, 1000, 64


@contextlib.contextmanager
def local_cluster() -> Iterator[dict[str, str]]:
    """The target of each task."""
    command = [os.environ.get("HEADRACE_BINARY", "headrace"), "cluster", "--ps", "1"]
    command += ["--workers", str(WORKERS), "--log-level", "error"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as cluster:
        try:
            lines = [cluster.stdout.readline() for _ in range(1 + WORKERS) if cluster.stdout]
            if not all(lines):
                sys.exit("The cluster did not start")
            print(*lines, sep="", end="")
            yield dict(line.split() for line in lines)
        finally:
            cluster.terminate()


def spirals(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    labels, radius = rng.integers(CLASSES, size=count), rng.uniform(0.1, 1, count)
    angle = 2 * np.pi * labels / CLASSES + 5 * radius + rng.normal(0, 0.25, count)
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], 1).astype(np.float32), labels


def classifier(x: tf.TensorLike) -> tf.Tensor:
    with tf.variable_scope("classifier", reuse=tf.AUTO_REUSE):
        layer = tf.convert_to_tensor(x)
        for i, width in enumerate([64, 64, CLASSES]):
            weights = tf.get_variable(f"weights{i}", [layer.shape[1], width])
            biases = tf.get_variable(f"biases{i}", [width], initializer=tf.zeros_initializer())
            layer = tf.nn.xw_plus_b(tf.nn.relu(layer) if i else layer, weights, biases)
    return layer


def training_step(
    task: str, seed: int, optimizer: tf.train.Optimizer
) -> tuple[tf.Tensor, tf.Operation]:
    """A worker's loss and update. It has data of its own, and shares the variables."""
    with tf.device(tf.train.replica_device_setter(ps_tasks=1, worker_device=task)):
        data = tf.data.Dataset.from_tensor_slices(spirals(4096, seed))
        points, labels = (
            data.shuffle(4096).repeat().batch(BATCH).make_one_shot_iterator().get_next()
        )
        loss = tf.losses.sparse_softmax_cross_entropy(labels, classifier(points))
        return loss, optimizer.minimize(loss, tf.train.get_or_create_global_step())


def train(target: str, step: tuple[tf.Tensor, tf.Operation], losses: list[float]) -> None:
    with tf.Session(target) as session:
        while len(losses) < STEPS:
            losses.append(session.run(step)[0])


def show_progress(losses: list[float]) -> None:
    done = min(len(losses), STEPS)
    bar = "#" * (30 * done // STEPS)
    print(
        f"\r[{bar:.<30}] step {done:4}/{STEPS}  loss {np.mean(losses[-50:] or np.nan):.3f}",
        end="",
        flush=True,
    )


def main() -> None:
    tf.set_random_seed(1)
    optimizer = tf.train.AdamOptimizer(0.01)
    tasks = [f"/job:worker/task:{i}" for i in range(WORKERS)]
    steps = [training_step(task, seed, optimizer) for seed, task in enumerate(tasks)]
    points, labels = spirals(2000, seed=WORKERS)
    accuracy = tf.reduce_mean(tf.to_float(tf.equal(tf.argmax(classifier(points), 1), labels)))
    losses: list[float] = []
    with (
        futures.ThreadPoolExecutor() as pool,
        local_cluster() as targets,
        tf.Session(targets[tasks[0]]) as chief,
    ):
        chief.run(tf.global_variables_initializer())
        start = time.monotonic()
        running = [
            pool.submit(train, targets[t], s, losses) for t, s in zip(tasks, steps, strict=True)
        ]
        while futures.wait(running, timeout=0.1).not_done:
            if sys.stdout.isatty():
                show_progress(losses)
        for worker in running:
            worker.result()
        show_progress(losses)
        print(f"\n{len(losses) / (time.monotonic() - start):.0f} steps a second")
        print(f"Accuracy on new points: {chief.run(accuracy):.1%}")


if __name__ == "__main__":
    main()
