"""The server of a session that has no target."""

import contextlib
import os
import shutil
import subprocess
import sys
import threading
import weakref
from pathlib import Path
from typing import IO

from headrace._core.protos import Message

# The shell starts the server and waits for a line or for the end of its input, which comes however
# this process ends. It then stops its process group, which holds only the two of them. A
# frozen server has to be woken to end.
_GUARD = """ "$@" </dev/null & exec >&-; read -r _; trap '' TERM; kill 0; kill -CONT 0; wait """

# The wheel that carries the binary puts it here.
_PACKAGED = Path(__file__).parents[2] / "headrace_server/bin/headrace"

_lifelines: weakref.WeakSet[IO[bytes]] = weakref.WeakSet()


def _drop_lifelines() -> None:
    """A forked child must neither keep its parent's servers alive nor stop them."""
    for lifeline in list(_lifelines):
        lifeline.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_drop_lifelines)


def _binary() -> str:
    named = os.environ.get("HEADRACE_BINARY")
    if found := shutil.which(named or str(_PACKAGED if _PACKAGED.exists() else "headrace")):
        return found
    if named:
        raise RuntimeError(f"HEADRACE_BINARY is '{named}', which is not an executable file")
    raise RuntimeError(
        "A session without a target needs the headrace binary: put it on PATH, name it in"
        " HEADRACE_BINARY, or pass a target like grpc://127.0.0.1:2222"
    )


def _forward(output: IO[bytes]) -> None:
    """Passes on what graphs print, so that the pipe never fills."""
    with output:
        for line in output:
            with contextlib.suppress(OSError, ValueError):
                print(line.decode(errors="replace"), end="", file=sys.stdout, flush=True)


class PrivateServer:
    """A `headrace serve` on a free loopback port, which ends with `stop` or with this process."""

    def __init__(self, config: Message) -> None:
        command = [_binary(), "serve", "--listen", "127.0.0.1:0", "--job", "localhost"]
        command += ["--session-idle-timeout", "0"]  # Its one client cannot vanish without it.
        command += ["--log-level", "info" if config.log_device_placement else "warning"]
        command += ["--cpu-devices", str(config.device_count.get("CPU", 1))]
        if config.intra_op_parallelism_threads > 0:
            command += ["--threads", str(config.intra_op_parallelism_threads)]
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, "headrace-guard", *command],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if name != "TF_CONFIG"},
            start_new_session=True,  # Also keeps Ctrl-C, which only interrupts a step, from it.
        )
        assert self._guard.stdin is not None
        assert self._guard.stdout is not None
        self._lifeline, output = self._guard.stdin, self._guard.stdout
        _lifelines.add(self._lifeline)
        try:
            self.target = output.readline().decode(errors="replace").strip()
            if not self.target.startswith("grpc://"):
                raise RuntimeError(
                    f"`{' '.join(command)}` did not start: see its message on stderr"
                )
        except BaseException:
            output.close()
            self.stop()
            raise
        threading.Thread(
            target=_forward, args=[output], name="headrace-stdout", daemon=True
        ).start()

    def stop(self) -> None:
        """Returns once the server has ended."""
        if not self._lifeline.closed:
            with contextlib.suppress(BrokenPipeError), self._lifeline:
                self._lifeline.write(b"\n")
            self._guard.wait()
