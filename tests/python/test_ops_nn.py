"""Products, convolutions, pooling and normalization give TensorFlow's results and error codes."""

import itertools
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import COMPLEX, FLOATS, Differential, random_array, random_shape

raw = tf.raw_ops
WIDE_FLOATS = [tf.float32, tf.float64]
PRODUCT_TYPES = [*FLOATS, *COMPLEX, tf.int32, tf.int64]
FLAGS = list(itertools.product([False, True], repeat=2))
rng = np.random.default_rng(0)


@pytest.fixture(autouse=True)
def _reseed() -> None:
    rng.bit_generator.state = np.random.default_rng(0).bit_generator.state


def floats(*shape: int) -> np.ndarray:
    return random_array(rng, tf.float32, shape)


def spatial(sizes: Any) -> list[int]:
    return [1, *sizes, 1]


def with_gradients(y: Any, *xs: Any) -> list[Any]:
    """The result, and the gradients of a sum that weighs its elements unevenly."""
    weights = tf.cast(tf.reshape(tf.range(tf.size(y)) % 11 - 5, tf.shape(y)), y.dtype)
    return [y, *tf.gradients(y, xs, weights)]


def test_matmul(target: str) -> None:
    small = [(dtype, random_shape(rng, 3, largest=20)) for dtype in PRODUCT_TYPES]
    sizes = [(0, 3, 2), (3, 0, 2), (1, 600, 500), (140, 300, 270), (1100, 500, 1), (133, 130, 117)]
    large = [(tf.float32, size) for size in sizes] + [(tf.complex128, (9, 140, 260))]
    with Differential(target) as d:
        for (dtype, (m, k, n)), (left, right) in itertools.product(small + large, FLAGS):
            a = random_array(rng, dtype, (k, m) if left else (m, k))
            b = random_array(rng, dtype, (n, k) if right else (k, n))
            d.op("MatMul", a=a, b=b, transpose_a=left, transpose_b=right)
        d.op("SparseMatMul", a=floats(3, 4), b=random_array(rng, tf.bfloat16, (4, 2)))
        d.op("MatMul", a=floats(2, 3), b=floats(2, 3), fails=True)
        d.op("MatMul", a=floats(1, 2, 3), b=floats(3, 2), fails=True)


def test_batch_matmul(target: str) -> None:
    batches = itertools.cycle(
        [((2, 3), (2, 3)), ((4,), ()), ((), (3,)), ((2, 1), (3,)), ((0,), (1,))]
    )
    with Differential(target) as d:
        for dtype, (left, right) in itertools.product(PRODUCT_TYPES, FLAGS):
            (m, k, n), (first, second) = random_shape(rng, 3), next(batches)
            x = random_array(rng, dtype, first + ((k, m) if left else (m, k)))
            y = random_array(rng, dtype, second + ((n, k) if right else (k, n)))
            d.op("BatchMatMulV2", x=x, y=y, adj_x=left, adj_y=right)
        d.op("BatchMatMul", x=floats(2, 20, 200), y=floats(2, 200, 190))
        x, y = random_array(rng, tf.int8, (2, 3, 9), -99, 99), random_array(rng, tf.uint8, (9, 2))
        d.op("BatchMatMulV3", x=x, y=y, Tout=tf.int32)
        d.op("BatchMatMulV3", x=x, y=random_array(rng, tf.bfloat16, (9, 2)), Tout=tf.bfloat16)
        d.op("BatchMatMul", x=floats(2, 2, 3), y=floats(1, 3, 2), fails=True)
        d.op("BatchMatMulV2", x=floats(2, 2, 3), y=floats(3, 3, 2), fails=True)
        d.op("BatchMatMulV2", x=floats(3), y=floats(3, 2), fails=True)


def test_einsum(target: str) -> None:
    with Differential(target) as d:
        for dtype in itertools.islice(itertools.cycle(PRODUCT_TYPES[2:]), 150):
            sizes = dict(zip("abcde", random_shape(rng, 5, largest=4), strict=True))
            terms = [rng.choice(list(sizes), rng.integers(5)) for _ in range(rng.integers(1, 3))]
            output = rng.permutation(np.unique(np.concatenate(terms)))[rng.integers(3) :]
            equation = ",".join(map("".join, terms)) + "->" + "".join(output)
            inputs = [random_array(rng, dtype, [sizes[x] for x in term]) for term in terms]
            d.op("Einsum", inputs=inputs, equation=equation)
        for equation, shapes, fails in [
            ("...ij,j...k->i...k", [(2, 1, 3, 4), (4, 5, 2)], False),
            ("ij->iij", [(2, 3)], False),
            ("ab,bc->ac", [(2, 0), (0, 3)], False),
            ("btnh,bsnh->bnts", [(2, 200, 2, 190), (2, 180, 2, 190)], False),
            ("ab,bc->ac", [(2, 3), (1, 3)], True),
            ("...a,...a->...", [(2, 3), (4, 3)], True),
            ("...a->a", [(2, 3)], True),
            ("ab->a", [(2,)], True),
        ]:
            d.op("Einsum", inputs=[floats(*s) for s in shapes], equation=equation, fails=fails)


def convolve(op: Any, x: Any, w: Any, **attrs: Any) -> list[Any]:
    return with_gradients(op(input=x, filter=w, **attrs), x, w)


def random_padding() -> dict[str, Any]:
    padding = str(rng.choice(["SAME", "VALID", "EXPLICIT"]))
    amounts = [0, 0, *random_shape(rng, 4, 0, 3), 0, 0] if padding == "EXPLICIT" else []
    return {"padding": padding, "explicit_paddings": amounts}


def test_convolutions(target: str) -> None:
    with Differential(target) as d:
        # With many channels, float goes through oneDNN.
        for dtype, channels in [(t, 3) for t in WIDE_FLOATS] * 3 + [(tf.float32, 40)] * 6:
            inputs, outputs = random_shape(rng, 2, channels // 2, channels)
            x = random_array(rng, dtype, (2, *random_shape(rng, 2, 8, 14), inputs))
            size, stride = random_shape(rng, 2, largest=4), int(rng.integers(1, 4))
            w = random_array(rng, dtype, (*size, inputs, outputs))
            strides = spatial(random_shape(rng, 2, largest=3))
            d.case("2-D", convolve, op=raw.Conv2D, x=x, w=w, strides=strides, **random_padding())
            attrs = {"strides": spatial([stride, stride]), **random_padding()}
            w = w[..., : rng.integers(1, 3)]
            d.case("depthwise", convolve, op=raw.DepthwiseConv2dNative, x=x, w=w, **attrs)
            x = random_array(rng, dtype, (2, *random_shape(rng, 3, 3, 6), inputs))
            w = random_array(rng, dtype, (*random_shape(rng, 3, largest=3), inputs, outputs))
            attrs = {"strides": spatial(random_shape(rng, 3, largest=2)), "padding": "SAME"}
            d.case("3-D", convolve, op=raw.Conv3D, x=x, w=w, **attrs)
        for dtype, groups in itertools.product([*FLOATS, tf.int32], [1, 2]):
            x = random_array(rng, dtype, (1, 12, 12, 4 * groups), -2, 2)
            w = random_array(rng, dtype, (2, 3, 4, 16), -2, 2)
            attrs = {"strides": [1] * 4, "dilations": [1, 2, 3, 1], "padding": "SAME"}
            d.op("Conv2D", input=x, filter=w, **attrs)
        x, w = floats(2, 3, 5, 5, 2), floats(2, 2, 2, 3)
        d.op("Conv", input=x, filter=w, strides=[1] * 4, padding="SAME", batch_dims=2)


def test_convolution_edges(target: str) -> None:
    valid: dict[str, Any] = {"strides": [1] * 4, "padding": "VALID"}
    with Differential(target) as d:
        for op, (x, w) in itertools.product(
            ["Conv2D", "DepthwiseConv2dNative"],
            [
                ((0, 3, 3, 2), (2, 2, 2, 1)),
                ((1, 3, 3, 2), (4, 4, 2, 1)),
                ((1, 3, 3, 2), (5, 5, 2, 1)),
                ((1, 3, 3, 2), (2, 2, 2, 0)),
                ((1, 3, 3, 3), (2, 2, 2, 1)),
                ((3, 3, 2), (2, 2, 2, 1)),
                ((1, 3, 3, 2), (2, 2, 1)),
            ],
        ):
            d.op(op, input=floats(*x), filter=floats(*w), fails=None, **valid)
        valid["out_backprop"] = floats(1, 2, 2, 3)
        for sizes in [[3, 3], [1, 4, 3, 2], [1, 3, 3], [1, -3, 3, 2]]:
            given = valid | {"input_sizes": np.array(sizes, np.int32), "filter": floats(2, 2, 2, 3)}
            d.op("Conv2DBackpropInput", fails=len(sizes) > 2, **given)
        valid["out_backprop"] = floats(0, 2, 2, 3)
        d.op("Conv2DBackpropFilter", input=floats(0, 3, 3, 2), filter_sizes=[2, 2, 2, 3], **valid)


def test_channels_first_matches_channels_last(target: str) -> None:
    """TensorFlow has no such kernels for the processor."""
    x, w = floats(2, 7, 6, 3), floats(3, 2, 3, 4)

    def network(x: Any, layout: str) -> Any:
        attrs = {"strides": [2, 1], "padding": "SAME", "data_format": layout}
        y = tf.nn.max_pool2d(tf.nn.conv2d(x, w, **attrs), [2, 3], **attrs)
        return tf.nn.avg_pool2d(y, [1, 2], **attrs)

    with tf.Graph().as_default(), tf.compat.v1.Session(target) as session:
        fed = tf.compat.v1.placeholder(tf.float32, x.shape)
        last = network(fed, "NHWC")
        first = tf.transpose(network(tf.transpose(fed, [0, 3, 1, 2]), "NCHW"), [0, 2, 3, 1])
        results = session.run([with_gradients(y, fed) for y in (first, last)], {fed: x})
    for got, want in zip(*results, strict=True):
        np.testing.assert_array_equal(got, want)


def pool(op: Any, x: Any, order: int, **attrs: Any) -> list[Any]:
    y = tf.nest.flatten(op(**{"value" if op is raw.AvgPool else "input": x}, **attrs))
    results = with_gradients(y[0], x)
    if order == 2:
        upstream = tf.ones_like(y[0])
        results += with_gradients(tf.gradients(y[0], x, upstream)[0], upstream)
    return [*results, *y[1:]]


def test_pooling(target: str) -> None:
    with Differential(target) as d:
        for padding, (op, rank, order, dtypes) in itertools.product(
            ["SAME", "VALID"],
            [
                (raw.AvgPool, 2, 1, FLOATS),
                (raw.MaxPool, 2, 2, FLOATS),
                (raw.MaxPoolV2, 2, 2, WIDE_FLOATS),
                (raw.MaxPoolWithArgmax, 2, 1, WIDE_FLOATS),
                (raw.AvgPool3D, 3, 1, [tf.float32] * 2),
                (raw.MaxPool3D, 3, 2, [tf.float32] * 2),
            ],
        ):
            for dtype in dtypes:
                shape = (2, *random_shape(rng, rank, 4, 7), int(rng.integers(1, 10)))
                x = random_array(rng, dtype, shape)
                attrs = {k: spatial(random_shape(rng, rank, 1, 3)) for k in ("ksize", "strides")}
                if order == 2:  # TensorFlow's second gradient is zero if pooling keeps the shape.
                    attrs["strides"][1] = 2
                d.case("pool", pool, op=op, x=x, order=order, padding=padding, **attrs)


def test_pooling_edges(target: str) -> None:
    window: dict[str, Any] = {"ksize": [1, 2, 2, 1], "strides": [1] * 4}
    special = rng.choice([np.nan, -np.inf, np.inf, 1, 2], (1, 9, 9, 16)).astype(np.float32)
    with Differential(target) as d:
        for x in [special, floats(0, 3, 3, 1), floats(1, 1, 3, 1), floats(3, 3, 1)]:
            d.op("MaxPool", input=x, padding="VALID", fails=x.ndim < 4, **window)
            d.op("MaxPoolWithArgmax", input=x, padding="VALID", fails=None, **window)
            d.op("AvgPool", value=x, padding="VALID", fails=x.ndim < 4, **window)
        for dtype in [tf.int8, tf.uint16, tf.int64]:
            d.op("MaxPool", input=random_array(rng, dtype, (1, 4, 4, 2)), padding="SAME", **window)
        x = floats(2, 4, 4, 6)
        d.op("MaxPoolWithArgmax", input=x, padding="SAME", include_batch_in_index=True, **window)
        for amount in [1, 2]:
            given = window | {"explicit_paddings": [0, 0, amount, 0, 1, 1, 0, 0]}
            d.op("MaxPool", input=x, padding="EXPLICIT", fails=amount > 1, **given)
        for ksize, strides in [
            ([1, 1, 1, 3], [1, 1, 1, 3]),
            ([1, 1, 1, 4], [1, 1, 1, 4]),
            ([1, 2, 1, 3], [1, 1, 1, 3]),
            ([2, 1, 1, 1], [1, 1, 1, 1]),
            ([1, 0, 1, 1], [1, 1, 1, 1]),
            ([1, 6, 1, 1], [1, 1, 1, 1]),
        ]:
            given = {"ksize": np.array(ksize, np.int32), "strides": np.array(strides, np.int32)}
            d.op("MaxPoolV2", input=x, padding="VALID", fails=None, **given)


def test_fractional_pooling(target: str) -> None:
    def build(op: Any, x: Any, shape: Any, **attrs: Any) -> list[Any]:
        x.set_shape(shape)
        y, *sequences = op(value=x, deterministic=True, seed=3, seed2=4, **attrs)
        return [*with_gradients(y, x), *sequences]

    ops = [raw.FractionalMaxPool, raw.FractionalAvgPool]
    with Differential(target) as d:
        for op, dtype, flags in itertools.product(ops, WIDE_FLOATS, FLAGS):
            x = random_array(rng, dtype, (2, *random_shape(rng, 2, 6, 20), 3))
            attrs = {"pseudo_random": flags[0], "overlapping": flags[1]}
            ratio = spatial(rng.uniform(1, 3, 2).tolist())
            d.case("fractional", build, op=op, x=x, shape=x.shape, pooling_ratio=ratio, **attrs)
        x, ratio = random_array(rng, tf.int32, (1, 4, 6, 2), -99, 99), [1, 2, 2, 1]
        d.op("FractionalAvgPool", value=x, pooling_ratio=ratio)
        d.op("FractionalMaxPool", value=x, pooling_ratio=[1, 5, 2, 1], fails=True)
        d.op("FractionalMaxPool", value=x, pooling_ratio=ratio, seed=1, fails=True)


def test_batch_norm(target: str) -> None:
    def build(op: Any, **given: Any) -> list[Any]:
        given["x"].set_shape([None] * len(given["data_format"]))
        y, mean, variance, *_ = op(**given, epsilon=0.01, exponential_avg_factor=0.7)
        return [*with_gradients(y, given["x"], given["scale"], given["offset"]), mean, variance]

    def statistics(channels: int) -> dict[str, Any]:
        return {k: abs(floats(channels)) for k in ("scale", "offset", "mean", "variance")}

    with Differential(target) as d:
        for training, (op, dtype, layout) in itertools.product(
            [False, True],
            [
                (raw.FusedBatchNorm, tf.float32, "NHWC"),
                (raw.FusedBatchNormV2, tf.float16, "NHWC"),
                (raw.FusedBatchNormV3, tf.float32, "NCHW"),
                (raw.FusedBatchNormV3, tf.float32, "NDHWC"),
            ],
        ):
            x = random_array(rng, dtype, random_shape(rng, len(layout), 2, 7))
            given = statistics(x.shape[layout.index("C")])
            d.case("norm", build, op=op, x=x, is_training=training, data_format=layout, **given)
        for shape in [(0, 2, 2, 3), (1, 1, 1, 3), (1, 2, 2, 4), (2, 3)]:
            given = {"x": floats(*shape), **statistics(3), "fails": shape[3:] != (3,)}
            d.case("edge", lambda **fed: raw.FusedBatchNormV3(**fed)[:3], **given)


def test_lrn(target: str) -> None:
    def build(x: Any, **attrs: Any) -> list[Any]:
        return with_gradients(raw.LRN(input=x, bias=1.5, alpha=0.1, **attrs), x)

    with Differential(target) as d:
        for radius, beta in [(0, 0.5), (2, 0.75), (20, 1.3)]:
            d.case("LRN", build, x=floats(2, 3, 2, 11), depth_radius=radius, beta=beta)
        d.op("LRN", input=random_array(rng, tf.float16, (1, 2, 2, 8)))
        d.op("LRN", input=floats(2, 3), fails=True)


def test_fused_convolutions(target: str) -> None:
    def block(x: Any, other: Any, op: Any, channels: int, activation: Any) -> Any:
        depthwise = op is raw.DepthwiseConv2dNative
        w = floats(3, 3, channels, 2 if depthwise else 2 * channels)
        padded = tf.pad(x, [[0, 0], [0, 2], [1, 1], [0, 0]])
        y = op(input=padded, filter=w, strides=[1] * 4, padding="VALID")
        y = (y + floats(1, 1, 1, 2 * channels) - 0.5) * floats(2 * channels) / 3
        statistics = [abs(floats(2 * channels)) for _ in range(4)]
        y = tf.compat.v1.nn.fused_batch_norm(y, *statistics, is_training=False)[0]
        return activation(other + y)

    activations = itertools.cycle([tf.nn.relu, tf.nn.relu6, tf.nn.leaky_relu])
    with Differential(target, optimize=True) as d:
        for op, c in itertools.product([raw.Conv2D, raw.DepthwiseConv2dNative], [2, 20]):
            for shape in [(1, 12, 9, 2 * c), (1, 12, 9, 2 * c), (3, 1, 9, 1), (5,)]:
                x, other = floats(1, 12, 9, c), floats(*shape)
                x[0, 0, 0, 0] = rng.choice([np.nan, 0])
                given = {"op": op, "channels": c, "activation": next(activations)}
                d.case(
                    "block", block, x=x, other=other, fails=shape == (5,), tolerance=1e-3, **given
                )


def test_fused_products(target: str) -> None:
    def dense(x: Any, w: Any, bias: Any, other: Any) -> list[Any]:
        constant = tf.matmul(x, floats(210, 200) / 99, transpose_b=True) * floats(210) + 1
        fed = tf.nn.bias_add(tf.matmul(x, w) + other, bias)
        return [tf.nn.relu6(constant + other), tf.nn.relu(fed)]

    def in_loop(x: Any) -> Any:
        def step(i: Any, h: Any) -> tuple[Any, Any]:
            return i + 1, tf.nn.leaky_relu(raw.MatMul(a=h, b=floats(3, 3)) * floats(3) + floats(3))

        return tf.while_loop(lambda i, _: i < 3, step, (0, x))[1]

    with Differential(target, optimize=True) as d:
        for rows, other, bias in [
            ((30,), (30, 210), 210),
            ((2, 3), (210,), 210),
            ((1,), (2, 4, 1), 210),
            ((0,), (), 210),
            ((3,), (3, 210), 1),
        ]:
            given = {"x": floats(*rows, 200), "w": floats(200, 210), "other": floats(*other)}
            d.case("dense", dense, bias=floats(bias), fails=bias == 1, **given)
        d.case("loop", in_loop, x=floats(2, 3))


def test_dilation(target: str) -> None:
    with Differential(target) as d:
        dtypes = [*WIDE_FLOATS, tf.float16, tf.int32, tf.uint8]
        for dtype, padding in itertools.product(dtypes, ["SAME", "VALID"]):
            # Whole numbers, so that there are ties.
            x = np.round(random_array(rng, dtype, (2, 9, 8, 3), -9, 9))
            taps = np.round(random_array(rng, dtype, (3, 2, 3)))
            strides, rates = (spatial(random_shape(rng, 2, largest=2)) for _ in range(2))
            usual = {"input": x, "filter": taps, "strides": strides, "rates": rates}

            def with_gradients(**arguments: Any) -> Any:
                y = raw.Dilation2D(**arguments)
                backward = [raw.Dilation2DBackpropInput, raw.Dilation2DBackpropFilter]
                return [y, *(op(**arguments, out_backprop=y) for op in backward)]

            d.case("Dilation2D", with_gradients, **usual, padding=padding)
        usual["padding"] = "SAME"
        d.op("Dilation2D", **usual | {"input": x[:0]})
        for wrong in [{"input": x[0]}, {"filter": taps[..., :2]}, {"rates": [2, 1, 1, 1]}]:
            d.op("Dilation2D", **usual | wrong, fails=True)
        d.op("Dilation2DBackpropInput", **usual, out_backprop=x[:1], fails=True)


def test_the_first_batch_norm(target: str) -> None:
    op = "BatchNormWithGlobalNormalization"
    with Differential(target, version=8) as d:
        for dtype, scaled in itertools.product([*WIDE_FLOATS, tf.float16], [False, True]):
            x, dy = random_array(rng, dtype, (2, 2, 3, 2, 5))
            mean, variance, beta, gamma = random_array(rng, dtype, (4, 5), 0.5, 2)
            usual = {"t": x, "m": mean, "v": variance, "gamma": gamma}
            usual |= {"variance_epsilon": 0.125, "scale_after_normalization": scaled}
            d.op(op, **usual, beta=beta)
            d.op(f"{op}Grad", **usual, backprop=dy)
        d.op(op, **usual | {"t": x[0]}, beta=beta, fails=True)
        d.op(op, **usual, beta=x, fails=True)
