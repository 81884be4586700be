"""The gradients of element-wise ops, reductions and products."""

import math
from collections.abc import Callable

from headrace import raw_ops
from headrace._core.nodes import Operation, Tensor
from headrace._core.static_values import known_integers
from headrace._gradients.backprop import RULES, NoGradient, RegisterGradient
from headrace._ops import array
from headrace._ops import elementwise as ew
from headrace._ops.products import matmul
from headrace._ops.reductions import cumsum, reduce_sum

# From the input x, the output y and its gradient g.
UnaryRule = Callable[[Tensor, Tensor, Tensor], Tensor]
_UNARY: dict[str, UnaryRule] = {
    "Abs": lambda x, y, g: g * ew.sign(x),
    "Acos": lambda x, y, g: -g * ew.rsqrt(1 - x * x),
    "Asin": lambda x, y, g: g * ew.rsqrt(1 - x * x),
    "Atan": lambda x, y, g: g / (1 + x * x),
    "Cast": lambda x, y, g: array.cast(g, x.dtype),
    "Cos": lambda x, y, g: -g * ew.sin(x),
    "Cosh": lambda x, y, g: g * ew.sinh(x),
    "Erf": lambda x, y, g: g * (2 / math.sqrt(math.pi)) * ew.exp(-x * x),
    "Exp": lambda x, y, g: g * y,
    "Expm1": lambda x, y, g: g * ew.exp(x),
    "Lgamma": lambda x, y, g: g * raw_ops.Digamma(x),
    "Log": lambda x, y, g: g / x,
    "Log1p": lambda x, y, g: g / (1 + x),
    "Neg": lambda x, y, g: -g,
    "Reciprocal": lambda x, y, g: -g * y * y,
    "Rsqrt": lambda x, y, g: -0.5 * g * y * y * y,
    "Sigmoid": lambda x, y, g: raw_ops.SigmoidGrad(y, g),
    "Sign": lambda x, y, g: array.zeros_like(x),
    "Sin": lambda x, y, g: g * ew.cos(x),
    "Sinh": lambda x, y, g: g * ew.cosh(x),
    "Sqrt": lambda x, y, g: 0.5 * g / y,
    "Square": lambda x, y, g: g * (2 * x),
    "Tan": lambda x, y, g: g * (1 + y * y),
    "Tanh": lambda x, y, g: raw_ops.TanhGrad(y, g),
}


def _either(first: Tensor, g: Tensor) -> tuple[Tensor, Tensor]:
    return raw_ops.SelectV2(first, g, 0), raw_ops.SelectV2(first, 0, g)


def _log_or_zero(x: Tensor) -> Tensor:
    return ew.log(raw_ops.SelectV2(x > 0, x, 1))


# From the inputs a and b, the output y and its gradient g, before broadcasting is undone.
_BINARY: dict[str, Callable[[Tensor, Tensor, Tensor, Tensor], tuple[Tensor, Tensor]]] = {
    "Add": lambda a, b, y, g: (g, g),
    "AddV2": lambda a, b, y, g: (g, g),
    "Atan2": lambda a, b, y, g: (g * b / (a * a + b * b), -g * a / (a * a + b * b)),
    "DivNoNan": lambda a, b, y, g: (ew.div_no_nan(g, b), -g * ew.div_no_nan(y, b)),
    "FloorMod": lambda a, b, y, g: (g, -g * (a // b)),
    "Maximum": lambda a, b, y, g: _either(a >= b, g),
    "Minimum": lambda a, b, y, g: _either(a <= b, g),
    "Mul": lambda a, b, y, g: (g * b, g * a),
    "Pow": lambda a, b, y, g: (g * b * a ** (b - 1), g * y * _log_or_zero(a)),
    "RealDiv": lambda a, b, y, g: (g / b, -g * y / b),
    "SigmoidGrad": lambda a, b, y, g: (g * b * (1 - 2 * a), raw_ops.SigmoidGrad(a, g)),
    "SquaredDifference": lambda a, b, y, g: (2 * g * (a - b), 2 * g * (b - a)),
    "Sub": lambda a, b, y, g: (g, -g),
    "TanhGrad": lambda a, b, y, g: (-2 * g * a * b, raw_ops.TanhGrad(a, g)),
}


def unbroadcast(g: Tensor, x: Tensor) -> Tensor:
    """Sums `g` over the axes along which `x` was broadcast."""
    if x.shape.is_fully_defined() and g.shape:
        extra = len(g.shape) - len(x.shape)
        ones = [
            extra + i for i, size in enumerate(x.shape) if size == 1 and g.shape[extra + i] != 1
        ]
        axes = [*range(extra), *ones]
        return array.reshape(reduce_sum(g, axes), x.shape) if axes else g
    sizes = array.shape(x)
    return array.reshape(
        reduce_sum(g, raw_ops.BroadcastGradientArgs(sizes, array.shape(g))[0]), sizes
    )


def register_unary(rules: dict[str, UnaryRule]) -> None:
    for op_type in rules:
        RULES[op_type] = lambda op, g: rules[op.type](op.inputs[0], op.outputs[0], g)


def _binary(op: Operation, g: Tensor) -> list[Tensor]:
    a, b = op.inputs
    g.set_shape(op.outputs[0].shape)
    grad_a, grad_b = _BINARY[op.type](a, b, op.outputs[0], g)
    return [unbroadcast(grad_a, a), unbroadcast(grad_b, b)]


register_unary(_UNARY)
RULES.update(dict.fromkeys(_BINARY, _binary))
for _op_type in ("Ceil", "Floor", "FloorDiv", "Rint", "Round"):
    NoGradient(_op_type)


@RegisterGradient("AddN")
def _add_n(op: Operation, g: Tensor) -> list[Tensor]:
    return [g] * len(op.inputs)


@RegisterGradient("Select")
def _select(op: Operation, g: Tensor) -> list[Tensor | None]:
    zeros = array.zeros_like(g)
    return [None, raw_ops.Select(op.inputs[0], g, zeros), raw_ops.Select(op.inputs[0], zeros, g)]


@RegisterGradient("SelectV2")
def _select_v2(op: Operation, g: Tensor) -> list[Tensor | None]:
    return [None, *map(unbroadcast, _either(op.inputs[0], g), op.inputs[1:])]


def _kept(op: Operation, reduced: Tensor) -> Tensor:
    """A reduction's result or its gradient, with the reduced axes as ones."""
    x, axes = op.inputs
    if op.get_attr("keep_dims"):
        return reduced
    if x.shape and (known := known_integers(axes)) is not None:
        gone = {axis % len(x.shape) for axis in known}
        return (
            reduced
            if len(gone) == len(x.shape)
            else reduced[tuple(None if i in gone else slice(None) for i in range(len(x.shape)))]
        )
    sizes = array.shape(x)
    return array.reshape(reduced, raw_ops.SelectV2(_is_reduced(op), 1, sizes))


def _is_reduced(op: Operation) -> Tensor:
    """For each axis of a reduction's input, whether it is reduced."""
    rank = array.rank(op.inputs[0])
    axes = array.cast(array.reshape(op.inputs[1], [-1, 1]), rank.dtype) % rank
    return raw_ops.Any(ew.equal(axes, array.range(rank)), 0)


@RegisterGradient("Sum")
def _sum(op: Operation, g: Tensor) -> Tensor:
    return array.broadcast_to(_kept(op, g), array.shape(op.inputs[0]))


@RegisterGradient("Mean")
def _mean(op: Operation, g: Tensor) -> Tensor:
    count = array.size(op.inputs[0]) // ew.maximum(array.size(op.outputs[0]), 1)
    return _sum(op, g / array.cast(count, g.dtype))


@RegisterGradient("Max")
@RegisterGradient("Min")
def _extreme(op: Operation, g: Tensor) -> Tensor:
    """Ties share the gradient."""
    chosen = array.cast(ew.equal(op.inputs[0], _kept(op, op.outputs[0])), g.dtype)
    return chosen * (_kept(op, g) / reduce_sum(chosen, op.inputs[1], True))


@RegisterGradient("Prod")
def _prod(op: Operation, g: Tensor) -> Tensor:
    """The product of the other factors, found without dividing by a zero."""
    x, axes = op.inputs
    is_zero = array.cast(ew.equal(x, 0), x.dtype)
    nonzero = x + is_zero
    no_other_zero = array.cast(ew.equal(reduce_sum(is_zero, axes, True), is_zero), x.dtype)
    return _kept(op, g) * no_other_zero * raw_ops.Prod(nonzero, axes, True) / nonzero


@RegisterGradient("Cumsum")
def _cumsum(op: Operation, g: Tensor) -> Tensor:
    return cumsum(g, op.inputs[1], op.get_attr("exclusive"), not op.get_attr("reverse"))


@RegisterGradient("Cumprod")
def _cumprod(op: Operation, g: Tensor) -> Tensor:
    return ew.div_no_nan(_cumsum(op, g * op.outputs[0]), op.inputs[0])


@RegisterGradient("MatMul")
@RegisterGradient("BatchMatMulV2")
def _matmul(op: Operation, g: Tensor) -> list[Tensor]:
    a, b = op.inputs
    flip_a, flip_b = map(
        op.get_attr, ("transpose_a", "transpose_b") if op.type == "MatMul" else ("adj_x", "adj_y")
    )
    grad_a = matmul(b, g, flip_b, True) if flip_a else matmul(g, b, False, not flip_b)
    grad_b = matmul(g, a, True, flip_a) if flip_b else matmul(a, g, not flip_a, False)
    return (
        [grad_a, grad_b]
        if op.type == "MatMul"
        else [unbroadcast(grad_a, a), unbroadcast(grad_b, b)]
    )
