"""Runs the linters, or with --fix the formatters, on the given files or on all. Run it by ./dev."""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CACHE = Path(os.environ["HEADRACE_CACHE"])
TOOLCHAIN = CACHE / "toolchain" / "bin"
PYTHON_TOOLS = CACHE / "python" / "bin"
TIDY_PASSES = CACHE / "tidy"
GENERATED = Path("bazel-bin")
PROJECT_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def passes(tool: Path, arguments: Sequence[str], files: Sequence[str]) -> bool:
    return not files or subprocess.run([tool, *arguments, *files], check=False).returncode == 0


def compile_commands() -> tuple[str, dict[str, list[str]]]:
    """The folder that Bazel compiles in, and each source file's compiler arguments."""
    quiet = ["--ui_event_filters=-info", "--noshow_progress"]
    output_of("./dev", "bazel", "build", *quiet, "//protos:all")
    query = output_of(
        "./dev", "bazel", "aquery", *quiet, "--output=jsonproto", "mnemonic(CppCompile,//...)"
    )
    commands = {}
    for action in json.loads(query)["actions"]:
        arguments = [a for a in action["arguments"] if a != "-fno-canonical-system-headers"]
        commands[arguments[arguments.index("-c") + 1]] = arguments
    return output_of("./dev", "bazel", "info", "execution_root").strip(), commands


def fingerprint(source: str, arguments: Sequence[str]) -> str:
    """Changes whenever clang-tidy's verdict on the file might."""
    seen, pending = set(), [Path(source), Path(".clang-tidy"), Path("build/toolchain.txt")]
    while pending:
        path = pending.pop()
        seen.add(path)
        for name in PROJECT_INCLUDE.findall(path.read_text()):
            pending += [p for p in (Path(name), GENERATED / name) if p.exists() and p not in seen]
    digest = hashlib.sha256(" ".join(arguments).encode())
    for path in sorted(seen):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def tidy(sources: Sequence[str]) -> bool:
    """Runs clang-tidy on the files that have not passed in their present form."""
    if not sources:
        return True
    folder, commands = compile_commands()
    database = [{"directory": folder, "file": f, "arguments": a} for f, a in commands.items()]
    Path("compile_commands.json").write_text(json.dumps(database))
    TIDY_PASSES.mkdir(exist_ok=True)
    root = Path.cwd()

    def check(source: str) -> bool:
        stamp = TIDY_PASSES / fingerprint(source, commands[source])
        if stamp.exists():
            return True
        command = [str(TOOLCHAIN / "clang-tidy"), "--quiet", f"-p={root}", source]
        command.append(f"--config-file={root / '.clang-tidy'}")
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
            return False
        stamp.touch()
        return True

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return all(list(pool.map(check, sources)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true")
    parser.add_argument("paths", nargs="*")
    args = parser.parse_args()
    listing = output_of("git", "ls-files", "-z", "-co", "--exclude-standard", "--", *args.paths)
    files = [name for name in listing.split("\0") if Path(name).is_file()]

    def ending(*endings: str) -> list[str]:
        return [name for name in files if name.endswith(endings)]

    clang_format, cpp = TOOLCHAIN / "clang-format", ending(".cc", ".h", ".proto")
    buildifier, starlark = TOOLCHAIN / "buildifier", ending(".bazel", ".bzl", ".BUILD", "WORKSPACE")
    ruff, python = PYTHON_TOOLS / "ruff", ending(".py")
    if args.fix:
        results = [
            passes(clang_format, ["-i"], cpp),
            passes(buildifier, [], starlark),
            passes(ruff, ["check", "--quiet", "--fix-only"], python),
            passes(ruff, ["format", "--quiet"], python),
        ]
    else:
        results = [
            passes(clang_format, ["--dry-run", "--Werror"], cpp),
            passes(buildifier, ["-mode=check", "-lint=warn"], starlark),
            passes(ruff, ["check", "--quiet"], python),
            passes(ruff, ["format", "--quiet", "--check"], python),
            passes(PYTHON_TOOLS / "mypy", [], [f for f in python if not f.startswith("tests/")]),
            tidy(ending(".cc")),
        ]
        print("lint:", "clean" if all(results) else "failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
