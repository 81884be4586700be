"""Describing a cluster, and putting variables on its parameter servers."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Callable, Collection, Mapping, Sequence

from headrace._core import protos
from headrace._core.devices import DeviceSpec
from headrace._core.nodes import Operation

__all__ = ["ClusterSpec", "replica_device_setter"]

Jobs = Mapping[str, Sequence[str] | Mapping[int, str]]
_STATE_OPS = (
    "Variable",
    "VariableV2",
    "VarHandleOp",
    "MutableHashTableV2",
    "MutableHashTableOfTensorsV2",
)


class ClusterSpec:
    """The "host:port" of each task, from a list or a dict of them for each job."""

    def __init__(self, cluster: Jobs | ClusterSpec) -> None:
        self._jobs: dict[str, dict[int, str]] = {}
        for job, tasks in (cluster._jobs if isinstance(cluster, ClusterSpec) else cluster).items():
            if isinstance(tasks, str):
                raise TypeError(f"The job '{job}' needs a list of addresses, not one string")
            self._jobs[job] = dict(tasks) if isinstance(tasks, Mapping) else dict(enumerate(tasks))

    @property
    def jobs(self) -> list[str]:
        return list(self._jobs)

    def task_indices(self, job_name: str) -> list[int]:
        if job_name not in self._jobs:
            raise ValueError(f"The cluster has no job '{job_name}'")
        return sorted(self._jobs[job_name])

    def num_tasks(self, job_name: str) -> int:
        return len(self.task_indices(job_name))

    def task_address(self, job_name: str, task_index: int) -> str:
        if task_index not in self.task_indices(job_name):
            raise ValueError(f"The job '{job_name}' has no task {task_index}")
        return self._jobs[job_name][task_index]

    def as_cluster_def(self) -> protos.Message:
        return protos.message_class("ClusterDef")(
            job=[{"name": job, "tasks": tasks} for job, tasks in sorted(self._jobs.items())]
        )


def replica_device_setter(
    ps_tasks: int = 0,
    ps_device: str = "/job:ps",
    worker_device: str = "/job:worker",
    merge_devices: bool = True,
    cluster: Jobs | ClusterSpec | None = None,
    ps_ops: Collection[str] | None = None,
    ps_strategy: Callable[[Operation], int] | None = None,
) -> Callable[[Operation], str] | None:
    """A function for `device` that gives variables to the parameter servers in turn.

    Other ops go to `worker_device`. Without parameter servers, the result is None.
    """
    ps, worker = DeviceSpec.from_string(ps_device), DeviceSpec.from_string(worker_device or "")
    if cluster is not None:
        spec = ClusterSpec(cluster)
        ps_tasks = spec.num_tasks(ps.job) if ps.job is not None and ps.job in spec.jobs else 0
    turns = itertools.cycle(range(ps_tasks))

    def choose(op: Operation) -> str:
        if op.device and not merge_devices:
            return op.device
        asked, base = DeviceSpec.from_string(op.device), worker
        if op.type in (_STATE_OPS if ps_ops is None else ps_ops):
            base = ps
            if ps.job and asked.job in (None, ps.job):
                base = dataclasses.replace(ps, task=ps_strategy(op) if ps_strategy else next(turns))
        return str(base.make_merged_spec(asked))

    return choose if ps_tasks else None
