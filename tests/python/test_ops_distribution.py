"""The ops behind tf.distribute's datasets, against TensorFlow."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tensorflow as tf
from tensorflow.core.framework import dataset_options_pb2
from tensorflow.python.data.experimental.ops import distribute
from tensorflow.python.data.ops import multi_device_iterator_ops

from differential import Differential, random_array, v1
from support import WORKER_0, WORKER_1, connect, cpu
from test_ops_data import Pipelines, compare, flawed, pull, write

pytestmark = pytest.mark.usefixtures("graph")

raw = tf.raw_ops
Dataset = tf.data.Dataset
Policy = tf.data.experimental.AutoShardPolicy
SPEC = {"output_types": [tf.int64], "output_shapes": [[]]}


def sharded(dataset: Any, policy: int, workers: int = 2, index: int = 1, replicas: int = 4) -> Any:
    variant = raw.AutoShardDataset(
        input_dataset=dataset._variant_tensor,
        num_workers=workers,
        index=index,
        auto_shard_policy=int(policy),
        num_replicas=replicas,
        **dataset._flat_structure,
    )
    return tf.data.experimental.from_variant(variant, dataset.element_spec)


def elements(build: Callable[[], Any], pulls: int = 14) -> list[Any]:
    iterator = v1.data.make_initializable_iterator(build())
    return [iterator.initializer, *[iterator.get_next()] * pulls]


def compare_elements(target: str, pipelines: Pipelines) -> None:
    """Unlike `compare`, this leaves the cardinality aside."""
    with Differential(target) as d:
        for name, build in pipelines.items():
            d.steps(name, elements, build=build, fails=True)


def test_shards_get_elements_and_errors_in_turn(target: str) -> None:
    def build(source: Callable[[], Any], shards: list[int]) -> list[Any]:
        handle = raw.MultiDeviceIterator(
            devices=["/cpu:0"] * 3, shared_name="", container="", **SPEC
        )
        initialize = raw.MultiDeviceIteratorInit(
            dataset=source()._variant_tensor, multi_device_iterator=handle, max_buffer_size=9
        )
        text = raw.MultiDeviceIteratorToStringHandle(multi_device_iterator=handle)
        found = raw.MultiDeviceIteratorFromStringHandle(string_handle=text, **SPEC)

        def pulls(incarnation: int) -> list[Any]:
            return [
                raw.MultiDeviceIteratorGetNextFromShard(
                    multi_device_iterator=found, shard_num=n, incarnation_id=incarnation, **SPEC
                )
                for n in shards
            ]

        return [initialize, *pulls(1), initialize, pulls(1)[0], *pulls(2)]

    rng = np.random.default_rng(0)
    with Differential(target) as d:
        for source in (lambda: Dataset.range(7), flawed):
            for _ in range(3):
                shards = rng.permutation([0, 1, 2] * 4).tolist()
                d.steps("deal", build, source=source, shards=shards, fails=True)


def test_a_multi_device_iterator_refuses_bad_requests(target: str) -> None:
    handle, deleter = raw.AnonymousMultiDeviceIterator(devices=["/cpu:0"], **SPEC)
    text = raw.MultiDeviceIteratorToStringHandle(multi_device_iterator=handle)
    shard = v1.placeholder(tf.int32)
    item = raw.MultiDeviceIteratorGetNextFromShard(
        multi_device_iterator=handle, shard_num=shard, incarnation_id=1, **SPEC
    )
    found = raw.MultiDeviceIteratorFromStringHandle(string_handle=text).op
    floats = Dataset.from_tensors(1.0)._variant_tensor
    mistyped = raw.MultiDeviceIteratorInit(
        dataset=floats, multi_device_iterator=handle, max_buffer_size=1
    )
    with connect(target) as session:
        session.run(
            raw.DeleteMultiDeviceIterator(
                multi_device_iterator=handle, iterators=[], deleter=deleter
            )
        )
        for step, feeds, error in [
            (item, {shard: 0}, tf.errors.FailedPreconditionError),
            (item, {shard: 1}, tf.errors.InvalidArgumentError),
            (item, {shard: -1}, tf.errors.InvalidArgumentError),
            (item, {shard: [0]}, tf.errors.InvalidArgumentError),
            (mistyped, {}, tf.errors.InvalidArgumentError),
            (found, {text: "nonsense"}, tf.errors.InvalidArgumentError),
            # An anonymous iterator goes with the step that made it.
            (found, {text: session.run(text)}, tf.errors.NotFoundError),
        ]:
            with pytest.raises(error):
                session.run(step, feeds)


def test_two_devices_share_one_pass(two_cpu_target: str) -> None:
    iterator = multi_device_iterator_ops.MultiDeviceIterator(
        Dataset.range(6), [cpu(WORKER_0, 0), cpu(WORKER_0, 1)], source_device=cpu(WORKER_0)
    )
    pair = iterator.get_next()
    with connect(two_cpu_target) as session:
        for _ in range(2):
            session.run(iterator.initializer)
            assert pull(session, pair) == [[0, 1], [2, 3], [4, 5]]


def test_an_iterator_that_a_function_owns(target: str) -> None:
    @tf.function(autograph=False)
    def read() -> list[Any]:
        batches = Dataset.range(5).batch(3)
        iterator = multi_device_iterator_ops.OwnedMultiDeviceIterator(batches, ["/cpu:0"])
        both = tf.concat(iterator.get_next() + iterator.get_next(), 0)
        return [both, iterator.get_next_as_optional()[0].has_value()]

    with connect(target) as session:
        both, more = session.run(read())
    assert (both.tolist(), more) == ([0, 1, 2, 3, 4], False)


def test_a_shard_that_times_out_loses_no_element(target: str) -> None:
    queue = tf.queue.FIFOQueue(9, tf.int64, [[]])
    handle = raw.MultiDeviceIterator(devices=["/cpu:0"] * 2, shared_name="", container="", **SPEC)
    dataset = Dataset.range(2).map(lambda n: n + queue.dequeue())
    initialize = raw.MultiDeviceIteratorInit(
        dataset=dataset._variant_tensor, multi_device_iterator=handle, max_buffer_size=1
    )
    first, second = (
        raw.MultiDeviceIteratorGetNextFromShard(
            multi_device_iterator=handle, shard_num=n, incarnation_id=1, **SPEC
        )[0]
        for n in range(2)
    )
    with connect(target) as session:
        session.run([initialize, queue.enqueue(10)])
        with pytest.raises(tf.errors.DeadlineExceededError):
            session.run(second, options=v1.RunOptions(timeout_in_ms=200))
        assert session.run(first) == 10
        session.run(queue.enqueue(20))
        assert session.run(second) == 21


def test_a_remote_call_stays_in_its_task(target: str) -> None:
    def call(device: Any) -> Any:
        double = tf.function(lambda x: x * 2).get_concrete_function(tf.TensorSpec([]))
        return raw.RemoteCall(target=device, args=[1.5], Tout=[tf.float32], f=double)

    with Differential(target) as d:
        for device in ("/cpu:0", "/device:CPU:0", "/replica:0/task:0/device:CPU:0"):
            d.case(device, call, device=device)
        d.case("malformed", call, device="elsewhere", fails=True)
    with connect(target) as session:
        assert session.run(call(cpu(WORKER_0))) == [3]
        with pytest.raises(tf.errors.UnimplementedError, match="cannot leave its task"):
            session.run(call(cpu(WORKER_1)))


def test_copying_to_a_device(target: str) -> None:
    copy = tf.data.experimental.copy_to_device("/cpu:0")
    compare_elements(target, {"copy": lambda: Dataset.range(3).apply(copy).repeat(2).prefetch(1)})


def test_options_merge_along_the_pipeline(target: str) -> None:
    first, second = tf.data.Options(), tf.data.Options()
    first.deterministic, first.experimental_slack = True, True
    second.deterministic = False
    second.experimental_distribute.auto_shard_policy = Policy.DATA
    plain = Dataset.range(3)
    joined = Dataset.zip((plain.with_options(first).batch(2), plain)).with_options(second).take(1)
    steps = [raw.GetOptions(input_dataset=x._variant_tensor) for x in (joined, plain)]
    with connect(target) as ours, v1.Session() as theirs:
        got, want = (
            [dataset_options_pb2.Options.FromString(text) for text in session.run(steps)]
            for session in (ours, theirs)
        )
    assert got == want
    assert want[0].slack


def test_rebatching(target: str) -> None:
    rng = np.random.default_rng(1)
    rows = random_array(rng, tf.float32, (11, 2)), random_array(rng, tf.string, (11,))

    def batches(size: int) -> Any:
        return Dataset.from_tensor_slices(rows).batch(size)

    def unchecked(dataset: Any, sizes: list[int]) -> Any:
        variant = raw.RebatchDatasetV2(
            input_dataset=dataset._variant_tensor,
            batch_sizes=sizes,
            drop_remainder=False,
            **dataset._flat_structure,
        )
        return tf.data.experimental.from_variant(variant, dataset.element_spec)

    pipelines: Pipelines = {
        "smaller": lambda: batches(4).rebatch(3),
        "larger": lambda: batches(2).rebatch(5, drop_remainder=True),
        "in turn": lambda: batches(4).rebatch([2, 1, 0, 5]),
        "empty inputs": lambda: distribute._LegacyRebatchDataset(batches(2), 4).rebatch(3),
        "split": lambda: distribute._LegacyRebatchDataset(batches(5), 3),
    }
    compare(target, pipelines)
    uneven = Dataset.range(1, 3).map(lambda n: tf.zeros([1, n]))
    compare_elements(
        target,
        {
            "scalars": lambda: unchecked(Dataset.range(1), [2]),
            "uneven": lambda: Dataset.range(1, 3).map(lambda n: tf.zeros([1, n])).rebatch(2),
        },
    )
    with connect(target) as session:
        for sizes in ([], [2, -1]):
            with pytest.raises(tf.errors.InvalidArgumentError, match="batch_sizes"):
                session.run(unchecked(uneven, sizes).cardinality())


def test_the_batch_size_is_found_upstream(target: str) -> None:
    def batch_size(build: Callable[[Any], Any]) -> Any:
        return raw.ComputeBatchSize(input_dataset=build(Dataset.range(9))._variant_tensor)

    with Differential(target) as d:
        for build in [
            lambda x: x,
            lambda x: x.batch(4).cache().shuffle(2).repeat().take(3).prefetch(1),
            lambda x: x.padded_batch(3).batch(2),
            lambda x: x.batch(4).map(tf.square),
            lambda x: x.apply(tf.data.experimental.map_and_batch(tf.square, 3)),
            lambda x: Dataset.zip((x.batch(2), x.batch(2))),
            lambda x: x.batch(2).concatenate(x.batch(3)),
        ]:
            d.case("size", batch_size, build=build)


def test_sharding_by_data_and_by_hint(target: str) -> None:
    def hinted() -> Any:
        hint = tf.data.experimental.SHARD_HINT
        return Dataset.range(11).shard(hint, hint).cache().batch(2)

    def rebatched() -> Any:
        return Dataset.range(11).batch(6).rebatch([2, 2, 1, 1]).prefetch(1)

    compare_elements(
        target,
        {
            "data": lambda: sharded(Dataset.range(11).batch(2).prefetch(2), Policy.DATA),
            "auto": lambda: sharded(Dataset.range(11), Policy.AUTO, 3, 2),
            "no files": lambda: sharded(Dataset.range(5).flat_map(Dataset.range), Policy.AUTO),
            "off": lambda: sharded(Dataset.range(5), Policy.OFF),
            "alone": lambda: sharded(Dataset.range(5), Policy.FILE, 1, 0),
            "empty": lambda: sharded(Dataset.range(0), Policy.DATA),
            "rebatched": lambda: sharded(rebatched(), Policy.DATA),
            "rebatched alone": lambda: sharded(rebatched(), Policy.AUTO, 1, 0),
            "no replicas": lambda: sharded(rebatched(), Policy.DATA, replicas=0),
            "hint": lambda: sharded(hinted(), Policy.HINT),
            "unused hint": hinted,
            "not files": lambda: sharded(Dataset.range(5), Policy.FILE),
            "bad index": lambda: sharded(Dataset.range(5), Policy.DATA, 2, 2),
            "bad policy": lambda: sharded(Dataset.range(5), 9),
        },
    )


def test_sharding_by_file(target: str, tmp_path: Path) -> None:
    paths = [write(tmp_path / str(n), b"%d-a\n%d-b\n" % (n, n)) for n in range(5)]
    lines = tf.data.TextLineDataset
    counted = tf.data.experimental.assert_cardinality(10)
    sources: Pipelines = {
        "reader": lambda: lines(paths).map(tf.strings.upper).batch(3).prefetch(1),
        "shuffled names": lambda: Dataset.list_files(paths, seed=2).interleave(lines, 2).repeat(2),
        "two readers": lambda: Dataset.zip((lines(paths), lines(paths[::-1]))),
        "counted": lambda: lines(paths).apply(counted).cache(),
        "regrouped": lambda: lines(paths).batch(2).unbatch(),
        "flattened": lambda: lines(paths).batch(2).flat_map(Dataset.from_tensor_slices),
        "listed and flattened": lambda: (
            Dataset.list_files(paths, seed=2).interleave(lines, 2).flat_map(Dataset.from_tensors)
        ),
        "names in a function": lambda: (
            Dataset.from_tensors(paths)
            .flat_map(Dataset.from_tensor_slices)
            .skip(1)
            .interleave(lines, 2)
        ),
        "mapped readers": lambda: (
            Dataset.from_tensor_slices(paths).map(lines).flat_map(lambda x: x)
        ),
        "opaque step": lambda: lines(paths).unique(),
        "csv": lambda: Dataset.from_tensor_slices(paths).flat_map(
            lambda path: tf.data.experimental.CsvDataset(path, [""])
        ),
    }
    compare_elements(
        target,
        {
            f"{name} {policy}": lambda source=source, policy=policy: sharded(source(), policy)  # type: ignore[misc]
            for name, source in sources.items()
            for policy in (Policy.AUTO, Policy.FILE)
        },
    )


def test_shards_of_a_cached_dataset_do_not_share_its_cache(target: str, tmp_path: Path) -> None:
    paths = [write(tmp_path / name, name.encode()) for name in "abc"]
    cached = tf.data.TextLineDataset(paths).cache()
    shards = [sharded(cached, Policy.FILE, index=index) for index in range(2)]
    joined = cached.concatenate(shards[0]).concatenate(shards[1]).batch(9).get_single_element()
    with connect(target) as session:
        assert b"".join(session.run(joined)) == b"abcacb"
