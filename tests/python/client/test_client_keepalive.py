"""A silent server is told from a slow one."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import headrace as tf
from cluster import TENSORFLOW_SERVER, Cluster, freeze
from headrace import raw_ops
from impatience import impatient_client
from waiting import WAIT_S

PATIENCE_S = 2


@pytest.fixture(autouse=True)
def _impatient():
    with impatient_client(PATIENCE_S):
        yield


@pytest.fixture
def put_and_take():
    queue = raw_ops.FIFOQueueV2([tf.int32], [[]])
    put = raw_ops.QueueEnqueueV2(queue, [tf.constant(5)])
    return put, raw_ops.QueueDequeueV2(queue, [tf.int32])[0]


def test_a_frozen_server_ends_a_call_and_a_first_connection(put_and_take):
    put, take = put_and_take
    with ThreadPoolExecutor() as pool, Cluster({"worker": 1}) as cluster:
        target = cluster.targets["worker:0"]
        with tf.Session(target) as old, tf.Session(target) as new:
            old.run([put, take])
            cluster.freeze("worker:0")
            for step in [pool.submit(session.run, take) for session in (old, new)]:
                with pytest.raises(tf.errors.UnavailableError, match=f"{target} does not answer"):
                    step.result(WAIT_S)
            cluster.thaw("worker:0")
            assert new.run([put, take]) == [None, 5]


def test_a_frozen_private_server_is_noticed_and_ended():
    def children(pid):
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return {int(child) for found in lists for child in found.read_text().split()}

    before, one = children(os.getpid()), tf.constant(1)
    with tf.Session() as session:
        assert session.run(one) == 1
        [guard] = children(os.getpid()) - before
        [server] = children(guard)
        freeze(server)
        with pytest.raises(tf.errors.UnavailableError, match="frozen"):
            session.run(one)
    assert not Path(f"/proc/{server}").exists()


def test_a_long_step_goes_on_on_both_servers(cluster_pool, target, put_and_take):
    put, take = put_and_take
    theirs = cluster_pool({"worker": 1}, command=TENSORFLOW_SERVER).targets["worker:0"]
    with ThreadPoolExecutor() as pool, tf.Session(target) as one, tf.Session(theirs) as other:
        steps = {session: pool.submit(session.run, take) for session in (one, other)}
        with pytest.raises(TimeoutError):
            steps[other].result(3 * PATIENCE_S)  # TensorFlow's would hang up at the third ping.
        for session, step in steps.items():
            session.run(put)
            assert step.result(WAIT_S) == 5
