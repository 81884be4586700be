"""Writes the archive and the wheel to dist/, and prints their paths. Run it by ./dev package."""

import argparse
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import conda
from bundle import GLIBC_PACKAGE, ROOT, bundle

DIST = ROOT / "dist"
CLIENT = ROOT / "client/python"
VERSION = tomllib.loads((CLIENT / "pyproject.toml").read_text())["project"]["version"]
# The Python client looks for bin/headrace in this package, beside its own.
SERVER_PACKAGE = "headrace_server"


def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """Leaves out who made the file, and their umask."""
    mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry.replace(uid=0, gid=0, uname="", gname="", mode=mode, deep=False)


def write_archive(folder: Path, name: str) -> Path:
    path = DIST / f"{name}-linux-x86_64.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(folder, name, filter=anonymous)
    return path


def run_module(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *arguments], stdout=subprocess.DEVNULL, check=True)


def write_wheel(folder: Path, work: Path, build_tag: str | None) -> Path:
    """The client's own wheel, with the server and the `headrace` command added."""
    source, unpacked = work / "source", work / "unpacked" / f"headrace-{VERSION}"
    shutil.copytree(CLIENT, source, ignore=shutil.ignore_patterns("build", "*.egg-info", ".*"))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    run_module("pip", "wheel", *offline, "--wheel-dir", work, source)
    run_module("wheel", "unpack", next(work.glob("*.whl")), "--dest", unpacked.parent)

    shutil.copytree(folder, unpacked / SERVER_PACKAGE)
    shutil.copyfile(ROOT / "build/wheel_command.py", unpacked / SERVER_PACKAGE / "__init__.py")
    metadata = unpacked / f"headrace-{VERSION}.dist-info"
    (metadata / "entry_points.txt").write_text(
        f"[console_scripts]\nheadrace = {SERVER_PACKAGE}:main\n"
    )
    glibc = conda.packages()[GLIBC_PACKAGE].version.replace(".", "_")
    (metadata / "WHEEL").write_text(
        "Wheel-Version: 1.0\nGenerator: headrace\nRoot-Is-Purelib: false\n"
        f"Tag: py3-none-manylinux_{glibc}_x86_64\n"
    )
    tag = ["--build-number", build_tag] if build_tag else []
    run_module("wheel", "pack", unpacked, "--dest-dir", unpacked.parent, *tag)
    wheel = next(unpacked.parent.glob("*.whl"))
    return Path(shutil.move(wheel, DIST / wheel.name))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev package [--cuda]", description=__doc__)
    parser.add_argument("server", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--cuda", type=Path, metavar="PLUGIN", help=argparse.SUPPRESS)
    args = parser.parse_args()
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor() as pool:
        folder = Path(work, "bundle")
        bundle(folder, args.server, plugins=[args.cuda] if args.cuda else [])
        name = f"headrace-{VERSION}-cuda" if args.cuda else f"headrace-{VERSION}"
        archive = pool.submit(write_archive, folder, name)
        wheel = write_wheel(folder, Path(work), "1cuda" if args.cuda else None)
        print(archive.result(), wheel, sep="\n")


if __name__ == "__main__":
    main()
