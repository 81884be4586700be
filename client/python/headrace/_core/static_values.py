"""Values that are known, in whole or in part, while a graph is built."""

from headrace._core.arrays import Array, make_ndarray
from headrace._core.nodes import Tensor
from headrace._core.tensor_shape import UNKNOWN, Dim, TensorShape

_MAX_RANK = 254


def constant_value(tensor: Tensor) -> Array | None:
    op = tensor._outermost().op
    return make_ndarray(op.get_attr("value")) if op.type == "Const" else None


def integers(tensor: Tensor) -> list[Dim] | None:
    """The flat elements of a small integer tensor, with None for each that is unknown."""
    op, count = tensor._outermost().op, tensor.shape.num_elements()
    if count is None or count > 2 * _MAX_RANK or not tensor.dtype.is_integer:
        return None
    if (value := constant_value(tensor)) is not None:
        return list(value.ravel().tolist())
    if op.type == "Shape" and op.inputs[0].shape:
        return op.inputs[0].shape.as_list()
    if op.type == "Cast":
        return integers(op.inputs[0]) or [None] * count
    if op.type == "Pack" and tensor.shape.rank == 1:
        return [(integers(t) or [None])[0] for t in op.inputs]
    if op.type == "ConcatV2" and tensor.shape.rank == 1:
        return [size for t in op.inputs[:-1] for size in integers(t) or ()]
    if op.type == "StridedSlice" and op.inputs[0].shape.rank == 1:
        whole, bounds = integers(op.inputs[0]), [known_integers(t) or [] for t in op.inputs[1:]]
        plain = not op.get_attr("ellipsis_mask") and not op.get_attr("new_axis_mask")
        if whole and plain and all(len(bound) == 1 for bound in bounds):
            (begin,), (end,), (stride,) = bounds
            if op.get_attr("shrink_axis_mask"):
                return [whole[begin]]
            first = None if op.get_attr("begin_mask") else begin
            return whole[first : None if op.get_attr("end_mask") else end : stride]
    return [None] * count


def known_integers(tensor: Tensor) -> list[int] | None:
    values = integers(tensor)
    return None if values is None or None in values else [v for v in values if v is not None]


def as_shape(tensor: Tensor) -> TensorShape:
    """The shape that a vector of sizes stands for."""
    tensor.shape.with_rank(1)
    return UNKNOWN if (sizes := integers(tensor)) is None else TensorShape(sizes)
