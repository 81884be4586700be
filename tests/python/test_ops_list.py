"""Tensor lists, optionals, TensorArrays and stacks, against TensorFlow."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import Differential, random_array, random_shape

raw = tf.raw_ops
Program = Callable[[tf.Tensor], Any]  # Takes a tensor of three rows, of rank two or more.


def as_list(x: tf.Tensor) -> tf.Tensor:
    return raw.TensorListFromTensor(tensor=x, element_shape=-1)


def opaque(handle: tf.Tensor) -> tf.Tensor:
    """Hides from the client what a variant holds, so that the server has to object."""
    return raw.Reshape(tensor=handle, shape=tf.zeros([0], tf.int32))


def reserve(x: tf.Tensor, size: int, shape: Any = -1) -> tf.Tensor:
    return raw.TensorListReserve(element_shape=shape, num_elements=size, element_dtype=x.dtype)


def stack(handle: tf.Tensor, x: tf.Tensor) -> tf.Tensor:
    return raw.TensorListStack(input_handle=handle, element_shape=-1, element_dtype=x.dtype)


def get(handle: tf.Tensor, index: int, dtype: tf.DType) -> tf.Tensor:
    return raw.TensorListGetItem(
        input_handle=handle, index=index, element_shape=-1, element_dtype=dtype
    )


def put(handle: tf.Tensor, index: int, item: tf.Tensor, resize: bool = False) -> tf.Tensor:
    return raw.TensorListSetItem(
        input_handle=handle, index=index, item=item, resize_if_index_out_of_bounds=resize
    )


def push_and_pop(x: tf.Tensor, pushes: int = 3, pops: int = 2) -> list[Any]:
    handle = raw.EmptyTensorList(element_shape=-1, max_num_elements=3, element_dtype=x.dtype)
    results = [raw.TensorListElementShape(input_handle=handle, shape_type=tf.int64)]
    for i in range(pushes):
        handle = raw.TensorListPushBack(input_handle=handle, tensor=x[i % 3])
    for _ in range(pops):
        handle, item = raw.TensorListPopBack(
            input_handle=handle, element_shape=-1, element_dtype=x.dtype
        )
        results.append(item)
    return [*results, raw.TensorListLength(input_handle=handle)]


def scatter_and_gather(x: tf.Tensor, size: int = 6) -> list[Any]:
    arguments = {"tensor": x, "indices": [4, 0, 2], "element_shape": tf.shape(x)[1:]}
    handle = raw.TensorListScatterV2(**arguments, num_elements=size)
    handle = raw.TensorListScatterIntoExistingList(input_handle=handle, tensor=x, indices=[6, 0, 1])
    gathered = raw.TensorListGather(
        input_handle=handle, indices=[6, 3, 0, 6], element_shape=-1, element_dtype=x.dtype
    )
    return [gathered, stack(handle, x), stack(raw.TensorListScatter(**arguments), x)]


def split_and_concat(x: tf.Tensor, last: int = 1) -> list[Any]:
    handle = raw.TensorListSplit(tensor=x, element_shape=-1, lengths=[2, 0, last])
    padded = raw.TensorListConcatV2(
        input_handle=raw.TensorListResize(input_handle=handle, size=4),
        element_shape=-1,
        leading_dims=[0, 0, 0, 2],
        element_dtype=x.dtype,
    )
    return [*raw.TensorListConcat(input_handle=handle, element_dtype=x.dtype), *padded]


def batches_of_lists(x: tf.Tensor) -> list[Any]:
    lists = tf.stack([as_list(x[:size]) for size in range(3)])
    pushed = raw.TensorListPushBackBatch(input_handles=lists, tensor=x)
    joined = raw.TensorListConcatLists(input_a=pushed, input_b=lists, element_dtype=x.dtype)
    return [stack(handle, x) for handle in tf.unstack(joined, 3)]


def optional(x: tf.Tensor) -> tf.Tensor:
    return raw.OptionalFromValue(components=[x, x[0]])


def unwrap(handle: tf.Tensor, x: tf.Tensor) -> list[tf.Tensor]:
    return raw.OptionalGetValue(
        optional=handle, output_types=[x.dtype] * 2, output_shapes=[None] * 2
    )


def tensor_array(x: tf.Tensor, size: int = 3, **options: Any) -> tf.TensorArray:
    return tf.TensorArray(x.dtype, size, infer_shape=False, **options)


def read_twice(x: tf.Tensor, clear: bool) -> tf.Tensor:
    array = tensor_array(x, clear_after_read=clear).unstack(x)
    with tf.control_dependencies([array.read(1)]):
        return array.read(1)


def use_after_close(x: tf.Tensor) -> tf.Tensor:
    array = tensor_array(x, dynamic_size=True)
    with tf.control_dependencies([array.close()]):
        return array.size()


def use_stack(x: tf.Tensor, pushes: int = 3, pops: int = 3, legacy: bool = False) -> list[Any]:
    handle = raw.Stack(elem_type=x.dtype) if legacy else raw.StackV2(max_size=3, elem_type=x.dtype)
    push, pop, close = (
        getattr(raw, name + ("" if legacy else "V2"))
        for name in ("StackPush", "StackPop", "StackClose")
    )
    results = [x]
    for i in range(pushes + pops):
        with tf.control_dependencies(results[-1:]):
            if i < pushes:
                results.append(push(handle=handle, elem=x[i % 3]))
            else:
                results.append(pop(handle=handle, elem_type=x.dtype))
    with tf.control_dependencies(results[-1:]):
        return [*results, close(handle=handle)]


ANY_DTYPE: dict[str, Program] = {
    "push and pop": push_and_pop,
    "scatter and gather": scatter_and_gather,
    "split and concat": split_and_concat,
    "batches of lists": batches_of_lists,
    "unset item": lambda x: get(put(reserve(x, 3), 0, x), 2, x.dtype),
    "growing": lambda x: stack(put(as_list(x), 5, x[0], resize=True), x),
    "empty": lambda x: stack(reserve(x, 0, [2, 3]), x),
    "optional": lambda x: unwrap(optional(x), x),
    "has value": lambda x: [
        raw.OptionalHasValue(optional=handle) for handle in (optional(x), raw.OptionalNone())
    ],
    "array scatter": lambda x: tensor_array(x).scatter([2, 0, 1], x).gather([1, 2]),
    "array split": lambda x: tensor_array(x, 1, dynamic_size=True).split(x, [1, 0, 2]).concat(),
    "array grows": lambda x: tensor_array(x, 0, dynamic_size=True).write(4, x).size(),
    "array read twice": lambda x: read_twice(x, clear=False),
    "stack": use_stack,
    "legacy stack": lambda x: use_stack(x, legacy=True),
}
NUMERIC: dict[str, Program] = {
    "sum of lists": lambda x: stack(
        raw.AddN(inputs=[as_list(x), put(reserve(x, 3), 1, x[2]), as_list(x)]), x
    ),
    "sum of nested lists": lambda x: stack(
        get(raw.AddN(inputs=[as_list(as_list(x)[None])] * 2), 0, tf.variant), x
    ),
    "zero list": lambda x: stack(raw.ZerosLike(x=as_list(x)), x),
    "sum of optionals": lambda x: unwrap(raw.AddN(inputs=[optional(x), optional(x)]), x),
    "zero optional": lambda x: unwrap(raw.ZerosLike(x=optional(x)), x),
    "unwritten zeros": lambda x: tensor_array(x, element_shape=[2]).stack(),
}
FAILING: dict[str, Program] = {
    "full list": lambda x: push_and_pop(x, pushes=4),
    "empty list": lambda x: push_and_pop(x, pops=4),
    "index": lambda x: get(as_list(x), 3, x.dtype),
    "dtype": lambda x: get(opaque(as_list(x)), 0, tf.int8),
    "set past the end": lambda x: stack(put(as_list(x), 3, x[0]), x),
    "set a misfit": lambda x: stack(put(reserve(x, 1, [7]), 0, x), x),
    "negative size": lambda x: stack(reserve(x, -2, [1]), x),
    "unknown shape": lambda x: stack(reserve(x, 2), x),
    "mixed shapes": lambda x: stack(put(as_list(x), 0, x), x),
    "scatter past the end": lambda x: scatter_and_gather(x, size=4),
    "split lengths": lambda x: split_and_concat(x, last=2),
    "sum of unequal lists": lambda x: stack(raw.AddN(inputs=[as_list(x), as_list(x[1:])]), x),
    "not a list": lambda x: stack(opaque(optional(x)), x),
    "no value": lambda x: unwrap(raw.OptionalNone(), x),
    "array write twice": lambda x: tensor_array(x).write(0, x).write(0, x).flow,
    "array write past the end": lambda x: tensor_array(x).write(3, x).flow,
    "array read twice": lambda x: read_twice(x, clear=True),
    "array unwritten": lambda x: tensor_array(x).read(0),
    "array of nothing": lambda x: tensor_array(x, 0).stack(),
    "array closed": use_after_close,
    "stack overflow": lambda x: use_stack(x, pushes=4),
    "stack underflow": lambda x: use_stack(x, pops=4),
}


@pytest.fixture(autouse=True)
def _real_tensor_arrays() -> Iterator[None]:
    """Otherwise tf.TensorArray is made of lists."""
    was_enabled = tf.compat.v1.control_flow_v2_enabled()
    tf.compat.v1.disable_control_flow_v2()
    yield
    if was_enabled:
        tf.compat.v1.enable_control_flow_v2()


@pytest.mark.parametrize(
    ("programs", "dtype"),
    [
        (ANY_DTYPE, tf.float32),
        (ANY_DTYPE, tf.string),
        (NUMERIC, tf.float16),
        (NUMERIC, tf.complex128),
        (FAILING, tf.float64),
    ],
)
def test_programs(target: str, programs: dict[str, Program], dtype: tf.DType) -> None:
    rng = np.random.default_rng(0)
    with Differential(target) as d:
        for label, program in programs.items():
            x = random_array(rng, dtype, (3, *random_shape(rng, rng.integers(1, 4))))
            d.case(label, program, x=x, fails=programs is FAILING)


def test_gradients_through_arrays(target: str) -> None:
    def repeated_reads(x: tf.Tensor) -> tf.Tensor:
        array = tensor_array(x, clear_after_read=False).unstack(x)
        return array.read(0) * array.read(0) + array.read(2)

    def split(x: tf.Tensor) -> tf.Tensor:
        return tensor_array(x, 2).split(x, [1, 2]).read(1) ** 2

    def scan(x: tf.Tensor) -> tf.Tensor:
        return tf.scan(tf.multiply, x)

    x = random_array(np.random.default_rng(1), tf.float64, (3, 9))
    with Differential(target) as d:
        for f in [repeated_reads, split, scan]:
            d.case(f.__name__, lambda x, f=f: tf.gradients(f(x), x), x=x)
