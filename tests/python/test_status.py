"""What an operator sees: health, metrics, the status as text and JSON, and logs."""

import base64
import contextlib
import json
import os
import re
import signal
import socket
import ssl
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import tensorflow as tf
from google.protobuf import descriptor_pb2

from certificates import Authority
from cluster import HOST, ROOT, Cluster
from commands import run
from observed import HOSTILE, HTTP, busy_cluster, page_url
from support import PS, WAIT_S, WORKER_0, connect, cpu, eventually, memory, v1

HUNG_UP = "SSL|EOF|reset|closed|Broken pipe"


def get(url, context=None, **headers):
    """The status code and the body."""
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
    )
    try:
        with opener.open(urllib.request.Request(url, headers=headers), timeout=WAIT_S) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


@pytest.fixture(scope="module")
def busy():
    with busy_cluster() as cluster:
        yield cluster


def test_the_status_names_what_a_blocked_step_waits_for(busy):
    worker, ps, down = json.loads(get(page_url(busy, "worker:0") + "/status.json")[1])["tasks"]
    (step,) = worker["steps"]
    assert (step["plan"], step["blocked"]) == ("loss:0", True)
    assert [(n["activity"], n["task"], n["node"], n["other_task"]) for n in step["nodes"]] == [
        ("WAITING", PS, "next_batch", ""),
        ("RECEIVING", WORKER_0, "next_batch", PS),
    ]
    assert (worker["num_sessions"], worker["steps_failed"]) == (1, 1)
    assert [(v["name"], v["bytes"]) for v in ps["variables"]] == [
        ("weights", 1 << 20),
        (HOSTILE, 4),
    ]
    assert {(q["name"], q["size"]) for q in ps["queues"]} == {("batches", 0), (HOSTILE + "q", 1)}
    assert [(link["task"], link["kind"]) for link in ps["links"]] == [(WORKER_0, "shared memory")]
    assert ps["links"][0]["sent_bytes"] > 1 << 20
    plan = worker["plans"][0]
    assert [p["device"] for p in plan["partitions"]] == [cpu(WORKER_0), cpu(PS)]
    assert any("next_batch" in t["nodes"] and t["from"] == cpu(PS) for t in plan["transfers"])
    assert "product" in [event["node"] for event in worker["timeline"]["events"]]
    assert down["address"] == busy.addresses["worker:1"]
    assert "UNAVAILABLE" in down["error"]


def test_the_command_shows_the_same(busy):
    text = run("status", busy.targets["ps:0"]).stdout
    assert f"'next_batch' (QueueDequeueV2) is waiting on {PS}" in text
    assert re.search(r"weights +float +\[512,512\] +1 MiB", text)
    assert "\x1b" not in text
    tasks = json.loads(run("status", busy.targets["ps:0"], "--json").stdout)["tasks"]
    assert [task["name"] for task in tasks[:2]] == [PS, WORKER_0]


def metrics_of(cluster, task):
    lines = get(page_url(cluster, task) + "/metrics")[1].splitlines()
    series = [line.rpartition(" ") for line in lines if not line.startswith("#")]
    assert all(name.startswith("headrace_") for name, _, _ in series)
    return {name.removeprefix("headrace_"): float(value) for name, _, value in series}


def test_metrics(busy):
    worker, ps = metrics_of(busy, "worker:0"), metrics_of(busy, "ps:0")
    assert worker['steps_total{code="OK"}'] == 2
    assert worker['steps_total{code="DEADLINE_EXCEEDED"}'] == 1
    assert worker['step_duration_seconds_bucket{le="+Inf"}'] == 3
    assert worker["step_duration_seconds_sum"] >= 0.05
    assert (worker["sessions"], worker["running_steps"], worker["blocked_steps"]) == (1, 1, 1)
    assert worker[f'link_received_bytes_total{{peer="{PS}",kind="shared memory"}}'] > 1 << 20
    assert (1 << 20) + 4 == ps["variable_bytes"] < ps["memory_limit_bytes"]
    escaped = HOSTILE.replace('"', '\\"').replace("\n", "\\n")
    assert ps[f'queue_size{{queue="{escaped}q"}}'] == 1

    known = {name.partition("{")[0] for name in [*worker, *ps]}
    dashboard = (ROOT / "deploy/grafana/headrace.json").read_text()
    assert set(re.findall(r"headrace_(\w+)", dashboard)) <= known
    page = (ROOT / "docs/operations.md").read_text()
    assert all(f"`{re.sub('_(bucket|sum|count)$', '', name)}`" in page for name in known)


def test_json_logs_warn_of_the_blocked_step(busy):
    eventually(lambda: "is blocked" in busy.log("worker:0"))
    lines = [line for line in busy.log("worker:0").splitlines() if not line.startswith("grpc://")]
    entries = [json.loads(line) for line in lines]
    assert all(list(entry) == ["time", "level", "message"] for entry in entries)
    assert any(e["level"] == "warning" and "'next_batch'" in e["message"] for e in entries)
    failed = run("serve", "--log-format", "json", "--cluster", 'ps="\n')
    assert json.loads(failed.stderr)["level"] == "error"


def test_reflection_describes_the_master_service(busy):
    channel = grpc.insecure_channel(busy.addresses["ps:0"])
    ask = channel.stream_stream("/grpc.reflection.v1.ServerReflection/ServerReflectionInfo")
    name = b"tensorflow.MasterService"
    list_services, file_of_symbol = b"\x3a\x00", b"\x22" + bytes([len(name)]) + name
    services, files = ask(iter([list_services, file_of_symbol]), timeout=WAIT_S)
    assert name in services
    assert b"grpc.health.v1.Health" in services
    assert descriptor_pb2.MethodDescriptorProto(name="RunStep").SerializeToString() in files


def test_a_draining_task_is_alive_but_not_ready(graph):
    queue = v1.FIFOQueue(1, tf.int32)
    with (
        Cluster({"worker": 1}, flags=[*HTTP, "--drain-time", str(WAIT_S)]) as cluster,
        ThreadPoolExecutor() as pool,
        connect(cluster.targets["worker:0"]) as session,
    ):
        url, target = page_url(cluster, "worker:0"), cluster.targets["worker:0"]
        assert get(url + "/readyz") == (200, "ok\n")
        assert run("health", target).stdout == "serving\n"
        pool.submit(session.run, queue.dequeue())
        eventually(lambda: metrics_of(cluster, "worker:0")["running_steps"] == 1)
        os.kill(cluster.pids["worker:0"], signal.SIGTERM)
        eventually(lambda: get(url + "/readyz")[0] == 503)
        assert get(url + "/healthz")[0] == 200
        assert "shutting down" in run("health", target).stderr
    assert run("health", target).returncode == 1


def test_a_foreign_name_for_loopback_is_refused(busy):
    url = page_url(busy, "ps:0")
    assert get(url + "/status.json", Host="rebound.example:80")[0] == 403
    assert get(url, Host="localhost:80")[0] == 200
    assert get(url + "/absent")[0] == 404
    taken = run("serve", "--listen", f"{HOST}:0", "--http", url.removeprefix("http://"))
    assert "in use" in taken.stderr


@pytest.mark.parametrize("method", ["POST", "GET"])
def test_a_body_is_not_read_into_memory(busy, method):
    host, port = page_url(busy, "ps:0").removeprefix("http://").split(":")
    before = memory(busy.pids["ps:0"], "VmHWM")
    with socket.create_connection((host, int(port))) as caller, contextlib.suppress(OSError):
        caller.sendall(f"{method} /healthz HTTP/1.1\r\nContent-Length: {1 << 27}\r\n\r\n".encode())
        caller.sendall(bytes(1 << 27))
        caller.recv(1)
    assert memory(busy.pids["ps:0"], "VmHWM") < before + (1 << 25)


def test_the_http_port_has_the_main_ports_guards(tmp_path):
    def identities():
        authority = Authority(tmp_path)
        context = ssl.create_default_context(cafile=authority.certificate)
        context.load_cert_chain(*authority.issue("user"))
        return authority.certificate, authority.issue("task"), context

    ca, task, user = identities()
    (tmp_path / "tokens").write_text("secret")
    flags = ["--tls-cert", task.certificate, "--tls-key", task.key, "--tls-client-ca", ca]
    with Cluster({"ps": 1}, flags=[*HTTP, *flags, "--token-file", tmp_path / "tokens"]) as cluster:
        url = page_url(cluster, "ps:0")
        for path in ("/", "/metrics", "/status.json"):
            assert get(url + path, user)[0] == 401
            assert get(url + path, user, Authorization="Bearer wrong")[0] == 401
            assert get(url + path, user, Authorization="Bearer secret")[0] == 200
        assert (
            get(url, user, Authorization="Basic " + base64.b64encode(b"me:secret").decode())[0]
            == 200
        )
        assert get(url + "/healthz", user)[0] == 200
        with pytest.raises(OSError, match=HUNG_UP):
            get(url + "/healthz", ssl.create_default_context(cafile=ca))
        with pytest.raises(OSError, match=HUNG_UP):
            get(url.replace("https", "http") + "/healthz")

        _, _, renewed = identities()
        assert get(url + "/healthz", renewed)[0] == 200
        user.load_verify_locations(ca)
        with pytest.raises(OSError, match=HUNG_UP):
            get(url + "/healthz", user)
