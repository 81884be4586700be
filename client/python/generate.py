"""Writes the client's generated files from protos/ and from the op table of a built binary."""

import argparse
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = Path(__file__).resolve().with_name("headrace")

# What programs set or keep on the client's side, and the server has no use for.
CLIENT_MESSAGES = """
message_type {
  name: "GPUOptions"
  field { name: "per_process_gpu_memory_fraction" number: 1 type: TYPE_DOUBLE }
  field { name: "allow_growth" number: 4 type: TYPE_BOOL }
  field { name: "visible_device_list" number: 5 type: TYPE_STRING }
}
message_type {
  name: "CheckpointState"
  field { name: "model_checkpoint_path" number: 1 type: TYPE_STRING }
  field { name: "all_model_checkpoint_paths" number: 2 type: TYPE_STRING label: LABEL_REPEATED }
}
"""
CLIENT_CONFIG_FIELDS = """
field { name: "inter_op_parallelism_threads" number: 5 type: TYPE_INT32 }
field { name: "gpu_options" number: 6 type: TYPE_MESSAGE type_name: ".headrace.pb.GPUOptions" }
"""
HEADER = '''"""One function for each op, with the op's own argument names.

Generated from the op table by `./dev generate`. Do not edit.
"""
# ruff: noqa
# fmt: off

from __future__ import annotations

import typing as _t

from headrace._core.build import apply as _apply

if _t.TYPE_CHECKING:
    from collections.abc import Sequence

    from headrace._core.attrs import FunctionLike
    from headrace._core.dtypes import DTypeLike
    from headrace._core.nodes import Operation, Tensor, TensorLike
    from headrace._core.tensor_shape import ShapeLike
'''
ATTR_TYPES = {
    "bool": "bool",
    "float": "float",
    "func": "FunctionLike",
    "int": "int",
    "shape": "ShapeLike",
    "string": "str | bytes",
    "tensor": "object",
    "type": "DTypeLike",
}


def descriptors() -> Any:
    """The client's messages as a FileDescriptorSet, which suits every protobuf runtime."""
    with tempfile.NamedTemporaryFile() as output:
        protoc = Path(sys.executable).with_name("protoc")
        sources = ["protos/master.proto", "protos/op_table.proto"]
        subprocess.check_call([protoc, "--include_imports", "-o", output.name, *sources], cwd=ROOT)
        files = descriptor_pb2.FileDescriptorSet.FromString(output.read())
    config = next(file for file in files.file if file.name == "protos/config.proto")
    text_format.Merge(CLIENT_MESSAGES, config)
    options = next(message for message in config.message_type if message.name == "ConfigProto")
    text_format.Merge(CLIENT_CONFIG_FIELDS, options)
    return files


def exported_ops(binary: str, files: Any) -> Any:
    pool = descriptor_pool.DescriptorPool()
    for file in files.file:
        pool.Add(file)
    message = message_factory.GetMessageClass(pool.FindMessageTypeByName("headrace.pb.ExportedOps"))
    return message.FromString(subprocess.check_output([binary, "ops", "--proto"]))


def is_list(arg: Any) -> bool:
    return bool(arg.number_attr or arg.type_list_attr)


def attr_parameter(attr: Any) -> str:
    """None stands for a default that has no plain literal."""
    kind = attr.type.removeprefix("list(").removesuffix(")")
    hint = ATTR_TYPES[kind] if kind == attr.type else f"Sequence[{ATTR_TYPES[kind]}]"
    if not attr.HasField("default_value"):
        return f"{attr.name}: {hint}"
    value = attr.default_value
    literals = {"bool": value.b, "int": value.i, "string": value.s.decode()}
    if math.isfinite(value.f):
        literals["float"] = float(f"{value.f:.7g}")
    if attr.type == "list(int)":
        literals[attr.type] = tuple(value.list.i)
    if attr.type in literals:
        return f"{attr.name}: {hint} = {literals[attr.type]!r}"
    return f"{attr.name}: {hint} | None = None"


def wrapper(op: Any) -> str:
    inferred = {n for a in op.input_arg for n in (a.type_attr, a.number_attr, a.type_list_attr)}
    attrs = [attr for attr in op.attr if attr.name not in inferred]
    attrs.sort(key=lambda attr: attr.HasField("default_value"))
    parameters = [
        *(
            f"{a.name}: {'Sequence[TensorLike]' if is_list(a) else 'TensorLike'}"
            for a in op.input_arg
        ),
        *map(attr_parameter, attrs),
        "name: str | None = None",
    ]
    outputs = ["list[Tensor]" if is_list(arg) else "Tensor" for arg in op.output_arg] or [
        "Operation"
    ]
    result = outputs[0] if len(outputs) == 1 else f"tuple[{', '.join(outputs)}]"
    inputs = ", ".join(arg.name for arg in op.input_arg)
    values = ", ".join(f"{attr.name!r}: {attr.name}" for attr in attrs)
    return (
        f"def {op.name}({', '.join(parameters)}) -> {result}:\n"
        f"    return _t.cast({result!r}, _apply({op.name!r}, [{inputs}], {{{values}}}, name))\n"
    )


def generated_files(binary: str) -> dict[Path, bytes]:
    files = descriptors()
    table = exported_ops(binary, files)
    wrappers = [wrapper(op) for op in table.op if not op.name.startswith("_")]
    return {
        PACKAGE / "_core/protos.binpb": files.SerializeToString(deterministic=True),
        PACKAGE / "_core/op_table.binpb": table.SerializeToString(deterministic=True),
        PACKAGE / "raw_ops.py": "\n".join([HEADER, *wrappers]).encode(),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", default=str(ROOT / "bazel-bin/server/headrace"))
    parser.add_argument("--check", action="store_true", help="name stale files; write nothing")
    args = parser.parse_args()
    stale = False
    for path, content in generated_files(args.binary).items():
        if not args.check:
            path.write_bytes(content)
        elif not path.exists() or path.read_bytes() != content:
            print(f"{path.relative_to(ROOT)} is stale: run ./dev generate")
            stale = True
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
