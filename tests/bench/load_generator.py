"""Runs load.cc, which makes null steps from the C++ client. HEADRACE_LOAD names another build."""

import json
import os
import shutil
import subprocess
from typing import NamedTuple

from bench.report import Skipped
from cluster import ROOT

BINARY = os.environ.get("HEADRACE_LOAD", str(ROOT / "bazel-bin/tests/bench/load"))


class Load(NamedTuple):
    steps: int
    seconds: float
    p50_us: float
    p99_us: float


def require_generator() -> None:
    if not shutil.which(BINARY):
        raise Skipped(f"there is no load generator at {BINARY}: build //tests/bench:load")


def generate(target: str, clients: int, seconds: float, *, grpc_only: bool) -> Load:
    command = [BINARY, target, str(clients), str(seconds), *(["grpc"] if grpc_only else [])]
    return Load(**json.loads(subprocess.check_output(command)))
