"""Fixtures of the tests that `./dev test --deploy` runs."""

import os

import pytest

import debian
from browser import load
from cluster import QUIET_ENVIRONMENT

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
