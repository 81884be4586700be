"""Sound files, their features and connectionist temporal classification against TensorFlow."""

import io
import itertools
import wave
from typing import Any

import numpy as np
import tensorflow as tf

from differential import Differential, random_array


def wav_file(samples: np.ndarray, rate: int = 16_000) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setnchannels(samples.shape[1])
        file.setsampwidth(samples.itemsize)
        file.setframerate(rate)
        file.writeframes(samples.tobytes())
    return buffer.getvalue()


def text(contents: bytes) -> np.ndarray:
    return np.array(contents, object)


def test_wav_files(target: str) -> None:
    rng = np.random.default_rng(0)
    with Differential(target) as d:
        for shape in [(0, 1), (7, 1), (50, 3)]:
            contents = text(wav_file(random_array(rng, tf.int16, shape, -32768, 32767)))
            for channels, samples in [(-1, -1), (1, 5), (4, 60), (0, 0)]:
                sizes = {"desired_channels": channels, "desired_samples": samples}
                d.op("DecodeWav", contents=contents, tolerance=0, **sizes)
            audio = random_array(rng, tf.float32, shape, -1.2, 1.2)
            d.op("EncodeWav", audio=audio, sample_rate=np.int32(44_100))
        good = wav_file(np.arange(8, dtype=np.int16).reshape(4, 2))
        junk = b"JUNK\4\0\0\0abcd"
        d.op("DecodeWav", contents=text(good[:12] + junk + good[12:36] + junk + good[36:] + junk))
        eight_bits = wav_file(np.ones((4, 1), np.uint8))
        for bad in [b"", good[:30], good[:36], good[:-3], good + good[36:], eight_bits]:
            d.op("DecodeWav", contents=text(bad), fails=True)
        d.op("DecodeWav", contents=np.array([good], object), fails=True)
        for shape, rate in [((4,), 8000), ((4, 0), 8000), ((4, 1), 0)]:
            d.op("EncodeWav", audio=np.ones(shape, "f"), sample_rate=np.int32(rate), fails=True)


def test_spectrograms_and_cepstra(target: str) -> None:
    rng = np.random.default_rng(1)
    with Differential(target) as d:
        for size, stride, squared in [
            (2, 1, False),
            (64, 70, True),
            (100, 33, False),
            (999, 1, True),
        ]:
            audio = random_array(rng, tf.float32, (500, 2), -1, 1)
            options = {"window_size": size, "stride": stride, "magnitude_squared": squared}
            d.op("AudioSpectrogram", input=audio, **options)
        d.op("AudioSpectrogram", input=audio[:, 0], window_size=8, stride=1, fails=True)

        powers = random_array(rng, tf.float32, (2, 3, 257), 0, 9)
        powers[0, 0] = 0
        for rate in np.array([4000, 8000, 16_000, 44_100], np.int32):
            d.op("Mfcc", spectrogram=powers, sample_rate=rate)
        usual = {"spectrogram": powers, "sample_rate": np.int32(22_050)}
        d.op("Mfcc", **usual, lower_frequency_limit=0, upper_frequency_limit=11_025)
        d.op("Mfcc", **usual, filterbank_channel_count=5, dct_coefficient_count=5)
        wrongs: list[dict[str, Any]] = [
            {"spectrogram": powers[0]},
            {"spectrogram": powers[..., :1]},
            {"sample_rate": np.int32(0)},
            {"lower_frequency_limit": 5000},
            {"dct_coefficient_count": 41},
        ]
        for wrong in wrongs:
            d.op("Mfcc", **usual | wrong, fails=True)


def labelled(rows: list[list[int]]) -> dict[str, np.ndarray]:
    indices = [(b, i) for b, row in enumerate(rows) for i in range(len(row))]
    return {
        "labels_indices": np.array(indices, np.int64).reshape(-1, 2),
        "labels_values": np.array([label for row in rows for label in row], np.int32),
    }


def test_ctc_loss(target: str) -> None:
    rng = np.random.default_rng(2)
    lengths = np.array([12, 9, 3, 5], np.int32)
    # The third cannot be spelt if repeats merge, and the fourth ends in padding.
    rows = [[0, 1, 1, 2, 0], [3], [2, 2, 1], [1, 0, 4, 9]]
    with Differential(target) as d:
        for dtype, collapse, merge in itertools.product(
            ["float32", "float64"], *[[False, True]] * 2
        ):
            usual = {"inputs": random_array(rng, dtype, (12, 4, 5)), "sequence_length": lengths}
            options = {"preprocess_collapse_repeated": collapse, "ctc_merge_repeated": merge}
            # TensorFlow takes an exponential of its gradient in single precision.
            d.op("CTCLoss", **usual, **labelled(rows), **options, tolerance=1e-4)
        usual |= labelled(rows)
        short = usual | {"sequence_length": np.array([4, 0, 3, 5], np.int32)}
        d.op("CTCLoss", **short, ignore_longer_outputs_than_inputs=True, tolerance=1e-4)
        for wrong in [
            short,
            {"sequence_length": lengths + 1},
            {"sequence_length": lengths[:3]},
            {"inputs": np.ones((12, 4))},
            {"labels_indices": usual["labels_indices"][::-1]},
            labelled([*rows, [0]]),
            *(labelled([row, *rows[1:]]) for row in [[], [-1], [4, 0]]),
        ]:
            d.op("CTCLoss", **usual | wrong, fails=True)


def test_ctc_decoders(target: str) -> None:
    rng = np.random.default_rng(3)
    with Differential(target) as d:
        for dtype, classes, merge in itertools.product(
            ["float32", "float64"], [3, 11], [False, True]
        ):
            usual = {
                "inputs": random_array(rng, dtype, (20, 6, classes), -5, 5),
                "sequence_length": rng.integers(3, 21, 6, np.int32),
                "merge_repeated": merge,
            }
            for blank in [-1, 0]:
                d.op("CTCGreedyDecoder", **usual, blank_index=blank)
            # TensorFlow adds probabilities in single precision.
            for width, paths in [(1, 1), (4, 3), (100, 2)]:
                d.op(
                    "CTCBeamSearchDecoder",
                    **usual,
                    beam_width=width,
                    top_paths=paths,
                    tolerance=1e-4,
                )
        empty = usual | {"sequence_length": np.zeros(6, np.int32)}
        d.op("CTCGreedyDecoder", **empty)
        d.op("CTCBeamSearchDecoder", **empty, beam_width=2, top_paths=1)
        d.op("CTCBeamSearchDecoder", **empty, beam_width=2, top_paths=2, fails=True)
        d.op("CTCBeamSearchDecoder", **usual, beam_width=2, top_paths=3, fails=True)
        d.op("CTCGreedyDecoder", **usual, blank_index=11, fails=True)
        for wrong in [np.full(6, 21, np.int32), np.ones(5, np.int32), np.ones((6, 1), np.int32)]:
            d.op("CTCGreedyDecoder", **usual | {"sequence_length": wrong}, fails=True)
