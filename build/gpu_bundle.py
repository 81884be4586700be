"""Writes the archive of GPU tests to dist/, and prints its path. Run it by ./dev gpu-bundle."""

import shutil
import sys
import tempfile
from pathlib import Path

from bundle import ROOT, bundle
from package import DIST, VERSION, write_archive

BUILT = ROOT / "bazel-bin"
PROGRAMS = [BUILT / "tests/gpu" / name for name in ("gpu_test", "gpu_bench", "cuda_bench")]
PLUGINS = [
    BUILT / "kernels/cuda/libheadrace_cuda.so",
    BUILT / "kernels/gpu/simulator/libheadrace_simulator.so",
]
MAX_BYTES = 55 << 20


def main() -> None:
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        folder = Path(work, "bundle")
        bundle(folder, BUILT / "server/headrace", PROGRAMS, PLUGINS)
        for name in ("check.sh", "torch_bench.py"):
            shutil.copy(ROOT / "tests/gpu" / name, folder)
        archive = write_archive(folder, f"headrace-{VERSION}-gpu-tests")
    if archive.stat().st_size > MAX_BYTES:
        sys.exit(f"{archive} is larger than {MAX_BYTES >> 20} MiB")
    print(archive)


if __name__ == "__main__":
    main()
