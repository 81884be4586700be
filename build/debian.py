"""Installs the Debian packages of what conda-forge does not have."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping

# The exit status when packages are missing and a caller may do without them.
UNAVAILABLE = 77


def require(purpose: str, missing: Callable[[], list[str]]) -> None:
    """Installs what `missing` lists, if this is root on a system with apt, or else exits."""
    can_install = os.geteuid() == 0 and shutil.which("apt-get")
    if missing() and can_install:
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for arguments in (["update"], ["install", "--no-install-recommends", *missing()]):
            command = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300", *arguments]
            subprocess.run(command, env=environment, stdout=sys.stderr, check=False)
    if names := missing():
        print(f"{purpose} needs these Debian packages:", *names, file=sys.stderr)
        sys.exit(1 if can_install or os.environ.get("CI") else UNAVAILABLE)


def require_programs(purpose: str, programs: Mapping[str, str]) -> None:
    """`programs` maps each package to a program of it."""
    require(purpose, lambda: [name for name in programs if not shutil.which(programs[name])])
