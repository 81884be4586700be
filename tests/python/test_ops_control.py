"""Functions, their symbolic gradients and the small control ops, against TensorFlow."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
import tensorflow as tf
from tensorflow.python.framework.function import Defun

from differential import Differential, random_array
from support import connect, v1

raw = tf.raw_ops
UNARY = (
    "Abs Neg Reciprocal Square Sqrt Rsqrt Exp Expm1 Log Log1p Sin Cos Tan Asin "
    "Acos Atan Sinh Cosh Tanh Atanh Sigmoid Sign"
)
BINARY = (
    "AddV2 Sub Mul RealDiv DivNoNan MulNoNan Pow Xlogy "
    "Xlog1py Xdivy SquaredDifference Maximum Minimum"
)
# Each is a function of a [2, 3, 4] and a [3, 1] tensor.
BODIES: dict[str, Callable[[Any, Any], Any]] = {
    **{op: lambda x, _, op=op: getattr(raw, op)(x=x) for op in UNARY.split()},
    **{op: lambda x, y, op=op: getattr(raw, op)(x=x, y=y) for op in BINARY.split()},
    "reductions": lambda x, y: tf.reduce_sum(x, 1) * tf.reduce_mean(x, [0, 1]) + tf.reduce_max(y),
    "products": lambda x, y: tf.matmul(x, tf.matmul(y, y, transpose_b=True), adjoint_a=True),
    "softmax": lambda x, y: tf.nn.log_softmax(tf.nn.softmax(tf.nn.relu(x - y))[0]),
    "joins": lambda x, y: tf.stack(tf.split(tf.concat([x[0], y], 1)[:, 1:], 2, 1)),
    "moves": lambda x, y: tf.reverse(tf.transpose(tf.slice(x, [0, 1, 1], [2, 2, 2])), [0]),
    "images": lambda x, y: tf.nn.max_pool2d(
        tf.nn.conv2d(x[..., None], tf.reshape(y, [1, 3, 1, 1]), 1, "SAME"), 2, 1, "VALID"
    ),
}


def defun(name: str, body: Callable[[Any, Any], Any]) -> Any:
    return Defun(tf.float32, tf.float32, func_name=f"{name}_body")(lambda x, y: body(x, y))


def gradients(function: Any, x: Any, y: Any) -> Any:
    return tf.gradients(tf.sin(function(x, y)), [x, y])


def test_symbolic_gradients(target: str) -> None:
    rng = np.random.default_rng(0)
    x, y = (random_array(rng, tf.float32, shape, 0.1, 0.9) for shape in ([2, 3, 4], [3, 1]))
    with Differential(target) as d:
        for name, body in BODIES.items():
            d.case(name, gradients, function=defun(name, body), x=x, y=y)


@pytest.mark.usefixtures("graph")
def test_gradients_of_asinh_and_acosh(target: str) -> None:
    """TensorFlow's SymbolicGradient multiplies by cosh(asinh(x)) where it should divide."""
    x, y = tf.constant(0.75), tf.constant(1.25)
    total = defun("inverses", lambda x, y: tf.asinh(x) + tf.acosh(y))(x, y)
    with connect(target) as session:
        assert session.run(tf.gradients(total, [x, y])) == pytest.approx([1 / 1.25, 1 / 0.75])


def test_a_called_function_keeps_its_declared_gradient(target: str) -> None:
    slope = Defun(tf.float32, tf.float32, func_name="slope")(lambda x, dy: dy * 7)
    inner = Defun(tf.float32, func_name="inner", grad_func=slope)(lambda x: x * x)
    outer = Defun(tf.float32, tf.float32, func_name="outer")(lambda x, y: inner(x) * y)
    with Differential(target) as d:
        d.case("nested", gradients, function=outer, x=np.float32(2), y=np.float32(3))


def test_small_ops(target: str) -> None:
    with Differential(target) as d:
        for value in (np.float32(0), np.int64(2), np.zeros(0, bool), np.array(b"x", object)):
            d.op("ToBool", input=value)
            d.op("StopGradient", input=value)
        d.op("Snapshot", input=np.arange(100))
        d.op("IdentityN", input=[np.arange(3), np.float32(1)])
        d.op("Assert", condition=np.array([True, True]), data=[np.int32(1)], fails=True)


@pytest.mark.usefixtures("graph")
def test_py_func_and_abort_fail_their_step_only(target: str) -> None:
    with connect(target) as session:
        with pytest.raises(tf.errors.UnimplementedError, match="remote server"):
            session.run(v1.py_func(lambda: 1.0, [], tf.float64))
        with pytest.raises(tf.errors.AbortedError, match="enough"):
            session.run(raw.Abort(error_msg="enough"))
        assert session.run(tf.constant(1)) == 1
