"""Adds the nodes of a GraphDef to a graph."""

import graphlib
import re
from collections.abc import Mapping, Sequence
from typing import Any

from headrace._core import op_table, protos
from headrace._core.build import convert_to_tensor
from headrace._core.graph import Graph
from headrace._core.nodes import Operation, Tensor, TensorLike
from headrace._core.protos import Message
from headrace._core.scopes import get_default_graph
from headrace._core.tensor_shape import UNKNOWN

__all__ = ["import_graph_def"]

_LAST_PRODUCER_WITHOUT_SCALAR_PLACEHOLDERS = 21


def _parse(name: str) -> tuple[str, int | None]:
    """The node, and the output's index unless this is a control input."""
    if name.startswith("^"):
        return name[1:], None
    node, _, index = name.partition(":")
    if index and not index.isdecimal():
        raise ValueError(f"'{name}' is not the name of a tensor")
    return node, int(index or 0)


class _Importer:
    def __init__(
        self, graph: Graph, graph_def: Message, input_map: Mapping[str, TensorLike]
    ) -> None:
        self._graph = graph
        self._nodes = {node.name: node for node in graph_def.node}
        if len(self._nodes) < len(graph_def.node):
            raise ValueError("The GraphDef has several nodes of one name")
        self._has_legacy_shapes = (
            graph_def.versions.producer <= _LAST_PRODUCER_WITHOUT_SCALAR_PLACEHOLDERS
        )
        self._mapped: dict[tuple[str, int | None], Any] = {}
        for name, value in input_map.items():
            self.require(name, "input_map")
            is_control = name.startswith("^")
            self._mapped[_parse(name)] = (
                graph._op_of(value) if is_control else convert_to_tensor(value)
            )
        self._names: dict[str, str] = {}
        self._frames: dict[bytes, bytes] = {}
        self._ops: dict[str, Operation] = {}

    def require(self, name: str, user: str) -> None:
        node, _ = _parse(name)
        if node not in self._nodes:
            hint = op_table.suggestion(node, self._nodes)
            raise ValueError(f"{user} names '{name}', which is not in the GraphDef{hint}")

    def element(self, name: str) -> Tensor | Operation:
        element: Tensor | Operation = self._input(name if ":" in name else f"^{name}")
        return element

    def add_nodes(self) -> None:
        order = self._order()
        for name in self._nodes:
            self._names[name] = self._graph.unique_name(name)
        for name in order:
            self._add(self._nodes[name])
        for name, op in self._ops.items():
            for index, source in enumerate(self._nodes[name].input):
                if self._is_back_edge(self._nodes[name], source):
                    op._replace_input(index, self._input(source))
        for node, output in self._mapped:
            if output is not None and output >= len(self._ops[node].outputs):
                raise ValueError(f"input_map names '{node}:{output}', which is not in the GraphDef")

    def _frame(self, name: bytes) -> bytes:
        """A loop's name in the graph, which no other loop may have."""
        if name not in self._frames:
            valid = re.sub(r"^_|[^\w./-]", ".", name.decode(errors="replace"), flags=re.ASCII)
            self._frames[name] = self._graph.unique_name(valid.lstrip("/-") or "loop").encode()
        return self._frames[name]

    def _is_back_edge(self, node: Message, name: str) -> bool:
        source, index = _parse(name)
        is_merge = node.op in ("Merge", "RefMerge") and index is not None
        return is_merge and self._nodes[source].op in ("NextIteration", "RefNextIteration")

    def _order(self) -> list[str]:
        sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
        for node in self._nodes.values():
            self._graph._signature(node.op)
            for name in node.input:
                self.require(name, op_table.describe(node))
            sorter.add(
                node.name, *(_parse(n)[0] for n in node.input if not self._is_back_edge(node, n))
            )
        try:
            return list(sorter.static_order())
        except graphlib.CycleError as error:
            raise ValueError(f"The GraphDef has a cycle that is no loop: {error.args[1]}") from None

    def _input(self, name: str) -> Any:
        node, index = key = _parse(name)
        if key in self._mapped:
            return self._mapped[key]
        if index is None:
            return self._ops[node]
        if index >= len(self._ops[node].outputs):
            raise ValueError(f"There is no tensor '{name}' in the GraphDef")
        return self._ops[node].outputs[index]

    def _add(self, original: Message) -> None:
        node = protos.NodeDef()
        node.CopyFrom(original)
        node.name = self._names[original.name]
        if "_class" in node.attr:
            groups = [group.decode().removeprefix("loc:@") for group in node.attr["_class"].list.s]
            node.attr["_class"].list.s[:] = [
                f"loc:@{self._names[g]}".encode() for g in groups if g in self._names
            ]
        if "frame_name" in node.attr:
            node.attr["frame_name"].s = self._frame(node.attr["frame_name"].s)
        if (
            self._has_legacy_shapes
            and node.op == "Placeholder"
            and not node.attr["shape"].shape.dim
        ):
            node.attr["shape"].shape.unknown_rank = True
        data = [name for name in node.input if not name.startswith("^")]
        forward = [name for name in data if not self._is_back_edge(node, name)]
        if data and not forward:
            raise ValueError(f"{op_table.describe(original)} has only inputs from later iterations")
        # A back edge is filled with another input until its source exists.
        inputs = [self._input(name if name in forward else forward[0]) for name in data]
        control = [self._input(name) for name in node.input if name.startswith("^")]
        stated = node.attr.pop("_output_shapes").list.shape if "_output_shapes" in node.attr else []
        try:
            op = self._ops[original.name] = self._graph._add(node, inputs, control)
        except TypeError as error:
            raise ValueError(str(error)) from None
        if len(forward) < len(data):
            op.outputs[0]._shape = UNKNOWN
        if not self._mapped:
            for tensor, shape in zip(op.outputs, stated, strict=False):
                tensor.set_shape(shape)


def import_graph_def(
    graph_def: Message,
    input_map: Mapping[str, TensorLike] | None = None,
    return_elements: Sequence[str] | None = None,
    name: str | None = None,
) -> Any:
    """Adds a GraphDef to the default graph, under the scope `name` or "import".

    `input_map` replaces tensors of the GraphDef by others. Returns the list of the tensors and ops
    that `return_elements` names, or None without it.
    """
    graph_def, graph = protos.adopt(protos.GraphDef, graph_def), get_default_graph()
    if isinstance(return_elements, str):
        raise TypeError("return_elements must be a list of names")
    importer = _Importer(graph, graph_def, input_map or {})
    for element in return_elements or ():
        importer.require(element, "return_elements")
    for function in graph_def.library.function:
        graph._add_function(function)
    with graph._building_cycle(), graph.name_scope("import" if name is None else name):
        importer.add_nodes()
    return None if return_elements is None else [importer.element(n) for n in return_elements]
