"""Each function's values, static shapes and gradients against TensorFlow's.

A case is an expression of `tf` and the tensors in VALUES, whose first dimension is unknown.
"""
# ruff: noqa: E501

import numpy as np
import pytest
import tensorflow.compat.v1 as tensorflow

import headrace

RNG = np.random.default_rng(0)
VALUES = {
    "x": np.float32(RNG.uniform(0.1, 0.9, (3, 4))),
    "y": np.float32(RNG.normal(size=(3, 4))),
    "image": np.float32(RNG.normal(size=(2, 5, 6, 3))),
    "ids": np.int32([2, 0, 2]),
}
UNARY = """abs acos asin atan ceil cos cosh erf exp expm1 floor is_finite is_inf is_nan lgamma log log1p negative
reciprocal round rsqrt sigmoid sign sin sinh sqrt square tan tanh identity stop_gradient zeros_like ones_like
shape size rank transpose to_int32 norm count_nonzero nn.relu6 nn.softplus nn.softsign nn.softmax nn.log_softmax nn.l2_loss"""
BINARY = """add subtract multiply divide div truediv floordiv floormod pow maximum minimum atan2 squared_difference
div_no_nan equal not_equal less less_equal greater greater_equal"""
REDUCTIONS = "sum mean max min prod logsumexp"
LOSSES = (
    "absolute_difference mean_squared_error huber_loss sigmoid_cross_entropy softmax_cross_entropy"
)
CASES = [
    f"[{', '.join(f'tf.{name}(x)' for name in UNARY.split())}]",
    *(f"tf.{name}(x, y[0])" for name in BINARY.split()),
    *(
        f"[tf.reduce_{r}(x), tf.reduce_{r}(y, -1), tf.reduce_{r}(image, [0, 2], True)]"
        for r in REDUCTIONS.split()
    ),
    *(
        f"[tf.losses.{name}(x, y), tf.losses.{name}(x, y, 0.5, reduction='weighted_mean')]"
        for name in LOSSES.split()
    ),
    "[tf.nn.relu(y), tf.nn.elu(y), tf.nn.selu(y), tf.nn.leaky_relu(y, 0.1), tf.math.abs(y)]",
    "[1 - x, 2 / x, 2**x, -x, abs(y), y % 0.3, 7 // x, np.float32([1, 2, 3, 4]) * x, ids / 2, ids // 2]",
    "[(x > y) & (y >= 0), (x < y) | ~(0 <= y), (x > y) ^ (y > 0), tf.reduce_any(x > y, 0), tf.reduce_all(x > y)]",
    "[tf.reduce_sum(x, ids[1]) * 2, tf.reduce_prod(x * [0, 1, 0, 1], 1), tf.reduce_prod(x * [0, 1, 1, 1], 1)]",
    "[x @ tf.transpose(y), tf.matmul(x, y, True), tf.matmul(x, y, False, True), tf.matmul(x, y[:, :3], True, True)]",
    "[tf.tensordot(image, x, 1), tf.tensordot(x, y, 2), tf.tensordot(x, image, [[0], [3]]), tf.tensordot(x, y, 0)]",
    "[image @ x, tf.matmul(image, image[0], transpose_a=True)]",
    "[x[1], x[:, ::-2], x[None, ..., 1:3], x[ids[0], -1], x[1:ids[0]], image[..., 0, None], x[y > 0]]",
    "[tf.reshape(x, [-1, 2]), tf.reshape(image, [tf.shape(image)[0], 5, 18]), tf.expand_dims(x, -1), tf.squeeze(x[:, :1], 1)]",
    "[tf.concat([x, y[:, :1]], -1), tf.stack([x, y], 1), *tf.unstack(x, axis=1)[1:], tf.tile(x, [2, 3])]",
    "[tf.split(x, 2, 1)[0], *tf.split(y, [1, -1], 1), tf.reverse(x, [1]), tf.transpose(image, [1, 3, 0, 2])]",
    "[tf.slice(x, [1, 1], [2, -1]), tf.pad(x, [[1, 0], [2, 1]]), tf.pad(y, [[0, 0], [1, 1]], constant_values=2)]",
    "[tf.gather(x, ids), tf.gather(y, [[3, 3]], axis=1), tf.gather_nd(x, [[0, 1], [2, 3]]), tf.scatter_nd(ids[:, None], y, [5, 4])]",
    "[tf.where(y > 0, x, y), tf.where(ids > 0, x, y), tf.where_v2(y > 0, x[0], 2), tf.where(y > 0), tf.boolean_mask(x, ids > 0)]",
    "[tf.fill([2, 2], x[0, 0]), tf.broadcast_to(x[0], [2, 4]), tf.zeros([0, 2]), tf.ones(tf.shape(x), tf.int8), tf.eye(2, 3)]",
    "[tf.range(4), tf.range(1, 2, 0.25), tf.range(ids[0]), tf.linspace(0.0, 1.0, 3), tf.one_hot(ids, 3), tf.one_hot(ids, 4, 5, 1, 0)]",
    "[tf.argmax(x), tf.argmin(y, 1), tf.cumsum(x, 1, True), tf.cumprod(x), *tf.nn.top_k(y, 2), *tf.unique(ids)]",
    "[tf.unsorted_segment_sum(x, ids - 1, 2), tf.add_n([x, y, x]), tf.cast(x, tf.float64), tf.convert_to_tensor([x[0, 0], 1])]",
    "[tf.clip_by_value(y, -0.5, 0.5), tf.clip_by_norm(y, 1.0), *tf.clip_by_global_norm([x, y], 1.0)[0], tf.norm(y, 1, 1)]",
    "[tf.nn.softmax(y, 0), tf.nn.l2_normalize(y, 1), tf.nn.bias_add(x, y[0]), tf.nn.in_top_k(y, ids, 2), tf.nn.embedding_lookup(x, ids)]",
    "tf.nn.batch_normalization(y, *tf.nn.moments(y, [0]), x[0], x[1], 1e-3)",
    "[tf.nn.softmax_cross_entropy_with_logits_v2(tf.nn.softmax(x), y), tf.nn.sigmoid_cross_entropy_with_logits(labels=x, logits=y)]",
    "[tf.losses.sparse_softmax_cross_entropy(ids, y, [1, 0, 2]), tf.losses.log_loss(x * x, x), tf.losses.get_total_loss()]",
    "tf.nn.sparse_softmax_cross_entropy_with_logits(labels=tf.argmax(image, -1), logits=image)",
    "[tf.nn.conv2d(image, tf.reshape(x, [2, 2, 3, 1]), s, p) for s, p in [(1, 'SAME'), ([1, 2, 1, 1], 'VALID')]]",
    "[tf.nn.max_pool(image, [1, 2, 2, 1], 2, 'SAME'), tf.nn.avg_pool(image, 3, 1, 'VALID')]",
    "[tf.random_normal([3], 1, 2, seed=1), tf.random.uniform([3], 2, 5, seed=2), tf.truncated_normal([2], seed=3)]",
    "[tf.random_uniform([4], 0, 9, tf.int64, 4), tf.random_shuffle(tf.range(9), 5), tf.nn.dropout(x, rate=0.5, seed=6)]",
    "[tf.glorot_uniform_initializer(1)([2, 3, 4]), tf.initializers.he_normal(2)([3, 2]), tf.constant_initializer([1, 2])([2, 1])]",
    "tf.gradients(tf.reduce_sum(tf.tanh(x * y) ** 2), x)",
    "tf.gradients(x * y * y, [x, y], x, stop_gradients=[x])",
    "[tf.cond(y[0, 0] > t, lambda: x * y, lambda: tf.exp(x)) for t in (-9, 9)]",
    "tf.cond(ids[0] > 0, lambda: tf.cond(ids[1] > 0, lambda: x, lambda: tf.sin(x * y)), lambda: y)",
    "tf.while_loop(lambda i, h: i < ids[0] + 1, lambda i, h: (i + 1, tf.tanh(h * y + x)), [0, x])",
    "tf.while_loop(lambda h: False, lambda h: h * y, [x])",
    "tf.while_loop(lambda a, b: True, lambda a, b: (b * x, a + y), [y * 0 + 1, x], maximum_iterations=3)",
    "tf.while_loop(lambda i, h: i < 4, lambda i, h: (i + 1, tf.cond(i % 2 > 0, lambda: tf.sin(h * y), lambda: h * h)), [0, x])",
    "tf.while_loop(lambda i, h: i < 3, lambda i, h: (i + 1, tf.while_loop(lambda j, g: j < i, lambda j, g: (j + 1, tf.sin(g * y)), [0, h])[1] * x), [0, x])",
    "tf.cond(ids[0] > 0, lambda: tf.while_loop(lambda h: h < 9, lambda h: h * 2 + x[0, 1], [x[0, 0]]), lambda: y[0, 0])",
    "tf.while_loop(lambda h: tf.size(h) < 30, lambda h: tf.concat([h, h * h], 1), [x], [tf.TensorShape([None, None])])",
]


def evaluate(tf, case, target):
    with tf.Graph().as_default(), tf.Session(target) as session:
        inputs = {name: tf.placeholder(v.dtype, [None, *v.shape[1:]]) for name, v in VALUES.items()}
        results = eval(case, {"tf": tf, "np": np, **inputs})
        results = list(results) if isinstance(results, list | tuple) else [results]
        # Uneven weights, so that a gradient that lands on the wrong element shows.
        losses = [
            tf.reduce_sum(tf.reshape(r, [-1]) * tf.cos(tf.cast(tf.range(tf.size(r)) + i, r.dtype)))
            for i, r in enumerate(results)
            if r.dtype.is_floating
        ]
        xs = [inputs["x"], inputs["y"], inputs["image"]]
        found = tf.gradients(losses, xs) if losses else [None] * 3
        grads = [
            tf.zeros_like(x) if g is None else tf.convert_to_tensor(g)
            for g, x in zip(found, xs, strict=True)
        ]
        values = session.run(results + grads, {inputs[name]: v for name, v in VALUES.items()})
    return [r.shape.as_list() if r.shape.rank is not None else None for r in results], values


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:40])
def test_it_agrees_with_tensorflow(target, case):
    shapes, values = evaluate(headrace, case, target)
    expected_shapes, expected_values = evaluate(tensorflow, case, "")
    for i, (value, expected) in enumerate(zip(values, expected_values, strict=True)):
        np.testing.assert_allclose(value, expected, 2e-4, 2e-5, err_msg=f"result {i}", strict=True)
    for shape, expected, value in zip(shapes, expected_shapes, values, strict=False):
        known = headrace.TensorShape(shape)
        assert known.is_compatible_with(value.shape)
        assert known.merge_with(expected) == known, f"TensorFlow knows {expected}"
