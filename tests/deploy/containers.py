"""Runs an image under runc, as a container engine would."""

import json
import os
import subprocess
import tarfile
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from machines import TIMEOUT_S, Machine

CPU_PERIOD = 100_000


class Image:
    """An OCI archive, unpacked into `folder`."""

    def __init__(self, archive: Path, folder: Path) -> None:
        self.archive, self.bundle, layout = archive, folder / "bundle", folder / "layout"
        with tarfile.open(archive) as opened:
            opened.extractall(layout, filter="data")

        def read(descriptor):
            return json.loads(
                (layout / "blobs" / descriptor["digest"].replace(":", "/")).read_text()
            )

        [entry] = json.loads((layout / "index.json").read_text())["manifests"]
        self.name = entry["annotations"]["org.opencontainers.image.ref.name"]
        self.config = read(read(entry)["config"])["config"]
        self.health_check = self.config["Healthcheck"]["Test"][1:]
        subprocess.run(
            ["umoci", "unpack", f"--image={layout}:{self.name}", self.bundle], check=True
        )
        self.root = self.bundle / "rootfs"

    def new_volume(self, folder: Path, destination: str) -> Path:
        """Has the owner of the image's folder at `destination`, like a volume of Docker's."""
        owner = (self.root / destination.lstrip("/")).stat()
        folder.mkdir()
        os.chown(folder, owner.st_uid, owner.st_gid)
        return folder


@dataclass
class Settings:
    """What is left out is the image's. The root is always read-only, with no capabilities."""

    command: Sequence[str] | None = None
    env: dict[str, str] = field(default_factory=dict)
    user: tuple[int, int] | None = None
    volumes: dict[str, Path] = field(default_factory=dict)
    read_only_volumes: dict[str, Path] = field(default_factory=dict)
    cpus: float | None = None
    memory: int | None = None


def _runtime_config(image: Image, machine: Machine, settings: Settings) -> dict:
    config = json.loads((image.bundle / "config.json").read_text())
    config |= {"root": {"path": str(image.root), "readonly": True}, "hostname": machine.name[:63]}
    process, linux = config["process"], config["linux"]
    env = dict(entry.split("=", 1) for entry in process["env"]) | dict(settings.env)
    process |= {"terminal": False, "capabilities": {}, "env": [f"{k}={v}" for k, v in env.items()]}
    if settings.command:
        process["args"] = list(settings.command)
    if settings.user:
        process["user"] = dict(zip(("uid", "gid"), settings.user, strict=True))
    # The container has its machine's network to itself.
    linux["namespaces"] = [space for space in linux["namespaces"] if space["type"] != "network"]
    if Path("/sys/fs/cgroup/cgroup.controllers").exists():
        linux["namespaces"].append({"type": "cgroup"})
    if settings.cpus:
        linux["resources"]["cpu"] = {"quota": int(settings.cpus * CPU_PERIOD), "period": CPU_PERIOD}
    if settings.memory:
        linux["resources"]["memory"] = {"limit": settings.memory}
    resolver = {name: name for name in ("/etc/resolv.conf", "/etc/hosts")}
    for mode, volumes in (("ro", resolver | settings.read_only_volumes), ("rw", settings.volumes)):
        config["mounts"] += [
            {"destination": to, "type": "bind", "source": str(source), "options": ["bind", mode]}
            for to, source in volumes.items()
        ]
    return config


class Container:
    """The one container of a machine, whose log has its output."""

    def __init__(self, image: Image, machine: Machine, settings: Settings) -> None:
        self.machine = machine
        self._id = f"headrace-test-{uuid.uuid4().hex}"  # Also names its cgroup.
        self._runc = ["runc", f"--root={machine.folder}/runc"]
        config = _runtime_config(image, machine, settings)
        (machine.folder / "config.json").write_text(json.dumps(config))
        self._process = machine.start(*self._runc, "run", self._id)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.machine.run(*self._runc, "delete", "--force", self._id)

    def run(self, *command: str) -> subprocess.CompletedProcess[str]:
        return self.machine.run(*self._runc, "exec", self._id, *command)

    def wait_until_passes(self, probe: Sequence[str]) -> None:
        self.machine.wait_until(lambda: self.run(*probe).returncode == 0)

    def wait(self) -> int:
        return self._process.wait(TIMEOUT_S)

    def stop(self) -> int:
        """Its exit status after SIGTERM."""
        self.machine.output(*self._runc, "kill", self._id, "TERM")
        return self.wait()
