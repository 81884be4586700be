"""A TFJob's worker, in plain TensorFlow, that fits a line. It is given a target in place of the
`tf.distribute.Server` that it would start."""

import argparse
import json
import os

import tensorflow.compat.v1 as tf

STEPS = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target")
    parser.add_argument("checkpoints")
    args = parser.parse_args()
    config = json.loads(os.environ["TF_CONFIG"])
    index = config["task"]["index"]
    worker = f"/job:worker/task:{index}"

    tf.disable_eager_execution()
    with tf.device(tf.train.replica_device_setter(cluster=config["cluster"], worker_device=worker)):
        x = tf.random.normal([64])
        slope = tf.get_variable("slope", initializer=0.0)
        loss = tf.reduce_mean((slope * x - 3 * x) ** 2)
        step = tf.train.get_or_create_global_step()
        update = tf.train.GradientDescentOptimizer(0.05).minimize(loss, step)

    with tf.train.MonitoredTrainingSession(
        args.target,
        is_chief=index == 0,
        checkpoint_dir=args.checkpoints,
        hooks=[tf.train.StopAtStepHook(last_step=STEPS)],
        config=tf.ConfigProto(device_filters=["/job:ps", worker]),
    ) as session:
        fitted = None
        while not session.should_stop():
            fitted, _ = session.run([slope, update])
    if fitted is not None:
        print(f"slope {fitted:.2f}")


if __name__ == "__main__":
    main()
