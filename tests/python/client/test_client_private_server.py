"""The server that a session without a target starts."""

import os
import select
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import headrace as tf
from cluster import BINARY, ROOT


def is_listening(target):
    host, port = target.removeprefix("grpc://").split(":")
    with socket.socket() as probe:
        return probe.connect_ex((host, int(port))) == 0


def test_it_honours_device_count_and_ends_with_the_session(monkeypatch):
    monkeypatch.setenv("TF_CONFIG", "meant for another server")
    config = tf.ConfigProto(device_count={"CPU": 3}, inter_op_parallelism_threads=1)
    config.gpu_options.allow_growth = True
    with tf.Session(config=config) as session, tf.device("/cpu:2"):
        names = [device.name for device in session.list_devices()]
        assert names == [f"/job:localhost/replica:0/task:0/device:CPU:{i}" for i in range(3)]
        assert tf.constant(8).eval() == 8
        assert session.sess_str.startswith("grpc://127.0.0.1:")
        assert is_listening(session.sess_str)
    assert not is_listening(session.sess_str)


def test_it_ends_with_a_session_that_is_dropped():
    target = tf.Session().sess_str
    assert not is_listening(target)


def test_it_does_not_outlive_a_killed_parent():
    program = "import headrace; s = headrace.Session(); print(s.sess_str, flush=True); input()"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=ROOT / "client/python", **pipes
    ) as parent:
        target = parent.stdout.readline().decode().strip()
        assert is_listening(target)
        parent.kill()
        # The server shares its parent's stderr, which so ends only when both have.
        while select.select([parent.stderr], [], [], 60)[0] and os.read(
            parent.stderr.fileno(), 4096
        ):
            pass
    assert not is_listening(target)


def test_the_binary_is_found_on_the_path(monkeypatch, tmp_path):
    monkeypatch.delenv("HEADRACE_BINARY")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RuntimeError, match="put it on PATH"):
        tf.Session()
    (tmp_path / "headrace").symlink_to(Path(BINARY).resolve())
    with tf.Session():
        assert tf.constant(1).eval() == 1


def test_a_server_that_cannot_start_is_an_error(monkeypatch, tmp_path):
    with pytest.raises(RuntimeError, match="did not start"):
        tf.Session(config=tf.ConfigProto(device_count={"CPU": 0}))
    monkeypatch.setenv("HEADRACE_BINARY", str(tmp_path / "absent"))
    with pytest.raises(RuntimeError, match="not an executable"):
        tf.Session()
