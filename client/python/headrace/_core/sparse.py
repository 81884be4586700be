"""Tensors that are given by some of their elements or rows."""

from typing import Any, NamedTuple

from headrace import raw_ops
from headrace._core import defaults, dtypes
from headrace._core.build import convert_to_tensor
from headrace._core.dtypes import DType
from headrace._core.graph import Graph
from headrace._core.nodes import FeedDict, Operand, Operation, Tensor, TensorLike
from headrace._core.scopes import name_scope
from headrace._core.static_values import as_shape
from headrace._core.tensor_shape import TensorShape

__all__ = ["IndexedSlices", "IndexedSlicesValue", "SparseTensor", "SparseTensorValue"]


class SparseTensorValue(NamedTuple):
    """What a session takes and gives for a SparseTensor."""

    indices: Any
    values: Any
    dense_shape: Any

    @property
    def shape(self) -> Any:
        return self.dense_shape


class IndexedSlicesValue(NamedTuple):
    """What a session gives for IndexedSlices."""

    values: Any
    indices: Any
    dense_shape: Any


class _DenseShape(TensorShape):
    """A static shape that an op takes as the tensor behind it, so it need not be fully known."""

    def __init__(self, tensor: Tensor) -> None:
        super().__init__(as_shape(tensor))
        self._tensor = tensor

    def _as_tensor(self) -> Tensor:
        return self._tensor


class SparseTensor:
    """The elements `values` at the coordinates `indices`, in a tensor of `dense_shape`."""

    def __init__(self, indices: TensorLike, values: TensorLike, dense_shape: TensorLike) -> None:
        with name_scope("SparseTensor", values=[indices, values, dense_shape]):
            self.indices = convert_to_tensor(indices, dtypes.int64, "indices")
            self.values = convert_to_tensor(values, name="values")
            self.dense_shape = convert_to_tensor(dense_shape, dtypes.int64, "dense_shape")
        count, rank = self.values.shape.with_rank(1)[0], self.dense_shape.shape.with_rank(1)[0]
        self.indices.shape.assert_is_compatible_with([count, rank])

    @property
    def graph(self) -> Graph:
        return self.values.graph

    @property
    def op(self) -> Operation:
        return self.values.op

    @property
    def dtype(self) -> DType:
        return self.values.dtype

    @property
    def shape(self) -> TensorShape:
        return _DenseShape(self.dense_shape)

    def get_shape(self) -> TensorShape:
        return self.shape

    def eval(self, feed_dict: FeedDict | None = None, session: Any = None) -> Any:
        return defaults.session_for(self.graph, session).run(self, feed_dict)


class IndexedSlices(Operand):
    """The rows `values` at `indices`, where repeats add up: the gradient of a variable's lookup."""

    def __init__(self, values: Tensor, indices: Tensor, dense_shape: Tensor) -> None:
        self.values = values
        self.indices = indices
        self.dense_shape = dense_shape

    @property
    def graph(self) -> Graph:
        return self.values.graph

    @property
    def op(self) -> Operation:
        return self.values.op

    @property
    def dtype(self) -> DType:
        return self.values.dtype

    @property
    def shape(self) -> TensorShape:
        return as_shape(self.dense_shape)

    def _as_tensor(self) -> Tensor:
        dense = raw_ops.UnsortedSegmentSum(self.values, self.indices, self.dense_shape[0])
        dense.set_shape(self.shape)
        return dense
