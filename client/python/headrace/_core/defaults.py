"""Each thread's default graphs and sessions."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from headrace._core.graph import Graph
    from headrace._session.session import Session

__all__ = ["get_default_session"]

_T = TypeVar("_T")


class _Stacks(threading.local):
    def __init__(self) -> None:
        self.graphs: list[Graph] = []
        self.sessions: list[Session] = []


stacks = _Stacks()


@contextlib.contextmanager
def pushed(stack: list[_T], item: _T) -> Iterator[_T]:
    stack.append(item)
    try:
        yield item
    finally:
        # Not always the top: an InteractiveSession may be closed at any time.
        del stack[len(stack) - 1 - stack[::-1].index(item)]


def get_default_session() -> Session | None:
    """The innermost session that this thread has entered."""
    return stacks.sessions[-1] if stacks.sessions else None


def session_for(graph: Graph, session: Session | None) -> Session:
    session = session or get_default_session()
    if session is None:
        raise ValueError("No default session is registered. Pass `session`, or enter one by `with`")
    if session.graph is not graph:
        raise ValueError("The session runs another graph than the one that holds this node")
    return session
