"""Fixtures of the tests that `./dev test --deploy` runs."""

import os
import subprocess
from pathlib import Path

import pytest

import debian
from browser import load
from cluster import BINARY, QUIET_ENVIRONMENT, ROOT
from containers import Image

for _name, _value in QUIET_ENVIRONMENT.items():
    os.environ.setdefault(_name, _value)  # Must be in place before TensorFlow is imported.

# Each package, and a program of it.
DEBIAN_PACKAGES = {
    "buildah": "buildah",
    "chromium-headless-shell": "chromium-headless-shell",
    "dnsmasq-base": "dnsmasq",
    "iproute2": "ip",
    "munge": "munged",
    "runc": "runc",
    "slurm-client": "sbatch",
    "slurmctld": "slurmctld",
    "slurmd": "slurmd",
    "umoci": "umoci",
}


def pytest_sessionstart():
    debian.require_programs("./dev test --deploy", DEBIAN_PACKAGES)


@pytest.fixture
def browser():
    """`browser(url, screenshot=None)` gives the page's DOM: see `browser.load`."""
    return load


@pytest.fixture(scope="session")
def dev():
    """Runs a command of ./dev on the server under test, and gives the paths that it prints."""

    def run(*arguments: str) -> list[Path]:
        environment = os.environ | {"HEADRACE_BINARY": BINARY}
        printed = subprocess.check_output([ROOT / "dev", *arguments], env=environment, text=True)
        return [Path(line) for line in printed.splitlines()]

    return run


@pytest.fixture(scope="session")
def image(dev, tmp_path_factory):
    [archive] = dev("image")
    return Image(archive, tmp_path_factory.mktemp("image"))
