"""The array ops against TensorFlow, on seeded random shapes and dtypes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pytest

from differential import Differential, random_array

ROUNDS = 6
INDEX = [np.int32, np.int64]
FLOATS = [np.float32, np.float64]
REAL = [*FLOATS, *INDEX, np.float16, np.uint8, np.int8, np.int16, np.uint16, np.uint64]
NUMBER = [*REAL, np.complex64, np.complex128]
PLAIN = [*NUMBER, np.bool_]
ANY = [*PLAIN, np.bytes_]
Args = dict[str, Any]


class Draw:
    """Random shapes, tensors and attrs."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng

    def between(self, low: int, high: int) -> int:
        return int(self.rng.integers(low, high + 1))

    def pick(self, options: Sequence[Any]) -> Any:
        return options[self.between(0, len(options) - 1)]

    def flag(self) -> bool:
        return bool(self.between(0, 1))

    def shape(self, min_rank: int = 0, max_rank: int = 4, empty: bool = True) -> list[int]:
        sizes = [1, 2, 2, 3, 3, 4, 5, 8, 17] * 2 + [0] * empty
        return [self.pick(sizes) for _ in range(self.between(min_rank, max_rank))]

    def ints(self, shape: Sequence[int], low: int, high: int, dtype: Any = None) -> np.ndarray:
        return np.asarray(self.rng.integers(low, high + 1, shape), dtype or self.pick(INDEX))

    def tensor(self, shape: Sequence[int], dtypes: Sequence[Any] = ANY, top: int = 99) -> Any:
        dtype = self.pick(dtypes)
        values = self.ints(shape, -top, top)
        if np.issubdtype(dtype, np.complexfloating):
            values = values + 1j * self.ints(shape, -top, top)
        tensor = np.asarray(values > 0 if dtype is np.bool_ else values).astype(dtype)
        return tensor.astype(object) if dtype is np.bytes_ else tensor

    def like(self, x: np.ndarray, shape: Sequence[int]) -> Any:
        return self.tensor(shape, [np.bytes_ if x.dtype == object else x.dtype.type])

    def array(self, min_rank: int = 0, dtypes: Sequence[Any] = ANY, empty: bool = True) -> Any:
        return self.tensor(self.shape(min_rank, empty=empty), dtypes)

    def axis(self, x: np.ndarray) -> int:
        return self.between(-x.ndim, x.ndim - 1)


def i32(values: Any) -> np.ndarray:
    return np.asarray(values, np.int32)


def resized(shape: Sequence[int], axis: int, size: int) -> list[int]:
    dims = list(shape)
    dims[axis] = size
    return dims


def shape_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array()
    yield "Shape", {"input": x, "out_type": d.pick(INDEX)}
    yield "ShapeN", {"input": [x, d.like(x, d.shape())]}
    yield "Size", {"input": x}
    yield "Rank", {"input": x}
    yield "Reshape", {"tensor": x, "shape": i32([-1, *x.shape[1:][::-1]])}
    yield "ExpandDims", {"input": x, "axis": d.between(-x.ndim - 1, x.ndim)}
    yield "Squeeze", {"input": x}
    yield "Squeeze", {"input": x[None, ..., None], "axis": [d.pick([0, -1])]}
    yield "EnsureShape", {"input": x, "shape": [None] * x.ndim}
    yield "Bitcast", {"input": d.array(0, [np.float32]), "type": d.pick([np.uint8, np.int32])}
    yield "Bitcast", {"input": d.tensor([*d.shape(), 2], [np.int32]), "type": np.int64}
    shape = d.shape()
    s0, s1 = (i32([d.pick([1, n]) for n in shape[d.between(0, 2) :]]) for _ in range(2))
    yield "BroadcastArgs", {"s0": s0, "s1": s1}
    yield "BroadcastGradientArgs", {"s0": s0, "s1": s1}
    formats = {"src_format": "NHWC", "dst_format": "".join(d.rng.permutation(list("NHWC")))}
    yield "DataFormatDimMap", {"x": d.ints(d.shape(), -4, 3), **formats}
    yield (
        "DataFormatVecPermute",
        {"x": d.ints(d.pick([[2], [4], [2, 2], [4, 2]]), 0, 99), **formats},
    )


def fill_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array()
    yield "Fill", {"dims": i32(d.shape()), "value": d.tensor([])}
    yield "Empty", {"shape": i32(d.shape()), "dtype": d.pick(PLAIN), "init": True}
    yield "ZerosLike", {"x": x}
    yield "OnesLike", {"x": d.array(0, PLAIN)}
    yield "DeepCopy", {"x": x}
    yield "Tile", {"input": x, "multiples": d.ints([x.ndim], 1, 3)}
    shape = d.shape()
    yield (
        "BroadcastTo",
        {"input": d.tensor([d.pick([1, n]) for n in shape[1:]]), "shape": i32(shape)},
    )
    indices = d.ints(d.shape(0, 3), -1, 6)
    values = {"on_value": d.like(x, []), "off_value": d.like(x, [])}
    yield "OneHot", {"indices": indices, "depth": 5, "axis": d.between(-1, indices.ndim), **values}


def join_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array(1)
    axis = d.axis(x)
    parts = [d.like(x, resized(x.shape, axis, d.between(0, 5))) for _ in range(d.between(2, 9))]
    yield "Concat", {"concat_dim": axis, "values": parts}
    yield "ConcatV2", {"values": parts, "axis": axis}
    yield "ConcatOffset", {"concat_dim": axis, "shape": [i32(part.shape) for part in parts]}
    yield (
        "ParallelConcat",
        {"values": d.tensor([2, 1, 3], FLOATS).tolist(), "shape": [2, 3]},
    )
    yield "Pack", {"values": [d.like(x, x.shape) for _ in range(d.between(1, 3))], "axis": axis}
    whole = np.concatenate(parts, axis)
    sizes = resized([part.shape[axis] for part in parts], 1, -1)
    yield "SplitV", {"value": whole, "size_splits": sizes, "axis": axis, "num_split": len(sizes)}
    yield "Split", {"axis": axis, "value": np.concatenate([whole] * 2, axis), "num_split": 2}
    x = d.array(1, empty=False)
    axis = d.axis(x)
    yield "Unpack", {"value": x, "num": x.shape[axis], "axis": axis}
    partitions = d.ints(x.shape[: d.between(0, x.ndim)], 0, 2, np.int32)
    yield "DynamicPartition", {"data": x, "partitions": partitions, "num_partitions": 3}
    indices = [i32(part) for part in np.split(d.rng.permutation(7), [d.between(0, 7)])]
    data = [d.like(x, [len(part), *x.shape[1:]]) for part in indices]
    yield "ParallelDynamicStitch", {"indices": indices, "data": data}
    yield "DynamicStitch", {"indices": [*indices, i32(3)], "data": [*data, d.like(x, x.shape[1:])]}


def slice_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array(1)
    begin = [d.between(0, n // 2) for n in x.shape]
    size = [d.between(-1, n - b) for n, b in zip(x.shape, begin, strict=True)]
    yield "Slice", {"input": x, "begin": begin, "size": size}

    x = d.array(1, empty=False)
    items: list[Any] = []
    for n in x.shape[: d.between(1, x.ndim)]:
        ends = [d.pick([None, d.between(-n - 2, n + 2)]) for _ in range(2)]
        span = slice(ends[0], ends[1], d.pick([1, 1, -1, 2, -3]))
        items += [d.pick([span, span, d.between(-1, 0)])] + [None] * d.flag()
    if d.flag():
        items.insert(d.between(0, len(items)), ...)
    spans = [i if isinstance(i, slice) else slice(i if type(i) is int else 0, 0, 1) for i in items]
    masks = {
        "begin_mask": [span.start is None for span in spans],
        "end_mask": [span.stop is None for span in spans],
        "ellipsis_mask": [item is ... for item in items],
        "new_axis_mask": [item is None for item in items],
        "shrink_axis_mask": [type(item) is int for item in items],
    }
    where: Args = {
        name: sum(bit << i for i, bit in enumerate(bits)) for name, bits in masks.items()
    }
    where["begin"] = i32([span.start or 0 for span in spans])
    where["end"] = i32([span.stop or 0 for span in spans])
    where["strides"] = i32([span.step for span in spans])
    sliced = np.zeros(x.shape)[tuple(items)].shape
    yield "StridedSlice", {"input": x, **where}
    yield "StridedSliceGrad", {"shape": i32(x.shape), "dy": d.tensor(sliced, NUMBER), **where}
    yield "TensorStridedSliceUpdate", {"input": x, "value": d.like(x, sliced[d.flag() :]), **where}


def reorder_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array(1)
    perm = d.rng.permutation(x.ndim)
    yield "Transpose", {"x": x, "perm": perm}
    yield "ConjugateTranspose", {"x": d.tensor(x.shape, [np.complex64, np.int32]), "perm": perm}
    yield "InvertPermutation", {"x": d.rng.permutation(d.between(0, 20))}
    yield "Reverse", {"tensor": x, "dims": d.tensor([x.ndim], [np.bool_])}
    yield "ReverseV2", {"tensor": x, "axis": perm[: d.between(0, x.ndim)]}
    yield "Roll", {"input": x, "shift": d.ints([3], -20, 20), "axis": [d.axis(x) for _ in "abc"]}
    x = d.array(2)
    batch, seq = (int(axis) for axis in d.rng.permutation(x.ndim)[:2])
    lengths = d.ints([x.shape[batch]], 0, x.shape[seq])
    yield (
        "ReverseSequence",
        {"input": x, "seq_lengths": lengths, "seq_dim": seq, "batch_dim": batch},
    )


def pad_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array(1)
    paddings = d.ints([x.ndim, 2], 0, 2)
    yield "Pad", {"input": x, "paddings": paddings}
    yield "PadV2", {"input": x, "paddings": paddings, "constant_values": d.like(x, [])}
    x = d.array(1, NUMBER, empty=False)
    mode = d.pick(["REFLECT", "SYMMETRIC"])
    paddings = i32([d.ints([2], 0, min(3, n - (mode == "REFLECT"))) for n in x.shape])
    yield "MirrorPad", {"input": x, "paddings": paddings, "mode": mode}
    gradient = d.tensor(x.shape + paddings.sum(1), NUMBER, top=5)
    yield "MirrorPadGrad", {"input": gradient, "paddings": paddings, "mode": mode}


def gather_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array(1, empty=False)
    yield "Gather", {"params": x, "indices": d.ints(d.shape(0, 2), 0, len(x) - 1)}
    axis = d.between(0, x.ndim - 1)
    batch = d.between(0, axis)
    indices = d.ints([*x.shape[:batch], *d.shape(0, 2)], 0, x.shape[axis] - 1)
    yield "GatherV2", {"params": x, "indices": indices, "axis": axis, "batch_dims": batch}
    shape = d.shape(0, 2)
    tuples = np.stack([d.ints(shape, 0, n - 1, np.int32) for n in x.shape[: axis + 1]], -1)
    yield "GatherNd", {"params": x, "indices": tuples}
    numbers = d.tensor(x.shape, NUMBER)
    yield "GatherNd", {"params": numbers, "indices": tuples + 1, "bad_indices_policy": "IGNORE"}
    yield "Where", {"condition": d.tensor(d.shape(1), PLAIN, top=1)}
    yield "UnravelIndex", {"indices": d.ints([5], 0, x.size - 1, np.int32), "dims": i32(x.shape)}


def diagonal_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    shape = d.shape(1, 2)
    yield "Diag", {"diagonal": d.tensor(shape, FLOATS + INDEX)}
    yield "DiagPart", {"input": d.tensor(shape * 2, FLOATS + INDEX)}
    x = d.array(2, PLAIN, empty=False)
    *batch, rows, columns = x.shape
    main = d.like(x, [*batch, min(rows, columns)])
    yield "MatrixDiag", {"diagonal": main}
    yield "MatrixDiagPart", {"input": x}
    yield "MatrixSetDiag", {"input": x, "diagonal": main}
    limits = {"num_lower": d.between(-1, rows), "num_upper": d.between(-1, columns)}
    yield "MatrixBandPart", {"input": x, **limits}
    low, high = sorted(d.between(1 - rows, columns - 1) for _ in range(2))
    longest = min(rows + min(high, 0), columns - max(low, 0))
    packed = d.like(x, [*batch, *[high - low + 1] * (low < high), longest])
    padding = {"padding_value": d.like(x, [])}
    size = {"num_rows": d.pick([rows, -1]), "num_cols": d.pick([columns, -1])}
    align = d.pick(["LEFT_RIGHT", "RIGHT_LEFT", "LEFT_LEFT", "RIGHT_RIGHT"])
    for version, attrs in (("V2", {}), ("V3", {"align": align})):
        band = {"k": [low, high], **attrs}
        yield "MatrixDiag" + version, {"diagonal": packed, **size, **padding, **band}
        yield "MatrixDiagPart" + version, {"input": x, **padding, **band}
        yield "MatrixSetDiag" + version, {"input": x, "diagonal": packed, **band}


def block_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    block, depth = d.between(2, 3), d.between(1, 5)
    margins = i32([[1, block - 1], [block, 0]])
    space = d.tensor([2, block * d.between(1, 4), block * d.between(1, 4), depth], REAL)
    batch = d.tensor([block * block * d.between(1, 2), 2, 3, depth], REAL)
    yield "SpaceToBatch", {"input": space, "paddings": margins, "block_size": block}
    yield "BatchToSpace", {"input": batch, "crops": margins, "block_size": block}
    sizes = d.pick([[block], [1, block], [block, block]])
    margins = margins[: len(sizes)]
    yield "SpaceToBatchND", {"input": space, "block_shape": sizes, "paddings": margins}
    yield "BatchToSpaceND", {"input": batch, "block_shape": sizes, "crops": margins // 2}
    yield "SpaceToDepth", {"input": space, "block_size": block}
    yield "DepthToSpace", {"input": d.tensor([2, 3, 2, block * block * depth]), "block_size": block}

    def window(rank: int, *names: str) -> Args:
        attrs = {name: [1, *(d.between(1, 3) for _ in range(rank)), 1] for name in names}
        return {"padding": d.pick(["SAME", "VALID"]), **attrs}

    images, volumes = d.tensor([2, 7, 9, depth], FLOATS), d.tensor([2, 4, 5, 3, depth], FLOATS)
    yield "ExtractImagePatches", {"images": images, **window(2, "ksizes", "strides", "rates")}
    yield "ExtractVolumePatches", {"input": volumes, **window(3, "ksizes", "strides")}


def search_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    dtypes = [*REAL, np.bytes_]
    x = d.tensor([d.between(0, 40)], dtypes, top=9)
    yield "Unique", {"x": x}
    yield "UniqueWithCounts", {"x": x, "out_idx": d.pick(INDEX)}
    yield "ListDiff", {"x": x, "y": x[: d.between(0, 5)]}
    x = d.tensor([d.between(1, 8), 2, d.between(1, 2)], dtypes, top=1)
    yield "UniqueV2", {"x": x, "axis": [d.axis(x)]}
    yield "UniqueWithCountsV2", {"x": x, "axis": [0]}
    x = d.tensor([*d.shape(0, 2), d.between(1, 60)], REAL)
    k = d.between(0, x.shape[-1] - 1)
    yield "TopKV2", {"input": x, "k": k, "sorted": d.flag()}
    yield "NthElement", {"input": x, "n": k, "reverse": d.flag()}
    guesses = {"predictions": d.tensor([9, 6], [np.float32], 4), "targets": d.ints([9], -1, 6)}
    yield "InTopK", {**guesses, "k": 2}
    yield "InTopKV2", {**guesses, "k": d.between(0, 7)}
    x = np.sort(d.tensor([3, d.between(0, 30)], REAL))
    for op in ("LowerBound", "UpperBound"):
        yield op, {"sorted_inputs": x, "values": d.like(x, [3, 20]), "out_type": d.pick(INDEX)}


def counting_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array(0, FLOATS + INDEX)
    yield "Bucketize", {"input": x, "boundaries": [-50.0, 0.0, 0.0, 7.5, 20.0]}
    limits = np.asarray([-40, 61], x.dtype)
    yield "HistogramFixedWidth", {"values": x, "value_range": limits, "nbins": d.between(1, 9)}
    values = d.ints(d.shape(1, 2), 0, 9, np.int32)
    bins = {"size": d.between(0, 11), "weights": d.like(x, d.pick([values.shape, [0]]))}
    yield "Bincount", {"arr": values, **bins}
    yield "DenseBincount", {"input": values, "binary_output": d.flag(), **bins}
    for name in ("Sum", "Prod", "Max", "Min", "Mean"):
        data = d.tensor(d.shape(1, 3), REAL if name in ("Max", "Min") else NUMBER, top=2)
        yield "Segment" + name, {"data": data, "segment_ids": np.sort(d.ints([len(data)], 0, 6))}
        if name != "Mean":
            ids = d.ints(data.shape[: d.between(1, data.ndim)], -1, 39)
            yield "UnsortedSegment" + name, {"data": data, "segment_ids": ids, "num_segments": 41}


def quantize_cases(d: Draw) -> Iterator[tuple[str, Args]]:
    x = d.array(1, FLOATS, empty=False)
    axis = d.between(-1, x.ndim - 1)
    shape = [x.shape[axis]] * (axis >= 0)
    low, high = d.ints(shape, -90, -1, x.dtype.type), d.ints(shape, 1, 90, x.dtype.type)
    inputs = {"input": x, "input_min": low, "input_max": high, "axis": axis}
    attrs = {name: d.flag() for name in ("signed_input", "narrow_range")}
    common = {**inputs, **attrs, "num_bits": d.between(2, 8)}
    mode = d.pick(["HALF_TO_EVEN", "HALF_UP"])
    whole = {"axis": -1, "input_min": low.min(), "input_max": high.max(), "range_given": True}
    yield "QuantizeAndDequantizeV2", {**common, **whole, "round_mode": mode}
    yield "QuantizeAndDequantizeV3", common
    yield "QuantizeAndDequantizeV4", {**common, "signed_input": True, "round_mode": mode}
    yield "QuantizeAndDequantizeV4Grad", {**inputs, "gradients": d.like(x, x.shape)}


GROUPS = [
    shape_cases,
    fill_cases,
    join_cases,
    slice_cases,
    reorder_cases,
    pad_cases,
    gather_cases,
    diagonal_cases,
    block_cases,
    search_cases,
    counting_cases,
    quantize_cases,
]

ROW = np.arange(4, dtype=np.float32)
MATRIX = ROW.reshape(2, 2)
BAD_INPUTS: list[tuple[str, Args]] = [
    ("Reshape", {"tensor": ROW, "shape": i32([3, -1])}),
    ("Reshape", {"tensor": ROW, "shape": i32([-1, -1])}),
    ("ExpandDims", {"input": ROW, "axis": i32(2)}),
    ("Squeeze", {"input": ROW, "axis": [0]}),
    ("EnsureShape", {"input": ROW, "shape": [3]}),
    ("Bitcast", {"input": ROW, "type": np.float64}),
    ("BroadcastArgs", {"s0": i32([2]), "s1": i32([3])}),
    ("BroadcastTo", {"input": ROW, "shape": i32([4, 2])}),
    ("Fill", {"dims": i32([-1]), "value": 1.0}),
    ("Tile", {"input": ROW, "multiples": i32([-1])}),
    ("ConcatV2", {"values": [ROW, MATRIX], "axis": 0}),
    ("Pack", {"values": [ROW, ROW[:2]]}),
    ("Unpack", {"value": ROW, "num": 3}),
    ("Split", {"axis": 0, "value": ROW, "num_split": 3}),
    ("SplitV", {"value": ROW, "size_splits": i32([5, -1]), "axis": 0, "num_split": 2}),
    ("Slice", {"input": ROW, "begin": i32([3]), "size": i32([2])}),
    ("StridedSlice", {"input": ROW, "begin": i32([0]), "end": i32([1]), "strides": i32([0])}),
    ("Transpose", {"x": MATRIX, "perm": i32([1, 1])}),
    ("InvertPermutation", {"x": i32([0, 2])}),
    ("ReverseV2", {"tensor": ROW, "axis": i32([0, -1])}),
    ("ReverseSequence", {"input": MATRIX, "seq_lengths": i32([1, 3]), "seq_dim": 1}),
    ("Pad", {"input": ROW, "paddings": i32([[-1, 0]])}),
    ("MirrorPad", {"input": ROW, "paddings": i32([[4, 0]]), "mode": "REFLECT"}),
    ("GatherV2", {"params": ROW, "indices": i32([4]), "axis": 0}),
    ("GatherNd", {"params": MATRIX, "indices": i32([[0, -1]])}),
    ("DynamicPartition", {"data": ROW, "partitions": i32([0, 1, 2, 0]), "num_partitions": 2}),
    ("MatrixDiagPartV3", {"input": MATRIX, "k": i32(2), "padding_value": 0.0}),
    ("SpaceToDepth", {"input": ROW.reshape(1, 1, 4, 1), "block_size": 2}),
    ("TopKV2", {"input": ROW, "k": i32(5)}),
    ("Bincount", {"arr": i32([-1]), "size": 2, "weights": ROW[:0]}),
    ("SegmentSum", {"data": ROW, "segment_ids": i32([0, 2, 1, 2])}),
    ("UnsortedSegmentSum", {"data": ROW, "segment_ids": i32([0, 1, 2, 0]), "num_segments": 2}),
]


@pytest.mark.parametrize("cases", GROUPS)
def test_random_inputs(target: str, cases: Callable[[Draw], Iterator[tuple[str, Args]]]) -> None:
    draw = Draw(np.random.default_rng(0))
    with Differential(target) as differential:
        for _ in range(ROUNDS):
            for op, arguments in cases(draw):
                differential.op(op, **arguments)


def test_tensors_large_enough_for_threads(target: str) -> None:
    draw = Draw(np.random.default_rng(0))
    x = draw.tensor([70, 33, 130], [np.float32])
    with Differential(target) as d:
        for perm in ([0, 2, 1], [1, 0, 2], [2, 1, 0]):
            d.op("Transpose", x=x, perm=perm)
        for axis in range(3):
            d.op("ConcatV2", values=[x, -x], axis=axis)
            d.op("Pack", values=list(x[:12]), axis=axis)
            d.op("Unpack", value=x, num=x.shape[axis], axis=axis)
            d.op("GatherV2", params=x, indices=draw.ints([9, 11], 0, 32), axis=axis)
        d.op("Pad", input=x, paddings=i32([[1, 0], [2, 3], [0, 5]]))
        d.op("UnsortedSegmentSum", data=x, segment_ids=draw.ints([70, 33], -1, 49), num_segments=50)
        d.op("SegmentMean", data=x, segment_ids=np.sort(draw.ints([70], 0, 30)))
        d.op("TopKV2", input=x, k=7)


def test_bad_inputs(target: str) -> None:
    with Differential(target) as differential:
        for op, arguments in BAD_INPUTS:
            differential.op(op, fails=True, **arguments)


def test_fake_quantization(target: str) -> None:
    rng = np.random.default_rng(0)
    # The last is that of variables which have seen no data.
    low, high = np.array([[-3, 0.5, -2.5, -0.1, 0], [2, 3, -1, 3.9, 0]], np.float32)
    with Differential(target) as d:
        for bits, narrow in [(2, True), (4, False), (8, False), (8, True), (16, False)]:
            x, dy = random_array(rng, np.float32, (2, 3, 40, 5))
            usual = {"inputs": x, "num_bits": bits, "narrow_range": narrow}
            ranges = [("VarsPerChannel", low, high)]
            ranges += [("Vars", *limits) for limits in zip(low, high, strict=True)]
            ranges += [("Args", float(low[i]), float(high[i])) for i in range(4)]
            for kind, least, most in ranges:
                d.op(f"FakeQuantWithMinMax{kind}", **usual, min=least, max=most, tolerance=1e-6)
                d.op(
                    f"FakeQuantWithMinMax{kind}Gradient", **usual, gradients=dy, min=least, max=most
                )
        d.op("FakeQuantWithMinMaxVarsPerChannel", inputs=x[:0], min=low, max=high)
        d.op("FakeQuantWithMinMaxArgs", inputs=x, min=1, max=1, fails=True)
        d.op("FakeQuantWithMinMaxArgs", inputs=x, num_bits=17, fails=True)
        d.op("FakeQuantWithMinMaxArgsGradient", inputs=x, gradients=dy[1:], fails=True)
        d.op("FakeQuantWithMinMaxVars", inputs=x, min=low, max=high, fails=True)
        d.op("FakeQuantWithMinMaxVarsPerChannel", inputs=x, min=low[1:], max=high, fails=True)
