"""The archive and the wheel, on a machine that has neither the toolchain nor the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import pytest

import headrace as tf
from certificates import Authority
from cluster import ROOT
from machines import Machine

TOOLCHAIN = Path(os.environ["HEADRACE_CACHE"], "toolchain").resolve()


@pytest.fixture(scope="module")
def packages(dev):
    archive, wheel = dev("package")
    return {"archive": archive, "wheel": wheel}


@pytest.fixture(scope="module")
def unpacked(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moved here")
    with tarfile.open(packages["archive"]) as archive:
        archive.extractall(folder, filter="data")
    [top] = folder.iterdir()
    return top.rename(folder / "another name")


@pytest.fixture
def plain(tmp_path):
    with Machine(tmp_path) as machine:
        machine.env["PATH"] = "/usr/bin:/usr/sbin"
        for folder in (TOOLCHAIN, ROOT):
            machine.output("mount", "-t", "tmpfs", "hidden", folder)
        yield machine


def check_model_runs(machine, headrace):
    """Its product is large enough for oneDNN."""
    x, weights = np.random.default_rng(1).normal(size=(2, 256, 256)).astype(np.float32)
    with tf.Graph().as_default() as graph:
        tf.nn.relu(tf.matmul(tf.placeholder(tf.float32, name="x"), weights), name="y")
    (machine.folder / "model.pb").write_bytes(graph.as_graph_def().SerializeToString())
    np.save(machine.folder / "x.npy", x)
    machine.output(headrace, "run", "model.pb", "--feed", "x=x.npy", "--out", "results")
    result = np.load(machine.folder / "results/y.npy")
    np.testing.assert_allclose(result, np.maximum(x @ weights, 0), atol=1e-3)


def test_the_archive_runs_a_model_through_a_link(unpacked, plain):
    (plain.folder / "headrace").symlink_to(unpacked / "bin/headrace")
    check_model_runs(plain, "./headrace")


def test_the_archive_prefers_its_own_libraries(packages, unpacked, plain):
    for name in ("libstdc++.so.6", "libcrypto.so.3"):
        (plain.folder / name).write_text("another program's")
    environment = {"LD_LIBRARY_PATH": str(plain.folder)}
    name, version = plain.output(unpacked / "bin/headrace", "--version", env=environment).split()
    assert packages["archive"].name.startswith(f"{name}-{version}-")


def test_the_archive_trusts_the_authorities_of_the_system(unpacked, plain):
    authority = Authority(plain.folder)
    certificate, key = authority.issue("server")
    headrace = unpacked / "bin/headrace"
    plain.start(headrace, "serve", "--tls-cert", certificate, "--tls-key", key)
    plain.wait_until(lambda: "listening" in plain.log())
    assert plain.run(headrace, "devices", "grpcs://localhost:2222").returncode != 0
    plain.replace_file("/etc/ssl/certs/ca-certificates.crt", authority.certificate.read_text())
    assert "/job:worker" in plain.output(headrace, "devices", "grpcs://localhost:2222")


def test_the_archive_names_no_path_of_the_toolchain(unpacked):
    files = [path for path in unpacked.rglob("*") if path.is_file()]
    assert unpacked / "lib/libcrypto.so.3" in files
    assert [path for path in files if bytes(TOOLCHAIN) in path.read_bytes()] == []


def test_the_archive_has_the_licences(unpacked):
    def text(package):
        return "".join(path.read_text() for path in (unpacked / "licenses" / package).iterdir())

    assert "Apache License" in (unpacked / "LICENSE").read_text()
    assert "Apache License" in text("libgrpc")
    assert "Mozilla Public License" in text("eigen")
    assert "GNU GENERAL PUBLIC LICENSE" in text("libstdcxx")
    assert "RUNTIME LIBRARY EXCEPTION" in text("libstdcxx")


def test_a_binary_from_another_toolchain_is_refused(unpacked):
    environment = os.environ | {"HEADRACE_BINARY": str(unpacked / "bin/headrace")}
    done = subprocess.run(
        [ROOT / "dev", "package"], env=environment, capture_output=True, text=True
    )
    assert done.returncode != 0
    assert "was not built with" in done.stderr


def test_the_wheel_gives_a_session_and_the_command(packages, plain):
    wheel = shutil.copy(packages["wheel"], plain.folder)
    program = shutil.copy(ROOT / "client/python/examples/hello.py", plain.folder)
    # NumPy, gRPC and Protobuf are those of the tests' Python.
    plain.output(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "venv")
    plain.output("venv/bin/python", "-m", "pip", "install", "--no-index", "--no-compile", wheel)
    assert float(plain.output("venv/bin/python", program)) == pytest.approx(3)
    check_model_runs(plain, "venv/bin/headrace")
    assert plain.run("venv/bin/headrace", "run", "absent.pb").returncode == 1
