"""Walks a graph backwards, and applies the rule of each op, cond or loop on the way."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.build import convert_to_tensor
from headrace._core.context import Construct
from headrace._core.nodes import Operand, Operation, Tensor, TensorLike
from headrace._core.scopes import get_default_graph, name_scope
from headrace._core.sparse import IndexedSlices
from headrace._ops import array, elementwise
from headrace._ops.variables import Variable

__all__ = ["NoGradient", "RegisterGradient", "gradients"]

Gradient: TypeAlias = Tensor | IndexedSlices | None
_Rule = TypeVar("_Rule", bound=Callable[..., Any])

# By an op's type, or by a construct's class. None means that no gradient passes.
RULES: dict[object, Callable[..., Any] | None] = {}


def RegisterGradient(op_type: str) -> Callable[[_Rule], _Rule]:
    """Decorates a function from an op and its outputs' gradients to its inputs' gradients.

    It may leave out those of trailing inputs. An output that has no gradient gets None.
    """

    def register(rule: _Rule) -> _Rule:
        if RULES.setdefault(op_type, rule) is not rule:
            raise KeyError(f"{op_type} already has a gradient")
        return rule

    return register


def NoGradient(op_type: str) -> None:
    RULES[op_type] = None


class _Capture(NamedTuple):
    inputs: tuple[Tensor]
    outputs: tuple[Tensor]


def _producer(tensor: Tensor) -> Construct:
    if tensor._source is not None:
        return _Capture((tensor._source,), (tensor,))
    return tensor.op._construct or tensor.op


def _carries_gradient(tensor: Tensor) -> bool:
    return (
        tensor.dtype.is_floating
        or tensor.dtype.is_complex
        or tensor.dtype in (dtypes.resource, dtypes.variant)
    )


def paths(
    ys: Iterable[Tensor], xs: Collection[Tensor], stops: Collection[Tensor]
) -> tuple[list[Construct], set[Tensor]]:
    """What lies between `xs` and `ys`, inputs first, and the tensors there that depend on `xs`."""
    order, seen = list[Construct](), set[Construct]()
    dependent = set(filter(_carries_gradient, xs))
    stack = [(_producer(y), False) for y in ys if y not in stops]
    while stack:
        unit, is_expanded = stack.pop()
        if is_expanded and not dependent.isdisjoint(unit.inputs):
            order.append(unit)
            dependent.update(t for t in unit.outputs if _carries_gradient(t) and t not in stops)
        elif not is_expanded and unit not in seen:
            seen.add(unit)
            if not isinstance(unit, Operation) or RULES.get(unit.type, True):
                stack.append((unit, True))
                stack += [
                    (_producer(t), False)
                    for t in unit.inputs
                    if _carries_gradient(t) and t not in stops
                ]
    return order, dependent


def _total(parts: list[Tensor | IndexedSlices]) -> Gradient:
    if len(parts) <= 1:
        return parts[0] if parts else None
    slices = [part for part in parts if isinstance(part, IndexedSlices)]
    if len(slices) < len(parts):
        return elementwise.add_n(parts)
    indices = array.concat([array.cast(s.indices, dtypes.int64) for s in slices], 0)
    return IndexedSlices(
        array.concat([s.values for s in slices], 0), indices, slices[0].dense_shape
    )


def _apply_rule(
    unit: Construct, grads: list[Gradient], dependent: set[Tensor]
) -> Sequence[Gradient]:
    if isinstance(unit, _Capture):
        return grads
    dense = [None if grad is None else convert_to_tensor(grad) for grad in grads]
    if (rule := RULES.get(unit.type if isinstance(unit, Operation) else type(unit))) is None:
        raise LookupError(f"There is no gradient for {unit!r}: RegisterGradient can add one")
    if not isinstance(unit, Operation):
        by_input = rule(unit, dense, dependent)
        return [by_input.pop(tensor, None) for tensor in unit.inputs]
    if any(tensor.dtype.is_complex for tensor in (*unit.inputs, *unit.outputs)):
        raise TypeError(f"There are no gradients of complex tensors, as in {unit!r}")
    graph = get_default_graph()
    with graph.name_scope(f"{unit.name}_grad"), graph._original_op(unit):
        result = rule(unit, *dense)
    return result if isinstance(result, list | tuple) else [result]


def backprop(
    ys: Sequence[Tensor],
    grad_ys: Sequence[Gradient],
    xs: Sequence[Tensor],
    stops: Collection[Tensor],
) -> list[Gradient]:
    order, dependent = paths(ys, xs, stops)
    parts: dict[Tensor, list[Tensor | IndexedSlices]] = {}

    def give(tensors: Sequence[Tensor], grads: Sequence[Gradient]) -> None:
        for tensor, grad in zip(tensors, grads, strict=False):
            if grad is not None and tensor in dependent:
                if isinstance(grad, Tensor) and tensor.dtype is not dtypes.resource:
                    grad.set_shape(tensor.shape)
                parts.setdefault(tensor, []).append(grad)

    def total(tensor: Tensor) -> Gradient:
        if (grad := _total(parts.get(tensor, []))) is not None:
            parts[tensor] = [grad]
        return grad

    give(ys, grad_ys)
    for unit in reversed(order):
        grads = [None if tensor in stops else total(tensor) for tensor in unit.outputs]
        if any(grad is not None for grad in grads):
            results = _apply_rule(unit, grads, dependent)
            give(unit.inputs, results)
    return [total(x) for x in xs]


def zeros_for(tensor: Tensor) -> Tensor:
    """The gradient of a tensor, or of a variable's handle, that has no effect."""
    if tensor.dtype is not dtypes.resource:
        return array.zeros_like(tensor)
    op = tensor._outermost().op
    shape = op.get_attr("shape")
    return array.zeros(
        shape if shape.is_fully_defined() else raw_ops.VariableShape(tensor), op.get_attr("dtype")
    )


def _listed(values: Any) -> list[Any]:
    return list(values) if isinstance(values, list | tuple) else [values]


def _sources(values: Any) -> list[Tensor]:
    return [v.handle if isinstance(v, Variable) else convert_to_tensor(v) for v in _listed(values)]


def gradients(
    ys: Operand | Sequence[Operand],
    xs: Operand | Sequence[Operand],
    grad_ys: TensorLike | Sequence[TensorLike | None] | None = None,
    name: str = "gradients",
    *,
    stop_gradients: Operand | Sequence[Operand] | None = None,
) -> list[Any]:
    """For each of `xs`, the gradient of the sum of `ys`, or None if they do not depend on it.

    That of a variable from which only rows are gathered is IndexedSlices.
    """
    with name_scope(name, "gradients", _listed(ys)):
        outputs = [convert_to_tensor(y) for y in _listed(ys)]
        weights = [None] * len(outputs) if grad_ys is None else _listed(grad_ys)
        if len(weights) != len(outputs):
            raise ValueError(f"There are {len(weights)} grad_ys for {len(outputs)} ys")
        seeds = [
            array.ones_like(y) if w is None else convert_to_tensor(w, y.dtype)
            for y, w in zip(outputs, weights, strict=True)
        ]
        stops = set() if stop_gradients is None else set(_sources(stop_gradients))
        return backprop(outputs, seeds, _sources(xs), stops)
