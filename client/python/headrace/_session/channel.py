"""The connection to a master, and its failures as `errors`."""

import contextlib
import re
import socket
import threading
import time
from typing import Any
from urllib.parse import urlsplit

import grpc

from headrace import errors
from headrace._core import protos
from headrace._core.graph import Graph
from headrace._session.credentials import Bearer, Credentials, channel_credentials, completed

_PING_INTERVAL_S = 10.0
_PING_TIMEOUT_S = 20.0
_GREETING_TIMEOUT_S = 15.0  # Less than the 20 s after which gRPC gives up a connection unexplained.
_LISTEN_POLL_S = 0.05
# Ends no session on Headrace, and other servers do not have it.
_GREETING = "/headrace.pb.PeerService/EndSession"
_NO_PONG = re.compile(r"ping timeout|keepalive watchdog", re.IGNORECASE)
_NODE = re.compile(r"\[\[(?:Node: )?(?:\{\{node )?([^\s}\]]+)|\{\{node ([^\s}]+)")
_METHODS = [
    "CloseSession",
    "CreateSession",
    "ExtendSession",
    "ListDevices",
    "MakeCallable",
    "PartialRunSetup",
    "Reset",
    "RunCallable",
    "RunStep",
]


def error_for(code: int, message: str, graph: Graph | None) -> errors.OpError:
    """The error for a status, with the first op of `graph` that the message blames."""
    ops = {} if graph is None else graph._by_name
    op = next((ops[a or b] for a, b in _NODE.findall(message) if (a or b) in ops), None)
    return errors.exception_type_from_error_code(code)(op and op.node_def, op, message)


class Channel:
    """Calls tensorflow.MasterService, after `connect`. Thread-safe. Errors name ops of `graph`."""

    def __init__(
        self, target: str, credentials: Credentials | None, graph: Graph | None = None
    ) -> None:
        scheme, _, self._address = target.partition("://")
        if scheme not in ("grpc", "grpcs") or not self._address:
            raise RuntimeError(
                f"The target '{target}' is not of the form grpc://HOST:PORT or grpcs://HOST:PORT"
            )
        self._target = target
        self._graph = graph
        self._credentials = completed(credentials, tls=scheme == "grpcs")
        self._tls = channel_credentials(self._credentials) if scheme == "grpcs" else None
        self._bearer = Bearer(self._credentials)
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._channel: Any = None
        self._calls: dict[str, Any] = {}

    def connect(self, wait_s: float) -> None:
        """Gives a starting server that long to listen. One that refuses is reported at once."""
        if (failure := self._greet()) is None:
            return
        if not self._listens_within(wait_s):
            raise errors.UnavailableError(None, None, f"Cannot reach {self._target}: {failure}")
        if (failure := self._greet()) is not None:
            message = f"Cannot connect to {self._target}. {self._advice()} ({failure})"
            raise errors.UnavailableError(None, None, message)

    def send(self, method: str, request: bytes, timeout_s: float | None = None) -> bytes:
        try:
            reply: bytes = self._calls[method](request, timeout_s, self._bearer.headers() or None)
        except grpc.RpcError as error:
            raise self._explain(error) from None
        return reply

    def call(
        self, method: str, request: protos.Message, timeout_s: float | None = None
    ) -> protos.Message:
        reply = self.send(method, request.SerializeToString(), timeout_s)
        return protos.message_class(f"{method}Response").FromString(reply)

    def close(self) -> None:
        """Cancels the calls that are in flight."""
        with self._lock:
            self._closed.set()
            if self._channel is not None:
                self._channel.close()

    def _greet(self) -> str | None:
        """Makes a new connection and learns whose server it is. Returns why there is none."""
        self._open(pings=True)
        greet = self._channel.unary_unary(_GREETING)
        try:
            greet(b"", _GREETING_TIMEOUT_S, self._bearer.headers() or None)
        except grpc.RpcError as error:
            match error.code():
                case grpc.StatusCode.UNIMPLEMENTED:
                    self._open(pings=False)  # TensorFlow's server hangs up on a client that pings.
                case grpc.StatusCode.UNAVAILABLE:
                    return str(error.details())
                case grpc.StatusCode.DEADLINE_EXCEEDED:
                    raise self._silence() from None
                case _:
                    raise self._explain(error) from None
        return None

    def _listens_within(self, wait_s: float) -> bool:
        deadline = time.monotonic() + wait_s
        try:
            parts = urlsplit(f"//{self._address}")
            host, port = parts.hostname, parts.port
        except ValueError:
            return False
        while host and port:
            with contextlib.suppress(OSError, UnicodeError):
                socket.create_connection((host, port), max(deadline - time.monotonic(), 1)).close()
                return True
            if time.monotonic() >= deadline or self._closed.wait(_LISTEN_POLL_S):
                break
        return False

    def _open(self, *, pings: bool) -> None:
        """The one place where a gRPC channel is made."""
        options: dict[str, int | str] = {
            "grpc.max_send_message_length": -1,
            "grpc.max_receive_message_length": -1,
            "grpc.enable_http_proxy": 0,
            "grpc.enable_retries": 0,  # A step must not run twice.
            "grpc.use_local_subchannel_pool": 1,  # A new channel inherits no reconnect delay.
            "grpc.initial_reconnect_backoff_ms": 100,
            "grpc.max_reconnect_backoff_ms": 1000,
        }
        if pings:
            options["grpc.keepalive_time_ms"] = int(_PING_INTERVAL_S * 1000)
            options["grpc.keepalive_timeout_ms"] = int(_PING_TIMEOUT_S * 1000)
            options["grpc.http2.ping_timeout_ms"] = int(_PING_TIMEOUT_S * 1000)
            options["grpc.http2.max_pings_without_data"] = 0
        if self._credentials.server_name:
            options["grpc.ssl_target_name_override"] = self._credentials.server_name
        with self._lock:
            if self._closed.is_set():
                raise errors.CancelledError(None, None, "The channel is closed")
            if self._channel is not None:
                self._channel.close()
            if self._tls is None:
                self._channel = grpc.insecure_channel(self._address, list(options.items()))
            else:
                self._channel = grpc.secure_channel(self._address, self._tls, list(options.items()))
            self._calls = {
                m: self._channel.unary_unary(f"/tensorflow.MasterService/{m}") for m in _METHODS
            }

    def _advice(self) -> str:
        """For a server that listens and yet takes no call. It does not say why."""
        if self._tls is None:
            return "If the server uses TLS, the target must start with grpcs://"
        own = self._credentials.cert_file
        return (
            f"Check that the server uses TLS, with a certificate for "
            f"{self._credentials.server_name or self._address.rpartition(':')[0]} from "
            f"{self._credentials.ca_file or 'an authority that the system trusts'}, and that it "
            + (f"accepts the client certificate {own}" if own else "needs no client certificate")
        )

    def _silence(self) -> errors.OpError:
        message = f"The server at {self._target} does not answer: it is frozen or cut off"
        return errors.UnavailableError(None, None, message)

    def _explain(self, error: Any) -> errors.OpError:
        code, message = error.code().value[0], error.details() or ""
        # A task's own report of a silent peer names that peer.
        if code == errors.UNAVAILABLE and _NO_PONG.search(message) and "/job:" not in message:
            return self._silence()
        if code in (errors.UNAVAILABLE, errors.UNAUTHENTICATED):
            message += f" (in a call to {self._target})"
        return error_for(code, message, self._graph)


def request(method: str, **fields: Any) -> protos.Message:
    return protos.message_class(f"{method}Request")(**fields)
