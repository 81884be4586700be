"""Fixtures that give tests running servers and a fresh graph."""

import contextlib
import json
import os
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import pytest

from cluster import QUIET_ENVIRONMENT, SIMULATED_GPUS, STOCK, Cluster

for _name, _value in QUIET_ENVIRONMENT.items():
    os.environ.setdefault(_name, _value)  # Must be in place before TensorFlow is imported.
# TensorFlow turns oneDNN on by the processor. Its kernels then differ on bad input, and some abort.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

pytest.register_assert_rewrite("differential", "support")

TEST_TIMEOUT_S = float(os.environ.get("TEST_TIMEOUT_S", "240"))


@pytest.fixture(scope="session")
def cluster_pool() -> Iterator[Callable[..., Cluster]]:
    """Starts every server of the suite. Asking twice for a layout gives the same cluster."""
    started: dict[str, Cluster] = {}
    with contextlib.ExitStack() as stack:

        def get(jobs: Mapping[str, int], **options: Any) -> Cluster:
            key = json.dumps([jobs, options], sort_keys=True)
            if key not in started:
                started[key] = stack.enter_context(Cluster(jobs, **options))
            started[key].start_missing()
            return started[key]

        yield get


@contextlib.contextmanager
def _supervised(cluster: Cluster) -> Iterator[Cluster]:
    """Fails a test that leaves a task dead. Unblocks one that hangs by replacing the tasks."""
    expired = threading.Event()

    def replace_tasks() -> None:
        expired.set()
        for task in cluster.tasks:
            cluster.kill(task)
        cluster.start_missing()

    watchdog = threading.Timer(TEST_TIMEOUT_S, replace_tasks)
    watchdog.start()
    try:
        yield cluster
    finally:
        watchdog.cancel()
        watchdog.join()
    assert not expired.is_set(), f"the test ran for more than {TEST_TIMEOUT_S} s"
    for task in cluster.tasks:
        assert task in cluster.pids, f"{task} died:\n{cluster.log(task)[-4000:]}"


@pytest.fixture
def target(cluster_pool: Callable[..., Cluster]) -> Iterator[str]:
    """The target of a lone server, /job:worker/task:0."""
    with _supervised(cluster_pool({"worker": 1})) as running:
        yield running.targets["worker:0"]


@pytest.fixture
def two_cpu_target(cluster_pool: Callable[..., Cluster]) -> Iterator[str]:
    """The target of a lone server whose session config asks for two CPU devices."""
    config = {"device_count": {"CPU": 2}}
    with _supervised(cluster_pool({"worker": 1}, session_config=config)) as running:
        yield running.targets["worker:0"]


@pytest.fixture
def gpu_target(cluster_pool: Callable[..., Cluster]) -> Iterator[str]:
    """The target of a lone server with two simulated GPUs."""
    with _supervised(cluster_pool({"worker": 1}, environment=SIMULATED_GPUS)) as running:
        yield running.targets["worker:0"]


@pytest.fixture
def cluster(cluster_pool: Callable[..., Cluster]) -> Iterator[Cluster]:
    """One parameter server and two workers."""
    with _supervised(cluster_pool({"ps": 1, "worker": 2})) as running:
        yield running


@pytest.fixture(params=["stock_ps", "stock_workers"])
def mixed_cluster(
    request: pytest.FixtureRequest, cluster_pool: Callable[..., Cluster]
) -> Iterator[Cluster]:
    """The same, with TensorFlow's server as either kind of task."""
    with _supervised(cluster_pool({"ps": 1, "worker": 2}, stock=STOCK[request.param])) as running:
        yield running


@pytest.fixture
def fragile_cluster(cluster_pool: Callable[..., Cluster]) -> Iterator[Cluster]:
    """One parameter server and one worker, for tests that kill and restart tasks."""
    with _supervised(cluster_pool({"ps": 1, "worker": 1})) as running:
        yield running


@pytest.fixture
def container() -> str:
    """A resource container name that no other test uses."""
    return f"test-{uuid.uuid4().hex}"


@pytest.fixture
def graph(container: str) -> Iterator[Any]:
    """A fresh default graph. Its own container keeps its state apart on the shared servers."""
    import tensorflow as tf

    with tf.Graph().as_default() as fresh, fresh.container(container):
        tf.compat.v1.set_random_seed(7)
        yield fresh
