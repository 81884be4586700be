"""Feeds, fetches, defaults, threads and errors of sessions."""

import collections
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal as assert_equal

import headrace as tf
from cluster import free_ports
from headrace._session.channel import Channel

SHAPES = [(), (5,), (16, 3, 40), (3, 0, 2), (0, 0, 0)]
NUMBERS = "f2 f4 f8 i1 i2 i4 i8 u1 u2 u4 u8 c8 c16 bool"


def product():
    """[[30, 30]]"""
    return tf.matmul(tf.constant(2.0, shape=[1, 3]), tf.constant(5.0, shape=[3, 2]))


def test_a_session_runs_the_given_graph_or_the_default_one(target):
    with tf.Graph().as_default() as graph, tf.device("/cpu:0"):
        y = product()
        with tf.Session(target) as implied:
            assert implied.graph is graph
            assert_equal(y.eval(), [[30, 30]])
    with tf.Session(target, graph) as first, tf.Session(target, graph) as second:
        assert tf.get_default_graph() is graph
        assert tf.get_default_session() is second
        assert_equal(first.run(y), second.run(y))
    assert tf.get_default_graph() is not graph


def test_a_session_is_no_default_until_it_is_entered(target):
    session = tf.Session(target)
    c = tf.constant(4)
    assert tf.get_default_session() is None
    assert session.run(c) == c.eval(session=session) == 4
    with pytest.raises(ValueError, match=r"No default session is registered\."):
        c.eval()
    with session.as_default():
        assert c.eval() == 4
    assert session.run(c) == 4
    session.close()


def test_an_interactive_session_is_the_default_until_it_is_closed():
    session = tf.InteractiveSession()
    assert_equal(product().eval(), [[30, 30]])
    assert_equal((product() + 1).eval(), [[31, 31]])
    session.close()
    assert tf.get_default_session() is None


def test_any_tensor_can_be_fed_by_object_or_name(session):
    c = tf.constant(1.0, name="c")
    copy, matrix = tf.identity(c), np.asfortranarray(np.arange(6.0).reshape(2, 3))
    assert_equal(copy.eval({"c:0": matrix}), matrix)
    assert copy.eval() == 1
    x = tf.zeros([2])
    for feed in {x: np.ones(2, np.float32)}, {x.name: np.ones(2)}, {x: [1, 1]}:
        assert_equal(session.run(3 * x, feed), [3, 3])
    assert_equal(session.run([x, -x], {x: [4, 5]}), [[4, 5], [-4, -5]])


def test_fetches_keep_their_structure(session):
    Pair = collections.namedtuple("Pair", "left right")
    a, b, op = tf.constant(1, name="a"), tf.constant(b"b"), tf.no_op(name="op")
    result = session.run({"z": [a, (b, a)], "y": Pair("a:0", op), 3: "op", "empty": []})
    assert result == {"z": [1, (b"b", 1)], "y": Pair(1, None), 3: None, "empty": []}
    assert list(result) == ["z", "y", 3, "empty"]
    assert type(result["y"]) is Pair
    assert session.run([]) == []


@pytest.mark.parametrize("kind", [np.int32, np.int64, np.float32, np.float64])
def test_scalars_come_as_numpy_scalars(session, kind):
    total = tf.add(tf.constant(kind(3), shape=[]), tf.constant(kind(9)))
    for value in session.run(total), *session.run([total]):
        assert type(value) is kind
        assert value == 12


@pytest.mark.parametrize(
    "dtype", [np.dtype(d) for d in (*NUMBERS.split(), ml_dtypes.bfloat16)], ids=str
)
def test_numbers_of_every_dtype_and_shape_make_the_round_trip(session, dtype):
    for shape in SHAPES:
        value = np.asarray(np.random.default_rng(0).integers(0, 9, shape)).astype(dtype)
        if value.dtype.kind == "c":
            value *= 1 + 2j
        x = tf.placeholder(dtype, shape)
        for result in session.run([tf.identity(x), tf.constant(value)], {x: value}):
            assert_equal(result, value, strict=True)
    assert_equal(tf.constant([0, 1], dtype, [4]).eval(), np.array([0, 1, 1, 1], dtype))


@pytest.mark.parametrize("shape", SHAPES)
def test_strings_make_the_round_trip(session, shape):
    value = np.array(
        [b"\0%d\0" % i * (i % 60) for i in range(int(np.prod(shape)))], object
    ).reshape(shape)
    x = tf.placeholder(tf.string, shape)
    for result in session.run([tf.identity(x), tf.constant(value)], {x: value}):
        assert np.asarray(result, object).tolist() == value.tolist()


def test_text_is_utf8_and_keeps_its_nuls(session):
    x = tf.placeholder(tf.string, [2])
    assert tf.identity(x).eval({x: ["é\0", "\0\n"]}).tolist() == [b"\xc3\xa9\0", b"\0\n"]


def test_large_results_are_whole_and_writable(session):
    x, value = tf.placeholder(tf.float32), np.arange(3_000_000, dtype=np.float32).reshape(-1, 3)
    fetches = [x + 1, tf.size(x), tf.fill([50_000], "text")]
    for large, size, texts in (
        session.run(fetches, {x: value}),
        session.make_callable(fetches, [x])(value),
    ):
        large -= 1
        assert_equal(large, value)
        assert size == value.size
        assert texts.tolist() == [b"text"] * 50_000


def test_sparse_tensors_are_fed_and_fetched(session):
    parts = np.array([[0, 1], [2, 3]]), np.float32([5, 6]), np.array([3, 4])
    fixed, fed = tf.SparseTensor(*parts), tf.sparse_placeholder(tf.float32)
    copy = tf.SparseTensor(*map(tf.identity, [fed.indices, fed.values, fed.shape]))
    results = [session.run(fixed), *session.run([fixed])]
    results += [session.run(copy, {fed: value}) for value in (parts, tf.SparseTensorValue(*parts))]
    for result in results:
        for got in tuple(result), (result.indices, result.values, result.shape):
            np.testing.assert_equal(got, parts)
    assert fixed.shape == [3, 4]
    assert tf.sparse_tensor_to_dense(fixed).eval()[2, 3] == 6


def test_variables_keep_their_values_as_the_graph_grows(session):
    v = tf.Variable(product(), tf.float32)
    with pytest.raises((tf.errors.FailedPreconditionError, tf.errors.NotFoundError)):
        v.eval()
    v.initializer.run()
    assert_equal(session.run(v), [[30, 30]])
    replacement = tf.constant(1.0, shape=[1, 2], name="new")
    assign = tf.assign(v, replacement)
    assert_equal(v.eval(), [[30, 30]])
    assert_equal(assign.eval(), [[1, 1]])
    assign.eval({"new:0": [[7, 8]]})
    assert_equal(session.run(v.name), [[7, 8]])
    w = tf.Variable(v.initialized_value() * 2)
    session.run(tf.group(w.initializer, tf.no_op()))
    assert_equal(session.run([v, w]), [[[7, 8]], [[14, 16]]])
    v.load([[0, 1]])
    assert_equal(tf.assign_add(v, [[1, 1]]).eval(), [[1, 2]])


def test_only_new_nodes_are_sent(session, monkeypatch):
    sent, call = [], Channel.call

    def record(self, method, request):
        sent.append((method, [node.name for node in request.graph_def.node]))
        return call(self, method, request)

    monkeypatch.setattr(Channel, "call", record)
    assert session.graph_def == tf.GraphDef()
    a = tf.constant(2, name="a")
    assert a.eval() == a.eval() == 2
    assert tf.negative(a, name="b").eval() == -2
    assert sent == [("CreateSession", ["a"]), ("ExtendSession", ["b"])]
    assert [node.name for node in session.graph_def.node] == ["a", "b"]


def test_threads_share_the_default_graph_with_sessions_and_scopes_of_their_own():
    barrier = threading.Barrier(6, timeout=60)

    def work(i):
        with tf.Session() as session, tf.name_scope(f"thread{i}"):
            v = tf.Variable(product() * i, name="v")
            barrier.wait()
            v.initializer.run()
            assert tf.get_default_session() is session
            assert tf.get_default_graph() is session.graph
            count = tf.while_loop(lambda n: n < i, lambda n: n + 1, [0])
            return v.name, tf.assign(v, v + 1).eval()[0, 0], count.eval()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(6))) == [
            (f"thread{i}/v:0", 30 * i + 1, i) for i in range(6)
        ]


def test_many_threads_run_and_extend_one_session(session):
    x = tf.placeholder(tf.int32)
    with ThreadPoolExecutor(100) as pool:
        results = pool.map(lambda i: (x * i).eval({x: i}, session), range(100))
        assert list(results) == [i * i for i in range(100)]


@pytest.mark.parametrize("private", [False, True])
def test_a_closed_session_refuses_steps_and_ends_those_that_run(target, private):
    c, running = tf.constant(1), threading.Event()
    endless = tf.while_loop(lambda i: True, lambda i: i, [0])

    def repeat(fetch):
        session.run(c)
        running.set()
        while True:
            session.run(fetch)

    for fetch in c, endless:
        running.clear()
        with ThreadPoolExecutor() as pool, tf.Session("" if private else target) as session:
            future = pool.submit(repeat, fetch)
            assert running.wait(60)
        for use in future.result, lambda: session.run(c):
            with pytest.raises(RuntimeError, match=r"Attempted to use a closed Session\."):
                use()


def test_an_error_carries_its_op_and_the_ops_behind_it(session):
    a = tf.constant(0, name="a")
    with session.graph._original_op(a.op):
        b = tf.identity(a, name="b")
    with session.graph._original_op(b.op):
        c = tf.placeholder(tf.float32, name="c")
    with pytest.raises(tf.errors.InvalidArgumentError) as caught:
        c.eval()
    error = caught.value
    assert (error.op, error.node_def.name, error.error_code) == (
        c.op,
        "c",
        tf.errors.INVALID_ARGUMENT,
    )
    assert (error.op._original_op, error.op.original_op.original_op) == (b.op, a.op)
    assert f"'a' (Const) was made at {__file__}" in str(error)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_a_kernel_that_cannot_be_made_is_blamed(session):
    attrs = {"pattern": tf.AttrValue(s=b"(")}
    op = session.graph.create_op(
        "StaticRegexFullMatch", [tf.constant("a")], [tf.bool], name="f", attrs=attrs
    )
    with pytest.raises(tf.OpError) as caught:
        op.run()
    assert (caught.value.op, caught.value.error_code) == (op, tf.errors.INVALID_ARGUMENT)


def test_bad_fetches_and_feeds_name_their_cause(session):
    x, v = tf.placeholder(tf.int8, [None, 2], name="pixels"), tf.Variable(1)
    with tf.Graph().as_default():
        foreign = tf.constant(1)
    for fetch, feed, kind, text in [
        ("pixel:0", {}, ValueError, "Did you mean 'pixels'"),
        ("pixels:1", {}, ValueError, "has 1 outputs"),
        (None, {}, TypeError, "Cannot fetch None"),
        (np.zeros(1), {}, TypeError, "Cannot fetch"),
        (foreign, {}, ValueError, "another graph"),
        (x, {x: [1, 2]}, ValueError, r"shape \(2,\) to 'pixels:0'"),
        (x, {x: [["a", "b"]]}, TypeError, "pixels:0.*int8"),
        (x, {x: [[1, 300]]}, TypeError, "does not fit"),
        (x, {x: x}, TypeError, "must be an array"),
        (x, {"pixels": 1}, TypeError, "pixels:0"),
        (x, {x: 1, "pixels:0": 1}, ValueError, "fed twice"),
        (x, {v: 1}, TypeError, "load"),
    ]:
        with pytest.raises(kind, match=text):
            session.run(fetch, feed)


def test_a_bad_target_is_an_error():
    with pytest.raises(RuntimeError, match="grpc://HOST:PORT"):
        tf.Session("nowhere")
    config = tf.ConfigProto(operation_timeout_in_ms=50)
    with (
        tf.Session(f"grpc://127.0.0.1:{free_ports(1)[0]}", config=config) as session,
        pytest.raises(tf.errors.UnavailableError),
    ):
        session.run(tf.constant(1))


def test_options_time_a_step_out_and_trace_it(session):
    metadata, x = tf.RunMetadata(), tf.placeholder(tf.float32)
    session.run(
        tf.exp(x, "traced"), {x: 1}, tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE), metadata
    )
    assert "traced" in [n.node_name for d in metadata.step_stats.dev_stats for n in d.node_stats]
    with pytest.raises(tf.errors.DeadlineExceededError):
        session.run(
            tf.while_loop(lambda i: True, lambda i: i, [0]), options=tf.RunOptions(timeout_in_ms=20)
        )


def test_callables_and_partial_runs(session):
    a, b = tf.placeholder(tf.int32, name="a"), tf.placeholder(tf.int32)
    double, total = a * 2, a + b
    for accept_options in False, True:
        call = session.make_callable({"sum": total, "a": a}, ["a:0", b], accept_options)
        assert [call(1, 2), call(3, 4)] == [{"sum": 3, "a": 1}, {"sum": 7, "a": 3}]
        with pytest.raises(TypeError, match="takes 2 values"):
            call(1)
    with pytest.raises(tf.errors.InvalidArgumentError) as caught:
        session.make_callable(total, [a])(1)
    assert caught.value.op is b.op
    handle = session.partial_run_setup([double, total], [a, b])
    assert (
        session.partial_run(handle, total, {b: session.partial_run(handle, double, {a: 5})}) == 15
    )


def test_sessions_share_variables_until_a_reset(fragile_cluster, container):
    worker = fragile_cluster.targets["worker:0"]
    with tf.container(container), tf.device("/job:ps"):
        v = tf.Variable(3)
    with tf.Session(worker) as first, tf.Session(worker) as second:
        first.run(v.initializer)
        assert second.run(v) == 3
        assert {tf.DeviceSpec.from_string(d.name).job for d in first.list_devices()} == {
            "ps",
            "worker",
        }
    tf.Session.reset(worker, [container])
    with tf.Session(worker) as third:
        assert not third.run(tf.is_variable_initialized(v))
