"""Tasks and clients that are missing, stuck, or going away."""

import contextlib
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import tensorflow as tf

from cluster import HOST, Cluster
from commands import run, running
from raw_client import RawClient
from support import PS, WAIT_S, WORKER_0, connect, eventually, is_sanitized, memory, v1

MIB = 1 << 20
LINKS = [[], ["--no-shared-memory"], ["--no-shared-memory", "--no-bare-tcp"]]


def names_ps(cluster):
    return re.escape(f"{PS} at {cluster.addresses['ps:0']}")


class Gate:
    """A step that blocks on the parameter server until it is opened."""

    def __init__(self):
        with tf.device(PS):
            begun, items = (v1.FIFOQueue(9, tf.int32, shared_name=name) for name in "ab")
            with tf.control_dependencies([begun.enqueue(0)]):
                item = items.dequeue()
            self.begun, self.open = begun.dequeue(), items.enqueue(7)
        with tf.device(WORKER_0):
            self.step = item + 1

    def block(self, pool, session):
        step = pool.submit(session.run, self.step)
        session.run(self.begun)
        return step


def test_a_missing_task_is_named_and_not_asked_for_again(graph):
    gate = Gate()
    with Cluster({"ps": 1, "worker": 1}, flags=["--startup-wait", "0.3"]) as cluster:
        cluster.kill("ps:0")
        with connect(cluster.targets["worker:0"]) as session:
            for call in (lambda: session.run(gate.open), session.list_devices):
                with pytest.raises(tf.errors.AbortedError, match=names_ps(cluster)):
                    call()


def test_a_task_with_another_name_is_not_taken_for_the_one_wanted():
    with Cluster({"evaluator": 1}) as other:
        address = other.addresses["evaluator:0"]
        flags = ["--cluster", f"ps={address};worker={HOST}:1", "--job", "worker"]
        with running("serve", *flags, "--listen", f"{HOST}:0") as worker:
            said = run("devices", worker.stdout.readline().strip()).stderr
    assert f"{PS} at {address} cannot be used: the process there is /job:evaluator" in said


def test_a_frozen_task_is_noticed_behind_a_proxy_that_answers_pings(graph):
    gate = Gate()
    flags = ["--silence-timeout", "2", "--no-shared-memory", "--no-bare-tcp"]
    with (
        Cluster({"ps": 1}, flags=flags) as ps,
        running("proxy", ps.targets["ps:0"], "--listen", f"{HOST}:0") as proxy,
    ):
        spec = f"ps={proxy.stdout.readline().strip().removeprefix('grpc://')};worker={HOST}:1"
        with (
            running(
                "serve", "--cluster", spec, "--job", "worker", "--listen", f"{HOST}:0", *flags
            ) as worker,
            ThreadPoolExecutor() as pool,
            connect(worker.stdout.readline().strip()) as session,
        ):
            step = gate.block(pool, session)
            ps.freeze("ps:0")
            with pytest.raises(tf.errors.UnavailableError, match="fallen silent"):
                step.result()


def test_a_dead_task_is_reported_while_another_is_deep_in_a_kernel(graph):
    gate = Gate()
    with tf.device(WORKER_0):
        inverse = tf.linalg.inv(tf.random.normal([6000, 6000], dtype=tf.float64))
    with (
        Cluster({"ps": 1, "worker": 1}, flags=["--threads", "2"]) as cluster,
        ThreadPoolExecutor() as pool,
        connect(cluster.targets["worker:0"]) as session,
    ):
        step = pool.submit(session.run, [gate.step, inverse.op])
        eventually(
            lambda: '"MatrixInverse"' in run("status", cluster.targets["worker:0"], "--json").stdout
        )
        cluster.kill("ps:0")
        with pytest.raises(tf.errors.UnavailableError, match=names_ps(cluster)):
            step.result()
        assert memory(cluster.pids["worker:0"]) > 250 * MIB  # The kernel still has its input.
        cluster.restart("worker:0")
        with contextlib.suppress(tf.errors.AbortedError):
            session.close()


@pytest.mark.parametrize("links", LINKS)
def test_a_frozen_task_is_named_on_every_link(graph, links):
    gate = Gate()
    with (
        Cluster({"ps": 1, "worker": 1}, flags=["--silence-timeout", "2", *links]) as cluster,
        ThreadPoolExecutor() as pool,
        connect(cluster.targets["worker:0"]) as session,
    ):
        step = gate.block(pool, session)
        cluster.freeze("ps:0")
        with pytest.raises(tf.errors.UnavailableError, match=names_ps(cluster)):
            step.result()
        cluster.thaw("ps:0")


def test_sigterm_lets_a_step_finish_and_refuses_new_ones(graph):
    gate = Gate()
    nothing = tf.no_op()
    with (
        Cluster({"ps": 1, "worker": 1}, flags=["--drain-time", str(WAIT_S)]) as cluster,
        ThreadPoolExecutor() as pool,
        connect(cluster.targets["worker:0"]) as session,
    ):
        step = gate.block(pool, session)
        os.kill(cluster.pids["worker:0"], signal.SIGTERM)

        def is_refused():
            try:
                session.run(nothing)
            except tf.errors.UnavailableError as error:
                return "is shutting down" in error.message
            return False

        eventually(is_refused)
        with tf.Graph().as_default() as other, other.container(graph._container):
            put = v1.FIFOQueue(9, tf.int32, shared_name="b").enqueue(7)
            with connect(cluster.targets["ps:0"]) as opener:
                opener.run(put)
        assert step.result() == 8
        eventually(lambda: "worker:0" not in cluster.pids)
        cluster.start_missing()  # Or closing the session would wait for it.
        with contextlib.suppress(tf.errors.AbortedError):
            session.close()


def test_a_step_that_outlasts_the_drain_names_the_task(graph):
    gate = Gate()
    with (
        Cluster({"ps": 1, "worker": 1}, flags=["--drain-time", "0.2"]) as cluster,
        ThreadPoolExecutor() as pool,
        connect(cluster.targets["worker:0"]) as session,
    ):
        step = gate.block(pool, session)
        os.kill(cluster.pids["ps:0"], signal.SIGTERM)
        with pytest.raises(tf.errors.UnavailableError, match=names_ps(cluster)):
            step.result()


def ballast(device):
    """A step that keeps 200 MiB for as long as an isolated session lasts."""
    with tf.Graph().as_default() as graph, tf.device(device):
        v1.Variable(tf.random.uniform([50 * MIB]), name="v")
    return str(graph.as_graph_def())


def test_memory_goes_back_when_sessions_close_lapse_or_lose_their_master():
    flags = ["--session-idle-timeout", "3"]
    with Cluster({"ps": 1, "worker": 1}, flags=flags) as cluster:
        ps = cluster.pids["ps:0"]
        if is_sanitized(ps):
            pytest.skip("the sanitizer keeps freed memory")
        client, empty = RawClient(cluster.targets["worker:0"]), memory(ps)

        def fill():
            handle = client.create(ballast(PS), "isolate_session_state: true")
            client.call("RunStep", session_handle=handle, target=["v/Assign"])
            assert memory(ps) > empty + 190 * MIB
            return handle

        def is_empty():
            return memory(ps) < empty + 30 * MIB

        client.call("CloseSession", session_handle=fill())
        eventually(is_empty)

        abandoned = fill()
        eventually(is_empty)
        with pytest.raises(grpc.RpcError, match="--session-idle-timeout") as caught:
            client.call("RunStep", session_handle=abandoned)
        assert caught.value.code() == grpc.StatusCode.ABORTED

        fill()
        cluster.kill("worker:0")
        eventually(is_empty)


def test_a_blocked_step_outlives_every_timeout_and_is_reported(graph):
    gate = Gate()
    flags = ["--session-idle-timeout", "1", "--silence-timeout", "4", "--blocked-warning", "4"]
    with (
        Cluster({"ps": 1, "worker": 1}, flags=flags) as cluster,
        ThreadPoolExecutor() as pool,
        connect(cluster.targets["worker:0"]) as session,
    ):
        step = gate.block(pool, session)
        warning = f"(QueueDequeueV2) is waiting on {PS}"
        eventually(lambda: cluster.log("worker:0").count(warning) == 2)
        session.run(gate.open)
        assert step.result() == 8


def test_devices_that_only_wait_for_each_other_give_an_error(cluster):
    """One variable of a loop begins as what the other ends with, one iteration at a time."""
    int32 = "attr { key: 'T' value { type: DT_INT32 } }"
    frame = "attr { key: 'frame_name' value { s: 'loop' } }"
    frame += "attr { key: 'parallel_iterations' value { i: 1 } }"
    constant = "attr { key: 'is_constant' value { b: true } }"

    def node(name, op, *inputs, attrs=int32, device=WORKER_0):
        return (
            f"node {{ name: '{name}' op: '{op}' input: {list(inputs)} {attrs} device: '{device}' }}"
        )

    def variable(n, start, update):
        pair = int32 + "attr { key: 'N' value { i: 2 } }"
        return [
            node(f"enter{n}", "Enter", start, attrs=int32 + frame),
            node(f"merge{n}", "Merge", f"enter{n}", f"next{n}", attrs=pair),
            node(f"switch{n}", "Switch", f"merge{n}", "cond"),
            node(f"next{n}", "NextIteration", update),
            node(f"exit{n}", "Exit", f"switch{n}"),
        ]

    graph = [
        node("x", "Placeholder", attrs=int32.replace("'T'", "'dtype'")),
        node("square", "Square", "x"),
        node("limit", "Enter", "square", attrs=int32 + frame + constant),
        node("less", "Less", "merge1", "limit"),
        node("cond", "LoopCond", "less", attrs=""),
        node("doubled", "AddV2", "switch1:1", "switch1:1"),
        *variable(1, "x", "doubled"),
        node("back", "Neg", "exit1", device=PS),
        *variable(2, "back", "switch2:1"),
    ]
    client = RawClient(cluster.targets["worker:0"])
    handle = client.create("".join(graph))
    step = "feed { name: 'x' tensor { dtype: DT_INT32 int_val: 9 } } fetch: 'exit2'"
    with pytest.raises(grpc.RpcError) as caught:
        client.call("RunStep", step, session_handle=handle)
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert "only wait for each other" in caught.value.details()
