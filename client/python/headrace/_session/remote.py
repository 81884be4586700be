"""A session's counterpart on the server."""

import contextlib
import os
import threading
from typing import Any

from headrace import errors
from headrace._core.graph import PRODUCER, Graph
from headrace._core.protos import Message
from headrace._session.channel import Channel, request
from headrace._session.credentials import Credentials
from headrace._session.private_server import PrivateServer

CLOSED = "Attempted to use a closed Session."
_CLOSE_TIMEOUT_S = 5.0
_LISTEN_WAIT_S = 10.0


class Remote:
    """Opens the session on first use, and keeps its graph up to date. Thread-safe."""

    def __init__(
        self, target: str, graph: Graph, config: Message, credentials: Credentials | None
    ) -> None:
        self._server = None if target else PrivateServer(config)
        self.target = target if self._server is None else self._server.target
        self.closed = False
        try:
            self._channel = Channel(self.target, credentials, graph)
        except BaseException:
            if self._server is not None:
                self._server.stop()
            raise
        self._graph = graph
        self._config = config
        self._pid = os.getpid()
        self._lock = threading.Lock()
        self._handle = ""
        self._handle_field = b""
        self._version = 0
        self._sent = (-1, 0)  # How many ops and functions the server has.

    def send(self, method: str, *pieces: Any) -> bytes:
        """Makes a call whose request is `pieces` after the session's handle."""
        try:
            if self._sent[0] != len(self._graph._ops):
                self._update()
            return self._channel.send(method, b"".join((self._handle_field, *pieces)))
        except (errors.OpError, ValueError) as error:  # ValueError is gRPC's, for a closed channel.
            if self.closed:
                raise ClosedError(None, None, CLOSED) from error
            raise

    def close(self) -> None:
        """Cancels running steps. A server that is gone is no error."""
        self.closed = True
        if os.getpid() != self._pid:
            return
        if self._handle and self._server is None:
            with contextlib.suppress(errors.OpError):
                self._channel.send("CloseSession", self._handle_field, _CLOSE_TIMEOUT_S)
        self._channel.close()
        if self._server is not None:
            self._server.stop()

    def _update(self) -> None:
        # The graph's lock comes first, since a thread that is building a loop holds it.
        with self._graph._lock:
            if self._graph._open_cycles:
                raise RuntimeError("A graph cannot be run from inside a while_loop's functions")
        with self._lock:
            if not self._handle:
                self._create()
            elif self._sent[0] != len(self._graph._ops):
                extension = request(
                    "ExtendSession",
                    session_handle=self._handle,
                    current_graph_version=self._version,
                )
                sent = self._graph._export(extension.graph_def, *self._sent)
                self._version = self._channel.call("ExtendSession", extension).new_graph_version
                self._sent = sent

    def _create(self) -> None:
        wait_s = self._config.operation_timeout_in_ms / 1000 or _LISTEN_WAIT_S
        self._channel.connect(wait_s if self._server is None else 0)
        creation = request("CreateSession", config=self._config, target=self.target)
        creation.graph_def.versions.producer = PRODUCER
        sent = self._graph._export(creation.graph_def, 0, 0)
        response = self._channel.call("CreateSession", creation)
        # The handle is the first field of every request that has one.
        self._handle_field = request(
            "RunStep", session_handle=response.session_handle
        ).SerializeToString()
        self._handle, self._version, self._sent = (
            response.session_handle,
            response.graph_version,
            sent,
        )


class ClosedError(errors.CancelledError, RuntimeError):
    """A step met `close`. Whether it had started is a race, so this is the error of both cases."""
