"""The gradient of a cond is a cond, and that of a loop is a loop over its iterations in reverse.

Each rule returns a dict from the construct's inputs to their gradients.
"""

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.build import convert_to_tensor
from headrace._core.nodes import Tensor
from headrace._core.scopes import get_default_graph, name_scope
from headrace._gradients.backprop import RULES, Gradient, backprop, paths, zeros_for
from headrace._ops.contexts import Branch, Cond, Loop, LoopVariable
from headrace._ops.control import build_cond, build_loop


def _or_zeros(grad: Gradient, tensor: Tensor) -> Tensor:
    return zeros_for(tensor) if grad is None else convert_to_tensor(grad)


def _cond(cond: Cond, grads: list[Tensor | None], dependent: set[Tensor]) -> dict[Tensor, Tensor]:
    inputs = [tensor for tensor in cond.inputs if tensor in dependent]

    def through(branch: Branch) -> list[Tensor]:
        used = [outer for outer in inputs if outer in branch.captures]
        inner = [branch.captures[outer] for outer in used]
        found = backprop(branch.results[: len(grads)], grads, inner, set(branch.captures.values()))
        by_input = dict(zip(used, found, strict=True))
        return [_or_zeros(by_input.get(outer), outer) for outer in inputs]

    with name_scope("cond_grad"):
        mirror = Cond(raw_ops.Identity(cond.pred), cond)
        results = build_cond(
            mirror,
            lambda: through(cond.branches[True]),
            lambda: through(cond.branches[False]),
            strict=True,
        )
    return dict(zip(inputs, results, strict=True))


def _active_variables(loop: Loop, dependent: set[Tensor]) -> list[LoopVariable]:
    """Those that depend on what is differentiated by, from the start or after some iterations."""
    sources = {inner for outer, inner in loop.captures.items() if outer in dependent}
    active, stops = (
        [v for v in loop.variables if v.initial in dependent],
        set(loop.captures.values()),
    )
    while True:
        _, reached = paths(
            [v.result for v in loop.variables], sources | {v.inside for v in active}, stops
        )
        insides = {v.inside for v in active}
        if not (
            more := [v for v in loop.variables if v.result in reached and v.inside not in insides]
        ):
            return active
        active += more


def _loop(loop: Loop, grads: list[Tensor | None], dependent: set[Tensor]) -> dict[Tensor, Tensor]:
    by_output = dict(zip(loop.outputs, grads, strict=True))
    variables = _active_variables(loop, dependent)
    if any(v.inside.dtype is dtypes.variant and by_output[v.final] is not None for v in variables):
        raise LookupError(
            "There is no gradient for a loop that carries a list, as a loop's gradient does"
        )
    variables = [v for v in variables if v.inside.dtype.is_floating]
    captured = [outer for outer in loop.captures if outer in dependent]
    count = len(variables)

    def body(values: list[Tensor]) -> list[Tensor]:
        mirror.forward_iteration = values[0] - 1
        xs = [v.inside for v in variables] + [loop.captures[outer] for outer in captured]
        found = backprop(
            [v.result for v in variables], values[1 : count + 1], xs, set(loop.captures.values())
        )
        carried = [_or_zeros(grad, x) for grad, x in zip(found[:count], xs, strict=False)]
        sums = [
            s if g is None else s + g
            for s, g in zip(values[count + 1 :], found[count:], strict=True)
        ]
        return [mirror.forward_iteration, *carried, *sums]

    with name_scope("while_grad"):
        sums = [zeros_for(outer) for outer in captured]
        initial = [
            loop.count(),
            *(_or_zeros(by_output[v.final], v.final) for v in variables),
            *sums,
        ]
        shapes = [initial[0].shape, *(v.inside.shape for v in variables), *(s.shape for s in sums)]
        mirror = Loop(get_default_graph(), loop.parallel_iterations, loop)
        results = build_loop(mirror, lambda values: values[0] > 0, body, initial, shapes)
    by_input: dict[Tensor, Tensor] = {}
    for tensor, grad in zip([v.initial for v in variables] + captured, results[1:], strict=True):
        by_input[tensor] = by_input[tensor] + grad if tensor in by_input else grad
    return by_input


RULES.update({Cond: _cond, Loop: _loop})
