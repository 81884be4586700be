"""`headrace run`, `inspect` and `devices`, against what TensorFlow and NumPy give."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tensorflow as tf
from tensorflow.core.config import flags as tf_flags
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

from cluster import BINARY, TENSORFLOW_SERVER, Cluster
from support import PS, WAIT_S, WORKER_0, WORKER_1, assert_same, connect, cpu, v1

X = np.arange(6, dtype=np.float32).reshape(2, 3)


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    np.save("x.npy", X)


def headrace(*arguments: Any, status: int = 0) -> str:
    """The command's stdout, or its stderr if it is expected to fail."""
    result = subprocess.run(
        [BINARY, *map(str, arguments)], capture_output=True, text=True, timeout=WAIT_S, check=False
    )
    assert result.returncode == status, result.stderr
    return result.stderr if status else result.stdout


def results(*arguments: Any) -> dict[str, Any]:
    """What `run` writes, by the name of the fetch."""
    lines = headrace("run", *arguments, "--out", "out").splitlines()
    return {line.split(": ")[0]: np.load(line.split(" -> ")[1]) for line in lines}


def save(graph: Any, name: str = "graph.pb") -> str:
    tf.io.write_graph(graph, ".", name, as_text=name.endswith("txt"))
    return name


def echo(dtype: Any) -> str:
    """A model that hands x back as y."""
    with tf.Graph().as_default() as graph:
        tf.identity(v1.placeholder(dtype, name="x"), name="y")
    return save(graph)


@pytest.fixture
def layer() -> Any:
    with tf.Graph().as_default() as graph, tf.device("/job:ps"):
        x = v1.placeholder(tf.float32, [None, 3], name="input")
        product = tf.matmul(x, X.T, name="layer/product")
        tf.nn.softmax(product / v1.placeholder_with_default(9.0, [], "heat"), name="chances")
    return graph


@pytest.mark.parametrize("name", ["graph.pb", "graph.pbtxt"])
def test_runs_a_graph_def_whatever_its_devices(layer: Any, name: str) -> None:
    got = results("--feed", "input=x.npy", "--feed", "heat=30", save(layer, name))
    assert_same(got, {"chances": tf.nn.softmax(X @ X.T / 30).numpy()})
    printed = headrace("run", name, "--feed", "input:0=[[1, 0, 0]]", "--fetch", "layer/product")
    assert printed == "layer/product: float [1,2] = [[0 3]]\n"


def test_runs_on_a_cluster_and_traces(layer: Any, cluster: Cluster) -> None:
    target = cluster.targets["worker:1"]
    for flags, task in [([], PS), (["--clear-devices"], WORKER_1)]:
        flags += ["--target", target, "--trace", "t.json"]
        got = results(save(layer), "--feed", "input=x.npy", *flags)
        assert_same(got["chances"], tf.nn.softmax(X @ X.T / 9).numpy())
        events = json.loads(Path("t.json").read_text())["traceEvents"]
        devices = {e["pid"]: e["args"]["name"] for e in events if e["ph"] == "M"}
        (event,) = (e for e in events if e["name"] == "chances")
        assert (event["ph"], event["args"]["op"]) == ("X", "Softmax")
        assert devices[event["pid"]] == cpu(task)
    listed = [line.split()[:2] for line in headrace("devices", target).splitlines()]
    assert listed == [[cpu(task), "CPU"] for task in (PS, WORKER_0, WORKER_1)]


@pytest.mark.parametrize(
    ("flags", "clue"),
    [
        (["--fetch", "chance"], "no 'chance'. Did you mean 'chances'?"),
        (["--fetch", "product:0"], "Did you mean 'layer/product'"),
        (["--fetch", "chances:1"], "no output 1"),
        (["--feed", "inptu=x.npy"], "Did you mean 'input'"),
        (["--feed", "input"], "NAME=FILE.npy"),
        (["--feed", "input=y.npy"], "Cannot read y.npy"),
        (["--feed", "input=[1, 2]"], "must be float [?,3] but is float [2]"),
        (["--feed", "input=[[1], [2, 3]]"], "equally long"),
        (["--feed", "heat=warm"], "neither a file nor a value"),
        (["--feed", "heat=1", "--feed", "heat:0=2"], "twice"),
        (["--signature", "s"], "no signature 's'"),
        (["--checkpoint", "c"], "no saver"),
        (["--target", "nowhere"], "grpc://HOST:PORT"),
        (["--out", "x.npy"], "Cannot make the folder"),
        ([], "input"),
    ],
)
def test_a_mistake_is_named(layer: Any, flags: list[str], clue: str) -> None:
    assert clue in headrace("run", save(layer), *flags, status=1)


def test_a_misspelled_command_gets_a_suggestion() -> None:
    assert "Did you mean 'inspect'?" in headrace("inspetc", "model.pb", status=106)


@pytest.mark.parametrize(
    "descr",
    ["?", "i1", ">i2", "i4", ">i8", "u1", "u2", ">u4", "u8", ">f2", "f4", ">f8", ">c8", "c16"],
)
def test_numbers_of_any_layout_and_version_come_back(descr: str) -> None:
    value = (np.arange(24).reshape(2, 3, 4) * (1 + 2j if "c" in descr else 1)).astype(descr)
    native = value.astype(value.dtype.newbyteorder("="))
    model = echo(native.dtype)
    for version, order in [((1, 0), "C"), ((2, 0), "F"), ((3, 0), "F")]:
        with Path("x.npy").open("wb") as file:
            np.lib.format.write_array(file, value.copy(order), version)
        assert_same(results(model, "--feed", "x=x.npy")["y"], native, rtol=0, atol=0)


@pytest.mark.parametrize(
    ("dtype", "given", "expected"),
    [
        (
            tf.string,
            np.array([[b"a\0b", b""], [b"\xff", b"d"]]).T,
            [[b"a\0b", b"\xff"], [b"", b"d"]],
        ),
        (tf.string, np.array(["é😀", "a"], ">U3"), ["é😀".encode(), b"a"]),
        (tf.string, "a=b, c", b"a=b, c"),
        (tf.string, '["a", "é"]', [b"a", "é".encode()]),
        (tf.float32, np.array(0.1), np.float32(0.1)),
        (tf.float32, np.zeros((0, 2)), np.zeros((0, 2), np.float32)),
        (tf.float32, "-inf", np.float32("-inf")),
        (tf.bfloat16, "[1.5]", np.float32([1.5])),
        (tf.qint8, "[-3]", np.int8([-3])),
        (tf.int64, "-9007199254740993", np.int64(-9007199254740993)),
        (tf.bool, "True", True),
    ],
)
def test_feeds_take_the_models_dtype(dtype: Any, given: Any, expected: Any) -> None:
    np.save("x.npy", given)
    feed = given if isinstance(given, str) else "x.npy"
    assert_same(
        results(echo(dtype), "--feed", f"x={feed}")["y"], np.array(expected), rtol=0, atol=0
    )


@pytest.mark.parametrize(
    ("value", "clue"),
    [
        (np.array([None]), "Python objects"),
        (np.zeros(1, [("a", "i4")]), "records"),
        (np.zeros(1, "M8[s]"), "'<M8[s]'"),
        (np.zeros(1, np.longdouble), "'<f16'"),
        (np.array([1.5]), "1.5 does not fit int32"),
        (np.array([2**40]), "does not fit int32"),
        (np.array(["1"]), "Cannot convert string to int32"),
    ],
)
def test_an_array_that_cannot_be_fed_is_explained(value: Any, clue: str) -> None:
    np.save("x.npy", value)
    assert clue in headrace("run", echo(tf.int32), "--feed", "x=x.npy", status=1)


def test_a_file_that_is_not_an_array_is_explained() -> None:
    model, whole = echo(tf.float32), Path("x.npy").read_bytes()
    np.savez("x.npz", X)
    assert ".npz archive" in headrace("run", model, "--feed", "x=x.npz", status=1)
    for data, clue in [
        (whole[:-1], "cut short"),
        (whole[:20], "cut short"),
        (b"1,2", "not a .npy"),
    ]:
        Path("x.npy").write_bytes(data)
        assert clue in headrace("run", model, "--feed", "x=x.npy", status=1)


def test_every_result_gets_a_file_of_its_own_inside_the_folder() -> None:
    names = ["../up", "a/b", "a_b", "A/_b", "a__b", ".", "n" * 300]
    with tf.Graph().as_default() as graph:
        for number, name in enumerate(names):
            tf.constant(number, name=name)
    got = results(save(graph), *(f"--fetch={name}" for name in names))
    assert got == {name: number for number, name in enumerate(names)}
    assert len(list(Path("out").glob("[!.]*.npy"))) == len(names)


def test_a_blocked_step_times_out() -> None:
    with tf.Graph().as_default() as graph:
        v1.FIFOQueue(1, tf.int32).dequeue(name="never")
    assert "time" in headrace("run", save(graph), "--timeout", "0.05", status=1).lower()


def test_variables_come_from_a_checkpoint_or_an_initializer() -> None:
    with tf.Graph().as_default() as graph, v1.Session() as session:
        variable = v1.get_variable("v", initializer=1.0)
        tf.negative(variable, name="y")
        v1.global_variables_initializer()
        saver = v1.train.Saver()
        for step in (2, 3):
            session.run(variable.assign(step))
            saver.save(session, "./model", global_step=step)
    assert results("model-2.meta", "--fetch", "y") == {"y": -2}
    assert results("model-2.meta", "--fetch", "y", "--checkpoint", "model-3") == {"y": -3}
    assert results(save(graph), "--fetch", "y", "--init", "init") == {"y": -1}
    assert headrace("run", "graph.pb", "--fetch", "init") == ""
    assert "--checkpoint" in headrace("run", "graph.pb", "--fetch", "y", status=1)
    assert "--fetch" in headrace("run", "graph.pb", status=1)


def vocabulary_table(path: Any) -> Any:
    Path("words.txt").write_text("zero\none\ntwo\n")
    index = tf.lookup.TextFileIndex
    lines = tf.lookup.TextFileInitializer(
        path, tf.string, index.WHOLE_LINE, tf.int64, index.LINE_NUMBER
    )
    return tf.lookup.StaticHashTable(lines, -1)


@pytest.mark.parametrize("as_text", [False, True])
def test_a_tf1_saved_model_with_tags_assets_and_a_sparse_input(as_text: bool) -> None:
    builder, tools = v1.saved_model.Builder("model"), v1.saved_model
    with tf.Graph().as_default(), v1.Session() as session:
        words = v1.sparse_placeholder(tf.string)
        scale = v1.get_variable("scale", initializer=np.int64(10))
        ids = vocabulary_table("words.txt").lookup(words.values) * scale
        signature = tools.predict_signature_def({"words": words}, {"ids": ids})
        session.run(scale.initializer)
        assets = v1.get_collection(v1.GraphKeys.ASSET_FILEPATHS)
        builder.add_meta_graph_and_variables(
            session, ["train", "gpu"], assets_collection=assets, main_op=v1.tables_initializer()
        )
        builder.add_meta_graph(["serve"], {"look_up": signature})
    builder.save(as_text)
    Path("words.txt").unlink()
    feed = 'words.values=["two", "ten"]'
    assert_same(results("model", "--feed", feed), {"ids": np.int64([20, -10])})
    assert results("model", "--tags", "gpu,train", "--fetch", "scale/Read/ReadVariableOp") == {
        "scale/Read/ReadVariableOp": 10
    }
    assert "'gpu,train' or 'serve'" in headrace("run", "model", "--tags", "gpu", status=1)
    assert "tags serve (or --tags gpu,train)" in headrace("inspect", "model")


def test_a_tf2_saved_model_here_and_on_both_servers(
    target: str, cluster_pool: Callable[..., Cluster]
) -> None:
    module = tf.Module()
    module.table = vocabulary_table("words.txt")
    module.weights = tf.Variable(X, name="weights")

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string, "words")])
    def embed(words: Any) -> Any:
        ids = module.table.lookup(words)
        return {"ids": ids, "vectors": tf.gather(module.weights, ids, axis=1)}

    total = tf.function(lambda: {"total": tf.reduce_sum(module.weights)}, input_signature=[])
    tf_flags.config().saved_model_fingerprinting.reset(False)  # As in models.export.
    tf.saved_model.save(module, "model", {"serving_default": embed, "total": total})
    expected = {key: value.numpy() for key, value in embed(["two", "zero"]).items()}
    Path("words.txt").unlink()
    tensorflow = cluster_pool({"worker": 1}, command=TENSORFLOW_SERVER).targets["worker:0"]
    for flags in [[], ["--target", target], ["--target", tensorflow]]:
        assert_same(results("model", "--feed", 'words=["two", "zero"]', *flags), expected)
    assert results("model/saved_model.pb", "--signature", "total") == {"total": 15}
    assert "Did you mean 'vectors'?" in headrace("run", "model", "--fetch", "vector", status=1)
    assert "have no --feed: words" in headrace("run", "model", status=1)

    rows = [line.split()[:4] for line in headrace("inspect", "model").splitlines()]
    assert ["Signature", "total:"] in rows
    assert ["input", "words", "string", "[?]"] in rows
    assert ["output", "vectors", "float", "[2,?]"] in rows
    graph = (
        SavedModel.FromString(Path("model/saved_model.pb").read_bytes()).meta_graphs[0].graph_def
    )
    nodes = [*graph.node, *(node for f in graph.library.function for node in f.node_def)]
    assert ["Const", str(sum(node.op == "Const" for node in nodes))] in rows


def test_restoring_leaves_a_servers_variables_alone(target: str, graph: Any) -> None:
    variable = v1.get_variable("v", initializer=1.0)
    tf.negative(variable, name="y")
    with connect(target) as session:
        session.run(variable.initializer)
        v1.train.Saver().save(session, str(Path("model").absolute()))
        session.run(variable.assign(2))
        assert results("model.meta", "--fetch", "y", "--target", target) == {"y": -1}
        assert results(save(graph), "--fetch", "y", "--target", target) == {"y": -2}


def test_inspect_shows_the_ends_of_a_graph(layer: Any) -> None:
    rows = [line.split() for line in headrace("inspect", save(layer)).splitlines()]
    assert rows[0] == ["GraphDef:", str(len(layer.get_operations())), "nodes,", "0", "functions"]
    assert ["input", "float", "[?,3]", "Placeholder"] in rows
    assert ["chances", "float", "[?,2]", "Softmax"] in rows
    assert ["MatMul", "1"] in rows


def test_text_as_other_systems_save_it(layer: Any) -> None:
    path = Path(save(layer, "graph.pbtxt"))
    plain, text = headrace("inspect", path), path.read_text()
    for newline in ("\r\n", "\r"):
        path.write_text(f"# A comment\n{text}", encoding="utf-8-sig", newline=newline)
        assert headrace("inspect", path) == plain
    path.write_text(text, encoding="utf-16")
    assert "Save it as UTF-8" in headrace("inspect", path, status=1)
    assert "Save it as UTF-8" in headrace("serve", "--cluster", path, status=1)
