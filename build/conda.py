"""What the toolchain's prefix holds: its packages, their files and their licences."""

import functools
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

PREFIX = (Path(os.environ["HEADRACE_CACHE"]) / "toolchain").resolve()


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    license: str
    files: tuple[str, ...]  # Relative to the prefix.
    download: Path  # Its folder in the installer's cache.

    def license_files(self) -> list[Path]:
        """Most packages do not install theirs, so they come from the installer's cache."""
        found = [path for path in (self.download / "info/licenses").rglob("*") if path.is_file()]
        found += [PREFIX / name for name in self.files if "share/licenses/" in name]
        if not found:
            sys.exit(
                f"The licence of {self.name} is gone from {self.download}, as after a cleaning of"
                f" the installer's cache. Delete {PREFIX} and try again."
            )
        return found


@functools.cache
def packages() -> dict[str, Package]:
    found = {}
    for path in PREFIX.glob("conda-meta/*.json"):
        record = json.loads(path.read_text())
        found[record["name"]] = Package(
            name=record["name"],
            version=record["version"],
            build=record["build"],
            license=record.get("license", ""),
            files=tuple(record["files"]),
            download=Path(record.get("extracted_package_dir") or record["link"]["source"]),
        )
    return found


def owner(path: Path) -> Package:
    """The package that installed a file, or the file that a link leads to."""
    name = str(path.resolve().relative_to(PREFIX))
    return next(package for package in packages().values() if name in package.files)
