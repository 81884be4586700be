"""Datasets and iterators."""

import numpy as np
import pytest

import headrace as tf

Dataset = tf.data.Dataset
ELEMENT = np.array(4), np.array([5, 6]), np.array(0.5)


def reader(dataset):
    """A function that starts the dataset with some feeds, and returns up to 100 elements."""
    iterator = dataset.make_initializable_iterator()
    element = iterator.get_next()

    def read(feeds=None):
        iterator.initializer.run(feeds)
        elements = []
        try:
            while len(elements) < 100:
                elements.append(tf.get_default_session().run(element))
        except tf.errors.OutOfRangeError as error:
            assert error.op.type == "IteratorGetNext"  # noqa: PT017
        return elements

    read.element = element
    return read


def test_repeat_takes_a_fed_count(session):
    count = tf.placeholder(tf.int64, [])
    read = reader(Dataset.from_tensors(ELEMENT).repeat(count))
    assert [t.shape for t in read.element] == [part.shape for part in ELEMENT]
    for fed, length in (2, 2), (5, 5), (0, 0), (-1, 100):
        np.testing.assert_equal(read({count: fed}), [ELEMENT] * length)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("take", {2: [0, 1], 9: [0, 1, 2, 3], -1: [0, 1, 2, 3], 0: []}),
        ("skip", {3: [3], 9: [], 4: [], -1: [], 0: [0, 1, 2, 3]}),
    ],
)
def test_take_and_skip_take_a_fed_count(session, method, expected):
    count = tf.placeholder(tf.int64, [])
    read = reader(getattr(Dataset.from_tensor_slices((np.arange(4),)), method)(count))
    assert [t.shape for t in read.element] == [()]
    assert {fed: [x for (x,) in read({count: fed})] for fed in expected} == expected


def test_repeats_multiply(session):
    inner, outer = tf.placeholder(tf.int64, []), tf.placeholder(tf.int64, [])
    read = reader(Dataset.from_tensors(ELEMENT).repeat(inner).repeat(outer))
    assert [t.shape for t in read.element] == [(), (2,), ()]
    np.testing.assert_equal(read({inner: 3, outer: 11}), [ELEMENT] * 33)


def test_repeating_nothing_for_ever_ends(session):
    assert reader(Dataset.from_tensors(1).repeat(3).skip(3).repeat())() == []


def test_functions_use_outer_tensors_variables_and_control_flow(session):
    scale, offset = tf.placeholder(tf.int64, []), tf.Variable(np.int64(100))
    offset.initializer.run()

    def transform(x):
        return {"x": x, "y": tf.cond(x > 2, lambda: x * scale, lambda: x + offset)}

    dataset = Dataset.range(1, 7).map(transform, 2).filter(lambda e: tf.not_equal(e["x"], 4))
    read = reader(
        dataset.map(lambda e: (e["y"], e["y"])).map(lambda a, b: a + b).batch(2).prefetch(1)
    )
    assert read.element.shape == [None]
    assert [batch.tolist() for batch in read({scale: 10})] == [[202, 204], [60, 100], [120]]


def test_zip_shard_and_whole_batches(session):
    pairs = Dataset.zip((Dataset.range(10), Dataset.from_tensor_slices(np.eye(10))))
    read = reader(pairs.shard(2, 1).batch(2, drop_remainder=True))
    assert [t.shape for t in read.element] == [(2,), (2, 10)]
    assert [(i.tolist(), rows.argmax(1).tolist()) for i, rows in read()] == [
        ([1, 3], [1, 3]),
        ([5, 7], [5, 7]),
    ]


def test_mistakes_are_found_while_building():
    with pytest.raises(ValueError, match="incompatible"):
        Dataset.from_tensor_slices(([1, 2], [1, 2, 3]))
    with pytest.raises(ValueError, match="bool scalar"):
        Dataset.range(3).filter(lambda x: x)
    with pytest.raises(ValueError, match="initializable"):
        Dataset.range(tf.placeholder(tf.int64)).make_one_shot_iterator()
