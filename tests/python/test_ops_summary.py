"""Summaries are, byte for byte, the ones that TensorFlow writes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tensorflow as tf

from differential import FLOATS, INTS, Differential, random_array, random_shape, v1
from support import connect

raw = tf.raw_ops


def test_scalars_histograms_and_tensors(target: str) -> None:
    rng = np.random.default_rng(0)
    metadata = tf.compat.v1.SummaryMetadata(display_name="shown")
    metadata.plugin_data.plugin_name = "text"
    with Differential(target) as d:
        for dtype in FLOATS + INTS:
            values = random_array(rng, dtype, random_shape(rng), -100, 100)
            d.op("ScalarSummary", tags=random_array(rng, tf.string, values.shape), values=values)
            d.op("HistogramSummary", tag="weights", values=values)
        d.op("ScalarSummary", tags=np.array([b"a"]), values=np.ones(2), fails=True)
        d.op("HistogramSummary", tag="empty", values=np.ones(0))
        for bad in [np.nan, np.inf]:
            d.op("HistogramSummary", tag="bad", values=np.array([1, bad]), fails=True)
        for dtype in [tf.float32, tf.bool, tf.string]:
            tensor = random_array(rng, dtype, (2, 3))
            d.op("TensorSummary", tensor=tensor)
            serialized = metadata.SerializeToString()
            d.op("TensorSummaryV2", tag="t", tensor=tensor, serialized_summary_metadata=serialized)


def test_images_and_audio(target: str) -> None:
    rng = np.random.default_rng(1)
    with Differential(target) as d:
        for dtype, depth, low in [(tf.uint8, 4, 0), (tf.float32, 1, 0), (tf.float64, 3, -9)]:
            images = random_array(rng, dtype, (4, 5, 6, depth), low, 200)
            if dtype.is_floating:
                images[0, 0, 0, 0] = np.nan
            for count in [1, 3]:
                d.op("ImageSummary", tag="picture", tensor=images, max_images=count)
        for shape in [(1, 2, 2, 2), (2, 2, 3), (1, 0, 2, 3)]:
            d.op("ImageSummary", tag="bad", tensor=np.ones(shape, np.float32), fails=True)
        for dims, rate in [((4, 9), 8000), ((2, 9, 2), 441.5), ((2, 9), 0), ((9,), 1)]:
            clips, fails = random_array(rng, tf.float32, dims, -1.2, 1.2), rate <= 1
            d.op("AudioSummaryV2", tag="a", tensor=clips, sample_rate=np.float32(rate), fails=fails)


def test_merging(target: str) -> None:
    def merged(tags: list[str]) -> tf.Tensor:
        parts = [tf.raw_ops.ScalarSummary(tags=tag, values=1.5) for tag in tags]
        return tf.raw_ops.MergeSummary(inputs=parts)

    with Differential(target) as d:
        d.case("merge", merged, tags=["a", "b", "", ""])
        d.case("merge", merged, tags=["a", "a"], fails=True)
        d.op("MergeSummary", inputs=[np.array(b"\xff")], fails=True)


def open_writer(folder: Any, name: str) -> tuple[Any, Any]:
    writer = raw.SummaryWriter(shared_name=name)
    settings = {"max_queue": 9, "flush_millis": 10**6, "filename_suffix": "v2"}
    return writer, raw.CreateSummaryFileWriter(writer=writer, logdir=folder, **settings)


def events_in(folder: Path) -> list[Any]:
    """Without what differs from one run to the next."""
    (path,) = folder.glob("events.out.tfevents.*.v2")
    events = list(v1.train.summary_iterator(str(path)))
    for event in events:
        assert event.wall_time > 0
        event.ClearField("wall_time")
        event.ClearField("source_metadata")
    return events


@pytest.mark.usefixtures("graph")
def test_event_files(target: str, tmp_path: Path) -> None:
    rng = np.random.default_rng(2)
    folder = v1.placeholder(tf.string)
    writer, create = open_writer(folder, "events")
    at = {"writer": writer, "step": 7}
    metadata = v1.SummaryMetadata(display_name="shown").SerializeToString()
    steps = [create, create]
    for dtype in [tf.float16, tf.float64, tf.int64, tf.uint8]:
        values = random_array(rng, dtype, (2, 3), -20, 20).round()  # So that sums are exact.
        steps += [
            raw.WriteScalarSummary(**at, tag="scalar", value=values[0, 0]),
            raw.WriteHistogramSummary(**at, tag="histogram", values=values),
            raw.WriteSummary(**at, tag="tensor", tensor=values, summary_metadata=metadata),
        ]
    images, sounds = (random_array(rng, tf.float32, s) for s in [(3, 4, 5, 3), (2, 9, 2)])
    images = np.abs(images * 60).round()
    images[:, 0, :2, 0] = [255, np.nan]
    red = np.uint8([255, 0, 0])
    scalar = raw.ScalarSummary(tags="raw", values=1.0)
    steps += [
        raw.WriteSummary(writer=writer, step=0, tag="text", tensor=["a"], summary_metadata=""),
        raw.WriteImageSummary(**at, tag="image", tensor=images, bad_color=red, max_images=2),
        raw.WriteAudioSummary(**at, tag="audio", tensor=sounds, sample_rate=8000.0),
        raw.WriteRawProtoSummary(**at, tensor=[scalar, scalar]),
        raw.WriteGraphSummary(**at, tensor=v1.GraphDef(version=3).SerializeToString()),
        raw.ImportEvent(writer=writer, event=v1.Event(wall_time=1, step=-2).SerializeToString()),
        raw.FlushSummaryWriter(writer=writer),
    ]
    written = []
    for name, runner in [("ours", target), ("theirs", "")]:
        with connect(runner) as session:
            for step in steps:
                session.run(step, {folder: str(tmp_path / name / "new")})
            written.append(events_in(tmp_path / name / "new"))
    for ours, theirs in zip(*written, strict=True):
        assert str(ours) == str(theirs)
    assert len(written[0]) == 19


def test_bad_events(target: str, tmp_path: Path) -> None:
    def attempt(name: str, write: Callable[[Any], Any]) -> list[Any]:
        writer, create = open_writer(str(tmp_path), name)
        step = write(writer)
        return [step, create, step, raw.CloseSummaryWriter(writer=writer), step]

    writes: dict[str, Callable[[Any], Any]] = {
        "sound": lambda w: raw.WriteScalarSummary(writer=w, step=1, tag="t", value=1.0),
        "nan": lambda w: raw.WriteHistogramSummary(writer=w, step=1, tag="t", values=[np.nan]),
        "summary": lambda w: raw.WriteRawProtoSummary(writer=w, step=1, tensor=b"\xff"),
        "graph": lambda w: raw.WriteGraphSummary(writer=w, step=1, tensor=b"\xff"),
        "event": lambda w: raw.ImportEvent(writer=w, event=b"\xff"),
    }
    with Differential(target) as d:
        for name, write in writes.items():
            d.steps(name, attempt, name=name, write=write, fails=True)
