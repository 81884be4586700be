"""Variables that are made and shared by name."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from headrace import initializers
from headrace._core import dtypes, op_table
from headrace._core.dtypes import DTypeLike, as_dtype
from headrace._core.nodes import Tensor
from headrace._core.scopes import GraphKeys, get_default_graph, outside_control_flow
from headrace._core.tensor_shape import ShapeLike, TensorShape
from headrace._ops.variables import Variable

__all__ = ["AUTO_REUSE", "VariableScope", "get_variable", "get_variable_scope", "variable_scope"]

AUTO_REUSE = "auto"
Regularizer = Callable[[Variable], Tensor | None]


@dataclasses.dataclass
class VariableScope:
    """The prefix and the defaults of `get_variable`."""

    name: str = ""
    reuse: bool | str = False
    initializer: Any = None
    regularizer: Regularizer | None = None
    dtype: DTypeLike = dtypes.float32

    def reuse_variables(self) -> None:
        self.reuse = True

    def _full_name(self, name: str) -> str:
        return "/".join(filter(None, [self.name, name]))


@dataclasses.dataclass
class _Store:
    variables: dict[str, Variable] = dataclasses.field(default_factory=dict)
    opened: set[str] = dataclasses.field(default_factory=set)


def _store() -> _Store:
    store: _Store = get_default_graph()._collections.setdefault(_Store, [_Store()])[0]
    return store


def get_variable_scope() -> VariableScope:
    scopes = get_default_graph()._scopes
    scope: VariableScope = scopes.variable_scope or VariableScope()
    scopes.variable_scope = scope
    return scope


@contextlib.contextmanager
def variable_scope(
    name_or_scope: str | VariableScope | None,
    default_name: str | None = None,
    values: object = None,
    initializer: Any = None,
    regularizer: Regularizer | None = None,
    *,
    reuse: bool | str | None = None,
    dtype: DTypeLike | None = None,
) -> Iterator[VariableScope]:
    """Prefixes the names of `get_variable` and of ops. `default_name` is made unique."""
    graph, outer, opened = get_default_graph(), get_variable_scope(), _store().opened
    if isinstance(name_or_scope, VariableScope):
        scope = dataclasses.replace(name_or_scope)
    elif name_or_scope is not None:
        scope = dataclasses.replace(outer, name=outer._full_name(name_or_scope))
    elif default_name is None:
        raise TypeError("A variable_scope needs a name or a default_name")
    else:
        scope, suffix = dataclasses.replace(outer, name=outer._full_name(default_name)), 0
        while scope.name in opened:
            suffix += 1
            scope.name = outer._full_name(f"{default_name}_{suffix}")
    scope.reuse, scope.dtype = reuse or scope.reuse, dtype or scope.dtype
    scope.initializer = scope.initializer if initializer is None else initializer
    scope.regularizer = regularizer or scope.regularizer
    opened.add(scope.name)
    label = name_or_scope if isinstance(name_or_scope, str) else scope.name.rpartition("/")[2]
    with (
        graph._within(variable_scope=scope),
        graph.name_scope(label) if label else contextlib.nullcontext(),
    ):
        yield scope
    # Entering the scope again gives its default names again, so that they can be reused.
    opened -= {name for name in list(opened) if name.startswith(f"{scope.name}/")}


def _reused(
    variable: Variable, scope: VariableScope, shape: TensorShape, dtype: DTypeLike | None
) -> Variable:
    if not scope.reuse:
        raise ValueError(
            f"{variable!r} already exists. To share it, set reuse in the variable_scope"
        )
    if not shape.is_compatible_with(variable.shape) or (dtype and variable.dtype != dtype):
        raise ValueError(
            f"{variable!r} cannot be shared with the shape {shape} and the dtype {dtype}"
        )
    return variable


def _initial_value(name: str, shape: TensorShape, dtype: DTypeLike, initializer: Any) -> Any:
    if initializer is None:
        initializer = (
            initializers.glorot_uniform if as_dtype(dtype).is_floating else initializers.zeros
        )
    if not callable(initializer):
        if shape:
            raise ValueError(
                f"The variable {name} takes its shape from its initial value: pass no shape"
            )
        return initializer
    if not shape.is_fully_defined():
        raise ValueError(f"The new variable {name} needs a fully known shape, not {shape}")
    initializer = initializer() if isinstance(initializer, type) else initializer
    return lambda: initializer(shape.as_list(), dtype=as_dtype(dtype))


def get_variable(
    name: str,
    shape: ShapeLike = None,
    dtype: DTypeLike | None = None,
    initializer: Any = None,
    regularizer: Regularizer | None = None,
    trainable: bool | None = None,
    collections: Iterable[str] | None = None,
    *,
    use_resource: bool | None = None,
) -> Variable:
    """The variable `name` of the current variable scope: a new one, unless the scope reuses."""
    graph, scope, variables = get_default_graph(), get_variable_scope(), _store().variables
    name, shape = scope._full_name(name), TensorShape(shape)
    with graph._lock:
        if name in variables:
            return _reused(variables[name], scope, shape, dtype)
        if scope.reuse is True:
            raise ValueError(
                f"There is no variable {name} to reuse{op_table.suggestion(name, variables)}"
            )
        initializer = scope.initializer if initializer is None else initializer
        value = _initial_value(name, shape, dtype or scope.dtype, initializer)
        with graph.name_scope(None):
            variable = variables[name] = Variable(
                value, trainable, collections, name=name, dtype=dtype
            )
    if regularizer := regularizer or scope.regularizer:
        with graph.name_scope(f"{name}/Regularizer/"), outside_control_flow(graph):
            if (loss := regularizer(variable)) is not None:
                graph.add_to_collection(GraphKeys.REGULARIZATION_LOSSES, loss)
    return variable
