"""Builds the Java client, and runs its JUnit tests and its example against both servers."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tensorflow as tf
from tensorflow.python.framework import function

from certificates import Authority
from cluster import BINARY, ROOT, TENSORFLOW_SERVER, Cluster

CLIENT = ROOT / "client/java"
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
PACKAGES_MISSING = 77
TIMEOUT_S = 200


def run(*command, binary=BINARY, cwd=None):
    environment = os.environ | {"HEADRACE_BINARY": str(Path(binary).absolute())}
    return subprocess.run(
        command, capture_output=True, text=True, env=environment, cwd=cwd, timeout=TIMEOUT_S
    )


@pytest.fixture(scope="module")
def jar():
    """Also builds the tests' jar beside it."""
    command = [sys.executable, ROOT / "build/java.py", "--tests"]
    built = subprocess.run(command, capture_output=True, text=True)
    if built.returncode == PACKAGES_MISSING:
        pytest.skip(built.stderr)
    assert built.returncode == 0, built.stderr
    return built.stdout.strip()


def count_to(limit):
    start = [tf.constant(0.0), tf.constant(float(limit))]
    tf.while_loop(lambda i, j: tf.less(i, j), lambda i, j: (i + 1, j), start)


def nested():
    def body(i):
        return tf.while_loop(lambda j: j <= i, lambda j: [tf.add(j, 1, "next")], [0], name="inner")

    tf.while_loop(lambda i: i < 2, body, [0], name="outer")


def functions():
    triple = function.Defun(tf.float32, func_name="Triple")(lambda x: 3 * x)
    tf.identity(triple(2.0), name="six")


@pytest.fixture(scope="module")
def graphs(tmp_path_factory):
    """A folder of GraphDefs, whose loops are made of Switch and Merge."""
    folder = tmp_path_factory.mktemp("graphs")
    makers = {"count_to_1": lambda: count_to(1), "count_to_3": lambda: count_to(3)}
    was_v2 = tf.compat.v1.control_flow_v2_enabled()
    tf.compat.v1.disable_control_flow_v2()
    try:
        for name, make in (makers | {"nested": nested, "functions": functions}).items():
            with tf.Graph().as_default() as graph:
                make()
            (folder / f"{name}.pb").write_bytes(graph.as_graph_def().SerializeToString())
    finally:
        if was_v2:
            tf.compat.v1.enable_control_flow_v2()
    return folder


@pytest.fixture
def tensorflow_target(cluster_pool):
    return cluster_pool({"worker": 1}, command=TENSORFLOW_SERVER).targets["worker:0"]


@pytest.fixture(scope="module")
def example(jar, tmp_path_factory):
    """Runs the example with a copy of the jar alone, outside the checkout."""
    folder = tmp_path_factory.mktemp("example")
    shutil.copy(jar, folder)
    shutil.copy(CLIENT / "example/FitLine.java", folder)
    command = [*JAVA, "-cp", "headrace.jar", "FitLine.java"]
    return lambda *arguments, **options: run(*command, *arguments, cwd=folder, **options)


@pytest.fixture
def guarded(tmp_path):
    """The properties that CredentialsTest needs: its files, and two servers."""
    ours, tokens = Authority(tmp_path), tmp_path / "tokens"
    ours.issue("client")
    ours.issue("expired", expired=True)
    Authority(tmp_path, "other").issue("stranger")
    tokens.write_text("first-s3cret\n")
    tls = ours.server_flags(ours.issue("server", ["127.0.0.1", "server.test"]))
    with (
        Cluster({"worker": 1}, flags=["--token-file", tokens, *tls]) as secure,
        Cluster({"worker": 1}, flags=["--token-file", tokens]) as token_only,
    ):
        yield {
            "secrets": tmp_path,
            "secure": secure.targets["worker:0"],
            "tokenOnly": token_only.targets["worker:0"],
        }


def junit(jar, graphs, target, selection, **properties):
    tests = jar.replace(".jar", "-tests.jar")
    properties |= {
        "target": target,
        "graphs": graphs,
        "cases": ROOT / "tests/shape_rule_cases.json",
    }
    result = run(
        *JAVA,
        *(f"-Dheadrace.{name}={value}" for name, value in properties.items()),
        *("-cp", tests, "org.junit.platform.console.ConsoleLauncher", "--scan-classpath", tests),
        *("--include-engine=junit-jupiter", "--details=summary", "--disable-banner", selection),
        "--config=junit.jupiter.execution.timeout.default=60s",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return int(re.search(r"(\d+) tests successful", result.stdout)[1])


def test_the_generated_files_are_current():
    checked = run(sys.executable, ROOT / "build/java_ops.py", "--check", BINARY)
    assert checked.returncode == 0, checked.stderr


def test_junit_on_headrace(jar, graphs, cluster, guarded):
    target = cluster.targets["worker:0"]
    assert junit(jar, graphs, target, "--exclude-tag=tensorflow-server", **guarded) > 290


def test_junit_on_tensorflows_server(jar, graphs, tensorflow_target):
    assert junit(jar, graphs, tensorflow_target, "--include-tag=any-server") > 20


def test_the_example_runs_on_its_own_server_and_on_tensorflows(example, tensorflow_target):
    for result in (example(), example(tensorflow_target)):
        assert result.stdout == "y = 3.00 x + 2.00\n", result.stderr


def test_a_missing_binary_is_explained(example, tmp_path):
    result = example(binary=tmp_path / "absent")
    assert "absent serve' did not start" in result.stderr
