"""The errors that a server reports: one class for each status code."""

from __future__ import annotations

import typing as _t

if _t.TYPE_CHECKING:
    from headrace._core.nodes import Operation
    from headrace._core.protos import Message

OK = 0
CANCELLED = 1
UNKNOWN = 2
INVALID_ARGUMENT = 3
DEADLINE_EXCEEDED = 4
NOT_FOUND = 5
ALREADY_EXISTS = 6
PERMISSION_DENIED = 7
RESOURCE_EXHAUSTED = 8
FAILED_PRECONDITION = 9
ABORTED = 10
OUT_OF_RANGE = 11
UNIMPLEMENTED = 12
INTERNAL = 13
UNAVAILABLE = 14
DATA_LOSS = 15
UNAUTHENTICATED = 16


class OpError(Exception):
    """A failed request. `op` and `node_def` are the node at fault, or None if no node is."""

    error_code: int = UNKNOWN

    def __init__(self, node_def: Message | None, op: Operation | None, message: str) -> None:
        super().__init__(message)
        self.node_def = node_def
        self.op = op
        self.message = message

    def __reduce__(self) -> tuple[type[OpError], tuple[None, None, str]]:
        return type(self), (None, None, str(self))

    def __str__(self) -> str:
        lines, op, relation = [self.message], self.op, "The op"
        while op is not None:
            lines.append(f"{relation} '{op.name}' ({op.type}) was made at {op._origin}")
            op, relation = op.original_op, "Its original op"
        return "\n".join(lines)


class CancelledError(OpError):
    """The step was cancelled, as by closing its session or its queue."""

    error_code = CANCELLED


class UnknownError(OpError):
    """A failure with no better code."""

    error_code = UNKNOWN


class InvalidArgumentError(OpError):
    """A value, a shape or an attr is wrong, or a placeholder was not fed."""

    error_code = INVALID_ARGUMENT


class DeadlineExceededError(OpError):
    """The step ran past its timeout."""

    error_code = DEADLINE_EXCEEDED


class NotFoundError(OpError):
    """A node, a file or a resource does not exist."""

    error_code = NOT_FOUND


class AlreadyExistsError(OpError):
    """What was to be made exists already."""

    error_code = ALREADY_EXISTS


class PermissionDeniedError(OpError):
    """The server may not do this."""

    error_code = PERMISSION_DENIED


class ResourceExhaustedError(OpError):
    """The server ran out of memory or of another resource."""

    error_code = RESOURCE_EXHAUSTED


class FailedPreconditionError(OpError):
    """State is not ready, as when a variable has not been initialized."""

    error_code = FAILED_PRECONDITION


class AbortedError(OpError):
    """The session is gone, as after a reset or the restart of a task."""

    error_code = ABORTED


class OutOfRangeError(OpError):
    """An iterator or a closed queue has no more elements."""

    error_code = OUT_OF_RANGE


class UnimplementedError(OpError):
    """The server lacks an op, a kernel or a feature."""

    error_code = UNIMPLEMENTED


class InternalError(OpError):
    """An invariant of the server is broken."""

    error_code = INTERNAL


class UnavailableError(OpError):
    """A server cannot be reached."""

    error_code = UNAVAILABLE


class DataLossError(OpError):
    """A file is corrupt."""

    error_code = DATA_LOSS


class UnauthenticatedError(OpError):
    """The server does not know the caller."""

    error_code = UNAUTHENTICATED


_BY_CODE = {error.error_code: error for error in OpError.__subclasses__()}


def exception_type_from_error_code(error_code: int) -> type[OpError]:
    return _BY_CODE.get(error_code, UnknownError)
