"""The graph, and the scopes that apply to the ops that are added to it."""

from __future__ import annotations

import contextlib
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeAlias

from headrace._core import defaults, op_table, protos, shape_inference
from headrace._core.context import Context
from headrace._core.devices import DeviceSpec
from headrace._core.dtypes import DTypeLike, as_dtype
from headrace._core.nodes import Operand, Operation, Tensor
from headrace._core.protos import Message

__all__ = ["Graph"]

DeviceLike: TypeAlias = str | DeviceSpec | Callable[[Operation], str | DeviceSpec | None] | None

PRODUCER = 2129  # The GraphDef version of TensorFlow 2.19, whose signatures the ops have.
_NAME = re.compile(r"[A-Za-z0-9.][\w./>-]*", re.ASCII)


class _Scopes(threading.local):
    """What one thread has entered. Values are replaced, never changed in place."""

    name = ""
    devices: tuple[DeviceSpec | Callable[[Operation], Any], ...] = ()
    colocated: tuple[Operation, ...] = ()
    control: tuple[Operation, ...] = ()
    container = ""
    context: Context | None = None
    original_op: Operation | None = None
    variable_scope: Any = None


class Graph:
    """A dataflow graph, which only grows. Any thread may add to it, each within its own scopes."""

    def __init__(self) -> None:
        self.seed: int | None = None
        self._lock = threading.RLock()
        self._scopes = _Scopes()
        self._top = Context()
        self._ops: list[Operation] = []
        self._by_name: dict[str, Operation] = {}
        self._name_counts: dict[str, int] = {}
        self._functions: dict[str, Message] = {}
        self._collections: dict[Any, list[Any]] = {}
        self._finalized = False
        self._open_cycles = 0
        self._outer: Graph | None = None  # Set for the body of a function.
        self._graph_key = object()  # A function's body has the key of its outer graph.

    @property
    def version(self) -> int:
        """The number of ops."""
        return len(self._ops)

    @property
    def finalized(self) -> bool:
        return self._finalized

    def finalize(self) -> None:
        """Makes every later addition an error."""
        self._finalized = True

    def as_default(self) -> AbstractContextManager[Graph]:
        return defaults.pushed(defaults.stacks.graphs, self)

    def as_graph_def(self, from_version: int | None = None, add_shapes: bool = False) -> Message:
        """A copy of the graph, or of the ops that came after `from_version`."""
        graph_def = protos.GraphDef()
        with self._lock:
            self._export(graph_def, from_version or 0, 0)
            if add_shapes:
                for node in graph_def.node:
                    shapes = [t.shape.as_proto() for t in self._by_name[node.name].outputs]
                    node.attr["_output_shapes"].CopyFrom(protos.AttrValue(list={"shape": shapes}))
        return graph_def

    def get_operations(self) -> list[Operation]:
        return list(self._ops)

    def get_operation_by_name(self, name: str) -> Operation:
        if ":" in name:
            raise ValueError(f"'{name}' is the name of a tensor, not of an op")
        if name not in self._by_name:
            raise KeyError(
                f"The graph has no op '{name}'{op_table.suggestion(name, self._by_name)}"
            )
        return self._by_name[name]

    def get_tensor_by_name(self, name: str) -> Tensor:
        op_name, _, index = name.rpartition(":")
        if not op_name or not index.isdecimal():
            raise ValueError(f"'{name}' is not the name of a tensor, which is like 'op:0'")
        outputs = self.get_operation_by_name(op_name).outputs
        if int(index) >= len(outputs):
            raise KeyError(f"There is no tensor '{name}': '{op_name}' has {len(outputs)} outputs")
        return outputs[int(index)]

    def as_graph_element(self, obj: object) -> Tensor | Operation:
        """The tensor or op of this graph that `obj` is or names."""
        if isinstance(obj, bytes):
            obj = obj.decode()
        if isinstance(obj, str):
            return self.get_tensor_by_name(obj) if ":" in obj else self.get_operation_by_name(obj)
        obj = getattr(obj, "handle", obj)
        if not isinstance(obj, Tensor | Operation):
            raise TypeError(f"{obj!r} is not a tensor, an op, a variable or a name")
        if obj.graph is not self:
            raise ValueError(f"{obj!r} belongs to another graph")
        return obj

    def create_op(
        self,
        op_type: str,
        inputs: Sequence[Tensor],
        dtypes: Sequence[DTypeLike] | None = None,
        input_types: Sequence[DTypeLike] | None = None,
        name: str | None = None,
        attrs: Mapping[str, Message] | None = None,
    ) -> Operation:
        """Adds an op whose attrs are given as AttrValues. `raw_ops` infers them instead."""
        if not all(isinstance(tensor, Tensor) for tensor in inputs):
            raise TypeError(f"The inputs of {op_type} must be tensors, but are {inputs!r}")
        node = protos.NodeDef(op=op_type, name=self._claim_name(name or op_type))
        for key, value in (attrs or {}).items():
            node.attr[key].CopyFrom(protos.adopt(protos.AttrValue, value))
        op_def = self._signature(op_type)
        op_table.complete_attrs(op_def, node)
        for claimed, args in (dtypes, op_def.output_arg), (input_types, op_def.input_arg):
            actual = [dtype for arg in args for dtype in op_table.arg_dtypes(arg, node)]
            if claimed is not None and actual != [as_dtype(dtype) for dtype in claimed]:
                raise TypeError(f"{op_table.describe(node)} has the dtypes {actual}, not {claimed}")
        return self._add(node, inputs)

    def unique_name(self, name: str, mark_as_used: bool = True) -> str:
        """`name` in the current name scope, with a suffix if it is taken."""
        name = f"{self._scopes.name}/{name}" if self._scopes.name else name
        if not _NAME.fullmatch(name):
            raise ValueError(f"'{name}' is not a valid name: use letters, digits and _ . - /")
        with self._lock:
            count = self._name_counts.get(name.lower(), 0)
            unique = f"{name}_{count}" if count else name
            while unique.lower() in self._name_counts:
                count += 1
                unique = f"{name}_{count}"
            if mark_as_used:
                self._name_counts[unique.lower()] = 1
                self._name_counts[name.lower()] = count + 1
        return unique

    def get_name_scope(self) -> str:
        return self._scopes.name

    @contextlib.contextmanager
    def name_scope(self, name: str | None) -> Iterator[str]:
        """Prefixes names. One that ends in "/" re-enters that scope, and None leaves all."""
        scope = self._claim_name(name) if name else ""
        with self._within(name=scope):
            yield f"{scope}/" if scope else ""

    def device(self, device_name_or_function: DeviceLike) -> AbstractContextManager[None]:
        """Requests a device. Inner scopes override outer ones by field, and None drops them."""
        request = device_name_or_function
        if isinstance(request, str):
            request = DeviceSpec.from_string(request)
        if request is not None and not isinstance(request, DeviceSpec) and not callable(request):
            raise TypeError(f"{request!r} is not a device's name or a function")
        return self._within(devices=() if request is None else (request, *self._scopes.devices))

    def colocate_with(
        self, op: Operation | Operand | None, ignore_existing: bool = False
    ) -> AbstractContextManager[None]:
        """Puts new ops on the device of `op`, wherever that is placed."""
        kept = () if ignore_existing else self._scopes.colocated
        added = () if op is None else (self._op_of(op),)
        return self._within(colocated=(*added, *kept), devices=())

    def control_dependencies(
        self, control_inputs: Iterable[Operation | Operand] | None
    ) -> AbstractContextManager[None]:
        """Makes new ops wait for `control_inputs`. None drops the dependencies of outer scopes."""
        if control_inputs is None:
            return self._within(control=())
        return self._within(control=(*self._scopes.control, *map(self._op_of, control_inputs)))

    def container(self, container_name: str) -> AbstractContextManager[None]:
        """Keeps the state of new ops in a container, which `Session.reset` can clear."""
        return self._within(container=container_name)

    def add_to_collection(self, name: Any, value: Any) -> None:
        self._check_not_finalized()
        self.get_collection_ref(name).append(value)

    def add_to_collections(self, names: str | Iterable[Any], value: Any) -> None:
        for name in [names] if isinstance(names, str) else dict.fromkeys(names):
            self.add_to_collection(name, value)

    def get_collection_ref(self, name: Any) -> list[Any]:
        """The collection itself, not a copy."""
        return self._collections.setdefault(name, [])

    def get_collection(self, name: Any, scope: str | None = None) -> list[Any]:
        """The values, or those whose `name` starts with the regular expression `scope`."""
        values = list(self._collections.get(name, ()))
        if scope is None:
            return values
        return [v for v in values if hasattr(v, "name") and re.match(scope, v.name)]

    def get_all_collection_keys(self) -> list[str]:
        return [key for key in list(self._collections) if isinstance(key, str)]

    def clear_collection(self, name: Any) -> None:
        self._check_not_finalized()
        self._collections.pop(name, None)

    def _original_op(self, op: Operation | None) -> AbstractContextManager[None]:
        return self._within(original_op=op)

    @property
    def _context(self) -> Context:
        return self._scopes.context or self._top

    @contextlib.contextmanager
    def _within(self, **changes: Any) -> Iterator[None]:
        state = vars(self._scopes)
        before = {key: getattr(self._scopes, key) for key in changes}
        state.update(changes)
        try:
            yield
        finally:
            state.update(before)

    @contextlib.contextmanager
    def _building_cycle(self) -> Iterator[None]:
        """Keeps sessions from sending nodes whose back edges are still to come."""
        with self._lock:
            self._open_cycles += 1
            try:
                yield
            finally:
                self._open_cycles -= 1

    def _op_of(self, value: object) -> Operation:
        element = self.as_graph_element(getattr(value, "op", value))
        return element.op if isinstance(element, Tensor) else element

    def _claim_name(self, name: str) -> str:
        if not isinstance(name, str):
            raise TypeError(f"A name is a string, not {name!r}")
        return name[:-1] if name.endswith("/") else self.unique_name(name)

    def _check_not_finalized(self) -> None:
        if self._finalized:
            raise RuntimeError("The graph is finalized, and cannot be changed")

    def _signature(self, op_type: str) -> Message:
        function = self._functions.get(op_type)
        return op_table.signature(op_type) if function is None else function.signature

    def _add_function(self, function: Message) -> None:
        with self._lock:
            if self._functions.setdefault(function.signature.name, function) != function:
                raise ValueError(f"The graph has another function '{function.signature.name}'")

    def _local(self, tensor: Tensor) -> Tensor:
        """`tensor` as one of this graph."""
        if tensor.graph is not self:
            raise ValueError(f"{tensor!r} belongs to another graph")
        return tensor

    def _place(self, op: Operation) -> None:
        node, scopes = op._node, self._scopes
        for request in scopes.devices:
            if isinstance(request, DeviceSpec):
                node.device = str(request.make_merged_spec(DeviceSpec.from_string(node.device)))
            else:
                node.device = str(DeviceSpec.from_string(str(request(op) or "")))
        if scopes.colocated:
            node.device = scopes.colocated[0].device or node.device
            node.attr["_class"].list.s[:] = sorted(
                {f"loc:@{o.name}".encode() for o in scopes.colocated}
            )
        if scopes.container and "container" in node.attr and not node.attr["container"].s:
            node.attr["container"].s = scopes.container.encode()

    def _add(
        self, node: Message, inputs: Sequence[Tensor], control: Sequence[Operation] = ()
    ) -> Operation:
        """Checks `node`, applies this thread's scopes to it, and makes it part of the graph."""
        self._check_not_finalized()
        op_def, context = self._signature(node.op), self._context
        op_table.complete_attrs(op_def, node)
        op_table.check_inputs(op_def, node, [tensor.dtype for tensor in inputs])
        inputs = [context.reach(self._local(tensor)) for tensor in inputs]
        waits = [context.reach_op(op) for op in (*control, *self._scopes.control)]
        op = Operation(
            self, node, op_def, inputs, list(dict.fromkeys(waits + context.guards(inputs)))
        )
        self._place(op)
        shape_inference.infer(op)
        with self._lock:
            if op.name in self._by_name:
                raise ValueError(f"The graph already has an op '{op.name}'")
            self._by_name[op.name] = op
            self._name_counts.setdefault(op.name.lower(), 1)
            self._ops.append(op)
            for tensor in inputs:
                tensor._consumers.append(op)
        return op

    def _export(self, graph_def: Message, ops: int, functions: int) -> tuple[int, int]:
        """Writes all but the first `ops` and `functions`. Returns how many of each there are."""
        with self._lock:
            if self._open_cycles:
                raise RuntimeError(
                    "A graph cannot be run or exported from inside a while_loop's functions"
                )
            graph_def.node.extend(op._node for op in self._ops[ops:])
            for function in list(self._functions.values())[functions:]:
                graph_def.library.function.append(function)
            if self._ops:
                graph_def.versions.producer = PRODUCER
            return len(self._ops), len(self._functions)
