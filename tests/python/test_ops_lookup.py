"""Lookup tables against TensorFlow, in both spellings."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import Differential, random_array, random_shape
from support import connect

raw = tf.raw_ops
WHOLE_LINE, LINE_NUMBER = -2, -1


class Table:
    """Calls the ops of one spelling on one table."""

    def __init__(self, kind: str, version: str, key: Any, value: Any, **attrs: Any) -> None:
        self._version = version
        self.handle = getattr(raw, kind + version)(key_dtype=key, value_dtype=value, **attrs)

    def __call__(self, op: str, **arguments: Any) -> Any:
        return getattr(raw, op + self._version)(table_handle=self.handle, **arguments)


def static_table(version: str, keys: Any, values: Any, wanted: Any, fallback: Any) -> list[Any]:
    table = Table("HashTable", version, keys.dtype, values.dtype)
    find = table("LookupTableFind", keys=wanted, default_value=fallback)
    return [
        find,
        table("LookupTableSize"),
        table("InitializeTable", keys=keys, values=values),
        table("LookupTableImport", keys=keys, values=values),
        table("LookupTableImport", keys=keys[1:], values=values[1:]),
        table("LookupTableInsert", keys=keys, values=values),
        [find, table("LookupTableSize")],
    ]


def mutable_table(
    version: str, keys: Any, values: Any, wanted: Any, fallback: Any, **attrs: Any
) -> list[Any]:
    kind = "MutableHashTableOfTensors" if attrs else "MutableHashTable"
    table = Table(kind, version, keys.dtype, values.dtype, **attrs)
    look = [table("LookupTableFind", keys=wanted, default_value=fallback), table("LookupTableSize")]
    held, exported = table("LookupTableExport", Tkeys=keys.dtype, Tvalues=values.dtype)
    steps = [look, table("LookupTableInsert", keys=keys, values=values), look]
    if version:
        steps += [table("LookupTableRemove", keys=keys[::3]), look]
    return [
        *steps,
        table("LookupTableInsert", keys=keys[:4], values=values[4:8]),
        table("LookupTableImport", keys=held[::-1], values=exported[::-1]),
        look,
        table("LookupTableImport", keys=keys[:2], values=values[:2]),
        look,
    ]


def test_tables(target: str) -> None:
    rng = np.random.default_rng(0)
    pairs = [
        (tf.int32, tf.float32),
        (tf.int32, tf.int32),
        (tf.int64, tf.float64),
        (tf.int64, tf.string),
        (tf.string, tf.int64),
        (tf.string, tf.bool),
    ]
    with Differential(target) as d:
        for index, (key, value) in enumerate(pairs):
            known = np.unique(random_array(rng, key, [30], -20, 20))
            wanted = rng.choice(known, random_shape(rng, index % 3 + 1, 0, 9))
            common = {"version": ["", "V2"][index % 2], "keys": known[:12], "wanted": wanted}
            scalars = {"values": random_array(rng, value, [12]), **common}
            fallback = random_array(rng, value, [])
            d.steps("static", static_table, fallback=fallback, fails=True, **scalars)
            d.steps("mutable", mutable_table, fallback=fallback, **scalars)
            d.steps(
                "vectors",
                mutable_table,
                values=random_array(rng, value, [12, 3]),
                fallback=random_array(rng, value, [*wanted.shape, 3] if index % 2 else [3]),
                value_shape=[3],
                **common,
            )


def test_bad_tables(target: str) -> None:
    def fill(kind: str, keys: Any, values: Any) -> Any:
        return Table(kind, "V2", tf.int64, tf.int64)("LookupTableImport", keys=keys, values=values)

    def find(keys: Any, fallback: Any) -> Any:
        table = Table("MutableHashTable", "V2", tf.int64, tf.int64)
        return table("LookupTableFind", keys=keys, default_value=fallback)

    two = np.array([1, 2])
    with Differential(target) as d:
        for kind, keys, values in [
            ("HashTable", two * 0, two),
            ("HashTable", two[:0], two[:0]),
            ("HashTable", two, two[:1]),
            ("MutableHashTable", two, two[:, None]),
            ("MutableHashTable", np.int32(two), two),
        ]:
            d.case("fill", fill, kind=kind, keys=keys, values=values, fails=True)
        d.case("find", find, keys=two, fallback=np.array([1, 2, 3]), fails=True)


def test_anonymous_table_from_a_dataset(target: str) -> None:
    def build() -> Any:
        table = raw.AnonymousHashTable(key_dtype=tf.int64, value_dtype=tf.string)
        pairs = tf.data.Dataset.from_tensor_slices((np.array([3, 5]), ["a", "b"]))
        filled = raw.InitializeTableFromDataset(table_handle=table, dataset=pairs._variant_tensor)
        with tf.control_dependencies([filled]):
            return raw.LookupTableFindV2(table_handle=table, keys=np.arange(6), default_value="")

    with Differential(target) as d:
        d.case("dataset", build)


def test_vocabulary_files(target: str, tmp_path: Path) -> None:
    words = [b"a", b"\xef\xbb\xbfa", b"b", b"b\r", b"c", b"b\t 2"]

    def load(contents: bytes, value: Any = tf.int64, **attrs: Any) -> list[Any]:
        path = tmp_path / str(len(list(tmp_path.iterdir())))
        path.write_bytes(contents)
        table = Table("HashTable", "V2", tf.string, value)
        attrs = {"key_index": WHOLE_LINE, "value_index": LINE_NUMBER, **attrs}
        initialize = table("InitializeTableFromTextFile", filename=str(path), **attrs)
        found = table("LookupTableFind", keys=words, default_value=tf.constant(-1, value))
        return [initialize, initialize, found]

    columns = {"key_index": 0, "value_index": 1}
    with Differential(target) as d:
        d.steps("line ends", load, contents=b"a\r\nb\r\nc", offset=5)
        d.steps("inner return", load, contents=b"\ra\nb\r\r\nc\r")
        d.steps("mark", load, contents=b"\xef\xbb\xbfa\nb\n")
        d.steps("cut short", load, contents=b"a\nb\nc\n", vocab_size=2)
        d.steps("columns", load, contents=b"a\t1\tx\r\nb\t 2.5\r\n", value=tf.float32, **columns)
        d.steps("delimiter", load, contents=b"a,7\nc,8", delimiter=",", **columns)
        for contents in (b"", b"a\n\nb\n", b"a\nb\na\n"):
            d.steps("bad lines", load, contents=contents, fails=True)
        for contents in (b"a\t1\nb\n", b"a\tx\n"):
            d.steps("bad columns", load, contents=contents, fails=True, **columns)
        d.steps("too few", load, contents=b"a\n", vocab_size=2, fails=True)
        d.steps("bad type", load, contents=b"a\n", value=tf.int32, fails=True)


def dense_table(keys: Any, values: Any, reserved: Any, **attrs: Any) -> list[Any]:
    attrs = {"initial_num_buckets": 4, **attrs}
    handle = raw.MutableDenseHashTableV2(
        empty_key=reserved[0], deleted_key=reserved[1], value_dtype=values.dtype, **attrs
    )
    table = {"table_handle": handle}
    buckets = raw.LookupTableExportV2(**table, Tkeys=keys.dtype, Tvalues=values.dtype)
    find = raw.LookupTableFindV2(**table, keys=keys, default_value=values[0])
    look = [find, raw.LookupTableSizeV2(**table), *buckets]
    return [
        raw.LookupTableInsertV2(**table, keys=keys[:3], values=values[:3]),
        look,
        raw.LookupTableInsertV2(**table, keys=keys[2:-2], values=values[3:-1]),
        look,
        raw.LookupTableRemoveV2(**table, keys=keys[::3]),
        look,
        raw.LookupTableInsertV2(**table, keys=keys[-3:][1:], values=values[:2]),
        look,
        raw.LookupTableImportV2(**table, keys=buckets[0], values=buckets[1]),
        look[:2],
        raw.LookupTableInsertV2(**table, keys=reserved[:1], values=values[:1]),
        raw.LookupTableRemoveV2(**table, keys=reserved[1:]),
        raw.LookupTableFindV2(**table, keys=reserved, default_value=values[0]),
    ]


def test_dense_tables_have_tensorflows_buckets(target: str) -> None:
    rng = np.random.default_rng(1)
    with Differential(target) as d:
        for key, value, key_shape, value_shape in [
            (tf.int64, tf.float32, [], []),
            (tf.int32, tf.float64, [], [2]),
            (tf.string, tf.int64, [], [3]),
            (tf.int64, tf.int64, [2], []),
            (tf.string, tf.bool, [3], [1]),
        ]:
            keys = random_array(rng, key, [22, *key_shape], -1e6, 1e6)
            values = random_array(rng, value, [20, *value_shape])
            given = {"keys": keys[2:], "values": values, "reserved": keys[:2], "fails": True}
            d.steps("dense", dense_table, value_shape=value_shape, **given)


def test_bad_dense_tables(target: str) -> None:
    def size(**changes: Any) -> Any:
        arguments = {"empty_key": np.int64(0), "deleted_key": np.int64(1), **changes}
        handle = raw.AnonymousMutableDenseHashTable(value_dtype=tf.int64, **arguments)
        return raw.LookupTableSizeV2(table_handle=handle)

    matrix = np.ones((1, 1), np.int64)
    with Differential(target) as d:
        d.case("sound", size)
        for changes in [
            {"deleted_key": np.int64(0)},
            {"deleted_key": np.array([1, 2])},
            {"empty_key": matrix * 0, "deleted_key": matrix},
            {"initial_num_buckets": 12},
            {"initial_num_buckets": 2},
            {"max_load_factor": 1.0},
            {"value_shape": [2, 2]},
        ]:
            d.case("bad", size, fails=True, **changes)


@pytest.mark.usefixtures("graph")
def test_a_dense_table_without_a_deleted_key(target: str) -> None:
    table = {"table_handle": raw.MutableDenseHashTable(empty_key="", value_dtype=tf.int32)}
    with connect(target) as session:
        session.run(raw.LookupTableInsert(**table, keys=["a", "b"], values=[1, 2]))
        found = raw.LookupTableFind(**table, keys=["b", "c"], default_value=-1)
        assert session.run(found).tolist() == [2, -1]
