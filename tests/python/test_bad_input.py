"""Malformed graphs, feeds and configs: TensorFlow's status code, a clue, and a live server."""

from collections.abc import Callable
from typing import Any, NamedTuple

import grpc
import pytest

from cluster import TENSORFLOW_SERVER, Cluster
from raw_client import RawClient

FLOAT = "type: DT_FLOAT"


def node(name: str, op: str, *inputs: str, device: str = "", **attrs: str) -> str:
    fields = [f"input: '{i}'" for i in inputs]
    fields += [f"attr {{ key: '{key}' value {{ {value} }} }}" for key, value in attrs.items()]
    return f"node {{ name: '{name}' op: '{op}' device: '{device}' {' '.join(fields)} }} "


def const(name: str, tensor: str = "dtype: DT_FLOAT float_val: 2", dtype: str = FLOAT) -> str:
    return node(name, "Const", dtype=dtype, value=f"tensor {{ {tensor} }}")


def neg(*inputs: str, **options: str) -> str:
    return node("y", "Neg", *inputs, **{"T": FLOAT, **options})


def feed(name: str, tensor: str = "dtype: DT_FLOAT float_val: 1") -> str:
    return f"feed {{ name: '{name}' tensor {{ {tensor} }} }} "


X = const("x")
FED = node("x", "Placeholder", dtype=FLOAT) + neg("x")
ENTER = node("in", "Enter", "x", T=FLOAT, frame_name="s: 'loop'")
VARIABLE = node("v", "VariableV2", dtype=FLOAT, shape="shape {}")
SHORT = "dtype: DT_FLOAT tensor_shape { dim { size: 3 } } tensor_content: '1234'"


class Bad(NamedTuple):
    graph: str
    clue: str
    step: str = "fetch: 'y'"
    config: str = ""


CASES = {
    "unknown op": Bad(node("y", "Frobnicate"), "Frobnicate"),
    "missing input": Bad(neg("absent"), "absent"),
    "missing control input": Bad(X + neg("x", "^absent"), "absent"),
    "no such output": Bad(X + neg("x:1"), "'x' has no output 1"),
    "too few inputs": Bad(neg(), "'y'"),
    "too many inputs": Bad(X + neg("x", "x"), "'y'"),
    "control before data": Bad(X + neg("^x", "x"), "after a control input"),
    "wrong input type": Bad(X + neg("x", T="type: DT_DOUBLE"), "must be double"),
    "value for a ref": Bad(X + node("y", "Assign", "x", "x", T=FLOAT), "float_ref"),
    "repeated name": Bad(X + X + neg("x"), "not unique"),
    "bad name": Bad(const("a b") + const("y"), "a b"),
    "cycle": Bad(node("z", "Neg", "y", T=FLOAT) + neg("z"), "cycle"),
    "missing attr": Bad(node("y", "Const", dtype=FLOAT), "'value'"),
    "missing type attr": Bad(X + node("y", "Neg", "x"), "'T'"),
    "attr of another kind": Bad(X + neg("x", T="s: 'float'"), "'T'"),
    "disallowed type": Bad(
        const("x", "dtype: DT_BOOL", "type: DT_BOOL") + neg("x", T="type: DT_BOOL"), "bool"
    ),
    "malformed device": Bad(X + neg("x", device="/job"), "/job"),
    "short constant": Bad(const("y", SHORT), "4 bytes"),
    "constant of another type": Bad(const("y", "dtype: DT_INT32"), "int32"),
    "from a later release": Bad(const("y") + "versions { min_consumer: 999999 }", "999999"),
    "inputs from two frames": Bad(X + ENTER + node("y", "Mul", "x", "in", T=FLOAT), "frames"),
    "unknown fetch": Bad(X, "'y'"),
    "unknown target": Bad(X, "'y'", "target: 'y'"),
    "fetch out of range": Bad(X, "no output 2", "fetch: 'x:2'"),
    "nothing to do": Bad(X, "fetch or target", ""),
    "unknown feed": Bad(FED, "absent", feed("absent") + "fetch: 'y'"),
    "repeated feed": Bad(FED, "more than once", feed("x") + feed("x") + "fetch: 'y'"),
    "short feed": Bad(FED, "The feed 'x'", feed("x", SHORT) + "fetch: 'y'"),
    "feed of another type": Bad(
        FED, "'x' must be float", feed("x", "dtype: DT_INT32") + "fetch: 'y'"
    ),
    "feed for a ref": Bad(
        X + VARIABLE + node("y", "Assign", "v", "x", T=FLOAT), "'y'", feed("v") + "fetch: 'y'"
    ),
    "unknown partial run": Bad(const("y"), "'7'", "fetch: 'y' partial_run_handle: '7'"),
    "target not in cluster_def": Bad(
        const("y"),
        "cluster_def",
        config="cluster_def { job { name: 'a' tasks { value: '127.0.0.1:1' } } }",
    ),
}


def failure(call: Callable[..., Any], *arguments: Any, **fields: Any) -> tuple[str, str]:
    with pytest.raises(grpc.RpcError) as raised:
        call(*arguments, **fields)
    return raised.value.code().name, raised.value.details()


def attempt(target: str, case: Bad) -> None:
    client = RawClient(target)
    client.call("RunStep", case.step, session_handle=client.create(case.graph, case.config))


@pytest.mark.parametrize("name", CASES)
def test_same_code_as_tensorflow(
    target: str, cluster_pool: Callable[..., Cluster], name: str
) -> None:
    oracle = cluster_pool({"worker": 1}, command=TENSORFLOW_SERVER).targets["worker:0"]
    code, message = failure(attempt, target, CASES[name])
    assert CASES[name].clue in message
    assert code == failure(attempt, oracle, CASES[name])[0]


@pytest.mark.parametrize("method", ["CreateSession", "RunStep", "RunCallable", "Reset"])
def test_bytes_that_are_no_message(target: str, method: str) -> None:
    assert (
        failure(RawClient(target).send, method, b"\x12\xff\xff\xff\x7f\x01")[0]
        == "INVALID_ARGUMENT"
    )


def test_unknown_op_fails_only_the_steps_that_need_it(target: str) -> None:
    client = RawClient(target)
    session = client.create(node("x", "Frobnicate") + neg("x:3"))
    assert failure(client.call, "RunStep", "fetch: 'y'", session_handle=session)[0] == "NOT_FOUND"
    reply = client.call("RunStep", feed("x:3") + "fetch: 'y'", session_handle=session)
    assert reply.tensor[0].tensor.tensor_content == b"\x00\x00\x80\xbf"


def test_wrong_version_and_failed_extension_leave_the_graph_usable(target: str) -> None:
    client = RawClient(target)
    session = client.create(X)

    def extend(graph: str, version: int) -> int:
        fields = {"session_handle": session, "current_graph_version": version}
        return client.call("ExtendSession", f"graph_def {{ {graph} }}", **fields).new_graph_version

    assert failure(extend, neg("x"), 1)[0] == "ABORTED"
    assert failure(extend, neg("absent"), 0)[0] == "INVALID_ARGUMENT"
    assert extend(neg("x"), 0) == 1


def test_a_request_takes_effect_once(target: str) -> None:
    client = RawClient(target)
    fields = {"session_handle": client.create(X), "request_id": -424242}
    assert client.call("RunStep", "fetch: 'x'", **fields).tensor[0].name == "x"
    assert failure(client.call, "RunStep", "fetch: 'x'", **fields)[0] == "ABORTED"


def test_timeout_holds_without_a_client_deadline(target: str) -> None:
    types = {"component_types": "list { type: DT_FLOAT }"}
    client = RawClient(target)
    session = client.create(
        node("q", "FIFOQueueV2", **types) + node("y", "QueueDequeueV2", "q", **types)
    )
    step = "fetch: 'y' options { timeout_in_ms: 50 } store_errors_in_response_body: true"
    reply = client.call("RunStep", step, session_handle=session)
    assert reply.status_code == grpc.StatusCode.DEADLINE_EXCEEDED.value[0]
    assert "50 ms" in reply.status_error_message


def test_a_client_cannot_use_the_servers_own_ops(target: str) -> None:
    graph = node("y", "_Arg", T=FLOAT, index="i: 5")
    assert failure(RawClient(target).create, graph)[0] == "INVALID_ARGUMENT"
