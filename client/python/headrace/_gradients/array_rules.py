"""The gradients of ops that move elements, and of reading variables."""

from typing import Any

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.build import constant
from headrace._core.nodes import Operation, Tensor
from headrace._core.sparse import IndexedSlices
from headrace._core.static_values import known_integers
from headrace._gradients.backprop import RULES, NoGradient, RegisterGradient, zeros_for
from headrace._gradients.math_rules import register_unary, unbroadcast
from headrace._ops import array, elementwise
from headrace._ops.reductions import reduce_sum
from headrace._shapes.terms import inputs_named, variable_shape

for _op_type in ("OnesLike", "StopGradient", "ZerosLike"):
    NoGradient(_op_type)
_UNCHANGED = [
    "CheckNumerics",
    "EnsureShape",
    "Identity",
    "PlaceholderWithDefault",
    "ReadVariableOp",
    "Snapshot",
]
RULES.update(dict.fromkeys(_UNCHANGED, lambda op, g: g))
register_unary(
    dict.fromkeys(
        ["ExpandDims", "Reshape", "Squeeze"], lambda x, y, g: array.reshape(g, array.shape(x))
    )
)
register_unary({"BroadcastTo": lambda x, y, g: unbroadcast(g, x)})


def attrs_of(op: Operation, *names: str) -> dict[str, Any]:
    return {name: op.get_attr(name) for name in names}


def _filled(op: Operation, grads: tuple[Tensor | None, ...]) -> list[Tensor]:
    return [zeros_for(y) if g is None else g for y, g in zip(op.outputs, grads, strict=True)]


@RegisterGradient("Fill")
def _fill(op: Operation, g: Tensor) -> list[Tensor | None]:
    return [None, reduce_sum(g)]


@RegisterGradient("Transpose")
def _transpose(op: Operation, g: Tensor) -> Tensor:
    order = op.inputs[1]
    return array.transpose(
        g, raw_ops.InvertPermutation(order % array.size(order, out_type=order.dtype))
    )


@RegisterGradient("ReverseV2")
def _reverse(op: Operation, g: Tensor) -> Tensor:
    return array.reverse(g, op.inputs[1])


@RegisterGradient("Pack")
def _pack(op: Operation, g: Tensor) -> list[Tensor]:
    return array.unstack(g, len(op.inputs), op.get_attr("axis"))


@RegisterGradient("Unpack")
def _unpack(op: Operation, *grads: Tensor | None) -> Tensor:
    return array.stack(_filled(op, grads), op.get_attr("axis"))


@RegisterGradient("ConcatV2")
def _concat(op: Operation, g: Tensor) -> list[Tensor]:
    *values, axis = op.inputs
    return array.split(g, [array.shape(x)[axis] for x in values], array.cast(axis, dtypes.int32))


@RegisterGradient("Split")
@RegisterGradient("SplitV")
def _split(op: Operation, *grads: Tensor | None) -> list[Tensor | None]:
    whole = array.concat(_filled(op, grads), inputs_named(op, "split_dim")[0])
    return [None, whole] if op.type == "Split" else [whole]


@RegisterGradient("Slice")
def _slice(op: Operation, g: Tensor) -> Tensor:
    x, begin, _ = op.inputs
    after = array.shape(x, out_type=begin.dtype) - array.shape(g, out_type=begin.dtype) - begin
    return array.pad(g, array.stack([begin, after], 1))


@RegisterGradient("StridedSlice")
def _strided_slice(op: Operation, g: Tensor) -> Tensor:
    x, begin, end, strides = op.inputs
    masks = attrs_of(
        op, "begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"
    )
    return raw_ops.StridedSliceGrad(
        array.shape(x, out_type=begin.dtype), begin, end, strides, g, **masks
    )


@RegisterGradient("Pad")
@RegisterGradient("PadV2")
def _pad(op: Operation, g: Tensor) -> Tensor:
    x, paddings = op.inputs[:2]
    return raw_ops.Slice(g, paddings[:, 0], array.shape(x, out_type=paddings.dtype))


@RegisterGradient("MirrorPad")
def _mirror_pad(op: Operation, g: Tensor) -> Tensor:
    return raw_ops.MirrorPadGrad(g, op.inputs[1], op.get_attr("mode"))


@RegisterGradient("Tile")
def _tile(op: Operation, g: Tensor) -> Tensor:
    x, multiples = op.inputs
    sizes = array.reshape(
        array.stack([multiples, array.shape(x, out_type=multiples.dtype)], 1), [-1]
    )
    return reduce_sum(array.reshape(g, sizes), array.range(0, array.size(sizes), 2))


@RegisterGradient("ResourceGather")
def _resource_gather(op: Operation, g: Tensor) -> IndexedSlices:
    handle, indices = op.inputs
    if op.get_attr("batch_dims"):
        raise LookupError(f"There is no gradient for {op!r}, which has batch_dims")
    known = variable_shape(handle)
    sizes = (
        constant(known._sizes(), dtypes.int32)
        if known.is_fully_defined()
        else raw_ops.VariableShape(handle)
    )
    rows = array.reshape(g, array.concat([[array.size(indices)], sizes[1:]], 0))
    return IndexedSlices(rows, array.reshape(indices, [-1]), sizes)


@RegisterGradient("GatherV2")
def _gather(op: Operation, g: Tensor) -> Tensor:
    """Gathers the position of each element likewise, and adds the gradients up by position."""
    x, indices, axis = op.inputs
    sizes, batch_dims = array.shape(x), op.get_attr("batch_dims")
    if known_integers(axis) == [0] and not batch_dims:
        return raw_ops.UnsortedSegmentSum(g, indices, sizes[0])
    positions = raw_ops.GatherV2(
        array.reshape(array.range(array.size(x)), sizes), indices, axis, batch_dims
    )
    return array.reshape(raw_ops.UnsortedSegmentSum(g, positions, array.size(x)), sizes)


@RegisterGradient("GatherNd")
def _gather_nd(op: Operation, g: Tensor) -> Tensor:
    x, indices = op.inputs
    return raw_ops.ScatterNd(indices, g, array.shape(x, out_type=indices.dtype))


@RegisterGradient("ScatterNd")
def _scatter_nd(op: Operation, g: Tensor) -> list[Tensor | None]:
    return [None, raw_ops.GatherNd(g, op.inputs[0])]


@RegisterGradient("UnsortedSegmentSum")
def _segment_sum(op: Operation, g: Tensor) -> Tensor:
    """A negative id drops its row, which so reads the zeros that are put before the gradient."""
    padded = array.concat([array.zeros_like(g[:1]), g], 0)
    return raw_ops.GatherV2(padded, elementwise.maximum(op.inputs[1] + 1, 0), 0)


@RegisterGradient("TopKV2")
def _top_k(op: Operation, g: Tensor, _: None) -> Tensor:
    sizes = array.shape(op.inputs[0])
    count = array.size(op.inputs[0])
    starts = array.reshape(array.range(0, count, sizes[-1]), array.concat([sizes[:-1], [1]], 0))
    return array.reshape(raw_ops.UnsortedSegmentSum(g, starts + op.outputs[1], count), sizes)
