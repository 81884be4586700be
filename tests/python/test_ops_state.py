"""Variables, scatters and optimizers, against TensorFlow."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import COMPLEX, FLOATS, INTS, Differential, random_array, random_shape

raw = tf.raw_ops
NUMBERS = FLOATS + INTS + COMPLEX
SLICE = {"begin": np.array([3, 0]), "end": np.array([0, 3]), "strides": np.array([-2, 2])}


def pick(rng: np.random.Generator, dtypes: list[tf.DType]) -> tf.DType:
    return dtypes[rng.integers(len(dtypes))]


class Variable:
    """A ref or resource variable, made of raw ops."""

    def __init__(self, resource: bool, value: tf.Tensor) -> None:
        self.resource, self.dtype = resource, value.dtype
        name = tf.compat.v1.get_default_graph().unique_name("shared")
        create = raw.VarHandleOp if resource else raw.VariableV2
        self.handle = create(dtype=value.dtype, shape=None, shared_name=name)
        self.initializer = self.assign(value)

    def assign(self, value: tf.Tensor, validate_shape: bool = False) -> Any:
        if self.resource:
            return raw.AssignVariableOp(
                resource=self.handle, value=value, validate_shape=validate_shape
            )
        return raw.Assign(ref=self.handle, value=value, validate_shape=validate_shape).op

    def read(self) -> tf.Tensor:
        if self.resource:
            return raw.ReadVariableOp(resource=self.handle, dtype=self.dtype)
        return tf.identity(self.handle)


def update(op: str, initialize: bool = True) -> Callable[..., list[Any]]:
    """The steps that run `op` on variables with the given values, then read them."""
    function = getattr(raw, op)
    resource = op.startswith("Resource") or op.endswith("VariableOp")

    def build(values: list[tf.Tensor], **arguments: Any) -> list[Any]:
        variables = [Variable(resource, value) for value in values]
        handles = zip(inspect.signature(function).parameters, variables, strict=False)
        result = function(**{name: variable.handle for name, variable in handles}, **arguments)
        if not initialize:
            return [result]
        return [[v.initializer for v in variables], result, [v.read() for v in variables]]

    return build


@pytest.mark.parametrize("resource", [False, True])
def test_life_of_a_variable(target: str, resource: bool) -> None:
    def life(first: tf.Tensor, second: tf.Tensor) -> list[Any]:
        v = Variable(resource, first)
        if resource:
            ready = raw.VarIsInitializedOp(resource=v.handle)
            destroy = raw.DestroyResourceOp(resource=v.handle, ignore_lookup_error=False)
            shape = raw.VariableShape(input=v.handle, out_type=tf.int64)
            end = [raw.DisableCopyOnRead(resource=v.handle), shape, destroy, destroy, ready, shape]
        else:
            ready, end = raw.IsVariableInitialized(ref=v.handle), []
        read, strict = v.read(), v.assign(second, validate_shape=True)
        return [ready, read, v.initializer, ready, read, strict, v.assign(second), read, *end]

    rng = np.random.default_rng(0)
    with Differential(target) as d:
        for dtype in [tf.float32, tf.int64, tf.bool, tf.string]:
            first, second = (random_array(rng, dtype, random_shape(rng)) for _ in range(2))
            d.steps("life", life, first=first, second=second, fails=True)


def test_assign_checks_the_declared_shape(target: str) -> None:
    def assign(shape: list[int], value: tf.Tensor) -> tf.Tensor:
        return raw.Assign(ref=raw.Variable(shape=shape, dtype=value.dtype), value=value)

    with Differential(target) as d:
        d.case("fits", assign, shape=[2], value=np.ones(2))
        d.case("does not fit", assign, shape=[2], value=np.ones(3), fails=True)


def test_temporary_variables(target: str) -> None:
    def total(x: tf.Tensor, name: str) -> tf.Tensor:
        ref = raw.TemporaryVariable(shape=[20], dtype=x.dtype, var_name="total")
        ref = raw.AssignAdd(ref=raw.Assign(ref=ref, value=x), value=x)
        return raw.DestroyTemporaryVariable(ref=ref, var_name=name)

    with Differential(target) as d:
        d.case("right name", total, x=np.arange(20.0), name="total")
        d.case("wrong name", total, x=np.arange(20.0), name="other", fails=True)


def test_dense_updates(target: str) -> None:
    rng = np.random.default_rng(1)
    with Differential(target) as d:
        for op in ["AssignAdd", "AssignSub", "AssignAddVariableOp", "AssignSubVariableOp"]:
            for shape in [(), (0, 2), random_shape(rng, 3)]:
                x, y = random_array(rng, pick(rng, NUMBERS), (2, *shape))
                d.steps(op, update(op), values=[x], value=y)
            d.steps(op, update(op), values=[np.ones(2)], value=np.ones(3), fails=True)
            d.steps(op, update(op, False), values=[np.ones(2)], value=np.ones(2), fails=True)
        for op in ["StridedSliceAssign", "ResourceStridedSliceAssign"]:
            for shape, fails in [((2, 2), False), ((2,), False), ((3,), True)]:
                x, value = random_array(rng, tf.int32, (4, 3)), random_array(rng, tf.int32, shape)
                d.steps(op, update(op), values=[x], value=value, **SLICE, fails=fails)
        for op, attrs in [("CountUpTo", {}), ("ResourceCountUpTo", {"T": tf.int64})]:
            for start, fails in [(np.int64(2), False), (np.int64(3), True)]:
                d.steps(op, update(op), values=[start], limit=3, **attrs, fails=fails)


def test_gathers(target: str) -> None:
    rng = np.random.default_rng(2)
    indices = np.array([[2, 0], [1, 1], [0, 2]])
    with Differential(target) as d:
        for op, attrs in [
            ("ResourceGather", {}),
            ("ResourceGather", {"batch_dims": 1}),
            ("ResourceGatherNd", {}),
        ]:
            for offset, dtype in [(0, tf.string), (0, tf.float32), (9, tf.float32)]:
                arguments = {"indices": indices + offset, "dtype": dtype, **attrs}
                x = random_array(rng, dtype, (3, 4, 2))
                d.steps(op, update(op), values=[x], **arguments, fails=offset > 0)
            d.steps(op, update(op, False), values=[x], **arguments, fails=True)


@pytest.mark.parametrize("prefix", ["Scatter", "ResourceScatter"])
def test_row_scatters(target: str, prefix: str) -> None:
    rng = np.random.default_rng(3)
    with Differential(target) as d:
        for name in ["Update", "Add", "Sub", "Mul", "Div", "Min", "Max"]:
            op = prefix + name
            dtypes = {"Update": [tf.string, tf.bool], "Min": FLOATS, "Max": [tf.int32, tf.int64]}
            for scalar in [False, False, True]:
                dtype = pick(rng, dtypes.get(name, NUMBERS))
                x = random_array(rng, dtype, (6, *random_shape(rng, rng.integers(3))))
                indices = rng.integers(0, 6, random_shape(rng, rng.integers(3), largest=2))
                shape = () if scalar else indices.shape + x.shape[1:]
                updates = random_array(rng, dtype, shape, low=1)
                d.steps(op, update(op), values=[x], indices=np.array(indices), updates=updates)
        op = prefix + "Add"
        for index, shape in [(-1, (1, 2)), (3, (1, 2)), (0, (1, 2, 1)), (0, (2, 2))]:
            bad = {"indices": np.array([index]), "updates": np.ones(shape)}
            d.steps(op, update(op), values=[np.ones((3, 2))], **bad, fails=True)
        zero = {"values": [np.ones(2)], "indices": np.array([0]), "updates": np.zeros(1)}
        d.steps("by zero", update(prefix + "Div"), **zero, fails=prefix != "Scatter")


def nd_arguments(rng: np.random.Generator, dtype: tf.DType) -> tuple[np.ndarray, dict[str, Any]]:
    x = random_array(rng, dtype, random_shape(rng, rng.integers(1, 5)))
    depth, batch = rng.integers(1, x.ndim + 1), random_shape(rng, rng.integers(1, 3), largest=2)
    indices = rng.integers(0, x.shape[:depth], (*batch, depth))
    return x, {"indices": indices, "updates": random_array(rng, dtype, batch + x.shape[depth:])}


@pytest.mark.parametrize("prefix", ["ScatterNd", "ResourceScatterNd", "TensorScatter"])
def test_slice_scatters(target: str, prefix: str) -> None:
    def add(name: str, x: np.ndarray, **arguments: Any) -> None:
        if prefix == "TensorScatter":
            d.op(prefix + name, tensor=x, **arguments)
        else:
            d.steps(prefix + name, update(prefix + name), values=[x], **arguments)

    rng = np.random.default_rng(4)
    with Differential(target) as d:
        for name in ["Update", "Add", "Sub", "Min", "Max"] * 3:
            dtypes = {"Update": [tf.string, tf.int8], "Min": FLOATS, "Max": INTS}
            x, arguments = nd_arguments(rng, pick(rng, dtypes.get(name, NUMBERS)))
            add(name, x, **arguments)
        outside = {"indices": np.array([[1], [3], [-1]]), "updates": np.ones((3, 2))}
        add("Add", np.ones((1, 2)), **outside, fails=True)
        add("Add", np.ones((3, 2)), **outside, bad_indices_policy="IGNORE")
        add("Add", np.ones((4, 3)), **outside, fails=True)
        add("Add", np.ones((3, 2)), indices=np.zeros((0, 1), np.int32), updates=np.ones((0, 2)))


def test_scatters_into_tensors(target: str) -> None:
    rng = np.random.default_rng(5)
    with Differential(target) as d:
        for dtype in [*NUMBERS, tf.bool, tf.string]:
            x, arguments = nd_arguments(rng, dtype)
            d.op("ScatterNd", shape=np.array(x.shape), **arguments)
            if dtype not in (tf.bool, tf.string):
                d.op("ScatterNdNonAliasingAdd", input=x, **arguments)
        one = {"indices": np.array([[0]]), "updates": np.ones(1)}
        for shape in [[0], [-1], [2, 2]]:
            d.op("ScatterNd", shape=np.array(shape), **one, fails=True)
        for op in ["InplaceUpdate", "InplaceAdd", "InplaceSub"]:
            for rows in [3, 2]:
                x, v = (random_array(rng, tf.float32, (n, 4)) for n in (5, rows))
                d.op(op, x=x, i=np.array([7, -1, 0], np.int32), v=v, fails=rows == 2)


OPTIMIZERS = sorted(
    name
    for name in dir(raw)
    if name.removeprefix("Resource").removeprefix("Sparse").startswith("Apply")
)
SLOTS = {"var", "accum", "accum_update", "linear", "m", "v", "vhat", "mg", "ms", "mom"}
SLOTS |= {"gradient_accumulator", "gradient_squared_accumulator"}
FLAGS = {"use_nesterov", "update_slots", "multiply_linear_by_lr"}


def optimizer_arguments(
    rng: np.random.Generator, op: str, dtype: tf.DType, shape: tuple[int, ...], flag: bool
) -> dict[str, Any]:
    arguments: dict[str, Any] = {"values": []}
    for name in inspect.signature(getattr(raw, op)).parameters:
        if name in SLOTS:
            low, high = {"var": (-2, 2), "linear": (-2, 2), "mg": (0, 0.2)}.get(name, (1, 2))
            arguments["values"].append(random_array(rng, dtype, shape, low, high))
        elif name in ("grad", "delta"):
            rows = 3 if "Sparse" in op else shape[0]
            arguments[name] = random_array(rng, dtype, (rows, *shape[1:]), -1, 1)
        elif name == "indices":
            arguments[name] = rng.permutation(shape[0])[:3]
        elif name == "global_step":
            arguments[name] = np.int64(3)
        elif name == "lr_power":
            arguments[name] = np.array(-0.5 if flag else -0.75, dtype.as_numpy_dtype)
        elif name in FLAGS:
            arguments[name] = flag
        elif name not in ("use_locking", "name"):
            arguments[name] = random_array(rng, dtype, (), 0.3, 0.7)
    return arguments


@pytest.mark.parametrize("op", OPTIMIZERS)
def test_optimizer(target: str, op: str) -> None:
    rng = np.random.default_rng(6)
    dtypes = [tf.float32, tf.float64]
    if op.endswith(("Momentum", "Adadelta", "ApplyGradientDescent")):
        dtypes += [tf.complex64, tf.float16]
    with Differential(target) as d:
        for i, dtype in enumerate(dtypes):
            arguments = optimizer_arguments(rng, op, dtype, (5, 37), flag=i % 2 == 0)
            d.steps(op, update(op), **arguments, tolerance=0.03 if dtype == tf.float16 else 2e-4)


def test_bad_optimizer_inputs(target: str) -> None:
    rng = np.random.default_rng(7)
    with Differential(target) as d:
        for op, changes in [
            ("ApplyAdam", {"lr": np.ones(2)}),
            ("ResourceApplyMomentum", {"grad": np.ones(10)}),
            ("ApplyAdagrad", {"values": [np.ones((5, 2)), np.ones(5)]}),
            ("SparseApplyFtrl", {"lr": np.float64(0)}),
            ("ResourceSparseApplyFtrlV2", {"lr_power": np.float64(1)}),
            ("ApplyProximalAdagrad", {"l1": np.float64(-1)}),
            ("SparseApplyAdagrad", {"indices": np.array([5, 0, 1])}),
            ("ResourceSparseApplyFtrl", {"grad": np.ones((3, 3))}),
        ]:
            arguments = optimizer_arguments(rng, op, tf.float64, (5, 2), flag=False)
            d.steps(op, update(op), **arguments | changes, fails=True)
        for op in ["ApplyAdam", "ResourceApplyAdam", "ResourceSparseApplyAdagrad"]:
            arguments = optimizer_arguments(rng, op, tf.float64, (5, 2), flag=False)
            d.steps(op, update(op, initialize=False), **arguments, fails=True)
