"""Installs the ONNX tools that build/onnx.txt pins, and runs frozen models on ONNX Runtime."""

import copy
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from bench.report import Skipped
from cluster import ROOT
from models import Frozen

PINS = ROOT / "build/onnx.txt"
OPSET = 18


def install() -> None:
    """Puts the tools in a folder of their own, which only this process then imports from."""
    folder = Path(os.environ["HEADRACE_CACHE"]) / "onnx"
    installed = folder / "pins.txt"
    if not installed.exists() or installed.read_text() != PINS.read_text():
        print(f"installing {PINS} into {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        if subprocess.run([*pip, "--target", folder, "--requirement", PINS]).returncode:
            raise Skipped(f"pip could not install {PINS}")
        shutil.copy(PINS, installed)
    sys.path.append(str(folder))


def _without_erfc(graph_def: Any) -> Any:
    """ONNX has no Erfc, which Keras's GELU uses, so it becomes 1 - Erf."""
    result = copy.deepcopy(graph_def)
    for node in [node for node in result.node if node.op == "Erfc"]:
        dtype = node.attr["T"]
        one = result.node.add(name=f"{node.name}/one", op="Const", attr={"dtype": dtype})
        one.attr["value"].tensor.CopyFrom(tf.make_tensor_proto(1, dtype.type))
        erf = result.node.add(
            name=f"{node.name}/erf", op="Erf", input=node.input, attr={"T": dtype}
        )
        node.op, node.input[:] = "Sub", [one.name, erf.name]
    return result


def _to_onnx(frozen: Frozen) -> Any:
    # tf2onnx.convert would first call Grappler, which fails at random from this build's Python.
    from tf2onnx import optimizer, tfonnx

    graph = frozen._replace(graph_def=_without_erfc(frozen.graph_def)).to_graph()
    with graph.as_default():
        result = tfonnx.process_tf_graph(
            graph, opset=OPSET, input_names=[frozen.input], output_names=[frozen.output]
        )
        return optimizer.optimize_graph(result).make_model("benchmark")


def converted(frozen: Frozen, value: np.ndarray) -> Callable[[], np.ndarray]:
    """A step of the model. Needs `install`. Raises whatever the tools do if they refuse it."""
    import onnxruntime

    model = _to_onnx(frozen)
    options = onnxruntime.SessionOptions()
    # By default it counts the machine's physical cores, whichever of them this process may use.
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
    return lambda: session.run([frozen.output], {frozen.input: value})[0]
