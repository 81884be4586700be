"""Sessions on clusters of Headrace and TensorFlow tasks, with either kind as the master."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tensorflow as tf

from cluster import STOCK, Cluster
from observed import task_status
from support import (
    PS,
    WORKER_0,
    WORKER_1,
    LocalSession,
    assert_same,
    connect,
    cpu,
    digits,
    eventually,
    normal,
    run_and_compare,
    v1,
)

pytestmark = pytest.mark.usefixtures("graph")


@pytest.fixture(params=["ps:0", "worker:0"])
def master(request, mixed_cluster):
    return mixed_cluster.targets[request.param]


@pytest.fixture
def stock_ps(cluster_pool):
    return cluster_pool({"ps": 1, "worker": 2}, stock=STOCK["stock_ps"])


@pytest.fixture(params=[False, True], ids=["dataflow", "functional"])
def control_flow(request):
    before = v1.control_flow_v2_enabled()
    (v1.enable_control_flow_v2 if request.param else v1.disable_control_flow_v2)()
    yield
    (v1.enable_control_flow_v2 if before else v1.disable_control_flow_v2)()


def test_values_of_every_kind_cross(master):
    feeds = {}
    for value in (normal(0, 700, 700), np.array([b"a\0", b""], object), np.zeros([0, 2], bool)):
        with tf.device(PS):
            feeds[v1.placeholder(tf.as_dtype(value.dtype))] = value
    with tf.device(PS):
        there = [tf.reverse(x, [0]) for x in feeds]
        rows = tf.raw_ops.TensorListFromTensor(tensor=there[0], element_shape=[-1])
    with tf.device(WORKER_1):
        back = [tf.reverse(x, [0]) for x in there]
        back.append(tf.raw_ops.TensorListLength(input_handle=rows))
    run_and_compare(master, [there, back], feeds)


@pytest.mark.parametrize("task", [PS, WORKER_1])
def test_each_step_gets_its_own_version_of_a_function(master, task):
    pair = tf.function(lambda x: (x + 1, x * 10), experimental_attributes={"_noinline": True})
    x = v1.placeholder(tf.int32, [])
    with tf.device(task):
        results = [tf.negative(result) for result in pair(x)]
        stacked = [tf.parallel_stack(results[:count]) for count in (1, 2)]
    with connect(master) as session:
        assert [session.run(result, {x: 2}) for result in results] == [-3, -20]
        assert [list(rows) for rows in session.run(stacked, {x: 2})] == [[-3], [-3, -20]]


def test_many_feeds_and_fetches_keep_their_order(master):
    with tf.device(PS):
        feeds = {v1.placeholder(tf.int32, []): i for i in range(30)}
        fetches = [tf.negative(x, f"n{i * 7 % 30}") for x, i in feeds.items()]
    with connect(master) as session:
        assert session.run(fetches, feeds) == [-i for i in range(30)]


@pytest.mark.usefixtures("control_flow")
def test_nested_loops_and_branches_cross(master):
    count, x = v1.placeholder(tf.int32, []), tf.constant(normal(0, 3))

    def inner(j, y):
        with tf.device(WORKER_1):
            y = tf.sin(y)
        with tf.device(PS):
            return j + 1, tf.cond(j % 2 < 1, lambda: y * 1.5, lambda: y + x)

    def outer(i, y):
        with tf.device(WORKER_0):
            return i + 1, tf.while_loop(lambda j, _: j < i, inner, (0, y))[1]

    def loop():
        return tf.while_loop(lambda i, _: i < count, outer, (0, x))[1]

    result = tf.cond(count >= 0, loop, lambda: -x)
    fetches = [result, *tf.gradients(result, x)]
    with connect(master, allow_soft_placement=True) as session, LocalSession() as local:
        for n in (5, 0, -1):
            assert_same(session.run(fetches, {count: n}), local.run(fetches, {count: n}), atol=1e-5)


@pytest.mark.usefixtures("control_flow")
def test_an_update_in_a_branch_or_a_loop_happens_only_when_it_is_live(master):
    with tf.device(PS):
        counter = v1.Variable(0, use_resource=True)

    def bump(i):
        with tf.control_dependencies([counter.assign_add(1, read_value=False)]):
            return i + 1

    def body(i):
        return tf.cond(i % 2 < 1, lambda: bump(i), lambda: i + 1)

    with tf.device(WORKER_0):
        loops = [tf.while_loop(lambda i: i < 5, each, [0]) for each in (bump, body)]
    with connect(master) as session:
        session.run(counter.initializer)
        session.run(loops)
        assert session.run(counter) == 8


@pytest.mark.parametrize("use_resource", [False, True])
def test_a_model_trains(master, use_resource):
    with v1.device(v1.train.replica_device_setter(1, worker_device=WORKER_1)):
        x, y = v1.placeholder(tf.float32, [None, 64]), v1.placeholder(tf.int64, [None])
        shapes = [(64, 32), (32,), (32, 10)]
        w, b, out = (
            v1.Variable(normal(1, *s, scale=0.2), use_resource=use_resource) for s in shapes
        )
        logits = tf.nn.relu(tf.nn.bias_add(x @ w, b)) @ out
        step = v1.train.AdamOptimizer(0.01).minimize(
            v1.losses.sparse_softmax_cross_entropy(y, logits)
        )
    with connect(master) as session:
        session.run(v1.global_variables_initializer())
        for images, labels in digits().batches(150):
            session.run(step, {x: images, y: labels})
    with connect(master) as session:  # The variables outlive their session.
        assert np.mean(session.run(logits, {x: digits().test_x}).argmax(1) == digits().test_y) > 0.9


@pytest.mark.parametrize("failing", [PS, WORKER_1])
def test_an_error_names_its_cause_and_the_session_goes_on(master, failing):
    x = v1.placeholder(tf.float32, [])
    with tf.device(failing):
        checked = tf.debugging.check_numerics(1 / x, "inverse", name="check")
    with tf.device(PS), tf.control_dependencies([checked]):
        doubled = checked * 2
    with tf.device(WORKER_0):
        result = doubled + checked
    with connect(master) as session:
        with pytest.raises(tf.errors.InvalidArgumentError, match="inverse") as failure:
            session.run(result, {x: 0})
        assert failure.value.op.name == "check"
        assert session.run(result, {x: 1}) == 3


@pytest.mark.parametrize("task", [PS, WORKER_1])
def test_state_is_shared_by_plans_and_a_timeout_stops_a_wait(master, task):
    with tf.device(task):
        queue = v1.FIFOQueue(2, tf.int32, [[]])
        put, taken = queue.enqueue(4), queue.dequeue()
    with tf.device(WORKER_0):
        result = taken + 1
    with connect(master) as session:
        session.run(put)
        assert session.run(result) == 5
        with pytest.raises(tf.errors.DeadlineExceededError):
            session.run(result, options=v1.RunOptions(timeout_in_ms=200))


def test_partial_runs_and_traces(master):
    with tf.device(PS):
        a, b = v1.placeholder(tf.float32, []), v1.placeholder(tf.float32, [])
        first = tf.add(a, 1, "first")
    with tf.device(WORKER_1):
        second = tf.multiply(first, b, "second")
    with connect(master) as session:
        handle = session.partial_run_setup([first, second], [a, b])
        assert session.partial_run(handle, first, {a: 1}) == 2
        assert session.partial_run(handle, second, {b: 3}) == 6
        metadata, options = v1.RunMetadata(), v1.RunOptions(trace_level=v1.RunOptions.FULL_TRACE)
        session.run(second, {a: 1, b: 2}, options, metadata)
    traced = {(d.device, n.node_name) for d in metadata.step_stats.dev_stats for n in d.node_stats}
    assert {(cpu(PS), "first"), (cpu(WORKER_1), "second")} <= traced


def test_reset_clears_both_kinds_of_task(master, container):
    variables = []
    for task in (PS, WORKER_1):
        with tf.device(task):
            variables.append(v1.Variable(1))
    with connect(master) as session:
        session.run(v1.global_variables_initializer())
    v1.Session.reset(master, [container])
    with connect(master) as session:
        assert session.run([v1.is_variable_initialized(v) for v in variables]) == [False, False]


def test_a_session_brings_its_own_cluster(mixed_cluster, master):
    addresses = [mixed_cluster.addresses[task] for task in ("worker:0", "ps:0")]
    with tf.device("/job:pair/task:0"):
        x = tf.random.stateless_normal([2], [1, 2])
    with tf.device("/job:pair/task:1"):
        y = x * 2
    cluster_def = tf.train.ClusterSpec({"pair": addresses}).as_cluster_def()
    with connect(master, cluster_def=cluster_def) as session, LocalSession() as local:
        assert_same(session.run(y), local.run(y))


def test_a_tensorflow_task_runs_the_ops_that_headrace_lacks(stock_ps):
    x = v1.placeholder(tf.complex64, [2, 2])
    with tf.device(PS):
        logarithm = tf.linalg.logm(x)
        lu = tf.raw_ops.SparseMatrixNNZ(
            sparse_matrix=tf.raw_ops.DenseToCSRSparseMatrix(dense_input=logarithm, indices=[[0, 1]])
        )
    feeds = {x: [[2, 1], [0, 3]]}
    with connect(stock_ps.targets["worker:0"]) as session, LocalSession() as local:
        assert_same(session.run([logarithm, lu], feeds), local.run([logarithm, lu], feeds))
        later = tf.abs(logarithm)
        assert_same(session.run(later, feeds), np.abs(local.run(logarithm, feeds)))
        with pytest.raises(tf.errors.NotFoundError, match="MatrixLogarithm"):
            session.run(tf.linalg.logm(x), feeds)


def test_outputs_of_such_an_op_are_never_confused(stock_ps):
    def cell(x):
        weights = {"b_ru": tf.ones([2]), "b_c": tf.ones([1])}
        weights |= {"w_ru": tf.ones([2, 2]), "w_c": tf.ones([2, 1])}
        return tf.raw_ops.GRUBlockCell(x=x, h_prev=x, **weights).h

    with tf.device(PS):
        direct, called = cell(tf.ones([1, 1])), tf.function(cell)(tf.ones([1, 1]))
    with connect(stock_ps.targets["worker:0"]) as session, LocalSession() as local:
        assert_same(session.run(direct), local.run(direct))
        with pytest.raises(tf.errors.NotFoundError, match="GRUBlockCell"):
            session.run(called)


def test_headrace_tasks_use_their_link_under_a_tensorflow_master():
    with tf.device(WORKER_0):
        value = tf.random.normal([512, 512])
    with tf.device(WORKER_1):
        total = tf.reduce_sum(value)
    with (
        Cluster({"ps": 1, "worker": 2}, stock=["ps:0"]) as cluster,
        connect(cluster.targets["ps:0"]) as session,
    ):
        for _ in range(5):
            session.run(total)
        task = task_status(cluster.targets["worker:1"])
    received = {link["kind"]: link["received_bytes"] >> 20 for link in task["links"]}
    assert received == {"tensorflow": 1, "shared memory": 4}
    assert [session["kind"] for session in task["sessions"]] == ["worker session"]
    assert task["steps_finished"] == 5


def test_two_devices_of_a_task_follow_a_loop_of_a_tensorflow_task():
    def body(i, x):
        for index in (0, 1):
            with tf.device(cpu(WORKER_0, index)):
                x = tf.add(x, tf.cast(i, tf.float32))
        return i + 1, x

    with tf.device(PS):
        total = tf.while_loop(lambda i, _: i < 30, body, (0, 0.0))[1]
    config = {"device_count": {"CPU": 2}}
    with Cluster({"ps": 1, "worker": 1}, stock=["ps:0"], session_config=config) as cluster:
        for target in cluster.targets.values():
            with connect(target) as session:
                assert session.run(total) == 2 * sum(range(30))


def test_a_slow_tensorflow_task_is_waited_for_but_a_lost_one_is_named():
    with tf.device(PS):
        queue = v1.FIFOQueue(2, tf.int32, [[]])
        put, taken = queue.enqueue(4), queue.dequeue()
    with tf.device(WORKER_0):
        result = taken + 1
    with (
        Cluster(
            {"ps": 1, "worker": 1}, stock=["ps:0"], flags=["--silence-timeout", "2"]
        ) as cluster,
        ThreadPoolExecutor() as pool,
        connect(cluster.targets["worker:0"]) as session,
    ):
        waiting = pool.submit(session.run, result)
        eventually(
            lambda: any(
                s["age_seconds"] > 6 for s in task_status(cluster.targets["worker:0"])["steps"]
            )
        )
        session.run(put)
        assert waiting.result() == 5
        cluster.freeze("ps:0")
        with pytest.raises(tf.errors.UnavailableError, match=f"{PS} at .* silent"):
            session.run(result)
        cluster.restart("ps:0")
        with pytest.raises(tf.errors.AbortedError, match=PS):
            session.run(result)
