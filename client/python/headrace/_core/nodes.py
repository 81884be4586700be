"""The nodes of a graph and their outputs."""

from __future__ import annotations

import abc
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, Union

import numpy.typing as npt

from headrace._core import attrs, defaults, op_table, protos
from headrace._core.dtypes import DType
from headrace._core.tensor_shape import UNKNOWN, ShapeLike, TensorShape

if TYPE_CHECKING:
    from headrace._core.context import Construct, Context
    from headrace._core.graph import Graph
    from headrace._session.session import Session

__all__ = ["Operation", "Tensor", "TensorLike"]

TensorLike: TypeAlias = Union["Operand", npt.ArrayLike, Sequence[Any], TensorShape]
FeedDict: TypeAlias = Mapping[Any, Any]

_PACKAGE = str(Path(__file__).parents[1] / "_")[:-1]


def _operate(name: str, *operands: Any) -> Tensor:
    from headrace._ops.operators import OPERATORS  # It builds on this module.

    return OPERATORS[name](*operands)


class Operand(abc.ABC):
    """What can stand for a tensor in a graph, with Python's operators. `==` is identity."""

    __array_ufunc__ = None  # Makes NumPy leave `array * tensor` to the tensor.

    @property
    @abc.abstractmethod
    def graph(self) -> Graph: ...

    @property
    @abc.abstractmethod
    def dtype(self) -> DType: ...

    @property
    @abc.abstractmethod
    def shape(self) -> TensorShape: ...

    @abc.abstractmethod
    def _as_tensor(self) -> Tensor: ...

    def get_shape(self) -> TensorShape:
        return self.shape

    def eval(self, feed_dict: FeedDict | None = None, session: Session | None = None) -> Any:
        """The value, from `session` or from the default session."""
        return defaults.session_for(self.graph, session).run(self, feed_dict)

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{self!r} has no truth value until it runs: use cond, or `is not None`")

    def __array__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(f"{self!r} has no value until it runs")

    def __iter__(self) -> Iterator[Tensor]:
        if not self.shape.rank or (count := self.shape[0]) is None:
            raise TypeError(f"Cannot iterate over {self!r}, which has no known first dimension")
        return (self[i] for i in range(count))

    def __getitem__(self, key: Any) -> Tensor:
        return _operate("getitem", self, key)

    def __neg__(self) -> Tensor:
        return _operate("neg", self)

    def __abs__(self) -> Tensor:
        return _operate("abs", self)

    def __invert__(self) -> Tensor:
        return _operate("invert", self)

    def __add__(self, other: TensorLike) -> Tensor:
        return _operate("add", self, other)

    def __radd__(self, other: TensorLike) -> Tensor:
        return _operate("add", other, self)

    def __sub__(self, other: TensorLike) -> Tensor:
        return _operate("sub", self, other)

    def __rsub__(self, other: TensorLike) -> Tensor:
        return _operate("sub", other, self)

    def __mul__(self, other: TensorLike) -> Tensor:
        return _operate("mul", self, other)

    def __rmul__(self, other: TensorLike) -> Tensor:
        return _operate("mul", other, self)

    def __truediv__(self, other: TensorLike) -> Tensor:
        return _operate("truediv", self, other)

    def __rtruediv__(self, other: TensorLike) -> Tensor:
        return _operate("truediv", other, self)

    def __floordiv__(self, other: TensorLike) -> Tensor:
        return _operate("floordiv", self, other)

    def __rfloordiv__(self, other: TensorLike) -> Tensor:
        return _operate("floordiv", other, self)

    def __mod__(self, other: TensorLike) -> Tensor:
        return _operate("mod", self, other)

    def __rmod__(self, other: TensorLike) -> Tensor:
        return _operate("mod", other, self)

    def __pow__(self, other: TensorLike) -> Tensor:
        return _operate("pow", self, other)

    def __rpow__(self, other: TensorLike) -> Tensor:
        return _operate("pow", other, self)

    def __matmul__(self, other: TensorLike) -> Tensor:
        return _operate("matmul", self, other)

    def __rmatmul__(self, other: TensorLike) -> Tensor:
        return _operate("matmul", other, self)

    def __and__(self, other: TensorLike) -> Tensor:
        return _operate("and", self, other)

    def __rand__(self, other: TensorLike) -> Tensor:
        return _operate("and", other, self)

    def __or__(self, other: TensorLike) -> Tensor:
        return _operate("or", self, other)

    def __ror__(self, other: TensorLike) -> Tensor:
        return _operate("or", other, self)

    def __xor__(self, other: TensorLike) -> Tensor:
        return _operate("xor", self, other)

    def __rxor__(self, other: TensorLike) -> Tensor:
        return _operate("xor", other, self)

    def __lt__(self, other: TensorLike) -> Tensor:
        return _operate("lt", self, other)

    def __le__(self, other: TensorLike) -> Tensor:
        return _operate("le", self, other)

    def __gt__(self, other: TensorLike) -> Tensor:
        return _operate("gt", self, other)

    def __ge__(self, other: TensorLike) -> Tensor:
        return _operate("ge", self, other)


class Tensor(Operand):
    """One output of an Operation."""

    def __init__(self, op: Operation, value_index: int, dtype: DType) -> None:
        self.op = op
        self.value_index = value_index
        self.name = f"{op.name}:{value_index}"
        self._dtype = dtype
        self._shape = UNKNOWN
        self._consumers: list[Operation] = []
        # The outer tensor that this one brings into a branch, a loop or a function.
        self._source: Tensor | None = None
        # What a session fetches in place of a variable's handle.
        self._snapshot: Tensor | None = None

    @property
    def graph(self) -> Graph:
        return self.op.graph

    @property
    def dtype(self) -> DType:
        return self._dtype

    @property
    def shape(self) -> TensorShape:
        return self._shape

    @property
    def device(self) -> str:
        return self.op.device

    def set_shape(self, shape: ShapeLike) -> None:
        """Adds to the static shape. Unlike `ensure_shape`, it checks nothing at run time."""
        self._shape = self._shape.merge_with(shape)

    def consumers(self) -> list[Operation]:
        return list(self._consumers)

    def _as_tensor(self) -> Tensor:
        return self

    def _outermost(self) -> Tensor:
        return self if self._source is None else self._source._outermost()

    def _input_name(self) -> str:
        return self.name if self.value_index else self.op.name

    def __repr__(self) -> str:
        return f"<headrace.Tensor '{self.name}' shape={self.shape} dtype={self.dtype.name}>"


def _caller() -> str:
    """The innermost line of the program, outside this package."""
    frame: FrameType = sys._getframe()
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


class Operation:
    """A node of a Graph. The functions of this package and `Graph.create_op` make them."""

    def __init__(
        self,
        graph: Graph,
        node: protos.Message,
        op_def: protos.Message,
        inputs: Sequence[Tensor],
        control_inputs: Sequence[Operation],
    ) -> None:
        self.graph = graph
        self.name: str = node.name
        self.type: str = node.op
        self.op_def = op_def
        self.inputs = tuple(inputs)
        self.control_inputs = list(control_inputs)
        self._node = node
        self._original_op = graph._scopes.original_op
        self._origin = _caller()
        self._context: Context = graph._context
        self._construct: Construct | None = None  # The cond or loop whose result this is.
        dtypes = [dtype for arg in op_def.output_arg for dtype in op_table.arg_dtypes(arg, node)]
        self.outputs = [Tensor(self, i, dtype) for i, dtype in enumerate(dtypes)]
        node.input[:] = [t._input_name() for t in inputs] + [f"^{c.name}" for c in control_inputs]

    @property
    def device(self) -> str:
        return str(self._node.device)

    @property
    def node_def(self) -> protos.Message:
        """A copy of the node."""
        return protos.adopt(protos.NodeDef, self._node)

    @property
    def original_op(self) -> Operation | None:
        """The op on whose behalf this one was made, as a gradient is for its forward op."""
        return self._original_op

    def values(self) -> tuple[Tensor, ...]:
        return tuple(self.outputs)

    def get_attr(self, name: str) -> Any:
        """The attr's value. Strings are bytes, and shapes are TensorShapes."""
        if name not in self._node.attr:
            hint = op_table.suggestion(name, self._node.attr)
            raise ValueError(f"{op_table.describe(self._node)} has no attr '{name}'{hint}")
        return attrs.decode(self._node.attr[name])

    def run(self, feed_dict: FeedDict | None = None, session: Session | None = None) -> None:
        """Runs this op in `session` or in the default session."""
        defaults.session_for(self.graph, session).run(self, feed_dict)

    def _replace_input(self, index: int, tensor: Tensor) -> None:
        """Closes a cycle. No session may have seen this node yet."""
        self.inputs[index]._consumers.remove(self)
        tensor._consumers.append(self)
        self.inputs = (*self.inputs[:index], tensor, *self.inputs[index + 1 :])
        self._node.input[index] = tensor._input_name()

    def __repr__(self) -> str:
        return f"<headrace.Operation '{self.name}' type={self.type}>"
