"""Functions of each element. Those of two tensors broadcast them."""

from collections.abc import Sequence

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.build import convert_alike, convert_to_tensor
from headrace._core.nodes import Tensor, TensorLike
from headrace._core.scopes import name_scope
from headrace._ops.array import cast

__all__ = [
    "abs",
    "acos",
    "add",
    "add_n",
    "asin",
    "atan",
    "atan2",
    "ceil",
    "check_numerics",
    "clip_by_value",
    "cos",
    "cosh",
    "div",
    "div_no_nan",
    "divide",
    "divide_no_nan",
    "equal",
    "erf",
    "exp",
    "expm1",
    "floor",
    "floordiv",
    "floormod",
    "greater",
    "greater_equal",
    "is_finite",
    "is_inf",
    "is_nan",
    "less",
    "less_equal",
    "lgamma",
    "log",
    "log1p",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "maximum",
    "minimum",
    "mod",
    "multiply",
    "negative",
    "not_equal",
    "pow",
    "realdiv",
    "reciprocal",
    "round",
    "rsqrt",
    "sigmoid",
    "sign",
    "sin",
    "sinh",
    "sqrt",
    "square",
    "squared_difference",
    "subtract",
    "tan",
    "tanh",
    "truediv",
]

acos = raw_ops.Acos
asin = raw_ops.Asin
atan = raw_ops.Atan
atan2 = raw_ops.Atan2
ceil = raw_ops.Ceil
check_numerics = raw_ops.CheckNumerics
cos = raw_ops.Cos
cosh = raw_ops.Cosh
div_no_nan = raw_ops.DivNoNan
divide_no_nan = raw_ops.DivNoNan
erf = raw_ops.Erf
exp = raw_ops.Exp
expm1 = raw_ops.Expm1
floor = raw_ops.Floor
floordiv = raw_ops.FloorDiv
floormod = raw_ops.FloorMod
greater = raw_ops.Greater
greater_equal = raw_ops.GreaterEqual
is_finite = raw_ops.IsFinite
is_inf = raw_ops.IsInf
is_nan = raw_ops.IsNan
less = raw_ops.Less
less_equal = raw_ops.LessEqual
lgamma = raw_ops.Lgamma
log = raw_ops.Log
log1p = raw_ops.Log1p
logical_and = raw_ops.LogicalAnd
logical_not = raw_ops.LogicalNot
logical_or = raw_ops.LogicalOr
maximum = raw_ops.Maximum
minimum = raw_ops.Minimum
mod = raw_ops.FloorMod
multiply = raw_ops.Mul
negative = raw_ops.Neg
pow = raw_ops.Pow
realdiv = raw_ops.RealDiv
reciprocal = raw_ops.Reciprocal
round = raw_ops.Round
rsqrt = raw_ops.Rsqrt
sigmoid = raw_ops.Sigmoid
sign = raw_ops.Sign
sin = raw_ops.Sin
sinh = raw_ops.Sinh
sqrt = raw_ops.Sqrt
square = raw_ops.Square
squared_difference = raw_ops.SquaredDifference
subtract = raw_ops.Sub
tan = raw_ops.Tan
tanh = raw_ops.Tanh


def abs(x: TensorLike, name: str | None = None) -> Tensor:
    x = convert_to_tensor(x)
    return (
        raw_ops.ComplexAbs(x, x.dtype.real_dtype, name)
        if x.dtype.is_complex
        else raw_ops.Abs(x, name)
    )


def add(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    with name_scope(name, "Add", [x, y]) as scope:
        x, y = convert_alike(x, y)
        return (raw_ops.Add if x.dtype is dtypes.string else raw_ops.AddV2)(x, y, scope)


def add_n(inputs: Sequence[TensorLike], name: str | None = None) -> Tensor:
    return raw_ops.AddN(inputs, name)


def truediv(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    """Integers of up to 16 bits are divided as float32, and wider ones as float64."""
    with name_scope(name, "truediv", [x, y]) as scope:
        x, y = convert_alike(x, y)
        if x.dtype.is_integer and x.dtype.base_dtype is y.dtype.base_dtype:
            real = dtypes.float32 if x.dtype.size <= 2 else dtypes.float64
            x, y = cast(x, real), cast(y, real)
        return realdiv(x, y, scope)


divide = truediv


def div(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    """Rounds down if the operands are integers."""
    with name_scope(name, "div", [x, y]) as scope:
        x, y = convert_alike(x, y)
        return (floordiv if x.dtype.is_integer else realdiv)(x, y, scope)


def equal(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return raw_ops.Equal(x, y, name=name)


def not_equal(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return raw_ops.NotEqual(x, y, name=name)


def logical_xor(x: TensorLike, y: TensorLike, name: str = "LogicalXor") -> Tensor:
    with name_scope(name, "LogicalXor", [x, y]) as scope:
        return not_equal(convert_to_tensor(x, dtypes.bool), y, scope)


def clip_by_value(
    t: TensorLike, clip_value_min: TensorLike, clip_value_max: TensorLike, name: str | None = None
) -> Tensor:
    with name_scope(name, "clip_by_value", [t, clip_value_min, clip_value_max]) as scope:
        return maximum(minimum(t, clip_value_max), clip_value_min, scope)
