"""What is checked, named and placed while a graph is built."""

import json
import subprocess
import sys

import numpy as np
import pytest

import headrace as tf
from cluster import BINARY, ROOT

SHAPE_CASES = json.loads((ROOT / "tests/shape_rule_cases.json").read_text())


def test_the_generated_files_are_current():
    command = [sys.executable, ROOT / "client/python/generate.py", "--check", BINARY]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def case_input(spec):
    if isinstance(spec, list):
        return [case_input(item) for item in spec]
    if "value" in spec:
        return tf.constant(spec["value"], spec["dtype"])
    makers = {
        "shape": tf.placeholder,
        "ref": tf.raw_ops.VariableV2,
        "resource": tf.raw_ops.VarHandleOp,
    }
    (kind,) = makers.keys() & spec
    return makers[kind](dtype=spec["dtype"], shape=spec[kind])


@pytest.mark.parametrize("case", SHAPE_CASES, ids=lambda case: case["op"])
def test_shape_rules(case):
    attrs = {
        k: np.array(v["value"], v["dtype"]) if isinstance(v, dict) else v
        for k, v in case.get("attrs", {}).items()
    }
    build, inputs = getattr(tf.raw_ops, case["op"]), case_input(case["inputs"])
    if "error" in case:
        with pytest.raises(ValueError, match=case["op"]):
            build(*inputs, **attrs)
    else:
        build(*inputs, **attrs)
        outputs = tf.get_default_graph().get_operations()[-1].outputs
        assert [t.shape.as_list() if t.shape else None for t in outputs] == case["outputs"]


def test_names_are_unique_within_their_scopes():
    with tf.name_scope("layer") as scope:
        names = [tf.constant(1, name=name).op.name for name in ("a", "a", "a_1", "A")]
    with tf.name_scope("layer"):
        names.append(tf.no_op().name)
    with tf.name_scope("other"), tf.name_scope(scope):
        names.append((tf.constant(1) + 2).name)
    assert names == [
        "layer/a",
        "layer/a_1",
        "layer/a_1_1",
        "layer/A_2",
        "layer_1/NoOp",
        "layer/add:0",
    ]


def test_device_scopes_merge():
    with tf.device("/job:worker/task:1"), tf.device("/task:2/cpu:0"):
        a = tf.constant(1)
        with tf.device(None):
            assert tf.no_op().device == ""
    assert a.device == "/job:worker/task:2/device:CPU:0"
    with tf.device("/job:ps"), tf.colocate_with(a):
        assert tf.no_op().device == a.device


def test_control_dependencies_order_ops(session):
    v = tf.Variable(0)
    v.initializer.run()
    with tf.control_dependencies([v.assign_add(1)]):
        after = tf.identity(v)
        looped = tf.while_loop(lambda i: i < v, lambda i: i + 1, [0])
        with tf.control_dependencies(None):
            free = tf.identity(v)
    assert [after.eval(), free.eval(), looped.eval()] == [1, 1, 2]


def matrix():
    return tf.zeros([2, 3])


def leak_from_loop():
    inside = []
    tf.while_loop(lambda i: i < 1, lambda i: inside.append(i) or i + 1, [0])
    return inside[0] + 1


@pytest.mark.parametrize(
    ("build", "kind", "text"),
    [
        (lambda: tf.constant(1, name="a b"), ValueError, "not a valid name"),
        (lambda: tf.constant(1.5, tf.int32), TypeError, "Expected int32"),
        (lambda: tf.constant([1, 2, 3], shape=[2]), ValueError, "do not fit"),
        (lambda: tf.constant(None), TypeError, "Cannot make a tensor of None"),
        (
            lambda: matrix() + tf.constant(1),
            TypeError,
            "'y' of AddV2 'add' must be float32, not int32",
        ),
        (lambda: tf.sqrt(4), TypeError, "cannot be int32"),
        (lambda: matrix() @ matrix(), ValueError, "MatMul.*3 and 2"),
        (lambda: matrix()[2], ValueError, "index 2"),
        (lambda: matrix()[0.5], TypeError, "An index is"),
        (lambda: bool(matrix()), TypeError, "truth value"),
        (lambda: tf.nn.max_pool(tf.zeros([1, 2, 2, 1]), 1, 1, "same"), ValueError, "SAME"),
        (lambda: tf.raw_ops.Unpack(value=matrix(), num="2"), TypeError, "attr 'num'"),
        (
            lambda: tf.get_default_graph().create_op("Matmul", []),
            ValueError,
            "Did you mean 'MatMul'",
        ),
        (
            lambda: tf.get_default_graph().create_op("Placeholder", []),
            ValueError,
            "needs the attr 'dtype'",
        ),
        (lambda: tf.device("/jbo:ps"), ValueError, "jbo:ps"),
        (lambda: tf.cond(True, lambda: 1, lambda: 1.0), ValueError, "different dtypes"),
        (lambda: tf.cond(True, lambda: 1, lambda: (1, 2)), ValueError, "different structures"),
        (
            lambda: tf.while_loop(lambda x: True, lambda x: x[:1], [matrix()]),
            ValueError,
            "shape_invariants",
        ),
        (leak_from_loop, ValueError, "inside a while_loop"),
        (lambda: [tf.get_variable("v", []) for _ in "12"], ValueError, "already exists"),
        (lambda: tf.gradients(tf.raw_ops.Cholesky(x := tf.eye(2)), x), LookupError, "Cholesky"),
        (lambda: tf.get_default_graph().finalize() or tf.no_op(), RuntimeError, "finalized"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_graph_usable(session, build, kind, text):
    one = tf.constant(1)
    with pytest.raises(kind, match=text):
        build()
    assert one.eval() == 1


def test_ops_follow_their_inputs_graph_and_cannot_mix_graphs():
    with tf.Graph().as_default() as other:
        x = tf.constant([1.0])
    assert tf.reduce_sum(2 * x[:1]).graph is other
    with pytest.raises(ValueError, match="another graph"):
        x + tf.constant(1.0)


def test_import_maps_inputs_and_keeps_loops_apart(session):
    with tf.Graph().as_default() as source:
        limit = tf.placeholder(tf.int32, [], "limit")
        tf.identity(tf.while_loop(lambda n: n < limit, lambda n: n * 2, [1]), "power")
    graph_def = source.as_graph_def()
    graph_def.node.reverse()
    (first,) = tf.import_graph_def(graph_def, {"limit:0": 5}, ["power:0"])
    second, op = tf.import_graph_def(graph_def, {"limit": first * 5}, ["power:0", "power"])
    assert (first.name, op.name) == ("import/power:0", "import_1/power")
    assert session.run([first, second]) == [8, 64]
    unscoped = [tf.import_graph_def(graph_def, {"limit": n}, ["power:0"], "")[0] for n in (2, 9)]
    assert session.run(unscoped) == [2, 16]
    with pytest.raises(ValueError, match="Did you mean 'limit'"):
        tf.import_graph_def(graph_def, {"limits:0": 5})
