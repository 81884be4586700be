"""Runs the linters, or with --fix the formatters, on the given files or on all. Run it by ./dev."""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import java
from tidy import CACHE, output_of, tidy

TOOLCHAIN = CACHE / "toolchain" / "bin"
PYTHON_TOOLS = CACHE / "python" / "bin"
LINTERS = CACHE / "linters" / "bin"
CLIENT = "client/python/"  # Has stricter settings of its own.


def passes(tool: Path, arguments: Sequence[str], files: Sequence[str]) -> bool:
    return not files or subprocess.run([tool, *arguments, *files], check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true")
    parser.add_argument("paths", nargs="*")
    args = parser.parse_args()
    listing = output_of("git", "ls-files", "-z", "-co", "--exclude-standard", "--", *args.paths)
    files = [name for name in listing.split("\0") if Path(name).is_file()]

    def ending(*endings: str) -> list[str]:
        return [name for name in files if name.endswith(endings)]

    clang_format, cpp = TOOLCHAIN / "clang-format", ending(".cc", ".cu", ".h", ".proto", ".java")
    buildifier, starlark = TOOLCHAIN / "buildifier", ending(".bazel", ".bzl", ".BUILD", "WORKSPACE")
    ruff, python = PYTHON_TOOLS / "ruff", ending(".py")
    mypy, client = PYTHON_TOOLS / "mypy", [f for f in python if f.startswith(CLIENT)]
    shell = [name for name in files if name.endswith(".sh") or name in ("dev", ".ci/run")]
    charts = sorted({str(Path(*Path(f).parts[:3])) for f in files if f.startswith("deploy/helm/")})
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
            passes(mypy, [], [f for f in python if not f.startswith(("tests/", CLIENT))]),
            passes(mypy, [f"--config-file={CLIENT}pyproject.toml"], client),
            passes(LINTERS / "shellcheck", [], shell),
            passes(LINTERS / "helm", ["lint", "--strict", "--quiet"], charts),
            not ending(".java") or java.lint(),
            tidy(ending(".cc")),
        ]
        print("lint:", "clean" if all(results) else "failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
