"""File, reader and checkpoint ops against TensorFlow, which must also read what Headrace writes."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import (
    COMPLEX,
    FLOATS,
    INTS,
    Differential,
    assert_close,
    random_array,
    random_shape,
    v1,
)

pytestmark = pytest.mark.usefixtures("graph")

raw = tf.raw_ops
COUNTERS = ("RecordsProduced", "WorkUnitsCompleted")


def text(value: Any) -> np.ndarray:
    return np.array(value if isinstance(value, list) else str(value), object)


def test_files(target: str, tmp_path: Path) -> None:
    for name in ("a/x.txt", "a/.y.txt", "b/x.txt", "b/z.bin"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(name.encode() + b"\0\r\n")

    with Differential(target) as d:
        for path in (tmp_path / "a/x.txt", f"file://{tmp_path}/b/z.bin"):
            d.op("ReadFile", filename=text(path))
        for path in (tmp_path / "absent", tmp_path, "nope://x"):
            d.op("ReadFile", filename=text(path), fails=True)
        d.op("ReadFile", filename=text(["a", "b"]), fails=True)
        d.op("WriteFile", filename=text(tmp_path), contents=text(""), fails=True)
        for pattern in ("*/*.txt", "[ab]/?.*", "a/x.txt", "?", "c/*", "*/z.bin"):
            d.op("MatchingFiles", pattern=text(tmp_path / pattern))
        d.op("MatchingFiles", pattern=text([f"{tmp_path}/b/*", f"{tmp_path}/*/x*"]))
        d.op("ShardedFilename", basename=text("x"), shard=np.int32(3), num_shards=np.int32(123456))
        d.op("ShardedFilespec", basename=text("x"), num_shards=np.int32(4))
    with v1.Session(target) as session:
        for contents in (b"long at first", b"short"):
            session.run(tf.io.write_file(str(tmp_path / "c/d/new"), contents))
    assert (tmp_path / "c/d/new").read_bytes() == b"short"


def test_readers(target: str, tmp_path: Path) -> None:
    contents = b"\xef\xbb\xbfhead\r\none\r\n\r\nlast"
    (plain := tmp_path / "plain").write_bytes(contents)
    (zipped := tmp_path / "zipped").write_bytes(gzip.compress(contents))
    (empty := tmp_path / "empty").write_bytes(b"")
    with tf.io.TFRecordWriter(records := str(tmp_path / "records"), "ZLIB") as writer:
        for record in (b"a", b"", b"ccc"):
            writer.write(record)

    def read_all(op: str, files: list[Any], **attrs: Any) -> list[Any]:
        version = "V2" if op.endswith("V2") else ""
        reader = {"reader_handle": getattr(raw, op)(**attrs)}
        handle = getattr(raw, f"FIFOQueue{version}")(component_types=[tf.string], shapes=[[]])

        def call(name: str, **arguments: Any) -> Any:
            return getattr(raw, name + version)(**arguments)

        state = call("ReaderSerializeState", **reader)
        counts = [call(f"ReaderNum{what}", **reader) for what in COUNTERS]
        return [
            call("QueueEnqueueMany", handle=handle, components=[list(map(str, files))]),
            call("QueueClose", handle=handle),
            call("ReaderRead", **reader, queue_handle=handle),
            state,
            call("ReaderRestoreState", **reader, state=state),
            *[call("ReaderReadUpTo", **reader, queue_handle=handle, num_records=3), counts] * 5,
            call("ReaderReset", **reader),
            counts,
        ]

    layout = {"header_bytes": 3, "record_bytes": 4, "footer_bytes": 2}
    with Differential(target) as d:
        for op, files, attrs in [
            ("IdentityReaderV2", ["a", "b", "c"], {}),
            ("WholeFileReader", [plain, empty, tmp_path / "absent", plain], {}),
            ("WholeFileReaderV2", [plain], {}),
            ("TextLineReaderV2", [plain, empty, plain], {}),
            ("TextLineReaderV2", [empty, plain], {"skip_header_lines": 1}),
            ("TFRecordReaderV2", [records, records], {"compression_type": "ZLIB"}),
            ("FixedLengthRecordReaderV2", [plain], {**layout, "hop_bytes": 3}),
            ("FixedLengthRecordReaderV2", [plain], {**layout, "hop_bytes": 7}),
            ("FixedLengthRecordReaderV2", [zipped] * 2, {**layout, "encoding": "GZIP"}),
        ]:
            d.steps(op, read_all, fails=True, op=op, files=files, **attrs)


def save(prefix: Any, tensors: dict[str, Any], slices: list[str] | None = None) -> Any:
    return raw.SaveV2(
        prefix=str(prefix),
        tensor_names=list(tensors),
        shape_and_slices=slices or [""] * len(tensors),
        tensors=list(tensors.values()),
    )


def restore(prefix: Any, name: str, dtype: Any, part: str = "") -> Any:
    return raw.RestoreV2(
        prefix=str(prefix), tensor_names=[name], shape_and_slices=[part], dtypes=[dtype]
    )[0]


@pytest.mark.parametrize("headrace_writes", [True, False])
def test_checkpoints_travel_both_ways(target: str, tmp_path: Path, headrace_writes: bool) -> None:
    rng = np.random.default_rng(1)
    dtypes = {t.name: t for t in [*FLOATS, *COMPLEX, *INTS, tf.bool, tf.string]}
    values = {n: random_array(rng, t, random_shape(rng, None, 0)) for n, t in dtypes.items()}
    table = random_array(rng, tf.int32, (70, 200, 3))
    optional = raw.OptionalFromValue(components=[tf.constant([1.5, 2])])
    parts = [tmp_path / "parts" / str(shard) for shard in range(3)]
    saves = [
        save(parts[0], {**values, "optional": optional}),
        save(parts[1], {"t\0": table[:65]}, ["70 200 3 0,65:-:-"]),
        save(parts[2], {"t\0": table[65:]}, ["70 200 3 65,5:0,200:-"]),
    ]
    prefix = tmp_path / "model"
    with tf.control_dependencies(saves):
        merge = raw.MergeV2Checkpoints(
            checkpoint_prefixes=list(map(str, parts)), destination_prefix=str(prefix)
        )
    fetches = {name: restore(prefix, name, dtype) for name, dtype in dtypes.items()}
    fetches["table"] = restore(prefix, "t\0", tf.int32)
    fetches["corner"] = restore(prefix, "t\0", tf.int32, "70 200 3 60,7:-:1,2")
    (fetches["optional"],) = raw.OptionalGetValue(
        optional=restore(prefix, "optional", tf.variant),
        output_types=[tf.float32],
        output_shapes=[[2]],
    )
    writer, reader = (target, "") if headrace_writes else ("", target)
    with v1.Session(writer) as session:
        for _ in range(2):  # The second replaces the first.
            session.run(merge)
    assert len(list(tmp_path.iterdir())) == 4
    with v1.Session(reader) as session:
        got = session.run(fetches)
    values |= {"table": table, "corner": table[60:67, :, 1:], "optional": np.float32([1.5, 2])}
    for name, want in values.items():
        assert_close(np.asarray(got[name], want.dtype), want, tolerance=0)


def test_checkpoint_errors(target: str, tmp_path: Path) -> None:
    prefix, other, rows = tmp_path / "model", tmp_path / "other", np.ones((2, 3), np.float32)
    with v1.Session() as session:
        session.run(save(prefix, {"whole": rows, "part": rows}, ["", "5 3 1,2:-"]))
    with Differential(target) as d:
        for name, dtype, part in [
            ("absent", tf.float32, ""),
            ("whole", tf.int32, ""),
            ("whole", tf.float32, "3 3 0,1:-"),
            ("part", tf.float32, ""),
            ("part", tf.float32, "5 3 2,2:-"),
        ]:
            d.case("restore", restore, prefix=prefix, name=name, dtype=dtype, part=part, fails=True)
        d.case("row", restore, prefix=prefix, name="whole", dtype=tf.float32, part="2 3 1,1:-")
        d.case("no checkpoint", restore, prefix=other, name="x", dtype=tf.float32, fails=True)
        for part in ("5 3 0,3:-", "5 3 4,2:-", "5 3 x:-", "5 3 -", "5"):
            d.case("save", save, prefix=other, tensors={"x": rows}, slices=[part], fails=True)
        merge = {"checkpoint_prefixes": text([str(other)]), "destination_prefix": text(prefix)}
        d.op("MergeV2Checkpoints", **merge, fails=True)
        d.op("MergeV2Checkpoints", **merge, allow_missing_files=True, fails=True)
