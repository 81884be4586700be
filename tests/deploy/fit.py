"""A client that trains on every worker of a cluster, with the variable on its parameter server.

Usage: fit.py CHECKPOINT, with the target in HEADRACE_TARGET. `train` runs it on a machine.
"""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

import numpy as np

import headrace as tf

WEIGHTS = [1.0, -2.0, 3.0]
COMMAND = [sys.executable, __file__]
ENVIRONMENT = {"PYTHONPATH": str(Path(tf.__file__).parents[1]), "PYTHONDONTWRITEBYTECODE": "1"}


def check(report: str) -> dict[str, int]:
    """Fails unless the model was learnt. Returns the memory limit of each task, like "ps:0"."""
    weights, limits = json.loads(report)
    np.testing.assert_allclose(weights, WEIGHTS, atol=1e-3)
    return limits


def train(machine, target: str, env: Mapping[str, str] | None = None) -> dict[str, int]:
    """Also saves /checkpoints/model."""
    env = {**ENVIRONMENT, "HEADRACE_TARGET": target, **(env or {})}
    return check(machine.output(*COMMAND, "/checkpoints/model", env=env))


def main() -> None:
    with tf.Session(os.environ["HEADRACE_TARGET"]) as session:
        limits = {}
        for device in session.list_devices():
            _, job, _, task, _ = (part.rpartition(":")[2] for part in device.name.split("/"))
            limits[f"{job}:{task}"] = device.memory_limit
        with tf.device("/job:ps/task:0"):
            weights = tf.Variable(tf.zeros([3]))
            save = tf.raw_ops.SaveV2(
                prefix=sys.argv[1],
                tensor_names=["weights"],
                shape_and_slices=[""],
                tensors=[weights],
            )
        steps = []
        for task in range(sum(name.startswith("worker:") for name in limits)):
            with tf.device(f"/job:worker/task:{task}"):
                x = tf.random_normal([64, 3], seed=task + 1)
                loss = tf.reduce_mean(tf.reduce_sum(x * (weights - WEIGHTS), 1) ** 2)
                steps.append(tf.train.GradientDescentOptimizer(0.1).minimize(loss))
        session.run(tf.global_variables_initializer())
        for step in steps * 40:
            session.run(step)
        session.run(save)
        print(json.dumps([session.run(weights).tolist(), limits]))


if __name__ == "__main__":
    main()
