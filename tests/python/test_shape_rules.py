"""The cases that the clients' shape rules must pass, against TensorFlow and the op table."""

import json
import subprocess

import numpy as np
import pytest
import tensorflow as tf
from google.protobuf import descriptor_pb2, message_factory
from tensorflow.python.framework import op_def_library, op_def_registry

from cluster import BINARY, ROOT

CASES = json.loads((ROOT / "tests/shape_rule_cases.json").read_text())


def build_input(spec):
    if isinstance(spec, list):
        return [build_input(item) for item in spec]
    dtype = spec["dtype"]
    if "value" in spec:
        return tf.constant(spec["value"], dtype)
    if "ref" in spec:
        return tf.raw_ops.VariableV2(shape=spec["ref"], dtype=dtype)
    if "resource" in spec:
        return tf.raw_ops.VarHandleOp(shape=spec["resource"], dtype=dtype)
    return tf.compat.v1.placeholder(dtype, spec["shape"])


def build(case):
    signature = op_def_registry.get(case["op"])
    arguments = dict(case.get("attrs", {}))
    for attr in signature.attr:
        if attr.HasField("default_value") and attr.type != "type":
            arguments.setdefault(attr.name, None)
        if attr.type == "tensor":
            tensor = arguments[attr.name]
            arguments[attr.name] = tf.make_tensor_proto(tensor["value"], tensor["dtype"])
    for argument, spec in zip(signature.input_arg, case["inputs"], strict=True):
        arguments[argument.name] = build_input(spec)
    # Unlike tf.raw_ops, this takes the signature's own names.
    return op_def_library._apply_op_helper(case["op"], **arguments)[2]


def static_shapes(op):
    return [None if out.shape.rank is None else out.shape.as_list() for out in op.outputs]


def takes_ones(tensor):
    """Ones would be no valid handle, nor always valid axes or sizes."""
    is_data = tensor.dtype not in (tf.int32, tf.resource)
    return is_data and tensor.op.type == "Placeholder" and tensor.shape.is_fully_defined()


def exported_rules():
    """ExportedOps.shape_rules, read without generated code."""
    file = descriptor_pb2.FileDescriptorProto(name="rules.proto", package="rules")
    entry = file.message_type.add(name="Entry")
    entry.field.add(name="op", number=1, type="TYPE_STRING")
    entry.field.add(name="rule", number=2, type="TYPE_STRING")
    file.message_type.add(name="Table").field.add(
        name="entries", number=1000, label="LABEL_REPEATED", type_name=".rules.Entry"
    )
    table = message_factory.GetMessages([file])["rules.Table"]
    exported = table.FromString(subprocess.check_output([BINARY, "ops", "--proto"]))
    return {entry.op: entry.rule for entry in exported.entries}


def test_tensorflow_infers_the_same_shapes(graph):
    for case in CASES:
        if "error" in case:
            with pytest.raises(ValueError, match=f"{case['op']}|used for shape"):
                build(case)
        else:
            assert static_shapes(build(case)) == case["outputs"], case


def test_the_kernels_give_the_shapes_of_fully_known_cases(graph, target):
    runs = []
    for case in CASES:
        if "error" in case or not case["outputs"] or case["op"] in ("Enter", "Switch", "Merge"):
            continue
        op = build(case)
        sources = [x for x in (op.inputs or op.outputs) if x.op.type != "Const"]
        if all(map(takes_ones, sources)):
            runs.append((op, {x: np.ones(x.shape, x.dtype.as_numpy_dtype) for x in sources}))
    assert len(runs) > 50
    with tf.compat.v1.Session(target) as session:
        for op, feeds in runs:
            for output, value in zip(op.outputs, session.run(op.outputs, feeds), strict=True):
                assert output.shape.is_compatible_with(np.shape(value)), op.name


def test_every_exported_rule_has_cases_and_a_definition():
    rules = exported_rules()
    assert {rules.get(case["op"]) for case in CASES} == set(rules.values())
    page = (ROOT / "docs/shape-rules.md").read_text()
    assert [rule for rule in set(rules.values()) if f"| `{rule}` |" not in page] == []
