"""Input pipelines that run on the server."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Sequence
from typing import Any

from headrace import op_selector, random, raw_ops
from headrace._core import dtypes, functions, nest
from headrace._core.build import convert_to_tensor
from headrace._core.nodes import Operation, Tensor, TensorLike
from headrace._core.scopes import graph_of, name_scope
from headrace._core.static_values import constant_value
from headrace._core.tensor_shape import SCALAR, TensorShape
from headrace._shapes.terms import merged

__all__ = [
    "AUTOTUNE",
    "Dataset",
    "Iterator",
    "make_initializable_iterator",
    "make_one_shot_iterator",
]

AUTOTUNE = -1


def _tensors(element: Any) -> Any:
    """Tuples and dicts are structure, and a list is one tensor."""
    if isinstance(element, tuple):
        items = [_tensors(item) for item in element]
        return type(element)(*items) if hasattr(element, "_fields") else tuple(items)
    if isinstance(element, dict):
        return {key: _tensors(value) for key, value in element.items()}
    return convert_to_tensor(element)


def _types_of(element: Any) -> Any:
    return nest.map_leaves(lambda tensor: tensor.dtype.base_dtype, element)


def _shapes_of(element: Any) -> Any:
    return nest.map_leaves(lambda tensor: tensor.shape, element)


def _attrs(types: Any, shapes: Any) -> dict[str, Any]:
    return {"output_types": nest.flatten(types), "output_shapes": nest.flatten(shapes)}


class Dataset:
    """A sequence of elements, each a tensor or tuples and dicts of them. Counts may be tensors."""

    def __init__(self, variant: Tensor, output_types: Any, output_shapes: Any) -> None:
        self._variant = variant
        self.output_types = output_types
        self.output_shapes = output_shapes

    @staticmethod
    def from_tensors(tensors: Any) -> Dataset:
        """One element."""
        with name_scope("from_tensors", values=nest.flatten(tensors)):
            element = _tensors(tensors)
            shapes = _shapes_of(element)
            return Dataset(
                raw_ops.TensorDataset(nest.flatten(element), nest.flatten(shapes)),
                _types_of(element),
                shapes,
            )

    @staticmethod
    def from_tensor_slices(tensors: Any) -> Dataset:
        """An element for each index of the first axis."""
        with name_scope("from_tensor_slices", values=nest.flatten(tensors)):
            element = _tensors(tensors)
            flat = nest.flatten(element)
            merged(tensor.shape.with_rank_at_least(1)[:1] for tensor in flat)
            shapes = nest.map_leaves(lambda tensor: tensor.shape[1:], element)
            return Dataset(
                raw_ops.TensorSliceDataset(flat, nest.flatten(shapes)), _types_of(element), shapes
            )

    @staticmethod
    def range(*args: TensorLike) -> Dataset:
        """int64 scalars, from the arguments of Python's range."""
        if not 1 <= len(args) <= 3:
            raise ValueError(f"range takes 1 to 3 arguments, not {len(args)}")
        start, stop, step = (0, *args, 1) if len(args) == 1 else (*args, 1)[:3]
        return Dataset(
            raw_ops.RangeDataset(start, stop, step, [dtypes.int64], [SCALAR]), dtypes.int64, SCALAR
        )

    @staticmethod
    def zip(datasets: Any) -> Dataset:
        types = nest.map_leaves(lambda dataset: dataset.output_types, datasets)
        shapes = nest.map_leaves(lambda dataset: dataset.output_shapes, datasets)
        variants = [dataset._variant for dataset in nest.flatten(datasets)]
        return Dataset(raw_ops.ZipDataset(variants, **_attrs(types, shapes)), types, shapes)

    def repeat(self, count: TensorLike | None = None) -> Dataset:
        """None or -1 repeats for ever."""
        return self._then(raw_ops.RepeatDataset, -1 if count is None else count)

    def take(self, count: TensorLike) -> Dataset:
        """-1 takes all."""
        return self._then(raw_ops.TakeDataset, count)

    def skip(self, count: TensorLike) -> Dataset:
        """-1 skips all."""
        return self._then(raw_ops.SkipDataset, count)

    def shard(self, num_shards: TensorLike, index: TensorLike) -> Dataset:
        return self._then(raw_ops.ShardDataset, num_shards, index)

    def prefetch(self, buffer_size: TensorLike) -> Dataset:
        return self._then(raw_ops.PrefetchDataset, buffer_size)

    def shuffle(
        self,
        buffer_size: TensorLike,
        seed: int | None = None,
        reshuffle_each_iteration: bool | None = None,
    ) -> Dataset:
        with graph_of(self._variant).as_default():
            seeds = random.get_seed(seed)
        reshuffle = reshuffle_each_iteration is not False
        return self._then(
            raw_ops.ShuffleDataset, buffer_size, *seeds, reshuffle_each_iteration=reshuffle
        )

    def batch(self, batch_size: TensorLike, drop_remainder: bool = False) -> Dataset:
        with name_scope("batch", values=self._variant):
            size = convert_to_tensor(batch_size, dtypes.int64)
        known = constant_value(size) if drop_remainder is True else None
        first = TensorShape([None if known is None else int(known)])
        batched = Dataset(
            self._variant, self.output_types, nest.map_leaves(first.concatenate, self.output_shapes)
        )
        return batched._then(raw_ops.BatchDatasetV2, size, drop_remainder)

    def map(
        self, map_func: Callable[..., Any], num_parallel_calls: TensorLike | None = None
    ) -> Dataset:
        """`map_func` is called once, to build ops. It may use outer tensors and variables."""
        function, captures, result = self._trace("map", map_func)
        mapped = Dataset(self._variant, _types_of(result), _shapes_of(result))
        if num_parallel_calls is None:
            return mapped._then(raw_ops.MapDataset, captures, function)
        return mapped._then(raw_ops.ParallelMapDatasetV2, captures, num_parallel_calls, function)

    def filter(self, predicate: Callable[..., TensorLike]) -> Dataset:
        function, captures, result = self._trace("filter", predicate)
        if not isinstance(result, Tensor) or not result.dtype.is_bool or result.shape.rank:
            raise ValueError(f"A predicate must return one bool scalar, not {result!r}")
        return self._then(raw_ops.FilterDataset, captures, function)

    def make_initializable_iterator(self, shared_name: str | None = None) -> Iterator:
        """An iterator that its `initializer` starts, or starts again, with that step's feeds."""
        with name_scope("Iterator", values=self._variant):
            attrs = _attrs(self.output_types, self.output_shapes)
            handle = raw_ops.IteratorV2(shared_name or "", "", **attrs)
            return Iterator(self, handle, raw_ops.MakeIterator(self._variant, handle))

    def make_one_shot_iterator(self) -> Iterator:
        """An iterator that starts by itself. The dataset cannot use placeholders or variables."""
        graph = self._variant.graph
        ops = op_selector.get_backward_walk_ops(self._variant, control_inputs=True)
        for op in ops:
            if op.type == "Placeholder" or any(t.dtype is dtypes.resource for t in op.outputs):
                raise ValueError(f"The dataset uses {op!r}, so it needs an initializable iterator")
        factory = functions.define(graph, "make_dataset", ops[::-1], [], [self._variant])
        with graph.as_default():
            handle = raw_ops.OneShotIterator(
                factory, **_attrs(self.output_types, self.output_shapes)
            )
        return Iterator(self, handle, None)

    def _then(self, op: Callable[..., Tensor], *arguments: Any, **attrs: Any) -> Dataset:
        variant = op(
            self._variant, *arguments, **attrs, **_attrs(self.output_types, self.output_shapes)
        )
        return Dataset(variant, self.output_types, self.output_shapes)

    def _trace(self, label: str, function: Callable[..., Any]) -> tuple[str, Sequence[Tensor], Any]:
        """The name of a function of one element, the outer tensors that it uses, and its result."""
        body = functions.FunctionGraph(graph_of(self._variant))
        with body.as_default():
            leaves = builtins.map(
                body.argument, nest.flatten(self.output_types), nest.flatten(self.output_shapes)
            )
            element = nest.pack(self.output_types, list(leaves))
            result = function(*element) if type(element) is tuple else function(element)
            if result is None:
                raise ValueError(f"The function of {label} returns nothing")
            result = _tensors(tuple(result) if isinstance(result, list) else result)
        return body.finish(label, nest.flatten(result)), list(body.captures), result


class Iterator:
    """A position in a dataset, which each session keeps for itself."""

    def __init__(self, dataset: Dataset, handle: Tensor, initializer: Operation | None) -> None:
        self.output_types = dataset.output_types
        self.output_shapes = dataset.output_shapes
        self._handle = handle
        self._initializer = initializer

    @property
    def initializer(self) -> Operation:
        if self._initializer is None:
            raise ValueError("A one-shot iterator has no initializer")
        return self._initializer

    def get_next(self, name: str | None = None) -> Any:
        """Tensors that give the next element in each step, and OutOfRangeError after the last."""
        attrs = _attrs(self.output_types, self.output_shapes)
        with graph_of(self._handle).device(None):
            tensors = raw_ops.IteratorGetNext(self._handle, **attrs, name=name)
        for tensor, shape in zip(tensors, attrs["output_shapes"], strict=True):
            tensor.set_shape(shape)
        return nest.pack(self.output_types, tensors)


def make_initializable_iterator(dataset: Dataset, shared_name: str | None = None) -> Iterator:
    return dataset.make_initializable_iterator(shared_name)


def make_one_shot_iterator(dataset: Dataset) -> Iterator:
    return dataset.make_one_shot_iterator()
