"""Null steps from many sessions of the C++ client at once, on a lone task of each kind."""

from collections.abc import Iterator

from bench.load_generator import generate, require_generator
from bench.report import Row
from bench.servers import both

CLIENTS = (1, 8, 64)


def run(seconds: float) -> Iterator[Row]:
    require_generator()
    with both({"worker": 1}) as (tensorflow, headrace):
        for clients in CLIENTS:
            for name, target, grpc_only in (
                ("tensorflow", tensorflow, True),
                ("headrace_grpc", headrace, True),
                ("headrace", headrace, False),
            ):
                load = generate(target, clients, seconds, grpc_only=grpc_only)
                yield {
                    "row": name,
                    "clients": clients,
                    "steps_per_s": load.steps / load.seconds,
                    "p50_us": load.p50_us,
                    "p99_us": load.p99_us,
                }
