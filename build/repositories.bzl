"""External repositories. Nothing is downloaded: every library comes from the conda prefix."""

def _conda_repository_impl(ctx):
    ctx.read(ctx.attr.pins)  # Makes Bazel look at the prefix again when the pins change.
    prefix = ctx.getenv("CONDA_PREFIX") or fail("CONDA_PREFIX is not set: run `./dev bazel ...`")
    for folder in ["bin", "include", "lib"]:
        ctx.symlink(prefix + "/" + folder, folder)
    ctx.template("BUILD.bazel", ctx.attr.build_file, {"%{prefix}": prefix})

conda_repository = repository_rule(
    _conda_repository_impl,
    attrs = {"build_file": attr.label(), "pins": attr.label()},
)

def _stub_repository_impl(ctx):
    package = ctx.attr.path.rpartition("/")[0]
    ctx.file(package + "/BUILD" if package else "BUILD", "")
    ctx.file(ctx.attr.path, "".join([
        "def %s(**kwargs): %s\n" % macro
        for macro in ctx.attr.macros.items()
    ]))

_stub_repository = repository_rule(
    _stub_repository_impl,
    attrs = {"macros": attr.string_dict(), "path": attr.string()},
)

# buildifier: disable=unnamed-macro
def offline_stubs():
    """Stands in for the rule sets that Bazel's own tools load and would otherwise download."""
    _stub_repository(
        name = "bazel_skylib",
        path = "bzl_library.bzl",
        macros = {"bzl_library": "pass"},
    )
    _stub_repository(
        name = "rules_cc",
        path = "cc/defs.bzl",
        macros = {
            rule: "native.%s(**kwargs)" % rule
            for rule in ["cc_binary", "cc_library", "cc_test", "cc_toolchain", "cc_toolchain_suite"]
        },
    )
    _stub_repository(
        name = "rules_python",
        path = "python/defs.bzl",
        macros = {rule: "pass" for rule in ["py_binary", "py_library", "py_test"]},
    )
