"""The C++ client as users get it, and against TensorFlow's server. The rest is in tests/cpp."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from cluster import BINARY, ROOT, TENSORFLOW_SERVER, Cluster

CLIENT = ROOT / "client/cpp"


def output_of(*command: str | Path, **options: object) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_embedded_op_table_is_fresh() -> None:
    export = subprocess.run([BINARY, "ops", "--proto"], capture_output=True, check=True).stdout
    library = (ROOT / "bazel-bin/client/cpp/libheadrace.so").read_bytes()
    assert len(export) > 100_000
    assert library.count(export) == 1, "run ./dev generate"


def test_the_example_builds_and_runs_outside_the_checkout(tmp_path: Path, target: str) -> None:
    cache = Path(sys.prefix).parent
    folder = tmp_path / "my library"
    output_of(CLIENT / "install.sh", cache / "toolchain", folder)
    shutil.copy(CLIENT / "example/fit_line.cc", tmp_path)
    sanitized = b"__asan_init" in (folder / "lib/libheadrace.so").read_bytes()
    flags = ["-fsanitize=address,undefined", "-U__SANITIZE_ADDRESS__"] if sanitized else []
    compiler = cache / "toolchain/bin/x86_64-conda-linux-gnu-c++"
    output_of(compiler, "fit_line.cc", f"@{folder}/flags", *flags, cwd=tmp_path)
    assert output_of(tmp_path / "a.out", target, env={}) == "y = 3.00 * x + 2.00\n"


def test_sessions_work_on_tensorflows_server(cluster_pool: Callable[..., Cluster]) -> None:
    target = cluster_pool({"worker": 1}, command=TENSORFLOW_SERVER).targets["worker:0"]
    report = output_of(
        ROOT / "bazel-bin/tests/cpp/client_test",
        "--gtest_filter=SessionTest.*",
        env={**os.environ, "TENSORFLOW_TARGET": target},
        timeout=200,
    )
    assert "[       OK ] SessionTest.WatchesValuesByFrameAndIteration" in report
