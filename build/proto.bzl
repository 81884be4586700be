"""C++ code from .proto files. Bazel's proto_library would download its own protoc."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//build/precompiled:defs.bzl", "precompiled_copts", "precompiled_deps")

_HEADER = "//build/precompiled:for_messages"

def headrace_proto(name, deps = [], service = False):
    """Declares the library `name` for protos/`name`.proto.

    Args:
      name: The file's name without its ending.
      deps: The libraries of the files that it imports.
      service: Whether to generate gRPC code too.
    """
    stems = [name + ".pb"] + ([name + ".grpc.pb"] if service else [])
    command = "$(location @conda//:bin/protoc) -I. --cpp_out=$(GENDIR) protos/%s.proto" % name
    if service:
        command += " --grpc_out=$(GENDIR)"
        command += " --plugin=protoc-gen-grpc=$(location @conda//:bin/grpc_cpp_plugin)"
    native.genrule(
        name = name + "_code",
        srcs = native.glob(["*.proto"]),
        outs = [stem + ending for stem in stems for ending in [".h", ".cc"]],
        cmd = command,
        tools = ["@conda//:bin/grpc_cpp_plugin", "@conda//:bin/protoc"],
    )
    cc_library(
        name = name,
        srcs = [stem + ".cc" for stem in stems],
        hdrs = [stem + ".h" for stem in stems],
        # The hot parsing loops are in the library, not in this code.
        copts = ["-O1"] + precompiled_copts(_HEADER),
        implementation_deps = precompiled_deps(_HEADER),
        visibility = ["//visibility:public"],
        deps = deps + ["@conda//:grpc" if service else "@conda//:protobuf"],
    )
