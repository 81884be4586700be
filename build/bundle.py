"""Fills a folder with the server and all that it needs but glibc. The folder can be moved.

bin/       headrace, and any further programs
lib/       the toolchain's libraries that they load, and any plugins
licenses/  a folder for each package that any of this comes from
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import conda

ROOT = Path(__file__).resolve().parents[1]
STRIP = conda.PREFIX / "bin/x86_64-conda-linux-gnu-strip"
PATCHELF = conda.PREFIX / "bin/patchelf"
GLIBC_PACKAGE = "sysroot_linux-64"
GLIBC = ("libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "libresolv.so.2", "librt.so.1")
# Compiled into the server, so no library gives them away.
HEADER_ONLY = ("cli11", "cpp-httplib", "eigen", "nlohmann_json")
# OpenSSL reads its settings and modules from the prefix that it was installed in. On another
# machine anyone might own that path, so it is replaced by one that only root can make.
SETTINGS_FOLDER = b"/etc/headrace"


def libraries(program: Path) -> dict[str, Path]:
    """All that it loads, by the name that it asks for. A missing library is the empty path."""
    listing = subprocess.run(["ldd", program], capture_output=True, text=True, check=False)
    if listing.returncode:
        sys.exit(f"{program} is not a program or a shared library: {listing.stderr.strip()}")
    found = re.findall(r"^\s*(\S+) => (?:not found|(.+) \(0x\w+\))$", listing.stdout, re.MULTILINE)
    return {name: Path(path).resolve() if path else Path() for name, path in found}


def copy_relocated(source: Path, copy: Path, search_path: str | None = None) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([STRIP, "--strip-unneeded", "-o", copy, source], check=True)
    copy.chmod(0o755)
    if search_path:
        # An RPATH, unlike a RUNPATH, comes before the LD_LIBRARY_PATH of a user's other programs.
        subprocess.run([PATCHELF, "--force-rpath", "--set-rpath", search_path, copy], check=True)
    contents, prefix = copy.read_bytes(), bytes(conda.PREFIX)
    if prefix in contents:
        same_length = SETTINGS_FOLDER.ljust(len(prefix), b"/")[: len(prefix)]
        copy.write_bytes(contents.replace(prefix, same_length))


def write_licenses(folder: Path, packages: Iterable[conda.Package]) -> None:
    index = ["Parts of these conda-forge packages are included. Their recipes name the sources.\n"]
    for package in sorted(set(packages), key=lambda package: package.name):
        texts = package.license_files()
        if "GCC-exception" in package.license:  # These come with the exception, but not the GPL.
            linker = conda.packages()["ld_impl_linux-64"]
            texts += [path for path in linker.license_files() if path.name == "COPYING3"]
        (folder / package.name).mkdir(parents=True)
        for text in texts:
            shutil.copyfile(text, folder / package.name / text.name)
        index.append(f"{package.name}={package.version}={package.build}: {package.license}")
    (folder / "INDEX").write_text("\n".join(index) + "\n")


def bundle(
    folder: Path, server: Path, programs: Sequence[Path] = (), plugins: Sequence[Path] = ()
) -> None:
    """Replaces `folder`. What programs and plugins load from outside the toolchain stays out."""
    needed = libraries(server)
    for name, path in needed.items():
        if name not in GLIBC and not path.is_relative_to(conda.PREFIX):
            sys.exit(f"{server} was not built with {conda.PREFIX}: its {name} is not from there")
    for path in [*programs, *plugins]:
        needed = libraries(path) | needed
    ours = {name: path for name, path in needed.items() if path.is_relative_to(conda.PREFIX)}

    shutil.rmtree(folder, ignore_errors=True)
    copy_relocated(server, folder / "bin/headrace", "$ORIGIN/../lib")
    for program in programs:
        copy_relocated(program, folder / "bin" / program.name, "$ORIGIN/../lib")
    for plugin in plugins:
        copy_relocated(plugin, folder / "lib" / plugin.name, "$ORIGIN:/usr/local/cuda/lib64")
    for name, path in ours.items():
        copy_relocated(path, folder / "lib" / name)  # Each already looks beside itself.
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE")
    headers = [conda.packages()[name] for name in HEADER_ONLY]
    write_licenses(folder / "licenses", [*map(conda.owner, ours.values()), *headers])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("server", type=Path, help="the built headrace")
    parser.add_argument("folder", type=Path, help="is replaced")
    parser.add_argument("--program", type=Path, action="append", default=[], help="goes in bin/")
    parser.add_argument("--plugin", type=Path, action="append", default=[], help="goes in lib/")
    args = parser.parse_args()
    bundle(args.folder, args.server, args.program, args.plugin)


if __name__ == "__main__":
    main()
