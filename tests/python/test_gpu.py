"""A stock client on servers with simulated GPUs. tests/gpu compares the kernels one by one."""

import functools
import itertools
import os
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

import headrace
from cluster import BINARY, ROOT, SIMULATED_GPUS, Cluster
from eager_client import EagerClient
from observed import task_status
from support import (
    PS,
    WAIT_S,
    WORKER_0,
    WORKER_1,
    LocalSession,
    assert_same,
    connect,
    cpu,
    device_of,
    digits,
    gpu,
    normal,
    run_and_compare,
    run_with_partitions,
    v1,
)

# These suites run here once more, on this file's servers.
from test_control_flow import (  # noqa: F401
    TestCond,
    TestDataflowPrimitives,
    TestFunctions,
    TestWhile,
    flavour,
)

pytestmark = pytest.mark.usefixtures("graph")

CPU, GPU = cpu(WORKER_0), gpu(WORKER_0)
CUDA_PLUGIN = ROOT / "bazel-bin/kernels/cuda/libheadrace_cuda.so"


@pytest.fixture
def cluster_pool(cluster_pool: Callable[..., Cluster]) -> Callable[..., Cluster]:
    return lambda jobs, **options: cluster_pool(jobs, environment=SIMULATED_GPUS, **options)


@pytest.fixture
def first_device() -> Callable[[str], str]:
    return gpu


def lone_server(*flags: str, **settings: object) -> Cluster:
    """`settings` are the simulator's."""
    named = {f"HEADRACE_SIMULATED_{name}": str(value) for name, value in settings.items()}
    return Cluster({"worker": 1}, flags=flags, environment=SIMULATED_GPUS | named)


def ops_run(session: Any, fetches: Any, feeds: Any = None) -> list[str]:
    """The op of every node that a step executes on the GPU, copies included."""
    metadata, options = v1.RunMetadata(), v1.RunOptions(trace_level=v1.RunOptions.FULL_TRACE)
    session.run(fetches, feeds, options=options, run_metadata=metadata)
    (stats,) = (each for each in metadata.step_stats.dev_stats if each.device == GPU)
    return [node.timeline_label.split(" = ")[1].split("(")[0] for node in stats.node_stats]


class TestDevices:
    @pytest.mark.parametrize(("choice", "count"), [("all", 2), ("1", 1), ("none", 0)])
    def test_gpus_are_chosen_and_listed(self, choice: str, count: int) -> None:
        with lone_server("--gpus", choice, MIB=96) as server:
            with connect(server.targets["worker:0"]) as session:
                listed = [d for d in session.list_devices() if d.device_type == "GPU"]
            assert [d.name for d in listed] == [gpu(WORKER_0, i) for i in range(count)]
            assert all(d.memory_limit_bytes == 96 << 20 for d in listed)

    @pytest.mark.parametrize(
        ("choice", "clue"), [("2", "no GPU 2 among the 2"), ("0,0", "different"), ("", "--gpus")]
    )
    def test_a_choice_that_cannot_be_met_stops_the_server(self, choice: str, clue: str) -> None:
        command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--gpus", choice]
        environment = {**os.environ, **SIMULATED_GPUS}
        done = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=60, check=False
        )
        assert done.returncode > 0
        assert clue in done.stderr

    @pytest.mark.parametrize("plugin", ["", "/absent.so", __file__, str(CUDA_PLUGIN)])
    def test_without_a_gpu_the_server_says_why_and_goes_on(self, plugin: str) -> None:
        environment = {"HEADRACE_GPU_PLUGIN": plugin, "CUDA_VISIBLE_DEVICES": ""}
        with Cluster({"worker": 1}, environment=environment) as server:
            with connect(server.targets["worker:0"]) as session:
                assert [device.name for device in session.list_devices()] == [CPU]
            (line,) = (line for line in server.log("worker:0").splitlines() if "GPU" in line)
        assert "Running without a GPU: " in line
        if plugin == str(CUDA_PLUGIN) and CUDA_PLUGIN.exists():
            assert "CUDA cannot list its devices" in line

    def test_memory_runs_out_and_comes_back(self) -> None:
        count = v1.placeholder(tf.int32, [])
        total = tf.reduce_sum(tf.ones([count * 2**18]))
        kept = tf.Variable(tf.ones([40 << 18]))
        with lone_server(MIB=64) as server:
            for _ in range(3):
                with connect(server.targets["worker:0"], isolate_session_state=True) as session:
                    for mib in (30, 50, 7):  # What is cached for one size must yield to the next.
                        assert session.run(total, {count: mib}) == mib << 18
                    session.run(kept.initializer)
                    with pytest.raises(tf.errors.ResourceExhaustedError, match="on a GPU"):
                        session.run(total, {count: 30})
                    assert session.run(total, {count: 1}) == 1 << 18

    def test_a_fault_fails_the_gpus_steps_and_no_others(self) -> None:
        x = v1.placeholder(tf.float32)
        y = tf.exp(x)
        with tf.device("/cpu:0"):
            z = -v1.placeholder_with_default(1.0, [])
        with lone_server(FAULT=1) as server, connect(server.targets["worker:0"]) as session:
            for fetch in (y.op, y):
                with pytest.raises(tf.errors.InternalError, match=r"restarted.*simulated fault"):
                    session.run(fetch, {x: [0.0]})
            assert session.run(z) == -1


class TestPlacement:
    def test_ops_prefer_the_gpu_if_they_have_a_kernel(self, target: str) -> None:
        x = v1.placeholder(tf.float32, [3, 3])
        product = tf.matmul(x, x)
        inverse = tf.linalg.inv(product)
        wide = tf.exp(tf.cast(inverse, tf.float64))
        with connect(target) as session:
            value, partitions = run_with_partitions(session, wide, {x: 2 * np.eye(3)})
        assert_same(value, np.exp(np.eye(3) / 4))
        places = [device_of(tensor.op.name, partitions) for tensor in (product, inverse, wide)]
        assert places == [GPU, CPU, CPU]

    def test_soft_placement_replaces_a_gpu(self, target: str) -> None:
        x = v1.placeholder(tf.float32, [1, 1])
        with tf.device("/gpu:0"):
            inverse = tf.linalg.inv(x)
        with tf.device("/gpu:7"):
            y = tf.exp(inverse)
        with (
            pytest.raises(tf.errors.InvalidArgumentError, match=r"MatrixInverse .* no GPU kernel"),
            connect(target) as session,
        ):
            session.run(inverse, {x: [[2]]})
        with connect(target, allow_soft_placement=True) as session:
            _, partitions = run_with_partitions(session, y, {x: [[2]]})
        assert [device_of(t.op.name, partitions) for t in (inverse, y)] == [CPU, GPU]

    def test_a_variable_goes_where_all_its_users_can_run(self, target: str) -> None:
        captured, free = tf.Variable(2.0), tf.Variable(3.0)
        data = tf.data.Dataset.from_tensors(5.0).map(lambda x: x * captured)
        iterator = v1.data.make_initializable_iterator(data)
        y = iterator.get_next() * free
        with connect(target) as session:
            session.run(v1.global_variables_initializer())
            session.run(iterator.initializer)
            value, partitions = run_with_partitions(session, [y, captured])
            assert value == [30, 2]
            assert [device_of(v.op.name, partitions) for v in (captured, free)] == [CPU, GPU]
            # A node never moves, so one that comes too late fails, and only its own steps.
            late = tf.function(lambda: free + 1, experimental_attributes={"_noinline": True})()
            with pytest.raises(tf.errors.InvalidArgumentError, match="no GPU kernel"):
                session.run(late)
            assert session.run(free) == 3


class TestCopies:
    def test_a_chain_of_gpu_ops_never_waits_for_the_host(self, target: str) -> None:
        x, labels = v1.placeholder(tf.float32, [None, None]), v1.placeholder(tf.int64, [None])

        def body(i: Any, h: Any) -> tuple[Any, Any]:
            rows = tf.reshape(h, [tf.shape(h)[0] * 2, -1])
            return i + 1, tf.reshape(tf.where(rows > 0, rows, 0.5), tf.shape(x)) * tf.cast(
                i, h.dtype
            )

        _, h = tf.while_loop(lambda i, _: i < 5, body, (1, x))
        accuracy = tf.reduce_mean(tf.cast(tf.equal(tf.argmax(h, 1), labels), tf.float32))
        feeds = {x: normal(0, 20, 4), labels: np.arange(20) % 4}
        run_and_compare(target, accuracy, feeds)
        with connect(target) as session:
            assert ops_run(session, accuracy, feeds).count("_Download") == 1

    def test_loop_variables_may_start_on_the_host_and_go_on_on_the_gpu(self, target: str) -> None:
        x = v1.placeholder(tf.float32, [None])

        def body(y: Any, best: Any, seen: Any) -> tuple[Any, Any, Any]:
            return y * 0.5 + 0.1, best + tf.argmax(tf.sin(y * 9)), seen | (y[0] < 1)

        start = (x, tf.constant(0, tf.int64), False)
        results = tf.while_loop(lambda y, *_: tf.reduce_max(y) > 0.3, body, start)
        run_and_compare(target, [results, tf.range(results[1])], {x: [3, 9, 4]})

    @pytest.mark.parametrize("size", [0, 3, 700_001])
    def test_values_cross_devices_and_tasks(self, cluster: Cluster, size: int) -> None:
        x = y = v1.placeholder(tf.float32, [None])
        route = [GPU, gpu(WORKER_0, 1), CPU, gpu(PS, 1), gpu(WORKER_1), cpu(PS), GPU]
        for device in route:
            with tf.device(device):
                y = tf.where(y > 0, y + 1, -y)
        run_and_compare(cluster.targets["worker:0"], [y, y > 7], {x: normal(0, size)})

    def test_concurrent_steps_keep_their_values_apart(self, target: str) -> None:
        x = v1.placeholder(tf.float32, [None])
        with tf.device("/gpu:1"):
            y = tf.square(x) + 1
        z = tf.concat([y, x], 0) * 2
        with connect(target) as session, ThreadPoolExecutor(4) as pool:

            def check(seed: int) -> None:
                value = normal(seed, 50 + seed % 3 * 2000)
                assert_same(session.run(z, {x: value}), np.r_[value**2 + 1, value] * 2)

            list(pool.map(check, range(200)))

    def test_a_partial_run_feeds_and_fetches_in_turn(self, target: str) -> None:
        a, b = v1.placeholder(tf.float32), v1.placeholder(tf.float32)
        doubled = a * 2
        total = doubled + b
        with connect(target) as session:
            handle = session.partial_run_setup([doubled, total], [a, b])
            first = session.partial_run(handle, doubled, {a: [1, 2]})
            assert session.partial_run(handle, total, {b: first}).tolist() == [4, 8]

    def test_watched_values_are_read_back(self, target: str) -> None:
        with headrace.Graph().as_default():
            x = headrace.placeholder(headrace.float32, [20])
            grow = lambda y: headrace.multiply(y, 2.0, name="grow")  # noqa: E731
            y = headrace.while_loop(lambda y: y[0] < 8, grow, [x], name="loop")
            with headrace.Session(target) as session:
                _, watched = session.watch(y, {x: [1] * 20})
        assert [value[0] for value in watched.history("loop/grow")] == [2, 4, 8]


@pytest.mark.parametrize("resource", [False, True])
class TestVariables:
    def test_reads_see_updates_in_order(self, cluster: Cluster, resource: bool) -> None:
        v = v1.Variable(normal(0, 5000), use_resource=resource)
        steps = v1.Variable(0, dtype=tf.int64, use_resource=resource)
        results = []
        for device in (GPU, gpu(WORKER_0, 1), CPU, gpu(PS)):
            with tf.control_dependencies(results), tf.device(device):
                results.append(v.read_value() * tf.cast(steps.read_value() + 1, tf.float32))
            with tf.control_dependencies(results):
                results.append(tf.group(v.assign_add(tf.ones([5000])), steps.assign_add(1)))
        with connect(cluster.targets["worker:0"]) as session:
            session.run(v1.global_variables_initializer())
            for first in (0, 4, 8):
                expected = [(normal(0, 5000) + i) * (i + 1) for i in range(first, first + 4)]
                assert_same(session.run(results)[::2], expected, atol=1e-4)

    def test_an_uninitialized_variable_is_an_error(self, target: str, resource: bool) -> None:
        v = v1.Variable([1.0], use_resource=resource, name="lonely")
        with connect(target) as session:
            assert session.run(v1.report_uninitialized_variables()).tolist() == [b"lonely"]
            with pytest.raises(tf.errors.FailedPreconditionError, match="lonely"):
                session.run(v)

    def test_save_and_restore(self, target: str, resource: bool, tmp_path: Path) -> None:
        values = {"w": normal(0, 30, 4), "h": np.float16([1, 2]), "n": np.int64(7)}
        variables = {k: v1.Variable(x, name=k, use_resource=resource) for k, x in values.items()}
        with connect(target) as session:
            session.run(v1.global_variables_initializer())
            saver = v1.train.Saver()
            path = saver.save(session, str(tmp_path / "model"), write_meta_graph=False)
            session.run([v.assign(v * 0) for v in variables.values()])
            saver.restore(session, path)
            restored, partitions = run_with_partitions(session, variables)
        assert_same(restored, values)
        assert set(partitions) == {GPU}
        assert_same(tf.train.load_checkpoint(path).get_tensor("w"), values["w"])


def weights(*shape: int) -> Any:
    return v1.Variable(normal(sum(shape), *shape, scale=np.prod(shape[:-1]) ** -0.5))


def mlp(x: Any) -> Any:
    return tf.nn.dropout(tf.nn.relu(x @ weights(64, 32) + weights(32)), 0.1, seed=1)


def cnn(x: Any) -> Any:
    h = tf.nn.conv2d(tf.reshape(x, [-1, 8, 8, 1]), weights(3, 3, 1, 4), 1, "SAME")
    h = v1.nn.fused_batch_norm(h, weights(4), weights(4))[0]
    h = tf.nn.conv2d(tf.nn.max_pool2d(tf.nn.relu(h), 2, 2, "SAME"), weights(3, 3, 4, 8), 2, "SAME")
    return tf.reshape(tf.tanh(h), [-1, 32])


def lstm(x: Any) -> Any:
    table, kernel = weights(17, 2), weights(16 + 32, 128)
    pixels = tf.nn.embedding_lookup(table, tf.cast(x * 16, tf.int32))
    rows = tf.TensorArray(tf.float32, 8).unstack(
        tf.transpose(tf.reshape(pixels, [-1, 8, 16]), [1, 0, 2])
    )

    def cell(t: Any, h: Any, c: Any) -> tuple[Any, Any, Any]:
        i, f, g, o = tf.split(tf.concat([rows.read(t), h], 1) @ kernel, 4, 1)
        c = tf.sigmoid(f) * c + tf.sigmoid(i) * tf.tanh(g)
        return t + 1, tf.sigmoid(o) * tf.tanh(c), c

    zeros = tf.zeros([tf.shape(x)[0], 32])
    return tf.while_loop(lambda t, *_: t < 8, cell, (0, zeros, zeros))[1]


def training(network: Callable[[Any], Any]) -> tuple[list[Any], Iterator[dict[Any, Any]]]:
    """What a step fetches, and the feeds of a few steps."""
    x, y = v1.placeholder(tf.float32, [None, 64]), v1.placeholder(tf.int64, [None])
    loss = v1.losses.sparse_softmax_cross_entropy(y, network(x) @ weights(32, 10))
    step = v1.train.AdamOptimizer(0.01).minimize(loss, v1.train.get_or_create_global_step())
    return [loss, step], ({x: images, y: labels} for images, labels in digits().batches(12))


def assert_trains_like_tensorflow(target: str, fetches: list[Any], feeds: Any) -> dict[str, Any]:
    """Returns the partitions of a step."""
    initialize = v1.global_variables_initializer()
    with connect(target, allow_soft_placement=True) as session, LocalSession() as local:
        for each in (session, local):
            each.run(initialize)
        for feed in feeds:
            (loss, _), partitions = run_with_partitions(session, fetches, feed)
            assert_same(loss, local.run(fetches, feed)[0], rtol=1e-3)
    return partitions


@pytest.mark.usefixtures("flavour")
class TestTraining:
    @pytest.mark.parametrize("network", [mlp, cnn, lstm])
    def test_nothing_is_left_to_the_cpu(self, target: str, network: Any) -> None:
        partitions = assert_trains_like_tensorflow(target, *training(network))
        assert set(partitions) == {GPU}

    def test_with_the_variables_on_another_tasks_gpu(self, cluster: Cluster) -> None:
        with v1.device(v1.train.replica_device_setter(1, worker_device=WORKER_1)):
            fetches, feeds = training(lstm)
        partitions = assert_trains_like_tensorflow(cluster.targets["worker:1"], fetches, feeds)
        assert {gpu(PS), gpu(WORKER_1)} <= set(partitions)


@pytest.mark.parametrize("network", [cnn, lstm])
def test_a_training_step_comes_to_be_replayed(network: Any, tmp_path: Path) -> None:
    fetches, feeds = training(network)
    log = tmp_path / "commands"
    with lone_server(LOG=log) as server, connect(server.targets["worker:0"]) as session:
        session.run(v1.global_variables_initializer())
        # A buffer is free only once its copy has ended, so a step has a few forms, each of which
        # is recorded when it has come three times.
        for feed in itertools.islice(itertools.cycle(feeds), 200):
            before = log.stat().st_size
            session.run(fetches, feed)
            last = log.read_text()[before:]
            if last.count("R") > 0.75 * len(last):
                return
    pytest.fail(f"no step was mostly replayed; the last was {last}")


@functools.cache
def line_slope() -> Any:
    with tf.device(gpu(PS, 1)):
        return tf.Variable(tf.zeros([8]))


def fit_a_line() -> tuple[Any, ...]:
    slope = line_slope()

    @tf.function
    def step(x):
        error = slope * x - 3 * x
        slope.assign_sub(0.5 * error * x)
        return tf.reduce_sum(tf.abs(error))

    with tf.device(gpu(WORKER_0)):
        errors = [tf.sqrt(step(tf.ones([8]))) for _ in range(3)]
    return [error.device for error in errors], np.square(errors), slope.numpy()


def test_an_eager_client_uses_gpus(cluster: Cluster) -> None:
    with EagerClient(cluster.spec) as client:
        devices, errors, slope = client.run(fit_a_line)
        variables = task_status(cluster.targets["ps:0"])["variables"]
    assert {"device": gpu(PS, 1), "shape": "[8]"} in [
        {key: variable[key] for key in ("device", "shape")} for variable in variables
    ]
    assert devices == [gpu(WORKER_0)] * 3
    assert_same([errors, slope], [np.float32([24, 12, 6]), np.full(8, 2.625, np.float32)])


def test_the_benchmarks_workloads_run() -> None:
    environment = {**os.environ, **SIMULATED_GPUS, "HEADRACE_BINARY": BINARY}
    command = [ROOT / "bazel-bin/tests/gpu/gpu_bench", "--small"]
    output = subprocess.check_output(command, env=environment, text=True, timeout=WAIT_S)
    rows = ["product", "upload", "download", "resnet50_1", "transformer_1"]
    assert output.split()[::2] == [*rows, "resnet50_2", "transformer_2"]
