"""Watching a step."""

import pytest

import headrace as tf


def test_outputs_are_keyed_by_their_frames_across_tasks(cluster):
    def outer(i, total):
        def inner(j):
            with tf.device("/job:ps"):
                return tf.add(j, 1, name="step")

        return i + 1, total + tf.while_loop(lambda j: j <= i, inner, [0], name="inner")

    _, total = tf.while_loop(lambda i, _: i < 2, outer, [0, 0], name="outer")
    with tf.Session(cluster.targets["worker:0"]) as session:
        result, watched = session.watch(total, nodes=["outer/inner/step", total])

    def key(i, j):
        return tf.WatchKey(
            "outer/inner/step",
            0,
            "outer/inner/while_context",
            j,
            tf.Frame("outer/while_context", i),
        )

    assert result == 3
    assert dict(watched) == {
        key(0, 0): 1,
        key(1, 0): 1,
        key(1, 1): 2,
        tf.WatchKey(total.op.name): 3,
    }
    assert watched.history("outer/inner/step") == [1, 1, 2]
    assert watched.device(key(0, 0)).startswith("/job:ps")
    assert not watched.truncated


def test_all_live_outputs_are_reported_up_to_a_size(session):
    x, v = tf.placeholder(tf.float32, [1000]), tf.Variable(1.0, name="v")
    y = tf.cond(
        x[0] > 0, lambda: tf.multiply(x, v, "taken"), lambda: tf.exp(x, "skipped"), name="if"
    )
    v.initializer.run()
    _, watched = session.watch(y, {x: [2] * 1000})
    assert watched[tf.WatchKey("if/taken")].tolist() == [2] * 1000
    assert tf.WatchKey("if/skipped") not in watched
    assert dict(watched).get(tf.WatchKey("v")) is None
    _, watched = session.watch(y, {x: [2] * 1000}, ["if/taken"], max_bytes=100)
    assert watched.truncated
    assert not watched
    with pytest.raises(tf.errors.NotFoundError, match="absent"):
        session.watch(y, {x: [2] * 1000}, ["absent"])
