"""The `headrace` command as a person runs it."""

import json
import signal
import socket
from pathlib import Path
from typing import Any

import pytest
import tensorflow as tf
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

from cluster import HOST, free_ports
from commands import run, running
from support import PS, WAIT_S, WORKER_0, WORKER_1, connect, cpu, v1


def devices(target: str) -> list[str]:
    with connect(target, tf.Graph()) as session:
        return sorted(device.name for device in session.list_devices())


def accepts(host: str, port: str) -> bool:
    with socket.socket() as sock:
        return sock.connect_ex((host, int(port))) == 0


def test_help_and_version() -> None:
    assert run("--version").stdout.startswith("headrace 0.")
    assert "--cpu-devices" in run("serve", "--help").stdout
    assert run("serve", "--no-such-flag").returncode != 0


def test_lone_server_prints_its_target_and_listens_only_there() -> None:
    with running(
        "serve", "--listen", f"{HOST}:0", "--cpu-devices", "2", "--threads", "1"
    ) as server:
        target = server.stdout.readline().strip()
        assert devices(target) == [cpu(WORKER_0, 0), cpu(WORKER_0, 1)]
        assert not accepts("127.0.0.2", target.rpartition(":")[2])
        server.terminate()
        assert server.wait(WAIT_S) == 0


def test_cluster_file_as_windows_saves_it(tmp_path: Path) -> None:
    path = tmp_path / "cluster.json"
    text = json.dumps({"ps": [f"{HOST}:{free_ports(1)[0]}"]}, indent=2)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    with running("serve", "--cluster", str(path)) as server:
        assert devices(server.stdout.readline().strip()) == [cpu(PS)]


@pytest.mark.parametrize(
    ("flags", "clue"),
    [
        (["--job", "wroker"], "no job 'wroker'"),
        (["--task", "7"], "no task 7"),
        ([], "already in use"),
    ],
)
def test_refusal_names_its_cause(flags: list[str], clue: str) -> None:
    with socket.create_server((HOST, 0)) as taken:
        result = run("serve", "--cluster", f"worker={HOST}:{taken.getsockname()[1]}", *flags)
    assert result.returncode == 1
    assert clue in result.stderr


def test_cluster_runs_until_interrupted() -> None:
    with running("cluster", "--ps", "1", "--workers", "2") as cluster:
        targets = dict(cluster.stdout.readline().split() for _ in range(3))
        assert devices(targets["/job:worker/task:1"]) == [cpu(PS), cpu(WORKER_0), cpu(WORKER_1)]
        cluster.send_signal(signal.SIGINT)
        assert cluster.wait(WAIT_S) == 0
    assert not any(accepts(HOST, target.rpartition(":")[2]) for target in targets.values())


def model_with(op: str) -> Any:
    """A graph that has the op inside a function."""
    with tf.Graph().as_default() as graph:
        tf.function(tf.negative)(tf.constant(1.0))
    graph_def = graph.as_graph_def()
    graph_def.library.function[0].node_def[0].op = op
    return graph_def


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("kind", ["graph", "meta_graph", "saved_model"])
def test_check_names_what_is_lacking(tmp_path: Path, kind: str, as_text: bool) -> None:
    def check(op: str) -> Any:
        message = model_with(op)
        if kind != "graph":
            message = v1.MetaGraphDef(graph_def=message, meta_info_def={"tags": ["serve"]})
        if kind == "saved_model":
            message = SavedModel(saved_model_schema_version=1, meta_graphs=[message])
        path = tmp_path / ("saved_model.pbtxt" if as_text else "saved_model.pb")
        path.write_bytes(str(message).encode() if as_text else message.SerializeToString())
        return run("check", str(tmp_path if kind == "saved_model" else path))

    assert check("Neg").returncode == 0
    lacking = check("Frobnicate")
    assert (lacking.returncode, "  Frobnicate: 'Neg'" in lacking.stdout) == (1, True)
    assert "Invert with {T=float}" in check("Invert").stdout


def test_check_refuses_other_files(tmp_path: Path) -> None:
    path = tmp_path / "model.pbtxt"
    assert "Cannot read" in run("check", str(path)).stderr
    path.write_text("node {\n  name: 'a' op: }\n")
    assert "line 2" in run("check", str(path)).stderr
