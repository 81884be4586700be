"""The connection to a master, and its failures as `errors`."""

import contextlib
import re
from typing import Any

import grpc

from headrace import errors
from headrace._core import protos
from headrace._core.graph import Graph

_SCHEME = "grpc://"
_CONNECT_TIMEOUT_S = 10.0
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


def _open(address: str) -> Any:
    """The one place where a gRPC channel is made."""
    options = {
        "grpc.max_send_message_length": -1,
        "grpc.max_receive_message_length": -1,
        "grpc.enable_http_proxy": 0,
        "grpc.enable_retries": 0,  # A step must not run twice.
        "grpc.use_local_subchannel_pool": 1,  # A new session does not inherit a reconnect delay.
        "grpc.initial_reconnect_backoff_ms": 100,
        "grpc.max_reconnect_backoff_ms": 1000,
    }
    return grpc.insecure_channel(address, list(options.items()))


class Channel:
    """Calls tensorflow.MasterService. Thread-safe. Errors name ops of `graph`."""

    def __init__(self, target: str, graph: Graph | None = None) -> None:
        if not target.startswith(_SCHEME) or target == _SCHEME:
            raise RuntimeError(f"The target '{target}' is not of the form {_SCHEME}HOST:PORT")
        self._graph = graph
        self._channel = _open(target.removeprefix(_SCHEME))
        self._calls = {
            m: self._channel.unary_unary(f"/tensorflow.MasterService/{m}") for m in _METHODS
        }

    def await_server(self, timeout_s: float | None) -> None:
        """Gives a starting server time to listen. The next call reports one that does not."""
        # Closing no session is refused at once by any server, and changes nothing.
        with contextlib.suppress(grpc.RpcError):
            self._calls["CloseSession"](
                b"", timeout=timeout_s or _CONNECT_TIMEOUT_S, wait_for_ready=True
            )

    def send(self, method: str, request: bytes, timeout_s: float | None = None) -> bytes:
        try:
            reply: bytes = self._calls[method](request, timeout=timeout_s)
        except grpc.RpcError as error:
            raise error_for(error.code().value[0], error.details() or "", self._graph) from None
        return reply

    def call(
        self, method: str, request: protos.Message, timeout_s: float | None = None
    ) -> protos.Message:
        reply = self.send(method, request.SerializeToString(), timeout_s)
        return protos.message_class(f"{method}Response").FromString(reply)

    def close(self) -> None:
        """Cancels the calls that are in flight."""
        self._channel.close()


def request(method: str, **fields: Any) -> protos.Message:
    return protos.message_class(f"{method}Request")(**fields)
