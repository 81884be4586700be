"""The rows that cross tasks, with the two tasks in separate network namespaces.

Headrace's shared memory cannot join two namespaces, so its tasks talk over TCP as two hosts would,
and then again with mutual TLS between them.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator

from bench.report import Row, Skipped
from namespaces import Unavailable, two_hosts


def run(seconds: float) -> Iterator[Row]:
    try:
        yield from _across_hosts(seconds)
    except Unavailable as cause:
        raise Skipped(str(cause)) from None


def _across_hosts(seconds: float) -> Iterator[Row]:
    # gRPC would try to reach these addresses through a proxy that the environment names.
    environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    with two_hosts() as (worker, ps):
        arguments = [worker.ip, json.dumps(ps), str(seconds)]
        command = [*worker.enter, sys.executable, "-m", "bench.network_client", *arguments]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as client:
            yield from map(json.loads, client.stdout)
        if client.returncode:
            raise subprocess.CalledProcessError(client.returncode, command)
