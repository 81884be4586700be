"""Several hosts on one machine: network namespaces that are joined to each other, and nothing else.

They have no names, so the kernel removes them and their devices with their last process, however a
test or a benchmark ends.
"""

import contextlib
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from cluster import Host

DEVICE = "veth0"
BRIDGE = "bridge0"
# Both are set aside for documentation, so no real host has such an address.
IPV4 = ("192.0.2.{}", 24)
IPV6 = ("2001:db8::{}", 64)
ISOLATED = "HEADRACE_TEST_ISOLATED"


class Unavailable(Exception):
    """This machine lacks a tool, a privilege or a part of the kernel."""


def _run(enter: Sequence[str], command: str, text: str = "") -> None:
    try:
        done = subprocess.run(
            [*enter, *command.split()], input=text, capture_output=True, text=True
        )
    except FileNotFoundError as error:
        raise Unavailable(f"{error.filename} is not on PATH") from None
    if done.returncode:
        raise Unavailable(f"`{command}` failed: {done.stderr.strip()}")


@contextlib.contextmanager
def _namespace() -> Iterator[int]:
    """The id of a process that keeps a new namespace alive until its input ends."""
    if missing := [tool for tool in ("ip", "unshare", "nsenter") if not shutil.which(tool)]:
        raise Unavailable(f"{', '.join(missing)} not on PATH: install iproute2 and util-linux")
    holder = ["unshare", "--net", "sh", "-c", "echo ready; read -r _"]
    pipe = subprocess.PIPE
    with subprocess.Popen(holder, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        if not process.stdout.readline():
            cause = process.stderr.read().strip()
            raise Unavailable(f"making network namespaces needs root's privileges ({cause})")
        yield process.pid


def _enter(pid: int) -> tuple[str, ...]:
    return ("nsenter", f"--target={pid}", "--net")


def _configure(enter: Sequence[str], device: str, subnet: tuple[str, int], number: int) -> Host:
    ip = subnet[0].format(number)
    at_once = "nodad" if subnet == IPV6 else ""
    commands = [f"address add {ip}/{subnet[1]} dev {device} {at_once}"]
    commands += [f"link set {device} up", "link set lo up"]
    _run(enter, "ip -batch -", "\n".join(commands) + "\n")
    return Host(ip, enter)


@contextlib.contextmanager
def two_hosts() -> Iterator[list[Host]]:
    """At the two ends of one veth pair."""
    with _namespace() as first, _namespace() as second:
        _run(_enter(first), f"ip link add {DEVICE} type veth peer name {DEVICE} netns {second}")
        yield [_configure(_enter(pid), DEVICE, IPV4, n) for n, pid in enumerate((first, second), 1)]


def isolation() -> list[str]:
    """The words that give the command after them a network, mounts and IPC of its own."""
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    words = ["unshare", *as_root, "--net", "--mount", "--ipc", "env", f"{ISOLATED}=1"]
    _run(words, f"ip link add {BRIDGE} type bridge")
    _run(words, "nft add table inet test")
    return words


def is_isolated() -> bool:
    return ISOLATED in os.environ


def _require_isolation() -> None:
    if not is_isolated():
        raise RuntimeError("Only a process that was started after isolation() may do this")


def mount(source: Path, over: str) -> None:
    """Hides a file or folder behind another, from this process and its children alone."""
    _require_isolation()
    subprocess.run(["mount", "--bind", source, over], check=True)


class Network(contextlib.ExitStack):
    """Hosts on one switch, which is this process's own namespace: the host `here`."""

    def __init__(self, subnet: tuple[str, int] = IPV4) -> None:
        super().__init__()
        _require_isolation()
        _run((), f"ip link add {BRIDGE} type bridge")
        self._subnet = subnet
        self.here = _configure((), BRIDGE, subnet, 1)
        self.hosts = [self.here]
        self._undo = contextlib.ExitStack()

    def add_host(self) -> Host:
        pid, number = self.enter_context(_namespace()), len(self.hosts) + 1
        peer = f"peer name {DEVICE} netns {pid}"
        _run((), f"ip link add port{number} up master {BRIDGE} type veth {peer}")
        self.hosts.append(_configure(_enter(pid), DEVICE, self._subnet, number))
        return self.hosts[-1]

    def cut(self, host: Host, other: Host | None = None) -> None:
        """Silently drops every packet between two hosts, or between one and all the others."""
        family = "ip6" if self._subnet == IPV6 else "ip"
        others = [other] if other else [h for h in self.hosts if h.ip != host.ip]
        # The senders must not see an error, so packets are dropped only as they arrive.
        drops = [(host, ",".join(h.ip for h in others)), *((h, host.ip) for h in others)]
        for receiver, senders in drops:
            chain = f"type filter hook input priority 0; {family} saddr {{{senders}}} drop;"
            _run(receiver.enter, "nft -f -", f"table inet test {{ chain cut {{ {chain} }}; }}\n")
            self._undo.callback(_run, receiver.enter, "nft flush table inet test")

    def delay(self, host: Host, milliseconds: int) -> None:
        """Holds back what the host sends. Without netem, it queues that long for a slow wire."""
        replace = f"tc qdisc replace dev {DEVICE} root"
        try:
            _run(host.enter, f"{replace} netem delay {milliseconds}ms {milliseconds // 4}ms")
        except Unavailable:
            _run(host.enter, f"{replace} tbf rate 10mbit burst 4k latency {milliseconds}ms")
        self._undo.callback(_run, host.enter, f"tc qdisc replace dev {DEVICE} root noqueue")

    def heal(self) -> None:
        """Ends every cut and delay."""
        self._undo.close()
