"""How time and memory grow with the size of a graph. Each graph gets fresh Headrace tasks.

The columns that end in "per_node" stay level where growth is linear.
"""

import struct
from collections.abc import Iterator, Sequence
from typing import Any

import grpc
from google.protobuf import empty_pb2, unknown_fields

from bench.large_graphs import SHAPES, Graph, field, scalar
from bench.report import Row
from bench.servers import peak_mib, resident_mib
from bench.timing import median_ms, timed
from cluster import Cluster

SIZES = (10**4, 10**5, 10**6)
CALL_TIMEOUT_S = 120
X = 3.0


def _fields(message: bytes) -> dict[int, Any]:
    parsed = unknown_fields.UnknownFieldSet(empty_pb2.Empty.FromString(message))
    return {each.field_number: each.data for each in parsed}


def _fetched(response: bytes) -> float:
    """The one double in a RunStepResponse, from tensor_content or from double_val."""
    tensor = _fields(_fields(_fields(response)[1])[2])
    return struct.unpack("<d", tensor.get(4) or tensor[6])[0]


def _time_session(address: str, graph: Graph, seconds: float) -> list[float]:
    """The milliseconds of CreateSession, of the first step and of a later one."""
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        grpc.channel_ready_future(channel).result(CALL_TIMEOUT_S)
        create = channel.unary_unary("/tensorflow.MasterService/CreateSession")
        step = channel.unary_unary("/tensorflow.MasterService/RunStep")

        request = field(1, graph.graph_def)
        create_ms, response = timed(lambda: create(request, CALL_TIMEOUT_S))
        feed = field(1, b"x:0") + field(2, scalar(X))
        request = field(1, _fields(response)[1]) + field(2, feed) + field(3, b"y:0")
        first_ms, response = timed(lambda: step(request, CALL_TIMEOUT_S))
        if (y := _fetched(response)) != X * graph.gain:
            raise AssertionError(f"the graph gave {y} instead of {X * graph.gain}")
        return [create_ms, first_ms, median_ms(lambda: step(request, CALL_TIMEOUT_S), seconds)]


def _measure(graph: Graph, nodes: int, seconds: float) -> Row:
    with Cluster({"worker": graph.tasks}) as cluster:
        pids = cluster.pids.values()
        idle = sum(map(resident_mib, pids))
        create, first, later = _time_session(cluster.addresses["worker:0"], graph, seconds)
        peak = sum(map(peak_mib, pids))
    return {
        "create_ms": create,
        "first_ms": first,
        "later_ms": later,
        "peak_mib": peak,
        "create_us_per_node": create * 1e3 / nodes,
        "first_us_per_node": first * 1e3 / nodes,
        "later_ns_per_node": later * 1e6 / nodes,
        "bytes_per_node": (peak - idle) * 2**20 / nodes,
    }


def run(seconds: float, sizes: Sequence[int] = SIZES) -> Iterator[Row]:
    for shape, build in SHAPES.items():
        for nodes in sizes:
            row = {"row": shape, "nodes": nodes}
            try:
                yield row | _measure(build(nodes), nodes, seconds / len(sizes))
            except grpc.RpcError as error:
                if error.code() != grpc.StatusCode.DEADLINE_EXCEEDED:
                    raise
                yield row | {"note": f"a call took more than {CALL_TIMEOUT_S} s"}
                break
