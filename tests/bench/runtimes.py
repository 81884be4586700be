"""The models on a Headrace task, beside two runtimes in the client's own process.

Only Headrace's times include a call to another process.
"""

from collections.abc import Iterator

import tensorflow.compat.v1 as tf

from bench import onnx_runtime
from bench.report import Row
from bench.timing import race, require_agreement
from bench.workloads import MODEL_SIZES, model
from cluster import Cluster


def _measure(name: str, target: str, seconds: float) -> Row:
    frozen, value = model(name)
    graph, feed, note = frozen.to_graph(), {frozen.input: value}, {}
    with tf.Session(target, graph) as remote, tf.Session(graph=graph) as local:
        steps = [lambda: remote.run(frozen.output, feed), lambda: local.run(frozen.output, feed)]
        want = steps[1]()
        require_agreement(want, steps[0]())
        try:
            onnx_step = onnx_runtime.converted(frozen, value)
            require_agreement(want, onnx_step())
            steps.append(onnx_step)
        except Exception as error:  # The converter and the runtime share no type of error.
            cause = " ".join(str(error).split())[:300]
            note = {"note": f"not run on ONNX Runtime: {type(error).__name__}: {cause}"}
        ours, in_process, *onnx = race(steps, seconds)
    return {
        "row": name,
        "unit": "ms",
        "headrace": ours,
        "tensorflow_in_process": in_process,
        "tensorflow_ratio": in_process / ours,
        "onnx_runtime": onnx[0] if onnx else None,
        "onnx_ratio": onnx[0] / ours if onnx else None,
        **note,
    }


def run(seconds: float) -> Iterator[Row]:
    onnx_runtime.install()
    with Cluster({"worker": 1}) as cluster:
        for name in MODEL_SIZES:
            yield _measure(name, cluster.targets["worker:0"], seconds)
