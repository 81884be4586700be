"""The server's op signatures, and the checks of a node against its signature."""

import difflib
from collections.abc import Iterable, Sequence
from typing import Any

from headrace._core import attrs, protos
from headrace._core.dtypes import DType, as_dtype, reference_to
from headrace._core.protos import Message

_TABLE = protos.message_class("ExportedOps").FromString(protos.packaged("op_table.binpb"))
_SIGNATURES = {op.name: op for op in _TABLE.op}


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    near = difflib.get_close_matches(name, list(known), n=3)
    return f". Did you mean {' or '.join(map(repr, near))}?" if near else ""


def signature(op_type: str) -> Message:
    if op_type not in _SIGNATURES:
        raise ValueError(f"Headrace has no op '{op_type}'{suggestion(op_type, _SIGNATURES)}")
    return _SIGNATURES[op_type]


def shape_rule(op_type: str) -> str:
    return str(_TABLE.shape_rules.get(op_type, ""))


def is_list(arg: Message) -> bool:
    return bool(arg.number_attr or arg.type_list_attr)


def describe(node: Message) -> str:
    return f"{node.op} '{node.name}'"


def allowed_values(attr: Message) -> list[Any]:
    """Empty if any value is allowed."""
    return attrs.decode(attr.allowed_values) if attr.HasField("allowed_values") else []


def _check_attr(node: Message, attr: Message) -> None:
    where, given = f"The attr '{attr.name}' of {describe(node)}", node.attr[attr.name]
    if not attrs.has_kind(given, attr.type):
        raise TypeError(f"{where} must be of kind {attr.type}")
    if not attr.has_minimum and not attr.HasField("allowed_values"):
        return
    value = attrs.decode(given)
    size = len(value) if isinstance(value, list) else value
    if attr.has_minimum and size < attr.minimum:
        measure = "have a length of" if isinstance(value, list) else "be"
        raise ValueError(f"{where} must {measure} at least {attr.minimum}, not {size}")
    allowed = allowed_values(attr)
    for item in value if isinstance(value, list) else [value]:
        if not allowed or item in set(allowed):
            continue
        if isinstance(item, DType):
            names = ", ".join(dtype.name for dtype in allowed)
            raise TypeError(f"{where} cannot be {item.name}, but only one of {names}")
        raise ValueError(
            f"{where} cannot be {item!r}, but only one of {b', '.join(allowed).decode()}"
        )


def complete_attrs(op_def: Message, node: Message) -> None:
    """Checks the node's attrs, and adds the defaults of those that it lacks."""
    known = [attr.name for attr in op_def.attr]
    for name in node.attr:
        if name not in known and not name.startswith("_"):
            raise ValueError(f"{describe(node)} has no attr '{name}'{suggestion(name, known)}")
    for attr in op_def.attr:
        if attr.name in node.attr:
            _check_attr(node, attr)
        elif attr.HasField("default_value"):
            node.attr[attr.name].CopyFrom(attr.default_value)
        else:
            raise ValueError(f"{describe(node)} needs the attr '{attr.name}'")


def arg_dtypes(arg: Message, node: Message) -> list[DType]:
    """The dtype of each tensor that an input or output of the signature stands for."""
    if arg.type_list_attr:
        numbers = list(node.attr[arg.type_list_attr].list.type)
    else:
        count = node.attr[arg.number_attr].i if arg.number_attr else 1
        numbers = [node.attr[arg.type_attr].type if arg.type_attr else arg.type] * count
    return [reference_to(as_dtype(n)) if arg.is_ref else as_dtype(n) for n in numbers]


def check_inputs(op_def: Message, node: Message, given: Sequence[DType]) -> None:
    wanted = [(arg.name, dtype) for arg in op_def.input_arg for dtype in arg_dtypes(arg, node)]
    if len(wanted) != len(given):
        raise ValueError(f"{describe(node)} takes {len(wanted)} inputs, not {len(given)}")
    for (name, dtype), actual in zip(wanted, given, strict=True):
        if not dtype.is_compatible_with(actual):
            raise TypeError(
                f"The input '{name}' of {describe(node)} must be {dtype.name}, not {actual.name}"
            )
