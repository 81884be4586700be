"""Every signature in the op table against TensorFlow's registry."""

import subprocess
import sys
from typing import Any

import tensorflow as tf
from tensorflow.core.framework import op_def_pb2
from tensorflow.python.framework import op_def_registry

from cluster import BINARY, ROOT

OWN_PREFIX = "_Headrace"  # Ops that only the optimizer makes.


def essence(op: Any) -> dict[str, Any]:
    """What a graph can observe of a signature."""

    def argument(a: Any) -> tuple[Any, ...]:
        return a.name, a.type, a.type_attr, a.number_attr, a.type_list_attr, a.is_ref

    def attr(a: Any) -> tuple[Any, ...]:
        default = a.default_value if a.HasField("default_value") else None
        if default is not None and default.HasField("tensor"):
            default = tf.make_ndarray(default.tensor).tolist()
        allowed = {*a.allowed_values.list.type, *a.allowed_values.list.s}
        return a.name, a.type, a.has_minimum, a.minimum, default, allowed

    return {
        "inputs": [argument(a) for a in op.input_arg],
        "outputs": [argument(a) for a in op.output_arg],
        "attrs": [attr(a) for a in op.attr],
        "stateful": op.is_stateful,
    }


def test_every_signature_is_tensorflows() -> None:
    table = op_def_pb2.OpList.FromString(subprocess.check_output([BINARY, "ops", "--proto"]))
    assert len(table.op) > 150
    problems = []
    for op in table.op:
        if op.name.startswith(OWN_PREFIX):
            continue
        if (registered := op_def_registry.get(op.name)) is None:
            problems.append(f"{op.name} is not a TensorFlow op")
            continue
        ours, theirs = essence(op), essence(registered)
        problems += [f"{op.name}: {ours[k]} != {theirs[k]}" for k in ours if ours[k] != theirs[k]]
    assert not problems, "\n".join(problems)


def test_the_page_of_ops_is_current() -> None:
    """To bring it up to date: ./dev generate"""
    page = subprocess.check_output([sys.executable, ROOT / "build/ops_page.py", "--print", BINARY])
    assert (ROOT / "docs/ops.md").read_bytes() == page
