"""The wire messages.

They are built from descriptors in a pool of their own, so they need no particular protobuf runtime
and cannot clash with TensorFlow's.
"""

from importlib import resources
from typing import Any, TypeAlias

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

__all__ = [
    "AttrValue",
    "ConfigProto",
    "GPUOptions",
    "GraphDef",
    "GraphOptions",
    "NameAttrList",
    "NodeDef",
    "OptimizerOptions",
    "RunMetadata",
    "RunOptions",
]

Message: TypeAlias = Any


def packaged(name: str) -> bytes:
    return resources.files("headrace._core").joinpath(name).read_bytes()


def _classes() -> dict[str, Any]:
    """Every message's class. Some runtimes crash on a field whose class nobody holds."""
    pool, pending, classes = descriptor_pool.DescriptorPool(), list[Any](), {}
    for file in descriptor_pb2.FileDescriptorSet.FromString(packaged("protos.binpb")).file:
        pool.AddSerializedFile(file.SerializeToString())
        pending += pool.FindFileByName(file.name).message_types_by_name.values()
    for descriptor in pending:
        classes[descriptor.full_name] = message_factory.GetMessageClass(descriptor)
        pending += descriptor.nested_types
    return classes


_CLASSES = _classes()


def message_class(name: str) -> Any:
    return _CLASSES[f"headrace.pb.{name}"]


def adopt(kind: Any, message: Message) -> Message:
    """A copy of `message` as a `kind`. It may be TensorFlow's message of the same name."""
    name = kind.DESCRIPTOR.name
    if getattr(getattr(message, "DESCRIPTOR", None), "name", None) != name:
        raise TypeError(f"Expected a {name}, not a {type(message).__name__}")
    return kind.FromString(message.SerializeToString())


AttrValue = message_class("AttrValue")
ConfigProto = message_class("ConfigProto")
FunctionDef = message_class("FunctionDef")
GPUOptions = message_class("GPUOptions")
GraphDef = message_class("GraphDef")
GraphOptions = message_class("GraphOptions")
NameAttrList = message_class("NameAttrList")
NodeDef = message_class("NodeDef")
OptimizerOptions = message_class("OptimizerOptions")
RunMetadata = message_class("RunMetadata")
RunOptions = message_class("RunOptions")
TensorProto = message_class("TensorProto")
TensorShapeProto = message_class("TensorShapeProto")
