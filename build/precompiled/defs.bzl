"""Precompiled headers, since gcc would otherwise spend a third of the build parsing the same ones."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

# buildifier: disable=native-cc-common
# buildifier: disable=native-cc-info
def _precompiled_header_impl(ctx):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    context = ctx.attr._headers[CcInfo].compilation_context

    # gcc takes NAME.h.gch in place of NAME.h.
    header = ctx.actions.declare_file(ctx.label.name + ".h")
    ctx.actions.write(header, '#include "build/precompiled/%s.h"\n' % ctx.attr.header)
    compiled = ctx.actions.declare_file(header.basename + ".gch")
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        source_file = header.path,
        output_file = compiled.path,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts,
        quote_include_directories = context.quote_includes,
        system_include_directories = context.system_includes,
        use_pic = True,
    )

    # -MD stores the names of the included files, and -fpch-deps later hands them to Bazel.
    flags = ["-x", "c++-header", "-MD", "-MF", "/dev/null"]
    ctx.actions.run(
        executable = toolchain.compiler_executable,
        arguments = flags + cc_common.get_memory_inefficient_command_line(
            feature_configuration = features,
            action_name = "c++-compile",
            variables = variables,
        ),
        inputs = depset([header], transitive = [context.headers, toolchain.all_files]),
        outputs = [compiled],
        mnemonic = "CppPrecompile",
        use_default_shell_env = True,
    )
    own = cc_common.create_compilation_context(headers = depset([header, compiled]))
    merged = cc_common.merge_compilation_contexts(compilation_contexts = [own, context])
    return CcInfo(compilation_context = merged)

precompiled_header = rule(
    _precompiled_header_impl,
    attrs = {
        "copts": attr.string_list(doc = "Must be those of the files that use it."),
        "header": attr.string(values = ["standard", "protobuf", "test"]),
        "_headers": attr.label(default = "//build/precompiled:headers"),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)

def _unless_off(values):
    return select({"//build/precompiled:off": [], "//conditions:default": values})

def precompiled_copts(target):
    """The flags that make each file begin with a precompiled_header, given by its full label."""
    path = "$(BINDIR)/%s.h" % target.removeprefix("//").replace(":", "/")
    return _unless_off(["-Winvalid-pch", "-fpch-deps", "-include", path])

def precompiled_deps(target):
    """What goes with precompiled_copts()."""
    return _unless_off([target])
