"""Conditionals, loops and ordering."""

from collections.abc import Callable, Sequence
from typing import Any

from headrace import raw_ops
from headrace._core import dtypes, nest
from headrace._core.build import constant, convert_to_tensor
from headrace._core.nodes import Operation, Tensor, TensorLike
from headrace._core.scopes import get_default_graph, name_scope
from headrace._core.tensor_shape import TensorShape
from headrace._ops.contexts import Branch, Cond, Loop

__all__ = ["Assert", "cond", "group", "no_op", "while_loop"]

no_op = raw_ops.NoOp


def group(*inputs: Any, name: str | None = None) -> Operation:
    """An op that is done when all of `inputs`, which may be nested, are."""
    nodes = nest.flatten(inputs)
    with (
        name_scope(name, "group_deps", nodes) as scope,
        get_default_graph().control_dependencies(nodes),
    ):
        return no_op(scope)


def Assert(
    condition: TensorLike,
    data: Sequence[TensorLike],
    summarize: int | None = None,
    name: str | None = None,
) -> Operation:
    return raw_ops.Assert(condition, data, 3 if summarize is None else summarize, name)


def _as_result(value: Any, dtype: dtypes.DType | None = None) -> Tensor:
    if not isinstance(value, Operation):
        return convert_to_tensor(value, dtype_hint=dtype)
    with value.graph.control_dependencies([value]):
        return constant(True)


def _trace(branch: Branch, function: Callable[[], Any], strict: bool) -> Any:
    with branch.graph._within(context=branch, control=()):
        result = function()
        if result is None:
            raise ValueError("Both functions of a cond must return something")
        if not strict and isinstance(result, list | tuple) and len(result) == 1:
            result = result[0]
        return nest.map_leaves(_as_result, result)


def build_cond(
    construct: Cond, true_fn: Callable[[], Any], false_fn: Callable[[], Any], strict: bool
) -> Any:
    if_true = _trace(construct.branches[True], true_fn, strict)
    if_false = _trace(construct.branches[False], false_fn, strict)
    if nest.outline(if_true) != nest.outline(if_false):
        raise ValueError(f"The branches return different structures: {if_true} and {if_false}")
    pairs = list(zip(nest.flatten(if_false), nest.flatten(if_true), strict=True))
    for a, b in pairs:
        if a.dtype.base_dtype is not b.dtype.base_dtype:
            raise ValueError(
                f"The branches return different dtypes: {b.dtype.name} and {a.dtype.name}"
            )
    return nest.pack(if_true, [construct.join(a, b) for a, b in pairs])


def cond(
    pred: TensorLike,
    true_fn: Callable[[], Any],
    false_fn: Callable[[], Any],
    strict: bool = False,
    name: str | None = None,
) -> Any:
    """The result of one of two functions. Only the ops that they make are conditional.

    Unless `strict`, a list of one result becomes that result. An op becomes a bool tensor.
    """
    if not callable(true_fn) or not callable(false_fn):
        raise TypeError("true_fn and false_fn must be functions")
    with name_scope(name, "cond", pred):
        pred = raw_ops.Identity(convert_to_tensor(pred, dtypes.bool), "pred_id")
        return build_cond(Cond(pred), true_fn, false_fn, strict)


def _next_value(value: Any, previous: Tensor) -> Tensor:
    result = _as_result(value, previous.dtype)
    if result.dtype.base_dtype is not previous.dtype:
        raise TypeError(f"A loop variable of {previous.dtype.name} becomes {result!r} in the body")
    if not previous.shape.is_compatible_with(result.shape):
        raise ValueError(
            f"A loop variable of shape {previous.shape} becomes {result!r} in the body:"
            " pass shape_invariants that allow both"
        )
    is_proven = result.shape.merge_with(previous.shape) == result.shape
    return result if is_proven else raw_ops.EnsureShape(result, previous.shape)


def build_loop(
    loop: Loop,
    condition: Callable[[list[Tensor]], TensorLike],
    body: Callable[[list[Tensor]], list[Any]],
    initial: Sequence[Tensor],
    shapes: Sequence[TensorShape],
) -> list[Tensor]:
    with loop.graph._building_cycle():
        variables = [loop.enter(*pair) for pair in zip(initial, shapes, strict=True)]
        with loop.graph._within(context=loop, control=()):
            loop.pivot = [variables[0].merged.op]
            pred = convert_to_tensor(condition([v.merged for v in variables]), dtypes.bool)
            loop.pred = raw_ops.LoopCond(pred)
            for variable in variables:
                loop.split(variable)
            loop.pivot = [variables[0].inside.op]
            for variable, value in zip(variables, body([v.inside for v in variables]), strict=True):
                loop.close(variable, _next_value(value, variable.merged))
    return [variable.final for variable in variables]


def _invariants(initial: list[Tensor], shape_invariants: Any) -> list[TensorShape]:
    if shape_invariants is None:
        return [tensor.shape for tensor in initial]
    shapes = nest.flatten(shape_invariants)
    if len(shapes) != len(initial) or not all(isinstance(shape, TensorShape) for shape in shapes):
        raise ValueError("shape_invariants must hold one TensorShape for each loop variable")
    for tensor, shape in zip(initial, shapes, strict=True):
        shape.assert_is_compatible_with(tensor.shape)
    return shapes


def while_loop(
    cond: Callable[..., TensorLike],
    body: Callable[..., Any],
    loop_vars: Sequence[Any],
    shape_invariants: Any = None,
    parallel_iterations: int = 10,
    back_prop: bool = True,
    swap_memory: bool = False,
    name: str | None = None,
    maximum_iterations: TensorLike | None = None,
    return_same_structure: bool = False,
) -> Any:
    """Replaces `loop_vars` by `body(*loop_vars)` while `cond(*loop_vars)`, and returns them.

    Each keeps its static shape, or the one in `shape_invariants`. `swap_memory` has no effect.
    """
    if not isinstance(loop_vars, list | tuple) or not (leaves := nest.flatten(loop_vars)):
        raise ValueError("loop_vars must be a list or a tuple of at least one value")
    if parallel_iterations < 1:
        raise ValueError(f"parallel_iterations cannot be {parallel_iterations}")
    count = len(leaves)

    def condition(values: list[Tensor]) -> TensorLike:
        going = cond(*nest.pack(loop_vars, values))
        return going if limit is None else (values[count] < limit) & going

    def step(values: list[Tensor]) -> list[Any]:
        result = body(*nest.pack(loop_vars, values))
        if len(loop_vars) == 1 and nest.outline(result) == nest.outline(loop_vars[0]):
            result = [result]
        if nest.outline(result) != nest.outline(loop_vars):
            raise ValueError(f"The body returns {result}, which does not nest as loop_vars does")
        return [*nest.flatten(result), *(counter + 1 for counter in values[count:])]

    with name_scope(name, "while", leaves):
        initial = [convert_to_tensor(leaf) for leaf in leaves]
        shapes = _invariants(initial, shape_invariants)
        limit = None if maximum_iterations is None else convert_to_tensor(maximum_iterations)
        if limit is not None:
            initial, shapes = [*initial, constant(0, limit.dtype)], [*shapes, TensorShape([])]
        loop = Loop(get_default_graph(), parallel_iterations)
        loop.differentiable = back_prop
        results = nest.pack(loop_vars, build_loop(loop, condition, step, initial, shapes))
    return results[0] if len(results) == 1 and not return_same_structure else results
