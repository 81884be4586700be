"""Functions, their symbolic gradients and the small control ops, against TensorFlow."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
import tensorflow as tf
from tensorflow.python.framework import op_def_library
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


def test_ops_that_only_an_eager_client_emits(target: str) -> None:
    def internal(op: str, **arguments: Any) -> Any:
        return op_def_library.apply_op(op, name=op[1:], **arguments)

    def read_both(x: Any, y: Any) -> list[Any]:
        variables = [tf.Variable(value, shape=tf.TensorShape(None)) for value in (x, y)]
        handles, dtypes = [v.handle for v in variables], [x.dtype, y.dtype]
        read = internal("_ReadVariablesOp", resources=handles, dtypes=dtypes)
        return [read, [v.initializer for v in variables], read]

    def stack(rows: list[Any], shape: list[int]) -> Any:
        start = internal("_ParallelConcatStart", shape=shape, dtype=rows[0].dtype)
        updates = [
            internal("_ParallelConcatUpdate", value=start, update=row, loc=i)
            for i, row in enumerate(rows)
        ]
        with tf.control_dependencies(updates):
            return tf.identity(start)

    rng = np.random.default_rng(0)
    for optimize in [False, True]:
        with Differential(target, optimize) as d:
            d.case("const", lambda x: internal("_EagerConst", input=x), x=np.arange(3))
            d.steps("read", read_both, x=np.arange(3), y=np.float32(2), fails=True)
            for dtype, width in [(tf.float32, 1), (tf.int64, 50), (tf.string, 2)]:
                rows = list(random_array(rng, dtype, (3, 1, width)))
                d.case("stack", stack, rows=rows, shape=[3, width])
            d.case("too many rows", stack, rows=rows, shape=[2, width], fails=True)


@pytest.mark.usefixtures("graph")
def test_a_critical_section_admits_one_at_a_time(target: str) -> None:
    section, counter = tf.CriticalSection(), tf.Variable(0)

    def increment() -> Any:
        slow = tf.cast(tf.reduce_max(tf.random.uniform([50_000])) * 0, tf.int32)
        return counter.assign(counter.read_value() + 1 + slow)

    increments = [section.execute(increment) for _ in range(20)]
    failing = section.execute(lambda: tf.debugging.check_numerics(np.nan, "inside"))
    with connect(target) as session:
        session.run(counter.initializer)
        with pytest.raises(tf.errors.InvalidArgumentError, match="inside"):
            session.run(failing)
        session.run(increments)
        assert session.run(counter) == 20


@pytest.mark.usefixtures("graph")
def test_waiting_for_a_mutex_can_time_out(target: str) -> None:
    mutex = raw.MutexV2(shared_name="twice")
    first = raw.MutexLock(mutex=mutex)
    with tf.control_dependencies([first]):
        second = raw.MutexLock(mutex=mutex)
    with tf.control_dependencies([second]):
        deadlock = raw.ConsumeMutexLock(mutex_lock=first)
    with connect(target) as session:
        with pytest.raises(tf.errors.DeadlineExceededError):
            session.run(deadlock, options=v1.RunOptions(timeout_in_ms=200))
        session.run(raw.ConsumeMutexLock(mutex_lock=first))
        with pytest.raises(tf.errors.InvalidArgumentError):
            session.run(raw.ConsumeMutexLock(mutex_lock=raw.OptionalNone()))
