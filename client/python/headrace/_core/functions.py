"""Turns Python functions and parts of graphs into FunctionDefs."""

import hashlib
from collections.abc import Sequence

from headrace import raw_ops
from headrace._core import op_table, protos
from headrace._core.dtypes import DType
from headrace._core.graph import Graph
from headrace._core.nodes import Operation, Tensor
from headrace._core.protos import Message
from headrace._core.tensor_shape import TensorShape


def _name_in_function(tensor: Tensor) -> str:
    op = tensor.op
    names = [
        f"{op.name}:{arg.name}:{i}"
        for arg in op.op_def.output_arg
        for i in range(len(op_table.arg_dtypes(arg, op._node)))
    ]
    return names[tensor.value_index]


def define(
    graph: Graph,
    label: str,
    ops: Sequence[Operation],
    arguments: Sequence[Tensor],
    results: Sequence[Tensor],
) -> str:
    """Adds a function of `ops` to the library of `graph`, and returns its name."""
    function = protos.FunctionDef()
    signature = function.signature
    names = {tensor: f"headrace_argument_{i}" for i, tensor in enumerate(arguments)}
    for tensor, name in names.items():
        signature.input_arg.add(name=name, type=tensor.dtype.as_datatype_enum)
    argument_ops = {tensor.op: name for tensor, name in names.items()}
    for op in ops:
        if op in argument_ops:
            continue
        node: Message = function.node_def.add()
        node.CopyFrom(op._node)
        node.input[:] = [names.get(t) or _name_in_function(t) for t in op.inputs]
        node.input.extend(f"^{argument_ops.get(c, c.name)}" for c in op.control_inputs)
        node.attr.pop("_class", None)
        signature.is_stateful |= op.op_def.is_stateful
    for i, tensor in enumerate(results):
        signature.output_arg.add(name=f"result_{i}", type=tensor.dtype.as_datatype_enum)
        function.ret[f"result_{i}"] = names.get(tensor) or _name_in_function(tensor)
    # Named by content, so that graphs can be merged and share a server.
    digest = hashlib.sha256(function.SerializeToString(deterministic=True)).hexdigest()
    signature.name = f"{label}_{digest[:16]}"
    graph._add_function(function)
    return str(signature.name)


class FunctionGraph(Graph):
    """The body of a function. Tensors of outer graphs become further arguments as they are used."""

    def __init__(self, outer: Graph) -> None:
        super().__init__()
        self.seed = outer.seed
        self._outer: Graph = outer
        self._graph_key = outer._graph_key
        self._collections = outer._collections
        self._arguments: list[Tensor] = []
        self.captures: dict[Tensor, Tensor] = {}

    def argument(self, dtype: DType, shape: TensorShape) -> Tensor:
        self._arguments.append(self._placeholder(dtype, shape))
        return self._arguments[-1]

    def finish(self, label: str, results: Sequence[Tensor]) -> str:
        """Defines the function. Callers pass the keys of `captures` after its arguments."""
        results = [self._top.reach(self._local(tensor)) for tensor in results]
        return define(self, label, self._ops, [*self._arguments, *self.captures.values()], results)

    def _placeholder(self, dtype: DType, shape: TensorShape) -> Tensor:
        with self.as_default(), self._within(name="", context=None, control=(), colocated=()):
            return raw_ops.Placeholder(dtype, shape, name="argument")

    def _add_function(self, function: Message) -> None:
        self._outer._add_function(function)

    def _local(self, tensor: Tensor) -> Tensor:
        if tensor.graph is self:
            return tensor
        outer = self._outer._local(tensor)
        if outer not in self.captures:
            self.captures[outer] = self._placeholder(outer.dtype, outer.shape)
            self.captures[outer]._source = outer
        return self.captures[outer]
