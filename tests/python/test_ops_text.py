"""Strings and the formats parsed out of them, against TensorFlow."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf
from google.protobuf import json_format

from differential import COMPLEX, FLOATS, INTS, Differential, random_array

raw = tf.raw_ops
FEATURE_TYPES = {"f": tf.float32, "i": tf.int64, "s": tf.string}


def strings(*values: str | bytes) -> np.ndarray:
    return np.array([x.encode() if isinstance(x, str) else x for x in values], object)


def random_text(
    rng: np.random.Generator, shape: Sequence[int], alphabet: str = "abAé€😀 ,\t", shortest: int = 0
) -> np.ndarray:
    sizes = rng.integers(shortest, 9, shape).flat
    return strings(*("".join(rng.choice(list(alphabet), size)) for size in sizes)).reshape(shape)


def test_joining(target: str) -> None:
    rng = np.random.default_rng(1)
    x = random_text(rng, (2, 3, 4))
    with Differential(target) as d:
        d.op("StringJoin", inputs=[random_text(rng, ()), x, x[::-1]], separator="--")
        d.op("StringJoin", inputs=[x, x[0]], fails=True)
        for axes in [[], [1], [0, 2], [-1, 0], [1, 2, 0], [0, -3], [3]]:
            for given, keep in [(x, False), (x, True), (x[:, :0], False)]:
                how = {"reduction_indices": np.array(axes, np.int32), "keep_dims": keep}
                d.op("ReduceJoin", inputs=given, **how, separator="/", fails=axes in ([0, -3], [3]))
        for count in [4, 1]:
            how = {"segment_ids": rng.integers(0, 3, (2, 3)), "num_segments": np.int32(count)}
            d.op("UnsortedSegmentJoin", inputs=x + b"!", **how, separator="/", fails=count == 1)
        for pad, widths in [(0, [3]), (-1, [1, 3]), (1, [2, 5]), (1, [6])]:
            d.op(
                "StringNGrams",
                data=x.ravel()[:9],
                data_splits=np.array([0, 5, 5, 7, 9]),
                separator="|",
                ngram_widths=widths,
                left_pad="<",
                right_pad=">",
                pad_width=pad,
                preserve_short_sequences=pad >= 0,
            )


def test_cutting(target: str) -> None:
    rng = np.random.default_rng(2)
    x = random_text(rng, [40])
    with Differential(target) as d:
        for separator in ["", " ", ", ", "ab"]:
            for skip in [True, False]:
                d.op("StringSplit", input=x, delimiter=separator, skip_empty=skip)
            for limit in [-1, 0, 1, 2]:
                d.op("StringSplitV2", input=x, sep=separator, maxsplit=limit)
        d.op("StringSplit", input=x.reshape(4, 10), delimiter=" ", fails=True)
        d.op("StringStrip", input=x)
        long = random_text(rng, (3, 4), shortest=3)
        for unit in ["BYTE", "UTF8_CHAR"]:
            d.op("StringLength", input=x, unit=unit)
            for given, shape in [(long, ()), (long, (4,)), (long[0], (3, 1)), (long, (3, 4))]:
                part = {"pos": rng.integers(-3, 4, shape), "len": rng.integers(0, 6, shape)}
                d.op("Substr", input=given, **part, unit=unit)
            for pos, size in [(1, -1), (99, 1), (-99, 1), ([0, 1], [1, 1]), (0, [1])]:
                part = {"pos": np.array(pos), "len": np.array(size)}
                d.op("Substr", input=long, **part, unit=unit, fails=size != -1)


def test_regular_expressions(target: str) -> None:
    x = random_text(np.random.default_rng(3), (5, 6), "abé ")
    with Differential(target) as d:
        for pattern in ["a.*", "(a|b)+ ?", ""]:
            for kind in ["Regex", "StaticRegex"]:
                given = {"input": x, "pattern": pattern}
                d.op(kind + "FullMatch", **given)
                for everywhere in [True, False]:
                    d.op(kind + "Replace", **given, rewrite=r"<\0>", replace_global=everywhere)
        d.op("RegexFullMatch", input=x, pattern="(", fails=True)


def test_unicode(target: str) -> None:
    x = strings("Straße ﬁn É", "İΑΣ ΣΑ", "Привет 😀", "", b"a\xffb\xe2\x82c\xed\xa0\x80\x01\xf0")
    points = np.array([65, 0xE9, 0x20AC, 0x1F600, 66, 0x110000, -1], np.int32)
    with Differential(target) as d:
        for op in ["StringLower", "StringUpper"]:
            for encoding in ["", "utf-8", "latin-1"]:
                d.op(op, input=x, encoding=encoding, fails=encoding == "latin-1")
        for errors in ["replace", "ignore", "strict"]:
            how = {"errors": errors, "replacement_char": 63, "fails": errors == "strict"}
            for op, control in [("UnicodeDecode", True), ("UnicodeDecodeWithOffsets", False)]:
                d.op(op, input=x, input_encoding="UTF-8", replace_control_characters=control, **how)
            for encoding in ["UTF-8", "UTF-16-BE", "UTF-32-BE"]:
                rows = {"input_values": points, "input_splits": np.array([0, 2, 2, 7])}
                d.op("UnicodeEncode", **rows, output_encoding=encoding, **how)


def test_hashes(target: str) -> None:
    rng = np.random.default_rng(4)
    x = strings(*(rng.bytes(size) for size in range(300)))
    with Differential(target) as d:
        for buckets in [10, 2**63 - 1]:
            d.op("StringToHashBucket", string_tensor=x, num_buckets=buckets)
            d.op("StringToHashBucketFast", input=x, num_buckets=buckets)
            d.op("StringToHashBucketStrong", input=x, num_buckets=buckets, key=[-7, 2**40])
        for data in [x, x.reshape(100, 3), x.reshape(300, 1), rng.random((3, 5)), np.int32(1)]:
            d.op("Fingerprint", data=data, method="farmhash64", fails=data.ndim == 0)


def test_formatting(target: str) -> None:
    rng = np.random.default_rng(5)
    styles: list[dict[str, Any]] = [
        {},
        {"width": 9, "fill": "0"},
        {"width": 7, "fill": "-", "precision": 2},
        {"scientific": True},
        {"shortest": True, "fill": "+"},
    ]
    with Differential(target) as d:
        for dtype in [*FLOATS, *COMPLEX, *INTS, tf.bool, tf.string]:
            x = random_array(rng, dtype, (2, 5), -100, 100)
            for style in styles if dtype.is_floating or dtype.is_complex else styles[:2]:
                d.op("AsString", input=x, **style)
            if not dtype.is_complex:  # TensorFlow prints these as question marks.
                d.op("StringFormat", inputs=[x], summarize=2)
        odd = np.array([np.nan, np.inf, -np.inf, -0.0, 1e-30, 1e30, 0.1], np.float32)
        for style in styles:
            d.op("AsString", input=odd, **style)
        inputs = [odd, np.arange(60).reshape(5, 3, 4), np.array(b'a"\n', object), np.ones((2, 1))]
        for summarize in [-1, 1, 3]:
            d.op("StringFormat", inputs=inputs, template="%s and %s%s: %s.", summarize=summarize)


def test_decoding(target: str) -> None:
    rng = np.random.default_rng(6)
    numbers = ["12", " -7\n", "+3", "0x1p3", "1e50", "-inf", "nan", "3000000000", "", "1 2"]
    blobs = strings(*(rng.bytes(size) for size in range(12)))
    with Differential(target) as d:
        for dtype in [tf.float32, tf.float64, tf.int32, tf.int64, tf.uint32, tf.uint64]:
            for text in numbers:
                d.op("StringToNumber", string_tensor=strings(text), out_type=dtype, fails=None)
        whole = strings(*(rng.integers(32, 64, 16, np.uint8).tobytes() for _ in range(3)))
        for little in [True, False]:
            for dtype in [*FLOATS, *COMPLEX, tf.uint8, tf.int16, tf.int64]:
                d.op("DecodeRaw", bytes=whole, out_type=dtype, little_endian=little)
            how = {"fixed_length": np.int32(8), "out_type": tf.int32, "little_endian": little}
            d.op("DecodePaddedRaw", input_bytes=blobs[[0, 4, 8, 11]], **how)
        for given in [blobs[:1], blobs[:0], blobs[3:4], blobs[[2, 4]]]:
            d.op("DecodeRaw", bytes=given, out_type=tf.int16, fails=None)
        for pad in [True, False]:
            d.op("EncodeBase64", input=blobs, pad=pad)
        d.op("DecodeBase64", input=strings(*map(base64.urlsafe_b64encode, blobs)))
        for text in ["YQ", "YR", "YQ=", "Y", "Y Q=", "YQ..", "a+b/", "====", "YQ==YQ=="]:
            d.op("DecodeBase64", input=strings(text), fails=None)


def test_tensor_protos(target: str) -> None:
    rng = np.random.default_rng(7)

    def round_trip(x: Any) -> Any:
        serialized = raw.SerializeTensor(tensor=x)
        return serialized, raw.ParseTensor(serialized=serialized, out_type=x.dtype)

    with Differential(target) as d:
        for dtype in [tf.float16, tf.float64, tf.int8, tf.complex64, tf.bool, tf.string]:
            for shape in [(), (2, 3), (0, 2)]:
                d.case("SerializeTensor", round_trip, x=random_array(rng, dtype, shape))
        for serialized in [b"junk", b"", tf.make_tensor_proto(1).SerializeToString()]:
            d.op("ParseTensor", serialized=serialized, out_type=tf.float32, fails=True)


def test_csv(target: str) -> None:
    rng = np.random.default_rng(8)
    records = strings('1, 2.5,"a,""b"""', ",NA,", '"7",-1e3,x y', "\r\n3,4,\n")
    defaults = [np.array([9]), np.float32(0.5), strings("none")]
    with Differential(target) as d:
        d.op("DecodeCSV", records=records[:3], record_defaults=defaults, na_value="NA")
        d.op("DecodeCSV", records=records, record_defaults=defaults[:1], select_cols=[0])
        d.op(
            "DecodeCSV", records=records, record_defaults=defaults[:1], select_cols=[5], fails=True
        )
        d.op("DecodeCSV", records=strings(""), record_defaults=[strings()], fails=True)
        for i, record in enumerate(random_text(rng, [150], 'aaa,,""\n')):
            d.op(
                "DecodeCSV",
                records=strings(record),
                record_defaults=[strings("-")] * 2,
                use_quote_delim=i % 4 != 0,
                select_cols=[0, 2] if i % 3 == 0 else [],
                fails=None,
            )


def fill(rng: np.random.Generator, feature: Any, kind: str, size: int) -> None:
    values = random_array(rng, FEATURE_TYPES[kind], [size], -1e6, 1e6).tolist()
    lists = {"f": feature.float_list, "i": feature.int64_list, "s": feature.bytes_list}
    lists[kind].SetInParent()
    lists[kind].value.extend(values)


def fill_features(rng: np.random.Generator, features: Any, complete: bool) -> None:
    """Gives each dtype a feature of four values, one of some pairs, and one of any length."""
    for kind in FEATURE_TYPES:
        sizes = {"fixed": 4, "pairs": 2 * rng.integers(0, 3), "any": rng.integers(0, 4)}
        for name, size in sizes.items():
            if rng.random() < 0.7 or (complete and name == "fixed"):
                fill(rng, features.feature[kind + name], kind, size)


def random_example(rng: np.random.Generator) -> Any:
    example = tf.train.Example()
    fill_features(rng, example.features, complete=False)
    return example


def random_sequence(rng: np.random.Generator) -> bytes:
    example = tf.train.SequenceExample()
    fill_features(rng, example.context, complete=True)
    for kind in FEATURE_TYPES:
        for name in ["fixed", "any"]:
            for _ in range(rng.integers(0, 4)):
                feature = example.feature_lists.feature_list[kind + name].feature.add()
                fill(rng, feature, kind, 4 if name == "fixed" else rng.integers(0, 4))
    return example.SerializeToString(deterministic=True)


def components(parsed: Any) -> list[Any]:
    return tf.nest.flatten(parsed, expand_composites=True)


def test_examples(target: str) -> None:
    rng = np.random.default_rng(9)
    examples = [random_example(rng) for _ in range(6)]
    batch = strings(*(example.SerializeToString(deterministic=True) for example in examples))
    batch[0] += batch[1]
    requests: list[dict[str, Any]] = [{}, {}]
    for kind, dtype in FEATURE_TYPES.items():
        default = random_array(rng, dtype, (2, 2)).tolist()
        for request, variable in zip(
            requests, [tf.io.VarLenFeature, tf.io.RaggedFeature], strict=True
        ):
            request[kind + "fixed"] = tf.io.FixedLenFeature([2, 2], dtype, default)
            request[kind + "pairs"] = tf.io.FixedLenSequenceFeature([2], dtype, True, default[0][0])
            request[kind + "any"] = variable(dtype)
    bad = [
        {"absent": tf.io.FixedLenFeature([], tf.int64)},
        {"ffixed": tf.io.FixedLenFeature([3], tf.float32, [0, 0, 0])},
        {"ffixed": tf.io.FixedLenSequenceFeature([3], tf.float32, True)},
        {"ffixed": tf.io.VarLenFeature(tf.int64)},
    ]

    def add(d: Differential, serialized: Any, request: Any, fails: bool = False) -> None:
        def parse(x: Any) -> Any:
            x.set_shape(serialized.shape)
            return components(tf.io.parse_example(x, request))

        d.case(f"ParseExampleV2 {list(request)}", parse, x=serialized, fails=fails)

    with Differential(target) as d:
        for request in requests:
            for serialized in [batch, batch[:0], batch[2:3].reshape(()), batch[3:4].reshape(())]:
                add(d, serialized, request)
        for request in bad:
            add(d, batch, request, fails=True)
        add(d, strings("invalid"), requests[0], fails=True)
        old = {
            "sparse_keys": ["iany"],
            "sparse_types": [tf.int64],
            "dense_keys": ["ffixed"],
            "dense_defaults": [np.ones(4, np.float32)],
            "dense_shapes": [[4]],
        }
        d.op("ParseExample", serialized=batch, names=strings(), **old)
        d.op("ParseExample", serialized=batch, names=strings("one"), **old, fails=True)
        d.op("ParseSingleExample", serialized=batch[2], num_sparse=1, **old)
        as_json = [json_format.MessageToJson(example, sort_keys=True) for example in examples]
        d.op("DecodeJSONExample", json_examples=strings(*as_json, "{}"))
        for text in ["", "{]", '{"unknown": 1}']:
            d.op("DecodeJSONExample", json_examples=strings(text), fails=True)


def test_sequence_examples(target: str) -> None:
    rng = np.random.default_rng(10)
    batch = strings(*(random_sequence(rng) for _ in range(6)))

    def add(d: Differential, serialized: Any, variable: Any, optional: bool) -> None:
        context, lists = {}, {}
        for kind, dtype in FEATURE_TYPES.items():
            context[kind + "fixed"] = tf.io.FixedLenFeature([2, 2], dtype)
            lists[kind + "fixed"] = tf.io.FixedLenSequenceFeature([4], dtype, optional)
            context[kind + "any"] = lists[kind + "any"] = variable(dtype)

        def parse(x: Any) -> Any:
            x.set_shape(serialized.shape)
            return components(tf.io.parse_sequence_example(x, context, lists))

        d.case("ParseSequenceExampleV2", parse, x=serialized, fails=not optional)

    with Differential(target) as d:
        for variable in [tf.io.VarLenFeature, tf.io.RaggedFeature]:
            for serialized in [batch, batch[:1].reshape(())]:
                add(d, serialized, variable, optional=True)
        add(d, batch, tf.io.VarLenFeature, optional=False)
        old = {
            "feature_list_dense_missing_assumed_empty": ["sfixed"],
            "context_sparse_keys": ["fany"],
            "context_sparse_types": [tf.float32],
            "context_dense_keys": ["ifixed"],
            "context_dense_defaults": [np.zeros(0, np.int64)],
            "context_dense_shapes": [[4]],
            "feature_list_sparse_keys": ["iany"],
            "feature_list_sparse_types": [tf.int64],
            "feature_list_dense_keys": ["sfixed"],
            "feature_list_dense_types": [tf.string],
            "feature_list_dense_shapes": [[2, 2]],
        }
        counts = {f"N{a}_{b}": 1 for a in ["context", "feature_list"] for b in ["sparse", "dense"]}
        d.op("ParseSequenceExample", serialized=batch, debug_name=strings(), **old, **counts)

    # TensorFlow's own ParseSingleSequenceExample misses features that are there.
    with tf.Graph().as_default(), tf.compat.v1.Session(target) as session:
        single, batched = session.run(
            [
                raw.ParseSingleSequenceExample(serialized=batch[0], debug_name="name", **old),
                raw.ParseSequenceExample(serialized=batch[:1], debug_name=[], **old, **counts),
            ]
        )
    for name in ["context_dense_values", "feature_list_dense_values"]:
        np.testing.assert_array_equal(getattr(single, name)[0], getattr(batched, name)[0][0])
    np.testing.assert_array_equal(
        single.feature_list_sparse_indices[0], batched.feature_list_sparse_indices[0][:, 1:]
    )
