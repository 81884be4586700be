"""A null step from the C++ client on Headrace, beside the stock client's on TensorFlow's server."""

from collections.abc import Iterator

from bench.load_generator import generate, require_generator
from bench.report import Row, comparison
from bench.servers import both
from bench.timing import alternate, median_ms
from bench.workloads import null_step, prepared

GOAL = 5


def run(seconds: float) -> Iterator[Row]:
    require_generator()
    with both({"worker": 1}) as (tensorflow, headrace), prepared(null_step, [tensorflow]) as [step]:
        stock, fastest, grpc = alternate(
            [
                lambda s: median_ms(step, s) * 1e3,
                lambda s: generate(headrace, 1, s, grpc_only=False).p50_us,
                lambda s: generate(headrace, 1, s, grpc_only=True).p50_us,
            ],
            seconds,
        )
    yield comparison("null_step", "us", stock, fastest, GOAL)
    yield comparison("null_step_grpc", "us", stock, grpc)
