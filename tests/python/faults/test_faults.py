"""Tasks on odd networks, and what is left when a task or a client goes."""

import os
import select
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import headrace as tf
import namespaces
from cluster import HOST, Cluster
from headrace import raw_ops
from impatience import impatient_client
from waiting import WAIT_S, eventually

JOBS = {"ps": 1, "worker": 1}
SILENCE_S = 2
BRISK = ["--silence-timeout", str(SILENCE_S), "--startup-wait", "5"]


def spread(network, flags=(), **hosts):
    """A cluster with each task on a host of its own."""
    placed = {f"{job}:0": hosts.get(job) or network.add_host() for job in JOBS}
    return Cluster(JOBS, hosts=placed, flags=["--insecure", *BRISK, *flags])


def crosses_tasks(cluster):
    """Whether a step in a new session goes from the worker to the parameter server and back."""
    with tf.Graph().as_default(), tf.Session(cluster.targets["worker:0"]) as session:
        x = tf.placeholder(tf.int32, [])
        with tf.device("/job:ps"):
            numbers = tf.range(x)
        with tf.device("/job:worker"):
            return session.run(tf.reduce_max(numbers), {x: 100_000}) == 99_999


def queue_on_ps():
    """The ops that put an element in, and that count them, and a function that takes one."""
    with tf.device("/job:ps"):
        queue = raw_ops.FIFOQueueV2([tf.int32], [[]], shared_name="queue")
        put, size = raw_ops.QueueEnqueueV2(queue, [tf.constant(1)]), raw_ops.QueueSizeV2(queue)
    return put, size, lambda: raw_ops.QueueDequeueV2(queue, [tf.int32])[0]


@pytest.mark.parametrize("network", [namespaces.IPV6], indirect=True, ids=["ipv6"])
def test_tasks_work_over_ipv6(network):
    for flags in [], ["--no-bare-tcp"]:
        with spread(network, flags) as cluster:
            assert cluster.targets["worker:0"].startswith("grpc://[2001:db8::")
            assert crosses_tasks(cluster)


def test_a_task_is_found_again_when_its_name_moves(network, tmp_path):
    old, new = (network.add_host()._replace(name="ps.test") for _ in range(2))
    names = tmp_path / "hosts"
    names.write_text(f"{old.ip} ps.test\n")
    namespaces.mount(names, "/etc/hosts")

    def is_found():
        try:
            return crosses_tasks(cluster)
        except (tf.errors.UnavailableError, tf.errors.AbortedError):
            return False

    with spread(network, ps=old) as cluster:
        assert crosses_tasks(cluster)
        network.cut(old)  # A host that is gone does not even refuse connections.
        names.write_text(f"{new.ip} ps.test\n")
        cluster.restart("ps:0", new)
        eventually(is_found)


def test_a_client_that_is_cut_off_has_its_blocked_step_cancelled(network):
    put, size, take = queue_on_ps()
    drain = tf.while_loop(lambda n: n >= 0, lambda n: n + take(), [0])
    worker = network.add_host()
    with (
        impatient_client(SILENCE_S),
        ThreadPoolExecutor() as pool,
        spread(network, worker=worker) as cluster,
        tf.Session(cluster.targets["worker:0"]) as lost,
        tf.Session(cluster.targets["ps:0"]) as witness,
    ):
        witness.run(put)
        step = pool.submit(lost.run, drain)
        eventually(lambda: witness.run(size) == 0)
        network.cut(network.here, worker)
        with pytest.raises(tf.errors.UnavailableError, match="frozen or cut off"):
            step.result(WAIT_S)
        eventually(lambda: witness.run([put, size])[1] > 20)


def test_a_killed_task_leaves_no_shared_memory_behind(network, tmp_path):
    namespaces.mount(tmp_path, "/dev/shm")

    def shared_by(task):
        process = Path(f"/proc/{cluster.pids[task]}")
        files = [os.path.realpath(link) for link in (process / "fd").iterdir()]
        return [x for x in [*(process / "maps").read_text().splitlines(), *files] if "memfd:" in x]

    with Cluster(JOBS) as cluster:
        assert crosses_tasks(cluster)
        assert shared_by("worker:0")
        cluster.kill("ps:0")
        eventually(lambda: not shared_by("worker:0"))
        cluster.kill("worker:0")
    assert not list(tmp_path.iterdir())
    assert Path("/proc/sysvipc/shm").read_text().splitlines()[1:] == []


@pytest.mark.parametrize(
    "flags", [[], ["--no-shared-memory", "--no-bare-tcp"]], ids=["fast", "grpc"]
)
def test_proxy_variables_capture_nothing(flags, monkeypatch):
    with socket.create_server((HOST, 0)) as proxy:
        for scheme in "grpc", "http", "https", "all":
            for name in f"{scheme}_proxy", f"{scheme}_proxy".upper():
                monkeypatch.setenv(name, f"http://{HOST}:{proxy.getsockname()[1]}")
        for name in "no_proxy", "NO_PROXY", "no_grpc_proxy":
            monkeypatch.delenv(name, raising=False)
        with Cluster(JOBS, flags=[*BRISK, *flags]) as cluster:
            assert crosses_tasks(cluster)
        assert not select.select([proxy], [], [], 0)[0]


def test_a_healthy_step_outlasts_the_silence_timeout_on_every_link():
    put, _, take = queue_on_ps()
    with tf.device("/job:worker"):
        doubled = 2 * take()

    def wait_long(flags):
        with (
            Cluster(JOBS, flags=[*BRISK, *flags]) as cluster,
            tf.Session(cluster.targets["worker:0"], doubled.graph) as session,
        ):
            step = pool.submit(session.run, doubled)
            with pytest.raises(TimeoutError):
                step.result(4 * SILENCE_S)
            session.run(put)
            return step.result(WAIT_S)

    links = [[], ["--no-shared-memory"], ["--no-shared-memory", "--no-bare-tcp"]]
    with ThreadPoolExecutor(2 * len(links)) as pool:
        assert list(pool.map(wait_long, links)) == [2, 2, 2]
