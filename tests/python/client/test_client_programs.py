"""Whole programs, which differ only in their import, and exchanges with TensorFlow."""

import numpy as np
import pytest
import tensorflow.compat.v1 as tensorflow

import headrace
from cluster import TENSORFLOW_SERVER

OPTIMIZERS = {
    "sgd": lambda train, step: train.GradientDescentOptimizer(
        train.exponential_decay(0.5, step, 2, 0.5)
    ),
    "momentum": lambda train, step: train.MomentumOptimizer(0.1, 0.9, use_nesterov=True),
    "adagrad": lambda train, step: train.AdagradOptimizer(0.1),
    "adam": lambda train, step: train.AdamOptimizer(0.1),
}


def build_model(tf, optimizer):
    """A recurrent classifier of shuffled sequences. Returns its loss and its training step."""
    tf.set_random_seed(3)
    tokens = np.random.default_rng(0).integers(6, size=(20, 3))
    dataset = tf.data.Dataset.from_tensor_slices((tokens, tokens[:, 0] % 2))
    iterator = tf.data.make_initializable_iterator(dataset.shuffle(8, seed=1).batch(4))
    rows, labels = iterator.get_next()
    with tf.variable_scope("model", initializer=tf.random_normal_initializer(seed=2)):
        table = tf.get_variable("table", [7, 2])
        tf.get_variable("cell", [2, 2], regularizer=tf.nn.l2_loss)
    with tf.variable_scope("model", reuse=True):
        cell = tf.get_variable("cell")
    embedded = tf.nn.embedding_lookup(table, rows)
    _, logits = tf.while_loop(
        lambda i, _: i < 3,
        lambda i, h: (i + 1, tf.tanh(tf.matmul(h, cell) + embedded[:, i])),
        [0, embedded[:, 0]],
    )
    tf.losses.sparse_softmax_cross_entropy(labels, logits)
    loss, step = tf.losses.get_total_loss(), tf.train.get_or_create_global_step()
    update = OPTIMIZERS[optimizer](tf.train, step).minimize(loss, step)
    tf.group(iterator.initializer, tf.global_variables_initializer(), name="start")
    return loss, update


def train(tf, target, optimizer):
    with (
        tf.Graph().as_default(),
        tf.Session(target, config=tf.ConfigProto(isolate_session_state=True)) as session,
    ):
        step = build_model(tf, optimizer)
        session.run("start")
        losses = [session.run(step)[0] for _ in range(5)]
        return {"losses": losses, **session.run({v.name: v for v in tf.global_variables()})}


def assert_close(ours, theirs):
    assert ours.keys() == theirs.keys()
    for name, value in ours.items():
        np.testing.assert_allclose(value, theirs[name], 1e-4, 1e-5, err_msg=name)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_training_follows_tensorflow(target, optimizer):
    assert_close(train(headrace, target, optimizer), train(tensorflow, "", optimizer))


def test_the_client_works_with_tensorflows_server(cluster_pool, target):
    theirs = cluster_pool({"worker": 1}, command=TENSORFLOW_SERVER).targets["worker:0"]
    assert_close(train(headrace, theirs, "adam"), train(headrace, target, "adam"))
    x = headrace.placeholder(headrace.string, name="x")
    with headrace.Session(theirs) as session:
        assert session.list_devices()[0].device_type == "CPU"
        assert session.run(x + "!", {x: ["a\0", ""]}).tolist() == [b"a\0!", b"!"]
        squares = headrace.data.Dataset.range(3).map(headrace.square).batch(3)
        assert session.run(squares.make_one_shot_iterator().get_next()).tolist() == [0, 1, 4]
        assert session.make_callable(x + x, [x])("ab") == b"abab"
        assert session.run(headrace.range(100_000))[-1] == 99_999
        with pytest.raises(headrace.errors.InvalidArgumentError) as caught:
            session.run(x + x)
        assert caught.value.op is x.op
        with pytest.raises(headrace.errors.UnimplementedError, match="cannot watch"):
            session.watch(x + x, {x: ""})


def test_variables_go_to_the_parameter_servers_in_turn():
    def devices(tf):
        spec = tf.train.ClusterSpec({"ps": ["a:1", "b:1"], "worker": ["c:1"]})
        with (
            tf.Graph().as_default(),
            tf.device(
                tf.train.replica_device_setter(cluster=spec, worker_device="/job:worker/task:0")
            ),
        ):
            loss = (
                tf.Variable(1.0, name="a") * tf.Variable(2.0, name="b") * tf.get_variable("c", [])
            )
            tf.train.AdamOptimizer().minimize(loss)
            return loss.device, {v.name: v.device for v in tf.global_variables()}

    assert devices(headrace) == devices(tensorflow)


@pytest.mark.parametrize(
    ("writer", "reader"), [(headrace, tensorflow), (tensorflow, headrace)], ids=["out", "in"]
)
def test_checkpoints_and_graphs_carry_over(writer, reader, tmp_path):
    with writer.Graph().as_default() as graph, writer.Session() as session:
        loss, step = build_model(writer, "adam")
        session.run("start")
        first_loss = session.run(loss)
        session.run(step)
        writer.train.Saver().save(session, str(tmp_path / "model"), writer.train.get_global_step())
        saved = session.run({v.name: v for v in writer.global_variables()})
    with reader.Graph().as_default(), reader.Session() as session:
        build_model(reader, "adam")
        assert reader.train.latest_checkpoint(str(tmp_path)) == str(tmp_path / "model-1")
        reader.train.Saver().restore(session, str(tmp_path / "model-1"))
        assert_close(session.run({v.name: v for v in reader.global_variables()}), saved)
    with reader.Graph().as_default(), reader.Session() as session:
        reader.import_graph_def(
            reader.GraphDef.FromString(graph.as_graph_def().SerializeToString()), name=""
        )
        session.run("start")
        assert session.run(loss.name) == pytest.approx(first_loss, rel=1e-5)


def test_a_saver_keeps_the_newest_checkpoints(session, tmp_path):
    tf, folder = headrace, tmp_path / "new"
    v = tf.Variable([0, 0], name="v")
    saver = tf.train.Saver({"renamed": v}, max_to_keep=2)
    assert tf.train.latest_checkpoint(folder) is None
    for step in range(3):
        v.load([step, step])
        saver.save(session, folder / "m", step)
    assert sorted(path.name for path in folder.glob("*.index")) == ["m-1.index", "m-2.index"]
    moved = folder.rename(tmp_path / "moved")
    saver.restore(session, tf.train.get_checkpoint_state(moved).all_model_checkpoint_paths[0])
    assert v.eval().tolist() == [1, 1]
    with pytest.raises(tf.errors.NotFoundError):
        tf.train.Saver([v]).restore(session, tf.train.latest_checkpoint(moved))
    with pytest.raises(tf.errors.InvalidArgumentError, match="shape"):
        tf.train.Saver({"renamed": tf.Variable([0])}).restore(session, moved / "m-2")


def test_variables_are_updated_only_in_the_branch_and_the_iterations_that_run(session):
    tf = headrace
    w, taken = tf.Variable([1.0, 1.0]), tf.placeholder(tf.bool, [])

    def descend(i):
        with tf.control_dependencies([tf.train.GradientDescentOptimizer(0.25).minimize(w * w)]):
            return i + 1

    steps = tf.cond(
        taken,
        lambda: tf.while_loop(lambda i: i < 3, descend, [0], parallel_iterations=1),
        lambda: 0,
    )
    w.initializer.run()
    assert (steps.eval({taken: False}), w.eval().tolist()) == (0, [1, 1])
    assert (steps.eval({taken: True}), w.eval().tolist()) == (3, [0.125, 0.125])
    assert tf.scatter_add(w, [1, 1], [1, 2]).eval().tolist() == [0.125, 3.125]
