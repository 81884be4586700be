"""Resizing, cropping, colour, suppression and the image codecs against TensorFlow."""

import itertools
import struct
import zlib
from typing import Any

import numpy as np
import tensorflow as tf

from differential import FLOATS, Differential, random_array, random_shape

PIXELS = [tf.float32, tf.uint8, tf.float64, tf.int16, tf.float16, tf.int64]
KERNELS = "lanczos1 lanczos3 lanczos5 gaussian box triangle keyscubic mitchellcubic"


def random_images(rng: np.random.Generator, dtype: Any = tf.float32) -> np.ndarray:
    shape = (2, *random_shape(rng, 2, largest=12), int(rng.integers(1, 5)))
    return random_array(rng, dtype, shape, 0, 100)


def random_size(rng: np.random.Generator) -> np.ndarray:
    return np.array(random_shape(rng, 2, largest=14), np.int32)


def test_resizing(target: str) -> None:
    rng = np.random.default_rng(0)
    modes: list[dict[str, Any]] = [{}, {"align_corners": True}, {"half_pixel_centers": True}]
    with Differential(target) as d:
        for dtype, mode in itertools.product(PIXELS, modes):
            images, size = random_images(rng, dtype), random_size(rng)
            grads = random_array(rng, tf.float32, (2, *size, images.shape[3]))
            for op in ["ResizeNearestNeighbor", "ResizeBilinear", "ResizeBicubic"]:
                d.op(op, images=images, size=size, **mode)
            d.op("ResizeArea", images=images, size=size, align_corners="align_corners" in mode)
            if dtype.is_floating or dtype == tf.uint8:
                d.op("ResizeNearestNeighborGrad", grads=images, size=size, **mode)
            if dtype in [tf.float32, tf.float64]:
                for op in ["ResizeBilinearGrad", "ResizeBicubicGrad"]:
                    d.op(op, grads=grads, original_image=images, tolerance=1e-4, **mode)
        for op in ["ResizeNearestNeighbor", "ResizeBilinear", "ResizeBicubic", "ResizeArea"]:
            d.op(op, images=np.ones((0, 2, 2, 1)), size=[3, 3])
            d.op(op, images=np.ones((1, 0, 2, 1)), size=[3, 3], fails=True)
            d.op(op, images=np.ones((1, 2, 2, 1)), size=np.int32([0, 3]), fails=True)
        d.op("ResizeBilinear", images=images, size=size, **modes[1], **modes[2], fails=True)


def test_warping(target: str) -> None:
    rng = np.random.default_rng(1)
    with Differential(target) as d:
        for kernel, antialias in itertools.product(KERNELS.split(), [False, True]):
            images, size = random_images(rng), random_size(rng)
            common = {
                "scale": random_array(rng, tf.float32, [2], 0.3, 2),
                "translation": random_array(rng, tf.float32, [2], -1, 1),
                "kernel_type": kernel,
                "antialias": antialias,
            }
            d.op("ScaleAndTranslate", images=images, size=size, **common)
            grads = random_array(rng, tf.float32, (2, *size, images.shape[3]))
            d.op("ScaleAndTranslateGrad", grads=grads, original_image=images, **common)
        for wrong in [{"scale": np.float32([0, 1])}, {"kernel_type": "sinc"}]:
            d.op("ScaleAndTranslate", images=images, size=size, **common | wrong, fails=True)
        fills = ["CONSTANT", "REFLECT", "WRAP", "NEAREST"]
        for fill, method, dtype in itertools.product(fills, ["NEAREST", "BILINEAR"], PIXELS[:2]):
            transforms = random_array(rng, tf.float32, (2, 8)) * np.float32([1] * 6 + [0.01] * 2)
            common = {"images": random_images(rng, dtype), "transforms": transforms}
            common |= {"output_shape": random_size(rng), "interpolation": method, "fill_mode": fill}
            d.op("ImageProjectiveTransformV2", **common)
            d.op("ImageProjectiveTransformV3", fill_value=7.5, **common)


def test_cropping(target: str) -> None:
    rng = np.random.default_rng(2)
    with Differential(target) as d:
        for dtype, method in itertools.product(PIXELS, ["bilinear", "nearest"]):
            image, size = random_images(rng, dtype), random_size(rng)
            boxes = {
                "boxes": random_array(rng, tf.float32, (3, 4), -0.2, 1.2),
                "box_ind": [1, 0, 1],
            }
            common = {"image": image, "crop_size": size, "method": method}
            d.op("CropAndResize", **common, **boxes, extrapolation_value=-1)
            boxes["grads"] = random_array(rng, tf.float32, (3, *size, image.shape[3]))
            d.op("CropAndResizeGradBoxes", image=image, **boxes)
            shape = np.int32(image.shape)
            d.op("CropAndResizeGradImage", image_size=shape, T=tf.float32, method=method, **boxes)
        d.op("CropAndResize", **common, boxes=np.ones((0, 4), np.float32), box_ind=np.int32([]))
        for edge, index in [(1, [2]), (np.inf, [0]), (1, [0, 0])]:
            box = np.float32([[0, 0, 1, edge]])
            d.op("CropAndResize", **common, boxes=box, box_ind=np.int32(index), fails=True)
        for cover in [0.1, 0.9]:
            common = {"image_size": [90, 131, 3], "min_object_covered": cover}
            common["bounding_boxes"] = np.float32([[[0.1, 0.2, 0.7, 0.6]]])
            d.op("StatelessSampleDistortedBoundingBox", **common, seed=[1, 2])
            for op in ["SampleDistortedBoundingBox", "SampleDistortedBoundingBoxV2"]:
                d.steps(
                    op, lambda f, **fed: [f(seed=1, **fed)] * 9, f=getattr(tf.raw_ops, op), **common
                )


def test_colour(target: str) -> None:
    rng = np.random.default_rng(3)
    with Differential(target) as d:
        for dtype in FLOATS:
            pixels = random_array(rng, dtype, (*random_shape(rng, 2), 3), 0, 1)
            pixels[0, 0] = pixels[0, 0, 0]
            d.op("RGBToHSV", images=pixels)
            d.op("HSVToRGB", images=pixels)
        for shape in [(4, 5, 3), (2, 2, 3, 4, 3), (0, 2, 3), (4, 3), (2, 2, 2)]:
            images, flat = random_array(rng, tf.float32, shape, 0, 255), len(shape) < 3
            for amount in [-0.7, 0.4, 1.8]:
                d.op("AdjustHue", images=images, delta=amount, fails=flat or shape[-1] != 3)
                d.op("AdjustSaturation", images=images, scale=amount, fails=flat or shape[-1] != 3)
                d.op("AdjustContrastv2", images=images, contrast_factor=amount, fails=flat)


def test_suppression(target: str) -> None:
    rng = np.random.default_rng(4)
    with Differential(target) as d:
        for count, limit, iou in [(0, 3, 0.5), (40, 9, 0.1), (40, 50, 0.4), (5, 2, 1.5)]:
            scores = random_array(rng, tf.float32, [count], 0, 1).round(1)
            common = {"boxes": random_array(rng, tf.float32, (count, 4)), "scores": scores}
            common |= {"max_output_size": limit, "iou_threshold": iou, "fails": iou > 1}
            d.op("NonMaxSuppression", **common)
            d.op("NonMaxSuppressionV2", **common)
            common["score_threshold"] = 0.2
            d.op("NonMaxSuppressionV3", **common)
            d.op("NonMaxSuppressionV4", **common, pad_to_max_output_size=True)
            for sigma in [0.0, 0.5]:
                d.op("NonMaxSuppressionV5", **common, soft_nms_sigma=sigma)
            common = {"overlaps": random_array(rng, tf.float32, (count, count), 0, 1)}
            common |= {"scores": scores, "max_output_size": limit, "overlap_threshold": 0.8}
            d.op("NonMaxSuppressionWithOverlaps", **common, score_threshold=0.1)
        for variants, pad in [(1, False), (3, True)]:
            d.op(
                "CombinedNonMaxSuppression",
                boxes=random_array(rng, tf.float32, (2, 20, variants, 4), -0.2, 1.2),
                scores=random_array(rng, tf.float32, (2, 20, 3), 0, 1),
                max_output_size_per_class=4,
                max_total_size=14,
                iou_threshold=0.3,
                score_threshold=0.4,
                pad_per_class=pad,
                clip_boxes=pad,
            )


def png_file(rng: np.random.Generator, color_type: int, bits: int, transparent: bool) -> bytes:
    """Noise of 8 by 3 pixels."""
    row_bytes = bits * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[color_type]
    chunks = [(b"IHDR", struct.pack(">IIBBxxx", 8, 3, bits, color_type))]
    if color_type == 3:
        chunks.append((b"PLTE", rng.bytes(3 << bits)))
    if transparent:
        chunks.append((b"tRNS", b"\0\1"))
    chunks.append((b"IDAT", zlib.compress(b"".join(b"\0" + rng.bytes(row_bytes) for _ in "abc"))))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in [*chunks, (b"IEND", b"")]
    )


def gif_file(rng: np.random.Generator, frames: int) -> bytes:
    """Frames shrink and move, and are partly transparent. Each pixel is a literal 8-bit code."""
    file = b"GIF89a" + struct.pack("<HHBxx", 6, 5, 0x86) + rng.bytes(3 * 128)
    for i in range(frames):
        codes = bytes([128, *rng.integers(0, 4, (6 - i) * (5 - i)), 129])
        file += b"!\xf9\4\1\0\0\2\0" if i else b""
        file += b"," + struct.pack("<HHHHxBB", i, i, 6 - i, 5 - i, 7, len(codes)) + codes + b"\0"
    return file + b";"


def bmp_file(rng: np.random.Generator, depth: int, height: int) -> bytes:
    pixels = rng.bytes((5 * depth + 3) // 4 * 4 * abs(height))
    header = struct.pack("<I4xIIiiHH24x", 54 + len(pixels), 54, 40, 5, height, 1, 8 * depth)
    return b"BM" + header + pixels


def test_png_gif_and_bmp(target: str) -> None:
    rng = np.random.default_rng(5)
    kinds = [
        (0, 2, False),
        (0, 8, True),
        (2, 16, False),
        (3, 8, True),
        (4, 8, False),
        (6, 16, False),
    ]
    pngs = [np.array(png_file(rng, *kind), object) for kind in kinds]
    gifs = [np.array(gif_file(rng, frames), object) for frames in [1, 3]]
    bmps = [np.array(bmp_file(rng, *kind), object) for kind in [(1, 2), (3, 3), (4, -2)]]
    with Differential(target) as d:
        for file, channels in itertools.product(pngs, [0, 1, 3, 4]):
            dtype = tf.uint16 if rng.random() < 0.5 else tf.uint8
            d.op("DecodePng", contents=file, channels=channels, dtype=dtype)
        for file, channels in itertools.product(bmps, [0, 1, 3, 4]):
            d.op("DecodeBmp", contents=file, channels=channels, fails=channels == 1)
        for file in [pngs[2], *gifs, bmps[1], np.array(b""), np.array(pngs[0].item()[:-20])]:
            for op in ["DecodeJpeg", "DecodeGif", "DecodeBmp"]:
                d.op(op, contents=file, fails=None)
            for dtype, expand in [(tf.uint8, True), (tf.uint16, False), (tf.float32, True)]:
                d.op(
                    "DecodeImage", contents=file, dtype=dtype, expand_animations=expand, fails=None
                )
        for dtype, depth in itertools.product([tf.uint8, tf.uint16], [1, 2, 3, 4, 5]):
            image = random_array(rng, dtype, (2, 5, 7, depth), 0, dtype.max)
            d.op("EncodePng", image=image, compression=depth, fails=depth > 4)


def test_jpeg(target: str) -> None:
    rng = np.random.default_rng(6)
    writing: list[dict[str, Any]] = [
        {"quality": 60, "progressive": True},
        {"optimize_size": True, "chroma_downsampling": False},
        {"density_unit": "cm", "x_density": 7, "xmp_metadata": "<x/>"},
    ]
    reading: list[dict[str, Any]] = [
        {},
        {"channels": 1, "ratio": 2},
        {"channels": 3, "fancy_upscaling": False, "dct_method": "INTEGER_ACCURATE"},
    ]
    with Differential(target) as d:
        for depth, options in zip([3, 3, 1], writing, strict=True):
            image = random_array(rng, tf.uint8, (45, 50, depth), 0, 255)
            d.op("EncodeJpeg", image=image, **options)
            d.op("EncodeJpegVariableQuality", images=image, quality=30)
            with tf.Graph().as_default(), tf.compat.v1.Session() as session:
                encoded = session.run(tf.raw_ops.EncodeJpeg(image=image, **options))
            file = np.array(encoded, object)
            d.op("ExtractJpegShape", contents=file)
            d.op("DecodeImage", contents=file, dtype=tf.float32)
            for attrs in reading:
                d.op("DecodeJpeg", contents=file, **attrs)
                d.op("DecodeAndCropJpeg", contents=file, crop_window=[9, 19, 7, 5], **attrs)
            d.op("DecodeAndCropJpeg", contents=file, crop_window=[40, 0, 6, 5], fails=True)
            d.op("DecodeJpeg", contents=file, channels=4, fails=True)
            d.op("DecodeJpeg", contents=np.array(encoded[: len(encoded) // 2], object), fails=True)
        d.op("EncodeJpeg", image=np.ones((2, 2, 2), np.uint8), fails=True)
        d.op("EncodeJpeg", image=np.ones((2, 2, 3), np.uint8), quality=101, fails=True)


def test_drawing_boxes(target: str) -> None:
    rng = np.random.default_rng(0)
    with Differential(target) as d:
        for depth in [1, 3, 4]:
            images = random_array(rng, tf.float32, (2, 17, 12, depth), 0, 1)
            # Some are inverted, and some leave the image.
            corners = random_array(rng, tf.float32, (2, 14, 2), -0.4, 1.2)
            sizes = random_array(rng, tf.float32, corners.shape, -0.1, 0.7)
            boxes = np.concatenate([corners, corners + sizes], 2)
            d.op("DrawBoundingBoxes", images=images, boxes=boxes)
            for count in [0, 3]:
                colors = random_array(rng, tf.float32, (count, 4), 0, 1)
                d.op("DrawBoundingBoxesV2", images=images, boxes=boxes, colors=colors)
        d.op("DrawBoundingBoxes", images=images, boxes=boxes[:, :0])
        d.op("DrawBoundingBoxes", images=images, boxes=boxes[:1], fails=True)
        d.op("DrawBoundingBoxes", images=images[..., :2], boxes=boxes, fails=True)
        d.op("DrawBoundingBoxesV2", images=images, boxes=boxes, colors=colors[:, :3], fails=True)
