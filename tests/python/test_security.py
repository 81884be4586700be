"""Each guard of the server refuses what it should, and lets the rest through."""

import contextlib
import socket
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace

import grpc
import numpy as np
import pytest
import tensorflow as tf

from certificates import Authority
from cluster import BINARY, HOST, Cluster
from commands import run, running
from eager_client import EagerClient
from support import PS, WAIT_S, WORKER_0, connect, eventually, v1

TOKEN = "first-token"
PEER_METHODS = ["Introduce", "OpenSession", "RegisterPlan", "ClearContainers", "Status", "Link"]


@pytest.fixture
def files(tmp_path):
    authority = Authority(tmp_path)
    (tmp_path / "tokens").write_text(f"\ufeff{TOKEN}\r\n\r\nsecond-token")
    (tmp_path / "wrong").write_text(TOKEN[:-1])
    task, user = authority.issue("task"), authority.issue("user", hosts=[])
    tls = ["--tls-cert", task.certificate, "--tls-key", task.key, "--tls-ca", authority.certificate]
    return SimpleNamespace(
        authority=authority,
        tls=tls,
        mutual=[*tls, "--tls-client-ca", authority.certificate],
        token=["--token-file", tmp_path / "tokens"],
        wrong_token=["--token-file", tmp_path / "wrong"],
        trust=["--tls-ca", authority.certificate],
        user=["--tls-cert", user.certificate, "--tls-key", user.key],
    )


def refusal(target, *flags):
    """What `headrace devices`, and so the C++ client, is told. Empty if it is let in."""
    done = run("devices", target, *flags)
    assert (done.returncode == 0) == ("/device:CPU:0" in done.stdout)
    return done.stderr if done.returncode else ""


def code_of(channel, path):
    try:
        next(channel.stream_stream(path)(iter([b""]), timeout=WAIT_S))
    except grpc.RpcError as error:
        return error.code()
    return grpc.StatusCode.OK


@contextlib.contextmanager
def proxy(target, *flags):
    with running("proxy", target, "--listen", f"{HOST}:0", *flags) as process:
        yield process.stdout.readline().strip()


def test_mutual_tls_lets_in_only_certificates_of_its_authority(files, tmp_path):
    foreign = Authority(tmp_path / "other", "other").issue("user")
    expired = files.authority.issue("old", expired=True)
    with Cluster({"ps": 1, "worker": 1}, flags=files.mutual) as cluster:
        target = cluster.targets["worker:0"]
        assert not refusal(target, *files.trust, *files.user)
        assert refusal(target, *files.trust)
        for bad in (foreign, expired):
            assert refusal(
                target, *files.trust, "--tls-cert", bad.certificate, "--tls-key", bad.key
            )
        assert "needs TLS" in refusal(target.replace("grpcs", "grpc"))


def test_a_client_checks_the_server(files, tmp_path, monkeypatch):
    other = Authority(tmp_path / "other", "other")
    with Cluster({"worker": 1}, flags=files.tls) as cluster:
        target = cluster.targets["worker:0"]
        assert not refusal(target, *files.trust, "--tls-server-name", "localhost")
        assert refusal(target, *files.trust, "--tls-server-name", "elsewhere")
        assert refusal(target, "--tls-ca", other.certificate)
        assert refusal(target)
        monkeypatch.setenv("HEADRACE_TLS_CA", str(files.authority.certificate))
        assert not refusal(target)


@pytest.mark.parametrize("tls", [False, True])
def test_every_method_needs_the_token(files, tls):
    flags, trust = (files.tls, files.trust) if tls else ([], [])
    with Cluster({"ps": 1, "worker": 1}, flags=[*flags, *files.token]) as cluster:
        target, address = cluster.targets["worker:0"], cluster.addresses["worker:0"]
        assert not refusal(target, *trust, *files.token)
        assert "needs a bearer token" in refusal(target, *trust)
        assert "does not accept" in refusal(target, *trust, *files.wrong_token)
        roots = grpc.ssl_channel_credentials(files.authority.certificate.read_bytes())
        channel = grpc.secure_channel(address, roots) if tls else grpc.insecure_channel(address)
        paths = [f"/headrace.pb.PeerService/{method}" for method in PEER_METHODS]
        paths += [f"/tensorflow.MasterService/{m}" for m in ("RunStep", "CreateSession", "Reset")]
        paths += [f"/tensorflow.WorkerService/{m}" for m in ("GetStatus", "RunGraph", "RecvTensor")]
        eager = ("CreateContext", "Enqueue", "StreamingEnqueue", "RunComponentFunction")
        paths += [f"/tensorflow.eager.EagerService/{method}" for method in eager]
        assert {code_of(channel, path) for path in paths} == {grpc.StatusCode.UNAUTHENTICATED}
        assert TOKEN not in cluster.log("worker:0")


def train_eagerly():
    with tf.device(PS):
        weight = tf.Variable(3.0)
    step = tf.function(lambda x: weight.assign_sub(tf.square(x)))
    with tf.device(WORKER_0):
        return float(tf.negative(step(tf.constant(2.0))).numpy())


def test_an_eager_client_reaches_a_secured_cluster_through_a_proxy_for_each_task(files):
    with contextlib.ExitStack() as stack:
        cluster = stack.enter_context(Cluster({"ps": 1, "worker": 1}, flags=files.mutual))
        spec = {}
        for job in cluster.spec:
            target = stack.enter_context(
                proxy(cluster.targets[f"{job}:0"], *files.trust, *files.user)
            )
            spec[job] = [target.removeprefix("grpc://")]
        assert stack.enter_context(EagerClient(spec)).run(train_eagerly) == 1


def test_tokens_and_certificates_are_replaced_without_a_restart(files, tmp_path):
    old_ca = tmp_path / "old-ca.pem"
    old_ca.write_bytes(files.authority.certificate.read_bytes())
    (tmp_path / "old").write_text("second-token")
    old_token = ["--token-file", tmp_path / "old"]
    with Cluster({"ps": 1, "worker": 1}, flags=[*files.mutual, *files.token]) as cluster:
        target = cluster.targets["worker:0"]
        assert not refusal(target, *files.trust, *files.user, *old_token)
        renewed = Authority(tmp_path)
        renewed.issue("task")
        renewed.issue("user")
        (tmp_path / "tokens").write_text("third-token")
        eventually(lambda: not refusal(target, *files.trust, *files.user, *files.token))
        assert refusal(target, "--tls-ca", old_ca, *files.user, *files.token)
        assert "does not accept" in refusal(target, *files.trust, *files.user, *old_token)


def test_a_task_that_refuses_another_is_named(files):
    with Cluster({"ps": 1}, flags=files.token) as guarded:
        spec = f"ps={guarded.addresses['ps:0']};worker={HOST}:1"
        flags = ["--cluster", spec, "--job", "worker", "--listen", f"{HOST}:0"]
        with running("serve", *flags) as stranger:
            said = refusal(stranger.stdout.readline().strip())
    assert f"{PS} at {guarded.addresses['ps:0']}" in said
    assert "needs a bearer token" in said


def test_tensorflow_trains_through_the_proxy(files, graph):
    with tf.device(PS):
        total = v1.Variable(np.zeros(1 << 20, np.float32))
        queue = v1.FIFOQueue(1, tf.int32)
    x = v1.placeholder(tf.float32)
    with Cluster({"ps": 1, "worker": 1}, flags=[*files.mutual, *files.token]) as cluster:
        target = cluster.targets["worker:0"]
        with proxy(target, *files.trust, *files.user, *files.token) as via, connect(via) as session:
            session.run(total.initializer)
            ramp = np.arange(1 << 20, dtype=np.float32)
            np.testing.assert_array_equal(session.run(total.assign_add(x), {x: ramp}), ramp)
            with pytest.raises(tf.errors.DeadlineExceededError):
                session.run(queue.dequeue(), options=v1.RunOptions(timeout_in_ms=200))
            session.run(queue.enqueue(7))
            assert session.run(queue.dequeue()) == 7
        with proxy(target, *files.trust, *files.user) as via:
            assert "needs a bearer token" in refusal(via)
        with pytest.raises(tf.errors.UnauthenticatedError, match="headrace proxy"):
            connect(target.replace("grpcs", "grpc")).run(tf.constant(1))


@contextlib.contextmanager
def wiretap(address):
    """Relays connections to the address. Gives its own address, and all that has passed."""
    heard = bytearray()

    def pump(source, sink):
        with contextlib.suppress(OSError), source:
            while data := source.recv(1 << 16):
                heard.extend(data)
                sink.sendall(data)

    def accept(listener):
        with contextlib.suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection((HOST, int(address.rpartition(":")[2])))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=accept, args=[listener], daemon=True).start()
        yield f"{HOST}:{listener.getsockname()[1]}", heard
        listener.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize("tls", [False, True])
def test_with_tls_nothing_passes_between_tasks_in_clear(files, graph, tls):
    secret = b"the quick brown secret"
    x = v1.placeholder(tf.string)
    with tf.device(PS):
        y = x + "!"
    flags = ["--no-shared-memory", *files.token, *(files.tls if tls else [])]
    with Cluster({"ps": 1}, flags=flags) as ps, wiretap(ps.addresses["ps:0"]) as (tapped, heard):
        spec = ["--cluster", f"ps={tapped};worker={HOST}:1", "--job", "worker"]
        with (
            running("serve", *spec, "--listen", f"{HOST}:0", *flags) as worker,
            proxy(worker.stdout.readline().strip(), *files.token, *files.trust * tls) as via,
            connect(via) as session,
        ):
            assert session.run(y, {x: secret}) == secret + b"!"
    assert (secret in heard) != tls
    assert (WORKER_0.encode() in heard) != tls


def start_beyond_loopback(*flags, port="--listen"):
    """In a network namespace of its own, where nobody can reach it. Returns its log."""
    alone = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up; exec "$@"', "-"]
    if subprocess.run([*alone, "true"], capture_output=True, check=False).returncode:
        pytest.skip("network namespaces are not allowed")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*alone, BINARY, *flags, port, "0.0.0.0:0"], **pipes) as process:
        process.stdout.readline()
        process.terminate()
        return process.stderr.read()


def test_beyond_loopback_it_needs_authentication_or_insecure(files):
    for flags in ([], files.tls, files.token):
        assert "Refusing to listen on 0.0.0.0:0" in start_beyond_loopback("serve", *flags)
    assert "warning --insecure: whoever" in start_beyond_loopback("serve", "--insecure")
    assert "with mutual TLS" in start_beyond_loopback("serve", *files.mutual)
    assert "with TLS and a token" in start_beyond_loopback("serve", *files.tls, *files.token)
    only_http = start_beyond_loopback("serve", "--listen", f"{HOST}:0", port="--http")
    assert "Refusing to listen on 0.0.0.0:0" in only_http
    assert "only on loopback" in start_beyond_loopback("proxy", f"grpc://{HOST}:1")


def test_unusable_settings_stop_the_server_with_their_cause(files, tmp_path):
    (tmp_path / "empty").write_text("\n")
    (tmp_path / "spaced").write_text("good\nnot good\n")
    certificate, key = files.tls[1], files.tls[3]
    for flags, cause in [
        (["--tls-cert", certificate], "need each other"),
        (["--tls-cert", certificate, "--tls-key", files.user[3]], "is not that of the certificate"),
        (["--tls-cert", key, "--tls-key", key], "holds no certificate"),
        (["--tls-cert", certificate, "--tls-key", tmp_path / "absent"], "No such file"),
        (["--tls-client-ca", certificate], "need --tls-cert"),
        (["--token-file", tmp_path / "empty"], "has no token"),
        (["--token-file", tmp_path / "spaced"], "Line 2"),
        (["--token-file", ""], "is empty"),
        (["--file-root", tmp_path / "absent"], "does not exist"),
    ]:
        done = run("serve", "--listen", f"{HOST}:0", *flags)
        assert done.returncode > 0
        assert cause in done.stderr


@pytest.fixture
def confined(tmp_path, graph):
    """A session that is confined to `root`, which has links that stay inside and that do not."""
    root, outside = tmp_path / "root", tmp_path / "root-2"
    for folder in (root / "sub", outside):
        folder.mkdir(parents=True)
        (folder / "file").write_text("7\n")
    links = {
        "inward": "sub",
        "absolute": root / "sub/file",
        "outward": outside,
        "upward": "sub/../../root-2/file",
        "dangling": outside / "new",
        "circular": "circular",
    }
    for name, destination in links.items():
        (root / name).symlink_to(destination)
    with (
        Cluster({"worker": 1}, flags=["--file-root", root]) as cluster,
        connect(cluster.targets["worker:0"]) as session,
    ):
        yield session, root
    assert list(outside.iterdir()) == [outside / "file"]
    assert (outside / "file").read_text() == "7\n"


def first(dataset):
    return v1.data.make_one_shot_iterator(dataset).get_next()


def read_with_reader(path):
    queue = v1.FIFOQueue(1, tf.string)
    with tf.control_dependencies([queue.enqueue([path])]):
        return v1.WholeFileReader().read(queue)


def load_table(path):
    initializer = tf.lookup.TextFileInitializer(path, tf.string, -2, tf.int64, -1)
    return v1.lookup.StaticHashTable(initializer, -1).initializer


FILE_OPS = [
    tf.io.read_file,
    read_with_reader,
    load_table,
    lambda path: tf.io.write_file(path, "x"),
    lambda path: tf.io.write_file(path + "/deep/er", "x"),
    tf.io.matching_files,
    lambda path: first(tf.data.TextLineDataset(path)),
    lambda path: first(tf.data.TFRecordDataset(path)),
    lambda path: first(tf.data.FixedLengthRecordDataset(path, 1)),
    lambda path: first(tf.data.experimental.CsvDataset(path, [0])),
    lambda path: first(tf.data.Dataset.range(2).cache(path + "/cache")),
    lambda path: v1.nn.fixed_unigram_candidate_sampler([[0]], 1, 1, False, 1, vocab_file=path),
    lambda path: tf.raw_ops.SaveV2(
        prefix=path + "/model", tensor_names=["x"], shape_and_slices=[""], tensors=[1]
    ),
    lambda path: tf.raw_ops.RestoreV2(
        prefix=path + "/model", tensor_names=["x"], shape_and_slices=[""], dtypes=[tf.int32]
    ),
    lambda path: tf.raw_ops.MergeV2Checkpoints(
        checkpoint_prefixes=[path + "/part"], destination_prefix="merged"
    ),
    lambda path: tf.raw_ops.CreateSummaryFileWriter(
        writer=tf.raw_ops.SummaryWriter(),
        logdir=path,
        max_queue=1,
        flush_millis=1,
        filename_suffix="",
    ),
]


def test_no_op_reaches_outside_the_file_root(confined):
    session, root = confined
    outside = Path(f"{root}-2")
    escapes = [outside / "file", f"file://{outside}/file", root / "../root-2/file"]
    escapes += ["../root-2/file", "outward/file", "upward", "dangling", "inward/../../root-2/file"]
    for number, make in enumerate(FILE_OPS):
        # Every op takes the same way to the files, so a few try every kind of path.
        for path in escapes if number in (0, 3, 12) else escapes[4:5]:
            with pytest.raises(tf.errors.PermissionDeniedError, match="--file-root"):
                session.run(make(str(path)))


def test_inside_the_file_root_files_work_as_ever(confined):
    session, root = confined
    for path in (root / "sub/file", "sub/file", "inward/../sub//./file", "absolute"):
        assert session.run(tf.io.read_file(str(path))) == b"7\n"
    assert list(session.run(tf.io.matching_files("*/file"))) == [b"./inward/file", b"./sub/file"]
    with pytest.raises(tf.errors.OpError, match="Too many levels"):
        session.run(tf.io.read_file("circular"))
    with pytest.raises(tf.errors.NotFoundError):
        session.run(tf.io.read_file("absent/file"))
    with tf.device(WORKER_0):
        variable = v1.Variable(3)
    saver = v1.train.Saver(sharded=True)
    session.run(variable.initializer)
    for _ in range(2):
        prefix = saver.save(session, str(root / "inward/new/model"), write_meta_graph=False)
    session.run(variable.assign(4))
    saver.restore(session, prefix)
    assert session.run(variable) == 3
