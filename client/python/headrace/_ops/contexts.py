"""Branches and loops, as dataflow of Switch, Merge, Enter, Exit and NextIteration nodes."""

from __future__ import annotations

import abc
import contextlib
import dataclasses
from collections.abc import Iterator, Sequence

from headrace import raw_ops
from headrace._core import dtypes
from headrace._core.build import constant
from headrace._core.context import Context
from headrace._core.graph import Graph
from headrace._core.nodes import Operation, Tensor
from headrace._core.tensor_shape import TensorShape
from headrace._ops import array


class Nested(Context, abc.ABC):
    """Brings each outer tensor in once. A gradient's context can also use those of `forward`."""

    def __init__(self, graph: Graph, forward: Nested | None) -> None:
        self.graph = graph
        self.parent: Context = graph._context
        self.forward = forward
        self.scope = graph.get_name_scope()
        self.captures: dict[Tensor, Tensor] = {}
        self.pivot: list[Operation] = []  # Runs exactly when the ops of this context should.
        self._recalled: dict[Tensor, Tensor] = {}

    @contextlib.contextmanager
    def building(self, context: Context) -> Iterator[None]:
        """For plumbing, which the scopes of whatever needs it must not affect."""
        graph = self.graph
        with (
            graph.as_default(),
            graph._within(context=context, control=(), colocated=(), name=self.scope),
        ):
            yield

    def reach(self, tensor: Tensor) -> Tensor:
        home = tensor.op._context
        if self in home.outwards():
            return super().reach(tensor)
        if home is self.forward:
            return self._recall(tensor)
        outer = self.parent.reach(tensor)
        if outer not in self.captures:
            devices = () if outer.dtype is dtypes.resource else self.graph._scopes.devices
            with self.building(self.parent), self.graph._within(devices=devices):
                inner = self._bring_in(outer)
            inner.op._context, inner._source = self, outer
            self.captures[outer] = inner
        return self.captures[outer]

    def reach_op(self, op: Operation) -> Operation:
        if self in op._context.outwards():
            return super().reach_op(op)
        with self.building(self.parent), self.graph.control_dependencies([op]):
            token = constant(True, name="after")
        with self.building(self):
            return raw_ops.Identity(token).op

    def _recall(self, tensor: Tensor) -> Tensor:
        if tensor._source is not None:
            return self.reach(tensor._source)
        if tensor not in self._recalled:
            with self.building(self):
                if tensor.op.type == "Const":
                    value = raw_ops.Const(tensor.op.get_attr("value"), tensor.dtype)
                else:
                    value = self._from_forward(tensor)
            value.set_shape(tensor.shape)
            self._recalled[tensor] = value
        return self._recalled[tensor]

    @abc.abstractmethod
    def _bring_in(self, outer: Tensor) -> Tensor: ...

    @abc.abstractmethod
    def _from_forward(self, tensor: Tensor) -> Tensor:
        """The value that `tensor` had in the matching execution of the forward context."""


class Branch(Nested):
    def __init__(self, cond: Cond, taken_if: bool, forward: Branch | None) -> None:
        super().__init__(cond.pred.graph, forward)
        self.cond = cond
        self.taken_if = taken_if
        self.results: list[Tensor] = []
        with self.building(self):
            self.pivot = [raw_ops.Identity(cond.pred, "switch_t" if taken_if else "switch_f").op]

    def guards(self, inputs: Sequence[Tensor]) -> list[Operation]:
        return [] if inputs else self.pivot

    def _bring_in(self, outer: Tensor) -> Tensor:
        return raw_ops.Switch(outer, self.cond.pred)[self.taken_if]

    def _from_forward(self, tensor: Tensor) -> Tensor:
        assert isinstance(self.forward, Branch)
        cond = self.forward.cond
        with self.forward.building(cond.branches[not self.taken_if]):
            unused = (
                _empty_list(dtypes.float32)
                if tensor.dtype is dtypes.variant
                else array.zeros([], tensor.dtype)
            )
        return raw_ops.Identity(
            cond.join(*((unused, tensor) if self.taken_if else (tensor, unused)))
        )


class Cond:
    """Two branches, indexed by the value of `pred` for which each runs."""

    def __init__(self, pred: Tensor, forward: Cond | None = None) -> None:
        self.pred = pred
        self.branches: list[Branch] = [
            Branch(self, b, forward.branches[b] if forward else None) for b in (False, True)
        ]
        self.outputs: list[Tensor] = []

    @property
    def inputs(self) -> list[Tensor]:
        return list(dict.fromkeys(outer for branch in self.branches for outer in branch.captures))

    def join(self, if_false: Tensor, if_true: Tensor) -> Tensor:
        results = [
            b.reach(b.graph._local(t))
            for b, t in zip(self.branches, (if_false, if_true), strict=True)
        ]
        with self.branches[0].building(self.branches[0].parent):
            output, _ = raw_ops.Merge(results)
        for branch, result in zip(self.branches, results, strict=True):
            branch.results.append(result)
        output.op._construct = self
        self.outputs.append(output)
        return output


@dataclasses.dataclass
class LoopVariable:
    initial: Tensor
    merged: Tensor  # As the condition sees it.
    inside: Tensor = dataclasses.field(init=False)  # As the body sees it.
    result: Tensor = dataclasses.field(init=False)  # What the body makes of it.
    final: Tensor = dataclasses.field(init=False)


class _Boundary:
    """Where a gradient that is taken inside a loop's body ends: at the iteration's start."""

    inputs = outputs = ()


class Loop(Nested):
    """A variable goes through `enter`, `split` and `close`. More can be added at any time."""

    is_loop = True
    pred: Tensor
    forward_iteration: Tensor  # Set in a gradient's loop.

    def __init__(self, graph: Graph, parallel_iterations: int, forward: Loop | None = None) -> None:
        super().__init__(graph, forward)
        self.frame_name = graph.unique_name("while_context")
        self.parallel_iterations = parallel_iterations
        self.differentiable = True
        self.variables: list[LoopVariable] = []

    @property
    def inputs(self) -> list[Tensor]:
        return [*(v.initial for v in self.variables), *self.captures] if self.differentiable else []

    @property
    def outputs(self) -> list[Tensor]:
        return [variable.final for variable in self.variables]

    def guards(self, inputs: Sequence[Tensor]) -> list[Operation]:
        return self.pivot if all(tensor._source is not None for tensor in inputs) else []

    def enter(self, initial: Tensor, shape: TensorShape) -> LoopVariable:
        """Called in the parent context, whose control dependencies then hold up the loop."""
        entered = raw_ops.Enter(initial, self.frame_name, False, self.parallel_iterations)
        entered.op._context, entered._shape = self, shape
        with self.building(self):
            merged, _ = raw_ops.Merge([entered, entered])
        merged.op._construct = _Boundary()
        return LoopVariable(entered.op.inputs[0], merged)

    def split(self, variable: LoopVariable) -> None:
        with self.building(self):
            leaving, staying = raw_ops.Switch(variable.merged, self.pred)
            variable.final, variable.inside = raw_ops.Exit(leaving), raw_ops.Identity(staying)
        variable.final.op._context, variable.final.op._construct = self.parent, self
        variable.inside.op._construct = _Boundary()

    def close(self, variable: LoopVariable, result: Tensor) -> None:
        with self.building(self):
            following = raw_ops.NextIteration(result)
        variable.result = following.op.inputs[0]
        variable.merged.op._replace_input(1, following)
        self.variables.append(variable)

    def count(self) -> Tensor:
        """How many times the body ran."""
        with self._late_variable(dtypes.int32) as counter:
            self.close(counter, counter.inside + 1)
        return counter.final

    def record(self, tensor: Tensor) -> Tensor:
        """A TensorList of the value of `tensor` in each iteration."""
        with self._late_variable(dtypes.variant, tensor.dtype) as values:
            self.close(values, raw_ops.TensorListPushBack(values.inside, tensor))
        return values.final

    @contextlib.contextmanager
    def _late_variable(
        self, dtype: dtypes.DType, element: dtypes.DType | None = None
    ) -> Iterator[LoopVariable]:
        with self.graph._building_cycle():
            with self.building(self.parent):
                variable = self.enter(
                    _empty_list(element) if element else array.zeros([], dtype), TensorShape([])
                )
            self.split(variable)
            with self.building(self):
                yield variable

    def _bring_in(self, outer: Tensor) -> Tensor:
        return raw_ops.Enter(outer, self.frame_name, True, self.parallel_iterations)

    def _from_forward(self, tensor: Tensor) -> Tensor:
        assert isinstance(self.forward, Loop)
        return raw_ops.TensorListGetItem(
            self.forward.record(tensor), self.forward_iteration, -1, tensor.dtype
        )


def _empty_list(element: dtypes.DType) -> Tensor:
    return raw_ops.EmptyTensorList(-1, -1, element)
