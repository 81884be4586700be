"""Shortens the Python client's waits, so that a test of a silent server takes seconds."""

import contextlib
from collections.abc import Iterator
from unittest import mock

from headrace._session import channel, remote


@contextlib.contextmanager
def impatient_client(seconds: float) -> Iterator[None]:
    waits = {"_PING_INTERVAL_S": 0.5, "_PING_TIMEOUT_S": seconds, "_GREETING_TIMEOUT_S": seconds}
    with (
        mock.patch.multiple(channel, **waits),
        mock.patch.multiple(remote, _LISTEN_WAIT_S=seconds / 4, _CLOSE_TIMEOUT_S=seconds / 4),
    ):
        yield
