"""The examples, run as a user runs them."""

import os
import re
import subprocess
import sys

from cluster import ROOT

CLIENT = ROOT / "client/python"


def output_of(example):
    environment = {**os.environ, "PYTHONPATH": str(CLIENT)}
    return subprocess.check_output(
        [sys.executable, CLIENT / "examples" / example], env=environment, text=True
    )


def test_hello():
    assert output_of("hello.py") == "3.0\n"
    assert (CLIENT / "examples/hello.py").read_text() in (ROOT / "docs/python.md").read_text()


def test_watch_loop():
    assert output_of("watch_loop.py") == "3 10 5 16 8 4 2 1\n"


def test_the_demo_learns():
    output = output_of("train_cluster.py")
    assert "step 1000/1000" in output
    assert float(re.search(r"Accuracy on new points: (.*)%", output)[1]) > 90
