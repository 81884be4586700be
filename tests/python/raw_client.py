"""Calls a service with messages in text format, which no client library has checked."""

import functools
from typing import Any

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format

from cluster import ROOT


@functools.cache
def _pool() -> Any:
    pool = descriptor_pool.DescriptorPool()
    files = (ROOT / "bazel-bin/protos/descriptors.pb").read_bytes()
    for file in descriptor_pb2.FileDescriptorSet.FromString(files).file:
        pool.Add(file)
    return pool


class RawClient:
    def __init__(self, target: str, service: str = "MasterService") -> None:
        self._service = f"tensorflow.{service}"
        self._channel = grpc.insecure_channel(target.removeprefix("grpc://"))

    def call(self, method: str, text: str = "", **fields: Any) -> Any:
        """Raises grpc.RpcError."""
        declared = _pool().FindServiceByName(self._service).methods_by_name[method]
        request = message_factory.GetMessageClass(declared.input_type)(**fields)
        reply = self.send(method, text_format.Merge(text, request).SerializeToString())
        return message_factory.GetMessageClass(declared.output_type).FromString(reply)

    def send(self, method: str, request: bytes, timeout: float = 60) -> bytes:
        return self._channel.unary_unary(f"/{self._service}/{method}")(request, timeout=timeout)

    def create(self, graph: str, config: str = "") -> str:
        return self.call(
            "CreateSession", f"graph_def {{ {graph} }} config {{ {config} }}"
        ).session_handle
