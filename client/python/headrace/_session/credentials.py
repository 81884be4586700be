"""How a client knows its server, and proves who it is."""

from __future__ import annotations

import dataclasses
import os
import re
import ssl
from pathlib import Path
from typing import Any

import grpc

from headrace import errors

__all__ = ["Credentials"]

_VARIABLES = {
    "ca_file": "HEADRACE_TLS_CA",
    "cert_file": "HEADRACE_TLS_CERT",
    "key_file": "HEADRACE_TLS_KEY",
    "server_name": "HEADRACE_TLS_SERVER_NAME",
    "token_file": "HEADRACE_TOKEN_FILE",
}
_TOKEN = re.compile(r"[!-~]+")

Headers = tuple[tuple[str, str], ...]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Credentials:
    """TLS settings and a bearer token. Certificates and keys are PEM, and read by each session.

    For a grpcs:// target, what is left out comes from HEADRACE_TLS_CA, HEADRACE_TLS_CERT,
    HEADRACE_TLS_KEY, HEADRACE_TLS_SERVER_NAME and HEADRACE_TOKEN_FILE. A grpc:// target takes only
    a token, which then travels in clear.
    """

    ca_file: str | os.PathLike[str] | None = None
    """The authorities that may vouch for the server. By default, the system's."""
    cert_file: str | os.PathLike[str] | None = None
    """The client's certificate, for mutual TLS."""
    key_file: str | os.PathLike[str] | None = None
    """The certificate's key, without a passphrase."""
    server_name: str | None = None
    """The name to expect in the server's certificate, in place of the target's host."""
    token: str | None = dataclasses.field(default=None, repr=False)
    token_file: str | os.PathLike[str] | None = None
    """A file whose first line is the token. It is read again whenever it changes."""


def _invalid(message: str) -> errors.OpError:
    return errors.InvalidArgumentError(None, None, message)


def completed(given: Credentials | None, *, tls: bool) -> Credentials:
    """What a target of that kind is to be called with. Raises InvalidArgumentError."""
    given = Credentials() if given is None else given
    if not isinstance(given, Credentials):
        raise TypeError(f"`credentials` must be Credentials, not {type(given).__name__}")
    if given.token is not None and given.token_file:
        raise _invalid("Give a token or a token file, not both")
    if not tls:
        if given.ca_file or given.cert_file or given.key_file or given.server_name:
            raise _invalid("TLS settings need a target of the form grpcs://HOST:PORT")
        return given
    found = {
        field: getattr(given, field) or os.environ.get(variable) or None
        for field, variable in _VARIABLES.items()
        if field != "token_file" or given.token is None
    }
    if bool(found["cert_file"]) != bool(found["key_file"]):
        raise _invalid("A client certificate and its key must be given together")
    return Credentials(token=given.token, **found)


def _read(what: str, path: str | os.PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise _invalid(f"Cannot read the {what} '{path}': {error.strerror}") from None


def channel_credentials(credentials: Credentials) -> Any:
    """Checks the files with `ssl` first, since gRPC would only log what is wrong with them."""
    checker = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    roots = certificate = key = None
    if ca_file := credentials.ca_file or ssl.get_default_verify_paths().cafile:
        roots = _read("CA file", ca_file)
        try:
            checker.load_verify_locations(ca_file)
        except ssl.SSLError:
            raise _invalid(f"The CA file '{ca_file}' holds no PEM certificate") from None
    if (cert_file := credentials.cert_file) and (key_file := credentials.key_file):
        certificate, key = _read("certificate", cert_file), _read("key", key_file)
        try:
            checker.load_cert_chain(cert_file, key_file, password=b"")
        except ssl.SSLError:
            raise _invalid(
                f"'{cert_file}' and '{key_file}' are not a PEM certificate and its unencrypted key"
            ) from None
    return grpc.ssl_channel_credentials(roots, key, certificate)


def _headers(token: str, source: str) -> Headers:
    """gRPC's own check would put the token in its error."""
    if not isinstance(token, str) or not _TOKEN.fullmatch(token):
        raise _invalid(f"{source} must be one word of printable ASCII")
    return (("authorization", f"Bearer {token}"),)


class Bearer:
    """The token's header for each call. Thread-safe."""

    def __init__(self, credentials: Credentials) -> None:
        token, file = credentials.token, credentials.token_file
        self._file = Path(file).absolute() if file else None
        # The state of the file when it was read, and the headers that came of it.
        self._known: tuple[object, Headers] = (None, ())
        if token is not None:
            self._known = (None, _headers(token, "The token"))
        self.headers()

    def headers(self) -> Headers:
        """Keeps the last token while its file is missing or half written."""
        state, headers = self._known
        if self._file is None:
            return headers
        try:
            status = self._file.stat()
            current = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if current != state:
                text = self._file.read_text(encoding="utf-8-sig", errors="replace")
                token = text.strip().partition("\n")[0].strip()
                headers = _headers(token, f"The token in '{self._file}'")
                self._known = (current, headers)
        except OSError as error:
            if not headers:
                message = f"Cannot read the token file '{self._file}': {error.strerror}"
                raise _invalid(message) from None
        except errors.InvalidArgumentError:
            if not headers:
                raise
        return headers
