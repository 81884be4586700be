"""Times Headrace beside TensorFlow's own server and other runtimes.

Results are compared before they are timed, and a ratio above 1 means that Headrace is better.
"""

import argparse
import importlib
import os
from pathlib import Path

from bench.goals import GOALS
from bench.report import Report
from cluster import QUIET_ENVIRONMENT

SECTIONS = {
    "rows": "every row",
    "eager": "a remote op, a remote tf.function and ParameterServerStrategy, from TensorFlow 2",
    "network": "tasks in separate network namespaces, with and without TLS, beside a raw TCP copy",
    "native": "a null step from the C++ client",
    "concurrency": "steps a second and p99 with 1, 8 and 64 clients",
    "tasks": "a step over 2, 8 and 32 tasks",
    "graphs": "time and memory for graphs of 10^4, 10^5 and 10^6 nodes",
    "first_result": "from a new session to ResNet-50's first result",
    "runtimes": "four models beside in-process TensorFlow and ONNX Runtime, which it installs",
    "soak": "errors and memory in a million steps over three tasks; only when it is named",
}


def _parse_arguments() -> argparse.Namespace:
    sections = "".join(f"  {name:14}{what}\n" for name, what in SECTIONS.items())
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog=f"sections:\n{sections}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    names = f"a section, or one of the rows {', '.join(GOALS)}; by default, all but soak"
    parser.add_argument("names", nargs="*", metavar="NAME", help=names)
    parser.add_argument("--seconds", type=float, default=2, help="for each row and server")
    parser.add_argument("--steps", type=int, default=1_000_000, help="for soak")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save the figures there")
    args = parser.parse_args()
    if unknown := set(args.names) - {*GOALS, *SECTIONS}:
        parser.error(f"unknown rows or sections: {', '.join(sorted(unknown))}")
    if not (args.seconds > 0 and args.steps > 0):
        parser.error("--seconds and --steps must be positive")
    return args


def main() -> None:
    args = _parse_arguments()
    for variable, value in QUIET_ENVIRONMENT.items():
        os.environ.setdefault(variable, value)

    # Sections are imported late: TensorFlow takes seconds to load, and not all of them need it.
    report = Report(args.json)
    if (rows := [name for name in args.names if name in GOALS]) and "rows" not in args.names:
        report.add("rows", importlib.import_module("bench.rows").run(args.seconds, rows))
    for name in SECTIONS:
        if name in args.names or not (args.names or name == "soak"):
            amount = args.steps if name == "soak" else args.seconds
            report.add(name, importlib.import_module(f"bench.{name}").run(amount))


if __name__ == "__main__":
    main()
