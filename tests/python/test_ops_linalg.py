"""Matrix decompositions, solvers and Fourier transforms against TensorFlow."""

import itertools

import numpy as np
import pytest
import tensorflow as tf

from differential import COMPLEX, Differential, random_array, random_shape
from support import connect

REALS = [tf.float32, tf.float64]


def test_decompositions_and_solvers(target: str) -> None:
    rng = np.random.default_rng(0)
    with Differential(target) as d:
        for dtype, order in itertools.product(REALS + COMPLEX, [0, 3, 40]):
            batch = random_shape(rng, int(rng.integers(3)), largest=3)
            matrix = random_array(rng, dtype, (*batch, order, order), -1, 1) / (order + 1)
            matrix += np.eye(order, dtype=matrix.dtype)
            rhs = random_array(rng, dtype, (*batch, order, 2))
            d.op("Cholesky", input=matrix @ matrix.swapaxes(-1, -2).conj())
            if dtype in REALS:
                d.op("CholeskyGrad", l=matrix, grad=random_array(rng, dtype, matrix.shape))
            d.op("MatrixDeterminant", input=matrix[..., ::-1, :])
            d.op("LogMatrixDeterminant", input=2 * matrix[..., ::-1, :])
            for adjoint in [False, True]:
                d.op("MatrixInverse", input=matrix, adjoint=adjoint)
                d.op("MatrixSolve", matrix=matrix, rhs=rhs, adjoint=adjoint)
                for lower in [False, True]:
                    options = {"lower": lower, "adjoint": adjoint}
                    d.op(
                        "MatrixTriangularSolve", matrix=matrix, rhs=np.stack([rhs, -rhs]), **options
                    )


def test_singular_and_misshapen_matrices(target: str) -> None:
    with Differential(target) as d:
        for kind in [np.float32, np.complex128]:
            singular = np.array([[1, 2], [2, 4]], kind)
            d.op("MatrixInverse", input=singular, fails=True)
            d.op("MatrixSolve", matrix=singular, rhs=singular, fails=True)
            for op in ["MatrixDeterminant", "LogMatrixDeterminant"]:
                d.op(op, input=singular)
                d.op(op, input=np.array([[np.nan, 1], [1, 1]], kind))
        # TensorFlow leaves what is above the diagonal of a failed factor uninitialized.
        mixed = np.stack([-np.eye(2), np.eye(2)])
        d.case("Cholesky", lambda x: tf.linalg.band_part(tf.linalg.cholesky(x), -1, 0), x=mixed)
        d.op("MatrixInverse", input=np.array([[np.nan, 1], [1, 1]]), fails=True)
        d.op("MatrixInverse", input=np.array([[1, 0], [0, np.nan]]), fails=None)
        d.op("LogMatrixDeterminant", input=np.array([[np.inf, 0], [0, 1]]))
        d.op("MatrixTriangularSolve", matrix=np.array([[1.0, 0], [2, 0]]), rhs=np.ones((2, 2)))
        for shape in [(3,), (2, 3)]:
            for op in ["Cholesky", "MatrixInverse", "MatrixDeterminant"]:
                d.op(op, input=np.ones(shape), fails=True)
        for op in ["MatrixSolve", "MatrixTriangularSolve"]:
            for shape in [(2,), (2, 3, 1), (3, 2, 1)]:
                d.op(op, matrix=np.stack([np.eye(2)] * 2), rhs=np.ones(shape), fails=True)


def test_fourier_transforms(target: str) -> None:
    rng = np.random.default_rng(1)
    lengths = [(1,), (64,), (105,), (74,), (6, 37), (9, 4), (3, 8, 5)]
    with Differential(target) as d:
        for dtype, length in itertools.product(COMPLEX, lengths):
            rank = f"{len(length)}D" if len(length) > 1 else ""
            x = random_array(rng, dtype, random_shape(rng, int(rng.integers(3))) + length)
            d.op(f"FFT{rank}", input=x)
            d.op(f"IFFT{rank}", input=x)
            for sizes in [np.array(length, np.int32), np.array(length, np.int32) * 2 // 3 + 1]:
                d.op(f"RFFT{rank}", input=x.real, fft_length=sizes, Tcomplex=dtype)
                d.op(f"IRFFT{rank}", input=x, fft_length=sizes, Treal=dtype.real_dtype)
        d.op("FFT2D", input=np.ones((3, 0), np.complex64))
        d.op("FFT2D", input=np.ones(3, np.complex64), fails=True)
        for wrong in [[5], [-1], [2, 2]]:
            d.op("RFFT", input=np.ones(4, np.float32), fft_length=np.int32(wrong), fails=True)


def test_orthogonal_factors(target: str) -> None:
    """Vectors are compared through what they multiply to, since their signs are free."""

    def adjoint(x: tf.Tensor) -> tf.Tensor:
        return tf.linalg.adjoint(x)

    def svd(x: tf.Tensor, full: bool, order: int) -> list[tf.Tensor]:
        s, u, v = tf.raw_ops.Svd(input=x, full_matrices=full)
        product = u[..., :order] * s[..., None, :] @ adjoint(v[..., :order])
        unitary = [adjoint(w) @ w + 1 for w in (u, v)]
        return [s, tf.raw_ops.Svd(input=x, compute_uv=False)[0], product, *unitary]

    def eig(x: tf.Tensor) -> list[tf.Tensor]:
        e, v = tf.raw_ops.SelfAdjointEigV2(input=x)
        alone = tf.raw_ops.SelfAdjointEigV2(input=x, compute_v=False)[0]
        return [e, alone, v * e[..., None, :] @ adjoint(v)]

    rng = np.random.default_rng(2)
    shapes = [(1, 1), (2, 5, 3), (2, 1, 3, 5), (60, 50), (4, 4), (0, 2, 2)]
    with Differential(target) as d:
        for dtype, shape in itertools.product(REALS + COMPLEX, shapes):
            x, order = random_array(rng, dtype, shape), min(shape[-2:])
            tolerance = 1e-3 if dtype.real_dtype == tf.float32 else None
            for full in [False, True]:
                d.op("Qr", input=x, full_matrices=full, tolerance=tolerance)
                d.case("Svd", svd, x=x, full=full, order=order, tolerance=tolerance)
            square = x[..., :order, :order]
            d.case("eig", eig, x=square + square.swapaxes(-1, -2).conj(), tolerance=tolerance)
            d.op("Lu", input=square, output_idx_type=tf.int64, tolerance=tolerance)
        for full in [False, True]:
            d.op("Svd", input=np.ones((2, 3, 0)), full_matrices=full)
            d.op("Qr", input=np.ones((0, 3)), full_matrices=full)
        d.op("Lu", input=np.array([[1.0, 2], [2, 4]]), fails=True)
        for op in ["Qr", "Svd", "SelfAdjointEigV2", "Lu"]:
            d.op(op, input=np.ones(3), fails=True)
        for op in ["SelfAdjointEigV2", "Lu"]:
            d.op(op, input=np.ones((2, 3)), fails=True)


@pytest.mark.usefixtures("graph")
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_factors_of_a_matrix_that_is_not_finite(target: str, bad: float) -> None:
    matrix = np.random.default_rng(3).normal(size=(40, 40))
    matrix[30, 2] = bad
    with connect(target) as session:
        assert all(np.isnan(part).all() for part in session.run(tf.linalg.svd(matrix)))
        with pytest.raises(tf.errors.InvalidArgumentError, match="converge"):
            session.run(tf.linalg.eigh(matrix))


def test_least_squares(target: str) -> None:
    rng = np.random.default_rng(0)
    with Differential(target) as d:
        for dtype, shape in itertools.product(REALS + COMPLEX, [(9, 3), (2, 3, 9), (2, 0)]):
            matrix = random_array(rng, dtype, shape)
            usual = {"matrix": matrix, "rhs": random_array(rng, dtype, (*shape[:-1], 2))}
            for fast, penalty in itertools.product([False, True], np.array([0, 0.5])):
                d.op("MatrixSolveLs", **usual, l2_regularizer=penalty, fast=fast)
        zero, deficient = np.float64(0), np.outer([1.0, 2, 4], [1, 0, 2])
        usual = {"matrix": deficient, "rhs": np.eye(3), "l2_regularizer": zero, "fast": False}
        d.op("MatrixSolveLs", **usual)
        for wrong in [{"fast": True}, {"rhs": np.eye(2)}, {"l2_regularizer": zero - 1}]:
            d.op("MatrixSolveLs", **usual | wrong, fails=True)


def test_the_spellings_of_2016(target: str) -> None:
    x = random_array(np.random.default_rng(0), tf.float64, (2, 4, 4))
    with Differential(target, version=12) as d:
        for op in ["Cholesky", "MatrixDeterminant", "MatrixInverse", "MatrixDiagPart"]:
            d.op(f"Batch{op}", input=x @ x.swapaxes(1, 2))
        d.op("BatchMatrixDiag", diagonal=x)
        d.op("BatchMatrixSetDiag", input=x, diagonal=x[:, 0])
        d.op("BatchMatrixBandPart", input=x, num_lower=1, num_upper=0)
        d.op("BatchMatrixSolveLs", matrix=x[..., :2], rhs=x, l2_regularizer=0.25)
        d.case("BatchSvd", lambda x: tf.raw_ops.BatchSvd(input=x).s, x=x)
        d.case("BatchEig", lambda x: tf.raw_ops.BatchSelfAdjointEigV2(input=x).e, x=x)
