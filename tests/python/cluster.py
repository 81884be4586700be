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
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

HOST = "127.0.0.1"
QUIET_ENVIRONMENT = {
    "CUDA_VISIBLE_DEVICES": "",
    "NO_GCE_CHECK": "true",
    "TF_CPP_MIN_LOG_LEVEL": "2",
}
START_TIMEOUT_S = 120.0
STOP_TIMEOUT_S = 5.0
TCP_LISTEN = "0A"  # The state's number in /proc/net/tcp.
ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("HEADRACE_BINARY", str(ROOT / "bazel-bin/server/headrace"))
SIMULATED_GPUS = {
    "HEADRACE_GPU_PLUGIN": str(ROOT / "bazel-bin/kernels/gpu/simulator/libheadrace_simulator.so"),
    "HEADRACE_SIMULATED_GPUS": "2",
}
TENSORFLOW_SERVER = [sys.executable, str(Path(__file__).with_name("tensorflow_server.py"))]
# Which tasks of a parameter server and two workers are TensorFlow's.
STOCK = {"headrace": [], "stock_ps": ["ps:0"], "stock_workers": ["worker:0", "worker:1"]}


def free_ports(count: int) -> list[int]:
    """Distinct loopback ports that nothing is bound to at the moment."""
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for sock in sockets:
            sock.bind((HOST, 0))
        return [sock.getsockname()[1] for sock in sockets]


def freeze(pid: int) -> None:
    """Returns once every thread has stopped. Until then the process might still answer."""
    os.kill(pid, signal.SIGSTOP)
    for stat in Path(f"/proc/{pid}/task").glob("*/stat"):
        with contextlib.suppress(OSError):  # The thread has ended.
            while stat.read_text().rpartition(")")[2].split()[0] not in "TZX":
                time.sleep(0.001)


class Host(NamedTuple):
    """An IP address, and the words that make the command after them run where that address is.

    With a `name`, which must resolve to the address, other tasks know the host by that.
    """

    ip: str = HOST
    enter: Sequence[str] = ()
    name: str = ""

    def address(self, port: int) -> str:
        host = self.name or self.ip
        return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class Cluster:
    """One process per task. Tasks are named "job:index", for example "worker:1".

    `jobs` maps a job name to its number of tasks. `session_config`, a ConfigProto in JSON form,
    is added to TF_CONFIG only when given. `command` runs another server. Every task gets `flags`
    and the variables of `environment`; with --tls-cert among the flags, targets are grpcs://.
    `hosts` moves the tasks that it names off 127.0.0.1. Those in `stock` are TensorFlow's server.
    """

    def __init__(
        self,
        jobs: Mapping[str, int],
        *,
        session_config: Mapping[str, Any] | None = None,
        command: Sequence[str] | None = None,
        flags: Sequence[str | Path] = (),
        environment: Mapping[str, str] | None = None,
        hosts: Mapping[str, Host] | None = None,
        stock: Sequence[str] = (),
    ) -> None:
        self.tasks = [f"{job}:{index}" for job, size in jobs.items() for index in range(size)]
        self._ports = dict(zip(self.tasks, free_ports(len(self.tasks)), strict=True))
        self._hosts = {task: (hosts or {}).get(task, Host()) for task in self.tasks}
        self.addresses = {t: self._hosts[t].address(port) for t, port in self._ports.items()}
        scheme = "grpcs" if any(str(flag).startswith("--tls-cert") for flag in flags) else "grpc"
        self.targets = {task: f"{scheme}://{address}" for task, address in self.addresses.items()}
        self.spec = {
            job: [self.addresses[f"{job}:{index}"] for index in range(size)]
            for job, size in jobs.items()
        }
        self._session_config = session_config
        own = [*(command or [BINARY, "serve"]), *flags]
        self._commands = {t: TENSORFLOW_SERVER if t in stock else own for t in self.tasks}
        self._environment = {**QUIET_ENVIRONMENT, **os.environ, **(environment or {})}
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

    def freeze(self, task: str) -> None:
        """Stops the task where it is. Its connections stay open, and nothing answers on them."""
        freeze(self._processes[task].pid)

    def thaw(self, task: str) -> None:
        self._processes[task].send_signal(signal.SIGCONT)

    def restart(self, task: str, host: Host | None = None) -> None:
        """Replaces the task with a fresh process, on the same host or on one of the same name."""
        self.kill(task)
        self._hosts[task] = host or self._hosts[task]
        self._spawn(task)
        self._wait_until_listening(task)

    def stop(self) -> None:
        """Asks every task to end, and kills those that do not."""
        for task, process in self._processes.items():
            self._dismiss_guard(task)
            process.terminate()
            self.thaw(task)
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
                [*self._hosts[task].enter, *self._commands[task]],
                env={**self._environment, "TF_CONFIG": json.dumps(config)},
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
            if self._is_listening(task):
                return
            time.sleep(0.01)
        raise TimeoutError(f"{task} is not listening on {self.addresses[task]}:\n{self.log(task)}")

    def _is_listening(self, task: str) -> bool:
        host, port = self._hosts[task], self._ports[task]
        try:
            if host.enter:  # There may be no route to it from here.
                return port in _listening_ports(self._processes[task].pid)
            socket.create_connection((host.ip, port), 1).close()
        except OSError:
            return False
        return True


def _listening_ports(pid: int) -> set[int]:
    """The TCP ports that accept connections in the network namespace of a process."""
    tables = Path(f"/proc/{pid}/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return {int(row[1].split(":")[1], 16) for row in rows if row[3] == TCP_LISTEN}
