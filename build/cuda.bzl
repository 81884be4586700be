"""Builds with the CUDA toolkit in the folder that `--define=cuda=FOLDER` names."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

_COMPILE_FLAGS = [
    "-std=c++20",
    "-O2",
    "-I.",
    "--expt-relaxed-constexpr",
    "--Werror=all-warnings",
    "-Xcompiler=-fPIC,-fvisibility=hidden,-Wall",
]

# Ampere and Hopper, and PTX for the driver to compile on later devices.
_ARCHITECTURES = [
    "-gencode=arch=compute_80,code=sm_80",
    "-gencode=arch=compute_90,code=[sm_90,compute_90]",
]

def _cuda_binary_impl(ctx):
    toolkit = ctx.var.get("cuda", "/usr/local/cuda")
    compiler = find_cpp_toolchain(ctx).compiler_executable
    headers = depset(
        [file for file in ctx.files.srcs if file.extension == "h"],
        transitive = [dep[CcInfo].compilation_context.headers for dep in ctx.attr.deps],  # buildifier: disable=native-cc-info
    )

    def nvcc(output, inputs, arguments):
        ctx.actions.run(
            executable = toolkit + "/bin/nvcc",
            arguments = ["-ccbin", compiler, "-o", output.path] + arguments,
            inputs = inputs,
            outputs = [output],
            env = {"PATH": "/usr/bin:/bin"},
            mnemonic = "Nvcc",
        )
        return output

    # Only the file of kernels has device code. The others need one pass, not three.
    objects = [
        nvcc(
            ctx.actions.declare_file("_objs/%s/%s.o" % (ctx.label.name, source.basename)),
            depset([source], transitive = [headers]),
            _COMPILE_FLAGS + ["-c", source.path] +
            (_ARCHITECTURES if source.basename == "kernels.cu" else ["-x", "c++"]),
        )
        for source in ctx.files.srcs
        if source.extension == "cu"
    ]

    # The runtime is linked statically. The other libraries are the toolkit's, or else the host's.
    flags = ["-L%s/lib64" % toolkit, "-Xlinker=-rpath=%s/lib64,--enable-new-dtags" % toolkit]
    flags += ["-l" + library for library in ctx.attr.libraries + ["stdc++", "m"]] + ["--no-device-link"]
    if ctx.label.name.endswith(".so"):
        flags += ["-shared", "-Xlinker=-z,defs"]
    output = ctx.actions.declare_file(ctx.label.name)
    nvcc(output, objects, [file.path for file in objects] + flags)
    return DefaultInfo(files = depset([output]))

_cuda_binary = rule(
    _cuda_binary_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),  # buildifier: disable=native-cc-info
        "libraries": attr.string_list(),
        "srcs": attr.label_list(allow_files = [".cu", ".h"]),
    },
    toolchains = use_cpp_toolchain(),
)

def cuda_binary(name, **kwargs):
    """A program, or a shared library if its name ends in .so, which `//...` leaves out."""
    _cuda_binary(name = name, tags = ["manual"], **kwargs)
