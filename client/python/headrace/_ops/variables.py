"""Tensors that keep their value on the server from step to step."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from headrace import raw_ops
from headrace._core import defaults
from headrace._core.build import convert_to_tensor
from headrace._core.dtypes import DType, DTypeLike
from headrace._core.graph import Graph
from headrace._core.nodes import Operand, Operation, Tensor, TensorLike
from headrace._core.scopes import (
    GraphKeys,
    get_collection,
    get_default_graph,
    graph_of,
    name_scope,
    outside_control_flow,
)
from headrace._core.tensor_shape import UNKNOWN, TensorShape
from headrace._ops.control import cond, group

__all__ = [
    "Variable",
    "assign",
    "assign_add",
    "assign_sub",
    "global_variables",
    "global_variables_initializer",
    "is_variable_initialized",
    "local_variables",
    "local_variables_initializer",
    "scatter_add",
    "scatter_sub",
    "scatter_update",
    "trainable_variables",
    "variables_initializer",
]


class Variable(Operand):
    """A resource variable. Each use reads it anew, and sessions on one server share it by name."""

    def __init__(
        self,
        initial_value: TensorLike | Callable[[], TensorLike],
        trainable: bool | None = None,
        collections: Iterable[str] | None = None,
        validate_shape: bool = True,
        *,
        name: str | None = None,
        dtype: DTypeLike | None = None,
        use_resource: bool | None = None,
    ) -> None:
        with (
            name_scope(name, "Variable", initial_value) as scope,
            outside_control_flow(graph := get_default_graph()),
        ):
            if graph._outer is not None:
                raise ValueError("A variable cannot be made inside a dataset's function")
            value = initial_value() if callable(initial_value) else initial_value
            value = value.initialized_value() if isinstance(value, Variable) else value
            self.initial_value = convert_to_tensor(value, dtype, "initial_value")
            graph._top.reach(self.initial_value)
            self._dtype = self.initial_value.dtype.base_dtype
            self._shape = self.initial_value.shape if validate_shape else UNKNOWN
            self.handle = raw_ops.VarHandleOp(
                self._dtype, self._shape, shared_name=scope[:-1], name=scope
            )
            with self._beside():
                self.initializer = raw_ops.AssignVariableOp(
                    self.handle, self.initial_value, name="Assign"
                )
            self.handle._snapshot = self.read_value()
        self.trainable = trainable is None or bool(trainable)
        keys = [GraphKeys.GLOBAL_VARIABLES] if collections is None else list(collections)
        graph.add_to_collections(keys + [GraphKeys.TRAINABLE_VARIABLES] * self.trainable, self)

    @property
    def graph(self) -> Graph:
        return self.handle.graph

    @property
    def dtype(self) -> DType:
        return self._dtype

    @property
    def shape(self) -> TensorShape:
        return self._shape

    @property
    def name(self) -> str:
        return self.handle.name

    @property
    def op(self) -> Operation:
        return self.handle.op

    @property
    def device(self) -> str:
        return self.handle.device

    def read_value(self) -> Tensor:
        with self._beside():
            return raw_ops.ReadVariableOp(self.handle, self._dtype)

    def value(self) -> Tensor:
        return self.read_value()

    def initialized_value(self) -> Tensor:
        """The value, or the initial value before there is one: for initializing other variables."""
        with outside_control_flow(self.graph):
            value: Tensor = cond(
                is_variable_initialized(self), self.read_value, lambda: self.initial_value
            )
        return value

    def sparse_read(self, indices: TensorLike, name: str | None = None) -> Tensor:
        with self._beside():
            return raw_ops.ResourceGather(self.handle, indices, self._dtype, name=name or "Gather")

    def assign(
        self, value: TensorLike, use_locking: bool | None = None, name: str | None = None
    ) -> Tensor:
        """Like the other updates, gives a tensor that changes the variable and is its new value."""
        return self._update(raw_ops.AssignVariableOp, [], value, name)

    def assign_add(
        self, delta: TensorLike, use_locking: bool | None = None, name: str | None = None
    ) -> Tensor:
        return self._update(raw_ops.AssignAddVariableOp, [], delta, name)

    def assign_sub(
        self, delta: TensorLike, use_locking: bool | None = None, name: str | None = None
    ) -> Tensor:
        return self._update(raw_ops.AssignSubVariableOp, [], delta, name)

    def load(self, value: Any, session: Any = None) -> None:
        """Sets the value now, and adds nothing to the graph."""
        defaults.session_for(self.graph, session).run(self.initializer, {self.initial_value: value})

    def _as_tensor(self) -> Tensor:
        return self.read_value()

    @contextlib.contextmanager
    def _beside(self) -> Iterator[None]:
        """Puts ops on the variable's device, whatever the scopes ask for."""
        graph = graph_of(self)
        with (
            graph.as_default(),
            graph.colocate_with(self.op if graph is self.graph else None, True),
        ):
            yield

    def _update(
        self,
        op: Callable[..., Operation],
        indices: list[TensorLike],
        value: TensorLike,
        name: str | None,
    ) -> Tensor:
        with name_scope(name, "assign", self) as scope:
            value = convert_to_tensor(value, self._dtype)
            with (
                self._beside(),
                get_default_graph().control_dependencies([op(self.handle, *indices, value)]),
            ):
                return raw_ops.ReadVariableOp(self.handle, self._dtype, scope)

    def __repr__(self) -> str:
        return f"<headrace.Variable '{self.name}' shape={self.shape} dtype={self.dtype.name}>"


def _variable(ref: object) -> Variable:
    if not isinstance(ref, Variable):
        raise TypeError(f"Only a Variable can be updated, not {ref!r}")
    return ref


def assign(
    ref: Variable,
    value: TensorLike,
    validate_shape: bool | None = None,
    use_locking: bool | None = None,
    name: str | None = None,
) -> Tensor:
    return _variable(ref).assign(value, name=name)


def assign_add(
    ref: Variable, value: TensorLike, use_locking: bool | None = None, name: str | None = None
) -> Tensor:
    return _variable(ref).assign_add(value, name=name)


def assign_sub(
    ref: Variable, value: TensorLike, use_locking: bool | None = None, name: str | None = None
) -> Tensor:
    return _variable(ref).assign_sub(value, name=name)


def scatter_update(
    ref: Variable,
    indices: TensorLike,
    updates: TensorLike,
    use_locking: bool = True,
    name: str | None = None,
) -> Tensor:
    return _variable(ref)._update(raw_ops.ResourceScatterUpdate, [indices], updates, name)


def scatter_add(
    ref: Variable,
    indices: TensorLike,
    updates: TensorLike,
    use_locking: bool = False,
    name: str | None = None,
) -> Tensor:
    return _variable(ref)._update(raw_ops.ResourceScatterAdd, [indices], updates, name)


def scatter_sub(
    ref: Variable,
    indices: TensorLike,
    updates: TensorLike,
    use_locking: bool = False,
    name: str | None = None,
) -> Tensor:
    return _variable(ref)._update(raw_ops.ResourceScatterSub, [indices], updates, name)


def is_variable_initialized(variable: Variable) -> Tensor:
    with variable._beside():
        return raw_ops.VarIsInitializedOp(variable.handle)


def global_variables(scope: str | None = None) -> list[Variable]:
    return get_collection(GraphKeys.GLOBAL_VARIABLES, scope)


def local_variables(scope: str | None = None) -> list[Variable]:
    return get_collection(GraphKeys.LOCAL_VARIABLES, scope)


def trainable_variables(scope: str | None = None) -> list[Variable]:
    return get_collection(GraphKeys.TRAINABLE_VARIABLES, scope)


def variables_initializer(var_list: Iterable[Variable], name: str = "init") -> Operation:
    return group([variable.initializer for variable in var_list], name=name)


def global_variables_initializer() -> Operation:
    return variables_initializer(global_variables())


def local_variables_initializer() -> Operation:
    return variables_initializer(local_variables())
