"""The ops of kernels/math against TensorFlow's."""

import inspect
import itertools

import numpy as np
import pytest
import tensorflow as tf

from differential import COMPLEX, FLOATS, INTS, Differential, random_array, random_shape

WIDE = [tf.float32, tf.float64]
INDEX = [tf.int32, tf.int64]
SIGNED = INTS[:4]
REAL = FLOATS + INTS
NUMBERS = REAL + COMPLEX
INEXACT = FLOATS + COMPLEX
SPECIAL = [0, 1, -1, 0.5, -2.5, 3.5, 100, -100, 1e30, -1e30, np.inf, -np.inf, np.nan]

# Names, dtypes and the range of the arguments.
UNARY = [
    ("Neg Sign", INEXACT + SIGNED, -4, 4),
    ("Abs", FLOATS + SIGNED, -4, 4),
    ("Square", NUMBERS, -4, 4),
    ("Round Floor Ceil IsNan IsInf IsFinite Erf Erfc", FLOATS, -4, 4),
    ("Elu Selu Softplus Softsign LeakyRelu", FLOATS, -4, 4),
    ("Relu Relu6", REAL, -8, 8),
    ("Exp Expm1 Sin Cos Atan Sinh Cosh Tanh Asinh Sigmoid", INEXACT, -4, 4),
    ("Tan Asin Acos Atanh Log1p", INEXACT, -0.9, 0.9),
    ("Sqrt Rsqrt Log Acosh Reciprocal Inv", INEXACT, 1.1, 9),
    ("Invert PopulationCount", INTS, -100, 100),
    ("Conj", COMPLEX, -4, 4),
    ("LogicalNot", [tf.bool], 0, 1),
    ("Ndtri Erfinv", WIDE, 0.01, 0.99),
    ("Rint Dawsn FresnelCos FresnelSin", WIDE, -9, 9),
    ("Lgamma Digamma Expint Spence", WIDE, 0.1, 60),
    ("BesselI0 BesselI1 BesselI0e BesselI1e BesselJ0 BesselJ1", WIDE, -9, 9),
    ("BesselK0 BesselK1 BesselK0e BesselK1e BesselY0 BesselY1", WIDE, 0.1, 9),
]
BROADCASTING = [
    ("AddV2 Sub Mul", NUMBERS, -9, 9),
    ("Add", [*INEXACT, *SIGNED, tf.uint8, tf.string], -9, 9),
    ("Equal NotEqual", [*NUMBERS, tf.bool, tf.string], -2, 2),
    ("Maximum Minimum Less LessEqual Greater GreaterEqual", REAL, -4, 4),
    ("SquaredDifference", INEXACT + INDEX, -4, 4),
    ("RealDiv DivNoNan MulNoNan Xdivy Xlogy Xlog1py", INEXACT, 0.5, 4),
    ("Div", NUMBERS, 1, 50),
    ("FloorDiv TruncateDiv FloorMod", REAL, 1, 50),
    ("Mod TruncateMod", WIDE + INDEX, 1, 50),
    ("Pow", INEXACT + SIGNED, 0.5, 4),
    ("Atan2", FLOATS, -4, 4),
    ("NextAfter", WIDE, -4, 4),
    ("Igamma Igammac IgammaGradA RandomGammaGrad Zeta", WIDE, 1.1, 9),
    ("BitwiseAnd BitwiseOr BitwiseXor LeftShift RightShift", INTS, -20, 70),
    ("LogicalAnd LogicalOr", [tf.bool], 0, 1),
]
PAIRWISE = [
    ("TanhGrad SigmoidGrad SqrtGrad RsqrtGrad ReciprocalGrad InvGrad", INEXACT, 0.5, 2),
    ("EluGrad SeluGrad SoftplusGrad SoftsignGrad LeakyReluGrad", FLOATS, -2, 2),
    ("ReluGrad Relu6Grad Cross", REAL, -8, 8),
]
REDUCTIONS = [
    ("Sum Mean", WIDE + INTS + COMPLEX, -9, 9),
    ("Prod EuclideanNorm", WIDE + INDEX + COMPLEX, 0.9, 1.1),
    ("Max Min", REAL, -90, 90),
    ("All Any", [tf.bool], 0, 1),
]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def d(target):
    return Differential(target)


def add(d, op, *inputs, **attrs):
    """Adds a case whose inputs are given in order."""
    names = inspect.signature(getattr(tf.raw_ops, op)).parameters
    d.op(op, **dict(zip(names, inputs, strict=False)), **attrs)


def each(table):
    for names, dtypes, low, high in table:
        for op, dtype in itertools.product(names.split(), dtypes):
            yield op, dtype, low, high


def stretchable(rng, shape):
    """A shape that broadcasts to `shape`."""
    return [size if rng.random() < 0.6 else 1 for size in shape][rng.integers(0, 2) :]


def rows(table):
    """One test for each row, since TensorFlow's time for a step grows with the graph."""
    return pytest.mark.parametrize("row", table, ids=lambda row: row[0].split()[0])


@rows(UNARY)
def test_unary(d, rng, row):
    with d:
        for op, dtype, low, high in each([row]):
            add(d, op, random_array(rng, dtype, random_shape(rng), low, high))
        add(d, op, random_array(rng, dtype, [0, 3]))


@rows(BROADCASTING)
def test_broadcasting(d, rng, row):
    with d:
        for op, dtype, low, high in each([row]):
            shape = random_shape(rng)
            add(
                d, op, *(random_array(rng, dtype, stretchable(rng, shape), low, high) for _ in "xy")
            )


@rows(PAIRWISE)
def test_pairwise(d, rng, row):
    with d:
        for op, dtype, low, high in each([row]):
            shape = (*random_shape(rng, 2), 3)
            add(d, op, *(random_array(rng, dtype, shape, low, high) for _ in "xy"))


def test_ops_with_arguments_of_their_own(d, rng):
    with d:
        for dtype in COMPLEX:
            for op in "Real", "Imag", "Angle", "ComplexAbs":
                add(d, op, random_array(rng, dtype, [7]), Tout=dtype.real_dtype)
            x = random_array(rng, dtype.real_dtype, [4, 3])
            add(d, "Complex", x, x[0], Tout=dtype)
            add(d, "ApproximateEqual", x, x + x.dtype.type(1e-5) * x)
            add(d, "Polygamma", np.arange(3, dtype=x.dtype), abs(x))
            add(d, "Betainc", abs(x), x.dtype.type(2), abs(x) / 4)
            for exponent in 2, 3:
                add(d, "Pow", x, x.dtype.type(exponent))


def test_signs_infinities_and_nan(d):
    x = np.array(SPECIAL, np.float32)
    divisors = np.array([-7, -2, -1, 1, 2, 7], np.int32)
    with d:
        for op in ["Sign", "Round", "Floor", "Relu", "Relu6", "Elu", "Selu", "IsNan", "IsInf"]:
            add(d, op, x)
        for op in ["Log", "Log1p", "Rsqrt", "Tanh", "Sigmoid", "Erf", "Erfc", "Softplus"]:
            add(d, op, x)
        for op in ["Maximum", "Minimum", "DivNoNan", "MulNoNan", "Xlogy", "Less", "FloorMod"]:
            add(d, op, x, x[:, None])
        for op in ["Div", "FloorDiv", "FloorMod", "TruncateMod"]:
            add(d, op, np.arange(-8, 9, dtype=np.int32)[:, None], divisors)
        for op in ["Max", "Min", "ArgMax", "ArgMin"]:
            add(d, op, np.tile(x, [2, 3]), np.int32(1))
        add(d, "SqrtGrad", np.float32([0, 1]), np.float32([0, 0]))
        add(d, "ReluGrad", x, x[::-1])
        add(d, "Softmax", np.float32([[0, -np.inf], [np.inf, 0], [np.nan, 0], [1e30, -1e30]]))


def test_cast(d, rng):
    dtypes = [*NUMBERS, tf.bool]

    def to_all(x, truncate):
        # Truncating a double to complex64, TensorFlow drops the whole fraction.
        skipped = tf.complex64 if truncate and x.dtype == tf.float64 else None
        return [tf.raw_ops.Cast(x=x, DstT=to, Truncate=truncate) for to in dtypes if to != skipped]

    with d:
        for dtype, truncate in itertools.product(dtypes, [False, True]):
            x = random_array(rng, dtype, [37], 0, 100)
            d.case("Cast", to_all, x=x, truncate=truncate, tolerance=0)
        add(d, "Cast", np.float32(SPECIAL), DstT=tf.int32)
        add(d, "Cast", np.array([b"1"]), DstT=tf.int32, fails=True)


def test_selection_and_sums(d, rng):
    with d:
        for dtype in [tf.int8, tf.float16, tf.float32, tf.int64, tf.complex128, tf.string]:
            shape = random_shape(rng, 3)
            t, e = (random_array(rng, dtype, shape) for _ in "te")
            for rank in 0, 1, 3:
                add(d, "Select", random_array(rng, tf.bool, shape[:rank]), t, e)
            add(d, "SelectV2", random_array(rng, tf.bool, stretchable(rng, shape)), t[0], e[:, :1])
        for dtype in INEXACT + SIGNED:
            x, y, z = (random_array(rng, dtype, [2, 3, 4, 5]) for _ in "xyz")
            add(d, "AddN", [x, y, z])
            add(d, "ClipByValue", x, y, z.flat[0])
            add(d, "BiasAddV1", x, y[0, 0, 0])
            for layout, bias in ("NHWC", y[0, 0, 0]), ("NCHW", y[0, :, 0, 0]):
                add(d, "BiasAdd", x, bias, data_format=layout)
                add(d, "BiasAddGrad", x, data_format=layout)
        add(d, "AccumulateNV2", [np.ones(3), np.arange(3.0)], shape=[3])


@rows(REDUCTIONS)
def test_reductions(d, rng, row):
    with d:
        for op, dtype, low, high in each([row]):
            shape = random_shape(rng)
            axes = rng.permutation(len(shape))[: rng.integers(0, len(shape) + 1)] - len(shape)
            x = random_array(rng, dtype, shape, low, high)
            add(d, op, x, axes, keep_dims=bool(rng.integers(2)))


def test_long_and_empty_reductions(d, rng):
    with d:
        for op, axes in itertools.product(["Sum", "Max"], [[0], [1], [2], [0, 2], [0, 1, 2]]):
            for shape in [2, 300, 5], [3, 2, 9000]:
                add(d, op, random_array(rng, tf.float32, shape), np.int32(axes))
        for op, dtype in itertools.product(["Sum", "Mean", "Prod", "Max", "Min"], "fi"):
            add(d, op, np.zeros([0, 3], dtype), np.int32(0))
        for dtype in FLOATS:
            add(d, "L2Loss", random_array(rng, dtype, [3, 4]))


def test_ops_along_an_axis(d, rng):
    with d:
        for op, dtype in itertools.product(["ArgMax", "ArgMin"], [*REAL, tf.bool]):
            x = random_array(rng, dtype, random_shape(rng, 3))
            add(d, op, x, rng.integers(-3, 3), output_type=INDEX[rng.integers(2)])
        for op, dtype, low, high in each(
            [("Cumsum Cumprod", NUMBERS, 0, 3), ("CumulativeLogsumexp", FLOATS, -4, 4)]
        ):
            x = random_array(rng, dtype, random_shape(rng, 3), low, high)
            exclusive, reverse = rng.integers(2, size=2).astype(bool).tolist()
            add(d, op, x, rng.integers(-3, 3), exclusive=exclusive, reverse=reverse)
        for op in "ArgMax", "Cumsum":
            add(d, op, random_array(rng, tf.float32, [2, 3, 600]), np.int32(1))


def test_sequences(d):
    with d:
        for dtype in "efdil":
            for arguments in [0, 10, 3], [7, -4, -2], [2, 2, 1]:
                add(d, "Range", *np.array(arguments, dtype))
        add(d, "Range", *np.float32([0, 1, 0.1]))
        add(d, "Range", *np.int64([-(2**62), 2**61, 2**60]))
        for dtype, count in itertools.product("fd", [1, 2, 7]):
            add(d, "LinSpace", *np.array([-1, 2.5], dtype), np.int32(count))


def test_softmax(d, rng):
    with d:
        for dtype, classes in itertools.product(FLOATS, [1, 5, 16, 83]):
            x = random_array(rng, dtype, [3, classes])
            add(d, "Softmax", x[None])
            add(d, "LogSoftmax", x)
            add(d, "SparseSoftmaxCrossEntropyWithLogits", x, rng.integers(classes, size=3))
            add(d, "SoftmaxCrossEntropyWithLogits", x, random_array(rng, dtype, [classes], 0, 1))


def test_bad_inputs(d):
    two, three, matrix, zero = np.ones(2), np.ones(3), np.ones([2, 3]), np.int32(0)
    with d:
        for op, *inputs in [
            ("AddV2", two, three),
            ("Equal", two, three),
            ("ReluGrad", two, two[:1]),
            ("TanhGrad", two, three),
            ("Cross", two, two),
            ("Betainc", two, three, two),
            ("FloorDiv", np.int32([1, 2]), zero),
            ("FloorMod", zero, zero),
            ("Pow", np.int32(2), np.int32(-1)),
            ("AddN", [two, three]),
            ("BiasAdd", matrix, two),
            ("BiasAddGrad", two),
            ("Select", np.ones(3, bool), matrix, matrix),
            ("SelectV2", np.ones(2, bool), matrix, matrix),
            ("ClipByValue", matrix, three, three),
            ("Sum", matrix, np.int32(2)),
            ("Sum", matrix, np.int32([1, -1])),
            ("ArgMax", np.ones([0, 2]), zero),
            ("Cumsum", two, np.int32([0])),
            ("Range", zero, np.int32(3), zero),
            ("Range", *np.float32([0, np.inf, 1])),
            ("Range", *np.int32([3, 0, 1])),
            ("LinSpace", two[0], two[0], zero),
            ("Softmax", two[0]),
            ("SoftmaxCrossEntropyWithLogits", two, two),
            ("SparseSoftmaxCrossEntropyWithLogits", matrix, np.int32([0, 3])),
            ("CheckNumerics", np.float32([1, np.nan]), "a note"),
            ("CheckNumericsV2", np.float16([-np.inf]), "a note"),
        ]:
            add(d, op, *inputs, fails=True)
        add(d, "CheckNumerics", two, "a note")
        for op in "Equal", "NotEqual":
            add(d, op, two, three, incompatible_shape_error=False)
