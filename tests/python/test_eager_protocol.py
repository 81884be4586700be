"""EagerService and WorkerService, spoken by hand: lifetimes, limits and malformed requests."""

import itertools
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from cluster import HOST, Cluster, free_ports
from observed import HTTP, page_url, task_status
from raw_client import RawClient
from support import PS, WORKER_0, cpu, eventually, memory

DEVICE = cpu(WORKER_0)
ONE = "op_inputs { tensor { dtype: DT_INT32 int_val: 1 } }"
Code = grpc.StatusCode
_ids = itertools.count(1)


class Context:
    """Sends queue items in text format."""

    def __init__(self, target, more=""):
        self.id, self.client = next(_ids), RawClient(target, "eager.EagerService")
        reply = self.call("CreateContext", more)
        self.incarnation = reply.device_attributes[0].incarnation

    def call(self, method, text="", **fields):
        return self.client.call(method, text, context_id=self.id, **fields)

    def enqueue(self, *items):
        return self.call(
            "Enqueue", " ".join(f"queue {{ {item} }}" for item in items)
        ).queue_response


def tensor(*values):
    shape = f"tensor_shape {{ dim {{ size: {len(values)} }} }}"
    return f"dtype: DT_INT32 {shape} int_val: {list(values)}"


def literal(*values):
    return f"op_inputs {{ tensor {{ {tensor(*values)} }} }}"


def kept(op_id, device=DEVICE):
    return f"op_inputs {{ remote_handle {{ op_id: {op_id} device: '{device}' }} }}"


def operation(op_id, name, *rest, **attrs):
    listed = " ".join(f"attrs {{ key: '{k}' value {{ {v} }} }}" for k, v in attrs.items())
    return (
        f"operation {{ id: {op_id} name: '{name}' device: '{DEVICE}' {' '.join(rest)} {listed} }}"
    )


def negate(op_id, argument):
    return operation(op_id, "Neg", argument, T="type: DT_INT32")


def transfer(name, incarnation):
    return {
        "tensor_name": f"s: '{name}'",
        "send_device": f"s: '{DEVICE}'",
        "recv_device": f"s: '{DEVICE}'",
        "send_device_incarnation": f"i: {incarnation - (incarnation >> 63 << 64)}",
    }


def function(name, op, attrs=""):
    return f"""register_function {{ function_def {{
        signature {{ name: '{name}' input_arg {{ name: 'x' type: DT_INT32 }}
                    output_arg {{ name: 'y' type: DT_INT32 }} }}
        node_def {{ name: 'n' op: '{op}' input: 'x'
                   attr {{ key: 'T' value {{ type: DT_INT32 }} }} {attrs} }}
        ret {{ key: 'y' value: 'n:y:0' }} }} }}"""


def refusal(call, *args, **kwargs):
    with pytest.raises(grpc.RpcError) as failure:
        call(*args, **kwargs)
    return failure.value.code(), failure.value.details()


def test_values_last_until_they_are_released(target):
    context = Context(target)
    sent, negated = context.enqueue(
        f"send_tensor {{ op_id: 1 tensors {{ {tensor(1, 2)} }} }}", negate(2, kept(1))
    )
    assert ([d.size for d in negated.shape[0].dim], len(sent.shape)) == ([2], 0)
    context.enqueue("handle_to_decref { op_id: 1 }", "handle_to_decref { op_id: 1 }")
    assert context.enqueue(negate(-1, kept(2)))[0].tensor[0].tensor_content[::4] == b"\1\2"
    code, text = refusal(context.enqueue, negate(3, kept(1)))
    assert code == Code.INVALID_ARGUMENT
    assert "Unable to find the relevant tensor remote_handle" in text
    assert refusal(Context(target).enqueue, negate(3, kept(2)))[0] == Code.INVALID_ARGUMENT


def test_a_long_queue_runs_in_order(target):
    items = [negate(1, literal(5)), *(negate(i + 1, kept(i)) for i in range(1, 20_000))]
    last = Context(target).enqueue(*items, negate(-1, kept(20_000)))[-1]
    assert last.tensor[0].tensor_content == (-5).to_bytes(4, "little", signed=True)


def test_a_function_can_be_removed_and_its_name_used_again(target):
    context, call = Context(target), operation(-1, "f", literal(3), "is_function: true")
    assert context.enqueue(function("f", "Square"), call)[1].tensor[0].tensor_content[0] == 9
    code, text = refusal(context.enqueue, "remove_function { function_name: 'f' }", call)
    assert (code, "nor a name of a function registered" in text) == (Code.NOT_FOUND, True)
    assert context.enqueue(function("f", "Abs"), call)[1].tensor[0].tensor_content[0] == 3


def test_a_call_op_sees_the_function_that_now_has_the_name(target):
    types = "list { type: DT_INT32 }"
    callee = "func { name: 'f' attr { key: '_noinline' value { b: true } } }"
    call = operation(-1, "PartitionedCall", literal(3), Tin=types, Tout=types, f=callee)
    context = Context(target)
    for op, expected in [("Square", 9), ("Abs", 3)]:
        replies = context.enqueue(function("f", op), call, "remove_function { function_name: 'f' }")
        assert replies[1].tensor[0].tensor_content[0] == expected


def test_a_call_that_waits_for_a_missing_task_ends_with_its_context(target):
    jobs = {"worker": target.removeprefix("grpc://"), "ps": f"{HOST}:{free_ports(1)[0]}"}
    cluster = " ".join(f"job {{ name: '{j}' tasks {{ value: '{a}' }} }}" for j, a in jobs.items())
    context = Context(target, f"server_def {{ job_name: 'worker' cluster {{ {cluster} }} }}")
    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(context.enqueue, negate(i, kept(9, cpu(PS)))) for i in (1, 2)]
        eventually(lambda: len(task_status(target)["steps"]) == 2)
        context.call("CloseContext")
        assert [refusal(call.result)[0] for call in waiting] == [Code.CANCELLED] * 2


def test_views_count_up_and_stale_requests_change_nothing(target):
    context = Context(target)
    context.enqueue(negate(1, literal(1)))
    assert refusal(context.call, "UpdateContext", context_view_id=2)[0] == Code.INVALID_ARGUMENT
    context.call("UpdateContext", context_view_id=1)
    assert refusal(context.call, "CreateContext", context_view_id=0)[0] == Code.INVALID_ARGUMENT
    context.call("CloseContext", context_view_id=0)
    assert context.call("KeepAlive").context_view_id == 1
    context.enqueue(negate(2, kept(1)))
    context.call("CreateContext", context_view_id=1)
    assert refusal(context.enqueue, negate(2, kept(1)))[0] == Code.INVALID_ARGUMENT
    context.call("CloseContext", context_view_id=1)
    assert refusal(context.call, "KeepAlive")[0] == Code.ABORTED


def test_a_context_that_is_not_kept_alive_gives_its_memory_back():
    with Cluster({"worker": 1}) as cluster:
        target, pid = cluster.targets["worker:0"], cluster.pids["worker:0"]
        context, before = Context(target, "keep_alive_secs: 2"), memory(pid)
        context.enqueue(operation(1, "Fill", literal(64 << 20), ONE, T="type: DT_INT32"))
        assert memory(pid) > before + (200 << 20)
        eventually(lambda: memory(pid) < before + (100 << 20))
        assert refusal(context.call, "KeepAlive")[0] == Code.ABORTED


@pytest.mark.parametrize(
    ("item", "code", "words"),
    [
        ("", Code.INVALID_ARGUMENT, "empty"),
        ("send_packed_handle {}", Code.UNIMPLEMENTED, "Packed"),
        ("send_tensor { tensors { dtype: DT_INVALID } }", Code.INVALID_ARGUMENT, "dtype"),
        (operation(1, "Absent"), Code.NOT_FOUND, "Absent"),
        (operation(1, "Neg", T="type: DT_INT32"), Code.INVALID_ARGUMENT, "takes 1 inputs"),
        (operation(1, "Neg", literal(1), T="type: DT_FLOAT"), Code.INTERNAL, "must be float"),
        (
            operation(1, "Merge", literal(1), T="type: DT_INT32", N="i: 1"),
            Code.INVALID_ARGUMENT,
            "cannot be called",
        ),
        (operation(1, "_Send", literal(1)), Code.INVALID_ARGUMENT, "send_device"),
        (operation(1, "_Send", **transfer("t", 1)), Code.INVALID_ARGUMENT, "one tensor"),
        (negate(1, "op_inputs {}"), Code.INVALID_ARGUMENT, "unknown device"),
        (negate(1, kept(1, "/job:gone/replica:0/task:0")), Code.INVALID_ARGUMENT, "unknown device"),
        (negate(1, literal(1)).replace("CPU:0", "CPU:9"), Code.INVALID_ARGUMENT, "unknown device"),
    ],
)
def test_a_bad_item_is_refused_and_the_context_lives(target, item, code, words):
    context = Context(target)
    got, text = refusal(context.enqueue, item)
    assert (got, words in text) == (code, True), text
    context.enqueue(negate(1, literal(1)))


@pytest.mark.parametrize(
    ("op", "attrs"),
    [
        ("_UnaryOpsComposition", "attr { key: 'op_names' value { list { s: ['Neg', 'AddV2'] } } }"),
        (
            "_UnaryOpsComposition",
            "attr { key: 'op_names' value { list { s: 'Shape' s: 'NoOp' } } }",
        ),
        ("_MklNativeFusedMatMul", "attr { key: 'num_args' value { i: -1 } }"),
        ("_MklLayerNorm", ""),
        ("_Retval", "attr { key: 'index' value { i: 0 } }"),
    ],
)
def test_a_malformed_rewrite_is_refused(target, op, attrs):
    call = operation(1, "f", literal(3), "is_function: true")
    assert (
        refusal(Context(target).enqueue, function("f", op, attrs), call)[0] == Code.INVALID_ARGUMENT
    )


def test_bytes_that_are_no_request_are_refused(target):
    methods = {
        "eager.EagerService": ["CreateContext", "UpdateContext", "Enqueue", "RunComponentFunction"],
        "WorkerService": ["CreateWorkerSession", "RegisterGraph", "RunGraph", "RecvTensor"],
    }
    for service, names in methods.items():
        for name in names:
            assert (
                refusal(RawClient(target, service).send, name, b"\x0a\x05a")[0]
                == Code.INVALID_ARGUMENT
            )


def test_a_value_may_be_asked_for_before_it_is_sent(target):
    context, worker = Context(target), RawClient(target, "WorkerService")

    def receive(name, incarnation=context.incarnation):
        key = f"{DEVICE};{incarnation:016x};{DEVICE};{name};0:0"
        return worker.call("RecvTensor", step_id=context.id, rendezvous_key=key)

    with ThreadPoolExecutor() as pool:
        early, never = pool.submit(receive, "early"), pool.submit(receive, "never")
        context.enqueue(operation(1, "_Send", literal(7), **transfer("early", context.incarnation)))
        assert early.result().tensor.tensor_content[0] == 7
        assert refusal(receive, "early", context.incarnation ^ 1 << 40)[0] == Code.ABORTED
        assert refusal(worker.call, "RecvTensor", rendezvous_key="x")[0] == Code.INVALID_ARGUMENT

        def close_and_see():  # The question may not have arrived yet.
            context.call("CreateContext")
            context.call("CloseContext")
            return never.done()

        eventually(close_and_see)
        assert refusal(never.result)[0] == Code.ABORTED


def test_a_restarted_master_loses_its_old_sessions(target):
    worker = RawClient(target, "WorkerService")
    for handle, incarnation in [("old", 1), ("new", 2)]:
        worker.call(
            "CreateWorkerSession",
            session_handle=handle,
            master_task="m",
            master_incarnation=incarnation,
        )
    assert refusal(worker.call, "RegisterGraph", session_handle="old")[0] == Code.ABORTED
    graph = worker.call("RegisterGraph", session_handle="new").graph_handle
    worker.call("RunGraph", session_handle="new", graph_handle=graph, step_id=1 << 60)
    unsent = {"session_handle": "new", "graph_handle": graph, "step_id": 1 << 60, "recv_key": ["k"]}
    assert refusal(worker.call, "RunGraph", **unsent)[0] == Code.NOT_FOUND
    worker.call("DeleteWorkerSession", session_handle="new")
    assert refusal(worker.call, "RunGraph", **unsent)[0] == Code.ABORTED


def test_limits_metrics_and_status_cover_contexts():
    flags = [*HTTP, "--max-sessions", "2", "--max-steps", "1", "--memory-limit", "256M"]
    with Cluster({"worker": 1}, flags=flags) as cluster, ThreadPoolExecutor() as pool:
        target = cluster.targets["worker:0"]
        context = Context(target)
        RawClient(target, "WorkerService").call("CreateWorkerSession", session_handle="s")
        assert refusal(Context, target)[0] == Code.RESOURCE_EXHAUSTED
        huge = operation(1, "Fill", literal(1 << 27), ONE, T="type: DT_INT32")
        assert refusal(context.enqueue, huge)[0] == Code.RESOURCE_EXHAUSTED

        types = "list { type: DT_INT32 }"
        context.enqueue(operation(1, "FIFOQueueV2", component_types=types))
        blocked = pool.submit(
            context.enqueue, operation(2, "QueueDequeueV2", kept(1), component_types=types)
        )
        eventually(lambda: any(step["blocked"] for step in task_status(target)["steps"]))
        task = task_status(target)
        assert task["steps"][0]["nodes"][0]["op"] == "QueueDequeueV2"
        assert [session["kind"] for session in task["sessions"]] == [
            "eager context",
            "worker session",
        ]
        assert refusal(context.enqueue, negate(3, literal(1)))[0] == Code.RESOURCE_EXHAUSTED
        context.call("CloseContext")
        assert refusal(blocked.result)[0] == Code.CANCELLED

        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(page_url(cluster, "worker:0") + "/metrics") as page:
            metrics = page.read().decode().splitlines()
    assert 'headrace_steps_total{code="RESOURCE_EXHAUSTED"} 2' in metrics
    assert "headrace_sessions 1" in metrics
