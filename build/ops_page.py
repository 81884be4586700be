"""Writes docs/ops.md from the op table of a built binary."""

import argparse
import itertools
import subprocess
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
INTRODUCTION = """# Ops

Headrace has these {count} ops, with TensorFlow's signatures. Their kernels take the dtypes of
TensorFlow's CPU kernels, except that quantized, 4-bit and 8-bit float values are only moved, not
computed on. `headrace check MODEL` says whether a model needs anything else, and
[The page on moving](migrating.md#differences-in-graphs) lists the ops that behave
differently.

`build/ops_page.py` writes this page from `headrace ops`.
"""


def page(binary: str) -> str:
    listing = subprocess.check_output([binary, "ops"], text=True)
    names = [line.partition("(")[0] for line in listing.splitlines()]
    sections = [
        f"## {letter}\n\n{textwrap.fill(', '.join(group), 100)}\n"
        for letter, group in itertools.groupby(names, lambda name: name[0])
    ]
    return "\n".join([INTRODUCTION.format(count=len(names)), *sections])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", default=str(ROOT / "bazel-bin/server/headrace"))
    parser.add_argument("--print", action="store_true", help="instead of writing the file")
    args = parser.parse_args()
    if args.print:
        print(page(args.binary), end="")
    else:
        (ROOT / "docs/ops.md").write_text(page(args.binary))
