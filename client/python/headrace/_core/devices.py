"""Names of devices, in whole or in part."""

from __future__ import annotations

import dataclasses
import re

__all__ = ["DeviceSpec"]

_PART = re.compile(
    r"job:(?P<job>[\w-]+)|replica:(?P<replica>\d+)|task:(?P<task>\d+)|(?:job|replica|task):\*"
    r"|(?:device:|(?=(?i:[cg]pu)\b))(?P<device_type>[A-Za-z]\w*)(?::(?:(?P<device_index>\d+)|\*))?"
)


@dataclasses.dataclass(frozen=True)
class DeviceSpec:
    """A request for a device. A field that is None leaves the choice to the server."""

    job: str | None = None
    replica: int | None = None
    task: int | None = None
    device_type: str | None = None
    device_index: int | None = None

    @classmethod
    def from_string(cls, spec: str) -> DeviceSpec:
        found: dict[str, str] = {}
        for part in filter(None, spec.split("/")):
            if not (match := _PART.fullmatch(part)):
                raise ValueError(
                    f"'{part}' in '{spec}' is no part of a name like /job:ps/task:0/cpu:0"
                )
            found.update({key: text for key, text in match.groupdict().items() if text})
        replica, task, index = (
            int(found[key]) if key in found else None for key in ("replica", "task", "device_index")
        )
        kind = found.get("device_type")
        kind = kind.upper() if kind in ("cpu", "gpu") else kind
        return cls(found.get("job"), replica, task, kind, index)

    def make_merged_spec(self, dev: DeviceSpec) -> DeviceSpec:
        """This request, with every field that `dev` sets replaced."""
        return dataclasses.replace(self, **{k: v for k, v in vars(dev).items() if v is not None})

    def to_string(self) -> str:
        task = {"job": self.job, "replica": self.replica, "task": self.task}
        text = "".join(f"/{key}:{value}" for key, value in task.items() if value is not None)
        if self.device_type is None:
            return text
        index = "*" if self.device_index is None else self.device_index
        return f"{text}/device:{self.device_type.upper()}:{index}"

    __str__ = to_string
