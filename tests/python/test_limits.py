"""Past each limit comes an error that names it, and the server goes on."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import grpc
import numpy as np
import pytest
import tensorflow as tf
from tensorflow.python.framework import function

from cluster import Cluster
from commands import run
from raw_client import RawClient
from support import PS, WORKER_0, connect, cpu, eventually, is_sanitized, memory, v1

MIB = 1 << 20
MEMORY_LIMIT = 256 * MIB
FLAGS = [
    *("--memory-limit", "256M", "--max-message-size", "32M", "--max-graph-nodes", "500"),
    *("--max-attr-nesting", "4", "--max-call-depth", "300"),
    *("--max-sessions", "3", "--max-steps", "2"),
]
ONE = 'node { name: "one" op: "NoOp" }'


@pytest.fixture
def limited(graph):
    with Cluster({"ps": 1, "worker": 1}, flags=FLAGS) as cluster:
        yield cluster
        v1.Session.reset(cluster.targets["worker:0"], [graph._container])
        with tf.Graph().as_default():
            with tf.device(PS):
                x = tf.random.uniform([MIB], 1, 2)
            with connect(cluster.targets["worker:0"]) as session:
                assert session.run(tf.reduce_min(x)) >= 1


@pytest.fixture
def session(limited):
    with connect(limited.targets["worker:0"]) as opened:
        yield opened


def exhausts(flag):
    return pytest.raises(tf.errors.ResourceExhaustedError, match=flag)


@contextlib.contextmanager
def refused(code, clue):
    with pytest.raises(grpc.RpcError) as caught:
        yield
    assert caught.value.code() == code
    assert clue in caught.value.details()


def test_memory_is_limited_however_it_is_asked_for(limited, session):
    assert session.list_devices()[0].memory_limit_bytes == MEMORY_LIMIT
    n = v1.placeholder(tf.int32, [])

    def grow(i, items):
        return i + 1, items.write(i, tf.fill([1000], i))

    items = tf.TensorArray(tf.int32, 0, dynamic_size=True)
    table = tf.lookup.experimental.MutableHashTable(tf.int64, tf.int64, 0)
    keys = tf.range(tf.cast(n, tf.int64) * 20)
    queue = v1.FIFOQueue(1 << 30, tf.int64, [[]])
    greedy = [
        tf.reduce_sum(tf.fill([n, 1000], 1.0)),
        tf.size(tf.strings.length(tf.fill([n], "x" * 1000))),
        tf.while_loop(lambda i, _: i < n, grow, [0, items])[1].size(),
        v1.data.make_one_shot_iterator(
            tf.data.Dataset.range(1 << 40).map(lambda i: tf.fill([1000], i)).shuffle(1 << 30)
        ).get_next(),
        table.insert(keys, keys),
        queue.enqueue_many([keys]),
    ]
    pid = limited.pids["worker:0"]
    for fetch in greedy:
        with exhausts("memory"):
            session.run(fetch, {n: 600_000})
        assert memory(pid, "VmHWM") < 1.5 * MEMORY_LIMIT or is_sanitized(pid), fetch


def test_a_tensor_that_its_receiver_has_no_room_for_fails_only_its_step(session):
    with tf.device(PS):
        ballast = v1.Variable(tf.zeros([40 * MIB]))
        queue = v1.FIFOQueue(1, tf.int32)
        taken = queue.dequeue()
    with tf.device(WORKER_0):
        sent = tf.random.uniform([40 * MIB])
    with tf.device(PS):
        total = tf.reduce_sum(sent)
    put = queue.enqueue(5)
    session.run(ballast.initializer)
    with ThreadPoolExecutor() as pool:
        bystander = pool.submit(session.run, taken)
        with exhausts("--memory-limit"):
            session.run(total)
        session.run(put)
        assert bystander.result() == 5


def test_one_string_fetched_under_many_names(session):
    text = tf.strings.reduce_join(tf.fill([v1.placeholder_with_default(8192, [])], "x" * 1024))
    with exhausts("--memory-limit"):
        session.run([tf.identity(text) for _ in range(60)])


@pytest.mark.parametrize("consumer", [PS, cpu(WORKER_0, 1)])
def test_a_loop_cannot_run_far_ahead_of_a_blocked_device(graph, consumer):
    with tf.device(consumer):
        queue = v1.FIFOQueue(1, tf.int32)
    limit = v1.placeholder(tf.int32, [])

    def body(i, previous):
        value = tf.fill([1000], i)
        with tf.device(consumer), tf.control_dependencies([previous]):
            blocked = tf.cond(limit > 99_999, lambda: queue.enqueue(0), tf.no_op)
            with tf.control_dependencies([blocked]):
                total = previous + tf.reduce_max(value)
        return i + 1, total

    with tf.device(cpu(WORKER_0)):
        _, total = tf.while_loop(lambda i, _: i < limit, body, [0, 0])
    flags = ["--memory-limit", "128M", "--cpu-devices", "2"]
    with (
        Cluster({"ps": 1, "worker": 1}, flags=flags) as cluster,
        connect(cluster.targets["worker:0"]) as session,
    ):
        assert session.run(total, {limit: 20_000}) == sum(range(20_000))
        with pytest.raises(tf.errors.DeadlineExceededError):
            session.run(total, {limit: 10**9}, options=v1.RunOptions(timeout_in_ms=1500))
        assert all(
            memory(pid, "VmHWM") < 100 * MIB or is_sanitized(pid) for pid in cluster.pids.values()
        )


def test_a_request_that_is_small_only_until_it_is_parsed(limited):
    nodes = b"\x0a\x00" * (12 * MIB)
    request = b"\x0a\x80\x80\x80\x0c" + nodes
    with refused(grpc.StatusCode.RESOURCE_EXHAUSTED, "--memory-limit"):
        RawClient(limited.targets["worker:0"]).send("CreateSession", request)


def test_message_size(limited, session, tmp_path):
    x = v1.placeholder(tf.uint8, name="x")
    size = tf.size(x, name="size")
    assert session.run(size, {x: np.zeros(31 * MIB, np.uint8)}) == 31 * MIB
    large = np.zeros(33 * MIB, np.uint8)
    with exhausts("larger than max"):
        session.run(size, {x: large})
    np.save(tmp_path / "x.npy", large)
    (tmp_path / "graph.pb").write_bytes(x.graph.as_graph_def().SerializeToString())
    step = ["--feed", f"x={tmp_path}/x.npy", "--fetch", "size"]
    over_local_socket = run(
        "run", tmp_path / "graph.pb", *step, "--target", session.sess_str.decode()
    )
    assert "--max-message-size" in over_local_socket.stderr


def test_graph_size(limited):
    client = RawClient(limited.targets["worker:0"])
    nodes = [f'node {{ name: "n{i}" op: "NoOp" }}' for i in range(501)]
    handle = client.create("".join(nodes[:499]))
    with refused(grpc.StatusCode.RESOURCE_EXHAUSTED, "--max-graph-nodes"):
        client.call(
            "ExtendSession", f"graph_def {{ {''.join(nodes[499:])} }}", session_handle=handle
        )
    client.call("ExtendSession", f"graph_def {{ {nodes[499]} }}", session_handle=handle)


def nested_attr(depth):
    def field(number, body):
        size, prefix = len(body), bytearray([number << 3 | 2])
        while size >= 128:
            prefix.append(size & 127 | 128)
            size >>= 7
        return bytes(prefix) + bytes([size]) + body

    value = b""
    for _ in range(depth):
        value = field(10, field(1, b"f") + field(2, field(1, b"a") + field(2, value)))
    node = field(1, b"n") + field(2, b"NoOp") + field(5, field(1, b"_a") + field(2, value))
    return field(1, field(1, node))


def test_attr_nesting(limited):
    client = RawClient(limited.targets["worker:0"])
    assert client.send("CreateSession", nested_attr(4))
    for depth in (5, 5000):
        with refused(grpc.StatusCode.INVALID_ARGUMENT, "--max-attr-nesting"):
            client.send("CreateSession", nested_attr(depth))


def test_call_depth(limited, graph):
    @function.Defun(tf.int32, func_name="Zero")
    def zero(n):
        return n

    @function.Defun(tf.int32, func_name="Descend")
    def descend(n):
        return n.graph.create_op("Neg", [n - 1], [tf.int32]).outputs[0] + 1

    n = v1.placeholder(tf.int32, [], "n")
    tf.identity(
        tf.raw_ops.If(
            cond=n > 0, input=[n], Tout=[tf.int32], then_branch=descend, else_branch=zero
        )[0],
        "y",
    )
    graph_def = graph.as_graph_def()
    body = next(f for f in graph_def.library.function if f.signature.name == "Descend")
    # The Neg becomes a call of the function itself, unless its argument is 0.
    (call,) = (node for node in body.node_def if node.op == "Neg")
    (branch,) = (node for node in graph_def.node if node.op == "If")
    call.op = "If"
    call.input.append(call.input[0])
    call.ClearField("attr")
    call.attr.MergeFrom(branch.attr)
    call.attr["Tcond"].type = tf.int32.as_datatype_enum
    for node in body.node_def:
        node.input[:] = [name.replace("Neg:y", "Neg:output") for name in node.input]
    for defined in graph_def.library.function:
        defined.ClearField("arg_attr")
    client = RawClient(limited.targets["worker:0"])
    handle = client.create(str(graph_def))

    def count_down(start):
        feed = f'feed {{ name: "n" tensor {{ dtype: DT_INT32 int_val: {start} }} }} fetch: "y"'
        return client.call("RunStep", feed, session_handle=handle)

    assert count_down(100).tensor
    with refused(grpc.StatusCode.RESOURCE_EXHAUSTED, "--max-call-depth"):
        count_down(1000)


def test_sessions(limited):
    client = RawClient(limited.targets["worker:0"])
    with refused(grpc.StatusCode.INVALID_ARGUMENT, "not unique"):
        client.create(ONE * 2)
    handles = [client.create(ONE) for _ in range(3)]
    assert all(len(bytes.fromhex(handle)) == 16 for handle in handles)
    with refused(grpc.StatusCode.RESOURCE_EXHAUSTED, "--max-sessions"):
        client.create(ONE)
    client.call("CloseSession", session_handle=handles[0])
    assert client.create(ONE) not in handles


def test_steps(limited, session):
    with tf.device(PS):
        begun, items = (v1.FIFOQueue(9, tf.int32, shared_name=name) for name in "ab")
        with tf.control_dependencies([begun.enqueue(0)]):
            item = items.dequeue()
        count, put = begun.size(), items.enqueue(7)
    with ThreadPoolExecutor() as pool, connect(limited.targets["ps:0"]) as other:
        blocked = [pool.submit(session.run, item) for _ in range(2)]
        eventually(lambda: other.run(count) == 2)
        with exhausts("--max-steps"):
            session.run(count)
        for _ in blocked:
            other.run(put)
        assert [step.result() for step in blocked] == [7, 7]
    for _ in range(2):
        session.partial_run_setup([count], [])
    with exhausts("--max-steps"):
        session.partial_run_setup([count], [])


def test_a_fetch_too_large_for_protobuf_is_an_error(target, graph):
    half = tf.raw_ops.Empty(shape=[1 << 27], dtype=tf.int32)
    views = [tf.reshape(half, [1 << i, -1]) for i in range(4)]
    with connect(target) as session, exhausts("2 GiB"):
        session.run(views)
