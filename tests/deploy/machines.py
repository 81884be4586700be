"""Machines made of namespaces, on a network that reaches nothing else.

A machine's processes, mounts and links all end with it, however the test ends.
"""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

TIMEOUT_S = 240  # Only bounds a hang.
SUBNET = "192.0.2"


def wait_for[T](attempt: Callable[[], T], explain: Callable[[], str]) -> T:
    """The first true result."""
    deadline = time.monotonic() + TIMEOUT_S
    while not (result := attempt()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.2)
    return result


class Machine:
    """Has a host name, processes, mounts and a loopback interface of its own. Keeps logs in
    `folder`, where its commands also start. They get PATH, HOME and `env`, and no other variable.
    """

    def __init__(self, folder: Path, name: str = "localhost") -> None:
        self.folder, self.name, self.ip = folder, name, "127.0.0.1"
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        self._started: list[subprocess.Popen] = []
        folder.mkdir(parents=True, exist_ok=True)
        # The shell is process 1, whose end takes all others with it. It ends with its input.
        command = ["unshare", "--net", "--uts", "--pid", "--fork", "--mount-proc"]
        command += ["bash", "-c", "echo ready; read -r _"]
        self._init = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._init.stdout.readline(), "making namespaces needs root's privileges"
        self.pid = self._init.pid
        self.output("sh", "-ec", 'hostname "$0"; ip link set lo up', name.partition(".")[0])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._init.communicate()
        for process in self._started:
            process.wait()

    def _enter(self, command: Sequence[str | Path]) -> list[str | Path]:
        processes = f"--pid=/proc/{self.pid}/ns/pid_for_children"
        namespaces = [f"--target={self.pid}", "--net", "--uts", "--mount", processes]
        return ["nsenter", *namespaces, "env", f"--chdir={self.folder}", *command]

    def run(
        self, *command: str | Path, env: Mapping[str, str] | None = None, stdin: str = ""
    ) -> subprocess.CompletedProcess[str]:
        options = {"capture_output": True, "text": True, "timeout": TIMEOUT_S, "input": stdin}
        return subprocess.run(self._enter(command), env=self.env | dict(env or {}), **options)

    def output(self, *command: str | Path, **options) -> str:
        """Like `run`, for a command that must succeed."""
        done = self.run(*command, **options)
        assert done.returncode == 0, f"{command}:\n{done.stdout}{done.stderr}"
        return done.stdout

    def start(self, *command: str | Path) -> subprocess.Popen:
        """Runs a command in the background, with its output in `log`."""
        with (self.folder / "log").open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self._started.append(subprocess.Popen(self._enter(command), env=self.env, **streams))
        return self._started[-1]

    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def wait_until(self, ready: Callable[[], object]) -> None:
        """Fails at once if something that was started here ends first."""

        def attempt() -> object:
            assert all(process.poll() is None for process in self._started), self.log()
            return ready()

        wait_for(attempt, self.log)

    def replace_file(self, path: str, text: str) -> None:
        """Changes what this machine alone sees at `path`."""
        own = self.folder / Path(path).name
        own.write_text(text)
        own.chmod(0o644)
        self.output("mount", "--bind", own, path)


@contextlib.contextmanager
def network(folder: Path, names: Sequence[str]) -> Iterator[dict[str, Machine]]:
    """A machine for each name, and one called `hub` with the bridge and a DNS server for them."""
    with contextlib.ExitStack() as stack:
        machines = {
            name: stack.enter_context(Machine(folder / name.partition(".")[0], name))
            for name in ["hub", *names]
        }
        hub = machines["hub"]
        hub.output("ip", "link", "add", "eth0", "type", "bridge")
        for number, machine in enumerate(machines.values(), start=1):
            machine.ip = f"{SUBNET}.{number}"
            if machine is not hub:
                # Only the test's own namespace knows the machines' process ids.
                ends = f"port{number} netns {hub.pid} type veth peer eth0 netns {machine.pid}"
                subprocess.run(["ip", "link", "add", *ends.split()], check=True)
                hub.output("ip", "link", "set", f"port{number}", "master", "eth0", "up")
            commands = f"address add {machine.ip}/24 dev eth0\nlink set eth0 up\n"
            machine.output("ip", "-batch", "-", stdin=commands)
            machine.replace_file("/etc/resolv.conf", f"nameserver {hub.ip}\n")
            machine.replace_file("/etc/hosts", "127.0.0.1 localhost\n")
            machine.replace_file("/etc/nsswitch.conf", "hosts: files dns\n")
        # It goes into the background once it listens.
        hub.output(
            *("dnsmasq", "--conf-file=/dev/null", "--pid-file", "--user=root"),
            *("--no-hosts", "--no-resolv", "--local=/#/"),
            *(f"--host-record={name},{machine.ip}" for name, machine in machines.items()),
        )
        yield machines
