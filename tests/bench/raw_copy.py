"""A bare TCP copy from another host: the floor for moving a tensor. As a script, the sender."""

import contextlib
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator

from cluster import Host

CONNECT_TIMEOUT_S = 60


@contextlib.contextmanager
def raw_copy(source: Host, size: int) -> Iterator[Callable[[], bytearray]]:
    """A step that asks `source` for `size` bytes. Both ends reuse their buffers."""
    command = [*source.enter, sys.executable, "-m", __name__, source.ip, str(size)]
    buffer = bytearray(size)
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as sender,
        socket.create_connection((source.ip, int(sender.stdout.readline()))) as connection,
    ):

        def copy() -> bytearray:
            connection.sendall(b"?")
            rest = memoryview(buffer)
            while rest:
                if not (count := connection.recv_into(rest, 0, socket.MSG_WAITALL)):
                    raise ConnectionError("the sender of the raw copy has gone")
                rest = rest[count:]
            return buffer

        yield copy


def _send(ip: str, size: int) -> None:
    buffer = b"\1" * size  # Untouched zeros would all be one page, which stays in the cache.
    with socket.create_server((ip, 0)) as listener:
        listener.settimeout(CONNECT_TIMEOUT_S)
        print(listener.getsockname()[1], flush=True)
        connection, _ = listener.accept()
    with connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while connection.recv(1):
            connection.sendall(buffer)


if __name__ == "__main__":
    _send(sys.argv[1], int(sys.argv[2]))
