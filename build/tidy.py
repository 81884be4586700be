"""Runs clang-tidy with Bazel's compiler flags, on the files that have not passed as they are."""

import functools
import hashlib
import itertools
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CACHE = Path(os.environ["HEADRACE_CACHE"])
PREFIX = CACHE / "toolchain"
PASSES = CACHE / "tidy"
GENERATED = Path("bazel-bin")
PROJECT_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
GCC_ONLY = ("-fno-canonical-system-headers", "-fpch-deps")
TARGET = "x86_64-conda-linux-gnu"
# Parsing these takes most of clang-tidy's time, so they are precompiled.
COMMON_HEADERS = [
    *("algorithm", "cmath", "condition_variable", "deque", "future", "numeric", "random", "ranges"),
    *("absl/container/flat_hash_map.h", "absl/container/inlined_vector.h"),
    *("absl/strings/str_format.h", "absl/strings/str_join.h", "absl/strings/str_split.h"),
    "kernels/core/op_table.h",
]
PROTOBUF_HEADERS = ["protos/graph.pb.h"]
TEST_HEADERS = ["gmock/gmock.h", "gtest/gtest.h"]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def compile_commands() -> dict[str, list[str]]:
    """Each source file's compiler arguments, for use in the checkout.

    Bazel's own folder is of no use here, since every build lays it out anew.
    """
    quiet = ["--ui_event_filters=-info", "--noshow_progress"]
    output_of("./dev", "bazel", "build", *quiet, "//protos:all")
    actions = "mnemonic(CppCompile,deps(//tests/fuzz)+//...)"  # The fuzzers are manual.
    query = output_of("./dev", "bazel", "aquery", *quiet, "--output=jsonproto", actions)
    commands = {}
    for action in json.loads(query)["actions"]:
        arguments = [
            re.sub("^external/conda", str(PREFIX), argument)
            for argument in action["arguments"]
            if argument not in GCC_ONLY
        ]
        commands[arguments[arguments.index("-c") + 1]] = arguments
    return commands


@functools.cache
def inputs_of(source: str) -> list[Path]:
    """The project's files on which clang-tidy's verdict depends."""
    seen, pending = set(), [Path(source), Path(".clang-tidy"), Path("build/toolchain.txt")]
    while pending:
        path = pending.pop()
        seen.add(path)
        for name in PROJECT_INCLUDE.findall(path.read_text()):
            pending += [p for p in (Path(name), GENERATED / name) if p.exists() and p not in seen]
    return sorted(seen)


def stamp_of(source: str, arguments: Sequence[str]) -> Path:
    digest = hashlib.sha256(" ".join(arguments).encode())
    for path in inputs_of(source):
        digest.update(path.read_bytes())
    return PASSES / digest.hexdigest()


def headers_for(source: str) -> tuple[str, ...]:
    uses_protobuf = any(path.name.endswith(".pb.h") for path in inputs_of(source))
    is_test = source.endswith("_test.cc")
    return (*COMMON_HEADERS, *PROTOBUF_HEADERS * uses_protobuf, *TEST_HEADERS * is_test)


def clang_flags(arguments: Sequence[str]) -> list[str]:
    """What matters for parsing, in a form that all files' precompiled headers agree on."""
    flags = [
        f"--target={TARGET}",
        f"--gcc-toolchain={PREFIX}",
        f"--sysroot={PREFIX / TARGET}/sysroot",
    ]
    for previous, flag in itertools.pairwise(arguments):
        is_path = previous in ("-iquote", "-isystem") or flag in ("-iquote", "-isystem")
        if is_path or (flag.startswith(("-D", "-W", "-std=")) and "FORTIFY" not in flag):
            flags.append(flag)
    return [*flags, "-Wreserved-identifier", "-Wno-unknown-warning-option"]


def tidy(sources: Sequence[str]) -> bool:
    if not sources:
        return True
    folder, commands = str(Path.cwd()), compile_commands()
    database = [{"directory": folder, "file": f, "arguments": a} for f, a in commands.items()]
    Path("compile_commands.json").write_text(json.dumps(database))  # For editors.
    PASSES.mkdir(exist_ok=True)
    stamps = {source: stamp_of(source, commands[source]) for source in sources}
    stale = [source for source in sources if not stamps[source].exists()]
    config = f"--config-file={Path('.clang-tidy').resolve()}"

    def precompile(headers: Sequence[str], scratch: str) -> str:
        header = Path(tempfile.mkdtemp(dir=scratch)) / "common.h"
        header.write_text("".join(f'#include "{name}"\n' for name in headers))
        flags = clang_flags(commands["kernels/core/error.cc"])
        flags.append("-w")  # Generated headers have reserved names.
        flags += ["-fpch-instantiate-templates", "-x", "c++-header", "-o", f"{header}.pch"]
        subprocess.run([PREFIX / "bin/clang-22", *flags, header], check=True)
        return f"{header}.pch"

    def check(source: str, precompiled: str) -> bool:
        command = [str(PREFIX / "bin/clang-tidy"), "--quiet", config, source, "--"]
        command += [*clang_flags(commands[source]), "-include-pch", precompiled]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
            return False
        stamps[source].touch()
        return True

    with (
        tempfile.TemporaryDirectory() as scratch,
        ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool,
    ):
        kinds = list({headers_for(source) for source in stale})
        built = dict(
            zip(kinds, pool.map(lambda kind: precompile(kind, scratch), kinds), strict=True)
        )
        return all(list(pool.map(lambda source: check(source, built[headers_for(source)]), stale)))
