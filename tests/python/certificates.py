"""Certificates for tests, made with the `openssl` program of the Python environment.

authority = Authority(tmp_path)
certificate, key = authority.issue("worker")
"""

import secrets
import subprocess
import sys
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

OPENSSL = Path(sys.executable).with_name("openssl")
DAY = timedelta(days=1)


class Identity(NamedTuple):
    """PEM files: a certificate, and its key in PKCS#8."""

    certificate: Path
    key: Path


class Authority:
    """A root that keeps its files, and those that it issues, in `folder`."""

    def __init__(self, folder: Path, name: str = "ca") -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        extensions = ["basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign"]
        self.certificate, self._key = self._make(name, extensions, [], expired=False)

    def issue(
        self, name: str, hosts: Sequence[str] = ("localhost", "127.0.0.1"), expired: bool = False
    ) -> Identity:
        """Writes NAME.pem and NAME.key, good for a server at any of `hosts` and for a client.

        Issuing a name again replaces its files, as a renewal would.
        """
        extensions = [
            "basicConstraints=critical,CA:FALSE",
            "extendedKeyUsage=serverAuth,clientAuth",
        ]
        if hosts:
            extensions.append("subjectAltName=" + ",".join(map(_alternative_name, hosts)))
        return self._make(name, extensions, ["-CA", self.certificate, "-CAkey", self._key], expired)

    def server_flags(self, identity: Identity, mutual: bool = True) -> list[str]:
        """Makes `headrace serve` show that identity, and trust this authority."""
        trust = "--tls-client-ca" if mutual else "--tls-ca"
        flags = ["--tls-cert", identity.certificate, "--tls-key", identity.key]
        return [*map(str, flags), trust, str(self.certificate)]

    def _make(
        self, name: str, extensions: Sequence[str], signer: Sequence[str | Path], expired: bool
    ) -> Identity:
        made = Identity(self._folder / f"{name}.pem", self._folder / f"{name}.key")
        now = datetime.now(UTC)
        start, end = now - 2 * DAY, (now - DAY if expired else now + 30 * DAY)
        command = [
            *(OPENSSL, "req", "-x509", "-config", "/dev/null", "-noenc", *signer),
            *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
            *("-subj", f"/CN={name}", "-set_serial", str(secrets.randbits(63))),
            *("-not_before", f"{start:%Y%m%d%H%M%SZ}", "-not_after", f"{end:%Y%m%d%H%M%SZ}"),
            *(word for extension in extensions for word in ("-addext", extension)),
            *("-out", made.certificate, "-keyout", made.key),
        ]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"openssl made no certificate for {name}: {done.stderr}")
        return made


def _alternative_name(host: str) -> str:
    try:
        return f"IP:{ip_address(host)}"
    except ValueError:
        return f"DNS:{host}"
