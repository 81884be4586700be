"""ParameterServerStrategy: on Headrace, and with TensorFlow's server as either kind of task."""

import functools

import numpy as np
import pytest
import tensorflow as tf

from cluster import STOCK, Cluster
from eager_client import EagerClient, coordinator, in_client
from observed import task_status
from support import assert_same, digits, eventually


@pytest.fixture(scope="module", params=STOCK)
def client(request, cluster_pool):
    cluster = cluster_pool({"ps": 1, "worker": 2}, stock=STOCK[request.param])
    with EagerClient(cluster.spec, strategy=True) as own:
        yield own


def batches(_context=None):
    rows = (digits().train_x, digits().train_y)
    return tf.data.Dataset.from_tensor_slices(rows).shuffle(1440).repeat().batch(64)


def run_steps(step, iterator, count):
    pending = [coordinator().schedule(step, (iterator,)) for _ in range(count)]
    coordinator().join()
    return coordinator().fetch(pending)


@in_client
def test_keras_layers_and_an_optimizer_in_a_custom_loop(tmp_path):
    import keras

    strategy = coordinator().strategy
    with strategy.scope():
        layers = [keras.layers.Dense(32, "relu"), keras.layers.Dropout(0.1), keras.layers.Dense(10)]
        model = keras.Sequential([keras.Input([64]), *layers])
        optimizer = keras.optimizers.Adam(0.01)
        optimizer.build(model.trainable_variables)

    def learn(x, y):
        with tf.GradientTape() as tape:
            losses = keras.losses.sparse_categorical_crossentropy(y, model(x, training=True), True)
            loss = tf.reduce_mean(losses)
        optimizer.apply(tape.gradient(loss, model.trainable_variables))
        return loss

    dataset = tf.function(lambda: strategy.distribute_datasets_from_function(batches))
    iterator = iter(coordinator().create_per_worker_dataset(dataset))
    losses = run_steps(tf.function(lambda it: strategy.run(learn, next(it))), iterator, 200)
    assert np.mean(losses[-20:]) < 0.4 < 1.5 < max(losses), losses
    assert np.mean(np.argmax(model(digits().test_x), 1) == digits().test_y) > 0.9

    saved = tf.train.Checkpoint(model=model).write(str(tmp_path / "model"))
    shapes = [shape for _, shape in tf.train.list_variables(saved)]
    assert [64, 32] in shapes


@in_client
def test_a_sharded_embedding_learns_from_a_dataset_object():
    strategy = coordinator().strategy
    with strategy.scope():  # A row for each brightness of each pixel.
        table = tf.Variable(
            functools.partial(tf.zeros, [64 * 64, 10]), shape=[64 * 64, 10], dtype=tf.float32
        )
    assert len(table.variables) == 2

    def logits(x):
        ids = tf.cast(x * 4, tf.int32) + 64 * tf.range(64)
        return tf.reduce_sum(tf.nn.embedding_lookup(table, ids), 1)

    def learn(x, y):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, logits(x)))
        for shard, rows in zip(table.variables, tape.gradient(loss, table.variables), strict=True):
            shard.scatter_sub(tf.IndexedSlices(0.5 * rows.values, rows.indices))
        return loss

    iterator = iter(coordinator().create_per_worker_dataset(batches().map(lambda x, y: (x, y))))
    run_steps(tf.function(lambda it: strategy.run(learn, next(it))), iterator, 150)
    assert np.mean(np.argmax(logits(digits().test_x), 1) == digits().test_y) > 0.88


@in_client
def test_a_distributed_dataset_and_a_table():
    strategy = coordinator().strategy
    with strategy.scope():
        keys, squares = tf.range(8, dtype=tf.int64), tf.range(8, dtype=tf.int64) ** 2
        table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(keys, squares), -1)
    dataset = coordinator().create_per_worker_dataset(
        lambda: strategy.experimental_distribute_dataset(tf.data.Dataset.range(8).repeat().batch(8))
    )
    step = tf.function(lambda it: strategy.run(table.lookup, (next(it),)))
    assert_same(run_steps(step, iter(dataset), 4), [squares.numpy()] * 4)


@in_client
def test_an_error_reaches_the_coordinator():
    with coordinator().strategy.scope():
        counter = tf.Variable(0.0)
    invert = tf.function(lambda: tf.debugging.check_numerics(1 / counter, "diverged"))
    coordinator().schedule(invert)
    with pytest.raises(tf.errors.InvalidArgumentError, match="diverged"):
        coordinator().join()
    counter.assign(4.0)
    assert_same(coordinator().schedule(invert).fetch(), np.float32(0.25))


@functools.cache
def counting():
    with coordinator().strategy.scope():
        counter = tf.Variable(0)
    iterator = iter(
        coordinator().create_per_worker_dataset(lambda: tf.data.Dataset.from_tensors(1).repeat())
    )
    return counter, tf.function(lambda it: counter.assign_add(next(it))), iterator


def count(steps):
    counter, step, iterator = counting()
    run_steps(step, iterator, steps)
    return int(counter.numpy())


def fail_for_the_ps():
    from tensorflow.python.distribute.coordinator import cluster_coordinator

    with pytest.raises(tf.errors.OpError) as failure:
        run_steps(*counting()[1:], 1)
    assert cluster_coordinator._is_ps_failure(failure.value), failure.value
    assert not cluster_coordinator._is_worker_failure(failure.value)


@pytest.mark.parametrize("stock", ["headrace", "stock_ps"])
def test_a_lost_worker_is_replaced_and_a_lost_ps_is_reported(stock):
    with (
        Cluster({"ps": 1, "worker": 2}, stock=STOCK[stock]) as cluster,
        EagerClient(cluster.spec, strategy=True) as client,
    ):
        assert client.run(count, 20) == 20
        cluster.kill("worker:0")
        assert client.run(count, 20) == 40
        cluster.start_missing()

        def has_rejoined():
            client.run(count, 20)
            return task_status(cluster.targets["worker:0"])["steps_finished"] > 20

        eventually(has_rejoined)
        cluster.kill("ps:0")
        client.run(fail_for_the_ps)
