"""Queues, staging areas and accumulators, against TensorFlow. Nothing here has to wait."""

import functools
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import FLOATS, Differential, random_array

raw = tf.raw_ops
TYPES = [tf.int64, tf.string]
KINDS: dict[str, dict[str, Any]] = {
    "FIFOQueue": {"component_types": TYPES, "shapes": [[], [2]]},
    "PaddingFIFOQueue": {"component_types": TYPES, "shapes": [[], [None]]},
    "RandomShuffleQueue": {
        "component_types": TYPES,
        "shapes": [[], [2]],
        "min_after_dequeue": 2,
        "seed": 3,
        "seed2": 4,
    },
    "PriorityQueue": {"component_types": TYPES[1:], "shapes": [[2]]},
}


class Queue:
    def __init__(self, kind: str, version: str, **attrs: Any) -> None:
        self._version = version
        self.handle = getattr(raw, kind + version)(**KINDS[kind] | attrs)

    def __call__(self, name: str, **arguments: Any) -> Any:
        if name.startswith("Dequeue"):
            arguments.setdefault("component_types", TYPES)
        return getattr(raw, f"Queue{name}{self._version}")(handle=self.handle, **arguments)


def fill_and_drain(kind: str, version: str, batch: list[tf.Tensor]) -> list[Any]:
    q = Queue(kind, version)
    width = 1 if kind == "PaddingFIFOQueue" else 2
    enqueue = q("Enqueue", components=[batch[0][0], batch[1][0, :width]])
    return [
        enqueue,
        q("EnqueueMany", components=batch),
        q("DequeueMany", n=0),
        q("DequeueMany", n=3),
        q("Dequeue"),
        q("DequeueUpTo", n=2),
        [q("Size"), q("IsClosed")],
        q("Close"),
        q("IsClosed"),
        enqueue,
        q("DequeueMany", n=50),
        # TensorFlow's priority queue loses its last elements if asked for more.
        q("DequeueUpTo", n=7 if kind == "PriorityQueue" else 50),
        q("Dequeue"),
    ]


@pytest.mark.parametrize("version", ["", "V2"])
def test_queues(target: str, version: str) -> None:
    rng = np.random.default_rng(0)
    with Differential(target) as d:
        for kind in KINDS:
            batch = [rng.integers(0, 5, 12), random_array(rng, tf.string, (12, 2))]
            d.steps(kind, fill_and_drain, kind=kind, version=version, batch=batch, fails=True)


def test_misused_queues(target: str) -> None:
    def misuse(name: str, attrs: dict[str, Any], **arguments: Any) -> Any:
        return Queue("FIFOQueue", "V2", **attrs)(name, **arguments)

    def share(capacity: int) -> list[Any]:
        name = f"shared{capacity}"
        return [
            Queue("FIFOQueue", "V2", shared_name=name, capacity=n)("Size") for n in (5, capacity)
        ]

    words = np.full((3, 2), b"word", object)
    with Differential(target) as d:
        for name, attrs, arguments in [
            ("Enqueue", {}, {"components": [np.int64(1), words]}),
            ("Enqueue", {}, {"components": [np.int32(1), words[0]]}),
            ("Enqueue", {}, {"components": [np.int64(1)]}),
            ("EnqueueMany", {"shapes": []}, {"components": [np.arange(2), words]}),
            ("Dequeue", {}, {"component_types": [tf.float32, tf.string]}),
            ("DequeueMany", {"shapes": []}, {"n": np.int32(1)}),
            ("DequeueMany", {}, {"n": np.int32(-1)}),
        ]:
            d.case(name, functools.partial(misuse, name, attrs), **arguments, fails=True)
        d.steps("alike", share, capacity=5)
        d.steps("unlike", share, capacity=6, fails=True)


def test_staging(target: str) -> None:
    def stage(x: tf.Tensor, memory_limit: int) -> list[Any]:
        area = {"shared_name": f"area{memory_limit}", "memory_limit": memory_limit}
        puts = [raw.Stage(values=[x + i], **area) for i in range(3)]
        area["dtypes"] = [x.dtype]
        size = raw.StageSize(**area)
        if memory_limit:
            return [puts[0], size]
        reads = [raw.StagePeek(index=1, **area), raw.Unstage(**area)]
        return [*puts, *reads, size, raw.StageClear(**area), size]

    with Differential(target) as d:
        d.steps("unlimited", stage, x=np.arange(9.0), memory_limit=0)
        d.steps("too small", stage, x=np.arange(9.0), memory_limit=8, fails=True)


def accumulate(prefix: str, reduction: str, x: tf.Tensor) -> list[Any]:
    def op(name: str, **arguments: Any) -> Any:
        return getattr(raw, f"{prefix}Accumulator{name}")(handle=handle, **arguments)

    create = getattr(raw, prefix + "ConditionalAccumulator")
    handle = create(dtype=x.dtype, shape=[None, 2], reduction_type=reduction)
    return [
        op("SetGlobalStep", new_global_step=1),
        *[op("ApplyGradient", local_step=step, gradient=x[step]) for step in range(4)],
        op("ApplyGradient", local_step=5, gradient=x[0, 1:]),
        op("NumAccumulated"),
        op("TakeGradient", num_required=2, dtype=x.dtype),
        op("ApplyGradient", local_step=1, gradient=x[0]),
        op("NumAccumulated"),
        op("TakeGradient", num_required=0, dtype=x.dtype),
    ]


def accumulate_rows(reduction: str, indices: list[tf.Tensor], x: tf.Tensor) -> list[Any]:
    handle = raw.SparseConditionalAccumulator(dtype=x.dtype, shape=[6, 2], reduction_type=reduction)
    applies = [
        raw.SparseAccumulatorApplyGradient(
            handle=handle,
            local_step=9,
            gradient_indices=rows,
            gradient_values=x[i],
            gradient_shape=[6, 2],
            has_known_shape=True,
        )
        for i, rows in enumerate(indices)
    ]
    take = raw.SparseAccumulatorTakeGradient(handle=handle, num_required=1, dtype=x.dtype)
    return [*applies, take, applies[0], take]


def test_accumulators(target: str) -> None:
    rng = np.random.default_rng(1)
    dtypes = [dtype for dtype in FLOATS if dtype != tf.bfloat16]
    with Differential(target) as d:
        for dtype, prefix, reduction in zip(
            dtypes, ["", "Resource", ""], ["MEAN", "MEAN", "SUM"], strict=True
        ):
            x = random_array(rng, dtype, (4, 3, 2))
            d.steps("dense", accumulate, prefix=prefix, reduction=reduction, x=x, fails=True)
            indices = [np.sort(rng.permutation(6)[:3]) for _ in range(3)] + [np.array([1, 2, 6])]
            d.steps("rows", accumulate_rows, reduction=reduction, indices=indices, x=x, fails=True)
