"""Writes the Java client's op wrappers and its copy of the op table, from a built binary."""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, message_factory

ROOT = Path(__file__).resolve().parents[1]
MAIN = ROOT / "client/java/src/main"
PROTOC = Path(sys.prefix).parent / "toolchain/bin/protoc"
HEADER = "// Written by ./dev generate from the op table. Do not edit.\n// clang-format off\n"
JAVA_TYPES = {
    "string": "String",
    "int": "long",
    "float": "float",
    "bool": "boolean",
    "type": "DataType",
    "shape": "Shape",
    "tensor": "Tensor",
    "func": "FunctionRef",
}
KEYWORDS = {"assert", "case", "const", "default", "for", "if", "switch", "while"}
RAW_OPS = """package headrace;

import java.util.List;

/**
 * The part of {{@link Ops}} that has one method for each op. A method takes the op's inputs, then
 * the attrs that have no default and that the inputs do not imply, then any others from
 * {{@link Attrs}}. It returns the op's one output or list of outputs, and otherwise the operation.
 */
public abstract sealed class RawOps permits Ops {{
  RawOps() {{}}

  abstract OperationBuilder start(String type, Attr... options);
{methods}}}
"""
ATTRS = """package headrace;

/** Values for the optional attrs that the methods of {{@link RawOps}} list. */
public final class Attrs {{
  private Attrs() {{}}
{methods}}}
"""


def parse_table(exported: bytes) -> Any:
    command = [str(PROTOC), "--include_imports", "-o/dev/stdout", "protos/op_table.proto"]
    files = descriptor_pb2.FileDescriptorSet.FromString(subprocess.check_output(command, cwd=ROOT))
    return message_factory.GetMessages(files.file)["headrace.pb.ExportedOps"].FromString(exported)


def identifier(name: str, keyword_suffix: str = "Value") -> str:
    """In lower camel case: RGBToHSV gives rgbToHSV, and keep_dims gives keepDims."""
    name = re.sub("_+(.)", lambda match: match[1].upper(), name.strip("_"))
    name = re.sub("^[A-Z]+?(?=[A-Z][a-z]|[^A-Z]|$)", lambda match: match[0].lower(), name)
    return name + keyword_suffix if name in KEYWORDS else name


def java_type(attr: Any) -> str:
    if item := re.fullmatch(r"list\((.*)\)", attr.type):
        return JAVA_TYPES[item[1]] + "[]"
    return JAVA_TYPES[attr.type]


def is_list(argument: Any) -> bool:
    return bool(argument.number_attr or argument.type_list_attr)


def settable_attrs(op: Any) -> tuple[list[Any], list[Any]]:
    """The required and the optional ones, without those that the inputs imply."""
    implied = {
        name for x in op.input_arg for name in (x.type_attr, x.number_attr, x.type_list_attr)
    }
    attrs = [attr for attr in op.attr if attr.name not in implied]
    optional = [attr for attr in attrs if attr.HasField("default_value")]
    return [attr for attr in attrs if attr not in optional], optional


def wrapper(op: Any) -> str:
    required, optional = settable_attrs(op)
    parameters, calls = [], []
    for x in op.input_arg:
        parameters.append(f"{'List<Output>' if is_list(x) else 'Output'} {identifier(x.name)}")
        calls.append(f".addInput{'List' * is_list(x)}({identifier(x.name)})")
    for attr in required:
        parameters.append(f"{java_type(attr)} {identifier(attr.name)}")
        calls.append(f'.setAttr("{attr.name}", {identifier(attr.name)})')
    comment = f"{op.name}."
    if len(op.output_arg) != 1:
        returned, pick = "Operation", ""
        comment += f" Outputs: {', '.join(x.name for x in op.output_arg) or 'none'}."
    elif is_list(op.output_arg[0]):
        returned, pick = "List<Output>", ".outputs()"
    else:
        returned, pick = "Output", ".output(0)"
    if optional:
        parameters.append("Attr... attrs")
        comment += f" Attrs: {', '.join(identifier(attr.name) for attr in optional)}."
    start = f'start("{op.name}"{", attrs" * bool(optional)})'
    return (
        f"\n  /** {comment} */\n"
        f"  public {returned} {identifier(op.name, 'Op')}({', '.join(parameters)}) {{\n"
        f"    return {start}{''.join(calls)}.build(){pick};\n"
        "  }\n"
    )


def attr_factory(name: str, parameter_type: str) -> str:
    parameter = parameter_type.replace("[]", "...") + " value"
    return (
        f"\n  public static Attr {identifier(name)}({parameter}) {{\n"
        f'    return new Attr("{name}", value);\n'
        "  }\n"
    )


def generated_files(binary: str) -> dict[Path, bytes]:
    exported = subprocess.check_output([binary, "ops", "--proto"])
    ops = [op for op in parse_table(exported).op if not op.name.startswith("_")]
    options = sorted({(a.name, java_type(a)) for op in ops for a in settable_attrs(op)[1]})
    raw_ops = RAW_OPS.format(methods="".join(map(wrapper, ops)))
    attrs = ATTRS.format(methods="".join(attr_factory(*option) for option in options))
    return {
        MAIN / "resources/headrace/ops.pb": exported,
        MAIN / "java/headrace/RawOps.java": (HEADER + raw_ops).encode(),
        MAIN / "java/headrace/Attrs.java": (HEADER + attrs).encode(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--check", action="store_true", help="fail if a file is stale")
    args = parser.parse_args()
    for path, content in generated_files(args.binary).items():
        if not args.check:
            path.write_bytes(content)
        elif path.read_bytes() != content:
            sys.exit(f"{path.relative_to(ROOT)} is stale: run ./dev generate")


if __name__ == "__main__":
    main()
