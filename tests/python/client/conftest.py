"""Fixtures for the tests of the Python client."""

import pytest

import headrace as tf
from cluster import BINARY


@pytest.fixture(autouse=True)
def _fresh_client(monkeypatch):
    monkeypatch.setenv("HEADRACE_BINARY", BINARY)
    tf.reset_default_graph()


@pytest.fixture
def session(target):
    """The default session, on the shared server but with variables of its own."""
    with tf.Session(target, config=tf.ConfigProto(isolate_session_state=True)) as opened:
        yield opened
