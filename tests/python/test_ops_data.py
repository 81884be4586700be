"""tf.data pipelines on Headrace and on TensorFlow: the same elements, errors and seeded orders."""

import gzip
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import COMPLEX, FLOATS, INTS, assert_close, random_array, random_shape, v1

pytestmark = pytest.mark.usefixtures("graph")

Dataset = tf.data.Dataset
AUTOTUNE = tf.data.AUTOTUNE
Pipelines = dict[str, Callable[[], Any]]
MAX_PULLS = 30


def pull(session: Any, item: Any, count: int = MAX_PULLS) -> list[Any]:
    """Elements up to the end, with the name of each error in its element's place."""
    outcomes: list[Any] = []
    for _ in range(count):
        try:
            outcomes.append(tf.nest.flatten(session.run(item), expand_composites=True))
        except tf.errors.OutOfRangeError:
            break
        except tf.errors.OpError as error:
            outcomes.append(type(error).__name__)
    return outcomes


def assert_same(got: list[Any], want: list[Any]) -> None:
    assert len(got) == len(want), f"{got} instead of {want}"
    for left, right in zip(got, want, strict=True):
        if isinstance(left, str) or isinstance(right, str):
            assert str(left) == str(right), f"{got} instead of {want}"
            continue
        for ours, theirs in zip(left, right, strict=True):
            assert_close(ours, theirs)


def compare(target: str, pipelines: Pipelines, fails: bool | None = False) -> None:
    def trace(session: Any, iterator: Any, item: Any, size: Any) -> list[Any]:
        try:
            cardinality = session.run([size, iterator.initializer])[0]
        except tf.errors.OpError as error:
            return [type(error).__name__]
        return [[cardinality], *pull(session, item, MAX_PULLS if fails is False else 9)]

    problems = []
    for name, build in pipelines.items():
        with tf.Graph().as_default(), v1.Session(target) as ours, v1.Session() as theirs:
            dataset = build()
            iterator = v1.data.make_initializable_iterator(dataset)
            steps = iterator, iterator.get_next(), dataset.cardinality()
            want = trace(theirs, *steps)
            assert fails in (None, any(isinstance(outcome, str) for outcome in want)), (
                f"{name}: {want}"
            )
            try:
                assert_same(trace(ours, *steps), want)
            except AssertionError as error:
                problems.append(f"{name}: {error}")
    assert not problems, "\n".join(problems)


def as_written(dataset: Any) -> Any:
    """Turns off TensorFlow's rewrites of a pipeline, for one on which they fail."""
    options = tf.data.Options()
    options.experimental_optimization.apply_default_optimizations = False
    options.autotune.enabled = False
    return dataset.with_options(options)


def hidden(value: Any) -> Any:
    """A value that the client cannot check."""
    array = np.asarray(value)
    return v1.placeholder_with_default(array, None)


def ramps(count: int = 6) -> Any:
    return Dataset.range(count).map(tf.range)


def runs(n: Any) -> Any:
    return Dataset.range(n * 10, n * 10 + n % 4)


def shuffled() -> Any:
    return Dataset.range(4).shuffle(4, seed=1)


def flawed() -> Any:
    """1, 2, an error, 4, 5, 6. The take keeps TensorFlow from fusing the map with what follows."""
    words = Dataset.from_tensor_slices(["1", "2", "x", "4", "5", "6"])
    return words.map(lambda word: tf.strings.to_number(word, tf.int64)).take(9)


FEATURES = {
    "z": tf.io.FixedLenFeature([], tf.int64),
    "absent": tf.io.FixedLenFeature([2], tf.float32, [1, 2]),
    "b": tf.io.VarLenFeature(tf.int64),
    "c": tf.io.RaggedFeature(tf.int64),
    "d": tf.io.FixedLenSequenceFeature([], tf.int64, allow_missing=True),
}


def parsed(features: dict[str, Any]) -> Any:
    examples = [tf.train.Example() for _ in range(7)]
    for n, example in enumerate(examples):
        example.features.feature["z"].int64_list.value.append(n)
        for key in "bcd":
            example.features.feature[key].int64_list.value.extend(range(n % 3 + ord(key) % 2))
    records = Dataset.from_tensor_slices([example.SerializeToString() for example in examples])
    batches = records.batch(2).apply(tf.data.experimental.parse_example_dataset(features, 2))
    flat = batches.map(lambda batch: tuple(tf.nest.flatten(batch, expand_composites=True)))
    return as_written(flat)


def test_every_dtype_is_sliced_batched_and_unbatched(target: str) -> None:
    rng = np.random.default_rng(0)
    dtypes = [*FLOATS, *COMPLEX, *INTS, tf.bool, tf.string]
    arrays = tuple(random_array(rng, t, (5, *random_shape(rng, None, 0, 3))) for t in dtypes)
    compare(
        target,
        {
            "whole": lambda: Dataset.from_tensors(arrays),
            "batch": lambda: Dataset.from_tensor_slices(arrays).batch(2),
            "unbatch": lambda: Dataset.from_tensors(arrays).unbatch(),
        },
    )


SEQUENCES: Pipelines = {
    "range down": lambda: Dataset.range(7, -3, -3),
    "range of floats": lambda: Dataset.range(1, 6, 2, output_type=tf.float32),
    "range empty": lambda: Dataset.range(3, 1),
    "list": lambda: tf.data.experimental.from_list([(1, "a"), (2, "b")]),
    "sparse rows": lambda: v1.data.Dataset.from_sparse_tensor_slices(
        tf.SparseTensor([[0, 1], [2, 0], [2, 2]], [1.0, 2, 3], [4, 3])
    ),
    "repeat": lambda: Dataset.range(2).repeat(3),
    "repeat nothing forever": lambda: Dataset.range(3).filter(lambda n: n < 0).repeat(),
    "take and skip": lambda: Dataset.range(3).repeat().skip(2).take(5).take(-1),
    "skip all": lambda: Dataset.range(3).skip(-1),
    "shard": lambda: Dataset.range(11).shard(3, 1),
    "zip": lambda: Dataset.zip((Dataset.range(9).repeat(), ramps(3))),
    "concatenate": lambda: Dataset.range(2).concatenate(Dataset.range(5, 7)).repeat(2),
    "batch": lambda: Dataset.range(7).batch(3, drop_remainder=True, num_parallel_calls=2),
    "padded": lambda: ramps().padded_batch(4, [None], np.int64(-1)),
    "padded to size": lambda: ramps().map(tf.strings.as_string).padded_batch(4, [6], "-"),
    "sparse batch": lambda: ramps().map(lambda x: tf.stack([x, -x])).sparse_batch(4, [3, None]),
    "rebatch": lambda: Dataset.range(11).batch(4).rebatch([3, 2]),
    "unique": lambda: Dataset.from_tensor_slices([3, 1, 3, 2, 1]).unique(),
    "ignore errors": lambda: flawed().ignore_errors(),
    "cache": lambda: shuffled().cache().repeat(2),
    "prefetch": lambda: Dataset.range(9).prefetch(0).prefetch(2).prefetch(AUTOTUNE),
    "choose": lambda: Dataset.choose_from_datasets(
        [Dataset.range(2), Dataset.range(5, 9)], Dataset.range(2).repeat(5), False
    ),
}
FUNCTIONS: Pipelines = {
    "parallel map": lambda: Dataset.range(9).map(tf.square, 3).map(tf.negative, AUTOTUNE),
    "map and batch": lambda: Dataset.range(7).apply(
        tf.data.experimental.map_and_batch(tf.square, 3)
    ),
    "take while": lambda: Dataset.range(9).take_while(lambda n: n != 4),
    "scan": lambda: as_written(
        Dataset.range(6).scan(np.int64(1), lambda sum, n: (sum + n, sum * n))
    ),
    "flat map": lambda: Dataset.range(7).flat_map(runs),
    "interleave": lambda: Dataset.range(9).interleave(runs, 3, 2),
    "interleave wide": lambda: Dataset.range(4).interleave(runs, 9),
    "parallel interleave": lambda: Dataset.range(9).interleave(runs, 3, 2, 2),
    "older interleave": lambda: Dataset.range(1, 4).apply(
        tf.data.experimental.parallel_interleave(runs, 3)
    ),
    "window": lambda: Dataset.range(9).window(3, 2, 2).flat_map(lambda w: w.batch(3)),
    "window with gaps": lambda: Dataset.range(9).window(2, 4, 1, True).flat_map(lambda w: w),
    "group": lambda: Dataset.range(11).group_by_window(lambda n: n % 3, lambda _, w: w.batch(3), 3),
    "reducer": lambda: as_written(
        Dataset.range(11).apply(
            tf.data.experimental.group_by_reducer(
                lambda n: 2 - n % 4, tf.data.experimental.Reducer(tf.square, tf.add, tf.negative)
            )
        )
    ),
    "examples": lambda: parsed(FEATURES),
    "reduce": lambda: Dataset.from_tensors(Dataset.range(9).reduce(np.int64(1), tf.add)),
    "only element": lambda: Dataset.from_tensors(ramps().skip(5).get_single_element()),
}
SEEDED: Pipelines = {
    "small buffer": lambda: Dataset.range(12).shuffle(5, seed=3).repeat(2),
    "same each time": lambda: Dataset.range(6).shuffle(9, 3, False).repeat(2),
    "repeated twice": lambda: shuffled().repeat(2).repeat(2),
    "batched and repeated twice": lambda: shuffled().batch(4).repeat(2).repeat(2),
    "used twice": lambda: Dataset.zip((shuffled(),) * 2),
    "fused": lambda: Dataset.range(5).apply(tf.data.experimental.shuffle_and_repeat(3, 2, seed=4)),
    "in a function": lambda: Dataset.range(2).flat_map(lambda _: shuffled()),
    "random": lambda: Dataset.random(1).take(3).repeat(2),
    "random anew": lambda: Dataset.random(1, True).take(3).repeat(2),
    "random op": lambda: Dataset.range(3).map(lambda _: tf.random.uniform([], seed=1)).repeat(2),
}
FAILING: Pipelines = {
    "zero step": lambda: Dataset.range(0, 5, hidden(0)),
    "zero batch": lambda: Dataset.range(5).batch(hidden(0)),
    "zero buffer": lambda: Dataset.range(5).shuffle(hidden(0)),
    "bad shard": lambda: Dataset.range(5).shard(hidden(2), hidden(2)),
    "zero cycle": lambda: Dataset.range(5).interleave(runs, hidden(0)),
    "uneven batch": lambda: ramps().take(4).batch(2),
    "short padding": lambda: ramps().padded_batch(2, [3]),
    "short sparse rows": lambda: ramps().sparse_batch(2, [3]),
    "missing feature": lambda: parsed({"absent": tf.io.FixedLenFeature([], tf.int64)}),
    "wrong count": lambda: Dataset.range(3).apply(tf.data.experimental.assert_cardinality(2)),
    "error in batch": lambda: flawed().batch(2),
    "error in zip": lambda: Dataset.zip((flawed(), Dataset.range(9))),
    "error in shuffle": lambda: flawed().shuffle(3, seed=1),
    "error in prefetch": lambda: flawed().map(tf.square, 2).prefetch(2),
    "error in interleave": lambda: flawed().interleave(runs, 2, 1, 2),
}


@pytest.mark.parametrize("pipelines", [SEQUENCES, FUNCTIONS, SEEDED], ids=["plain", "f", "seeded"])
def test_pipelines(target: str, pipelines: Pipelines) -> None:
    compare(target, pipelines)


def test_errors(target: str) -> None:
    compare(target, FAILING, fails=True)


def write(path: Path, contents: bytes) -> str:
    path.write_bytes(contents)
    return str(path)


def test_text_and_record_files(target: str, tmp_path: Path) -> None:
    text = b"\xef\xbb\xbfone\r\n\r\nt\rwo\n\nlast"
    plain, empty = write(tmp_path / "plain", text), write(tmp_path / "empty", b"")
    zipped = write(tmp_path / "gz", gzip.compress(text) * 2)
    deflated = write(tmp_path / "z", zlib.compress(text))
    with tf.io.TFRecordWriter(records := str(tmp_path / "records"), "GZIP") as writer:
        for record in (b"", b"a", bytes(300_000)):
            writer.write(record)
    fixed = tf.data.FixedLengthRecordDataset
    compare(
        target,
        {
            "lines": lambda: tf.data.TextLineDataset([plain, empty, plain]),
            "gzip lines": lambda: tf.data.TextLineDataset(zipped, "GZIP"),
            "zlib lines": lambda: tf.data.TextLineDataset(deflated, "ZLIB"),
            "records": lambda: tf.data.TFRecordDataset([records] * 2, "GZIP"),
            "fixed": lambda: fixed(plain, 4, 3, 1),
            "fixed zlib": lambda: fixed(deflated, 4, 3, 1, compression_type="ZLIB"),
            "listed": lambda: Dataset.list_files(str(tmp_path / "*z"), seed=1),
            "file cache": lambda: ramps().cache(str(tmp_path / "theirs")).repeat(2),
        },
    )
    compare(
        target,
        {
            "absent": lambda: tf.data.TextLineDataset(str(tmp_path / "absent")).take(1),
            "unknown compression": lambda: tf.data.TextLineDataset(plain, "XZ"),
            "not records": lambda: tf.data.TFRecordDataset([plain, empty]),
            "not whole records": lambda: fixed(plain, 7),
        },
        fails=True,
    )


def test_file_cache_is_written_for_tensorflow(target: str, tmp_path: Path) -> None:
    for runner, start in ((target, 0), ("", 100)):
        dataset = Dataset.range(start, start + 3).cache(str(tmp_path / "cache"))
        with v1.Session(runner) as session:
            item = v1.data.make_one_shot_iterator(dataset).get_next()
            assert pull(session, item) == [[0], [1], [2]]


def test_csv_files(target: str, tmp_path: Path) -> None:
    def csv(name: str, contents: bytes, **options: Any) -> Callable[[], Any]:
        path = write(tmp_path / name, contents)
        return lambda: tf.data.experimental.CsvDataset(path, [tf.int32, [""]], **options)

    files = {
        "line ends": csv("a", b'1,a\r\n2,"b\r\n""c"""\r3,\n 4 ,last'),
        "header with a mark": csv("b", b"\xef\xbb\xbfn,s\r\n1,a\r\n", header=True),
        "columns": csv("c", b"x;1;y;NA\n", field_delim=";", select_cols=[1, 3], na_value="NA"),
        "other columns": csv("d", b'1,x,"a\n', exclude_cols=[1], use_quote_delim=False),
    }
    compare(target, files)
    files = {
        "mark before a number": csv("e", b"\xef\xbb\xbf1,a\n2,b\n"),
        "bad records": csv("f", b'1\n\n,a\n1,a,b\n1,a"b\n1,"a"b"\n2,ok\n3,"open\n'),
        "no header": csv("g", b"", header=True),
    }
    compare(target, files, fails=True)


def test_iterators_resume_from_a_checkpoint(target: str, tmp_path: Path) -> None:
    lines = write(tmp_path / "lines", gzip.compress(b"a\nb\nc\nd\ne\n"))
    pipelines = {**SEQUENCES, **FUNCTIONS, **SEEDED}
    del pipelines["random op"]  # A function's state is not saved.
    pipelines["lines"] = lambda: tf.data.TextLineDataset([lines] * 2, "GZIP")
    pipelines["errors"] = lambda: flawed().prefetch(3)
    prefix = str(tmp_path / "state")
    for name, build in pipelines.items():
        with tf.Graph().as_default(), v1.Session(target) as session:
            iterator = v1.data.make_initializable_iterator(build())
            item, handle = iterator.get_next(), iterator._iterator_resource
            key = {"prefix": prefix, "tensor_names": ["state"], "shape_and_slices": [""]}
            state = tf.raw_ops.SerializeIterator(resource_handle=handle)
            save = tf.raw_ops.SaveV2(**key, tensors=[state])
            (state,) = tf.raw_ops.RestoreV2(**key, dtypes=[tf.variant])
            restore = tf.raw_ops.DeserializeIterator(resource_handle=handle, serialized=state)
            session.run(iterator.initializer)
            pull(session, item, 2)
            session.run(save)
            rest = pull(session, item)
            session.run(iterator.initializer)
            session.run(restore)
            assert str(pull(session, item)) == str(rest), name


def test_initializing_restarts_seeded_functions(target: str) -> None:
    iterator = v1.data.make_initializable_iterator(SEEDED["random op"]())
    item, passes = iterator.get_next(), []
    with v1.Session(target) as session:
        for _ in range(2):
            session.run(iterator.initializer)
            passes.append(pull(session, item))
    assert passes[0] == passes[1]


def test_anonymous_iterator_through_a_string_handle(target: str) -> None:
    spec = {"output_types": [tf.int64], "output_shapes": [[]]}
    handle = tf.raw_ops.AnonymousIteratorV3(**spec)
    made = tf.raw_ops.MakeIterator(dataset=Dataset.range(7, 8)._variant_tensor, iterator=handle)
    with tf.control_dependencies([made]):
        text = tf.raw_ops.IteratorToStringHandle(resource_handle=handle)
    iterator = v1.data.Iterator.from_string_handle(text, tf.int64, [])
    first = iterator.get_next_as_optional().get_value()
    with tf.control_dependencies([first]):
        optional = tf.raw_ops.IteratorGetNextAsOptional(iterator=handle, **spec)
    with v1.Session(target) as session:
        assert session.run([first, tf.raw_ops.OptionalHasValue(optional=optional)]) == [7, False]
        with pytest.raises(tf.errors.InvalidArgumentError):
            session.run(first, {text: "nonsense"})


@pytest.mark.parametrize("calls", [None, 1])
def test_a_step_that_times_out_loses_no_element(target: str, calls: int | None) -> None:
    queue = tf.queue.FIFOQueue(9, tf.int64, [[]])
    dataset = Dataset.range(3).map(lambda n: n + queue.dequeue(), calls)
    iterator = v1.data.make_initializable_iterator(
        Dataset.zip((Dataset.range(3), dataset)).batch(3)
    )
    item = iterator.get_next()
    with v1.Session(target) as session:
        session.run([iterator.initializer, queue.enqueue(10)])
        with pytest.raises(tf.errors.DeadlineExceededError):
            session.run(item, options=v1.RunOptions(timeout_in_ms=200))
        session.run(queue.enqueue_many([[20, 30]]))
        assert [column.tolist() for column in session.run(item)] == [[0, 1, 2], [10, 21, 32]]


@pytest.mark.parametrize("kind", ["map", "interleave"])
def test_parallel_calls_overlap(target: str, kind: str) -> None:
    """Each call announces itself, and then waits until all three have."""
    arrived, released = (tf.queue.FIFOQueue(9, tf.int64, [[]]) for _ in range(2))

    def meet(n: Any) -> Any:
        with tf.control_dependencies([arrived.enqueue(n)]):
            return n + released.dequeue()

    if kind == "map":
        dataset = Dataset.range(3).map(meet, 3)
    else:
        dataset = Dataset.range(3).interleave(lambda n: Dataset.from_tensors(n).map(meet), 3, 1, 3)
    iterator = v1.data.make_initializable_iterator(dataset.batch(3))
    release = released.enqueue_many([arrived.dequeue_many(3) * 0])
    with v1.Session(target) as session:
        session.run(iterator.initializer)
        options = v1.RunOptions(timeout_in_ms=20_000)
        assert session.run([iterator.get_next(), release], options=options)[0].tolist() == [0, 1, 2]
