"""Runs each test that asks for `network` in namespaces of its own."""

import os
import subprocess
import sys

import pytest

import debian
import headrace as tf
import namespaces

PACKAGES = {"iproute2": "tc", "nftables": "nft", "util-linux": "nsenter", "mount": "mount"}
TIMEOUT_S = 200


@pytest.fixture(autouse=True)
def _fresh_graph():
    tf.reset_default_graph()


@pytest.fixture(scope="session")
def isolation():
    """The words that isolate a command. Skips where that cannot be, except in CI."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    try:
        debian.require_programs("Testing across hosts", PACKAGES)
        return namespaces.isolation()
    except SystemExit:
        give_up(f"needs the Debian packages {', '.join(PACKAGES)} on PATH")
    except namespaces.Unavailable as cause:
        give_up(f"needs network namespaces and nftables: {cause}")


@pytest.fixture
def network(request, isolation):
    """An indirect parameter is its subnet. It is None in the process that only starts the test."""
    if not namespaces.is_isolated():
        yield None
        return
    with namespaces.Network(getattr(request, "param", namespaces.IPV4)) as made:
        yield made


def pytest_pyfunc_call(pyfuncitem):
    if "network" not in pyfuncitem.fixturenames or namespaces.is_isolated():
        return None
    again = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", pyfuncitem.nodeid]
    done = subprocess.run(
        [*pyfuncitem.funcargs["isolation"], *again],
        cwd=pyfuncitem.config.rootpath,
        capture_output=True,
        text=True,
        timeout=TIMEOUT_S,
    )
    if done.returncode:
        pytest.fail(done.stdout + done.stderr, pytrace=False)
    return True
