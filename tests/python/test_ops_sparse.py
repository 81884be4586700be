"""Sparse tensors, sets and ragged tensors, against TensorFlow."""

from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import FLOATS, Differential, random_array, random_shape
from support import connect

raw = tf.raw_ops
NUMBERS = [tf.float32, tf.float64, tf.int16, tf.int64, tf.complex64]
REALS = [tf.float16, tf.float32, tf.float64, tf.int8, tf.uint16, tf.int64]
ANY = [tf.float32, tf.string, tf.bool, tf.complex128, tf.int16]
Sparse = tuple[np.ndarray, np.ndarray, np.ndarray]


def longs(*values: Any) -> np.ndarray:
    return np.array(values, np.int64)


def random_sparse(
    rng: np.random.Generator, dtype: Any, shape: tuple[int, ...], shuffle: bool = False
) -> Sparse:
    indices = np.argwhere(rng.random(shape) < rng.choice([0, 0.3, 0.6, 0.9]))
    if shuffle:
        indices = rng.permutation(indices)
    return indices, random_array(rng, dtype, [len(indices)]), longs(*shape)


def named(prefix: str, x: Sparse) -> dict[str, Any]:
    return dict(zip([prefix + part for part in ("indices", "values", "shape")], x, strict=True))


def random_splits(rng: np.random.Generator, rows: int) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(rng.integers(0, 4, rows))]).astype(np.int64)


def test_sparse_with_dense(target: str) -> None:
    rng = np.random.default_rng(1)
    with Differential(target) as d:
        for dtype in ANY:
            indices, values, shape = random_sparse(rng, dtype, random_shape(rng, 3))
            default = random_array(rng, dtype, [])
            for given, where in [(values, indices), (default, indices[::-1]), (values, -indices)]:
                for validate in [True, False]:
                    d.op(
                        "SparseToDense",
                        sparse_indices=where,
                        output_shape=shape,
                        sparse_values=given,
                        default_value=default,
                        validate_indices=validate,
                        fails=None,
                    )
        for dtype in NUMBERS:
            x = random_sparse(rng, dtype, (3, 4, 2), shuffle=True)
            for shape, fails in [((3, 4, 2), False), ((3, 4, 1), True)]:
                b = random_array(rng, dtype, shape)
                d.op("SparseTensorDenseAdd", **named("a_", x), b=b, fails=fails)
        for dtype in REALS:
            x = random_sparse(rng, dtype, (3, 4, 2), shuffle=True)
            for op, shape in [("Add", (3, 1, 2)), ("Mul", (2,)), ("Div", (4, 1)), ("Mul", (3,))]:
                dense = random_array(rng, dtype, shape, 1, 4)
                d.op("SparseDenseCwise" + op, **named("sp_", x), dense=dense, fails=shape == (3,))


def test_matmul(target: str) -> None:
    rng = np.random.default_rng(2)
    with Differential(target) as d:
        for dtype in [tf.float16, tf.float32, tf.float64, tf.complex64, tf.int32]:
            for adjoint_a, adjoint_b in np.ndindex(2, 2):
                m, k, n = random_shape(rng, 3, largest=45)
                a = random_sparse(rng, dtype, (k, m) if adjoint_a else (m, k), shuffle=True)
                d.op(
                    "SparseTensorDenseMatMul",
                    **named("a_", a),
                    b=random_array(rng, dtype, (n, k) if adjoint_b else (k, n)),
                    adjoint_a=bool(adjoint_a),
                    adjoint_b=bool(adjoint_b),
                    tolerance=0.05 if dtype == tf.float16 else None,
                )
        for index in [(2, 0), (0, 2), (-1, 0)]:
            a = longs(index), np.ones(1), longs(2, 2)
            d.op("SparseTensorDenseMatMul", **named("a_", a), b=np.ones((2, 2)), fails=True)


def test_segments(target: str) -> None:
    rng = np.random.default_rng(3)
    with Differential(target) as d:
        for kind in ["Sum", "Mean", "SqrtN"]:
            op = "SparseSegment" + kind
            for dtype, cell in zip(FLOATS, [(5,), (), (39,), (3, 7)], strict=True):
                data = random_array(rng, dtype, (9, *cell))
                chosen = {
                    "indices": rng.integers(0, 9, 12).astype(rng.choice(["int32", "int64"])),
                    "segment_ids": np.sort(rng.integers(0, 8, 12)).astype(np.int32),
                }
                d.op(op, data=data, **chosen)
                d.op(op + "WithNumSegments", data=data, **chosen, num_segments=np.int64(10))
                d.op(op + "Grad", grad=data, **chosen, output_dim0=np.int32(11))
                d.op(op + "GradV2", grad=data, **chosen, dense_output_dim0=np.int32(11))
        data = np.ones((3, 2))
        bad = [([3], [0]), ([-1], [0]), ([0], [-1]), ([0], [4]), ([0, 1], [1, 0]), ([0], [0, 0])]
        for indices, ids in [([], []), *bad]:
            chosen = {"indices": longs(*indices), "segment_ids": longs(*ids)}
            d.op("SparseSegmentSum", data=data.astype(np.int8), **chosen, fails=None)
            d.op("SparseSegmentSumWithNumSegments", data=data, **chosen, num_segments=2, fails=None)
            if indices:  # Without any, TensorFlow leaves the result uninitialized.
                d.op("SparseSegmentMeanGrad", grad=data, **chosen, output_dim0=3, fails=None)
            d.op("SparseSegmentSumGradV2", grad=data, **chosen, dense_output_dim0=3, fails=None)


@pytest.mark.usefixtures("graph")
def test_the_gradient_of_no_segments_is_zero(target: str) -> None:
    gradient = raw.SparseSegmentMeanGrad(
        grad=np.ones((3, 2)), indices=longs(), segment_ids=longs(), output_dim0=3
    )
    with connect(target) as session:
        np.testing.assert_array_equal(session.run(gradient), np.zeros((3, 2)))


def test_rearranging(target: str) -> None:
    rng = np.random.default_rng(4)
    with Differential(target) as d:
        for dtype in ANY:
            x = random_sparse(rng, dtype, (4, 5, 3))
            mixed = random_sparse(rng, dtype, (4, 2, 3), shuffle=True)
            d.op("SparseReorder", **named("input_", mixed))
            indices, values, shapes = ([a, b] for a, b in zip(x, mixed, strict=True))
            for axis in [-2, 0]:
                parts = {"indices": indices, "values": values, "shapes": shapes}
                d.op("SparseConcat", **parts, concat_dim=axis, fails=axis == 0)
            for axis, count in [(1, 3), (-1, 2), (0, 5)]:
                split = {"split_dim": np.int64(axis), "num_split": count}
                d.op("SparseSplit", **named("", x), **split, fails=count == 5)
            start, size = rng.integers(0, 4, 3), rng.integers(0, 6, 3)
            d.op("SparseSlice", **named("", x), start=start, size=size)
            filled = {"values": mixed[1], "default_value": random_array(rng, dtype, [])}
            d.op("SparseFillEmptyRows", indices=mixed[0], dense_shape=longs(6, 2, 3), **filled)
            d.op("RaggedFillEmptyRows", value_rowids=mixed[0][:, 0], nrows=np.int64(6), **filled)
        points = {"input_indices": np.argwhere(rng.random((4, 6)) < 0.5)}
        for shape in [(-1,), (2, -1, 3), (24, 1), (4, 6), (5, -1), (-1, -1), (0, -1), (-2, -12)]:
            shapes = {"input_shape": longs(4, 6), "new_shape": longs(*shape)}
            d.op("SparseReshape", **points, **shapes, fails=None)


def test_gradients_of_rearranging(target: str) -> None:
    rng = np.random.default_rng(5)

    def slice_gradient(**x: Any) -> Any:
        part = raw.SparseSlice(**x, start=longs(1, 2), size=longs(3, 3))
        return raw.SparseSliceGrad(
            backprop_val_grad=part.output_values,
            input_indices=x["indices"],
            input_start=longs(1, 2),
            output_indices=part.output_indices,
        )

    with Differential(target) as d:
        for dtype in NUMBERS:
            d.case(
                "SparseSliceGrad", slice_gradient, **named("", random_sparse(rng, dtype, (5, 6)))
            )
            for op, last in [("SparseFillEmptyRowsGrad", 2), ("RaggedFillEmptyRowsGrad", 6)]:
                gradient = random_array(rng, dtype, [6])
                d.op(op, reverse_index_map=longs(4, 0, last), grad_values=gradient, fails=last == 6)


def test_two_sparse_operands(target: str) -> None:
    rng = np.random.default_rng(6)

    def add_and_gradient(**operands: Any) -> Any:
        total = raw.SparseAdd(**operands)
        return total, raw.SparseAddGrad(
            backprop_val_grad=total.sum_values,
            a_indices=operands["a_indices"],
            b_indices=operands["b_indices"],
            sum_indices=total.sum_indices,
        )

    def operands(dtype: Any, shape: tuple[int, ...] = (5, 6)) -> dict[str, Any]:
        a, b = random_sparse(rng, dtype, (5, 6)), random_sparse(rng, dtype, shape)
        return named("a_", a) | named("b_", b)

    with Differential(target) as d:
        for dtype in NUMBERS * 2:
            threshold = random_array(rng, dtype.real_dtype, [], 0, 4)
            d.case("SparseAdd", add_and_gradient, **operands(dtype), thresh=threshold)
        for op in ["SparseSparseMaximum", "SparseSparseMinimum"]:
            for dtype in REALS:
                d.op(op, **operands(dtype))
            d.op(op, **operands(tf.float32, (5, 7)), fails=True)


def test_reductions(target: str) -> None:
    rng = np.random.default_rng(7)
    with Differential(target) as d:
        for op in ["Sum", "SumSparse", "Max", "MaxSparse"]:
            for dtype, axes in zip(REALS, [[1], [0, -1], [0, 1, 2], [], 2, [3]], strict=True):
                x = named("input_", random_sparse(rng, dtype, random_shape(rng, 3), shuffle=True))
                for keep in [False, True]:
                    how = {"reduction_axes": np.array(axes, np.int32), "keep_dims": keep}
                    d.op("SparseReduce" + op, **x, **how, fails=axes == [3])
        for dtype in [tf.float16, tf.float32, tf.float64]:
            for shape in [(4, 5), (2, 3, 4), (3,)]:
                x = named("sp_", random_sparse(rng, dtype, shape, shuffle=True))
                d.op("SparseSoftmax", **x, fails=len(shape) == 1)


def test_serialization(target: str) -> None:
    rng = np.random.default_rng(8)

    def round_trips(**x: Any) -> Any:
        dtype = x["sparse_values"].dtype
        one, many = raw.SerializeSparse(**x), raw.SerializeManySparse(**x)
        boxed = raw.SerializeManySparse(**x, out_type=tf.variant)
        handles = raw.AddManySparseToTensorsMap(**x, shared_name="map")
        return (
            one,
            many,
            raw.DeserializeSparse(serialized_sparse=one, dtype=dtype),
            raw.DeserializeSparse(serialized_sparse=tf.reshape(boxed, [2, 2, 3]), dtype=dtype),
            raw.DeserializeManySparse(serialized_sparse=many, dtype=dtype),
            raw.TakeManySparseFromTensorsMap(
                sparse_handles=handles, dtype=dtype, shared_name="map"
            ),
        )

    with Differential(target) as d:
        for dtype in ANY * 2:
            d.case(
                "Serialize", round_trips, **named("sparse_", random_sparse(rng, dtype, (4, 3, 2)))
            )
        for shape in [(3,), (2, 2), (0, 3)]:
            junk = np.full(shape, b"junk", object)
            d.op("DeserializeSparse", serialized_sparse=junk, dtype=tf.int32, fails=True)


def test_crosses(target: str) -> None:
    rng = np.random.default_rng(9)
    with Differential(target) as d:
        for batch in [4, 4, 4, 4, 3]:
            parts = [random_sparse(rng, dtype, (4, 3)) for dtype in (tf.string, tf.int64)]
            indices, values, shapes = (list(part) for part in zip(*parts, strict=True))
            sparse = {"indices": indices, "values": values, "shapes": shapes, "fails": batch == 3}
            dense = [random_array(rng, dtype, (batch, 2)) for dtype in (tf.string, tf.int64)]
            d.op("SparseCrossV2", **sparse, dense_inputs=dense, sep="--")
            for hashed, buckets in [(False, 0), (True, 0), (True, 100)]:
                d.op(
                    "SparseCross",
                    **sparse,
                    dense_inputs=dense,
                    hashed_output=hashed,
                    num_buckets=buckets,
                    hash_key=956888297470,
                    out_type=tf.int64 if hashed else tf.string,
                    internal_type=tf.int64,
                )
            # TensorFlow crashes on the strong hash of a dense number.
            for strong, columns in [(False, dense), (True, dense[:1])]:
                how = {"num_buckets": np.int64(1000), "strong_hash": strong, "salt": longs(13, 17)}
                d.op("SparseCrossHashed", **sparse, dense_inputs=columns, **how)


def test_sets(target: str) -> None:
    rng = np.random.default_rng(10)
    with Differential(target) as d:
        for dtype in [tf.int8, tf.uint16, tf.int64, tf.string]:
            pool = random_array(rng, dtype, [6], -100, 100)
            a, b = rng.choice(pool, (3, 2, 4)), rng.choice(pool, (3, 2, 5))
            x, y = (random_sparse(rng, dtype, (3, 2, 6)) for _ in range(2))
            x, y = ((s[0], rng.choice(pool, len(s[0])), s[2]) for s in (x, y))
            d.op("SetSize", **named("set_", x))
            for operation in ["a-b", "b-a", "intersection", "UNION"]:
                how = {"set_operation": operation}
                d.op("DenseToDenseSetOperation", set1=a, set2=b, **how)
                d.op("DenseToSparseSetOperation", set1=a, **named("set2_", y), **how)
                d.op("SparseToSparseSetOperation", **named("set1_", x), **named("set2_", y), **how)
            d.op("DenseToDenseSetOperation", set1=a, set2=b[1:], set_operation="union", fails=True)
        d.op(
            "SetSize",
            **named("set_", (longs((1, 0), (0, 0)), longs(1, 2), longs(2, 2))),
            fails=True,
        )


def test_ragged_range(target: str) -> None:
    rng = np.random.default_rng(11)
    with Differential(target) as d:
        for dtype in [tf.int32, tf.int64, tf.float32, tf.float64]:
            starts, limits = (random_array(rng, dtype, [6], -20, 20) for _ in range(2))
            for deltas in [[1, -1, 2, -3, 7, -7], 3, 0, [1, 2]]:
                d.op(
                    "RaggedRange",
                    starts=starts,
                    limits=limits,
                    deltas=np.array(deltas, dtype.as_numpy_dtype),
                    Tsplits=tf.int32,
                    fails=deltas in (0, [1, 2]),
                )
        d.op(
            "RaggedRange",
            starts=longs(0),
            limits=longs(2**40),
            deltas=longs(1),
            Tsplits=tf.int32,
            fails=True,
        )


def test_ragged_tensors(target: str) -> None:
    rng = np.random.default_rng(12)

    def through_variants(splits: list[Any], values: Any) -> Any:
        boxes = raw.RaggedTensorToVariant(
            rt_nested_splits=splits, rt_dense_values=values, batched_input=True
        )
        return raw.RaggedTensorFromVariant(
            encoded_ragged=tf.reshape(boxes, [2, 2]),
            input_ragged_rank=1,
            output_ragged_rank=3,
            Tvalues=values.dtype,
        )

    with Differential(target) as d:
        for dtype, cell in zip(ANY, [(), (), (2,), (3, 3), (1,)], strict=True):
            outer = random_splits(rng, 4)
            inner = random_splits(rng, outer[-1])
            values = random_array(rng, dtype, (inner[-1], *cell))
            d.op("RaggedTensorToSparse", rt_nested_splits=[outer, inner], rt_dense_values=values)
            d.case("RaggedTensorToVariant", through_variants, splits=[outer, inner], values=values)
            params = {"params_nested_splits": [outer, inner], "params_dense_values": values}
            for picks in [np.int32(2), longs(3, 0, 3), longs((1, 2), (0, 0)), longs(4)]:
                how = {"indices": picks, "OUTPUT_RAGGED_RANK": picks.ndim + 1}
                d.op("RaggedGather", **params, **how, fails=bool(picks.max() == 4))
            row_ids = np.repeat(np.arange(4), np.diff(outer))
            for shape in [np.int64(-1), longs(3, -1, 2, *cell), longs(6, 5, -1, *cell)]:
                for first, kinds in [
                    ([outer], ["ROW_SPLITS"]),
                    ([np.int64(4), row_ids], ["FIRST_DIM_SIZE", "VALUE_ROWIDS"]),
                ]:
                    d.op(
                        "RaggedTensorToTensor",
                        shape=shape,
                        values=values,
                        default_value=random_array(rng, dtype, cell[1:]),
                        row_partition_tensors=[*first, inner],
                        row_partition_types=[*kinds, "ROW_SPLITS"],
                    )


def test_counting(target: str) -> None:
    rng = np.random.default_rng(20)
    with Differential(target) as d:
        for index, weight in [(np.int32, tf.float32), (np.int64, tf.int64), (np.int64, tf.float64)]:
            for shape, weighted, binary in [
                ((9,), 1, 0),
                ((4, 6), 0, 0),
                ((3, 5), 1, 0),
                ((4, 6), 0, 1),
            ]:
                dense = rng.integers(0, 7, shape).astype(index)
                indices = np.argwhere(rng.random(shape) < 0.7)
                values = dense[tuple(indices.T)]
                splits = np.sort([0, len(values), *rng.integers(0, len(values) + 1, 3)])
                weights = random_array(rng, weight, shape)
                common = {"values": values, "binary_output": bool(binary)}
                common["weights"] = weights[tuple(indices.T)] if weighted else weights.ravel()[:0]
                sparse = {"indices": indices, "dense_shape": longs(*shape), **common}
                d.op("SparseBincount", **sparse, size=index(5))
                d.op("RaggedBincount", splits=splits, **common, size=index(5))
                for limits in [{}, {"minlength": 20}, {"maxlength": 4}]:
                    d.op("SparseCountSparseOutput", **sparse, **limits)
                    d.op("RaggedCountSparseOutput", splits=splits, **common, **limits)
                    whole = {
                        **common,
                        "values": dense,
                        **({"weights": weights} if weighted else {}),
                    }
                    d.op("DenseCountSparseOutput", **whole, **limits)
        plain = {"weights": np.ones(0), "binary_output": False, "fails": True}
        two = {"values": longs(1, 2), **plain}
        for splits in [longs(), longs(1, 2), longs(0, 3)]:
            d.op("RaggedBincount", splits=splits, **two, size=np.int64(3))
            d.op("RaggedCountSparseOutput", splits=splits, **two)
        outside = {"indices": longs([0, 0], [2, 0]), "dense_shape": longs(2, 2), **two}
        d.op("SparseBincount", **outside, size=np.int64(3))
        d.op("SparseCountSparseOutput", **outside)
        d.op("RaggedBincount", splits=longs(0, 2), **two, size=np.int64(-1))
        for values in [longs(1, -1), longs([[1]]), np.ones((0, 2), np.int64)]:
            d.op("DenseCountSparseOutput", values=values, **plain)
        d.op("DenseCountSparseOutput", **{**two, "weights": np.ones(3)})


def test_ragged_crosses(target: str) -> None:
    def cross(values: Any, splits: Any, sparse: Sparse, dense: Any) -> list[Any]:
        ragged = tf.RaggedTensor.from_row_splits(values, splits, validate=False)
        columns = [dense, ragged, tf.SparseTensor(*sparse), ragged]
        crosses = [tf.ragged.cross(columns), tf.ragged.cross_hashed(columns[1:], hash_key=3)]
        crosses.append(tf.ragged.cross_hashed(columns, 100))
        return [[x.values, x.row_splits] for x in crosses]

    rng = np.random.default_rng(21)
    with Differential(target) as d:
        for first, second, rows in [(tf.string, tf.int64, 5), (tf.int64, tf.string, 5)] * 2 + [
            (tf.int64, tf.int64, 4)
        ]:
            splits = random_splits(rng, 5)
            d.case(
                "cross",
                cross,
                values=random_array(rng, first, [splits[-1]]),
                splits=splits,
                sparse=random_sparse(rng, second, (5, 3)),
                dense=random_array(rng, second, (rows, 2)),
                fails=rows != 5,
            )


def test_the_gradient_of_boxing_a_ragged_tensor(target: str) -> None:
    def gradient(values: Any, splits: Any, batched: bool) -> Any:
        ragged = tf.RaggedTensor.from_row_splits(tf.ensure_shape(values, [None, 2]), splits)
        boxes = ragged._to_variant(batched_input=batched)
        back = tf.RaggedTensor._from_variant(boxes, values.dtype, 1, 0 if batched else 1)
        return tf.gradients(back.values**2, values)

    def through_rows(values: Any) -> Any:
        ragged = tf.RaggedTensor.from_row_splits(tf.ensure_shape(values, [3]), [0, 2, 2, 3])
        return tf.gradients(tf.map_fn(lambda row: row * row + row, ragged).values, values)

    def doubled(values: Any) -> Any:
        ragged = tf.RaggedTensor.from_row_splits(tf.ensure_shape(values, [3]), [0, 1, 3])
        box = ragged._to_variant()
        total = tf.add_n([box, tf.zeros_like(box), box])
        return tf.RaggedTensor._from_variant(total, values.dtype, 1, 1).values

    rng = np.random.default_rng(22)
    with Differential(target) as d:
        d.case("map_fn", through_rows, values=random_array(rng, tf.float32, [3]))
        d.case("sum", doubled, values=random_array(rng, tf.float32, [3]))
        for dtype, batched in [(tf.float32, True), (tf.float64, False)]:
            splits = random_splits(rng, 6)
            values = random_array(rng, dtype, (splits[-1], 2))
            d.case("gradient", gradient, values=values, splits=splits, batched=batched)


def test_edit_distances(target: str) -> None:
    rng = np.random.default_rng(23)

    def sequences(prefix: str, dtype: Any, shape: tuple[int, ...]) -> dict[str, Any]:
        indices, _, size = random_sparse(rng, dtype, shape)
        values = rng.choice(random_array(rng, dtype, [3]), len(indices))
        return named(prefix, (indices, values, size))

    with Differential(target) as d:
        for dtype in [tf.int32, tf.string, tf.float32] * 3:
            for first, second in [((4, 9), (4, 7)), ((2, 3, 3), (3, 2, 4)), ((2, 3), (2, 3, 1))]:
                pair = sequences("hypothesis_", dtype, first) | sequences("truth_", dtype, second)
                for normalize in [False, True]:
                    d.op(
                        "EditDistance", **pair, normalize=normalize, fails=len(first) != len(second)
                    )
