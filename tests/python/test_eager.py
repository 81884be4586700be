"""Ops and functions of a TensorFlow 2 client, on Headrace alone and beside a TensorFlow task."""

import contextlib

import numpy as np
import pytest
import tensorflow as tf
from tensorflow.core.config import flags

from cluster import STOCK
from eager_client import EagerClient, in_client
from support import PS, WORKER_0, WORKER_1, assert_same, cpu, normal

CHIEF = "/job:chief/replica:0/task:0"


@pytest.fixture(scope="module", params=["headrace", "stock_ps"])
def client(request, cluster_pool):
    cluster = cluster_pool({"ps": 1, "worker": 2}, stock=STOCK[request.param])
    with EagerClient(cluster.spec, onednn=request.param == "headrace") as own:
        yield own


def values(tensors):
    return tf.nest.map_structure(lambda tensor: tensor.numpy(), tensors, expand_composites=False)


def after_an_error(call):
    """With any server, the client now and then reports its last error once more."""
    for _ in range(3):
        with contextlib.suppress(tf.errors.OpError):
            return call().numpy()
    return call().numpy()


@in_client
def test_values_go_from_task_to_task():
    for value in (
        normal(0, 300, 300),
        np.array([b"a\0b", b""], object),
        np.zeros([0, 3], np.int64),
    ):
        tensor = tf.constant(value)
        for task in (WORKER_0, PS, WORKER_1, WORKER_0):
            with tf.device(task):
                tensor = tf.reverse(tensor, [0])
            assert (tensor.device, tensor.shape) == (cpu(task), value.shape)
        assert_same(tensor.numpy(), value)


@in_client
def test_an_op_keeps_its_state_from_call_to_call():
    def draw(task):
        with tf.device(task):
            return [tf.raw_ops.RandomUniform(shape=[2], dtype=tf.float32, seed=3) for _ in range(3)]

    assert_same(values(draw(WORKER_0)), values(draw(CHIEF)))


@in_client
def test_a_context_outlives_its_errors():
    with tf.device(WORKER_0):
        for _ in range(3):
            with pytest.raises(tf.errors.InvalidArgumentError, match="5 is not in"):
                tf.gather([1.0, 2.0], 5).numpy()
            assert after_an_error(lambda: tf.add(1, 2)) == 3
            with pytest.raises(tf.errors.NotFoundError, match="MatrixLogarithm"):
                tf.linalg.logm(tf.eye(2, dtype=tf.complex64)).numpy()
            assert after_an_error(lambda: tf.add(1, 2)) == 3


@pytest.mark.parametrize("caller", [CHIEF, WORKER_0, PS])
@in_client
def test_a_function_spans_tasks_with_loops_branches_and_gradients(caller):
    def build(tasks):
        with tf.device(tasks[0]):
            weights, calls = tf.Variable(normal(0, 4, 4, scale=0.5)), tf.Variable(0)
        with tf.device(tasks[1]):
            bias = tf.Variable(normal(1, 4))

        @tf.function
        def step(x, count):
            with tf.GradientTape() as tape:
                for i in tf.range(count):
                    for _ in tf.range(i):
                        calls.assign_add(1)
                    with tf.device(tasks[2]):
                        x = tf.matmul(x, weights)
                    x = tf.tanh(x + bias) if i % 2 == 0 else x * 0.5
                loss = tf.reduce_sum(x)
            weights.assign_sub(0.1 * tape.gradient(loss, weights))
            return loss, calls.read_value()

        return step

    remote, local = build([PS, CHIEF, WORKER_1]), build([CHIEF] * 3)
    for count in (3, 0, 5):
        arguments = (tf.constant(normal(count, 2, 4)), tf.constant(count))
        with tf.device(caller):
            got = remote(*arguments)
        assert_same(values(got), values(local(*arguments)), atol=1e-5)


@in_client
def test_results_stay_where_they_were_computed():
    @tf.function
    def spread(x):
        with tf.device(PS):
            on_ps = x + 1
        with tf.device(WORKER_1):
            on_other = tf.stack([x, on_ps])
        return on_ps, x * 2, on_other

    with tf.device(WORKER_0):
        results = spread(tf.constant([1.0, 2.0]))
        again = spread(results[0])
    assert_same(values(again[2]), np.float32([[2, 3], [3, 4]]))
    assert_same(
        values(results), (np.float32([2, 3]), np.float32([2, 4]), np.float32([[1, 2], [2, 3]]))
    )
    assert [r.device for r in results] == [cpu(PS), cpu(WORKER_0), cpu(WORKER_1)]


@pytest.mark.parametrize("caller", [CHIEF, WORKER_0])
@in_client
def test_an_error_on_one_task_ends_the_whole_function(caller):
    @tf.function
    def checked(x):
        with tf.device(PS):
            inverse = tf.debugging.check_numerics(1 / x, "on the ps")
        with tf.device(WORKER_1):
            return tf.debugging.check_numerics(tf.sqrt(inverse), "on the worker")

    with tf.device(caller):
        for x, where in [(0.0, "on the ps"), (-1.0, "on the worker")]:
            with pytest.raises(tf.errors.InvalidArgumentError, match=where):
                checked(tf.constant(x)).numpy()
            assert after_an_error(lambda: checked(tf.constant(4.0))) == 0.5


def _networks():
    import keras
    from keras import layers

    def images(*stack, rank=2):
        return [2, *[8] * rank, 4], keras.Sequential(stack)

    def rows(*stack):
        return [2, 6, 8], keras.Sequential(stack)

    def attention():
        x = keras.Input([6, 8])
        y = layers.LayerNormalization()(layers.MultiHeadAttention(2, 4)(x, x) + x)
        return [2, 6, 8], keras.Model(x, layers.Dense(3, "gelu")(y))

    activations = ["relu", "relu6", "elu", "tanh", "sigmoid", "leaky_relu", "gelu", "swish", "mish"]
    return {
        "dense": lambda: ([3, 8], keras.Sequential([layers.Dense(8, a) for a in activations])),
        "conv": lambda: images(
            layers.ZeroPadding2D(),
            layers.Conv2D(8, 3, activation="relu"),
            layers.MaxPool2D(),
            layers.Conv2D(8, 3, padding="same", use_bias=False),
            layers.BatchNormalization(),
            layers.ReLU(6.0),
            layers.DepthwiseConv2D(2, activation="hard_swish"),
            layers.AveragePooling2D(2),
        ),
        "conv3d": lambda: images(
            layers.ZeroPadding3D(((1, 0), (1, 2), (0, 1))),
            layers.Conv3D(4, 3, activation="elu"),
            layers.MaxPool3D(),
            layers.GroupNormalization(-1),
            rank=3,
        ),
        "attention": attention,
        "recurrent": lambda: rows(layers.LSTM(4, return_sequences=True), layers.GRU(3)),
    }


@pytest.mark.parametrize("network", ["dense", "conv", "conv3d", "attention", "recurrent"])
@in_client
def test_keras_layers_as_the_client_rewrites_them(network):
    shape, model = _networks()[network]()
    x = tf.constant(normal(0, *shape))
    model(x)

    def compute(task, training):
        @tf.function
        def function(x):
            with tf.device(task), tf.GradientTape() as tape:
                y = model(x, training=training)
                loss = tf.reduce_sum(tf.sin(y))
            with tf.device(task):
                return [y, *(tape.gradient(loss, model.trainable_variables) if training else [])]

        return values(function(x))

    for training in (False, True):
        assert_same(compute(WORKER_0, training), compute(CHIEF, training), rtol=2e-3, atol=2e-4)


@in_client
def test_a_pipeline_is_built_and_read_op_by_op():
    def read(task):
        with tf.device(task):
            numbers = tf.data.Dataset.range(4).flat_map(
                lambda n: tf.data.Dataset.range(n).map(tf.square)
            )
            iterator = iter(numbers.batch(4))
            del numbers  # The client takes its functions back.
            return values(list(iterator))

    assert_same(read(WORKER_1), read(CHIEF))


@in_client
def test_tables_queues_and_generators():
    with tf.device(WORKER_0):
        tables = [tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1) for _ in "ab"]
        tables[0].insert(["k"], tf.constant([7], tf.int64))
        assert [table.lookup("k").numpy() for table in tables] == [7, -1]
        queues = [tf.queue.FIFOQueue(2, tf.int32) for _ in "ab"]
        queues[1].enqueue(3)
        assert [queue.size().numpy() for queue in queues] == [0, 1]
        noise = tf.random.Generator.from_seed(1).normal([3])
    tf.test.experimental.sync_devices()
    assert_same(noise.numpy(), tf.random.Generator.from_seed(1).normal([3]).numpy())


@in_client
def test_checkpoints_and_saved_models(tmp_path):
    flags.config().saved_model_fingerprinting.reset(False)  # As in models.export.
    module = tf.Module()
    with tf.device(WORKER_1):
        module.weights = tf.Variable(normal(0, 3, 2))
    module.apply = tf.function(lambda x: x @ module.weights, [tf.TensorSpec([None, 3])])
    prefix = tf.train.Checkpoint(module).save(str(tmp_path / "checkpoint"))
    tf.saved_model.save(module, str(tmp_path / "model"))
    module.weights.assign(tf.zeros([3, 2]))
    tf.train.Checkpoint(module).restore(prefix).assert_consumed()
    assert_same(module.weights.numpy(), normal(0, 3, 2))

    with tf.device(WORKER_0):
        loaded = tf.saved_model.load(str(tmp_path / "model"))
        result = loaded.apply(tf.eye(3))
    assert loaded.weights.device == cpu(WORKER_0)
    assert_same(result.numpy(), normal(0, 3, 2))
