"""Optimizers. Their state is in variables with TensorFlow's names, so checkpoints carry over."""

import abc
from collections.abc import Iterable, Sequence
from typing import Any

from headrace import raw_ops
from headrace._core.build import convert_to_tensor
from headrace._core.nodes import Operand, Operation, Tensor, TensorLike
from headrace._core.scopes import GraphKeys, get_default_graph, name_scope, outside_control_flow
from headrace._core.sparse import IndexedSlices
from headrace._gradients.backprop import gradients
from headrace._ops import array
from headrace._ops.control import group
from headrace._ops.variables import Variable

__all__ = [
    "AdagradOptimizer",
    "AdamOptimizer",
    "GradientDescentOptimizer",
    "MomentumOptimizer",
    "Optimizer",
]


class Optimizer(abc.ABC):
    """The base of the optimizers."""

    def __init__(self, learning_rate: TensorLike, use_locking: bool, name: str) -> None:
        self._learning_rate = learning_rate
        self._use_locking = use_locking
        self._name = name
        self._state: dict[tuple[object, str], Variable] = {}

    def get_name(self) -> str:
        return self._name

    def get_slot(self, var: Variable, name: str) -> Variable | None:
        return self._state.get((var, name))

    def get_slot_names(self) -> list[str]:
        return sorted({name for owner, name in self._state if isinstance(owner, Variable)})

    def variables(self) -> list[Variable]:
        """The optimizer's own state."""
        return sorted(self._state.values(), key=lambda variable: variable.name)

    def compute_gradients(
        self,
        loss: Operand,
        var_list: Sequence[Variable] | None = None,
        *,
        grad_loss: TensorLike | None = None,
    ) -> list[tuple[Any, Variable]]:
        """Each of `var_list`, or each trainable variable, after its gradient or None."""
        variables = (
            loss.graph.get_collection(GraphKeys.TRAINABLE_VARIABLES)
            if var_list is None
            else list(var_list)
        )
        if not variables:
            raise ValueError("There are no variables to optimize")
        return list(zip(gradients(loss, variables, [grad_loss]), variables, strict=True))

    def apply_gradients(
        self,
        grads_and_vars: Iterable[tuple[Any, Variable]],
        global_step: Variable | None = None,
        name: str | None = None,
    ) -> Operation:
        """An op that updates the variables, and then adds 1 to `global_step`."""
        given = list(grads_and_vars)
        if not (pairs := [(grad, variable) for grad, variable in given if grad is not None]):
            raise ValueError(f"None of the variables has a gradient: {[v.name for _, v in given]}")
        variables = [variable for _, variable in pairs]
        with name_scope(name, self._name, variables) as scope:
            graph = get_default_graph()
            self._prepare(variables)
            # No variable changes before every gradient, which may read it, has been computed.
            with graph.control_dependencies(
                [group([grad for grad, _ in pairs if isinstance(grad, Operand)])]
            ):
                updates = [self._update_beside(grad, variable) for grad, variable in pairs]
            with graph.control_dependencies(updates):
                updates += self._finish()
                if global_step is not None:
                    with global_step._beside():
                        updates.append(
                            raw_ops.AssignAddVariableOp(global_step.handle, _like(global_step, 1))
                        )
            step = group(updates, name=scope)
        graph.add_to_collection(GraphKeys.TRAIN_OP, step)
        return step

    def minimize(
        self,
        loss: Operand,
        global_step: Variable | None = None,
        var_list: Sequence[Variable] | None = None,
        *,
        name: str | None = None,
        grad_loss: TensorLike | None = None,
    ) -> Operation:
        return self.apply_gradients(
            self.compute_gradients(loss, var_list, grad_loss=grad_loss), global_step, name
        )

    def _update_beside(self, grad: Any, variable: Variable) -> Operation:
        with name_scope(f"update_{variable.op.name}"), variable._beside():
            rate = _like(variable, self._learning_rate)
            return self._update(
                grad
                if isinstance(grad, IndexedSlices)
                else convert_to_tensor(grad, variable.dtype),
                variable,
                rate,
            )

    def _keep(self, owner: object, key: str, name: str, beside: Variable, value: Any) -> Variable:
        if (owner, key) not in self._state:
            with (
                beside._beside(),
                beside.graph.name_scope(None),
                outside_control_flow(beside.graph),
            ):
                self._state[owner, key] = Variable(value, trainable=False, name=name)
        return self._state[owner, key]

    def _slot(self, variable: Variable, key: str, value: float = 0) -> Tensor:
        """The handle of a variable of the same shape and device."""

        def initial() -> Tensor:
            return array.fill(
                array.shape(variable.initial_value), convert_to_tensor(value, variable.dtype)
            )

        return self._keep(
            variable, key, f"{variable.op.name}/{self._name}", variable, initial
        ).handle

    def _prepare(self, variables: list[Variable]) -> None:  # noqa: B027
        """Makes the state that all the variables share."""

    @abc.abstractmethod
    def _update(
        self, grad: Tensor | IndexedSlices, variable: Variable, rate: Tensor
    ) -> Operation: ...

    def _finish(self) -> list[Operation]:
        """What follows the updates."""
        return []


def _like(variable: Variable, value: TensorLike) -> Tensor:
    return array.cast(convert_to_tensor(value, dtype_hint=variable.dtype), variable.dtype)


def _distinct_rows(grad: IndexedSlices) -> tuple[Tensor, Tensor]:
    indices, positions = array.unique(grad.indices)
    return raw_ops.UnsortedSegmentSum(grad.values, positions, array.size(indices)), indices


class GradientDescentOptimizer(Optimizer):
    def __init__(
        self, learning_rate: TensorLike, use_locking: bool = False, name: str = "GradientDescent"
    ) -> None:
        super().__init__(learning_rate, use_locking, name)

    def _update(self, grad: Tensor | IndexedSlices, variable: Variable, rate: Tensor) -> Operation:
        if isinstance(grad, IndexedSlices):
            return raw_ops.ResourceScatterSub(variable.handle, grad.indices, grad.values * rate)
        return raw_ops.ResourceApplyGradientDescent(variable.handle, rate, grad, self._use_locking)


class MomentumOptimizer(Optimizer):
    def __init__(
        self,
        learning_rate: TensorLike,
        momentum: TensorLike,
        use_locking: bool = False,
        name: str = "Momentum",
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(learning_rate, use_locking, name)
        self._momentum = momentum
        self._use_nesterov = use_nesterov

    def _update(self, grad: Tensor | IndexedSlices, variable: Variable, rate: Tensor) -> Operation:
        state = variable.handle, self._slot(variable, "momentum"), rate
        rest = _like(variable, self._momentum), self._use_locking, self._use_nesterov
        if isinstance(grad, IndexedSlices):
            rows, indices = _distinct_rows(grad)
            return raw_ops.ResourceSparseApplyMomentum(*state, rows, indices, *rest)
        return raw_ops.ResourceApplyMomentum(*state, grad, *rest)


class AdagradOptimizer(Optimizer):
    def __init__(
        self,
        learning_rate: TensorLike,
        initial_accumulator_value: float = 0.1,
        use_locking: bool = False,
        name: str = "Adagrad",
    ) -> None:
        if initial_accumulator_value <= 0:
            raise ValueError(
                f"initial_accumulator_value must be positive, not {initial_accumulator_value}"
            )
        super().__init__(learning_rate, use_locking, name)
        self._initial = initial_accumulator_value

    def _update(self, grad: Tensor | IndexedSlices, variable: Variable, rate: Tensor) -> Operation:
        state = variable.handle, self._slot(variable, "accumulator", self._initial), rate
        if isinstance(grad, IndexedSlices):
            return raw_ops.ResourceSparseApplyAdagrad(
                *state, *_distinct_rows(grad), self._use_locking
            )
        return raw_ops.ResourceApplyAdagrad(*state, grad, self._use_locking)


class AdamOptimizer(Optimizer):
    """Every row moves in every step, also when the gradient is IndexedSlices."""

    def __init__(
        self,
        learning_rate: TensorLike = 0.001,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: TensorLike = 1e-8,
        use_locking: bool = False,
        name: str = "Adam",
    ) -> None:
        super().__init__(learning_rate, use_locking, name)
        self._betas = {"beta1_power": beta1, "beta2_power": beta2}
        self._epsilon = epsilon

    def _prepare(self, variables: list[Variable]) -> None:
        first = min(variables, key=lambda variable: variable.name)
        for name, beta in self._betas.items():
            self._keep(first.graph, name, name, first, beta)

    def _update(self, grad: Tensor | IndexedSlices, variable: Variable, rate: Tensor) -> Operation:
        powers = [self._state[variable.graph, name] for name in self._betas]
        power1, power2, beta1, beta2, epsilon = (
            _like(variable, x) for x in (*powers, *self._betas.values(), self._epsilon)
        )
        moments = self._slot(variable, "m"), self._slot(variable, "v")
        return raw_ops.ResourceApplyAdam(
            variable.handle,
            *moments,
            power1,
            power2,
            rate,
            beta1,
            beta2,
            epsilon,
            grad,
            self._use_locking,
        )

    def _finish(self) -> list[Operation]:
        updates = []
        for name, beta in self._betas.items():
            power = self._state[get_default_graph(), name]
            with power._beside():
                updates.append(raw_ops.AssignVariableOp(power.handle, power * beta))
        return updates
