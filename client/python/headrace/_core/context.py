"""Where an op is built: at the top of its graph, in a branch, or in a loop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from headrace._core.nodes import Operation, Tensor


class Construct(Protocol):
    """A whole cond or loop, seen from outside as if it were one op."""

    @property
    def inputs(self) -> Sequence[Tensor]: ...

    @property
    def outputs(self) -> Sequence[Tensor]: ...


class Context:
    """The top of a graph, and the base of the contexts that nest in it."""

    parent: Context | None = None
    is_loop = False

    def outwards(self) -> Iterator[Context]:
        context: Context | None = self
        while context is not None:
            yield context
            context = context.parent

    def reach(self, tensor: Tensor) -> Tensor:
        """`tensor` in the form that ops of this context can use."""
        self.reach_op(tensor.op)
        return tensor

    def reach_op(self, op: Operation) -> Operation:
        """What an op of this context must wait for, to run after `op`."""
        for context in op._context.outwards():
            if context is self:
                break
            if context.is_loop:
                raise ValueError(f"'{op.name}' is inside a while_loop, and cannot be used outside")
        return op

    def guards(self, inputs: Sequence[Tensor]) -> list[Operation]:
        """The control inputs that keep an op with these inputs from running out of turn."""
        return []
