"""Summaries are, byte for byte, the ones that TensorFlow writes."""

import numpy as np
import tensorflow as tf

from differential import FLOATS, INTS, Differential, random_array, random_shape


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
