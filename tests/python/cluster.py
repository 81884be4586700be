"""A cluster of server processes on the loopback interface. Needs only the standard library.

    with Cluster({"ps": 1, "worker": 2}) as cluster:
        session = tf.compat.v1.Session(cluster.targets["worker:0"])
        cluster.kill("ps:0")
        cluster.restart("ps:0")

Each task is `headrace serve`, run with TF_CONFIG. HEADRACE_BINARY names another build.
"""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

HOST = "127.0.0.1"
QUIET_ENVIRONMENT = {"NO_GCE_CHECK": "true", "TF_CPP_MIN_LOG_LEVEL": "2"}
START_TIMEOUT_S = 120.0
STOP_TIMEOUT_S = 5.0
ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("HEADRACE_BINARY", str(ROOT / "bazel-bin/server/headrace"))
TENSORFLOW_SERVER = [sys.executable, str(Path(__file__).with_name("tensorflow_server.py"))]


def free_ports(count: int) -> list[int]:
    """Distinct loopback ports that nothing is bound to at the moment."""
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for sock in sockets:
            sock.bind((HOST, 0))
        return [sock.getsockname()[1] for sock in sockets]


class Host(NamedTuple):
    """An IP address, and the words that make the command after them run where that address is."""

    ip: str = HOST
    enter: Sequence[str] = ()


class Cluster:
    """One process per task. Tasks are named "job:index", for example "worker:1".

    `jobs` maps a job name to its number of tasks. `session_config`, a ConfigProto in JSON form,
    is added to TF_CONFIG only when given. `command` runs another server. `hosts` moves the tasks
    that it names off the loopback interface.
    """

    def __init__(
        self,
        jobs: Mapping[str, int],
        *,
        session_config: Mapping[str, Any] | None = None,
        command: Sequence[str] | None = None,
        hosts: Mapping[str, Host] | None = None,
    ) -> None:
        self.tasks = [f"{job}:{index}" for job, size in jobs.items() for index in range(size)]
        self._ports = dict(zip(self.tasks, free_ports(len(self.tasks)), strict=True))
        self._hosts = {task: (hosts or {}).get(task, Host()) for task in self.tasks}
        self.addresses = {t: f"{self._hosts[t].ip}:{port}" for t, port in self._ports.items()}
        self.targets = {task: f"grpc://{address}" for task, address in self.addresses.items()}
        self.spec = {
            job: [self.addresses[f"{job}:{index}"] for index in range(size)]
            for job, size in jobs.items()
        }
        self._session_config = session_config
        self._command = list(command or [BINARY, "serve"])
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._guards: dict[str, subprocess.Popen[bytes]] = {}
        self._logs = tempfile.TemporaryDirectory(prefix="cluster-logs-")

    def __enter__(self) -> Self:
        try:
            self.start_missing()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pids(self) -> dict[str, int]:
        """The process id of every task that is running."""
        return {task: p.pid for task, p in self._processes.items() if p.poll() is None}

    def log(self, task: str) -> str:
        """Everything the task has written to stdout and stderr."""
        return self._log_path(task).read_text(errors="replace")

    def start_missing(self) -> None:
        """Starts every task that is not running, and waits until each accepts connections."""
        missing = [task for task in self.tasks if task not in self.pids]
        for task in missing:
            self._spawn(task)
        for task in missing:
            self._wait_until_listening(task)

    def kill(self, task: str) -> None:
        """Ends the task abruptly, as a crash or a preemption would."""
        self._dismiss_guard(task)
        self._processes[task].kill()
        self._processes[task].wait()

    def restart(self, task: str) -> None:
        """Replaces the task with a fresh process on the same address."""
        self.kill(task)
        self._spawn(task)
        self._wait_until_listening(task)

    def stop(self) -> None:
        """Asks every task to end, and kills those that do not."""
        for task, process in self._processes.items():
            self._dismiss_guard(task)
            process.terminate()
        for task, process in self._processes.items():
            try:
                process.wait(STOP_TIMEOUT_S)
            except subprocess.TimeoutExpired:
                self.kill(task)
        self._logs.cleanup()

    def _log_path(self, task: str) -> Path:
        return Path(self._logs.name) / f"{task.replace(':', '-')}.log"

    def _dismiss_guard(self, task: str) -> None:
        if guard := self._guards.pop(task, None):
            guard.kill()
            guard.communicate()

    def _spawn(self, task: str) -> None:
        self._dismiss_guard(task)
        job, index = task.split(":")
        config: dict[str, Any] = {"cluster": self.spec, "task": {"type": job, "index": int(index)}}
        if self._session_config is not None:
            config["session_config"] = dict(self._session_config)
        with self._log_path(task).open("ab") as log:
            self._processes[task] = subprocess.Popen(
                [*self._hosts[task].enter, *self._command],
                env={**QUIET_ENVIRONMENT, **os.environ, "TF_CONFIG": json.dumps(config)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        # If this process crashes, the guard's input ends and it takes the task down too.
        guard = ["sh", "-c", f"read -r _; kill -9 {self._processes[task].pid}"]
        self._guards[task] = subprocess.Popen(guard, stdin=subprocess.PIPE)

    def _wait_until_listening(self, task: str) -> None:
        deadline = time.monotonic() + START_TIMEOUT_S
        while time.monotonic() < deadline:
            status = self._processes[task].poll()
            if status is not None:
                raise RuntimeError(f"{task} exited with status {status}:\n{self.log(task)}")
            try:
                socket.create_connection((self._hosts[task].ip, self._ports[task]), 1).close()
            except OSError:
                time.sleep(0.01)
            else:
                return
        raise TimeoutError(f"{task} is not listening on {self.addresses[task]}:\n{self.log(task)}")
