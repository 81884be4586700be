"""Two hosts on one machine: network namespaces joined by a veth pair, and to nothing else.

They have no names, so the kernel removes them and the pair with their last process, however the
benchmark ends.
"""

import contextlib
import shutil
import subprocess
from collections.abc import Iterator

from bench.report import Skipped
from cluster import Host

ADDRESSES = ("192.0.2.1", "192.0.2.2")
DEVICE = "veth0"


@contextlib.contextmanager
def _namespace() -> Iterator[int]:
    """The id of a process that keeps a new namespace alive until its input ends."""
    holder = ["unshare", "--net", "sh", "-c", "echo ready; read -r _"]
    pipe = subprocess.PIPE
    with subprocess.Popen(holder, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        if not process.stdout.readline():
            cause = process.stderr.read().strip()
            raise Skipped(f"making network namespaces needs root's privileges ({cause})")
        yield process.pid


def _ip(host: Host, arguments: str) -> None:
    done = subprocess.run([*host.enter, "ip", *arguments.split()], capture_output=True, text=True)
    if done.returncode:
        raise Skipped(f"`ip {arguments}` failed: {done.stderr.strip()}")


@contextlib.contextmanager
def two_hosts() -> Iterator[list[Host]]:
    """Raises Skipped without the tools or the privilege."""
    if missing := [tool for tool in ("ip", "unshare", "nsenter") if not shutil.which(tool)]:
        raise Skipped(f"{', '.join(missing)} not on PATH: install iproute2 and util-linux")
    with _namespace() as first, _namespace() as second:
        hosts = [
            Host(address, ["nsenter", f"--target={pid}", "--net"])
            for address, pid in zip(ADDRESSES, (first, second), strict=True)
        ]
        _ip(hosts[0], f"link add {DEVICE} type veth peer name {DEVICE} netns {second}")
        for host in hosts:
            _ip(host, f"address add {host.ip}/24 dev {DEVICE}")
            _ip(host, f"link set {DEVICE} up")
            _ip(host, "link set lo up")
        yield hosts
