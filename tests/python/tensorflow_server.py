"""TensorFlow's own server for the task that TF_CONFIG names: the peer of tests and benchmarks."""

import json
import os

import tensorflow as tf

if __name__ == "__main__":
    settings = json.loads(os.environ["TF_CONFIG"])
    cluster, task = tf.train.ClusterSpec(settings["cluster"]), settings["task"]
    tf.distribute.Server(cluster, task["type"], task["index"], protocol="grpc").join()
