"""What Python's operators do to tensors."""

import functools
from collections.abc import Callable

from headrace import raw_ops
from headrace._core.build import convert_alike
from headrace._core.nodes import Tensor, TensorLike
from headrace._core.scopes import name_scope
from headrace._ops import elementwise, indexing, products

_Builder = Callable[..., Tensor]


def _logical_or_bitwise(name: str, logical: _Builder, bitwise: _Builder) -> _Builder:
    def operate(*operands: TensorLike) -> Tensor:
        with name_scope(name, values=operands) as scope:
            tensors = convert_alike(*operands)
            return (logical if tensors[0].dtype.is_bool else bitwise)(*tensors, name=scope)

    return operate


_NAMED_AFTER_THE_OPERATOR: dict[str, _Builder] = {
    "add": elementwise.add,
    "sub": raw_ops.Sub,
    "mul": raw_ops.Mul,
    "truediv": elementwise.truediv,
    "floordiv": raw_ops.FloorDiv,
    "mod": raw_ops.FloorMod,
    "pow": raw_ops.Pow,
    "matmul": products.matmul,
}
OPERATORS: dict[str, _Builder] = {
    **{name: functools.partial(f, name=name) for name, f in _NAMED_AFTER_THE_OPERATOR.items()},
    "and": _logical_or_bitwise("and", raw_ops.LogicalAnd, raw_ops.BitwiseAnd),
    "or": _logical_or_bitwise("or", raw_ops.LogicalOr, raw_ops.BitwiseOr),
    "xor": _logical_or_bitwise("xor", elementwise.logical_xor, raw_ops.BitwiseXor),
    "invert": _logical_or_bitwise("LogicalNot", raw_ops.LogicalNot, raw_ops.Invert),
    "lt": raw_ops.Less,
    "le": raw_ops.LessEqual,
    "gt": raw_ops.Greater,
    "ge": raw_ops.GreaterEqual,
    "neg": raw_ops.Neg,
    "abs": elementwise.abs,
    "getitem": indexing.getitem,
}
