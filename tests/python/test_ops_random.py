"""Seeded random ops give TensorFlow's numbers, on repeated calls too."""

from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from differential import FLOATS, Differential, random_array, random_shape

SEED = np.array([7, -3])
KEY = {
    "key": np.array([2**63 + 5], np.uint64),
    "counter": np.array([2**64 - 3, 9], np.uint64),
    "alg": np.int32(1),
}
WORDS = [tf.int32, tf.int64, tf.uint32, tf.uint64]


def seeded(d: Differential, op: str, **arguments: Any) -> None:
    """Runs a stateful op three times."""
    d.steps(op, lambda **fed: [getattr(tf.raw_ops, op)(seed=3, seed2=4, **fed)] * 3, **arguments)


def test_uniform_and_normal(target: str) -> None:
    rng = np.random.default_rng(0)
    names = {
        "RandomUniform": "StatelessRandomUniform",
        "RandomStandardNormal": "StatelessRandomNormal",
        "TruncatedNormal": "StatelessTruncatedNormal",
    }
    with Differential(target) as d:
        for stateful, stateless in names.items():
            shapes = [(0, 2), random_shape(rng), (3, 20001), random_shape(rng), (1027,)]
            for dtype, sizes in zip([tf.float32, *FLOATS], shapes, strict=True):
                common = {"shape": np.array(sizes, np.int32), "dtype": dtype, "tolerance": 1e-6}
                seeded(d, stateful, **common)
                d.op(stateless, seed=SEED.astype(np.int32), **common)
                d.op(f"{stateless}V2", **KEY, **common)
        for shape in [np.array([-1]), np.array(3), np.array([2**40, 2**40])]:
            seeded(d, "RandomUniform", shape=shape, dtype=tf.float32, fails=True)
        d.op("StatelessRandomNormal", shape=[2], seed=np.arange(3), fails=True)
        for wrong in [{"alg": np.int32(2)}, {"key": np.zeros(2, np.uint64)}]:
            d.op("StatelessRandomNormalV2", shape=[2], **KEY | wrong, fails=True)
        d.op("StatelessRandomGetKeyCounter", seed=SEED)
        d.op("StatelessRandomGetKeyCounterAlg", seed=SEED)
        d.op("StatelessRandomGetAlg")


def test_integers(target: str) -> None:
    with Differential(target) as d:
        for kind in [np.int32, np.int64]:
            for low, high in [(-5, 1000), (np.iinfo(kind).min, np.iinfo(kind).max), (4, 4)]:
                common = {"shape": [1031], "minval": kind(low), "maxval": kind(high)}
                seeded(d, "RandomUniformInt", **common, fails=low == high)
                d.op("StatelessRandomUniformInt", seed=SEED, **common, fails=low == high)
                d.op("StatelessRandomUniformIntV2", **KEY, **common, fails=low == high)
        seeded(d, "RandomUniformInt", shape=[0], minval=np.int32(1), maxval=np.int32(0))
        for dtype in WORDS:
            d.op("StatelessRandomUniformFullInt", shape=[3, 11], seed=SEED, dtype=dtype)
            d.op("StatelessRandomUniformFullIntV2", shape=[3, 11], **KEY, dtype=dtype)
        d.case("NonDeterministicInts", lambda: tf.shape(tf.raw_ops.NonDeterministicInts(shape=[3])))


def test_gamma_poisson_and_binomial(target: str) -> None:
    with Differential(target) as d:
        for kind in [np.float16, np.float32, np.float64]:
            alpha = np.array([[0.3, 1], [2.5, 80]], kind)
            seeded(d, "RandomGamma", shape=[50], alpha=alpha)
            d.op("StatelessRandomGammaV2", shape=[9, 2, 2], seed=SEED, alpha=alpha)
            d.op("StatelessRandomGammaV3", shape=[9, 2, 2], **KEY, alpha=alpha)
            counts = np.array([[0], [7], [100], [2000]], kind)
            probs = np.array([0, 0.01, 0.1, 0.5, 0.8, 1], kind)
            d.op("StatelessRandomBinomial", shape=[9, 4, 6], seed=SEED, counts=counts, probs=probs)
        for dtype in [tf.float16, tf.float32, tf.float64, tf.int32, tf.int64]:
            rates = np.array([0, 3.5, 10, 47, 5000], dtype.as_numpy_dtype)
            seeded(d, "RandomPoissonV2", shape=[40], rate=rates, dtype=dtype)
            d.op("StatelessRandomPoisson", shape=[40, 5], seed=SEED, lam=rates, dtype=tf.int32)
            seeded(d, "RandomPoissonV2", shape=[2], rate=np.array([np.inf, -1]), dtype=dtype)
        seeded(d, "RandomGamma", shape=[0], alpha=np.ones(2))
        d.op("StatelessRandomGammaV2", shape=[2, 3], seed=SEED, alpha=np.ones(2), fails=True)


def test_truncation_to_any_interval(target: str) -> None:
    """The tensors are small, since TensorFlow's numbers for larger ones depend on its threads."""
    with Differential(target) as d:
        for kind in [np.float32, np.float64]:
            for low, high in [(-9, 9), (0.5, 1.5), (6, np.inf), (-np.inf, -2), (2, 1)]:
                common = {"minvals": kind(low), "maxvals": kind(high), "fails": low > high}
                means, scale = np.array([1, 0.5], kind), kind(2)
                op = "ParameterizedTruncatedNormal"
                seeded(d, op, shape=[2, 5], means=means, stdevs=scale, **common)
                seeded(d, op, shape=[7], means=means[0], stdevs=scale, **common)
                d.op(
                    f"Stateless{op}", shape=[5, 2], seed=SEED, means=means, stddevs=scale, **common
                )


def test_choices_and_shuffles(target: str) -> None:
    rng = np.random.default_rng(1)
    with Differential(target) as d:
        for dtype in FLOATS:
            logits = random_array(rng, dtype, (3, 5))
            logits[0, 1] = -np.inf
            seeded(d, "Multinomial", logits=logits, num_samples=6)
            d.op(
                "StatelessMultinomial",
                logits=logits,
                num_samples=7,
                seed=SEED,
                output_dtype="int32",
            )
        seeded(d, "Multinomial", logits=np.ones((2, 0)), num_samples=1, fails=True)
        seeded(d, "Multinomial", logits=np.ones((2, 2)), num_samples=np.int32(-1), fails=True)
        for dtype in [tf.int8, tf.string, tf.complex128]:
            for shape in [(), (1, 3), (4, 0), (23,), (6, 2, 3)]:
                value = random_array(rng, dtype, shape)
                seeded(d, "RandomShuffle", value=value)
                d.op("StatelessShuffle", value=value, **KEY)


def test_generator_objects(target: str) -> None:
    def draws() -> list[Any]:
        state = tf.Variable([-100, 2, 3], dtype=tf.int64)
        ops, common = tf.raw_ops, {"resource": state.handle, "algorithm": 1}
        return [
            state.initializer,
            ops.RngReadAndSkip(resource=state.handle, alg=1, delta=5),
            ops.RngSkip(**common, delta=2),
            ops.StatefulUniform(**common, shape=[5]),
            ops.StatefulStandardNormalV2(**common, shape=[5], dtype=tf.float64),
            ops.StatefulTruncatedNormal(**common, shape=[5]),
            ops.StatefulUniformFullInt(**common, shape=[5]),
            ops.StatefulUniformInt(**common, shape=[5], minval=3, maxval=90),
            ops.StatefulRandomBinomial(**common, shape=[5, 2], counts=[9.0, 200], probs=0.3),
            state.read_value(),
        ]

    with Differential(target) as d:
        d.steps("generator", draws)


def test_candidate_samplers(target: str, tmp_path: Path) -> None:
    classes = np.array([[0, 3], [3, 9], [11, 3]])
    counts = [5.0, 1, 9, 2, 2, 30, 1, 4, 4, 7]
    vocabulary = tmp_path / "vocabulary"
    vocabulary.write_text("".join(f"word,{count}\n" for count in counts))
    samplers: list[tuple[str, dict[str, Any]]] = [
        ("Uniform", {}),
        ("LogUniform", {}),
        ("LearnedUnigram", {}),
        ("ThreadUnsafeUnigram", {}),
        ("FixedUnigram", {"unigrams": counts, "num_reserved_ids": 2, "distortion": 0.75}),
        ("FixedUnigram", {"vocab_file": str(vocabulary), "num_reserved_ids": 2}),
    ]
    with Differential(target) as d:
        for unique in [False, True]:
            common = {"true_classes": classes, "num_true": 2, "unique": unique}
            seeded(d, "AllCandidateSampler", num_sampled=12, **common)
            for kind, attrs in samplers:
                seeded(d, f"{kind}CandidateSampler", num_sampled=7, range_max=12, **common, **attrs)
        for sampled, limit in [(13, 12), (2, 11)]:
            sizes = {"num_sampled": sampled, "range_max": limit}
            seeded(d, "UniformCandidateSampler", **sizes, **common, fails=True)
        seeded(d, "AllCandidateSampler", num_sampled=5, **common, fails=True)
        for width in [2, 3]:
            hits = {"true_classes": classes, "sampled_candidates": np.array([9, 3, 4, 3])}
            d.op("ComputeAccidentalHits", **hits, num_true=width, fails=width != 2)
